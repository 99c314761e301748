"""Which proofs a change of a node needs, and what they found before it."""

from __future__ import annotations

from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

from .._addons import webhooks
from .._base import layout
from .._base.trees import Path, Tree
from .._host import installed, transaction
from .._kubeadm import emulation
from .._kubeadm.render import Recipe
from .._proofs import admitted, api, applications, controllers, liveness, logins, new_pod, node, runtime
from .._proofs.errors import ErrorRate
from .._proofs.joins import Joins
from .._proofs.proof import Proof
from .._proofs.servers import own_server
from .._proofs.settings import Settings
from .._proofs.storage import Storage
from .._proofs.storage_versions import StorageVersions
from .._proofs.workload import Workload
from .._runtime.registries import Pull
from .._schema.checks import CHECK
from .gate_rules import AGENTS


class Proofs(NamedTuple):
    """Those of the control plane come first: a broken API server would keep the Node from reporting."""

    control_plane: list[Proof]
    node: list[Proof]


@dataclass(frozen=True)
class Occasion:
    """What decides which proofs a change gets."""

    restart: Collection[str]
    # The other API servers. None stands for a worker.
    peers: Collection[str] | None
    recipe: Recipe
    pause_image: Callable[[], str]
    api_serves: bool
    # None if the Node cannot be read.
    node_is_ready: bool | None
    first: bool = False
    kubelet_settings: tuple[dict[Path, Any], Tree] | None = None
    # It writes files of the inventory's, which anything on the host may read.
    writes_files: bool = False
    changes_version: bool = False
    soaks: bool = False


def choose(occasion: Occasion) -> Proofs:
    """Pick the proofs. A repair skips what it finds down, unless an interrupted change may have taken it down."""
    restart = occasion.restart
    if occasion.recipe.etcd_only:
        return Proofs([Storage()] if layout.ETCD in restart else [], [])
    resumed = any(not name.startswith(CHECK) for name in transaction.proofs_held())
    has_api = occasion.peers is not None and (occasion.api_serves or resumed)
    chosen = Proofs(_of_control_plane(occasion) if has_api else [], [])
    if layout.KUBELET in restart and occasion.kubelet_settings:
        chosen.node.append(Settings(*occasion.kubelet_settings, may_ask=occasion.api_serves))
    if occasion.node_is_ready is not None or resumed:
        chosen.node.extend(_of_node(occasion))
    if has_api and {layout.API_SERVER, *AGENTS}.intersection(restart):
        chosen.node.extend([api.Logs(), api.Streams()])
    if has_api and layout.API_SERVER in restart:  # these may need this node's pods
        chosen.node.extend([logins.Logins(), logins.Aggregation(), webhooks.Answering(own_server)])
        chosen.node.append(admitted.Pods(thorough=occasion.first or occasion.changes_version))
        chosen.node.extend([ErrorRate()] if occasion.soaks else [])
    if has_api and (restart or occasion.writes_files):
        chosen.node.append(applications.Workloads(own_server))
    return chosen


def _of_control_plane(occasion: Occasion) -> list[Proof]:
    restart = occasion.restart
    chosen: list[Proof] = []
    if layout.API_SERVER in restart:
        chosen += [StorageVersions()] if occasion.recipe.trial else []
        chosen += [api.KubeletAccess(), api.Writes(), api.Tokens(), api.Secrets(), api.Admission()]
        chosen += [] if _goes_back(occasion.recipe) else [api.Apis()]
        chosen += [logins.Strangers(), liveness.Tolerating(), admitted.NodePorts()]
    if layout.ETCD in restart:
        chosen.append(Storage())
    elected = [name for name in (layout.CONTROLLER_MANAGER, layout.SCHEDULER) if name in restart]
    workload = Workload(elected, occasion.pause_image, insist=occasion.first, alone=not occasion.peers)
    if elected:
        chosen += [*([controllers.OneLeader(elected)] if occasion.peers else []), workload]
    if layout.SCHEDULER in restart:
        chosen.append(controllers.Restraint(occasion.pause_image, workload.is_due))
    if layout.CONTROLLER_MANAGER in restart:
        chosen.append(liveness.Judging())
    if {layout.API_SERVER, layout.CONTROLLER_MANAGER}.intersection(restart):
        chosen.append(Joins(lambda: layout.CONTROLLER_MANAGER in restart and workload.is_due()))
    if layout.CONTROLLER_MANAGER in restart and not occasion.changes_version:  # which renames and drops some
        chosen.append(controllers.Controllers(workload.leads_again))
    return chosen


def _goes_back(recipe: Recipe) -> bool:
    """Say whether the node leaves a trial for the old version, which lacks the APIs that became stable in the new."""
    stage = emulation.stage_of(installed.settled_text(layout.manifest_path(layout.API_SERVER)))
    return bool(stage.trial) and not recipe.trial and recipe.version == stage.version


def _of_node(occasion: Occasion) -> list[Proof]:
    restart = occasion.restart
    if not (AGENTS.intersection(restart) or occasion.writes_files):
        return []
    has_network = bool(occasion.node_is_ready) or "dns" in transaction.proofs_held()
    pod = new_pod.ProbePod(occasion.pause_image, host_network=not has_network)
    chosen: list[Proof] = [node.DaemonsReturn()] if layout.SHIMS in restart else []
    chosen += [new_pod.NewPod(pod), *([new_pod.Dns(pod)] if has_network else [])]
    if AGENTS.intersection(restart):
        chosen += [node.NodeHealth(thorough=occasion.first), node.PodsStay()]
        chosen += [node.KubeletPort()] if occasion.peers is None else []
    if layout.KUBELET in restart:
        chosen += [liveness.Reporting(occasion.recipe.cluster), liveness.Following(), logins.KubeletStrangers()]
    return [*chosen, applications.OwnPods()]


def of_runtime(restart: Collection[str], pulls: Sequence[Pull], beside: Sequence[Proof]) -> list[Proof]:
    """Pick the proofs that need only containerd. The default handler is left to a pod of the kubelet's, if any."""
    has_pod = any(isinstance(proof, new_pod.NewPod) for proof in beside)
    handlers = [runtime.Handlers(installed.identity(), with_default=not has_pod)]
    return [
        *(handlers if layout.CONTAINERD in restart else []),
        *([runtime.Pulls(installed.identity(), pulls)] if pulls else []),
    ]
