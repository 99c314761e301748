"""One control-plane node's part in a restore. Every node finishes a stage before any starts the next."""

from __future__ import annotations

import hashlib
import os
import shutil
from collections.abc import Collection, Mapping
from contextlib import AbstractContextManager, nullcontext
from typing import IO

from .._base import layout
from .._base.errors import BallastError
from .._base.waiting import wait_until
from .._change.swap import Swap, take_down
from .._etcd import etcd_data
from .._etcd.gateway import Etcd
from .._files import api_server_files
from .._host import installed, record, system, transaction
from .._host.jobs import Progress
from .._host.transaction import Content
from .._keys import kinds, live_files
from .._kubeadm.enrolment import Enrolment
from .._kubelet import static_pods
from .._kubelet.bootstrap import Bootstrap
from .._runtime import images
from . import archive, other_pods, restored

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
    """Unpack the backup while the old cluster still runs, so that a lack of space, an image or a tool shows now."""
    renderer = enrolment.renderer
    rendered = renderer.render(renderer.recipe.static_pods())
    images.pull([installed.image_of(text) for text in rendered.values()], renderer, progress)
    etcd = rendered.get(layout.ETCD)
    data_dir = _data_dir(etcd) if etcd else ""
    command = etcd_data.restore_command(installed.image_of(etcd), renderer.node, data_dir) if etcd else []

    def open_copy(member: str) -> AbstractContextManager[IO[bytes] | None]:
        if member != archive.SNAPSHOT:
            return system.create_private(_unpacked(member))
        return system.create_private(f"{etcd_data.staging_dir(data_dir)}/snapshot.db") if etcd else nullcontext()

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
    if etcd:
        etcd_data.stage(command, data_dir, name=renderer.node.name, members=members, token=token, age=age, hashed=True)


def discard() -> None:
    system.remove(layout.TRANSFER)
    system.remove_tree(_UNPACKED, etcd_data.staging_dir(installed.etcd_data_dir()))


def stop(unfinished: str) -> None:
    """Stop the static pods, and keep rollback copies. `unfinished` tells later runs what the node waits for."""
    if record.read().unfinished != unfinished:
        for path, content in transaction.originals().items():
            transaction.put(path, content)
        transaction.end()
        record.update(unfinished=unfinished)
    transaction.begin(_MANIFESTS, layout.STATIC_PODS)
    take_down(layout.STATIC_PODS)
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
    renderer = enrolment.renderer
    _put_files(attic, only=layout.key_pair(enrolment.pki_dir, "etcd-ca") if renderer.recipe.etcd_only else None)
    if not renderer.recipe.etcd_only:
        _set_later_keys_aside(attic, enrolment.pki_dir)
        _issue_missing_credentials(enrolment)
        _follow_the_authorities(enrolment)
        _put_other_pods(enrolment)
    renderer.founding = {"initial-cluster": etcd_data.initial_cluster(members), "initial-cluster-state": "existing"}
    enrolment.begin("restore")
    rendered = renderer.render(renderer.recipe.static_pods())
    for pod, text in rendered.items():
        path = layout.manifest_path(pod)
        transaction.put(f"{attic}/files{path}", transaction.originals()[path])
        transaction.put(transaction.settled(path), Content(text.encode(), 0o600))
    if layout.ETCD in rendered:
        etcd_data.switch(_data_dir(rendered[layout.ETCD]), attic)
    if not (os.path.exists(layout.KUBELET_CERTIFICATE) and os.path.exists(layout.KUBELET_FLAGS)):
        enrolment.init_phase("kubelet-start")
        rendered[layout.KUBELET] = system.read_text(layout.KUBELET_CONFIG) or ""
        record.update(**enrolment.record_fields)
    record.update(**renderer.recipe.rendering_record(rendered, record.read()), kept=enrolment.record_fields.get("kept"))
    system.remove_tree(_UNPACKED)
    _start_etcd()


def _saved(path: str, mode: int) -> Content:
    return Content(system.read_bytes(_unpacked(archive.member_name(path))) or b"", mode)


