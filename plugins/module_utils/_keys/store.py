"""The named keys that a control-plane node holds, whether or not they are in use. See docs/formats.md."""

from __future__ import annotations

import json
from collections.abc import Collection, Mapping
from typing import Any

from .._base import layout
from .._host import installed, record, system
from .._pki import keyrings
from . import kinds

# By kind and name: `private`, `public`, a `label` that reveals nothing, and for a cluster CA `cross` by signer.
Keys = dict[str, dict[str, dict[str, Any]]]


def read(pki_dir: str) -> Keys:
    return dict(record.read_versioned(f"{pki_dir}/{kinds.STORE}").get("keys", {}))


def _write(pki_dir: str, keys: Keys) -> bool:
    return system.write_json(f"{pki_dir}/{kinds.STORE}", {"format": record.FORMAT, "keys": keys})


def labels() -> dict[str, dict[str, str]]:
    return {kind: {name: key["label"] for name, key in own.items()} for kind, own in read(installed.pki_dir()).items()}


def encryption_text(keys: Keys, names: Collection[str]) -> str:
    """Build the EncryptionConfiguration. The first key writes, and all read."""
    providers: list[dict[str, Any]] = [
        {keyrings.PLAIN: {}}
        if name == kinds.INITIAL
        else {kinds.PROVIDER: {"keys": [{"name": name, "secret": keys[kinds.ENCRYPTION][name]["private"]}]}}
        for name in names
    ]
    header = {"apiVersion": "apiserver.config.k8s.io/v1", "kind": "EncryptionConfiguration"}
    return json.dumps({**header, "resources": [{"resources": ["secrets"], "providers": providers}]}, indent=1)


def _is_read(path: str) -> bool:
    pods = (layout.API_SERVER, layout.CONTROLLER_MANAGER)
    return any(path in installed.flags(pod).values() for pod in pods)


def export(unnamed: Collection[str]) -> dict[str, Any]:
    """Collect what another host needs to hold the same keys. For the kinds in `unnamed`, add kubeadm's own files."""
    pki = installed.pki_dir()
    path = f"{pki}/{kinds.ENCRYPTION_FILE}"
    keyring = keyrings.encryption_keyring(installed.settled_text(path) or "") if _is_read(path) else None
    providers = [keyrings.name_of(key) for key in (keyring or {}).get("secrets", [])]
    return {
        "keys": read(pki),
        "encryption": [kinds.INITIAL if each == keyrings.PLAIN else each.partition(" ")[2] for each in providers],
        "unnamed": {
            kind: dict(zip(("public", "private"), map(installed.settled_text, kinds.key_files(pki, kind))))
            for kind in unnamed
        },
    }


def receive(pki_dir: str, parcel: str) -> bool:
    """Store keys without affecting what runs. A file that a flag is about to name starts as a copy of what is used."""
    given = json.loads(parcel)
    keys, starters = given["keys"], {}
    if kinds.ENCRYPTION in keys:
        starters[kinds.ENCRYPTION_FILE] = encryption_text(keys, given["encryption"] or [kinds.INITIAL])
    if kinds.CA in keys:
        bundle = installed.settled_text(kinds.key_files(pki_dir, kinds.CA)[0])
        starters[kinds.SIGNER_FILE] = "".join(installed.pem_blocks(bundle or "")[:1])
    paths = {f"{pki_dir}/{name}": text for name, text in starters.items() if text}
    changes = [
        system.write(path, text, 0o600)
        for path, text in paths.items()
        if not (_is_read(path) and system.read_bytes(path))
    ]
    return _write(pki_dir, keys) or any(changes)


def keep_only(names: Mapping[str, Collection[str]]) -> bool:
    """Delete the other keys of these kinds. The store goes last, since it tells a later run that some are left."""
    pki = installed.pki_dir()
    store, *others = kinds.own_files(pki)
    before = read(pki)
    after = {
        kind: {name: key for name, key in own.items() if name in names.get(kind, own)} for kind, own in before.items()
    }
    system.remove(*(path for path in others if not _is_read(path)))
    if any(after.values()):
        return _write(pki, {kind: own for kind, own in after.items() if own})
    system.remove(store)
    return bool(before)
