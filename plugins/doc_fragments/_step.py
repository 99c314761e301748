# Copyright: the ballast.kubeadm contributors
# GNU General Public License v3.0+ (see COPYING or https://www.gnu.org/licenses/gpl-3.0.txt)

"""Private to this collection."""

from __future__ import annotations


class ModuleDocFragment:
    DOCUMENTATION = r"""
options:
  job_id:
    description: A name for this step. Calling again with the same name attaches to the step if it still runs.
    type: str
  job_wait:
    description: Return C(pending=true) if the step has not ended after this many seconds. By default, wait.
    type: float
  job_age:
    description:
      - Seconds since the first call with this O(job_id), for a caller that calls again when it has lost its connection.
      - The step then runs once at most. Its result is kept for a day, and a host that has restarted since refuses it.
    type: float
  job_until:
    description: Return C(pending=true) as soon as the step's C(progress) holds this line.
    type: str
attributes:
  check_mode:
    description: The playbooks show their plan in check mode, and run no step.
    support: none
  diff_mode:
    description: The plan holds the diffs.
    support: none
notes:
  - Needs root. The step runs detached from the connection, and waits for any other step on the same host.
"""

    READ_ONLY = r"""
options: {}
attributes:
  check_mode:
    description: It changes nothing.
    support: full
  diff_mode:
    description: It changes nothing.
    support: none
notes:
  - Needs root.
"""

    NO_CHECK_MODE = r"""
options: {}
attributes:
  check_mode:
    description: The playbooks do not call it in check mode.
    support: none
  diff_mode:
    description: There is nothing to show.
    support: none
notes:
  - Needs root.
"""

    ACTION = r"""
options: {}
attributes:
  check_mode:
    description: It prints the plan and runs no step.
    support: full
  diff_mode:
    description: The plan then shows each field that changes.
    support: full
"""
