"""Manifests as trees in which flags, volumes and the like are keyed by name, so that they merge by name."""

from __future__ import annotations

import posixpath
from collections.abc import Iterable
from typing import Any

from .._config.merge import merge_patch

Tree = dict[str, Any]
Path = tuple[str, ...]

FLAGS = "flags"
_LIST_KEYS = {
    "containers": "name",
    "initContainers": "name",
    "volumes": "name",
    "env": "name",
    "volumeMounts": "mountPath",
}


def dig(tree: Any, *path: str) -> Any:
    for key in path:
        tree = tree.get(key) if isinstance(tree, dict) else None
    return tree


def condition(resource: Tree, kind: str, status: str = "True") -> Tree | None:
    """Find an object's condition of this type, if it has this status."""
    conditions = dig(resource, "status", "conditions") or []
    return next((each for each in conditions if (each["type"], each["status"]) == (kind, status)), None)


def nest(fields: Iterable[tuple[Path, Any]]) -> Tree:
    tree: Tree = {}
    for path, value in fields:
        branch = tree
        for key in path[:-1]:
            if not isinstance(branch.get(key), dict):
                branch[key] = {}
            branch = branch[key]
        branch[path[-1]] = value
    return tree


def flatten(tree: Tree, prefix: Path = ()) -> dict[Path, Any]:
    fields: dict[Path, Any] = {}
    for key, value in tree.items():
        if isinstance(value, dict):
            fields.update(flatten(value, (*prefix, key)))
        else:
            fields[(*prefix, key)] = value
    return fields


def as_list(value: Any) -> list[Any]:
    """List the values of a flag, which may be absent, single or repeated."""
    if value is None:
        return []
    return value if isinstance(value, list) else [value]


def parse_flags(words: Iterable[str]) -> Tree:
    """Turn `--a=1 --a=2 --b --c 3` into {a: ["1", "2"], b: "true", c: "3"}."""
    pairs: list[list[str]] = []
    awaits_value = False
    for word in words:
        if word.startswith("-"):
            name, equals, value = word.lstrip("-").partition("=")
            pairs.append([name, value if equals else "true"])
            awaits_value = not equals
        elif awaits_value:
            pairs[-1][1], awaits_value = word, False
    flags: Tree = {}
    for name, value in pairs:
        flags[name] = [*as_list(flags[name]), value] if name in flags else value
    return flags


def flag_words(flags: Tree) -> list[str]:
    return [f"--{name}={value}" for name, values in flags.items() for value in as_list(values)]


def _keyed(value: Any, name: str = "") -> Any:
    if isinstance(value, dict):
        return {key: _keyed(item, key) for key, item in value.items()}
    key = _LIST_KEYS.get(name)
    if key and isinstance(value, list) and all(isinstance(item, dict) and key in item for item in value):
        return {item[key]: _keyed({k: v for k, v in item.items() if k != key}) for item in value}
    return value


def _listed(value: Any, name: str = "") -> Any:
    if not isinstance(value, dict):
        return value
    if name in _LIST_KEYS:
        # An entry whose fields were all deleted is deleted.
        return [{_LIST_KEYS[name]: key, **_listed(item)} for key, item in value.items() if _has_content(item)]
    return {key: _listed(item, key) for key, item in value.items() if _has_content(item) or key == "emptyDir"}


def _has_content(value: Any) -> bool:
    if not isinstance(value, dict):
        return True
    return "emptyDir" in value or any(map(_has_content, value.values()))


def pod_tree(pod: Tree, component: str) -> Tree:
    tree: Tree = _keyed(pod)
    container = dig(tree, "spec", "containers", component)
    if isinstance(container, dict) and container.get("command"):
        words = [str(word) for word in [*container["command"], *(container.pop("args", None) or [])]]
        container["command"] = words[:1]
        tree[FLAGS] = parse_flags(words[1:])
    return tree


def host_path(tree: Tree, component: str, path: str) -> str:
    """Find where a path in the container lies on the host. Empty if no volume leads there."""
    mounts = dig(tree, "spec", "containers", component, "volumeMounts") or {}
    for point in sorted(mounts, key=len, reverse=True):
        if f"{path}/".startswith(f"{point.rstrip('/')}/"):
            source = dig(tree, "spec", "volumes", mounts[point].get("name"), "hostPath", "path")
            inside = mounts[point].get("subPath", ""), path[len(point.rstrip("/")) :].lstrip("/")
            return posixpath.normpath(posixpath.join(source, *inside)) if source else ""
    return ""


def edit_pod(pod: Tree, component: str, edits: Tree) -> Tree:
    """Apply a merge patch that is written against the pod's tree."""
    tree = merge_patch(pod_tree(pod, component), edits)
    tree["spec"]["containers"][component]["command"] += flag_words(tree.pop(FLAGS, {}))
    edited: Tree = _listed(tree)
    return edited


def strategic_patch(old: Tree, new: Tree, name: str = "") -> Any:
    """Build a patch between two keyed trees. It names list entries by key, so it outlives a change of order."""
    changed: Tree = {}
    for key in sorted({*old, *new}):
        before, after = old.get(key), new.get(key)
        if before != after:
            changed[key] = after if _has_content(after) or key == "emptyDir" else None
            if isinstance(changed[key], dict):
                changed[key] = strategic_patch(before or {}, changed[key], key)
    if name not in _LIST_KEYS:
        return changed
    return [{_LIST_KEYS[name]: key, **(item or {"$patch": "delete"})} for key, item in changed.items()]


def json_patch(old: Any, new: Any, pointer: str = "") -> list[Tree]:
    """Build RFC 6902 operations that touch only the list entries that differ, never a whole `command`."""
    if old == new:
        return []
    if isinstance(old, dict) and isinstance(new, dict):
        operations: list[Tree] = []
        for key in sorted({*old, *new}):
            path = f"{pointer}/{key.replace('~', '~0').replace('/', '~1')}"
            if key not in old:
                operations.append({"op": "add", "path": path, "value": new[key]})
            elif key in new:
                operations += json_patch(old[key], new[key], path)
            elif _has_content(old[key]):
                operations.append({"op": "remove", "path": path})
        return operations
    name = pointer.rpartition("/")[2]
    if isinstance(old, list) and isinstance(new, list) and (name in _LIST_KEYS or name == "command"):
        return _list_patch(old, new, pointer, _LIST_KEYS.get(name))
    return [{"op": "replace", "path": pointer, "value": new}]


def _identities(items: list[Any], key: str | None) -> list[Any]:
    """Give each list entry an identity. A repeated flag's order matters, so its words stay or go together."""
    if key:
        return [item[key] for item in items]
    names = [str(word).partition("=")[0] for word in items]
    repeats = {name: tuple(word for word, its in zip(items, names) if its == name) for name in names}
    return [(repeats[name], names[:index].count(name)) for index, name in enumerate(names)]


def _list_patch(old: list[Any], new: list[Any], pointer: str, key: str | None) -> list[Tree]:
    wanted = dict(zip(_identities(new, key), new))
    operations: list[Tree] = []
    for index, (identity, item) in reversed(list(enumerate(zip(_identities(old, key), old)))):
        path = f"{pointer}/{index}"
        if identity in wanted:
            operations += json_patch(item, wanted.pop(identity), path)
        else:
            # The test makes a plain kubeadm fail, rather than drop the wrong entry, if positions have moved.
            operations += [{"op": "test", "path": path, "value": item}, {"op": "remove", "path": path}]
    return operations + [{"op": "add", "path": f"{pointer}/-", "value": item} for item in wanted.values()]
