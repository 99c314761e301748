"""Draining through the eviction API, and cordons that are marked as ours."""

from __future__ import annotations

import random
import time
from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass, replace

from .._api.client import NAMESPACE_TERMINATING, ApiError, Client, Conflict, NotFound, api_path, namespaced_path
from .._base.errors import BallastError
from .._base.layout import CORDON_ANNOTATION, MAINTENANCE_CORDON, RUN_CORDON, USER_CORDON
from .._base.trees import Tree
from .._base.waiting import attempts, wait_until
from .._config.node_marks import Taint
from .._schema.cluster import DrainObstacle
from . import last_dns_pod, local_data, nodes
from .selectors import is_expelled, selects

Pod = Tree
_PODS = api_path("api", "v1", "pods")
_BUDGETS = api_path("apis", "policy", "v1", "poddisruptionbudgets")
# How long several nodes may wait on a budget together, before they are taken one by one.
_STALL_SECONDS = 20
_BUILT_IN_CONTROLLERS = (None, "ReplicaSet", "StatefulSet", "Job", "ReplicationController")


def _label(resource: Tree) -> str:
    return f"{resource['metadata']['namespace']}/{resource['metadata']['name']}"


def _controller(pod: Pod) -> str | None:
    return next(
        (owner["kind"] for owner in pod["metadata"].get("ownerReferences", []) if owner.get("controller")), None
    )


def must_move(pod: Pod) -> bool:
    finished = pod.get("status", {}).get("phase") in ("Succeeded", "Failed")
    mirror = "kubernetes.io/config.mirror" in pod["metadata"].get("annotations", {})
    return not finished and not mirror and _controller(pod) != "DaemonSet"


def _budgets_over(pod: Pod, budgets: Sequence[Tree]) -> list[Tree]:
    return [
        budget
        for budget in budgets
        if budget["metadata"]["namespace"] == pod["metadata"]["namespace"]
        and selects(budget["spec"].get("selector"), pod["metadata"].get("labels", {}))
    ]


def _overlapping(pod: Pod, budgets: Sequence[Tree]) -> list[str]:
    """Name the budgets over a pod if there are several. It is then never evicted, unless it has not started."""
    exempt = pod.get("status", {}).get("phase") == "Pending" or "deletionTimestamp" in pod["metadata"]
    names = [] if exempt else [_label(budget) for budget in _budgets_over(pod, budgets)]
    return names if len(names) > 1 else []


def explain_overlap(node: str, pod: str, budgets: str) -> str:
    return (
        f"{node} cannot be drained: PodDisruptionBudgets {budgets} each select pod {pod}, and Kubernetes evicts no "
        "pod that has more than one. Delete or narrow all but one, or set kubeadm_drain_bypass_budgets."
    )


def _operator(pod: Pod, budget: Tree) -> str:
    """Name the custom kind that owns the pod or budget. Its operator may make way once the node is cordoned."""
    kinds = [owner["kind"] for owner in budget["metadata"].get("ownerReferences", [])]
    return next((kind for kind in (*kinds, _controller(pod)) if kind not in _BUILT_IN_CONTROLLERS), None) or ""


def obstacles(client: Client) -> list[DrainObstacle]:
    budgets = list(client.items(_BUDGETS))
    immovable = [
        budget
        for budget in budgets
        if budget.get("status", {}).get("desiredHealthy", 0) >= budget.get("status", {}).get("expectedPods", 0) > 0
    ]
    found = []
    for pod in client.items(_PODS):
        if pod["spec"].get("nodeName") and must_move(pod):
            obstacle = DrainObstacle(pod["spec"]["nodeName"], _label(pod))
            found += [
                replace(obstacle, budget=_label(budget), operator=_operator(pod, budget))
                for budget in _budgets_over(pod, immovable)
            ]
            found += [] if _controller(pod) else [replace(obstacle, is_unmanaged=True)]
            if names := _overlapping(pod, budgets):
                found.append(replace(obstacle, overlap=", ".join(names)))
            if stateful_set := local_data.stateful_set_at_risk(pod):
                found.append(replace(obstacle, stateful_set=stateful_set))
    return found


def cordon(client: Client, name: str, *, for_run: bool) -> bool:
    """Cordon a node. Someone else's cordon stays theirs, and a run's becomes the user's if the user asks too."""

    def change(node: Tree | None) -> Tree | None:
        if node is None:
            return None
        annotations = node["metadata"].setdefault("annotations", {})
        if node["spec"].get("unschedulable") and (for_run or annotations.get(CORDON_ANNOTATION) != RUN_CORDON):
            return None
        node["spec"]["unschedulable"] = True
        annotations[CORDON_ANNOTATION] = RUN_CORDON if for_run else USER_CORDON
        return node

    return client.update(nodes.path_of(name), change)


