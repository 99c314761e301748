"""The shared configuration that the cluster should have: what it has, with the inventory's fields laid over it."""

from __future__ import annotations

import ipaddress
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import cached_property
from typing import NamedTuple

from ....module_utils._base import layout
from ....module_utils._base.errors import BallastError
from ....module_utils._base.trees import Path, Tree, dig, flatten, nest
from ....module_utils._base.versions import Version, rules_for
from ....module_utils._config.cluster import without_empty_sections
from ....module_utils._config.merge import deletion_patch, merge_patch
from ....module_utils._config.migrations import migration_patch, obsolete_gates
from ....module_utils._keys import kinds
from ....module_utils._pki.keyrings import ENCRYPTION
from ....module_utils._schema.record import Record
from ..._intent.cluster import OWNING_VARIABLES, ClusterIntent
from ..._intent.host import HostIntent
from ..._model.view import Stored
from ..._model.world import Host, World, stored_in

_POD_SUBNETS = {4: "10.244.0.0/16", 6: "fd00:10:244::/56"}
_IPV6_SERVICE_SUBNET = "fd00:10:96::/112"
LOCAL_ENDPOINT = layout.host_port("127.0.0.1", layout.BALANCER_PORT)
_ETCD_PIN = ("etcd", "local", "imageTag")
# What of the inventory's shared settings reaches a dedicated etcd host.
_FOR_ETCD_HOSTS = (
    *("etcd", "imageRepository", "certificatesDir"),
    *("encryptionAlgorithm", "certificateValidityPeriod", "caCertificateValidityPeriod"),
)
_OF_THE_MACHINE = (
    "cgroupDriver",
    "failCgroupV1",
    "failSwapOn",
    "resolvConf",
    "evictionHard",
    "imageGCHighThresholdPercent",
)
# With no API server to ask who may call, its kubelet takes no calls.
_STANDALONE = {
    "enableServer": False,
    "authentication": {"webhook": {"enabled": False}},
    "authorization": {"mode": "AlwaysAllow"},
}
ADDON_SWITCHES = {"coredns": ("dns", "disabled"), "kube-proxy": ("proxy", "disabled")}


class Networking(NamedTuple):
    """That section of a ClusterConfiguration, with kubeadm's defaults."""

    service_subnet: str = "10.96.0.0/12"
    pod_subnet: str = ""
    dns_domain: str = "cluster.local"

    @classmethod
    def of(cls, cluster: Tree) -> Networking:
        stated, default = cluster.get("networking") or {}, cls()
        return cls(
            stated.get("serviceSubnet") or default.service_subnet,
            stated.get("podSubnet") or default.pod_subnet,
            stated.get("dnsDomain") or default.dns_domain,
        )

    @property
    def pod_subnets(self) -> list[str]:
        return [part.strip() for part in self.pod_subnet.split(",") if part.strip()]


def pki_dir_in(cluster: Tree) -> str:
    return str(cluster.get("certificatesDir") or layout.DEFAULT_PKI_DIR)


def cert_sans_in(cluster: Tree) -> list[str]:
    return list(dig(cluster, "apiServer", "certSANs") or [])


def etcd_pin(cluster: Tree) -> Version | None:
    try:
        return Version.parse(dig(cluster, *_ETCD_PIN) or "")
    except BallastError:
        return None


def families_of(text: str | None) -> list[int]:
    """Return 4 or 6 for each address or range of a list with commas."""
    return [6 if ":" in part else 4 for part in (text or "").split(",") if part.strip()]


def _founding_families(world: World) -> list[int]:
    """Return the IP versions of the inventory's subnets, or else that of the control plane's addresses."""
    stated = world.intent.cluster_configuration.get("networking") or {}
    addresses = [
        address
        for host in world.control_planes
        if host.observed
        for address in ([host.intent.address] if host.intent.address else host.address_candidates(""))
    ]
    of_hosts = [min(families_of(",".join(addresses)), default=4)]
    return families_of(stated.get("serviceSubnet") or stated.get("podSubnet")) or of_hosts


