"""What module cluster_info reports. A report has no defaults, so the host cannot leave a fact out."""

from __future__ import annotations

from dataclasses import dataclass
from typing import Any, Optional, Union

from .._base.trees import Tree
from .._config.node_marks import Marks
from .addons import ComparedCharts, ComparedManifests
from .etcd import Member
from .parsing import Unreadable
from .state import State
from .upgrade import Outlook


@dataclass(frozen=True)
class Node:
    name: str
    uid: str
    machine_id: str
    kubelet_version: str
    addresses: list[str]
    pod_subnets: list[str]
    ready: bool
    # Its kubelet has stopped reporting.
    silent: bool
    control_plane: bool
    labels: dict[str, str]
    taints: list[dict[str, str]]
    # The annotation that says which of those are ours.
    owned: Tree
    cordoned_by_us: bool
    in_maintenance: bool

    @property
    def marks(self) -> Marks:
        return Marks(self.labels, self.taints, self.owned)


@dataclass(frozen=True)
class Lease:
    holder: str
    transitions: int


@dataclass(frozen=True)
class KubeProxy:
    config: str
    restart_owed: bool


@dataclass(frozen=True)
class ServingRequest:
    """A pending request for a kubelet's serving certificate."""

    name: str
    uid: str
    username: str
    usages: list[str]
    request: str


@dataclass(frozen=True)
class ApiCaller:
    """A pod, or what makes pods, that is given an address for the API."""

    caller: str
    address: str
    # A move of the endpoint rewrites that address.
    follows: bool = False
    # When its container started, if the address has been withdrawn since.
    started: str = ""


@dataclass(frozen=True)
class DrainObstacle:
    """One reason for which a pod hinders a drain."""

    node: str
    pod: str
    # Nothing would recreate it.
    is_unmanaged: bool = False
    # A PodDisruptionBudget that allows no eviction even when all are healthy, and the kind that owns it or the pod.
    budget: str = ""
    operator: str = ""
    # Several PodDisruptionBudgets select it.
    overlap: str = ""
    # It would lose its data.
    stateful_set: str = ""


@dataclass(frozen=True)
class NodeProofs:
    failures: dict[str, str]
    # What its kubelet says that it runs with.
    config: Tree


@dataclass(frozen=True)
class Proofs:
    """Each failure is under the name of its proof."""

    failures: dict[str, str]
    nodes: dict[str, NodeProofs]


@dataclass(frozen=True)
class CallersReport:
    api_callers: Union[list[ApiCaller], Unreadable, None]


@dataclass(frozen=True)
class ClusterFindings(CallersReport):
    """The part of a report that the planner takes as it is."""

    # None if etcd does not run on this node.
    etcd: Union[list[Member], Unreadable, None]
    lease: Lease
    addons: list[str]
    kube_proxy: Optional[KubeProxy]
    # The table in ConfigMap ballast-routes, if there is one.
    routes: Any
    leftover_tokens: bool
    kubelet_access_bound: bool
    serving_requests: list[ServingRequest]
    # The hostnames of the controller manager and the scheduler that lead.
    leaders: dict[str, str]
    manifests: Union[ComparedManifests, Unreadable]
    charts: Union[ComparedCharts, Unreadable]
    kubelet_config: Union[str, Unreadable]

    # The rest is looked at on request.
    proofs: Optional[Proofs]
    drain_obstacles: list[DrainObstacle]
    outlook: Optional[Outlook]
    external_etcd: Union[list[Member], Unreadable, None]
    # For a trial: the stage of each feature gate, and the StatefulSets whose pods restart on the way back.
    gate_stages: Union[dict[str, str], Unreadable, None]
    rewritten_stateful_sets: Union[list[str], Unreadable, None]


@dataclass(frozen=True)
class ClusterReport(ClusterFindings):
    """Adds what the controller parses, since a host may lack the libraries."""

    ca: str
    cluster_config: str
    server_version: str
    state: State
    nodes: list[Node]
