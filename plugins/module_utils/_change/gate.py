"""Check, on the node itself, that the rest of the control plane can do without it."""

from __future__ import annotations

from collections.abc import Collection, Sequence

from .._base import layout
from .._base.errors import BallastError
from .._base.waiting import is_empty, wait_until
from .._etcd.gateway import Etcd, EtcdError
from .._host import installed, probes
from .._host.jobs import Progress
from . import gate_rules, health

_PATIENCE = 20


def require_passable(restart: Collection[str], peers: Sequence[str], progress: Progress) -> None:
    """Wait until these may restart, or fail. The plan may be minutes old. `peers` are the other API servers."""

    def look() -> str:
        reasons = " and ".join(_blockers(restart, peers))
        if reasons:
            progress(f"waiting, because {reasons}")
        return reasons

    if reasons := wait_until(look, _PATIENCE, every=1, done=is_empty):
        raise BallastError(f"Its control plane was not stopped, because {reasons}. Repair that first, then run again.")


def _blockers(restart: Collection[str], peers: Sequence[str]) -> list[str]:
    try:
        return gate_rules.why_not_restart(
            installed.identity().name,
            restart,
            health.down(),
            members=(lambda: Etcd.of_this_node().members()) if installed.flags(layout.ETCD) else None,
            others_serve=lambda: not peers or any(map(probes.api_answers, peers)),
        )
    except EtcdError as error:
        return [str(error)]
