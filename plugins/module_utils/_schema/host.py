"""What module node_info reports of one host. A report has no defaults, so the host cannot leave a fact out."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Optional, Union

from .._base.trees import Tree
from .._config.identity import Identity
from .etcd import Member
from .kernel import Kernel
from .parsing import Unreadable
from .record import Record
from .runtime import Runtime

# Fingerprints of the keys in one file: by resource for encryption, or else a list. None if it holds no valid key.
Keyring = Union[dict[str, list[str]], list[str], None]


@dataclass(frozen=True)
class Containerd:
    version: str
    running: bool
    config: str
    # The text of each file that `config` imports, by path.
    imports: dict[str, str]


@dataclass(frozen=True)
class ForeignFlag:
    """A flag that systemd adds to kubeadm's for the kubelet."""

    value: Union[str, list[str]]
    source: str
    # It comes after kubeadm's flags, and so wins.
    late: bool


@dataclass(frozen=True)
class OtherManifest:
    pod: Optional[str]
    is_kube_vip: bool
    host_paths: list[str]


@dataclass(frozen=True)
class LiveFile:
    digest: str
    mode: int
    # None if a diff may not show it.
    text: Optional[str]
    # Something stays at its path once the inventory no longer lists it.
    stays: bool


@dataclass(frozen=True)
class NamedFile:
    """A file that the control plane's settings name, and that kubeadm does not make."""

    # Empty if it is too large to hand on.
    digest: str
    # The paths in those settings that lead to it.
    named_by: list[str]


@dataclass(frozen=True)
class Place:
    """Where a file is to go: what keeps it from being written there, and its other paths through links."""

    obstacle: str
    aliases: list[str]


@dataclass(frozen=True)
class BalancerService:
    # None unless the collection wrote it.
    config: Optional[str]
    foreign: bool
    running: bool
    reload_owed: bool


@dataclass(frozen=True)
class VirtualIpProbe:
    address: str
    holders: Union[list[str], Unreadable]


@dataclass(frozen=True)
class Schedule:
    on_calendar: str = "daily"
    dir: str = "/var/backups/kubernetes"
    keep: int = 7
    age_recipients: Sequence[str] = ()
    # `{}` in a word stands for the archive's path.
    copy_command: Sequence[str] = ()


@dataclass(frozen=True)
class BackupTimer:
    # None if its installation was interrupted.
    schedule: Optional[Schedule]
    program: int
    plaintext: bool
    is_set: bool
    # Seconds since the last good backup, and its archive.
    age: Optional[int]
    newest: Optional[str]
    problem: str


@dataclass(frozen=True)
class EtcdService:
    """An etcd that is the host's own, and no static pod."""

    # Now, or at boot.
    runs: bool
    # Of its data and keys.
    folders: list[str]


@dataclass(frozen=True)
class Remains:
    """Keys and data beside a node's working files. A reset deletes the `copies`, and leaves the rest."""

    copies: list[str]
    archives: list[str]
    foreign_keys: list[str]
    etcd_service: Optional[EtcdService]


@dataclass(frozen=True)
class Claim:
    """A run's lock on a control-plane host."""

    holder: str
    # A run that neither renewed nor released it.
    lapsed: str
    generation: int
    # The last runs that released it.
    ended: list[str]


@dataclass(frozen=True)
class Release:
    """What the mirrors have of one Kubernetes version."""

    # None if that is unknown.
    programs: Optional[bool] = None
    missing_images: list[str] = field(default_factory=list)
    # About the signature of its packages.
    refusal: str = ""
    warning: str = ""


@dataclass(frozen=True)
class Mirror:
    releases: dict[str, Release] = field(default_factory=dict)
    # By minor version.
    newest: dict[str, str] = field(default_factory=dict)
    # By tag, the etcd images that an upgrade may have to pass through.
    missing_etcd: dict[str, str] = field(default_factory=dict)
    lacks_containerd: bool = False


@dataclass(frozen=True)
class Renderings:
    """By component, what kubeadm would write: for the goal, for that without patches, and for what is stored."""

    goal: dict[str, str]
    unpatched: dict[str, str]
    base: dict[str, str]
    versions: dict[str, str]
    # The sandbox image that kubeadm expects, where the inventory has set another.
    pause: str
    # The key files that the API server names, by their paths on the host.
    keys: dict[str, Keyring]


