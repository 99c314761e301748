"""Decide for each value of a variable whether it is plain, by where it comes from.

A value is plain if it is written out in an unvaulted file, in the inventory or in an extra variable named `kubeadm_*`,
or is made only of such values and facts. Anything else is secret.
"""

from __future__ import annotations

import re
from collections.abc import Callable, Collection, Iterator, Mapping
from contextlib import suppress
from enum import Enum
from functools import cache, cached_property
from typing import Any, NamedTuple

from ansible.errors import AnsibleError
from ansible.template import is_trusted_as_template
from jinja2 import Environment, TemplateSyntaxError, nodes

from .._intent.secret_values import Name, Secret, leaves, mark_all
from .._intent.variables import PREFIX
from .._model.secrets import spelling
from . import internals, vaulted

# Where a template reads an unnamed host's variable, every host's is looked at. With more hosts, it counts as secret.
_MOST_HOSTS = 100
_UNTRACEABLE = ("lookup", "query", "q", "vars", "hostvars")
# A first line that gives Jinja other delimiters, with which no name could be traced.
_OTHER_SYNTAX = re.compile(r"#jinja2:.*(_string|_prefix)")


class _Source(Enum):
    WRITTEN = "a file, the inventory or the facts"
    # What a template or a module made here has lost its origin.
    PLAY = "the play, set_fact or register"
    EXTRA = "a prompt, or an extra variable of another name"
    SHOWN = "named in kubeadm_not_secret"


class _Reference(NamedTuple):
    """A variable's name, and the keys inside it."""

    path: tuple[Any, ...]
    of_any_host: bool = False


class _Template(NamedTuple):
    references: list[_Reference]
    constants: list[Any]
    is_untraceable: bool
    # It is nothing but its one reference.
    is_alias: bool = False


_MALFORMED = _Template([], [], is_untraceable=True)
# One thing that a value is made of, not yet templated, and whether that is secret.
_Piece = tuple[Any, bool]


