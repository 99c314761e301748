"""What kubeadm_pod_network may not do to a cluster."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace

from ....module_utils._addons.chart import Chart
from ....module_utils._base.text import listing
from ....module_utils._base.trees import flatten
from ....module_utils._schema.addons import ComparedCharts
from ....module_utils._schema.pod_network import DaemonSet
from ..._intent import presets
from ..._intent.cluster import ClusterIntent
from ..._intent.presets import Preset
from ..._model.pod_network import Situation, Verdict
from . import charts, support
from .charts import minor_of

# These configure CNI on the nodes too, but only add to a pod network.
_ADDITIONS = re.compile("multus|whereabouts|sriov|istio|linkerd|kuma|consul")
# This one is given all of /etc.
_UNMARKED = "weave-net"


def keys_to_read(intent: ClusterIntent, entries: Sequence[Chart]) -> list[str]:
    """List the releases that could be a preset's."""
    chosen = [charts.stated(each, entries if each.name == intent.pod_network else []) for each in presets.every()]
    return [each.key for each in chosen]


def judge(intent: ClusterIntent, entries: Sequence[Chart], situation: Situation) -> Verdict:
    name, preset = intent.pod_network, presets.named(intent.pod_network)
    if situation.problem:
        why = situation.problem.rstrip(".")
        return Verdict([f"kubeadm_pod_network is {name}, but the cluster's present one cannot be read: {why}."])
    if not preset:
        return Verdict(list(_switch(name, _networks(situation))))
    entry, chart = charts.stated(preset, entries), _own_chart(preset, entries, situation)
    installed = situation.releases.get(chart.key)
    agents = [each for each in situation.daemon_sets if each.name == preset.daemon_set["name"]]
    running = installed.version if installed else _version_of(agents)
    refusals = [
        *(_lost_values(chart, situation) if installed else _first_install(preset, entry, agents, situation)),
        *_version_problems(preset, running, chart.version),
        *_too_new(preset, chart.version, intent),
        *_own_refusals(preset, entry, chart, situation),
        *_second_networks(preset, entries),
    ]
    # An upgrade of Kubernetes judges the agents that run, whoever installed them.
    is_news = minor_of(running) != minor_of(chart.version) or (
        not agents and intent.version != situation.facts["kubernetes"]
    )
    said = support.untested(preset, chart.version, intent.version) if is_news else ""
    advice = f"An entry {preset.charts[-1].name} in kubeadm_charts can state another version."
    return Verdict(refusals, [f"{said} {advice}"] if said else [])


def _own_chart(preset: Preset, entries: Sequence[Chart], situation: Situation) -> Chart:
    return charts.stated(preset, charts.complete(preset, entries, situation))


def _version_of(agents: Sequence[DaemonSet]) -> str:
    return next(filter(None, (support.version_in(each.image) for each in agents)), "")


def _networks(situation: Situation, *, but: Sequence[DaemonSet] = ()) -> list[str]:
    """Name what gives the cluster a pod network."""
    agents = {_UNMARKED, *(each.daemon_set["name"] for each in presets.every())}
    found = [f"release {key}" for key in situation.releases]
    return found + [
        f"DaemonSet {each.namespace}/{each.name}"
        for each in situation.daemon_sets
        if each not in but and (each.name in agents or (each.configures_cni and not _ADDITIONS.search(each.name)))
        if each.release not in situation.releases
    ]


def _switch(name: str, others: Sequence[str]) -> Iterator[str]:
    if others:
        yield (
            f"kubeadm_pod_network is {name}, but the cluster has another pod network: {listing(others)}. A switch "
            "would cut off every pod. Put the old value back, or set it to none. To switch all the same, first remove "
            "the old network yourself."
        )


def _first_install(preset: Preset, entry: Chart, agents: Sequence[DaemonSet], situation: Situation) -> Iterator[str]:
    routes = ["the routed one, with ConfigMap kube-system/ballast-routes"] if situation.has_routes else []
    yield from _switch(preset.name, [*routes, *_networks(situation, but=agents)])
    if not situation.facts["ipv4"] and not situation.facts["ipv6"]:
        yield (
            f"The {preset.name} preset needs a podSubnet, and this cluster has none. It cannot be added later: set "
            "kubeadm_pod_network to none, and list the CNI in kubeadm_charts with an address pool of its own."
        )
    for each in agents:
        found = f"{preset.name} runs already, as DaemonSet {each.namespace}/{each.name}"
        if each.release not in ("", entry.key) or each.namespace != preset.daemon_set.get("namespace", entry.namespace):
            yield (
                f"{found}{f' of release {each.release}' if each.release else ''}, and release {entry.key} would be a "
                f"second one. If only the namespace differs, state it in an entry {entry.name} of kubeadm_charts. "
                "Otherwise set kubeadm_pod_network to none."
            )
        elif not entry.version:
            yield (
                f"{found}, but not as release {entry.key}, so its settings are unknown. To take it over, state its "
                f"version and values in an entry {entry.name} of kubeadm_charts. Otherwise set kubeadm_pod_network to "
                "none."
            )