def founding_config(world: World) -> Stored:
    """Return a new cluster's defaults. The inventory does not own these fields."""
    intent, families = world.intent, _founding_families(world)
    endpoint = layout.host_port(intent.virtual_ip, layout.BALANCER_PORT) if intent.virtual_ip else LOCAL_ENDPOINT
    cluster: Tree = {"kubernetesVersion": intent.version.tag, "controlPlaneEndpoint": endpoint}
    if intent.cluster:
        cluster["clusterName"] = intent.cluster
    if families[0] == 6:
        cluster["networking"] = {"serviceSubnet": _IPV6_SERVICE_SUBNET}
    if intent.pod_network != "none":
        cluster.setdefault("networking", {})["podSubnet"] = ",".join(_POD_SUBNETS[family] for family in families)
    if intent.keys.get(kinds.ENCRYPTION, [kinds.INITIAL])[0] != kinds.INITIAL:
        pki = pki_dir_in(intent.cluster_configuration).rstrip("/")
        cluster["apiServer"] = {"extraArgs": {ENCRYPTION: f"{pki}/{kinds.ENCRYPTION_FILE}"}}
    return Stored(cluster, rules_for(intent.version).config_api, kube_proxy={})


def filled_in(kind: str, cluster: Tree) -> Tree:
    """Return what kubeadm puts into empty fields of the kubelet's or kube-proxy's configuration, on all hosts."""
    networking = Networking.of(cluster)
    if kind == "kube_proxy":
        connection = {"kubeconfig": "/var/lib/kube-proxy/kubeconfig.conf"}
        everywhere = "::" if families_of(networking.service_subnet)[:1] == [6] else "0.0.0.0"
        pods = dig(cluster, "networking", "podSubnet")
        return {"bindAddress": everywhere, "clientConnection": connection, "clusterCIDR": pods}
    servers = None
    with suppress(ValueError, IndexError):  # the checks refuse such a subnet
        services = networking.service_subnet.partition(",")[0]
        servers = [str(ipaddress.ip_network(services.strip(), strict=False)[10])]
    return {
        "authentication": {
            "anonymous": {"enabled": False},
            "webhook": {"enabled": True},
            "x509": {"clientCAFile": f"{pki_dir_in(cluster)}/ca.crt"},
        },
        "authorization": {"mode": "Webhook"},
        "cgroupDriver": "systemd",
        "clusterDNS": servers,
        "clusterDomain": networking.dns_domain,
        "rotateCertificates": True,
        "staticPodPath": layout.MANIFEST_DIR,
    }


_FILLED_PATHS = {
    "kubelet": {*flatten(filled_in("kubelet", {})), ("containerRuntimeEndpoint",)},
    "kube_proxy": set(flatten(filled_in("kube_proxy", {}))),
}


