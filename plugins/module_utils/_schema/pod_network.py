"""What module cluster_info reports of the pod network: all that a preset's values follow from."""

from __future__ import annotations

from dataclasses import dataclass
from typing import Optional

from .._base.trees import Tree
from .cluster import Node
from .state import State


@dataclass(frozen=True)
class Release:
    chart: str
    version: str
    values: Tree
    # kubeadm_charts or a preset has listed it before.
    is_recorded: bool


@dataclass(frozen=True)
class DaemonSet:
    namespace: str
    name: str
    image: str
    # It mounts the folder in which a node keeps its CNI configuration.
    configures_cni: bool
    # The namespace and name of the Helm release that holds it, if one does.
    release: str


@dataclass(frozen=True)
class PodNetworkReport:
    cluster_config: str
    kube_proxy_config: Optional[str]
    state: State
    nodes: list[Node]
    has_routes: bool
    daemon_sets: list[DaemonSet]
    # Those that were asked for and are installed, by namespace and name.
    releases: dict[str, Release]
