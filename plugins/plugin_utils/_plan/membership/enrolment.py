"""Planning kubeadm init and kubeadm join."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from dataclasses import replace

from ....module_utils._actions.action import CA, CA_PIN, CERTIFICATE_KEY, ETCD_CA, LOCK_HOLDER, TOKEN
from ....module_utils._actions.etcd import RemoveMember
from ....module_utils._actions.host import UpdateRecord
from ....module_utils._actions.membership import InitCluster, IssueCredentials, JoinNode, RevokeCredentials
from ....module_utils._base import layout
from ....module_utils._base.text import listing
from ....module_utils._base.trees import Tree
from ....module_utils._base.versions import rules_for
from ....module_utils._etcd import quorum
from ....module_utils._kubeadm.enrolment import NewNode
from ....module_utils._kubeadm.render import Recipe
from ....module_utils._schema.etcd import Member
from ..._model.world import Host
from .. import hiding
from ..addons import patches
from ..draft import Draft
from ..endpoint.balancers import Balancers
from ..endpoint.names import endpoint_host, split_endpoint
from ..hosts import preparation
from ..keys import newcomers as keys
from ..plan import Leftover, Step
from ..rollout import gates, hooks
from ..rollout.roll import Turn, roll
from ..settings import kubelet_rules, layers, overrides, shared_settings
from ..settings.delta import recipe, record_fields
from ..settings.goals import LOCAL_ENDPOINT
from . import families, marks, network_proof, newcomer_lines, sibling_files, siblings
from .roster import Membership, etcd_member_of

_CREDENTIALS = "join credentials"


def newcomers(draft: Draft) -> list[Host]:
    """List the hosts of this run that are not yet nodes, and may become ones."""
    return [host for host in draft.newcomers() if not host.etcd_only]


def choose_founder(draft: Draft) -> Host | None:
    """Choose the host to run init on, if there is no cluster or only an unfinished one."""
    world = draft.world
    holders = [
        host
        for host in world.control_planes
        if host.observed and (host.facts.ca or host.facts.has_etcd_data or host.facts.record.unfinished)
    ]
    resumable = [host for host in holders if host.facts.record.unfinished == "init"]
    if holders != resumable or len(resumable) > 1 or (world.view and not resumable):
        return None
    silent = [host.alias for host in world.control_planes if host.observed is None]
    if silent and not world.view:
        draft.plan.refuse(
            f"No cluster was found, but {listing(silent)} did not answer and may hold one, and a second init would "
            "split it. Bring that host back, or take it out of kube_control_plane."
        )
        return None
    candidates = resumable or [host for host in draft.hosts(Membership.BLANK) if host.control_plane]
    return next((host for host in candidates if host.in_play), None)


def new_node(draft: Draft, host: Host) -> NewNode:
    ignored = list(host.intent.ignore_preflight_errors)
    if draft.world.etcd_hosts:  # its version is kubeadm's own choice or the inventory's, as a stacked one's is
        ignored.append("ExternalEtcdVersion")
    if host.facts.other_manifests:
        ignored.append("DirAvailable--etc-kubernetes-manifests")
    registration = {
        "kubeletExtraArgs": {"node-ip": families.node_ip(draft, host), **host.intent.kubelet_flags},
        "taints": marks.founding_taints(draft, host),
        "ignorePreflightErrors": ignored,
    }
    record = {**record_fields(host, draft.goal), **draft.world.identity_fields}
    etcd_ca = (
        ETCD_CA if draft.world.etcd_hosts and not draft.world.backup and (host.control_plane or host.etcd_only) else ""
    )
    wanted = newcomer_recipe(draft, host)
    return NewNode(preparation.identity(draft, host), wanted, registration, record, etcd_ca)


def newcomer_recipe(draft: Draft, host: Host, kept: Tree | None = None) -> Recipe:
    """Return a recipe at the cluster's stage, whatever an earlier life has left on the host."""
    goal = draft.for_newcomer(host)
    return replace(recipe(host, goal, kept), trial=str(goal.trial or "") if host.control_plane else "")