@dataclass(frozen=True)
class Goal:
    intent: ClusterIntent
    stored: Stored
    version: Version
    # On the way to a later version, deletions apply at once and new values wait: either may suit only one end.
    final: bool = True
    etcd_only: bool = False
    # The release that a new control-plane node tries. A member keeps its own stage until a step moves it.
    trial: Version | None = None

    def of(self, host: Host) -> Goal:
        return self.on_etcd_host(host.facts.record) if host.etcd_only and not self.etcd_only else self

    def on_etcd_host(self, record: Record | None = None) -> Goal:
        """Return an etcd host's goal. It reads no ConfigMap, so in mid-upgrade its record says what it has."""
        cluster, kubelet = self.intent.cluster_configuration, self.intent.kubelet_configuration
        # It needs some CA to start, and this host has only etcd's.
        authority = layout.key_pair(pki_dir_in(cluster), "etcd-ca")[0]
        standalone = merge_patch(_STANDALONE, {"authentication": {"x509": {"clientCAFile": authority}}})
        intent = replace(
            self.intent,
            cluster_configuration={name: cluster[name] for name in _FOR_ETCD_HOSTS if name in cluster},
            kubelet_configuration={
                **{name: kubelet[name] for name in _OF_THE_MACHINE if name in kubelet},
                **standalone,
            },
            kube_proxy_configuration={},
            etcd_endpoints=(),
        )
        stored = (stored_in(record) if record and not self.final else None) or Stored(
            {"kubernetesVersion": self.version.tag}
        )
        return replace(self, intent=intent, stored=stored, etcd_only=True)

    def patches(self, host: HostIntent) -> tuple[Tree, ...]:
        return tuple(patch for patch in host.patches if patch["target"] == layout.ETCD or not self.etcd_only)

    def fields(self, kind: str) -> dict[Path, object]:
        """Return the inventory's fields, less those that this version has outgrown."""
        wanted = self.intent.configuration(kind)
        fields = flatten(wanted)
        if kind != "cluster":  # a pasted document has empty values that kubeadm is meant to fill in
            return {
                path: value
                for path, value in fields.items()
                if value not in ("", []) or path not in _FILLED_PATHS[kind]
            }
        dropped: list[Path] = [("featureGates", gate) for gate in obsolete_gates(wanted, self.version)]
        has_switches = rules_for(self.version).config_api >= "v1beta4"
        dropped += [("apiServer", "timeoutForControlPlane")] if has_switches else list(ADDON_SWITCHES.values())
        if self.intent.etcd_endpoints:
            dropped += [path for path in fields if path[0] == "etcd"]
        return {**{path: value for path, value in fields.items() if path not in dropped}, **self._way_to_etcd_hosts()}

    def _way_to_etcd_hosts(self) -> dict[Path, object]:
        if not self.intent.etcd_endpoints:
            return {}
        pki = self.intent.cluster_configuration.get("certificatesDir") or pki_dir_in(self.stored.cluster)
        files = (layout.key_pair(pki, "etcd-ca")[0], *layout.key_pair(pki, "apiserver-etcd-client"))
        external = dict(zip(("caFile", "certFile", "keyFile"), files, strict=True))
        return flatten({"etcd": {"external": {"endpoints": list(self.intent.etcd_endpoints), **external}}})

    def _due(self, kind: str) -> dict[Path, object]:
        """Return the fields that apply now: in mid-upgrade, only those that this minor version needs."""
        wanted, rules = self.fields(kind), rules_for(self.version)
        if self.final:
            return wanted
        early: list[Path] = [("failCgroupV1",)] if kind == "kubelet" and rules.refuses_cgroup_v1 else []
        if kind == "cluster":
            old, new = etcd_pin(self.stored.cluster), etcd_pin(self.intent.cluster_configuration)
            holds_back = new and new < Version.parse(f"{rules.default_etcd_series}.0")
            is_overdue = old and old < Version.parse(rules.oldest_etcd)
            early += [*([_ETCD_PIN] if holds_back or is_overdue else []), *ADDON_SWITCHES.values()]
        return {path: wanted[path] for path in early if path in wanted}

    def owned(self, kind: str) -> list[Path]:
        wanted = self.fields(kind)
        return sorted({*self._due(kind), *(path for path in self.stored.owned(kind) if path in wanted)})

    def patch(self, kind: str) -> Tree:
        wanted = self.fields(kind)
        deleted = [path for path in self.stored.owned(kind) if path not in wanted]
        settings = self._due(kind).items()
        migrations = flatten(migration_patch(self.stored.cluster, self.version)) if kind == "cluster" else {}
        fills = flatten(filled_in(kind, self.config("cluster"))) if deleted and kind != "cluster" else {}
        refilled = [(path, fills[path]) for path in deleted if path in fills]
        return nest([*flatten(deletion_patch(deleted)).items(), *refilled, *migrations.items(), *settings])

    @cached_property
    def _configs(self) -> dict[str, Tree]:
        return {}

    def config(self, kind: str) -> Tree:
        """Return a shared configuration. Every host asks for it, so all get one object, which they must not change."""
        if kind not in self._configs:
            self._configs[kind] = self._merged(kind)
        return self._configs[kind]

    def _merged(self, kind: str) -> Tree:
        merged = merge_patch(self.stored.configuration(kind), self.patch(kind))
        return (
            {**without_empty_sections(merged), "kubernetesVersion": self.version.tag} if kind == "cluster" else merged
        )

    @property
    def pki_dir(self) -> str:
        return pki_dir_in(self.config("cluster")).rstrip("/")

    def all_owned(self) -> dict[str, list[list[str]]]:
        return {kind: [list(path) for path in self.owned(kind)] for kind in OWNING_VARIABLES}

    def disabled_addons(self) -> list[str]:
        configs = (self.intent.cluster_configuration, self.config("cluster"))
        return [name for name, path in ADDON_SWITCHES.items() if any(dig(config, *path) for config in configs)]

    def owned_in(self, component: str) -> list[Path]:
        """List the paths in a component's tree that the inventory's shared settings decide."""
        if component == layout.KUBELET:
            return list(self.fields("kubelet"))
        section = dig(self.intent.cluster_configuration, *layout.CONFIG_SECTIONS[component]) or {}
        container = ("spec", "containers", component)
        volumes = section.get("extraVolumes") or {}
        return [
            *(("flags", name) for name in section.get("extraArgs") or {}),
            *((*container, "env", name) for name in section.get("extraEnvs") or {}),
            *(("spec", "volumes", name) for name in volumes),
            *((*container, "volumeMounts", volume.get("mountPath", "")) for volume in volumes.values()),
            *([(*container, "image")] if section.get("imageTag") else []),
        ]
