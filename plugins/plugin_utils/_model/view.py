"""What was found in the cluster."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field, fields
from typing import Any

from ...module_utils._base.errors import BallastError
from ...module_utils._base.trees import Tree, dig
from ...module_utils._base.versions import Version
from ...module_utils._config.cluster import api_of, to_neutral
from ...module_utils._config.documents import load_yaml
from ...module_utils._config.validation import without_header
from ...module_utils._schema.addons import ObjectChange
from ...module_utils._schema.cluster import ClusterFindings, ClusterReport, Node
from ...module_utils._schema.parsing import known, parse
from ...module_utils._schema.state import State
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
    state: State = field(default_factory=State)

    @classmethod
    def parse(cls, cluster_text: str, kubelet_text: str | None, kube_proxy_text: str | None, state: State) -> Stored:
        with _reading("kubeadm-config"):
            document = load_yaml(cluster_text)
            cluster, api = to_neutral(document), api_of(document)
            Version.parse(cluster["kubernetesVersion"])
        with _reading("kubelet-config"):
            kubelet = None if kubelet_text is None else without_header(load_yaml(kubelet_text))
        with _reading("kube-proxy"):
            kube_proxy = None if kube_proxy_text is None else without_header(load_yaml(kube_proxy_text) or {})
        return cls(cluster, api, kubelet, kube_proxy, state)

    @property
    def version(self) -> Version:
        return Version.parse(self.cluster["kubernetesVersion"])

    @property
    def etcd_endpoints(self) -> tuple[str, ...]:
        return tuple(dig(self.cluster, "etcd", "external", "endpoints") or ())

    def configuration(self, kind: str) -> Tree | None:
        return {"cluster": self.cluster, "kubelet": self.kubelet, "kube_proxy": self.kube_proxy}[kind]

    def owned(self, kind: str) -> list[tuple[str, ...]]:
        return [tuple(path) for path in (self.state.owned or {}).get(kind, [])]


@dataclass(frozen=True)
class View(ClusterFindings):
    """The cluster's report, with its configuration and its CA parsed."""

    stored: Stored
    ca: Certificate | None
    nodes: dict[str, Node]

    @classmethod
    def parse(cls, found: Any) -> View:
        report = parse(ClusterReport, found)
        proxy = report.kube_proxy.config if report.kube_proxy else None
        return cls(
            **{each.name: getattr(report, each.name) for each in fields(ClusterFindings)},
            stored=Stored.parse(report.cluster_config, known(report.kubelet_config), proxy, report.state),
            ca=certificates.parse(report.ca),
            nodes={node.name: node for node in report.nodes},
        )

    @property
    def manifest_changes(self) -> list[ObjectChange]:
        found = known(self.manifests)
        return found.changes if found else []
