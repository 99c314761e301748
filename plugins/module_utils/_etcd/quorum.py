"""Decide whether etcd can spare a member. The planner asks first, and the node again just before it acts."""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence
from urllib.parse import urlsplit

from .._schema.etcd import Member

NO_SPACE, CORRUPT = "NOSPACE", "CORRUPT"


def majority(count: int) -> int:
    return count // 2 + 1


def address_of(member: Member) -> str:
    return urlsplit(member.peer_url).hostname or ""


def is_of(member: Member, name: str, address: str) -> bool:
    """Say whether it is the member of the host with this name and address. One that never started has no name yet."""
    return member.name in (name, "") and address_of(member) == address


def label(member: Member) -> str:
    return member.name or f"the unstarted member at {member.peer_url}"


def describe(member: Member) -> str:
    """Give its id as etcdctl prints it, and its address."""
    return f"{format(int(member.id), 'x') if member.id.isdigit() else member.id} at {address_of(member)}"


def is_sound_voter(member: Member) -> bool:
    return member.healthy and not member.learner


def restart_blockers(members: Sequence[Member], name: str) -> list[str]:
    """List why the named member's node must not be disturbed now."""
    blockers = []
    for member in members:
        if member.name == name:
            continue
        if member.learner:
            blockers.append(f"etcd member {label(member)} is a learner that does not vote yet")
        elif not member.healthy:
            blockers.append(f"etcd member {label(member)} is unhealthy")
    return blockers


def alarms(members: Sequence[Member]) -> list[str]:
    return sorted({alarm.strip() for member in members for alarm in member.alarms})


def removal_blockers(members: Sequence[Member], member_id: str) -> list[str]:
    """List why this member must stay, judging etcd as it is and as it would be."""
    (target,) = (member for member in members if member.id == member_id)
    others = [member for member in members if member is not target]
    voters = [member for member in members if not member.learner]
    sound = [member for member in members if is_sound_voter(member)]
    if not any(not member.learner for member in others):
        return ["it is the last etcd member"]
    if len(sound) < majority(len(voters)):
        return [
            f"only {len(sound)} of {len(voters)} etcd voters are healthy, so there is no quorum; "
            "recover from a survivor with the restore playbook"
        ]
    if target.learner:
        return []
    blockers = [f"etcd member {label(member)} is a pending learner" for member in others if member.learner]
    if target.healthy:
        unhealthy = [member for member in others if not member.healthy and not member.learner]
        blockers += [f"it is healthy while etcd member {label(member)} is not" for member in unhealthy]
    return blockers


def agreeing(members: Sequence[Member]) -> list[Member]:
    """Return the majority of the voters whose data has the same `hash`. Empty if there is none."""
    voters = [member for member in members if not member.learner]
    for digest, count in Counter(member.hash for member in voters if member.hash).items():
        if count >= majority(len(voters)):
            return [member for member in voters if member.hash == digest]
    return []


def outvoted(members: Sequence[Member]) -> list[Member]:
    """List the members whose data is not the majority's. An alarm blames any that differ from even a bad leader."""
    sound = agreeing(members)
    return [member for member in members if sound and member.hash not in ("", sound[0].hash)]
