"""Proof placement: new labels and taints take from no pod its node, and from no workload its last place to run."""

from __future__ import annotations

import json
from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass, field

from .._api.client import Client, api_path
from .._base.errors import BallastError
from .._base.layout import CORDON_ANNOTATION, RUN_CORDON
from .._base.trees import Tree, dig
from .._config.node_marks import Marks, Taint, evicting
from . import drain, nodes, selectors

NAME = "placement"
_PODS = api_path("api", "v1", "pods")
_VOLUMES = api_path("api", "v1", "persistentvolumes")
_DAEMON_SETS = api_path("apis", "apps", "v1", "daemonsets")
# Of the taints that follow from a cordon or from a node's conditions.
_STATE_TAINT = "node.kubernetes.io/"


@dataclass(frozen=True)
class Place:
    name: str
    before: Marks
    after: Marks
    # It is Ready, and has no cordon that outlasts the run.
    takes_pods: bool = True

    def seen(self, *, after: bool) -> Tree:
        marks = self.after if after else self.before
        return {"metadata": {"name": self.name, "labels": marks.labels}}

    def taints(self, *, after: bool) -> list[Taint]:
        passing = [taint for taint in self.before.taints if taint["key"].startswith(_STATE_TAINT)]
        return [taint for taint in (self.after if after else self.before).taints if taint not in passing]

    def fits(self, needs: Sequence[Tree], *, after: bool) -> bool:
        """`needs` has a pod, and then its volumes' demands, each in the form of a pod."""
        pod, taints = needs[0], self.taints(after=after)
        is_wanted = all(selectors.wants_node(each, self.seen(after=after)) for each in needs)
        return is_wanted and selectors.tolerates(pod, taints) and not selectors.is_expelled(pod, taints)

    def loses_labels_for(self, pod: Tree) -> bool:
        was, will_be = (selectors.wants_node(pod, self.seen(after=after)) for after in (False, True))
        return was and not will_be

    def expels(self, pod: Tree) -> bool:
        return selectors.is_expelled(pod, evicting(self.before, self.after))


@dataclass(frozen=True)
class Outlook:
    places: Mapping[str, Place]
    # By namespace and name. A DaemonSet's pod has an affinity to its node in place of its template's.
    templates: Mapping[tuple[str, str], Tree] = field(default_factory=dict)
    # By the namespace and name of a claim, the nodes that its volume requires.
    volumes: Mapping[tuple[str, str], Tree] = field(default_factory=dict)
    # Otherwise `places` may lack nodes, and only a pod that is evicted needs another.
    is_whole: bool = True
    _known: dict[tuple[str, bool], bool] = field(default_factory=dict)

    def harm_to(self, pod: Tree) -> str:
        if "deletionTimestamp" in pod["metadata"] or dig(pod, "status", "phase") in ("Succeeded", "Failed"):
            return ""
        own, owner = self.places.get(pod["spec"].get("nodeName", "")), _owner(pod)
        namespace, name = pod["metadata"]["namespace"], pod["metadata"]["name"]
        if owner.get("kind") == "DaemonSet":
            return self._harm_to_daemon(pod, (namespace, owner["name"]), own) if own else ""
        needs = list(self._needs(pod))
        is_evicted = bool(own and drain.must_move(pod) and own.expels(pod))
        if own and not is_evicted and any(map(own.loses_labels_for, needs)):
            return f"Pod {namespace}/{name} needs the labels that {own.name} has now."
        is_replaced = bool(owner) and drain.must_move(pod)
        if not is_replaced or not (is_evicted or self.is_whole) or self._has_place(needs, own, after=True):
            return ""
        if is_evicted or self._has_place(needs, own, after=False):
            return f"No node would be left for the pods of {owner['kind']} {namespace}/{owner['name']}."
        return ""

    def _harm_to_daemon(self, pod: Tree, key: tuple[str, str], own: Place) -> str:
        if own.expels(pod):
            return f"DaemonSet {'/'.join(key)} would lose its pod on {own.name}, as it does not tolerate the taint."
        if own.loses_labels_for(self.templates.get(key, pod)):
            return f"DaemonSet {'/'.join(key)} would lose its pod on {own.name}, as it needs the present labels."
        return ""

    def _needs(self, pod: Tree) -> Iterator[Tree]:
        yield {
            "spec": {key: pod["spec"][key] for key in ("nodeSelector", "affinity", "tolerations") if key in pod["spec"]}
        }
        for volume in pod["spec"].get("volumes", []):
            claim = pod["metadata"]["namespace"], dig(volume, "persistentVolumeClaim", "claimName")
            if required := self.volumes.get(claim):
                affinity = {"nodeAffinity": {"requiredDuringSchedulingIgnoredDuringExecution": required}}
                yield {"spec": {"affinity": affinity}}

    def _has_place(self, needs: Sequence[Tree], own: Place | None, *, after: bool) -> bool:
        if own and own.fits(needs, after=after):
            return True
        key = json.dumps(needs, sort_keys=True), after  # most pods ask for the same
        if key not in self._known:
            self._known[key] = any(each.takes_pods and each.fits(needs, after=after) for each in self.places.values())
        return self._known[key]


