"""Actions that maintain and reboot a host. Its record says how far that has got, and in which boot it began."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import asdict, dataclass, replace
from functools import cache, partial
from typing import Any

from .._balancer import balancer, traffic
from .._base import layout
from .._base.errors import BallastError
from .._base.waiting import wait_until
from .._change import baseline, gate, proofs
from .._change.aside import Absence
from .._change.checking import Checking, pods_stay_up
from .._host import boot, installed, record, system
from .._host.jobs import Progress
from .._kubeadm.render import Recipe, Renderer
from .._kubelet import heartbeat, static_pods
from .._proofs.proof import Proving
from .._provisioning import kernel
from .._provisioning.drift import Needs
from .._runtime import images
from .._schema.checks import Checks
from .._schema.record import Maintenance
from .action import Action, Result

DUE, TASKS, REBOOT, REBOOTING = "due", "tasks", "reboot", "rebooting"
_REMEMBERED_ROUNDS = 50
_KERNEL_PATIENCE = 90


def _entry() -> Maintenance:
    return record.read().maintenance or Maintenance()


def _note(**fields: Any) -> bool:
    return record.update(maintenance=asdict(replace(_entry(), **fields)))


def _is_same_boot() -> bool:
    return _entry().boot_id == boot.current()


def _reboot() -> None:
    _note(stage=REBOOTING, boot_id=boot.current())
    boot.reboot_soon()


@dataclass(frozen=True)
class EnterRound(Action):
    # A name, or the time at which a round without one began.
    round: str | float

    title = "note that its maintenance is due"

    def run(self, progress: Progress) -> Result:
        return {"changed": record.update(maintenance={"round": self.round, "stage": DUE})}


@dataclass(frozen=True)
class _Judged(Action):
    recipe: Recipe
    # The other API servers. None stands for a worker.
    peers: Sequence[str] | None = None
    waived: Sequence[str] = ()
    timeout: float = 240

    def proving(self, progress: Progress) -> Proving:
        entry, renderer = _entry(), Renderer(self.recipe, installed.identity(), strict=False)
        restart = [layout.KUBELET, *{layout.ETCD, layout.API_SERVER}.intersection(entry.pods)]
        image, api_serves = cache(partial(images.pause_at_hand, renderer)), layout.API_SERVER in entry.pods
        chosen = proofs.choose(proofs.Occasion(restart, self.peers, self.recipe, image, api_serves, entry.was_ready))
        return Proving([*chosen.control_plane, *chosen.node], self.waived, progress)


@dataclass(frozen=True)
class BeginMaintenance(_Judged):
    needs: Needs | None = None
    checks: Checks | None = None

    title = "record which proofs pass"
    disrupts = True

    def run(self, progress: Progress) -> Result:
        if self.peers is not None:
            gate.require_passable(layout.RESTARTABLE, self.peers, progress)
        warnings = []
        if _entry().stage == DUE:
            was_ready = None if self.recipe.etcd_only else baseline.NodeProving(self.waived, progress).was_ready()
            _note(pods=baseline.ready_pods(), was_ready=was_ready, unmet=kernel.unmet(self.needs) if self.needs else [])
            proving, checking = self.proving(progress), Checking(self.checks, progress)
            held = proving.record()
            checking.record()
            _note(proofs=[*held, *checking.held_while_drained], boot_id=boot.current(), stage=TASKS)
            warnings = proving.warnings
        return {"changed": True, "unproved": warnings}


@dataclass(frozen=True)
class StepAside(Action):
    """Leave the balancers and hand over etcd's lead before the user's tasks, which may restart anything."""

    peers: Sequence[str]

    title = "leave the balancers, and hand over etcd's leadership"
    disrupts = True

    def run(self, progress: Progress) -> Result:
        Absence(_entry().pods, progress, has_peers=bool(self.peers)).begin()
        return {"changed": True}


@dataclass(frozen=True)
class StepBackIn(Action):
    title = "return to the balancers"

    def run(self, progress: Progress) -> Result:
        traffic.come_back()
        return {"changed": True}


@dataclass(frozen=True)
class NoteTasksDone(Action):
    title = "run the maintenance hooks"

    def run(self, progress: Progress) -> Result:
        return {"changed": _note(stage=REBOOT)}


@dataclass(frozen=True)
class Reboot(Action):
    """Reboot, unless the host has booted since its maintenance began and runs the right kernel."""

    only_if_needed: bool = True
    peers: Sequence[str] | None = None
    # As kubeadm_kernel.
    kernel: str = ""

    disrupts = True

    @property
    def title(self) -> str:
        return "reboot if that is needed" if self.only_if_needed else "reboot"

    def _is_due(self) -> bool:
        if not _is_same_boot():
            return bool(boot.awaited_kernel(self.kernel))
        return not self.only_if_needed or boot.is_outdated(self.kernel)

    def run(self, progress: Progress) -> Result:
        if not self._is_due():
            return {"changed": False}
        if self.peers is None:
            _reboot()
            return {"changed": True}
        units = [unit for unit in (layout.KUBELET, "keepalived") if system.is_running(system.unit_state(unit))]
        check = partial(gate.require_passable, layout.RESTARTABLE, self.peers, progress)
        with Absence(_entry().pods, progress, has_peers=bool(self.peers), stays_away=True) as absence:
            try:
                check()
                absence.begin(check)
                with balancer.deferring_new_connections():
                    system.attempt("systemctl", "stop", *units)
                # In a shutdown, the API server would outlive its etcd by a minute, with its clients attached.
                static_pods.end_api_server()
                _reboot()
            except BallastError:
                system.attempt("systemctl", "start", *units)
                raise
        return {"changed": True}


@dataclass(frozen=True)
class AskAboutReboot(Action):
    title = "say whether its reboot is still to come"

    def run(self, progress: Progress) -> Result:
        return {"changed": False, "is_to_come": _entry().stage == REBOOTING and _is_same_boot()}


@dataclass(frozen=True)
class ProveReturn(_Judged):
    # As kubeadm_kernel.
    kernel: str = ""
    needs: Needs | None = None
    checks: Checks | None = None

    title = "prove that it works as before"

    def run(self, progress: Progress) -> Result:
        try:
            proving = self._prove(progress)
            boot.require_kernel(self.kernel)
            unproved = self._check(proving, progress) if self.checks else []
            return {"changed": False, "unproved": [*proving.warnings, *unproved]}
        except BallastError as error:
            raise BallastError(f"{error}\nIt stays cordoned. Fix it, then run maintain again.") from None

    def _check(self, proving: Proving, progress: Progress) -> list[str]:
        entry, checking = _entry(), Checking(self.checks, progress, for_maintenance=True)
        require_pods, node = pods_stay_up(entry.pods), baseline.NodeProving(self.waived, progress)
        if entry.was_ready:
            node.presume_ready()

        def prove_again() -> None:
            require_pods()
            node.require_still()
            proving.require_still()

        checking.resume(entry.proofs)
        checking.require(prove_again)
        return checking.warnings

    def _prove(self, progress: Progress) -> Proving:
        entry = _entry()
        progress("waiting for its static pods")
        # After a boot they start in no order, and some exit until the one before them is ready.
        if not wait_until(lambda: static_pods.ready(entry.pods) == entry.pods, self.timeout, every=0.5):
            pod = min(set(entry.pods).difference(static_pods.ready(entry.pods)), key=layout.STATIC_PODS.index)
            raise BallastError(
                f"{pod} is not ready after {self.timeout:.0f} s. It says:\n{static_pods.last_words(pod)}"
            )
        if entry.was_ready is not None:
            # By this kubelet, and so from this boot. Until then, the Node shows the readiness of the last.
            heartbeat.require_fresh(0, ready=entry.was_ready, timeout=self.timeout, progress=progress)
        if self.needs:
            kernel.require(self.needs, unmet_before=entry.unmet, timeout=min(self.timeout, _KERNEL_PATIENCE))
        proving = self.proving(progress)
        try:
            proving.require_anew(entry.proofs, self.timeout)
        finally:
            proving.tidy()
        if self.peers is not None:  # a worker's balancer publishes no signal
            traffic.come_back()
        return proving


@dataclass(frozen=True)
class EndRound(Action):
    title = "record that its maintenance is done"

    def run(self, progress: Progress) -> Result:
        had = [*record.read().maintained, *filter(None, [_entry().round])]
        return {"changed": record.update(maintenance=None, maintained=had[-_REMEMBERED_ROUNDS:])}
