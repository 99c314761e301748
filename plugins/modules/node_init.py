#!/usr/bin/python
# Copyright: the ballast.kubeadm contributors
# GNU General Public License v3.0+ (see COPYING or https://www.gnu.org/licenses/gpl-3.0.txt)

from __future__ import annotations

DOCUMENTATION = r"""
module: node_init
short_description: Create a cluster on this host
description:
  - Runs C(kubeadm init), ends it early when it cannot succeed, and finishes an attempt that was interrupted.
    A host that already has a finished cluster is left alone.
version_added: 0.1.0
author:
  - The ballast.kubeadm contributors (!UNKNOWN)
extends_documentation_fragment:
  - ballast.kubeadm._step
  - ballast.kubeadm._step.enrolment
options:
  kube_proxy:
    description: The KubeProxyConfiguration.
    type: dict
    default: {}
  skip_phases:
    description: kubeadm's phases to leave out.
    type: list
    elements: str
    default: []
  state:
    description: The first contents of ConfigMap C(ballast-state).
    type: dict
    default: {}
  lock_holder:
    description: Take the cluster lock under this name as soon as there is an API.
    type: str
"""

EXAMPLES = r"""
- name: Create a single-node cluster
  ballast.kubeadm.node_init:
    node: {name: "{{ node_name }}", address: "{{ node_address }}"}
    recipe:
      cluster: {kubernetesVersion: "v{{ kubeadm_version }}"}
    token: "{{ join_token }}"
"""

RETURN = r"""
"""

from typing import Any

from ansible.module_utils.basic import AnsibleModule

from ..module_utils._actions.membership import InitCluster
from ..module_utils._actions.running import run_as
from ..module_utils._host.jobs import JOB_OPTIONS
from ..module_utils._kubeadm.enrolment import ENROLMENT_OPTIONS

OPTIONS: dict[str, Any] = {
    "kube_proxy": {"type": "dict", "default": {}},
    "skip_phases": {"type": "list", "elements": "str", "default": []},
    "state": {"type": "dict", "default": {}},
    "lock_holder": {"type": "str"},
    **ENROLMENT_OPTIONS,
    **JOB_OPTIONS,
}


def main() -> None:
    run_as(AnsibleModule(argument_spec=OPTIONS), InitCluster)


if __name__ == "__main__":
    main()
