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
from contextlib import suppress
from dataclasses import asdict, replace
from glob import glob
from typing import Any

from .._backup import disks, timer
from .._balancer import balancer, pointers
from .._base import layout
from .._base.errors import BallastError
from .._base.versions import Version
from .._change import health
from .._config.comparison import tree_of
from .._config.documents import HAS_YAML
from .._etcd.gateway import Etcd, EtcdError
from .._files.inventory_files import describe, describe_place
from .._files.readers import readers_of
from .._host import firewall, installed, jobs, probes, record, system, transaction
from .._keys import issued_tokens, store
from .._kubeadm.render import Recipe, Renderer
from .._kubelet import kubelet, kubespray, static_pods, unit
from .._lock import claim
from .._packages import software
from .._pki import keyrings
from .._pod_network import agent
from .._provisioning import kernel, prepare, remains
from .._runtime import images

_VIRTUAL_INTERFACES = re.compile(
    r"ballast|cni|docker|br-|veth|flannel|cali|tunl|vxlan|cilium|lxc|kube-|nodelocaldns|virbr|podman|weave"
)
# Those that kubeadm looks for.
_CRI_SOCKETS = ("/run/containerd/containerd.sock", "/run/crio/crio.sock", "/run/cri-dockerd.sock")


def report(options: Mapping[str, Any]) -> dict[str, Any]:
    """Observe the host, and answer the questions in the options of module node_info."""
    found = observe(options["files"])
    has_joined = found["kubelet_certificate"] or (installed.is_etcd_host() and found["record"].get("written"))
    found["resolves"] = not options["resolve"] or probes.resolves(options["resolve"])
    found["virtual_ip"] = {}
    if options["virtual_ip"]:
        from .._balancer import virtual_ip

        found["virtual_ip"] = virtual_ip.observe(options["virtual_ip"])
    if options["calendar"]:
        found["calendar_error"] = timer.calendar_error(options["calendar"])
    if options["backup_dir"]:
        found["backup_dir_remote"] = disks.why_not_local(options["backup_dir"])
    if any(options[name] for name in ("thorough", "compare_etcd", "prove", "census", "dependents")):
        _look_closer(options, found)
    if options["goal"] and has_joined:
        goal = Recipe(**options["goal"])
        stored = Recipe(**options["stored"]) if options["stored"] else goal
        found["rendered"] = renderings(found, goal, stored, Version.parse(options["version"] or str(goal.version)))
    if asked := options["upgrade" if has_joined else "install"]:
        found["mirror"] = _ask_mirrors(asked, found["install_method"], options["version"], upgrade=bool(has_joined))
    return found


def _ask_mirrors(asked: Mapping[str, Any], method: str | None, target: str, *, upgrade: bool) -> dict[str, Any]:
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
        target=Version.parse(target),
    )


def _look_closer(options: Mapping[str, Any], found: dict[str, Any]) -> None:
    from .._etcd import census, damage, etcd_data
    from .._host import boot
    from .._keys import dependents
    from .._pki import certificate_use
    from .._proofs import read_only

    if options["thorough"]:
        found["outdated_certificate_users"] = certificate_use.outdated(static_pods.running())
        found["etcd_commit"] = etcd_data.commit_index(installed.etcd_data_dir())
        found.update(boot.observe(options["kernel"] or ""))
    if options["compare_etcd"] and installed.flags(layout.ETCD):
        found["etcd_says_damaged"] = damage.is_said_in_log()
        with suppress(EtcdError):
            found["etcd_members"] = damage.compare(Etcd.of_this_node())
    if options["prove"] and found["kubelet_certificate"]:
        found["failed_proofs"] = read_only.on_this_host(serves_api=found["api_ready"])
    if options["census"]:
        with suppress(EtcdError):  # the planner refuses what it cannot know to be safe
            found["census"] = census.count(Etcd.of_this_node(), installed.etcd_prefix(), options["census"])
    if options["dependents"]:
        found["dependents"] = dependents.find(options["dependents"])


