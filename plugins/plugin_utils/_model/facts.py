"""What was found on one host."""

from __future__ import annotations

from dataclasses import dataclass, field, fields
from functools import cache, partial
from typing import Any

from ...module_utils._base import layout
from ...module_utils._base.trees import Tree
from ...module_utils._base.versions import Version
from ...module_utils._config.comparison import tree_of
from ...module_utils._config.kubeadm_config import Identity
from . import certificates
from .certificates import Certificate


@dataclass(frozen=True)
class Component:
    """One component's file, as it is and as kubeadm would render it."""

    version: Version
    # None if it is missing or unreadable.
    live: Tree | None
    # What we last wrote, or else what kubeadm would have written. Whatever else `live` holds is someone's edit.
    base: Tree
    goal: Tree
    unpatched: Tree
    recorded: bool = True


@dataclass(frozen=True)
class Facts:
    identity: Identity
    hostname: str = ""
    machine_id: str = ""
    # Interface names, by address in CIDR notation.
    addresses: dict[str, str] = field(default_factory=dict)
    # The same for bridges and tunnels, which mostly belong to containers.
    virtual_addresses: dict[str, str] = field(default_factory=dict)
    selinux: bool = False
    cgroup_v1: bool = False
    free_bytes: int = 1 << 40
    needs_reboot: bool = False
    # Why that could not be told.
    reboot_problem: str = ""
    swap: bool = False
    swap_at_boot: bool = False
    kernel_shortcomings: list[str] = field(default_factory=list)
    # The collection's rules in each firewall that runs, by its name.
    firewalls: dict[str, list[str]] = field(default_factory=dict)
    drops_forwarded: bool = False
    has_yaml: bool = True
    # The interpreter that runs modules, if it is not one that the distribution's PyYAML would reach.
    foreign_python: str = ""
    # Where a runtime listens, on a host that has not joined.
    cri_sockets: list[str] = field(default_factory=list)
    programs: dict[str, str | None] = field(default_factory=dict)
    install_method: str | None = None
    containerd: dict[str, Any] | None = None
    ca: Certificate | None = None
    kubelet_certificate: Certificate | None = None
    certificates: dict[str, Certificate] = field(default_factory=dict)
    kubelet_serving_certificate: Certificate | None = None
    # All that each CA's file holds. `certificates` has only the first.
    bundles: dict[str, list[Certificate]] = field(default_factory=dict)
    # The CAs that this host can sign with.
    ca_keys: list[str] = field(default_factory=list)
    kubelet_certificate_embedded: bool = False
    outdated_certificate_users: list[str] = field(default_factory=list)
    etcd_commit: int | None = None
    has_etcd_data: bool = False
    # The `copies` that a reset deletes, and the `archives`, `foreign_keys` and `etcd_service` that it leaves.
    remains: dict[str, Any] = field(default_factory=dict)
    # From the last words of a member that is down.
    etcd_says_damaged: bool = False
    # What its own member says, on a dedicated etcd host or on request.
    etcd_members: list[dict[str, Any]] | None = None
    etcd_is_empty: bool = False
    kubelet_running: bool = False
    kubelet_flags: Tree = field(default_factory=dict)
    # What systemd adds to those, each with its `value`, its `source` and whether it comes `late`.
    foreign_kubelet_flags: dict[str, dict[str, Any]] = field(default_factory=dict)
    from_kubespray: bool = False
    # The manifest of the balancer that Kubespray gave it, which outlasts the import.
    kubespray_balancer: str = ""
    # The URL that each kubeconfig names.
    servers: dict[str, str] = field(default_factory=dict)
    kubelet_drop_ins: dict[str, str] = field(default_factory=dict)
    # The sandbox image that kubeadm expects, where the inventory has set another.
    pause: str = ""
    components: dict[str, Component] = field(default_factory=dict)
    render_error: str = ""
    processes: dict[str, list[str]] = field(default_factory=dict)
    api_ready: bool = False
    # Its own member says that it is in touch with a quorum.
    etcd_ready: bool = False
    # Static pods that run, but said neither that they are ready nor that they are not.
    unanswered: list[str] = field(default_factory=list)
    other_manifests: dict[str, dict[str, Any]] = field(default_factory=dict)
    record: dict[str, Any] = field(default_factory=dict)
    pending_restarts: list[str] | None = None
    files: dict[str, dict[str, Any] | None] = field(default_factory=dict)
    # For each of the inventory's files, an `obstacle` to writing it and its `aliases` through links.
    places: dict[str, dict[str, Any]] = field(default_factory=dict)
    # For each of those and of the recorded files, the components that read it.
    readers: dict[str, list[str]] = field(default_factory=dict)
    keys: dict[str, Any] = field(default_factory=dict)
    # Where a key is to be dropped: per resource, how many values in etcd each key encrypts.
    census: dict[str, dict[str, int]] = field(default_factory=dict)
    # Of kubeadm_keys: by kind and name, the label of each key that it holds.
    held_keys: dict[str, dict[str, str]] = field(default_factory=dict)
    # Its pods, by the label of the key that signed their tokens.
    token_signers: dict[str, list[str]] = field(default_factory=dict)
    # Where such a key is to be dropped: the cluster's `token_secrets` by signer, and its `pods` that mount the CA.
    dependents: dict[str, Any] = field(default_factory=dict)
    failed_proofs: dict[str, str] = field(default_factory=dict)
    balancer: dict[str, dict[str, Any]] = field(default_factory=dict)
    # If the network was asked who has an `address`: its `holders`, or the `problem` with asking.
    virtual_ip: dict[str, Any] = field(default_factory=dict)
    routes_agent: str | None = None
    # The timer's `schedule`, whether it `is_set`, the `age` of its `newest` archive, and its last `problem`.
    backups: dict[str, Any] = field(default_factory=dict)
    calendar_error: str = ""
    # What the folder for the timer's archives is on, unless that is a local disk.
    backup_dir_remote: str = ""
    claim: dict[str, Any] = field(default_factory=lambda: {"holder": "", "lapsed": "", "generation": 0})
    busy: bool = False
    resolves: bool = True
    mirror: dict[str, Any] = field(default_factory=dict)

    @property
    def all_addresses(self) -> dict[str, str]:
        return {**self.addresses, **self.virtual_addresses}

    @property
    def is_control_plane(self) -> bool:
        return "apiserver" in self.certificates

    @property
    def is_etcd_host(self) -> bool:
        return bool(self.record.get("etcd_only"))

    @property
    def has_static_pods(self) -> bool:
        return self.is_control_plane or self.is_etcd_host

    @property
    def has_joined(self) -> bool:
        return bool(self.kubelet_certificate or (self.is_etcd_host and "etcd-peer" in self.certificates))

    @property
    def identity_of_cluster(self) -> dict[str, Any]:
        """The `id` and `authorities` in its record, unless it has since been given another CA by other means."""
        is_current = self.ca and self.record.get("id") and self.ca.digest in self.record.get("authorities", [])
        return {name: self.record[name] for name in ("id", "authorities")} if is_current else {}

    @property
    def has_etcd(self) -> bool:
        return layout.ETCD in (*self.components, *self.processes) or "etcd-peer" in self.certificates

    def seen_down(self, *, etcd_vouched_for: bool = False) -> set[str]:
        """What this host itself shows to be down. A peer can vouch for its etcd member, but never against it."""
        pods = [
            pod
            for pod in layout.STATIC_PODS
            if (self.has_static_pods and self.has_etcd if pod == layout.ETCD else self.is_control_plane)
        ]
        ready = {layout.API_SERVER: self.api_ready, layout.ETCD: self.etcd_ready or etcd_vouched_for}
        down = {
            pod for pod in pods if pod not in self.processes or not (ready.get(pod, True) or pod in self.unanswered)
        }
        if not self.kubelet_running:
            down.add(layout.KUBELET)
        if self.containerd and not self.containerd["running"] and self.identity.uses_containerd:
            down.add(layout.CONTAINERD)
        return down

    @property
    def may_serve(self) -> bool:
        """Its API server runs, and has not been seen to be down."""
        return self.api_ready or layout.API_SERVER in self.unanswered

    @property
    def renewable(self) -> list[str]:
        """The rest of its certificates are CAs, or come from an external one."""
        return [
            name for name, (ca, _pod) in layout.RENEWABLE.items() if name in self.certificates and ca in self.ca_keys
        ]

    @classmethod
    def parse(cls, found: dict[str, Any]) -> Facts:
        rendered = found.get("rendered", {})
        parsed = {name: certificates.parse(pem) for name, pem in found["certificates"].items()}
        special = {
            "identity": Identity(**found["identity"]),
            "ca": certificates.parse(found["ca"]),
            "kubelet_certificate": certificates.parse(found["kubelet_certificate"]),
            "certificates": {name: certificate for name, certificate in parsed.items() if certificate},
            "kubelet_serving_certificate": certificates.parse(found.get("kubelet_serving_certificate")),
            "bundles": {name: certificates.parse_all(found["certificates"].get(name)) for name in layout.AUTHORITIES},
            "components": {name: _component(name, found) for name in rendered.get("goal", {})},
            "render_error": rendered.get("error", ""),
            "keys": rendered.get("keys", {}),
            "pause": rendered.get("pause", ""),
        }
        return cls(**{**{each.name: found[each.name] for each in fields(cls) if each.name in found}, **special})


def _component(name: str, found: dict[str, Any]) -> Component:
    rendered, record = found["rendered"], found["record"]
    goal, version = rendered["goal"][name], rendered["versions"][name]
    recorded = record.get("versions", {}).get(name) == version
    base = record["written"][name] if recorded else rendered["base"].get(name, goal)
    parse = cache(partial(tree_of, name))  # the four texts are usually the same
    unpatched = rendered["unpatched"].get(name, goal)
    trees = (parse(base) or {}, parse(goal) or {}, parse(unpatched) or {})
    return Component(Version.parse(version), parse(found["configs"][name]), *trees, recorded)


def pods_of(facts: Facts) -> list[str]:
    return [name for name in layout.STATIC_PODS if name in facts.components]
