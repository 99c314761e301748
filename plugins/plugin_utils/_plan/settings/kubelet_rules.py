"""What a kubelet must keep, whether the inventory says otherwise in its file, in a patch or with a flag."""

from __future__ import annotations

from typing import Any

from ....module_utils._base import layout
from ....module_utils._base.trees import Tree, as_list, dig, nest
from ....module_utils._config import kubelet_flags
from ....module_utils._config.merge import merge_patch
from ..._model.world import Host
from ..draft import Draft
from .goals import Goal, filled_in
from .overrides import kubelet_fields

# Each with the kubelet's default, and what a change would do.
_FROZEN_FIELDS = {
    "cgroupDriver": ("cgroupfs", "running pods would be orphaned"),
    "cgroupRoot": ("", "running pods would be orphaned"),
    "cgroupsPerQOS": (True, "running pods would be orphaned"),
    "clusterDomain": ("", "new pods would look names up in a domain that the cluster does not serve"),
    "staticPodPath": ("", "the static pods would stop"),
}
_FROZEN_FLAGS = {
    "root-dir": (layout.KUBELET_DIR, "running pods would lose their volumes"),
    "cert-dir": (f"{layout.KUBELET_DIR}/pki", "the kubelet's certificates would not move"),
    "config": (layout.KUBELET_CONFIG, "the inventory's settings would no longer reach it"),
    "kubeconfig": (layout.KUBELET_CONF, "it would become another node"),
}


def _text(value: Any) -> str:
    return str(as_list(value)[-1]).lower().rstrip("/")


def effective(name: str, config: Tree | None, flags: Tree, default: Any = "") -> str:
    flag = kubelet_flags.flag_for((name,), flags)
    stated = flags[flag] if flag else dig(config, name)
    return _text(default if stated in (None, "") else stated)


def _before_and_after(host: Host, changed_flags: Tree) -> tuple[tuple[Tree | None, Tree], tuple[Tree, Tree]]:
    component, flags = host.facts.components[layout.KUBELET], host.facts.kubelet_flags
    return (component.base, flags), (component.goal, merge_patch(flags, changed_flags))


def check_member(draft: Draft, goal: Goal, host: Host, changed_flags: Tree) -> None:
    """Refuse to change a frozen setting, except back to what the whole cluster has."""
    if layout.KUBELET not in host.facts.components:
        return
    before, after = _before_and_after(host, changed_flags)

    def refuse(name: str, old: str, new: str, why: str) -> None:
        draft.plan.refuse(
            f"{host.alias}: the kubelet's {name} cannot change in place, from {old or 'its default'} to "
            f"{new or 'its default'}: {why}. Put the old value back."
        )

    for name, (default, why) in _FROZEN_FIELDS.items():
        old, new = effective(name, *before, default), effective(name, *after, default)
        if new != old:
            shared = _domain(goal) if name == "clusterDomain" else effective(name, goal.stored.kubelet, {}, default)
            if new != shared:
                refuse(name, old, new, why)
    for name in sorted(_FROZEN_FLAGS.keys() & changed_flags.keys()):
        default, why = _FROZEN_FLAGS[name]
        old, new = (_text(flags.get(name) or default) for _config, flags in (before, after))
        if new != old and (name == "root-dir" or new != default):
            refuse(f"--{name}", old, new, why)
    if changed_flags.get("node-ip"):
        new, known = _text(changed_flags["node-ip"]).partition(",")[0], draft.address_of(host)
        if known and new != known:
            refuse("--node-ip", known, new, "certificates, routes and balancers name the node's address")


def _domain(goal: Goal) -> str:
    return _text(filled_in("kubelet", goal.config("cluster"))["clusterDomain"])


def asks_for_a_certificate(host: Host, changed_flags: Tree) -> bool:
    if layout.KUBELET not in host.facts.components:
        return False
    before, after = _before_and_after(host, changed_flags)
    return effective("serverTLSBootstrap", *before) != "true" == effective("serverTLSBootstrap", *after)


def check_newcomer(draft: Draft, host: Host) -> None:
    goal, flags = draft.goal, host.intent.kubelet_flags
    config = nest(kubelet_fields(host, goal).items())
    domain, folder = effective("clusterDomain", config, flags), effective("staticPodPath", config, flags)
    if domain and domain != _domain(goal):
        draft.plan.refuse(
            f"{host.alias}: the kubelet's clusterDomain is {domain}, but the cluster's DNS serves {_domain(goal)}. Set "
            "only networking.dnsDomain in kubeadm_cluster_configuration."
        )
    if host.control_plane and folder not in ("", layout.MANIFEST_DIR):
        draft.plan.refuse(
            f"{host.alias}: the kubelet's staticPodPath is {folder}, so it would not start the control plane from "
            f"{layout.MANIFEST_DIR}. Remove that setting."
        )
