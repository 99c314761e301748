"""The health report, as data and as text."""

from __future__ import annotations

import math
from collections import defaultdict
from collections.abc import Collection
from dataclasses import replace
from datetime import UTC, datetime
from typing import Any

from ...module_utils._base import layout
from ...module_utils._base.errors import BallastError, redact
from ...module_utils._base.text import listing
from ...module_utils._etcd import quorum
from ...module_utils._keys.kinds import INITIAL
from ...module_utils._schema.checks import CHECK
from ...module_utils._schema.cluster import NodeProofs
from ...module_utils._schema.etcd import Member
from ...module_utils._schema.history import PAUSED, PastRun
from ...module_utils._schema.parsing import known
from .._engine.history import id_of
from .._intent.cluster import NO_VERSION
from .._model.world import Host, World, facts_of
from .._plan import backup_schedule, checks, diffs, planner, unreadable
from .._plan.certificates import expiry, serving
from .._plan.draft import Draft
from .._plan.hosts import kernel_settings
from .._plan.keys import phases
from .._plan.keys.rotation import Rotation
from .._plan.membership import etcd_hosts
from .._plan.membership.roster import Membership
from .._plan.settings import overrides, quota
from .._plan.settings.delta import delta_of
from .._plan.versions import trial
from . import history

# What these leave undone is in the plan of `cluster`.
_CONVERGING = ("cluster", "init", "join", "reconfigure", "upgrade", "remove")
_COLUMNS = ("NODE", "ROLE", "STATE", "KUBELET", "API SERVER", "ETCD (USED/SIZE/QUOTA)", "FIRST EXPIRY")


def assess(world: World) -> dict[str, Any]:
    if world.intent.version == NO_VERSION and world.stored:
        tried = trial.recorded(world.stored)
        intent = replace(world.intent, version=tried or world.stored.version, upgrade_trial=bool(tried))
        world = replace(world, intent=intent)
    draft, view = Draft(etcd_hosts.with_endpoints(world)), world.view
    plan = planner.plan(world, "cluster") if world.intent.version != NO_VERSION else draft.plan
    runs = past_runs(world)
    pending = defaultdict(list)
    for step in plan.steps:
        pending[step.host].append(step.title)
    nodes = [{**_node(draft, host), "pending": pending[host.alias]} for host in draft.world.hosts]
    orphans = _orphans(draft)
    silence = "No API server answers." if world.ca else "No cluster was found."
    problems = [] if view else [unreadable.why_unreadable(world) or silence]
    problems += ["etcd's members cannot be read."] if view and draft.manages_etcd and not draft.etcd else []
    problems += [problem for node in nodes for problem in node.pop("problems")]
    problems += _failed_proofs(world, "The cluster", view.proofs.failures if view and view.proofs else {})
    problems += checks.failures(world).values()
    problems += [f"{name} is not in the inventory." for name in orphans]
    return {
        "cluster": world.confirmation,
        "name": name_of(world),
        "time": int(world.now.timestamp()),
        "version": str(world.stored.version) if world.stored else None,
        "trial": _trial(draft),
        "endpoint": draft.endpoint if world.stored else None,
        "api": bool(view),
        "lock": _lock_holder(world),
        "paused": _is_paused(world, runs, has_work=bool(plan.stages or plan.refusals)),
        "drifted": _has_drifted(nodes, is_planned=bool(view) and not plan.refusals),
        "tolerates_failures": _tolerance(draft),
        "orphans": orphans,
        "keys": {each.kind: _keys(each) for each in phases.rotations_of(draft) if each.holders},
        "nodes": nodes,
        "problems": list(map(redact, problems)),
        "refusals": list(map(redact, plan.refusals if view else [])),
    }


def name_of(world: World) -> str:
    """Name the cluster, also when no host answers."""
    stated = world.intent.cluster_configuration.get("clusterName")
    return world.confirmation.rpartition("-")[0] or world.intent.cluster or stated or "kubernetes"


def past_runs(world: World) -> list[PastRun] | None:
    found = known(world.history)
    if found is None:
        return None
    # The Lease would go on naming a killed run, but its claims expire.
    holders = [found.holder, *(facts.claim.holder for facts in facts_of(world.hosts))]
    return history.readable(found.runs, set(map(id_of, filter(None, holders))))


def _is_paused(world: World, runs: list[PastRun] | None, *, has_work: bool) -> bool | None:
    """Whether the last run paused before its end. A run with nothing to do is not recorded, so it cannot end that."""
    if not runs:
        return None if runs is None else False
    is_open = has_work or runs[0].operation not in _CONVERGING or not all(host.observed for host in world.hosts)
    return runs[0].outcome == PAUSED and is_open


