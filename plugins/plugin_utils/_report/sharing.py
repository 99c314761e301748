"""Moving what all hosts of a group share to that group, so that a host which joins it later gets it too."""

from __future__ import annotations

from collections.abc import Callable, Collection, Mapping, Sequence
from typing import Any, NamedTuple

from ...module_utils._base.trees import Path, Tree, flatten, nest
from .._intent.host import KUBELET_TARGET
from .._plan.membership.siblings import OF_ONE_MACHINE


class Group(NamedTuple):
    # The name of its layers, which add to a host's own variable where a plain one would be replaced by it.
    layer: str
    aliases: list[str]


def _take_common(members: Sequence[dict[Any, Any]], may_share: Callable[[Any, Any], bool]) -> dict[Any, Any]:
    common = {
        key: value
        for key, value in members[0].items()
        if may_share(key, value) and all(key in each and each[key] == value for each in members)
    }
    for each in members:
        for key in common:
            del each[key]
    return common


def _is_not_identity(name: str, _value: Any) -> bool:
    return name not in ("node_name", "node_address")


def _is_software(name: str, _value: Any) -> bool:
    """Pick what a group takes from its only host, whose labels, taints and hand edits may well be its own."""
    return name in ("install_method", "containerd_version")


def _kubelet_patches(fields: Mapping[Path, Any]) -> list[Tree]:
    return [{"target": KUBELET_TARGET, "type": "merge", "patch": nest(fields.items())}] if fields else []


def _filled(variables: Tree) -> Tree:
    return {name: value for name, value in variables.items() if value}


def divide(
    by_host: Mapping[str, Tree], groups: Mapping[str, Group], identities: Collection[str]
) -> tuple[dict[str, Tree], dict[str, Tree]]:
    """Return the variables by group and by host. `identities` are the nodes' names and addresses."""
    rest = {alias: dict(variables) for alias, variables in by_host.items()}
    flags, fields = {}, {}
    for alias, variables in rest.items():
        flags[alias] = flatten(variables.pop("kubelet_extra_args", {}))
        patches = variables.pop("patches", [])
        fields[alias] = flatten(next((each["patch"] for each in patches if each["target"] == KUBELET_TARGET), {}))
        variables.update(_filled({"patches": [each for each in patches if each["target"] != KUBELET_TARGET]}))

    def suits_any(path: Path, value: Any) -> bool:
        return path[0] not in OF_ONE_MACHINE and str(value) not in identities

    by_group = {}
    for name, (layer, aliases) in groups.items():
        if not aliases or not rest.keys() >= set(aliases):
            continue
        whole = _take_common([rest[alias] for alias in aliases], _is_not_identity if aliases[1:] else _is_software)
        own_flags, own_fields = (
            _take_common([each[alias] for alias in aliases], suits_any) for each in (flags, fields)
        )
        layers = {f"kubelet_extra_args__{layer}": nest(own_flags.items())}
        by_group[name] = {**whole, **_filled({**layers, f"patches__{layer}": _kubelet_patches(own_fields)})}
    for alias, variables in rest.items():
        own: Tree = {"kubelet_extra_args": nest(flags[alias].items()), "patches": _kubelet_patches(fields[alias])}
        # A plain variable would replace the one of its group.
        if any("patches" in each for name, each in by_group.items() if alias in groups[name].aliases):
            own["patches__host"] = own.pop("patches")
        else:
            own["patches"] = [*variables.get("patches", []), *own["patches"]]
        variables.update(_filled(own))
    return by_group, rest
