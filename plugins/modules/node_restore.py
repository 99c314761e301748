#!/usr/bin/python
# Copyright: the ballast.kubeadm contributors
# GNU General Public License v3.0+ (see COPYING or https://www.gnu.org/licenses/gpl-3.0.txt)

from __future__ import annotations

DOCUMENTATION = r"""
module: node_restore
short_description: Do one stage of a restore on a control-plane node
description:
  - Every control-plane node must finish a stage before any starts the next.
  - Without O(recipe), the node's own etcd data becomes a new cluster of one member.
version_added: 0.1.0
author:
  - The ballast.kubeadm contributors (!UNKNOWN)
extends_documentation_fragment:
  - ballast.kubeadm._step
options:
  stage:
    description:
      - V(unpack) turns the transfer file into etcd data, to one side, and V(discard) deletes that again.
      - V(stop) stops the control plane, and V(leave) does so on a node that is to join afresh.
      - V(start) sets the old data aside and starts etcd. V(serve) starts the rest.
      - V(confirm), on one node, takes the lock and checks that there is one cluster whose writes are seen.
    type: str
    required: true
    choices: [unpack, discard, stop, leave, start, serve, confirm]
  backup:
    description: The fingerprint that the plan shows. V(unpack) then refuses any other backup.
    type: str
  members:
    description: The peer URL of every etcd member, by name.
    type: dict
    default: {}
  servers:
    description: The URL of every API server.
    type: list
    elements: str
    default: []
  lock_holder:
    description: A name unique to the run. It also names the new etcd cluster.
    type: str
    default: ''
  now:
    description: Seconds since 1970, the same for every node. The revision bump follows from it.
    type: float
    default: 0
  node:
    description: The node's C(name), C(address) and C(cri_socket).
    type: dict
  recipe:
    description: As O(ballast.kubeadm.node_prepare#module:recipe).
    type: dict
  registration:
    description: As O(ballast.kubeadm.node_join#module:registration).
    type: dict
    default: {}
  record:
    description: Fields to set in the node's record.
    type: dict
    default: {}
  timeout:
    description: Seconds that a component may take to become ready.
    type: int
    default: 240
"""

EXAMPLES = r"""
- name: Delete what a restore that never began has unpacked
  ballast.kubeadm.node_restore:
    stage: discard
"""

RETURN = r"""
"""

from typing import Any

from ansible.module_utils.basic import AnsibleModule

from ..module_utils._actions import backup
from ..module_utils._actions.action import Action
from ..module_utils._actions.running import run_as
from ..module_utils._host.jobs import JOB_OPTIONS

STAGES = ["unpack", "discard", "stop", "leave", "start", "serve", "confirm"]
OPTIONS: dict[str, Any] = {
    "stage": {"type": "str", "required": True, "choices": STAGES},
    "backup": {"type": "str"},
    "members": {"type": "dict", "default": {}},
    "servers": {"type": "list", "elements": "str", "default": []},
    "lock_holder": {"type": "str", "default": ""},
    "now": {"type": "float", "default": 0},
    "node": {"type": "dict"},
    "recipe": {"type": "dict"},
    "registration": {"type": "dict", "default": {}},
    "record": {"type": "dict", "default": {}},
    "timeout": {"type": "int", "default": 240},
    **JOB_OPTIONS,
}
ACTIONS: dict[str, type[Action]] = {
    "unpack": backup.UnpackBackup,
    "discard": backup.DiscardBackup,
    "stop": backup.StopControlPlane,
    "leave": backup.StopControlPlane,
    "start": backup.StartEtcd,
    "serve": backup.StartControlPlane,
    "confirm": backup.ConfirmRestore,
}


def main() -> None:
    module = AnsibleModule(argument_spec=OPTIONS)
    options = module.params
    node = {name: options[name] for name in ("node", "recipe", "registration", "record")} if options["recipe"] else None
    run_as(module, ACTIONS[options["stage"]], node=node, to_rejoin=options["stage"] == "leave")


if __name__ == "__main__":
    main()
