"""The node's own check that the rest of the control plane can do without it."""

from __future__ import annotations

from collections.abc import Collection, Sequence

from .._base import layout
from .._base.errors import BallastError
from .._base.waiting import attempts
from .._etcd.gateway import Etcd, EtcdError
from .._host import installed, probes
from .._host.jobs import Progress
from . import gate_rules, health

_PATIENCE = 20


def require_passable(restart: Collection[str], peers: Sequence[str], progress: Progress) -> None:
    """The plan judged this too, but minutes may have passed. `peers` are the other API servers."""
    for _elapsed in attempts(_PATIENCE, first=1):
        blockers = _blockers(restart, peers)
        if not blockers:
            return
        progress(f"waiting, because {' and '.join(blockers)}")
    raise BallastError(
        f"Its control plane was not stopped, because {' and '.join(blockers)}. Repair that first, then run again."
    )


def _blockers(restart: Collection[str], peers: Sequence[str]) -> list[str]:
    down, has_etcd = health.down(), bool(installed.flags(layout.ETCD))
    if gate_rules.takes_nothing_away(restart, down, has_etcd=has_etcd):
        return []
    try:
        members = Etcd.of_this_node().members() if has_etcd else None
    except EtcdError as error:
        return [str(error)]
    others_serve = not peers or any(map(probes.api_answers, peers))
    return gate_rules.blockers(
        installed.identity().name, down, members, others_serve=others_serve, curing=layout.ETCD in restart
    )