def keep_for_maintenance(client: Client, name: str) -> None:
    def change(node: Tree | None) -> Tree | None:
        if not node or node["metadata"].get("annotations", {}).get(CORDON_ANNOTATION) != RUN_CORDON:
            return None
        node["metadata"]["annotations"][CORDON_ANNOTATION] = MAINTENANCE_CORDON
        return node

    client.update(nodes.path_of(name), change)


def uncordon(client: Client, name: str, *, for_run: bool, after_maintenance: bool = False) -> bool:
    """Lift a cordon of ours. A run lifts only a run's."""

    def change(node: Tree | None) -> Tree | None:
        mark = node and node["metadata"].get("annotations", {}).pop(CORDON_ANNOTATION, None)
        if not node or not mark or (for_run and mark not in (RUN_CORDON, after_maintenance and MAINTENANCE_CORDON)):
            return None
        node["spec"].pop("unschedulable", None)
        return node

    return client.update(nodes.path_of(name), change)


@dataclass(frozen=True)
class Drain:
    client: Client
    timeout: float
    bypass_budgets: bool
    delete_unmanaged: bool
    progress: Callable[[str], None]
    for_run: bool = False
    # The StatefulSets, as NAMESPACE/NAME, that may lose their emptyDir data.
    delete_emptydir_of: Collection[str] = ()
    # Where no plan would name it: what a StatefulSet's name follows in the entry of kubeadm_confirm that allows that.
    consent: str = ""
    # Which of the pods that can move are to go.
    chooses: Callable[[Pod], bool] = bool

    def make_way_for(self, name: str, taints: Sequence[Taint]) -> None:
        """Evict the pods that these taints would delete. The node stays cordoned, so that they do not come back."""
        replace(self, chooses=lambda pod: is_expelled(pod, taints)).run([name])
        # One may have been on its way here, or tolerate the cordon. If it has no budget, the taint may take it.
        budgets = [] if self.bypass_budgets else list(self.client.items(_BUDGETS))
        again = replace(self, chooses=lambda pod: is_expelled(pod, taints) and bool(_budgets_over(pod, budgets)))
        again.run([name])
        if back := [pod for pod in again._pods_on(name, None) if "deletionTimestamp" not in pod["metadata"]]:
            raise BallastError(
                f"Pod {_label(back[0])} came to {name} in spite of its cordon, and the taint would delete it past its "
                "PodDisruptionBudget. Keep it off that node, or set kubeadm_drain_bypass_budgets."
            )

    def run(self, names: Sequence[str]) -> list[str]:
        """Drain the nodes. Return those that had to be put off, and are schedulable again."""
        for name in names:
            cordon(self.client, name, for_run=self.for_run)
        fewest, progressed_at = float("inf"), 0.0
        # Only these are waited for: a pod that tolerates the cordon would come back for ever.
        uids: set[str] | None = None
        for elapsed in attempts(self.timeout, first=0.5):
            left = [pod for name in names for pod in self._pods_on(name, uids)]
            uids = {pod["metadata"]["uid"] for pod in left}
            if not left:
                return []
            self._require_no_lost_data(left)
            self._require_no_overlap(left)
            refused, spared = self._evict_all(left, names)
            if len(left) < fewest:
                fewest, progressed_at = len(left), elapsed
            if refused and elapsed - progressed_at >= min(_STALL_SECONDS, self.timeout):
                if len(names) > 1:
                    return self._put_off(left)
                if self.for_run and self._give_way(names[0]):
                    return self.run(names)
        if spared and not refused:
            raise BallastError(
                f"The drain did not finish within {self.timeout:.0f} s. Pod {_label(spared[0])} stays on "
                f"{spared[0]['spec']['nodeName']}, as it is the last ready DNS pod. {last_dns_pod.ADVICE}"
            )
        raise BallastError(
            f"The drain did not finish within {self.timeout:.0f} s. It waits for "
            + "; ".join(self._describe(pod, pod in refused) for pod in (refused or left)[:5])
            + ". Add replicas, relax the PodDisruptionBudget or raise kubeadm_drain_timeout; "
            "kubeadm_drain_bypass_budgets deletes such pods."
        )

    def _require_no_lost_data(self, pods: list[Pod]) -> None:
        for pod in pods:
            stateful_set = local_data.stateful_set_at_risk(pod)
            if stateful_set and stateful_set not in self.delete_emptydir_of:
                advice = (
                    "Run again, and the plan names the kubeadm_confirm entry that this needs."
                    if self.for_run
                    else f"To allow that, list {stateful_set} in delete_emptydir_of."
                )
                if self.consent:
                    advice = f"To allow that, add {self.consent}{stateful_set} to kubeadm_confirm."
                raise BallastError(
                    f"{pod['spec']['nodeName']} cannot be drained: StatefulSet {stateful_set} has only emptyDir "
                    f"storage, so pod {_label(pod)} would lose its data. {advice}"
                )

    def _require_no_overlap(self, pods: list[Pod]) -> None:
        budgets = [] if self.bypass_budgets else list(self.client.items(_BUDGETS))
        for pod in pods:
            if names := _overlapping(pod, budgets):
                raise BallastError(explain_overlap(pod["spec"]["nodeName"], _label(pod), ", ".join(names)))

    def _evict_all(self, pods: list[Pod], names: Sequence[str]) -> tuple[list[Pod], list[Pod]]:
        """Return those that a budget holds, and those that the cluster's DNS cannot do without."""
        refused, spared = [], []
        for pod in (pod for pod in pods if "deletionTimestamp" not in pod["metadata"]):
            preconditions = {"uid": pod["metadata"]["uid"]}  # its successor may have the same name
            if last_dns_pod.is_dns(pod):
                time.sleep(random.uniform(0, 0.1))  # two drains in step would undo each other's turn again and again
                version = last_dns_pod.release(self.client, pod, names, for_run=self.for_run)
                if version is None:
                    spared.append(pod)
                    continue
                preconditions["resourceVersion"] = version
            if not self._evict(pod, preconditions):
                refused.append(pod)
        if spared and not refused:
            self.progress(f"waiting for another DNS pod to be ready, before {_label(spared[0])} goes")
        else:
            self.progress(f"waiting for {self._describe((refused or pods)[0], bool(refused))}")
        return refused, spared

    def _put_off(self, left: list[Pod]) -> list[str]:
        """Uncordon the stuck nodes: the replacement that a budget waits for may fit only on one of them."""
        stuck = sorted({pod["spec"]["nodeName"] for pod in left})
        for name in stuck:
            uncordon(self.client, name, for_run=self.for_run)
        return stuck

    def _give_way(self, name: str) -> bool:
        """Uncordon this node until the drains ahead of it, in name order, are done.

        Nodes that are drained side by side may each hold the room that another's budget waits for.
        """

        def cordoned() -> set[str]:
            return {node.name for node in map(nodes.summary, self.client.items(nodes.PATH)) if node.cordoned_by_us}

        ahead = {other for other in cordoned() if other < name}
        if not ahead or not uncordon(self.client, name, for_run=True):
            return False
        self.progress(
            f"a PodDisruptionBudget holds {name}, so it is uncordoned until {', '.join(sorted(ahead))} is done"
        )
        if not wait_until(lambda: not ahead & cordoned(), 2 * self.timeout, every=2):
            raise BallastError(
                f"A PodDisruptionBudget holds {name}, and {', '.join(sorted(ahead))} did not finish. Run again."
            )
        return True

    def _pods_on(self, name: str, uids: set[str] | None) -> list[Pod]:
        """List the pods still to go. A node may die during the drain, and then nobody confirms a pod's end."""
        node = self.client.find(nodes.path_of(name))
        dead = node is None or nodes.is_silent(node)
        pods = [pod for pod in self.client.items(_PODS, fieldSelector=f"spec.nodeName={name}") if must_move(pod)]
        pods = [pod for pod in pods if self.chooses(pod) and (uids is None or pod["metadata"]["uid"] in uids)]
        unmanaged = [_label(pod) for pod in pods if not _controller(pod) and "deletionTimestamp" not in pod["metadata"]]
        if unmanaged and not self.delete_unmanaged and not dead:
            raise BallastError(
                f"Nothing would recreate pod {', '.join(unmanaged)} of {name}. Move it, or set "
                "kubeadm_drain_unmanaged_pods."
            )
        return [pod for pod in pods if not (dead and "deletionTimestamp" in pod["metadata"])]

    def _evict(self, pod: Pod, preconditions: dict[str, str]) -> bool:
        metadata = {key: pod["metadata"][key] for key in ("name", "namespace")}
        path = namespaced_path(metadata["namespace"], "pods", metadata["name"])
        options = {"preconditions": preconditions}
        eviction = {"apiVersion": "policy/v1", "kind": "Eviction", "metadata": metadata, "deleteOptions": options}
        try:
            if self.bypass_budgets:
                self.client.request("DELETE", path, options)
            else:
                self.client.create(f"{path}/eviction", eviction)
        except (NotFound, Conflict):
            pass
        except ApiError as error:
            if error.status == 429:
                return False
            if error.status == 500:  # a second budget may have come since the last look
                self._require_no_overlap([pod])
            if NAMESPACE_TERMINATING not in error.causes:  # then the pod goes with its namespace
                raise
        return True

    def _describe(self, pod: Pod, refused: bool) -> str:
        place = f"pod {_label(pod)} on {pod['spec']['nodeName']}"
        if not refused:
            return f"{place} to end"
        budgets = _budgets_over(pod, list(self.client.items(_BUDGETS)))
        return f"{place}, held by PodDisruptionBudget {', '.join(map(_label, budgets))}"
