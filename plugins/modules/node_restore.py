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

from functools import partial
from typing import Any

from ansible.module_utils.basic import AnsibleModule

from ..module_utils._backup import restore, restored
from ..module_utils._base.errors import BallastError
from ..module_utils._host import installed
from ..module_utils._host.jobs import JOB_OPTIONS, Progress, run_step
from ..module_utils._kubeadm.enrolment import Enrolment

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


def work(options: dict[str, Any], progress: Progress) -> dict[str, Any]:
    stage, members, holder, now = (options[name] for name in ("stage", "members", "lock_holder", "now"))
    enrolment = Enrolment.from_options(options, control_plane=True) if options["recipe"] else None
    if stage == "unpack":
        if enrolment is None:
            raise BallastError("Stage unpack needs the options recipe and node. Give both.")
        restore.unpack(enrolment, members, planned=options["backup"], token=holder, now=now, progress=progress)
    elif stage == "discard":
        restore.discard()
    elif stage in ("stop", "leave"):
        restore.stop("restore" if stage == "stop" else "join")
    elif stage == "start" and enrolment:
        restore.start_from_backup(enrolment, members)
    elif stage == "start":
        restore.start_from_own_data(holder, now)
    elif stage == "serve":
        restore.serve(enrolment, options["timeout"], progress)
    else:
        restored.confirm(members=members, servers=options["servers"], holder=holder, now=now, progress=progress)
        if enrolment is None:
            restored.forget_lost_members(installed.identity().name)
    return {"changed": True}


def main() -> None:
    module = AnsibleModule(argument_spec=OPTIONS)
    run_step(module, partial(work, module.params))


if __name__ == "__main__":
    main()
