"""Kubernetes versions, and the one table of what differs between them."""

from __future__ import annotations

import re
from dataclasses import dataclass, replace
from functools import cache
from typing import Any, NamedTuple

from .errors import BallastError

_VERSION = re.compile(r"v?(\d+)\.(\d+)\.(\d+)(?:[-+]\S*)?")


class Version(NamedTuple):
    major: int
    minor: int
    patch: int

    @classmethod
    def parse(cls, text: str) -> Version:
        """Read `1.34.3` or `v1.34.3`; a vendor's suffix such as `+build` or `-0` is ignored."""
        match = _VERSION.fullmatch(text.strip())
        if not match:
            raise BallastError(f'{text!r} is not a full version. Write all three parts, such as "1.34.3".')
        return cls(*map(int, match.groups()))

    def __str__(self) -> str:
        return f"{self.major}.{self.minor}.{self.patch}"

    @property
    def tag(self) -> str:
        return f"v{self}"

    @property
    def series(self) -> str:
        return f"{self.major}.{self.minor}"


@dataclass(frozen=True)
class Rules:
    """How one minor release behaves. The defaults are those of the oldest releases."""

    config_api: str = "v1beta2"
    # Whether kubeadm writes `kubelet-config` by default, and whether a feature gate can say otherwise.
    unversioned_kubelet_config: bool = False
    kubelet_config_gate: bool = False
    kubelet_patches: bool = False
    kubelet_skew: int = 2
    # The add-ons that kubeadm can patch in a phase of their own.
    addon_patch_targets: tuple[str, ...] = ()
    control_plane_taints: tuple[str, ...] = ("node-role.kubernetes.io/master",)
    cri_socket_annotation: bool = True
    upgrade_has_phases: bool = False
    # The lowest containerd that upstream recommends, per branch.
    containerd: tuple[str, ...] = ()
    needs_cri_v1: bool = False
    speaks_cri_v1: bool = False
    needs_containerd_2: bool = False
    refuses_cgroup_v1: bool = False
    oldest_etcd: str = "3.4.0"
    default_etcd_series: str = "3.4"
    registry: str = "k8s.gcr.io"
    admin_conf_is_master: bool = True
    # kubeadm's own feature gates that can no longer be turned off, and that it no longer knows.
    locked_gates: tuple[str, ...] = ()
    removed_gates: tuple[str, ...] = ()
    # Flags that an earlier kubeadm wrote, and that this kubelet rejects.
    removed_kubelet_flags: tuple[str, ...] = ()


_CONTROL_PLANE = "node-role.kubernetes.io/control-plane"

