"""Taking a member out of etcd, through a peer."""

from __future__ import annotations

from .._base.errors import BallastError
from .._base.waiting import attempts
from . import quorum
from .gateway import Etcd, EtcdError


def remove(address: str, *, only_unfinished: bool, etcd: Etcd | None = None) -> bool:
    """`only_unfinished` spares a member that has started and votes."""
    etcd = etcd or Etcd.of_this_node()
    removed = False
    problem = "it is still listed"
    # etcd refuses while its members have been connected for under five seconds.
    for _elapsed in attempts(45, first=1):
        try:
            members = etcd.members()
            matches = [member for member in members if quorum.address_of(member) == address]
            if len(matches) > 1:
                raise BallastError(
                    f"{len(matches)} etcd members have address {address}. Remove the stale one with etcdctl."
                )
            if not matches or (only_unfinished and matches[0]["name"] and not matches[0]["learner"]):
                return removed
            blockers = quorum.removal_blockers(members, matches[0]["id"])
            problem = " and ".join(blockers)
            if not blockers:
                removed = True
                etcd.move_leadership_off(matches[0]["name"])
                etcd.call("cluster/member/remove", {"ID": matches[0]["id"]}, timeout=10)
        except EtcdError as error:
            problem = str(error)
    raise BallastError(f"The etcd member at {address} cannot be removed: {problem}. Repair that, then run again.")
