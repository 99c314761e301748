"""The lab's Ansible inventory."""

import json
import re
from collections.abc import Mapping, Sequence

from lab.shell import LabError, write
from lab.state import HUB, REGISTRIES, REGISTRY, Host, Lab

SSH_CONFIG = "IdentitiesOnly yes\nStrictHostKeyChecking no\nUserKnownHostsFile /dev/null\nLogLevel ERROR\n"
EMPTY = "kube_control_plane:\n  hosts: {}\nkube_node:\n  hosts: {}\n"


def variables(lab: Lab, version: str, etcd_tag: str) -> dict[str, object]:
    """How to reach the hosts, and what hosts that share a kernel need. Nothing here makes Ansible faster or safer."""
    return {
        "ansible_user": "lab",
        "ansible_ssh_private_key_file": str(lab.key),
        # Every lab uses the same addresses, with new host keys.
        "ansible_ssh_common_args": f"-F {lab.ssh_config}",
        "ansible_control_path_dir": str(lab.path / "ssh"),
        "ansible_control_path": "%(directory)s/%%h",
        "kubeadm_version": version,
        "kubeadm_mirrors__lab": {
            "binaries": f"http://{HUB}/release",
            "packages": f"http://{HUB}",
            "helm": f"http://{HUB}/helm",
            "containerd": f"http://{HUB}/containerd",
            "runc": f"http://{HUB}/runc",
            "registries": {name: [REGISTRY] for name in REGISTRIES},
        },
        "kubeadm_containerd_configuration__lab": {
            "plugins": {"io.containerd.grpc.v1.cri": {"restrict_oom_score_adj": True}}
        },
        "kubeadm_ignore_preflight_errors__lab": ["SystemVerification"],
        "kubeadm_cluster_configuration__lab": {"etcd": {"local": {"imageTag": etcd_tag}}},
        "kubeadm_kubelet_configuration__lab": {
            "imageGCHighThresholdPercent": 100,
            "evictionHard": {"nodefs.available": "0%", "nodefs.inodesFree": "0%", "imagefs.available": "0%"},
        },
        "kubeadm_kube_proxy_configuration__lab": {
            "conntrack": {"maxPerCore": 0, "tcpEstablishedTimeout": "0s", "tcpCloseWaitTimeout": "0s"}
        },
    }


def to_yaml(mapping: Mapping[str, object], indent: str = "") -> str:
    """Block mappings with JSON for the leaves, since the lab runs before PyYAML is installed."""
    return "".join(
        f"{indent}{name}:\n{to_yaml(value, indent + '  ')}"
        if isinstance(value, dict) and value
        else f"{indent}{name}: {json.dumps(value)}\n"
        for name, value in mapping.items()
    )


def with_host(text: str, host: Host) -> str:
    """Append a host to its group in hosts.yml, leaving every other line as it is."""
    lines = text.splitlines()

    def depth(index: int) -> int:
        return len(lines[index]) - len(lines[index].lstrip())

    def below(parent: int) -> list[int]:
        found = []
        for index in range(parent + 1, len(lines)):
            if lines[index].strip() and not lines[index].lstrip().startswith("#"):
                if depth(index) <= depth(parent):
                    break
                found.append(index)
        return found

    for group in (index for index, line in enumerate(lines) if re.fullmatch(rf" *{host.group}: *(#.*)?", line)):
        children = below(group)
        for index in children:
            header = re.fullmatch(r"( *hosts:) *(?:\{\}|null)?( *#.*)?", lines[index])
            if not header or depth(index) != depth(children[0]):
                continue
            members = below(index)
            if any(lines[member].lstrip().startswith(f"{host.name}:") for member in members):
                return text
            indent = " " * (depth(members[0]) if members else depth(index) + 2)
            lines[index] = header[1] + (header[2] or "")
            lines.insert(max([index, *members]) + 1, f"{indent}{host.name}:\n{indent}  ansible_host: {host.address}")
            return "\n".join(lines) + "\n"
    raise LabError(f"hosts.yml has no `hosts:` block under `{host.group}:` to add {host.name} to")


def add(lab: Lab, hosts: Sequence[Host]) -> None:
    file = lab.inventory / "hosts.yml"
    text = file.read_text()
    for host in hosts:
        if host.group == "kube_etcd" and not re.search(r"(?m)^ *kube_etcd:", text):
            text = f"{text.rstrip()}\nkube_etcd:\n  hosts: {{}}\n"
        text = with_host(text, host)
    write(file, text)


def create(lab: Lab, version: str, etcd_tag: str) -> None:
    write(lab.inventory / "hosts.yml", f"---\n{EMPTY}")
    write(lab.inventory / "group_vars/all/lab.yml", f"---\n{to_yaml(variables(lab, version, etcd_tag))}")
    (lab.inventory / "host_vars").mkdir()
    write(lab.ssh_config, SSH_CONFIG)
