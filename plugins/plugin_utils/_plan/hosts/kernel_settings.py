"""What a node needs of its host's sysctls, modules, swap and forwarding, and what a run does where that is lacking."""

from __future__ import annotations

import ipaddress
import re
from collections.abc import Iterable, Sequence
from contextlib import suppress
from dataclasses import replace

from ....module_utils._actions.host import MendKernel
from ....module_utils._base import layout
from ....module_utils._base.text import listing
from ....module_utils._base.trees import Tree, dig, nest
from ....module_utils._provisioning import drift, kernel_modules, sysctls
from ....module_utils._provisioning.drift import Drift, Needs
from ....module_utils._provisioning.kernel import IPVS
from ....module_utils._schema.kernel import Kernel
from ..._model.world import Host, facts_of, list_aliases
from ..draft import Draft
from ..membership.roster import Membership
from ..plan import Step
from ..settings.goals import Networking, families_of
from ..settings.kubelet_rules import effective
from ..settings.overrides import kubelet_fields

# With these, pods sit on a Linux bridge, and a Service's answer from the same node must pass through netfilter.
_BRIDGING_PLUGINS = {"bridge", "flannel", "weave-net"}
# Their agents switch forwarding on whenever they start.
_FORWARDING_PLUGINS = {"calico", "cilium-cni"}
# What networks and volumes use on any machine. Another module may be the driver of a device that a host lacks.
_FOR_ANY_MACHINE = re.compile(
    r"(ip_vs|ip_set|ip6?_tables|ip6?table_|nf_|nft_|xt_|dm_|sch_|cls_|nfs|iscsi_|nvme_(tcp|fabrics)).*"
    r"|dummy|geneve|ipip|openvswitch|sctp|vxlan|wireguard|ceph|fuse|nbd|rbd|tun"
)


def _has_kube_proxy(draft: Draft) -> bool:
    view = draft.world.view
    return "kube-proxy" not in draft.goal.disabled_addons() and (view is None or "kube-proxy" in view.addons)


def _proxy_modules(draft: Draft) -> list[str]:
    config = draft.goal.config("kube_proxy") if _has_kube_proxy(draft) else {}
    scheduler = re.sub(r"\W", "_", str(dig(config, "ipvs", "scheduler") or "rr"))
    by_mode = {
        "ipvs": [IPVS, f"ip_vs_{scheduler}", "ip_set", "nf_conntrack"],
        "nftables": ["nf_tables", "nf_conntrack"],
    }
    return by_mode.get(config.get("mode") or "", [])


def _refuses_swap(draft: Draft, host: Host, *, is_new: bool) -> bool:
    """Say whether its kubelet is known to refuse swap, as it is to be. A setting made on the node counts too."""
    facts, component = host.facts, host.facts.components.get(layout.KUBELET)
    flags: Tree = {name: flag.value for name, flag in facts.foreign_kubelet_flags.items()}
    configs: list[Tree | None]
    if is_new:
        goal = draft.for_newcomer(host).of(host)
        configs = [{**goal.config("kubelet"), **nest(kubelet_fields(host, goal).items())}]
    elif component:
        is_edited = dig(component.live, "failSwapOn") != dig(component.base, "failSwapOn")
        configs = [component.goal, *([component.live] if is_edited else [])]
        flags |= facts.kubelet_flags
    else:
        return False
    flags |= host.intent.kubelet_flags
    if any(re.search(r"""failSwapOn["']?\s*:\s*false""", text) for text in facts.kubelet_drop_ins.values()):
        return False
    return all(effective("failSwapOn", config, flags) != "false" for config in configs)


def _forwarded(draft: Draft, host: Host, pod_subnet: str) -> list[str]:
    """List the subnets that need a rule. Where firewalld or ufw runs, that is for kubeadm_firewall to add."""
    if draft.is_routed and not host.facts.firewalls and host.intent.firewall != "ignore":
        with suppress(ValueError):  # the checks refuse such a subnet
            return [str(ipaddress.ip_network(part.strip(), strict=False)) for part in pod_subnet.split(",")]
    return []


def _forbids_bridge_filter(kernel: Kernel) -> bool:
    forbidden = {**kernel.modules.disabled, **kernel.modules.blacklisted} if kernel.modules else {}
    switches = (found for name, found in kernel.sysctls.items() if name in sysctls.BRIDGE_FILTER.values())
    return kernel_modules.BRIDGE_FILTER in forbidden or any(each.is_final and each.at_boot == "0" for each in switches)


def _filtered_families(draft: Draft, host: Host, families: list[int], *, is_new: bool) -> list[int]:
    """List the IP versions whose bridged traffic must pass through netfilter."""
    if is_new and not _forbids_bridge_filter(host.facts.kernel):
        return [4, 6]
    alike = facts_of(draft.hosts(Membership.MEMBER, anywhere=True)) if is_new else [host.facts]
    is_bridged = draft.is_routed or any(_BRIDGING_PLUGINS.intersection(facts.kernel.cni_plugins) for facts in alike)
    return families if is_bridged and _has_kube_proxy(draft) else []


