"""Which components read a file: by a flag or a setting, through a mount, or because a file that they read names it."""

from __future__ import annotations

import os
import re
from collections.abc import Callable, Collection, Iterable, Mapping
from fnmatch import fnmatch
from glob import glob

from .._base import layout
from .._base.trees import FLAGS, Tree, as_list, dig, host_path
from .._config.comparison import tree_of
from .._config.documents import HAS_YAML
from .._host import installed, system
from .._kubelet import unit
from .ownership import is_within

_WORD = re.compile(r"[\w./*@+-]*[./][\w./*@+-]+")
_LARGEST_BYTES = 1 << 20
_MOST_FILES = 200
# Go loads these once.
_SYSTEM_CAS = "/etc/ssl/certs"
# Watched or written, and so no reason for a restart.
_NOT_READ_AT_START = ("/", layout.MANIFEST_DIR, layout.CONTAINERD_HOSTS_DIR, "/etc/cni/net.d", "/opt/cni/bin")


def readers_of(paths: Collection[str], configs: Mapping[str, str | None]) -> dict[str, list[str]]:
    if not paths or not HAS_YAML:
        return {}
    named = {
        name: _of_pod(name, tree_of(name, configs[name]) or {}) for name in layout.STATIC_PODS if configs.get(name)
    }
    kubelet_flags = [word for value in installed.kubelet_flags().values() for word in as_list(value)]
    named[layout.KUBELET] = _of_unit(layout.KUBELET, [layout.KUBELET_CONFIG, *kubelet_flags])
    named[layout.CONTAINERD] = _of_unit(layout.CONTAINERD, [layout.CONTAINERD_CONFIG])
    return {
        path: [name for name, places in named.items() if any(_covers(place, path) for place in places)]
        for path in paths
    }


def _covers(place: str, path: str) -> bool:
    return any(is_within(each, place) or fnmatch(each, place) for each in (path, os.path.realpath(path)))


def _of_pod(component: str, tree: Tree) -> set[str]:
    variables = dig(tree, "spec", "containers", component, "env") or {}
    texts = [*(each for value in tree.get(FLAGS, {}).values() for each in as_list(value)), _SYSTEM_CAS]
    texts += [str(dig(variable, "value")) for variable in variables.values()]
    return follow(texts, lambda path: host_path(tree, component, path))


def _of_unit(name: str, texts: list[str]) -> set[str]:
    found = unit.properties(name)
    own = [*found.get("EnvironmentFiles", []), *found.get("DropInPaths", []), f"/etc/systemd/system/{name}.service.d"]
    return follow([*texts, *own], lambda path: path)


def follow(texts: Iterable[str], on_host: Callable[[str], str]) -> set[str]:
    """Find the files, folders and patterns that the texts name, and those that the files name in turn."""
    pending = [("", text) for text in texts]
    found: set[str] = set()
    while pending and len(found) < _MOST_FILES:
        folder, text = pending.pop(0)
        for word in set(_WORD.findall(re.sub(r"\w+://\S*|(?m:^\s*#.*)", " ", text))):
            inner = os.path.normpath(os.path.join(folder, word))
            place = on_host(inner) if inner.startswith("/") else ""
            is_mere_word = not word.startswith("/") and not os.path.isfile(place)
            if not place or is_mere_word or place in found or place in _NOT_READ_AT_START:
                continue
            found |= {place, os.path.realpath(place)}
            pending += [(os.path.dirname(inner), _text_of(path)) for path in glob(place)]
    return found


def _text_of(path: str) -> str:
    """Read a file that may name others. Keys, programs and logs name nothing, and count as empty."""
    if not os.path.isfile(path) or os.path.getsize(path) > _LARGEST_BYTES or path.endswith(".log"):
        return ""
    text = system.read_text(path) or ""
    return "" if "-----BEGIN" in text or "\0" in text else re.sub(r"[\w+/=]{200,}", "", text)
