"""IPv4, IPv6 or both: a newcomer's addresses against the cluster's subnets."""

from __future__ import annotations

from ....module_utils._base.text import listing
from ..._model.world import Host
from ..draft import Draft
from ..settings.goals import families_of
from . import marks


def _second_addresses(draft: Draft, host: Host) -> list[str]:
    """List its addresses of the cluster's other family, on the interface of the node's address."""
    address = draft.address_of(host)
    interfaces = {cidr.partition("/")[0]: name for cidr, name in host.facts.all_addresses.items()}
    wanted = set(draft.families).difference(families_of(address))
    return [
        other
        for other, name in interfaces.items()
        if name == interfaces.get(address) and wanted.issuperset(families_of(other)) and other != draft.virtual_ip
    ]


def node_ip(draft: Draft, host: Host) -> str:
    """Return the value of the kubelet's --node-ip."""
    others = _second_addresses(draft, host)
    return ",".join([draft.address_of(host), *(others if len(others) == 1 else [])])


def check_newcomer(draft: Draft, host: Host) -> None:
    address = draft.address_of(host)
    if not address:
        return
    if families_of(address)[0] not in (draft.families[:1] if host.control_plane else draft.families):
        draft.plan.refuse(
            f"{host.alias} has the address {address}, but the cluster's first service subnet is "
            f"IPv{draft.families[0]}, and its components would not work. Give it a kubeadm_node_address of that "
            "family, or give a new cluster other subnets under networking."
        )
        return
    given = str(host.intent.kubelet_flags.get("node-ip") or node_ip(draft, host))
    routed = families_of(marks.pod_subnet(draft))
    for family in sorted(set(routed).difference(families_of(given))):
        others = _second_addresses(draft, host)
        found = f"several IPv{family} addresses ({listing(others)})" if others else f"no IPv{family} address"
        draft.plan.refuse(
            f"{host.alias} has {found} beside {address}, and the routed pod network needs one. Set node-ip to both, "
            "with a comma, in kubeadm_kubelet_extra_args."
        )
