"""Who set which field of an object, by its `managedFields`, and what follows from that."""

from __future__ import annotations

import json
from collections.abc import Callable, Iterable
from typing import Any

from .._base.trees import Tree

MANAGER, HELM = "ballast.kubeadm", "helm"
# For what we set beside the listed fields, such as a namespace's labels.
ASIDE = f"{MANAGER}-aside"
_CONTROLLERS = ("kube-controller-manager", "clusterrole-aggregation-controller", "pilot-discovery")
_PLACEHOLDERS = (None, "", "Cg==")  # the last is a line break in base64


def entries(live: Tree) -> list[Tree]:
    return list(live["metadata"].get("managedFields") or [])


def is_applied(entry: Tree, manager: str) -> bool:
    return (entry["manager"], entry["operation"]) == (manager, "Apply") and not entry.get("subresource")


def is_listed(entry: Tree) -> bool:
    """Say whether these fields come from a whole manifest: ours, Helm's or that of `kubectl apply`."""
    is_client_side = entry["manager"] in (HELM, "kubectl-client-side-apply") and not entry.get("subresource")
    return is_client_side or is_applied(entry, MANAGER) or is_applied(entry, "kubectl")


def union(sets: Iterable[Tree]) -> Tree:
    found: Tree = {}
    for each in sets:
        for key, inner in each.items():
            # An empty set stands for the field itself, which beside its parts is spelt ".".
            parts = [found[key], inner] if key in found else [inner]
            found[key] = union(part or {".": {}} for part in parts) if any(parts) else {}
    return found


def owned(live: Tree, test: Callable[[Tree], object]) -> Tree:
    found = union(each.get("fieldsV1") or {} for each in entries(live) if test(each))
    if live["kind"] == "Secret" and "f:stringData" in found:  # the server stores it as data, which nobody then owns
        keys: Tree = {key: {} for key in found.pop("f:stringData") if key != "."}
        return union([found, {"f:data": keys}] if keys else [found])
    return found


def passed_to(manager: str, live: Tree, api_version: str) -> list[Tree]:
    """Return `managedFields` in which the manager has every listed field, so that its next apply can remove them."""
    listed = owned(live, is_listed)
    entry = {"manager": manager, "operation": "Apply", "apiVersion": api_version, "fieldsType": "FieldsV1"}
    rest = [each for each in entries(live) if not is_listed(each)]
    return [{**entry, "fieldsV1": listed}, *rest] if listed else rest


def _of_item(fields: Tree, item: Any) -> Tree | None:
    """Find a list's item in a set of fields, where it goes by its keys or by its value."""
    for key, inner in fields.items():
        if key.startswith("v:") and json.loads(key[2:]) == item:
            return dict(inner)
        if key.startswith("k:") and isinstance(item, dict) and json.loads(key[2:]).items() <= item.items():
            return dict(inner)
    return None


def without(value: Any, gone: Tree, kept: Tree) -> Any:
    """Remove the fields that are in one set and not in the other."""

    def goes(mine: Tree | None, theirs: Tree | None) -> bool:
        return mine is not None and theirs is None and (not mine or "." in mine)

    if gone and isinstance(value, dict):
        parts = ((key, item, gone.get(f"f:{key}"), kept.get(f"f:{key}")) for key, item in value.items())
        return {key: without(item, a or {}, b or {}) for key, item, a, b in parts if not goes(a, b)}
    if gone and isinstance(value, list):
        items = ((item, _of_item(gone, item), _of_item(kept, item)) for item in value)
        return [without(item, a or {}, b or {}) for item, a, b in items if not goes(a, b)]
    return value


def without_filled(item: Tree, live: Tree) -> Tree:
    """Leave out what the manifest leaves empty for a controller to fill in, so that it stays.

    An empty list or map means something, as in a NetworkPolicy, so only Kubernetes' own controllers may fill one.
    """
    holds_keys = item["kind"] in ("Secret", "ConfigMap")
    others = owned(live, lambda each: not is_listed(each) and (holds_keys or not each["manager"].startswith("kubectl")))
    controllers = owned(live, lambda each: each["manager"] in _CONTROLLERS)

    def is_filled(key: str, value: Any, by_others: Tree | None, by_controllers: Tree | None) -> bool:
        # Istio's webhook fails open until its controller closes it.
        is_blank = value in ([], {}) or (key, value) == ("failurePolicy", "Ignore")
        return (value in _PLACEHOLDERS and by_others is not None) or (is_blank and by_controllers is not None)

    def rest(value: Any, one: Tree, two: Tree) -> Any:
        if one and isinstance(value, dict):
            parts = ((key, each, one.get(f"f:{key}"), two.get(f"f:{key}")) for key, each in value.items())
            return {key: rest(each, a or {}, b or {}) for key, each, a, b in parts if not is_filled(key, each, a, b)}
        if one and isinstance(value, list):
            return [rest(each, _of_item(one, each) or {}, _of_item(two, each) or {}) for each in value]
        return value

    return dict(rest(item, others, controllers))


def is_only_filled_in(item: Tree, live: Tree) -> bool:
    """Say whether the object has all that is listed, and only a program has added to it, as to a list's items."""

    def has(found: Any, wanted: Any) -> bool:
        if isinstance(wanted, dict) and isinstance(found, dict):
            return all(each is None or has(found.get(key), each) for key, each in wanted.items())
        if isinstance(wanted, list) and isinstance(found, list):
            return len(found) == len(wanted) and all(map(has, found, wanted))
        return bool(found == wanted or (found is None and wanted in ([], {}, "")))

    others = [each["manager"] for each in entries(live) if not is_listed(each) and not each.get("subresource")]
    return (
        bool(others) and not any(name.startswith("kubectl") for name in others) and has(live, {**item, "status": None})
    )


def put_back(old: Tree, now: Tree) -> Tree:
    """Return the object as it was, but with what others have written since."""

    def is_ours(entry: Tree) -> bool:
        return is_listed(entry) or entry["manager"] == ASIDE

    def merged(before: Tree, after: Tree, theirs: Tree, ours: Tree) -> Tree:
        found = dict(before)
        for key, value in after.items():
            inner, own = theirs.get(f"f:{key}"), ours.get(f"f:{key}")
            if inner and isinstance(value, dict):
                found[key] = merged(before.get(key) or {}, value, inner, own or {})
            elif inner is not None and own is None:
                found[key] = value
        return found

    return merged(old, now, owned(now, lambda each: not is_ours(each)), owned(now, is_ours))
