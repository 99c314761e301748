"""What was found in the cluster."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from typing import Any

from ...module_utils._base.errors import BallastError
from ...module_utils._base.trees import Tree, dig
from ...module_utils._base.versions import Version
from ...module_utils._config.cluster import api_of, to_neutral
from ...module_utils._config.documents import load_yaml
from ...module_utils._config.node_marks import Marks
from ...module_utils._config.validation import without_header
from . import certificates
from .certificates import Certificate


@contextmanager
def _reading(name: str) -> Iterator[None]:
    try:
        yield
    except (BallastError, AttributeError, KeyError, TypeError) as error:
        why = str(error).rstrip(".") if isinstance(error, BallastError) else "it lacks the expected fields"
        raise BallastError(
            f"ConfigMap kube-system/{name} is damaged ({why}). Correct it with "
            f"`kubectl -n kube-system edit configmap {name}`."
        ) from None


@dataclass(frozen=True)
class Stored:
    """The shared configuration. It is apart from the Nodes because every host's task reads it."""

    cluster: Tree
    api: str = "v1beta4"
    # None where the ConfigMap is absent or cannot be read.
    kubelet: Tree | None = field(default_factory=dict)
    kube_proxy: Tree | None = None
    state: dict[str, Any] = field(default_factory=dict)

    @classmethod
    def parse(cls, found: dict[str, Any]) -> Stored:
        proxy = found.get("kube_proxy")
        with _reading("kubeadm-config"):
            document = load_yaml(found["cluster_config"])
            cluster, api = to_neutral(document), api_of(document)
            Version.parse(cluster["kubernetesVersion"])
        with _reading("kubelet-config"):
            kubelet = without_header(load_yaml(found["kubelet_config"])) if "kubelet_config" in found else None
        with _reading("kube-proxy"):
            kube_proxy = without_header(load_yaml(proxy["config"]) or {}) if proxy else None
        return cls(cluster, api, kubelet, kube_proxy, found["state"])

    @property
    def version(self) -> Version:
        return Version.parse(self.cluster["kubernetesVersion"])

    @property
    def etcd_endpoints(self) -> tuple[str, ...]:
        return tuple(dig(self.cluster, "etcd", "external", "endpoints") or ())

    def configuration(self, kind: str) -> Tree | None:
        return {"cluster": self.cluster, "kubelet": self.kubelet, "kube_proxy": self.kube_proxy}[kind]

    def owned(self, kind: str) -> list[tuple[str, ...]]:
        return [tuple(path) for path in self.state.get("owned", {}).get(kind, [])]


@dataclass(frozen=True)
class Node:
    name: str
    kubelet_version: str = ""
    machine_id: str = ""
    addresses: list[str] = field(default_factory=list)
    pod_subnets: list[str] = field(default_factory=list)
    ready: bool = True
    # Its kubelet has stopped reporting.
    silent: bool = False
    control_plane: bool = False
    labels: dict[str, str] = field(default_factory=dict)
    taints: list[dict[str, str]] = field(default_factory=list)
    owned: dict[str, Any] = field(default_factory=dict)
    cordoned_by_us: bool = False
    in_maintenance: bool = False
    uid: str = ""

    @property
    def marks(self) -> Marks:
        return Marks(self.labels, self.taints, self.owned)


@dataclass(frozen=True)
class View:
    stored: Stored
    ca: Certificate | None
    nodes: dict[str, Node] = field(default_factory=dict)
    # None if etcd is external or cannot be read.
    etcd: list[dict[str, Any]] | None = None
    lease: dict[str, Any] = field(default_factory=lambda: {"holder": "", "transitions": -1})
    addons: list[str] = field(default_factory=list)
    kube_proxy_restart_owed: bool = False
    kubelet_config_error: str = ""
    routes: dict[str, Any] | None = None
    leftover_tokens: bool = False
    kubelet_access_bound: bool = False
    serving_requests: list[dict[str, Any]] = field(default_factory=list)
    # Each `caller` that is given an `address` for the API. None if that was not, or could not be, read.
    api_callers: list[dict[str, Any]] | None = None
    api_callers_error: str = ""
    # The hostname of the controller manager and the scheduler that lead.
    leaders: dict[str, str] = field(default_factory=dict)
    # Only for `status`.
    proofs: dict[str, Any] = field(default_factory=dict)
    # Each with its `object`, whether that is `new`, and the `fields` that change.
    manifest_changes: list[dict[str, Any]] = field(default_factory=list)
    manifests_error: str = ""
    # What else the comparison with the ledger of applied objects found.
    ledger: dict[str, Any] = field(default_factory=dict)
    # The same for Helm's releases, with their `changes`.
    charts: dict[str, Any] = field(default_factory=dict)
    charts_error: str = ""
    drain_obstacles: list[dict[str, str]] = field(default_factory=list)
    deprecated_apis: list[dict[str, str]] = field(default_factory=list)
    # For a removal: the members of an external etcd. None if they cannot be read.
    external_etcd: list[dict[str, Any]] | None = None

    @classmethod
    def parse(cls, found: dict[str, Any]) -> View:
        proxy = found["kube_proxy"]
        plain = (
            "etcd",
            "external_etcd",
            "lease",
            "addons",
            "kubelet_config_error",
            "routes",
            "leftover_tokens",
            "kubelet_access_bound",
            "serving_requests",
            "api_callers",
            "api_callers_error",
            "leaders",
            "proofs",
            "manifest_changes",
            "manifests_error",
            "ledger",
            "charts",
            "charts_error",
            "drain_obstacles",
            "deprecated_apis",
        )
        return cls(
            stored=Stored.parse(found),
            ca=certificates.parse(found["ca"]),
            nodes={node["name"]: Node(**node) for node in found["nodes"]},
            kube_proxy_restart_owed=bool(proxy and proxy["restart_owed"]),
            **{name: found[name] for name in plain if name in found},
        )
