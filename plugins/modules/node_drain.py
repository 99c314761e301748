#!/usr/bin/python
# Copyright: the ballast.kubeadm contributors
# GNU General Public License v3.0+ (see COPYING or https://www.gnu.org/licenses/gpl-3.0.txt)

from __future__ import annotations

DOCUMENTATION = r"""
module: node_drain
short_description: Drain nodes, or take our cordon off them
description:
  - Runs on a control-plane node. Pods leave through the eviction API, and an unfinished drain fails.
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
  for_run:
    description: The cordon is a step of this collection's playbooks, so any later run lifts it. Without this, it stays
      until you ask for O(state=schedulable).
    type: bool
    default: false
    version_added: 0.2.0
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

from functools import partial
from typing import Any

from ansible.module_utils.basic import AnsibleModule

from ..module_utils._cluster import drain
from ..module_utils._host import access
from ..module_utils._host.jobs import JOB_OPTIONS, Progress, run_step

OPTIONS: dict[str, Any] = {
    "nodes": {"type": "list", "elements": "str", "required": True},
    "state": {"type": "str", "choices": ["drained", "schedulable"], "default": "drained"},
    "timeout": {"type": "int", "default": 600},
    "bypass_budgets": {"type": "bool", "default": False},
    "delete_unmanaged": {"type": "bool", "default": False},
    "for_run": {"type": "bool", "default": False},
    **JOB_OPTIONS,
}


def work(options: dict[str, Any], progress: Progress) -> dict[str, Any]:
    client = access.admin()
    if options["state"] == "schedulable":
        changes = [drain.uncordon(client, name, for_run=options["for_run"]) for name in options["nodes"]]
        return {"changed": any(changes)}
    drainer = drain.Drain(
        client, options["timeout"], options["bypass_budgets"], options["delete_unmanaged"], progress, options["for_run"]
    )
    return {"changed": True, "deferred": drainer.run(options["nodes"])}


def main() -> None:
    module = AnsibleModule(argument_spec=OPTIONS)
    run_step(module, partial(work, module.params))


if __name__ == "__main__":
    main()
