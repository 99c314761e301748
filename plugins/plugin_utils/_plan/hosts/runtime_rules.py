"""containerd configurations that would stop it, or that it would silently ignore."""

from __future__ import annotations

import tomllib
from collections.abc import Iterator
from contextlib import suppress

from ....module_utils._base import layout
from ....module_utils._base.text import listing
from ....module_utils._base.trees import Tree, dig
from ....module_utils._schema.host import Containerd
from ..._model.world import Host
from ..draft import Draft
from . import runtime

_OLD_CRI = "io.containerd.grpc.v1.cri"
_NEW_CRI = ("io.containerd.cri.v1.runtime", "io.containerd.cri.v1.images")
# What version 3 leaves under the old name.
_SERVER_SETTINGS = ("disable_tcp_service", "stream_", "enable_tls_streaming", "x509_key_pair_streaming")


def check(draft: Draft, host: Host, config: Tree) -> None:
    """Refuse if `config`, which is about to be written, would not work."""
    for problem in _problems(host, config):
        draft.plan.refuse(f"{host.alias}: {problem}")


def _problems(host: Host, config: Tree) -> Iterator[str]:
    found, path = host.facts.containerd or Containerd("", False, "", {}), layout.CONTAINERD_CONFIG
    version, is_old = config.get("version", 1), found.version.startswith("1.")
    short = [name for name in (*config.get("plugins", {}), *config.get("disabled_plugins", [])) if "." not in name]
    if version >= 2 and short:
        yield (
            f"{path} or the inventory has the short plugin name {listing(short)} of version 1, which would stop "
            "containerd. Write full names, such as io.containerd.grpc.v1.cri, and `version = 2`."
        )
    if version >= 3 and is_old:
        yield f"{path} would have version {version}, which containerd {found.version} cannot read. Use version 2."
    wanted = host.intent.containerd.get("plugins", {})
    ignored = [name for name in wanted if name in _NEW_CRI and is_old]
    if version >= 3:
        ignored += [f"{_OLD_CRI}.{key}" for key in wanted.get(_OLD_CRI, {}) if not key.startswith(_SERVER_SETTINGS)]
    if ignored:
        yield (
            f"containerd would ignore {listing(ignored)} of kubeadm_containerd_configuration in a file of version "
            f"{version}. Use the names that `containerd config default` prints there."
        )
    registry = dig(config, *runtime.schema_of(config).images, "registry") or {}
    if registry.get("config_path") and registry.get("mirrors"):
        yield (
            f"{path} would have registry.mirrors beside registry.config_path, which turns containerd's interface for "
            "the kubelet off. Move those mirrors to kubeadm_mirrors.registries."
        )
    yield from _lost_cgroup_driver(found, config)


def _lost_cgroup_driver(found: Containerd, config: Tree) -> Iterator[str]:
    """Find an import that undoes the driver. Before containerd 2, it replaces all of a plugin's settings."""
    setting = ("plugins", _OLD_CRI, "containerd", "runtimes", "runc", "options", "SystemdCgroup")
    naming = {}
    for source, text in found.imports.items() if found.version.startswith("1.") else ():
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
