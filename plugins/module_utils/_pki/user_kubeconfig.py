"""A short-lived kubeconfig for a person, signed by this control-plane node's CA."""

from __future__ import annotations

import base64
import os
import re
import ssl
import time
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from .._api import cluster_config
from .._base import layout
from .._base.errors import BallastError
from .._config.cluster import to_neutral
from .._config.documents import dump_yaml, load_yaml
from .._config.meaning import nanoseconds
from .._files import ownership
from .._host import access, installed, system
from .._kubeadm.render import Recipe, Renderer

_LONGEST_SECONDS = 366 * 24 * 3600
_CLOCK_SLACK = 60


def seconds_in(text: str) -> int:
    days = re.fullmatch(r"(\d{1,4})d", text.strip())
    seconds = int(days[1]) * 24 * 3600 if days else int((nanoseconds(text.strip()) or 0) / 1e9)
    if not 60 <= seconds <= _LONGEST_SECONDS:
        raise BallastError(f"valid_for is {text!r}. Give a time from a minute to a year, such as 30m, 8h or 7d.")
    return seconds


@dataclass(frozen=True)
class Holder:
    user: str
    groups: frozenset[str]

    def check(self) -> None:
        for name in (self.user, *self.groups):
            # kubeadm would split a group at a comma, and unquote it.
            if (
                not name.isprintable()
                or name != name.strip()
                or not name
                or (name in self.groups and set(name) & set(',"'))
            ):
                raise BallastError(
                    f"{name!r} cannot be a name in a certificate. List the groups one by one, without quotes."
                )
        if "system:masters" in self.groups:
            raise BallastError(
                "Group system:masters passes by all authorisation, and a certificate cannot be revoked. Choose "
                "another group, and bind a role to it."
            )


def holder_of(certificate: bytes) -> tuple[Holder, float]:
    """Read a certificate's holder and expiry."""
    options = ("-noout", "-subject", "-enddate", "-nameopt", "RFC2253,-esc_msb")
    text = system.run("openssl", "x509", *options, stdin=installed.certificates_in(certificate))
    subject = re.findall(r"(\w+)=((?:\\.|[^,+\\])*)", text.splitlines()[0].removeprefix("subject="))
    users, groups = ([re.sub(r"\\(.)", r"\1", value) for key, value in subject if key == name] for name in ("CN", "O"))
    return Holder("".join(users), frozenset(groups)), ssl.cert_time_to_seconds(text.rpartition("notAfter=")[2].strip())


def _shared_server(cluster: dict[str, Any]) -> str:
    """Pick the URL for callers from outside, to whom a balancer on each node's loopback is of no use."""
    endpoint = cluster.get("controlPlaneEndpoint") or ""
    if not endpoint or endpoint.startswith("127."):
        return installed.local_server()
    has_port = re.search(r"(\]|^[^:]*):\d+$", endpoint)
    return f"https://{endpoint if has_port else layout.host_port(endpoint.strip('[]'), installed.identity().port)}"


def _check_dest(dest: str) -> None:
    path, pki = os.path.realpath(dest), installed.pki_dir()
    owner = "is the cluster's own" if path in ownership.credentials(pki) else ownership.objection(path, pki)
    if owner:
        raise BallastError(f"dest {dest} {owner}. {ownership.ADVICE}")
    system.require_file_or_nothing(path)
    if not os.path.exists(installed.key_pair("ca")[1]):
        raise BallastError("This host has no key of the cluster's CA. Run the module on a control-plane node that has.")


def _end_of_current(dest: str, holder: Holder, server: str, seconds: int) -> float | None:
    """Return the file's expiry if it serves as it is. Refuse one that holds anything but this user's credential."""
    if not os.path.exists(dest) or not os.path.getsize(dest):
        return None
    found = installed.credentials(dest)
    had, end = holder_of(found.certificate) if found and found.certificate else (None, 0.0)
    if (
        not found
        or not had
        or had.user != holder.user
        or any(load_yaml(system.read_text(dest) or "")[part][1:] for part in ("users", "clusters"))
    ):
        raise BallastError(
            f"{dest} holds something else than a kubeconfig for {holder.user}. Move it away, or choose another dest."
        )
    is_ours = installed.certificates_in(found.ca) == installed.ca_certificate() and found.server == server
    return end if is_ours and had == holder and seconds / 2 < end - time.time() <= seconds + _CLOCK_SLACK else None


def ensure(
    user: str, groups: Sequence[str], valid_for: str, dest: str, server: str | None, *, dry: bool
) -> dict[str, Any]:
    holder, seconds = Holder(user, frozenset(groups)), seconds_in(valid_for)
    holder.check()
    if server and not re.fullmatch(r"https://[^\s/]+\S*", server):
        raise BallastError(f"server is {server!r}. Write it like https://api.example.org:6443.")
    _check_dest(dest)
    cluster = to_neutral(cluster_config.read(access.admin(patience=30)))
    server = server or _shared_server(cluster)
    end = _end_of_current(dest, holder, server, seconds)
    changed = end is None or system.mode_of(dest) != 0o600
    if end is None and not dry:
        renderer = Renderer(Recipe(cluster), installed.identity())
        options = [
            f"--client-name={user}",
            f"--validity-period={seconds}s",
            *(f"--org={name}" for name in sorted(holder.groups)),
        ]
        config = load_yaml(renderer.kubeadm.run("kubeconfig", "user", *options, documents=renderer.documents()).stdout)
        config["clusters"][0]["cluster"]["server"] = server
        system.write(dest, dump_yaml(config), 0o600)
        end = holder_of(base64.b64decode(config["users"][0]["user"]["client-certificate-data"]))[1]
    elif changed and not dry:
        os.chmod(dest, 0o600)
    return {
        "changed": changed,
        "expires": time.strftime("%Y-%m-%dT%H:%M:%SZ", time.gmtime(end or time.time() + seconds)),
    }
