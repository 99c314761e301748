#!/usr/bin/python
# Copyright: the ballast.kubeadm contributors
# GNU General Public License v3.0+ (see COPYING or https://www.gnu.org/licenses/gpl-3.0.txt)

from __future__ import annotations

DOCUMENTATION = r"""
module: node_reset
short_description: Take Kubernetes off this host
description:
  - Removes the node's keys, data, balancer and routes, with the copies that were set aside. It keeps packages,
    images and the archives of the backup timer. It does not take the node out of etcd or delete its Node.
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

from typing import Any

from ansible.module_utils.basic import AnsibleModule

from ..module_utils._actions.membership import ResetNode
from ..module_utils._actions.running import run_as
from ..module_utils._host.jobs import JOB_OPTIONS

OPTIONS: dict[str, Any] = {**JOB_OPTIONS}


def main() -> None:
    run_as(AnsibleModule(argument_spec=OPTIONS), ResetNode)


if __name__ == "__main__":
    main()
