"""Read what is on this host. Nothing is installed or changed, and no key is returned.

Each call compiles all that it imports, so what most calls do not ask for is imported where it is used.
"""

from __future__ import annotations

import json
import os
import re
import shutil
import socket
from collections.abc import Mapping
from dataclasses import replace
from glob import glob
from typing import Any

from .._backup import disks, timer
from .._balancer import balancer, pointers
from .._base import layout
from .._base.versions import Version
from .._change import health
from .._config.documents import HAS_YAML
from .._etcd.gateway import Etcd, EtcdError
from .._files import named_files
from .._files.inventory_files import describe, describe_place
from .._files.readers import readers_of
from .._host import firewall, installed, jobs, probes, record, system, transaction
from .._keys import issued_tokens, store
from .._kubeadm.render import Recipe
from .._kubelet import kubelet, kubespray, static_pods, unit
from .._lock import claim
from .._packages import software
from .._pod_network import agent
from .._provisioning import kernel, prepare, remains
from .._schema.host import HostReport, Mirror, OtherManifest, VirtualIpProbe
from .._schema.parsing import attempt
from . import renderings, runtime

_VIRTUAL_INTERFACES = re.compile(
    r"ballast|cni|docker|br-|veth|flannel|cali|tunl|vxlan|cilium|lxc|kube-|nodelocaldns|virbr|podman|weave"
)
# Those that kubeadm looks for.
_CRI_SOCKETS = ("/run/containerd/containerd.sock", "/run/crio/crio.sock", "/run/cri-dockerd.sock")


def report(options: Mapping[str, Any]) -> HostReport:
    """Observe the host, and answer the questions in the options of module node_info."""
    found = observe(options["files"])
    has_joined = bool(found.kubelet_certificate or (installed.is_etcd_host() and found.record.written))
    found = replace(
        found,
        resolves=not options["resolve"] or probes.resolves(options["resolve"]),
        virtual_ip=_virtual_ip(options["virtual_ip"]) if options["virtual_ip"] else None,
        calendar_error=timer.calendar_error(options["calendar"]) if options["calendar"] else "",
        backup_dir_remote=disks.why_not_local(options["backup_dir"]) if options["backup_dir"] else "",
    )
    if any(options[name] for name in ("thorough", "compare_etcd", "prove", "census", "dependents", "checks")):
        from . import closer_look

        found = closer_look.add_to(found, options)
    if options["goal"] and (found.configs[layout.API_SERVER] or not has_joined):
        goal = Recipe(**options["goal"])
        found = replace(found, named_files=named_files.observe(goal.cluster, goal.patches, has_joined=has_joined))
    if options["goal"] and has_joined:
        goal = Recipe(**options["goal"])
        stored = Recipe(**options["stored"]) if options["stored"] else goal
        target = Version.parse(options["version"] or str(goal.version))
        found = replace(found, rendered=renderings.of(found, goal, stored, target))
    if options["runtime"]:
        found = replace(found, runtime=replace(found.runtime, verdict=runtime.verdict(json.loads(options["runtime"]))))
    if asked := options["upgrade" if has_joined else "install"]:
        asked = {**asked, "access": json.loads(options["registries"] or "{}")}
        found = replace(found, mirror=_ask_mirrors(asked, found.install_method, options["version"], upgrade=has_joined))
    return found


def _virtual_ip(address: str) -> VirtualIpProbe | None:
    from .._balancer import virtual_ip

    return virtual_ip.observe(address)


def _ask_mirrors(asked: Mapping[str, Any], method: str | None, target: str, *, upgrade: bool) -> Mirror:
    from .._packages import staging

    source = software.Source(**{**asked["source"], "method": method or asked["source"]["method"]})
    if not upgrade:
        return staging.survey_newcomer(source, Version.parse(asked["version"]))
    return staging.survey(
        source,
        since_minor=asked["since_minor"],
        repository=asked["repository"],
        registry_mirrors=asked["registry_mirrors"],
        known=[Version.parse(version) for version in asked["known"]],
        etcd_repository=asked.get("etcd_repository", ""),
        has_kube_proxy=asked.get("has_kube_proxy", True),
        access=asked.get("access"),
        target=Version.parse(asked.get("target", target)),
    )