def observe(files: Mapping[str, bool]) -> dict[str, Any]:
    """Read the facts that every run needs. `files` maps the paths to look at to whether their text is secret."""
    stored = record.read_versioned(transaction.settled(record.PATH))
    recorded = {path: entry.get("secret", False) for path, entry in stored.get("files", {}).items()}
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
    return {
        "machine_id": (system.read_text("/etc/machine-id") or "").strip(),
        "addresses": {cidr: name for cidr, name in addresses.items() if cidr not in virtual},
        "virtual_addresses": virtual,
        "selinux": os.path.exists("/sys/fs/selinux/enforce"),
        "cgroup_v1": not os.path.exists("/sys/fs/cgroup/cgroup.controllers"),
        "free_bytes": shutil.disk_usage("/var/lib").free,
        "swap": system.swap_is_on(),
        "swap_at_boot": not certificate and kernel.swap_returns_at_boot(),
        "kernel_shortcomings": kernel.shortcomings(),
        "firewalls": firewall.observe(),
        "drops_forwarded": not certificate and firewall.drops_forwarded(),
        "has_yaml": HAS_YAML,
        "foreign_python": prepare.foreign_python(),
        "cri_sockets": [] if certificate else [f"unix://{path}" for path in _CRI_SOCKETS if probes.listens_at(path)],
        "programs": {name: version and str(version) for name, version in programs.items()},
        "install_method": software.method_in_use(),
        "containerd": _containerd(),
        "identity": asdict(installed.identity()),
        "ca": installed.ca_certificate(),
        "kubelet_certificate": certificate,
        "kubelet_running": bool(pid),
        "kubelet_version": running_kubelet and str(running_kubelet),
        "kubelet_flags": theirs.flags if theirs else installed.kubelet_flags(),
        "from_kubespray": bool(theirs),
        "kubespray_balancer": kubespray.balancer(),
        "servers": pointers.on_this_node(),
        "foreign_kubelet_flags": foreign_flags,
        "kubelet_drop_ins": unit.drop_ins(foreign_flags),
        "configs": configs,
        "processes": {name: list(process.argv) for name, process in processes.items()},
        "api_ready": bool(serving[layout.API_SERVER]),
        "etcd_ready": bool(serving.get(layout.ETCD)),
        "unanswered": sorted(pod for pod, serves in serving.items() if serves is None),
        "other_manifests": _other_manifests(),
        "certificates": installed.certificates(),
        "kubelet_serving_certificate": installed.certificates_in(system.read_bytes(layout.KUBELET_SERVING_CERTIFICATE)),
        "held_keys": store.labels(),
        "token_signers": issued_tokens.of_pods(),
        "ca_keys": [name for name in layout.AUTHORITIES if os.path.exists(installed.key_pair(name)[1])],
        "kubelet_certificate_embedded": installed.kubelet_certificate_is_embedded(),
        "hostname": socket.gethostname().lower(),
        **(_own_etcd() if serving.get(layout.ETCD) and installed.is_etcd_host() else {}),
        "has_etcd_data": os.path.isdir(f"{installed.etcd_data_dir()}/member"),
        "record": {**stored, "owed_hook": record.read().get("owed_hook")} if stored else record.read(),
        "remains": remains.observe(),
        "pending_restarts": transaction.pending_restarts(),
        "files": {
            path: describe(path, secret=secret or recorded.get(path, False))
            for path, secret in {**recorded, **files}.items()
        },
        "places": {path: describe_place(path) for path in files},
        "readers": readers_of([*recorded, *files], configs),
        "balancer": balancer.observe(),
        "routes_agent": agent.observe(),
        "backups": timer.observe(),
        "claim": claim.read(),
        "busy": jobs.is_busy(),
    }


def _own_etcd() -> dict[str, Any]:
    etcd = Etcd.of_this_node()
    try:
        return {"etcd_members": etcd.members(), "etcd_is_empty": etcd.is_empty()}
    except EtcdError:
        return {}


def _addresses() -> dict[str, str]:
    """Interface names by address. A blank host may lack iproute2, and then the interfaces are unknown."""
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


def _containerd() -> dict[str, Any] | None:
    version = installed.binary_version(system.which("containerd"), "containerd")
    if not version:
        return None
    running = system.is_running(system.unit_state("containerd"))
    config = installed.settled_text(layout.CONTAINERD_CONFIG) or ""
    # Python 3.9 reads no TOML. The controller parses the files that are found this way.
    listed = "".join(re.findall(r"^imports\s*=\s*\[(.*?)\]", config, re.MULTILINE | re.DOTALL))
    folder = os.path.dirname(layout.CONTAINERD_CONFIG)
    imported = [
        path
        for name in re.findall(r"""["']([^"']+)["']""", listed)
        for path in sorted(glob(os.path.join(folder, name)))
    ]
    imports = {path: system.read_text(path) or "" for path in imported if path != layout.CONTAINERD_CONFIG}
    return {"version": str(version), "running": running, "config": config, "imports": imports}