def _lost_values(chart: Chart, situation: Situation) -> Iterator[str]:
    installed = situation.releases[chart.key]
    wanted = flatten(chart.values)
    lost = [path for path in flatten(installed.values) if not any(path[: len(each)] == each for each in wanted)]
    if lost and not installed.is_recorded:
        yield (
            f"Someone else installed release {chart.key}, and taking it over would drop its values "
            f"{listing(map('.'.join, lost), 20)}. State them in an entry {chart.name} of kubeadm_charts: "
            f"`helm -n {chart.namespace} get values {chart.name}` prints them."
        )


def _text(minor: tuple[int, int]) -> str:
    return "{}.{}".format(*minor)


def _version_problems(preset: Preset, running: str, wanted: str) -> Iterator[str]:
    old, new, oldest = minor_of(running), minor_of(wanted), minor_of(preset.oldest)
    if new < oldest or new[0] != oldest[0]:
        yield (
            f"The {preset.name} preset fits versions {oldest[0]}.x from {preset.oldest} on, and not {wanted}. State "
            "such a version, or set kubeadm_pod_network to none and list the whole chart in kubeadm_charts."
        )
        return
    stop = minor_of(preset.minors.get(_text(new), {}).get("upgrades_from", ""))
    if not preset.skips_minors and abs(new[1] - old[1]) > 1:
        stop = (old[0], old[1] + (1 if new > old else -1))
    elif old >= stop:
        return
    if running:
        yield (
            f"{preset.name} {running} is installed, and cannot go straight to {wanted}. State the latest patch of "
            f"{_text(stop)} as its version in kubeadm_charts first, and run that."
        )


def _own_refusals(preset: Preset, entry: Chart, chart: Chart, situation: Situation) -> Iterator[str]:
    facts = {**situation.facts, "is_installed": chart.key in situation.releases}
    stated = {".".join(path) for path in flatten(entry.values)}
    for rule in preset.refusals:
        is_older = "before" not in rule or minor_of(chart.version) < minor_of(rule["before"])
        if charts.holds(rule["when"], facts) and is_older and rule.get("unless_stated") not in stated:
            yield rule["why"]


def _second_networks(preset: Preset, entries: Sequence[Chart]) -> Iterator[str]:
    known = {each.charts[-1].chart for each in presets.every()}
    for each in entries:
        if each.chart.rpartition("/")[2] in known and each.name != preset.charts[-1].name:
            yield (
                f"kubeadm_pod_network is {preset.name}, and entry {each.name} of kubeadm_charts is a second CNI. Take "
                f"one out, or name the entry {preset.charts[-1].name} if it is meant for the preset."
            )


def _too_new(preset: Preset, version: str, intent: ClusterIntent) -> Iterator[str]:
    for since, needed in preset.needs_kubernetes.items():
        if minor_of(version) >= minor_of(since) and minor_of(str(intent.version)) < minor_of(needed):
            yield (
                f"{preset.name} {version} needs Kubernetes {needed} or later, and kubeadm_version is {intent.version}. "
                f"Raise that, or state a version before {since} in an entry {preset.name} of kubeadm_charts."
            )


def keeping_the_network(intent: ClusterIntent, found: ComparedCharts) -> ComparedCharts:
    """Keep a preset's release from being pruned, unless the inventory says `none`: its file may not be loaded."""
    if intent.pod_network_layers and intent.pod_network == "none":
        return found
    names = _release_names()
    why = "it is the pod network. Name it in kubeadm_pod_network, or set that to none to have it pruned"
    dropped = [
        replace(each, kept=why, holders=[]) if each.key.partition("/")[2] in names and not each.kept else each
        for each in found.dropped
    ]
    return replace(found, dropped=dropped)


def displaced(found: ComparedCharts) -> list[str]:
    """Refuse to install a preset's release again in another namespace, as its entry would once the preset is gone."""
    before = {name: each.key for each in found.dropped if (name := each.key.partition("/")[2]) in _release_names()}
    return [
        f"Release {before[name]} is the pod network, and {key} would be a second one. Check that kubeadm_pod_network "
        f"is set, or give entry {name} of kubeadm_charts its namespace."
        for key in found.listed
        if (name := key.partition("/")[2]) in before
    ]


def _release_names() -> set[str]:
    return {chart.name for preset in presets.every() for chart in preset.charts}


def for_adoption(situation: Situation) -> Verdict:
    """Find the preset that would change nothing. Any other CNI stays as it is, and the user is told."""
    for preset in presets.every() if not situation.problem else ():
        chart = _own_chart(preset, [], situation)
        installed = situation.releases.get(chart.key)
        objections = [*_version_problems(preset, "", chart.version)]
        objections += _own_refusals(preset, preset.charts[-1], chart, situation)
        if installed and installed.is_recorded and installed.values == chart.values and not objections:
            return Verdict(preset=preset.name)
    found = _networks(situation)
    said = f"The pod network is left as it is: {listing(found)}. kubeadm_pod_network can take over a preset's CNI."
    return Verdict(warnings=[said] if found else [])
