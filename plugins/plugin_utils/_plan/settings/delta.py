"""Everything by which one node differs from the inventory."""

from __future__ import annotations

from collections.abc import Collection
from dataclasses import dataclass, field, replace

from ....module_utils._base import layout
from ....module_utils._base.trees import FLAGS, Tree, flatten, nest
from ....module_utils._base.versions import Version
from ....module_utils._config.meaning import same_value
from ....module_utils._files.inventory_files import FileEntry
from ....module_utils._kubeadm.render import Recipe
from ..._model.world import Host
from .. import diffs
from ..endpoint.names import endpoint_host, plain_name
from ..hosts import host_files, registries, runtime_change
from ..hosts.runtime_change import RuntimeChange
from . import drift, layers
from .goals import Goal, cert_sans_in

_IDENTITY_FLAGS = ("node-ip", "hostname-override")


@dataclass
class Delta:
    verdicts: dict[str, drift.Verdict]
    # Components whose rendered file must change, and those that must restart for another reason.
    replace: set[str] = field(default_factory=set)
    restart: set[str] = field(default_factory=set)
    files: list[FileEntry] = field(default_factory=list)
    kubelet_flags: Tree = field(default_factory=dict)
    # The fields beside it include its files, restarts, reasons and lines. Those of `rest` do not.
    runtime: RuntimeChange = field(default_factory=RuntimeChange)
    rest: Delta | None = None
    reissue: bool = False
    down: set[str] = field(default_factory=set)
    reasons: list[str] = field(default_factory=list)
    # For all but the rendered files, whose lines the verdicts give.
    lines: list[str] = field(default_factory=list)
    # The release that the node tries afterwards, and a title for its step if that is not the one that it tries now.
    trial: Version | None = None
    title: str = ""

    @property
    def touched(self) -> set[str]:
        touched = self.replace | self.restart
        return touched | {layout.API_SERVER} if layout.ETCD in touched else touched


def record_fields(host: Host, goal: Goal) -> Tree:
    """Return what a node records of the inventory, so that a deletion can be told from a field never set."""
    return {
        "cluster_name": goal.intent.cluster or None,
        "files": host_files.record_of(host.intent),
        "kubelet_flags": sorted(host.intent.kubelet_flags),
        **runtime_change.record_fields(host),
        "patched": bool(host.intent.patches or host.intent.flag_edits),
        "layers": layers.to_record(host.intent.layers),
        "owned": goal.of(host).all_owned(),
    }


def recipe(host: Host, goal: Goal, kept: Tree | None = None) -> Recipe:
    edits = nest([*flatten(kept or {}).items(), *flatten(host.intent.flag_edits).items()])
    goal = goal.of(host)
    server = host.facts.components.get(layout.API_SERVER)
    trial = server.trial if server and server.version == goal.version else goal.trial
    configs = goal.config("cluster"), goal.config("kubelet")
    return Recipe(
        *configs, goal.patches(host.intent), edits, goal.etcd_only, str(trial or "") if host.control_plane else ""
    )


def delta_of(host: Host, goal: Goal, etcd_is_healthy: bool) -> Delta:
    facts, goal = host.facts, goal.of(host)
    delta = Delta(
        {
            name: drift.judge(
                name,
                component,
                owned=goal.owned_in(name),
                flag_edits=host.intent.flag_edits.get(name, {}),
                kept=facts.record.kept.get(name) or {},
            )
            for name, component in facts.components.items()
        }
    )
    delta.trial = next(filter(None, (component.trial for component in facts.components.values())), None)
    delta.replace = {name for name, verdict in delta.verdicts.items() if verdict.needed or verdict.missing}
    changed = [
        f"{name} {diffs.field_name(path)}" for name, verdict in delta.verdicts.items() for path in verdict.needed
    ]
    delta.reasons += [f"{name} changes" for name in changed]
    delta.reasons += [f"the file of {name} is missing" for name, verdict in delta.verdicts.items() if verdict.missing]
    _add_files(delta, host)
    _add_kubelet_flags(delta, host)
    _add_serving_names(delta, host, goal)
    _add_repairs(delta, host, etcd_is_healthy)
    return _with_runtime(delta, host)


