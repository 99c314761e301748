"""etcd has no alarm, and takes the largest object that Kubernetes allows."""

from __future__ import annotations

from .._base.errors import BallastError
from .._etcd import quorum
from .._etcd.gateway import Etcd, EtcdError, encode
from .proof import Proof

_LARGEST_BYTES = 1 << 20


def _large_write_problem() -> str:
    """The bulk is in a comparison, so that nothing is stored and no quota is touched."""
    key = encode("ballast/probe")
    compare = {"key": key, "target": "VALUE", "value": encode("x" * _LARGEST_BYTES)}
    try:
        Etcd.of_this_node().call("kv/txn", {"compare": [compare], "success": [{"requestDeleteRange": {"key": key}}]})
    except EtcdError as error:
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
        for alarm in quorum.alarms(Etcd.of_this_node().members()):
            raise BallastError(f"etcd has raised {alarm}.")
        if self._took_large and (problem := _large_write_problem()):
            raise BallastError(f"etcd no longer takes an object of 1 MiB: {problem}")