def _has_drifted(nodes: list[dict[str, Any]], *, is_planned: bool) -> bool | None:
    """Whether the cluster differs from the inventory. Without an API, the plan holds only repairs."""
    if any(node["drift"] or (is_planned and node["pending"]) for node in nodes):
        return True
    return False if is_planned and all(node["compared"] or node["answers"] is None for node in nodes) else None


def _trial(draft: Draft) -> dict[str, Any] | None:
    """Report an open trial. One that an interrupted upgrade left has no time."""
    found = trial.found(draft)
    if not found:
        return None
    since = f"{datetime.fromtimestamp(found.since, UTC):%Y-%m-%dT%H:%M:%SZ}" if found.since else None
    return {"from": str(found.old), "to": str(found.new), "since": since}


def _trial_lines(found: dict[str, Any]) -> list[str]:
    since = f" since {found['since']}" if found["since"] else ", left by an upgrade that has not ended"
    return [
        f"A trial of {found['to']} is on{since}. To end it, run the cluster playbook:",
        f"  - to go back, with kubeadm_version {found['from']}",
        f"  - to go on, with kubeadm_version {found['to']} and without kubeadm_upgrade_trial",
    ]


def _keys(rotation: Rotation) -> dict[str, Any]:
    """Report one kind of key. Where the inventory is silent, the phase says whether the nodes agree."""
    if rotation.kind not in rotation.draft.intent.keys:
        rotation = replace(rotation, wanted=rotation.current)
    return {"names": list(rotation.current), "phase": rotation.phase or "settled"}


def _failed_proofs(world: World, subject: str, failures: dict[str, str]) -> list[str]:
    return [
        f"{subject} fails proof {name}. {why}"
        for name, why in failures.items()
        if name not in world.intent.waive_proofs and not name.startswith(CHECK)
    ]


def _lock_holder(world: World) -> str:
    claims = (facts.claim.holder for facts in facts_of(world.control_planes))
    return world.view.lease.holder if world.view else next(filter(None, claims), "")


def _is_in_use(world: World) -> bool:
    """Whether a run is active. A killed run's name stays in the Lease, but its host locks expire."""
    return any(facts.claim.holder or facts.busy for facts in facts_of(world.control_planes))


def _tolerance(draft: Draft) -> int | None:
    """Count how many more control-plane nodes may fail, or return None if that is unknown."""
    if draft.world.view is None or (draft.manages_etcd and not draft.etcd):
        return None
    voters = [member for member in draft.etcd if not member.learner]
    limits = [sum(map(quorum.is_sound_voter, voters)) - quorum.majority(len(voters))] if voters else []
    return max(min([len(draft.serving) - 1, *limits]), 0)


def _orphans(draft: Draft) -> list[str]:
    hosts = draft.world.hosts
    known = {host.name for host in hosts}
    # A host that was not asked may have any name.
    strangers = (
        [] if any(not host.observed and not host.problem for host in hosts) else sorted(draft.nodes.keys() - known)
    )
    members = [each for each in draft.etcd if each.name not in known and each.name not in draft.nodes]
    return [*(f"Node {name}" for name in strangers), *(f"etcd member {quorum.label(each)}" for each in members)]


def _node(draft: Draft, host: Host) -> dict[str, Any]:
    node, membership = draft.nodes.get(host.name), draft.membership[host.alias]
    member = draft.member_named(host.name)
    found: dict[str, Any] = {
        "name": host.name,
        "role": "control plane" if host.control_plane else "etcd" if host.etcd_only else "worker",
        "state": ("Ready" if node.ready else "NotReady") if node else "no Node" if host.etcd_only else "unknown",
        "kubelet": node.kubelet_version.removeprefix("v") if node else None,
        "api_server": None,
        "etcd": member and _member(member, quota.of(host)),
        "answers": True if host.observed else False if host.problem else None,
        "first_expiry": None,
        "certificates": {},
        "certificates_due": [],
        "backup": None,
        # Its files were compared with the inventory, so an empty `drift` means that there is none.
        "compared": membership is Membership.LEAVING,
        "drift": [],
        "problems": [],
    }
    problems = found["problems"]
    problems += _failed_proofs(draft.world, host.alias, _proofs_of(draft, host).failures)
    if host.problem:
        problems.append(f"{host.alias}: {host.problem}")
    elif membership is Membership.MEMBER:
        _add_own_findings(draft, host, found)
    elif membership not in (Membership.UNKNOWN, Membership.LEAVING):
        found["state"] = membership.value
        problems.append(f"{host.alias} is {membership.value}.")
    if node and not node.ready:
        problems.append(f"Node {node.name} is not Ready.")
    if member and not quorum.is_sound_voter(member):
        problems.append(f"etcd member {host.name} is {'a learner' if member.learner else 'unhealthy'}.")
    if member and quota.is_near(member, quota.of(host)):
        problems.append(f"etcd member {host.name} is near its quota. Run the repair_etcd playbook.")
    if node and node.cordoned_by_us and not _is_in_use(draft.world):
        problems.append(f"{host.alias} is still cordoned by a run that has ended. Run the cluster playbook.")
    if node and node.in_maintenance:
        problems.append(f"{host.alias} is cordoned for a maintenance that has not ended.")
    problems += [f"etcd member {host.name} has raised {alarm.strip()}." for alarm in (member.alarms if member else [])]
    return found


