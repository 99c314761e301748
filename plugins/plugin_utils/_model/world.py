"""Everything that the planner is given."""

from __future__ import annotations

import ipaddress
import re
from collections.abc import Iterable
from dataclasses import dataclass, field
from datetime import UTC, datetime
from enum import Enum
from functools import cached_property

from ...module_utils._base.text import listing
from ...module_utils._base.trees import Tree
from ...module_utils._schema.addons import ComparedCharts, ComparedManifests, ObjectChange
from ...module_utils._schema.etcd import Member
from ...module_utils._schema.history import HistoryReport
from ...module_utils._schema.parsing import Unreadable, known
from ...module_utils._schema.record import Record
from ...module_utils._schema.state import State
from .._intent.cluster import ClusterIntent
from .._intent.host import HostIntent
from .backup import Backup
from .certificates import Certificate
from .evidence import Evidence
from .facts import ClusterId, Facts
from .pod_network import Verdict
from .secrets import Secrets
from .view import Stored, View

# Docker's end in twelve hex digits.
_HOSTS_OWN_BRIDGE = re.compile(r"br-(?![0-9a-f]{12}$)")


class Role(Enum):
    CONTROL_PLANE = "control_plane"
    WORKER = "worker"
    ETCD = "etcd"


@dataclass(frozen=True)
class Host:
    """A host of the inventory."""

    alias: str
    roles: frozenset[Role]
    in_play: bool = True
    intent: HostIntent = field(default_factory=HostIntent)
    # None if it was not asked, or if `problem` says why it did not answer.
    observed: Facts | None = None
    problem: str = ""
    # Only for playbook `diagnose`.
    evidence: Evidence | Unreadable | None = None

    @property
    def control_plane(self) -> bool:
        return Role.CONTROL_PLANE in self.roles

    @property
    def worker(self) -> bool:
        return Role.WORKER in self.roles

    @property
    def etcd_only(self) -> bool:
        return self.roles == {Role.ETCD}

    @property
    def facts(self) -> Facts:
        if self.observed is None:
            raise LookupError(f"nothing is known of {self.alias}")
        return self.observed

    @property
    def name(self) -> str:
        """Its Node's name. For a host that has not answered, this is a guess."""
        if self.observed and self.observed.has_joined:
            return self.observed.identity.name
        return self.intent.name or (self.observed.identity.name if self.observed else self.alias.lower())

    def own_addresses(self) -> list[str]:
        return [cidr.partition("/")[0] for cidr in self.facts.all_addresses]

    def address_candidates(self, shared: str, family: int = 4) -> list[str]:
        """List the addresses that may be its Node's, preferring IP version `family`. `shared` is the endpoint."""
        bridged = [cidr for cidr, name in self.facts.virtual_addresses.items() if _HOSTS_OWN_BRIDGE.match(name)]
        own = [cidr.partition("/")[0] for cidr in self.facts.addresses or bridged]
        usable = [address for address in own if address != shared] or own
        return [address for address in usable if ipaddress.ip_address(address).version == family] or usable


def facts_of(hosts: Iterable[Host]) -> list[Facts]:
    """List the facts of the hosts that have answered."""
    return [host.observed for host in hosts if host.observed]


def list_aliases(hosts: Iterable[Host]) -> str:
    return listing(host.alias for host in hosts)


@dataclass(frozen=True)
class LocalKubeconfig:
    server: str
    ca: Certificate | None
    certificate: Certificate | None
    private: bool
    authorities: tuple[Certificate, ...] = ()


@dataclass(frozen=True)
class HookFile:
    name: str
    # Of its tasks, and of what they include.
    digest: str
    # Why Ansible could not load it.
    problem: str = ""


