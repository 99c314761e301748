"""Backups, and a node's stages of a restore."""

import base64
import gzip
import hashlib
import io
import json
import os
import time
from pathlib import Path

import pytest
from ansible_collections.ballast.kubeadm.plugins.module_utils._actions.backup import SaveBackup
from ansible_collections.ballast.kubeadm.plugins.module_utils._backup import archive, backup, restore, restored
from ansible_collections.ballast.kubeadm.plugins.module_utils._base import layout
from ansible_collections.ballast.kubeadm.plugins.module_utils._base.errors import BallastError
from ansible_collections.ballast.kubeadm.plugins.module_utils._cluster import state
from ansible_collections.ballast.kubeadm.plugins.module_utils._config.identity import Identity
from ansible_collections.ballast.kubeadm.plugins.module_utils._etcd import snapshot
from ansible_collections.ballast.kubeadm.plugins.module_utils._files import api_server_files
from ansible_collections.ballast.kubeadm.plugins.module_utils._host import access, record, transaction
from ansible_collections.ballast.kubeadm.plugins.module_utils._kubeadm.enrolment import Enrolment
from ansible_collections.ballast.kubeadm.plugins.module_utils._kubeadm.render import Renderer
from ansible_collections.ballast.kubeadm.plugins.module_utils._lock import lease
from ansible_collections.ballast.kubeadm.plugins.module_utils._schema.record import SavedBackup
from ansible_collections.ballast.kubeadm.plugins.module_utils._schema.state import State

from tests.unit.module_utils.simulation import ADDRESS, API, ETCD, PEERS, PODS, quiet, recipe

MEMBERS = {f"cp{number}": f"https://192.0.2.1{number}:2380" for number in (1, 2, 3)}
DATABASE = "/var/lib/etcd/member/snap/db"
CA_KEY = "/etc/kubernetes/pki/ca.key"
SAVED = b"saved data" + hashlib.sha256(b"saved data").digest()


def stream(*blocks):
    return b"\n".join(json.dumps({"result": {"blob": base64.b64encode(each).decode()}}).encode() for each in blocks)


@pytest.fixture
def host(control_plane):
    """Its etcd gives a snapshot, and its restore tool copies one."""

    def tool(argv, **_options):
        source = argv[argv.index("restore") + 1]
        control_plane.put(f"{os.path.dirname(source)}/new/member/snap/db", "restored " + control_plane.read(source)[:9])

    control_plane.state.etcd.snapshot = stream(SAVED[:20], SAVED[20:])
    control_plane.answers.update({"snapshot restore": tool, "restore --help": "--bump-revision"})
    return control_plane


def enrolment():
    return Enrolment(Renderer(recipe(), Identity("cp1", ADDRESS)), {}, {}, True)


def unpack(planned=None):
    restore.unpack(enrolment(), MEMBERS, planned=planned, token="new", now=time.time() + 3600, progress=quiet)


def packed():
    backup.pack({}, quiet)
    return Path(layout.TRANSFER).read_bytes()


@pytest.mark.parametrize(
    ("answer", "message"),
    [(stream(b"other data", SAVED[10:]), "does not match its checksum"), (stream(SAVED)[:-9], "broke off")],
)
def test_a_bad_snapshot_leaves_the_last_good_one(host, answer, message):
    path = host.put("/backups/etcd.db", "last good")
    host.state.etcd.snapshot = answer
    with pytest.raises(BallastError, match=message):
        snapshot.save(str(path))
    assert host.files("/backups") == {"/backups/etcd.db": "last good"}


def test_a_backup_holds_keys_and_mounted_settings_but_no_logs_and_no_live_data(host):
    flags = {"encryption-provider-config": host.path("/srv/keys.yaml"), "audit-log-path": host.path("/srv/audit.log")}
    volumes = [{"name": path, "hostPath": {"path": host.path(path)}} for path in ("/srv", "/var/lib/etcd", "/etc/pki")]
    host.put(layout.manifest_path(API), f"{host.manifest(API, **flags)}  volumes: {json.dumps(volumes)}\n")
    for path in ("/srv/keys.yaml", "/srv/policy.yaml", "/srv/audit.log", "/srv/audit-1.log", "/etc/pki/bundle"):
        host.put(path, "text")
    os.truncate(host.put("/srv/huge", ""), 9 << 20)
    assert backup.pack({}, quiet)["too_large"] == [host.path("/srv/huge")]
    with open(layout.TRANSFER, "rb") as source:
        manifest = archive.read(source)
    roles = {path.removeprefix(str(host.root)): entry["role"] for path, entry in manifest["files"].items()}
    assert {path: role for path, role in roles.items() if role != "node"} == {
        CA_KEY: "key",
        "/etc/kubernetes/pki/ca.crt": "key",
        "/srv/keys.yaml": "key",
        "/srv/policy.yaml": "shared",
    }
    assert manifest["checksums"]["etcd.db"] == hashlib.sha256(SAVED).hexdigest()
    assert list(host.files("/var/lib/ballast")) == ["/var/lib/ballast/transfer"]
    assert os.stat(layout.TRANSFER).st_mode & 0o777 == 0o600