def needs_of(draft: Draft, host: Host, *, is_new: bool = False) -> Needs:
    """A member needs what it uses. A newcomer, whose CNI is still to come, gets what any CNI may need."""
    kernel, no_swap = host.facts.kernel, _refuses_swap(draft, host, is_new=is_new)
    # Another snapshotter needs no overlay.
    uses_overlay = is_new or bool(kernel.modules and kernel_modules.OVERLAY in kernel.modules.loaded.split())
    on_demand = [kernel_modules.OVERLAY] if uses_overlay else []
    if host.etcd_only:
        return Needs(modules=on_demand, automatic=on_demand, no_swap=no_swap)
    pod_subnet = Networking.of(draft.shared.config("cluster")).pod_subnet
    families = families_of(pod_subnet) or draft.families[:1]
    filtered = _filtered_families(draft, host, families, is_new=is_new)
    # kubeadm's own check wants IPv4 forwarding.
    forwarding = [sysctls.FORWARDING[family] for family in sorted({*families, *([4] if is_new else [])})]
    bridge = [kernel_modules.BRIDGE_FILTER] if filtered else []
    on_demand += map(kernel_modules.canonical, (*draft.intent.kernel_modules, *_proxy_modules(draft)))
    by_agent = forwarding if _FORWARDING_PLUGINS.intersection(kernel.cni_plugins) and not is_new else []
    return Needs(
        sysctls=[*forwarding, *(sysctls.BRIDGE_FILTER[family] for family in filtered)],
        modules=list(dict.fromkeys([*bridge, *on_demand])),
        automatic=[*(name for name in on_demand if name not in bridge), *by_agent],
        no_swap=no_swap,
        forwarded=_forwarded(draft, host, pod_subnet),
    )


def _to_mend(draft: Draft, host: Host, needs: Needs) -> list[Drift]:
    """List the drift that this run mends, and refuse or warn of the rest."""
    found = drift.find(needs, host.facts.kernel)
    if found and not host.intent.prepare:
        said = listing([each.found for each in found], len(found))
        draft.plan.warn(f"{host.alias}: {said}. kubeadm_prepare_nodes is off, so that is left to you.")
        return []
    for each in (each for each in found if each.way_out):
        draft.plan.refuse(
            f"{host.alias}: {each.found}. The cluster needs it, and no other file can overrule that. {each.way_out}, "
            "or set kubeadm_prepare_nodes to false for this host."
        )
    return found


def _named(found: Sequence[Drift], kind: str) -> list[str]:
    return list(dict.fromkeys(each.name for each in found if each.kind == kind))


def _acts(found: Sequence[Drift], given: Needs) -> list[str]:
    return [
        *(f"load module {name}" for name in _named(found, drift.MODULE)),
        *(["install ipset if it is missing"] if IPVS in given.modules else []),
        *(f"set {name}" for name in _named(found, drift.SYSCTL)),
        *(["turn swap off"] if _named(found, drift.SWAP) else []),
        *(f"accept {subnet} in chain FORWARD" for subnet in _named(found, drift.FORWARD)),
    ]


def _modules_of_siblings(draft: Draft, host: Host, needs: Needs) -> list[str]:
    """List the modules that all members of its role load at boot, and that it should too. Warn of the rest."""
    siblings = [each for each in draft.hosts(Membership.MEMBER, anywhere=True) if each.roles == host.roles]
    theirs, own = [facts.kernel.modules for facts in facts_of(siblings)], host.facts.kernel.modules
    if not (own and theirs and all(theirs)):
        return []
    shared = set.intersection(*({*each.at_boot} & {*each.loaded.split()} for each in theirs if each))
    lacking = sorted(shared.difference(needs.modules, own.at_boot, own.built_in.split()))
    forbidden = {*own.disabled, *own.blacklisted}
    given = [name for name in lacking if _FOR_ANY_MACHINE.fullmatch(name) and name not in forbidden]
    if left := [name for name in lacking if name not in given]:
        draft.plan.warn(
            f"{host.alias} would join without kernel module {listing(left, len(left))}, which {list_aliases(siblings)} "
            "load at boot. If its pods need that, add it in /etc/modules-load.d there."
        )
    return given


def for_newcomer(draft: Draft, host: Host) -> tuple[Needs | None, list[str]]:
    """Return what its preparation sets, and the words for that in the plan."""
    needs = needs_of(draft, host, is_new=True)
    needs = replace(needs, modules=[*needs.modules, *_modules_of_siblings(draft, host, needs)])
    found = _to_mend(draft, host, needs)
    if not host.intent.prepare:
        return None, []
    needs = replace(needs, forwarded=needs.forwarded if _named(found, drift.FORWARD) else ())
    return needs, _acts(found, needs)


def _member_step(draft: Draft, host: Host) -> Step | None:
    needs = needs_of(draft, host)
    found = _to_mend(draft, host, needs)
    if not found:
        return None
    lacking = Needs(
        sysctls=_named(found, drift.SYSCTL),
        modules=_named(found, drift.MODULE),
        no_swap=bool(_named(found, drift.SWAP)),
        forwarded=needs.forwarded if _named(found, drift.FORWARD) else (),
    )
    acts, causes = _acts(found, lacking), [each.found for each in found]
    return Step(host.alias, MendKernel(lacking), title=listing(acts, len(acts)), reason=listing(causes, len(causes)))


def mend(draft: Draft, hosts: Iterable[Host]) -> None:
    draft.plan.add(*(_member_step(draft, host) for host in hosts))


def mend_members(draft: Draft) -> None:
    mend(draft, draft.machines(Membership.MEMBER))


def problems(draft: Draft, host: Host) -> list[str]:
    """Word a member's drift for `status`. A module that nothing has asked for yet is no problem."""
    needs = needs_of(draft, host)
    advice = "Run the cluster playbook" if host.intent.prepare else "Set that right on the host"
    return [
        f"{host.alias}: {each.found}. {each.way_out or advice}."
        for each in drift.find(needs, host.facts.kernel)
        if not (each.kind == drift.MODULE and each.is_now and each.name in needs.automatic)
    ]
