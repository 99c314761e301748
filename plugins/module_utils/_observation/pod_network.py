"""Read which pod network a cluster has. A preset's charts are made from this, before they can be compared."""

from __future__ import annotations

import os
from collections.abc import Sequence

from .._addons import builtin_objects, revisions
from .._addons.ledger import Ledger
from .._api import cluster_config
from .._api.client import Client, api_path
from .._base import layout
from .._base.trees import Tree, dig
from .._cluster import nodes, state
from .._host import access
from .._pod_network import routes
from .._schema.parsing import Unreadable, attempt
from .._schema.pod_network import DaemonSet, PodNetworkReport, Release


def report(keys: Sequence[str]) -> PodNetworkReport | Unreadable:
    if not os.path.exists(layout.ADMIN_CONF):
        return Unreadable("it holds no cluster")
    return attempt(lambda: observe(access.admin(patience=0, timeout=5), keys))


def observe(client: Client, keys: Sequence[str]) -> PodNetworkReport:
    """Read the cluster, and the releases with these keys."""
    config = cluster_config.read_text(client)
    client.patience = 10
    kube_proxy, recorded = builtin_objects.kube_proxy_config(client), Ledger.read(client).releases
    releases = {key: _release(revisions.history(client, key), is_recorded=key in recorded) for key in keys}
    return PodNetworkReport(
        cluster_config=config,
        kube_proxy_config=kube_proxy.config if kube_proxy else None,
        state=state.read(client),
        nodes=[nodes.summary(node) for node in client.items(nodes.PATH)],
        has_routes=bool(routes.read(client)),
        daemon_sets=[_daemon_set(each) for each in client.items(api_path("apis", "apps", "v1", "daemonsets"))],
        releases={key: release for key, release in releases.items() if release},
    )


def _release(history: Sequence[revisions.Revision], *, is_recorded: bool) -> Release | None:
    """Describe the deployed revision. Without one, the last may run all the same, as after Helm's wait timed out."""
    if not history or history[-1].status == "uninstalled":
        return None
    release = next((each for each in reversed(history) if each.status == "deployed"), history[-1]).release
    about = dig(release, "chart", "metadata")
    return Release(about["name"], about["version"], release.get("config") or {}, is_recorded)


def _daemon_set(found: Tree) -> DaemonSet:
    metadata = found["metadata"]
    marks = [dig(metadata, "annotations", f"meta.helm.sh/release-{part}") for part in ("namespace", "name")]
    pod = found["spec"]["template"]["spec"]
    folders = [dig(volume, "hostPath", "path") or "" for volume in pod.get("volumes") or []]
    return DaemonSet(
        namespace=metadata["namespace"],
        name=metadata["name"],
        image=pod["containers"][0].get("image", ""),
        configures_cni=any(f"{each}/".startswith("/etc/cni/") for each in folders),
        release="/".join(marks) if all(marks) else "",
    )
