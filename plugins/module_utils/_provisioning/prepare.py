"""Making a host fit to become a node."""

from __future__ import annotations

import os
import site
import sys
from glob import glob

from .._base.versions import Version
from .._config.documents import HAS_YAML
from .._host import system
from .._host.jobs import Progress
from .._packages import packages, software
from . import kernel, swap
from .drift import Needs

CNI_DIR = "/opt/cni/bin"
_DISTRIBUTION_CNI_DIRS = ("/usr/lib/cni", "/usr/libexec/cni")
_PROGRAMS = {
    "ip": "ip",
    "iptables": "iptables",
    "conntrack": "conntrack",
    "modprobe": "kmod",
    "containerd": "containerd",
}


def install_prerequisites(*, runtime: bool, progress: Progress) -> bool:
    missing = [package for program, package in _PROGRAMS.items() if runtime and not system.which(program)]
    missing += [] if HAS_YAML else ["yaml"]
    if missing:
        progress(f"installing {', '.join(missing)}")
    return packages.install(missing)


def foreign_python() -> str:
    """Return this interpreter's path, if the distribution's packages do not install into it."""
    is_own = os.path.realpath(sys.executable) == os.path.realpath("/usr/bin/python3") and "/usr" in site.PREFIXES
    return "" if is_own or "/usr/lib/python3/dist-packages" in site.getsitepackages() else sys.executable


def install_kubernetes(source: software.Source, version: Version, progress: Progress) -> bool:
    outdated = set(software.versions().values()) != {version}
    if outdated:
        progress(f"installing Kubernetes {version} from {source.method}")
        source.install(version)
        software.discard_staged([])
    if not system.is_enabled(system.unit_state("kubelet")):
        system.enable("kubelet")
    return _provide_cni_plugins(source, version) or outdated


def _provide_cni_plugins(source: software.Source, version: Version) -> bool:
    """Install the CNI plugins if they are missing. The kubelet's package brings them; plain binaries do not."""
    if os.path.exists(f"{CNI_DIR}/loopback"):
        return False
    if not any(map(os.path.isdir, _DISTRIBUTION_CNI_DIRS)):
        source.install_cni_plugins(version)
    os.makedirs(CNI_DIR, exist_ok=True)
    for plugin in (path for folder in _DISTRIBUTION_CNI_DIRS for path in glob(f"{folder}/*")):
        link = f"{CNI_DIR}/{os.path.basename(plugin)}"
        if not os.path.lexists(link):
            os.symlink(plugin, link)
    return True


def prepare_kernel(needs: Needs) -> bool:
    had_swap = needs.no_swap and (system.swap_is_on() or bool(swap.at_boot()))
    return any([had_swap and swap.comment_out(), kernel.provide(needs)])