def _owner(pod: Tree) -> Tree:
    return next((owner for owner in pod["metadata"].get("ownerReferences", []) if owner.get("controller")), {})


def _places(client: Client, changes: Mapping[str, tuple[Marks, Marks]]) -> dict[str, Place]:
    found = {}
    for node in client.items(nodes.PATH):
        name, marks = node["metadata"]["name"], nodes.marks_of(node)
        is_cordoned = node["spec"].get("unschedulable") and (
            dig(node, "metadata", "annotations", CORDON_ANNOTATION) != RUN_CORDON
        )
        found[name] = Place(name, *changes.get(name, (marks, marks)), nodes.is_ready(node) and not is_cordoned)
    return found


def _templates(client: Client) -> dict[tuple[str, str], Tree]:
    return {
        (each["metadata"]["namespace"], each["metadata"]["name"]): each["spec"]["template"]
        for each in client.items(_DAEMON_SETS)
    }


def _volumes(client: Client) -> dict[tuple[str, str], Tree]:
    return {
        (claim.get("namespace"), claim.get("name")): dig(each, "spec", "nodeAffinity", "required")
        for each in client.items(_VOLUMES)
        if (claim := each["spec"].get("claimRef"))
    }


def _require(outlook: Outlook, pods: Iterator[Tree]) -> None:
    if harms := sorted(set(map(outlook.harm_to, pods)) - {""}):
        more = f" There are {len(harms) - 5} more." if len(harms) > 5 else ""
        raise BallastError(
            f"Proof {NAME} fails with the new labels and taints. {' '.join(harms[:5])}{more}\n"
            f"Change the selectors or tolerations first. If you mean this effect, add {NAME} to kubeadm_waive_proofs."
        )


def require_of_all(client: Client, changes: Mapping[str, tuple[Marks, Marks]], leaving: Collection[str]) -> None:
    """Judge the cluster as a whole rollout leaves it. This reads every pod, so it is done once."""
    places = {name: place for name, place in _places(client, changes).items() if name not in leaving}
    _require(Outlook(places, _templates(client), _volumes(client)), client.items(_PODS))


def require_of(client: Client, name: str, before: Marks, after: Marks) -> None:
    """Judge one node's change by its own pods."""
    if evicting(before, after):
        outlook = Outlook(_places(client, {name: (before, after)}), _templates(client), _volumes(client), False)
    else:
        outlook = Outlook({name: Place(name, before, after)}, _templates(client), is_whole=False)
    _require(outlook, client.items(_PODS, fieldSelector=f"spec.nodeName={name}"))
