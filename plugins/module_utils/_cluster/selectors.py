"""Which labels a selector matches, and which nodes a pod may run on."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from typing import Any

from .._base.trees import Tree, dig

_REQUIRED_TERMS = ("affinity", "nodeAffinity", "requiredDuringSchedulingIgnoredDuringExecution", "nodeSelectorTerms")


def _holds(rule: Mapping[str, Any], labels: Mapping[str, str]) -> bool:
    key, operator = rule["key"], rule["operator"]
    if operator in ("Gt", "Lt"):
        if not labels.get(key, "").isdigit():
            return False
        excess = int(labels[key]) - int(rule["values"][0])
        return excess > 0 if operator == "Gt" else excess < 0
    found = key in labels and (operator.endswith(("Exists", "Exist")) or labels[key] in rule["values"])
    return found == (operator in ("In", "Exists"))


def selects(selector: Mapping[str, Any] | None, labels: Mapping[str, str]) -> bool:
    if selector is None:
        return False
    exact = all(labels.get(key) == value for key, value in selector.get("matchLabels", {}).items())
    return exact and all(_holds(rule, labels) for rule in selector.get("matchExpressions", []))


def wants_node(pod: Tree, node: Tree) -> bool:
    """Say whether the pod's node selector and required node affinity allow this node."""
    labels, fields = node["metadata"].get("labels", {}), {"metadata.name": node["metadata"]["name"]}
    return selects({"matchLabels": pod["spec"].get("nodeSelector", {})}, labels) and any(
        selects(term, labels) and all(_holds(rule, fields) for rule in term.get("matchFields", []))
        for term in dig(pod["spec"], *_REQUIRED_TERMS) or [{}]
    )


def _toleration(pod: Tree, taint: Mapping[str, str]) -> Tree | None:
    """Find the first that covers the taint, which is the one that Kubernetes goes by."""

    def covers(toleration: Tree) -> bool:
        applies = all(toleration.get(field, "") in ("", taint[field]) for field in ("key", "effect"))
        any_value = toleration.get("operator") == "Exists"
        return applies and (any_value or toleration.get("value", "") == taint.get("value", ""))

    return next(filter(covers, pod["spec"].get("tolerations", [])), None)


def tolerates(pod: Tree, taints: Iterable[Mapping[str, str]]) -> bool:
    return all(_toleration(pod, taint) is not None for taint in taints if taint["effect"] != "PreferNoSchedule")


def is_expelled(pod: Tree, taints: Iterable[Mapping[str, str]]) -> bool:
    """Say whether Kubernetes deletes the pod for these taints, at once or after its tolerationSeconds."""
    found = (_toleration(pod, taint) for taint in taints if taint["effect"] == "NoExecute")
    return any(each is None or each.get("tolerationSeconds") is not None for each in found)
