"""containerd configurations that would stop it, or that it would silently ignore."""

from __future__ import annotations

import tomllib
from collections.abc import Iterator
from contextlib import suppress

from ....module_utils._base import layout
from ....module_utils._base.text import listing
from ....module_utils._base.trees import Tree, dig
from ....module_utils._runtime import names
from ..._model.world import Host
from ..draft import Draft
from . import registries, runtime


def check(draft: Draft, host: Host, config: Tree) -> None:
    """Refuse if `config`, which is about to be written or to be read by another containerd, would not work."""
    verdict = host.facts.runtime.verdict
    for problem in list(_problems(host, config)) or filter(None, [verdict and verdict.objection]):
        draft.plan.refuse(f"{host.alias}: {problem}")


def check_hosts_dir(draft: Draft, host: Host, config: Tree) -> None:
    found = dig(config, *runtime.schema_of(config).at("registry", "config_path"))
    folders = [folder.rstrip("/") for folder in str(found).split(":")]
    if found and registries.files(host.intent, None) and layout.CONTAINERD_HOSTS_DIR not in folders:
        draft.plan.refuse(
            f"{host.alias}: containerd looks for mirrors and CAs in {found}, so it would ignore the inventory's. Set "
            f"registry.config_path to {layout.CONTAINERD_HOSTS_DIR} in kubeadm_containerd_configuration."
        )


def warn_if_unprepared(draft: Draft, host: Host) -> None:
    if not host.intent.prepare and (host.intent.containerd_version or registries.logins(host.intent)):
        draft.plan.warn(
            "kubeadm_containerd_version and the registries' logins have no effect where kubeadm_prepare_nodes is off."
        )


def _problems(host: Host, config: Tree) -> Iterator[str]:
    """Find what is known without asking containerd, or what it would accept and then fail at."""
    path, coming = layout.CONTAINERD_CONFIG, runtime.coming_version(host.intent, host.facts)
    version, is_old = config.get("version", 1), bool(coming and coming.major < 2)
    short = [name for name in (*config.get("plugins", {}), *config.get("disabled_plugins", [])) if "." not in name]
    if version >= 2 and short:
        yield (
            f"{path} or the inventory has the short plugin name {listing(short)} of version 1, which would stop "
            "containerd. Write full names, such as io.containerd.grpc.v1.cri, and `version = 2`."
        )
    if version >= 3 and is_old:
        yield f"{path} would have version {version}, which containerd {coming} cannot read. Use version 2."
    ignored = [".".join(key) for key in runtime.settings(host.intent, host.facts) if key[:2] == names.IMAGES]
    if is_old and ignored and version < 3:
        yield (
            f"containerd {coming} would ignore {listing(ignored)} of kubeadm_containerd_configuration. Delete that, "
            "or set kubeadm_containerd_version to a version that knows it."
        )
    schema = runtime.schema_of(config)
    registry = dig(config, *schema.at("registry")) or {}
    if registry.get("mirrors") and (registry.get("config_path") or str(coming) in ("2.2.0", "2.2.1")):
        yield (
            f"{path} would have registry.mirrors beside registry.config_path, which turns containerd's interface for "
            "the kubelet off. Move those mirrors to kubeadm_mirrors.registries."
        )
    default = dig(config, *schema.at("containerd", "default_runtime_name")) or "runc"
    imports = host.facts.containerd.imports if host.facts.containerd else {}
    if default != "runc" and not imports and not dig(config, *schema.handler(str(default))):
        yield f"{path} would name {default} as the default runtime, but has no such runtime. Define it."
    if is_old:
        yield from _lost_cgroup_driver(imports, config)


def _lost_cgroup_driver(imports: dict[str, str], config: Tree) -> Iterator[str]:
    """Find an import that undoes the driver. Before containerd 2, it replaces all of a plugin's settings."""
    setting = (*names.OLD, "containerd", "runtimes", "runc", "options", "SystemdCgroup")
    naming = {}
    for source, text in imports.items():
        with suppress(tomllib.TOMLDecodeError):  # containerd says so itself
            theirs = tomllib.loads(text)
            if dig(theirs, *setting[:2]) is not None:
                naming[source] = bool(dig(theirs, *setting))
    for source, uses_systemd in list(naming.items())[-1:]:
        if dig(config, *setting) not in (None, uses_systemd):
            yield (
                f"{source} replaces all of containerd's settings for the kubelet, and so its cgroup driver, which "
                f"would keep restarting pods. Set SystemdCgroup to {str(not uses_systemd).lower()} there too."
            )
