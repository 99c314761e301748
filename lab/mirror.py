"""What the mirror serves, laid out like the official sites."""

from collections.abc import Sequence
from pathlib import Path

from lab import apt, binaries, cache, debian, debs, images, registry, runtimes
from lab.shell import write


def by_minor(versions: Sequence[str]) -> dict[str, list[str]]:
    """The versions of each minor, oldest first."""
    minors: dict[str, list[str]] = {}
    for version in sorted(versions, key=binaries.numbers):
        minors.setdefault(binaries.minor(version), []).append(version)
    return minors


def assemble(folder: Path, versions: Sequence[str]) -> None:
    www = folder / "www"
    offer_debian(folder, debian.SUITE)
    _offer(www / "helm", binaries.helm())
    _offer_runtimes(www)
    registry.configure(folder)
    for version in versions:
        _offer(www / f"release/v{version}/bin/linux/{debian.ARCH}", _release(version))
        for reference in images.references(version):
            registry.publish(folder, reference, images.build(reference, version))
    for minor, patches in by_minor(versions).items():
        write(www / f"release/stable-{minor}.txt", f"v{patches[-1]}")
        _offer(www / f"core:/stable:/v{minor}/deb", apt.repository([debs.cni(), *map(debs.kubernetes, patches)]))


def _offer_runtimes(www: Path) -> None:
    for suite in runtimes.SUITES:
        _offer(www / f"containerd/v{runtimes.version(suite)}", runtimes.containerd_release(suite))
    write(www / "containerd/stable.txt", runtimes.version(runtimes.SUITES[-1]))
    for tag in runtimes.RUNC_TAGS:
        _offer(www / f"runc/v{tag}", runtimes.runc_release())


def offer_debian(folder: Path, suite: str) -> None:
    place = folder / "www" / debian.place(suite)
    if not place.exists():
        _offer(place, apt.repository([debian.packages(names, suite) for names in (debian.PACKAGES, debian.EXTRAS)]))


def _offer(place: Path, source: Path) -> None:
    """Link file by file, so that someone who replaces one in a lab leaves the cache alone."""
    place.mkdir(parents=True)
    for file in source.iterdir():
        (place / file.name).symlink_to(file)


def _release(version: str) -> Path:
    def build(out: Path) -> None:
        for name in binaries.NODE:
            cache.link(binaries.kubernetes(version) / name, out / name)
            write(out / f"{name}.sha256", cache.sha256(out / name))

    return cache.folder(f"release-{version}", "", build)