def _proofs_of(draft: Draft, host: Host) -> NodeProofs:
    view = draft.world.view
    return (view.proofs.nodes if view and view.proofs else {}).get(host.name, NodeProofs({}, {}))


def _member(member: Member, limit: float | None) -> dict[str, Any]:
    role = "learner" if member.learner else "leader" if member.leader else "follower"
    found = {"healthy": member.healthy, "version": member.version, "size": member.size, "in_use": member.in_use}
    return {"role": role, **found, "quota": int(limit) if limit and math.isfinite(limit) else None}


def _add_own_findings(draft: Draft, host: Host, found: dict[str, Any]) -> None:
    facts, problems = host.facts, found["problems"]
    found["kubelet"] = found["kubelet"] or facts.programs.get("kubelet")
    if facts.is_control_plane:
        server = facts.components.get(layout.API_SERVER)
        found["api_server"] = {
            "version": str(server.trial or server.version) if server else None,
            "ready": facts.api_ready,
        }
        problems += [] if facts.api_ready else [f"{host.alias}: the API server is not ready."]
    if facts.backups:
        found["backup"] = {"age_seconds": facts.backups.age, "path": facts.backups.newest}
        problems += [] if facts.backups.is_set else [f"{host.alias}: the timer for backups is not running."]
        if lack := backup_schedule.shortcoming(draft, host):
            problems.append(f"{host.alias}: {lack}. Run the cluster playbook.")
        if facts.backups.problem:
            problems.append(f"{host.alias}: the last scheduled backup went wrong. {facts.backups.problem}")
    problems += serving.problems(draft, host)
    problems += kernel_settings.problems(draft, host)
    name, first = min(expiry.certificates_of(host).items(), key=lambda item: item[1].expires)
    found["first_expiry"] = {"certificate": name, "date": f"{first.expires:%Y-%m-%d}"}
    served = {"kubelet-serving": facts.kubelet_serving_certificate} if facts.kubelet_serving_certificate else {}
    held = {**expiry.certificates_of(host), **served}
    found["certificates"] = {name: int(each.expires.timestamp()) for name, each in sorted(held.items())}
    found["certificates_due"] = near = sorted(expiry.expiring(draft.world, host))
    problems += [f"{expiry.describe(draft.world, host, near)}."] if near else []
    problems += [f"{host.alias}: {pod} still uses an older certificate." for pod in facts.outdated_certificate_users]
    problems += _failed_proofs(draft.world, host.alias, facts.failed_proofs)
    try:
        problems += _failed_proofs(draft.world, host.alias, _settings_not_in_effect(draft, host))
        delta = delta_of(host, draft.goal, True)
    except BallastError as error:
        problems.append(f"{host.alias}: {error}")
        return
    problems += [f"{host.alias}: {name} is not running." for name in sorted(delta.down - {layout.API_SERVER})]
    owned = tuple(f" {file.dest}" for file in host.intent.files)
    found["compared"] = bool(delta.verdicts)
    found["drift"] = [
        f"{name} {diffs.field_name(path)}"
        for name, verdict in delta.verdicts.items()
        for path in sorted({*verdict.edits, *verdict.overruled})
    ] + [each for each in overrides.foreign_settings(facts) if not each.endswith(owned)]


def _settings_not_in_effect(draft: Draft, host: Host) -> dict[str, str]:
    known = overrides.find(host, draft.goal)
    lost = set(overrides.not_running(host, draft.goal, _proofs_of(draft, host).config)) - {each.path for each in known}
    said = [
        *(f"{each}." for each in known),
        *(f"The kubelet does not run with the {diffs.field_name(path)} of its file." for path in sorted(lost)),
    ]
    return {"settings": " ".join(said)} if said else {}


def is_locked(found: dict[str, Any]) -> bool | None:
    """Without the API, only the claims on the control-plane hosts tell."""
    answers = [node["answers"] for node in found["nodes"] if node["role"] == "control plane"]
    return bool(found["lock"]) if found["lock"] or found["api"] or (answers and all(answers)) else None


