"""YAML in which a later anchor replaces an earlier one of its name. Helm accepts that, and PyYAML does not."""

from __future__ import annotations

from contextlib import suppress

from .._config.documents import HAS_YAML

with suppress(ImportError):
    import yaml


def made_unique(text: str) -> str:
    """Give each anchor a name of its own. What is not YAML is left for the loader to report."""
    if not HAS_YAML:
        return text
    try:
        events = list(yaml.parse(text, Loader=getattr(yaml, "CSafeLoader", yaml.SafeLoader)))
    except yaml.YAMLError:
        return text
    latest: dict[str, int] = {}
    for number, event in enumerate(events):
        if isinstance(event, yaml.NodeEvent) and (name := event.anchor):
            if not isinstance(event, yaml.AliasEvent):
                latest[name] = number
            event.anchor = f"{name}-{latest.get(name, 'undefined')}"
    return str(yaml.emit(events))
