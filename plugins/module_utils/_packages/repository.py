"""One minor's package repository, and the key that signs it."""

from __future__ import annotations

import time
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import cached_property

from .._base.errors import BallastError
from .._base.urls import without_password
from .._base.versions import Version
from . import downloads, openpgp

_KEY_FILES = {"deb": "Release.key", "rpm": "repodata/repomd.xml.key"}
_NOTICE_SECONDS = 30 * 86400
_LATER_MINORS = 16


class Untrusted(BallastError):
    """The package manager does not accept the signature."""


@dataclass(frozen=True)
class Repository:
    mirror: str
    version: Version
    # `deb` or `rpm`.
    kind: str
    key_url: str = ""
    old_signatures: bool = False

    @property
    def url(self) -> str:
        return f"{self.mirror}/core:/stable:/v{self.version.series}/{self.kind}/"

    def __str__(self) -> str:
        return without_password(self.url)

    @property
    def own_key_url(self) -> str:
        return self.key_url or self.url + _KEY_FILES[self.kind]

    @cached_property
    def key(self) -> bytes:
        """Fetch the signing key. All minors share it, but only later ones have the copy with the extended expiry."""
        best = downloads.fetch(self.own_key_url)
        for later in () if self.key_url else range(1, _LATER_MINORS):
            known = openpgp.read(best)
            if not (known and _ends_soon(known)):
                break
            other = replace(self, version=Version(self.version.major, self.version.minor + later, 0))
            with suppress(BallastError):
                copy = downloads.fetch(other.own_key_url, patience=0)
                found = openpgp.read(copy)
                if found and found.fingerprint == known.fingerprint and found.expires > known.expires:
                    best = copy
        return best

    def expiry_notice(self) -> str:
        """Word a warning if the key has expired, or soon will."""
        key = openpgp.read(self.key)
        if not (key and _ends_soon(key)):
            return ""
        verb, day = "expires" if key.expires > time.time() else "expired", time.gmtime(key.expires)
        return (
            f"The key that signs {self} {verb} on {time.strftime('%Y-%m-%d', day)}. Mirror a later minor too, or set "
            "kubeadm_mirrors.signing_key to the URL of an extended copy. A host that has no kubelet yet needs no key "
            "with `kubeadm_install_method: binaries`."
        )


def _ends_soon(key: openpgp.Key) -> bool:
    return key.expires < time.time() + _NOTICE_SECONDS
