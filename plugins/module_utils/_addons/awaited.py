"""Waiting for the objects in a chart's `awaits`, whose very kinds may only come to exist meanwhile."""

from __future__ import annotations

from collections.abc import Mapping
from contextlib import suppress

from .._api.client import ApiError, Client, api_path
from .._base.trees import Tree, condition, dig
from .._base.waiting import attempts
from .._host.jobs import Progress
from . import readiness
from .chart import Chart


def _find(client: Client, wanted: Mapping[str, str], namespace: str) -> Tree | None:
    groups = client.request("GET", "/apis")["groups"]
    for prefix in ("/api/v1", *(f"/apis/{each['preferredVersion']['groupVersion']}" for each in groups)):
        with suppress(ApiError):  # an aggregated API that is down, which the next look asks again
            for each in client.get(prefix).get("resources") or []:
                if each["kind"] == wanted["kind"] and "/" not in each["name"]:
                    scope = ("namespaces", wanted.get("namespace") or namespace) if each["namespaced"] else ()
                    if live := client.find(prefix + api_path(*scope, each["name"], wanted["name"])):
                        return live
    return None


def _why_not(live: Tree | None, wanted: Mapping[str, str]) -> str:
    if not live:
        return "it does not exist"
    name = wanted.get("condition") or ("Established" if live["kind"] == "CustomResourceDefinition" else "")
    if name and not condition(live, name):
        said = " ".join(filter(None, (each.get("message") for each in dig(live, "status", "conditions") or [])))
        return f"it is not {name}" + (f": {said}" if said else "")
    return (
        "it has not rolled out"
        if not name and live["kind"] in readiness.WORKLOADS and not readiness.is_ready(live)
        else ""
    )


def failures(hasty: Client, chart: Chart, timeout: float, progress: Progress) -> list[str]:
    """Wait for each in turn, and say why the first that does not come has not."""
    for wanted in chart.awaits:
        name, live = f"{wanted['kind']} {wanted['name']}", None
        for _elapsed in attempts(timeout, first=0.5, longest=3):
            live = _find(hasty, wanted, chart.namespace)
            why = _why_not(live, wanted)
            if not why or (live and live["kind"] in readiness.WORKLOADS and not wanted.get("condition")):
                break
            progress(f"waiting for {name}")
        if why and live and live["kind"] in readiness.WORKLOADS and not wanted.get("condition"):
            metadata = live["metadata"]
            path = api_path("apis", *live["apiVersion"].split("/"), "namespaces", metadata["namespace"])
            paths = {name: path + api_path(f"{live['kind'].lower()}s", metadata["name"])}
            why = readiness.Wait(hasty, paths).run(timeout, progress).failed.get(name, "")
        if why:
            return [f"{name} is not ready: {why}"]
    return []
