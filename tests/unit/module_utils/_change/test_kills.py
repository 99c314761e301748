"""A kill between any two writes loses nothing, and the next run ends where an undisturbed one would have."""

import os
from contextlib import suppress

import pytest
from ansible_collections.ballast.kubeadm.plugins.module_utils._base import layout
from ansible_collections.ballast.kubeadm.plugins.module_utils._base.errors import BallastError
from ansible_collections.ballast.kubeadm.plugins.module_utils._change.change import Change
from ansible_collections.ballast.kubeadm.plugins.module_utils._change.request import Request
from ansible_collections.ballast.kubeadm.plugins.module_utils._files import inventory_files
from ansible_collections.ballast.kubeadm.plugins.module_utils._host import record, transaction
from ansible_collections.ballast.kubeadm.plugins.module_utils._kubeadm.render import Renderer
from ansible_collections.ballast.kubeadm.plugins.module_utils._pki import kubelet_renewal
from ansible_collections.ballast.kubeadm.plugins.module_utils._provisioning import reset

from tests.unit.module_utils.simulation import API, ETCD, PEERS, PODS, quiet, recipe


@pytest.fixture(autouse=True)
def rendering_once(monkeypatch):
    """Rendering touches only scratch folders, and would take most of the time."""
    seen = {}

    def remembered(renderer, components, real=Renderer.render):
        key = repr((renderer.recipe, components))
        return seen.get(key) or seen.setdefault(key, real(renderer, components))

    monkeypatch.setattr(Renderer, "render", remembered)


def planned(node, wanted):
    """Files and record fields as a run plans them: it lets go of what the node's record lists beyond `wanted`."""
    owned = record.read_versioned(transaction.settled(record.PATH)).get("files", {})
    given = {node.path(path): text for path, text in wanted.items()}
    return node.entries({**dict.fromkeys(owned), **given}), {"files": {path: {} for path in given}}


def put(node, wanted):
    files, fields = planned(node, wanted)
    inventory_files.put_with_record(inventory_files.decode(files), fields)


def apply(node, goal, wanted=None, **terms):
    files, fields = planned(node, wanted or {})
    Change(Request(goal, files=files, record=fields, timeout=5, **terms), quiet).apply()


def survives_every_kill(node, act, precious=()):
    for expected in node.kills(act):
        assert set(precious) <= set(node.files().values())
        act()
        assert node.outcome() == expected


def without_a_spare_original(node, act):
    """A kill just before the last write leaves a copy of the file that is back, which the next takeover replaces."""

    def tidily():
        act()
        for path, text in node.files("/var/lib/ballast/originals").items():
            assert text == node.files()["/etc/hosts"]
            os.unlink(node.path(path))

    return tidily


def test_a_change_of_static_pods_resumes(control_plane):
    node = control_plane
    old = {layout.manifest_path(pod): node.read(layout.manifest_path(pod)) for pod in (ETCD, API)}

    def act():
        apply(node, recipe(etcd={"a": "1"}, apiServer={"a": "1"}), replace=[ETCD, API], peers=PEERS)

    for expected in node.kills(act):
        # Either the way back is whole, or the change is.
        settled = {path: node.read(transaction.settled(path)) for path in old}
        assert settled == old or all("--a=1" in text for _pid, text in map(node.state.pods.get, (ETCD, API)))
        act()
        assert node.outcome() == expected
        assert node.happened("balancer")[-1] == "balancer on"
    assert set(node.state.pods) == set(PODS)


def test_a_kubelet_is_restarted_even_if_its_new_file_was_in_place_before_the_kill(worker):
    def act():
        apply(worker, recipe(kubelet={"maxPods": 50}), replace=["kubelet"])

    for expected in worker.kills(act):
        act()
        assert worker.outcome() == expected
        assert "maxPods" in worker.state.kubelet_settings


def test_a_change_that_takes_one_file_over_and_lets_go_of_another_keeps_both_originals(node):
    node.put("/etc/first", "first original")
    node.put("/etc/second", "second original")
    apply(node, recipe(), {"/etc/first": "ours"})
    survives_every_kill(
        node, lambda: apply(node, recipe(), {"/etc/second": "ours"}), ["first original", "second original"]
    )
    assert node.files("/etc") == {"/etc/first": "first original", "/etc/second": "ours"}


def test_a_failing_change_ends_undone_wherever_it_or_its_undo_is_killed(control_plane):
    node = control_plane
    before = node.outcome()

    def act():
        with pytest.raises(BallastError, match="The change was undone"):
            apply(node, recipe(apiServer={"crash": "1"}), replace=[API], peers=PEERS)

    survives_every_kill(node, act, [node.read(layout.manifest_path(API))])
    assert node.outcome() == before


def test_a_killed_change_leaves_no_trace_once_the_inventory_no_longer_asks_for_it(worker):
    worker.put("/etc/hosts", "original")
    apply(worker, recipe(), replace=["kubelet"])
    before = worker.outcome()
    goal = recipe(kubelet={"maxPods": 50})
    for _expected in worker.kills(lambda: apply(worker, goal, {"/etc/hosts": "ours"}, replace=["kubelet"])):
        apply(worker, recipe(), replace=["kubelet"])
        assert worker.outcome() == before
        assert "maxPods" not in worker.state.kubelet_settings


def test_files_for_a_new_node_are_never_taken_for_originals(node):
    node.put("/etc/hosts", "original")
    survives_every_kill(node, lambda: put(node, {"/etc/hosts": "ours", "/etc/new": "ours"}), ["original"])
    put(node, {})
    assert node.files("/etc") == {"/etc/hosts": "original"}


def test_an_original_that_a_new_node_gets_back_stays(node):
    node.put("/etc/hosts", "original")
    put(node, {"/etc/hosts": "ours"})
    survives_every_kill(node, without_a_spare_original(node, lambda: put(node, {})), ["original"])


def renew():
    kubelet_renewal.renew("abcdef.0123456789abcdef", wait=True, peers=None, timeout=5, progress=quiet)


def test_a_renewal_of_the_kubelets_certificate_resumes(worker):
    old = worker.read(layout.KUBELET_CERTIFICATE)
    survives_every_kill(worker, renew)
    assert worker.read(layout.KUBELET_CERTIFICATE) not in (old, None)
    assert not [path for path in worker.files() if "before-renewal" in path or "bootstrap" in path]


def test_a_renewal_that_nobody_signs_never_loses_the_old_certificate(worker):
    worker.state.signs = False
    old = {path: worker.read(path) for path in (layout.KUBELET_CERTIFICATE, layout.KUBELET_CONF)}

    def act():
        with suppress(BallastError):
            renew()

    survives_every_kill(worker, act, old.values())
    assert {path: worker.read(path) for path in old} == old
    assert "kubelet" in worker.state.units


def test_a_reset_resumes(control_plane):
    node = control_plane
    node.put("/var/lib/etcd/strangers", "theirs")
    apply(node, recipe(), {"/etc/new": "ours"}, remember=PODS, peers=PEERS)
    survives_every_kill(node, reset.reset, ["theirs"])
    assert node.files("/etc") == {}
    assert node.files("/var/lib/etcd") == {"/var/lib/etcd/strangers": "theirs"}
    assert node.state.pods == {}


def test_an_original_that_a_reset_puts_back_stays(node):
    node.put("/etc/hosts", "original")
    put(node, {"/etc/hosts": "ours"})
    survives_every_kill(node, without_a_spare_original(node, reset.reset), ["original"])


def test_a_reset_of_a_node_that_plain_kubeadm_built_resumes(control_plane):
    survives_every_kill(control_plane, reset.reset)
