"""The files that make a node use the first of a list of keys, and accept all of them."""

from __future__ import annotations

import base64
import json
import os
import re
from collections.abc import Mapping, Sequence

from .._base import layout
from .._base.errors import BallastError
from .._host import installed, system
from .._host.transaction import Content, Files, content_after
from . import kinds, store

_EMBEDDED_CA = re.compile(rb"""(certificate-authority-data["']?: *["']?)[\w+/=]+""")


def _private(text: str) -> Content:
    return Content(text.encode(), 0o600)


def for_lists(lists: Mapping[str, Sequence[str]], files: Files, public: str = "") -> Files:
    """Build the key files, to go on top of `files`. A worker holds no keys, and is given the `public` ones."""
    pki, new = installed.pki_dir(), {}
    keys = json.loads(public) if public else store.read(pki)
    for kind, names in lists.items():
        at_hand = [*keys.get(kind, {}), *([kinds.INITIAL] if kind == kinds.ENCRYPTION else [])]
        if missing := [name for name in names if name not in at_hand]:
            raise BallastError(f"It holds no {kind} key {missing[0]}. Run again, so that it gets one.")
        if kind == kinds.ENCRYPTION:
            new[f"{pki}/{kinds.ENCRYPTION_FILE}"] = _private(store.encryption_text(keys, names))
            continue
        (accepted, used), first = kinds.key_files(pki, kind), keys[kind][names[0]]
        bundle, old = "".join(keys[kind][name]["public"] for name in names), content_after(files, accepted)
        new[accepted] = Content(bundle.encode(), old.mode if old else 0o644)
        if not public:
            new[used] = _private(first["private"])
        if kind == kinds.CA and not public:
            new[f"{pki}/{kinds.SIGNER_FILE}"] = _private(installed.pem_blocks(first["public"])[0])
    return dict(new)


def with_full_trust(files: Files, *, is_named: bool = False) -> Files:
    """Add all CAs to the kubeconfigs, and the API server's chain, once the CA has a name. kubeadm does neither."""
    pki = installed.pki_dir()
    authorities, bundle = store.read(pki).get(kinds.CA, {}), content_after(files, kinds.key_files(pki, kinds.CA)[0])
    if not (bundle and (authorities or is_named)):
        return {}
    new: Files = {}
    for path in (f"{layout.KUBERNETES_DIR}/{name}" for name in layout.KUBECONFIGS):
        if old := content_after(files, path):
            new[path] = old._replace(data=_EMBEDDED_CA.sub(rb"\g<1>" + base64.b64encode(bundle.data), old.data))
    path = installed.key_pair("apiserver")[0]
    if authorities and (old := content_after(files, path)):
        chain = [installed.pem_blocks(old.data.decode())[0], *_crosses(authorities, bundle.data.decode())]
        new[path] = old._replace(data="".join(chain).encode())
    return new


def _crosses(authorities: Mapping[str, Mapping[str, object]], bundle: str) -> list[str]:
    """List the used CA's certificates from the other accepted CAs, for clients that know only one of those."""
    names = [name for name, key in authorities.items() if str(key["public"]) in bundle]
    used = next((name for name in names if bundle.startswith(str(authorities[name]["public"]))), "")
    signed = authorities.get(used, {}).get("cross")
    return [signed[name] for name in names if name in signed] if isinstance(signed, dict) else []


def signed_by_another() -> list[str]:
    """List the certificates that are not from the CA whose key lies beside them, as after a restore."""

    def name_in(text: str, option: str) -> str:
        return system.attempt("openssl", "x509", "-noout", option, stdin=text).stdout

    pairs = {name: installed.key_pair(name) for name in layout.AUTHORITIES}
    subjects = {
        name: name_in(system.read_text(certificate) or "", "-subject_hash")
        for name, (certificate, key) in pairs.items()
        if os.path.exists(key)
    }
    found = installed.certificates()
    return [
        name
        for name, (authority, _pod) in layout.RENEWABLE.items()
        if name in found and authority in subjects and name_in(found[name], "-issuer_hash") != subjects[authority]
    ]
