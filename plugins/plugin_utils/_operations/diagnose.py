"""Say what is likely to be wrong, and collect one archive for whoever must find the fault."""

from __future__ import annotations

from pathlib import Path
from typing import Any

from ...module_utils._base.errors import BallastError
from ...module_utils._host import system
from .._engine.task import Task
from .._model.world import World
from .._plan.operation import Operation
from .._report.diagnosis import Diagnosis

_PRINTED, _PUBLISHED = 10, 100


def _diagnose(task: Task, world: World) -> dict[str, Any]:
    found, folder = Diagnosis(world), world.intent.diagnose_dir
    task.say(found.summary(_PRINTED))
    result: dict[str, Any] = {"archive": None, "causes": [cause._asdict() for cause in found.causes[:_PUBLISHED]]}
    stats = {"stats": {"kubeadm_diagnosis": result}}
    if not folder:
        return {**stats, "failure": "kubeadm_diagnose_dir is not set. Set it to a folder on the controller."}
    try:
        path = str(Path(folder).expanduser().absolute() / f"{found.name}.tar.gz")
        if not task.check_mode:
            system.write(path, found.archive(), 0o600)
            result["archive"] = path
    except (BallastError, OSError, RuntimeError, ValueError) as error:  # the last two for `~nobody-here` and a NUL
        return {**stats, "failure": f"Cannot write on the controller: {error}. Choose another kubeadm_diagnose_dir."}
    task.say(f"\n{'Would write' if task.check_mode else 'Wrote'} {path}")
    return stats


OPERATION = Operation(report=_diagnose, thorough=True, proves=True, reads_history=True, collects_evidence=True)
