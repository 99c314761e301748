"""Making a host fit to become a node."""

from __future__ import annotations

import os
from glob import glob
from importlib import import_module

from .._base import layout
from .._base.errors import BallastError
from .._base.trees import Tree, nest
from .._base.versions import Version
from .._base.waiting import wait_until
from .._config.documents import HAS_YAML
from .._config.merge import merge_patch
from .._config.toml import dump_toml
from .._files import originals
from .._kubeadm.render import Renderer
from .._packages import packages, software
from .._runtime import images
from . import kernel, system
from .jobs import Progress

CNI_DIR = "/opt/cni/bin"
_DISTRIBUTION_CNI_DIRS = ("/usr/lib/cni", "/usr/libexec/cni")


def install_prerequisites(*, runtime: bool, progress: Progress) -> bool:
    manager = packages.manager()
    programs = {"ip": "iproute2" if isinstance(manager, packages.Apt) else "iproute", "iptables": "iptables"}
    programs.update({"conntrack": manager.names["conntrack"], "modprobe": "kmod", "containerd": "containerd"})
    missing = [package for program, package in programs.items() if runtime and not system.which(program)]
    missing += [] if HAS_YAML else [manager.names["yaml"]]
    if missing:
        progress(f"installing {', '.join(missing)}")
        manager.install(missing)
    return bool(missing)


def install_kubernetes(source: software.Source, version: Version, progress: Progress) -> bool:
    outdated = set(software.versions().values()) != {version}
    if outdated:
        progress(f"installing Kubernetes {version} from {source.method}")
        source.install(version)
        software.discard_staged([])
    if not system.is_enabled(system.unit_state("kubelet")):
        system.enable("kubelet")
    return _provide_cni_plugins() or outdated


def _provide_cni_plugins() -> bool:
    """The kubelet's package brings them; plain binaries do not."""
    if os.path.exists(f"{CNI_DIR}/loopback"):
        return False
    if not any(map(os.path.isdir, _DISTRIBUTION_CNI_DIRS)):
        packages.manager().install([packages.manager().names["cni"]])
    os.makedirs(CNI_DIR, exist_ok=True)
    for plugin in (path for folder in _DISTRIBUTION_CNI_DIRS for path in glob(f"{folder}/*")):
        link = f"{CNI_DIR}/{os.path.basename(plugin)}"
        if not os.path.lexists(link):
            os.symlink(plugin, link)
    return True


def _current_runtime_config() -> Tree | None:
    """None before Python 3.11, where another spelling of the same settings costs one restart."""
    try:
        return dict(import_module("tomllib").loads(system.read_text(layout.CONTAINERD_CONFIG) or ""))
    except (ImportError, ValueError):
        return None


def configure_runtime(config: Tree, pause_path: list[str], renderer: Renderer) -> bool:
    """Only kubeadm knows which pause image it expects, so that one setting is filled in here."""
    if pause_path:
        config = merge_patch(config, nest([(tuple(pause_path), images.pause(renderer))]))
    restart_owed = f"{layout.RUN_DIR}/restart-containerd"  # outlives a kill between the write and the restart
    if config != _current_runtime_config() and system.read_text(layout.CONTAINERD_CONFIG) != dump_toml(config):
        originals.keep(layout.CONTAINERD_CONFIG)
        system.write_json(restart_owed, True)
        system.write(layout.CONTAINERD_CONFIG, dump_toml(config), 0o600)
    changed = start_runtime(restart=os.path.exists(restart_owed))
    system.remove(restart_owed)
    return changed


def start_runtime(*, restart: bool) -> bool:
    """Restarting containerd leaves its containers running."""
    changed = system.ensure_running("containerd", refresh="restart" if restart else None)

    def serves_cri() -> bool:
        rows = [line.split() for line in system.attempt("ctr", "plugins", "list", timeout=10).stdout.splitlines()]
        return any(row[:2] == ["io.containerd.grpc.v1", "cri"] and row[-1] == "ok" for row in rows)

    if changed and not wait_until(serves_cri, 15):
        raise BallastError(
            f"containerd does not serve the kubelet's interface. It says:\n{system.journal('containerd', 6)}"
        )
    return changed


def prepare_kernel(*, keep_swap: bool, ipv6: bool) -> bool:
    swapped = not keep_swap and kernel.disable_swap()
    return kernel.configure(ipv6=ipv6) or swapped
