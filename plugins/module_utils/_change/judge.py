"""What worked on a node before its change, and so must work after it, or after its undo."""

from __future__ import annotations

import os
from collections.abc import Collection
from contextlib import suppress
from functools import cache, partial
from typing import Any

from .._base import layout
from .._base.errors import BallastError
from .._base.trees import Path
from .._base.waiting import attempts
from .._config.comparison import differences, tree_of
from .._etcd.gateway import Etcd, EtcdError
from .._host import installed, system, transaction
from .._host.jobs import Progress
from .._host.transaction import Files
from .._kubeadm import emulation
from .._kubeadm.render import Renderer
from .._kubelet import heartbeat, static_pods
from .._pki import certificate_use
from .._proofs.proof import Proving, Stance
from .._runtime import images, programs
from . import baseline, gate, proofs, spacing
from .checking import Checking, pods_stay_up
from .gate_rules import AGENTS
from .request import Request
from .swap import Swap

# In the journal, beside the names of the proofs that held.
_READY = "ready"
# A container that was stopped cannot start again without room for its state and its log.
_NEEDED_TO_START = ("/var/lib/containerd", layout.KUBELET_DIR, "/var/log/pods")
_BYTES_TO_START = 16 << 20


class Judge:
    def __init__(self, request: Request, renderer: Renderer, progress: Progress) -> None:
        self._request = request
        self._renderer = renderer
        self._progress = progress
        self._were_ready: list[str] = []
        self._etcd_wrote = False
        self._node_was_ready: bool | None = None
        self._proofs = proofs.Proofs([], [])
        self._stance = Stance.STRICT
        self._proving = Proving([], (), progress)
        self._node_proving: baseline.NodeProving | None = None
        self._checking = Checking(request.checks, progress)
        self._warnings: list[str] = []

    @property
    def warnings(self) -> list[str]:
        proved = (warning for proving in self._provings for warning in proving.warnings)
        return [*self._warnings, *proved, *self._checking.warnings]

    @property
    def began_broken(self) -> bool:
        return any(proving.began_broken for proving in self._provings)

    @property
    def _provings(self) -> list[Proving]:
        return list(filter(None, (self._node_proving, self._proving)))

    @property
    def _is_node(self) -> bool:
        return not (self._request.recipe.etcd_only or installed.is_etcd_host())

    def _purpose(self, rendered: dict[str, str]) -> baseline.Purpose:
        request = self._request
        manifests = installed.settled_text(layout.manifest_path(layout.API_SERVER)), rendered.get(layout.API_SERVER)
        return baseline.Purpose(
            repairs=request.repair,
            renews_certificates=request.keep_record and not (request.repoint or request.imports_kubelet),
            moves_endpoint=bool(request.repoint),
            only_advances=bool(request.source) or request.imports_kubelet or emulation.advances(*manifests),
        )

    def take_as_found(self) -> None:
        """Let the change begin whatever is down."""
        self._stance, self._were_ready = Stance.REPAIR, static_pods.ready(layout.STATIC_PODS)

    def check_safety(self, restart: set[str], rendered: dict[str, str]) -> None:
        request, purpose = self._request, self._purpose(rendered)
        down = baseline.down(restart, has_static_pods=request.peers is not None)
        self._stance = baseline.stance_of(purpose, restart, down, is_node=self._is_node)
        if request.peers is None:
            return
        if self._stance.waits:
            spacing.await_turn(restart, self._progress)
        _require_space()
        gate.require_passable(restart, request.peers, self._progress)
        self._were_ready = baseline.ready_pods(down)
        if layout.ETCD in restart:
            self._etcd_wrote = baseline.etcd_takes_writes(down, request.waived)
            # One member's new quota frees no write, and until then no heartbeat can arrive.
            self._stance = self._stance if self._etcd_wrote else Stance.REPAIR

    def record(self, files: Files, restart: set[str], *, resumed: bool) -> None:
        """Note what holds. This is inside the transaction, so that the run after a kill sweeps up."""
        self._record_proofs(files, restart)
        self._record_checks(restart, resumed=resumed)

    def _record_readiness(self, restart: set[str]) -> None:
        request = self._request
        if not (restart or request.files) or not self._is_node or (layout.ETCD in restart and not self._etcd_wrote):
            return
        is_beside_the_point = self._stance.waits and not restart & {layout.API_SERVER, *AGENTS}
        stance = Stance.STRICT if is_beside_the_point else self._stance
        self._node_proving = baseline.NodeProving(request.waived, self._progress, stance)
        self._node_was_ready = self._node_proving.was_ready()
        if _READY in transaction.proofs_held() and "node" not in request.waived and self._awaits_heartbeat:
            self._node_was_ready = True

    @property
    def _awaits_heartbeat(self) -> bool:
        """Say whether the Node must report. An unreadable one must too, unless this is a repair or that is waived."""
        is_owed = self._stance is not Stance.REPAIR and "node" not in self._request.waived
        return self._node_proving is not None and (self._node_was_ready is not None or is_owed)

    def _record_proofs(self, files: Files, restart: set[str]) -> None:
        request, held_earlier = self._request, transaction.proofs_held()
        self._record_readiness(restart)
        has_api = self._is_node and request.peers is not None
        api_serves = has_api and (layout.API_SERVER in self._were_ready or self._stance is not Stance.REPAIR)
        is_blind = api_serves != has_api or (self._is_node and not self._awaits_heartbeat)
        if self._stance is Stance.REPAIR and restart and is_blind:
            self._warnings.append("This is a repair of what was down, so the proofs that need the API were not made.")
        occasion = proofs.Occasion(
            restart,
            request.peers,
            request.recipe,
            cache(partial(images.pause_at_hand, self._renderer)),
            api_serves=api_serves,
            node_is_ready=bool(self._node_was_ready) if self._awaits_heartbeat else None,
            first=request.first,
            kubelet_settings=None if request.source else (_new_kubelet_fields(files), request.kubelet_flags),
            writes_files=bool(request.files),
            changes_version=_changes_version(files),
            soaks=bool(request.checks and request.checks.soak),
        )
        self._proofs = proofs.choose(occasion)
        self._proofs = self._proofs._replace(
            node=[*self._proofs.node, *proofs.of_runtime(restart, request.pulls, self._proofs.node)]
        )
        chosen = [*self._proofs.control_plane, *self._proofs.node]
        names = {proof.name for proof in chosen}
        if self._stance.waits and "new-pod" in names and "dns" not in (*names, *request.waived):
            self._warnings.append("Proof dns does not apply here. The node has no pod network.")
        self._proving = Proving(chosen, request.waived, self._progress, self._stance)
        held = {*self._proving.record(held_earlier), *([_READY] if self._node_was_ready else [])}
        transaction.note_proofs(sorted({*transaction.proofs_held(), *held}))

    def _record_checks(self, restart: set[str], *, resumed: bool) -> None:
        if self._request.checks:
            mends = resumed or self._request.repair or (bool(restart) and not self._stance.waits)
            held = self._checking.record(transaction.proofs_held(), mends=mends)
            transaction.note_proofs(sorted({*transaction.proofs_held(), *held}))

    def before_pods_stop(self) -> None:
        self._proving.before_pods_stop()

    def prove(self, swap: Swap, restart: set[str]) -> None:
        if self._request.runtime:
            programs.require_in_use()
        self._proving.require(self._proofs.control_plane)
        if self._request.peers is not None:
            swap.require_pods_kept(self._were_ready)
        if self._awaits_heartbeat:
            self._require_heartbeat(swap, self._request.timeout)
        if self._node_proving:
            self._node_proving.require_ready()
        self._require_new_certificates(restart)
        self._proving.require(self._proofs.node)
        self._proving.conclude()

    def _require_heartbeat(self, swap: Swap, timeout: float) -> None:
        if swap.last_restart:
            ready = bool(self._node_was_ready)
            heartbeat.require_fresh(swap.last_restart, ready=ready, timeout=timeout, progress=self._progress)

    def require_writes(self) -> None:
        if self._etcd_wrote and "etcd" not in self._request.waived:
            Etcd.of_this_node().require_writes(baseline.WRITE_PATIENCE)

    def clear_own_alarm(self) -> None:
        """Clear an alarm that this change raised in etcd. It outlives its cause, and stops every member."""
        for _elapsed in attempts(10, first=1) if self._etcd_wrote else ():
            with suppress(EtcdError):  # the API server must start in any case
                Etcd.of_this_node().clear_alarms()
                return

    def _require_new_certificates(self, restart: set[str]) -> None:
        if self._request.renew_certificates or self._request.keep_record:
            # One handshake that fails would pass for a new certificate.
            looks = [certificate_use.outdated(static_pods.running()) for _elapsed in attempts(1, first=0.5)]
            for pod in restart.intersection(pod for look in looks for pod in look):
                raise BallastError(f"{pod} was restarted, but does not serve its new certificate. Check its flags.")

    def require_checks(self, pods: Collection[str]) -> None:
        """Require the user's checks and the soak. `pods` have restarted, and must stay up."""
        require_pods = pods_stay_up(pods)

        def prove_again() -> None:
            require_pods()
            for proving in self._provings:
                proving.require_still()

        self._checking.require(prove_again)

    def require_as_before(self, swap: Swap, timeout: float) -> None:
        """Require that an undo has brought back what ran."""
        if self._request.peers is not None:
            # An API server that the kubelet rejected takes a minute to exit, and only then starts again.
            swap.require_pods_kept(self._were_ready, patience=timeout)
        self.require_writes()
        if self._node_was_ready is not None:
            self._require_heartbeat(swap, timeout)

    def after_undo(self) -> str:
        """Say what still fails, if anything."""
        doubt = self._proving.after_undo() or self._checking.after_undo()
        self.tidy()
        return doubt

    def tidy(self) -> None:
        self._proving.tidy()


