"""Pulling images ahead of need, so that a missing one is found before anything stops."""

from __future__ import annotations

import os
from collections.abc import Sequence

from .._base.errors import BallastError
from .._base.layout import CONTAINERD_HOSTS_DIR
from .._config.identity import Identity
from .._host import system
from .._host.jobs import Progress
from .._kubeadm.render import Renderer
from . import cri

_ON_WORKERS = ("pause", "kube-proxy")
_ON_ETCD_HOSTS = ("pause", "etcd")


def ctr(node: Identity) -> list[str]:
    """Return the start of a command for the images and containers that the kubelet sees."""
    return ["ctr", f"--address={node.cri_socket.removeprefix('unix://')}", "--namespace=k8s.io"]


def run_once(node: Identity, image: str, *options: str) -> list[str]:
    """Return the start of a command that runs in the image, with no network."""
    return [*ctr(node), "run", "--rm", *options, image, f"ballast-{os.getpid()}"]


def name_of(image: str) -> str:
    return image.rpartition("/")[2].partition(":")[0].partition("@")[0]


def needed(renderer: Renderer, *, control_plane: bool) -> list[str]:
    names = _ON_ETCD_HOSTS if renderer.recipe.etcd_only else _ON_WORKERS
    return [image for image in renderer.images() if control_plane or name_of(image) in names]


def _present(node: Identity) -> list[str]:
    return system.attempt(*ctr(node), "images", "list", "--quiet", timeout=30).stdout.split()


def runtime_is_down(node: Identity) -> bool:
    return node.uses_containerd and system.unit_state("containerd").get("MainPID") == "0"


def of(renderer: Renderer, name: str) -> str:
    """Return the image that kubeadm expects. Empty for an add-on that is disabled."""
    return next((image for image in renderer.images() if name_of(image) == name), "")


def pause_at_hand(renderer: Renderer) -> str:
    return next((image for image in _present(renderer.node) if name_of(image) == "pause"), "") or of(renderer, "pause")


def try_to_pull(node: Identity, image: str) -> bool:
    """Pull with ctr, which finds the mirrors under any configuration, or as the kubelet does, which has the logins."""
    if system.attempt(*ctr(node), "images", "pull", f"--hosts-dir={CONTAINERD_HOSTS_DIR}", image).returncode:
        try:
            cri.pull(node.cri_socket, image)
        except BallastError:
            return False
    return True


def forget(node: Identity, registry: str) -> None:
    """Delete the names of a registry's images. Their other names stay."""
    if names := [image for image in _present(node) if image.startswith(f"{registry}/")]:
        system.attempt(*ctr(node), "images", "remove", *names, timeout=30)


def pull(images: Sequence[str], renderer: Renderer, progress: Progress) -> bool:
    """Pull the missing images one by one, or else with kubeadm, which pulls all but knows any runtime."""
    present = _present(renderer.node)
    missing = [image for image in dict.fromkeys(images) if image not in present]
    if missing and runtime_is_down(renderer.node):
        raise BallastError(
            "containerd is not running, so its images can be neither listed nor pulled. Start it, or let the "
            "reconfigure playbook do so."
        )
    for image in missing:
        progress(f"pulling {image}")
        if not try_to_pull(renderer.node, image) and image in renderer.images():
            try:
                renderer.pull_images()
            except BallastError as error:
                raise BallastError(f"Cannot pull {image}. Put it in the registry or its mirror. {error}") from None
            break
    return bool(missing)
