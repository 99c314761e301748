"""Where the timer's archives may be plain, and what a backup without a snapshot may cost."""

import os

import pytest
from ansible_collections.ballast.kubeadm.plugins.module_utils._backup import backup, disks, scheduled, timer
from ansible_collections.ballast.kubeadm.plugins.module_utils._base.errors import BallastError
from ansible_collections.ballast.kubeadm.plugins.module_utils._host import record, system
from ansible_collections.ballast.kubeadm.plugins.module_utils._schema.host import Schedule

from tests.unit.module_utils._backup.test_restore import SAVED, stream

OLD = "/srv/a-12345678-19990101T000000Z.tar.gz"


def mount(node, *mounts):
    """Each is the number of its parent, its point, its type and its source. The root has number 1."""
    lines = [
        f"{number} {parent} 0:{number} / {node.path(point)} rw shared:1 - {kind} {source} rw\n"
        for number, (parent, point, kind, source) in enumerate(mounts, 2)
    ]
    node.put("/proc/self/mountinfo", "".join([*lines, "1 0 8:1 / / rw - ext4 /dev/sda1 rw\n"]))


@pytest.mark.parametrize(
    ("mounts", "found"),
    [
        ([], ""),
        ([(1, "/srv", "xfs", "/dev/sdb"), (2, "/srv/my", "nfs4", "a:/b")], ""),
        ([(1, "/srv", "nfs4", "a:/b")], "a file system of type nfs4"),
        ([(1, "/srv/my\\040backups", "fuse.sshfs", "a:")], "a file system of type fuse.sshfs"),
        ([(1, "/srv", "xfs", "/dev/sdb"), (2, "/srv", "cifs", "//a/b")], "a file system of type cifs"),
        ([(1, "/srv/my\\040backups", "xfs", "/dev/sdb"), (1, "/srv", "nfs", "a:/b")], "a file system of type nfs"),
        ([(1, "/srv", "ext4", "/dev/rbd0")], "a network block device"),
    ],
)
def test_a_folder_is_judged_by_the_mount_that_it_leads_to(node, mounts, found):
    mount(node, *mounts)
    os.symlink(node.path("/srv/my backups"), node.path("/var/lib/link"))
    assert disks.why_not_local(node.path("/var/lib/link/new")) == found


def test_unknown_mounts_are_no_local_disk(node):
    assert disks.why_not_local(node.path("/srv"))


@pytest.fixture
def host(control_plane, monkeypatch):
    monkeypatch.setattr(
        backup, "describe", lambda _edits: {"cluster_config": "clusterName: a", "state": {"id": "12345678"}}
    )
    monkeypatch.setattr(os, "umask", lambda _mask: 0)
    control_plane.answers["cp "] = lambda argv, **_options: system.write(argv[2], system.read_bytes(argv[1]))
    control_plane.state.etcd.snapshot = stream(SAVED)
    control_plane.put(OLD, "good")
    mount(control_plane)
    record.update()
    timer.note(schedule={"dir": control_plane.path("/srv"), "keep": 1})
    return control_plane


def test_a_share_that_was_mounted_after_the_plan_gets_no_plain_archive_unless_that_is_allowed(host):
    mount(host, (1, "/srv", "nfs4", "a:/b"))
    assert "kubeadm_backup_plaintext" in scheduled.main() == timer.read()["problem"]
    assert list(host.files("/srv")) == [OLD]
    timer.note(plaintext=True)
    assert scheduled.main() is None
    assert list(host.files("/srv")) not in ([], [OLD])


def test_no_timer_is_set_that_would_copy_plain_archives_away(host):
    with pytest.raises(BallastError, match="kubeadm_backup_plaintext"):
        timer.install(Schedule(copy_command=["scp", "{}", "b:"]), "a", plaintext=False)


def test_a_backup_without_a_snapshot_fails_and_deletes_no_other(host):
    host.state.etcd.snapshot = b""
    assert "snapshot" in scheduled.main()
    assert host.files("/srv") == {OLD: "good"}
    assert "succeeded" not in timer.read()
