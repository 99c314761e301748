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

from functools import partial
from typing import Any

from ansible.module_utils.basic import AnsibleModule

from ..module_utils._cluster import state, tokens
from ..module_utils._host import access, reset
from ..module_utils._host.jobs import JOB_OPTIONS, Progress, run_step
from ..module_utils._kubeadm import initialise
from ..module_utils._kubeadm.enrolment import ENROLMENT_OPTIONS, Enrolment, is_finished
from ..module_utils._lock import lease

OPTIONS: dict[str, Any] = {
    "kube_proxy": {"type": "dict", "default": {}},
    "skip_phases": {"type": "list", "elements": "str", "default": []},
    "state": {"type": "dict", "default": {}},
    "lock_holder": {"type": "str"},
    **ENROLMENT_OPTIONS,
    **JOB_OPTIONS,
}


def work(options: dict[str, Any], progress: Progress) -> dict[str, Any]:
    if is_finished():
        return {"changed": False}
    enrolment = Enrolment.from_options(options, control_plane=True)
    if options["start_over"]:
        initialise.set_aside_failed_attempt(enrolment.renderer.recipe.cluster)
        reset.forget_failed_attempt()
    token = {"token": options["token"], "ttl": "10m", "description": tokens.DESCRIPTION}
    initialise.initialise(
        enrolment,
        kube_proxy=options["kube_proxy"],
        token=token,
        skip_phases=options["skip_phases"],
        timeout=options["timeout"],
        progress=progress,
    )
    client = access.admin()
    if options["lock_holder"]:
        lease.acquire(client, options["lock_holder"], timeout=90)
    state.patch(client, options["state"])
    enrolment.end()
    return {"changed": True}


def main() -> None:
    module = AnsibleModule(argument_spec=OPTIONS)
    run_step(module, partial(work, module.params))


if __name__ == "__main__":
    main()
