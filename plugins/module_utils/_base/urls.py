"""URLs as they may be shown."""

from __future__ import annotations

import re


def without_password(text: str) -> str:
    return re.sub(r"(?<=://)[^/@\s]+@", "[redacted]@", text)
