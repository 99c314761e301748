"""ClusterConfiguration in a neutral form that is the same for every kubeadm API version.

It has no apiVersion or kind. `extraArgs` maps a name to text, or to a list for a repeated flag.
`extraVolumes` and `extraEnvs` map a name to the rest of its entry. So a merge patch merges them by name.
"""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from typing import Any

from .._base.errors import BallastError
from .._base.trees import Tree
from .cluster_schema import normalise
from .meaning import canonical, same_value, without_defaults
from .merge import deletion_patch, merge_patch
from .validation import without_header

__all__ = [
    "api_of",
    "cluster_meaning",
    "drop_inexpressible",
    "from_neutral",
    "normalise",
    "require_expressible",
    "same_cluster_config",
    "to_neutral",
    "to_stored",
    "without_empty_sections",
]

_GROUP = "kubeadm.k8s.io"
_APIS = ("v1beta2", "v1beta3", "v1beta4")
_COMPONENTS = (("apiServer",), ("controllerManager",), ("scheduler",), ("etcd", "local"))
# The fields that only some API versions have.
_ONLY_IN: dict[tuple[str, ...], tuple[str, ...]] = {
    ("useHyperKubeImage",): ("v1beta2",),
    ("dns", "type"): ("v1beta2",),
    ("apiServer", "timeoutForControlPlane"): ("v1beta2", "v1beta3"),
    ("dns", "disabled"): ("v1beta4",),
    ("proxy",): ("v1beta4",),
    ("encryptionAlgorithm",): ("v1beta4",),
    ("certificateValidityPeriod",): ("v1beta4",),
    ("caCertificateValidityPeriod",): ("v1beta4",),
    ("etcd", "external", "httpEndpoints"): ("v1beta4",),
    **{(*component, "extraEnvs"): ("v1beta4",) for component in _COMPONENTS},
}
_IMAGE = {"imageRepository": "", "imageTag": ""}
_DEFAULTS = {
    "apiServer": {"timeoutForControlPlane": "4m", "extraArgs": {"authorization-mode": "Node,RBAC"}},
    "caCertificateValidityPeriod": "87600h",
    "certificateValidityPeriod": "8760h",
    "certificatesDir": ("", "/etc/kubernetes/pki"),
    "clusterName": ("", "kubernetes"),
    "controlPlaneEndpoint": "",
    "dns": {**_IMAGE, "disabled": False, "type": ("", "CoreDNS")},
    "encryptionAlgorithm": ("", "RSA-2048"),
    "etcd": {
        "local": {**_IMAGE, "dataDir": ("", "/var/lib/etcd")},
        "external": {"caFile": "", "certFile": "", "keyFile": ""},
    },
    "imageRepository": ("", "registry.k8s.io"),
    "networking": {"dnsDomain": ("", "cluster.local"), "serviceSubnet": ("", "10.96.0.0/12"), "podSubnet": ""},
    "proxy": {"disabled": False},
    "useHyperKubeImage": False,
}


def api_of(stored: Mapping[str, Any]) -> str:
    group, _slash, api = str(stored.get("apiVersion")).partition("/")
    if group != _GROUP or api not in _APIS:
        raise BallastError(
            f"The ClusterConfiguration has apiVersion {stored.get('apiVersion')}, but only {', '.join(_APIS)} "
            "are understood. Convert it with `kubeadm config migrate`, or upgrade this collection."
        )
    return api


def to_neutral(stored: Mapping[str, Any]) -> Tree:
    neutral = merge_patch({}, without_header(stored))
    for path, component in _components(neutral):
        for field in ("extraArgs", "extraVolumes", "extraEnvs"):
            entries = component.get(field)
            if entries is None or isinstance(entries, dict):
                continue
            if not isinstance(entries, list) or not all(isinstance(one, dict) and "name" in one for one in entries):
                raise BallastError(
                    f"{'.'.join(path)}.{field} in the stored ClusterConfiguration is not a list of named entries. "
                    "Correct it with `kubectl -n kube-system edit configmap kubeadm-config`."
                )
            if field == "extraArgs":
                component[field] = _flag_map(entries)
            else:
                named = {one.pop("name"): one for one in entries}
                component[field] = {
                    name: one or {"value": ""} for name, one in named.items() if one or field == "extraEnvs"
                }
    return neutral


def without_empty_sections(neutral: Mapping[str, Any]) -> Tree:
    """Drop the empty volumes, variables and etcd sections that deletions leave. kubeadm would take them as real."""
    kept = merge_patch({}, neutral)
    for _path, component in _components(kept):
        for field in component.keys() & {"extraVolumes", "extraEnvs"}:
            component[field] = {name: entry for name, entry in component[field].items() if canonical(entry)}
    etcd = kept.get("etcd", {})
    for kind in ("external", "local"):
        if kind in etcd and not canonical(etcd[kind]) and (kind == "external" or "external" in etcd):
            del etcd[kind]
    return kept


