"""Configuring containerd on a host that is not a node yet. A node's own change has a transaction instead."""

from __future__ import annotations

import hashlib
import os
import re
from collections.abc import Sequence
from dataclasses import dataclass

from .._base import layout
from .._base.errors import BallastError
from .._base.trees import Tree, nest
from .._base.waiting import wait_until
from .._config.merge import merge_patch
from .._config.toml import dump_toml
from .._files import originals
from .._host import system
from .._kubeadm.render import Renderer
from . import images, meaning, names, programs

# Holds the former text from before the write until containerd has restarted, and so outlives a kill between them.
_UNPROVED = f"{layout.RUN_DIR}/containerd-before.json"


@dataclass(frozen=True)
class Found:
    """The file as the controller parsed it, since Python 3.9 and 3.10 read no TOML."""

    digest: str
    config: Tree


def digest_of(text: str | None) -> str:
    return hashlib.sha256((text or "").encode()).hexdigest()


def require_fit(program: str, config: Tree, keys: Sequence[Sequence[str]]) -> None:
    if objection := meaning.objection(program, config, keys):
        raise BallastError(objection)


def configure(
    config: Tree,
    pause_path: list[str],
    renderer: Renderer,
    found: Found | None = None,
    keys: Sequence[Sequence[str]] = (),
) -> bool:
    """Write the configuration and start containerd. The pause image is filled in here, as only kubeadm knows it."""
    if pause_path:
        config = merge_patch(config, nest([(tuple(pause_path), images.of(renderer, "pause"))]))
    text = system.read_text(layout.CONTAINERD_CONFIG)
    if found != Found(digest_of(text), config) and text != dump_toml(config):
        require_fit(programs.on_trial(), config, keys)
        originals.keep(layout.CONTAINERD_CONFIG)
        if not system.read_json(_UNPROVED):
            mode = text is not None and system.mode_of(layout.CONTAINERD_CONFIG)
            system.write_json(_UNPROVED, {"text": text, "mode": mode})
        system.write(layout.CONTAINERD_CONFIG, dump_toml(config), 0o600)
    former = system.read_json(_UNPROVED)
    try:
        changed = start(restart=bool(former) or programs.runs_old_program())
    except BallastError as error:
        if not former:
            raise
        _put_back(former)
        raise BallastError(f"{error}\nIts former configuration is back. Correct the setting, and run again.") from None
    system.remove(_UNPROVED)
    return changed


def _put_back(former: Tree) -> None:
    if former["text"] is None:
        system.remove(layout.CONTAINERD_CONFIG)
    else:
        system.write(layout.CONTAINERD_CONFIG, former["text"], former["mode"])
    system.ensure_running("containerd", refresh="restart")
    system.remove(_UNPROVED)


def start(*, restart: bool) -> bool:
    """Start or restart containerd, which leaves its containers running."""
    changed = system.ensure_running("containerd", refresh="restart" if restart else None)

    def serves_cri() -> bool:
        rows = [line.split() for line in system.attempt("ctr", "plugins", "list", timeout=10).stdout.splitlines()]
        return any(row[:2] == ["io.containerd.grpc.v1", "cri"] and row[-1] == "ok" for row in rows)

    if changed and not wait_until(serves_cri, 15):
        raise BallastError(
            f"containerd does not serve the kubelet's interface. It says:\n{system.journal('containerd', 6)}"
        )
    return changed


def forget_logins(hosts: Sequence[str]) -> None:
    """Take the logins that we wrote out of the file, and out of a first one of ours that was kept as its original."""
    _drop_logins(layout.ORIGINALS_DIR + layout.CONTAINERD_CONFIG, hosts)
    if _drop_logins(layout.CONTAINERD_CONFIG, hosts):
        system.attempt("systemctl", "try-restart", "containerd")


def _drop_logins(path: str, hosts: Sequence[str]) -> bool:
    """Each is a table of its own, up to the next heading."""
    text = before = system.read_text(path) or ""
    for plugin in (names.OLD, names.IMAGES):
        for host in hosts:
            heading = dump_toml({}, (*plugin, "registry", "configs", host, "auth"))
            text = re.sub(rf"{re.escape(heading)}(?:\w.*\n)*", "", text)
    return text != before and system.write(path, text, 0o600)


def follow_proxy() -> bool:
    """Restart it if it started before its proxy was set."""
    written = [os.path.getmtime(path) for path in (layout.PROXY_DROP_IN, layout.PROXY_URLS) if os.path.exists(path)]
    if not written:
        return False
    system.run("systemctl", "daemon-reload")
    pid = int(system.unit_state("containerd").get("MainPID") or 0)
    return bool(pid) and system.started_at(pid) < max(written) and start(restart=True)
