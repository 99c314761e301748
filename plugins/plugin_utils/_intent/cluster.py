"""What the inventory asks of the cluster as a whole."""

from __future__ import annotations

import json
import re
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, field, fields
from functools import partial
from typing import Any

from ...module_utils._base.errors import BallastError
from ...module_utils._base.trees import Tree
from ...module_utils._base.versions import NEWEST_KNOWN_MINOR, Version
from ...module_utils._config.cluster import normalise
from ...module_utils._config.components import normalise_kube_proxy, normalise_kubelet
from . import approval, charts, manifests, presets, stops, values
from .charts import ReadFile
from .checks import name_of
from .keys import read_keys
from .variables import Variables

# By the key under which the state ConfigMap lists their fields.
OWNING_VARIABLES = {
    "cluster": "cluster_configuration",
    "kubelet": "kubelet_configuration",
    "kube_proxy": "kube_proxy_configuration",
}
# A ConfigMap holds 1 MiB, and kubeadm adds its defaults.
MAX_CONFIGURATION_BYTES = 900 * 1024
NO_VERSION = Version(0, 0, 0)
# In place of a path in kubeadm_restore_from.
SURVIVOR = "survivor"

# Fields of `ClusterIntent` that no variable of their name sets, and that differ only where another does.
_DERIVED = ("undefined", "layers", "manifest_layers", "chart_layers", "kernel_modules", "pod_network_layers")
_PER_POOL = ("max_unavailable", "pool_limits")


