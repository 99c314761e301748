"""What the tasks of one run share. Each task is a process of its own, so it goes through a private folder."""

from __future__ import annotations

import hashlib
import hmac
import os
import pickle
import string
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Any
from urllib.parse import quote, unquote

# ansible-core requires cryptography, but its sanity tests import plugins without it.
with suppress(ImportError):
    from cryptography.hazmat.primitives.ciphers.aead import AESGCM

_NONCE_BYTES = 12


@dataclass(frozen=True)
class Workspace:
    """A killed run leaves the folder behind, so what is put there is encrypted with a key that dies with the run."""

    folder: str
    operation: str
    holder: str
    playbook_pid: int
    # Lives only in the controller's memory. The run's secrets are derived from it.
    seed: str
    started: float

    def _path(self, *key: object) -> Path:
        return Path(self.folder, quote("/".join(map(str, key)), safe=""))

    def put(self, *key: object, value: Any = True) -> None:
        temporary = self._path(".", *key, os.getpid())
        nonce = os.urandom(_NONCE_BYTES)
        temporary.write_bytes(nonce + self._cipher().encrypt(nonce, pickle.dumps(value), None))
        temporary.replace(self._path(*key))

    def get(self, *key: object) -> Any:
        try:
            sealed = self._path(*key).read_bytes()
        except FileNotFoundError:
            return None
        return pickle.loads(self._cipher().decrypt(sealed[:_NONCE_BYTES], sealed[_NONCE_BYTES:], None))

    def all(self, kind: str) -> list[Any]:
        """The values of every key that starts with this part."""
        names = (unquote(path.name) for path in Path(self.folder).glob(f"{kind}%2F*"))
        return [self.get(name) for name in names]

    def merge(self, *key: object, value: dict[str, Any]) -> dict[str, Any]:
        merged = {**(self.get(*key) or {}), **value}
        self.put(*key, value=merged)
        return merged

    def has(self, *key: object) -> bool:
        return self._path(*key).exists()

    def drop(self, *key: object) -> None:
        self._path(*key).unlink(missing_ok=True)

    def _cipher(self) -> AESGCM:
        return AESGCM(self._derive("workspace"))

    def _derive(self, purpose: str) -> bytes:
        return hmac.digest(self.seed.encode(), purpose.encode(), hashlib.sha256)

    @property
    def token(self) -> str:
        alphabet = string.ascii_lowercase + string.digits
        letters = "".join(alphabet[byte % len(alphabet)] for byte in self._derive("token"))
        # The digit lets `redact` tell a token from a word.
        return f"{letters[:6]}.{letters[6:21]}{self._derive('digit')[0] % 10}"

    @property
    def certificate_key(self) -> str:
        return self._derive("certificate key").hex()
