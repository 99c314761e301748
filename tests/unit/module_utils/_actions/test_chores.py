"""A host's part in maintain, in repair_etcd and in scheduled backups."""

import platform
from dataclasses import replace

import pytest
from ansible_collections.ballast.kubeadm.plugins.module_utils._actions import etcd_care, maintenance
from ansible_collections.ballast.kubeadm.plugins.module_utils._backup import archive, backup, scheduled
from ansible_collections.ballast.kubeadm.plugins.module_utils._base.errors import BallastError
from ansible_collections.ballast.kubeadm.plugins.module_utils._etcd import damage
from ansible_collections.ballast.kubeadm.plugins.module_utils._host import record, system
from ansible_collections.ballast.kubeadm.plugins.module_utils._schema.host import Schedule

from tests.unit.module_utils._backup.test_restore import SAVED, stream
from tests.unit.module_utils.simulation import API, ETCD, PEERS, failed, quiet, recipe

BOOT_ID = "/proc/sys/kernel/random/boot_id"


@pytest.fixture
def begun(control_plane):
    control_plane.put(BOOT_ID, "first")
    maintenance.EnterRound("2027-01").run(quiet)
    maintenance.BeginMaintenance(recipe(), PEERS).run(quiet)
    return control_plane


def reboot(only_if_needed=False):
    return maintenance.Reboot(only_if_needed, PEERS).run(quiet)["changed"]


def is_to_come():
    return maintenance.AskAboutReboot().run(quiet)["is_to_come"]


def test_a_node_hands_its_work_over_before_it_reboots_and_reboots_only_once(begun):
    assert reboot() and is_to_come()
    assert begun.happened("balancer", "lead", "stop") == ["balancer off", "lead cp2", "stop kubelet", f"stop {API}"]

    begun.put(BOOT_ID, "second")
    maintenance.BeginMaintenance(recipe(), PEERS).run(quiet)

    assert not reboot() and not is_to_come()
    assert len(begun.ran("systemctl reboot")) == 1
    maintenance.EndRound().run(quiet)
    assert record.read().maintained == ["2027-01"] and not record.read().maintenance


def test_it_reboots_if_needed_on_the_distributions_word(begun):
    assert not reboot(only_if_needed=True) and not is_to_come()
    begun.put("/run/reboot-required", "")
    assert reboot(only_if_needed=True)


@pytest.fixture
def patched(begun, monkeypatch):
    """The tasks have installed a kernel, and left no marker."""
    monkeypatch.setattr(platform, "release", lambda: "6.1.0-9-amd64")
    for release in ("6.1.0-9-amd64", "6.1.0-10-amd64"):
        begun.put(f"/boot/vmlinuz-{release}", "")
    return begun


def come_back(node, boot_id):
    node.put(BOOT_ID, boot_id)
    node.start_unit("kubelet")
    node.sleep(5)


def test_a_host_that_returns_on_the_old_kernel_fails_and_reboots_again_in_the_next_run(patched, monkeypatch):
    assert reboot(only_if_needed=True)
    come_back(patched, "second")
    with pytest.raises(BallastError, match=r"(?s)runs kernel 6.1.0-9-amd64, and should run 6.1.0-10.*stays cordoned"):
        maintenance.ProveReturn(recipe(), PEERS).run(quiet)

    assert reboot() and is_to_come()
    come_back(patched, "third")
    monkeypatch.setattr(platform, "release", lambda: "6.1.0-10-amd64")

    assert not reboot()
    maintenance.ProveReturn(recipe(), PEERS).run(quiet)


@pytest.mark.parametrize("kernel", ["6.1.0-9-amd64", "any"])
def test_a_pinned_host_ends_its_round_on_the_old_kernel(patched, kernel):
    assert reboot(only_if_needed=True)
    come_back(patched, "second")

    assert not maintenance.Reboot(False, PEERS, kernel).run(quiet)["changed"]
    maintenance.ProveReturn(recipe(), PEERS, kernel=kernel).run(quiet)


