"""Refusing an entry of kubeadm_files that would replace something that must not be lost."""

from __future__ import annotations

from ....module_utils._base import layout
from ....module_utils._base.trees import dig
from ....module_utils._files import ownership
from ....module_utils._schema.host import Place
from ..._intent.files import File
from ..._model.facts import Facts
from ..draft import Draft
from ..membership.roster import PRESENT
from . import host_files


def check(draft: Draft) -> None:
    cluster = draft.intent.cluster_configuration if draft.world.etcd_hosts else draft.goal.config("cluster")
    pki_dir = draft.goal.pki_dir
    etcd_dir = (dig(cluster, "etcd", "local", "dataDir") or layout.DEFAULT_ETCD_DIR).rstrip("/")
    for host in draft.machines(*PRESENT):
        for file in host.intent.files:
            found = _objection(file, host.facts, pki_dir, etcd_dir)
            if found:
                draft.plan.refuse(f"{host.alias}: {file.dest} in kubeadm_files {found}")


def _objection(file: File, facts: Facts, pki_dir: str, etcd_dir: str) -> str:
    place, live = facts.places.get(file.dest, Place("", [])), facts.files.get(file.dest)
    paths = [file.dest, *place.aliases]
    for path in paths:
        owner = ownership.objection(path, pki_dir, etcd_dir)
        if owner:
            return f"{owner}. {ownership.ADVICE}"
    if live and (live.digest, live.mode) == (file.digest, host_files.mode_for(file, live)):
        return ""
    if place.obstacle:
        return f"{place.obstacle}, and only a regular file is replaced. Give the full path of such a file."
    for service, path in (("haproxy", layout.HAPROXY_CONFIG), ("keepalived", layout.KEEPALIVED_CONFIG)):
        if path in paths and facts.balancer_config(service):
            return "is written by the built-in endpoint. Name another file."
    credentials = set(ownership.credentials(pki_dir)).intersection(paths)
    if (
        live
        and live.digest != file.digest
        and not all(_may_replace(path, file, facts, pki_dir) for path in credentials)
    ):
        return (
            "differs from the key, certificate or kubeconfig that the node uses, and replacing that could cut it off "
            "for good. Name another file, or give the same content."
        )
    return ""


def _may_replace(path: str, file: File, facts: Facts, pki_dir: str) -> bool:
    """What the user has supplied, or an external CA issues, is theirs to replace. A CA's key never is."""
    if any(path == layout.key_pair(pki_dir, name)[1] for name in layout.AUTHORITIES):
        return False
    if path in (f"{pki_dir}/sa.key", f"{pki_dir}/sa.pub"):
        return bool(file.keys)  # key_safety judges the order of such a change
    issuers = [
        authority
        for name, (authority, _pod) in layout.RENEWABLE.items()
        if path in (*layout.key_pair(pki_dir, name), f"{layout.KUBERNETES_DIR}/{name}")
    ]
    return file.dest in facts.record.files or any(issuer not in facts.ca_keys for issuer in issuers)
