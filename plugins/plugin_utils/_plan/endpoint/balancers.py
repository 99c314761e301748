"""The built-in endpoints. Their back ends follow the membership."""

from __future__ import annotations

import ipaddress
from collections.abc import Iterable, Sequence
from functools import cached_property

from ....module_utils._actions.host import ConfigureBalancer
from ....module_utils._base import layout
from ..._model.world import Host
from .. import diffs
from ..draft import Draft
from ..membership.roster import Membership
from ..plan import Step
from ..settings.goals import LOCAL_ENDPOINT
from . import balancer_files
from . import wanted as endpoints
from .balancer_files import Place
from .names import is_address, split_endpoint
from .wanted import Endpoint


class Balancers:
    def __init__(self, draft: Draft) -> None:
        self._draft = draft
        self.serve([Endpoint(draft.endpoint, draft.virtual_ip), *endpoints.in_transit(draft)])
        # What each host will have after the steps so far.
        self._planned: dict[str, dict[str, str]] = {}
        self._servers_at_start = sorted(draft.api_servers)
        self._shared_texts: dict[tuple[tuple[str, Place], ...], str] = {}

    def serve(self, endpoints: Sequence[Endpoint]) -> None:
        """In the steps from now on. There are several only during a move."""
        self.on_every_node = any(each.address == LOCAL_ENDPOINT for each in endpoints)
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

    def services_of(self, host: Host) -> set[str]:
        return set(self._wanted(host, self._draft.api_servers))

    @cached_property
    def _silent_members(self) -> list[Host]:
        """Hosts outside --limit. Nothing else is done to them."""
        return [host for host in self._draft.hosts(Membership.UNKNOWN, anywhere=True) if not host.problem]

    def lagging(self) -> dict[str, list[str]]:
        """The Nodes whose balancer this run cannot update, each with the API servers that it last heard of."""
        draft = self._draft
        reachable = {host.name for host in draft.world.hosts if not host.problem}
        recorded = draft.stored.state.get("lagging_balancers", [])
        names = sorted(draft.nodes.keys() - reachable - set(draft.intent.remove)) if self.on_every_node else []
        return {name: dict(recorded).get(name, self._servers_at_start) for name in names}

    def _wanted(self, host: Host, servers: dict[str, Place]) -> dict[str, str]:
        draft = self._draft
        if not host.control_plane:
            key = tuple(sorted(servers.items()))
            if self.on_every_node and key not in self._shared_texts:
                self._shared_texts[key] = balancer_files.haproxy(LOCAL_ENDPOINT, servers, None)
            return {"haproxy": self._shared_texts[key]} if self.on_every_node else {}
        own = servers.get(host.name) or (draft.address_of(host), layout.API_PORT)
        binds = [LOCAL_ENDPOINT] if self.on_every_node else []
        binds += sorted({f"{'::' if ':' in each else '*'}:{layout.BALANCER_PORT}" for each in self._virtual_ips})
        runs = binds or draft.intent.readiness_signal
        configs = {"haproxy": balancer_files.haproxy(",".join(binds), servers, own)} if runs else {}
        if self._virtual_ips:
            peers = [address for name, (address, _port) in servers.items() if name != host.name]
            interfaces = {each: self._interface(host, each) for each in self._virtual_ips}
            configs["keepalived"] = balancer_files.keepalived(interfaces, own[0], peers, selinux=host.facts.selinux)
        return configs

    def _interface(self, host: Host, address: str) -> str:
        virtual_ip = ipaddress.ip_address(address)
        for cidr, interface in host.facts.all_addresses.items():
            place = ipaddress.ip_interface(cidr)
            if virtual_ip in place.network and place.ip != virtual_ip:
                return interface
        self._draft.plan.refuse(
            f"{host.alias} has no interface on the network of the virtual IP {virtual_ip}, so it could not hold it. "
            "Choose another."
        )
        return ""

    def step(self, host: Host, servers: dict[str, Place]) -> Step | None:
        wanted = self._wanted(host, servers)
        found = host.observed.balancer if host.observed else {}
        before = self._planned.get(host.alias) or {
            service: state["config"]
            for service, state in found.items()
            if state["running"] and not state["reload_owed"]
        }
        changed = {service: text for service, text in wanted.items() if before.get(service) != text}
        if not changed:
            return None
        for service in changed:
            if found.get(service, {}).get("foreign"):
                self._draft.plan.refuse(
                    f"{host.alias} runs {service} with a configuration of its own, which the built-in endpoint would "
                    "replace. Stop that service, or set a controlPlaneEndpoint of your own."
                )
        self._planned[host.alias] = wanted
        lines = [
            line
            for service, text in changed.items()
            if before.get(service)
            for line in diffs.file_lines(service, True, before[service], text)
        ]
        title = f"{'reload' if before or host.observed is None else 'start'} {' and '.join(changed)}"
        return Step(
            host.alias,
            ConfigureBalancer(changed.get("haproxy"), changed.get("keepalived")),
            title=title,
            reason=f"the API servers are {', '.join(sorted(servers))}",
            diff=tuple(lines),
            optional=host.observed is None,
        )

    def steps(self, hosts: Iterable[Host], servers: dict[str, Place]) -> list[Step]:
        return list(filter(None, (self.step(host, servers) for host in hosts)))

    def follow_membership(self, servers: dict[str, Place]) -> list[Step]:
        """Every node's balancer, outside --limit too. A control-plane host must have answered to be configured."""
        draft = self._draft
        present = [*draft.hosts(Membership.MEMBER, Membership.LEAVING, anywhere=True), *draft.joined]
        hosts = [host for host in present if host.observed and host.name not in draft.removed]
        hosts += [host for host in self._silent_members if not host.control_plane and draft.nodes]
        return self.steps(hosts, servers)
