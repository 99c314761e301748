"""Refusing a change after which one API server could not read what another writes."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass
from itertools import product
from typing import Any

from ....module_utils._base.layout import API_SERVER
from ....module_utils._base.trees import FLAGS, Tree, as_list
from ....module_utils._config.merge import merge_patch
from ....module_utils._pki.keyrings import PLAIN
from ..._model.world import Host

_ENCRYPTION, _VERIFIERS, _SIGNER, _ISSUERS = (
    "encryption-provider-config",
    "service-account-key-file",
    "service-account-signing-key-file",
    "service-account-issuer",
)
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


def _keys(flags: Tree, files: Mapping[str, Any]) -> Keys:
    def gathered(flag: str) -> list[str] | None:
        found = [files.get(path) for path in as_list(flags.get(flag))]
        return [key for keys in found for key in keys or []] if all(isinstance(keys, list) for keys in found) else None

    encryption = files.get(as_list(flags[_ENCRYPTION])[-1]) if flags.get(_ENCRYPTION) else {}
    return Keys(
        encryption if isinstance(encryption, dict) else None,
        gathered(_SIGNER),
        gathered(_VERIFIERS),
        as_list(flags.get(_ISSUERS)),
    )


def keys_of(host: Host, edits: Tree) -> tuple[Keys, Keys, bool]:
    """Before, after, and whether anything that decides them changes."""
    component = host.facts.components[API_SERVER]
    old = (component.live or component.base).get(FLAGS, {})
    new = merge_patch(component.goal, edits).get(FLAGS, {})
    rewritten = {
        file.dest: file.keys
        for file in host.intent.files
        if (host.facts.files.get(file.dest) or {}).get("digest") != file.digest
    }
    watched = (_ENCRYPTION, _VERIFIERS, _SIGNER, _ISSUERS)
    changes = any(old.get(flag) != new.get(flag) or rewritten.keys() & set(as_list(new.get(flag))) for flag in watched)
    return _keys(old, host.facts.keys), _keys(new, {**host.facts.keys, **rewritten}), changes


def conflicts(states: list[Keys]) -> list[str]:
    """During a rollout, or after its rollback, any of these states can meet any other."""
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
                what = (
                    "in plain text (provider identity)"
                    if key == PLAIN
                    else f"with encryption key {key.partition('#')[0]}"
                )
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
