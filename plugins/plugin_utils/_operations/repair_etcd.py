"""Replace a corrupt etcd member, compact and defragment where that pays, and clear the alarms."""

from __future__ import annotations

from functools import cached_property

from ...module_utils._actions import etcd_care
from ...module_utils._actions.etcd import ClearSpaceAlarm
from ...module_utils._base import layout
from ...module_utils._base.errors import BallastError
from ...module_utils._base.text import listing
from ...module_utils._etcd import quorum
from ...module_utils._schema.etcd import Member
from .._model.world import Host
from .._plan import backups
from .._plan.draft import Draft
from .._plan.hosts import preparation
from .._plan.membership import checks
from .._plan.membership.roster import Membership
from .._plan.operation import Operation, Phase
from .._plan.plan import Step
from .._plan.rollout.roll import Pauses, Turn, roll
from .._plan.settings import quota

# Defragmenting pays once this share of the file is unused, if that is also this share of the quota, or this much.
_UNUSED_SHARE, _SHARE_OF_QUOTA, _UNUSED_BYTES = 0.3, 0.1, 100 << 20
# An API server compacts by itself, and a compaction up to now makes its clients list afresh.
_LONG_HISTORY = 1000
_NEW_COPY = "a new copy has the gaps of its source, or of the log that it replayed"


def _mebibytes(size: int | None) -> str:
    return f"{(size or 0) / 2**20:.0f} MiB"


def _turn(host: Host, step: Step, *, has_hooks: bool) -> Turn:
    return Turn.of(host, step, [layout.ETCD, *([] if host.etcd_only else [layout.API_SERVER])], has_hooks=has_hooks)


def _why_damaged(draft: Draft, host: Host) -> str:
    if host.facts.record.unfinished == etcd_care.UNFINISHED:
        return "an earlier repair was interrupted"
    if any(member.name == host.name for member in quorum.outvoted(draft.etcd)):
        return "its data differs from that of the majority"
    return "it exits over its data" if host.facts.etcd_says_damaged else ""


class _Repair(Draft):
    """A draft whose properties are all computed before any member is replaced."""

    @cached_property
    def holders(self) -> list[Host]:
        partial = self.machines(Membership.PARTIAL)
        resumed = [host for host in partial if _why_damaged(self, host) and host.facts.has_joined]
        return [host for host in (*resumed, *self.machines(Membership.MEMBER)) if host.facts.has_etcd]

    @cached_property
    def in_the_way(self) -> list[Host]:
        """List the leaving or half-joined members of a full etcd, which can keep it from taking writes."""
        running = {member.name for member in self.etcd if quorum.is_sound_voter(member)}
        others = self.machines(Membership.LEAVING, Membership.PARTIAL, Membership.NEEDS_REJOIN)
        others = [host for host in others if host.observed and host.facts.has_etcd and host.name in running]
        return [host for host in others if host not in self.holders and quota.is_exceeded(self)]

    @cached_property
    def damage(self) -> dict[str, str]:
        """Why a member gets a new copy, by its name."""
        return {host.name: reason for host in self.holders if (reason := _why_damaged(self, host))}


def _replace_corrupt_members(draft: _Repair) -> None:
    plan, sound, hosts, reasons = draft.plan, quorum.agreeing(draft.etcd), draft.holders, draft.damage
    is_raised = any(quorum.CORRUPT in alarm for alarm in quorum.alarms(draft.etcd))
    if not sound and (reasons or is_raised or len({each.hash for each in draft.etcd if each.hash}) > 1):
        raise BallastError(
            "No majority of etcd's members is seen to hold the same data, so it is unknown which is right. Bring back "
            "those that are down, or run the restore playbook."
        )
    for member in draft.etcd:
        if member in quorum.outvoted(draft.etcd) and member.name not in reasons:
            plan.refuse(f"etcd member {quorum.label(member)} is corrupt, but its host is not in this run. Bring it in.")
        elif member.name not in reasons and not member.hash and not (reasons and not member.name):
            why = "cannot hash its data, which needs etcd 3.5.10" if member.healthy else "is unhealthy"
            plan.warn(f"etcd member {quorum.label(member)} {why}, so it is not compared.")
    damaged = [host for host in hosts if host.name in reasons]
    # What is left once those are out, and the alarm is cleared.
    for member in draft.etcd:
        if member.name in reasons or (reasons and not member.name):
            draft.remove_member(member)
    draft.clear_alarm(quorum.CORRUPT)
    endpoints = [member.client_url for member in sound if member.name not in reasons]
    for host in damaged:
        action = etcd_care.ReplaceMember(endpoints, draft.peers_of(host), draft.intent.join_timeout)
        draft.add_member(host.name, healthy=False)
        plan.add(preparation.member_step(draft, host))
        step = Step(host.alias, action, reason=reasons[host.name])
        roll(draft, [_turn(host, step, has_hooks=not is_raised)], pauses=Pauses.NOWHERE)
    if is_raised and not damaged:
        plan.add(Step(hosts[0].alias, etcd_care.ClearCorruptionAlarm(), reason="the members agree"))


