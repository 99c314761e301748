"""The one way to change a node, shared by reconfiguration, upgrade and certificate renewal."""

from __future__ import annotations

import json
import os
from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from functools import cache, partial
from typing import Any

from .._balancer import pointers
from .._base import layout
from .._base.errors import BallastError
from .._base.trees import Path, Tree
from .._base.waiting import attempts
from .._config.comparison import differences, tree_of
from .._config.merge import merge_patch
from .._etcd.gateway import Etcd, EtcdError
from .._files import originals
from .._files.inventory_files import FileEntry, decode
from .._host import installed, record, system, transaction
from .._host.jobs import Progress
from .._host.transaction import Content, Files
from .._keys import kinds, live_files
from .._kubeadm import emulation
from .._kubeadm.render import Recipe, Renderer, store_patches
from .._kubelet import heartbeat, kubespray_import, static_pods
from .._packages import node_upgrade, software
from .._packages.software import Source
from .._pki import certificate_use
from .._proofs.proof import Stance, Trial
from .._runtime import images, programs
from .._runtime.programs import Programs
from .._runtime.registries import Pull
from .._schema.checks import Checks
from . import baseline, gate, proofs, spacing
from .aside import Absence
from .checking import Checking, pods_stay_up
from .gate_rules import AGENTS
from .swap import Swap

# In the journal, beside the names of the proofs that held.
_READY = "ready"
# A container that was stopped cannot start again without room for its state and its log.
_NEEDED_TO_START = ("/var/lib/containerd", layout.KUBELET_DIR, "/var/log/pods")
_BYTES_TO_START = 16 << 20


@dataclass(frozen=True)
class Request:
    recipe: Recipe
    # Rendered afresh, and restarted if they differ in meaning.
    replace: Sequence[str] = ()
    restart: Sequence[str] = ()
    # Rendered only to bring the record up to date.
    remember: Sequence[str] = ()
    files: Sequence[FileEntry] = ()
    kubelet_flags: Tree = field(default_factory=dict)
    reissue_serving_certificate: bool = False
    renew_certificates: Sequence[str] = ()
    # The recipe serves at most to issue certificates, so the node's record and patches stay as they are.
    keep_record: bool = False
    # With a source, the node's own programs move to the recipe's version.
    source: Source | None = None
    record: Tree = field(default_factory=dict)
    # The other API servers. None stands for a worker.
    peers: Sequence[str] | None = None
    repair: bool = False
    timeout: float = 240
    # Names of proofs that do not judge this change.
    waived: Sequence[str] = ()
    # No other node has tried this change, so it gets the proofs that take longer too.
    first: bool = False
    # By kind, the names of the keys to accept. The first is used.
    keys: Mapping[str, Sequence[str]] = field(default_factory=dict)
    # For a worker, which holds no keys.
    public_keys: str = ""
    # The kubeconfigs that are to name this `server`.
    repoint: Sequence[str] = ()
    server: str = ""
    imports_kubelet: bool = False
    # Another containerd. It must restart too.
    runtime: Programs | None = None
    # What proves a change of the registries.
    pulls: Sequence[Pull] = ()
    # Otherwise the recipe is that of a later step, and only names images.
    renders: bool = True
    checks: Checks | None = None


