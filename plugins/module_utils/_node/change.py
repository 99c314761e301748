"""The one way to change a node, shared by reconfiguration, upgrade and certificate renewal."""

from __future__ import annotations

import json
import os
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from typing import Any

from .._api import lease
from .._api.client import Unreachable
from .._common.errors import BallastError
from .._common.waiting import attempts
from .._config.merge import merge_patch
from .._spec import layout, quorum
from .._spec.comparison import differences, tree_of
from .._spec.trees import Tree
from . import (
    access,
    certificate_use,
    images,
    installed,
    node_upgrade,
    probes,
    record,
    software,
    static_pods,
    traffic,
    transaction,
)
from .etcd import Etcd, EtcdError
from .jobs import Progress
from .render import Recipe, Renderer, store_patches
from .swap import Swap
from .transaction import Content, Files

_GATE_PATIENCE = 20


@dataclass(frozen=True)
class Request:
    recipe: Recipe
    # Rendered afresh, and restarted if they differ in meaning.
    replace: Sequence[str] = ()
    restart: Sequence[str] = ()
    # Rendered only to bring the record up to date.
    remember: Sequence[str] = ()
    files: Files = field(default_factory=dict)
    kubelet_flags: Tree = field(default_factory=dict)
    reissue_serving_certificate: bool = False
    renew_certificates: Sequence[str] = ()
    # The recipe serves only to renew certificates, so the node's record and patches stay as they are.
    keep_record: bool = False
    # With a source, the node's own programs move to the recipe's version.
    source: software.Source | None = None
    record: Tree = field(default_factory=dict)
    # The other API servers. None stands for a worker.
    peers: Sequence[str] | None = None
    repair: bool = False
    lock_holder: str | None = None
    timeout: float = 240


