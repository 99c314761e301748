"""Checks of names, addresses and membership, made before any change and reported together."""

from __future__ import annotations

import ipaddress
from collections import defaultdict
from collections.abc import Callable
from itertools import combinations

from ....module_utils._base import layout
from ....module_utils._base.text import listing
from ....module_utils._base.versions import NEWEST_KNOWN_MINOR, OLDEST_MANAGED_MINOR, rules_for
from ....module_utils._etcd import quorum
from ..._intent.cluster import OWNING_VARIABLES
from ..._intent.host import KUBELET_TARGET
from ..._model.world import Host, World
from ..certificates import expiry
from ..draft import Draft
from ..hosts import kubespray, proxy, registries
from ..settings import layers, one_host, quota
from ..settings.goals import Networking
from . import etcd_hosts
from .roster import PRESENT, Membership


def check_world(draft: Draft) -> None:
    _check_version(draft)
    etcd_hosts.check(draft)
    _check_memberships(draft)
    _check_interruptions(draft)
    check_identities(draft)
    _check_subnets(draft)
    _check_members(draft)
    _check_undefined_variables(draft)
    layers.check(draft)
    one_host.check(draft)
    _warn_of_strangers(draft)
    expiry.warn(draft)


def check_members_only(draft: Draft, *, resumes: str = "") -> None:
    """Check for an operation that lets nobody join, and cannot finish what another began."""
    etcd_hosts.check(draft)
    _check_memberships(draft)
    _check_interruptions(draft, but=resumes)
    # No change can be finished while etcd is full.
    comes_first = resumes == "repair_etcd" and quota.is_exceeded(draft) and not quorum.outvoted(draft.etcd)
    for host in draft.machines(Membership.MEMBER):
        may_wait = comes_first and not quota.hinders_repair(host) and not host.facts.etcd_says_damaged
        if host.facts.pending_restarts is not None and not may_wait:
            draft.plan.refuse(f"A change of {host.alias} was interrupted. Finish it with the cluster playbook first.")


def _check_version(draft: Draft) -> None:
    version = draft.intent.version
    if version.major != 1 or version.minor < OLDEST_MANAGED_MINOR:
        draft.plan.refuse(f"kubeadm_version is {version}, but the playbooks manage 1.{OLDEST_MANAGED_MINOR} and later.")
    elif version.minor > NEWEST_KNOWN_MINOR:
        draft.plan.warn(
            f"Kubernetes {version.series} is newer than this release knows. It gets the rules of "
            f"1.{NEWEST_KNOWN_MINOR}."
        )
    for host in draft.hosts(*PRESENT):
        if not rules_for(version).kubelet_patches and any(
            patch["target"] == KUBELET_TARGET for patch in host.intent.patches
        ):
            draft.plan.refuse(
                f"{host.alias} has a {KUBELET_TARGET} patch, which kubeadm {version.series} ignores. Use "
                "kubeadm_kubelet_extra_args."
            )


def _check_memberships(draft: Draft) -> None:
    world, plan = draft.world, draft.plan
    for host in world.hosts:
        if host.problem and draft.membership[host.alias] is Membership.UNKNOWN:
            plan.warn(f"{host.alias} is skipped: {host.problem}")
    for host in draft.hosts(Membership.FOREIGN, anywhere=True):
        plan.refuse(_why_foreign(world, host))
    for name in sorted(set(draft.intent.remove) & set(draft.intent.rejoin)):
        plan.refuse(f"{name} is in both kubeadm_remove and kubeadm_rejoin. Take it out of one.")
    for host in draft.machines(Membership.NEEDS_REJOIN):
        node = draft.nodes.get(host.name)
        is_other_machine = (
            node and node.machine_id != host.facts.machine_id and not set(node.addresses) & set(host.own_addresses())
        )
        if node and is_other_machine and not node.silent:
            plan.refuse(
                f"{host.alias} would be Node {host.name}, but a live machine at {listing(node.addresses)} has that "
                "name. Two machines cannot share one. Set kubeadm_node_name, or remove the other with kubeadm_remove."
            )
        elif host.name not in draft.intent.rejoin:
            history = (
                "was removed from the cluster"
                if host.name in draft.stored.state.removed
                else "was reinstalled or reset"
            )
            plan.warn(
                f"{host.alias} {history}, and is left out. To let it in again, add {host.name} to kubeadm_rejoin."
            )


