"""The distribution's package manager, and the Kubernetes repository for it."""

from __future__ import annotations

import io
import os
import subprocess
import tarfile
import tempfile
from collections.abc import Sequence
from glob import glob

from .._base.errors import BallastError
from .._base.layout import BINARIES, MANAGED_MARK
from .._base.versions import Version
from .._files import originals
from .._host import system
from . import downloads

_UNATTENDED = {"DEBIAN_FRONTEND": "noninteractive"}


def repository_url(mirror: str, version: Version, kind: str) -> str:
    return f"{mirror}/core:/stable:/v{version.series}/{kind}/"


class Apt:
    _SOURCE = "/etc/apt/sources.list.d/kubernetes.list"
    _KEY = "/etc/apt/keyrings/kubernetes.asc"
    names = {"yaml": "python3-yaml", "cni": "containernetworking-plugins", "conntrack": "conntrack"}  # noqa: RUF012

    def _apt(self, *arguments: str) -> None:
        options = [
            "--yes",
            "-qq",
            "-oDPkg::Lock::Timeout=300",
            "-oDpkg::Options::=--force-confold",
            "-oAcquire::Retries=3",
        ]
        system.run("apt-get", *options, *arguments, env=system.environment(_UNATTENDED))

    def _install(self, *arguments: str) -> None:
        # apt refuses to install while dpkg's journal shows that it was interrupted, as by a power cut.
        if system.list_dir("/var/lib/dpkg/updates"):
            system.attempt("dpkg", "--configure", "--pending", "--force-confold", env=system.environment(_UNATTENDED))
        self._apt("install", "--no-install-recommends", *arguments)

    def owns(self, path: str) -> bool:
        return os.path.exists(f"/var/lib/dpkg/info/{os.path.basename(path)}.list")

    def offers(self, mirror: str, version: Version) -> bool:
        index = downloads.fetch(repository_url(mirror, version, "deb") + "Packages", patience=0)
        return f"\nVersion: {version}-".encode() in index

    def install(self, names: Sequence[str]) -> None:
        self._apt("update")
        self._install(*names)

    def _write_source(self, mirror: str, version: Version, source: str, key: str) -> list[str]:
        """Returns the options that make apt read this source alone."""
        url = repository_url(mirror, version, "deb")
        system.write(key, downloads.fetch(f"{url}Release.key"))
        system.write(source, f"deb [signed-by={key}] {url} /\n")
        return [f"-oDir::Etc::SourceList={source}", "-oDir::Etc::SourceParts=-", "-oAPT::Get::List-Cleanup=0"]

    def install_kubernetes(self, mirror: str, version: Version, staged: str) -> None:
        originals.keep(self._SOURCE, self._KEY)
        only_this_source = self._write_source(mirror, version, self._SOURCE, self._KEY)
        files = sorted(glob(f"{staged}/*.deb"))
        self._apt(*(only_this_source if files else []), "update")
        # After a rollback the package database already has this version, though the programs are the old ones.
        wanted = ["--reinstall", *(files or [f"{name}={version}-*" for name in BINARIES])]
        self._install("--allow-change-held-packages", "--allow-downgrades", *wanted)
        system.run("apt-mark", "hold", *BINARIES)

    def stage(self, mirror: str, version: Version, folder: str) -> None:
        with tempfile.TemporaryDirectory() as scratch:
            os.chmod(scratch, 0o755)  # apt drops its privileges to read the key
            os.makedirs(f"{scratch}/lists/partial")
            options = self._write_source(mirror, version, f"{scratch}/source.list", f"{scratch}/key.asc")
            options += [f"-oDir::State::Lists={scratch}/lists", f"-oDir::Cache={scratch}"]
            self._apt(*options, "update")
            os.chdir(folder)
            self._apt(*options, "download", *(f"{name}={version}-*" for name in BINARIES))
            os.chdir("/")
        _extract_kubeadm(["dpkg-deb", "--fsys-tarfile", *glob(f"{folder}/kubeadm_*.deb")], folder)


class Dnf:
    _SOURCE = "/etc/yum.repos.d/kubernetes.repo"
    names = {"yaml": "python3-pyyaml", "cni": "containernetworking-plugins", "conntrack": "conntrack-tools"}  # noqa: RUF012

    def owns(self, path: str) -> bool:
        return system.attempt("rpm", "--query", "--file", path).returncode == 0

    def offers(self, mirror: str, version: Version) -> bool:
        return bool(
            system.run("dnf", "--quiet", *self._only(mirror, version), "repoquery", f"kubeadm-{version}").strip()
        )

    def install(self, names: Sequence[str]) -> None:
        system.run("dnf", "--assumeyes", "install", *names)

    def _only(self, mirror: str, version: Version) -> list[str]:
        name = f"kubernetes-{version.series}"
        return [f"--repofrompath={name},{repository_url(mirror, version, 'rpm')}", f"--repo={name}"]

    def install_kubernetes(self, mirror: str, version: Version, staged: str) -> None:
        url = repository_url(mirror, version, "rpm")
        settings = [
            f"baseurl={url}",
            "gpgcheck=1",
            f"gpgkey={url}repodata/repomd.xml.key",
            f"exclude={' '.join(BINARIES)}",
        ]
        lines = [f"# {MANAGED_MARK}", "[kubernetes]", "name=Kubernetes", *settings, ""]
        originals.keep(self._SOURCE)
        system.write(self._SOURCE, "\n".join(lines))
        system.run("rpm", "--import", f"{url}repodata/repomd.xml.key")
        files = sorted(glob(f"{staged}/*.rpm"))
        wanted = files or [f"{name}-{version}" for name in BINARIES]
        self.install(["--refresh", "--setopt=disable_excludes=kubernetes", "--setopt=localpkg_gpgcheck=1", *wanted])
        if files:
            system.run("rpm", "--upgrade", "--replacepkgs", *files)  # as with apt's --reinstall

    def stage(self, mirror: str, version: Version, folder: str) -> None:
        names = [f"{name}-{version}" for name in BINARIES]
        system.run("dnf", *self._only(mirror, version), "download", f"--destdir={folder}", *names)
        (package,) = glob(f"{folder}/kubeadm-*.rpm")
        system.run("rpm", "--import", repository_url(mirror, version, "rpm") + "repodata/repomd.xml.key")
        system.run("rpm", "--checksig", package)
        _extract_kubeadm(["rpm2archive", "-"], folder, system.read_bytes(package))


def _extract_kubeadm(to_tar: list[str], folder: str, stdin: bytes | None = None) -> None:
    result = subprocess.run(to_tar, input=stdin, capture_output=True, check=False, env=system.environment())
    if result.returncode:
        raise BallastError(f"Cannot unpack the kubeadm package: {system.tail(result.stderr.decode(errors='replace'))}")
    with tarfile.open(fileobj=io.BytesIO(result.stdout)) as archive:
        program = archive.extractfile("./usr/bin/kubeadm")
        system.write(f"{folder}/kubeadm", program.read() if program else b"", 0o755)


def manager() -> Apt | Dnf:
    if system.which("apt-get"):
        return Apt()
    if system.which("dnf"):
        return Dnf()
    raise BallastError(
        "This host has neither apt nor dnf. Install containerd, kubeadm, kubelet, kubectl and PyYAML by other means, "
        "and set kubeadm_prepare_nodes to false."
    )


def ensure_programs(packages_by_program: dict[str, str]) -> bool:
    missing = [package for program, package in packages_by_program.items() if not system.which(program)]
    if missing:
        manager().install(missing)
    return bool(missing)