@pytest.mark.parametrize(
    ("damage", "message"),
    [
        (lambda data: data[:-4], "truncated, damaged or not a backup"),
        (lambda data: b"something else", "truncated, damaged or not a backup"),
        (lambda data: gzip.compress(gzip.decompress(data).replace(b"saved data", b"other data")), "do not match"),
        (lambda data: gzip.compress(gzip.decompress(data).replace(b'"format": 1', b'"format": 2')), "has format 2"),
    ],
)
def test_a_damaged_or_newer_archive_is_refused(host, damage, message):
    with pytest.raises(BallastError, match=message):
        archive.read(io.BytesIO(damage(packed())))


def test_unpacking_disturbs_nothing_and_can_be_discarded(host):
    before = host.outcome()
    packed()
    unpack()
    (command,) = host.ran("snapshot.db")
    assert "--initial-cluster-token=new --bump-revision=3600000000 --mark-compacted" in command
    assert "--skip-hash-check" not in command
    restore.discard()
    assert host.outcome() == before
    assert host.events == []


def test_another_backup_than_the_planned_one_is_refused(host):
    packed()
    with pytest.raises(BallastError, match="but the plan was made for 0123"):
        unpack(planned="0123")
    assert host.ran("snapshot.db") == []


def test_a_tool_that_cannot_bump_the_revision_is_not_used(host):
    packed()
    host.answers["restore --help"] = "an old tool"
    with pytest.raises(BallastError, match="No tool here can restore with a revision bump"):
        unpack()


def test_the_data_of_an_etcd_that_runs_is_not_replaced(host):
    with pytest.raises(BallastError, match="etcd still runs"):
        restore.start_from_own_data("new", time.time())
    assert host.read(DATABASE) == "live data"


def test_a_restore_brings_back_old_keys_keeps_newer_settings_and_sets_the_rest_aside(host):
    host.put("/etc/kubernetes/pki/edited", "old")
    lost = host.put("/etc/kubernetes/pki/lost", "old")
    packed()
    lost.unlink()
    host.put("/etc/kubernetes/pki/edited", "newer")
    host.put(CA_KEY, "a newer key")
    unpack()
    restore.stop("restore")
    assert host.state.pods == {}
    restore.start_from_backup(enrolment(), MEMBERS)
    host.sleep(1)
    assert list(host.state.pods) == [ETCD]
    assert "--initial-cluster=cp1=https://192.0.2.11:2380,cp2=" in host.state.pods[ETCD][1]
    restore.serve(enrolment(), 10, quiet)
    assert set(host.state.pods) == set(PODS)
    assert [host.read(f"/etc/kubernetes/pki/{name}") for name in ("ca.key", "edited", "lost")] == [
        "the CA's key",
        "newer",
        "old",
    ]
    assert host.read(DATABASE) == "restored saved dat"
    assert {"live data", "a newer key"} <= set(host.files(layout.SET_ASIDE_DIR).values())
    assert transaction.pending_restarts() is None
    assert host.ran("mark-control-plane")


def restore_it():
    unpack()
    restore.stop("restore")
    restore.start_from_backup(enrolment(), MEMBERS)


