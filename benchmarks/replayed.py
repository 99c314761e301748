"""Grow a recorded cluster to any size: an inventory, and what each of its hosts answers."""

import hashlib
import json
import re
import uuid
from importlib import import_module
from ipaddress import ip_address, ip_network
from pathlib import Path
from typing import Any

import yaml

from tests.recorder import recording

# The lab's has room for 256 nodes.
_POD_SUBNET = ip_network("10.128.0.0/9")
_FIRST_ADDRESS = ip_address("198.18.0.1")


def _shared(name: str) -> Any:
    import_module("tests.conftest")  # it makes the checkout importable as a collection
    return import_module(f"ansible_collections.ballast.kubeadm.plugins.module_utils.{name}")


def _with_words(data: Any, words: dict[str, str]) -> Any:
    """Replace whole words. Certificates are signed, so they stay as they are."""
    pattern = rf"-----BEGIN .*?-----END |\b({'|'.join(map(re.escape, words))})\b"
    return json.loads(re.sub(pattern, lambda found: words.get(found[0], found[0]), json.dumps(data)))


def _own_words(model: dict[str, Any], number: int) -> dict[str, str]:
    """Map what is the recorded Node's alone to what a copy has in its place."""
    name, recorded = f"worker-{number:04}", ip_network(model["pod_subnets"][0])
    subnet, digest = _POD_SUBNET[256 * number], hashlib.sha256(name.encode()).hexdigest()
    return {
        model["name"]: name,
        model["addresses"][0]: str(_FIRST_ADDRESS + number),
        model["machine_id"]: digest[:32],
        model["uid"]: str(uuid.UUID(digest[32:])),
        str(recorded[0]): str(subnet),
        str(recorded[1]): str(subnet + 1),
    }


def write(moment: str, size: int, folder: Path) -> list[str]:
    """Keep the recording's control plane, and copy a worker until there are `size` hosts. Returns the workers."""
    cluster_report = _shared("_schema.cluster").ClusterReport
    text = (recording.FOLDER / f"{moment}.yml").read_text()
    recorded_subnet = recording.from_text(text)["cluster_info"]["cluster"]["routes"]["pod_subnets"][0]
    recorded = recording.from_text(text.replace(recorded_subnet, str(_POD_SUBNET)))
    view = recorded["cluster_info"]["cluster"]
    agent = hashlib.sha256(recording.ROUTES_AGENT.read_bytes()).hexdigest()
    found = {name: {**host["node_info"]["node"], "routes_agent": agent} for name, host in recorded["hosts"].items()}
    model = next(node for node in view["nodes"] if not node["control_plane"])
    view["nodes"] = [node for node in view["nodes"] if node["control_plane"]]
    control_planes = [node["name"] for node in view["nodes"]]
    reports = {name: found[name] for name in control_planes}
    for number in range(1, size - len(control_planes) + 1):
        node, report = _with_words([model, found[model["name"]]], _own_words(model, number))
        view["nodes"].append(node)
        reports[node["name"]] = report
    nodes = _shared("_schema.parsing").parse(cluster_report, view).nodes
    view["routes"] = _shared("_pod_network.routing").routing_table(nodes, str(_POD_SUBNET))

    for name, report in reports.items():
        answers: dict[str, dict[str, Any]] = {"ping": {"ping": "pong"}, "node_info": {"node": report}}
        answers |= {"cluster_info": {"cluster": view}} if name in control_planes else {}
        (folder / "answers" / name).mkdir(parents=True)
        for module, answer in answers.items():
            (folder / "answers" / name / f"{module}.json").write_text(json.dumps({"changed": False, **answer}))
    workers = list(reports)[len(control_planes) :]
    groups = {"kube_control_plane": control_planes, "kube_node": workers}
    variables = recorded["hosts"][model["name"]]["variables"]
    inventory = {group: {"hosts": {host: {"ansible_host": host} for host in hosts}} for group, hosts in groups.items()}
    (folder / "inventory.yml").write_text(yaml.safe_dump(inventory))
    (folder / "group_vars").mkdir()
    (folder / "group_vars/all.yml").write_text(yaml.safe_dump({**variables, "ansible_connection": "replay"}))
    return workers
