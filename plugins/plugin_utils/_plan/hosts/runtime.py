"""containerd's configuration and registry mirrors. Whatever the inventory does not set is left as found."""

from __future__ import annotations

import hashlib
import tomllib
from dataclasses import dataclass

from ....module_utils._base import layout
from ....module_utils._base.errors import BallastError
from ....module_utils._base.trees import Path, Tree, dig, nest
from ....module_utils._config.merge import leaf_paths, merge_patch
from ....module_utils._config.toml import dump_toml
from ..._intent.files import File
from ..._intent.host import HostIntent
from ..._model.facts import Facts


@dataclass(frozen=True)
class Schema:
    runtime: Path
    images: Path
    pause: Path


_CRI = ("plugins", "io.containerd.grpc.v1.cri")
_IMAGES = ("plugins", "io.containerd.cri.v1.images")
# containerd 2 reads both. Version 2 is the only one that containerd 1 reads.
_VERSION_2 = Schema(_CRI, _CRI, (*_CRI, "sandbox_image"))
_VERSION_3 = Schema(("plugins", "io.containerd.cri.v1.runtime"), _IMAGES, (*_IMAGES, "pinned_images", "sandbox"))


def current_config(facts: Facts) -> Tree:
    try:
        return tomllib.loads(facts.containerd.config if facts.containerd else "")
    except tomllib.TOMLDecodeError as error:
        raise BallastError(f"{layout.CONTAINERD_CONFIG} is not valid TOML ({error}). Correct or delete it.") from None


def schema_of(config: Tree) -> Schema:
    return _VERSION_3 if config.get("version", 2) >= 3 else _VERSION_2


def _own_values(schema: Schema, facts: Facts, cgroup_driver: str) -> dict[Path, object]:
    """Return our defaults for a host that we prepare."""
    runc = (*schema.runtime, "containerd", "runtimes", "runc")
    return {
        (*runc, "runtime_type"): "io.containerd.runc.v2",
        (*runc, "options", "SystemdCgroup"): cgroup_driver == "systemd",
        (*schema.runtime, "cni", "bin_dir"): "/opt/cni/bin",
        schema.pause: facts.pause or None,
    }


def member_config(intent: HostIntent, facts: Facts, cgroup_driver: str) -> Tree:
    """Build a node's configuration. A setting that leaves the inventory gets our default, if we have one."""
    current = current_config(facts)
    own = {**_own_values(schema_of(current), facts, cgroup_driver), ("version",): current.get("version")}
    released = [tuple(path) for path in facts.record.containerd if dig(intent.containerd, *path) is None]
    config = merge_patch(merge_patch(current, nest((path, own.get(path)) for path in released)), intent.containerd)
    hosts_dir = (*schema_of(config).images, "registry", "config_path")
    if intent.registry_mirrors and not dig(config, *hosts_dir):
        config = merge_patch(
            config, nest([(("version",), config.get("version", 2)), (hosts_dir, layout.CONTAINERD_HOSTS_DIR)])
        )
    return config


def founding_config(intent: HostIntent, facts: Facts, cgroup_driver: str) -> tuple[Tree, Path]:
    """Build a joining host's configuration, and say where in it the pause image is still to be named."""
    config = member_config(intent, facts, cgroup_driver)
    schema = schema_of(config)
    runtime_type, driver, bin_dir, _pause = _own_values(schema, facts, cgroup_driver).items()
    essentials: list[tuple[Path, object]] = [
        (("version",), config.get("version", 2)),
        (runtime_type[0], dig(config, *runtime_type[0]) or runtime_type[1]),
        driver,
        # Docker's package turns the kubelet's interface off, and Debian's looks for plugins where no CNI puts them.
        (
            ("disabled_plugins",),
            [name for name in config.get("disabled_plugins", []) if "cri" not in name.split(".")] or None,
        ),
    ]
    plugins = dig(config, *schema.runtime, "cni") or {}
    if plugins.get("bin_dir", "/usr/lib/cni") == "/usr/lib/cni" and "bin_dirs" not in plugins:
        essentials.append(bin_dir)
    config = merge_patch(merge_patch(config, nest(essentials)), intent.containerd)
    return config, () if dig(intent.containerd, *schema.pause) else schema.pause


def owned_settings(intent: HostIntent) -> list[list[str]]:
    return sorted(map(list, leaf_paths(intent.containerd)))


def mirror_files(intent: HostIntent) -> list[File]:
    """Make each registry's hosts.toml. containerd reads these at each pull, so they need no restart."""
    files = []
    for registry, urls in sorted(intent.registry_mirrors.items()):
        text = dump_toml({"host": {url: {"capabilities": ["pull", "resolve"]} for url in urls}}).lstrip()
        dest = f"{layout.CONTAINERD_HOSTS_DIR}/{registry}/hosts.toml"
        files.append(File(dest, hashlib.sha256(text.encode()).hexdigest(), 0o600, text=text))
    return files
