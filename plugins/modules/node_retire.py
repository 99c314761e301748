#!/usr/bin/python
# Copyright: the ballast.kubeadm contributors
# GNU General Public License v3.0+ (see COPYING or https://www.gnu.org/licenses/gpl-3.0.txt)

from __future__ import annotations

DOCUMENTATION = r"""
module: node_retire
short_description: Stop serving the API on a control-plane node that is about to be removed
description:
  - Checks that etcd can spare the member, hands over its leadership and the virtual IP, leaves the balancers,
    and stops everything but etcd.
version_added: 0.1.0
author:
  - The ballast.kubeadm contributors (!UNKNOWN)
extends_documentation_fragment:
  - ballast.kubeadm._step
options:
  also_leaving:
    description: Nodes that go later, and so should not inherit etcd's leadership.
    type: list
    elements: str
    default: []
"""

EXAMPLES = r"""
- name: Stop serving
  ballast.kubeadm.node_retire:
"""

RETURN = r"""
"""

from typing import Any

from ansible.module_utils.basic import AnsibleModule

from ..module_utils._actions.membership import RetireNode
from ..module_utils._actions.running import run_as
from ..module_utils._host.jobs import JOB_OPTIONS

OPTIONS: dict[str, Any] = {"also_leaving": {"type": "list", "elements": "str", "default": []}, **JOB_OPTIONS}


def main() -> None:
    run_as(AnsibleModule(argument_spec=OPTIONS), RetireNode)


if __name__ == "__main__":
    main()
