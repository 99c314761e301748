"""Upgrading across any number of minors. In each hop every API server goes before any kubelet."""

from __future__ import annotations

from dataclasses import replace
from typing import Any

from ....module_utils._base import layout
from ....module_utils._base.versions import ETCD_LAST_STOPS, Version, rules_for
from ....module_utils._config.merge import merge_patch
from ..._model.facts import pods_of
from ..._model.world import Host
from ..draft import Draft
from ..membership.roster import Standing
from ..rollout import draining, gates
from ..settings import node_changes, shared_settings
from ..settings.delta import Delta, kept_edits, recipe
from ..settings.goals import Goal
from ..steps import Step, batches, listing
from . import hops


class Upgrade:
    def __init__(self, draft: Draft, deltas: dict[str, Delta]) -> None:
        self._draft = draft
        self._deltas = deltas
        self._hosts = [host for host in draft.hosts(Standing.MEMBER) if host.alias in deltas]
        self._api = hops.api_versions(draft)
        self._kubelets = hops.kubelet_versions(draft)
        self._stored_version = draft.stored.version
        self._visits: dict[str, list[Goal]] = {}
        self._replaced: dict[str, set[str]] = {}
        self._settled: set[str] = set()
        self._etcd = {
            host.alias: node_changes.etcd_version(host.facts.components[layout.ETCD].live)
            for host in self._hosts
            if layout.ETCD in host.facts.components
        }

    def plan(self) -> bool:
        """Whether the control plane reaches the target."""
        draft = self._draft
        route = hops.route(draft)
        goals = [Goal(draft.intent, draft.stored, version, final=version == draft.intent.version) for version in route]
        hops.check_cluster(draft, goals)
        start = len(draft.plan.waves)
        complete = bool(goals) and all(
            self._hop(goal, following) for goal, following in zip(goals, [*route[1:], None], strict=True)
        )
        for host in self._hosts:
            if host.alias in self._visits:
                hops.check_host(
                    draft, host, self._visits[host.alias], drained=layout.KUBELET in self._replaced[host.alias]
                )
        draft.plan.waves[start:start] = filter(None, [self._staging()])
        return complete

    def untouched_deltas(self) -> dict[str, Delta]:
        """What is left for an ordinary reconfiguration, on nodes that had reached the target before this run."""
        return {alias: delta for alias, delta in self._deltas.items() if not self._replaced.get(alias)}

    def _staging(self) -> list[Step]:
        steps = []
        for host in self._hosts:
            goals = self._visits.get(host.alias)
            if goals:
                recipes = [recipe(host, goal) for goal in goals]
                args = {
                    "recipes": recipes,
                    "source": host.intent.source(host.facts.install_method),
                    "control_plane": host.control_plane,
                }
                steps.append(
                    Step(
                        host.alias,
                        f"fetch programs and images for {listing(str(goal.version) for goal in goals)}",
                        "upgrade_stage",
                        args,
                    )
                )
        if self._draft.has_local_etcd and any(layout.API_SERVER in replaced for replaced in self._replaced.values()):
            steps.append(
                Step(
                    self._draft.gateway(),
                    f"save an etcd snapshot to {layout.UPGRADE_SNAPSHOT}",
                    "upgrade_stage",
                    {"snapshot": True},
                )
            )
        return steps

    def _visit(self, host: Host, goal: Goal) -> None:
        visits = self._visits.setdefault(host.alias, [])
        self._replaced.setdefault(host.alias, set())
        if not visits or visits[-1].version != goal.version:
            visits.append(goal)

    def _hop(self, goal: Goal, following: Version | None) -> bool:
        draft, version = self._draft, goal.version
        behind = [host for host in self._hosts if self._api.get(host.name, version) < version]
        behind.sort(key=lambda host: gates.turn_of(draft, host))
        if behind:
            self._check_skew(version)
            self._raise_etcd_patch(goal, behind)
        for host in behind:
            self._swap_static_pods(host, goal)
        lagging = sorted(name for name in draft.api_servers if self._api.get(name, self._stored_version) < version)
        if lagging:
            message = f"Kubelets wait until every API server runs {version}, and {listing(lagging)} is not in this run."
            (draft.plan.warn if behind else draft.plan.refuse)(f"{message} Upgrade the whole control plane first.")
            return False
        self._apply(goal)
        self._roll_kubelets(goal, following)
        return True

    def _check_skew(self, version: Version) -> None:
        allowed = version.minor - rules_for(version).kubelet_skew
        stranded = sorted(name for name, kubelet in self._kubelets.items() if kubelet.minor < allowed)
        if stranded:
            self._draft.plan.refuse(
                f"The kubelet of {listing(stranded)} is not in this run, and would be too old for API servers on "
                f"{version.series}. Bring it into the run, or remove it with kubeadm_remove."
            )

    def _raise_etcd_patch(self, goal: Goal, hosts: list[Host]) -> None:
        """Some etcd bugs corrupt the membership when a minor is left from an early patch release."""
        pinned = hops.pinned_etcd(goal)
        coming = pinned or Version.parse(f"{rules_for(goal.version).default_etcd_series}.0")
        for host in hosts:
            running = self._etcd.get(host.alias)
            stop = ETCD_LAST_STOPS.get(running.series, running) if running else None
            if running and stop and running < stop and coming[:2] > running[:2]:
                args = self._args(host, replace(goal, version=self._api[host.name], final=False), [layout.ETCD])[0]
                args["recipe"]["cluster"] = merge_patch(
                    args["recipe"]["cluster"], {"etcd": {"local": {"imageTag": f"{stop}-0"}}}
                )
                reason = f"etcd {running} must not go straight to {coming.series}"
                self._add_change(
                    host, Step(host.alias, f"upgrade etcd to {stop}", "node_change", args, reason, disruptive=True)
                )
                running = stop
            node_changes.check_etcd_step(self._draft, host, running, coming)
            if running and running.series != coming.series:
                self._etcd[host.alias] = pinned or coming

    def _args(self, host: Host, goal: Goal, components: list[str]) -> tuple[dict[str, Any], list[str]]:
        """The first step of the last hop on a node also carries the rest of its changes."""
        draft, delta = self._draft, self._deltas[host.alias]
        replaced = self._replaced.setdefault(host.alias, set())
        lines = node_changes.check_drift(draft, host, delta, set(components) - replaced)
        replaced.update(components)
        kept = kept_edits(delta, replaced, draft.intent.on_drift)
        args = {**node_changes.change_args(draft, host, goal, kept), "replace": components}
        has_kubelet = layout.KUBELET in components
        if goal.final:
            lines += [line for name in components for line in delta.verdicts[name].lines(name)]
        if goal.final and host.alias not in self._settled:
            self._settled.add(host.alias)
            args.update(node_changes.whole_delta_args(host, delta, goal, kept))
            lines += delta.lines
            # The kubelet's own step follows, and a new flag may not suit the old kubelet.
            if not has_kubelet and self._kubelets[host.name] < goal.version:
                args.update(restart=sorted(delta.restart - {layout.KUBELET}), kubelet_flags={})
                del args["record"]["kubelet_flags"]
        if has_kubelet:
            args["kubelet_flags"] = {
                name: value for name, value in delta.kubelet_flags.items() if goal.final or value is None
            }
            args["record"].update({"kubelet_flags": sorted(host.intent.kubelet_flags)} if goal.final else {})
            args.update(
                source=host.intent.source(host.facts.install_method),
                restart=sorted({*args.get("restart", []), layout.KUBELET}),
            )
        return args, lines

    def _add_change(self, host: Host, step: Step) -> None:
        gates.pass_gate(self._draft, host, {*step.args["replace"], *step.args.get("restart", []), layout.API_SERVER})
        self._draft.add_hooks("before_change", [host])
        self._draft.plan.add(step)
        self._draft.add_hooks("after_change", [host])

    def _swap_static_pods(self, host: Host, goal: Goal) -> None:
        self._visit(host, goal)
        args, lines = self._args(host, goal, pods_of(host.facts))
        # Leaf certificates are renewed with each upgrade, as kubeadm does. The CAs' own are not.
        args["renew_certificates"] = host.facts.renewable
        args["restart"] = sorted(
            {*args.get("restart", []), *(pod for pod in pods_of(host.facts) if pod != layout.ETCD)}
        )
        args["repair"] = gates.is_out(self._draft, host)
        title = f"upgrade the control plane from {self._api[host.name]} to {goal.version}"
        self._add_change(
            host, Step(host.alias, title, "node_change", args, diff=tuple(lines), disruptive=True, provisional=True)
        )
        self._api[host.name] = goal.version

    def _apply(self, goal: Goal) -> None:
        draft = self._draft
        if self._stored_version < goal.version or draft.stored.state.get("upgrading") == str(goal.version):
            gateway = next(host for host in draft.world.hosts if host.alias == draft.gateway())
            if gateway.alias not in self._deltas:
                draft.plan.refuse(
                    f"The upgrade to {goal.version} must be finished on a control-plane host. Add one to this run."
                )
            self._visit(gateway, goal)
            title = f"move ConfigMaps, RBAC and add-ons to {goal.version}"
            draft.plan.add(Step(gateway.alias, title, "upgrade_apply", {"version": str(goal.version)}, disruptive=True))
            self._stored_version = goal.version
        if goal.final or goal.version > draft.stored.version:
            draft.plan.add(shared_settings.write_step(draft, goal, "cluster"))

    def _roll_kubelets(self, goal: Goal, following: Version | None) -> None:
        draft = self._draft

        def is_due(host: Host) -> bool:
            current = self._kubelets[host.name]
            if following is None:
                return current < goal.version
            may_wait = draft.intent.workers_skip_hops and not host.control_plane
            return current.minor < (
                following.minor - rules_for(following).kubelet_skew if may_wait else goal.version.minor
            )

        due = sorted(filter(is_due, self._hosts), key=lambda host: gates.turn_of(draft, host))
        workers = [host for host in due if not host.control_plane]
        size = draft.intent.batch_size(sum(not node.control_plane for node in draft.nodes.values()))
        groups = [*([host] for host in due if host.control_plane), *batches(workers, size)]
        for index, group in enumerate(groups):
            self._roll_batch(group, goal)
            if index == 0:
                draft.plan.add(shared_settings.write_step(draft, goal, "kubelet"))
        if goal.final and not groups:
            draft.plan.add(shared_settings.write_step(draft, goal, "kubelet"))

    def _roll_batch(self, hosts: list[Host], goal: Goal) -> None:
        steps = {}
        for host in hosts:
            self._visit(host, goal)
            # Pods that reached this version in an earlier run may still owe a change of configuration.
            owing = [
                pod
                for pod in pods_of(host.facts)
                if pod in self._deltas[host.alias].replace - self._replaced[host.alias]
            ]
            args, lines = self._args(host, goal, [*(owing if goal.final else []), layout.KUBELET])
            recreated = pods_of(host.facts) if self._kubelets[host.name].series != goal.version.series else []
            args.update(restart=sorted({*args["restart"], *recreated}), repair=gates.is_out(self._draft, host))
            if host.control_plane:
                gates.pass_gate(self._draft, host, [*args["replace"], *args["restart"]])
            reason = "a kubelet of another minor recreates the static pods" if recreated else ""
            title = f"upgrade the kubelet from {self._kubelets[host.name]} to {goal.version}"
            steps[host.name] = Step(
                host.alias, title, "node_change", args, reason, tuple(lines), disruptive=True, provisional=True
            )
            self._kubelets[host.name] = goal.version
        self._drain_and_change(hosts, steps, deferred=None if len(hosts) == 1 else False)
        # Nodes that wait on one budget together are put off, and then taken one by one.
        for host in hosts if len(hosts) > 1 else []:
            self._drain_and_change([host], steps, deferred=True)

    def _drain_and_change(self, hosts: list[Host], steps: dict[str, Step], *, deferred: bool | None) -> None:
        draft, names = self._draft, [host.name for host in hosts]
        second_try = (names[0], True) if deferred else None
        if not deferred:
            draft.add_hooks("before_change", hosts)
        draft.plan.add(draining.drain_step(draft, names, second_try))
        draft.plan.add(
            *(replace(steps[name], if_deferred=None if deferred is None else (name, deferred)) for name in names)
        )
        draft.plan.add(draining.uncordon_step(draft, names, second_try))
        draft.add_hooks("after_change", hosts, if_deferred=deferred)