def preparation_steps(draft: Draft, balancers: Balancers, hosts: Sequence[Host]) -> list[Step]:
    """Prepare hosts and balancers. A balancer may list an API server early: it waits until that is ready."""
    overrides.check(draft, draft.goal, hosts)
    siblings.check(draft, hosts)
    for host in hosts:
        kubelet_rules.check_newcomer(draft, host)
        families.check_newcomer(draft, host)
        if not host.facts.resolves:
            draft.plan.refuse(
                f"{host.alias} cannot resolve the endpoint's name {endpoint_host(draft.endpoint)}. Add it to DNS first."
            )
    coming = {host.name: (draft.address_of(host), layout.API_PORT) for host in hosts if host.control_plane}
    draft.add_api_servers(coming)
    if coming:
        _check_stable_endpoint(draft)
    return [
        *preparation.newcomer_steps(draft, hosts),
        *filter(None, (siblings.kernel_step(draft, host) for host in hosts)),
        *balancers.steps(hosts, draft.api_servers),
        *(balancers.follow_membership(draft.api_servers) if coming else []),
    ]


def _check_stable_endpoint(draft: Draft) -> None:
    owner = next(iter(draft.api_servers_at(draft.endpoint)), None)
    if len(draft.api_servers) > 1 and (owner or not draft.endpoint):
        found = (
            f"The endpoint {draft.endpoint} is {owner}'s own address"
            if owner
            else "The cluster has no controlPlaneEndpoint"
        )
        draft.plan.refuse(
            f"{found}, so every node would depend on that one machine. More than one control-plane node needs a "
            f"stable endpoint. Set kubeadm_virtual_ip, or controlPlaneEndpoint to your balancer or to {LOCAL_ENDPOINT}."
        )


def plan_init(draft: Draft, host: Host, meanwhile: Sequence[Step]) -> None:
    goal = draft.shared
    shared_settings.check_expressible(draft, goal.config("cluster"), goal.version)
    for path, manifest in host.facts.other_manifests.items():
        mounts_admin_conf = layout.ADMIN_CONF in manifest.host_paths
        if manifest.is_kube_vip and mounts_admin_conf and not rules_for(goal.version).admin_conf_is_master:
            draft.plan.refuse(
                f"{host.alias} runs kube-vip from {path} with admin.conf, which has no rights until init has used the "
                "virtual IP, so each would wait for the other. Let it mount super-admin.conf until init is done."
            )
    resumed = draft.membership[host.alias] is Membership.PARTIAL
    node = new_node(draft, host)
    keys.found(draft, host)
    action = InitCluster(
        **vars(node),
        token=TOKEN,
        kube_proxy=goal.config("kube_proxy"),
        skip_phases=[f"addon/{name}" for name in goal.disabled_addons()],
        state={
            **hiding.founding_state(draft),
            "name": draft.intent.cluster or None,
            "owned": draft.goal.all_owned(),
            "etcd_hosts": bool(draft.world.etcd_hosts) or None,
            "virtual_ip": draft.virtual_ip or None,
            "addon_patches": patches.digests(draft) or None,
            "keys": keys.founding_state(draft),
            "layers": {kind: layers.to_record(each) for kind, each in draft.intent.layers.items()},
        },
        lock_holder=LOCK_HOLDER,
        # Dedicated etcd hosts keep what the first attempt wrote, which only its keys can use.
        start_over=resumed and draft.world.view is None and not draft.world.etcd_hosts,
        timeout=draft.intent.join_timeout,
        named_keys=keys.parcel(draft),
    )
    reason = (
        "an earlier init did not finish" if resumed else "every control-plane host answered, and none holds a cluster"
    )
    draft.count_as_joined(host)
    lines = (*newcomer_lines.of_cluster(draft), *newcomer_lines.of_node(draft, host))
    step = Step(host.alias, action, reason=reason, diff=lines, leaves=_credentials_left(draft))
    add_with_join_hooks(draft, [host], step, *meanwhile)


def add_with_join_hooks(draft: Draft, hosts: Sequence[Host], *steps: Step | None) -> None:
    draft.plan.add(*(hooks.step(host, "before_join") for host in hosts))
    draft.plan.add(*steps)
    draft.plan.add(*(hooks.step(host, "after_join") for host in hosts))


def roll_with_token(draft: Draft, turns: Iterable[Turn], *, nodes: int) -> None:
    """Make a bootstrap token that lasts for this many nodes, roll, and revoke it."""
    token = IssueCredentials(TOKEN, lifetime=3600 + 60 * nodes)
    draft.plan.add(Step(draft.gateway(), token, title="make a bootstrap token", leaves=_credentials_left(draft)))
    roll(draft, turns)
    draft.plan.add(_revocation(draft))


