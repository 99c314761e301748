#!/usr/bin/python
# Copyright: the ballast.kubeadm contributors
# GNU General Public License v3.0+ (see COPYING or https://www.gnu.org/licenses/gpl-3.0.txt)

from __future__ import annotations

DOCUMENTATION = r"""
module: node_drain
short_description: Drain nodes, or take our cordon off them
description:
  - Runs on a control-plane node. Pods leave through the eviction API, and an unfinished drain fails.
  - The last ready DNS pod stays until another is ready, unless DNS has nowhere else to go.
  - The cordon stays until you ask for O(state=schedulable). No run of the playbooks lifts it.
version_added: 0.1.0
author:
  - The ballast.kubeadm contributors (!UNKNOWN)
extends_documentation_fragment:
  - ballast.kubeadm._step
options:
  nodes:
    description: The names of the nodes.
    type: list
    elements: str
    required: true
  state:
    description: V(schedulable) removes only a cordon that this collection set.
    type: str
    choices:
      - drained
      - schedulable
    default: drained
  timeout:
    description: Seconds that the drain may take.
    type: int
    default: 600
  bypass_budgets:
    description: Delete pods whatever their PodDisruptionBudgets say.
    type: bool
    default: false
  delete_unmanaged:
    description: Also evict pods that no controller would recreate.
    type: bool
    default: false
  delete_emptydir_of:
    description:
      - The StatefulSets, each as C(NAMESPACE/NAME), whose pods may be evicted though their only storage is an emptyDir.
      - Any other such pod stops the drain, unless it is marked safe to evict.
    type: list
    elements: str
    default: []
    version_added: 0.3.0
"""

EXAMPLES = r"""
- name: Let pods back onto this node
  ballast.kubeadm.node_drain:
    nodes: ["{{ node_name }}"]
    state: schedulable
"""

RETURN = r"""
deferred:
  description: The nodes that waited on a budget together, and are schedulable again. Drain them one by one.
  type: list
  returned: when several nodes were drained
"""

from typing import Any

from ansible.module_utils.basic import AnsibleModule

from ..module_utils._actions.cluster import DrainNodes, UncordonNodes
from ..module_utils._actions.running import run_as
from ..module_utils._host.jobs import JOB_OPTIONS

OPTIONS: dict[str, Any] = {
    "nodes": {"type": "list", "elements": "str", "required": True},
    "state": {"type": "str", "choices": ["drained", "schedulable"], "default": "drained"},
    "timeout": {"type": "int", "default": 600},
    "bypass_budgets": {"type": "bool", "default": False},
    "delete_unmanaged": {"type": "bool", "default": False},
    "delete_emptydir_of": {"type": "list", "elements": "str", "default": []},
    **JOB_OPTIONS,
}


def main() -> None:
    module = AnsibleModule(argument_spec=OPTIONS)
    run_as(module, DrainNodes if module.params["state"] == "drained" else UncordonNodes)


if __name__ == "__main__":
    main()
