"""Keeping secret values out of a plan, and recording which fields hold them, so that their old values stay hidden."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import Any

from ...module_utils._addons.object_changes import HIDDEN
from ...module_utils._base.errors import BallastError
from ...module_utils._base.trees import Path, Tree, as_list, flatten
from ...module_utils._config.comparison import changed_fields
from ...module_utils._schema.addons import ObjectChange
from ...module_utils._schema.state import State
from .._intent.cluster import OWNING_VARIABLES
from .._intent.secret_values import leaves, spellings
from .._model.secrets import ALL, FILES, SETTINGS, SHORTEST, Fields, Secrets, field_of, joined, scope_of, spelling
from .._model.world import Host, World, facts_of
from . import diffs
from .draft import Draft
from .hosts import proxy, runtime
from .plan import Plan, Step


def recorded(world: World) -> Fields | None:
    """Return the fields that earlier runs gave a secret value, or None if they kept no record or it is unread."""
    state = world.stored.state if world.stored else State()
    if state.secret_fields is None and state.owned is not None:
        return None
    return {scope: frozenset(names) for scope, names in state.secret_fields or []}


def as_state(fields: Fields) -> Tree:
    return {"secret_fields": [[scope, sorted(names)] for scope, names in sorted(fields.items())]}


def _present_settings(world: World) -> Iterator[tuple[Path, Any]]:
    """Yield the settings that the cluster and its hosts hold now."""
    for kind in OWNING_VARIABLES if world.stored else ():
        yield from flatten((world.stored and world.stored.configuration(kind)) or {}).items()
    for node in world.view.nodes.values() if world.view else ():
        yield from (*flatten(node.labels).items(), *leaves(node.taints))
    for facts in facts_of(world.hosts):
        yield from flatten(facts.kubelet_flags).items()
        for component in facts.components.values():
            yield from (*flatten(component.base).items(), *flatten(component.live or {}).items())
        try:
            yield from flatten(runtime.current_config(facts)).items()
        except BallastError:  # the plan refuses such a file, and shows nothing of it
            continue


def _owned_names(world: World) -> set[str]:
    paths = [path for kind in OWNING_VARIABLES if world.stored for path in world.stored.owned(kind)]
    for node in world.view.nodes.values() if world.view else ():
        paths += [(name,) for names in node.owned.values() if isinstance(names, list) for name in names]
    for facts in facts_of(world.hosts):
        paths += [*((name,) for name in facts.record.kubelet_flags), *map(tuple, facts.record.containerd)]
        for component in facts.components.values() if facts.record.patched else ():
            paths += changed_fields(flatten(component.base), flatten(component.unpatched))
    return {field_of(tuple(map(str, path))) for path in paths}


def _may_be_secret(value: Any) -> bool:
    """Whether to hide an old value of unknown origin. A switch or a small number is not worth it."""
    return len(str(value)) > SHORTEST and spelling(value) != "false"


def with_old_values(world: World, secrets: Secrets, *, only_recorded: bool = False) -> Secrets:
    """Add what the secret fields hold now. Without a record, that may be any field that the inventory owns."""
    known = recorded(world)
    names = {*secrets.fields.get(SETTINGS, ()), *(known or {}).get(SETTINGS, ())}
    names |= _owned_names(world) if known is None and not only_recorded else set()
    plain = {text for _name, text in secrets.plain}
    old = {
        str(leaf)
        for path, value in (_present_settings(world) if names else ())
        if field_of(path) in names
        for _place, leaf in leaves(value)
        if spelling(leaf) not in plain and _may_be_secret(leaf)
    }
    return replace(secrets, texts=secrets.texts.union(*map(spellings, old)))


def before_planning(world: World) -> World:
    """Take the secret values out of the changes to objects, and out of the files whose text a diff would show."""
    if world.secrets is None:
        return world
    now, before, view = world.secrets.fields, recorded(world), world.view

    def hidden(changes: Sequence[ObjectChange]) -> list[ObjectChange]:
        return [_hidden_change(change, now, before) for change in changes]

    if view and (manifests := world.manifests):
        view = replace(view, manifests=replace(manifests, changes=hidden(manifests.changes)))
    if view and (charts := world.charts):
        view = replace(view, charts=replace(charts, changes=hidden(charts.changes)))
    return replace(
        world,
        view=view,
        hosts=tuple(_with_hidden_files(host, now, before) for host in world.hosts),
        first_manifests=tuple(hidden(world.first_manifests)),
        first_charts=tuple(hidden(world.first_charts)),
    )


def _hidden_change(change: ObjectChange, now: Fields, before: Fields | None) -> ObjectChange:
    def is_among(path: Sequence[str], fields: Fields) -> bool:
        # A list with names is compared entry by entry, and any other as one value.
        name = ".".join(path)
        return any(
            each == ALL or f"{name}.".startswith(f"{each}.") or each.startswith(f"{name}.")
            for each in fields.get(scope_of(change.object), ())
        )

    def field(path: Sequence[str], old: Any, new: Any) -> list[Any]:
        is_secret = is_among(path, now)
        was_secret = is_secret or (_may_be_secret(old) if before is None else is_among(path, before))
        return [
            path,
            HIDDEN if was_secret and old is not None else old,
            HIDDEN if is_secret and new is not None else new,
        ]

    return replace(change, fields=[field(*each) for each in change.fields])


def _settings_in(dest: str) -> set[str]:
    """Name the settings from which the collection makes this file."""
    return {"http", "https", "no_proxy"} if dest in proxy.FILES else {field_of((dest.split("/")[-2],))}


def _with_hidden_files(host: Host, now: Fields, before: Fields | None) -> Host:
    secret = now.get(FILES, frozenset())
    files = tuple(replace(file, text=None) if file.dest in secret else file for file in host.intent.files)
    if not host.observed:
        return host
    ours = host.facts.record.files
    doubtful = {file.dest for file in files} & set(ours if before is None else before.get(FILES, ()))
    settings = {*now.get(SETTINGS, ()), *(before or {}).get(SETTINGS, ())}
    made = (dest for dest, entry in ours.items() if entry.mirror)
    doubtful |= {dest for dest in made if before is None or settings & _settings_in(dest)}
    found = {
        dest: replace(live, text=None) if live and dest in doubtful else live for dest, live in host.facts.files.items()
    }
    return replace(host, intent=replace(host.intent, files=files), observed=replace(host.facts, files=found))


def after_planning(plan: Plan, world: World) -> None:
    """Hide the secret values in everything that the plan says."""
    secrets = world.secrets
    if secrets is None:
        return
    now = secrets.fields.get(SETTINGS, frozenset())
    ever = now | (recorded(world) or {}).get(SETTINGS, frozenset())
    if not secrets.texts and not ever:
        return

    def hides(name: str, value: Any, names: frozenset[str]) -> bool:
        return name in names and any((name, spelling(each)) not in secrets.plain for each in as_list(value))

    def line(text: str) -> str:
        if isinstance(text, diffs.FieldLine):
            name = field_of(text.path)
            text = text.hiding(old=hides(name, text.old, ever), new=hides(name, text.new, now))
        return secrets.scrub(text)

    plan.revise(
        lambda step: replace(
            step, title=secrets.scrub(step.title), reason=secrets.scrub(step.reason), diff=tuple(map(line, step.diff))
        )
    )
    for said in (plan.refusals, plan.warnings, plan.pending, plan.terms):
        said[:] = map(secrets.scrub, said)


def _record_step(draft: Draft, fields: Fields, before: Fields) -> Step:
    def names(one: Fields, other: Fields) -> list[str]:
        return [f"{scope}: {name}" for scope in sorted(one) for name in sorted(one[scope] - {*other.get(scope, ())})]

    lines = [*(f"+ {name}" for name in names(fields, before)), *(f"- {name}" for name in names(before, fields))]
    return draft.state_step(as_state(fields), "record which fields hold secrets", diff=lines)


def founding_state(draft: Draft) -> Tree:
    return as_state(draft.world.secrets.fields) if draft.world.secrets else {}


def record_first(draft: Draft) -> None:
    """Record the new secret fields, before any of their values is written."""
    secrets, before = draft.world.secrets, recorded(draft.world)
    if secrets and before is not None and joined(before, secrets.fields) != before:
        draft.plan.add(_record_step(draft, joined(before, secrets.fields), before))


def record_last(draft: Draft) -> None:
    """Forget the fields whose secret is gone, once every host matches the inventory.

    A cluster without a record gets one with its next change, so that a new release alone changes nothing.
    """
    world, before = draft.world, recorded(draft.world)
    is_whole = all(host.in_play and host.observed for host in world.hosts)
    if not world.secrets or not world.view or not is_whole or draft.shared.version != draft.intent.version:
        return
    unlisted = [each.object for found in (world.manifests, world.charts) if found for each in found.dropped]
    kept = {scope: (before or {}).get(scope, frozenset()) for scope in map(scope_of, unlisted)}
    fields, so_far = joined(world.secrets.fields, kept), joined(before or {}, world.secrets.fields)
    is_missing = draft.stored.state.secret_fields is None and (before is None or not so_far)
    if fields != so_far or (is_missing and draft.plan.stages):
        draft.plan.add(_record_step(draft, fields, so_far if before is not None else {}))
