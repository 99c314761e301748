"""Node by node: drain, the user's tasks, a reboot, the proof that the node is back, and uncordon."""

from __future__ import annotations

from dataclasses import replace

from ...module_utils._actions import maintenance
from ...module_utils._actions.action import STARTED
from ...module_utils._base import layout
from ...module_utils._base.errors import BallastError
from ...module_utils._base.text import listing
from ...module_utils._host.boot import ANY_KERNEL
from .._local.reboots import AwaitReboot
from .._model.world import Host
from .._plan import unreadable
from .._plan.draft import Draft
from .._plan.hosts import preparation
from .._plan.membership import checks
from .._plan.membership.roster import Membership
from .._plan.operation import Operation
from .._plan.plan import Hook, Leftover, Step
from .._plan.rollout import cordons
from .._plan.rollout.roll import Body, Turn, roll
from .._plan.settings.delta import recipe
from .._plan.versions import hops


def _open(host: Host) -> dict[str, str]:
    """The `round` and `stage` of a maintenance that has not ended."""
    return dict(host.facts.record.get("maintenance") or {})


def _has_begun(draft: Draft, host: Host) -> bool:
    node = draft.nodes.get(host.name)
    return _open(host).get("stage", maintenance.DUE) != maintenance.DUE or bool(node and node.in_maintenance)


def _has_work(draft: Draft, host: Host) -> bool:
    reboots = host.intent.reboot == "always" or (host.intent.reboot == "if_needed" and host.facts.needs_reboot)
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


def _round(draft: Draft, hosts: list[Host]) -> str | float:
    unfinished = [host for host in hosts if _open(host)]
    if unfinished and draft.intent.maintenance not in ("", *(_open(host)["round"] for host in unfinished)):
        draft.plan.warn(
            f"Another round is unfinished on {listing(host.alias for host in unfinished)}. This one takes its place."
        )
    elif unfinished:
        draft.plan.warn("An earlier round is unfinished. This run ends it, and skips the nodes that have had it.")
    return draft.intent.maintenance or (_open(unfinished[0])["round"] if unfinished else STARTED)


def _body(draft: Draft, host: Host, stage: str) -> Body:
    peers = draft.peers_of(host) if host.facts.has_static_pods else None
    terms = (recipe(host, draft.goal), peers, draft.intent.waive_proofs, draft.intent.ready_timeout)
    files = tuple(host.intent.hooks.get("maintenance", ()))
    aside = Leftover(f"absence of {host.alias}", (Step(host.alias, maintenance.StepBackIn()),))
    kernel = ANY_KERNEL if host.intent.reboot == "never" else host.intent.kernel
    on_kernel = {"": "", ANY_KERNEL: "on any kernel"}.get(kernel, f"on kernel {kernel}")
    steps: list[Step | None] = []
    if stage in (maintenance.DUE, maintenance.TASKS):
        steps.append(Step(host.alias, maintenance.BeginMaintenance(*terms)))
        if files:
            steps.append(None if peers is None else Step(host.alias, maintenance.StepAside(peers), leaves=aside))
            steps.append(Step(host.alias, maintenance.NoteTasksDone(), hook=Hook(files, host.alias)))
    if host.intent.reboot != "never" or stage == maintenance.REBOOTING:
        reason = "unless it has booted the right kernel since" if stage != maintenance.DUE else ""
        only_if_needed = host.intent.reboot != "always" and stage != maintenance.REBOOTING
        steps.append(Step(host.alias, maintenance.Reboot(only_if_needed, peers, kernel), reason=reason))
        steps.append(Step(host.alias, AwaitReboot(draft.intent.reboot_timeout)))
    if host.name in draft.nodes:  # by its next turn it is back
        draft.nodes = {**draft.nodes, host.name: replace(draft.nodes[host.name], in_maintenance=False, ready=True)}
    return [*steps, Step(host.alias, maintenance.ProveReturn(*terms, kernel), reason=on_kernel, clears=aside.name)]


def _turn(draft: Draft, host: Host, stage: str) -> Turn:
    hops.check_drain(draft, host.name)
    if host.facts.reboot_problem and host.intent.reboot == "if_needed":
        draft.plan.refuse(f"{host.alias}: {host.facts.reboot_problem}")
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


def maintain(draft: Draft) -> None:
    _check(draft)
    hosts = draft.machines(Membership.MEMBER)
    name = _round(draft, hosts)
    owing = [host for host in hosts if name not in host.facts.record.get("maintained", []) or _has_begun(draft, host)]
    due = sorted((host for host in owing if _has_work(draft, host)), key=lambda host: not _has_begun(draft, host))
    stages = {host.alias: _open(host)["stage"] for host in due if _open(host).get("round") == name}
    cordons.lift_stale_cordons(draft)
    draft.plan.add(
        *(preparation.member_step(draft, host) for host in due),
        # On every host first, so that a run which ends between two nodes leaves the round open.
        *(Step(host.alias, maintenance.EnterRound(name)) for host in due if host.alias not in stages),
        *(Step(host.alias, maintenance.EndRound()) for host in hosts if _open(host) and host not in due),
    )
    roll(draft, [_turn(draft, host, stages.get(host.alias, maintenance.DUE)) for host in due])


OPERATION = Operation(maintain, thorough=True, drains=True)
