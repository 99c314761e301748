"""What a backup is told of the cluster, and the backups that stay on a host before an upgrade or a repair."""

from __future__ import annotations

from collections.abc import Callable
from datetime import UTC, datetime, timedelta

from ...module_utils._actions.backup import SaveBackup
from ...module_utils._actions.host import UpdateRecord
from ...module_utils._base import layout
from ...module_utils._base.trees import Tree
from ...module_utils._base.versions import Version
from ...module_utils._schema.record import Record, SavedBackup
from .._model.world import Host
from .draft import Draft
from .plan import Step
from .settings.delta import delta_of, kept_edits
from .versions import hops

# The fields of a node's record that say what its backup was saved for.
BEFORE_UPGRADE, BEFORE_REPAIR = "saved_before_upgrade", "saved_before_repair"
# An attempt that left no trace is given up after this long, and the next one saves today's data.
_GIVEN_UP = timedelta(days=1)


def hand_edits(draft: Draft, host: Host) -> dict[str, object]:
    """Return the edits in a node's static pods, which a rebuilt node needs too."""
    return kept_edits(delta_of(host, draft.goal, True), layout.STATIC_PODS, "keep")


def absent_pods(draft: Draft, host: Host) -> dict[str, list[str]]:
    """List, by node, the static pods in this host's backup that the node does not run, and so must not get."""
    peers = [each for each in draft.world.control_planes if each.observed and each.facts.is_control_plane]
    absent = {each.name: sorted(host.facts.other_manifests.keys() - each.facts.other_manifests) for each in peers}
    return {name: paths for name, paths in absent.items() if paths}


def _latest_first(draft: Draft, saved: Callable[[Record], SavedBackup | None]) -> list[tuple[Host, SavedBackup]]:
    """List the hosts that have saved such a backup."""
    found = [(host, note) for host in draft.world.hosts if host.observed and (note := saved(host.facts.record))]
    return sorted(found, key=lambda each: -each[1].at)


def _saved_at(note: SavedBackup) -> datetime:
    return datetime.fromtimestamp(note.at, UTC)


def _warn_of_kept(draft: Draft, host: Host, path: str, note: SavedBackup) -> None:
    draft.plan.warn(
        f"This run resumes an earlier one, so {path} on {host.alias} stays as it was saved at "
        f"{_saved_at(note):%Y-%m-%d %H:%M} UTC. For later writes, run the backup playbook."
    )


def _save(draft: Draft, host: Host, path: str, field: str, note: Tree) -> Step:
    return Step(host.alias, SaveBackup(path, field, note, hand_edits(draft, host), absent_pods(draft, host)))


def before_upgrade(draft: Draft, host: Host) -> Step | None:
    """Save a backup on this control-plane host, unless the upgrade has begun."""
    stored, target = draft.stored.version, str(draft.intent.version)
    running = [*hops.api_versions(draft).values(), *hops.etcd_host_versions(draft).values()]
    has_begun = bool(draft.stored.state.upgrading) or any(
        version > stored or version == draft.intent.version for version in running
    )
    for holder, note in _latest_first(draft, lambda record: record.saved_before_upgrade)[:1]:
        is_cut_short = any(each.observed and each.facts.pending_restarts is not None for each in draft.world.hosts)
        is_live = note.from_ != str(stored) or is_cut_short or draft.world.now - _saved_at(note) < _GIVEN_UP
        if has_begun or (note.to == target and is_live):
            _warn_of_kept(draft, holder, layout.UPGRADE_SNAPSHOT, note)
            return None
    if has_begun:
        return None
    return _save(draft, host, layout.UPGRADE_SNAPSHOT, BEFORE_UPGRADE, {"from": str(stored), "to": target})


def before_trial(draft: Draft, host: Host, new: Version) -> Step:
    """Save a backup. Its note names no upgrade, so going on saves a later one."""
    note = {"from": str(draft.stored.version), "to": f"a trial of {new}"}
    return _save(draft, host, layout.UPGRADE_SNAPSHOT, BEFORE_UPGRADE, note)


def before_repair(draft: Draft, member: Host, *, is_full: bool) -> Step | None:
    """Save a backup, unless a repair that was interrupted has. `member` runs a sound member of etcd."""
    for holder, note in _latest_first(draft, lambda record: record.saved_before_repair)[:1]:
        if is_full or draft.world.now - _saved_at(note) < _GIVEN_UP:
            _warn_of_kept(draft, holder, layout.REPAIR_SNAPSHOT, note)
            return None
    able = [host for host in draft.serving if draft.world.view and host.facts.has_yaml]
    if not able:
        return Step(member.alias, SaveBackup(layout.REPAIR_SNAPSHOT, BEFORE_REPAIR, snapshot_only=True))
    host = min(able, key=lambda each: (each.alias != member.alias, not each.in_play, each.alias))
    return _save(draft, host, layout.REPAIR_SNAPSHOT, BEFORE_REPAIR, {})


def after_repair(draft: Draft) -> list[Step]:
    """Let the next repair save a backup of its own."""
    holders = {host.alias for host, _note in _latest_first(draft, lambda record: record.saved_before_repair)}
    holders |= {step.host for step in draft.plan.steps if isinstance(step.action, SaveBackup)}
    done = UpdateRecord({BEFORE_REPAIR: None})
    return [Step(alias, done, title="record that the repair is done") for alias in sorted(holders)]
