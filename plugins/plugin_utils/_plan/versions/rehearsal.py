"""The first stage of a minor upgrade: every control-plane node emulates the old minor, or else all go back."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import replace

from ....module_utils._actions.change import ChangeNode
from ....module_utils._base.versions import Version
from ....module_utils._kubeadm import emulation
from ..._model.world import Host
from ..draft import Draft
from ..plan import Leftover, Step
from ..rollout import gates
from ..rollout.roll import Pauses, Turn, roll
from ..settings import node_changes
from ..settings.delta import Delta, kept_edits
from ..settings.goals import Goal
from . import trial_safety

_LEFTOVER = "the emulating control plane"


class Rehearsal:
    def __init__(
        self, draft: Draft, deltas: Mapping[str, Delta], hosts: Sequence[Host], old: Version, goal: Goal
    ) -> None:
        """`hosts` are the control-plane nodes of this run, and `old` is the version of them all."""
        self._draft, self._deltas, self._hosts, self._old, self._goal = draft, deltas, hosts, old, goal
        # The nodes' facts are from before any earlier hop of this plan.
        self._is_next = old[:2] == draft.stored.version[:2]
        self._emulating = [host for host in hosts if self._is_next and deltas[host.alias].trial]

    @property
    def is_over(self) -> bool:
        return len(self._emulating) == len(self._hosts)

    def obstacles(self, etcd: Mapping[str, Version | None]) -> list[str]:
        old, new = self._old, self._goal.version
        found = [*trial_safety.of_pair(old, new), *trial_safety.of_etcd(etcd, new)]
        if old.series not in emulation.PROVED:
            found.append(f"{new.series} has never been seen to emulate {old.series}")
        if len(self._hosts) == 1:  # which undoes its own failure in any case
            found.append("a stage of emulation would cost the only API server a second outage")
        for host in self._hosts:
            delta = self._deltas[host.alias]
            found += trial_safety.of_node(self._draft, host, delta)
            if self._changes_settings(delta):  # the old ones may suit only the old version, and the new only the new
                found.append(f"the settings of {host.alias} change in the same run")
            if self._is_next and (delta.down - {*(host.facts.pending_restarts or [])} or _has_more_pending(host)):
                found.append(f"{host.alias} needs a repair")
        return found

    def _changes_settings(self, delta: Delta) -> bool:
        if self._is_next:
            return not delta.replace.isdisjoint(emulation.PODS)
        # The first hop has dealt with all but the inventory's new values.
        return any(
            path[: len(owned)] == owned
            for pod in emulation.PODS
            for path in delta.verdicts[pod].needed
            for owned in self._goal.owned_in(pod)
        )

    def plan(self) -> None:
        due = [host for host in self._hosts if host not in self._emulating or self._is_cut_short(host)]
        # A node that fails undoes its own change. Its step here then finds nothing to do, or tries that again.
        ways_back = {host.alias: self._way_back(host) for host in self._emulating}
        left = {host.alias for host in due}

        def turn(host: Host) -> Turn:
            change = self._change(host, self._goal.version)

            def body() -> list[Step]:
                ways_back.pop(host.alias, None)
                ways_back[host.alias] = self._way_back(host)
                left.remove(host.alias)
                step = Step(
                    host.alias,
                    change,
                    title=f"try {self._goal.version}, emulating {self._old.series}",
                    reason=f"if a node fails, all go back to {self._old}",
                    leaves=Leftover(_LEFTOVER, tuple(reversed(ways_back.values()))),
                    clears="" if left else _LEFTOVER,
                )
                return [step]

            return Turn(host.name, True, body, host, change.restarts)

        roll(self._draft, list(map(turn, due)), pauses=Pauses.AROUND_THE_CONTROL_PLANE)

    def _is_cut_short(self, host: Host) -> bool:
        return self._is_next and host.facts.pending_restarts is not None

    def _change(self, host: Host, trial: Version | None) -> ChangeNode:
        draft = self._draft
        kept = kept_edits(self._deltas[host.alias], emulation.PODS, draft.intent.on_drift)
        change = node_changes.rendering(
            draft, host, replace(self._goal, version=self._old, final=False), kept, emulation.PODS
        )
        repair = gates.takes_nothing_away(draft, host, emulation.PODS)
        return replace(change, recipe=replace(change.recipe, trial=str(trial or "")), repair=repair)

    def _way_back(self, host: Host) -> Step:
        return Step(host.alias, self._change(host, None), title=f"go back to {self._old}")


def _has_more_pending(host: Host) -> bool:
    return not {*emulation.PODS}.issuperset(host.facts.pending_restarts or [])