def _is_worth_defragmenting(member: Member, limit: float | None) -> bool:
    size = member.size or 0
    least = max(_UNUSED_SHARE * size, min(_UNUSED_BYTES, _SHARE_OF_QUOTA * (limit or 1 << 60)))
    return size - (member.in_use or 0) >= least


def _check_reach(draft: Draft, hosts: list[Host], members: dict[str, Member]) -> None:
    """Refuse unless this run reaches every member that is full, or the alarm would return at once."""
    holders = {host.name: host for host in draft.world.etcd_holders}
    least = min(filter(None, map(quota.of, holders.values())), default=None)
    for name in sorted(members.keys() - {host.name for host in hosts}):
        limit = quota.of(holders[name]) if name in holders else None
        if members[name].healthy and quota.is_over(members[name].size, limit or least):
            draft.plan.refuse(quota.why_out_of_reach(draft, name))


def _compact_and_defragment(draft: _Repair) -> None:
    hosts, replaced = [*draft.holders, *draft.in_the_way], [host for host in draft.holders if host.name in draft.damage]
    plan, members = draft.plan, {member.name: member for member in draft.etcd if member.size}
    hosts = sorted((host for host in hosts if host.name in members), key=lambda host: members[host.name].leader)
    is_full = quota.is_exceeded(draft)
    near = [host for host in hosts if quota.is_near(members[host.name], quota.of(host))]
    if is_full:
        _check_reach(draft, hosts, members)
    compacts = bool(hosts) and (is_full or any((members[host.name].history or 0) > _LONG_HISTORY for host in near))
    if compacts:
        plan.add(backups.before_repair(draft, hosts[0], is_full=is_full))
        plan.add(Step(hosts[0].alias, etcd_care.Compact(), reason=f"etcd is {'full' if is_full else 'nearly full'}"))
    due = [host for host in hosts if compacts or _is_worth_defragmenting(members[host.name], quota.of(host))]

    def turn(host: Host) -> Turn:
        member = members.get(host.name)
        reason = f"it uses {_mebibytes(member.in_use)} of {_mebibytes(member.size)}" if member else _NEW_COPY
        action = etcd_care.Defragment(draft.peers_of(host), draft.intent.ready_timeout)
        return _turn(host, Step(host.alias, action, reason=reason), has_hooks=not is_full)  # hooks may need writes

    roll(draft, [turn(host) for host in [*replaced, *due]])
    if is_full and hosts:
        plan.add(Step(hosts[0].alias, ClearSpaceAlarm()))
    if stuck := [host.alias for host in near if host not in due]:
        plan.warn(
            f"etcd on {listing(stuck)} is near its quota with data that is in use. Delete objects, or raise "
            "quota-backend-bytes under etcd.local.extraArgs."
        )


def _check(draft: _Repair) -> None:
    checks.check_members_only(draft, resumes=etcd_care.UNFINISHED)
    if not draft.manages_etcd:
        raise BallastError("This cluster's etcd is external. Repair it with its own tools.")
    if not any(member.healthy for member in draft.etcd):
        silent = listing(host.alias for host in draft.world.etcd_holders if not host.observed)
        raise BallastError(
            f"No etcd member that answers has a quorum. Bring {silent or 'the members'} back. If etcd has lost its "
            "quorum for good, run restore."
        )
    quota.forget_departed(draft)
    if not [*draft.holders, *draft.in_the_way]:
        raise BallastError(_why_no_host(draft))


def _why_no_host(draft: Draft) -> str:
    names = {member.name for member in draft.etcd}
    holders = [host for host in draft.world.etcd_holders if host.name in names and host.name not in draft.intent.remove]
    silent, outside = [host.alias for host in holders if host.problem], [h.alias for h in holders if not h.in_play]
    advice = "Run the cluster playbook first."
    if outside or silent:
        advice = f"Bring {listing(outside)} into the run." if outside else f"Bring {listing(silent)} back first."
    return f"No host of this run that answers holds an etcd member to repair. {advice}"


PHASES: list[Phase[_Repair]] = [
    Phase("Check that etcd has a quorum", _check),
    Phase("Replace corrupt members", _replace_corrupt_members, when=lambda draft: draft.holders),
    Phase("Compact and defragment", _compact_and_defragment),
    Phase("Record that the repair is done", lambda draft: draft.plan.add(*backups.after_repair(draft))),
]
OPERATION = Operation(PHASES, _Repair, compares_etcd=True)