@dataclass(frozen=True)
class ClusterIntent:
    """Each field is named after its variable."""

    version: Version
    cluster: str = ""
    cluster_configuration: Tree = field(default_factory=dict)
    kubelet_configuration: Tree = field(default_factory=dict)
    kube_proxy_configuration: Tree = field(default_factory=dict)
    virtual_ip: str = ""
    readiness_signal: bool = False
    pod_network: str = "none"
    # Empty if that is only the default.
    pod_network_layers: dict[str, str] = field(default_factory=dict)
    # Those of the pod network's preset too. Each is like `179/tcp`, `30000-32767/udp` or `ipip`.
    firewall_ports: tuple[str, ...] = ()
    # No variable: those that the pod network's preset needs.
    kernel_modules: tuple[str, ...] = ()
    # A digest: the objects may hold Secrets, so they are read again when they are needed.
    manifests: str = ""
    manifest_layers: dict[str, str] = field(default_factory=dict)
    # A digest too. Once the cluster is observed, it covers the preset's version and values.
    charts: str = ""
    chart_layers: dict[str, str] = field(default_factory=dict)
    prune_manifests: bool = False
    # Only the kinds that are stated.
    keys: dict[str, tuple[str, ...]] = field(default_factory=dict)
    on_drift: str = "stop"
    waive_proofs: tuple[str, ...] = ()
    remove: tuple[str, ...] = ()
    rejoin: tuple[str, ...] = ()
    expect_plan: str = ""
    upgrade_path: tuple[Version, ...] = ()
    upgrade_trial: bool = False
    workers_skip_hops: bool = False
    max_unavailable: str = "1"
    # No variable: kubeadm_max_unavailable as the workers of each pool have it.
    pool_limits: dict[str, str] = field(default_factory=dict)
    pool_order: tuple[str, ...] = ()
    cluster_order: tuple[str, ...] = ()
    max_nodes: int | None = None
    stop_after: str = ""
    drain_timeout: int = 600
    drain_bypass_budgets: bool = False
    drain_unmanaged_pods: bool = False
    lock_timeout: int = 600
    join_timeout: int = 300
    ready_timeout: int = 240
    reboot_timeout: int = 900
    maintenance: str = ""
    kubeconfig_dest: str = ""
    confirm: tuple[str, ...] = ()
    backup_dir: str = ""
    backup_keep: int = 0
    backup_plaintext: bool = False
    # Only a mark that there is one, which is more than white space. It is read again when it is needed.
    backup_passphrase: str = ""
    restore_from: str = ""
    renew_within_days: int = 30
    renew_all: bool = False
    status_fails: tuple[str, ...] = ()
    metrics_dest: str = ""
    diagnose_dir: str = ""
    adopt_dir: str = ""
    adopt_overwrite: bool = False
    # No variable: where the API servers are to find the members on dedicated etcd hosts.
    etcd_endpoints: tuple[str, ...] = ()
    undefined: frozenset[str] = frozenset()
    # By the key of each owning variable, the digests of its layers.
    layers: dict[str, dict[str, str]] = field(default_factory=dict)

    def configuration(self, kind: str) -> Tree:
        return dict(getattr(self, OWNING_VARIABLES[kind]))

    def differences(self, other: ClusterIntent) -> list[str]:
        names = {each.name for each in fields(self) if getattr(self, each.name) != getattr(other, each.name)}
        return sorted(names.difference(_DERIVED, _PER_POOL) | (self.undefined ^ other.undefined))

    def for_adoption(self) -> ClusterIntent:
        kept = ("cluster", "cluster_order", "adopt_dir", "adopt_overwrite")
        return ClusterIntent(NO_VERSION, **{name: getattr(self, name) for name in kept})

    def batch_size(self, workers: int, pool: str = "") -> int:
        limit = self.pool_limits.get(pool, self.max_unavailable)
        number = int(limit.rstrip("%"))
        return max(1, workers * number // 100 if limit.endswith("%") else number)


def _max_unavailable(value: Any, where: str) -> str:
    if not re.fullmatch(r"[1-9][0-9]*|(100|[1-9][0-9]?)%", str(value).strip()):
        raise BallastError(f"{where} is {value!r}, but must be a number from 1, or a percentage such as 25%.")
    return str(value).strip()


def _max_nodes(value: Any, where: str) -> int:
    if not re.fullmatch(r"[1-9][0-9]{0,8}", str(value).strip()):
        raise BallastError(f"{where} is {value!r}, but must be a number from 1. For no limit, leave it out.")
    return int(value)


def _pool_order(value: Any, where: str) -> tuple[str, ...]:
    names = [
        values.pool_name(word, where) for word in values.words([value] if isinstance(value, int) else value, where)
    ]
    if len(set(names)) < len(names):
        raise BallastError(f"{where} names a pool twice. Give each one place.")
    return tuple(names)


def _round_name(value: Any, where: str) -> str:
    """Read a name as text. YAML's 2027 is accepted, but not 2027.10, which it would read as 2027.1."""
    return str(value) if isinstance(value, int) else values.text(value, where)


def cluster_name(value: Any, where: str) -> str:
    name = _round_name(value, where)
    if isinstance(value, bool) or not re.fullmatch(r"[A-Za-z0-9]([\w.-]{0,61}[A-Za-z0-9])?", name, re.ASCII):
        raise BallastError(f"{where} is {value!r}. Name a cluster with up to 63 letters, digits, '.', '_' and '-'.")
    return name


def _cluster_order(value: Any, where: str) -> tuple[str, ...]:
    names = [cluster_name(word, where) for word in values.words([value] if isinstance(value, int) else value, where)]
    if twice := next((name for name in names if names.count(name) > 1), None):
        raise BallastError(f"{where} names {twice} twice. Give each cluster one place.")
    return tuple(names)


def _set_of(parse: values.Parser[Any]) -> values.Parser[tuple[Any, ...]]:
    return lambda value, where: tuple(sorted({parse(word, where) for word in values.words(value, where)}))


def _status_fails(value: Any, where: str) -> tuple[str, ...]:
    with suppress(BallastError):
        return ("problems",) if values.boolean(value, where) else ()
    try:
        return _set_of(values.one_of("problems", "drift"))(value, where)
    except BallastError:
        raise BallastError(f"{where} is {value!r}, but must be true, false, or a list of problems and drift.") from None


def _versions(value: Any, where: str) -> tuple[Version, ...]:
    return tuple(sorted(values.version(item, where) for item in values.words(value, where)))


def read_pod_network(variables: Variables) -> str:
    return variables.last("pod_network", values.one_of("none", "routed", *presets.NAMES), "none")


def _configuration(variables: Variables, name: str, parse: Callable[[Any, str], Tree]) -> Tree:
    merged = variables.merged(name, parse)
    if len(json.dumps(merged)) > MAX_CONFIGURATION_BYTES:
        variables.problems.append(
            f"kubeadm_{name} is over {MAX_CONFIGURATION_BYTES // 1024} KiB, too much for a ConfigMap. Shorten it."
        )
        return {}
    return merged


def read_cluster_intent(
    variables: Variables, read_file: ReadFile, list_files: manifests.ListFiles = lambda name, _where: [name]
) -> ClusterIntent:
    version = variables.last("version", values.version, NO_VERSION)
    cluster = _configuration(variables, "cluster_configuration", normalise)
    stated = cluster.pop("kubernetesVersion", None)
    if stated and version != NO_VERSION and stated.removeprefix("v") != str(version):
        variables.problems.append(
            f"kubeadm_cluster_configuration has kubernetesVersion {stated}, but kubeadm_version is {version}. "
            "Remove it there: only kubeadm_version changes the version."
        )
    defaults = ClusterIntent(version)
    simple: dict[str, Callable[[Any, str], Any]] = {
        "cluster": cluster_name,
        "virtual_ip": values.address,
        "on_drift": values.one_of("stop", "keep", "overwrite"),
        "waive_proofs": _set_of(name_of),
        "maintenance": _round_name,
        "max_unavailable": _max_unavailable,
        "pool_order": _pool_order,
        "cluster_order": _cluster_order,
        "expect_plan": partial(approval.digest_for, Variables(variables.values).last("cluster", cluster_name, "")),
        "max_nodes": _max_nodes,
        "stop_after": stops.stop_after,
        "remove": _set_of(values.node_name),
        "rejoin": _set_of(values.node_name),
        "upgrade_path": _versions,
        "status_fails": _status_fails,
    }
    by_type = {bool: values.boolean, int: values.count, str: values.text}
    apart = ("pod_network", "manifests", "charts", "backup_passphrase")
    for each in fields(ClusterIntent):
        if each.name not in (*simple, *apart) and type(each.default) in by_type:
            simple[each.name] = by_type[type(each.default)]
    pod_network = read_pod_network(variables)
    preset, own_charts = presets.named(pod_network), presets.charts_of(pod_network)
    ports = [*variables.appended("firewall_ports", values.ports), *(preset.ports if preset else ())]
    return ClusterIntent(
        version=version,
        cluster_configuration=cluster,
        kubelet_configuration=_configuration(
            variables, "kubelet_configuration", partial(normalise_kubelet, is_later=version.minor > NEWEST_KNOWN_MINOR)
        ),
        kube_proxy_configuration=_configuration(variables, "kube_proxy_configuration", normalise_kube_proxy),
        pod_network=pod_network,
        pod_network_layers=variables.digests("pod_network"),
        manifests=manifests.digest_of(manifests.texts_of(manifests.read_sources(variables, read_file, list_files))),
        charts=charts.digest_of([*own_charts, *charts.read_charts(variables, read_file, own_charts)]),
        firewall_ports=tuple(sorted(set(ports))),
        kernel_modules=tuple(preset.kernel_modules if preset else ()),
        keys=read_keys(variables),
        confirm=tuple(sorted(set(variables.appended("confirm", values.texts)))),
        backup_passphrase="set" if variables.last("backup_passphrase", values.text, "") else "",
        chart_layers=variables.digests("charts"),
        manifest_layers=variables.digests("manifests"),
        undefined=frozenset(name for name in OWNING_VARIABLES.values() if not variables.is_defined(name)),
        layers={kind: variables.digests(name) for kind, name in OWNING_VARIABLES.items()},
        **{name: variables.last(name, parse, getattr(defaults, name)) for name, parse in simple.items()},
    )
