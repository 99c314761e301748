"""The age file format with a passphrase (https://age-encryption.org/v1), so that `age -d` opens a backup too."""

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

# ansible-core requires cryptography, but its sanity tests import plugins without it.
with suppress(ImportError):
    from cryptography.exceptions import InvalidTag
    from cryptography.hazmat.primitives.ciphers.aead import ChaCha20Poly1305
    from cryptography.hazmat.primitives.hashes import SHA256
    from cryptography.hazmat.primitives.kdf.hkdf import HKDF
    from cryptography.hazmat.primitives.kdf.scrypt import Scrypt

MAGIC = b"age-encryption.org/v1"
WORK_FACTOR = 18
_CHUNK, _TAG = 64 * 1024, 16
_HEADER = re.compile(
    rb"(age-encryption\.org/v1\n-> scrypt ([\w+/]{22}) ([1-9]|1\d|2[0-2])\n([A-Za-z0-9+/]{43})\n---) ([\w+/]{43})\n"
)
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
    """Each with its nonce, which marks the last one, so that a cut between two chunks is noticed."""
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


def decrypt(source: IO[bytes], passphrase: str) -> Iterator[bytes]:
    match = _HEADER.fullmatch(b"".join(source.readline(100) for _line in range(4)))
    if not match:
        raise BallastError("It is damaged, or is encrypted to a key and not with a passphrase. Open it with `age -d`.")
    header, salt, work_factor, wrapped, signature = match.groups()
    try:
        wrapper = _wrapper(passphrase, base64.b64decode(salt + b"=="), int(work_factor))
        file_key = wrapper.decrypt(bytes(12), base64.b64decode(wrapped + b"="), None)
    except (InvalidTag, ValueError):
        raise BallastError("kubeadm_backup_passphrase does not open it. Give the one that it was made with.") from None
    if not hmac.compare_digest(signature, _signature(file_key, header)):
        raise BallastError(_DAMAGED)
    cipher = _payload_cipher(file_key, source.read(16))
    try:
        for position, chunk in _chunks(source, _CHUNK + _TAG):
            yield cipher.decrypt(position, chunk, None)
    except InvalidTag:
        raise BallastError(_DAMAGED) from None
