"""The commands that run something in a lab. Each replaces this process, so signals and exit codes pass through."""

import os
import re
import signal
import subprocess
from collections.abc import Mapping, Sequence
from contextlib import suppress
from pathlib import Path
from typing import NoReturn

from lab import binaries, cache, hosts, hub, needs
from lab.shell import LabError, run, write
from lab.state import CHECKOUT, Host, Lab


def _become(command: Sequence[str], environment: Mapping[str, str]) -> NoReturn:
    for number in (signal.SIGPIPE, signal.SIGXFSZ):  # Python ignores these, and the command would inherit that
        signal.signal(number, signal.SIG_DFL)
    os.execvpe(command[0], list(command), environment)


def execute(lab: Lab, command: Sequence[str]) -> NoReturn:
    collections = lab.path / "collections" / cache.key(str(CHECKOUT))
    link = collections / "ansible_collections/ballast/kubeadm"
    link.parent.mkdir(parents=True, exist_ok=True)
    with suppress(FileExistsError):
        link.symlink_to(CHECKOUT)
    paths = [str(collections), *filter(None, os.environ.get("ANSIBLE_COLLECTIONS_PATH", "").split(":"))]
    environment = {
        "ANSIBLE_CALLBACK_RESULT_FORMAT": "yaml",
        **os.environ,
        "ANSIBLE_COLLECTIONS_PATH": ":".join(dict.fromkeys(paths)),
        "ANSIBLE_INVENTORY": str(lab.inventory),
        "LAB_NAME": lab.name,
        "PATH": f"{needs.ansible()}:{os.environ['PATH']}",
    }
    _become([*hub.enter(lab), "--", *command], environment)


def play(lab: Lab, name: str, options: Sequence[str]) -> NoReturn:
    collection_playbook = re.fullmatch(r"\w+", name) and not Path(name).is_file()
    execute(lab, ["ansible-playbook", f"ballast.kubeadm.{name}" if collection_playbook else name, *options])


def ssh(host: Host, command: Sequence[str]) -> NoReturn:
    if len(command) < 2:
        command = ["bash", "-c", *command] if command else ["bash", "--login"]
    _become(hosts.command(host, [f"TERM={os.environ.get('TERM', 'dumb')}", *command]), os.environ)


def _kubernetes_folder(host: Host, pid: int) -> Path:
    """Where this machine can read the host's kubeconfig and manifest. A VM's are copied."""
    if not host.suite:
        return Path(f"/proc/{pid}/root/etc/kubernetes")
    for name in ("admin.conf", "manifests/kube-apiserver.yaml"):
        try:
            write(host.path / "kubernetes" / name, run(*hosts.command(host, ["cat", f"/etc/kubernetes/{name}"])), 0o600)
        except LabError:
            (host.path / "kubernetes" / name).unlink(missing_ok=True)
    return host.path / "kubernetes"


def kubectl(lab: Lab, arguments: Sequence[str]) -> NoReturn:
    """Run kubectl on this machine's files and a control-plane host's network, against that host's own API server."""
    program = str(binaries.kubernetes(lab.versions[0]) / "kubectl")
    unready = []
    for host in lab.hosts():
        pid = hosts.init(host)
        if not pid or not ((folder := _kubernetes_folder(host, pid)) / "admin.conf").exists():
            continue
        manifest = folder / "manifests/kube-apiserver.yaml"
        port = re.search(r"--secure-port=(\d+)", manifest.read_text()) if manifest.exists() else None
        server = f"--server=https://{host.address}:{port[1] if port else 6443}"
        command = ["nsenter", f"--net=/proc/{pid}/ns/net", program, server, "--tls-server-name=kubernetes"]
        environment = {name: value for name, value in os.environ.items() if not name.lower().endswith("_proxy")}
        environment.update(KUBECONFIG=str(folder / "admin.conf"), KUBECACHEDIR=str(lab.path / "kubectl"))
        probe = [*command, "get", "--raw=/readyz", "--request-timeout=3s"]
        result = subprocess.run(probe, env=environment, stdin=subprocess.DEVNULL, capture_output=True)
        if result.returncode == 0:
            _become([*command, *arguments], environment)
        if b"Error from server" in result.stderr:
            unready.append(([*command, *arguments], environment))
    if unready:
        _become(*unready[0])
    raise LabError("no running host has /etc/kubernetes/admin.conf and an API server that answers")