@dataclass(frozen=True)
class World:
    intent: ClusterIntent
    # In name order, so that nothing depends on the order of the inventory.
    hosts: tuple[Host, ...]
    view: View | None = None
    # Why each control-plane host had no view to give.
    view_problems: dict[str, str] = field(default_factory=dict)
    routes_agent: str = ""
    kubeconfig: LocalKubeconfig | None = None
    # Only in a restore, where it stands in for the cluster.
    backup: Backup | None = None
    # Only for playbook `history`.
    history: HistoryReport | Unreadable | None = None
    # An earlier round of this run has ended, and this is what was observed after it.
    later_round: bool = False
    control_plane_group: str = "kube_control_plane"
    # Why hosts are not in this run, to follow "outside".
    scope: str = "--limit"
    # What kubeadm_manifests would create in a cluster that does not exist yet.
    first_manifests: tuple[ObjectChange, ...] = ()
    # Of what kubeadm_manifests means, whatever its comments and spelling.
    manifests_digest: str = ""
    first_charts: tuple[ObjectChange, ...] = ()
    pod_network: Verdict = field(default_factory=Verdict)
    # The hosts of Kubespray's group `etcd`, which has no effect.
    kubespray_etcd: frozenset[str] = frozenset()
    # By path.
    hook_files: dict[str, HookFile] = field(default_factory=dict)
    # None where the origins of the values are not known, as for inputs that no inventory gave.
    secrets: Secrets | None = None
    now: datetime = field(default_factory=lambda: datetime.now(UTC))

    @cached_property
    def control_planes(self) -> list[Host]:
        return [host for host in self.hosts if host.control_plane]

    @cached_property
    def etcd_hosts(self) -> list[Host]:
        return [host for host in self.hosts if host.etcd_only]

    @property
    def etcd_holders(self) -> list[Host]:
        """List the hosts that run etcd's members, unless etcd is the user's own."""
        return self.etcd_hosts or self.control_planes

    @cached_property
    def etcd(self) -> list[Member] | None:
        """List etcd's members. Return None if it is the user's own, or cannot be read."""
        seen = facts_of(self.etcd_holders)
        lists = [members for facts in seen if (members := known(facts.etcd_members)) and self.owns(facts)]
        viewed = known(self.view.etcd) if self.view else None
        return max(lists, key=lambda members: sum(member.healthy for member in members), default=viewed)

    @property
    def manifests(self) -> ComparedManifests | None:
        return known(self.view.manifests) if self.view else None

    @property
    def charts(self) -> ComparedCharts | None:
        return known(self.view.charts) if self.view else None

    @cached_property
    def etcd_ca(self) -> Certificate | None:
        held = (facts.certificates.get("etcd-ca") for facts in facts_of([*self.control_planes, *self.etcd_hosts]))
        return self.backup.etcd_ca if self.backup and not self.backup.is_bare else next(filter(None, held), None)

    @cached_property
    def ca(self) -> Certificate | None:
        if self.backup:
            return self.backup.ca
        held = (facts.ca for facts in facts_of(self.control_planes))
        found = self.view.ca if self.view else next(filter(None, held), None)
        if found or self.control_plane_is_known:
            return found
        return next(filter(None, (facts.ca for facts in facts_of(self.hosts))), None)

    @property
    def control_plane_is_known(self) -> bool:
        """Whether all its hosts answered. If not, a worker's CA may be that of a silent or unlisted one."""
        return bool(self.control_planes) and all(host.observed for host in self.control_planes)

    @cached_property
    def stored(self) -> Stored | None:
        """Return the shared configuration. With the API down, the nodes' records stand in for the ConfigMaps."""
        source = self.backup or self.view
        if source:
            return source.stored
        return next(filter(None, (stored_in(facts.record) for facts in facts_of(self.control_planes))), None)

    @cached_property
    def identity(self) -> ClusterId | None:
        """Identify the cluster, unless it is new. Without the API or the state, the nodes' records tell."""
        if self.ca is None:
            return None
        source, digest = self.backup or self.view, self.ca.digest
        stated = [ClusterId(source.stored.state.id, source.stored.state.authorities)] if source else []
        stated += filter(None, (facts.identity_of_cluster for facts in facts_of(self.control_planes)))
        return next((each for each in stated if each.id and digest in each.authorities), ClusterId(digest, [digest]))

    @property
    def identity_fields(self) -> Tree:
        """Return the identity as fields of the cluster's state or of a node's record."""
        return self.identity._asdict() if self.identity else {}

    def owns(self, facts: Facts) -> bool:
        """Whether a host that holds a CA is of this cluster."""
        if facts.is_etcd_host:
            return facts.certificates.get("etcd-ca", self.etcd_ca) == self.etcd_ca
        if self.identity is None:
            return False
        if facts.identity_of_cluster:
            return facts.identity_of_cluster.id == self.identity.id
        return facts.ca is not None and facts.ca.digest in self.identity.authorities

    @cached_property
    def recorded_names(self) -> dict[str, list[str]]:
        """The names that were given to this cluster, each with where that is recorded."""
        names: dict[str, list[str]] = {}
        for place, source in (("the backup", self.backup), ("the API", self.view)):
            if source and source.stored.state.name:
                names.setdefault(source.stored.state.name, []).append(place)
        for host in (each for each in self.hosts if each.observed and each.facts.record.cluster_name):
            # A record may outlive a reset by other means.
            is_current = host.facts.identity_of_cluster or not host.facts.record.id
            if is_current and self.owns(host.facts):
                names.setdefault(host.facts.record.cluster_name, []).append(host.alias)
        return names

    @property
    def confirmation(self) -> str:
        """Return the confirmation code, which names this cluster in kubeadm_confirm."""
        stated = (self.stored.cluster if self.stored else self.intent.cluster_configuration).get("clusterName")
        name = next(iter(self.recorded_names), None) or self.intent.cluster or stated or "kubernetes"
        word = re.sub(r"[\s,]", "_", name)
        return f"{word}-{self.identity.id[:8]}" if self.identity else ""


def stored_in(record: Record) -> Stored | None:
    if record.cluster is None:
        return None
    return Stored(record.cluster, kubelet=record.kubelet, state=State(owned=record.owned))
