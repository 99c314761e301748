"""What AWX's own variables say of a job."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any

from ...module_utils._base.errors import Refusal

_ADVICE = (
    "A sliced job sees only part of the inventory, and so of the cluster. Set Job Slicing to 1 in the template, and "
    "launch that again."
)


def require_whole_inventory(variable: Callable[[str], Any]) -> None:
    """Refuse a slice of a job.

    AWX 24 gives a playbook no count of slices. But it runs them in a workflow job with the job template's own name.
    """
    if str(variable("awx_job_slice_count") or 1) not in ("0", "1"):
        raise Refusal([f"This AWX job is a slice, since awx_job_slice_count is over 1. {_ADVICE}"])
    template = variable("awx_job_template_name")
    if template and template == variable("awx_workflow_job_name"):
        raise Refusal(
            [
                f"This AWX job is a slice, since its workflow has the name of its job template. {_ADVICE} "
                "If it is not sliced, rename the workflow."
            ]
        )
