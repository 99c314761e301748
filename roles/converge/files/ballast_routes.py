"""Managed by ballast.kubeadm. Gives this node's pods a bridge, and routes to the pods of the other nodes.

It follows ConfigMap kube-system/ballast-routes as the kubelet, so a new node needs no login to the others.
The last table is kept on disk, so routes return after a reboot even while the API is down.
"""

from __future__ import annotations

import base64
import ipaddress
import json
import os
import re
import signal
import ssl
import subprocess
import sys
import time
import urllib.request
from contextlib import suppress
from http.client import HTTPException
from pathlib import Path
from typing import Any

KUBECONFIG = Path("/etc/kubernetes/kubelet.conf")
CERTIFICATE = "/var/lib/kubelet/pki/kubelet-client-current.pem"
CNI_CONFIG = Path("/etc/cni/net.d/10-ballast-routed.conflist")
LAST_TABLE = Path("/var/lib/ballast/routes.json")
WATCH = (
    "/api/v1/namespaces/kube-system/configmaps?watch=1&timeoutSeconds=60&fieldSelector=metadata.name%3Dballast-routes"
)
BRIDGE = "ballast0"
CHAIN = "BALLAST-MASQUERADE"
PROTOCOL = "187"  # marks the routes as ours
FAMILIES = {"-4": "iptables", "-6": "ip6tables"}


def run(*argv: str, stdin: str = "") -> str | None:
    try:
        result = subprocess.run(argv, input=stdin, capture_output=True, text=True, check=False)
    except FileNotFoundError:
        return None
    return None if result.returncode else result.stdout


def ask_ip(*arguments: str) -> list[dict[str, Any]]:
    return json.loads(run("ip", "-json", *arguments) or "[]")


def family_of(address: str) -> str:
    return "-6" if ":" in address else "-4"


def save(path: Path, value: Any) -> None:
    text = json.dumps(value, indent=1)
    if not path.exists() or path.read_text() != text:
        path.parent.mkdir(parents=True, exist_ok=True)
        temporary = path.with_suffix(".new")
        temporary.write_text(text)
        os.replace(temporary, path)


def write_cni_config(subnets: list[str], address: str) -> None:
    links = ask_ip("address", "show", "to", address)
    bridge = {
        "type": "bridge",
        "bridge": BRIDGE,
        "isDefaultGateway": True,
        "hairpinMode": True,
        "mtu": next((link["mtu"] for link in links if "mtu" in link), 1500),
        "ipam": {"type": "host-local", "ranges": [[{"subnet": subnet}] for subnet in subnets]},
    }
    ports = {"type": "portmap", "capabilities": {"portMappings": True}}
    save(CNI_CONFIG, {"cniVersion": "0.4.0", "name": "ballast-routed", "plugins": [bridge, ports]})


def lost_subnets(own: list[str]) -> list[str]:
    """Return the bridge's subnets that the node has lost for others, as it does when its Node is made anew."""
    links = ask_ip("address", "show", "dev", BRIDGE, "scope", "global")
    entries = [entry for link in links for entry in link.get("addr_info", []) if entry]
    held = {ipaddress.ip_network(f"{entry['local']}/{entry['prefixlen']}", strict=False) for entry in entries}
    # By family, since a node whose address is away for a moment seems to have no subnet of that family.
    moved = {subnet.version for subnet in map(ipaddress.ip_network, own) if subnet not in held}
    kept = {subnet.version for subnet in map(ipaddress.ip_network, own) if subnet in held}
    return [str(subnet) for subnet in held if subnet.version in moved - kept]


def end_sandboxes(subnet: str) -> None:
    """The kubelet then stops each pod in good order, and starts it again with a new address."""
    for space in ask_ip("netns", "list"):
        links = ask_ip("-netns", space["name"], "address", "show", "to", subnet)
        if not any("ifname" in link for link in links):
            continue
        for pid in (run("ip", "netns", "pids", space["name"]) or "").split():
            with suppress(FileNotFoundError, ProcessLookupError):
                if Path("/proc", pid, "comm").read_text() == "pause\n":
                    os.kill(int(pid), signal.SIGKILL)


