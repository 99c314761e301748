"""Read the fingerprint and the expiry date of a public key. Nothing is verified here: the package manager does that.

A minimal Debian or Ubuntu has no gpg, only apt's sqv or gpgv. Those tell of an expiry only once it has passed, which is
too late to warn of it or to pick the copy of a key that lasts longest.
"""

from __future__ import annotations

import base64
import hashlib
import math
import struct
from collections.abc import Iterator
from typing import NamedTuple

_SIGNATURE, _PUBLIC_KEY, _SUBKEY = 2, 6, 14
_SELF_SIGNATURES = (0x10, 0x11, 0x12, 0x13, 0x1F)
_CREATED, _KEY_LIFETIME, _KEY_FLAGS = 2, 9, 27


class Key(NamedTuple):
    fingerprint: str
    # In seconds since 1970, or infinite.
    expires: float


def read(armored: bytes) -> Key | None:
    """Parse one version 4 key, as RFC 4880 describes it. None for anything else."""
    lines = [line.strip() for line in armored.splitlines()]
    try:
        data = base64.b64decode(b"".join(line for line in lines if b":" not in line and line[:1] not in b"-="))
        (tag, key), *rest = _packets(data)
        tags = [each for each, _body in rest]
        if tag != _PUBLIC_KEY or key[0] != 4 or _PUBLIC_KEY in tags:
            return None
        of_primary = rest[: tags.index(_SUBKEY)] if _SUBKEY in tags else rest
        signed = [dict(_fields(body)) for each, body in of_primary if each == _SIGNATURE and _certifies(body)]
        # Other people's signatures say nothing of the key's own terms.
        own = [fields for fields in signed if _KEY_LIFETIME in fields or _KEY_FLAGS in fields]
        lifetime = int.from_bytes(max(own, key=lambda fields: fields[_CREATED]).get(_KEY_LIFETIME, b""), "big")
        fingerprint = hashlib.sha1(struct.pack(">BH", 0x99, len(key)) + key, usedforsecurity=False).hexdigest()
    except (ValueError, LookupError, struct.error):
        return None
    return Key(fingerprint, int.from_bytes(key[1:5], "big") + lifetime if lifetime else math.inf)


def _certifies(signature: bytes) -> bool:
    return signature[0] == 4 and signature[1] in _SELF_SIGNATURES


def _packets(data: bytes) -> Iterator[tuple[int, bytes]]:
    while data:
        if data[0] & 0x40:
            tag, (body, data) = data[0] & 0x3F, _split(data[1:])
        else:
            start = 1 + (1 << (data[0] & 3))
            end = start + int.from_bytes(data[1:start], "big")
            tag, body, data = data[0] >> 2 & 0xF, data[start:end], data[end:]
        yield tag, body


def _fields(signature: bytes) -> Iterator[tuple[int, bytes]]:
    """Yield the subpackets that the signature covers."""
    data = signature[6 : 6 + int.from_bytes(signature[4:6], "big")]
    while data:
        field, data = _split(data)
        yield field[0] & 0x7F, field[1:]


def _split(data: bytes) -> tuple[bytes, bytes]:
    """Return what a length prefix announces, and the rest."""
    if data[0] < 192:
        start, length = 1, data[0]
    elif data[0] < 255:
        start, length = 2, (data[0] - 192 << 8) + data[1] + 192
    else:
        start, length = 5, int.from_bytes(data[1:5], "big")
    return data[start : start + length], data[start + length :]
