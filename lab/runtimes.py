"""containerd and runc from Debian's packages, laid out as upstream's release files are."""

import tarfile
from pathlib import Path

from lab import cache, debian
from lab.shell import run, write

# Oldest first.
SUITES = (debian.SUITE, debian.NEXT_SUITE)
# The collection asks for the runc that each containerd was released with. All of these hold Debian's newest.
RUNC_TAGS = ("1.3.6", "1.4.3")
_PROGRAMS = ("containerd", "containerd-shim-runc-v2", "ctr")


def _deb(name: str, suite: str) -> Path:
    folder = debian.packages() if suite == debian.SUITE else debian.packages(("containerd", "runc"), suite)
    return next(folder.glob(f"{name}_*.deb"))


def version(suite: str) -> str:
    return _deb("containerd", suite).name.split("_")[1].partition("+")[0].partition("~")[0]


def programs(suite: str) -> Path:
    """A folder with that Debian release's containerd, its shim, ctr and runc."""

    def build(out: Path) -> None:
        for name in ("containerd", "runc"):
            run("dpkg-deb", "--extract", _deb(name, suite), out)

    return cache.folder(f"runtime-{_deb('containerd', suite).stem}", "unpacking containerd", build) / "usr/bin"


def portable_runc() -> Path:
    """A runc that is old enough for this machine's C library. It starts itself again, so no launcher would do."""

    def build(out: Path) -> None:
        run("dpkg-deb", "--extract", next(debian.packages(("runc",), debian.PREVIOUS_SUITE).glob("runc_*.deb")), out)

    return cache.folder(f"runc-{debian.PREVIOUS_SUITE}", "unpacking runc", build) / "usr/sbin/runc"


def containerd_release(suite: str) -> Path:
    name = f"containerd-{version(suite)}-linux-{debian.ARCH}.tar.gz"

    def build(out: Path) -> None:
        with tarfile.open(out / name, "w:gz", compresslevel=1) as archive:
            for program in _PROGRAMS:
                archive.add(programs(suite) / program, f"bin/{program}")
        write(out / f"{name}.sha256sum", f"{cache.sha256(out / name)}  {name}\n")

    return cache.folder(f"containerd-release-{_deb('containerd', suite).stem}", "", build)


def runc_release() -> Path:
    name = f"runc.{debian.ARCH}"

    def build(out: Path) -> None:
        cache.link((programs(SUITES[-1]) / "runc").resolve(), out / name)
        # Upstream signs the list in place, and has other files in it.
        lines = f"{'0' * 64}  {name}.asc\n{cache.sha256(out / name)}  {name}\n"
        write(out / "runc.sha256sum", f"-----BEGIN PGP SIGNED MESSAGE-----\nHash: SHA512\n\n{lines}")

    return cache.folder(f"runc-release-{_deb('runc', SUITES[-1]).stem}", "", build)
