"""Actions that back up and restore a control-plane node."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

from .._backup import backup, restore, restored, scheduled, timer
from .._base import layout
from .._base.errors import BallastError
from .._base.trees import Tree
from .._etcd import snapshot
from .._host import installed, record
from .._host.jobs import Progress
from .._kubeadm.enrolment import NewNode
from .._schema.host import Schedule
from .action import STARTED, Action, Result


@dataclass(frozen=True)
class PackBackup(Action):
    # The node's hand edits, which a rebuilt one needs too.
    edits: Tree = field(default_factory=dict)
    # By node, the manifests of other people's static pods that this host has and that node has not.
    absent_pods: Mapping[str, Sequence[str]] = field(default_factory=dict)

    title = "pack a backup"

    def run(self, progress: Progress) -> Result:
        packed = backup.pack({**backup.describe(self.edits), "absent_pods": self.absent_pods}, progress)
        return {"changed": True, **packed}


@dataclass(frozen=True)
class SaveBackup(Action):
    """Keep a backup on the host before a risky change, and note that in its record for a run that resumes."""

    path: str
    # The field of the node's record that gets `note` and the time.
    field_name: str
    note: Tree = field(default_factory=dict)
    edits: Tree = field(default_factory=dict)
    absent_pods: Mapping[str, Sequence[str]] = field(default_factory=dict)
    # Save only etcd's data, for when no API server can describe the cluster.
    snapshot_only: bool = False
    now: float = STARTED

    @property
    def title(self) -> str:
        return f"save {'an etcd snapshot' if self.snapshot_only else 'a backup'} to {self.path}"

    def run(self, progress: Progress) -> Result:
        if self.snapshot_only:
            progress("saving an etcd snapshot")
            saved: Result = {"size": snapshot.save(self.path)}
        else:
            saved = backup.save({**backup.describe(self.edits), "absent_pods": self.absent_pods}, progress, self.path)
        record.update(**{self.field_name: {**self.note, "at": self.now}})
        return {"changed": True, **saved}


@dataclass(frozen=True)
class ScheduleBackups(Action):
    # None ends the scheduled backups.
    schedule: Schedule | None = None
    # Its archives may leave the host unencrypted.
    plaintext: bool = False

    @property
    def title(self) -> str:
        return "schedule its backups" if self.schedule else "end its scheduled backups"

    def run(self, progress: Progress) -> Result:
        if self.schedule is None:
            return {"changed": timer.remove()}
        return {"changed": timer.install(self.schedule, scheduled.__name__, plaintext=self.plaintext)}


@dataclass(frozen=True)
class DiscardBackup(Action):
    title = "delete the node's copy of the backup"

    def run(self, progress: Progress) -> Result:
        restore.discard()
        return {"changed": True}


@dataclass(frozen=True)
class Restoring(Action):
    """The fields that the stages of a restore share."""

    # Peer URLs by name.
    members: Mapping[str, str] = field(default_factory=dict)
    lock_holder: str = ""
    now: float = 0
    # What the node is to become. Without it, it goes on from its own data.
    node: NewNode | None = None


@dataclass(frozen=True)
class UnpackBackup(Restoring):
    # The fingerprint of the backup that the plan was made for.
    backup: str | None = None

    title = "unpack it beside the old data"

    def run(self, progress: Progress) -> Result:
        if self.node is None:
            raise BallastError("This step does not say which node to restore. Run the restore playbook.")
        new_node = self.node.enrolment(control_plane=True)
        restore.unpack(
            new_node, self.members, planned=self.backup, token=self.lock_holder, now=self.now, progress=progress
        )
        return {"changed": True}


@dataclass(frozen=True)
class StopControlPlane(Action):
    # It takes no part in the restore, and joins the restored cluster later.
    to_rejoin: bool = False

    disrupts = True

    @property
    def title(self) -> str:
        return "stop the control plane" + (", to join afresh" if self.to_rejoin else "")

    def run(self, progress: Progress) -> Result:
        restore.stop("join" if self.to_rejoin else "restore")
        return {"changed": True}


@dataclass(frozen=True)
class StartEtcd(Restoring):
    title = f"set the old data aside in {layout.SET_ASIDE_DIR}, and start etcd on the restored data"
    disrupts = True

    def run(self, progress: Progress) -> Result:
        if self.node:
            restore.start_from_backup(self.node.enrolment(control_plane=True), self.members)
        else:
            restore.start_from_own_data(self.lock_holder, self.now)
        return {"changed": True}


@dataclass(frozen=True)
class StartControlPlane(Restoring):
    timeout: float = 240

    title = "start the control plane"

    def run(self, progress: Progress) -> Result:
        restore.serve(self.node.enrolment(control_plane=True) if self.node else None, self.timeout, progress)
        return {"changed": True}


@dataclass(frozen=True)
class ConfirmRestore(Restoring):
    servers: Sequence[str] = ()

    title = "take the lock, and confirm one cluster whose writes are seen"

    def run(self, progress: Progress) -> Result:
        restored.confirm(
            members=self.members, servers=self.servers, holder=self.lock_holder, now=self.now, progress=progress
        )
        if self.node is None:
            restored.forget_lost_members(installed.identity().name)
        return {"changed": True}
