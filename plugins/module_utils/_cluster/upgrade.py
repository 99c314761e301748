"""The cluster-wide part of one upgrade hop, once every API server runs the new version."""

from __future__ import annotations

import os
import shutil
from collections.abc import Collection, Sequence

from .._addons import builtin
from .._api import cluster_config, kubelet_config
from .._api.client import Client, namespaced_path
from .._base import layout
from .._base.errors import BallastError
from .._base.trees import Tree
from .._base.versions import Version, rules_for
from .._base.waiting import wait_until
from .._config.cluster import to_neutral
from .._config.migrations import KUBELET_CONFIG_GATE, migration_patch
from .._host import installed, system
from .._host.jobs import Progress
from .._kubeadm.kubeadm import environment, private_dir
from .._kubeadm.render import Recipe, Renderer
from .._packages import node_upgrade
from .._proofs.proof import Proof
from . import state

_PODS = namespaced_path("kube-system", "pods")
# This node goes through these like any other, in its own steps.
_NODE_PHASES = ("preflight", "control-plane", "kubelet-config", "post-upgrade")


def finish_hop(
    client: Client,
    version: Version,
    leave_alone: Collection[str],
    addon_patches: Sequence[Tree],
    timeout: float,
    progress: Progress,
    waived: Collection[str] = (),
    checks: Sequence[Proof] = (),
) -> None:
    state.patch(client, {"upgrading": str(version)})
    _migrate_config(client, version)
    _await_mirror_pods(client, version, progress)
    node_upgrade.keep_cri_socket(version)
    had = builtin.present(client)
    upgraded = [name for name in had if name not in leave_alone]
    # A kubeadm without phases may rewrite or bring back an add-on that is disabled.
    others = builtin.Snapshot(client, leave_alone)
    # kube-proxy goes node by node, which in a large cluster outlasts the hop.
    with builtin.rolled_out_or_undone(client, {"coredns"} & {*upgraded}, timeout, progress, waived, checks):
        with builtin.patch_option(addon_patches) as patches:
            progress(f"running kubeadm upgrade apply for {version}")
            _apply(client, version, upgraded, patches)
        if not rules_for(version).upgrade_has_phases:
            others.put_back()
        for name in set(builtin.present(client)) - set(had):
            client.delete(builtin.WORKLOADS[name])
    state.patch(client, {"upgrading": None})


def _apply(client: Client, version: Version, addons: Collection[str], options: Sequence[str]) -> None:
    """Have `kubeadm upgrade apply` write the ConfigMaps, RBAC and add-ons, in a view where it can restart nothing."""
    renderer = Renderer(Recipe(to_neutral(cluster_config.read(client))).at(version), installed.identity())
    arguments = ["upgrade", "apply", version.tag, "--force", "--ignore-preflight-errors=all", *options]
    with private_dir() as scratch:
        view = {layout.MANIFEST_DIR: f"{scratch}/manifests", layout.KUBELET_DIR: f"{scratch}/kubelet"}
        shutil.copytree(layout.MANIFEST_DIR, view[layout.MANIFEST_DIR])
        if rules_for(version).upgrade_has_phases:
            del view[layout.KUBELET_DIR]
            skipped = [f"addon/{name}" for name in builtin.WORKLOADS if name not in addons]
            arguments.append("--skip-phases=" + ",".join([*_NODE_PHASES, *skipped]))
        else:
            arguments += ["--etcd-upgrade=false", "--certificate-renewal=false"]
            _show_finished_node(renderer, view)
        renderer.kubeadm.run(*arguments, view=view, env={**environment(), **renderer.proxy_variables()})


def _show_finished_node(renderer: Renderer, view: dict[str, str]) -> None:
    """Fill the view with kubeadm's own render: without phases to skip, it replaces any manifest that differs."""
    for pod, text in renderer.render([pod for pod in layout.STATIC_PODS if pod != layout.ETCD]).items():
        system.write(f"{view[layout.MANIFEST_DIR]}/{pod}.yaml", text)
    shutil.copytree(f"{layout.KUBELET_DIR}/pki", f"{view[layout.KUBELET_DIR]}/pki", symlinks=True)
    for path in (layout.KUBELET_CONFIG, layout.KUBELET_FLAGS):
        shutil.copy(path, f"{view[layout.KUBELET_DIR]}/{os.path.basename(path)}")


def _migrate_config(client: Client, version: Version) -> None:
    patch = migration_patch(cluster_config.read(client), version)
    if KUBELET_CONFIG_GATE in patch["featureGates"]:
        kubelet_config.migrate(client)
    cluster_config.patch(client, patch)


def _await_mirror_pods(client: Client, version: Version, progress: Progress) -> None:
    """Wait for the new mirror pods. kubeadm reads this node's address there, and skips add-ons while any is old."""
    name = installed.identity().name

    def caught_up() -> bool:
        pods = list(client.items(_PODS, labelSelector=f"component={layout.API_SERVER}"))
        current = all(
            installed.image_version(f"image: {pod['spec']['containers'][0]['image']}") == version for pod in pods
        )
        return current and any(pod["spec"]["nodeName"] == name for pod in pods)

    progress("waiting for the kubelets to report the new API servers")
    if not wait_until(caught_up, 150, every=0.5):
        raise BallastError(
            f"Not every kube-apiserver pod in kube-system shows {version.tag}. "
            "Check that each control-plane node is in the inventory and that its kubelet runs, then run again."
        )
