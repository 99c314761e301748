"""The built-in endpoints. Their back ends follow the membership."""

from __future__ import annotations

import ipaddress
from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from functools import cached_property

from ....module_utils._actions.endpoint import StopBalancers
from ....module_utils._actions.host import ConfigureBalancer
from ....module_utils._balancer import ownership, virtual_ip
from ....module_utils._base import layout
from ....module_utils._base.text import listing
from ....module_utils._base.trees import Tree
from ..._model.world import Host
from .. import diffs
from ..draft import Draft
from ..membership.roster import Membership
from ..plan import Step
from ..settings.goals import LOCAL_ENDPOINT
from . import balancer_files, behind_name, kept, virtual_ips
from . import wanted as endpoints
from .balancer_files import Place
from .names import is_address, split_endpoint
from .wanted import Endpoint


def _is_foreign(host: Host, service: str) -> bool:
    return service in host.facts.balancer and host.facts.balancer[service].foreign


class Balancers:
    def __init__(self, draft: Draft) -> None:
        self._draft = draft
        # Old addresses that are served beside the endpoint.
        self.kept = kept.at_start(draft)
        # The hosts whose balancer from Kubespray has been stopped by the steps so far.
        self._vacated: set[str] = set()
        self.serve([Endpoint(draft.endpoint, draft.virtual_ip), *endpoints.in_transit(draft)])
        # What each host will have after the steps so far.
        self._planned: dict[str, dict[str, str]] = {}
        self._servers_at_start = sorted(draft.api_servers)
        self._shared_texts: dict[tuple[str, tuple[tuple[str, Place], ...]], str] = {}

    def serve(self, endpoints: Sequence[Endpoint]) -> None:
        """Serve these endpoints in the steps from now on. There are several only during a move."""
        endpoints = [*endpoints, *self.kept]
        self._is_local = any(each.address == LOCAL_ENDPOINT for each in endpoints)
        self._old_ports = sorted({*filter(None, map(kept.local_port, self.kept))} - {layout.BALANCER_PORT})
        self.on_every_node = self._is_local or bool(self._old_ports)
        floating = (each.virtual_ip for each in endpoints if each.virtual_ip and each.address != LOCAL_ENDPOINT)
        self._virtual_ips = list(dict.fromkeys(floating))

    def check(self) -> None:
        draft, goal = self._draft, endpoints.wanted(self._draft)
        host, port = split_endpoint(goal.address)
        if draft.intent.virtual_ip and (
            port != layout.BALANCER_PORT or (is_address(host) and host != draft.intent.virtual_ip)
        ):
            draft.plan.refuse(
                f"kubeadm_virtual_ip is {draft.intent.virtual_ip}, but the endpoint is {goal.address}. With a virtual "
                f"IP it must be that address, or a name for it, on port {layout.BALANCER_PORT}. Unset one of the two."
            )
        elif (
            "reconfigure" not in draft.parts
            and endpoints.moves(draft)
            and (draft.intent.virtual_ip or endpoints.in_transit(draft))
        ):
            draft.plan.refuse(f"The endpoint is still to move to {goal.address}. Run the cluster playbook first.")
        else:
            behind_name.check(draft)
        if "reconfigure" in draft.parts:
            kept.require_names(draft, self.kept, goal)

    @cached_property
    def _silent_members(self) -> list[Host]:
        """List the hosts outside --limit. Only their balancers are touched."""
        return [host for host in self._draft.hosts(Membership.UNKNOWN, anywhere=True) if not host.problem]

    def lagging(self) -> dict[str, list[str]]:
        """Map each Node whose balancer this run cannot update to the API servers that it last heard of."""
        draft = self._draft
        reachable = {host.name for host in draft.world.hosts if not host.problem}
        state = draft.stored.state
        recorded = dict(state.lagging_balancers)
        recorded.update((name, servers) for group, servers in state.lagging_groups for name in group)
        names = sorted(draft.nodes.keys() - reachable - set(draft.intent.remove)) if self.on_every_node else []
        return {name: recorded.get(name, self._servers_at_start) for name in names}

    def note_of_lagging(self) -> Tree:
        """Return that as a patch of the state. Nodes share their list of servers, or thousands would not fit."""
        groups = defaultdict(list)
        for name, servers in self.lagging().items():
            groups[tuple(servers)].append(name)
        pairs = [[names, list(servers)] for servers, names in groups.items()]
        return {"lagging_groups": pairs, "lagging_balancers": None}

    def _kubesprays_pod(self, host: Host) -> str:
        return host.facts.kubespray_balancer if host.observed and host.alias not in self._vacated else ""

    def _local_binds(self, host: Host, own: Place | None) -> list[str]:
        """List its loopback binds, less any old port that an API server or Kubespray's balancer has."""
        ports = [] if self._kubesprays_pod(host) else [port for port in self._old_ports if not own or port != own[1]]
        return [*([LOCAL_ENDPOINT] if self._is_local else []), *(f"127.0.0.1:{port}" for port in ports)]

    def _wanted(self, host: Host, servers: Mapping[str, Place]) -> dict[str, str]:
        draft = self._draft
        if not host.control_plane:
            bind = ",".join(self._local_binds(host, None))
            key = (bind, tuple(sorted(servers.items())))
            if bind and key not in self._shared_texts:
                self._shared_texts[key] = balancer_files.haproxy(bind, servers, None)
            return {"haproxy": self._shared_texts[key]} if bind else {}
        own = servers.get(host.name) or (draft.address_of(host), layout.API_PORT)
        binds = self._local_binds(host, own)
        binds += sorted({f"{'::' if ':' in each else '*'}:{layout.BALANCER_PORT}" for each in self._virtual_ips})
        # The workers' balancers can do without a signal, so a kept port is no reason to displace someone's HAProxy.
        signals = self.on_every_node and not _is_foreign(host, "haproxy")
        runs = binds or signals or draft.intent.readiness_signal
        configs = {"haproxy": balancer_files.haproxy(",".join(binds), servers, own)} if runs else {}
        if self._virtual_ips:
            peers = [address for name, (address, _port) in servers.items() if name != host.name]
            interfaces = {each: self._interface(host, each) for each in self._virtual_ips}
            configs["keepalived"] = balancer_files.keepalived(interfaces, own[0], peers, selinux=host.facts.selinux)
        return configs

    def _interface(self, host: Host, address: str) -> str:
        wanted = ipaddress.ip_address(address)
        for cidr, interface in host.facts.all_addresses.items():
            place = ipaddress.ip_interface(cidr)
            if wanted in place.network and place.ip != wanted:
                return interface
        self._draft.plan.refuse(
            f"{host.alias} has no interface on the network of the virtual IP {wanted}, so it could not hold it. "
            "Choose another."
        )
        return ""

    def _running(self, host: Host) -> dict[str, str]:
        """Return our configurations that are in effect after the steps so far."""
        found = host.observed.balancer if host.observed else {}
        if host.alias in self._planned:
            return self._planned[host.alias]
        return {
            service: state.config or "" for service, state in found.items() if state.running and not state.reload_owed
        }

    def virtual_ip_checks(self, host: Host, servers: Mapping[str, Place]) -> list[Step]:
        """Check each virtual IP that this host's keepalived is about to get."""
        if not host.control_plane:
            return []
        config = self._running(host).get("keepalived")
        return [
            virtual_ips.check_step(self._draft, host, each, (address for address, _port in servers.values()))
            for each in self._virtual_ips
            if each not in virtual_ip.all_in(config)
        ]

    def _step(self, host: Host, servers: Mapping[str, Place]) -> Step | None:
        wanted, before = self._wanted(host, servers), self._running(host)
        changed = {service: text for service, text in wanted.items() if before.get(service) != text}
        if not changed:
            return None
        for service in changed:
            self._refuse_if_foreign(host, service)
        self._planned[host.alias] = {**before, **wanted}
        lines = [
            line
            for service, text in changed.items()
            if before.get(service)
            for line in diffs.file_lines(service, True, before[service], text)
        ]
        title = f"{'reload' if before or host.observed is None else 'start'} {' and '.join(changed)}"
        new = [service for service in changed if host.observed and service not in before]
        installs = f"; installs {listing(new)} if missing" if new else ""
        return Step(
            host.alias,
            ConfigureBalancer(changed.get("haproxy"), changed.get("keepalived")),
            title=title,
            reason=f"the API servers are {', '.join(sorted(servers))}{installs}",
            diff=tuple(lines),
            optional=host.observed is None,
        )

    def steps(self, hosts: Iterable[Host], servers: Mapping[str, Place]) -> list[Step]:
        lanes = ([*self.virtual_ip_checks(host, servers), self._step(host, servers)] for host in hosts)
        return [step for lane in lanes for step in lane if step]

    def narrow(self, endpoint: Endpoint, hosts: Sequence[Host], *, kubesprays_too: bool) -> list[Step]:
        """Stop serving all but that endpoint and what is kept."""
        self.serve([endpoint])
        stops = [self._stop_step(host, self._kubesprays_pod(host) if kubesprays_too else "") for host in hosts]
        return [*filter(None, stops), *self.steps(hosts, self._draft.api_servers)]

    def _stop_step(self, host: Host, pod: str) -> Step | None:
        self._vacated |= {host.alias} if pod else set()
        wanted = self._wanted(host, self._draft.api_servers)
        ours = {name for name, found in host.facts.balancer.items() if found.config}
        services = sorted(
            {*ours, *(name for name, text in self._running(host).items() if text)} - wanted.keys(), reverse=True
        )
        if not services and not pod:
            return None
        running = {name: text for name, text in self._running(host).items() if name not in services}
        action, reason = StopBalancers(services, pod), listing([*services, *filter(None, [pod])])
        if pod and self._old_ports and not host.control_plane:
            self._refuse_if_foreign(host, "haproxy")
            running["haproxy"] = wanted["haproxy"]
            action = StopBalancers(services, pod, self._old_ports, wanted["haproxy"])
            reason += f", whose port {listing(map(str, self._old_ports))} HAProxy takes over"
        self._planned[host.alias] = running
        return Step(host.alias, action, reason=reason)

    def _refuse_if_foreign(self, host: Host, service: str) -> None:
        if host.observed and _is_foreign(host, service):
            self._draft.plan.refuse(f"{host.alias} {ownership.objection(service)}")

    def release_unused(self) -> None:
        """Record what is served. In a run that reaches every node, stop the old addresses that nothing calls."""
        draft, before = self._draft, self.kept
        draft.plan.add(behind_name.record_step(draft))
        if not before or "reconfigure" not in draft.parts:
            return
        draft.plan.add(kept.note(draft, kept.served(draft), kept.recorded(draft)))
        kept.await_restarts(draft)
        used, hosts = kept.in_use(draft, before), draft.hosts(Membership.MEMBER)
        if used != before and draft.nodes.keys() <= {host.name for host in hosts}:
            self.kept = used
            reason = f"nothing calls {listing(each.address for each in before if each not in used)} any more"
            steps = self.narrow(Endpoint(draft.endpoint, draft.virtual_ip), hosts, kubesprays_too=False)
            draft.plan.add(*(replace(step, reason=reason) for step in steps))
            draft.plan.add(kept.note(draft, used, before))

    def follow_membership(self, servers: Mapping[str, Place]) -> list[Step]:
        """Update every node's balancer, outside --limit too. A control-plane host must have answered."""
        draft = self._draft
        present = [*draft.hosts(Membership.MEMBER, Membership.LEAVING, anywhere=True), *draft.joined]
        hosts = [host for host in present if host.observed and host.name not in draft.removed]
        hosts += [host for host in self._silent_members if not host.control_plane and draft.nodes]
        return self.steps(hosts, servers)
