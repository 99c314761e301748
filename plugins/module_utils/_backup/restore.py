"""One control-plane node's part in a restore. Every node finishes a stage before any starts the next."""

from __future__ import annotations

import hashlib
import os
import shutil
from collections.abc import Mapping
from typing import IO

from .._base import layout
from .._base.errors import BallastError
from .._base.waiting import wait_until
from .._change.swap import Swap
from .._config.kubeadm_config import kubelet_document
from .._etcd import etcd_data
from .._files import transaction
from .._files.transaction import Content
from .._host import installed, record, system
from .._host.jobs import Progress
from .._kubeadm.enrolment import Enrolment
from .._kubelet import kubelet, static_pods
from .._kubelet.bootstrap import Bootstrap
from .._runtime import images
from . import archive

_UNPACKED = f"{layout.STATE_DIR}/restore"
_MANIFEST = f"{_UNPACKED}/manifest.json"
_MANIFESTS = [layout.manifest_path(pod) for pod in layout.STATIC_PODS]


def _unpacked(member: str) -> str:
    return f"{_UNPACKED}/{hashlib.sha256(member.encode()).hexdigest()}"


def _data_dir(etcd_manifest: str) -> str:
    return str(installed.manifest_flags(etcd_manifest)["data-dir"])


def unpack(
    enrolment: Enrolment, members: Mapping[str, str], *, planned: str | None, token: str, now: float, progress: Progress
) -> None:
    """Whatever can fail for want of space, an image or a tool does so here, while the old cluster still runs."""
    renderer = enrolment.renderer
    rendered = renderer.render(layout.STATIC_PODS)
    images.pull([installed.image_of(text) for text in rendered.values()], renderer, progress)
    data_dir = _data_dir(rendered[layout.ETCD])
    command = etcd_data.restore_command(installed.image_of(rendered[layout.ETCD]), renderer.node, data_dir)

    def open_copy(member: str) -> IO[bytes]:
        database = f"{etcd_data.staging_dir(data_dir)}/snapshot.db"
        return system.create_private(database if member == archive.SNAPSHOT else _unpacked(member))

    progress("unpacking the backup")
    with open(layout.TRANSFER, "rb") as source:
        manifest = archive.read(source, open_copy)
    if planned not in (None, archive.fingerprint(manifest)):
        raise BallastError(
            f"It received backup {archive.fingerprint(manifest)}, but the plan was made for {planned}, so the file "
            "changed on the controller meanwhile. Run again."
        )
    system.write_json(_MANIFEST, manifest)
    system.remove(layout.TRANSFER)
    age = now - manifest["created"]
    etcd_data.stage(command, data_dir, name=renderer.node.name, members=members, token=token, age=age, hashed=True)


def discard() -> None:
    system.remove(layout.TRANSFER)
    system.remove_tree(_UNPACKED, etcd_data.staging_dir(installed.etcd_data_dir()))


def stop(unfinished: str) -> None:
    """The manifests wait as rollback copies. `unfinished` tells later runs what the node is waiting for."""
    if record.read().get("unfinished") != unfinished:
        for path, content in transaction.originals().items():
            transaction.put(path, content)
        transaction.end()
        record.update(unfinished=unfinished)
    transaction.begin(_MANIFESTS, layout.STATIC_PODS)
    static_pods.await_teardown(static_pods.stop_in_order(layout.STATIC_PODS))
    if kubelet.cannot_let_pods_go():
        system.ensure_running("kubelet", refresh="restart")
    if unfinished != "restore":
        transaction.end()


def _require_stopped() -> None:
    if not wait_until(lambda: layout.ETCD not in static_pods.running(), 30):
        raise BallastError("etcd still runs, so its data cannot be replaced. Stop it, then run again.")


def _start_etcd() -> None:
    path = layout.manifest_path(layout.ETCD)
    transaction.put(path, transaction.originals()[path])
    system.ensure_running("kubelet")


