"""What a change, its undo and a reset may delete."""

import json
import os
from pathlib import Path

import pytest
from ansible_collections.ballast.kubeadm.plugins.module_utils._actions.membership import ResetNode
from ansible_collections.ballast.kubeadm.plugins.module_utils._backup import timer
from ansible_collections.ballast.kubeadm.plugins.module_utils._base import layout
from ansible_collections.ballast.kubeadm.plugins.module_utils._base.errors import BallastError
from ansible_collections.ballast.kubeadm.plugins.module_utils._change import change
from ansible_collections.ballast.kubeadm.plugins.module_utils._change.request import Request
from ansible_collections.ballast.kubeadm.plugins.module_utils._host import system, transaction
from ansible_collections.ballast.kubeadm.plugins.module_utils._kubeadm.render import Recipe
from ansible_collections.ballast.kubeadm.plugins.module_utils._kubelet import kubelet
from ansible_collections.ballast.kubeadm.plugins.module_utils._provisioning import remains, reset
from ansible_collections.ballast.kubeadm.plugins.module_utils._schema.host import EtcdService

from tests.unit.module_utils.simulation import pem, quiet

SCHEDULER = "/etc/kubernetes/manifests/kube-scheduler.yaml"


def apply(node, files, *, restart=(), owning=None):
    """`files` maps paths to text, or to None. The inventory then owns those with text, unless `owning` says which."""
    given = node.entries(files)
    owned = owning if owning is not None else [path for path in files if files[path]]
    record = {"files": {node.path(path): {"restart": [], "mirror": False} for path in owned}}
    request = Request(Recipe({"kubernetesVersion": "v1.34.3"}), restart=restart, files=given, record=record)
    return change.Change(request, lambda _line: None).apply()


def outside_state(node):
    return {path: text for path, text in node.files().items() if not path.startswith("/var/lib/ballast/")}


@pytest.fixture
def kubelet_fails(monkeypatch):
    """Takes what happens at the first restart, which then fails. The second succeeds."""

    def arrange(meanwhile=lambda: None):
        starts = []

        def restart(*_args, **_options):
            starts.append(1)
            if len(starts) == 1:
                meanwhile()
                raise BallastError("The kubelet exits at start.")

        monkeypatch.setattr(kubelet, "restart", restart)

    return arrange


def test_a_folder_as_a_files_dest_stays_whole(node):
    key = node.put("/etc/kubernetes/pki/ca.key", "key")
    with pytest.raises(BallastError) as failure:
        apply(node, {"/etc/kubernetes/pki": "x"})
    assert key.read_text() == "key"
    assert "is a folder" in str(failure.value)
    assert transaction.pending_restarts() is None


def test_an_undo_removes_the_files_that_the_change_created_and_nothing_else(node, kubelet_fails):
    node.put("/opt/data/old", "old")
    kubelet_fails(lambda: node.put("/opt/new/strangers", "theirs"))
    with pytest.raises(BallastError, match="The change was undone"):
        apply(node, {"/opt/data/old": "x", "/opt/new/ours": "x"}, restart=["kubelet"])
    assert outside_state(node) == {"/opt/data/old": "old", "/opt/new/strangers": "theirs"}


def test_a_change_that_an_earlier_release_left_half_done_on_a_folder_does_not_delete_it(node):
    node.put("/opt/data/file", "mine")
    saved = {node.path("/opt/data"): node.path("/var/lib/ballast/pending/files/opt/data")}
    node.put("/var/lib/ballast/pending/journal.json", json.dumps({"format": 1, "saved": saved, "restart": []}))
    apply(node, {"/etc/other": "x"})
    assert outside_state(node) == {"/opt/data/file": "mine", "/etc/other": "x"}


def test_a_file_that_was_there_before_comes_back_when_the_inventory_lets_go(node):
    node.put("/etc/hosts", "mine")
    apply(node, {"/etc/hosts": "first", "/etc/new": "first"})
    apply(node, {"/etc/hosts": "second", "/etc/new": "second"})
    apply(node, {"/etc/hosts": None, "/etc/new": None})
    assert set(node.files()) == {"/etc/hosts", "/var/lib/ballast/record.json"}
    assert node.files()["/etc/hosts"] == "mine"


