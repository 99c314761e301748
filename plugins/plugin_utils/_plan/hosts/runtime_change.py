"""Everything by which a host's containerd differs from the inventory: its version, configuration and registries."""

from __future__ import annotations

import json
from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import asdict, dataclass, field
from typing import Any

from ....module_utils._actions.upgrade import FetchRuntime
from ....module_utils._addons.object_changes import HIDDEN
from ....module_utils._base import layout
from ....module_utils._base.errors import BallastError
from ....module_utils._base.trees import Path, Tree, dig
from ....module_utils._config.toml import dump_toml
from ....module_utils._files.inventory_files import FileEntry, encode
from ....module_utils._runtime.programs import Programs
from ....module_utils._runtime.registries import Pull
from ..._intent.host import HostIntent
from ..._model.facts import Facts, pods_of
from ..._model.world import Host
from .. import diffs
from ..plan import Step
from . import host_files, registries, runtime, runtime_versions


@dataclass
class RuntimeChange(host_files.FileChanges):
    reasons: list[str] = field(default_factory=list)
    # The whole configuration, if that or the program that reads it changes.
    config: Tree | None = None
    programs: Programs | None = None
    # The hosts whose mirrors, CA or login change, the pulls that prove it, and the hosts that no pull proves.
    registries: list[str] = field(default_factory=list)
    pulls: list[Pull] = field(default_factory=list)
    unproved: list[str] = field(default_factory=list)


def cgroup_driver(facts: Facts) -> str:
    kubelet = facts.live_config(layout.KUBELET)
    return str(facts.kubelet_flags.get("cgroup-driver") or dig(kubelet, "cgroupDriver") or "systemd")


def setting_lines(changes: Mapping[Path, tuple[Any, Any]]) -> list[str]:
    """Show changes of the configuration, but no part of a login."""
    shown = {
        path: (old and HIDDEN, new and HIDDEN) if "auth" in path or "auths" in path else (old, new)
        for path, (old, new) in changes.items()
    }
    return diffs.field_lines(layout.CONTAINERD, shown)


def version_line(facts: Facts, programs: Programs) -> str:
    old = facts.containerd and facts.containerd.version + ("" if facts.runtime.is_pinned else " from a package")
    return diffs.field_line(layout.CONTAINERD, ("release",), old, programs.version)


def _registries_in(changes: Mapping[Path, object], config: Tree, intent: HostIntent) -> set[str]:
    table = runtime.schema_of(config).at("registry")
    found = {path[4] for path in changes if path[:4] == (*table, "configs") and path[5:]}
    found |= set(intent.registry_mirrors) if (*table, "config_path") in changes else set()
    return {registries.DOCKER_HUB if host == registries.DOCKER_HUB_API else host for host in found}


def of(host: Host) -> RuntimeChange:
    intent, facts = host.intent, host.facts
    files = host_files.file_changes(intent, facts, registries.is_their_file)
    change = RuntimeChange(files.entries, files.restart, files.lines)
    change.reasons = [f"{entry.dest} changes" for entry in files.entries]
    if not facts.identity.uses_containerd:
        return change
    changed = {registries.host_of_file(entry.dest) for entry in files.entries}
    if intent.prepare and (facts.containerd or intent.containerd_version):
        config = runtime.member_config(intent, facts, cgroup_driver(facts))
        settings, change.programs = runtime.changes(facts, config), runtime_versions.programs(intent, facts)
        if settings or change.programs:
            change.config = config
            change.restart.add(layout.CONTAINERD)
        if change.programs:
            change.lines.insert(0, version_line(facts, change.programs))
        if runtime_versions.needs_empty_node(intent, facts):
            change.restart |= {layout.SHIMS, layout.KUBELET, *pods_of(facts)}
            change.reasons.insert(0, "every pod is removed, and starts again")
        if settings:
            change.entries.append(FileEntry(layout.CONTAINERD_CONFIG, encode(dump_toml(config).encode()), 0o600))
            change.lines += setting_lines(settings)
            change.reasons += dict.fromkeys(f"containerd {path[-1]} changes" for path in settings)
            changed |= _registries_in(settings, config, intent)
    change.registries = sorted(changed)
    return change


def choose_pulls(change: RuntimeChange, host: Host, everyone: Sequence[Facts]) -> None:
    """Choose what proves the registries, and that another containerd still pulls: 2.1 does that in a new way."""
    if change.registries:
        change.pulls, change.unproved = registries.pulls(host, change.registries, everyone)
    if change.programs and not change.pulls:
        in_use = sorted(host.facts.runtime.images.values(), key=lambda image: "/pause:" not in image)
        change.pulls = [Pull(image, is_only_kept=True) for image in in_use[:1]]


def record_fields(host: Host) -> Tree:
    intent = host.intent
    is_ours = intent.prepare and host.facts.identity.uses_containerd
    return {
        "containerd": runtime.owned_settings(intent, host.facts) if is_ours else runtime.as_given(intent),
        "registries": sorted(intent.registries),
        "logins": list(registries.logins(intent)) if is_ours else [],
    }


def fetch_step(host: Host, change: RuntimeChange) -> Step | None:
    if not change.programs:
        return None
    keys = runtime.owned_settings(host.intent, host.facts)
    return Step(host.alias, FetchRuntime(change.programs, change.config or {}, keys))


def question(intent: HostIntent, facts: Facts) -> str | None:
    """Return what the planner must know from the host's own containerd, if anything is to change."""
    if not intent.prepare or not facts.identity.uses_containerd:
        return None
    with suppress(BallastError):  # the plan says what is wrong with the file
        config, programs = (
            runtime.member_config(intent, facts, cgroup_driver(facts)),
            runtime_versions.programs(intent, facts),
        )
        if programs or (facts.containerd and runtime.changes(facts, config)):
            config = config if facts.has_joined else runtime.founding_config(intent, facts, "systemd")[0]
            keys = runtime.owned_settings(intent, facts)
            return json.dumps({"config": config, "keys": keys, "programs": programs and asdict(programs)}, default=str)
    return None
