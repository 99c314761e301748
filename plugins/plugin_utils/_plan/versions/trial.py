"""kubeadm_upgrade_trial: into a trial and back, as a reconfiguration of three static pods.

In a trial, every component still counts as being of the cluster's own version. Going on is an ordinary upgrade.
"""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import replace
from typing import NamedTuple

from ....module_utils._actions.action import STARTED
from ....module_utils._actions.upgrade import CheckTrial
from ....module_utils._base import layout
from ....module_utils._base.text import listing
from ....module_utils._base.trees import dig, flatten
from ....module_utils._base.versions import Version
from ....module_utils._kubeadm import emulation
from ....module_utils._schema.host import Release
from ....module_utils._schema.parsing import known
from ..._model.view import Stored
from ..._model.world import Host, list_aliases
from .. import backups
from ..draft import Draft
from ..membership.roster import Membership
from ..plan import Step
from ..settings.delta import Delta, kept_edits, recipe
from ..settings.drift import Verdict
from . import etcd_minors, hops, trial_safety

_WITHOUT = "delete kubeadm_upgrade_trial for an upgrade that cannot be undone"


class OpenTrial(NamedTuple):
    old: Version
    new: Version
    # None if an upgrade only passes through it.
    since: float | None


def stages(draft: Draft) -> dict[str, Version | None]:
    """Map the names of the control-plane nodes that were seen to the versions that they try."""
    hosts = draft.hosts(Membership.MEMBER, Membership.LEAVING, anywhere=True)
    servers = {host.name: host.facts.components.get(layout.API_SERVER) for host in hosts if host.observed}
    return {name: server.trial for name, server in servers.items() if server and name not in draft.removed}


def recorded(stored: Stored) -> Version | None:
    """Return the version that the state says is tried. The note may outlast the end of the upgrade."""
    note = stored.state.trial
    return Version.parse(note.to) if note and Version.parse(note.to)[:2] > stored.version[:2] else None


def _gone_on(draft: Draft) -> list[str]:
    """Name the nodes that are past the point of no return."""
    running = {**hops.api_versions(draft), **hops.etcd_host_versions(draft)}
    return sorted(name for name, version in running.items() if version[:2] > draft.stored.version[:2])


def found(draft: Draft) -> OpenTrial | None:
    """Return the trial that some API server is in, while it can still be taken back."""
    tried, note = list(filter(None, stages(draft).values())), draft.stored.state.trial
    # With the API down, the stored version is from a node's record, and so is the new one if that node has gone on.
    if not tried or _gone_on(draft) or max(tried)[:2] <= draft.stored.version[:2]:
        return None
    return OpenTrial(draft.stored.version, max(tried), note.since if note else None)


def asked_for(draft: Draft) -> Version | None:
    intent = draft.intent
    return intent.version if intent.upgrade_trial and intent.version[:2] > draft.stored.version[:2] else None


def held_version(draft: Draft) -> Version | None:
    """Return the version at which a trial keeps the cluster, or None if it is too late for one."""
    return None if _gone_on(draft) else max([draft.stored.version, *hops.api_versions(draft).values()])


def is_due(draft: Draft, new: Version) -> bool:
    """Whether a node of this run has yet to enter the trial, or the cluster to note it."""
    tried = stages(draft)
    in_run = {tried[host.name] for host in draft.hosts(Membership.MEMBER) if host.name in tried}
    return bool(in_run - {new}) or (new in tried.values() and recorded(draft.stored) != new)


def check(draft: Draft, new: Version) -> None:
    """Refuse a trial between these two versions, whatever the settings."""
    old = draft.stored.version
    if reasons := trial_safety.of_pair(old, new):
        nearer = f"Choose a release of {old.major}.{old.minor + 1}, or " if new.minor > old.minor + 1 else ""
        draft.plan.refuse(f"There can be no trial of {new}: {reasons[0]}. {nearer or 'Instead, '}{_WITHOUT}.")
    elif gone_on := _gone_on(draft):
        draft.plan.refuse(
            f"There can be no trial of {new}: {listing(gone_on)} is past the point of no return. Delete "
            "kubeadm_upgrade_trial to finish the upgrade."
        )
    elif set(stages(draft).values()) != {new}:
        hops.check_cluster(draft, [replace(draft.goal, version=new)])


def goes_back(draft: Draft) -> bool:
    """Whether the inventory asks for the minor that some API server only emulates."""
    return draft.intent.version[:2] == draft.stored.version[:2] and found(draft) is not None


def unseen(draft: Draft) -> list[str]:
    """Name the API servers that stay, and whose stage is unknown."""
    return sorted(draft.api_servers.keys() - stages(draft).keys() - draft.removed - set(draft.intent.remove))


