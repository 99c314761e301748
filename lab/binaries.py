"""Kubernetes, etcd, CoreDNS and Helm programs, downloaded once."""

import re
import shlex
import shutil
import tarfile
import urllib.request
from collections.abc import Sequence
from pathlib import Path

from lab import cache, debian
from lab.shell import LabError, run, write

NODE = ("kubeadm", "kubelet", "kubectl")
COMPONENTS = ("kube-apiserver", "kube-controller-manager", "kube-scheduler", "kube-proxy")
ETCD = ("etcd", "etcdctl", "etcdutl")
COREDNS_VERSION = "1.8.4"
HELM_VERSION = "4.2.0"
OLD_HELM_VERSION = "3.19.0"


def normalise(version: str) -> str:
    if not re.fullmatch(r"v?1\.\d+\.\d+", version):
        raise LabError(f"{version!r} is not a Kubernetes version such as 1.34.3")
    return version.removeprefix("v")


def numbers(version: str) -> tuple[int, ...]:
    return tuple(int(part) for part in version.split("."))


def minor(version: str) -> str:
    return version.rpartition(".")[0]


def kubernetes(version: str) -> Path:
    """A folder with kubeadm, kubelet, kubectl and the four components."""
    version = normalise(version)

    def build(out: Path) -> None:
        if shutil.which("micromamba"):
            _conda([f"kubernetes-{part}=={version}" for part in ("server", "node", "client")], NODE + COMPONENTS, out)
            return
        for name in NODE + COMPONENTS:
            _download(f"https://dl.k8s.io/release/v{version}/bin/linux/{debian.ARCH}/{name}", out / name)

    return cache.folder(f"kubernetes-{version}", f"downloading Kubernetes {version}", build)


def etcd() -> Path:
    """A folder with Debian's etcd, etcdctl and etcdutl, wrapped so that they run on this machine."""

    def build(out: Path) -> None:
        for name in ETCD:
            command = shlex.join([*debian.launcher(), str(debian.unpacked() / "usr/bin" / name)])
            write(out / name, f'#!/bin/sh\nexec {command} "$@"\n', 0o755)

    return cache.folder(f"etcd-{cache.key(str(debian.unpacked()))}", "", build)


def coredns() -> Path:
    """A folder with coredns."""

    def build(out: Path) -> None:
        if shutil.which("micromamba"):
            _conda([f"coredns=={COREDNS_VERSION}"], ["coredns"], out)
            return
        release = f"https://github.com/coredns/coredns/releases/download/v{COREDNS_VERSION}"
        _download(f"{release}/coredns_{COREDNS_VERSION}_linux_{debian.ARCH}.tgz", out / "coredns.tgz")
        with tarfile.open(out / "coredns.tgz") as archive:
            archive.extract("coredns", out)
        (out / "coredns.tgz").unlink()

    return cache.folder(f"coredns-{COREDNS_VERSION}", "downloading CoreDNS", build)


def helm() -> Path:
    """A folder with Helm's archive and its checksum, as the official site has them."""
    platform = f"linux-{debian.ARCH}"
    name = f"helm-v{HELM_VERSION}-{platform}.tar.gz"

    def build(out: Path) -> None:
        if shutil.which("micromamba"):
            _conda([f"kubernetes-helm=={HELM_VERSION}"], ["helm"], out)
            with tarfile.open(out / name, "w:gz", compresslevel=1) as archive:
                archive.add(out / "helm", f"{platform}/helm")
            (out / "helm").unlink()
        else:
            _download(f"https://get.helm.sh/{name}", out / name)
        write(out / f"{name}.sha256", cache.sha256(out / name))

    return cache.folder(f"helm-{HELM_VERSION}", "downloading Helm", build)


def old_helm() -> Path:
    """Helm 3 itself."""
    platform = f"linux-{debian.ARCH}"

    def build(out: Path) -> None:
        if shutil.which("micromamba"):
            _conda([f"kubernetes-helm=={OLD_HELM_VERSION}"], ["helm"], out)
            return
        _download(f"https://get.helm.sh/helm-v{OLD_HELM_VERSION}-{platform}.tar.gz", out / "helm.tgz")
        run("tar", "-xf", out / "helm.tgz", "-C", out, "--strip-components=1", f"{platform}/helm")

    return cache.folder(f"helm-{OLD_HELM_VERSION}", "downloading Helm 3", build) / "helm"


def old_etcd() -> Path:
    """A folder with the etcd and etcdctl of the Debian release before, which are of the minor before."""

    def build(out: Path) -> None:
        for deb in debian.packages(("etcd-server", "etcd-client"), debian.PREVIOUS_SUITE).glob("etcd-*.deb"):
            run("dpkg-deb", "--extract", deb, out)

    return cache.folder(f"etcd-{debian.PREVIOUS_SUITE}", "unpacking an older etcd", build) / "usr/bin"


def _conda(specs: Sequence[str], programs: Sequence[str], out: Path) -> None:
    prefix = out / "prefix"
    run("micromamba", "create", "-qy", "--no-deps", "--override-channels", "-c", "conda-forge", "-p", prefix, *specs)
    for name in programs:
        cache.link((prefix / "bin" / name).resolve(), out / name)
    shutil.rmtree(prefix)


def _download(url: str, target: Path) -> None:
    try:
        with urllib.request.urlopen(url, timeout=60) as response, target.open("wb") as file:
            shutil.copyfileobj(response, file)
        with urllib.request.urlopen(f"{url}.sha256", timeout=60) as response:
            published = response.read().decode().split()[:1]
    except OSError as error:
        raise LabError(f"cannot download {url}: {error}") from None
    if published != [cache.sha256(target)]:
        raise LabError(f"{url} does not match its published checksum")
    target.chmod(0o755)