def from_neutral(neutral: Mapping[str, Any], api: str) -> Tree:
    require_expressible(neutral, api)
    return to_stored(drop_inexpressible(neutral, api), api)


def to_stored(neutral: Mapping[str, Any], api: str) -> Tree:
    """Convert like from_neutral, but pass through fields that this API version does not know."""
    stored = {"apiVersion": f"{_GROUP}/{api}", "kind": "ClusterConfiguration", **without_empty_sections(neutral)}
    for _path, component in _components(stored):
        if api_of(stored) == "v1beta4" and "extraArgs" in component:
            component["extraArgs"] = [
                {"name": name, "value": value}
                for name, values in component["extraArgs"].items()
                for value in (values if isinstance(values, list) else [values])
            ]
        for field in ("extraVolumes", "extraEnvs"):
            if field in component:
                component[field] = [{"name": name, **entry} for name, entry in component[field].items()]
    return stored


def require_expressible(neutral: Mapping[str, Any], api: str) -> None:
    """Refuse what this API version cannot express. Deletions always pass, so a patch can be checked too."""
    neutral = merge_patch({}, neutral)
    for path, apis in _ONLY_IN.items():
        if api not in apis and _at(neutral, path) not in (None, {}):
            advice = "Remove it, or upgrade the cluster first." if apis[0] > api else "Remove it."
            raise BallastError(
                f"{'.'.join(path)} cannot be expressed in kubeadm's {api} configuration, "
                f"only in {' and '.join(apis)}. {advice}"
            )
    for path, flags, name in _repeated_flags(neutral):
        if api != "v1beta4":
            raise BallastError(
                f"{'.'.join(path)}.extraArgs.{name} has {len(flags[name])} values, but kubeadm's {api} configuration "
                "cannot repeat a flag. Give one value, or upgrade the cluster first."
            )


def drop_inexpressible(neutral: Mapping[str, Any], api: str) -> Tree:
    """Drop what this API version cannot express. Where a flag cannot be repeated, its last value stays."""
    lost = [path for path, apis in _ONLY_IN.items() if api not in apis and _at(neutral, path) is not None]
    kept = merge_patch(neutral, deletion_patch(lost))
    if api != "v1beta4":
        for _path, flags, name in _repeated_flags(kept):
            flags[name] = flags[name][-1]
    return kept


def cluster_meaning(neutral: Mapping[str, Any]) -> Tree:
    """Return the configuration without kubeadm's defaults, to be compared with same_value."""
    meaning = without_defaults(without_empty_sections(neutral), _DEFAULTS)
    if "kubernetesVersion" in meaning:
        meaning["kubernetesVersion"] = str(meaning["kubernetesVersion"]).removeprefix("v")
    for _path, component in _components(meaning):
        for field in ("certSANs", "serverCertSANs", "peerCertSANs"):
            component[field] = sorted({str(name).lower() for name in component.get(field, [])})
        component["extraVolumes"] = {
            name: without_defaults(volume, {"readOnly": False, "pathType": ""})
            for name, volume in component.get("extraVolumes", {}).items()
        }
        # The prefix keeps a variable's text from being read as a duration.
        component["extraEnvs"] = {
            name: {**entry, "value": f"={entry.get('value', '')}"}
            for name, entry in component.get("extraEnvs", {}).items()
        }
    return meaning


def same_cluster_config(a: Mapping[str, Any], b: Mapping[str, Any]) -> bool:
    return same_value(cluster_meaning(a), cluster_meaning(b))


def _at(config: Any, path: tuple[str, ...]) -> Any:
    for key in path:
        config = config.get(key) if isinstance(config, Mapping) else None
    return config


def _components(config: Mapping[str, Any]) -> Iterator[tuple[tuple[str, ...], Tree]]:
    for path in _COMPONENTS:
        component = _at(config, path)
        if isinstance(component, dict):
            yield path, component


def _repeated_flags(neutral: Mapping[str, Any]) -> Iterator[tuple[tuple[str, ...], Tree, str]]:
    for path, component in _components(neutral):
        flags = component.get("extraArgs") or {}
        yield from ((path, flags, name) for name, value in flags.items() if isinstance(value, list))


def _flag_map(entries: list[Tree]) -> Tree:
    flags: dict[str, list[str]] = {}
    for entry in entries:
        flags.setdefault(entry["name"], []).append("" if entry.get("value") is None else entry["value"])
    return {name: values[0] if len(values) == 1 else values for name, values in flags.items()}
