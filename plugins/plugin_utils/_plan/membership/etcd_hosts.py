"""Dedicated etcd hosts: where the API servers find them, and when the group cannot be used."""

from __future__ import annotations

from dataclasses import replace

from ....module_utils._base import layout
from ....module_utils._base.text import listing
from ....module_utils._base.trees import FLAGS, dig
from ....module_utils._config.merge import merge_patch
from ....module_utils._etcd import quorum
from ..._model.world import Host, Role, World
from ..draft import Draft
from ..plan import Step
from ..settings import layers
from .roster import Membership


def with_endpoints(world: World, parts: frozenset[str] = frozenset()) -> World:
    """Point the intent, and the API servers' goals, at the members that etcd will have after this run."""
    if not world.etcd_hosts:
        return world
    draft = Draft(world)
    known = {member.name: quorum.address_of(member) for member in draft.etcd if member.name and not member.learner}
    coming = draft.newcomers() if parts & {"join", "init"} else []
    if world.backup or not world.stored:
        known, coming = {}, world.etcd_hosts
    known |= {host.name: draft.address_of(host) for host in coming if host.etcd_only}
    staying = [address for name, address in known.items() if name not in world.intent.remove]
    endpoints = tuple(sorted(map(layout.client_url, staying or known.values())))
    if world.stored and not world.backup and not draft.etcd:
        endpoints = world.stored.etcd_endpoints
    hosts = tuple(_with_etcd_servers(host, endpoints) for host in world.hosts)
    return replace(world, intent=replace(world.intent, etcd_endpoints=endpoints), hosts=hosts)


def _with_etcd_servers(host: Host, endpoints: tuple[str, ...]) -> Host:
    server = host.observed and host.facts.components.get(layout.API_SERVER)
    if not server or not endpoints:
        return host
    flag = {FLAGS: {"etcd-servers": ",".join(endpoints)}}
    server = replace(server, goal=merge_patch(server.goal, flag), unpatched=merge_patch(server.unpatched, flag))
    return replace(host, observed=replace(host.facts, components={**host.facts.components, layout.API_SERVER: server}))


def record_step(draft: Draft) -> Step | None:
    """Note again that etcd has hosts of its own, after the state was deleted."""
    if draft.stored.state.etcd_hosts or not draft.etcd_hosts(Membership.MEMBER, anywhere=True):
        return None
    return draft.state_step({"etcd_hosts": True}, "record that etcd has its own hosts")


def check(draft: Draft) -> None:
    world, plan = draft.world, draft.plan
    control_planes = {host.alias for host in world.control_planes}
    for host in world.hosts:
        if Role.ETCD in host.roles and not host.etcd_only:
            plan.refuse(
                f"{host.alias} is in kube_etcd and in a group of Nodes, but a dedicated etcd host is no Node. Take it "
                "out of one. Without kube_etcd, etcd runs on the control-plane nodes."
            )
        elif host.observed and host.facts.has_joined and host.facts.is_etcd_host != host.etcd_only:
            found = "a dedicated etcd host" if host.facts.is_etcd_host else "a Node"
            plan.refuse(f"{host.alias} is {found}, but its groups say otherwise. Put it back, or remove it first.")
    for host in draft.etcd_hosts(Membership.FOREIGN, anywhere=True):
        plan.refuse(
            f"{host.alias} belongs to another cluster: its etcd has another CA. Take it out of kube_etcd, or wipe it "
            f"with the reset playbook and --limit {host.alias}."
        )
    if world.etcd_hosts:
        _check_use(draft)
    elif world.stored and world.stored.state.etcd_hosts:
        plan.refuse("This cluster's etcd runs on hosts of its own, but group kube_etcd is empty. List them there.")
    elif not world.ca and draft.has_local_etcd and world.kubespray_etcd not in (set(), control_planes):
        plan.warn(
            f"Group etcd holds {listing(sorted(world.kubespray_etcd))}, but has no effect: etcd will run on the "
            "control-plane nodes, for good. For dedicated etcd hosts, put them in group kube_etcd."
        )


def _check_use(draft: Draft) -> None:
    world, plan = draft.world, draft.plan
    if dig(draft.intent.cluster_configuration, "etcd", "external"):
        plan.refuse("Group kube_etcd has hosts, and kubeadm_cluster_configuration names an external etcd. Choose one.")
    elif world.stored and not world.stored.etcd_endpoints:
        plan.refuse(
            "This cluster's etcd runs on its control-plane nodes, and cannot move: kube_etcd is for a new cluster. "
            "Empty that group."
        )
    for host in draft.etcd_hosts(Membership.MEMBER):
        had, wanted = host.facts.record.cluster or {}, draft.goal.of(host).config("cluster")
        if "cluster_configuration" in draft.intent.undefined and dig(had, "etcd", "local"):
            recorded = draft.stored.state.layers.get("cluster")
            layers.require_consent(draft, layers.whole(draft, "cluster_configuration", recorded, host.alias))
        for name in ("serverCertSANs", "peerCertSANs"):
            if dig(had, "etcd", "local", name) != dig(wanted, "etcd", "local", name):
                plan.refuse(
                    f"etcd.local.{name} cannot change in place: etcd's certificates are not reissued. Put the old "
                    "value back."
                )