def test_a_peer_that_fails_meanwhile_keeps_it_up(begun):
    begun.after["balancer off"] = lambda: begun.state.etcd.down.add("3")

    with pytest.raises(BallastError, match="cp3 is unhealthy"):
        reboot()

    assert not begun.ran("reboot") and begun.events[-1] == "balancer on" and API in begun.state.pods


def test_a_corrupt_member_keeps_its_data_if_another_fails_while_it_steps_aside(control_plane, monkeypatch):
    node, others = control_plane, ["https://192.0.2.12:2379", "https://192.0.2.13:2379"]
    monkeypatch.setattr(
        damage,
        "_with_hash",
        lambda _etcd, each, _revision: replace(each, hash=str(each.client_url in others), history=1),
    )
    node.after["balancer off"] = lambda: node.state.etcd.down.add("3")

    with pytest.raises(BallastError, match="keeps its data, because cp3 is unhealthy too"):
        etcd_care.ReplaceMember(others, PEERS).run(quiet)

    assert not node.happened("stop", "remove") and node.events[-1] == "balancer on"
    assert not record.read().unfinished


def test_one_that_does_not_return_whole_is_named(begun):
    begun.run_with(ETCD, crash="1")
    with pytest.raises(BallastError, match=r"(?s)etcd is not ready.*stays cordoned"):
        maintenance.ProveReturn(recipe(), PEERS).run(quiet)


@pytest.fixture
def shelf(control_plane, monkeypatch):
    """A folder with one good archive, to which the timer adds."""
    described = {"cluster_config": "clusterName: a", "state": {"id": "12345678ab"}}
    monkeypatch.setattr(backup, "describe", lambda _edits: described)
    control_plane.state.etcd.snapshot = stream(SAVED)
    control_plane.put("/proc/self/mountinfo", "1 0 8:1 / / rw - ext4 /dev/sda1 rw\n")
    control_plane.answers["cp "] = lambda argv, **_options: system.write(argv[2], system.read_bytes(argv[1]))
    control_plane.put("/srv/a-12345678-19990101T000000Z.tar.gz", "good")
    record.update()
    return Schedule(dir=control_plane.path("/srv"), keep=1)


def archives(node):
    return [name for name in node.files("/srv") if "/." not in name]


def test_killed_at_any_write_a_whole_archive_is_left(control_plane, shelf):
    for _expected in control_plane.kills(lambda: scheduled.take(shelf)):
        assert archives(control_plane)
        for name in archives(control_plane):
            if control_plane.read(name) != "good":
                with open(control_plane.path(name), "rb") as file:
                    assert archive.read(file)["node"] == "cp1"
    assert [control_plane.read(name) == "good" for name in archives(control_plane)] == [False]


@pytest.mark.parametrize("cause", ["no room", "the copy breaks off", "an unfinished change"])
def test_a_failed_turn_costs_no_good_archive(control_plane, shelf, monkeypatch, cause):
    if cause == "no room":
        monkeypatch.setattr(system, "free_bytes", lambda _folder: 1 << 20)
    elif cause == "the copy breaks off":
        control_plane.answers["cp "] = lambda argv, **_options: system.write(argv[2], "half") and failed()
    else:
        record.update(unfinished="restore")

    with pytest.raises(BallastError):
        scheduled.take(shelf)

    assert list(control_plane.files("/srv").values()) == ["good"]
    assert not [name for name in control_plane.files() if "scheduled-backup" in name]


def test_a_workers_balancer_is_never_signalled(worker, monkeypatch):
    monkeypatch.setattr(maintenance.balancer, "signal", worker.signal_balancer)
    maintenance.EnterRound("2027-01").run(quiet)
    maintenance.BeginMaintenance(recipe()).run(quiet)

    maintenance.ProveReturn(recipe()).run(quiet)

    assert not worker.happened("balancer")
