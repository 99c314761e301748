"""What the inventory asks of one host."""

from __future__ import annotations

import re
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any

from ...module_utils._base import layout
from ...module_utils._base.errors import BallastError
from ...module_utils._base.trees import FLAGS, Tree, as_list, flatten
from ...module_utils._base.versions import OLDEST_CONTAINERD, Version
from ...module_utils._config.cluster_schema import normalise_flags
from ...module_utils._config.validation import mapping, wrong_type
from ...module_utils._host.boot import ANY_KERNEL
from ...module_utils._packages.software import Source
from ...module_utils._schema.checks import Check
from ...module_utils._schema.host import Schedule
from . import values
from .backup_schedule import read_schedule
from .checks import read_checks, read_soak
from .cluster import ReadFile
from .files import File, read_files
from .proxy import Proxy, read_proxy
from .registries import Registry, read_registries, registry_host
from .variables import Variables

HOOKS = (
    *(f"{moment}_{event}" for event in ("join", "change", "remove") for moment in ("before", "after")),
    "maintenance",
)
KUBELET_TARGET = "kubeletconfiguration"
ADDON_TARGETS = {"corednsdeployment": "coredns", "kubeproxydaemonset": "kube-proxy"}
_OWNING_VARIABLES = (
    "node_labels",
    "node_taints",
    "kubelet_extra_args",
    "patches",
    "files",
    "containerd_configuration",
    "mirrors",
    "registries",
    "proxy",
    "backup_schedule",
)
_LABEL_PART = r"[A-Za-z0-9]([A-Za-z0-9._-]{0,61}[A-Za-z0-9])?"
_RELEASE = re.compile(r"\ufeff?v?(\d{1,4}\.\d{1,4}\.\d{1,4})", re.ASCII)
_EFFECTS = ("NoSchedule", "PreferNoSchedule", "NoExecute")

FindFile = Callable[[str, str], str]


@dataclass(frozen=True)
class HostIntent:
    name: str = ""
    address: str = ""
    pool: str = ""
    labels: dict[str, str] = field(default_factory=dict)
    # None leaves kubeadm's default, and an empty list does not.
    taints: list[dict[str, str]] | None = None
    kubelet_flags: Tree = field(default_factory=dict)
    patches: tuple[Tree, ...] = ()
    # The patches of type `flags`, as edits by component.
    flag_edits: Tree = field(default_factory=dict)
    files: tuple[File, ...] = ()
    hooks: dict[str, list[str]] = field(default_factory=dict)
    checks: tuple[Check, ...] = ()
    soak: int = 0
    reboot: str = "if_needed"
    # The release that it is pinned to, or `any`. Empty for the one that its next boot gets.
    kernel: str = ""
    backup_schedule: Schedule | None = None
    prepare: bool = True
    install_method: str = ""
    binaries_url: str = "https://dl.k8s.io/release"
    packages_url: str = "https://pkgs.k8s.io"
    helm_url: str = "https://get.helm.sh"
    containerd_url: str = "https://github.com/containerd/containerd/releases/download"
    runc_url: str = "https://github.com/opencontainers/runc/releases/download"
    key_url: str = ""
    old_signatures: bool = False
    registry_mirrors: dict[str, list[str]] = field(default_factory=dict)
    registries: dict[str, Registry] = field(default_factory=dict)
    proxy: Proxy = field(default_factory=Proxy)
    firewall: str = "check"
    containerd_version: Version | None = None
    containerd: Tree = field(default_factory=dict)
    ignore_preflight_errors: tuple[str, ...] = ()
    undefined: frozenset[str] = frozenset()
    # The digests of the layers of its owning variables.
    layers: dict[str, str] = field(default_factory=dict)

    def source(self, method_in_use: str | None) -> Source:
        """Say where its software comes from. A host keeps the method that it was installed by."""
        method = method_in_use or self.install_method or "packages"
        return Source(method, self.binaries_url, self.packages_url, self.key_url, self.old_signatures)


def _label_key(key: Any, where: str) -> str:
    if not re.fullmatch(rf"([a-z0-9]([a-z0-9.-]{{0,251}}[a-z0-9])?/)?{_LABEL_PART}", str(key)):
        raise BallastError(
            f"{where} has the key {key!r}, which Kubernetes would refuse. Write it like example.org/name."
        )
    return str(key)