class Origins:
    """Traces where one host's values come from. `render` templates a value with that host's variables."""

    def __init__(
        self, host: str, written: Mapping[str, Any], render: Callable[[Any], Any], inventory: Inventory
    ) -> None:
        self._host, self._written, self._render, self._inventory = host, written, render, inventory
        self._followed: dict[_Reference, list[_Piece]] = {}
        self.not_secret = inventory.not_secret

    def mark(self, name: str, value: Any) -> Any:
        """Return `value`, which is what the variable came to, with each secret value in it a `Secret`."""
        return self._mark(self._written[name], value, self._source(name))

    def mark_rendering(self, template: str, text: str) -> Any:
        """Do the same for the text that a template in a file came to."""
        pieces = self._pieces_of_file(template)
        return self._mark_mixture(text, pieces) if any(is_secret for _raw, is_secret in pieces) else text

    def secrets_in(self, name: str) -> list[Secret] | None:
        """Return the secret values that a variable draws on, as far as they can be had. None if it draws on none."""
        return self._secrets_among(self._follow(_Reference((name,))))

    def secrets_in_template(self, template: str) -> list[Secret] | None:
        is_never_run = _parse(str(template)) == _MALFORMED and not _OTHER_SYNTAX.match(template)
        return None if is_never_run else self._secrets_among(self._pieces_of_file(template))

    def _pieces_of_file(self, template: str) -> list[_Piece]:
        return [(None, True)] if _OTHER_SYNTAX.match(template) else list(self._pieces(template, _Source.WRITTEN))

    def _secrets_among(self, found: list[_Piece]) -> list[Secret] | None:
        pieces = [raw for raw, is_secret in found if is_secret]
        return list(map(Secret, self._values(pieces))) if pieces else None

    @cached_property
    def _outside_the_play(self) -> Mapping[str, Any]:
        return self._inventory.written(self._host)

    def _source(self, name: str) -> _Source:
        inventory = self._inventory
        if name in inventory.not_secret or name.partition("__")[0] in inventory.not_secret:
            return _Source.SHOWN
        if name in inventory.extra:
            return _Source.WRITTEN if name.startswith(PREFIX) else _Source.EXTRA
        if name in inventory.prompted:
            return _Source.EXTRA
        if name in inventory.computed(self._host):
            return _Source.PLAY
        with suppress(AnsibleError):  # comparing opens a vaulted value, whose password may be missing
            if name.startswith("ansible_") or self._outside_the_play.get(name) == self._written[name]:
                return _Source.WRITTEN
        return _Source.PLAY

    @cached_property
    def _handed_in(self) -> set[tuple[str, Any]]:
        """The values of prompts and extra variables, each with its origin. A copy by set_fact keeps both."""
        names = (name for name in (*self._inventory.extra, *self._inventory.prompted) if name in self._written)
        given = (self._written[name] for name in names if self._source(name) is _Source.EXTRA)
        return {(str(leaf), internals.origin_of(leaf)) for each in given for leaf in _unvaulted_leaves(each)}

    def _is_secret(self, raw: Any, source: _Source) -> bool:
        if source is _Source.EXTRA or vaulted.is_vaulted(raw):
            return True
        if source is not _Source.PLAY or not isinstance(raw, str | int | float):
            return False
        origin = internals.origin_of(raw)
        is_made = isinstance(raw, str) and not (is_trusted_as_template(raw) and origin and origin.path)
        return is_made or bool(origin and (str(raw), origin) in self._handed_in)

    def _mark(self, raw: Any, value: Any, source: _Source) -> Any:
        if source is _Source.SHOWN:
            return value
        if self._is_secret(raw, source):
            return mark_all(value)
        if isinstance(raw, Mapping) and isinstance(value, dict):
            return {key: self._mark(raw.get(key, raw), item, source) for key, item in value.items()}
        if isinstance(raw, list) and isinstance(value, list) and len(raw) == len(value):
            return [self._mark(each, item, source) for each, item in zip(raw, value, strict=True)]
        pieces = list(self._pieces(raw, source))
        if not any(is_secret for _raw, is_secret in pieces):
            return value
        if _is_template(raw) and (template := _parse(str(raw))).is_alias:
            path = template.references[0].path
            target, depth = self._descend(path)
            if depth == len(path):
                return self._mark(target, value, self._source(path[0]))
        return self._mark_mixture(value, pieces)

    def _mark_mixture(self, value: Any, pieces: list[_Piece]) -> Any:
        """Mark what a template makes of plain and secret values. Only plain ones that it leaves unchanged stay so."""
        secret = set(map(spelling, self._values([raw for raw, is_secret in pieces if is_secret])))
        plain = set(map(spelling, self._values([raw for raw, is_secret in pieces if not is_secret]))) - secret
        known = "\n".join(sorted(plain))

        def mark(item: Any) -> Any:
            if isinstance(item, dict):
                marked = mark_all(item)
                names = {key for key, each in item.items() if isinstance(marked[key], Name)}
                names -= {key for key in names if spelling(item[key]) in secret or spelling(item[key]) in plain}
                return {key: marked[key] if key in names else mark(each) for key, each in item.items()}
            if isinstance(item, list):
                return list(map(mark, item))
            return item if item is None or spelling(item) in plain else Secret.of(item, known)

        return mark(value)

    def _values(self, pieces: list[Any]) -> Iterator[Any]:
        for raw in pieces:
            with suppress(AnsibleError):  # as in a branch that the template does not take
                yield from [leaf for _path, leaf in leaves(self._render(raw))]

    def _pieces(self, raw: Any, source: _Source) -> Iterator[_Piece]:
        if source is _Source.SHOWN or self._is_secret(raw, source):
            yield raw, source is not _Source.SHOWN
        elif isinstance(raw, Mapping | list | tuple):
            for item in raw.values() if isinstance(raw, Mapping) else raw:
                yield from self._pieces(item, source)
        elif _is_template(raw):
            template = _parse(str(raw))
            found = [piece for reference in template.references for piece in self._follow(reference)]
            found += [(None, True)] if template.is_untraceable else []
            if any(is_secret for _raw, is_secret in found):
                yield from (*found, *((constant, False) for constant in template.constants))
            else:
                yield raw, False
        else:
            yield raw, False

    def _follow(self, reference: _Reference) -> list[_Piece]:
        if reference not in self._followed:
            self._followed[reference] = []  # a variable may name itself in a branch that is not taken
            if reference.of_any_host:
                self._followed[reference] = self._inventory.follow_everywhere(reference.path)
            elif reference.path[0] in self._written and reference.path[0] not in _UNTRACEABLE:
                source = self._source(reference.path[0])
                self._followed[reference] = list(self._pieces(self._descend(reference.path)[0], source))
        return self._followed[reference]

    def _descend(self, path: tuple[Any, ...]) -> tuple[Any, int]:
        """Return what a path names, as it is written, and how many of its parts led there."""
        found: Any = self._written
        for depth, key in enumerate(path):
            is_there = (isinstance(found, Mapping) and key in found) or (
                isinstance(found, list) and isinstance(key, int) and 0 <= key < len(found)
            )
            if not is_there or (depth and vaulted.is_vaulted(found)):
                return found, depth
            found = found[key]
        return found, len(path)


class Inventory:
    """What Ansible knows of where all hosts' variables come from."""

    def __init__(self, manager: Any, hostvars: Any, not_secret: set[str], prompted: set[str]) -> None:
        self._manager, self._hostvars = manager, hostvars
        self.not_secret, self.extra, self.prompted = not_secret, manager.extra_vars, prompted
        self._others: dict[str, Origins] = {}

    def written(self, host: str) -> Mapping[str, Any]:
        return dict(self._hostvars.raw_get(host))

    def computed(self, host: str) -> Collection[str]:
        return internals.computed_names(self._manager, host)

    def follow_everywhere(self, path: tuple[Any, ...]) -> list[_Piece]:
        if len(self._hostvars) > _MOST_HOSTS:
            return [(None, True)]
        try:
            for host in {*self._hostvars, "localhost"} - self._others.keys():
                self._others[host] = Origins(host, self.written(host), lambda _raw: None, self)
        except AnsibleError:
            return [(None, True)]
        found = [piece for other in self._others.values() for piece in other._follow(_Reference(path))]
        return [(None, True)] if any(is_secret for _raw, is_secret in found) else []