class Change:
    def __init__(self, request: Request, progress: Progress) -> None:
        self._request = request
        self._progress = progress
        self._node = installed.identity()
        self._renderer = Renderer(request.recipe, self._node, strict=False)

    def apply(self) -> dict[str, Any]:
        request = self._request
        rendered = self._renderer.render([*request.replace, *request.remember])
        differing = [component for component in request.replace if _differs(component, rendered[component])]
        if request.source:  # kubeadm is about to overwrite the kubelet's file
            differing = sorted({*differing, layout.KUBELET})
        restart = {*differing, *request.restart, *(transaction.pending_restarts() or [])}
        if layout.ETCD in restart:
            restart.add(layout.API_SERVER)  # it talks to this member alone
        files = self._new_files(rendered, differing, restart)
        self._pull_images([rendered[pod] for pod in differing if pod != layout.KUBELET])
        self._check_safety(restart)
        altered = any(transaction.content_of(path) != content for path, content in files.items())
        if altered or restart:
            self._swap_or_undo(files, restart)
        transaction.end()
        if request.source:
            software.discard_staged([version for version in node_upgrade.staged() if version > request.recipe.version])
        return {"changed": altered or bool(restart), "restarted": sorted(restart)}

    def _new_files(self, rendered: dict[str, str], differing: list[str], restart: set[str]) -> Files:
        """Starts from what an interrupted change replaced, so that none of its half-made state survives."""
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
        if request.reissue_serving_certificate or request.renew_certificates:
            files.update(
                self._renderer.certificates(
                    reissue_serving=request.reissue_serving_certificate, renew=request.renew_certificates
                )
            )
        if request.keep_record:
            return files
        pods = request.recipe.static_pods() if request.peers is not None else []
        files.update(store_patches(self._renderer.patch_files(pods)))
        return {**files, **request.files, record.PATH: self._new_record(rendered)}

    def _new_record(self, rendered: dict[str, str]) -> Content:
        """It changes, and is undone, together with the files that it describes."""
        old = record.read_versioned(transaction.settled(record.PATH))
        fields = {
            **old,
            **self._request.record,
            "format": record.FORMAT,
            **self._request.recipe.rendering_record(rendered, old),
            "owed_hook": record.read().get("owed_hook"),
        }
        kept = {key: value for key, value in fields.items() if value is not None}
        return Content(json.dumps(kept, indent=1, sort_keys=True).encode(), 0o600)

    def _pull_images(self, manifests: list[str]) -> None:
        wanted = [installed.image_of(text) for text in manifests]
        if wanted:
            images.pull(wanted, self._renderer, self._progress)

    def _check_safety(self, restart: set[str]) -> None:
        """The plan judged this too, but minutes may have passed."""
        request = self._request
        if request.peers is None or not restart:
            return
        if request.lock_holder:
            with suppress(Unreachable):
                lease.require(access.admin(patience=0 if request.repair else 30), request.lock_holder)
        self._pass_gate(restart)

    def _pass_gate(self, restart: set[str]) -> None:
        if self._request.peers is None or self._request.repair or not restart.intersection(layout.STATIC_PODS):
            return
        if self._is_out():
            return
        for _elapsed in attempts(_GATE_PATIENCE, first=1):
            blockers = self._blockers()
            if not blockers:
                return
            self._progress(f"waiting, because {' and '.join(blockers)}")
        raise BallastError(
            f"Its control plane was not stopped, because {' and '.join(blockers)}. Repair that first, then run again."
        )

    def _is_out(self) -> bool:
        """An interrupted swap has left it without etcd, so it has nothing to lose, and no way to ask the others."""
        has_etcd = layout.ETCD in self._request.recipe.static_pods()
        return (
            has_etcd
            and not os.path.exists(layout.manifest_path(layout.ETCD))
            and layout.ETCD not in static_pods.running()
        )

    def _blockers(self) -> list[str]:
        peers = self._request.peers
        blockers = ["no other API server is ready"] if peers and not any(map(probes.api_answers, peers)) else []
        try:
            if layout.ETCD in self._request.recipe.static_pods():
                blockers += quorum.restart_blockers(Etcd.of_this_node().members(), self._node.name)
        except EtcdError as error:
            blockers.append(str(error))
        return blockers

    def _swap_or_undo(self, files: Files, restart: set[str]) -> None:
        request = self._request
        upgraded = node_upgrade.touched_paths() if request.source else []
        disturbed = restart.difference(layout.STATIC_PODS).union(transaction.pending_restarts() or [])
        transaction.begin([*files, *upgraded], restart)
        swap = Swap(files, restart, request.timeout, self._progress, other_kubelet=bool(request.source))
        try:
            swap.restart_agents(lambda: self._upgrade_programs(files))
            self._step_aside(restart)
            self._pass_gate(restart)  # another member may have failed while this one stepped aside
            disturbed = restart
            swap.restart_static_pods()
            self._require_new_certificates(restart)
        except (BallastError, OSError) as error:
            message = f"{error}\n{self._undo(disturbed)}"
            raise BallastError(message, rolled_back=transaction.pending_restarts() is None) from None
        finally:
            if layout.API_SERVER in restart:
                traffic.come_back()

    def _require_new_certificates(self, restart: set[str]) -> None:
        if self._request.renew_certificates or self._request.keep_record:
            for pod in restart.intersection(certificate_use.outdated(static_pods.running())):
                raise BallastError(f"{pod} was restarted, but does not serve its new certificate. Check its flags.")

    def _upgrade_programs(self, files: Files) -> None:
        if self._request.source:
            self._start_missing_pods()
            node_upgrade.upgrade(self._request.source, self._renderer, self._progress)
            # kubeadm wrote the shared kubelet settings; the node's own are the ones that the plan showed.
            transaction.put(layout.KUBELET_CONFIG, files[layout.KUBELET_CONFIG])

    def _start_missing_pods(self) -> None:
        """Those that an interrupted swap took away. kubeadm reads this node's address from its API server's pod."""
        paths = {pod: layout.manifest_path(pod) for pod in layout.STATIC_PODS}
        missing = [
            pod for pod, path in paths.items() if not os.path.exists(path) and os.path.exists(transaction.settled(path))
        ]
        if missing:
            Swap(transaction.originals(), missing, self._request.timeout, self._progress).restart_static_pods()

    def _step_aside(self, restart: set[str]) -> None:
        if not self._request.peers:
            return
        if layout.API_SERVER in restart and layout.API_SERVER in static_pods.running():
            traffic.leave(self._node.address, self._progress)
        with suppress(EtcdError):  # a member that is already down leads nothing
            if layout.ETCD in restart:
                Etcd.of_this_node().move_leadership_off(self._node.name)

    def _undo(self, restart: set[str]) -> str:
        self._progress("undoing the change")
        originals = transaction.originals()
        # A node that was broken before has no health to go back to.
        timeout = 20 if self._request.repair else self._request.timeout
        swap = Swap(originals, restart, timeout, self._progress, other_kubelet=bool(self._request.source))
        try:
            swap.restart_agents()
            swap.restart_static_pods()
        except (BallastError, OSError) as error:
            with suppress(OSError):
                for path, content in originals.items():
                    transaction.put(path, content)
            return (
                f"The old files are back, but the node is not healthy with them either: {error}\nThe next run tries "
                "again."
            )
        transaction.end()
        return "The change was undone, and the node is healthy again. Remove the cause, then run again."


def _differs(component: str, rendered: str) -> bool:
    live = tree_of(component, installed.settled_text(layout.config_path(component)))
    return live is None or bool(differences(component, live, tree_of(component, rendered) or {}))
