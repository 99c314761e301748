#!/usr/bin/python
# Copyright: the ballast.kubeadm contributors
# GNU General Public License v3.0+ (see COPYING or https://www.gnu.org/licenses/gpl-3.0.txt)

from __future__ import annotations

DOCUMENTATION = r"""
module: run_lock
short_description: Do one control-plane host's part in locking a run
description:
  - A run claims each control-plane host and, once there is an API, holds the Lease of M(ballast.kubeadm.lock).
  - Use that module in your own playbooks.
version_added: 0.1.0
author:
  - The ballast.kubeadm contributors (!UNKNOWN)
extends_documentation_fragment:
  - ballast.kubeadm._step.no_check_mode
options:
  state:
    description: V(idle) waits until no step runs on this host. V(pausing) asks the run that holds it to pause.
    type: str
    required: true
    choices:
      - acquired
      - renewed
      - released
      - idle
      - pausing
  holder:
    description: A name unique to the run.
    type: str
    default: ''
  duration:
    description: Seconds for which the lock outlives its last renewal.
    type: int
    default: 60
  timeout:
    description: Seconds to wait.
    type: float
    default: 0
  lease:
    description: Whether V(acquired) takes the Lease too.
    type: bool
    default: true
  abandoned:
    description: Holders of the Lease that need no waiting for, as RV(abandoned) of an earlier call gave them.
    type: list
    elements: str
    default: []
    version_added: 0.2.0
  history:
    description: What V(renewed) and V(released) also record in the cluster's history, as JSON.
    type: str
    version_added: 0.3.0
"""

EXAMPLES = r"""
- name: Wait until no step runs on this host
  ballast.kubeadm.run_lock:
    state: idle
    timeout: 60
"""

RETURN = r"""
held_by:
  description: That run's name.
  type: str
  returned: when another run holds the lock
generation:
  description: How many runs have claimed this host since it booted.
  type: int
  returned: when acquired
claim:
  description: Who holds the claim on this host.
  type: str
  returned: when renewed or pausing
pause:
  description: Who has asked this run to pause.
  type: str
  returned: when renewed after such a request
heard:
  description: Whether the run has heard the request, or has ended.
  type: bool
  returned: when pausing
lease:
  description: The Lease's count of transitions, or its holder after a renewal. Null without an API.
  type: raw
  returned: when acquired or renewed
lease_problem:
  description: The API's complaint.
  type: str
  returned: when the Lease cannot be read or written
abandoned:
  description: The runs that are known to have ended, though the Lease may name one.
  type: list
  returned: when acquired without the Lease, because of RV(lease_problem)
lease_released:
  description: Whether the API confirmed it.
  type: bool
  returned: when released
history:
  description: Any C(problem) with recording, and the names of the Events that were C(told). Null without a cluster.
  type: dict
  returned: when it tried to record O(history)
"""

from functools import partial
from typing import Any

from ansible.module_utils.basic import AnsibleModule

from ..module_utils._base.module import finish
from ..module_utils._cluster import history
from ..module_utils._lock import run_lock

OPTIONS: dict[str, Any] = {
    "state": {"type": "str", "required": True, "choices": ["acquired", "renewed", "released", "idle", "pausing"]},
    "holder": {"type": "str", "default": ""},
    "duration": {"type": "int", "default": 60},
    "timeout": {"type": "float", "default": 0},
    "lease": {"type": "bool", "default": True},
    "abandoned": {"type": "list", "elements": "str", "default": []},
    "history": {"type": "str"},
}


def _recorded(news: str | None) -> dict[str, Any]:
    return {"history": history.record_from_here(news)} if news else {}


def work(options: dict[str, Any]) -> dict[str, Any]:
    state, holder, duration = options["state"], options["holder"], options["duration"]
    if state == "acquired":
        return run_lock.acquire(
            holder,
            duration=duration,
            timeout=options["timeout"],
            with_lease=options["lease"],
            abandoned=options["abandoned"],
        )
    if state == "renewed":
        renewed = run_lock.renew(holder, duration=duration)
        # Where the Lease cannot be written, more requests would only delay the next renewal.
        return {**renewed, **_recorded(options["history"] if renewed["lease"] == holder else None)}
    if state == "released":
        return {**run_lock.release(holder, options["abandoned"]), **_recorded(options["history"])}
    if state == "pausing":
        return run_lock.pause(holder, options["timeout"])
    return run_lock.await_idle(options["timeout"])


def main() -> None:
    module = AnsibleModule(argument_spec=OPTIONS)
    finish(module, partial(work, module.params))


if __name__ == "__main__":
    main()
