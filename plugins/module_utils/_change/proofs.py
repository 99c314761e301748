"""Which proofs a change of a node needs, and what they found before it."""

from __future__ import annotations

from collections.abc import Callable, Collection, Sequence
from typing import Any, NamedTuple

from .._base import layout
from .._base.trees import Path, Tree
from .._host import installed, transaction
from .._proofs import api, new_pod, node, runtime
from .._proofs.proof import Proof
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


def choose(
    restart: Collection[str],
    *,
    peers: Collection[str] | None,
    first: bool,
    api_serves: bool,
    node_is_ready: bool | None,
    pause_image: Callable[[], str],
    kubelet_settings: tuple[dict[Path, Any], Tree] | None,
    etcd_only: bool = False,
    emulates: bool = False,
) -> Proofs:
    """Pick the proofs. A repair skips what it finds down, unless an interrupted change may have taken it down."""
    if etcd_only:
        return Proofs([Storage()] if layout.ETCD in restart else [], [])
    resumed = any(not name.startswith(CHECK) for name in transaction.proofs_held())
    chosen, has_api = Proofs([], []), peers is not None and (api_serves or resumed)
    if has_api and layout.API_SERVER in restart:
        chosen.control_plane.extend([StorageVersions()] if emulates else [])
        chosen.control_plane.extend([api.KubeletAccess(), api.Writes(), api.Tokens(), api.Secrets()])
        chosen.control_plane.extend([api.Apis(), api.Admission()])
    if has_api and layout.ETCD in restart:
        chosen.control_plane.append(Storage())
    controllers = [name for name in (layout.CONTROLLER_MANAGER, layout.SCHEDULER) if name in restart]
    if has_api and controllers:
        chosen.control_plane.append(Workload(controllers, pause_image, insist=first, alone=not peers))
    if layout.KUBELET in restart and kubelet_settings:
        chosen.node.append(Settings(*kubelet_settings, may_ask=api_serves))
    if AGENTS.intersection(restart) and (node_is_ready is not None or resumed):
        has_network = bool(node_is_ready) or "dns" in transaction.proofs_held()
        pod = new_pod.ProbePod(pause_image, host_network=not has_network)
        chosen.node.extend([node.DaemonsReturn()] if layout.SHIMS in restart else [])
        chosen.node.extend([new_pod.NewPod(pod), *([new_pod.Dns(pod)] if has_network else [])])
        chosen.node.extend([node.NodeHealth(thorough=first), node.PodsStay()])
        chosen.node.extend([node.KubeletPort()] if peers is None else [])
    if has_api and {layout.API_SERVER, *AGENTS}.intersection(restart):
        chosen.node.append(api.Logs())
    return chosen


def of_runtime(restart: Collection[str], pulls: Sequence[Pull], beside: Sequence[Proof]) -> list[Proof]:
    """Pick the proofs that need only containerd. The default handler is left to a pod of the kubelet's, if any."""
    has_pod = any(isinstance(proof, new_pod.NewPod) for proof in beside)
    handlers = [runtime.Handlers(installed.identity(), with_default=not has_pod)]
    return [
        *(handlers if layout.CONTAINERD in restart else []),
        *([runtime.Pulls(installed.identity(), pulls)] if pulls else []),
    ]
