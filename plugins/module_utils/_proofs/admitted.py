"""What the cluster runs could be made again: its workloads' pods, and its Services' ports."""

from __future__ import annotations

import re
from collections import defaultdict
from collections.abc import Collection, Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor
from itertools import zip_longest

from .._api.client import ApiError, Client, api_path, namespaced_path
from .._base import layout
from .._base.trees import Tree, dig
from .._cluster import applications, nodes
from .._cluster.selectors import tolerates, wants_node
from .._config.meaning import quantity
from .._kubelet import admission
from . import scratch
from .servers import Running, own_server
from .survey import Survey

# On the first node to try a change, and on the others.
_MOST, _FEW = 500, 20
_CRON_JOBS = api_path("apis", "batch", "v1", "cronjobs")
_QUOTA = re.compile(r"exceeded quota: .*used: (\S+), limited: (\S+)")


class Pods(Survey):
    """A pod of each workload is admitted in a dry run, and as admitted has a node to run on."""

    name = "admission"
    stores = False

    def __init__(self, *, thorough: bool, spared: Collection[str] = ()) -> None:
        """`spared` are namespaces that do not count."""
        super().__init__()
        self._limit, self._spared = _MOST if thorough else _FEW, spared

    def look(self) -> Mapping[str, str]:
        client = own_server()
        jobs = (
            [{**each, "kind": "CronJob"} for each in client.items(_CRON_JOBS)] if client.find("/apis/batch/v1") else []
        )
        due = [each for each in (*applications.workloads(client), *jobs) if self.needs(applications.key_of(each))]
        due = [each for each in due if each["metadata"]["namespace"] not in self._spared]
        chosen, places = _across_namespaces(due)[: self._limit], list(client.items(nodes.PATH))
        with ThreadPoolExecutor(8) as pool:
            whys = pool.map(lambda each: _obstacle(client, each, places), chosen)
            return dict(zip(map(applications.key_of, chosen), whys))


def _across_namespaces(workloads: Sequence[Tree]) -> list[Tree]:
    """Take one of each namespace in turn, since most policies go by namespace."""
    groups = defaultdict(list)
    for each in workloads:
        groups[each["metadata"]["namespace"]].append(each)
    return [each for turn in zip_longest(*groups.values()) for each in turn if each]


def _pod_of(workload: Tree) -> Tree:
    spec = dig(workload, "spec", "jobTemplate", "spec") or workload["spec"]
    claims: Tree = {each["metadata"]["name"]: {"emptyDir": {}} for each in spec.get("volumeClaimTemplates") or []}
    volumes = {each["name"]: each for each in spec["template"]["spec"].get("volumes") or []}
    return {
        "metadata": {**spec["template"].get("metadata", {}), "name": scratch.new_name()},
        "spec": {
            **spec["template"]["spec"],
            "volumes": [{**source, "name": name} for name, source in {**volumes, **claims}.items()],
        },
    }


def _obstacle(client: Client, workload: Tree, places: Sequence[Tree]) -> str:
    path = namespaced_path(workload["metadata"]["namespace"], "pods")
    try:
        pod = client.request("POST", path, _pod_of(workload), query={"dryRun": "All"})
    except ApiError as error:
        if not error.status:
            client.text("/readyz")  # if that answers, a webhook is slow
        why = re.sub(r'^pods "[^"]*" is forbidden: ', "", error.explanation) or "its admission takes too long"
        return "" if _is_only_full(why) else f"{applications.label(workload)} could make no new pod: {why}"
    if any(_fits(pod, node) for node in places):
        return ""
    return f"A new pod of {applications.label(workload)} would fit no node, by its selector, tolerations or requests"


def _is_only_full(refusal: str) -> bool:
    """Say whether a quota is used up but not overdrawn. A pod that replaces another then finds room."""
    found = _QUOTA.search(refusal)
    if not found:
        return False
    used, limited = (dict(pair.split("=") for pair in text.split(",")) for text in found.groups())
    return all(quantity(used[name]) <= quantity(limited[name]) for name in limited)


def _fits(pod: Tree, node: Tree) -> bool:
    lasting = [each for each in node["spec"].get("taints") or [] if not each["key"].startswith("node.kubernetes.io/")]
    return wants_node(pod, node) and tolerates(pod, lasting) and not admission.shortages_for([pod], node["status"])


class NodePorts(Survey):
    """Each Service's NodePorts are in the API server's range. A dry run would not tell."""

    name = "node-ports"
    stores = False

    def look(self) -> Mapping[str, str]:
        allowed = Running(layout.API_SERVER).flag("service-node-port-range", "30000-32767")
        first, *others = map(int, re.findall(r"\d+", allowed) or ["0", "65535"])
        last = first + others[0] if "+" in allowed else max([first, *others])
        return {
            f"{service['metadata']['uid']} {port}": ""
            if first <= port <= last
            else f"Service {service['metadata']['namespace']}/{service['metadata']['name']} has NodePort {port}, which "
            f"is outside {allowed}, so it could not be made again"
            for service in own_server().items(api_path("api", "v1", "services"))
            for port in filter(None, (each.get("nodePort") for each in service["spec"].get("ports") or []))
        }
