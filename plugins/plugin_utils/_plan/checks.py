"""Laying kubeadm_checks and kubeadm_soak over a finished plan, so that every operation gets them alike."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import replace
from itertools import count
from typing import Any, cast

from ...module_utils._actions.addons import DeliverAddons, PatchAddon
from ...module_utils._actions.change import ChangeNode
from ...module_utils._actions.checks import ACCESS, GrantReading, RevokeReading
from ...module_utils._actions.cluster import DrainNodes, UncordonNodes, UpdateNodes
from ...module_utils._actions.maintenance import DUE, BeginMaintenance, ProveReturn
from ...module_utils._actions.marks import JudgeMarks, KeepMarks, MarkNode, UndoMarks
from ...module_utils._actions.settings import WriteSettings
from ...module_utils._actions.upgrade import FinishHop
from ...module_utils._base import layout
from ...module_utils._base.text import listing
from ...module_utils._base.urls import without_password
from ...module_utils._config.node_marks import is_on_trial
from ...module_utils._schema.checks import KEEPS_CORDON, MAY_UNCORDON, Check, Checks
from .._model.world import Host, World
from .draft import Draft
from .plan import Lane, Leftover, Stage, Step
from .settings import quota

_TOKENS = "tokens for the checks"
# For a node's change, beside its checks and its soak.
_TOKEN_SECONDS = 3600


def due_on(world: World, host: Host) -> list[Check]:
    return [each for each in host.intent.checks if each.name not in world.intent.waive_proofs]


def failures(world: World) -> dict[str, str]:
    """Say of each check that failed when the hosts were read, by its name, where and why."""
    found: dict[str, dict[str, str]] = defaultdict(dict)
    judges = [host for host in world.control_planes if host.observed]
    for host in (each for each in world.hosts if each.in_play and each.observed):
        for check in due_on(world, host) if host.name not in world.intent.remove else ():
            for judge in judges if check.objects else [host]:
                if why := judge.facts.failed_proofs.get(check.key):
                    found[check.name]["" if check.objects else host.alias] = why
    return {
        name: f"Check {name} fails{' on ' if any(by_host) else ''}{listing(by_host)}. {next(iter(by_host.values()))}"
        for name, by_host in found.items()
    }


def _changes_node(step: Step) -> bool:
    action = step.action
    if isinstance(action, ChangeNode):
        return bool(action.disrupts or action.files or action.keys or action.repoint or action.renew_certificates)
    return isinstance(action, ProveReturn | MarkNode)


def _changes_addons(step: Step) -> bool:
    action = step.action
    return isinstance(action, DeliverAddons | PatchAddon | FinishHop) or (
        isinstance(action, WriteSettings) and action.disrupts
    )


def _mends(draft: Draft, step: Step) -> bool:
    """Whether a step brings back what is down, or ends what an earlier run began."""
    action, world, facts = step.action, draft.world, draft.host_named(step.host).observed
    if isinstance(action, ChangeNode) and facts:
        is_down = not set(facts.seen_down()).isdisjoint(action.restarts)
        server = facts.components.get(layout.API_SERVER)
        was_tried = server and server.trial and server.version == action.recipe.version
        goes_back = bool(was_tried) and layout.API_SERVER in action.replace and not action.recipe.trial
        return goes_back or action.repair or is_down or facts.pending_restarts is not None
    if isinstance(action, ProveReturn) and facts:
        return bool(facts.record.maintenance and facts.record.maintenance.stage != DUE)
    if isinstance(action, MarkNode):
        return is_on_trial(draft.nodes[action.node].marks)
    if isinstance(action, UncordonNodes):  # a drain's own has a leftover to clear
        return not step.clears
    if isinstance(action, UpdateNodes):
        return any(name in draft.nodes and not draft.nodes[name].ready for name in action.delete)
    if isinstance(action, WriteSettings) and "kube_proxy" in action.patches:
        return bool(world.view and world.view.kube_proxy and world.view.kube_proxy.restart_owed)
    return isinstance(action, DeliverAddons) and bool(world.manifests and world.manifests.interrupted)


def _distinct(checks: Iterable[Check]) -> list[Check]:
    return list({each.key: each for each in checks}.values())


class _Overlay:
    """Walks through the steps in their order."""

    def __init__(self, draft: Draft) -> None:
        self._draft, self._world = draft, draft.world
        self.failing = failures(draft.world)
        steps = draft.plan.steps
        # Nothing can be stored, so there is no token, and nothing should wait.
        self._is_rescue = draft.world.view is None or quota.is_exceeded(draft)
        mending = [number for number, step in enumerate(steps) if self._is_rescue or _mends(draft, step)]
        self.last_mending = max(mending, default=-1)
        self._numbers = count()
        self._drained: set[str] = set()
        # By pool and kind of change, the hosts of the rollout that is under way.
        self._rolled: dict[tuple[Any, ...], set[str]] = defaultdict(set)
        hosts = [host for host in draft.world.hosts if host.in_play]
        self._by_name = {host.name: host for host in hosts}
        self._objects = _distinct(each for host in hosts for each in due_on(self._world, host) if each.objects)
        self.checked: dict[str, list[Check]] = defaultdict(list)
        self.soaked: dict[int, dict[str, None]] = defaultdict(dict)
        ready = [host for host in draft.world.control_planes if host.observed and host.facts.api_ready]
        ready.sort(key=lambda host: (host.name in draft.intent.remove, not host.in_play, host.alias))
        # One that serves from the start of the run. The draft's gateway may be one that joins later.
        self._gateway = ready[0].alias if ready and not self._is_rescue else ""
        self._revoke = Step(self._gateway, RevokeReading())

    def round(self, stages: list[Stage]) -> list[Stage]:
        self._rolled.clear()
        new = [part for stage in stages for part in _apart(stage._replace(lanes=tuple(map(self._lane, stage.lanes))))]
        for at in [at for at, stage in enumerate(new) if any(map(_has_token, stage.lanes))][-1:]:
            new.insert(at + 1, Stage((Lane(self._gateway, (replace(self._revoke, clears=_TOKENS),)),), 1))
        return new

    def _lane(self, lane: Lane) -> Lane:
        last = next(filter(_changes_node, reversed(lane.steps)), None)
        return lane._replace(steps=tuple(new for step in lane.steps for new in self._step(step, is_last=step is last)))

    def _step(self, step: Step, *, is_last: bool) -> Iterator[Step]:
        action = step.action
        host = self._by_name[action.node] if isinstance(action, MarkNode) else self._draft.host_named(step.host)
        is_excused = next(self._numbers) <= self.last_mending
        if isinstance(action, DrainNodes):
            self._drained.update(action.nodes)
        if isinstance(action, UncordonNodes):
            self._drained.difference_update(action.nodes)
        checks = self._checks(step, host, is_last=is_last)
        if not (checks.listed or checks.soak):
            yield step
            return
        excused = [each.name for each in checks.listed if each.name in self.failing or self._is_rescue]
        checks = replace(checks, excused=excused if is_excused else [])
        self.checked[host.alias] += checks.listed
        if checks.soak:
            self.soaked[checks.soak][host.alias] = None
        if isinstance(action, MarkNode) and step.host != host.alias:
            yield from self._marked_from_afar(step, action, host, checks)
        else:
            yield from self._judged(step, host, checks)

    def _marked_from_afar(self, step: Step, action: MarkNode, host: Host, checks: Checks) -> Iterator[Step]:
        """Have the gateway judge by all that it can see. Commands and URLs need steps on the node, around its own."""
        of_objects = replace(checks, listed=[each for each in checks.listed if each.objects])
        local = [each for each in checks.listed if not each.objects]
        if not local:
            yield replace(step, action=replace(action, checks=of_objects))
            return
        owed = checks.listed
        if not _mends(self._draft, step):
            yield Step(host.alias, JudgeMarks(Checks(local, excused=checks.excused)))
            owed = [each for each in owed if each.name not in checks.excused]
        undo = Step(step.host, UndoMarks(action.node, action.evictions, action.timeout))
        trial = Leftover(f"labels and taints of {action.node}", (undo,))
        yield replace(
            step, action=replace(action, checks=replace(of_objects, soak=0), stays_on_trial=True), leaves=trial
        )
        yield from self._judged(Step(host.alias, JudgeMarks(checks, is_after=True)), host, replace(checks, listed=owed))
        yield Step(step.host, KeepMarks(action.node), clears=trial.name)

    def _judged(self, step: Step, host: Host, checks: Checks) -> Iterator[Step]:
        if not host.control_plane and any(each.objects for each in checks.listed):
            checks = replace(checks, access=ACCESS)
            seconds = _TOKEN_SECONDS + checks.soak + 3 * sum(each.timeout for each in checks.listed)
            grant = GrantReading([each.objects for each in self._objects if each.objects], seconds)
            yield Step(self._gateway, grant, leaves=Leftover(_TOKENS, (self._revoke,)))
        yield replace(step, action=replace(cast(Any, step.action), checks=checks))

    def _checks(self, step: Step, host: Host, *, is_last: bool) -> Checks:
        own = due_on(self._world, host)
        if _changes_addons(step):
            return Checks(_distinct([*own, *self._objects]) if self._world.view else [])
        is_resumed = isinstance(step.action, ChangeNode) and host.facts.pending_restarts is not None
        if not (_changes_node(step) or is_resumed or isinstance(step.action, BeginMaintenance)):
            return Checks()
        listed = [each for each in own if not each.objects or host.control_plane or self._gateway]
        listed = [each for each in listed if each.objects or host.observed]  # marks reach a host that is down too
        cordon = "" if host.name not in self._drained else MAY_UNCORDON if is_last else KEEPS_CORDON
        return Checks(listed, host.intent.soak if is_last and self._is_first(step, host, listed) else 0, cordon)

    def _is_first(self, step: Step, host: Host, checks: list[Check]) -> bool:
        """Whether a node is the first of its pool. A second turn for any node begins another rollout."""
        restarts = not isinstance(step.action, ChangeNode) or step.disruptive
        if self._is_rescue or getattr(step.action, "repair", False) or not (restarts or checks):
            return False
        pool = (True, host.etcd_only) if host.control_plane or host.etcd_only else (False, host.intent.pool)
        rolled = self._rolled[*pool, restarts, isinstance(step.action, MarkNode)]
        if host.alias in rolled:
            rolled.clear()
        rolled.add(host.alias)
        return len(rolled) == 1


def _has_token(lane: Lane) -> bool:
    return any(isinstance(step.action, GrantReading) for step in lane.steps)


def _apart(stage: Stage) -> list[Stage]:
    """Have nodes that soak go first and alone."""

    def soaks(lane: Lane) -> bool:
        return any(checks.soak for step in lane.steps if (checks := getattr(step.action, "checks", None)))

    alone = [stage._replace(lanes=(lane,), width=1) for lane in stage.lanes if soaks(lane)]
    rest = tuple(lane for lane in stage.lanes if not soaks(lane))
    return [*alone, *([stage._replace(lanes=rest, width=min(stage.width, len(rest)))] if rest else [])]


def _what(check: Check) -> str:
    """Spell each value as `Secrets.scrub` knows it."""
    if objects := check.objects:
        return f"that {objects} " + (f"has {objects.condition}={objects.status}" if objects.condition else "is ready")
    if check.url:
        return f"that {check.url} answers"
    return f"by running {list(check.command)!r}" + (f" with {listing(check.env, len(check.env))}" if check.env else "")


def _terms(world: World, overlay: _Overlay) -> Iterator[str]:
    where: dict[tuple[str, str], dict[str, None]] = defaultdict(dict)
    for alias, checks in overlay.checked.items():
        for each in checks:
            where[each.name, f"{_what(each)}, within {each.timeout} s"][alias] = None
    for (name, what), aliases in where.items():
        # First, since a URL without its login would no longer be known for a secret.
        shown = without_password(world.secrets.scrub(what) if world.secrets else what)
        yield f"Check {name} judges {listing(aliases)}: {shown}."
    for seconds, aliases in overlay.soaked.items():
        yield f"The proofs and checks must go on holding for {seconds} s on {listing(aliases, len(aliases))}."


def _check_waivers(draft: Draft) -> None:
    hosts = draft.world.hosts
    known = [*layout.PROOFS, *dict.fromkeys(each.name for host in hosts for each in host.intent.checks)]
    # A host that was not asked may have that check.
    say = draft.plan.refuse if all(host.observed or host.problem for host in hosts) else draft.plan.warn
    for name in (name for name in draft.intent.waive_proofs if name not in known):
        say(f"kubeadm_waive_proofs holds {name!r}, which is no proof and no check. Name one of {', '.join(known)}.")


def add(draft: Draft) -> None:
    world, plan = draft.world, draft.plan
    _check_waivers(draft)
    if world.backup or not any(host.intent.checks or host.intent.soak for host in world.hosts):
        return
    overlay = _Overlay(draft)
    plan.rounds = list(map(overlay.round, plan.rounds))
    plan.terms += _terms(world, overlay)
    for name, failure in overlay.failing.items():
        if not overlay.checked:
            plan.warn(failure)
        elif overlay.last_mending >= 0:
            plan.warn(f"{failure}\nThis run may mend that, so it begins. After its repairs, the check must hold.")
        else:
            plan.refuse(
                f"{failure}\nSo it could not show that the change is harmless. Fix that and run again, or add {name} "
                "to kubeadm_waive_proofs."
            )
