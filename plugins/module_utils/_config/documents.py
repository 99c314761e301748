"""YAML that means the same to PyYAML and to Go."""

from __future__ import annotations

import json
import re
from collections.abc import Callable
from functools import cache
from typing import Any

from .._base.errors import BallastError

try:
    import yaml
except ImportError:
    HAS_YAML = False
else:
    HAS_YAML = True

# PyYAML leaves these bare, but Go reads them as booleans or numbers: y, N, 1e3, 0o17, 089.
_AMBIGUOUS = re.compile(
    r"[yYnN]|[-+]?_*(?:0_*[xXoObB][-+0-9a-fA-F_]+|(?:\._*)?[0-9][0-9_]*(?:\.[0-9_]*)?(?:[eE]_*[-+]?[0-9_]+)?)"
)
_EASILY_MISSED = {"\t": "a tab", "\xa0": "a no-break space", "```": "a Markdown fence"}
_SEXAGESIMAL = re.compile(r"[-+]?[0-9][0-9_]*(?::[0-5]?[0-9])+(?:\.[0-9_]*)?")


def load_yaml(text: str) -> Any:
    return _as_json(text) or _load(text, lambda loader: yaml.load(str(text), Loader=loader))


def load_yaml_documents(text: str, *, short_booleans: bool = False) -> list[Any]:
    """Load every document that is not empty. With `short_booleans`, a bare y or n is one, as it is to Helm."""
    if document := _as_json(text):
        return [document]
    documents = _load(text, lambda loader: list(yaml.load_all(str(text), Loader=loader)), short_booleans)
    return [each for each in documents if each is not None]


def _as_json(text: str) -> Any:
    """Try JSON first, as Kubernetes does. YAML cannot read JSON's pair of escapes for an emoji."""
    try:
        return json.loads(text) if text.lstrip().startswith(("{", "[")) else None
    except (ValueError, RecursionError):
        return None


def dump_json(data: Any, indent: int | None = None) -> str:
    """Write JSON that a YAML reader takes too: emoji stay, and what YAML would fold or refuse is escaped."""
    text = json.dumps(data, ensure_ascii=False, indent=indent)
    return re.sub("[\x7f-\uffff]", lambda found: f"\\u{ord(found[0]):04x}", text)


def with_text_keys(data: Any) -> Any:
    """Sort the keys and make them text, as Kubernetes reads them. YAML makes a number of a key such as 9000."""
    return json.loads(json.dumps(json.loads(json.dumps(data)), sort_keys=True))


def _load(text: str, read: Callable[[Any], Any], short_booleans: bool = False) -> Any:
    loader = _loader(short_booleans)
    try:
        return read(loader)
    except (yaml.YAMLError, ValueError) as error:
        # PyYAML's own message quotes the line, which may hold a secret.
        mark = getattr(error, "problem_mark", None)
        place = f" at line {mark.line + 1}" if mark else ""
        problem = getattr(error, "problem", None) or "unreadable value"
        before = "".join(str(text).split("\n")[max(mark.line - 1, 0) : mark.line + 1]) if mark else ""
        problem += next((f", near {name}" for part, name in _EASILY_MISSED.items() if part in before), "")
        raise BallastError(f"Invalid YAML{place}: {problem}. Correct it, then run again.") from None


def dump_yaml(data: Any) -> str:
    dumper = _dumper()
    # The trip through JSON sheds Ansible's subclasses, and shared objects that would become anchors.
    return yaml.dump(json.loads(json.dumps(data)), Dumper=dumper, default_flow_style=False, width=2**30)


def _require_yaml() -> None:
    if not HAS_YAML:
        raise BallastError(
            "PyYAML is missing from this host's Python, so Kubernetes configuration cannot be read or written. "
            "Install it (python3-yaml or python3-pyyaml), then run again."
        )


@cache
def _loader(short_booleans: bool) -> Any:
    _require_yaml()
    loader: Any = type("Loader", (getattr(yaml, "CSafeLoader", yaml.SafeLoader),), {})

    def text(self: Any, node: Any) -> str:
        return node.value

    def integer(self: Any, node: Any) -> int | str:
        # Go has no base 60, in which an address such as 2001:0:0:0:0:0:0:1 is a number.
        return node.value if _SEXAGESIMAL.fullmatch(node.value) else self.construct_yaml_int(node)

    loader.add_constructor("tag:yaml.org,2002:timestamp", text)
    loader.add_constructor("tag:yaml.org,2002:value", text)
    loader.add_constructor("tag:yaml.org,2002:int", integer)
    if short_booleans:
        loader.bool_values = {**loader.bool_values, "y": True, "n": False}
        loader.add_implicit_resolver("tag:yaml.org,2002:bool", re.compile("^[yYnN]$"), list("yYnN"))
    return loader


@cache
def _dumper() -> Any:
    _require_yaml()
    dumper: Any = type("Dumper", (getattr(yaml, "CSafeDumper", yaml.SafeDumper),), {})

    def string(self: Any, value: str) -> Any:
        style = '"' if _AMBIGUOUS.fullmatch(value) else "|" if "\n" in value else None
        return self.represent_scalar("tag:yaml.org,2002:str", value, style=style)

    dumper.add_representer(str, string)
    return dumper