def _add_files(delta: Delta, host: Host) -> None:
    changes = host_files.file_changes(host.intent, host.facts, lambda path: not registries.is_their_file(path))
    delta.files, delta.restart, delta.lines = changes.entries, changes.restart, changes.lines
    delta.reasons += [f"{entry.dest} changes" for entry in changes.entries]


def _with_runtime(rest: Delta, host: Host) -> Delta:
    change = runtime_change.of(host)
    pending = host.facts.pending_restarts or []
    return replace(
        rest,
        restart=rest.restart | change.restart,
        files=[*rest.files, *change.entries],
        lines=[*rest.lines, *change.lines],
        reasons=[*rest.reasons, *change.reasons],
        runtime=change,
        rest=replace(rest, restart=rest.restart.difference(pending)) if layout.SHIMS in pending else rest,
    )


def _add_kubelet_flags(delta: Delta, host: Host) -> None:
    live = host.facts.kubelet_flags
    # These two came with the node's identity, and outlive a setting that happened to repeat them.
    released = [name for name in host.facts.record.kubelet_flags if name not in _IDENTITY_FLAGS]
    wanted = {**dict.fromkeys(released), **host.intent.kubelet_flags}
    delta.kubelet_flags = {name: value for name, value in wanted.items() if not same_value(live.get(name), value)}
    for name, value in delta.kubelet_flags.items():
        delta.restart.add(layout.KUBELET)
        delta.lines.append(diffs.field_line(layout.KUBELET, (FLAGS, name), live.get(name), value))
        delta.reasons.append(f"kubelet --{name} changes")


def _add_serving_names(delta: Delta, host: Host, goal: Goal) -> None:
    serving = host.facts.certificates.get("apiserver")
    if serving is None:
        return
    config = goal.config("cluster")
    before = cert_sans_in(host.facts.record.cluster or goal.stored.cluster)
    wanted = {plain_name(name) for name in cert_sans_in(config)}
    present = {plain_name(name) for name in serving.names}
    # kubeadm adds these by itself, so reissuing would never get rid of them.
    implied = {host.name, host.facts.identity.address, endpoint_host(config.get("controlPlaneEndpoint", ""))}
    dropped = set(map(plain_name, before)) & (present - wanted - implied)
    lines = [f"+ certificate name {name}" for name in sorted(wanted - present)]
    lines += [f"- certificate name {name}" for name in sorted(dropped) if not name.startswith("kubernetes")]
    if lines:
        delta.reissue = True
        delta.restart.add(layout.API_SERVER)
        delta.lines += lines
        delta.reasons.append("the API server's certificate needs other names")


def _add_repairs(delta: Delta, host: Host, etcd_is_healthy: bool) -> None:
    facts = host.facts
    delta.down = facts.seen_down(etcd_vouched_for=etcd_is_healthy) & {*facts.components, layout.CONTAINERD}
    for name in sorted(delta.down):
        # An edit that stops a component from running is in the way of a needed change.
        edited = name in delta.verdicts and delta.verdicts[name].edits and name not in facts.processes
        if edited or name not in layout.STATIC_PODS:
            (delta.replace if edited else delta.restart).add(name)
            delta.reasons.append(f"{name} is not running")
    if facts.pending_restarts is not None:
        delta.restart |= set(facts.pending_restarts)
        delta.reasons.append("an earlier change was interrupted")


def kept_edits(delta: Delta, replaced: Collection[str], on_drift: str) -> Tree:
    kept = {
        name: verdict.keeping_edits() if on_drift == "keep" and name in replaced else verdict.kept
        for name, verdict in delta.verdicts.items()
    }
    return {name: edits for name, edits in kept.items() if edits}
