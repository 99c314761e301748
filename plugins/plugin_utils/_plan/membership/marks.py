"""Labels, taints and pod routes: what changes in Node objects and restarts nothing."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

from ....module_utils._actions.cluster import UpdateNodes
from ....module_utils._actions.marks import ForeseeMarks, MarkNode
from ....module_utils._base.text import listing
from ....module_utils._base.trees import Path, dig
from ....module_utils._base.versions import rules_for
from ....module_utils._cluster import placement
from ....module_utils._config.comparison import changed_fields
from ....module_utils._config.node_marks import Marks, converge, evicting, is_on_trial, taint_id, undone
from ....module_utils._pod_network.routing import routing_table
from ..._model.world import Host
from .. import diffs
from ..draft import Draft
from ..hosts.preparation import identity
from ..plan import Step
from ..rollout import cordons
from ..rollout.roll import Turn, roll
from .roster import Membership


def wanted_marks(draft: Draft, host: Host) -> dict[str, Any]:
    reserved = list(rules_for(draft.shared.version).control_plane_taints) if host.control_plane else []
    lift = host.worker or host.intent.taints is not None
    return {"labels": host.intent.labels, "taints": host.intent.taints or [], "reserved": reserved, "lift": lift}


def founding_taints(draft: Draft, host: Host) -> list[dict[str, str]]:
    """List the taints to register with, so that no pod is scheduled before they are in place."""
    wanted = wanted_marks(draft, host)
    defaults = [] if wanted["lift"] else [{"key": key, "effect": "NoSchedule"} for key in wanted["reserved"]]
    return [*defaults, *wanted["taints"]]


def pod_subnet(draft: Draft) -> str | None:
    return dig(draft.shared.config("cluster"), "networking", "podSubnet") if draft.is_routed else None


def _fields(marks: Marks) -> dict[Path, str]:
    return {
        **{(f"label {key}",): value for key, value in marks.labels.items()},
        **{(f"taint {taint_id(taint)}",): taint.get("value", "") for taint in marks.taints},
    }


def newcomers_step(draft: Draft, hosts: Sequence[Host], *, await_ready: Sequence[Host] = ()) -> Step:
    annotated = hosts if rules_for(draft.shared.version).cri_socket_annotation else []
    action = UpdateNodes(
        marks={host.name: wanted_marks(draft, host) for host in hosts},
        cri_sockets={host.name: identity(draft, host).cri_socket for host in annotated},
        pod_subnet=pod_subnet(draft),
        await_ready=[host.name for host in await_ready if draft.is_routed],
        timeout=draft.intent.join_timeout,
    )
    lines = [f"+ {host.name} label {key}: {value}" for host in hosts for key, value in host.intent.labels.items()]
    return Step(draft.gateway(), action, diff=tuple(lines))


def deletion_step(draft: Draft, names: Sequence[str], *, title: str = "") -> Step:
    """Delete these very Nodes with their routes, and none that registers under one of their names meanwhile."""
    uids = {name: draft.nodes[name].uid for name in names if name in draft.nodes and draft.nodes[name].uid}
    action = UpdateNodes(delete=list(names), uids=uids, pod_subnet=pod_subnet(draft))
    return Step(draft.gateway(), action, title=title, diff=tuple(f"- Node {name}, UID {uids[name]}" for name in uids))


def _turn(draft: Draft, host: Host, before: Marks, after: Marks) -> Turn:
    evicts, terms = bool(evicting(before, after)), cordons.evictions(draft)
    wanted, intent = wanted_marks(draft, host), draft.intent
    action = MarkNode(host.name, terms, intent.drain_timeout, wanted, evicts, intent.waive_proofs)
    reasons = ["an interrupted change is finished, or undone"] if is_on_trial(before) else []
    if evicts and terms.delete_emptydir_of:
        reasons.append(f"may delete the emptyDir data of StatefulSet {', '.join(terms.delete_emptydir_of)}")
    # The title has the name. Without it here, nodes that get the same marks share their lines in a plan.
    lines = diffs.field_lines("Node", changed_fields(_fields(before), _fields(after)))
    # A kubelet may not set its own taints.
    runner = host.alias if any(each is host for each in draft.serving) else draft.gateway()
    step = Step(runner, action, reason="; ".join(reasons), diff=tuple(lines))
    seen = host if host.observed else None
    return Turn(host.name, host.control_plane, lambda: [step], seen, stays_up=not evicts, evicts=evicts)


def _narrows(before: Marks, after: Marks) -> bool:
    """Whether a change may take a place from pods of other nodes. A new label can do harm only on its own."""
    repelling = [taint for taint in after.taints if taint["effect"] != "PreferNoSchedule"]
    return not before.labels.items() <= after.labels.items() or any(taint not in before.taints for taint in repelling)


def plan_marks(draft: Draft) -> None:
    turns, unrecorded, changed, narrows = [], {}, {}, False
    for host in draft.hosts(Membership.MEMBER):
        before, wanted = draft.nodes[host.name].marks, wanted_marks(draft, host)
        after = converge(undone(before), **wanted)
        if is_on_trial(before) or _fields(after) != _fields(before):
            turns.append(_turn(draft, host, before, after))
            changed[host.name], narrows = wanted, narrows or _narrows(before, after)
        elif after != before:
            unrecorded[host.name] = wanted
    if unrecorded:
        title = f"record labels and taints of {listing(unrecorded)}"
        draft.plan.add(Step(draft.gateway(), UpdateNodes(marks=unrecorded), title=title))
    if narrows and placement.NAME not in draft.intent.waive_proofs:
        draft.plan.add(Step(draft.gateway(), ForeseeMarks(changed, sorted(draft.intent.remove))))
    # A node that loses a taint may be where the evicted pods must go.
    roll(draft, sorted(turns, key=lambda turn: turn.evicts))


def plan_routes(draft: Draft) -> None:
    subnet, view = pod_subnet(draft), draft.world.view
    nodes_change = draft.joined or draft.removed
    if subnet and view and not nodes_change and view.routes != routing_table(draft.nodes.values(), subnet):
        draft.plan.add(Step(draft.gateway(), UpdateNodes(pod_subnet=subnet), reason="they differ from the Nodes"))