def _other_manifests() -> dict[str, dict[str, Any]]:
    """Describe other people's static pods. The kubelet loads every file with no leading dot, even a `.bak` copy."""
    found = {}
    for path in sorted(set(glob(f"{layout.MANIFEST_DIR}/*")) - set(map(layout.manifest_path, layout.STATIC_PODS))):
        text = system.read_text(path) or ""
        name = re.search(r"^  name: *[\"']?([\w.-]+)", text, re.MULTILINE)
        found[path] = {
            "pod": name and name.group(1),
            "is_kube_vip": "kube-vip" in installed.image_of(text),
            "mounts_admin_conf": bool(re.search(rf"\bpath: *[\"']?{re.escape(layout.ADMIN_CONF)}", text)),
        }
    return found


def renderings(found: dict[str, Any], goal: Recipe, stored: Recipe, target: Version) -> dict[str, Any]:
    """Have kubeadm render the goal, and where a comparison needs it, the same without patches or any change."""
    texts = {name: text or found["record"].get("written", {}).get(name) for name, text in found["configs"].items()}
    # Each component is rendered at the version it runs, which differs from the others' during an upgrade.
    pods_version = installed.image_version(texts[layout.API_SERVER])
    versions = {pod: pods_version for pod in goal.static_pods() if "apiserver" in found["certificates"]}
    versions[layout.KUBELET] = installed.version_in(found["kubelet_version"])
    if goal.etcd_only:
        versions[layout.ETCD] = versions[layout.KUBELET]
    result: dict[str, Any] = {"goal": {}, "unpatched": {}, "base": {}, "versions": {}}
    node = installed.identity()
    try:
        for version in set(versions.values()):
            components = [name for name in versions if versions[name] == version]
            recipe = goal.at(version)
            result["versions"].update(dict.fromkeys(components, str(recipe.version)))
            result["goal"].update(Renderer(recipe, node, strict=recipe.version == target).render(components))
            edited = [name for name in components if result["goal"][name] != found["configs"][name]]
            if goal.patches and edited:
                result["unpatched"].update(Renderer(replace(recipe, patches=()), node, strict=False).render(edited))
            unrecorded = [
                name for name in edited if found["record"].get("versions", {}).get(name) != str(recipe.version)
            ]
            if unrecorded:
                result["base"].update(Renderer(stored.at(version), node, strict=False).render(unrecorded))
        if any(path[-1].startswith("sandbox") for path in found["record"].get("containerd", [])):
            result["pause"] = images.of(Renderer(goal.at(versions[layout.KUBELET]), node), "pause")
    except BallastError as error:
        return {"error": str(error)}
    manifests = [texts[layout.API_SERVER], result["goal"].get(layout.API_SERVER)]
    return {**result, "keys": _keys([tree_of(layout.API_SERVER, text) or {} for text in manifests if HAS_YAML])}


def _keys(trees: list[dict[str, Any]]) -> dict[str, Any]:
    """Fingerprints of the key files that the API server names, by their paths on the host."""
    keys: dict[str, Any] = {}
    for tree in trees:
        for path in keyrings.files_named(tree, keyrings.ENCRYPTION):
            keys[path] = keyrings.encryption_keyring(installed.settled_text(path) or "")
        for path in keyrings.files_named(tree, keyrings.VERIFIERS, keyrings.SIGNER):
            if path not in keys:
                keys[path] = _public_keys(installed.settled_text(path) or "")
    return keys


def _public_keys(text: str) -> list[str] | None:
    found = []
    for block in installed.pem_blocks(text):
        if "BEGIN PUBLIC KEY" not in block:
            tool = ["x509", "-pubkey", "-noout"] if "CERTIFICATE" in block else ["pkey", "-pubout"]
            block = system.attempt("openssl", *tool, stdin=block).stdout
        found += [keyrings.fingerprint(der) for der in installed.pem_bodies(block)]
    return found or None
