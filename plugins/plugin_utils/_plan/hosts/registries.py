"""Registries and their mirrors: the files and the logins that containerd needs, and the pulls that prove them."""

from __future__ import annotations

import hashlib
import posixpath
from collections.abc import Collection, Iterable, Sequence

from ....module_utils._base import layout
from ....module_utils._base.trees import Tree
from ....module_utils._base.urls import Url
from ....module_utils._config.toml import dump_toml
from ....module_utils._files.ownership import is_within
from ....module_utils._runtime.registries import Pull, host_entries, host_of, registry_of
from ..._intent.files import File
from ..._intent.host import HostIntent
from ..._model.facts import Facts
from ..._model.world import Host

# containerd looks a login up by the host that it dials.
DOCKER_HUB, DOCKER_HUB_API = "docker.io", "registry-1.docker.io"
_CA_NAME = "ballast-ca.crt"


def is_their_file(path: str) -> bool:
    return is_within(path, layout.CONTAINERD_HOSTS_DIR)


def host_of_file(path: str) -> str:
    return posixpath.basename(posixpath.dirname(path))


def ca_path(host: str) -> str:
    return f"{layout.CONTAINERD_HOSTS_DIR}/{host}/{_CA_NAME}"


def logins(intent: HostIntent) -> dict[str, Tree]:
    """Map hosts to their logins. containerd reads none from a mirror's URL, so those are here too."""
    urls = [Url.parse(url) for urls in intent.registry_mirrors.values() for url in urls]
    found = {host_of(url.origin): (url.user, url.password) for url in urls if url.has_login}
    found.update({host: (each.username, each.password) for host, each in intent.registries.items() if each.username})
    return {
        DOCKER_HUB_API if host == DOCKER_HUB else host: {"username": username, "password": password}
        for host, (username, password) in sorted(found.items())
    }


def _authorities(intent: HostIntent, facts: Facts | None, *hosts: str) -> list[str]:
    """List the CAs in these hosts' folders. Beside a hosts.toml, containerd reads only those that it names."""
    theirs = [path for path in facts.runtime.authorities if path not in facts.record.files] if facts else []
    ours = [ca_path(host) for host, each in intent.registries.items() if each.ca]
    paths = {*theirs, *ours, *(file.dest for file in intent.files if is_their_file(file.dest))}
    return sorted(path for path in paths if path.endswith(".crt") and host_of_file(path) in hosts)


def _entries(intent: HostIntent, facts: Facts | None, registry: str, url: str) -> Tree:
    return host_entries(url, _authorities(intent, facts, registry, host_of(url)) if url.startswith("https:") else [])


def _file(dest: str, text: str, *, secret: bool = False) -> File:
    return File(dest, hashlib.sha256(text.encode()).hexdigest(), 0o600, secret, text=text)


def files(intent: HostIntent, facts: Facts | None) -> list[File]:
    """Make the CAs' files and each hosts.toml. containerd reads these at each pull, so they need no restart."""
    made = [_file(ca_path(host), each.ca, secret=True) for host, each in sorted(intent.registries.items()) if each.ca]
    for registry, urls in sorted(intent.registry_mirrors.items()):
        hosts = {key: entry for url in urls for key, entry in _entries(intent, facts, registry, url).items()}
        own = _authorities(intent, facts, registry)
        text = dump_toml({**({"ca": own} if own else {}), "host": hosts}).lstrip()
        made.append(_file(f"{layout.CONTAINERD_HOSTS_DIR}/{registry}/hosts.toml", text))
    return made


def pulls(host: Host, changed: Collection[str], others: Iterable[Facts]) -> tuple[list[Pull], list[str]]:
    """Choose the pulls that prove a change of these hosts' settings. Also returns the hosts that none proves."""
    intent, found, proved = host.intent, [], set()
    everyone, with_login = [host.facts, *others], logins(intent)
    mirrored = [name for name, urls in intent.registry_mirrors.items() if set(map(host_of, urls)) & set(changed)]
    for registry in sorted({*changed, *mirrored}):
        urls: Sequence[str] = [Url.parse(url).public for url in intent.registry_mirrors.get(registry, [])]
        urls = [url for url in urls if registry in changed or host_of(url) in changed]
        way = [registry, *map(host_of, urls)]
        stated = [intent.registries[name].test_image for name in way if name in intent.registries]
        stated = [image for image in dict.fromkeys(stated) if registry_of(image) == registry]
        in_use = (facts.runtime.images[registry] for facts in everyone if registry in facts.runtime.images)
        mirrors = {url: _entries(intent, host.facts, registry, url) for url in urls}
        named = [name for name in way if (DOCKER_HUB_API if name == DOCKER_HUB else name) in with_login]
        for image in stated or filter(None, [next(in_use, "")]):
            found.append(Pull(image, bool(stated), named, mirrors))
            proved.update(way)
    return found, sorted(set(changed) - proved)
