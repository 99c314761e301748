"""Actions on the API's objects, through a control-plane node."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import asdict, dataclass, field
from functools import partial

from .._base.text import listing
from .._base.trees import Tree
from .._cluster import drain, kubelet_access, nodes, serving_requests
from .._config.node_marks import converge
from .._host import access
from .._host.jobs import Progress
from .._pod_network import routes
from .._proofs import applications
from .action import Action, Result


@dataclass(frozen=True)
class DrainNodes(Action):
    nodes: Sequence[str]
    timeout: float = 600
    bypass_budgets: bool = False
    delete_unmanaged: bool = False
    # Mark the cordon as this run's, so that any later run lifts it.
    for_run: bool = False
    # Once the node is empty, its cordon outlasts the run.
    for_maintenance: bool = False
    # The StatefulSets, as NAMESPACE/NAME, that may lose their emptyDir data.
    delete_emptydir_of: Sequence[str] = ()
    # Note which of its workloads are healthy, for the uncordon to wait for.
    watches: bool = False

    disrupts = True
    uses_only_the_api = True

    @property
    def title(self) -> str:
        return f"drain {listing(self.nodes)}"

    def run(self, progress: Progress) -> Result:
        terms = (self.timeout, self.bypass_budgets, self.delete_unmanaged, progress, self.for_run)
        client = access.admin()
        for name in self.nodes if self.watches else ():
            applications.note_before_drain(client, name)
        deferred = drain.Drain(client, *terms, self.delete_emptydir_of).run(self.nodes)
        for name in self.nodes if self.for_maintenance else ():
            drain.keep_for_maintenance(client, name)
        return {"changed": True, "deferred": deferred}


@dataclass(frozen=True)
class UncordonNodes(Action):
    nodes: Sequence[str]
    # Lift only a cordon that a run made.
    for_run: bool = False
    after_maintenance: bool = False
    # The seconds that the evicted workloads get to be healthy again.
    timeout: float = 0
    # Leave those workloads to a later step.
    keeps_watch: bool = False

    uses_only_the_api = True

    @property
    def title(self) -> str:
        return f"uncordon {listing(self.nodes)}"

    def run(self, progress: Progress) -> Result:
        client = access.admin()
        changes = [
            drain.uncordon(client, name, for_run=self.for_run, after_maintenance=self.after_maintenance)
            for name in self.nodes
        ]
        changes += [nodes.steer(client, name, away=False) for name in self.nodes if self.for_run]
        for name in () if self.keeps_watch else self.nodes:
            applications.require_after_drain(client, name, self.timeout)
        return {"changed": any(changes)}


@dataclass(frozen=True)
class SteerPods(Action):
    nodes: Sequence[str]
    ends: bool = False

    uses_only_the_api = True

    @property
    def title(self) -> str:
        return f"{'stop steering' if self.ends else 'steer'} pods away from {listing(self.nodes)}"

    def run(self, progress: Progress) -> Result:
        client = access.admin()
        changes = [nodes.steer(client, name, away=not self.ends) for name in self.nodes]
        return {"changed": any(changes)}


@dataclass(frozen=True)
class UpdateNodes(Action):
    """Delete Nodes, set labels and taints, publish pod routes and wait for Nodes to be Ready, in that order."""

    delete: Sequence[str] = ()
    marks: Mapping[str, Tree] = field(default_factory=dict)
    cri_sockets: Mapping[str, str] = field(default_factory=dict)
    pod_subnet: str | None = None
    await_ready: Sequence[str] = ()
    timeout: float = 300
    # The UIDs of the Nodes to delete, by name.
    uids: Mapping[str, str] = field(default_factory=dict)

    uses_only_the_api = True

    @property
    def title(self) -> str:
        if self.marks:
            what = "labels, taints and routes" if self.pod_subnet else "labels and taints"
            return f"set {what} for {listing(self.marks)}"
        return f"delete Node {listing(self.delete)}" if self.delete else "publish the pod routes"

    @property
    def disrupts(self) -> bool:
        return bool(self.delete)

    def run(self, progress: Progress) -> Result:
        client = access.admin(patience=self.timeout)
        changes = [nodes.delete(client, name, self.uids.get(name)) for name in self.delete]
        changes += [
            nodes.mark(client, name, partial(converge, **wanted), self.cri_sockets.get(name))
            for name, wanted in self.marks.items()
        ]
        if self.pod_subnet:
            changes.append(routes.publish(client, self.pod_subnet, self.marks))
        if self.await_ready:
            progress(f"waiting for {listing(self.await_ready)} to be Ready")
            nodes.await_ready(client, self.await_ready, self.timeout)
        return {"changed": any(changes)}


@dataclass(frozen=True)
class AllowKubeletAccess(Action):
    title = "bind the API servers' user to system:kubelet-api-admin"
    uses_only_the_api = True

    def run(self, progress: Progress) -> Result:
        return {"changed": kubelet_access.allow(access.admin())}


@dataclass(frozen=True)
class ReviewServingRequests(Action):
    """Approve kubelets' requests for serving certificates, and list the rest. The controller calls it repeatedly."""

    # The requests' UIDs, by name.
    approve: Mapping[str, str]
    nodes: Sequence[str]

    title = "approve requests for serving certificates, and list the others"
    uses_only_the_api = True

    def run(self, progress: Progress) -> Result:
        client = access.admin()
        changes = [serving_requests.approve(client, name, uid) for name, uid in self.approve.items()]
        impatient = access.admin(patience=0, timeout=5)
        return {
            "changed": any(changes),
            "requests": list(map(asdict, serving_requests.pending(client))),
            "unserved": [node for node in self.nodes if not serving_requests.is_served(impatient, node)],
        }
