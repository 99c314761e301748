"""The one way to change a node, shared by reconfiguration, upgrade and certificate renewal."""

from __future__ import annotations

import json
import os
from functools import partial
from typing import Any

from .._balancer import pointers
from .._base import layout
from .._base.errors import BallastError
from .._config.comparison import differences, tree_of
from .._config.merge import merge_patch
from .._files import originals
from .._files.inventory_files import decode
from .._host import installed, record, transaction
from .._host.jobs import Progress
from .._host.transaction import Content, Files
from .._keys import kinds, live_files
from .._kubeadm.render import Renderer, store_patches
from .._kubelet import kubespray_import
from .._packages import node_upgrade, software
from .._runtime import images
from . import gate
from .aside import Absence
from .gate_rules import AGENTS
from .judge import Judge
from .request import Request
from .swap import Swap


class Change:
    def __init__(self, request: Request, progress: Progress) -> None:
        self._request = request
        self._progress = progress
        self._node = installed.identity()
        self._renderer = Renderer(request.recipe, self._node, strict=False)
        self._judge = Judge(request, self._renderer, progress)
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
            self._judge.check_safety(restart, rendered)
        elif request.files and not request.pulls:  # a file may be for a node that is down, and takes nothing away
            self._judge.take_as_found()
        altered = any(transaction.content_of(path) != content for path, content in files.items())
        is_unjudged = request.checks and transaction.pending_restarts() is not None
        if altered or restart or request.pulls or is_unjudged:
            self._swap_or_undo(files, restart)
        transaction.end()
        if request.runtime:
            request.runtime.discard()
        if request.source:
            software.discard_staged([version for version in node_upgrade.staged() if version > request.recipe.version])
        unproved = {"unproved": self._judge.warnings} if self._judge.warnings else {}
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

    def _begin(self, files: Files, restart: set[str]) -> None:
        """Get the old and the new files onto the disk and run the proofs, while failing still costs nothing."""
        resumed = transaction.pending_restarts() is not None
        try:
            self._stage(files, restart)
            self._judge.record(files, restart, resumed=resumed)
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
                self._judge.before_pods_stop()
                disturbed = restart
                swap.restart_static_pods(self._judge.require_writes)
                self._judge.prove(swap, restart)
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
        try:
            self._judge.require_checks(pods)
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
        self._judge.tidy()
        # A node that was broken before has no health to go back to.
        timeout = 20 if self._request.repair else self._request.timeout
        swap = Swap(transaction.originals(), restart, timeout, self._progress, other_kubelet=bool(self._request.source))
        try:
            swap.restart_agents()
            swap.restart_static_pods(self._judge.clear_own_alarm)
            self._judge.require_as_before(swap, timeout)
        except (BallastError, OSError) as error:
            return _failed_undo(error)
        doubt = self._judge.after_undo()
        transaction.end()
        if doubt:
            return f"The change was undone. {doubt}"
        state = "as it was" if self._request.repair or self._judge.began_broken else "healthy again"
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


def _differs(component: str, rendered: str) -> bool:
    live = tree_of(component, installed.settled_text(layout.config_path(component)))
    return live is None or bool(differences(component, live, tree_of(component, rendered) or {}))
