"""What an install or an upgrade needs from the mirrors: first whether they have it, then the fetching."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from contextlib import suppress
from typing import Any

from .._base.errors import BallastError
from .._base.versions import Version
from .._host import installed, system
from .._host.jobs import Progress
from .._kubeadm.render import Recipe, Renderer
from .._runtime import images
from . import downloads, packages, software
from .software import Source

_MANIFEST_TYPES = ",".join(
    f"application/vnd.{kind}+json"
    for kind in (
        "oci.image.index.v1",
        "oci.image.manifest.v1",
        "docker.distribution.manifest.list.v2",
        "docker.distribution.manifest.v2",
    )
)
_RELEASE_IMAGES = ("kube-apiserver", "kube-controller-manager", "kube-scheduler", "kube-proxy")


def survey(
    source: Source,
    *,
    since_minor: int,
    target: Version,
    known: Sequence[Version],
    repository: str,
    registry_mirrors: Mapping[str, Sequence[str]],
) -> dict[str, Any]:
    """The newest patch of each minor on the way, and what is missing for each. None is unknown."""
    newest = {}
    for minor in range(since_minor, target.minor):
        with suppress(BallastError):
            text = downloads.fetch(f"{source.binaries_url}/stable-{target.major}.{minor}.txt", patience=0)
            newest[f"{target.major}.{minor}"] = Version.parse(text.decode(errors="replace"))
    releases = {
        str(version): {
            "programs": source.offers(version),
            **source.trust(version),
            "missing_images": _missing_images(version, repository, registry_mirrors),
        }
        for version in {*newest.values(), *known, target}
    }
    return {"newest": {series: str(version) for series, version in newest.items()}, "releases": releases}


def survey_newcomer(source: Source, version: Version) -> dict[str, Any]:
    """What stands in the way of preparing this host."""
    found: dict[str, Any] = {}
    if set(software.versions().values()) != {version}:
        found["releases"] = {str(version): source.trust(version)}
    with suppress(BallastError):  # no package manager
        found["lacks_containerd"] = not system.which("containerd") and packages.manager().lacks("containerd")
    return found


def _missing_images(version: Version, repository: str, mirrors: Mapping[str, Sequence[str]]) -> list[str]:
    """Only what every configured mirror denies having. A registry that wants a login is asked at the pull."""
    registry, _slash, folder = repository.partition("/")
    return [
        f"{repository}/{name}:{version.tag}"
        for name in _RELEASE_IMAGES
        if mirrors.get(registry)
        and all(
            downloads.exists(
                "/".join(filter(None, (url, "v2", folder, name, "manifests", version.tag))), _MANIFEST_TYPES
            )
            is False
            for url in mirrors[registry]
        )
    ]


def stage(source: Source, recipes: Sequence[Recipe], *, control_plane: bool, progress: Progress) -> bool:
    changed = False
    for recipe in recipes:
        progress(f"fetching Kubernetes {recipe.version}")
        changed |= source.stage(recipe.version)
        renderer = Renderer(recipe, installed.identity())
        changed |= images.pull(images.needed(renderer, control_plane=control_plane), renderer, progress)
    return changed
