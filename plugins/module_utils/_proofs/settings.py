"""The kubelet runs with what was written, judged by its process and, where the node may ask, by its /configz."""

from __future__ import annotations

from typing import Any

from .._api.client import Client
from .._base import layout
from .._base.errors import BallastError
from .._base.text import listing
from .._base.trees import Path, Tree, as_list, parse_flags
from .._cluster import nodes
from .._config import kubelet_flags
from .._host import installed
from .._kubelet import kubelet
from .proof import Disproved, Proof, Unproved
from .reach import require_open_kubelet
from .servers import own_server

_ADVICE = "Something on the host overrides it; `systemctl cat kubelet` shows where to look."


def configz(client: Client, node: str) -> Tree:
    return dict(client.get(f"{nodes.path_of(node)}/proxy/configz").get("kubeletconfig", {}))


class Settings(Proof):
    name = "settings"
    recovers = False

    def __init__(self, fields: dict[Path, Any], flags: Tree, *, may_ask: bool) -> None:
        """`fields` and `flags` are the ones that change, with their new values."""
        self._fields = fields
        self._flags = {name: as_list(value) for name, value in flags.items() if value is not None}
        self._may_ask = may_ask

    def record(self) -> None:
        """Check nothing: the new settings are not in effect yet."""

    def attempt(self) -> None:
        running, own = parse_flags(kubelet.argv(kubelet.known_pid())[1:]), installed.kubelet_flags_on_trial()
        lost = [f"--{name}" for name in self._flags if not kubelet_flags.is_in_effect(name, own.get(name), running)]
        # A flag of the inventory's own is meant to win.
        fields = {path: value for path, value in self._fields.items() if not kubelet_flags.flag_for(path, own)}
        if running.get("config") != layout.KUBELET_CONFIG:
            lost += map(".".join, fields)
        lost += map(".".join, kubelet_flags.overruled(fields, running))
        if not lost and self._may_ask and fields:
            require_open_kubelet()
            try:
                reported = configz(own_server(), installed.identity().name)
            except BallastError as error:
                raise Unproved(f"The kubelet's /configz cannot be read. {error}") from None
            lost += map(".".join, kubelet_flags.not_in_effect(fields, reported))
        if lost:
            raise Disproved(f"The kubelet does not run with the new {listing(dict.fromkeys(lost))}. {_ADVICE}")
