"""The versions that an upgrade passes through, and what stands in its way."""

from __future__ import annotations

from collections.abc import Mapping

from ....module_utils._base import layout
from ....module_utils._base.text import listing
from ....module_utils._base.versions import Version, rules_for
from ....module_utils._config.migrations import obsolete_gates
from ....module_utils._schema.host import Release
from ..._model.world import Host
from ..draft import Draft
from ..endpoint.names import is_own_server
from ..hosts import preparation
from ..membership.roster import Membership
from ..settings.goals import Goal, etcd_pin
from . import outlook

# Programs and images of one version, with room to unpack them.
_BYTES_PER_HOP = 1 << 30
_KNOWN_BAD = {Version(1, 30, 0): "its kubeadm erases custom kubelet settings"}


def api_versions(draft: Draft) -> dict[str, Version]:
    """Map node names to their API servers' versions. What is stored cannot say how far an upgrade got."""
    hosts = draft.hosts(Membership.MEMBER, Membership.LEAVING, anywhere=True)
    components = {host.name: host.facts.components.get(layout.API_SERVER) for host in hosts if host.observed}
    return {name: component.version for name, component in components.items() if component}


def kubelet_versions(draft: Draft) -> dict[str, Version]:
    versions = {name: Version.parse(node.kubelet_version) for name, node in draft.nodes.items() if node.kubelet_version}
    for host in draft.hosts(Membership.MEMBER, anywhere=True):
        if layout.KUBELET in host.facts.components:
            versions[host.name] = host.facts.components[layout.KUBELET].version
    return {name: version for name, version in versions.items() if name not in draft.removed}


def etcd_host_versions(draft: Draft) -> dict[str, Version]:
    """Map the etcd hosts of this run to the release of their kubeadm and kubelet."""
    kubelets = {host.name: host.facts.components.get(layout.KUBELET) for host in draft.etcd_hosts(Membership.MEMBER)}
    return {name: kubelet.version for name, kubelet in kubelets.items() if kubelet}


def is_due(draft: Draft) -> bool:
    target, kubelets = draft.intent.version, kubelet_versions(draft)
    running = {
        draft.stored.version,
        *api_versions(draft).values(),
        *etcd_host_versions(draft).values(),
        *(kubelets.get(host.name, target) for host in draft.hosts(Membership.MEMBER)),
    }
    return running != {target} or bool(draft.stored.state.upgrading)


def check_direction(draft: Draft) -> bool:
    target, running = draft.intent.version, api_versions(draft)
    if running and draft.stored.version[:2] > max(running.values())[:2]:
        draft.plan.refuse(
            f"kubeadm-config says {draft.stored.version}, but no API server runs that; the newest runs "
            f"{max(running.values())}. Put kubernetesVersion back in that ConfigMap, and change only kubeadm_version."
        )
        return False
    newest = max(
        [
            draft.stored.version,
            *running.values(),
            *kubelet_versions(draft).values(),
            *etcd_host_versions(draft).values(),
        ]
    )
    if newest[:2] > target[:2]:
        draft.plan.refuse(
            f"kubeadm_version is {target}, but the cluster already runs {newest}, and there is no downgrade to an "
            f"earlier minor version. Set it to {newest} or later."
        )
    elif newest > target and "upgrade" in draft.parts:
        draft.plan.warn(f"This takes the patch release {newest} back to {target}.")
    return newest[:2] <= target[:2]


def must_move(running: Version, goal: Goal) -> bool:
    """Whether a component must take this hop's version. At the last, a later patch release is taken back."""
    return running != goal.version if goal.final else running < goal.version


def check_skew(draft: Draft, kubelets: Mapping[str, Version], version: Version) -> None:
    allowed = version.minor - rules_for(version).kubelet_skew
    if stranded := sorted(name for name, kubelet in kubelets.items() if kubelet.minor < allowed):
        draft.plan.refuse(
            f"The kubelet of {listing(stranded)} is not in this run, and would be too old for API servers on "
            f"{version.series}. Bring it into the run, or remove it with kubeadm_remove."
        )


