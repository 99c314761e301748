#!/usr/bin/python
# Copyright: the ballast.kubeadm contributors
# GNU General Public License v3.0+ (see COPYING or https://www.gnu.org/licenses/gpl-3.0.txt)

from __future__ import annotations

DOCUMENTATION = r"""
module: node_reset
short_description: Take Kubernetes off this host
description:
  - Removes the node's keys, data, balancer and routes, and keeps packages and images. It does not take the node
    out of etcd or delete its Node.
version_added: 0.1.0
author:
  - The ballast.kubeadm contributors (!UNKNOWN)
extends_documentation_fragment:
  - ballast.kubeadm._step
options: {}
"""

EXAMPLES = r"""
- name: Wipe this node
  ballast.kubeadm.node_reset:
"""

RETURN = r"""
"""

from functools import partial
from typing import Any

from ansible.module_utils.basic import AnsibleModule

from ..module_utils._host.jobs import JOB_OPTIONS, Progress, run_step
from ..module_utils._host.reset import reset

OPTIONS: dict[str, Any] = {**JOB_OPTIONS}


def work(_options: dict[str, Any], _progress: Progress) -> dict[str, Any]:
    return {"changed": reset()}


def main() -> None:
    module = AnsibleModule(argument_spec=OPTIONS)
    run_step(module, partial(work, module.params))


if __name__ == "__main__":
    main()
