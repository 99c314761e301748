"""Make keys in the controller's memory, beside those that a control-plane node already holds."""

from __future__ import annotations

import base64
import json
import secrets
from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from datetime import UTC, datetime, timedelta
from typing import TYPE_CHECKING, Any

from ...module_utils._actions.action import Result
from ...module_utils._actions.keys import ExportKeys
from ...module_utils._base.errors import BallastError
from ...module_utils._host.installed import digests_in, pem_blocks
from ...module_utils._keys import kinds
from ...module_utils._pki.keyrings import fingerprint
from .._model import certificates
from .controller import ControllerAction

# ansible-core requires cryptography, but its sanity tests import plugins without it.
with suppress(ImportError):
    from cryptography import x509
    from cryptography.hazmat.primitives import hashes, serialization
    from cryptography.hazmat.primitives.asymmetric import ec, rsa

if TYPE_CHECKING:  # the planner builds these actions, and knows nothing of Ansible
    from .._engine.task import Task

Key = dict[str, Any]
TEN_YEARS = 3650 * 24 * 3600
# The hosts' clocks may be behind the controller's.
_BACKDATED = timedelta(days=1)


def _private_key(key: Key) -> Any:
    return serialization.load_pem_private_key(key["private"].encode(), None)


def _like(model: Key) -> Any:
    old = _private_key(model)
    if isinstance(old, ec.EllipticCurvePrivateKey):
        return ec.generate_private_key(old.curve)
    return rsa.generate_private_key(65537, max(getattr(old, "key_size", 0), 2048))


def _labelled(kind: str, private: str, public: str) -> Key:
    """Give a key the label that the hosts show for it, once they use it."""
    label = digests_in(public) if kind in kinds.AUTHORITIES else certificates.public_key_fingerprints(private.encode())
    if not label:
        raise BallastError(f"Its {kind} key cannot be read, so it could not be kept for a rollback. Fix that file.")
    return {"private": private, "public": "".join(pem_blocks(public)), "label": label[0]}


def _authority(subject: Any, key: Any, issuer: Any, signer: Any, seconds: float) -> str:
    now = datetime.now(UTC)
    builder = x509.CertificateBuilder(
        issuer, subject, key.public_key(), x509.random_serial_number(), now - _BACKDATED, now + timedelta(0, seconds)
    )
    # To sign, to encipher keys and to certify, as kubeadm's own may.
    usage = x509.KeyUsage(True, False, True, False, False, True, False, False, False)
    builder = builder.add_extension(x509.BasicConstraints(True, None), True).add_extension(usage, True)
    builder = builder.add_extension(x509.SubjectKeyIdentifier.from_public_key(key.public_key()), False)
    return builder.sign(signer, hashes.SHA256()).public_bytes(serialization.Encoding.PEM).decode()


def make(kind: str, name: str, others: Mapping[str, Key], seconds: float = TEN_YEARS) -> Key:
    """Make a key of the same type as the `others`. A cluster CA is also certified by each of them."""
    if kind == kinds.ENCRYPTION:
        secret = base64.b64encode(secrets.token_bytes(32)).decode()
        return {"private": secret, "public": "", "label": f"{kinds.PROVIDER} {name}#{fingerprint(secret.encode())}"}
    key, pem = _like(next(iter(others.values()))), serialization.Encoding.PEM
    private = key.private_bytes(pem, serialization.PrivateFormat.TraditionalOpenSSL, serialization.NoEncryption())
    if kind == kinds.SERVICE_ACCOUNT:
        public = key.public_key().public_bytes(pem, serialization.PublicFormat.SubjectPublicKeyInfo)
        return _labelled(kind, private.decode(), public.decode())
    # After a restore a name may be made a second time, and a certificate tells its issuer by the subject.
    title = f"{kinds.AUTHORITIES[kind]} {name} {secrets.token_hex(4)}"
    subject = x509.Name([x509.NameAttribute(x509.NameOID.COMMON_NAME, title)])
    made = _labelled(kind, private.decode(), _authority(subject, key, subject, key, seconds))
    if kind == kinds.CA:
        made["cross"] = {
            other: _authority(subject, key, certificates.subject_of(old["public"]), _private_key(old), seconds)
            for other, old in others.items()
        }
    return made


@dataclass(frozen=True)
class GatherKeys(ControllerAction):
    """Read a host's keys and make the missing ones, for later steps that name KEYS or PUBLIC_KEYS."""

    # By kind, the names that must be among them.
    names: Mapping[str, Sequence[str]] = field(default_factory=dict)
    # By kind, the name for the key that kubeadm made, where no host holds it under one yet.
    unnamed: Mapping[str, str] = field(default_factory=dict)
    # For a new cluster, which encrypts from its first write.
    encrypts_with: str = ""
    ca_seconds: float = TEN_YEARS

    @property
    def title(self) -> str:
        return "read its keys, " + ("and make the new ones" if self.names else "to hand them on")

    def carry_out(self, task: Task) -> Result:
        found = json.loads(self.ask(task, ExportKeys(list(self.unnamed)))["parcel"])
        keys = found["keys"]
        for kind, name in self.unnamed.items():
            files = found["unnamed"][kind]
            keys.setdefault(kind, {})[name] = _labelled(kind, files["private"] or "", files["public"] or "")
        for kind, names in self.names.items():
            for name in (name for name in names if name not in keys.setdefault(kind, {})):
                keys[kind][name] = make(kind, name, keys[kind], self.ca_seconds)
        encryption = [self.encrypts_with] if self.encrypts_with else found["encryption"]
        public = {name: {"public": key["public"]} for name, key in keys.get(kinds.CA, {}).items()}
        return {
            "changed": False,
            "keys": json.dumps({"keys": keys, "encryption": encryption}),
            "public_keys": json.dumps({kinds.CA: public}),
        }
