#!/usr/bin/python
# Copyright: the ballast.kubeadm contributors
# GNU General Public License v3.0+ (see COPYING or https://www.gnu.org/licenses/gpl-3.0.txt)

from __future__ import annotations

DOCUMENTATION = r"""
module: node_change
short_description: Change a node in place, and undo the change if it fails
description:
  - kubeadm renders the new files to one side. If they differ in meaning, the node leaves the load balancers,
    hands over etcd leadership, swaps the files and waits for the new processes.
  - A change that does not come up healthy is undone, even if the connection has dropped.
  - It does not begin while a proof cannot be made, unless that proof is in O(waived) or the change is a repair.
version_added: 0.1.0
author:
  - The ballast.kubeadm contributors (!UNKNOWN)
extends_documentation_fragment:
  - ballast.kubeadm._step
  - ballast.kubeadm._step.files
options:
  recipe:
    description: What kubeadm renders from, with keys C(cluster) (a ClusterConfiguration whose flags, volumes
      and variables are maps by name), C(kubelet), C(patches) and C(edits).
    type: dict
    required: true
  replace:
    description: Components to render, and to restart if they differ.
    type: list
    elements: str
    default: []
  restart:
    description: Components to restart in any case.
    type: list
    elements: str
    default: []
  remember:
    description: Components to render only for the node's record.
    type: list
    elements: str
    default: []
  kubelet_flags:
    description: Kubelet flags to set. Null deletes one.
    type: dict
    default: {}
  reissue_serving_certificate:
    description: Issue the API server's certificate anew, with the names in O(recipe).
    type: bool
    default: false
  renew_certificates:
    description: Names that C(kubeadm certs renew) takes.
    type: list
    elements: str
    default: []
  keep_record:
    description: O(recipe) serves only to renew certificates, so leave the node's record and patches as they are.
    type: bool
    default: false
  source:
    description: Also move the node's programs to the version in O(recipe).
      The keys are those of O(ballast.kubeadm.node_prepare#module:source).
    type: dict
  record:
    description: Fields to set in the node's record.
    type: dict
    default: {}
  peers:
    description: On a control-plane node, the URLs of the other API servers.
    type: list
    elements: str
  repair:
    description: The node is broken already, so an undo does not wait long for its health. It restarts without
      regard to the others, and to the proofs that do not hold, only if it is indeed found to be down or cut off.
    type: bool
    default: false
  lock_holder:
    description: Stop unless this run holds the cluster lock.
    type: str
  waived:
    description: Names of proofs that do not judge this change.
    type: list
    elements: str
    default: []
    version_added: 0.2.0
  timeout:
    description: Seconds that a component may take to become ready.
    type: int
    default: 240
"""

EXAMPLES = r"""
- name: Restart the kubelet, and see that it stays up
  ballast.kubeadm.node_change:
    recipe:
      cluster: "{{ found.node.record.cluster }}"
      kubelet: "{{ found.node.record.kubelet }}"
    restart: [kubelet]
"""

RETURN = r"""
restarted:
  description: The components that were restarted.
  type: list
  returned: success
unproved:
  description: The proofs that do not apply, or that did not hold before the change, with the reasons.
  type: list
  returned: when there are such
rolled_back:
  description: Whether the node is healthy on its old files.
  type: bool
  returned: failure after a swap
"""

from typing import Any

from ansible.module_utils.basic import AnsibleModule

from ..module_utils._actions.host import ChangeNode
from ..module_utils._actions.running import run_as
from ..module_utils._files.inventory_files import FILES_OPTION
from ..module_utils._host.jobs import JOB_OPTIONS

OPTIONS: dict[str, Any] = {
    "recipe": {"type": "dict", "required": True},
    "replace": {"type": "list", "elements": "str", "default": []},
    "restart": {"type": "list", "elements": "str", "default": []},
    "remember": {"type": "list", "elements": "str", "default": []},
    "kubelet_flags": {"type": "dict", "default": {}},
    "reissue_serving_certificate": {"type": "bool", "default": False},
    "renew_certificates": {"type": "list", "elements": "str", "default": []},
    "keep_record": {"type": "bool", "default": False},
    "source": {"type": "dict"},
    "record": {"type": "dict", "default": {}},
    "peers": {"type": "list", "elements": "str"},
    "repair": {"type": "bool", "default": False},
    "lock_holder": {"type": "str"},
    "waived": {"type": "list", "elements": "str", "default": []},
    "timeout": {"type": "int", "default": 240},
    "files": FILES_OPTION,
    **JOB_OPTIONS,
}


def main() -> None:
    run_as(AnsibleModule(argument_spec=OPTIONS), ChangeNode)


if __name__ == "__main__":
    main()
