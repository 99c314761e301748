"""The actions that carry a file between a node and the controller."""

from __future__ import annotations

import base64
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

from ...module_utils._actions.action import Result
from ...module_utils._actions.membership import ExportFiles
from ...module_utils._backup import archive, names
from ...module_utils._base import layout
from ...module_utils._base.errors import BallastError
from . import backup_files, local_kubeconfig
from .controller import ControllerAction

if TYPE_CHECKING:  # the planner builds these actions, and knows nothing of Ansible
    from .._engine.task import Task


def backup_secrets(task: Task) -> tuple[str, str]:
    """Read the passphrase and the age identity. They are never stored in the run's folder."""

    def parse(value: Any, where: str) -> str:
        if not isinstance(value, str):
            raise BallastError(f"{where} is not text. Quote it.")
        return value

    variables = task.variables_of(task.own_host)
    found = variables.last("backup_passphrase", parse, ""), variables.last("backup_identity", parse, "")
    if variables.problems:
        raise BallastError(variables.problems[0])
    return found


@dataclass(frozen=True)
class ReadEtcdAuthority(ControllerAction):
    """Read etcd's CA from a host, for the later steps of this run that name ETCD_CA."""

    pki_dir: str

    title = "read etcd's CA, to hand it on"

    def carry_out(self, task: Task) -> Result:
        files = (task.call("ansible.builtin.slurp", src=path) for path in layout.key_pair(self.pki_dir, "etcd-ca"))
        return {"changed": False, "etcd_ca": "".join(base64.b64decode(file["content"]).decode() for file in files)}


@dataclass(frozen=True)
class ReadFiles(ControllerAction):
    """Read files from a host, for the next step of this run that names FILES."""

    paths: Sequence[str]

    title = "read the files that a new control-plane host lacks, to hand them on"

    def carry_out(self, task: Task) -> Result:
        return {"changed": False, "sibling_files": self.ask(task, ExportFiles(self.paths))["parcel"]}


@dataclass(frozen=True)
class Transfer(ControllerAction):
    local_path: str


@dataclass(frozen=True)
class SaveKubeconfig(Transfer):
    server: str

    title = "save the admin kubeconfig on the controller"

    def carry_out(self, task: Task) -> Result:
        encoded = task.call("ansible.builtin.slurp", src=layout.ADMIN_CONF)["content"]
        local_kubeconfig.save(self.local_path, encoded, self.server)
        return {"changed": True}


@dataclass(frozen=True)
class FetchBackup(Transfer):
    cluster: str
    keep: int
    encrypted: bool = True

    @property
    def title(self) -> str:
        return f"save it on the controller, {'encrypted' if self.encrypted else 'not encrypted'}"

    def carry_out(self, task: Task) -> Result:
        passphrase = backup_secrets(task)[0] if self.encrypted else ""
        if self.encrypted and not passphrase.strip():
            raise BallastError(
                "kubeadm_backup_passphrase had a value for the plan, but is empty now, so nothing is fetched. Check "
                "where it comes from, and run again."
            )

        def pieces() -> Iterator[bytes]:
            offset = 0
            while piece := base64.b64decode(task.call("node_transfer", state="read", offset=offset)["content"]):
                offset += len(piece)
                yield piece

        path = backup_files.save(pieces(), self.local_path, self.cluster, passphrase)
        task.call("node_transfer", state="absent")
        task.say(f"Saved {path}")
        for old in names.prune(path, self.cluster, self.keep):
            task.say(f"Deleted {old}")
        if task.awx_job:
            task.warn(f"{path} disappears with this AWX job, unless that folder is a mount that outlives it.")
        return {"changed": True, "stats": {"kubeadm_backup": str(path)}}


@dataclass(frozen=True)
class SendBackup(Transfer):
    digest: str

    @property
    def title(self) -> str:
        return f"receive backup {self.digest}"

    def carry_out(self, task: Task) -> Result:
        with backup_files.opened(self.local_path, *backup_secrets(task)) as stream:
            for number, piece in enumerate(archive.blocks(stream, archive.PIECE)):
                content = base64.b64encode(piece).decode()
                task.call("node_transfer", state="written", offset=number * archive.PIECE, content=content)
        return {"changed": True}
