"""An operation for the engine's tests. Its stages come from the file that DRILL names, by cluster if need be."""

import json
import os
from pathlib import Path

from ...module_utils._actions.drill import Bare, Note
from .._plan.operation import Operation, Phase
from .._plan.plan import Lane, Leftover, Step
from .._plan.rollout import hooks


def drill(draft):
    script = Path(os.environ["DRILL"])
    log = script.with_name("log")

    def step(node, name="", on=None, hook="", leaves="", clears="", bare=False, **fields):
        if bare:
            return Step(node, Bare())
        if hook:
            return hooks.step(draft.host_named(node), hook, restarts=["kubelet"])
        leftover = Leftover(leaves, (Step(node, Note(f"undo {leaves}", str(log))),)) if leaves else None
        return Step(on or node, Note(name, str(log), **fields), leaves=leftover, clears=clears)

    stages = json.loads(script.read_text())
    for stage in stages[draft.intent.cluster] if isinstance(stages, dict) else stages:
        if stage == "again":
            draft.plan.again()
        elif "overtaken" in stage:
            claim = Path(stage["overtaken"], "ballast/claim.json")
            if not claim.exists():
                claim.parent.mkdir(exist_ok=True)
                claim.write_text(json.dumps({"holder": "", "expires": 0, "generation": 7}))
        elif "refuse" in stage:
            draft.plan.refuse(stage["refuse"])
        else:
            lanes = [
                Lane(node, tuple(step(node, **each) for each in steps), True, stage.get("may_pause", True))
                for node, steps in stage["lanes"].items()
            ]
            ended = log.read_text().splitlines()
            due = [
                lane
                for lane in lanes
                if not any(f"end {each.get('name')}" in ended for each in stage["lanes"][lane.node])
            ]
            draft.plan.add_lanes(due, stage.get("width", 1))


OPERATION = Operation([Phase("Drill", drill)])
