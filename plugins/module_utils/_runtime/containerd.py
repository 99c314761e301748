"""Configuring containerd on a host that is not a node yet. A node's own change has a transaction instead."""

from __future__ import annotations

import os
from importlib import import_module

from .._base import layout
from .._base.errors import BallastError
from .._base.trees import Tree, nest
from .._base.waiting import wait_until
from .._config.merge import merge_patch
from .._config.toml import dump_toml
from .._files import originals
from .._host import system
from .._kubeadm.render import Renderer
from . import images

# Holds the former text from before the write until containerd has restarted, and so outlives a kill between them.
_UNPROVED = f"{layout.RUN_DIR}/containerd-before.json"


def _current_config() -> Tree | None:
    """Parse the file. None before Python 3.11, where another spelling of the same settings costs one restart."""
    try:
        return dict(import_module("tomllib").loads(system.read_text(layout.CONTAINERD_CONFIG) or ""))
    except (ImportError, ValueError):
        return None


def configure(config: Tree, pause_path: list[str], renderer: Renderer) -> bool:
    """Write the configuration and start containerd. The pause image is filled in here, as only kubeadm knows it."""
    if pause_path:
        config = merge_patch(config, nest([(tuple(pause_path), images.of(renderer, "pause"))]))
    text = system.read_text(layout.CONTAINERD_CONFIG)
    if config != _current_config() and text != dump_toml(config):
        _check(dump_toml(config))
        originals.keep(layout.CONTAINERD_CONFIG)
        if not system.read_json(_UNPROVED):
            mode = text is not None and system.mode_of(layout.CONTAINERD_CONFIG)
            system.write_json(_UNPROVED, {"text": text, "mode": mode})
        system.write(layout.CONTAINERD_CONFIG, dump_toml(config), 0o600)
    former = system.read_json(_UNPROVED)
    try:
        changed = start(restart=bool(former))
    except BallastError as error:
        if not former:
            raise
        _put_back(former)
        raise BallastError(f"{error}\nIts former configuration is back. Correct the setting, and run again.") from None
    system.remove(_UNPROVED)
    return changed


def _check(text: str) -> None:
    """Have containerd check the text, beside the real file because imports are relative to it."""
    trial = f"{layout.CONTAINERD_CONFIG}.ballast-trial"
    system.write(trial, text, 0o600)
    result = system.attempt("containerd", f"--config={trial}", "config", "dump", timeout=30)
    system.remove(trial)
    if result.returncode:
        raise BallastError(
            f"containerd rejects the new {layout.CONTAINERD_CONFIG}, so the old one stays. Correct that file or "
            f"kubeadm_containerd_configuration. It says:\n{system.tail(result.stderr, 3)}"
        )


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


def follow_proxy() -> bool:
    """Restart it if it started before its proxy was set."""
    written = [os.path.getmtime(path) for path in (layout.PROXY_DROP_IN, layout.PROXY_URLS) if os.path.exists(path)]
    if not written:
        return False
    system.run("systemctl", "daemon-reload")
    pid = int(system.unit_state("containerd").get("MainPID") or 0)
    return bool(pid) and system.started_at(pid) < max(written) and start(restart=True)