def start_from_own_data(token: str, now: float) -> None:
    _require_stopped()
    flags, data_dir = installed.flags(layout.ETCD), installed.etcd_data_dir()
    image = installed.image_of(installed.settled_text(layout.manifest_path(layout.ETCD)))
    command = etcd_data.restore_command(image, installed.identity(), data_dir)
    database = f"{data_dir}/member/snap/db"
    if os.path.exists(database):  # otherwise an earlier attempt ended between the renames of the switch
        shutil.copyfile(database, f"{etcd_data.staging_dir(data_dir)}/snapshot.db")
        members, age = {flags["name"]: flags["initial-advertise-peer-urls"]}, now - os.path.getmtime(database)
        etcd_data.stage(command, data_dir, name=flags["name"], members=members, token=token, age=age, hashed=False)
    etcd_data.switch(data_dir, etcd_data.new_attic())
    _start_etcd()


def start_from_backup(enrolment: Enrolment, members: Mapping[str, str]) -> None:
    _require_stopped()
    attic = etcd_data.new_attic()
    _put_files(attic)
    _issue_missing_credentials(enrolment)
    renderer = enrolment.renderer
    renderer.founding = {"initial-cluster": etcd_data.initial_cluster(members), "initial-cluster-state": "existing"}
    enrolment.begin("restore")
    rendered = renderer.render(layout.STATIC_PODS)
    for pod, text in rendered.items():
        path = layout.manifest_path(pod)
        transaction.put(f"{attic}/files{path}", transaction.originals()[path])
        transaction.put(transaction.settled(path), Content(text.encode(), 0o600))
    etcd_data.switch(_data_dir(rendered[layout.ETCD]), attic)
    if not (os.path.exists(layout.KUBELET_CERTIFICATE) and os.path.exists(layout.KUBELET_FLAGS)):
        _init_phase(enrolment, "kubelet-start")
        rendered[layout.KUBELET] = system.read_text(layout.KUBELET_CONFIG) or ""
        record.update(**enrolment.record_fields)
    record.update(**renderer.recipe.rendering_record(rendered, record.read()), kept=enrolment.record_fields.get("kept"))
    system.remove_tree(_UNPACKED)
    _start_etcd()


def _put_files(attic: str) -> None:
    """The data can be read only with the keys of its own time. Other files may be newer here, or this host's own."""
    for path, entry in system.read_json(_MANIFEST)["files"].items():
        live = transaction.content_of(path)
        saved = Content(system.read_bytes(_unpacked(archive.member_name(path))) or b"", entry["mode"])
        if (entry["role"] == archive.KEY and live != saved) or (entry["role"] == archive.SHARED and live is None):
            transaction.put(f"{attic}/files{path}", live)
            transaction.put(path, saved)


def _init_phase(enrolment: Enrolment, *phase: str) -> None:
    renderer = enrolment.renderer
    documents = [
        enrolment.document("InitConfiguration"),
        renderer.documents()[1],
        kubelet_document(renderer.recipe.kubelet),
    ]
    renderer.kubeadm.run("init", "phase", *phase, documents=documents)


def _issue_missing_credentials(enrolment: Enrolment) -> None:
    pki = enrolment.renderer.recipe.cluster.get("certificatesDir") or layout.DEFAULT_PKI_DIR
    if not all(os.path.exists(f"{pki}/{name}.crt") for name in ("apiserver", "apiserver-etcd-client", "etcd/peer")):
        _init_phase(enrolment, "certs", "all")
    for name in ("admin", "controller-manager", "scheduler", "kubelet"):
        if not os.path.exists(f"{layout.KUBERNETES_DIR}/{name}.conf"):
            _init_phase(enrolment, "kubeconfig", name)


def serve(enrolment: Enrolment | None, timeout: float, progress: Progress) -> None:
    static_pods.Watch(layout.ETCD).await_ready(timeout, progress)
    others = [pod for pod in layout.STATIC_PODS if pod != layout.ETCD]
    Swap(transaction.originals(), others, timeout, progress).restart_static_pods()
    transaction.end()
    if enrolment is None:
        return
    if installed.kubelet_certificate_is_embedded():
        wait_until(lambda: os.path.exists(layout.KUBELET_CERTIFICATE), timeout)
        _init_phase(enrolment, "kubelet-finalize", "all")
    # The backup may be older than this Node, and a kubelet registers only at start.
    system.ensure_running("kubelet", refresh="restart")
    Bootstrap().wait(timeout)
    _init_phase(enrolment, "mark-control-plane")
