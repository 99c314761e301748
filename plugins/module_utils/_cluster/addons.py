"""kube-proxy and CoreDNS."""

from __future__ import annotations

import time
from collections.abc import Callable, Sequence
from typing import Any

from .._api.client import Client, api_path, config_map_path
from .._api.config_maps import document_of
from .._base.errors import BallastError
from .._base.waiting import attempts
from .._config.components import kube_proxy_meaning
from .._config.documents import dump_yaml
from .._config.meaning import same_value
from .._config.merge import merge_patch
from .._host import system
from .._runtime import images
from . import nodes

_APPS = api_path("apis", "apps", "v1", "namespaces", "kube-system")
WORKLOADS = {"kube-proxy": f"{_APPS}/daemonsets/kube-proxy", "coredns": f"{_APPS}/deployments/coredns"}
_PODS = api_path("api", "v1", "namespaces", "kube-system", "pods")
_CONFIG_MAP = config_map_path("kube-proxy")
_KEY = "config.conf"
# Holds the last good configuration for as long as the pods are being restarted.
_PREVIOUS = "ballast.kubeadm/previous-config"
_STEADY_SECONDS = 3


class Undone(BallastError):
    """The change failed, and the old configuration is back."""


def present(client: Client) -> list[str]:
    return [name for name, path in WORKLOADS.items() if client.find(path)]


def observe_kube_proxy(client: Client) -> dict[str, Any] | None:
    found = client.find(_CONFIG_MAP)
    if not found:
        return None
    return {
        "config": found.get("data", {}).get(_KEY, ""),
        "restart_owed": _PREVIOUS in found["metadata"].get("annotations", {}),
    }


def set_images(client: Client, wanted: Sequence[str]) -> bool:
    changed = False
    for image in wanted:
        path = WORKLOADS.get(images.name_of(image))
        workload = client.find(path) if path else None
        if path and workload and workload["spec"]["template"]["spec"]["containers"][0]["image"] != image:
            operation = {"op": "replace", "path": "/spec/template/spec/containers/0/image", "value": image}
            client.request("PATCH", path, [operation], content_type="application/json-patch+json")
            changed = True
    return changed


def configure_kube_proxy(client: Client, patch: dict[str, Any], progress: Callable[[str], None]) -> bool:
    def write(found: dict[str, Any] | None) -> dict[str, Any] | None:
        if found is None:
            return None
        before = document_of(found, _KEY)
        after = merge_patch(before, patch)
        if same_value(kube_proxy_meaning(before), kube_proxy_meaning(after)):
            return None
        found["metadata"].setdefault("annotations", {}).setdefault(_PREVIOUS, found["data"][_KEY])
        found["data"][_KEY] = dump_yaml(after)
        return found

    client.update(_CONFIG_MAP, write)
    previous = (client.find(_CONFIG_MAP) or {"metadata": {}})["metadata"].get("annotations", {}).get(_PREVIOUS)
    if previous is None:
        return False
    done: dict[str, Any] = {"metadata": {"annotations": {_PREVIOUS: None}}}
    live = [node["metadata"]["name"] for node in client.items(nodes.PATH) if not nodes.is_silent(node)]
    touched: list[str] = []
    try:
        # One node proves the change; the rest follow a tenth at a time. Rules stay in place during a restart.
        size = max(len(live) // 10, 5)
        for batch in [live[:1], *(live[start : start + size] for start in range(1, len(live), size))]:
            touched += batch
            _restart_on(client, batch, progress)
    except BallastError as error:
        try:
            client.merge_patch(_CONFIG_MAP, {"data": {_KEY: previous}})
            _restart_on(client, touched, progress)
            client.merge_patch(_CONFIG_MAP, done)
        except BallastError as second:
            raise BallastError(f"{error}\nThe undo failed too: {second}\nThe next run tries again.") from None
        raise Undone(f"{error}\nThe change was undone. Correct the inventory and run again.") from None
    client.merge_patch(_CONFIG_MAP, done)
    return True


def _restart_on(client: Client, names: Sequence[str], progress: Callable[[str], None]) -> None:
    """kube-proxy has no readiness probe, so a pod counts once it has stayed up for a moment."""

    def pods() -> list[dict[str, Any]]:
        return [
            pod
            for pod in client.items(_PODS, labelSelector="k8s-app=kube-proxy")
            if pod["spec"].get("nodeName") in names
        ]

    progress(f"restarting kube-proxy on {', '.join(names)}")
    old = [pod["metadata"]["name"] for pod in pods()]
    for name in old:
        client.delete(f"{_PODS}/{name}")
    up_since = None
    for _elapsed in attempts(180, first=0.5):
        new = [pod for pod in pods() if pod["metadata"]["name"] not in old]
        for pod in new:
            statuses = pod.get("status", {}).get("containerStatuses", [])
            if any(status["restartCount"] or "terminated" in status["state"] for status in statuses):
                log = client.text(f"{_PODS}/{pod['metadata']['name']}/log?tailLines=200")
                raise BallastError(
                    f"kube-proxy exits on {pod['spec']['nodeName']}. It says:\n{system.complaints(log, 4)}"
                )
        if len(new) >= len(old) and all(map(nodes.is_ready, new)):
            up_since = up_since or time.monotonic()
            if time.monotonic() - up_since >= _STEADY_SECONDS:
                return
    raise BallastError(f"kube-proxy did not come back on {', '.join(names)} within 180 s. Look at its pods there.")
