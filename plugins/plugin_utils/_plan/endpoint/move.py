"""Moving the API's endpoint: the new one serves beside the old, every node turns to it, and the old one stops."""

from __future__ import annotations

from ....module_utils._actions.change import ChangeNode
from ....module_utils._actions.endpoint import CheckEndpoint, PublishEndpoint
from ....module_utils._actions.host import UpdateRecord
from ....module_utils._actions.settings import WriteSettings
from ....module_utils._base import layout
from ....module_utils._base.text import listing
from ....module_utils._config.merge import merge_patch
from ....module_utils._kubeadm.render import Recipe
from ....module_utils._schema.parsing import problem_with
from ..._model.world import Host
from .. import consent, diffs
from ..draft import Draft
from ..hosts import ports
from ..membership.roster import Membership
from ..plan import Step
from ..rollout import gates
from ..rollout.roll import Pauses, Turn, roll
from ..settings.goals import LOCAL_ENDPOINT, cert_sans_in
from . import balancer_files, kept
from . import wanted as endpoints
from .balancers import Balancers
from .names import endpoint_host, is_own_server, plain_name, server_url, split_endpoint
from .wanted import FIELD, Endpoint


class Move:
    """A move. It starts from whatever the nodes name, so an interrupted one resumes, or turns back."""

    def __init__(self, draft: Draft, balancers: Balancers) -> None:
        self._draft, self._balancers = draft, balancers
        self._old, self._new = endpoints.current(draft), endpoints.wanted(draft)
        self._all = list(dict.fromkeys([self._old, *endpoints.in_transit(draft), self._new]))
        self._hosts = draft.hosts(Membership.MEMBER)
        self._control_planes = [host for host in self._hosts if host.control_plane]
        # A single node without an endpoint, to which a move turns back.
        place = split_endpoint(self._new.address) if self._new.address else next(iter(draft.api_servers.values()))
        self._server = server_url(place)

    def plan(self) -> None:
        draft, new = self._draft, self._new
        self._check()
        keeping = self._addresses_to_keep()
        if draft.plan.refusals:
            return
        moving = list(map(list, self._all))
        draft.plan.add(draft.state_step({"moving": moving}, f"note that the endpoint moves to {self._server}"))
        draft.plan.add(kept.note(draft, keeping, self._balancers.kept))
        self._balancers.kept = keeping
        write = self._write_step()
        draft.take_endpoint(new.address, new.virtual_ip)
        self._serve_both()
        roll(draft, filter(None, map(self._turn, self._hosts)), pauses=Pauses.NOWHERE)
        draft.plan.add(Step(draft.gateway(), PublishEndpoint(self._server, draft.intent.ready_timeout)), write)
        self._stop_the_old()
        done = draft.state_step({"moving": None}, "note that the move has ended")
        draft.plan.add(Step(draft.gateway(), CheckEndpoint(self._server)), done)

    def _check(self) -> None:
        draft, old, new = self._draft, self._old, self._new
        if absent := sorted(draft.nodes.keys() - {host.name for host in self._hosts}):
            draft.plan.refuse(
                f"A move of the endpoint must reach every node, but {listing(absent)} is not in this run, does not "
                "answer or is being removed. Bring it in. Only a dead node can be removed in the same run."
            )
        host = endpoint_host(new.address)
        if draft.api_servers_at(new.address) and len(draft.api_servers) > 1 and new.address != old.address:
            draft.plan.refuse(
                f"The endpoint {new.address} is one control-plane node's own, so every node would depend on that "
                "machine. Give a balancer's address, or set kubeadm_virtual_ip."
            )
        virtual_ips = {each.virtual_ip for each in [*self._all, *self._balancers.kept]} - {""}
        if len(set(map(balancer_files.router_id, virtual_ips))) < len(virtual_ips):
            draft.plan.refuse(f"{listing(sorted(virtual_ips))} would share a VRRP router id. Choose another address.")
        for each in self._control_planes:
            if self._lacks_a_name(each) and "ca" not in each.facts.ca_keys:
                draft.plan.refuse(
                    f"{each.alias} has no CA key, so its certificate cannot get the name {host}. Have your CA "
                    "issue it first."
                )
        if new.address != old.address:
            harm = (
                f"The endpoint moves from {old.address or 'none'} to {new.address}. Kubeconfigs outside the cluster "
                "must follow."
            )
            consent.require(draft, "move-endpoint", new.address or "none", harm, otherwise="Or put the old value back.")

    def _addresses_to_keep(self) -> list[Endpoint]:
        """List the old addresses to go on serving. Refuse if a pod would be cut off all the same."""
        draft, new = self._draft, self._new
        # A node's own address stays served, and stays in its certificate.
        own = {(each, port) for name, (address, port) in draft.api_servers.items() for each in (name, address)}
        old = [each for each in self._all if each.address not in ("", new.address)]
        old = [each for each in old if split_endpoint(each.address) not in own]
        if any(kept.callers(draft, each) is None for each in old):
            why = problem_with(draft.world.view and draft.world.view.api_callers)
            draft.plan.refuse(
                f"Cannot tell which pods call {listing(each.address for each in old)}, so the endpoint stays. Run "
                f"again once the pods can be listed. {why}".strip()
            )
            return []
        theirs = kept.of_kubespray(draft) if any(host.facts.kubespray_balancer for host in self._hosts) else []
        kept.refuse_if_displaced(draft, [*self._all, *self._balancers.kept], new)
        kept.require_names(draft, [*old, *theirs], new)
        ours = kept.in_use(draft, (each for each in old if each.virtual_ip or each.address == LOCAL_ENDPOINT))
        return [each for each in dict.fromkeys([*self._balancers.kept, *theirs, *ours]) if each.address != new.address]

    def _write_step(self) -> Step:
        draft, new = self._draft, self._new
        owned = {path for path in draft.stored.owned("cluster") if path != (FIELD,)}
        owned |= {(FIELD,)} & draft.goal.fields("cluster").keys()
        action = WriteSettings(
            patches={"cluster": {FIELD: new.address or None}},
            owned={"cluster": sorted(map(list, owned))},
            state={"virtual_ip": new.virtual_ip or None},
        )
        line = diffs.field_line("kubeadm-config", (FIELD,), self._old.address or None, new.address)
        lines = (line,) if new.address != self._old.address else ()
        return Step(draft.gateway(), action, title="write ConfigMap kubeadm-config", diff=lines)

    def _lacks_a_name(self, host: Host) -> bool:
        names = map(plain_name, host.facts.certificates["apiserver"].names)
        return bool(self._new.address) and endpoint_host(self._new.address) not in names

    @property
    def _listed_names(self) -> list[str]:
        return cert_sans_in(self._draft.goal.config("cluster"))

    @property
    def _endpoint_names(self) -> set[str]:
        return {endpoint_host(each.address) for each in self._all if each.address}

    def _reissue(self, host: Host, names: list[str], lines: list[str]) -> Step:
        """Reissue the API server's certificate, which it takes without a restart."""
        cluster = merge_patch(self._draft.stored.cluster, {"apiServer": {"certSANs": names or None}})
        change = ChangeNode(
            Recipe(cluster), reissue_serving_certificate=True, keep_record=True, peers=self._draft.peers_of(host)
        )
        return Step(host.alias, change, title="issue the API server's certificate again", diff=tuple(lines))

    def _serve_both(self) -> None:
        draft = self._draft
        names = sorted({*cert_sans_in(draft.stored.cluster), *self._listed_names, *self._endpoint_names})
        line = f"+ certificate name {endpoint_host(self._new.address)}"
        draft.plan.add(*ports.opening_steps(draft, []))
        draft.plan.add(
            *(self._reissue(host, names, [line]) for host in self._control_planes if self._lacks_a_name(host))
        )
        self._balancers.serve(self._all)
        # The control plane first, whose signal the other balancers poll.
        draft.plan.add(*self._balancers.steps(self._control_planes, draft.api_servers))
        draft.plan.add(*self._balancers.steps(self._hosts, draft.api_servers))
        draft.plan.add(*(Step(host.alias, CheckEndpoint(self._server)) for host in self._hosts))

    def _stays(self, host: Host, name: str, url: str) -> bool:
        """Whether a kubeconfig keeps its server. A component that talks to its own node's goes on doing so."""
        is_own = host.control_plane and is_own_server(url, host.facts.identity)
        return url == self._server or (is_own and bool(layout.KUBECONFIGS[name]))

    def _turn(self, host: Host) -> Turn | None:
        draft, servers = self._draft, host.facts.servers
        names = [name for name, url in servers.items() if not self._stays(host, name, url)]
        if not names:
            return None
        restart = sorted({*filter(None, map(layout.KUBECONFIGS.get, names)), *(host.facts.pending_restarts or [])})
        change = ChangeNode(
            Recipe(draft.stored.cluster), restart=restart, keep_record=True, repoint=names, server=self._server
        )
        change = gates.guarded(draft, host, change)
        lines = tuple(f"~ {name} server: {servers[name]} -> {self._server}" for name in names)
        return Turn.of(
            host, Step(host.alias, change, reason="to switch to the new endpoint", diff=lines), change.restarts
        )

    def _stop_the_old(self) -> None:
        draft = self._draft
        draft.plan.add(*self._balancers.narrow(self._new, self._hosts, kubesprays_too=True))
        draft.plan.add(*(step for host in self._control_planes for step in self._drop_old_endpoint(host)))

    def _drop_old_endpoint(self, host: Host) -> list[Step]:
        """Drop the old names from the certificate, and the old endpoint from the node's record."""
        steps, remembered = [], host.facts.record.cluster
        staying = {
            *map(plain_name, self._listed_names),
            endpoint_host(self._new.address),
            host.name,
            host.facts.identity.address,
        }
        if (gone := sorted(self._endpoint_names - staying)) and "ca" in host.facts.ca_keys:
            steps.append(self._reissue(host, self._listed_names, [f"- certificate name {name}" for name in gone]))
        if remembered:
            fields = {"cluster": merge_patch(remembered, {FIELD: self._new.address or None})}
            steps.append(Step(host.alias, UpdateRecord(fields), title="record the endpoint"))
        return steps
