"""The proofs that store nothing, for `status`. Each function returns what fails, by the name of its proof."""

from __future__ import annotations

import re
import time
from collections.abc import Callable, Mapping
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from functools import partial

from .._api.client import Client, api_path, namespaced_path
from .._base import layout
from .._base.errors import BallastError
from .._base.text import listing
from .._base.trees import Tree, as_list, dig, parse_flags
from .._cluster import nodes
from .._config.comparison import tree_of
from .._config.documents import HAS_YAML
from .._host import probes, system
from .._kubelet import heartbeat, kubelet
from .._schema.cluster import NodeProofs, Proofs
from . import api, new_pod, scratch, settings
from .node import troubles
from .servers import own_server

_STALE_LEADER_SECONDS = 60
_SERVICES_TO_TRY = 5


def _failures(checks: Mapping[str, Callable[[], object]]) -> dict[str, str]:
    found = {}
    for name, check in checks.items():
        try:
            check()
        except BallastError as error:
            found[name] = str(error)
    return found


def on_this_host(*, serves_api: bool) -> dict[str, str]:
    checks: dict[str, Callable[[], object]] = {}
    if serves_api:
        checks = {
            each.name: each.record for each in (api.KubeletAccess(), api.Tokens(), api.Secrets(), api.Admission())
        }
        checks["writes"] = _dry_write
    try:
        if heartbeat.readiness()[0] is heartbeat.Readiness.READY:
            checks.update(services=_service_answers, **({"dns": _names_resolve} if HAS_YAML else {}))
    except BallastError as error:
        return {**_failures(checks), "node": f"It cannot read its Node, so Services and DNS were not tried: {error}"}
    return _failures(checks)


def _dry_write() -> None:
    body = {"metadata": scratch.metadata(scratch.new_name())}
    own_server().request("POST", scratch.collection("configmaps"), body, query={"dryRun": "All"})


def _service_answers() -> None:
    spec = heartbeat.own_node()[0].get(namespaced_path("default", "services", "kubernetes"))["spec"]
    if not any(probes.connects(spec["clusterIP"], spec["ports"][0]["port"]) for _try in range(3)):
        raise BallastError(f"Service kubernetes does not answer at {spec['clusterIP']}.")


def _names_resolve() -> None:
    config = tree_of(layout.KUBELET, system.read_text(layout.KUBELET_CONFIG)) or {}
    flags = parse_flags(kubelet.argv(kubelet.main_pid())[1:])
    servers = re.findall("[^,]+", ",".join(as_list(flags.get("cluster-dns") or config.get("clusterDNS"))))
    domain = as_list(flags.get("cluster-domain") or config.get("clusterDomain") or "")[-1]
    resolver = "".join(f"nameserver {server}\n" for server in servers) + f"search svc.{domain}\noptions ndots:5\n"
    if not servers or not any(new_pod.resolves(resolver) for _try in range(2)):
        raise BallastError(f"Pods get the resolver {listing(servers) or 'of the host'}, which knows no cluster names.")


def through_the_api(client: Client) -> Proofs:
    live = [node for node in client.items(nodes.PATH) if not nodes.is_silent(node)]
    with ThreadPoolExecutor(16) as pool:
        found = pool.map(partial(_of_node, client, _answering_node_port(client)), live)
        by_name = {node["metadata"]["name"]: each for node, each in zip(live, found)}
    return Proofs(nodes=by_name, failures=_failures({"workload": partial(_leaders_renew, client)}))


def _of_node(client: Client, node_port: int, node: Tree) -> NodeProofs:
    name, config = node["metadata"]["name"], {}
    failures = _failures({"logs": partial(api.fetch_log, client, name)})
    if troubles(node):
        failures["node"] = f"It has {listing(sorted(troubles(node)))}."
    # Silence may be a firewall's, but a refusal is the node's own.
    if node_port and any(probes.refuses(address, node_port) for address in nodes.summary(node).addresses[:1]):
        failures["node-ports"] = f"It refuses NodePort {node_port}, though that Service answers."
    stuck = _stuck_pod(client, name) if nodes.is_ready(node) else ""
    if stuck:
        failures["new-pod"] = stuck
    with suppress(BallastError):  # the same road as for logs
        config = settings.configz(client, name)
    config.pop("staticPodURLHeader", None)
    return NodeProofs(failures=failures, config=config)


def _stuck_pod(client: Client, node: str) -> str:
    """Describe a pod that still waits for a sandbox which the runtime failed to make, if there is one."""
    waiting = {"fieldSelector": f"spec.nodeName={node},status.phase=Pending", "limit": _SERVICES_TO_TRY}
    for pod in client.request("GET", api_path("api", "v1", "pods"), query=waiting).get("items") or []:
        path = namespaced_path(pod["metadata"]["namespace"], "events")
        selector = f"involvedObject.uid={pod['metadata']['uid']},reason=FailedCreatePodSandBox"
        events = list(client.items(path, fieldSelector=selector))
        has_sandbox = dig(pod, "status", "podIP") and not pod["spec"].get("hostNetwork")
        if events and not has_sandbox:
            return f"Pod {pod['metadata']['namespace']}/{pod['metadata']['name']} waits: {events[-1]['message']}"
    return ""


def _answering_node_port(client: Client) -> int:
    """Find the NodePort of a Service that has a backend, and that every node must pass on."""
    candidates = [
        (spec["clusterIP"], port)
        for spec in (service["spec"] for service in client.items(api_path("api", "v1", "services")))
        for port in spec.get("ports") or []
        if port.get("nodePort") and port["protocol"] == "TCP" and spec.get("externalTrafficPolicy") != "Local"
    ]
    tried = candidates[:_SERVICES_TO_TRY]
    return next((port["nodePort"] for address, port in tried if probes.connects(address, port["port"])), 0)


def _leaders_renew(client: Client) -> None:
    for name in (layout.CONTROLLER_MANAGER, layout.SCHEDULER):
        renewed = dig(client.find(f"{scratch.collection('leases', 'coordination.k8s.io')}/{name}"), "spec", "renewTime")
        if renewed and time.time() - heartbeat.seconds(renewed) > _STALE_LEADER_SECONDS:
            raise BallastError(f"No {name} has led since {renewed[:19]}.")
