"""Upgrading across any number of minors. In each hop, no kubelet goes before an API server that it asks."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import replace

from ....module_utils._actions.change import ChangeNode
from ....module_utils._actions.upgrade import FetchVersions, FinishHop
from ....module_utils._base import layout
from ....module_utils._base.text import listing
from ....module_utils._base.trees import Tree
from ....module_utils._base.versions import ETCD_LAST_STOPS, Version, rules_for
from ....module_utils._config.merge import merge_patch
from ..._model.facts import pods_of
from ..._model.world import Host
from .. import backups
from ..addons import delivery, patches
from ..draft import Draft
from ..membership.roster import Membership
from ..plan import Plan, Step
from ..rollout.roll import Pauses, Turn, roll
from ..settings import node_changes, shared_settings
from ..settings.delta import Delta, kept_edits, recipe
from ..settings.goals import Goal, etcd_pin
from . import etcd_minors, hops, kubelet_access, trial
from .rehearsal import Rehearsal
from .runtime_first import RuntimeFirst


def _title(what: str, running: Version, version: Version) -> str:
    return f"{'upgrade' if running < version else 'downgrade'} {what} from {running} to {version}"


def _version_of(step: Step) -> Version | None:
    return step.action.recipe.version if isinstance(step.action, ChangeNode) else None


class Upgrade:
    def __init__(self, draft: Draft, deltas: dict[str, Delta]) -> None:
        self._draft = draft
        self._whole_deltas = deltas
        self._runtimes = RuntimeFirst(draft, deltas)
        self._deltas = self._runtimes.deltas
        self._hosts = [host for host in draft.hosts(Membership.MEMBER) if host.alias in deltas]
        self._etcd_hosts = [host for host in draft.etcd_hosts(Membership.MEMBER) if host.alias in deltas]
        self._on_etcd_hosts = hops.etcd_host_versions(draft)
        self._api = hops.api_versions(draft)
        self._kubelets = hops.kubelet_versions(draft)
        self._stored_version = draft.stored.version
        self._unfinished = draft.stored.state.upgrading
        # After a trial that was asked for, every API server drops its emulation before any kubelet moves.
        self._ends_trial = trial.recorded(draft.stored) is not None
        self._visits: dict[str, list[Goal]] = {}
        self._replaced: dict[str, set[str]] = {}
        self._settled: set[str] = set()
        self._etcd = etcd_minors.versions(draft)
        # By alias: the tags of the etcd images that a host passes through, and that no kubeadm lists.
        self._interim: dict[str, list[str]] = {}
        # By alias and version.
        self._kubelet_flags: dict[str, dict[str, Tree]] = {}

    def plan(self) -> bool:
        """Plan the upgrade, and return whether the control plane reaches the target."""
        draft = self._draft
        route = hops.route(draft)
        goals = [Goal(draft.intent, draft.stored, version, final=version == draft.intent.version) for version in route]
        hops.check_cluster(draft, goals)
        first_round, start = len(draft.plan.rounds) - 1, len(draft.plan.rounds[-1])
        # Chosen now: after the hops, the draft counts a node that they repair as serving.
        keeper = draft.host_named(draft.gateway()) if draft.manages_etcd and draft.serving else None
        complete = bool(goals) and all(
            self._upgrade_to(goal, following) for goal, following in zip(goals, [*route[1:], None], strict=True)
        )
        for host in (*self._etcd_hosts, *self._hosts):
            if host.alias in self._visits:
                hops.check_host(
                    draft, host, self._visits[host.alias], drained=layout.KUBELET in self._replaced[host.alias]
                )
        if not draft.world.later_round:  # the first round has fetched for all
            staging = Plan()
            moves_api = any(layout.API_SERVER in replaced for replaced in self._replaced.values())
            staging.add(*self._downloads(), backups.before_upgrade(draft, keeper) if keeper and moves_api else None)
            draft.plan.rounds[first_round][start:start] = staging.stages
        return complete

    def untouched_deltas(self) -> dict[str, Delta]:
        """Return the deltas of nodes that had reached the target already, for an ordinary reconfiguration."""
        return {alias: delta for alias, delta in self._whole_deltas.items() if not self._replaced.get(alias)}

    def _downloads(self) -> list[Step]:
        def fetch(host: Host) -> Step:
            recipes = [recipe(host, goal) for goal in self._visits[host.alias]]
            source = host.intent.source(host.facts.install_method)
            extras = self._interim.get(host.alias, []), self._kubelet_flags.get(host.alias, {})
            return Step(host.alias, FetchVersions(recipes, source, host.control_plane, *extras))

        hosts = [host for host in (*self._etcd_hosts, *self._hosts) if host.alias in self._visits]
        runtimes = (self._runtimes.fetch_step(host) for host in hosts if layout.KUBELET in self._replaced[host.alias])
        return [*map(fetch, hosts), *filter(None, runtimes)]

    def _take_runtime(self, host: Host) -> Tree | None:
        return self._runtimes.take(host, others_done=host.alias in self._settled)

    def _note_version(self, host: Host, goal: Goal) -> None:
        visits = self._visits.setdefault(host.alias, [])
        self._replaced.setdefault(host.alias, set())
        if not visits or visits[-1].version != goal.version:
            visits.append(goal)

    def _upgrade_to(self, goal: Goal, following: Version | None) -> bool:
        draft, version, stages_before = self._draft, goal.version, len(self._draft.plan.stages)
        behind = [host for host in self._hosts if hops.must_move(self._api.get(host.name, version), goal)]
        old = {name for name in draft.api_servers if hops.must_move(self._api.get(name, self._stored_version), goal)}
        lagging = sorted(old - {host.name for host in behind})
        no_return = self._rehearse(goal, behind, lagging)
        self._roll_etcd_hosts(goal)
        etcd_before = dict(self._etcd)
        if behind:
            hops.check_skew(draft, self._kubelets, version)
            self._prepare_etcd(goal, behind)
            draft.plan.add(kubelet_access.step(draft, [version]))
        movable = [] if lagging or self._ends_trial else behind
        whole = [host for host in movable if hops.moves_whole(draft, host, self._kubelets[host.name], version)]
        turns = [self._control_plane_turn(host, goal, with_kubelet=host in whole) for host in behind]
        roll(draft, turns, pauses=self._pauses(goal, etcd_before))
        self._mark(version, no_return)
        if lagging:
            message = f"Kubelets wait until every API server runs {version}, and {listing(lagging)} is not in this run."
            advice = "Upgrade the whole control plane first."
            if (leaving := sorted(set(lagging).intersection(draft.intent.remove))) and "remove" not in draft.parts:
                advice = f"Run the remove playbook first, which takes {listing(leaving)} out."
            (draft.plan.warn if behind else draft.plan.refuse)(f"{message} {advice}")
            return False
        self._finish_version(goal, some_moved=bool(behind))
        self._roll_kubelets(goal, following, some_moved=bool(whole))
        if following and len(draft.plan.stages) > stages_before:
            draft.plan.again()
        return True

    def _rehearse(self, goal: Goal, behind: list[Host], lagging: list[str]) -> str:
        """Pass through emulation if that is safe. Returns what to say at the point of no return, if one is ahead."""
        draft, version = self._draft, goal.version
        running = [*self._api.values(), *self._on_etcd_hosts.values()]
        if not running or any(each[:2] >= version[:2] for each in running):
            return ""
        old = max(self._api.values(), default=self._stored_version)
        rehearsal = Rehearsal(draft, self._whole_deltas, behind, old, goal)
        if not (behind and rehearsal.is_over):
            outside = [f"{listing(lagging)} is not in this run"] if lagging else []
            if obstacles := outside or rehearsal.obstacles(self._etcd):
                draft.plan.warn(f"The upgrade to {version} cannot be undone once a node has it: {obstacles[0]}.")
            else:
                rehearsal.plan()
        return f"the point of no return: after this step, there is no way back to {old.series}"

    def _mark(self, version: Version, remark: str) -> None:
        """Say `remark` at the first step that gives a node this version. A diff takes the place of its reason."""
        first = next(
            (step for step in self._draft.plan.steps if step.provisional and _version_of(step) == version), None
        )
        if first and remark:
            marked = replace(first, reason=remark, diff=(remark, *first.diff) if first.diff else ())
            self._draft.plan.revise(lambda step: marked if step is first else step)

    def _roll_etcd_hosts(self, goal: Goal) -> None:
        """Upgrade the etcd hosts. This precedes the API servers, which may need the newer etcd."""
        behind = [
            host for host in self._etcd_hosts if hops.must_move(self._on_etcd_hosts.get(host.name, goal.version), goal)
        ]
        turns, etcd_before = [], dict(self._etcd)
        if behind:
            self._prepare_etcd(goal, behind)
        for host in behind:
            self._note_version(host, goal)
            runtime = self._take_runtime(host)
            change, lines = self._change(host, goal, [layout.ETCD, layout.KUBELET])
            change = replace(
                change, renew_certificates=host.facts.renewable, restart=sorted({*change.restart, layout.ETCD})
            )
            title = _title("the etcd host", self._on_etcd_hosts[host.name], goal.version)
            self._on_etcd_hosts[host.name] = goal.version
            step = Step(host.alias, change, title=title, diff=tuple(lines), provisional=True)
            turns.append(self._runtimes.turn(host, runtime, step, change, drains=False))
        roll(self._draft, turns, pauses=self._pauses(goal, etcd_before))

    def _pauses(self, goal: Goal, etcd_before: Mapping[str, Version | None]) -> Pauses:
        """API servers, and etcd's members, must not be left on two minor versions."""
        moves = [(self._stored_version, goal.version), *((old, self._etcd[name]) for name, old in etcd_before.items())]
        is_minor = any(old and new and old.series != new.series for old, new in moves)
        return Pauses.AROUND_THE_CONTROL_PLANE if is_minor else Pauses.ANYWHERE

    def _prepare_etcd(self, goal: Goal, hosts: list[Host]) -> None:
        """Bring etcd to a late patch release first. Leaving a minor from an early one can corrupt the membership."""
        draft, turns = self._draft, []
        coming = etcd_pin(goal.of(hosts[0]).config("cluster")) or Version.parse(
            f"{rules_for(goal.version).default_etcd_series}.0"
        )
        for host in hosts:
            running = self._etcd.get(host.name)
            stop = ETCD_LAST_STOPS.get(running.series, running) if running else None
            if running and stop and running < stop and coming[:2] > running[:2]:
                turns.append(
                    self._interim_turn(host, goal, stop, f"etcd {running} must not go straight to {coming.series}")
                )
        before = dict(self._etcd)
        for host in hosts:
            running = before.get(host.name)
            etcd_minors.check_step(draft, host, coming, before)
            if running and running.series != coming.series:
                kept = kept_edits(self._deltas[host.alias], [layout.ETCD], draft.intent.on_drift)
                etcd_minors.check_flags(draft, host, recipe(host, goal, kept), coming)
                self._etcd[host.name] = coming
        roll(draft, turns)

    def _interim_turn(self, host: Host, goal: Goal, stop: Version, reason: str) -> Turn:
        tag = f"{stop}-0"
        running = {**self._api, **self._on_etcd_hosts}[host.name]
        change = self._change(host, replace(goal, version=running, final=False), [layout.ETCD])[0]
        cluster = merge_patch(change.recipe.cluster, {"etcd": {"local": {"imageTag": tag}}})
        change = replace(change, recipe=replace(change.recipe, cluster=cluster))
        self._etcd[host.name] = stop
        self._interim.setdefault(host.alias, []).append(tag)
        if missing := host.facts.mirror.missing_etcd.get(tag):
            self._draft.plan.refuse(
                f"The registry mirror lacks {missing}, and {reason}. Add that image, or pin etcd.local.imageTag."
            )
        return Turn.of(host, Step(host.alias, change, title=f"upgrade etcd to {stop}", reason=reason), change.restarts)

    def _change(self, host: Host, goal: Goal, components: list[str]) -> tuple[ChangeNode, list[str]]:
        """Return a change and its diff. A node's first one at the target also carries the rest of its delta."""
        draft, delta = self._draft, self._deltas[host.alias]
        replaced = self._replaced.setdefault(host.alias, set())
        lines = node_changes.check_drift(draft, host, delta, set(components) - replaced)
        replaced.update(components)
        change = node_changes.rendering(
            draft, host, goal, kept_edits(delta, replaced, draft.intent.on_drift), components
        )
        has_kubelet = layout.KUBELET in components and self._kubelets.get(host.name) != goal.version
        if goal.final:
            lines += [line for name in components for line in delta.verdicts[name].lines(name)]
        if goal.final and host.alias not in self._settled:
            self._settled.add(host.alias)
            change = self._runtimes.unrecorded(host, node_changes.with_rest_of_delta(change, host, delta, goal))
            lines += delta.lines
            # The kubelet's own step follows, and a new flag may not suit the old kubelet.
            if not has_kubelet and self._kubelets[host.name] != goal.version:
                record = {name: value for name, value in change.record.items() if name != "kubelet_flags"}
                change = replace(
                    change, restart=sorted(delta.restart - {layout.KUBELET}), kubelet_flags={}, record=record
                )
        if has_kubelet:
            flags = {name: value for name, value in delta.kubelet_flags.items() if goal.final or value is None}
            owned = {"kubelet_flags": sorted(host.intent.kubelet_flags)} if goal.final else {}
            change = replace(
                change,
                kubelet_flags=flags,
                record={**change.record, **owned},
                source=host.intent.source(host.facts.install_method),
                restart=sorted({*change.restart, layout.KUBELET}),
            )
        return change, lines

    def _control_plane_turn(self, host: Host, goal: Goal, *, with_kubelet: bool) -> Turn:
        self._note_version(host, goal)
        pods, runtime = pods_of(host.facts), self._take_runtime(host) if with_kubelet else None
        # After a change of mind, its kubelet may have this version already, and so gets no turn for its settings.
        is_there = goal.final and self._kubelets[host.name] == goal.version
        renders_kubelet = with_kubelet or (is_there and layout.KUBELET in self._deltas[host.alias].replace)
        change, lines = self._change(host, goal, [*pods, layout.KUBELET] if renders_kubelet else pods)
        # Leaf certificates are renewed with each upgrade, as kubeadm does. The CAs' own are not.
        restart = sorted({*change.restart, *(pod for pod in pods if with_kubelet or pod != layout.ETCD)})
        change = replace(change, renew_certificates=host.facts.renewable, restart=restart)
        title = _title("the control plane", self._api[host.name], goal.version)
        self._api[host.name] = goal.version
        if with_kubelet:
            title += ", with its kubelet"
            self._note_new_kubelet(host, change)
        step = Step(host.alias, change, title=title, diff=tuple(lines), provisional=True)
        return self._runtimes.turn(host, runtime, step, change, drains=with_kubelet)

    def _note_new_kubelet(self, host: Host, change: ChangeNode) -> None:
        version = self._kubelets[host.name] = change.recipe.version
        outgrown = dict.fromkeys(rules_for(version).removed_kubelet_flags)
        flags = merge_patch(host.facts.kubelet_flags, {**change.kubelet_flags, **outgrown})
        self._kubelet_flags.setdefault(host.alias, {})[str(version)] = flags

    def _finish_version(self, goal: Goal, *, some_moved: bool) -> None:
        draft = self._draft
        if some_moved or hops.must_move(self._stored_version, goal) or self._unfinished:
            gateway = draft.host_named(draft.gateway())
            if gateway.alias not in self._deltas:
                draft.plan.refuse(
                    f"The upgrade to {goal.version} must be finished on a control-plane host. Add one to this run."
                )
            self._note_version(gateway, goal)
            terms = (goal.disabled_addons(), patches.wanted(draft, goal.version), draft.intent.ready_timeout)
            draft.plan.add(Step(gateway.alias, FinishHop(str(goal.version), *terms, draft.intent.waive_proofs)))
            draft.plan.add(delivery.put_back_step(draft))
            self._stored_version, self._unfinished, self._ends_trial = goal.version, "", False
        if goal.final or goal.version > draft.stored.version:
            draft.plan.add(shared_settings.write_step(draft, goal, "cluster"))

    def _roll_kubelets(self, goal: Goal, following: Version | None, *, some_moved: bool) -> None:
        draft = self._draft

        def is_due(host: Host) -> bool:
            current = self._kubelets[host.name]
            if following is None:
                return current != goal.version
            may_wait = draft.intent.workers_skip_hops and not host.control_plane
            return current.minor < (
                following.minor - rules_for(following).kubelet_skew if may_wait else goal.version.minor
            )

        turns = [self._kubelet_turn(host, goal) for host in filter(is_due, self._hosts)]
        # Written once, after the first node has proved it.
        write = iter([shared_settings.write_step(draft, goal, "kubelet")] if turns or some_moved or goal.final else [])
        roll(draft, turns, once_proved=lambda _turn: write)
        draft.plan.add(*write)

    def _kubelet_turn(self, host: Host, goal: Goal) -> Turn:
        self._note_version(host, goal)
        running, pods, runtime = self._kubelets[host.name], pods_of(host.facts), self._take_runtime(host)
        # Pods that reached this version in an earlier run may still owe a change of configuration.
        owing = [pod for pod in pods if pod in self._deltas[host.alias].replace - self._replaced[host.alias]]
        change, lines = self._change(host, goal, [*(owing if goal.final else []), layout.KUBELET])
        recreated = pods if running.series != goal.version.series else []
        change = replace(change, restart=sorted({*change.restart, *recreated}))
        self._note_new_kubelet(host, change)
        step = Step(
            host.alias,
            change,
            title=_title("the kubelet", running, goal.version),
            reason="a kubelet of another minor recreates the static pods" if recreated else "",
            diff=tuple(lines),
            provisional=True,
        )
        return self._runtimes.turn(host, runtime, step, change, drains=True)
