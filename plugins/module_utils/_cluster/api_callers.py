"""The pods that are given an address for the API, as a CNI is, instead of using the `kubernetes` Service."""

from __future__ import annotations

import base64
import re
from collections.abc import Collection, Iterator
from typing import Any

from .._api.client import Client, api_path, namespaced_path
from .._base.trees import Tree, dig
from .._schema.cluster import ApiCaller

_HOST, _PORT = "KUBERNETES_SERVICE_HOST", "KUBERNETES_SERVICE_PORT"
# Calico's manifests and its operator read this one.
_CALICO, _CALICO_NAMESPACES = "kubernetes-services-endpoint", ("kube-system", "tigera-operator")
# Without a port, the host must end there: what stands before an @ is a credential, and :$(PORT) is not 443.
_URL = re.compile(r"""https://(\[[0-9a-fA-F:]+\]|[\w.-]+)(?::(\d+)|(?![\w.:-]|[^\s/"',]*@))""")
_SERVER, _CLUSTERS = re.compile(r"""\bserver["']?:\s*["']?https://"""), re.compile(r"""\bclusters["']?:""")
_LOOPBACK = ("localhost", "127.0.0.1")
_KINDS = {"configMap": "configmaps", "secret": "secrets"}
# A container keeps the environment and the kubeconfig that it started with, and nothing records their earlier values.
UNKNOWN = ""
# The same where Calico's ConfigMap is empty or absent. It may always have been, and nothing tells since when.
WITHDRAWN = "withdrawn"


def find(client: Client, until: Collection[str] = ()) -> list[ApiCaller]:
    """List the callers. With `until`, stop as soon as all those addresses have been seen."""
    found, missing = [], set(map(_plain, until))
    for each in _Reader(client).callers():
        found.append(each)
        missing.discard(_plain(each.address))
        if until and not missing:
            break
    return found


def _plain(address: str) -> str:
    return address.lower().replace("localhost:", "127.0.0.1:")


def _address_in(environment: Tree) -> list[str]:
    host = environment.get(_HOST, "").strip().strip("[]")
    port = environment.get(_PORT, "").strip() or "443"
    return [f"[{host}]:{port}" if ":" in host else f"{host}:{port}"] if host else []


def _urls_in(texts: Collection[str], spec: Tree) -> list[str]:
    """List the addresses in HTTPS URLs. Loopback counts only for a pod in the node's network."""
    found = _URL.findall("\n".join(texts))
    return [f"{host}:{port or 443}" for host, port in found if spec.get("hostNetwork") or host not in _LOOPBACK]


def _holds_kubeconfig(data: dict[str, str]) -> bool:
    """Tell a kubeconfig from other settings that name a `server`, whose edits must not hold up a move."""
    return any(_SERVER.search(text) and ("kubeconfig" in key or _CLUSTERS.search(text)) for key, text in data.items())


def _written_at(source: Tree) -> str:
    metadata = source["metadata"]
    return str(
        max([metadata["creationTimestamp"], *(each.get("time", "") for each in metadata.get("managedFields", []))])
    )


