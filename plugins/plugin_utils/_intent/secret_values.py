"""From variables whose secret values are marked, to the texts and the fields that output must hide."""

from __future__ import annotations

import base64
import json
import re
from collections.abc import Iterable, Iterator, Mapping
from contextlib import suppress
from typing import Any
from urllib.parse import quote, unquote

from ...module_utils._addons import object_changes
from ...module_utils._base import layout
from ...module_utils._base.errors import BallastError
from ...module_utils._base.trees import Path, dig, flatten
from ...module_utils._config.documents import load_yaml_documents
from ...module_utils._config.limits import require_few_aliases
from .._model.secrets import ALL, FILES, SETTINGS, SHORTEST, Secrets, field_of, joined, scope_of, spelling
from .charts import LOGIN
from .variables import PREFIX

# A plan could not say what it changes without these, so they stay plain in an entry that is secret as a whole.
_NAMING = ("apiVersion", "kind", "name", "namespace", "dest", "target", "type", "effect", "op")
# Below these, a key means whatever its user likes.
_FREE = ("values", "data", "stringData", "content")
# Their words are Kubernetes' own, and so are those of our messages.
_STRUCTURAL = frozenset({"labels", "selector", "matchLabels", "rules"})
_LINE = re.compile(r"""[\s-]*(?:["']?(?P<name>[\w./-]+)["']?\s*(?::(?:\s+|$)|=\s*))?["']?(?P<value>.*?)["',\s]*""")
_FLAG = re.compile(r"--([\w-]+)=(.*)", re.DOTALL)
_WORD = re.compile(r"[\w.+~-]+")
# Shorter words and numbers in a secret text are mostly not what makes it secret.
_TELLING = 8
_OWN_WORDS = spelling([value for name, value in vars(layout).items() if name.isupper()]) + " false true null default"
_OF_OBJECTS = ("manifests", "charts", "files")
_BESIDE_A_RELEASE = (*LOGIN, "values_files", "wait")
_SECRET_BY_KIND = (f"{PREFIX}backup_passphrase", f"{PREFIX}backup_identity")


class Secret(str):
    """A value that is not known to be plain. `known` is the plain text of the template that made it."""

    known = ""

    @classmethod
    def of(cls, value: Any, known: str = "") -> Secret:
        marked = cls(value)
        marked.known = known
        return marked


class Name(str):
    """A value of a secret entry that stays plain if it stands where it names something."""


def mark_all(value: Any, known: str = "") -> Any:
    """Mark every value inside, but for those that `known` spells out."""
    if isinstance(value, dict):
        return {
            key: _as_name(item, known) if key in _NAMING and isinstance(item, str) else mark_all(item, known)
            for key, item in value.items()
        }
    if isinstance(value, list):
        return [mark_all(item, known) for item in value]
    return value if value is None or _is_spelt_out(value, known) else Secret.of(value, known)


def _as_name(text: str, known: str) -> str:
    return text if isinstance(text, Secret) or _is_spelt_out(text, known) else Name(text)


def _with_true_names(value: Any, *, is_entry: bool = False, is_free: bool = False) -> Any:
    """Mark each `Name` that is not that of an object or of a list's entry."""
    if isinstance(value, list):
        return [_with_true_names(item, is_entry=True, is_free=is_free) for item in value]
    if not isinstance(value, dict):
        return Secret(value) if isinstance(value, Name) else value
    naming = {*(() if not is_entry else ("name",) if is_free else _NAMING)}
    naming |= {"apiVersion", "kind"} if "apiVersion" in value and "kind" in value else set()
    return {
        key: item
        if key in naming and isinstance(item, Name)
        else _with_true_names(item, is_entry=key == "metadata", is_free=is_free or key in _FREE)
        for key, item in value.items()
    }


def _is_spelt_out(value: Any, known: str) -> bool:
    return bool(known and re.search(rf"(?<![\w.-]){re.escape(spelling(value))}(?![\w.-])", known))