def _require_space() -> None:
    for folder in filter(os.path.isdir, _NEEDED_TO_START):
        free = system.free_bytes(folder)
        if free < _BYTES_TO_START:
            raise BallastError(
                f"{folder} has {free >> 20} MiB free, so a stopped component might not start again. Nothing was "
                "stopped or replaced. Make room, then run again."
            )


def _changes_version(files: Files) -> bool:
    """Say whether the controller manager or the API server gets another image, or emulates another version."""

    def version(text: str | None) -> tuple[str, Any]:
        return installed.image_of(text), installed.manifest_flags(text).get("emulated-version")

    new = {path: files.get(path) for path in map(layout.manifest_path, (layout.API_SERVER, layout.CONTROLLER_MANAGER))}
    return any(
        each and version(each.data.decode()) != version(installed.settled_text(path)) for path, each in new.items()
    )


def _new_kubelet_fields(files: Files) -> dict[Path, Any]:
    content = files.get(layout.KUBELET_CONFIG)
    if content is None:
        return {}
    old, new = (
        tree_of(layout.KUBELET, text) or {}
        for text in (installed.settled_text(layout.KUBELET_CONFIG), content.data.decode())
    )
    return {path: value for path, (_old, value) in differences(layout.KUBELET, old, new).items() if value is not None}
