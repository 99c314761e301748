"""Write the variables that describe an existing cluster."""

from __future__ import annotations

from pathlib import Path
from typing import Any

from ...module_utils._base.errors import BallastError, Refusal
from ...module_utils._host import system
from .._engine.task import Task
from .._model.world import Role, World
from .._plan.operation import InFleet, Operation
from .._report import adoption, variable_files


def _obstacle(path: Path, *, overwrite: bool) -> str:
    # Ansible reads either the folder or the file of one name, and never both.
    hidden = [
        each for each in map(Path, (f"{path.parent}{end}" for end in ("", ".yml", ".yaml", ".json"))) if each.is_file()
    ]
    if hidden:
        return f"{path} would hide {hidden[0]} from Ansible. Move that file into a folder {path.parent} first."
    if path.exists() and not overwrite:
        return f"{path} exists, and differs. Choose another kubeadm_adopt_dir, or set kubeadm_adopt_overwrite."
    return ""


def _adopt(task: Task, world: World) -> dict[str, Any]:
    if not world.intent.adopt_dir:
        raise Refusal(["kubeadm_adopt_dir is not set. Set it to a folder on the controller, such as the inventory's."])
    found = adoption.describe_cluster(world, task.group_name(Role.WORKER))
    if found.refusals:
        raise Refusal(found.refusals)
    root = Path(world.intent.adopt_dir).expanduser().absolute()
    try:
        files = {root / name: text.encode() for name, text in variable_files.render(found).items()}
        due = {path: data for path, data in files.items() if not path.is_file() or path.read_bytes() != data}
        obstacles = [_obstacle(path, overwrite=world.intent.adopt_overwrite) for path in due]
        if any(obstacles):
            raise Refusal(list(filter(None, obstacles)))
        for path, data in due.items():
            task.say(
                f"{'Would write' if task.check_mode else 'Writing'} {path}"
                + (f":\n{data.decode()}" if task.diff_mode else "")
            )
            if not task.check_mode:
                system.write(str(path), data, system.mode_of(str(path)) if path.exists() else 0o644)
    except OSError as error:
        raise BallastError(f"Cannot write on the controller: {error}. Choose another kubeadm_adopt_dir.") from None
    for warning in found.warnings:
        task.warn(warning)
    outcome = "unchanged" if not due else "planned" if task.check_mode else "changed"
    return {"changed": bool(due), "stats": {"kubeadm_outcome": outcome}}


OPERATION = Operation(report=_adopt, ignores_variables=True, in_fleet=InFleet.NEVER)