def _label_value(value: Any, where: str) -> str:
    if not isinstance(value, str | int):
        raise wrong_type(value, where, "text")
    text = str(value).lower() if isinstance(value, bool) else str(value)
    if text and not re.fullmatch(_LABEL_PART, text):
        raise BallastError(
            f"{where} is {text!r}, which Kubernetes would refuse. Use up to 63 letters, digits, '.', '_' and '-'."
        )
    return text


def _labels(value: Any, where: str) -> Tree:
    return {
        _label_key(key, where): None if item is None else _label_value(item, f"{where}.{key}")
        for key, item in mapping(value, where).items()
    }


def _taint(entry: Any, where: str) -> dict[str, str]:
    if isinstance(entry, str):  # key=value:Effect, as kubectl writes it
        pair, _colon, effect = entry.strip().rpartition(":")
        entry = dict(zip(("key", "value"), pair.split("=", 1), strict=False), effect=effect)
    given = values.record(entry, where, "key", "value", "effect", required=("key", "effect"))
    if given["effect"] not in _EFFECTS:
        raise BallastError(f"{where} has the effect {given['effect']!r}, but it must be one of {', '.join(_EFFECTS)}.")
    value = "" if given.get("value") is None else _label_value(given["value"], f"{where}.value")
    return {"key": _label_key(given["key"], where), **({"value": value} if value else {}), "effect": given["effect"]}


def _taints(value: Any, where: str) -> list[dict[str, str]] | None:
    return [_taint(entry, f"{where}[{index}]") for index, entry in enumerate(values.words(value, where))]


def _kubelet_flags(value: Any, where: str) -> Tree:
    flags = normalise_flags(value, where)
    for name, given in flags.items():
        if not re.fullmatch(r"[\w.-]+", name, re.ASCII):
            raise BallastError(f"{where} has the flag name {name!r}. Use only letters, digits, '-', '_' and '.'.")
        if any(re.search(r"""[\s"'\\$`]""", text) for text in as_list(given)):
            raise BallastError(
                f"{where}.{name} holds a space, quote, backslash or dollar sign, which systemd would not pass on as "
                "it is. Use kubeadm_kubelet_configuration for this setting."
            )
    return flags


def _patch(entry: Any, where: str) -> Tree:
    given = values.record(entry, where, "target", "type", "patch", required=("target", "patch"))
    target = values.choice(given["target"], f"{where}.target", *layout.STATIC_PODS, KUBELET_TARGET, *ADDON_TARGETS)
    kinds = ("strategic", "merge", "json", *([FLAGS] if target in layout.STATIC_PODS else []))
    kind = values.choice(given.get("type") or "strategic", f"{where}.type", *kinds)
    patch = values.structure(given["patch"], f"{where}.patch")
    check: Callable[[Any, str], Any] = {"json": values.items, FLAGS: normalise_flags}.get(kind, mapping)
    return {"target": target, "type": kind, "patch": check(patch, f"{where}.patch")}


def _mirrors(value: Any, where: str) -> Tree:
    locations = ("binaries", "packages", "helm", "containerd", "runc", "signing_key")
    given = values.record(value, where, *locations, "old_signatures", "registries")
    parsed: Tree = {
        key: given[key] and values.mirror(given[key], f"{where}.{key}") for key in locations if key in given
    }
    if "old_signatures" in given:
        parsed["old_signatures"] = values.boolean(given["old_signatures"] or False, f"{where}.old_signatures")
    if "registries" in given:
        parsed["registries"] = given["registries"] and {}
    for registry, urls in mapping(given.get("registries") or {}, f"{where}.registries").items():
        place = f"{where}.registries.{registry}"
        registry_host(registry, place)
        parsed["registries"][registry] = urls and [values.mirror(url, place) for url in values.words(urls, place)]
    return parsed


def _containerd(value: Any, where: str) -> Tree:
    config = dict(mapping(value, where))
    for path, item in flatten(config).items():
        if isinstance(item, list) and None in item:
            raise BallastError(f"{where}.{'.'.join(path)} has a null in a list, which TOML cannot hold. Remove it.")
    if config.get("version") is not None:
        config["version"] = values.count(config["version"], f"{where}.version")
    return config


