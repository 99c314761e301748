"""The steps that run the user's own tasks."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace

from ....module_utils._actions.host import UpdateRecord
from ..._model.world import Host
from ..plan import Hook, Leftover, Step


def step(host: Host, name: str, *, node: str = "", restarts: Sequence[str] = ()) -> Step | None:
    """Run the hooks of this name, if any. `node` is what they are about, if that is not the host itself."""
    if not host.intent.hooks.get(name):
        return None
    hook = Hook(tuple(host.intent.hooks[name]), node or host.alias, tuple(restarts))
    title = f"run the {name} hooks" + (f" for {node}" if node else "")
    if name != "after_change":
        return Step(host.alias, None, title=title, hook=hook)
    return Step(host.alias, UpdateRecord({"owed_hook": None}), title=title, hook=hook, clears=f"hook of {host.alias}")


def around_change(host: Host, restarts: Sequence[str]) -> tuple[list[Step | None], list[Step | None]]:
    """Return the steps before and after a change. after_change is recorded first, to outlive a failed run."""
    before, after = (step(host, name, restarts=restarts) for name in ("before_change", "after_change"))
    if after is None:
        return [before], []
    note = Step(
        host.alias, UpdateRecord({"owed_hook": "after_change"}), title="record that after_change must still run"
    )
    return [replace(note, leaves=Leftover(after.clears, (after,))), before], [after]