@pytest.mark.parametrize("is_older_archive", [False, True])
def test_a_restore_brings_back_a_key_that_is_mounted_at_another_path(host, monkeypatch, is_older_archive):
    mounts = [{"name": "keys", "mountPath": host.path("/etc/keys")}]
    volumes = [{"name": "keys", "hostPath": {"path": host.path("/srv/keys")}}]
    text = host.manifest(API, **{"encryption-provider-config": host.path("/etc/keys/keys.yaml")})
    host.put(
        layout.manifest_path(API), f"{text}    volumeMounts: {json.dumps(mounts)}\n  volumes: {json.dumps(volumes)}\n"
    )
    path = host.put("/srv/keys/keys.yaml", "the backup's key")
    with monkeypatch.context() as older:
        if is_older_archive:
            older.setattr(api_server_files, "key_files", list)
        role = archive.read(io.BytesIO(packed()))["files"][str(path)]["role"]
    assert role == ("shared" if is_older_archive else "key")
    path.write_text("a later key")
    restore_it()
    assert path.read_text() == "the backup's key"


def test_a_host_without_a_member_saves_a_snapshot_whatever_the_state_says(host):
    host.put(layout.manifest_path(API), host.manifest(API, **{"etcd-servers": "https://192.0.2.12:2379"}))
    os.unlink(layout.manifest_path(ETCD))
    assert archive.read(io.BytesIO(packed()))["checksums"]["etcd.db"] == hashlib.sha256(SAVED).hexdigest()


@pytest.fixture
def vip(host):
    """Someone else's static pod, beside files in that folder that must not come back."""
    mounts = ("/etc/vip", layout.ADMIN_CONF, "/srv/data", "/var/log", "/etc")
    volumes = [{"name": path, "hostPath": {"path": host.path(path)}} for path in mounts]
    host.put("/etc/vip/vip.conf", "its settings")
    host.put("/var/log/vip.log", "a log")
    os.truncate(host.put("/srv/data/huge", ""), 9 << 20)
    for name, metadata in (("api.bak", {"name": API}), ("proof.yaml", {"labels": {layout.PROOF_LABEL: "dns"}})):
        host.put(f"{layout.MANIFEST_DIR}/{name}", json.dumps({"metadata": metadata}))
    return host.put(f"{layout.MANIFEST_DIR}/vip.yaml", json.dumps({"spec": {"volumes": volumes}}))


def wipe(host):
    for path in (*Path(layout.MANIFEST_DIR).iterdir(), Path(host.path("/etc/vip/vip.conf"))):
        path.unlink()
    host.sleep(1)


def test_a_wiped_host_gets_other_peoples_static_pods_before_its_api_server(host, vip):
    text = vip.read_text()
    assert backup.pack({}, quiet)["too_large"] == [host.path("/srv/data")]
    data = Path(layout.TRANSFER).read_bytes()
    files = archive.read(io.BytesIO(data))["files"]
    assert {path for path in files if files[path]["role"] == "pod"} == {str(vip), host.path("/etc/vip/vip.conf")}
    wipe(host)
    unpack()
    restore.stop("restore")
    for _expected in host.kills(lambda: restore.start_from_backup(enrolment(), MEMBERS)):
        Path(layout.TRANSFER).write_bytes(data)
        restore_it()
        assert sorted(name for name in os.listdir(layout.MANIFEST_DIR) if name[0] != ".") == ["etcd.yaml", "vip.yaml"]
        assert (vip.read_text(), host.read("/etc/vip/vip.conf")) == (text, "its settings")


@pytest.mark.parametrize("why", ["it was deleted on purpose", "this node never ran it"])
def test_a_static_pod_is_not_forced_on_a_host(host, vip, why):
    backup.pack({"absent_pods": {"cp1": [str(vip)]} if "never" in why else {}}, quiet)
    wipe(host) if "never" in why else vip.unlink()
    restore_it()
    assert not vip.exists()


def test_what_is_saved_before_a_change_is_a_whole_backup_and_a_failure_keeps_the_last(host, monkeypatch):
    monkeypatch.setattr(backup, "describe", lambda _edits: {})
    action = SaveBackup(layout.UPGRADE_SNAPSHOT, "saved_before_upgrade", {"to": "1.34.3"}, now=7)
    action.run(quiet)
    assert record.read().saved_before_upgrade == SavedBackup(at=7, to="1.34.3")
    host.state.etcd.snapshot = b""
    with pytest.raises(BallastError, match="does not match its checksum"):
        action.run(quiet)
    os.rename(layout.UPGRADE_SNAPSHOT, layout.TRANSFER)
    host.put(CA_KEY, "a newer key")
    restore_it()
    assert (host.read(DATABASE), host.read(CA_KEY)) == ("restored saved dat", "the CA's key")


