"""From a preset, the cluster and the entries of kubeadm_charts, to the charts that a run installs."""

from __future__ import annotations

import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from functools import reduce
from typing import Any

from ....module_utils._addons.chart import Chart
from ....module_utils._base.trees import Tree, flatten, nest
from ....module_utils._config.documents import with_text_keys
from ..._intent.charts import merged
from ..._intent.presets import Preset
from ..._model.pod_network import Situation


def minor_of(version: str) -> tuple[int, int]:
    found = re.match(r"v?(\d+)\.(\d+)", version)
    return (int(found[1]), int(found[2])) if found else (0, 0)


def holds(when: Mapping[str, Any], facts: Mapping[str, Any]) -> bool:
    return all(facts[name] == value for name, value in when.items())


def stated(preset: Preset, entries: Sequence[Chart]) -> Chart:
    """Return the entry for the CNI's own chart. Without one, the preset's stands in, which states nothing."""
    own = preset.charts[-1]
    return next((each for each in reversed(entries) if each.name == own.name), own)


def bare(preset: Preset, entries: Sequence[Chart]) -> list[Chart]:
    """List the preset's charts in the namespaces that the entries give them."""
    namespaces = {each.name: each.namespace for each in entries}
    default = stated(preset, entries).namespace
    return [replace(each, namespace=namespaces.get(each.name, default)) for each in preset.charts]


def complete(preset: Preset | None, entries: Sequence[Chart], situation: Situation) -> list[Chart]:
    """List the preset's charts with the entries of their names merged over them, and then the other entries."""
    if not preset:
        return list(entries)
    *before, own = bare(preset, entries)
    entry, installed = stated(preset, entries), situation.releases.get(own.key)
    version = entry.version or (installed.version if installed else preset.version)
    values = _values(preset, situation.facts, installed.values if installed else None)
    by_name = {each.name: each for each in entries}
    charts = [
        _over(replace(each, version=version), by_name.get(each.name) or _beside(entry, each))
        for each in before
        if each.name in by_name or minor_of(version) >= minor_of(preset.since.get(each.name, ""))
    ]
    charts.append(_over(replace(own, version=version, values=values), entry))
    return [*charts, *(each for each in entries if each.name not in {chart.name for chart in charts})]


def _beside(entry: Chart, chart: Chart) -> Chart:
    """Make up the entry of a chart that has none: it comes from where the CNI's own does."""
    source = replace(chart, awaits=(), wait=entry.wait)
    if entry.digest:
        return source
    name = chart.chart if entry.repo else f"{entry.chart.rpartition('/')[0]}/{chart.chart}"
    return replace(source, chart=name, repo=entry.repo, username=entry.username, password=entry.password, ca=entry.ca)


def _over(preset: Chart, entry: Chart) -> Chart:
    more = [each for each in entry.awaits if each not in preset.awaits]
    return replace(
        entry,
        version=entry.version or preset.version,
        values=with_text_keys(merged(preset.values, entry.values)),
        awaits=(*preset.awaits, *more) if entry.wait else (),
        namespace_labels=preset.namespace_labels,
        is_network=True,
    )


def _values(preset: Preset, facts: Mapping[str, Any], installed: Tree | None) -> Tree:
    if installed is None:
        first = _chosen(preset.first_values, facts)
    else:
        paths = {path for block in preset.first_values for path in flatten(block["values"])}
        first = nest((path, value) for path, value in flatten(installed).items() if path in paths)
    return merged(first, _chosen(preset.following_values, facts))


def _chosen(blocks: Iterable[Tree], facts: Mapping[str, Any]) -> Tree:
    return reduce(merged, (_filled(each["values"], facts) for each in blocks if holds(each.get("when", {}), facts)), {})


def _filled(value: Any, facts: Mapping[str, Any]) -> Any:
    if isinstance(value, dict):
        return {key: _filled(item, facts) for key, item in value.items()}
    if isinstance(value, list):
        return [_filled(item, facts) for item in value]
    return facts[value[1:]] if isinstance(value, str) and value.startswith("$") else value