# What changed in each minor.
_CHANGES: dict[int, dict[str, Any]] = {
    22: {"config_api": "v1beta3", "default_etcd_series": "3.5"},
    23: {"kubelet_config_gate": True, "speaks_cri_v1": True},
    24: {"unversioned_kubelet_config": True, "control_plane_taints": (*Rules.control_plane_taints, _CONTROL_PLANE)},
    25: {
        "registry": "registry.k8s.io",
        "kubelet_config_gate": False,
        "kubelet_patches": True,
        "control_plane_taints": (_CONTROL_PLANE,),
    },
    26: {"needs_cri_v1": True},
    27: {"removed_kubelet_flags": ("container-runtime",)},
    28: {"kubelet_skew": 3},
    29: {"admin_conf_is_master": False},
    30: {"containerd": ("1.6.28", "1.7.13", "2.0.0")},
    31: {"config_api": "v1beta4", "containerd": ("1.6.34", "1.7.20", "2.0.0"), "oldest_etcd": "3.5.11"},
    32: {
        "upgrade_has_phases": True,
        "addon_patch_targets": ("corednsdeployment",),
        "containerd": ("1.6.36", "1.7.24", "2.0.1", "2.1.0"),
    },
    33: {"containerd": ("1.6.36", "1.7.24", "2.0.4", "2.1.0")},
    34: {
        "default_etcd_series": "3.6",
        "cri_socket_annotation": False,
        "containerd": ("1.6.39", "1.7.28", "2.0.6", "2.1.3"),
    },
    35: {
        "refuses_cgroup_v1": True,
        "containerd": ("1.7.28", "2.1.5", "2.2.0"),
        "removed_kubelet_flags": ("container-runtime", "pod-infra-container-image"),
    },
    36: {"oldest_etcd": "3.6.0", "containerd": ("2.2.0", "2.3.0"), "needs_containerd_2": True},
    37: {
        "default_etcd_series": "3.7",
        "containerd": ("2.3.0", "2.4.0"),
        "addon_patch_targets": ("corednsdeployment", "kubeproxydaemonset"),
    },
}
# The minors in which a gate was locked to true, and removed.
_GATES = {
    "IPv6DualStack": (23, 24),
    "UnversionedKubeletConfigMap": (25, 26),
    "EtcdLearnerMode": (32, 33),
    "WaitForAllControlPlaneComponents": (34, 35),
    "ControlPlaneKubeletLocalMode": (35, 36),
    "NodeLocalCRISocket": (36, 37),
    "PublicKeysECDSA": (37, 37),
}
_FLOW_CONTROL = ("FlowSchema", "PriorityLevelConfiguration")
_DEVICES = ("DeviceClass", "ResourceClaim", "ResourceClaimTemplate", "ResourceSlice")
# By minor, the beta APIs that it no longer serves, with the kinds that a manifest can hold. Those of minors after the
# newest known are as announced in k8s.io/api.
REMOVED_APIS: dict[int, dict[str, tuple[str, ...]]] = {
    22: {
        "admissionregistration.k8s.io/v1beta1": ("MutatingWebhookConfiguration", "ValidatingWebhookConfiguration"),
        "apiextensions.k8s.io/v1beta1": ("CustomResourceDefinition",),
        "apiregistration.k8s.io/v1beta1": ("APIService",),
        "certificates.k8s.io/v1beta1": ("CertificateSigningRequest",),
        "coordination.k8s.io/v1beta1": ("Lease",),
        "extensions/v1beta1": ("Ingress",),
        "networking.k8s.io/v1beta1": ("Ingress", "IngressClass"),
        "rbac.authorization.k8s.io/v1beta1": ("ClusterRole", "ClusterRoleBinding", "Role", "RoleBinding"),
        "scheduling.k8s.io/v1beta1": ("PriorityClass",),
        "storage.k8s.io/v1beta1": ("CSIDriver", "CSINode", "StorageClass", "VolumeAttachment"),
    },
    25: {
        "autoscaling/v2beta1": ("HorizontalPodAutoscaler",),
        "batch/v1beta1": ("CronJob",),
        "discovery.k8s.io/v1beta1": ("EndpointSlice",),
        "events.k8s.io/v1beta1": ("Event",),
        "node.k8s.io/v1beta1": ("RuntimeClass",),
        "policy/v1beta1": ("PodDisruptionBudget", "PodSecurityPolicy"),
    },
    26: {"autoscaling/v2beta2": ("HorizontalPodAutoscaler",), "flowcontrol.apiserver.k8s.io/v1beta1": _FLOW_CONTROL},
    27: {"storage.k8s.io/v1beta1": ("CSIStorageCapacity",)},
    29: {"flowcontrol.apiserver.k8s.io/v1beta2": _FLOW_CONTROL},
    32: {"flowcontrol.apiserver.k8s.io/v1beta3": _FLOW_CONTROL},
    34: {"admissionregistration.k8s.io/v1beta1": ("ValidatingAdmissionPolicy", "ValidatingAdmissionPolicyBinding")},
    37: {
        "networking.k8s.io/v1beta1": ("IPAddress", "ServiceCIDR"),
        "storage.k8s.io/v1beta1": ("VolumeAttributesClass",),
    },
    38: {"resource.k8s.io/v1beta1": _DEVICES},
    39: {"coordination.k8s.io/v1beta1": ("LeaseCandidate",), "resource.k8s.io/v1beta2": _DEVICES},
}
# The patch release that etcd must run before it leaves a minor.
ETCD_LAST_STOPS = {"3.5": Version(3, 5, 32), "3.6": Version(3, 6, 11)}
# Kubernetes' own images of etcd 3.6 before this one hold no tool that can restore.
FIRST_ETCD_IMAGE_WITH_ETCDUTL = Version(3, 6, 5)
# Patterns of the flags that each etcd minor rejects, alone or beside the successors that kubeadm writes.
ETCD_DROPPED_FLAGS = {
    "3.6": (
        "enable-v2",
        "experimental-enable-v2v3",
        "proxy*",
        "experimental-initial-corrupt-check",
        "experimental-watch-progress-notify-interval",
    ),
    "3.7": ("experimental-*",),
}
# From these releases on, the API server's certificate for kubelets has no group, and needs a binding of its own.
_KUBELET_CLIENT_BINDING_SINCE = {33: 12, 34: 8, 35: 5, 36: 1}
# For a host that has no containerd, and no package to give it one.
DEFAULT_CONTAINERD = Version(2, 3, 4)
OLDEST_CONTAINERD = Version(1, 6, 0)
# The runc that goes with containerd, from each of its minors on.
RUNC = {(1, 6): Version(1, 3, 6), (2, 3): Version(1, 4, 3)}
# Beside one minor at a time, upstream tests these.
_CONTAINERD_LEAPS = (("1.6", "2.0"), ("1.7", "2.0"), ("1.7", "2.3"))
OLDEST_MANAGED_MINOR = min(_CHANGES)
NEWEST_KNOWN_MINOR = max(_CHANGES)


@cache
def rules_for(version: Version) -> Rules:
    """Look up a version's rules. A minor newer than the table gets the newest."""
    rules = Rules(
        locked_gates=tuple(gate for gate, (locked, _removed) in _GATES.items() if locked <= version.minor),
        removed_gates=tuple(gate for gate, (_locked, removed) in _GATES.items() if removed <= version.minor),
    )
    for minor, changes in _CHANGES.items():
        if minor <= version.minor:
            rules = replace(rules, **changes)
    return rules


def runc_for(containerd: Version) -> Version:
    return RUNC[max(since for since in RUNC if since <= containerd[:2])]


def is_tested_containerd_hop(old: Version, new: Version) -> bool:
    is_step = old.major == new.major and new.minor - old.minor in (0, 1)
    return is_step or (old.series, new.series) in _CONTAINERD_LEAPS


def needs_kubelet_client_binding(version: Version) -> bool:
    since = _KUBELET_CLIENT_BINDING_SINCE
    return version.patch >= since[version.minor] if version.minor in since else version.minor > max(since)


def etcd_image_lacks_etcdutl(version: Version | None) -> bool:
    return bool(version and Version(3, 6, 0) <= version < FIRST_ETCD_IMAGE_WITH_ETCDUTL)