def _put_files(attic: str, only: Collection[str] | None) -> None:
    """Restore the keys, which the data needs. Other files only fill gaps: this host's may be newer, or its own."""
    keys = api_server_files.key_files()  # an older archive has those as shared that are mounted at another path
    for path, entry in system.read_json(_MANIFEST)["files"].items():
        if only is not None and path not in only:
            continue
        live, saved = transaction.content_of(path), _saved(path, entry["mode"])
        is_key = entry["role"] == archive.KEY or path in keys
        if (is_key and live != saved) or (entry["role"] == archive.SHARED and live is None):
            transaction.put(f"{attic}/files{path}", live)
            transaction.put(path, saved)


def _put_other_pods(enrolment: Enrolment) -> None:
    """Give a wiped host other people's static pods. One may hold the endpoint, so they start with etcd."""
    if transaction.originals()[layout.manifest_path(layout.API_SERVER)]:
        return
    manifest = system.read_json(_MANIFEST)
    never_had = manifest.get("absent_pods", {}).get(enrolment.renderer.node.name, [])
    files = {
        path: _saved(path, entry["mode"])
        for path, entry in manifest["files"].items()
        if entry["role"] == archive.POD and path not in never_had and not os.path.lexists(path)
    }
    # What they mount comes first, or the runtime would make a folder in its place.
    super_admin = f"{layout.KUBERNETES_DIR}/super-admin.conf"
    is_mounted = any(super_admin.encode() in each.data for path, each in files.items() if other_pods.is_manifest(path))
    if is_mounted and super_admin in manifest["files"] and not os.path.exists(super_admin):
        enrolment.init_phase("kubeconfig", "super-admin")
    for path in sorted(files, key=other_pods.is_manifest):
        transaction.put(path, files[path])


def _set_later_keys_aside(attic: str, pki_dir: str) -> None:
    manifest = system.read_json(_MANIFEST)
    if manifest.get("bare"):  # a snapshot alone has no keys, and relies on these
        return
    for path in set(kinds.own_files(pki_dir)).difference(manifest["files"]):
        if content := transaction.content_of(path):
            transaction.put(f"{attic}/files{path}", content)
            transaction.put(path, None)


def _follow_the_authorities(enrolment: Enrolment) -> None:
    """Reissue certificates from another CA. The backup may be from another stage of a rotation than the host."""
    strays = live_files.signed_by_another()
    files = enrolment.renderer.certificates(reissue_serving=False, renew=strays) if strays else {}
    for path, content in {**files, **live_files.with_full_trust(files)}.items():
        transaction.put(path, content)


def _issue_missing_credentials(enrolment: Enrolment) -> None:
    is_stacked = layout.ETCD in enrolment.components
    names = ("apiserver", "apiserver-etcd-client", *(["etcd/peer"] if is_stacked else []))
    if not all(os.path.exists(f"{enrolment.pki_dir}/{name}.crt") for name in names):
        enrolment.init_phase("certs", "all")
        if not is_stacked:
            enrolment.issue_etcd_certificates()
    for name in ("admin", "controller-manager", "scheduler", "kubelet"):
        if not os.path.exists(f"{layout.KUBERNETES_DIR}/{name}.conf"):
            enrolment.init_phase("kubeconfig", name)


def serve(enrolment: Enrolment | None, timeout: float, progress: Progress) -> None:
    if enrolment is None or layout.ETCD in enrolment.components:
        static_pods.Watch(layout.ETCD).await_ready(timeout, progress)
        restored.make_writable(Etcd.of_this_node(), progress)
    others = [pod for pod in layout.STATIC_PODS if pod != layout.ETCD]
    Swap(transaction.originals(), others, timeout, progress).restart_static_pods()
    transaction.end()
    if enrolment is None or enrolment.renderer.recipe.etcd_only:
        return
    if installed.kubelet_certificate_is_embedded():
        wait_until(lambda: os.path.exists(layout.KUBELET_CERTIFICATE), timeout)
        enrolment.init_phase("kubelet-finalize", "all")
    # The backup may be older than this Node, and a kubelet registers only at start.
    system.ensure_running("kubelet", refresh="restart")
    Bootstrap().wait(timeout)
    enrolment.init_phase("mark-control-plane")
