"""The share of requests that an API server fails does not jump. Only a soak lasts long enough to count them."""

from __future__ import annotations

import re
from typing import NamedTuple

from .proof import Disproved, Proof
from .servers import own_server

_COUNTS = re.compile(r"^(apiserver_request_total|authentication_attempts)\{(.*)\} (\S+)$", re.MULTILINE)
_FAILED = re.compile(r'code="(5\d\d|429)"|result="error"')
# Fewer failures may be one client's bad minute.
_FEWEST = 20


class Tally(NamedTuple):
    failed: float
    requests: float

    @classmethod
    def of(cls, metrics: str) -> Tally:
        rows = [(name, bool(_FAILED.search(labels)), float(count)) for name, labels, count in _COUNTS.findall(metrics)]
        counted = [(failed, count) for name, failed, count in rows if failed or name == "apiserver_request_total"]
        return cls(sum(count for failed, count in counted if failed), sum(count for _failed, count in counted))

    @property
    def share(self) -> float:
        return self.failed / max(self.requests, 1)

    def since(self, earlier: Tally) -> Tally:
        return Tally(self.failed - earlier.failed, self.requests - earlier.requests)

    def is_worse_than(self, usual: Tally) -> bool:
        return self.failed >= _FEWEST and self.share > 0.05 + 2 * usual.share


class ErrorRate(Proof):
    name = "errors"
    recovers = False
    stores = False

    def __init__(self) -> None:
        self._usual = Tally(0, 0)
        # From when the new server was first ready, since one that starts fails many requests.
        self._start: Tally | None = None

    def record(self) -> None:
        self._usual = Tally.of(own_server().text("/metrics"))

    def attempt(self) -> None:
        now = Tally.of(own_server().text("/metrics"))
        self._start = self._start or now
        if (new := now.since(self._start)).is_worse_than(self._usual):
            raise Disproved(
                f"The API server has failed {new.failed:.0f} of {new.requests:.0f} requests, where it used to fail "
                f"{self._usual.share:.1%}."
            )
