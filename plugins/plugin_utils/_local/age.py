"""The age file format (https://age-encryption.org/v1), so that `age -d` opens a backup too.

No library for it serves, since the controller has only what ansible-core brings.
"""

from __future__ import annotations

import base64
import hashlib
import hmac
import itertools
import os
import re
from collections.abc import Iterator
from contextlib import suppress
from typing import IO

from ...module_utils._base.errors import BallastError
from .._model import bech32

# ansible-core requires cryptography, but its sanity tests import plugins without it.
with suppress(ImportError):
    from cryptography.exceptions import InvalidTag
    from cryptography.hazmat.primitives.asymmetric.x25519 import X25519PrivateKey, X25519PublicKey
    from cryptography.hazmat.primitives.ciphers.aead import ChaCha20Poly1305
    from cryptography.hazmat.primitives.hashes import SHA256
    from cryptography.hazmat.primitives.kdf.hkdf import HKDF
    from cryptography.hazmat.primitives.kdf.scrypt import Scrypt
    from cryptography.hazmat.primitives.serialization import Encoding, PublicFormat

MAGIC = b"age-encryption.org/v1"
WORK_FACTOR = 18
_CHUNK, _TAG = 64 * 1024, 16
_LONGEST_LINE, _MOST_LINES = 4096, 400
_HEADER = re.compile(rb"(age-encryption\.org/v1\n(.*\n)---) ([\w+/]{43})\n", re.DOTALL)
_PASSPHRASE_STANZA = re.compile(rb"-> scrypt ([A-Za-z0-9+/]{22}) ([1-9]|1\d|2[0-2])\n([A-Za-z0-9+/]{43})\n")
_KEY_STANZA = re.compile(rb"^-> X25519 ([A-Za-z0-9+/]{43})\n([A-Za-z0-9+/]{43})$", re.MULTILINE)
_DAMAGED = "It is truncated or damaged. Choose another."


def _text(data: bytes) -> bytes:
    return base64.b64encode(data).rstrip(b"=")


def _wrapper(passphrase: str, salt: bytes, work_factor: int) -> ChaCha20Poly1305:
    return ChaCha20Poly1305(Scrypt(MAGIC + b"/scrypt" + salt, 32, 1 << work_factor, 8, 1).derive(passphrase.encode()))


def _signature(file_key: bytes, header: bytes) -> bytes:
    return _text(hmac.digest(HKDF(SHA256(), 32, b"", b"header").derive(file_key), header, hashlib.sha256))


def _payload_cipher(file_key: bytes, nonce: bytes) -> ChaCha20Poly1305:
    return ChaCha20Poly1305(HKDF(SHA256(), 32, nonce, b"payload").derive(file_key))


def _chunks(source: IO[bytes], size: int) -> Iterator[tuple[bytes, bytes]]:
    """Yield each chunk with its nonce, which marks the last one, so that a cut between two chunks is noticed."""
    chunk = source.read(size)
    for counter in itertools.count():
        following = source.read(size)
        yield counter.to_bytes(11, "big") + (b"\0" if following else b"\1"), chunk
        if not following:
            return
        chunk = following


def encrypt(source: IO[bytes], passphrase: str, work_factor: int = WORK_FACTOR) -> Iterator[bytes]:
    file_key, salt, nonce = os.urandom(16), os.urandom(16), os.urandom(16)
    wrapped = _wrapper(passphrase, salt, work_factor).encrypt(bytes(12), file_key, None)
    header = b"%s\n-> scrypt %s %d\n%s\n---" % (MAGIC, _text(salt), work_factor, _text(wrapped))
    yield b"%s %s\n%s" % (header, _signature(file_key, header), nonce)
    cipher = _payload_cipher(file_key, nonce)
    for position, chunk in _chunks(source, _CHUNK):
        yield cipher.encrypt(position, chunk, None)


def _bytes(text: bytes) -> bytes:
    return base64.b64decode(text + b"==")


def _by_passphrase(stanzas: bytes, passphrase: str) -> bytes:
    match = _PASSPHRASE_STANZA.fullmatch(stanzas)
    if not match:
        raise BallastError(_DAMAGED)
    if not passphrase:
        raise BallastError("It is encrypted. Set kubeadm_backup_passphrase.")
    try:
        return _wrapper(passphrase, _bytes(match[1]), int(match[2])).decrypt(bytes(12), _bytes(match[3]), None)
    except (InvalidTag, ValueError):
        raise BallastError("kubeadm_backup_passphrase does not open it. Give the one that it was made with.") from None


def _by_key(stanzas: bytes, identity: str) -> bytes:
    """Decrypt the file's key with `identity`, which may be a whole key file with its comments."""
    secrets = [bech32.payload(text) for text in re.findall(r"AGE-SECRET-KEY-1\w+", identity)]
    if not secrets:
        raise BallastError("It is encrypted to a key. Set kubeadm_backup_identity to that key, AGE-SECRET-KEY-1….")
    for secret, (share, wrapped) in itertools.product(filter(None, secrets), _KEY_STANZA.findall(stanzas)):
        with suppress(InvalidTag, ValueError):
            key = X25519PrivateKey.from_private_bytes(secret)
            shared = key.exchange(X25519PublicKey.from_public_bytes(_bytes(share)))
            salt = _bytes(share) + key.public_key().public_bytes(Encoding.Raw, PublicFormat.Raw)
            wrapper = ChaCha20Poly1305(HKDF(SHA256(), 32, salt, MAGIC + b"/X25519").derive(shared))
            return wrapper.decrypt(bytes(12), _bytes(wrapped), None)
    raise BallastError("kubeadm_backup_identity does not open it. Give the secret key of one of its recipients.")


def _read_header(source: IO[bytes]) -> bytes:
    lines = [source.readline(_LONGEST_LINE)]
    while lines[-1] and not lines[-1].startswith(b"---") and len(lines) < _MOST_LINES:
        lines.append(source.readline(_LONGEST_LINE))
    return b"".join(lines)


def decrypt(source: IO[bytes], passphrase: str, identity: str = "") -> Iterator[bytes]:
    match = _HEADER.fullmatch(_read_header(source))
    if not match:
        raise BallastError(_DAMAGED)
    header, stanzas, signature = match.groups()
    file_key = _by_passphrase(stanzas, passphrase) if stanzas.startswith(b"-> scrypt") else _by_key(stanzas, identity)
    if not hmac.compare_digest(signature, _signature(file_key, header)):
        raise BallastError(_DAMAGED)
    cipher = _payload_cipher(file_key, source.read(16))
    try:
        for position, chunk in _chunks(source, _CHUNK + _TAG):
            yield cipher.decrypt(position, chunk, None)
    except InvalidTag:
        raise BallastError(_DAMAGED) from None