@dataclass(frozen=True)
class HostFindings:
    """The part of a report that the planner takes as it is."""

    identity: Identity
    hostname: str
    machine_id: str
    # Interface names, by address in CIDR notation.
    addresses: dict[str, str]
    # The same for bridges and tunnels, which mostly belong to containers.
    virtual_addresses: dict[str, str]
    selinux: bool
    cgroup_v1: bool
    free_bytes: int
    kernel: Kernel
    # The collection's rules in each firewall that runs, by its name.
    firewalls: dict[str, list[str]]
    has_yaml: bool
    # The interpreter that runs modules, if it is not one that the distribution's PyYAML would reach.
    foreign_python: str
    # Where a runtime listens, on a host that has not joined.
    cri_sockets: list[str]
    programs: dict[str, Optional[str]]
    install_method: Optional[str]
    containerd: Optional[Containerd]
    runtime: Runtime
    # The CAs that this host can sign with.
    ca_keys: list[str]
    kubelet_certificate_embedded: bool
    has_etcd_data: bool
    remains: Remains
    kubelet_running: bool
    kubelet_flags: Tree
    foreign_kubelet_flags: dict[str, ForeignFlag]
    kubelet_drop_ins: dict[str, str]
    from_kubespray: bool
    # Also after the import.
    built_by_kubespray: bool
    # The manifest of the balancer that Kubespray gave it, which outlasts the import.
    kubespray_balancer: str
    # The URL that each kubeconfig names.
    servers: dict[str, str]
    processes: dict[str, list[str]]
    api_ready: bool
    # Its own member says that it is in touch with a quorum.
    etcd_ready: bool
    # Static pods that run, but said neither that they are ready nor that they are not.
    unanswered: list[str]
    other_manifests: dict[str, OtherManifest]
    record: Record
    # None unless a change was interrupted.
    pending_restarts: Optional[list[str]]
    # For the inventory's files and the recorded ones. `readers` are the components that read each.
    files: dict[str, Optional[LiveFile]]
    places: dict[str, Place]
    readers: dict[str, list[str]]
    # Of kubeadm_keys: by kind and name, the label of each key that it holds.
    held_keys: dict[str, dict[str, str]]
    # Its pods, by the label of the key that signed their tokens.
    token_signers: dict[str, list[str]]
    balancer: dict[str, BalancerService]
    routes_agent: Optional[str]
    backups: Optional[BackupTimer]
    claim: Claim
    busy: bool

    # The rest is looked at on request.
    resolves: bool
    named_files: dict[str, NamedFile]
    virtual_ip: Optional[VirtualIpProbe]
    mirror: Mirror
    calendar_error: str
    # What the folder for the timer's archives is on, unless that is a local disk.
    backup_dir_remote: str
    needs_reboot: Union[bool, Unreadable, None]
    outdated_certificate_users: list[str]
    failed_proofs: dict[str, str]
    etcd_commit: Optional[int]
    # From the last words of a member that is down.
    etcd_says_damaged: bool
    # A dedicated etcd host always reports these two.
    etcd_members: Union[list[Member], Unreadable, None]
    etcd_is_empty: Union[bool, Unreadable, None]
    # Where a key is to be dropped: by resource, how many values in etcd each key encrypts; the Secrets with a token,
    # by its signer; and whether each pod that mounts the CA is older than the newest one.
    census: Union[dict[str, dict[str, int]], Unreadable, None]
    token_secrets: Union[dict[str, list[str]], Unreadable, None]
    pods_with_ca: Union[dict[str, bool], Unreadable, None]


@dataclass(frozen=True)
class HostReport(HostFindings):
    """Adds the texts that the controller parses, since a host may lack the libraries. Certificates are PEM."""

    ca: str
    kubelet_certificate: str
    kubelet_serving_certificate: str
    certificates: dict[str, str]
    # Of the kubelet that runs, or else would.
    kubelet_version: Optional[str]
    # Each component's file. None if it is missing.
    configs: dict[str, Optional[str]]
    rendered: Union[Renderings, Unreadable, None]