def _revocation(draft: Draft) -> Step:
    return Step(draft.gateway(), RevokeCredentials(), clears=_CREDENTIALS)


def _credentials_left(draft: Draft) -> Leftover:
    return Leftover(_CREDENTIALS, (_revocation(draft),))


def learner_left(draft: Draft, host: Host) -> Leftover:
    action = RemoveMember(draft.address_of(host), only_unfinished=True, name=host.name)
    return Leftover(f"learner of {host.alias}", (Step(draft.etcd_gateway(), action, reason="its join failed"),))


def withdraw_abandoned_members(draft: Draft, joining: Sequence[Host]) -> None:
    """Remove the etcd members that failed joins left. etcd allows one learner, so they block later joins."""
    ours = {
        draft.address_of(host): host for host in draft.machines(Membership.BLANK, Membership.PARTIAL, anywhere=True)
    }
    readmitted = {host.name: host for host in joining if draft.membership[host.alias] is Membership.NEEDS_REJOIN}
    for member in draft.etcd:
        address, name = quorum.address_of(member), member.name
        if name in readmitted:
            _check_is_former_self(draft, readmitted[name], member)
            action, reason = RemoveMember.of(member), f"{name} joins afresh"
        elif address in ours and quorum.is_of(member, ours[address].name, address) and (member.learner or not name):
            action = replace(RemoveMember.of(member), name=ours[address].name, only_unfinished=True)
            state = "started, but has not caught up" if name else "never started"
            reason = f"an earlier join of {ours[address].alias} left it, and it {state}"
        else:
            continue
        draft.plan.add(Step(draft.etcd_gateway(), action, reason=f"{reason}; it is member {quorum.describe(member)}"))
        for blocker in quorum.removal_blockers(draft.etcd, member.id):
            draft.plan.refuse(
                f"etcd member {quorum.label(member)} must go before a join, but {blocker}. "
                f"{gates.way_past_members(draft, name)}".rstrip()
            )
        draft.remove_member(member)


def _check_is_former_self(draft: Draft, host: Host, member: Member) -> None:
    """Refuse if the member answers from another machine, and so only shares the host's name."""
    if member.healthy and quorum.address_of(member) not in host.own_addresses():
        draft.plan.refuse(
            f"{host.alias} would rejoin as {host.name}, but a healthy etcd member at {quorum.address_of(member)} has "
            "that name. Set kubeadm_node_name, or remove the other with kubeadm_remove."
        )


def check_etcd_can_grow(draft: Draft, host: Host) -> None:
    what = "etcd" if host.etcd_only else "the control plane"
    if not draft.etcd:
        draft.plan.refuse(f"{host.alias} cannot join {what} while etcd's members are unknown. Check etcd first.")
    for member in draft.etcd:
        if member.name != host.name and not quorum.is_sound_voter(member):
            draft.plan.refuse(
                f"{host.alias} cannot join {what}: etcd member {quorum.label(member)} at "
                f"{quorum.address_of(member)} is {'a learner' if member.learner else 'unhealthy'}. "
                f"{gates.way_past_members(draft, host.name)}"
            )


def starts_over(draft: Draft, host: Host) -> bool:
    """Whether to clear the host first. An etcd voter, or a worker that the API knows, is finished instead."""
    membership = draft.membership[host.alias]
    if membership is not Membership.PARTIAL:
        return membership is Membership.NEEDS_REJOIN
    if host.etcd_only or (host.control_plane and draft.has_local_etcd):
        member = etcd_member_of(draft.world, host.name, draft.address_of(host))
        return not (member and member.name and not member.learner)
    return not (host.facts.kubelet_certificate and host.name in draft.nodes)


def _is_brand_new(draft: Draft) -> bool:
    """Whether the cluster's token signer is still starting. In an older one, a signature shows that it works."""
    return draft.world.view is None