def test_a_key_that_the_inventory_supplied_outlives_its_entry(node):
    apply(node, {"/etc/kubernetes/pki/ca.key": "key"})
    apply(node, {"/etc/kubernetes/pki/ca.key": None})
    assert outside_state(node) == {"/etc/kubernetes/pki/ca.key": "key"}


def test_a_module_call_that_owns_nothing_deletes_what_it_is_told_to(node):
    for text in ("first", "second", None):
        apply(node, {"/etc/mine": text}, owning=[])
    assert outside_state(node) == {}


def test_on_a_full_disk_the_old_manifest_stays(node):
    manifest = node.put(SCHEDULER, "old")
    node.full.add(str(manifest.parent))
    with pytest.raises(BallastError) as failure:
        apply(node, {SCHEDULER: "new"}, restart=["kube-scheduler"], owning=[])
    assert outside_state(node) == {SCHEDULER: "old"}
    assert "Nothing was stopped or replaced" in str(failure.value)


def test_an_undo_needs_no_space(node, kubelet_fails):
    config = node.put("/etc/example.conf", "old")
    kubelet_fails(lambda: node.full.update([str(config.parent), node.path("/var/lib/ballast")]))
    with pytest.raises(BallastError, match="The change was undone"):
        apply(node, {"/etc/example.conf": "new"}, restart=["kubelet"])
    assert outside_state(node) == {"/etc/example.conf": "old"}


def test_an_undo_that_fails_says_which_file_is_not_back(node, kubelet_fails):
    config = node.put("/etc/example.conf", "old")

    def lose_every_way_back():
        node.full.add(str(config.parent))
        for spare in config.parent.glob(".*"):
            spare.unlink()

    kubelet_fails(lose_every_way_back)
    with pytest.raises(BallastError) as failure:
        apply(node, {"/etc/example.conf": "new"}, restart=["kubelet"])
    assert "are back" not in str(failure.value)
    assert f"NOT back:\n{config}: " in str(failure.value)
    assert failure.value.details == {"rolled_back": False}
    assert Path(transaction.settled(str(config))).read_text() == "old"


def test_a_reset_spares_what_else_lies_in_the_folders_of_the_pki_and_of_etcd(node):
    pki, data = node.path("/etc/ssl"), node.path("/data")
    node.put("/etc/kubernetes/manifests/kube-apiserver.yaml", f"- --tls-cert-file={pki}/apiserver.crt\n")
    node.put("/etc/kubernetes/manifests/etcd.yaml", f"- --data-dir={data}\n")
    for path in ("/etc/ssl/ca.key", "/etc/ssl/etcd/peer.key", "/data/member/snap/db", "/etc/ssl/mine", "/data/mine"):
        node.put(path, "old")
    apply(node, {"/etc/ssl/mine": "ours", "/etc/new": "ours"})
    assert reset.reset()
    assert node.files() == {"/etc/ssl/mine": "old", "/data/mine": "old"}


KEY = pem(b"secret", "PRIVATE KEY")
COPIES = (
    *(f"/var/lib/ballast/{name}" for name in ("before-upgrade.db", "before-repair.db.partial", "transfer")),
    *(f"/var/lib/ballast/{name}" for name in ("scheduled-backup.db", "restore/a", "pending/files/etc/a")),
    "/var/lib/ballast/set-aside/1/member/snap/db",
    "/var/lib/ballast/set-aside/1/files/etc/kubernetes/pki/ca.key",
    "/var/lib/ballast/originals/etc/kubernetes/replaced.key",
    "/etc/kubernetes/admin.conf.old",
    "/etc/kubernetes/kubelet.conf.17.2026-01-01@10:00:00~",
    "/etc/kubernetes/pki/apiserver.key.bak",
    "/etc/kubernetes/.ballast-killed",
)


