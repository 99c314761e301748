"""etcd's data folder and its members, and a node's retirement."""

import errno
import os
import shutil
import struct
import time

import pytest
from ansible_collections.ballast.kubeadm.plugins.module_utils._actions.etcd import RemoveMember
from ansible_collections.ballast.kubeadm.plugins.module_utils._base import layout
from ansible_collections.ballast.kubeadm.plugins.module_utils._base.errors import BallastError
from ansible_collections.ballast.kubeadm.plugins.module_utils._config.identity import Identity
from ansible_collections.ballast.kubeadm.plugins.module_utils._etcd import etcd_data, members
from ansible_collections.ballast.kubeadm.plugins.module_utils._etcd.gateway import Etcd, EtcdError
from ansible_collections.ballast.kubeadm.plugins.module_utils._etcd.learner import Learner
from ansible_collections.ballast.kubeadm.plugins.module_utils._kubeadm.retire import retire

from tests.unit.module_utils.simulation import API, ETCD, failed, member, quiet


def stage(node):
    node.put("/data/ballast-restore/new/member/db", "restored")


def switch(node):
    etcd_data.switch(node.path("/data"), etcd_data.new_attic())


@pytest.fixture
def data_on_its_own_disk(node, monkeypatch):
    def replace(source, path, real=os.replace):
        if source.startswith(node.path("/data")) != path.startswith(node.path("/data")):
            raise OSError(errno.EXDEV, "Invalid cross-device link")
        real(source, path)

    monkeypatch.setattr(os, "replace", replace)
    node.answers["cp --archive"] = lambda argv, **_options: shutil.copytree(*argv[-2:])


@pytest.mark.parametrize("own_disk", [False, True])
def test_a_switch_that_is_killed_loses_no_generation_of_the_data(node, request, own_disk):
    if own_disk:
        request.getfixturevalue("data_on_its_own_disk")
    node.put("/data/member/db", "live")
    node.put("/data/member.old/db", "earlier")
    stage(node)
    for _expected in node.kills(lambda: switch(node)):
        assert {"live", "earlier", "restored"} <= set(node.files().values())
        stage(node)  # as both callers do, each time
        switch(node)
        assert node.files("/data") == {"/data/member/db": "restored"}
        assert {"live", "earlier"} <= set(node.files(layout.SET_ASIDE_DIR).values())


def test_old_data_that_cannot_be_copied_aside_stays_where_it_is(node, data_on_its_own_disk):
    node.put("/data/member/db", "live")
    stage(node)
    node.answers["cp --archive"] = failed("No space left on device")
    with pytest.raises(BallastError, match="No space left"):
        switch(node)
    assert node.files("/data") == {"/data/member/db": "restored", "/data/member.old/db": "live"}


def test_the_commit_index_is_the_last_one_before_a_torn_record(node):
    def frame(kind, data):
        entry = bytes([0x08, kind, 0x1A, len(data)]) + data
        padding = -len(entry) % 8
        return struct.pack("<Q", len(entry) | (0x80 | padding) << 56) + entry + bytes(padding)

    assert etcd_data.commit_index(node.path("/data")) is None
    log = frame(3, b"\x18\x05") + frame(3, b"\x08\x02\x18\xac\x02") + frame(2, b"\x18\x09") + frame(3, b"\x18\x7f")[:11]
    node.put("/data/member/wal/1.wal", "").write_bytes(log)
    assert etcd_data.commit_index(node.path("/data")) == 300


def test_a_leader_hands_over_before_it_is_removed(control_plane):
    control_plane.state.etcd.leader = "3"
    assert members.remove("192.0.2.13", name="cp3", member_id="3")
    assert not members.remove("192.0.2.13", name="cp3", member_id="3")
    assert control_plane.events == ["lead cp1", "remove cp3"]


def test_clearing_up_after_a_join_removes_a_learner_and_spares_a_voter(control_plane):
    control_plane.state.etcd.members.append(member(4, isLearner=True))
    removed = [members.remove(f"192.0.2.1{number}", name=f"cp{number}", only_unfinished=True) for number in (3, 4)]
    assert (removed, control_plane.events) == ([False, True], ["remove cp4"])


