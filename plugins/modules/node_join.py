#!/usr/bin/python
# Copyright: the ballast.kubeadm contributors
# GNU General Public License v3.0+ (see COPYING or https://www.gnu.org/licenses/gpl-3.0.txt)

from __future__ import annotations

DOCUMENTATION = r"""
module: node_join
short_description: Join this host to a cluster
description:
  - Runs C(kubeadm join) through blackouts of the endpoint, and finishes an attempt that was interrupted. A host
    that has joined is left alone.
version_added: 0.1.0
author:
  - The ballast.kubeadm contributors (!UNKNOWN)
extends_documentation_fragment:
  - ballast.kubeadm._step
  - ballast.kubeadm._step.enrolment
options:
  endpoint:
    description: The API's host and port.
    type: str
    required: true
  ca_hashes:
    description: Pins for the cluster's CA, as kubeadm takes them.
    type: list
    elements: str
    required: true
  certificate_key:
    description: With the key to the uploaded certificates, the host joins the control plane.
    type: str
  again:
    description: Go through the unfinished phases even if the host seems to have joined.
    type: bool
    default: false
"""

EXAMPLES = r"""
- name: Join as a worker
  ballast.kubeadm.node_join:
    node: {name: "{{ node_name }}", address: "{{ node_address }}"}
    recipe:
      cluster: {kubernetesVersion: "v{{ kubeadm_version }}"}
    endpoint: "{{ api_endpoint }}"
    token: "{{ join_token }}"
    ca_hashes: ["{{ ca_hash }}"]
"""

RETURN = r"""
"""

from typing import Any

from ansible.module_utils.basic import AnsibleModule

from ..module_utils._actions.membership import JoinNode
from ..module_utils._actions.running import run_as
from ..module_utils._host.jobs import JOB_OPTIONS
from ..module_utils._kubeadm.enrolment import ENROLMENT_OPTIONS

OPTIONS: dict[str, Any] = {
    "endpoint": {"type": "str", "required": True},
    "ca_hashes": {"type": "list", "elements": "str", "required": True},
    "certificate_key": {"type": "str", "no_log": True},
    "again": {"type": "bool", "default": False},
    **ENROLMENT_OPTIONS,
    **JOB_OPTIONS,
}


def main() -> None:
    run_as(AnsibleModule(argument_spec=OPTIONS), JoinNode)


if __name__ == "__main__":
    main()