def observe(files: Mapping[str, bool]) -> HostReport:
    """Read the facts that every run needs. `files` maps the paths to look at to whether their text is secret."""
    stored = record.read(transaction.settled(record.PATH))
    recorded = {path: entry.secret for path, entry in stored.files.items()}
    pid = kubelet.main_pid()
    programs = software.versions()
    running_kubelet = programs["kubelet"]
    if pid and os.path.realpath(f"/proc/{pid}/exe") != os.path.realpath(system.which("kubelet") or ""):
        running_kubelet = installed.binary_version(f"/proc/{pid}/exe", "kubelet")
    if transaction.settled(software.program_paths()[1]) != software.program_paths()[1]:
        running_kubelet = installed.binary_version(transaction.settled(software.program_paths()[1]), "kubelet")
    processes = static_pods.running()
    serving = health.serving(processes)
    configs = {name: installed.settled_text(layout.config_path(name)) for name in (*layout.STATIC_PODS, layout.KUBELET)}
    # Kubespray's kubelet is shown as an import will leave it, so that adopt can describe it.
    theirs = kubespray.find()
    configs.update({layout.KUBELET: theirs.config} if theirs else {})
    foreign_flags = {} if theirs else unit.foreign_flags()
    addresses, certificate = _addresses(), installed.kubelet_certificate()
    virtual = {cidr: name for cidr, name in addresses.items() if _VIRTUAL_INTERFACES.match(name)}
    etcd = Etcd.of_this_node() if serving.get(layout.ETCD) and installed.is_etcd_host() else None
    containerd, about_runtime = runtime.observe()
    return HostReport(
        machine_id=(system.read_text("/etc/machine-id") or "").strip(),
        addresses={cidr: name for cidr, name in addresses.items() if cidr not in virtual},
        virtual_addresses=virtual,
        selinux=os.path.exists("/sys/fs/selinux/enforce"),
        cgroup_v1=not os.path.exists("/sys/fs/cgroup/cgroup.controllers"),
        free_bytes=shutil.disk_usage("/var/lib").free,
        kernel=kernel.observe(),
        firewalls=firewall.observe(),
        has_yaml=HAS_YAML,
        foreign_python=prepare.foreign_python(),
        cri_sockets=[] if certificate else [f"unix://{path}" for path in _CRI_SOCKETS if probes.listens_at(path)],
        programs={name: str(version) if version else None for name, version in programs.items()},
        install_method=software.method_in_use(),
        containerd=containerd,
        runtime=about_runtime,
        identity=installed.identity(),
        ca=installed.ca_certificate(),
        kubelet_certificate=certificate,
        kubelet_running=bool(pid),
        kubelet_version=str(running_kubelet) if running_kubelet else None,
        kubelet_flags=theirs.flags if theirs else installed.kubelet_flags(),
        from_kubespray=bool(theirs),
        built_by_kubespray=os.path.exists(kubespray.ENVIRONMENT),
        kubespray_balancer=kubespray.balancer(),
        servers=pointers.on_this_node(),
        foreign_kubelet_flags=foreign_flags,
        kubelet_drop_ins=unit.drop_ins(foreign_flags),
        configs=configs,
        processes={name: list(process.argv) for name, process in processes.items()},
        api_ready=bool(serving[layout.API_SERVER]),
        etcd_ready=bool(serving.get(layout.ETCD)),
        unanswered=sorted(pod for pod, serves in serving.items() if serves is None),
        other_manifests=_other_manifests(),
        certificates=installed.certificates(),
        kubelet_serving_certificate=installed.certificates_in(system.read_bytes(layout.KUBELET_SERVING_CERTIFICATE)),
        held_keys=store.labels(),
        token_signers=issued_tokens.of_pods(),
        ca_keys=[name for name in layout.AUTHORITIES if os.path.exists(installed.key_pair(name)[1])],
        kubelet_certificate_embedded=installed.kubelet_certificate_is_embedded(),
        hostname=socket.gethostname().lower(),
        etcd_members=attempt(etcd.members, EtcdError) if etcd else None,
        etcd_is_empty=attempt(etcd.is_empty, EtcdError) if etcd else None,
        has_etcd_data=os.path.isdir(f"{installed.etcd_data_dir()}/member"),
        record=replace(stored, owed_hook=record.read().owed_hook) if stored.exists else record.read(),
        remains=remains.observe(),
        pending_restarts=transaction.pending_restarts(),
        files={
            path: describe(path, secret=secret or recorded.get(path, False))
            for path, secret in {**recorded, **files}.items()
        },
        places={path: describe_place(path) for path in files},
        readers=readers_of([*recorded, *files], configs),
        balancer=balancer.observe(),
        routes_agent=agent.observe(),
        backups=timer.observe(),
        claim=claim.read(),
        busy=jobs.is_busy(),
        # What `report` looks at on request.
        resolves=True,
        named_files={},
        virtual_ip=None,
        mirror=Mirror(),
        calendar_error="",
        backup_dir_remote="",
        needs_reboot=None,
        outdated_certificate_users=[],
        failed_proofs={},
        etcd_commit=None,
        etcd_says_damaged=False,
        census=None,
        token_secrets=None,
        pods_with_ca=None,
        rendered=None,
    )


def _addresses() -> dict[str, str]:
    """Map addresses to interface names. A blank host may lack iproute2, and then the names are unknown."""
    listed = system.attempt("ip", "-json", "address", "show", "up", "scope", "global")
    if listed.returncode:
        return dict.fromkeys(system.attempt("hostname", "--all-ip-addresses").stdout.split(), "")
    return {
        f"{entry['local']}/{entry['prefixlen']}": link["ifname"]
        for link in json.loads(listed.stdout)
        if link.get("ifname", "lo") != "lo"
        for entry in link.get("addr_info", [])
        if "local" in entry and not entry.get("temporary")
    }


def _other_manifests() -> dict[str, OtherManifest]:
    """Describe other people's static pods. The kubelet loads every file with no leading dot, even a `.bak` copy."""
    found = {}
    for path in sorted(set(glob(f"{layout.MANIFEST_DIR}/*")) - set(map(layout.manifest_path, layout.STATIC_PODS))):
        text = system.read_text(path) or ""
        name = re.search(r"^  name: *[\"']?([\w.-]+)", text, re.MULTILINE)
        found[path] = OtherManifest(
            pod=name[1] if name else None,
            is_kube_vip="kube-vip" in installed.image_of(text),
            host_paths=re.findall(r"\bpath: *[\"']?(/[^\s\"',}]*)", text),
        )
    return found
