#!/usr/bin/python
# Copyright: the ballast.kubeadm contributors
# GNU General Public License v3.0+ (see COPYING or https://www.gnu.org/licenses/gpl-3.0.txt)

from __future__ import annotations

DOCUMENTATION = r"""
module: node_objects
short_description: Bring Node objects in line with the inventory
description:
  - Runs on a control-plane node. Labels and taints that others set are left alone.
version_added: 0.1.0
author:
  - The ballast.kubeadm contributors (!UNKNOWN)
extends_documentation_fragment:
  - ballast.kubeadm._step
options:
  marks:
    description: By node name, its C(labels), its C(taints), the C(reserved) keys of the control-plane taints,
      and whether to C(lift) those.
    type: dict
    default: {}
  cri_sockets:
    description: By node name, the runtime socket to note on a Node that lacks it.
    type: dict
    default: {}
  delete:
    description: Nodes to delete.
    type: list
    elements: str
    default: []
  pod_subnet:
    description: Publish the table of a routed pod network with this range.
    type: str
  await_ready:
    description: Nodes that must become Ready.
    type: list
    elements: str
    default: []
  timeout:
    description: Seconds to keep trying.
    type: int
    default: 300
"""

EXAMPLES = r"""
- name: Wait for this node
  ballast.kubeadm.node_objects:
    await_ready: ["{{ node_name }}"]
"""

RETURN = r"""
"""

from typing import Any

from ansible.module_utils.basic import AnsibleModule

from ..module_utils._actions.cluster import UpdateNodes
from ..module_utils._actions.running import run_as
from ..module_utils._host.jobs import JOB_OPTIONS

OPTIONS: dict[str, Any] = {
    "marks": {"type": "dict", "default": {}},
    "cri_sockets": {"type": "dict", "default": {}},
    "delete": {"type": "list", "elements": "str", "default": []},
    "pod_subnet": {"type": "str"},
    "await_ready": {"type": "list", "elements": "str", "default": []},
    "timeout": {"type": "int", "default": 300},
    **JOB_OPTIONS,
}


def main() -> None:
    run_as(AnsibleModule(argument_spec=OPTIONS), UpdateNodes)


if __name__ == "__main__":
    main()
