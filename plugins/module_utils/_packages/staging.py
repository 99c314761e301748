"""What an install or an upgrade needs from the mirrors: first whether they have it, then the fetching."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import partial

from .._base import layout
from .._base.errors import BallastError
from .._base.trees import Tree
from .._base.urls import Url
from .._base.versions import ETCD_LAST_STOPS, Version
from .._config.merge import merge_patch
from .._host import installed, system
from .._host.jobs import Progress
from .._kubeadm.kubeadm import private_dir
from .._kubeadm.render import Recipe, Renderer
from .._runtime import images, registries
from .._schema.host import Mirror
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
_CONTROL_PLANE_IMAGES = (layout.API_SERVER, layout.CONTROLLER_MANAGER, layout.SCHEDULER)


def survey(
    source: Source,
    *,
    since_minor: int,
    target: Version,
    known: Sequence[Version],
    repository: str,
    registry_mirrors: Mapping[str, Sequence[str]],
    etcd_repository: str = "",
    has_kube_proxy: bool = True,
    access: Mapping[str, Tree] | None = None,
) -> Mirror:
    """Find the newest patch of each minor on the way, and what is missing for each. None is unknown."""
    is_missing = partial(_is_missing, mirrors=registry_mirrors, access=access or {})
    newest = {}
    for minor in range(since_minor, target.minor):
        with suppress(BallastError):
            text = downloads.fetch(f"{source.binaries_url}/stable-{target.major}.{minor}.txt", patience=0)
            newest[f"{target.major}.{minor}"] = Version.parse(text.decode(errors="replace"))
    names = (*_CONTROL_PLANE_IMAGES, *(["kube-proxy"] if has_kube_proxy else []))
    releases = {
        str(version): replace(
            source.trust(version),
            programs=source.offers(version),
            missing_images=[
                image for image in (f"{repository}/{name}:{version.tag}" for name in names) if is_missing(image)
            ],
        )
        for version in {*newest.values(), *known, target}
    }
    interim = {f"{stop}-0": f"{etcd_repository}/etcd:{stop}-0" for stop in ETCD_LAST_STOPS.values() if etcd_repository}
    return Mirror(
        newest={series: str(version) for series, version in newest.items()},
        releases=releases,
        missing_etcd={tag: image for tag, image in interim.items() if is_missing(image)},
    )


def survey_newcomer(source: Source, version: Version) -> Mirror:
    """Find what stands in the way of preparing this host."""
    is_installed, lacks_containerd = set(software.versions().values()) == {version}, False
    releases = {} if is_installed else {str(version): source.trust(version)}
    with suppress(BallastError):  # no package manager
        lacks_containerd = not system.which("containerd") and packages.manager().lacks("containerd")
    return Mirror(releases, lacks_containerd=lacks_containerd)


def _is_missing(image: str, mirrors: Mapping[str, Sequence[str]], access: Mapping[str, Tree]) -> bool:
    """Say whether every configured mirror denies having it. One that wants a token is asked at the pull."""
    registry, _slash, rest = image.partition("/")
    name, _colon, tag = rest.rpartition(":")
    roots = [root for url in mirrors.get(registry) or [] for root in registries.api_roots(url)]
    return bool(roots) and all(
        _has_manifest(f"{root}/{name}/manifests/{tag}", access.get(registries.host_of(root), {})) is False
        for root in roots
    )


def _has_manifest(url: str, access: Tree) -> bool | None:
    if access.get("username"):
        url = replace(Url.parse(url), user=access["username"], password=access["password"]).with_login
    if not access.get("ca"):
        return downloads.exists(url, _MANIFEST_TYPES)
    with private_dir() as folder:
        system.write(f"{folder}/ca.crt", access["ca"])
        return downloads.exists(url, _MANIFEST_TYPES, ca_path=f"{folder}/ca.crt")


def stage(source: Source, recipes: Sequence[Recipe], *, control_plane: bool, progress: Progress) -> bool:
    changed = False
    for recipe in recipes:
        progress(f"fetching Kubernetes {recipe.version}")
        changed |= source.stage(recipe.version)
        renderer = Renderer(recipe, installed.identity())
        changed |= images.pull(images.needed(renderer, control_plane=control_plane), renderer, progress)
    return changed


def stage_etcd(recipe: Recipe, tag: str, progress: Progress) -> bool:
    pinned = merge_patch(recipe.cluster, {"etcd": {"local": {"imageTag": tag}}})
    renderer = Renderer(replace(recipe, cluster=pinned), installed.identity())
    return images.pull([images.of(renderer, layout.ETCD)], renderer, progress)
