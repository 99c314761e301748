"""Removing a node whose host also runs a member of an external etcd, as Kubespray's do. That etcd is its owner's."""

from __future__ import annotations

from urllib.parse import urlsplit

from ....module_utils._base.text import listing
from ....module_utils._base.trees import dig
from ....module_utils._etcd import quorum
from ....module_utils._schema.parsing import known
from ..._model.world import Host
from ..draft import Draft

_SETTING = "etcd.external.endpoints in kubeadm_cluster_configuration"


def _places(draft: Draft, name: str, host: Host | None) -> set[str]:
    """Return the leaving machine's names and addresses, less those that a Node which stays has now."""
    node = draft.nodes.get(name)
    places = {name, *(node.addresses if node else [])}
    if host:
        return places | {host.alias, host.facts.hostname, *host.own_addresses()} - {draft.virtual_ip, ""}
    staying = (other for other in draft.nodes.values() if other.name not in draft.intent.remove)
    return places.difference(*(other.addresses for other in staying))


def check(draft: Draft, name: str, host: Host | None) -> None:
    """Refuse while a member there may be left behind. An address is enough for that, since it deletes nothing."""
    if draft.manages_etcd or not draft.world.view:
        return
    places, members = _places(draft, name, host), known(draft.world.view.external_etcd)
    service = host.facts.remains.etcd_service if host else None
    config = draft.goal.config("cluster") if "reconfigure" in draft.parts else draft.stored.cluster
    endpoints = dig(config, "etcd", "external", "endpoints") or []
    own_urls = [url for url in endpoints if urlsplit(url).hostname in places]
    own = [member for member in members or [] if quorum.address_of(member) in places]
    runs = bool(service and service.runs)
    if not (own or own_urls or runs):
        return
    advice = []
    if own and own == members:
        advice.append("Add a member on another host to that etcd")
    if own_urls and own_urls == endpoints:
        advice.append(f"Add another member's URL to {_SETTING}, and run the cluster playbook without kubeadm_remove")
    advice += [f"Run `etcdctl member remove {int(member.id):x}` against another member" for member in own]
    if not own and (runs or members is None):
        advice.append("If `etcdctl member list` shows a member on that host, remove it with `etcdctl member remove`")
    if runs or (own and not service):
        advice.append(f"Stop it for good on {name}, as with `systemctl disable --now etcd`")
    if own_urls:
        advice.append(f"Delete {listing(own_urls)} from {_SETTING}")
    stays = f" in {listing(service.folders, len(service.folders))}" if service else ""
    found = "has a member of" if own else "runs an etcd, which may be a member of" if runs else "is an endpoint of"
    draft.plan.refuse(
        f"{name} cannot be removed: its host {found} the cluster's external etcd, which this collection does not "
        f"change. {'. '.join(advice)}. Then run the cluster playbook. That etcd's data, keys and any CA key{stays} "
        "stay on the host, for you to delete."
    )