def _why_foreign(world: World, host: Host) -> str:
    """Say that a host is of another cluster. Suggest a wipe only if ours was seen to work."""
    theirs = host.facts.ca.digest[:8] if host.facts.ca else ""
    if world.ca is None:
        return (
            f"{host.alias} is a node of the cluster with CA {theirs}, but no host in kube_control_plane holds that "
            "cluster. Check that group. If its machines were wiped, the restore playbook brings the cluster back."
        )
    if world.view is None:
        return (
            f"{host.alias} has CA {theirs} and other hosts have {world.ca.digest[:8]}, and with no API to ask it is "
            "unknown which cluster is meant. Check that the inventory lists the hosts of one cluster."
        )
    return (
        f"{host.alias} belongs to another cluster: its CA is {theirs}, and this cluster's is {world.ca.digest[:8]}. "
        "Joining would destroy what it holds. Take it out of the inventory, or wipe it with the reset playbook and "
        f"--limit {host.alias}."
    )


def _check_interruptions(draft: Draft, but: str = "") -> None:
    """Refuse after an interrupted playbook, since only that one knows what it was asked for."""
    for playbook in ("restore", "renew_certificates", "repair_etcd"):
        hosts = draft.machines(Membership.PARTIAL, anywhere=True)
        waiting = [host.alias for host in hosts if host.facts.record.unfinished == playbook]
        needs_room = playbook == "renew_certificates" and quota.is_exceeded(draft)  # for its bootstrap token
        if waiting and playbook != but and not needs_room:
            draft.plan.refuse(f"The {playbook} playbook was interrupted on {listing(waiting)}. Run it again first.")


def check_identities(draft: Draft) -> None:
    _check_duplicates(draft)
    _check_addresses(draft)


def _check_duplicates(draft: Draft) -> None:
    machines = defaultdict(list)
    for host in draft.machines(*PRESENT, anywhere=True):
        if host.facts.machine_id:  # which clones share, but not their addresses too
            machines[host.facts.machine_id, *sorted(host.facts.addresses)].append(host.alias)
    twins = [aliases for aliases in machines.values() if aliases[1:]]
    for aliases in twins:
        draft.plan.refuse(
            f"{listing(aliases)} are one machine. Check their ansible_host, or list it under one name, in both groups "
            "if it has both roles."
        )
    keys: dict[str, tuple[Callable[[Host], str], str]] = {
        "node name": (lambda host: host.name, "kubeadm_node_name"),
        "address": (draft.address_of, "kubeadm_node_address"),
    }
    for what, (key, variable) in keys.items():
        holders = defaultdict(list)
        for host in draft.machines(*PRESENT, anywhere=True):
            holders[key(host)].append(host.alias)
        for value, aliases in holders.items():
            if value and len(aliases) > 1 and aliases not in twins:
                draft.plan.refuse(
                    f"{listing(aliases)} share the {what} {value}, and each node needs its own. Set {variable}."
                )


def _check_addresses(draft: Draft) -> None:
    taken = {address: node.name for node in draft.nodes.values() for address in node.addresses}
    for host in draft.machines(Membership.BLANK, Membership.PARTIAL, Membership.NEEDS_REJOIN):
        address, own = draft.address_of(host), host.own_addresses()
        if not address:
            likely = host.address_candidates("", draft.families[0])
            found = f"several addresses ({listing(likely)})" if likely else "no usable address"
            draft.plan.refuse(
                f"{host.alias} has {found}, and a wrong guess could split etcd. Set kubeadm_node_address for it."
            )
        elif address == draft.virtual_ip:
            draft.plan.refuse(
                f"{host.alias} would use the virtual IP {address} as its own address. Choose a free kubeadm_virtual_ip."
            )
        elif address not in own:
            draft.plan.refuse(
                f"{host.alias} does not have its kubeadm_node_address {address}; it has {listing(own)}. Correct it."
            )
        elif taken.get(address, host.name) not in (host.name, *draft.intent.remove):
            draft.plan.refuse(
                f"{host.alias} has the address {address}, and so has Node {taken[address]}. "
                f"If that machine is gone, add {taken[address]} to kubeadm_remove."
            )


