"""The steps that carry a file between a node and the controller."""

from __future__ import annotations

import base64
from collections.abc import Callable, Iterator
from typing import Any

from ...module_utils._backup import archive
from ...module_utils._base import layout
from ...module_utils._base.errors import BallastError
from .._engine.task import Task
from . import backup_files, local_kubeconfig


def passphrase(task: Task) -> str:
    """Read each time, so that it never reaches the run's folder."""

    def parse(value: Any, where: str) -> str:
        if not isinstance(value, str):
            raise BallastError(f"{where} is not text. Quote it.")
        return value

    variables = task.variables_of(task.own_host)
    found = variables.last("backup_passphrase", parse, "")
    if variables.problems:
        raise BallastError(variables.problems[0])
    return found


def _save_kubeconfig(task: Task, *, local_path: str, server: str) -> dict[str, Any]:
    local_kubeconfig.save(local_path, task.call("ansible.builtin.slurp", src=layout.ADMIN_CONF)["content"], server)
    return {}


def _fetch_backup(task: Task, *, local_path: str, cluster: str, keep: int) -> dict[str, Any]:
    def pieces() -> Iterator[bytes]:
        offset = 0
        while piece := base64.b64decode(task.call("node_transfer", state="read", offset=offset)["content"]):
            offset += len(piece)
            yield piece

    path = backup_files.save(pieces(), local_path, cluster, passphrase(task))
    task.call("node_transfer", state="absent")
    task.say(f"Saved {path}")
    for old in backup_files.prune(path, cluster, keep):
        task.say(f"Deleted {old}")
    if task.awx_job:
        task.warn(f"{path} disappears with this AWX job, unless that folder is a mount that outlives it.")
    return {"stats": {"kubeadm_backup": str(path)}}


def _send_backup(task: Task, *, local_path: str) -> dict[str, Any]:
    with backup_files.opened(local_path, passphrase(task)) as stream:
        for number, piece in enumerate(archive.blocks(stream, archive.PIECE)):
            task.call(
                "node_transfer",
                state="written",
                offset=number * archive.PIECE,
                content=base64.b64encode(piece).decode(),
            )
    return {}


ERRANDS: dict[str, Callable[..., dict[str, Any]]] = {
    "save_kubeconfig": _save_kubeconfig,
    "fetch_backup": _fetch_backup,
    "send_backup": _send_backup,
}
