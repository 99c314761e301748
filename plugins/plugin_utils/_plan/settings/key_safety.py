"""Refusing a change after which one API server could not read what another writes."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass
from itertools import product
from typing import Any

from ....module_utils._base.layout import API_SERVER
from ....module_utils._base.text import listing
from ....module_utils._base.trees import FLAGS, Tree, as_list, dig
from ....module_utils._config.merge import merge_patch
from ....module_utils._pki.keyrings import ENCRYPTION, PLAIN, SIGNER, VERIFIERS, files_named, may_be, name_of
from ..._intent.host import HostIntent
from ..._model.facts import Facts

_ISSUERS = "service-account-issuer"
_SAFE_ORDER = (
    "Do it in two runs: first add the new one as a reader, after the current one; then promote it to first place."
)


@dataclass(frozen=True)
class Keys:
    """Per kind of data, what one API server writes with and what it can read. None is unknown."""

    encryption: Mapping[str, list[str]] | None
    signer: list[str] | None
    verifiers: list[str] | None
    issuers: list[str]

    def for_resource(self, resource: str) -> list[str]:
        group = resource.partition(".")[2]
        patterns = (resource, f"*.{group}", "*.*")
        return next((keys for pattern, keys in (self.encryption or {}).items() if pattern in patterns), [PLAIN])


def _keys(api_server: Tree, files: Mapping[str, Any]) -> Keys:
    def gathered(flag: str) -> list[str] | None:
        found = [files.get(path) for path in files_named(api_server, flag)]
        return [key for keys in found for key in keys or []] if all(isinstance(keys, list) for keys in found) else None

    named = files_named(api_server, ENCRYPTION)
    encryption = files.get(named[-1]) if named else {}
    issuers = as_list(dig(api_server, FLAGS, _ISSUERS))
    return Keys(encryption if isinstance(encryption, dict) else None, gathered(SIGNER), gathered(VERIFIERS), issuers)


def keys_of(facts: Facts, intent: HostIntent, edits: Tree) -> tuple[Keys, Keys, bool]:
    """Return the keys before and after, and whether anything that decides them changes."""
    component = facts.components[API_SERVER]
    old, new = component.live or component.base, merge_patch(component.goal, edits)
    rewritten = {
        file.dest: file.keys
        for file in intent.files
        if not (live := facts.files.get(file.dest)) or live.digest != file.digest
    }
    before, after = (files_named(tree, ENCRYPTION, VERIFIERS, SIGNER) for tree in (old, new))
    changes = before != after or rewritten.keys() & after or dig(old, FLAGS, _ISSUERS) != dig(new, FLAGS, _ISSUERS)
    return _keys(old, facts.keys), _keys(new, {**facts.keys, **rewritten}), bool(changes)


def _dropped(before: Keys, after: Keys) -> dict[str, list[str]]:
    """List, by resource, the keys that it could no longer be read with."""
    if before.encryption is None or after.encryption is None:
        return {}
    found = {
        resource: [name_of(key) for key in before.for_resource(resource) if key not in after.for_resource(resource)]
        for resource in sorted({*before.encryption, *after.encryption})
    }
    return {resource: names for resource, names in found.items() if names}


def resources_to_count(facts: Facts, intent: HostIntent, on_drift: str) -> list[str]:
    """List the resources that would lose a key. Only those are counted, since that reads much of etcd."""
    component = facts.components.get(API_SERVER)
    if component is None:
        return []
    base, goal, live = (dig(tree, FLAGS, ENCRYPTION) for tree in (component.base, component.goal, component.live))
    kept = {ENCRYPTION: live} if base == goal and component.live and on_drift != "overwrite" else {}
    before, after, _changes = keys_of(
        facts, intent, {FLAGS: {**kept, **(dig(intent.flag_edits, API_SERVER, FLAGS) or {})}}
    )
    return list(_dropped(before, after))


def stranded(before: Keys, after: Keys, census: Mapping[str, Mapping[str, int]]) -> list[str]:
    """Object to dropping a key that etcd's data needs. No server writes with it, so a count of none stays."""
    found = []
    for resource, names in _dropped(before, after).items():
        if resource not in census:
            found.append(
                f"{resource} could no longer be read with {listing(names)}, and etcd could not be asked whether any "
                "need that, or holds no cluster under the API server's --etcd-prefix. Fix that first, or keep the "
                "key."
            )
        known = set(map(name_of, before.for_resource(resource)))
        counts = {
            name: sum(
                count
                for key, count in census.get(resource, {}).items()
                if key == name or (key not in known and may_be(key, name))
            )
            for name in names
        }
        found += [
            f"etcd holds {counts[name]} {resource} under {name}, which the change would drop, so they could "
            f"never be read again. Keep it as a reader, rewrite them with `kubectl get {resource} -A -o json | kubectl "
            "replace -f -`, then drop it."
            for name in names
            if counts[name]
        ]
    return found


def conflicts(states: list[Keys]) -> list[str]:
    """Object to states that could not read each other's data. In a rollout or rollback, any two can meet."""
    if any(None in (keys.encryption, keys.signer, keys.verifiers) for keys in states):
        return [
            "The API server's encryption or service account settings change, but a key file that they name is "
            "missing, unreadable or not valid, so the change cannot be shown to be safe. Put a valid one in "
            "kubeadm_files."
        ]
    found = []
    for writer, reader in product(states, repeat=2):
        for resource in sorted({*(writer.encryption or {}), *(reader.encryption or {})}):
            key = writer.for_resource(resource)[0]
            if key not in reader.for_resource(resource):
                what = "in plain text (provider identity)" if key == PLAIN else f"with encryption key {name_of(key)}"
                found.append(
                    f"One API server would write {resource} {what} while another cannot read that. {_SAFE_ORDER}"
                )
        if not set(writer.signer or []) <= set(reader.verifiers or []):
            found.append(
                "One API server would sign service account tokens with a key that another does not trust. "
                f"{_SAFE_ORDER}"
            )
        if not set(writer.issuers[:1]) <= set(reader.issuers):
            found.append(
                f"One API server would issue tokens as {writer.issuers[0]}, which another does not accept. "
                f"{_SAFE_ORDER}"
            )
    return list(dict.fromkeys(found))
