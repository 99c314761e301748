"""Telling text that holds keys, whether or not the inventory says so."""

from __future__ import annotations

import re

# Any one sign is enough, because a file with a typo holds the same keys as a valid one.
_KEYS = re.compile(r"PRIVATE KEY|client-key-data|EncryptionConfig|\b(aescbc|aesgcm|secretbox)\b", re.IGNORECASE)
_SENSITIVE = re.compile(
    r"(passw(or)?d|passphrase|(^|[-_.])(pass|pwd)|secret|token|^auth|authorization|credentials?"
    r"|(access|api|private|secret)[-_]?key)$",
    re.IGNORECASE,
)
_PROVIDERS, _SECRET = re.compile(r"\bproviders\W?\s*:"), re.compile(r"\bsecret\W?\s*:")


def holds_keys(text: str) -> bool:
    return bool(_KEYS.search(text) or (_PROVIDERS.search(text) and _SECRET.search(text)))


def names_a_secret(name: str) -> bool:
    return bool(_SENSITIVE.search(name))