def leaves(value: Any, path: Path = ("",)) -> Iterator[tuple[Path, Any]]:
    """Yield each value inside, under the name that it has on a node."""
    if isinstance(value, Mapping):
        # An entry of a list of flags, variables or taints, or an operation of a JSON patch.
        name = next((value[key] for key in ("name", "key") if isinstance(value.get(key), str)), None)
        pointer = str(value["path"]).split("/") if "op" in value and "path" in value else []
        parts = [part for part in pointer if part != "-" and not part.isdigit()]
        for key, item in value.items():
            own = [name] if name else parts
            yield from leaves(item, (*path, *own) if key == "value" and own else (*path, str(key)))
    elif isinstance(value, list | tuple):
        for item in value:
            yield from leaves(item, path)
    elif value is not None:
        yield path, value


def _documents(value: Any) -> list[Any]:
    """Parse the maps and lists out of YAML text. Their values are secret if the text is."""
    if not isinstance(value, str) or not re.search(r"[:\[]", value):
        return []
    with suppress(BallastError):
        require_few_aliases(value, "")
        found = [each for each in load_yaml_documents(value.lstrip("\ufeff")) if isinstance(each, dict | list)]
        return [_with_true_names(mark_all(each, value.known)) if isinstance(value, Secret) else each for each in found]
    return []


def structure_of(value: Any) -> Any:
    return next(iter(_documents(value)), value)


def entries_of(layer: Any) -> list[Any]:
    found = structure_of(layer)
    return found if isinstance(found, list) else []


def _settings(value: Any, path: Path) -> Iterator[tuple[str, Any]]:
    """Yield each setting's name and value, also inside a layer or a patch that is given as text."""
    for place, leaf in leaves(structure_of(value), path):
        if place[-1] == "patch" and _documents(leaf):
            yield from _settings(leaf, place)
            continue
        yield field_of(place), leaf
        if flag := _FLAG.fullmatch(str(leaf)):
            yield flag[1], Secret(flag[2]) if isinstance(leaf, Secret) else flag[2]


def _is_marked(value: Any) -> bool:
    return any(isinstance(leaf, Secret) for _path, leaf in leaves(value))


def _secret_paths(fields: Iterable[tuple[Iterable[str], Any]]) -> frozenset[str]:
    return frozenset(".".join(path) for path, value in fields if _is_marked(value))


def _objects(entry: Any) -> Iterator[dict[str, Any]]:
    for document in [entry] if isinstance(entry, dict | list) else _documents(entry):
        items = document if isinstance(document, list) else document.get("items")
        if isinstance(items, list):
            yield from (each for item in items for each in _objects(item))
        elif isinstance(document, dict) and isinstance(document.get("metadata"), dict) and "kind" in document:
            yield document


def _manifest_fields(entries: list[Any]) -> Iterator[dict[str, frozenset[str]]]:
    for entry in filter(_is_marked, entries):
        is_all = isinstance(entry, Secret) and not entry.known
        for item in _objects(entry):
            paths = _secret_paths((path, new) for path, _old, new in object_changes.between(None, item))
            yield {scope_of(f"{item['kind']} {item['metadata'].get('name')}"): frozenset({ALL}) if is_all else paths}


def _chart_fields(entries: list[Any]) -> Iterator[dict[str, frozenset[str]]]:
    for entry in (each for each in map(structure_of, entries) if isinstance(each, dict)):
        given = _with_true_names(structure_of(entry.get("values")), is_free=True)
        tree = _with_text_keys({**{key: entry[key] for key in entry if key not in _BESIDE_A_RELEASE}, "values": given})
        yield {scope_of(f"release {entry.get('name')}"): _secret_paths(flatten(tree).items())}


def _with_text_keys(value: Any) -> Any:
    """Make the keys text. A round trip through JSON would lose the marks on the values."""
    return {str(key): _with_text_keys(item) for key, item in value.items()} if isinstance(value, dict) else value


def _file_fields(entries: list[Any]) -> dict[str, frozenset[str]]:
    secret = (each for each in map(structure_of, entries) if _is_marked(dig(each, "content")))
    return {FILES: frozenset(str(each.get("dest")).strip() for each in secret)}


