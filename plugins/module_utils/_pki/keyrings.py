"""Which keys an encryption configuration writes and reads with, as fingerprints that reveal nothing."""

from __future__ import annotations

import hashlib

from .._base.errors import BallastError
from .._base.layout import API_SERVER
from .._base.trees import FLAGS, Tree, as_list, host_path
from .._config.documents import load_yaml

PLAIN = "identity"
FINGERPRINT_DIGITS = 16
# The API server's flags that name key files.
ENCRYPTION, VERIFIERS, SIGNER = (
    "encryption-provider-config",
    "service-account-key-file",
    "service-account-signing-key-file",
)


def files_named(api_server: Tree, *flags: str) -> list[str]:
    """List the files that these flags name, by their paths on the host."""
    paths = (path for flag in flags for path in as_list(api_server.get(FLAGS, {}).get(flag)))
    return [host_path(api_server, API_SERVER, path) or path for path in paths]


def name_of(key: str) -> str:
    """Strip the fingerprint from a key. A KMS provider has none, and any name may hold a `#`."""
    return key if key.startswith("kms ") else key.rpartition("#")[0] or key


def may_be(found: str, name: str) -> bool:
    """Say whether a value counted under `found` may need this key. A name that was not known ends at a colon."""
    return f"{name}:".startswith(f"{found}:")


def fingerprint(data: bytes) -> str:
    return hashlib.sha256(data).hexdigest()[:FINGERPRINT_DIGITS]


def encryption_keyring(text: str) -> dict[str, list[str]] | None:
    """List each resource's keys in order: the first writes, and all read. None if the text cannot be read."""
    try:
        keyring: dict[str, list[str]] = {}
        for entry in load_yaml(text)["resources"]:
            keys = [key for provider in entry["providers"] for key in _provider_keys(provider)]
            for resource in entry["resources"]:
                keyring.setdefault(resource, []).extend(keys)
    except (BallastError, AttributeError, KeyError, TypeError, ValueError):
        return None
    return keyring if all(keyring.values()) else None


def _provider_keys(provider: Tree) -> list[str]:
    ((kind, settings),) = provider.items()
    if kind == PLAIN:
        return [PLAIN]
    if kind == "kms":
        return [f"kms {settings.get('apiVersion', 'v1')} {settings['name']}"]
    return [f"{kind} {key['name']}#{fingerprint(str(key['secret']).encode())}" for key in settings["keys"]]
