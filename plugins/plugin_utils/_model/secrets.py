"""What output must not show: the texts of secret values, and the fields that hold them."""

from __future__ import annotations

import string
from collections import defaultdict
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any

from ...module_utils._addons.object_changes import HIDDEN
from ...module_utils._base.trees import Path

# The scopes of fields, beside one for each object and release.
SETTINGS, FILES = "settings", "files"
# In place of the names, where all of an object's fields are secret.
ALL = "*"
# A shorter text cannot be told from the words around it, so it is hidden only as the value of its field.
SHORTEST = 4
# From this length on, a text is hidden inside a longer word too.
_UNMISTAKABLE = 12
_LOWER = str.maketrans(string.ascii_uppercase, string.ascii_lowercase)

Fields = Mapping[str, frozenset[str]]


def spelling(value: Any) -> str:
    """Spell a value for comparison: in small letters, as flags spell booleans and Nodes their names."""
    return str(value).strip().translate(_LOWER)


def field_of(path: Path) -> str:
    """Return a setting's name, which it keeps on its way from the inventory to a node's file."""
    name = path[-2] if path[-1] == "value" and len(path) > 1 else path[-1]
    return name.rpartition(" ")[2].lstrip("-").partition(":")[0]


def scope_of(label: str) -> str:
    """Shorten `Deployment default/web` to `Deployment web`, since a manifest need not name its namespace."""
    kind, _space, name = label.partition(" ")
    return f"{kind} {name.rpartition('/')[2]}"


def joined(*fields: Fields) -> dict[str, frozenset[str]]:
    found: dict[str, frozenset[str]] = {}
    for scope, names in (item for each in fields for item in each.items() if item[1]):
        found[scope] = found.get(scope, frozenset()) | names
    return found


@dataclass(frozen=True)
class Secrets:
    # Each is hidden wherever it occurs. All texts here are in their `spelling`.
    texts: frozenset[str] = frozenset()
    # By scope, the names of the fields that the inventory gives a secret value.
    fields: Fields = field(default_factory=dict)
    # The settings that are written out in plain, each as a name and a value.
    plain: frozenset[tuple[str, str]] = frozenset()

    @classmethod
    def union(cls, parts: Iterable[Secrets]) -> Secrets:
        parts = list(parts)
        return cls(
            frozenset().union(*(each.texts for each in parts)),
            joined(*(each.fields for each in parts)),
            frozenset().union(*(each.plain for each in parts)),
        )

    @cached_property
    def _by_start(self) -> dict[str, list[str]]:
        """Index the texts by their start. A regular expression for thousands of lines would compile too slowly."""
        index = defaultdict(list)
        for text in sorted(self.texts, key=len, reverse=True):
            index[text[:SHORTEST]].append(text)
        return dict(index)

    def scrub(self, text: str) -> str:
        if not self.texts:
            return text
        lowered, pieces, shown_from, hidden_to = text.translate(_LOWER), [], 0, 0
        for start in range(len(text)):
            candidates = self._by_start.get(lowered[start : start + SHORTEST], ())
            found = next((each for each in candidates if _stands_at(lowered, start, each)), None)
            if found and start >= hidden_to:
                pieces += [text[shown_from:start], HIDDEN]
            if found:  # two secrets may overlap
                shown_from = hidden_to = max(hidden_to, start + len(found))
        return "".join([*pieces, text[shown_from:]])

    def scrub_data(self, data: Any) -> Any:
        if isinstance(data, dict):
            return {key: self.scrub_data(item) for key, item in data.items()}
        if isinstance(data, list | tuple):
            return list(map(self.scrub_data, data))
        return self.scrub(data) if isinstance(data, str) else data


def _stands_at(text: str, start: int, secret: str) -> bool:
    end = start + len(secret)
    if not text.startswith(secret, start):
        return False
    is_glued = (start > 0 and text[start - 1 : start + 1].isalnum()) or (
        end < len(text) and text[end - 1 : end + 1].isalnum()
    )
    return len(secret) >= _UNMISTAKABLE or not is_glued