def _check_subnets(draft: Draft) -> None:
    networking = Networking.of(draft.goal.config("cluster"))
    stated = {"service": networking.service_subnet, "pod": networking.pod_subnet}
    try:
        ranges = [
            (kind, ipaddress.ip_network(part.strip(), strict=False))
            for kind, text in stated.items()
            for part in text.split(",")
            if part
        ]
    except ValueError as error:
        draft.plan.refuse(
            f"networking in kubeadm_cluster_configuration is wrong: {error}. Write ranges such as 10.244.0.0/16."
        )
        return
    if draft.intent.pod_network == "routed" and not stated["pod"]:
        draft.plan.refuse(
            "The routed pod network needs a podSubnet, and this cluster was built without one. Bring a CNI instead."
        )
    for (first, one), (second, other) in combinations(ranges, 2):
        if draft.world.stored is None and one.version == other.version and one.overlaps(other):
            draft.plan.refuse(
                f"The {first} subnet {one} overlaps the {second} subnet {other}. Change one under networking."
            )
    for host in draft.machines(Membership.BLANK, Membership.PARTIAL):
        for kind, network in ranges:
            if draft.address_of(host) and ipaddress.ip_address(draft.address_of(host)) in network:
                draft.plan.refuse(
                    f"{host.alias}'s address {draft.address_of(host)} lies in the {kind} subnet {network}, so traffic "
                    f"between nodes would be dropped. Choose another networking.{kind}Subnet."
                )


def _check_members(draft: Draft) -> None:
    kubespray.check(draft)
    for host in draft.machines(Membership.MEMBER):
        facts = host.facts
        for variable, stated, actual in (
            ("name", host.intent.name, host.name),
            ("address", host.intent.address, draft.address_of(host)),
        ):
            if stated and actual and stated != actual:
                draft.plan.refuse(
                    f"{host.alias} has kubeadm_node_{variable} {stated}, but joined as {actual}, and a node's "
                    "identity cannot change in place. Put the old value back, or remove the node and let it rejoin."
                )
        if facts.is_control_plane != host.control_plane:
            draft.plan.refuse(
                f"{host.alias} joined as a {'control-plane node' if facts.is_control_plane else 'worker'}, but its "
                "groups say otherwise. To change its role, remove it with kubeadm_remove, then let it back with "
                "kubeadm_rejoin."
            )
    for host in draft.machines(Membership.MEMBER, Membership.BLANK, Membership.PARTIAL):
        for path, manifest in host.facts.other_manifests.items():
            if manifest.pod in layout.STATIC_PODS:
                draft.plan.refuse(
                    f"{host.alias} has a second manifest for {manifest.pod} in {path}, and the kubelet may run "
                    "either. Move it out of that folder."
                )


def _check_undefined_variables(draft: Draft) -> None:
    """Require consent where a variable is gone: unloaded group_vars look like a wish to delete it all."""

    missing: list[layers.Missing] = []
    for kind, variable in OWNING_VARIABLES.items():
        # The way to dedicated etcd hosts comes from their group, and not from the variable.
        owned = [path for path in draft.stored.owned(kind) if not (draft.world.etcd_hosts and path[0] == "etcd")]
        if variable in draft.intent.undefined and owned:
            missing += layers.whole(draft, variable, draft.stored.state.layers.get(kind))
    for host in draft.machines(Membership.MEMBER):
        record, node = host.facts.record, draft.nodes.get(host.name)
        made = {dest for dest, entry in record.files.items() if entry.mirror}
        owning = {
            "node_labels": (node and node.owned.get("labels"), "{}"),
            "node_taints": (node and node.owned.get("taints"), "[]"),
            "kubelet_extra_args": (record.kubelet_flags, "{}"),
            "patches": (record.patched, "[]"),
            "files": (record.files.keys() - made, "[]"),
            "containerd_configuration": (record.containerd, "{}"),
            "mirrors": (made.difference(proxy.FILES, map(registries.ca_path, record.registries)), "{}"),
            "registries": (record.registries, "{}"),
            "backup_schedule": (host.facts.backups, "{}"),
            "proxy": (made.intersection(proxy.FILES), "{}"),
        }
        for variable in (each for each in sorted(host.intent.undefined) if owning[each][0]):
            missing += layers.whole(draft, variable, record.layers, host.alias, owning[variable][1])
    layers.require_consent(draft, missing)


def _warn_of_strangers(draft: Draft) -> None:
    """Warn of Nodes and members without a host. A host that was not asked may be any of those Nodes."""
    hosts = draft.world.hosts
    known = {*(host.name for host in hosts), *draft.intent.remove}
    absent = sorted(draft.nodes.keys() - known)
    if absent and all(host.observed for host in hosts):
        draft.plan.warn(
            f"Node {listing(absent)} is not in the inventory, and is left alone. kubeadm_remove takes it out."
        )
    for member in draft.etcd:
        if member.name and member.name not in draft.nodes and member.name not in known:
            draft.plan.warn(f"etcd member {quorum.label(member)} has no Node and no host. kubeadm_remove takes it out.")
    if draft.world.view and draft.manages_etcd and draft.world.etcd is None:
        draft.plan.warn("etcd's members could not be read, so nothing that depends on them will be done.")
