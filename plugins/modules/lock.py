#!/usr/bin/python
# Copyright: The ballast.kubeadm contributors
# GNU General Public License v3.0+ (see COPYING or https://www.gnu.org/licenses/gpl-3.0.txt)

from __future__ import annotations

DOCUMENTATION = r"""
module: lock
short_description: Take, renew or release the cluster-wide configuration lock
description:
  - Keeps two runs from changing a kubeadm cluster at once, through Lease C(kube-system/kubeadm-config-lock).
  - Nothing renews the lock in the background. Call the module again with the same O(holder) before O(duration) has
    passed. A renewal reports no change, so a change means that the lock had been lost in between.
  - A lock that is not renewed is taken over by a run that has watched it for its whole duration. Clocks need not agree.
  - kubeadm and kubectl do not honour this lock.
options:
  state:
    description: Whether O(holder) should hold the lock. Another holder's lock is never released.
    type: str
    choices: [acquired, released]
    default: acquired
  holder:
    description:
      - Who holds the lock. Waiting runs show this name. Two runs that give the same name share the lock.
      - Required with O(state=released). Otherwise a unique name is made up and returned.
    type: str
  timeout:
    description:
      - Seconds to wait for another holder before failing.
      - Only a timeout longer than that holder's duration can take over an abandoned lock.
    type: int
    default: 120
  duration:
    description: Seconds without renewal after which another run may take the lock.
    type: int
    default: 60
author:
  - The ballast.kubeadm contributors (!UNKNOWN)
extends_documentation_fragment:
  - ballast.kubeadm._api
attributes:
  check_mode:
    support: full
    details: Does not wait and writes nothing. Warns if another run holds the lock.
  diff_mode:
    support: none
"""

EXAMPLES = r"""
- name: Make two changes with nobody else in between
  block:
    - name: Take the lock
      ballast.kubeadm.lock:
        duration: 300
      register: lock

    - name: Change the API server's flags
      ballast.kubeadm.cluster_config:
        lock_holder: "{{ lock.holder }}"
        patch:
          apiServer:
            extraArgs:
              event-ttl: 2h

    - name: Change the kubelets' settings
      ballast.kubeadm.kubelet_config:
        lock_holder: "{{ lock.holder }}"
        patch:
          containerLogMaxFiles: 10
  always:
    - name: Release the lock
      ballast.kubeadm.lock:
        state: released
        holder: "{{ lock.holder }}"
      when: lock is succeeded
"""

RETURN = r"""
holder:
  description: Who holds the lock afterwards; empty if nobody does. After a timeout, who was in the way.
  returned: success, or a timeout
  type: str
  sample: alice@laptop upgrade
reason:
  description: Why a request failed. One of V(absent), V(forbidden), V(unreachable), V(conflict) and V(refused).
  returned: when a request to the API server fails
  type: str
  sample: forbidden
"""


from ..module_utils._api.operations import run_lock
from ..module_utils._api.options import run_module

OPTIONS = {
    "state": {"type": "str", "choices": ["acquired", "released"], "default": "acquired"},
    "holder": {"type": "str"},
    "timeout": {"type": "int", "default": 120},
    "duration": {"type": "int", "default": 60},
}


def main() -> None:
    run_module(run_lock, OPTIONS, required_if=[("state", "released", ["holder"])])


if __name__ == "__main__":
    main()
