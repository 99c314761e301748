"""What the planner needs to know of a certificate."""

from __future__ import annotations

import base64
import hashlib
import re
from contextlib import suppress
from dataclasses import dataclass
from datetime import UTC, datetime

from ...module_utils._host.installed import pem_blocks
from ...module_utils._pki.keyrings import fingerprint

# ansible-core requires cryptography, but its sanity tests import plugins without it.
with suppress(ImportError):
    from cryptography import x509
    from cryptography.hazmat.primitives import serialization

# In DER, version 3 and then the start of a serial number of one byte.
_SERIAL = bytes.fromhex("a0030201020201")
_PEM_BODY = re.compile(rb"-----BEGIN CERTIFICATE-----(.*?)-----END", re.DOTALL)
_NEVER = datetime.max.replace(tzinfo=UTC)
_LONG_AGO = datetime.min.replace(tzinfo=UTC)


@dataclass(frozen=True)
class Certificate:
    digest: str
    # kubeadm's form of a pin on the public key.
    pin: str = ""
    expires: datetime = _NEVER
    names: frozenset[str] = frozenset()
    issued: datetime = _LONG_AGO
    subject: str = ""
    issuer: str = ""


def _key_bytes(key: object) -> bytes:
    return bytes(key.public_bytes(serialization.Encoding.DER, serialization.PublicFormat.SubjectPublicKeyInfo))  # type: ignore[attr-defined]


def _der(pem: bytes) -> bytes:
    body = _PEM_BODY.search(pem)
    return base64.b64decode(body[1]) if body else b""


def _load(der: bytes) -> x509.Certificate:
    """Load a certificate, changing the serial number 0 of older kubeadm CAs, which cryptography means to refuse."""
    return x509.load_der_x509_certificate(der[:16].replace(_SERIAL + b"\0", _SERIAL + b"\1") + der[16:])


def parse(pem: str | bytes | None) -> Certificate | None:
    try:
        der = _der(pem.encode() if isinstance(pem, str) else pem or b"")
        certificate = _load(der)
    except ValueError:
        return None
    names: set[str] = set()
    with suppress(x509.ExtensionNotFound):
        names = {
            str(name.value)
            for name in certificate.extensions.get_extension_for_class(x509.SubjectAlternativeName).value
        }
    expires = getattr(certificate, "not_valid_after_utc", None) or certificate.not_valid_after.replace(tzinfo=UTC)
    return Certificate(
        digest=hashlib.sha256(der).hexdigest(),
        pin="sha256:" + hashlib.sha256(_key_bytes(certificate.public_key())).hexdigest(),
        expires=expires,
        names=frozenset(names),
        issued=getattr(certificate, "not_valid_before_utc", None) or certificate.not_valid_before.replace(tzinfo=UTC),
        subject=certificate.subject.rfc4514_string(),
        issuer=certificate.issuer.rfc4514_string(),
    )


def parse_all(bundle: str | bytes | None) -> list[Certificate]:
    text = bundle.decode(errors="replace") if isinstance(bundle, bytes) else bundle or ""
    return list(filter(None, map(parse, pem_blocks(text))))


def subject_of(pem: str) -> x509.Name:
    """Return the subject with the encoding of its parts, since Go compares names byte by byte."""
    return _load(_der(pem.encode())).subject


def public_key_fingerprints(data: bytes) -> list[str] | None:
    found = []
    for block in re.findall(rb"-----BEGIN .*?-----END [A-Z ]+-----", data, re.DOTALL):
        key: object
        with suppress(ValueError, TypeError):
            if b"PRIVATE KEY" in block:
                key = serialization.load_pem_private_key(block, None).public_key()
            elif b"CERTIFICATE" in block:
                key = _load(_der(block)).public_key()
            else:
                key = serialization.load_pem_public_key(block)
            found.append(fingerprint(_key_bytes(key)))
    return found or None
