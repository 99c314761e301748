#!/usr/bin/python
# Copyright: the ballast.kubeadm contributors
# GNU General Public License v3.0+ (see COPYING or https://www.gnu.org/licenses/gpl-3.0.txt)

from __future__ import annotations

DOCUMENTATION = r"""
module: etcd_member
short_description: Remove a member from etcd
description:
  - Runs on another member, and refuses if etcd has no quorum or would lose it.
version_added: 0.1.0
author:
  - The ballast.kubeadm contributors (!UNKNOWN)
extends_documentation_fragment:
  - ballast.kubeadm._step
options:
  address:
    description: The host in the member's peer URL. It must match exactly.
    type: str
    required: true
  name:
    description:
      - The member's name. An address may have passed to another member, so both must match.
      - It may be left out only with O(only_unfinished), and then only a member that has never started is removed.
    type: str
  only_unfinished:
    description: Spare the member if it has started and votes.
    type: bool
    default: false
"""

EXAMPLES = r"""
- name: Withdraw what a failed join left in etcd
  ballast.kubeadm.etcd_member:
    name: cp9
    address: 192.0.2.99
    only_unfinished: true
"""

RETURN = r"""
"""

from typing import Any

from ansible.module_utils.basic import AnsibleModule

from ..module_utils._actions.etcd import RemoveMember
from ..module_utils._actions.running import run_as
from ..module_utils._host.jobs import JOB_OPTIONS

OPTIONS: dict[str, Any] = {
    "address": {"type": "str", "required": True},
    "name": {"type": "str"},
    "only_unfinished": {"type": "bool", "default": False},
    **JOB_OPTIONS,
}


def main() -> None:
    run_as(AnsibleModule(argument_spec=OPTIONS, required_if=[("only_unfinished", False, ["name"])]), RemoveMember)


if __name__ == "__main__":
    main()
