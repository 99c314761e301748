"""The shared ConfigMaps: which changes are refused, and the step that writes the rest."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any

from ....module_utils._actions.settings import WriteSettings
from ....module_utils._base.errors import BallastError
from ....module_utils._base.trees import Path, Tree, dig, flatten
from ....module_utils._base.versions import Version, rules_for
from ....module_utils._cluster.settings import ADDON_IMAGE_FIELDS
from ....module_utils._config.cluster import cluster_meaning, require_expressible
from ....module_utils._config.comparison import changed_fields
from ....module_utils._config.components import kube_proxy_meaning, kubelet_meaning
from ....module_utils._config.meaning import canonical
from ....module_utils._config.migrations import ECDSA, ECDSA_GATE, KUBELET_CONFIG_GATE, obsolete_gates
from ....module_utils._schema.parsing import problem_with
from .. import diffs
from ..draft import Draft
from ..plan import Step
from . import layers
from .goals import ADDON_SWITCHES, Goal

CONFIG_MAPS = {"cluster": "kubeadm-config", "kubelet": "kubelet-config", "kube_proxy": "kube-proxy"}
_MEANINGS: dict[str, Callable[[Tree], Tree]] = {
    "cluster": cluster_meaning,
    "kubelet": kubelet_meaning,
    "kube_proxy": kube_proxy_meaning,
}
_FROZEN: dict[tuple[str, Path], str] = {
    ("cluster", ("networking", "serviceSubnet")): "existing Services keep their addresses",
    ("cluster", ("networking", "podSubnet")): "existing Nodes keep their pod ranges",
    ("cluster", ("networking", "dnsDomain")): "running pods and service account tokens depend on it",
    ("cluster", ("controlPlaneEndpoint",)): "only the cluster playbook moves it, and only while the API serves",
    ("cluster", ("certificatesDir",)): "the certificates would not move",
    ("cluster", ("etcd", "local", "dataDir")): "etcd would start empty",
    ("cluster", ("etcd", "local", "serverCertSANs")): "etcd's certificates are not reissued",
    ("cluster", ("etcd", "local", "peerCertSANs")): "etcd's certificates are not reissued",
    ("kubelet", ("cgroupDriver",)): "running pods would be orphaned",
    ("kubelet", ("staticPodPath",)): "the control plane would stop",
}


def changes(goal: Goal, kind: str) -> dict[Path, tuple[Any, Any]]:
    stored = goal.stored.configuration(kind)
    if stored is None:
        return {}
    wanted, meaning = goal.config(kind), _MEANINGS[kind]
    paths = changed_fields(*(flatten(canonical(meaning(config))) for config in (stored, wanted)))
    return {path: (dig(stored, *path), dig(wanted, *path)) for path in paths if path != ("kubernetesVersion",)}


def check(draft: Draft, goal: Goal) -> None:
    plan, view = draft.plan, draft.world.view
    changed = {kind: changes(goal, kind) for kind in CONFIG_MAPS}
    for (kind, path), why in _FROZEN.items():
        if path in changed[kind]:
            old, new = changed[kind][path]
            plan.refuse(
                f"{'.'.join(path)} cannot change in place, from {old or 'its default'} to {new or 'its default'}: "
                f"{why}. Put the old value back."
            )
    if bool(dig(goal.config("cluster"), "etcd", "external")) == draft.has_local_etcd:
        plan.refuse(
            "etcd cannot change between local and external in place: the data would not move. Put the old setting back."
        )
    for name, path in ADDON_SWITCHES.items():
        if not view or path not in changed["cluster"]:
            continue
        if changed["cluster"][path][1] and name in view.addons:
            plan.warn(f"With {'.'.join(path)}, {name} stays as it is, and no upgrade touches it. It is yours to keep.")
        elif not changed["cluster"][path][1] and name not in view.addons:
            plan.refuse(f"{'.'.join(path)} only tells kubeadm what to do at init and upgrade. Install {name} first.")
    if problem := problem_with(view and view.kubelet_config):
        plan.refuse(problem)
    if view and view.stored.kube_proxy is None and draft.intent.kube_proxy_configuration:
        plan.warn("The cluster has no kube-proxy, so kubeadm_kube_proxy_configuration has no effect.")
    check_expressible(draft, goal.patch("cluster"), goal.version)
    _check_feature_gates(draft, goal)


def check_expressible(draft: Draft, cluster: Tree, version: Version) -> None:
    try:
        require_expressible(cluster, rules_for(version).config_api)
    except BallastError as error:
        draft.plan.refuse(f"kubeadm_cluster_configuration: {error}")


def _check_feature_gates(draft: Draft, goal: Goal) -> None:
    for gate in obsolete_gates(draft.intent.cluster_configuration, goal.version):
        found = f"Feature gate {gate} is removed, or locked to true, in kubeadm {goal.version.series}"
        if gate == KUBELET_CONFIG_GATE:
            draft.plan.warn(
                f"{found}. It is dropped, and the kubelet's ConfigMap has the unversioned name. Delete it from the "
                "inventory."
            )
        else:
            instead = f", and set encryptionAlgorithm to {ECDSA} for such keys" if gate == ECDSA_GATE else ""
            draft.plan.refuse(f"{found}. Delete it from featureGates in kubeadm_cluster_configuration{instead}.")
    for gate in obsolete_gates(goal.stored.cluster, goal.version):
        if gate not in (draft.intent.cluster_configuration.get("featureGates") or {}):
            draft.plan.warn(
                f"The stored feature gate {gate} is dropped, because kubeadm {goal.version.series} would reject it."
            )


def write_step(draft: Draft, goal: Goal, kind: str) -> Step | None:
    changed = changes(goal, kind)
    view = draft.world.view
    owed = kind == "kube_proxy" and view and view.kube_proxy and view.kube_proxy.restart_owed
    digests = draft.intent.layers.get(kind, {})
    is_recorded = not layers.are_outdated(goal.stored.state.layers.get(kind), digests)
    if not changed and not owed and is_recorded and goal.owned(kind) == sorted(goal.stored.owned(kind)):
        return None
    writes = bool(changed or owed)
    action = WriteSettings(
        patches={kind: goal.patch(kind)} if writes else {},
        owned={kind: goal.all_owned()[kind]},
        state={**draft.world.identity_fields, "layers": {kind: layers.to_record(digests)}},
        waived=draft.intent.waive_proofs,
        moves_addons=kind == "cluster" and not changed.keys().isdisjoint(ADDON_IMAGE_FIELDS),
        timeout=draft.intent.ready_timeout,
    )
    name = CONFIG_MAPS[kind]
    title = f"write ConfigMap {name}" if writes else f"record which fields of {name} the inventory owns"
    if action.disrupts:
        title += " and give the add-ons their new images" if action.moves_addons else " and restart its pods"
    now, before = {*goal.owned(kind)}, {*goal.stored.owned(kind)}
    lines = [
        f"= {name} {diffs.field_name(path)} ({'now' if path in now else 'no longer'} the inventory's)"
        for path in sorted((now ^ before) - changed.keys())
    ]
    return Step(draft.gateway(), action, title=title, diff=(*diffs.field_lines(name, changed), *lines))
