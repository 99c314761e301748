"""Node by node: drain, the user's tasks, a reboot, the proof that the node is back, and uncordon."""

from __future__ import annotations

from functools import cached_property

from ...module_utils._actions import maintenance
from ...module_utils._actions.action import STARTED
from ...module_utils._base import layout
from ...module_utils._base.errors import BallastError
from ...module_utils._base.text import listing
from ...module_utils._host.boot import ANY_KERNEL
from ...module_utils._schema.parsing import problem_with
from ...module_utils._schema.record import Maintenance
from .._local.reboots import AwaitReboot
from .._model.world import Host
from .._plan import unreadable
from .._plan.draft import Draft
from .._plan.hosts import kernel_settings, preparation
from .._plan.membership import checks
from .._plan.membership.roster import Membership
from .._plan.operation import Operation, Phase
from .._plan.plan import Hook, Leftover, Step
from .._plan.rollout import cordons
from .._plan.rollout.roll import Body, Turn, roll
from .._plan.settings.delta import recipe
from .._plan.versions import hops


def _has_begun(draft: Draft, host: Host) -> bool:
    node, entry = draft.nodes.get(host.name), host.facts.record.maintenance
    return bool(entry and entry.stage != maintenance.DUE) or bool(node and node.in_maintenance)


def _has_work(draft: Draft, host: Host) -> bool:
    may_need_it = host.facts.needs_reboot not in (False, None)  # one that cannot tell is refused at its turn
    reboots = host.intent.reboot == "always" or (host.intent.reboot == "if_needed" and may_need_it)
    return reboots or "maintenance" in host.intent.hooks or _has_begun(draft, host)


def _check(draft: Draft) -> None:
    if draft.world.view is None:
        why = unreadable.why_unreadable(draft.world) or "No API server answers, so no node can be drained."
        raise BallastError(f"{why} If a host is still booting, wait for it. The status playbook says what is wrong.")
    checks.check_members_only(draft)
    for host in draft.world.hosts:
        node = draft.nodes.get(host.name)
        if host.problem and node and node.in_maintenance:
            draft.plan.refuse(
                f"{host.alias} has not returned from its maintenance: {host.problem}. Run again when it is back, or "
                "take it out with kubeadm_remove."
            )


class _Round(Draft):
    @cached_property
    def unfinished(self) -> dict[str, Maintenance]:
        """Return the unfinished maintenance of each host, by alias."""
        entries = ((host.alias, host.facts.record.maintenance) for host in self.machines(Membership.MEMBER))
        return {alias: entry for alias, entry in entries if entry}

    @cached_property
    def name(self) -> str | float:
        return self.intent.maintenance or next((entry.round for entry in self.unfinished.values()), STARTED)

    @cached_property
    def due(self) -> list[Host]:
        """List the hosts with work to do, first those that have begun it."""
        hosts = self.machines(Membership.MEMBER)
        owing = [host for host in hosts if self.name not in host.facts.record.maintained or _has_begun(self, host)]
        return sorted((host for host in owing if _has_work(self, host)), key=lambda host: not _has_begun(self, host))

    @cached_property
    def stages(self) -> dict[str, str]:
        """How far each host has got in this very round, by alias."""
        return {alias: entry.stage for alias, entry in self.unfinished.items() if entry.round == self.name}


def _warn_of_unfinished(draft: _Round) -> None:
    if draft.intent.maintenance in ("", *(entry.round for entry in draft.unfinished.values())):
        draft.plan.warn(
            "An earlier round of maintenance is unfinished. This run completes it, and skips the nodes that have "
            "had it."
        )
    else:
        draft.plan.warn(
            f"Another round of maintenance is unfinished on {listing(draft.unfinished)}. This one takes its place."
        )


def _body(draft: Draft, host: Host, stage: str) -> Body:
    peers = draft.peers_of(host) if host.facts.has_static_pods else None
    terms = (recipe(host, draft.goal), peers, draft.intent.waive_proofs, draft.intent.ready_timeout)
    files = tuple(host.intent.hooks.get("maintenance", ()))
    aside = Leftover(f"absence of {host.alias}", (Step(host.alias, maintenance.StepBackIn()),))
    kernel = ANY_KERNEL if host.intent.reboot == "never" else host.intent.kernel
    on_kernel = {"": "", ANY_KERNEL: "on any kernel"}.get(kernel, f"on kernel {kernel}")
    needs = kernel_settings.needs_of(draft, host)
    steps: list[Step | None] = []
    if stage in (maintenance.DUE, maintenance.TASKS):
        steps.append(Step(host.alias, maintenance.BeginMaintenance(*terms, needs)))
        if files:
            steps.append(None if peers is None else Step(host.alias, maintenance.StepAside(peers), leaves=aside))
            steps.append(Step(host.alias, maintenance.NoteTasksDone(), hook=Hook(files, host.alias)))
    if host.intent.reboot != "never" or stage == maintenance.REBOOTING:
        reason = "unless it has booted the right kernel since" if stage != maintenance.DUE else ""
        only_if_needed = host.intent.reboot != "always" and stage != maintenance.REBOOTING
        steps.append(Step(host.alias, maintenance.Reboot(only_if_needed, peers, kernel), reason=reason))
        steps.append(Step(host.alias, AwaitReboot(draft.intent.reboot_timeout)))
    draft.count_as_back_from_maintenance(host.name)
    return [
        *steps,
        Step(host.alias, maintenance.ProveReturn(*terms, kernel, needs), reason=on_kernel, clears=aside.name),
    ]


def _turn(draft: Draft, host: Host, stage: str) -> Turn:
    hops.check_drain(draft, host.name)
    if (problem := problem_with(host.facts.needs_reboot)) and host.intent.reboot == "if_needed":
        draft.plan.refuse(f"{host.alias}: {problem}")
    restarts = [name for name in layout.RESTARTABLE if name in (*host.facts.components, layout.CONTAINERD)]
    return Turn(
        host.name,
        host.facts.has_static_pods,
        lambda: _body(draft, host, stage),
        host,
        restarts,
        drains=host.name in draft.nodes,
        ends_maintenance=Step(host.alias, maintenance.EndRound()),
    )


def _open_round(draft: _Round) -> None:
    """Open it on every host first, so that a run which ends between two nodes leaves the round open."""
    due = {host.alias for host in draft.due}
    draft.plan.add(
        *(preparation.member_step(draft, host) for host in draft.due),
        *(Step(host.alias, maintenance.EnterRound(draft.name)) for host in draft.due if host.alias not in draft.stages),
        *(Step(alias, maintenance.EndRound()) for alias in draft.unfinished if alias not in due),
    )


def _maintain(draft: _Round) -> None:
    roll(draft, [_turn(draft, host, draft.stages.get(host.alias, maintenance.DUE)) for host in draft.due])


PHASES: list[Phase[_Round]] = [
    Phase("Check that nodes can be drained", _check),
    Phase("Say what becomes of an unfinished round", _warn_of_unfinished, when=lambda draft: draft.unfinished),
    Phase("Lift the cordons of an earlier run", cordons.lift_stale_cordons),
    Phase("Mend what a reboot would break", lambda draft: kernel_settings.mend(draft, draft.due)),
    Phase("Open the round on every host", _open_round),
    Phase("Maintain the nodes", _maintain),
]
OPERATION = Operation(PHASES, _Round, thorough=True, drains=True)
