"""Builds the schema's dataclasses from the few fields that a test is about. A field that does not exist fails."""

from dataclasses import MISSING, fields, is_dataclass, replace
from functools import cache
from types import NoneType, UnionType
from typing import Any, Union, get_args, get_origin, get_type_hints

from ansible_collections.ballast.kubeadm.plugins.module_utils._schema.parsing import Unreadable

_hints = cache(get_type_hints)


def _arms(hint):
    return get_args(hint) if get_origin(hint) in (Union, UnionType) else (hint,)


def _empty(hint):
    first = _arms(hint)[0]
    if hint is Any or NoneType in _arms(hint):
        return None
    return make(first) if is_dataclass(first) else (get_origin(first) or first)()


def typed(hint, value):
    """Turn each dict that stands for a dataclass into one."""
    first = next(arm for arm in _arms(hint) if arm is not Unreadable)
    if isinstance(value, dict) and is_dataclass(first):
        return make(first, **value)
    if isinstance(value, dict) and get_origin(first) is dict:
        return {key: typed(get_args(first)[1], item) for key, item in value.items()}
    if isinstance(value, list) and get_origin(first) is list:
        return [typed(get_args(first)[0], item) for item in value]
    return value


def _given(kind, values):
    return {name: typed(_hints(kind)[name], value) for name, value in values.items()}


@cache
def _empties(kind):
    required = [each for each in fields(kind) if each.default is MISSING and each.default_factory is MISSING]
    return {each.name: _empty(_hints(kind)[each.name]) for each in required}


def make(kind, /, **values):
    return kind(**{**_empties(kind), **_given(kind, values)})


def changed(found, /, **values):
    return replace(found, **_given(type(found), values))