def set_routes(wanted: dict[str, str]) -> None:
    for family in FAMILIES:
        listed = ask_ip(family, "route", "show", "protocol", PROTOCOL)
        present = {route["dst"]: route.get("gateway") for route in listed}
        for subnet in present.keys() - wanted.keys():
            run("ip", family, "route", "delete", subnet, "protocol", PROTOCOL)
        for subnet, gateway in wanted.items():
            if family_of(subnet) != family or present.get(subnet) == gateway:
                continue
            if run("ip", family, "route", "replace", subnet, "via", gateway, "protocol", PROTOCOL) is None:
                print(f"cannot route {subnet} via {gateway}: the nodes must share one network", flush=True)


def set_masquerade(pod_subnets: list[str]) -> None:
    """Pods keep their own address among themselves, and take the node's when they leave the cluster."""
    for family, tool in FAMILIES.items():
        rules = [f"-A {CHAIN} -s {net} ! -d {net} -j MASQUERADE" for net in pod_subnets if family_of(net) == family]
        jump = ("POSTROUTING", "-j", CHAIN)
        linked = run(tool, "-w", "-t", "nat", "-C", *jump) is not None
        if rules:
            run(f"{tool}-restore", "--noflush", stdin="\n".join(["*nat", f":{CHAIN} -", *rules, "COMMIT", ""]))
            if not linked:
                run(tool, "-w", "-t", "nat", "-A", *jump)
        elif linked:
            for action in (("-D", *jump), ("-F", CHAIN), ("-X", CHAIN)):
                run(tool, "-w", "-t", "nat", *action)


def apply(table: dict[str, Any]) -> None:
    listed = ask_ip("address")
    local = {entry["local"] for link in listed for entry in link.get("addr_info", [])}
    routes = table["routes"]
    own = [subnet for subnet, address in routes.items() if address in local]
    if own:
        write_cni_config(own, routes[own[0]])
    if lost := lost_subnets(own):
        print(f"restarting the pods in {', '.join(lost)}: this node now has {', '.join(own)}", flush=True)
        for subnet in lost:
            end_sandboxes(subnet)
        # No pod starts while it has the old address. The next one makes it anew.
        run("ip", "link", "delete", BRIDGE)
    set_routes({subnet: address for subnet, address in routes.items() if address not in local})
    set_masquerade(table["pod_subnets"])


def follow() -> None:
    fields = dict(re.findall(r"^\s*(?:- )?([a-z-]+): *(\S+)", KUBECONFIG.read_text(), re.MULTILINE))
    context = ssl.SSLContext(ssl.PROTOCOL_TLS_CLIENT)
    context.load_verify_locations(cadata=base64.b64decode(fields["certificate-authority-data"]).decode())
    context.load_cert_chain(CERTIFICATE)
    opener = urllib.request.build_opener(urllib.request.ProxyHandler({}), urllib.request.HTTPSHandler(context=context))
    # Each new watch starts with the current table, which also repairs routes that someone flushed.
    with opener.open(fields["server"] + WATCH, timeout=70) as events:
        for line in events:
            event = json.loads(line)
            if event["type"] in ("ADDED", "MODIFIED"):
                table = json.loads(event["object"]["data"]["table"])
                apply(table)
                save(LAST_TABLE, table)


def remove() -> None:
    set_routes({})
    set_masquerade([])
    run("ip", "link", "delete", BRIDGE)
    run("rm", "-rf", str(CNI_CONFIG), str(LAST_TABLE), "/var/lib/cni/networks/ballast-routed")


def main() -> None:
    if sys.argv[1:] == ["--remove"]:
        remove()
        return
    with suppress(FileNotFoundError, ValueError):
        apply(json.loads(LAST_TABLE.read_text()))
    last_problem = ""
    while True:
        try:
            follow()
        except (OSError, HTTPException, KeyError, ValueError) as error:
            if repr(error) != last_problem:
                last_problem = repr(error)
                print(f"waiting for the routing table: {error}", flush=True)
        time.sleep(1)


if __name__ == "__main__":
    main()
