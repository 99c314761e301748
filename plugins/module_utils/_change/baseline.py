"""What works on a node before it changes, and so whether the change is a repair. Nothing here is taken for granted."""

from __future__ import annotations

import os
from collections.abc import Collection
from contextlib import suppress
from dataclasses import dataclass

from .._api.client import ApiError, Forbidden, NotFound, Unreachable
from .._base import layout
from .._base.errors import BallastError
from .._base.waiting import wait_until
from .._etcd.gateway import Etcd, EtcdError
from .._host import installed, transaction
from .._host.jobs import Progress
from .._kubelet import heartbeat, static_pods
from .._kubelet.heartbeat import Readiness
from .._proofs.node import NodeReady
from .._proofs.proof import Proving, Stance
from . import health
from .gate_rules import AGENTS

WRITE_PATIENCE = 30
_READY_SECONDS = 30
_BLIP_SECONDS = 5
# Without one of these, the node can prove little.
_VITAL = frozenset({layout.ETCD, layout.API_SERVER, *AGENTS})


@dataclass(frozen=True)
class Purpose:
    """What the planner means by a change."""

    repairs: bool = False
    renews_certificates: bool = False
    moves_endpoint: bool = False
    # An upgrade or an import.
    only_advances: bool = False


def down(restart: Collection[str], *, has_static_pods: bool) -> set[str]:
    """Return those of the node's own components that are surely down."""
    pods = [pod for pod in layout.STATIC_PODS if has_static_pods and os.path.exists(layout.manifest_path(pod))]
    runtime = [layout.CONTAINERD] if installed.identity().uses_containerd else []
    return health.down() & {*restart, *pods, layout.KUBELET, *runtime}


def ready_pods(down: Collection[str] = ()) -> list[str]:
    """Return the static pods that are ready, once those that run have had the time to get there."""
    expected = {pod for pod in static_pods.running() if pod not in down}
    timeout = _BLIP_SECONDS if _VITAL.intersection(down) else _READY_SECONDS
    return wait_until(lambda: static_pods.ready(layout.STATIC_PODS), timeout, every=1, done=expected.issubset)


def etcd_takes_writes(down: Collection[str], waived: Collection[str]) -> bool:
    """Try a write. Return False for a failure that is waived or that a restart may cure, and raise any other."""
    is_out = bool({layout.ETCD, layout.API_SERVER}.intersection(down))
    try:
        Etcd.of_this_node().require_writes(0 if layout.ETCD in down else _BLIP_SECONDS if is_out else WRITE_PATIENCE)
    except EtcdError as error:
        if is_out or "space exceeded" in str(error) or "etcd" in waived:
            return False
        raise BallastError(
            f"Proof etcd cannot be made, because {error}\nNothing was stopped or replaced. Fix that and run again, "
            "or add etcd to kubeadm_waive_proofs."
        ) from None
    return True


def _obstacle_to_reading() -> BallastError | None:
    try:
        heartbeat.readiness(patience=_BLIP_SECONDS)
    except BallastError as error:
        return error
    return None


def _may_be_expiry(error: BallastError) -> bool:
    """Say whether an expired certificate explains the error. Such a kubelet may have no kubeconfig left."""
    if isinstance(error, Unreachable):
        return error.is_untrusted
    return not isinstance(error, ApiError) or error.status == 401


def is_ready_unless_expired() -> bool:
    """Say whether the Node is Ready before a renewal. Only a bad old certificate excuses one that cannot be read."""
    try:
        return heartbeat.readiness(patience=2 * _READY_SECONDS)[0] is Readiness.READY
    except BallastError as error:
        if isinstance(error, (Forbidden, NotFound)) or _may_be_expiry(error):
            return False
        raise BallastError(f"The Node cannot be read, so the kubelet keeps its certificate. {error}") from None


def stance_of(purpose: Purpose, restart: Collection[str], down: Collection[str], *, is_node: bool) -> Stance:
    """Decide how strictly the proofs judge a change. A repair counts only if the node is down or cut off."""
    if purpose.repairs and _VITAL.intersection(down):
        return Stance.REPAIR
    may_be_cut_off = is_node and (purpose.repairs or purpose.renews_certificates or purpose.moves_endpoint)
    obstacle = _obstacle_to_reading() if may_be_cut_off else None
    if obstacle and (purpose.repairs or (purpose.renews_certificates and _may_be_expiry(obstacle))):
        return Stance.REPAIR
    revives = set(restart).intersection(down) or (down and AGENTS.intersection(restart))
    if revives or transaction.pending_restarts() is not None or (obstacle and purpose.moves_endpoint):
        return Stance.URGENT
    return Stance.STRICT if purpose.only_advances else Stance.MENDING


class NodeProving(Proving):
    """Whether the Node is Ready. It comes first, since the other proofs are chosen by its answer."""

    def __init__(self, waived: Collection[str], progress: Progress, stance: Stance = Stance.STRICT) -> None:
        self._proof = NodeReady()
        super().__init__([self._proof], waived, progress, stance)

    def was_ready(self) -> bool | None:
        """Say whether the Node is Ready. None if it cannot be read, and the change may begin all the same."""
        self.record()
        if not self._due:  # a waiver excuses no Node that was Ready from being so again
            with suppress(BallastError):
                return heartbeat.readiness(patience=_BLIP_SECONDS)[0] is Readiness.READY
        return None if self._proof.seen is None else self._proof.seen is Readiness.READY

    def presume_ready(self) -> None:
        self.presume(self._due)

    def require_ready(self) -> None:
        self.require([self._proof])