def route(draft: Draft) -> list[Version]:
    """List the versions to pass through. The first may only need finishing."""
    target = draft.intent.version
    reached = max([draft.stored.version, *api_versions(draft).values()])
    offered = {
        series: Version.parse(text)
        for host in draft.hosts(Membership.MEMBER)
        for series, text in host.facts.mirror.newest.items()
    }
    offered.update({version.series: version for version in draft.intent.upgrade_path})
    between = [f"{target.major}.{minor}" for minor in range(reached.minor + 1, target.minor)]
    unknown = [series for series in between if series not in offered]
    if unknown:
        draft.plan.refuse(
            f"An upgrade from {reached} to {target} must pass through every minor, but the mirror has no "
            f"stable-{unknown[0]}.txt. Name a release of {listing(unknown)} in kubeadm_upgrade_path."
        )
        return []
    return [*([reached] if reached.series != target.series else []), *(offered[series] for series in between), target]


def moves_whole(draft: Draft, host: Host, kubelet: Version, version: Version) -> bool:
    """Whether a control-plane node takes its new kubelet in the same restart as its new static pods.

    A kubelet of another minor recreates them in any case. One that asks only its own API server is then never the newer
    of the two, as in kubeadm's ControlPlaneKubeletLocalMode (KEP-4471).
    """
    facts = host.facts
    return (
        kubelet.minor < version.minor
        and is_own_server(facts.servers.get("kubelet.conf", ""), facts.identity)
        # The new kubeadm asks that server, and reads a stored configuration that has not been migrated yet.
        and (facts.api_ready or layout.KUBELET in (facts.pending_restarts or []))
        and rules_for(version).upgrade_has_phases
        and not obsolete_gates(draft.stored.cluster, version)
    )


def check_host(draft: Draft, host: Host, goals: list[Goal], *, drained: bool) -> None:
    """Refuse what would stop this host's upgrade through the versions of `goals`."""
    plan, facts = draft.plan, host.facts
    if facts.free_bytes < _BYTES_PER_HOP * len(goals):
        plan.refuse(
            f"{host.alias} has {facts.free_bytes >> 20} MiB free in /var/lib, and the upgrade needs {len(goals)} GiB. "
            "Make room."
        )
    for goal in goals:
        version = goal.version
        release = facts.mirror.releases.get(str(version), Release())
        if release.programs is False:
            plan.refuse(
                f"{host.alias}'s mirror has no kubeadm and kubelet {version}. Add them, or correct the version."
            )
        if release.missing_images:
            plan.refuse(f"The registry mirror lacks {listing(release.missing_images)}. Add that, then run again.")
        if version in _KNOWN_BAD:
            plan.refuse(
                f"The upgrade would pass through {version}, and {_KNOWN_BAD[version]}. Choose a later patch release."
            )
        preparation.check_trust(draft, host, version)
        preparation.check_platform(draft, host, version, goal.of(host).config("kubelet"))
    for name in host.intent.kubelet_flags.keys() & rules_for(goals[-1].version).removed_kubelet_flags:
        plan.refuse(
            f"{host.alias}: kubelet {goals[-1].version.series} has no --{name}. Delete it from "
            "kubeadm_kubelet_extra_args."
        )
    if drained:
        check_drain(draft, host.name)


def check_drain(draft: Draft, name: str) -> None:
    for obstacle in draft.obstacles.get(name, []):
        if obstacle.operator and not draft.intent.drain_bypass_budgets:
            draft.plan.warn(
                f"PodDisruptionBudget {obstacle.budget} holds pod {obstacle.pod} on {name}. The drain waits up "
                f"to {draft.intent.drain_timeout} s for the operator of its {obstacle.operator} to make way."
            )
        elif obstacle.budget and not draft.intent.drain_bypass_budgets:
            draft.plan.refuse(
                f"{name} cannot be drained: PodDisruptionBudget {obstacle.budget} never allows pod "
                f"{obstacle.pod} to go. Add a replica or relax the PodDisruptionBudget, or set "
                "kubeadm_drain_bypass_budgets."
            )
        elif obstacle.is_unmanaged and not draft.intent.drain_unmanaged_pods:
            draft.plan.refuse(
                f"{name} cannot be drained: nothing would recreate pod {obstacle.pod}. Move it, or set "
                "kubeadm_drain_unmanaged_pods."
            )


def check_cluster(draft: Draft, goals: list[Goal]) -> None:
    for goal in goals:
        config = (goal.on_etcd_host() if draft.world.etcd_hosts else goal).config("cluster")
        pinned, oldest = etcd_pin(config), Version.parse(rules_for(goal.version).oldest_etcd)
        if pinned and pinned < oldest:
            draft.plan.refuse(
                f"etcd.local.imageTag pins etcd {pinned}, but Kubernetes {goal.version.series} needs {oldest} or "
                "later. Raise it first."
            )
    outlook.check(draft, api_versions(draft).values())
