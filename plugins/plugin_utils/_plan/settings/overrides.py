"""What on a host would override the inventory: the kubelet's other flags and drop-ins, and containerd's imports."""

from __future__ import annotations

import tomllib
from collections.abc import Iterator, Sequence
from contextlib import suppress
from typing import Any, NamedTuple

from ....module_utils._base import layout
from ....module_utils._base.trees import FLAGS, Path, Tree, as_list, dig, flatten, nest
from ....module_utils._config import kubelet_flags
from ....module_utils._config.comparison import fields_of, tree_of
from ....module_utils._config.meaning import same_value
from ....module_utils._config.merge import merge_patch
from ..._intent.host import KUBELET_TARGET
from ..._model.facts import Facts
from ..._model.world import Host
from .. import diffs
from ..draft import Draft
from ..hosts import runtime
from .goals import Goal


class Override(NamedTuple):
    component: str
    path: Path
    source: str
    # The host's file does not have the inventory's value yet.
    is_change: bool

    def __str__(self) -> str:
        return f"{self.source} overrides the inventory's {self.component} {diffs.field_name(self.path)}"


def kubelet_fields(host: Host, goal: Goal) -> dict[Path, Any]:
    """Return what the inventory puts in this kubelet's file, less what its own flags are meant to override."""
    config = nest(goal.fields("kubelet").items())
    for patch in host.intent.patches:
        if patch["target"] == KUBELET_TARGET and patch["type"] != "json":
            config = merge_patch(config, patch["patch"])
    own = host.intent.kubelet_flags
    return {path: value for path, value in flatten(config).items() if not kubelet_flags.flag_for(path, own)}


def foreign_settings(facts: Facts) -> list[str]:
    flags = [f"kubelet --{name} from {flag.source}" for name, flag in facts.foreign_kubelet_flags.items()]
    return [*flags, *(f"the kubelet's drop-in {path}" for path in facts.kubelet_drop_ins)]


def find(host: Host, goal: Goal) -> list[Override]:
    """List what overrides the inventory on a host. A file of kubeadm_files does not count."""
    facts = host.facts
    if not (facts.foreign_kubelet_flags or facts.kubelet_drop_ins or (facts.containerd and facts.containerd.imports)):
        return []
    ours = {*(file.dest for file in host.intent.files), *facts.record.files}
    found = [*_of_kubelet(host, goal), *_of_containerd(host)]
    return [each for each in found if each.source.rpartition(" in ")[2] not in ours]


def _of_kubelet(host: Host, goal: Goal) -> Iterator[Override]:
    facts, fields = host.facts, kubelet_fields(host, goal)
    foreign = facts.foreign_kubelet_flags
    values = {name: flag.value for name, flag in foreign.items()}
    live = facts.live_config(layout.KUBELET)

    def flag(name: str) -> str:
        return f"--{name} in {foreign[name].source}"

    def of_field(path: Path, source: str) -> Override:
        return Override(layout.KUBELET, path, source, not same_value(dig(live, *path), fields[path]))

    for name, wanted in host.intent.kubelet_flags.items():
        running = {name: [*as_list(wanted), *as_list(values.get(name))]}
        if (
            name in foreign
            and foreign[name].late
            and values[name] != wanted
            and not kubelet_flags.is_in_effect(name, wanted, running)
        ):
            yield Override(layout.KUBELET, (FLAGS, name), flag(name), facts.kubelet_flags.get(name) != wanted)
    overruled = dict.fromkeys(fields, "config") if "config" in foreign else kubelet_flags.overruled(fields, values)
    yield from (of_field(path, flag(name)) for path, name in overruled.items())
    for source, text in facts.kubelet_drop_ins.items():
        theirs = flatten(tree_of(layout.KUBELET, text) or {})
        yield from (
            of_field(path, source) for path in fields if not same_value(theirs.get(path, fields[path]), fields[path])
        )


def _of_containerd(host: Host) -> Iterator[Override]:
    found = host.facts.containerd
    if found is None:
        return
    for source, text in found.imports.items():
        with suppress(tomllib.TOMLDecodeError):  # containerd says so itself
            theirs, current = tomllib.loads(text), runtime.current_config(host.facts)
            for path, value in runtime.settings(host.intent, host.facts).items():
                # Before version 2, an import that names a plugin replaces all of that plugin's settings.
                reach = path[:2] if path[0] == "plugins" and found.version.startswith("1.") else path
                if dig(theirs, *reach) is not None and dig(theirs, *path) != value:
                    yield Override(layout.CONTAINERD, path, source, dig(current, *path) != value)


def check(draft: Draft, goal: Goal, hosts: Sequence[Host]) -> None:
    """Refuse a change that would be overridden. Only warn of other overrides, or they would block a repair."""
    for host in hosts:
        for each in find(host, goal):
            refuses = each.is_change and "settings" not in draft.intent.waive_proofs
            (draft.plan.refuse if refuses else draft.plan.warn)(
                f"{host.alias}: {each}, which so has no effect. Remove one of the two."
            )


def not_running(host: Host, goal: Goal, reported: Tree) -> list[Path]:
    """List the inventory's fields that are in the kubelet's file, but not in what its process `reported`."""
    component = host.facts.components.get(layout.KUBELET)
    if not reported or component is None:
        return []
    owned, written = kubelet_fields(host, goal), fields_of(layout.KUBELET, component.live or {})
    flags = host.facts.kubelet_flags
    fields = {
        path: value for path, value in written.items() if path in owned and not kubelet_flags.flag_for(path, flags)
    }
    return kubelet_flags.not_in_effect(fields, reported)
