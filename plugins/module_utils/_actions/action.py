"""An action is one thing done on one host. The planner builds it, and the host runs it."""

from __future__ import annotations

import re
import sys
from collections.abc import Callable, Mapping
from dataclasses import dataclass, fields, is_dataclass
from typing import Any, TypeVar

from .._host.jobs import Progress

Result = dict[str, Any]
Built = TypeVar("Built")


@dataclass(frozen=True)
class Action:
    @property
    def title(self) -> str:
        """Say what it does, in words that follow "could not" or the name of a host."""
        raise NotImplementedError

    @property
    def disrupts(self) -> bool:
        """Say whether it stops or removes something."""
        return False

    @property
    def needs_lock(self) -> bool:
        """Say whether the run's lock is checked first."""
        return self.disrupts

    @property
    def uses_only_the_api(self) -> bool:
        """Say whether it may run beside other such actions on one host. Any other has the host to itself."""
        return False

    def run(self, progress: Progress) -> Result:
        raise NotImplementedError


class Ref(str):
    """Names a value that is filled in only when the action is sent: a secret, or what the plan cannot know."""


class TimeRef(float):
    """Stands for the time at which the run began, by the controller's clock."""


TOKEN, CERTIFICATE_KEY, CA_PIN, LOCK_HOLDER = Ref("token"), Ref("certificate key"), Ref("CA pin"), Ref("lock holder")
CA, ETCD_CA, KEYS, PUBLIC_KEYS = Ref("CA"), Ref("etcd CA"), Ref("keys"), Ref("public keys")
FILES = Ref("files of a sibling")
STARTED = TimeRef()


def plain(value: Any, fill: Callable[[Any], Any] = lambda reference: reference) -> Any:
    """Turn an action into JSON data, with `fill` applied to its references."""
    if isinstance(value, (Ref, TimeRef)):
        return fill(value)
    if isinstance(value, (list, tuple)):
        return [plain(item, fill) for item in value]
    if isinstance(value, dict):
        return {key: plain(item, fill) for key, item in value.items()}
    if is_dataclass(value):
        return {each.name: plain(getattr(value, each.name), fill) for each in fields(value)}
    return value


def build(kind: type[Built], data: Mapping[str, Any]) -> Built:
    """Build an action from the result of `plain`, or from a module's options that are named after its fields."""
    values = {}
    for each in fields(kind):  # type: ignore[arg-type]
        value, nested = data.get(each.name), _dataclass_in(kind, str(each.type))
        if nested and value is not None:
            value = [_nest(nested, item) for item in value] if isinstance(value, list) else _nest(nested, value)
        if value is not None:
            values[each.name] = value
    return kind(**values)


def _nest(kind: type, data: Mapping[str, Any]) -> Any:
    unknown = sorted(data.keys() - {each.name for each in fields(kind)})
    if unknown:
        raise TypeError(f"{kind.__name__} has no {unknown[0]}")
    return build(kind, data)


def _dataclass_in(kind: type, annotation: str) -> Any:
    """Find the dataclass in an annotation by its text, since Python 3.9 cannot evaluate `Recipe | None`."""
    modules = [sys.modules[each.__module__] for each in kind.__mro__]
    named = (getattr(module, word, None) for module in modules for word in re.findall(r"\w+", annotation))
    return next(filter(is_dataclass, named), None)