def moved(host: Host, delta: Delta, new: Version | None) -> Delta:
    """Add to a delta what takes its node into the trial of `new`, or with None out of any."""
    server = host.facts.components.get(layout.API_SERVER)
    if server is None or server.trial == new:
        return delta
    return replace(
        delta,
        verdicts={**delta.verdicts, **{pod: _moved(host, pod, delta.verdicts[pod], new) for pod in emulation.PODS}},
        replace={*delta.replace, *emulation.PODS},
        trial=new,
        title=f"try {new}, emulating {server.version.series}"
        if new
        else f"go back from {server.trial} to {server.version}",
    )


def _moved(host: Host, pod: str, verdict: Verdict, new: Version | None) -> Verdict:
    component, path = host.facts.components[pod], ("spec", "containers", pod, "image")
    image = str(dig(component.goal, *path))
    fields = flatten(emulation.edit(pod, image, component.version, new or component.trial or component.version))
    if not new:
        fields = {**dict.fromkeys(fields), path: emulation.retagged(image, component.version)}
    pairs = {path: (dig(component.live, *path), value) for path, value in fields.items()}
    return replace(
        verdict, needed={**verdict.needed, **{path: pair for path, pair in pairs.items() if pair[0] != pair[1]}}
    )


def all_moved(draft: Draft, deltas: Mapping[str, Delta], new: Version | None) -> dict[str, Delta]:
    return {alias: moved(draft.host_named(alias), delta, new) for alias, delta in deltas.items()}


def prepare(draft: Draft, deltas: Mapping[str, Delta]) -> None:
    """Check each change that leaves a node in a trial, and plan what must precede the first."""
    hosts = [
        host
        for host in draft.hosts(Membership.MEMBER)
        if (delta := deltas.get(host.alias)) and delta.trial and delta.replace.intersection(emulation.PODS)
    ]
    draft.plan.add(*(_check_step(draft, host, deltas[host.alias]) for host in hosts))
    if unasked := [host for host in hosts if not host.facts.identity.uses_containerd]:
        draft.plan.warn(
            f"Without containerd, nothing checks that both versions take the settings of {list_aliases(unasked)}."
        )


def _check_step(draft: Draft, host: Host, delta: Delta) -> Step:
    for reason in trial_safety.of_node(draft, host, delta):
        draft.plan.refuse(f"A trial of {delta.trial} is not safe: {reason}. Do without that, or {_WITHOUT}.")
    if missing := host.facts.mirror.releases.get(str(delta.trial), Release()).missing_images:
        draft.plan.refuse(f"The registry mirror lacks {listing(missing)}. Add that, then run again.")
    wanted = recipe(host, draft.goal, kept_edits(delta, delta.replace, draft.intent.on_drift))
    return Step(host.alias, CheckTrial(replace(wanted, trial=str(delta.trial))))


def begin(draft: Draft, new: Version, deltas: Mapping[str, Delta]) -> None:
    """Check the rest of the cluster, save a backup and note the trial, before any node of `deltas` enters it."""
    old, was = draft.stored.version, stages(draft)
    if any(delta.title for delta in deltas.values()):
        for reason in trial_safety.of_etcd(etcd_minors.versions(draft), new):
            draft.plan.refuse(f"A trial of {new} is not safe: {reason}. Raise etcd.local.imageTag first.")
        in_run = {draft.host_named(alias).name for alias in deltas}  # which are brought to the old version first
        hops.check_skew(draft, {**hops.kubelet_versions(draft), **dict.fromkeys(in_run, old)}, new)
        if not any(was.values()) and draft.manages_etcd and draft.serving:
            draft.plan.add(backups.before_trial(draft, draft.host_named(draft.gateway()), new))
    if recorded(draft.stored) != new or not any(was.values()):
        note = draft.stored.state.trial
        since = note.since if note and any(was.values()) else STARTED
        state = {"trial": {"from": str(old), "to": str(new), "since": since}}
        draft.plan.add(draft.state_step(state, f"record the trial of {new}"))


def check_way_back(draft: Draft) -> None:
    if names := unseen(draft):
        draft.plan.refuse(
            f"The trial cannot be taken back while it is unknown whether {listing(names)} still emulates "
            f"{draft.stored.version.series}. Bring {listing(names, len(names))} back. If it is gone for good, add it "
            "to kubeadm_remove, and run the remove playbook."
        )
    if draft.stored.version.series not in emulation.RESTARTS_STATEFUL_SETS:
        return
    restarted = known(draft.world.view.rewritten_stateful_sets) if draft.world.view else None
    which = "StatefulSets that were made, or whose template was edited, in the trial"
    if restarted is None:
        draft.plan.warn(f"Going back restarts the pods of the {which}. Their names could not be read.")
    elif restarted:
        draft.plan.warn(f"Going back restarts the pods of these {which}: {listing(restarted, len(restarted))}.")


def end_step(draft: Draft) -> Step | None:
    return draft.state_step({"trial": None}, "record that the trial is over") if draft.stored.state.trial else None
