"""containerd's settings under the names of 1.x, which a file of version 2 has, and under those of 2.x."""

from __future__ import annotations

from functools import cache

from .._base.trees import Path, Tree, flatten, nest

OLD = ("plugins", "io.containerd.grpc.v1.cri")
RUNTIME = ("plugins", "io.containerd.cri.v1.runtime")
IMAGES = ("plugins", "io.containerd.cri.v1.images")

_STAYING = (
    *("disable_tcp_service", "stream_server_address", "stream_server_port", "stream_idle_timeout"),
    *("enable_tls_streaming", "x509_key_pair_streaming"),
)
_OF_IMAGES = (
    *("registry", "image_decryption", "max_concurrent_downloads", "image_pull_progress_timeout"),
    *("image_pull_with_sync_fs", "stats_collect_period"),
)
# They have no old name. containerd 2 takes them under the new one in any file.
_ONLY_NEW = ("use_local_image_pull", "concurrent_layer_fetch_buffer", "pinned_images", "runtime_platforms")
# Each old beginning of a path with its new one. The first that fits counts.
_MOVES: tuple[tuple[Path, Path], ...] = (
    ((*OLD, "sandbox_image"), (*IMAGES, "pinned_images", "sandbox")),
    *(((*OLD, key), (*OLD, key)) for key in _STAYING),
    *(((*OLD, key), (*IMAGES, key)) for key in _OF_IMAGES),
    *(
        ((*OLD, "containerd", key), (*IMAGES, key))
        for key in ("snapshotter", "disable_snapshot_annotations", "discard_unpacked_layers")
    ),
    (OLD, RUNTIME),
    (("plugins", "io.containerd.internal.v1.restart"), ("plugins", "io.containerd.monitor.container.v1.restart")),
    (("plugins", "io.containerd.monitor.v1.cgroups"), ("plugins", "io.containerd.monitor.task.v1.cgroups")),
)
_HANDLERS = (*RUNTIME, "containerd", "runtimes")


def _moved(path: Path, moves: tuple[tuple[Path, Path], ...]) -> Path:
    return next((to + path[len(start) :] for start, to in moves if path[: len(start)] == start), path)


@cache
def path_in(version: int, path: Path) -> Path:
    """Return a setting's name in a file of this version."""
    path = _moved(path, (*(((*OLD, key), (*IMAGES, key)) for key in _ONLY_NEW), *_MOVES))
    if path[:4] == _HANDLERS and path[5:] in (("sandbox_mode",), ("sandboxer",)):
        path = (*path[:5], "sandboxer" if version >= 3 else "sandbox_mode")
    return path if version >= 3 else _moved(path, tuple((new, old) for old, new in _MOVES))


def translated(config: Tree, version: int) -> Tree:
    """Rename the settings for a file of this version. Of two names for one setting, that version's own wins."""
    found = sorted(flatten(config).items(), key=lambda item: path_in(version, item[0]) == item[0])
    return nest((path_in(version, path), value) for path, value in found)
