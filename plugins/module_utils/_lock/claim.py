"""A run's claim on a control-plane host. Claims on a majority keep runs apart while there is no API."""

from __future__ import annotations

import time
from typing import Any

from .._base.layout import RUN_DIR
from .._host import system
from .._host.jobs import exclusive
from .._schema.host import Claim

_PATH = f"{RUN_DIR}/claim.json"
_GUARD = f"{RUN_DIR}/claim.lock"
_REMEMBERED_RUNS = 16


def _stored() -> dict[str, Any]:
    return system.read_json(_PATH) or {"holder": "", "expires": 0, "generation": 0}


def read() -> Claim:
    """Read the claim. It expires by this host's monotonic clock alone, and a reboot clears both."""
    stored = _stored()
    is_live = stored["expires"] > time.monotonic()
    return Claim(
        holder=stored["holder"] if is_live else "",
        lapsed="" if is_live else stored["holder"],
        generation=stored["generation"],
        ended=stored.get("ended", []),
    )


def take(holder: str, duration: int) -> Claim:
    """Take or renew the claim unless another run holds it. Returns the claim as it then stands."""
    with exclusive(_GUARD):
        stored = _stored()
        if read().holder in ("", holder):
            generation = stored["generation"] + (stored["holder"] != holder)
            terms = {"holder": holder, "expires": time.monotonic() + duration, "generation": generation}
            ended = [name for name in stored.get("ended", []) if name != holder]
            pause = stored.get("pause") if stored["holder"] == holder else None
            system.write_json(_PATH, {**terms, "ended": ended, "pause": pause})
        return read()


def ask_to_pause(asker: str) -> str:
    """Leave a request for the run that holds the claim, and name that run. No later run sees it."""
    with exclusive(_GUARD):
        holder = read().holder
        if holder and not pause_asked_by():
            system.write_json(_PATH, {**_stored(), "pause": {"by": asker, "heard": False}})
        return holder


def _request() -> dict[str, Any]:
    return (_stored().get("pause") or {}) if read().holder else {}


def pause_asked_by() -> str:
    return str(_request().get("by", ""))


def pause_is_unheard() -> bool:
    return _request().get("heard") is False


def hear_pause(holder: str) -> str:
    """Name whoever has asked this run to pause, and let them know that it has heard."""
    with exclusive(_GUARD):
        asker = pause_asked_by() if read().holder == holder else ""
        if asker:
            system.write_json(_PATH, {**_stored(), "pause": {"by": asker, "heard": True}})
        return asker


def release(holder: str) -> None:
    with exclusive(_GUARD):
        stored = _stored()
        if stored["holder"] == holder:
            ended = [*stored.get("ended", []), holder][-_REMEMBERED_RUNS:]
            system.write_json(_PATH, {**stored, "holder": "", "ended": ended})