@pytest.mark.parametrize("meant", [{}, {"name": "old-cp3"}, {"name": "cp3", "member_id": "9"}])
@pytest.mark.parametrize("learner", [False, True])
def test_a_member_that_only_has_the_address_or_the_name_of_the_one_that_was_meant_stays(control_plane, meant, learner):
    control_plane.state.etcd.members[2]["isLearner"] = learner
    assert RemoveMember("192.0.2.13", **meant).run(quiet) == {"changed": False}
    assert control_plane.events == []


def test_a_member_that_never_started_goes_by_its_address_unless_it_has_started_as_another(control_plane):
    control_plane.state.etcd.members.append(member(4, name="stranger", isLearner=True))
    with pytest.raises(BallastError, match="member 4 is now stranger"):
        members.remove("192.0.2.14", member_id="4")
    control_plane.state.etcd.members[3].update(name="", clientURLs=[])
    assert members.remove("192.0.2.14")
    assert control_plane.events == ["remove cp4"]


def test_a_newcomer_does_not_take_another_member_at_its_address_for_its_own(control_plane):
    learner = Learner(Etcd.of_this_node(), Identity("new", "192.0.2.13"), 5, quiet)
    with pytest.raises(BallastError, match="add cp3 to kubeadm_remove"):
        learner.enter()


@pytest.mark.parametrize(
    ("down", "extra", "message"),
    [
        ("2", [], "it is healthy while etcd member cp2 is not"),
        ("23", [], "there is no quorum"),
        ("1", [], "does not answer"),
        ("", [member(4, isLearner=True)], "cp4 is a pending learner"),
        ("", [member(3, ID="9")], "2 etcd members match cp3"),
    ],
)
def test_a_member_stays_if_its_removal_could_cost_the_quorum(control_plane, down, extra, message):
    control_plane.state.etcd.down.update(down)
    control_plane.state.etcd.members += extra
    with pytest.raises(BallastError, match=message):
        members.remove("192.0.2.13", name="cp3")
    assert control_plane.events == []


def test_a_retiring_node_keeps_etcd_running_and_gives_up_the_address_last(control_plane):
    control_plane.put(layout.KEEPALIVED_CONFIG, layout.MANAGED_MARK)
    assert retire(["cp2"], quiet)
    assert control_plane.happened("balancer", "lead", f"stop {API}", "disable") == [
        "balancer off",
        "lead cp3",
        f"stop {API}",
        "disable keepalived",
    ]
    assert list(control_plane.state.pods) == [ETCD]


def test_the_last_member_does_not_retire(control_plane):
    control_plane.state.etcd.members = [member(1)]
    with pytest.raises(BallastError, match="cp1 stays in etcd, because it is the last etcd member"):
        retire([], quiet)
    assert control_plane.events == []


def test_a_node_comes_back_if_another_fails_while_it_retires(control_plane):
    control_plane.after["balancer off"] = lambda: control_plane.state.etcd.down.add("2")
    with pytest.raises(BallastError, match="cp1 stays in etcd"):
        retire([], quiet)
    assert control_plane.happened("balancer", "stop") == ["balancer off", "balancer on"]


def test_an_image_that_cannot_restore_gives_way_to_a_later_one_of_its_minor(node):
    def command(tag):
        return etcd_data.restore_command(f"example.org/etcd:{tag}", Identity("cp1", ""), node.path("/data"))

    node.answers["etcd:3.6.5-0"] = "--bump-revision"
    assert "example.org/etcd:3.6.5-0" in command("3.6.4-0")
    assert node.ran("pull")
    with pytest.raises(BallastError, match="No tool here"):
        command("3.5.9-0")


def test_a_write_that_hangs_past_the_deadline_is_no_success(node, monkeypatch):
    def hangs(*_arguments, **_options):
        time.sleep(8)
        raise EtcdError("timed out")

    monkeypatch.setattr(Etcd, "call", hangs)
    with pytest.raises(EtcdError, match="takes no writes: timed out"):
        Etcd((), "", "", "").require_writes(patience=5)
