"""kubeadm_stop_after: a duration, a time of day, or a date with a time."""

from __future__ import annotations

import re
from datetime import datetime, time, timedelta
from typing import Any

from ...module_utils._base.errors import BallastError

_UNITS = {"d": 86400, "h": 3600, "m": 60, "s": 1, "": 1}
_PART = r"(\d{1,6}(?:\.\d+)?) ?(d|h|m(?:in)?|s|$) ?"


def moment(text: str, started: float) -> float:
    """Return the time after which a run that started then begins no node. A time without a zone is the controller's."""
    if re.fullmatch(f"(?:{_PART}){{1,4}}", text, re.ASCII):
        return started + sum(float(number) * _UNITS[unit[:1]] for number, unit in re.findall(_PART, text))
    if not re.match(r"\d\d?:", text):
        return datetime.fromisoformat(text).timestamp()
    of_day = time.fromisoformat(f"0{text}" if text[1] == ":" else text)
    today = datetime.fromtimestamp(started, of_day.tzinfo).date()
    # The nearest, and not the next: a job that starts just after its window must not get a whole day.
    around = (datetime.combine(today + timedelta(days=days), of_day).timestamp() for days in (-1, 0, 1))
    return min(around, key=lambda each: abs(each - started))


def stop_after(value: Any, where: str) -> str:
    text = str(value).strip().lstrip("\ufeff")
    try:
        datetime.fromtimestamp(moment(text, datetime.now().timestamp())).astimezone()  # as the plan prints it
    except (ValueError, OverflowError):
        raise BallastError(
            f'{where} is {value!r}. Give a duration such as 90m or 1h30m, a time such as "05:00", or a date and '
            'time such as "2027-03-01T05:00+01:00".'
        ) from None
    return text
