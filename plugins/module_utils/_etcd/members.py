"""Taking a member out of etcd, through a peer."""

from __future__ import annotations

from .._base.errors import BallastError
from .._base.waiting import attempts
from . import quorum
from .gateway import Etcd, EtcdError


def remove(
    address: str, *, name: str = "", member_id: str = "", only_unfinished: bool = False, etcd: Etcd | None = None
) -> bool:
    """Remove the member with this id, or else with this name and address. One that never started has no name.

    `only_unfinished` spares a member that has started and votes.
    """
    etcd = etcd or Etcd.of_this_node()
    removed, label = False, name or f"at {address}"
    problem = "it is still listed"
    # etcd refuses while its members have been connected for under five seconds.
    for _elapsed in attempts(45, first=1):
        try:
            members = etcd.members()
            matches = [
                member
                for member in members
                if (member.id == member_id if member_id else quorum.is_of(member, name, address))
            ]
            if len(matches) > 1:
                raise BallastError(f"{len(matches)} etcd members match {label}. Remove the stale one with etcdctl.")
            if not matches or (only_unfinished and matches[0].name and not matches[0].learner):
                return removed
            target = matches[0]
            if target.name not in (name, ""):
                raise BallastError(
                    f"etcd member {target.id} is now {target.name}, and not the one that was meant, so it "
                    "stays. Run again."
                )
            blockers = quorum.removal_blockers(members, target.id)
            problem = " and ".join(blockers)
            if not blockers:
                removed, member_id = True, target.id
                if target.leader:
                    etcd.move_leadership_off(target.name)
                etcd.call("cluster/member/remove", {"ID": target.id}, timeout=10)
        except EtcdError as error:
            problem = str(error)
    raise BallastError(f"etcd member {label} cannot be removed: {problem}. Repair that, then run again.")