def _containerd_version(value: Any, where: str) -> Version | None:
    found = _RELEASE.fullmatch(str(value).strip())
    if not found or Version.parse(found[1]) < OLDEST_CONTAINERD:
        raise BallastError(
            f'{where} is {value!r}. Give a release from {OLDEST_CONTAINERD} on with all three parts, such as "2.3.4".'
        )
    return Version.parse(found[1])


def _hooks(variables: Variables, find_file: FindFile) -> dict[str, list[str]]:
    def parse(value: Any, where: str) -> list[tuple[str, str]]:
        return [
            (hook, find_file(values.text(name, f"{where}.{hook}"), f"{where}.{hook}"))
            for hook, names in values.record(value, where, *HOOKS).items()
            for name in as_list(names)
        ]

    hooks: dict[str, list[str]] = {}
    for hook, path in variables.appended("hooks", parse):
        hooks.setdefault(hook, []).append(path)
    return hooks


def _kernel(value: Any, where: str) -> str:
    release = values.text(value, where)
    if not re.fullmatch(rf"({ANY_KERNEL}|\d+\.\d+[\w.+~-]*)?", release):
        raise BallastError(f"{where} is {release!r}. Give a kernel release as `uname -r` prints it, or {ANY_KERNEL}.")
    return release


def _preflight_checks(value: Any, where: str) -> list[str]:
    names = values.texts(value, where)
    if "all" in map(str.lower, names):
        raise BallastError(f"{where} holds `all`, which would let kubeadm overwrite a working node. Name each check.")
    return names


def read_helm_url(variables: Variables) -> str:
    return str(variables.merged("mirrors", _mirrors).get("helm") or HostIntent.helm_url)


def read_host_intent(variables: Variables, read_file: ReadFile, find_file: FindFile) -> HostIntent:
    patches = variables.appended("patches", values.list_of(_patch))
    flag_edits: Tree = {}
    for patch in patches:
        if patch["type"] == FLAGS:
            flag_edits.setdefault(patch["target"], {FLAGS: {}})[FLAGS].update(patch["patch"])
    mirrors = variables.merged("mirrors", _mirrors)
    registry_mirrors = {registry: urls for registry, urls in (mirrors.get("registries") or {}).items() if urls}
    return HostIntent(
        name=variables.last("node_name", values.node_name, ""),
        address=variables.last("node_address", values.address, ""),
        pool=variables.last("pool", values.pool_name, ""),
        labels=variables.merged("node_labels", _labels),
        taints=variables.last("node_taints", _taints, None),
        kubelet_flags=variables.merged("kubelet_extra_args", _kubelet_flags),
        patches=tuple(patch for patch in patches if patch["type"] != FLAGS),
        flag_edits=flag_edits,
        files=tuple(file for file, _data in read_files(variables, read_file)),
        hooks=_hooks(variables, find_file),
        checks=read_checks(variables),
        soak=read_soak(variables),
        reboot=variables.last("reboot", values.one_of("if_needed", "always", "never"), "if_needed"),
        kernel=variables.last("kernel", _kernel, ""),
        backup_schedule=read_schedule(variables),
        prepare=variables.last("prepare_nodes", values.boolean, True),
        install_method=variables.last("install_method", values.one_of("packages", "binaries"), ""),
        binaries_url=mirrors.get("binaries") or HostIntent.binaries_url,
        packages_url=mirrors.get("packages") or HostIntent.packages_url,
        helm_url=mirrors.get("helm") or HostIntent.helm_url,
        containerd_url=mirrors.get("containerd") or HostIntent.containerd_url,
        runc_url=mirrors.get("runc") or HostIntent.runc_url,
        key_url=mirrors.get("signing_key") or "",
        old_signatures=bool(mirrors.get("old_signatures")),
        registry_mirrors=registry_mirrors,
        registries=read_registries(variables, read_file, registry_mirrors),
        proxy=read_proxy(variables),
        firewall=variables.last("firewall", values.one_of("check", "open", "ignore"), "check"),
        containerd_version=variables.last("containerd_version", _containerd_version, None),
        containerd=variables.merged("containerd_configuration", _containerd),
        ignore_preflight_errors=tuple(variables.appended("ignore_preflight_errors", _preflight_checks)),
        layers={layer: digest for name in _OWNING_VARIABLES for layer, digest in variables.digests(name).items()},
        undefined=frozenset(name for name in _OWNING_VARIABLES if not variables.is_defined(name)),
    )