def differences(found: dict[str, Any]) -> list[str]:
    """Say how the cluster differs from the inventory, or why that is unknown. Empty if it does not differ."""
    nodes = found["nodes"]
    said = [f"{node['name']} has edits of its own: {listing(node['drift'])}." for node in nodes if node["drift"]]
    if not found["api"]:
        return [*said, "The cluster cannot be read, so it is unknown what is pending."]
    said += [f"{node['name']} has steps pending: {listing(node['pending'])}." for node in nodes if node["pending"]]
    said += [f"The cluster playbook would refuse: {reason}" for reason in found["refusals"]]
    unread = [node["name"] for node in nodes if not node["compared"] and node["answers"] is not None]
    return [*said, *([f"{listing(unread)} could not be compared with the inventory."] if unread else [])]


def failure(found: dict[str, Any], fails_on: Collection[str]) -> str:
    """Return why the playbook fails, for kubeadm_status_fails. Empty if it does not."""
    verdict = "has drifted from" if found["drifted"] else "is not known to match"
    reasons = {
        "problems": ("The cluster has problems:", found["problems"]),
        "drift": (f"The cluster {verdict} the inventory:", differences(found)),
    }
    chosen = [reasons[kind] for kind in reasons if kind in fails_on]
    return "\n".join("\n- ".join([heading, *lines]) for heading, lines in chosen if lines)


def _row(node: dict[str, Any]) -> list[str]:
    server, etcd, first = node["api_server"], node["etcd"], node["first_expiry"]
    sizes = [f"{etcd[name] / 2**20:.0f}" if etcd[name] else "-" for name in ("in_use", "size", "quota")] if etcd else []
    size = [f"{etcd['version']}, {'/'.join(sizes)} MiB"] if etcd and etcd["size"] else []
    return [
        node["name"],
        node["role"],
        node["state"],
        node["kubelet"] or "-",
        f"{server['version'] or '?'}{'' if server['ready'] else ', not ready'}" if server else "-",
        ", ".join([etcd["role"] if etcd["healthy"] else "unhealthy", *size]) if etcd else "-",
        f"{first['date']} {first['certificate']}" if first else "-",
    ]


def _backup(found: dict[str, Any]) -> str:
    age = found["age_seconds"]
    return "none yet" if age is None else f"{age // 3600} h {age % 3600 // 60} min ago, {found['path']}"


def describe(found: dict[str, Any]) -> str:
    rows = [list(_COLUMNS), *map(_row, found["nodes"])]
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    tolerance = found["tolerates_failures"]
    lines = [
        f"Cluster {found['cluster'] or 'unknown'}, Kubernetes {found['version'] or 'unknown'}, "
        f"endpoint {found['endpoint'] or 'none'}",
        f"Lock: {found['lock'] or ('unknown' if is_locked(found) is None else 'free')}",
        *(["The last run has paused. Run it again to go on."] if found["paused"] else []),
        f"Control-plane failures that it can take: {'unknown' if tolerance is None else tolerance}",
        *(_trial_lines(found["trial"]) if found["trial"] else []),
        "",
        *("  ".join(map(str.ljust, row, widths)).rstrip() for row in rows),
    ]
    sections = {
        "Keys, the used one first": [
            f"{kind}: {', '.join(keys['names'])} ({keys['phase']})"
            for kind, keys in found["keys"].items()
            if (keys["names"], keys["phase"]) != ([INITIAL], "settled")
        ],
        "Last good scheduled backup": [
            f"{node['name']}: {_backup(node['backup'])}" for node in found["nodes"] if node["backup"]
        ],
        "Edited on the node": [f"{node['name']}: {listing(node['drift'])}" for node in found["nodes"] if node["drift"]],
        "Pending": [f"{node['name']}: {listing(node['pending'])}" for node in found["nodes"] if node["pending"]],
        "The cluster playbook would refuse": found["refusals"],
        "Problems": found["problems"],
    }
    for heading, entries in sections.items():
        lines += ["", f"{heading}:", *(f"  - {entry}" for entry in entries)] if entries else []
    return "\n".join([*lines, *([] if found["problems"] else ["", _verdict(found)])])


def _verdict(found: dict[str, Any]) -> str:
    open_points = {
        "the cluster playbook would refuse": found["refusals"],
        "the cluster playbook has work to do": any(node["pending"] for node in found["nodes"]),
        "a timer has taken no backup yet": any(
            node["backup"] and node["backup"]["age_seconds"] is None for node in found["nodes"]
        ),
    }
    said = [point for point, holds in open_points.items() if holds]
    return f"The cluster is healthy, but {listing(said)}." if said else "No problems."
