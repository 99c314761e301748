"""Settings that several nodes get, but that name just one of them."""

from __future__ import annotations

import re
from collections.abc import Iterator
from typing import Any

from ....module_utils._base import layout
from ....module_utils._base.text import listing
from ....module_utils._base.trees import FLAGS, Path, as_list, dig
from ..._model.world import Host, list_aliases
from ..draft import Draft
from ..membership.roster import Membership

# By these a process says who or where it is. Any other setting may well point at a service on one host.
_OWN_PLACE = re.compile(
    r"advertise|bind|listen|^address$|(^|_)name$|hostname.?override|node-ip|provider.?id|etcd-servers$", re.IGNORECASE
)
_PRESENT = (Membership.BLANK, Membership.PARTIAL, Membership.MEMBER)


def _named(value: Any, names: dict[str, str]) -> set[str]:
    words = (
        word for each in as_list(value) for word in re.findall(r"(?<=\[)[\w:]+|[\w.-]+(?:::[\w:]*)?", str(each).lower())
    )
    return {names[word] for word in (*words, str(value).lower()) if word in names}


def _shared(draft: Draft) -> Iterator[tuple[str, Path, Any]]:
    for kind in ("cluster", "kubelet", "kube_proxy"):
        for path, value in draft.goal.fields(kind).items():
            if kind != "cluster" or "extraArgs" in path or "extraEnvs" in path:
                yield kind, path, value


def check(draft: Draft) -> None:
    hosts = draft.hosts(*_PRESENT, anywhere=True)
    names = {name: node.name for node in draft.nodes.values() for name in (node.name, *node.addresses)}
    names |= {name: host.name for host in hosts for name in (host.name, draft.address_of(host)) if name}
    for kind, path, value in _shared(draft):
        named, setting = _named(value, names), path[-2] if path[-1] == "value" else path[-1]
        others = [host for host in hosts if host.name not in named and (host.control_plane or kind != "cluster")]
        if len(named) != 1 or not others or (setting == "etcd-servers" and not draft.has_local_etcd):
            continue
        found = f"{'.'.join(path)} names {min(named)}, but {list_aliases(others)} would get it too."
        is_old = draft.world.stored and dig(draft.stored.configuration(kind), *path) == value
        if is_old and (kind, path) == ("kube_proxy", ("hostnameOverride",)):
            continue  # Kubespray leaves it there, and the flag that kubeadm gives each pod wins
        spreads = not is_old or any(draft.membership[host.alias] is not Membership.MEMBER for host in others)
        if _OWN_PLACE.search(setting):
            advice = "Remove it, since each node gets its own, or set it for that host alone with kubeadm_patches."
            (draft.plan.refuse if spreads else draft.plan.warn)(f"{found} {advice}")
        elif spreads:
            draft.plan.warn(f"{found} They will all depend on that one host.")
    for host in draft.hosts(*_PRESENT):
        _check_own_flags(draft, host, names)


def _check_own_flags(draft: Draft, host: Host, names: dict[str, str]) -> None:
    """Refuse a flag that names another node. It belongs in host_vars, and is easily put in group_vars."""
    flags = {layout.KUBELET: host.intent.kubelet_flags}
    flags |= {pod: edit[FLAGS] for pod, edit in host.intent.flag_edits.items() if host.control_plane}
    for component, given in flags.items():
        live = (
            host.facts.kubelet_flags
            if component == layout.KUBELET
            else dig(host.facts.live_config(component), FLAGS) or {}
        )
        for name, value in given.items():
            named = _named(value, names) if _OWN_PLACE.search(name) and name != "etcd-servers" else set()
            if named and host.name not in named and live.get(name) != value:
                draft.plan.refuse(
                    f"{host.alias}: {component} --{name} names {listing(sorted(named))}, which is another node. Set it "
                    "in that host's host_vars alone."
                )
