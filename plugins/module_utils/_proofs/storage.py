"""etcd has no alarm, and takes the largest object that Kubernetes allows."""

from __future__ import annotations

import re

from .._base.errors import BallastError
from .._etcd import quorum
from .._etcd.gateway import Etcd, EtcdError, encode
from .proof import Proof, Unproved

_LARGEST_BYTES = 1 << 20
# By etcd's own limit, or by that of its gRPC server, which lies a little higher.
_TOO_LARGE = re.compile("too large|larger than max")


def _large_write_problem() -> str:
    """Say why etcd refuses a large request. The bulk is in a comparison, so nothing is stored and no quota used."""
    key = encode("ballast/probe")
    compare = {"key": key, "target": "VALUE", "value": encode("x" * _LARGEST_BYTES)}
    try:
        Etcd.of_this_node().call("kv/txn", {"compare": [compare], "success": [{"requestDeleteRange": {"key": key}}]})
    except EtcdError as error:
        if not _TOO_LARGE.search(str(error)):
            raise
        return str(error)
    return ""


class Storage(Proof):
    name = "etcd"

    def __init__(self) -> None:
        self._took_large = False

    def record(self) -> None:
        super().record()
        self._took_large = not _large_write_problem()

    def attempt(self) -> None:
        members = Etcd.of_this_node().members()
        if not any(member.version for member in members):
            raise Unproved("No member of etcd reports its status.")
        for alarm in quorum.alarms(members):
            raise BallastError(f"etcd has raised {alarm}.")
        if self._took_large and (problem := _large_write_problem()):
            raise BallastError(f"etcd no longer takes an object of 1 MiB: {problem}")
