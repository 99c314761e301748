"""A draft is a plan in the making, with the cluster as it will be after the steps added so far."""

from __future__ import annotations

from collections.abc import Collection, Mapping, Sequence
from dataclasses import replace

from ...module_utils._actions.settings import WriteSettings
from ...module_utils._base import layout
from ...module_utils._base.trees import Tree, dig
from ...module_utils._config.merge import merge_patch
from ...module_utils._etcd import quorum
from ...module_utils._schema.cluster import DrainObstacle, Node
from ...module_utils._schema.etcd import Member
from ...module_utils._schema.state import State
from .._model.view import Stored
from .._model.world import Host, World
from .endpoint.names import endpoint_host, server_url
from .membership.roster import Membership, etcd_member_of, membership_of
from .plan import Plan, Step
from .settings.goals import Goal, Networking, families_of, founding_config

# An API server's address and port.
Server = tuple[str, int]


class Draft:
    """Only its own methods change it. Each says what the steps so far make of the cluster."""

    def __init__(self, world: World, parts: frozenset[str] = frozenset()) -> None:
        self.world = world
        self.intent = world.intent
        self.parts = parts
        self.plan = Plan()
        self.has_ended = False
        self._by_alias = {host.alias: host for host in world.hosts}
        self._take(world.stored or founding_config(world))
        self.membership = {host.alias: membership_of(host, world) for host in world.hosts}
        self.nodes: Mapping[str, Node] = world.view.nodes if world.view else {}
        networking = Networking.of(self.shared.config("cluster"))
        families = [*(families_of(networking.service_subnet) or [4]), *families_of(networking.pod_subnet)]
        # The IP versions of the Services and pods. The first is that of the API servers.
        self.families = list(dict.fromkeys(families))
        self.has_local_etcd = not dig(self.shared.config("cluster"), "etcd", "external")
        self.manages_etcd = self.has_local_etcd or bool(world.etcd_hosts)
        self.etcd: Sequence[Member] = world.etcd or []
        # The control-plane hosts whose API server is ready.
        self.serving: Sequence[Host] = [
            host
            for host in self.hosts(Membership.MEMBER, Membership.LEAVING, anywhere=True)
            if host.observed and host.facts.api_ready
        ]
        # Addresses of every API server, running or not, by node name.
        self.api_servers: Mapping[str, Server] = self._api_servers()
        self.obstacles: dict[str, list[DrainObstacle]] = {}
        for obstacle in world.view.drain_obstacles if world.view else []:
            self.obstacles.setdefault(obstacle.node, []).append(obstacle)
        # By alias, and filled on demand: the components that are down.
        self._down: dict[str, frozenset[str]] = {}
        self.joined: Sequence[Host] = []
        # Those of them whose labels and routes are still to be set.
        self.unmarked: Sequence[Host] = []
        self.removed: frozenset[str] = frozenset()
        # Every name that was ever removed, and has not been let back in.
        self.barred = frozenset(self.stored.state.removed)

    def _take(self, stored: Stored) -> None:
        self.stored = stored
        self.goal = Goal(self.intent, stored, stored.version)
        # The shared configuration that a node would get if it joined now.
        self.shared = self.goal
        if self.world.stored is not None:
            bare = replace(self.intent, cluster_configuration={}, kubelet_configuration={}, kube_proxy_configuration={})
            self.shared = Goal(bare, replace(stored, state=State()), stored.version)
        self.endpoint: str = self.shared.config("cluster").get("controlPlaneEndpoint") or ""

    def end(self) -> None:
        """Let no further phase plan anything."""
        self.has_ended = True

    def take_endpoint(self, endpoint: str, virtual_ip: str) -> None:
        """Plan the steps that follow for the cluster after its move."""
        path = ("controlPlaneEndpoint",)
        own = [list(each) for each in self.stored.owned("cluster") if each != path]
        owned = {**(self.stored.state.owned or {}), "cluster": own}
        state = replace(self.stored.state, virtual_ip=virtual_ip, moving=[], owned=owned)
        self._take(
            replace(self.stored, cluster=merge_patch(self.stored.cluster, {path[0]: endpoint or None}), state=state)
        )

    def share(self, goal: Goal) -> None:
        """Note that the ConfigMaps hold this goal, so that a node which joins gets it."""
        self.shared = goal

    def add_api_servers(self, servers: Mapping[str, Server]) -> None:
        self.api_servers = {**self.api_servers, **servers}

    def drop_api_servers(self, names: Collection[str]) -> None:
        self.api_servers = {name: server for name, server in self.api_servers.items() if name not in names}

    def count_as_serving(self, host: Host) -> None:
        if all(other is not host for other in self.serving):
            self.serving = [*self.serving, host]

    def stop_relying_on(self, name: str) -> None:
        """Reach the API through other nodes than this one, if there are any."""
        self.serving = [host for host in self.serving if host.name != name] or self.serving

    def member_named(self, name: str) -> Member | None:
        return next((member for member in self.etcd if member.name == name), None)

    def add_member(self, name: str, *, healthy: bool, peer_url: str = "") -> None:
        """Count on an etcd member that votes. Its name stands in for the id that it will get."""
        self.etcd = [*self.etcd, Member(name, name, peer_url, learner=False, healthy=healthy)]

    def remove_member(self, member: Member) -> None:
        self.etcd = [other for other in self.etcd if other.id != member.id]

    def count_member_as_healthy(self, name: str) -> None:
        self.etcd = [replace(member, healthy=True) if member.name == name else member for member in self.etcd]

    def clear_alarm(self, kind: str) -> None:
        self.etcd = [replace(each, alarms=[alarm for alarm in each.alarms if kind not in alarm]) for each in self.etcd]

    def down_on(self, host: Host) -> frozenset[str]:
        """Return what its own host showed to be down, less what the steps so far bring back."""
        if host.alias not in self._down:
            self._down[host.alias] = frozenset(host.facts.seen_down(etcd_vouched_for=self.etcd_is_healthy(host)))
        return self._down[host.alias]

    def count_as_up(self, host: Host, components: Collection[str]) -> None:
        self._down[host.alias] = self.down_on(host).difference(components)
        if layout.ETCD in components:
            self.count_member_as_healthy(host.name)
        if layout.API_SERVER in components:
            self.count_as_serving(host)

    def count_as_back_from_maintenance(self, name: str) -> None:
        if name in self.nodes:
            self.nodes = {**self.nodes, name: replace(self.nodes[name], in_maintenance=False, ready=True)}

    def count_as_voter(self, host: Host) -> None:
        if not self.member_named(host.name):
            self.add_member(host.name, healthy=True, peer_url=layout.peer_url(self.address_of(host)))

    def count_as_joined(self, host: Host) -> None:
        self.joined, self.unmarked = [*self.joined, host], [*self.unmarked, host]
        if host.control_plane:
            self.count_as_serving(host)
        if host.control_plane and self.has_local_etcd:
            self.count_as_voter(host)

    def count_as_marked(self, aliases: Collection[str]) -> None:
        self.unmarked = [host for host in self.unmarked if host.alias not in aliases]

    def count_as_removed(self, name: str) -> None:
        self.stop_relying_on(name)
        self.removed, self.barred = self.removed | {name}, self.barred | {name}

    def let_back_in(self, names: Collection[str]) -> None:
        self.barred = self.barred.difference(names)

    def hosts(self, *memberships: Membership, anywhere: bool = False) -> list[Host]:
        """List the hosts with these memberships, less the dedicated etcd hosts."""
        return [host for host in self.machines(*memberships, anywhere=anywhere) if not host.etcd_only]

    def etcd_hosts(self, *memberships: Membership, anywhere: bool = False) -> list[Host]:
        return [host for host in self.machines(*memberships, anywhere=anywhere) if host.etcd_only]

    def machines(self, *memberships: Membership, anywhere: bool = False) -> list[Host]:
        return [
            host
            for host in self.world.hosts
            if self.membership[host.alias] in memberships and (anywhere or host.in_play)
        ]

    def own_control_planes(self) -> list[Host]:
        """List the control-plane hosts that have answered, and are of no other cluster."""
        answered = (host for host in self.world.control_planes if host.observed)
        return [host for host in answered if self.membership[host.alias] is not Membership.FOREIGN]

    def newcomers(self) -> list[Host]:
        readmitted = [host for host in self.machines(Membership.NEEDS_REJOIN) if host.name in self.intent.rejoin]
        return sorted([*self.machines(Membership.BLANK, Membership.PARTIAL), *readmitted], key=lambda host: host.alias)

    def for_newcomer(self, host: Host) -> Goal:
        """Return a joining host's goal. An etcd host reads no ConfigMap, so it gets the inventory's at once."""
        return replace(self.goal, version=self.shared.version) if host.etcd_only else self.shared

    def address_of(self, host: Host) -> str:
        """Return a host's node address, or "" if it is unknown or ambiguous."""
        node = self.nodes.get(host.name)
        if host.observed is None:
            return host.intent.address or (node.addresses[0] if node and node.addresses else "")
        if self.membership[host.alias] in (Membership.MEMBER, Membership.LEAVING):
            known = host.facts.identity.address or (node.addresses[0] if node and node.addresses else "")
            if known:
                return known
        candidates = host.address_candidates(self.virtual_ip or endpoint_host(self.endpoint), self.families[0])
        return host.intent.address or (candidates[0] if len(candidates) == 1 else "")

    @property
    def is_routed(self) -> bool:
        """Whether the pod network is routed. A cluster with routes keeps them, or its next node would be cut off."""
        return self.intent.pod_network == "routed" or bool(self.world.view and self.world.view.routes)

    @property
    def virtual_ip(self) -> str:
        """Return the virtual IP in effect. Until the endpoint has moved, it is the one that the endpoint names."""
        stored = self.stored.state.virtual_ip
        return stored if stored and stored == endpoint_host(self.endpoint) else self.intent.virtual_ip or stored

    def _api_servers(self) -> dict[str, Server]:
        servers = {
            node.name: (node.addresses[0], layout.API_PORT)
            for node in self.nodes.values()
            if node.control_plane and node.addresses
        }
        stacked = [member for member in self.etcd if member.name and not self.world.etcd_hosts]
        servers.update({member.name: (quorum.address_of(member), layout.API_PORT) for member in stacked})
        for host in self.hosts(Membership.MEMBER, Membership.LEAVING, anywhere=True):
            if host.observed and host.facts.is_control_plane and self.address_of(host):
                servers[host.name] = (self.address_of(host), host.facts.identity.port)
        return servers

    def api_servers_at(self, endpoint: str) -> list[str]:
        """List the control-plane nodes whose own name or address the endpoint has."""
        host = endpoint_host(endpoint)
        return [name for name, (address, _port) in self.api_servers.items() if host in (name, address)]

    def peers_of(self, host: Host) -> list[str]:
        """List the URLs of the other API servers, which must serve while this host's does not."""
        servers = sorted(self.api_servers.items())
        return [server_url(place) for name, place in servers if name != host.name and not host.etcd_only]

    def etcd_is_healthy(self, host: Host) -> bool:
        member = etcd_member_of(self.world, host.name, host.facts.identity.address)
        return bool(member and member.healthy)

    def gateway(self, *, avoid: str = "") -> str:
        """Choose a healthy host to reach the API through: if possible, one that stays and is in this run."""
        others = [host for host in self.serving if host.name != avoid] or self.serving
        if not others:
            self.plan.refuse(
                "No control-plane host of the inventory has a ready API server to work through. Repair one first."
            )
            return self.world.hosts[0].alias
        blind, leaving = self.world.view_problems, self.intent.remove
        return min(
            others, key=lambda host: (host.name in leaving, host.alias in blind, not host.in_play, host.alias)
        ).alias

    def state_step(self, state: Tree, title: str, *, reason: str = "", diff: Sequence[str] = ()) -> Step:
        """Make the step that patches the state ConfigMap."""
        return Step(self.gateway(), WriteSettings(state=state), title=title, reason=reason, diff=tuple(diff))

    def etcd_gateway(self) -> str:
        """Choose a host to reach etcd through. Dedicated ones know every member, and need no API."""
        voters = {member.name for member in self.etcd if quorum.is_sound_voter(member)}
        hosts = [host for host in self.world.etcd_hosts if host.observed and host.name in voters]
        if not hosts:
            return self.gateway()
        leaving = self.intent.remove
        return min(hosts, key=lambda host: (not host.facts.etcd_ready, host.name in leaving, not host.in_play)).alias

    def host_named(self, alias: str) -> Host:
        return self._by_alias[alias]
