"""The ways in which a request to the API server fails."""

from __future__ import annotations

from .._base.errors import BallastError


class ApiError(BallastError):
    """`status` is the HTTP status, or 0 without an answer. `explanation` is the server's own message."""

    reason = "refused"
    # The server's names for what went wrong, such as NamespaceTerminating.
    causes: tuple[str, ...] = ()
    # The seconds that it asks for before another try.
    retry_after = 0

    def __init__(self, message: str, status: int = 0, explanation: str = "") -> None:
        super().__init__(message, reason=self.reason, status=status)
        self.status = status
        self.explanation = explanation


class Unreachable(ApiError):
    reason = "unreachable"

    @property
    def is_untrusted(self) -> bool:
        """Say whether a server answered with a certificate that has expired or is not from our CA."""
        return "CERTIFICATE_VERIFY_FAILED" in str(self)


class NotReady(Unreachable):
    """It refused the request, but has not read the RBAC rules yet or is otherwise unready."""


class Forbidden(ApiError):
    reason = "forbidden"


class NotFound(ApiError):
    reason = "absent"


class Conflict(ApiError):
    reason = "conflict"
