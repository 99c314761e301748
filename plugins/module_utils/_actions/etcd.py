"""Actions on etcd, through a control-plane node's own member."""

from __future__ import annotations

from dataclasses import dataclass

from .._etcd import members, quorum
from .._etcd.gateway import Etcd
from .._host.jobs import Progress
from .action import Action, Result


@dataclass(frozen=True)
class RemoveMember(Action):
    """Remove a member by its id, or else by its name and address. Only one that never started needs no name."""

    address: str
    # Spare it if it has started and votes.
    only_unfinished: bool = False
    name: str = ""
    # Empty for what a join may leave, which has no id when the plan is made.
    member_id: str = ""

    disrupts = True

    @classmethod
    def of(cls, member: quorum.Member) -> RemoveMember:
        return cls(quorum.address_of(member), name=member["name"], member_id=member["id"])

    @property
    def title(self) -> str:
        return f"take {self.name or f'the unstarted member at {self.address}'} out of etcd"

    def run(self, progress: Progress) -> Result:
        changed = members.remove(
            self.address, name=self.name, member_id=self.member_id, only_unfinished=self.only_unfinished
        )
        return {"changed": changed}


@dataclass(frozen=True)
class ClearSpaceAlarm(Action):
    """Clear etcd's NOSPACE alarm, and fail unless etcd then takes a write."""

    title = f"clear etcd's {quorum.NO_SPACE} alarm"
    advice = "Raise quota-backend-bytes under etcd.local.extraArgs, and run the cluster playbook."
    needs_lock = True

    def run(self, progress: Progress) -> Result:
        return {"changed": Etcd.of_this_node().resume_writes(self.advice)}
