"""The images that kubeadm asks for, built from plain programs."""

import io
import tarfile
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cache as once
from pathlib import Path

from lab import binaries, cache, debian
from lab.rootfs import GUEST
from lab.shell import LabError, run, write

TOOLBOX = "registry.k8s.io/lab/toolbox:1"
OLD_ETCD_TAG = "3.4.23-0"
Files = Mapping[str, Path | str]  # a path is a file to copy, a string the target of a symbolic link


@dataclass(frozen=True)
class Image:
    layers: tuple[Path, ...]  # folders with layer.tar and its digest
    entrypoint: tuple[str, ...] = ()


@once
def etcd_tag() -> str:
    return run(binaries.etcd() / "etcd", "--version").split()[2] + "-0"


@once
def references(version: str) -> tuple[str, ...]:
    """Every image that the mirror holds for a Kubernetes version."""
    kubeadm = binaries.kubernetes(version) / "kubeadm"
    asked = run(kubeadm, "config", "images", "list", "--kubernetes-version", f"v{version}").split()
    # 1.30 is the last minor that takes etcd 3.4.
    tags = [etcd_tag(), *([OLD_ETCD_TAG] if binaries.minor(version) == "1.30" else [])]
    return (*asked, *(f"{asked[0].partition('/')[0]}/etcd:{tag}" for tag in tags), TOOLBOX)


def build(reference: str, version: str) -> Image:
    name, _, tag = reference.rpartition("/")[2].partition(":")
    tools = debian.unpacked()
    shell = _shell()
    if name == "toolbox":
        return Image((shell,))
    if name == "pause":
        return Image((shell, _layer(name, {"pause": GUEST / "pause.sh"})), ("/pause",))
    if name == "coredns":
        files = {"coredns": GUEST / "coredns.sh", "usr/libexec/coredns": binaries.coredns() / name}
        return Image((shell, _layer(name, files)), ("/coredns",))
    if (name, tag) == ("etcd", OLD_ETCD_TAG):
        return Image(
            (shell, _layer("old-etcd", {f"usr/local/bin/{each.name}": each for each in binaries.old_etcd().iterdir()}))
        )
    if name == "etcd":
        layer = _layer(name, {f"usr/local/bin/{each}": tools / "usr/bin" / each for each in binaries.ETCD})
        if binaries.numbers(tag.partition("-")[0]) < (3, 6):
            return Image((shell, layer))
        files = {"usr/local/bin/etcd": GUEST / "etcd.sh", "usr/libexec/etcd": tools / "usr/bin/etcd"}
        return Image((shell, layer, _layer("etcd-flags", files)))
    if name not in binaries.COMPONENTS:
        raise LabError(f"kubeadm {version} asks for {reference}, which the lab cannot build")
    program = binaries.kubernetes(version) / name
    if name == "kube-proxy":
        files = {f"usr/local/bin/{name}": GUEST / "kube-proxy.sh", f"usr/libexec/{name}": program}
        return Image((shell, _netfilter(), _layer(f"{name}-{version}", files)))
    return Image((shell, _layer(f"{name}-{version}", {f"usr/local/bin/{name}": program})))


@once
def _shell() -> Path:
    busybox = debian.unpacked() / "usr/bin/busybox"
    libraries = debian.unpacked() / debian.LIBRARIES
    files: dict[str, Path | str] = {f"bin/{name}": "busybox" for name in run(busybox, "--list").split()}
    files["bin/busybox"] = busybox
    # Some programs that call themselves static still need the loader.
    files[debian.LOADER] = libraries / Path(debian.LOADER).name
    files[f"{debian.LIBRARIES}/libc.so.6"] = libraries / "libc.so.6"
    return _layer("shell", files)


@once
def _netfilter() -> Path:
    tools = debian.unpacked()
    files: dict[str, Path | str] = {}
    for name in ("xtables-nft-multi", "nft", "conntrack"):
        files[f"usr/sbin/{name}"] = tools / "usr/sbin" / name
    for family in ("iptables", "ip6tables"):
        files.update({f"usr/sbin/{family}{verb}": "xtables-nft-multi" for verb in ("", "-save", "-restore")})
    for path in (*sorted((tools / debian.LIBRARIES / "xtables").iterdir()), tools / "etc/protocols"):
        files[str(path.relative_to(tools))] = path
    files[f"{debian.LIBRARIES}/libm.so.6"] = tools / debian.LIBRARIES / "libm.so.6"  # for the statistic match
    return _layer("netfilter", files)


def _layer(name: str, files: Files) -> Path:
    """An uncompressed layer with the files and the libraries that they load."""

    def pack(out: Path) -> None:
        everything = dict(files)
        for source in files.values():
            if isinstance(source, Path) and not source.suffix:
                everything.update({f"{debian.LIBRARIES}/{each.name}": each for each in debian.libraries(source)})
        folders = {str(parent) for path in everything for parent in Path(path).parents} - {"."}
        with tarfile.open(out / "layer.tar", "w") as archive:
            for path in sorted({*folders, *everything, "tmp"}):
                entry, content = tarfile.TarInfo(path), everything.get(path)
                entry.mode = 0o1777 if path == "tmp" else 0o755
                data = b""
                if content is None:
                    entry.type = tarfile.DIRTYPE
                elif isinstance(content, str):
                    entry.type, entry.linkname = tarfile.SYMTYPE, content
                else:
                    data = content.read_bytes()
                entry.size = len(data)
                archive.addfile(entry, io.BytesIO(data))
        write(out / "digest", cache.sha256(out / "layer.tar"))

    scripts = [source for source in files.values() if isinstance(source, Path) and source.parent == GUEST]
    key = cache.key(sorted(files), cache.recipe(*scripts), debian.packages().name)
    return cache.folder(f"layers/{name}-{key}", f"building the image layer {name}", pack)