class Change:
    def __init__(self, request: Request, progress: Progress) -> None:
        self._request = request
        self._progress = progress
        self._node = installed.identity()
        self._renderer = Renderer(request.recipe, self._node, strict=False)
        # What worked before the change, and so must work after it, or after its undo.
        self._were_ready: list[str] = []
        self._etcd_wrote = False
        self._node_was_ready: bool | None = None
        self._proofs = proofs.Proofs([], [])
        self._stance = Stance.STRICT
        self._trial = Trial([], (), progress)
        self._node_trial: baseline.NodeTrial | None = None
        self._checking = Checking(request.checks, progress)
        self._warnings: list[str] = []
        self._unpulled: list[str] = []

    def apply(self) -> dict[str, Any]:
        request = self._request
        rendered = self._renderer.render([*request.replace, *request.remember])
        differing = [component for component in request.replace if _differs(component, rendered[component])]
        if request.source:  # kubeadm is about to overwrite the kubelet's file
            differing = sorted({*differing, layout.KUBELET})
        restart = {*differing, *request.restart, *(transaction.pending_restarts() or [])}
        if layout.ETCD in restart and not request.recipe.etcd_only:
            restart.add(layout.API_SERVER)  # it talks to this member alone
        if layout.SHIMS in restart and request.source:
            raise BallastError("A change of containerd was interrupted here. Run the reconfigure playbook first.")
        if layout.SHIMS in restart:
            restart |= {*AGENTS, *_static_pods_here()}
        files = self._new_files(rendered, differing, restart)
        self._unpulled = [installed.image_of(rendered[pod]) for pod in differing if pod != layout.KUBELET]
        if layout.CONTAINERD not in restart or not images.runtime_is_down(self._node):
            self._pull_images()
        if restart:
            self._check_safety(restart, self._purpose(rendered))
        elif request.files and not request.pulls:  # a file may be for a node that is down, and takes nothing away
            self._stance, self._were_ready = Stance.REPAIR, static_pods.ready(layout.STATIC_PODS)
        altered = any(transaction.content_of(path) != content for path, content in files.items())
        is_unjudged = request.checks and transaction.pending_restarts() is not None
        if altered or restart or request.pulls or is_unjudged:
            self._swap_or_undo(files, restart)
        transaction.end()
        if request.runtime:
            request.runtime.discard()
        if request.source:
            software.discard_staged([version for version in node_upgrade.staged() if version > request.recipe.version])
        warnings = [*self._warnings, *(self._node_trial.warnings if self._node_trial else []), *self._trial.warnings]
        warnings += self._checking.warnings
        unproved = {"unproved": warnings} if warnings else {}
        return {"changed": altered or bool(restart), "restarted": sorted(restart), **unproved}

    def _new_files(self, rendered: dict[str, str], differing: list[str], restart: set[str]) -> Files:
        """Return the files to write. They start from what an interrupted change replaced, so none stays half made."""
        request = self._request
        files = transaction.originals()
        for pod in restart.intersection(layout.STATIC_PODS):
            files.setdefault(layout.manifest_path(pod), transaction.content_of(layout.manifest_path(pod)))
        for component in differing:
            mode = 0o644 if component == layout.KUBELET else 0o600
            files[layout.config_path(component)] = Content(rendered[component].encode(), mode)
        if request.kubelet_flags:
            flags = merge_patch(installed.kubelet_flags(), request.kubelet_flags)
            files[layout.KUBELET_FLAGS] = Content(installed.kubelet_flags_text(flags).encode(), 0o644)
        files.update(self._new_credentials(files))
        files.update(pointers.repointed(request.repoint, request.server, files))
        files.update(kubespray_import.in_kubeadms_layout() if request.imports_kubelet else {})
        files.update(request.runtime.files() if request.runtime else {})
        if request.keep_record:
            return files
        pods = request.recipe.static_pods() if request.peers is not None else []
        files.update(store_patches(self._renderer.patch_files(pods)) if request.renders else {})
        owned = record.read(transaction.settled(record.PATH)).files
        given = originals.with_originals(decode(request.files), owned=owned, owning=request.record.get("files", {}))
        return {**files, **given, record.PATH: self._new_record(rendered, files)}

    def _new_credentials(self, files: Files) -> Files:
        request = self._request
        reissue, renew = request.reissue_serving_certificate, request.renew_certificates
        new = {**files, **(live_files.for_lists(request.keys, files, request.public_keys) if request.keys else {})}
        if reissue or renew:
            new.update(self._renderer.certificates(reissue_serving=reissue, renew=renew, beside=new))
        if reissue or renew or kinds.CA in request.keys:
            new.update(live_files.with_full_trust(new, is_named=kinds.CA in request.keys))
        return new

    def _new_record(self, rendered: dict[str, str], files: Files) -> Content:
        """Return the node's new record. It is written, and undone, together with the files that it describes."""
        path, request = transaction.settled(record.PATH), self._request
        new = {
            **request.record,
            **(request.recipe.rendering_record(rendered, record.read(path)) if request.renders else {}),
        }
        fields = record.with_fields(record.read_versioned(path), {**new, "owed_hook": record.read().owed_hook or None})
        if bundle := kinds.CA in self._request.keys and files[installed.key_pair("ca")[0]]:
            known = [*fields.get("authorities", []), *installed.digests_in(bundle.data.decode())]
            fields["authorities"] = list(dict.fromkeys(known))
        return Content(json.dumps(fields, indent=1, sort_keys=True).encode(), 0o600)

    def _pull_images(self) -> None:
        if self._unpulled:
            images.pull(self._unpulled, self._renderer, self._progress)
        self._unpulled = []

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

    def _check_safety(self, restart: set[str], purpose: baseline.Purpose) -> None:
        request = self._request
        down = baseline.down(restart, has_static_pods=request.peers is not None)
        self._stance = baseline.stance_of(purpose, restart, down, is_node=self._is_node)
        if request.peers is None:
            return
        if self._stance.waits and layout.API_SERVER in restart and layout.CONTROLLER_MANAGER not in restart:
            spacing.await_turn(self._progress)
        _require_space()
        gate.require_passable(restart, request.peers, self._progress)
        self._were_ready = baseline.ready_pods(down)
        if layout.ETCD in restart:
            self._etcd_wrote = baseline.etcd_takes_writes(down, request.waived)
            # One member's new quota frees no write, and until then no heartbeat can arrive.
            self._stance = self._stance if self._etcd_wrote else Stance.REPAIR

    def _record_readiness(self, restart: set[str]) -> None:
        request = self._request
        if not (restart or request.files) or not self._is_node or (layout.ETCD in restart and not self._etcd_wrote):
            return
        is_beside_the_point = self._stance.waits and not restart & {layout.API_SERVER, *AGENTS}
        stance = Stance.STRICT if is_beside_the_point else self._stance
        self._node_trial = baseline.NodeTrial(request.waived, self._progress, stance)
        self._node_was_ready = self._node_trial.was_ready()
        if _READY in transaction.proofs_held() and "node" not in request.waived and self._awaits_heartbeat:
            self._node_was_ready = True

    @property
    def _awaits_heartbeat(self) -> bool:
        """Say whether the Node must report. An unreadable one must too, unless this is a repair or that is waived."""
        is_owed = self._stance is not Stance.REPAIR and "node" not in self._request.waived
        return self._node_trial is not None and (self._node_was_ready is not None or is_owed)

    def _record_proofs(self, files: Files, restart: set[str]) -> None:
        """Note which proofs hold. This is inside the transaction, so that the run after a kill sweeps up."""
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
        self._trial = Trial(chosen, request.waived, self._progress, self._stance)
        held = {*self._trial.record(held_earlier), *([_READY] if self._node_was_ready else [])}
        transaction.note_proofs(sorted({*transaction.proofs_held(), *held}))

    def _record_checks(self, restart: set[str], *, resumed: bool) -> None:
        if self._request.checks:
            mends = resumed or self._request.repair or (bool(restart) and not self._stance.waits)
            held = self._checking.record(transaction.proofs_held(), mends=mends)
            transaction.note_proofs(sorted({*transaction.proofs_held(), *held}))

    def _begin(self, files: Files, restart: set[str]) -> None:
        """Get the old and the new files onto the disk and run the proofs, while failing still costs nothing."""
        resumed = transaction.pending_restarts() is not None
        try:
            self._stage(files, restart)
            self._record_proofs(files, restart)
            self._record_checks(restart, resumed=resumed)
        except Exception:
            if not resumed:
                transaction.end()
            raise

    def _stage(self, files: Files, restart: set[str]) -> None:
        try:
            if self._request.source:
                node_upgrade.keep_cri_socket(self._request.recipe.version)
            transaction.begin([*files, *(node_upgrade.touched_paths() if self._request.source else [])], restart)
            transaction.stage({path: each for path, each in files.items() if transaction.content_of(path) != each})
        except (BallastError, OSError) as error:
            raise BallastError(
                f"The new files cannot be written: {error}\nNothing was stopped or replaced. Fix that, then run again."
            ) from None

    def _swap_or_undo(self, files: Files, restart: set[str]) -> None:
        request = self._request
        agents = set() if layout.SHIMS in restart else restart.difference(layout.STATIC_PODS)
        disturbed = agents.union(transaction.pending_restarts() or [])
        self._begin(files, restart)
        swap = Swap(files, restart, request.timeout, self._progress, other_kubelet=bool(request.source))
        pods = restart.intersection(layout.STATIC_PODS)
        with Absence(pods, self._progress, has_peers=bool(request.peers)) as absence:
            try:
                swap.restart_agents(lambda: self._upgrade_programs(files))
                if layout.SHIMS not in restart:
                    self._pull_images()  # if containerd was down until now
                if request.peers is not None and pods:
                    absence.begin(partial(gate.require_passable, pods, request.peers, self._progress))
                self._trial.before_pods_stop()
                disturbed = restart
                swap.restart_static_pods(self._require_writes)
                self._prove(swap, restart)
            except Exception as error:  # whatever it is, the node must not be left half changed
                raise self._undone(error, swap, disturbed) from None
        if request.checks:
            self._check_or_undo(swap, restart)

    def _undone(self, error: Exception, swap: Swap, disturbed: set[str]) -> BallastError:
        if swap.crossing:
            swap.crossing.before_undo()
        message = f"{_said(error)}\n{self._undo(disturbed)}"
        return BallastError(message, rolled_back=transaction.pending_restarts() is None)

    def _check_or_undo(self, swap: Swap, restart: set[str]) -> None:
        """Run the checks and the soak, with the node back in the balancers. So an undo passes the gate anew."""
        peers, pods = self._request.peers, restart.intersection(layout.STATIC_PODS)
        require_pods = pods_stay_up(pods)

        def prove_again() -> None:
            require_pods()
            for trial in filter(None, (self._node_trial, self._trial)):
                trial.require_still()

        try:
            self._checking.require(prove_again)
        except Exception as error:
            with Absence(pods, self._progress, has_peers=bool(peers)) as absence:
                try:
                    if peers is not None and restart:
                        gate.require_passable(restart, peers, self._progress)
                        absence.begin()
                except BallastError as obstacle:
                    raise BallastError(
                        f"{_said(error)}\nThe change is NOT undone, and the next run judges it again. {obstacle}"
                    ) from None
                raise self._undone(error, swap, restart) from None

    def _prove(self, swap: Swap, restart: set[str]) -> None:
        if self._request.runtime:
            programs.require_in_use()
        self._trial.require(self._proofs.control_plane)
        if self._request.peers is not None:
            swap.require_pods_kept(self._were_ready)
        if self._awaits_heartbeat:
            self._require_heartbeat(swap, self._request.timeout)
        if self._node_trial:
            self._node_trial.require_ready()
        self._require_new_certificates(restart)
        self._trial.require(self._proofs.node)
        self._trial.conclude()

    def _require_heartbeat(self, swap: Swap, timeout: float) -> None:
        if swap.last_restart:
            ready = bool(self._node_was_ready)
            heartbeat.require_fresh(swap.last_restart, ready=ready, timeout=timeout, progress=self._progress)

    def _require_writes(self) -> None:
        if self._etcd_wrote and "etcd" not in self._request.waived:
            Etcd.of_this_node().require_writes(baseline.WRITE_PATIENCE)

    def _clear_own_alarm(self) -> None:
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

    def _upgrade_programs(self, files: Files) -> None:
        if self._request.source:
            self._start_missing_pods()
            node_upgrade.upgrade(self._request.source, self._renderer, self._request.timeout, self._progress)
            # kubeadm wrote the shared kubelet settings; the node's own are the ones that the plan showed.
            transaction.put(layout.KUBELET_CONFIG, files[layout.KUBELET_CONFIG])

    def _start_missing_pods(self) -> None:
        """Start the pods that an interrupted change took away. kubeadm reads its address from the API server's."""
        paths = {pod: layout.manifest_path(pod) for pod in layout.STATIC_PODS}
        missing = [
            pod for pod, path in paths.items() if not os.path.exists(path) and os.path.exists(transaction.settled(path))
        ]
        if missing:
            Swap(transaction.originals(), missing, self._request.timeout, self._progress).restart_static_pods()

    def _undo(self, restart: set[str]) -> str:
        """Put the old files back, restart what read them, and say what became of the node."""
        self._progress("undoing the change")
        self._trial.tidy()
        # A node that was broken before has no health to go back to.
        timeout = 20 if self._request.repair else self._request.timeout
        swap = Swap(transaction.originals(), restart, timeout, self._progress, other_kubelet=bool(self._request.source))
        try:
            swap.restart_agents()
            swap.restart_static_pods(self._clear_own_alarm)
            if self._request.peers is not None:
                # An API server that the kubelet rejected takes a minute to exit, and only then starts again.
                swap.require_pods_kept(self._were_ready, patience=timeout)
            self._require_writes()
            if self._node_was_ready is not None:
                self._require_heartbeat(swap, timeout)
        except (BallastError, OSError) as error:
            return _failed_undo(error)
        doubt = self._trial.after_undo() or self._checking.after_undo()
        self._trial.tidy()
        transaction.end()
        if doubt:
            return f"The change was undone. {doubt}"
        was_broken = any(trial and trial.began_broken for trial in (self._trial, self._node_trial))
        state = "as it was" if self._request.repair or was_broken else "healthy again"
        return f"The change was undone, and the node is {state}. Remove the cause, then run again."


def _said(error: Exception) -> str:
    return str(error) if isinstance(error, (BallastError, OSError)) else f"Unexpected {error!r}."


def _static_pods_here() -> list[str]:
    return [pod for pod in layout.STATIC_PODS if os.path.exists(transaction.settled(layout.manifest_path(pod)))]


def _failed_undo(error: Exception) -> str:
    failures = transaction.roll_back()
    if not failures:
        return (
            f"The old files are back, but the node is not healthy with them either: {error}\nThe next run tries again."
        )
    listed = "".join(f"\n{path}: {why}; its copy is {transaction.settled(path)}" for path, why in failures.items())
    return f"The undo failed, and these files are NOT back:{listed}\nFix that, then run again."


def _require_space() -> None:
    for folder in filter(os.path.isdir, _NEEDED_TO_START):
        free = system.free_bytes(folder)
        if free < _BYTES_TO_START:
            raise BallastError(
                f"{folder} has {free >> 20} MiB free, so a stopped component might not start again. Nothing was "
                "stopped or replaced. Make room, then run again."
            )


def _differs(component: str, rendered: str) -> bool:
    live = tree_of(component, installed.settled_text(layout.config_path(component)))
    return live is None or bool(differences(component, live, tree_of(component, rendered) or {}))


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