def _unvaulted_leaves(raw: Any) -> Iterator[Any]:
    if isinstance(raw, Mapping | list):
        for item in raw.values() if isinstance(raw, Mapping) else raw:
            yield from _unvaulted_leaves(item)
    elif not vaulted.ciphertext(raw):
        yield raw


def _is_template(raw: Any) -> bool:
    return isinstance(raw, str) and ("{{" in raw or "{%" in raw) and bool(is_trusted_as_template(raw))


def _chain(node: nodes.Node) -> tuple[nodes.Node, tuple[Any, ...]]:
    """Split `a.b['c']` into the node of `a`, and the keys b and c."""
    keys: list[Any] = []
    while isinstance(node, nodes.Getattr) or (isinstance(node, nodes.Getitem) and isinstance(node.arg, nodes.Const)):
        keys.insert(0, node.attr if isinstance(node, nodes.Getattr) else getattr(node.arg, "value", None))
        node = node.node
    return node, tuple(keys)


def _is_named(node: nodes.Node, name: str) -> bool:
    return isinstance(node, nodes.Name) and node.name == name


def _map_arguments(node: nodes.Node | None) -> list[nodes.Expr]:
    return node.args if isinstance(node, nodes.Filter) and node.name == "map" else []


def _extracts_hostvars(args: list[nodes.Expr]) -> bool:
    return bool(args[1:]) and getattr(args[0], "value", None) == "extract" and _is_named(args[1], "hostvars")


def _extracted(node: nodes.Node) -> tuple[Any, nodes.Node] | None:
    """Return the variable that `hosts | map('extract', hostvars, ...)` or a later `map` takes, and `hosts`."""
    if not isinstance(node, nodes.Filter) or node.name != "map" or node.node is None:
        return None
    if _extracts_hostvars(node.args) and node.args[2:]:
        key = node.args[2]
        name = getattr(key.items[0] if isinstance(key, nodes.List) and key.items else key, "value", None)
        return (name, node.node) if name else None
    inner, keywords = node.node, {str(each.key): getattr(each.value, "value", None) for each in node.kwargs}
    is_whole = _extracts_hostvars(_map_arguments(inner)) and not _map_arguments(inner)[2:]
    if is_whole and list(keywords) == ["attribute"] and isinstance(keywords["attribute"], str):
        return keywords["attribute"].partition(".")[0], next(inner.iter_child_nodes())
    return None


def _names_a_fact(node: nodes.Node) -> bool:
    """Tell whether an expression builds the name of a fact, as `'ansible_' + interface` does."""
    first = next(node.iter_child_nodes(), None) if isinstance(node, nodes.Add | nodes.Concat) else None
    return str(getattr(first, "value", "")).startswith("ansible_")


def _is_a_host(node: nodes.Node) -> bool:
    base, keys = _chain(node)
    is_computed = isinstance(node, nodes.Getitem) and _is_named(node.node, "hostvars")
    return is_computed or (_is_named(base, "hostvars") and len(keys) == 1)


def _references(node: nodes.Node) -> Iterator[_Reference]:
    base, keys = _chain(node)
    rest = list(base.iter_child_nodes())
    if _is_named(base, "hostvars") and keys[1:]:
        yield _Reference(keys[1:], of_any_host=True)
    elif _is_named(base, "vars") and keys:
        yield _Reference(keys)
    elif isinstance(base, nodes.Name):
        yield _Reference((base.name, *keys))
    elif isinstance(base, nodes.Getitem) and _is_named(base.node, "hostvars") and keys:
        yield _Reference(keys, of_any_host=True)
        rest = [base.arg]
    elif isinstance(base, nodes.Getitem) and _is_a_host(base.node) and _names_a_fact(base.arg):
        rest = [base.arg, *list(base.node.iter_child_nodes())[1:]]
    elif extracted := _extracted(base):
        yield _Reference((extracted[0],), of_any_host=True)
        rest = [extracted[1]]
    for child in rest:
        yield from _references(child)


@cache
def _parse(text: str) -> _Template:
    try:
        tree = Environment(extensions=["jinja2.ext.do", "jinja2.ext.loopcontrols"]).parse(text)
    except TemplateSyntaxError:
        return _MALFORMED
    references = list(_references(tree))
    constants = [each.value for each in tree.find_all(nodes.Const)]
    constants += [each.data for each in tree.find_all(nodes.TemplateData)]
    is_untraceable = (
        any(
            each.path[0] in _UNTRACEABLE or (each.of_any_host and hasattr(dict, str(each.path[0])))
            for each in references
        )
        or any(each.name.endswith("unvault") for each in tree.find_all(nodes.Filter))
        or any(tree.find_all((nodes.Include, nodes.Import, nodes.FromImport)))
    )
    parts = [part for output in tree.body for part in getattr(output, "nodes", [output])]
    is_alias = len(parts) == 1 and isinstance(_chain(parts[0])[0], nodes.Name) and not references[0].of_any_host
    return _Template(references, constants, is_untraceable, is_alias and not is_untraceable)
