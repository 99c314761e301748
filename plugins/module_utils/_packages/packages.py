"""The distribution's package manager."""

from __future__ import annotations

import io
import subprocess
import tarfile
from collections.abc import Sequence
from glob import glob

from .._base.errors import BallastError
from .._host import system
from .apt import Apt
from .dnf import Dnf
from .repository import Repository


def manager() -> Apt | Dnf:
    if system.which("apt-get"):
        return Apt()
    if system.which("dnf"):
        return Dnf()
    raise BallastError(
        "This host has neither apt nor dnf. Install containerd, kubeadm, kubelet, kubectl and PyYAML by other means, "
        "and set kubeadm_prepare_nodes to false."
    )


def install(names: Sequence[str]) -> bool:
    """Install packages, and translate the names that differ between distributions."""
    if names:
        found = manager()
        found.hide_login()
        found.install([found.names.get(name, name) for name in names])
    return bool(names)


def stage(repository: Repository, folder: str) -> None:
    """Fetch the packages, and unpack kubeadm beside them."""
    manager().hide_login()
    manager().stage(repository, folder)
    unpack("kubeadm", folder)


def unpack(name: str, folder: str) -> None:
    """Unpack one program from its staged package."""
    found = manager()
    with open(max(glob(f"{folder}/{name}[_-]*.{found.kind}")), "rb") as package:
        result = subprocess.run(found.to_tar, stdin=package, capture_output=True, check=False, env=system.environment())
    if result.returncode:
        raise BallastError(f"Cannot unpack the {name} package: {system.tail(result.stderr.decode(errors='replace'))}")
    with tarfile.open(fileobj=io.BytesIO(result.stdout)) as archive:
        program = archive.extractfile(f"./usr/bin/{name}")
        system.write(f"{folder}/{name}", program.read() if program else b"", 0o755)


def ensure_program(name: str) -> bool:
    """Install the package of that name if the program is missing."""
    return install([] if system.which(name) else [name])