def test_a_bare_snapshot_leaves_the_hosts_keys_alone(host):
    keys = host.put("/etc/kubernetes/pki/ballast-encryption.json", "its keys")
    with open(host.put(layout.TRANSFER, ""), "wb") as file:
        archive.write(file, {"bare": True, "created": 0, "files": {}}, {"etcd.db": io.BytesIO(SAVED)})
    restore_it()
    assert (host.read(DATABASE), keys.read_text()) == ("restored saved dat", "its keys")


def test_a_stop_that_is_killed_keeps_every_manifest(host):
    manifests = {path: host.read(path) for path in map(layout.manifest_path, PODS)}
    for _expected in host.kills(lambda: restore.stop("restore")):
        restore.stop("restore")
        assert (host.state.pods, record.read().unfinished) == ({}, "restore")
        assert {path: host.read(transaction.settled(path)) for path in manifests} == manifests


def test_a_node_that_will_join_anew_keeps_no_manifest_to_start_from(host):
    restore.stop("join")
    assert host.files(layout.MANIFEST_DIR) == {}
    assert (transaction.pending_restarts(), record.read().unfinished) == (None, "join")


def test_a_switch_to_the_backups_data_that_is_killed_loses_neither_data_nor_keys(host):
    data = packed()
    host.put(CA_KEY, "a newer key")
    unpack()
    restore.stop("restore")
    for _expected in host.kills(lambda: restore.start_from_backup(enrolment(), MEMBERS)):
        # The next run goes through every stage again.
        Path(layout.TRANSFER).write_bytes(data)
        unpack()
        restore.stop("restore")
        restore.start_from_backup(enrolment(), MEMBERS)
        assert host.files("/var/lib/etcd") == {DATABASE: "restored saved dat"}
        assert host.read(CA_KEY) == "the CA's key"
        assert {"live data", "a newer key"} <= set(host.files(layout.SET_ASIDE_DIR).values())


def test_a_survivors_switch_that_is_killed_never_loses_its_data(host):
    restore.stop("restore")

    def start():
        restore.start_from_own_data("new", time.time())

    for _expected in host.kills(start):
        assert "live data" in host.files("/var/lib").values()
        restore.stop("restore")
        start()
        assert list(host.files("/var/lib/etcd")) == [DATABASE]
        assert host.read(DATABASE).startswith("restored ")
        assert "live data" in host.files(layout.SET_ASIDE_DIR).values()


def test_a_start_of_the_other_static_pods_that_is_killed_resumes(host):
    restore.stop("restore")

    def serve():
        restore.serve(None, 10, quiet)

    restore.start_from_own_data("new", time.time())
    for _expected in host.kills(serve):
        restore.stop("restore")
        restore.start_from_own_data("new", time.time())
        serve()
        assert set(host.state.pods) == set(PODS)


def confirm():
    restored.confirm(members=MEMBERS, servers=PEERS, holder="us", now=7, progress=quiet)


def test_a_restored_cluster_is_taken_from_whoever_held_it_at_the_backup(host):
    host.store(lease.PATH, spec={"holderIdentity": "the backup's run"})
    state.patch(access.admin(), {"removed": ["cp2", "gone"]})
    confirm()
    assert lease.read(access.admin()).holder == "us"
    assert state.read(access.admin()) == State(restored=7, removed=["gone"])


def test_nothing_is_written_to_a_restored_cluster_that_lacks_a_member(host):
    host.state.etcd.down.add("3")
    with pytest.raises(BallastError, match="the healthy ones are cp1, cp2"):
        confirm()
    assert host.events == []


def test_after_a_recovery_only_the_lost_control_plane_nodes_are_forgotten(host):
    for name in ("cp1", "cp2"):
        host.store(f"/api/v1/nodes/{name}", spec={}, metadata={"labels": {"node-role.kubernetes.io/control-plane": ""}})
    host.store("/api/v1/nodes/worker", spec={})
    restored.forget_lost_members("cp1")
    assert host.events == ["DELETE /api/v1/nodes/cp2"]


def test_a_kubelet_that_never_reached_the_api_restarts_once_the_pods_have_stopped(host):
    host.answers["journalctl _PID"] = '"Unable to register node with API server"'
    restore.stop("restore")
    assert host.events[-1] == "restart kubelet"
    assert f"stop {ETCD}" in host.events
