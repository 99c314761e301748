"""What `diagnose` has fetched from one host."""

from __future__ import annotations

from dataclasses import dataclass

from ...module_utils._schema.evidence import EvidenceReport


@dataclass(frozen=True)
class Evidence(EvidenceReport):
    # By the controller's clock.
    asked: float
    answered: float

    @property
    def clock_lead(self) -> tuple[float, float]:
        """The least and the most by which its clock is ahead of the controller's, however slow the call was."""
        return self.ended - self.answered, self.began - self.asked