def _join_step(draft: Draft, host: Host) -> Step:
    membership, start_over = draft.membership[host.alias], starts_over(draft, host)
    endpoint = layout.host_port(
        *(split_endpoint(draft.endpoint) if draft.endpoint else next(iter(draft.api_servers.values())))
    )
    node = new_node(draft, host)
    if network_proof.is_due(draft):
        node = replace(node, record={**node.record, "owes_network_proof": True})
    action = JoinNode(
        **vars(node),
        token=TOKEN,
        endpoint=endpoint,
        ca_hashes=[CA_PIN],
        ca=CA,
        by_ca=_is_brand_new(draft),
        certificate_key=CERTIFICATE_KEY if host.control_plane else None,
        again=membership is not Membership.BLANK,
        start_over=start_over,
        timeout=draft.intent.join_timeout,
        named_keys=keys.parcel(draft) if host.control_plane else "",
    )
    reason = f"it is {membership.value}" + ("; what is left on it is cleared first" if start_over else "")
    step = Step(host.alias, action, reason=reason, diff=newcomer_lines.of_node(draft, host))
    if not (host.control_plane and draft.has_local_etcd):
        return step
    check_etcd_can_grow(draft, host)
    learner = learner_left(draft, host)
    return replace(step, leaves=learner, clears=learner.name)


def forgive(draft: Draft, hosts: Sequence[Host]) -> None:
    forgiven = {host.name for host in hosts} & draft.barred
    draft.let_back_in(forgiven)
    if forgiven:
        title = f"let {listing(sorted(forgiven))} back in"
        draft.plan.add(draft.state_step({"removed": sorted(draft.barred)}, title))


def issue_credentials(draft: Draft, hosts: Sequence[Host]) -> None:
    stale = [host.name for host in hosts if host.name in draft.nodes and starts_over(draft, host)]
    gateway, control_planes = draft.gateway(), [host for host in hosts if host.control_plane]
    if stale:
        draft.plan.add(marks.deletion_step(draft, stale, title=f"delete the stale Node {listing(stale)}"))
    forgive(draft, hosts)
    if control_planes:
        keys.hand_on(draft)
        sibling_files.plan(draft, control_planes)
    action = IssueCredentials(
        TOKEN,
        lifetime=3600 + 10 * len(hosts),
        certificate_key=CERTIFICATE_KEY if control_planes else None,
        peers={host.alias: draft.address_of(host) for host in control_planes if draft.has_local_etcd},
        awaits_signature=not _is_brand_new(draft),
    )
    draft.plan.add(Step(gateway, action, leaves=_credentials_left(draft)))


def plan_joins(draft: Draft, turns: Sequence[Sequence[Host]]) -> None:
    """Join group by group, each with at most one control-plane host. Joined nodes get their routes meanwhile."""
    tails: list[Step] = []
    for hosts, following in zip(turns, [*turns[1:], []], strict=True):
        finishing = {tail.host for tail in tails}
        done = [host for host in draft.unmarked if host.alias not in finishing]
        draft.count_as_marked({host.alias for host in done})
        parts = [_join_parts(draft, host, following) for host in hosts]
        marking = marks.newcomers_step(draft, done) if done else None
        add_with_join_hooks(draft, hosts, *(head for head, _tail in parts), *tails, marking)
        tails = [tail for _head, tail in parts if tail]
        for host in hosts:
            draft.count_as_joined(host)


def _join_parts(draft: Draft, host: Host, following: Sequence[Host]) -> tuple[Step, Step | None]:
    """Split a join where its etcd member votes, so that the next may enter etcd while the rest goes on."""
    step = _join_step(draft, host)
    has_hooks = host.intent.hooks.get("after_join") or any(each.intent.hooks.get("before_join") for each in following)
    if not (following and step.leaves) or has_hooks:
        return step, None
    # Steps on one host wait for each other. After a failure, this keeps the token valid until the join has ended.
    wait = Step(host.alias, UpdateRecord({}), title="wait for its join to end")
    learner, job = Leftover(step.leaves.name, (wait, *step.leaves.undo)), f"join-{host.alias}"
    return (
        replace(step, job=job, until=layout.NOW_VOTING, leaves=learner, clears=""),
        Step(host.alias, step.action, title="finish its join", job=job, clears=learner.name),
    )


def conclude(draft: Draft) -> None:
    leftover = draft.world.view is not None and draft.world.view.leftover_tokens
    if draft.joined or leftover:
        draft.plan.add(_revocation(draft))
    if draft.unmarked:
        draft.plan.add(marks.newcomers_step(draft, draft.unmarked, await_ready=draft.joined))