def _fields(variable: str, layer: Any) -> Iterator[dict[str, frozenset[str]]]:
    if variable == "manifests":
        yield from _manifest_fields(entries_of(layer))
    elif variable == "charts":
        yield from _chart_fields(entries_of(layer))
    elif variable == "files":
        yield _file_fields(entries_of(layer))
    else:
        yield {SETTINGS: frozenset(name for name, leaf in _settings(layer, (variable,)) if isinstance(leaf, Secret))}


def _parts(secret: Secret) -> Iterator[str]:
    """Yield the parts of a secret that a program may quote: a line's value, or a word."""
    lines = secret.strip().splitlines()
    for line in filter(None, map(_LINE.fullmatch, lines)):
        if line["name"] not in _NAMING or line["name"] in ("target", "type") or not lines[1:]:
            words = [word for word in _WORD.findall(line["value"]) if not lines[1:] or re.search(r"\d", word)]
            yield from (part for part in (line["value"], *words) if _is_worth_hiding(part, secret))


def _is_worth_hiding(part: str, secret: Secret) -> bool:
    """Whether a part is worth hiding by itself. Beside a template's plain text, any other is what it was given."""
    if secret.known or (re.search(r"\d", part) and re.search(r"[A-Za-z]", part)):
        return len(part) >= SHORTEST + (not secret.known)
    return len(part) >= _TELLING


def spellings(text: str) -> set[str]:
    """Return the ways in which messages, URLs and objects may spell a text."""
    text = text.strip()
    if len(text) < SHORTEST:
        return {spelling(repr(text))} if len(repr(text)) >= SHORTEST else set()
    data = text.encode(errors="replace")
    escaped = (repr(text)[1:-1], json.dumps(text)[1:-1], quote(data, safe=""), unquote(text))
    return set(map(spelling, (text, *escaped, base64.b64encode(data).decode())))


def find(layers: Mapping[str, Any]) -> Secrets:
    """Find the texts and fields to hide. `layers` maps the names of variables to their marked values."""
    layers = {
        name: Secret(layer) if name.partition("__")[0] in _SECRET_BY_KIND and layer else _with_true_names(layer)
        for name, layer in layers.items()
    }
    variables = [(name.partition("__")[0].removeprefix(PREFIX), layer) for name, layer in layers.items()]
    found = [leaf for _name, layer in variables for _path, leaf in leaves(layer)]
    secret = [leaf for leaf in found if isinstance(leaf, Secret)]
    settings = [pair for name, layer in variables if name not in _OF_OBJECTS for pair in _settings(layer, (name,))]
    plain = frozenset((name, spelling(leaf)) for name, leaf in settings if not isinstance(leaf, Secret))
    if not secret:
        return Secrets(plain=plain)
    secret += [leaf for _name, leaf in settings if isinstance(leaf, Secret)]
    manifests = (entry for name, layer in variables if name == "manifests" for entry in entries_of(layer))
    objects = [item for entry in filter(_is_marked, manifests) for item in _objects(entry)]
    names = [item["metadata"].get("name") for item in objects]
    names += [
        "".join(leaf)  # no longer marked
        for path, leaf in leaves(objects)
        if _STRUCTURAL.intersection(path) and isinstance(leaf, str) and re.fullmatch("[a-z-]+", leaf)
    ]
    shown = [*(leaf for leaf in (*found, *names) if not isinstance(leaf, Secret)), *(each.known for each in secret)]
    written = "\n".join([_OWN_WORDS, *dict.fromkeys(map(spelling, shown))])
    whole = {each for each in secret if not _is_spelt_out(each[:1000], written)}
    parts = {part for each in secret for part in _parts(each) if spelling(part) not in written}
    return Secrets(
        frozenset(each for text in (*whole, *parts) for each in spellings(text)),
        joined(*(each for name, layer in variables for each in _fields(name, layer))),
        plain,
    )
