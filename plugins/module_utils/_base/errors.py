"""The one exception that users see, and the removal of secrets from its text."""

from __future__ import annotations

import re
from collections.abc import Sequence
from typing import Any

_SECRETS = re.compile(
    r"-----BEGIN [A-Z ]*PRIVATE KEY-----.*?(?:-----END [A-Z ]*PRIVATE KEY-----|\Z)"
    r"|\b[a-z0-9]{6}\.(?=[a-z]*[0-9])[a-z0-9]{16}\b"  # a bootstrap token
    r"|(?<!sha256:)\b[0-9a-f]{64}\b"  # a certificate key
    r"|AGE-SECRET-KEY-1\w+"
    r"|\beyJ[\w-]{8,}\.[\w-]+\.[\w-]+"  # a JSON web token
    r"|\bLS0tLS1CRUdJTi[\w+/=]+",  # PEM in base64, as in a kubeconfig
    re.DOTALL,
)


def redact(text: str) -> str:
    """Hide whatever looks like a credential: no_log covers only a module's inputs."""
    return _SECRETS.sub("[redacted]", text)


class BallastError(Exception):
    """A failure to report without a traceback. `details` become fields of the module's result."""

    def __init__(self, message: str, **details: Any) -> None:
        super().__init__(redact(message))
        self.details = details


class Refusal(BallastError):
    """Reasons not to start, found before anything changed."""

    def __init__(self, reasons: Sequence[str]) -> None:
        super().__init__("\n".join(f"- {reason}" for reason in reasons))
        self.reasons = list(map(redact, reasons))