@pytest.mark.parametrize("folder", ["/var/backups/kubernetes", "/var/lib/ballast/before-all"])
def test_a_wiped_host_keeps_no_key_but_those_that_it_said_would_stay(control_plane, folder):
    node, theirs = control_plane, ["/etc/kubernetes/mine/tls.key", "/root/.kube/config"]
    for path in (*COPIES, *theirs, f"{folder}/a.tar.gz"):
        node.put(path, KEY)
    harmless = dict.fromkeys(("/var/lib/ballast/originals/etc/fstab", "/etc/kubernetes/admin.conf.notes"), "mine")
    for path, text in harmless.items():
        node.put(path, text)
    node.put(layout.BACKUP_TIMER, "")
    timer.note(schedule={"dir": node.path(folder)})
    said = remains.observe()

    assert reset.reset()

    left = node.files()
    keys = {path for path, text in left.items() if text in (KEY, "the CA's key", "live data") or "PRIVATE" in text}
    assert keys == {*theirs, f"{folder}/a.tar.gz"}
    assert (said.archives, said.foreign_keys) == ([node.path(folder)], list(map(node.path, theirs)))
    assert harmless.items() <= left.items()


def test_an_original_with_a_key_goes_back_to_its_place_and_is_named(node):
    node.put("/srv/tls.key", KEY)
    apply(node, {"/srv/tls.key": "ours"})
    assert remains.observe().foreign_keys == [node.path("/srv/tls.key")]
    reset.reset()
    assert node.files() == {"/srv/tls.key": KEY}


def test_data_that_nothing_explains_goes_only_on_request(node):
    node.put("/var/lib/etcd/member/snap/db", "data")
    node.put("/var/lib/etcd/mine", "mine")
    assert [ResetNode(stray_data=asked).run(quiet)["changed"] for asked in (False, True, True)] == [False, True, False]
    assert node.files() == {"/var/lib/etcd/mine": "mine"}


def test_the_hosts_own_etcd_is_reported_and_keeps_running_with_its_data(worker):
    worker.put("/etc/etcd.env", 'ETCD_DATA_DIR=/data\nETCD_KEY_FILE="/etc/ssl/etcd/ssl/a.pem"\n')
    worker.put("/var/lib/etcd/member/snap/db", "data")
    worker.start_unit("etcd.service")
    assert remains.observe().etcd_service == EtcdService(True, ["/data", "/etc/ssl/etcd/ssl"])
    ResetNode(stray_data=True).run(quiet)
    assert worker.read("/var/lib/etcd/member/snap/db") == "data" and "etcd.service" in worker.state.units


def test_another_machine_than_the_one_that_was_planned_is_not_wiped(control_plane):
    control_plane.put("/etc/machine-id", "this\n")
    before = control_plane.outcome()
    with pytest.raises(BallastError, match="the plan was made for that"):
        ResetNode("that").run(quiet)
    assert control_plane.outcome() == before
    assert ResetNode("this").run(quiet)["changed"]


def test_a_write_keeps_a_link_and_the_owner(node):
    target, link = node.put("/srv/config.toml", "old"), Path(node.path("/config.toml"))
    link.symlink_to(target)
    owner = 1 if os.geteuid() == 0 else os.geteuid()
    os.chown(target, owner, -1)
    system.write(str(link), "new")
    assert (link.is_symlink(), target.read_text(), target.stat().st_uid) == (True, "new", owner)


def test_an_etcd_in_a_container_of_its_own_keeps_its_data(worker):
    worker.put("/var/lib/etcd/member/snap/db", "data")
    worker.spawn(["etcd"], "/kubepods/pod0c6b7f1e-1111-2222-3333-444455556666/tenant")
    assert remains.observe().etcd_service is None
    worker.spawn(["/usr/local/bin/etcd"], "/system.slice/docker-abc.scope")
    assert remains.observe().etcd_service.runs
    reset.reset(stray_data=True)
    assert worker.read("/var/lib/etcd/member/snap/db") == "data"


def test_an_encryption_key_that_is_mounted_at_another_path_is_named(control_plane):
    host = control_plane
    text = host.manifest(layout.API_SERVER, **{"encryption-provider-config": host.path("/mnt/enc/keys.yaml")})
    text += f"    volumeMounts: {json.dumps([{'name': 'a', 'mountPath': host.path('/mnt/enc')}])}\n"
    text += f"  volumes: {json.dumps([{'name': 'a', 'hostPath': {'path': host.path('/srv/enc')}}])}\n"
    host.put(layout.manifest_path(layout.API_SERVER), text)
    host.put("/srv/enc/keys.yaml", "kind: EncryptionConfiguration\n")
    assert remains.observe().foreign_keys == [host.path("/srv/enc/keys.yaml")]