class _Reader:
    def __init__(self, client: Client) -> None:
        self._client = client
        self._sources: dict[str, Tree | None] = {}

    def callers(self) -> Iterator[ApiCaller]:
        """Yield the callers, those that are cheap to read first."""
        for namespace in _CALICO_NAMESPACES:
            for address in _address_in(self._data("configMap", namespace, _CALICO)):
                yield ApiCaller(caller=f"ConfigMap {namespace}/{_CALICO}", address=address)
        for each in self._client.items(api_path("apis", "apps", "v1", "daemonsets")):
            yield from self._of("DaemonSet", each, each["spec"]["template"]["spec"])
        alive = "status.phase!=Succeeded,status.phase!=Failed"
        for pod in self._client.items(api_path("api", "v1", "pods"), fieldSelector=alive):
            # Their flags name the endpoint as an issuer at most, and their kubeconfigs follow a move.
            is_static = "kubernetes.io/config.mirror" in (pod["metadata"].get("annotations") or {})
            if not (is_static and dig(pod, "metadata", "labels", "tier") == "control-plane"):
                yield from self._of("pod", pod, pod["spec"])

    def _source(self, kind: str, namespace: str, name: str) -> Tree | None:
        path = namespaced_path(namespace, _KINDS[kind], name)
        if path not in self._sources:
            self._sources[path] = self._client.find(path)
        return self._sources[path]

    def _data(self, kind: str, namespace: str, name: str) -> dict[str, str]:
        data = (self._source(kind, namespace, name) or {}).get("data") or {}
        if kind == "secret":
            return {key: base64.b64decode(data[key]).decode(errors="replace") for key in data}
        return dict(data)

    def _of(self, kind: str, found: Tree, spec: Tree) -> Iterator[ApiCaller]:
        namespace, status = found["metadata"]["namespace"], found.get("status", {})
        caller = f"{kind} {namespace}/{found['metadata']['name']}"
        states = [*status.get("containerStatuses", []), *status.get("initContainerStatuses", [])]
        started = {each["name"]: dig(each, "state", "running", "startedAt") for each in states}
        addresses, texts = [], []
        for container in [*spec.get("initContainers", []), *spec["containers"]]:
            environment, origins = self._environment(namespace, container)
            addresses += _address_in(environment)
            texts += [*container.get("command", []), *container.get("args", [])]
            texts += [each.get("value", "") for each in container.get("env", [])]
            since, sources = started.get(container["name"]), [self._source(*each) for each in origins]
            if since and any(source is None or _written_at(source) > since for source in sources):
                addresses.append(UNKNOWN)
            reads = [dig(entry, "configMapRef", "name") for entry in container.get("envFrom", [])]
            if since and _CALICO in reads and not _address_in(environment):
                yield ApiCaller(caller=caller, address=WITHDRAWN, started=since)
        # A mounted ConfigMap may be a kubeconfig.
        for name in filter(None, (dig(volume, "configMap", "name") for volume in spec.get("volumes", []))):
            data = self._data("configMap", namespace, name)
            mounted = data.values()
            if (namespace, name) == ("kube-system", "kube-proxy"):
                yield from (ApiCaller(caller=caller, address=each, follows=True) for each in _urls_in(mounted, spec))
            else:
                texts += mounted
                source = self._source("configMap", namespace, name) if _holds_kubeconfig(data) else None
                if source and any(since and _written_at(source) > since for since in started.values()):
                    addresses.append(UNKNOWN)
        yield from (
            ApiCaller(caller=caller, address=each) for each in dict.fromkeys([*addresses, *_urls_in(texts, spec)])
        )

    def _environment(self, namespace: str, container: Tree) -> tuple[dict[str, str], list[tuple[str, str, str]]]:
        """Build the environment as the kubelet would now, and list the objects that give the API's address."""
        values: dict[str, str] = {}
        origins: dict[str, Any] = {}
        for entry in container.get("envFrom", []):
            for kind in _KINDS:
                if name := dig(entry, f"{kind}Ref", "name"):
                    given = {
                        entry.get("prefix", "") + key: text for key, text in self._data(kind, namespace, name).items()
                    }
                    values.update(given)
                    origins.update(dict.fromkeys(given, (kind, namespace, name)))
                    # Emptying it is how Calico is turned back to the Service.
                    if name == _CALICO and self._source(kind, namespace, name):
                        origins[_HOST] = (kind, namespace, name)
        for entry in container.get("env", []):
            name = entry["name"]
            values[name] = re.sub(r"\$\((\w+)\)", lambda found: values.get(found[1], found[0]), entry.get("value", ""))
            origins[name] = None
            for kind in _KINDS:
                reference = dig(entry, "valueFrom", f"{kind}KeyRef")
                # Nearly every pod has some other variable from a Secret.
                if reference and (kind != "secret" or name in (_HOST, _PORT)):
                    values[name] = self._data(kind, namespace, reference["name"]).get(reference["key"], "")
                    origins[name] = (kind, namespace, reference["name"])
        return values, list(filter(None, map(origins.get, (_HOST, _PORT))))
