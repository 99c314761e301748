"""Keeps one node's VXLAN tunnel and CNI configuration, and with `services` its rules for cluster addresses."""

import ipaddress
import json
import os
import ssl
import subprocess
import time
import urllib.request
from pathlib import Path

VALUES, DEVICE = json.loads(os.environ["VALUES"]), "vxlan.lab"
TRUST = ssl.create_default_context(cadata=os.environ["CA"])


def items(path):
    request = urllib.request.Request(VALUES["apiServer"] + path)
    request.add_header("Authorization", f"Bearer {os.environ['TOKEN']}")
    with urllib.request.urlopen(request, context=TRUST, timeout=5) as response:
        return json.load(response)["items"]


def batch(lines, *command):
    subprocess.run(command, input="".join(f"{line}\n" for line in lines), text=True, check=True)


def tunnel_end(node):
    """Its host's address, its pods' range, and the address and MAC of its tunnel."""
    address = next(each["address"] for each in node["status"]["addresses"] if each["type"] == "InternalIP")
    subnet = ipaddress.ip_network(node["spec"]["podCIDR"])
    return address, subnet, subnet.network_address, "02:42:" + subnet.network_address.packed.hex(":")


def set_up(address, subnet, inner, mac):
    subprocess.run(["ip", "link", "delete", DEVICE], capture_output=True)
    kind = f"type vxlan id 1 local {address} dstport {VALUES['port']} nolearning"
    link = f"link add {DEVICE} address {mac} mtu {VALUES['mtu']} up {kind}"
    batch([link, f"address add {inner}/32 dev {DEVICE}"], "ip", "-batch", "-")
    bridge = {"type": "bridge", "bridge": "cni0", "isDefaultGateway": True, "hairpinMode": True, "mtu": VALUES["mtu"]}
    plugin = {**bridge, "ipam": {"type": "host-local", "subnet": str(subnet)}}
    Path("/etc/cni/net.d").mkdir(parents=True, exist_ok=True)
    config = {"cniVersion": "1.0.0", "name": "vxlan", "plugins": [plugin]}
    Path("/etc/cni/net.d/10-vxlan.conflist").write_text(json.dumps(config))


def connect(others):
    routes = [f"route replace {subnet} via {inner} dev {DEVICE} onlink" for _, subnet, inner, _ in others]
    neighbours = [f"neighbour replace {inner} lladdr {mac} dev {DEVICE} nud permanent" for _, _, inner, mac in others]
    batch([*neighbours, *routes], "ip", "-batch", "-")
    batch([f"fdb replace {mac} dev {DEVICE} dst {address}" for address, _, _, mac in others], "bridge", "-batch", "-")


def service_rules():
    """Send each port of a Service to its first ready endpoint."""
    services = {(each["metadata"]["namespace"], each["metadata"]["name"]): each for each in items("/api/v1/services")}
    for found in items("/apis/discovery.k8s.io/v1/endpointslices"):
        about = found["metadata"]
        service = services.get((about["namespace"], about["labels"]["kubernetes.io/service-name"]))
        ready = [each["addresses"][0] for each in found["endpoints"] or [] if each["conditions"]["ready"]]
        for port in service["spec"]["ports"] if service and ready else []:
            behind = next(each["port"] for each in found["ports"] if each["name"] == port.get("name", ""))
            match = f"ip daddr {service['spec']['clusterIP']} {port['protocol'].lower()} dport {port['port']}"
            yield f"{match} dnat to {ready[0]}:{behind}"


def translate(rules):
    pods = VALUES["podSubnet"]
    leaving = [f"ip saddr {pods} ip daddr != {pods} masquerade", f"ip saddr != {pods} oifname {DEVICE} masquerade"]
    lines = ["add table ip lab", "delete table ip lab", "add table ip lab"]
    for hook, own in {"prerouting": rules, "output": rules, "postrouting": leaving}.items():
        lines.append(f"add chain ip lab {hook} {{ type nat hook {hook} priority -90; }}")
        lines += [f"add rule ip lab {hook} {rule}" for rule in own]
    batch(lines, "nft", "--file=-")


def main():
    applied = None
    while True:
        try:
            nodes = [node for node in items("/api/v1/nodes") if "podCIDR" in node["spec"]]
            ends = {node["metadata"]["name"]: tunnel_end(node) for node in nodes}
            own, rules = ends.pop(os.environ["NODE"]), list(service_rules()) if VALUES["services"] else []
        except (KeyError, OSError) as error:
            print(repr(error), flush=True)
        else:
            if applied is None:
                set_up(*own)
            if applied != (ends, rules):
                connect(ends.values())
                translate(rules)
                Path(f"/run/{os.environ['POD']}").touch()
            applied = ends, rules
        time.sleep(1)


if __name__ == "__main__":
    main()
