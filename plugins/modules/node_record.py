#!/usr/bin/python
# Copyright: the ballast.kubeadm contributors
# GNU General Public License v3.0+ (see COPYING or https://www.gnu.org/licenses/gpl-3.0.txt)

from __future__ import annotations

DOCUMENTATION = r"""
module: node_record
short_description: Set fields in a node's record
description:
  - The record tells this collection's unfinished work from someone's edit.
version_added: 0.1.0
author:
  - The ballast.kubeadm contributors (!UNKNOWN)
extends_documentation_fragment:
  - ballast.kubeadm._step
options:
  fields:
    description: The fields to set. Null removes one.
    type: dict
    required: true
"""

EXAMPLES = r"""
- name: Forget a hook that an interrupted run still owes
  ballast.kubeadm.node_record:
    fields:
      owed_hook: null
"""

RETURN = r"""
"""

from typing import Any

from ansible.module_utils.basic import AnsibleModule

from ..module_utils._actions.host import UpdateRecord
from ..module_utils._actions.running import run_as
from ..module_utils._host.jobs import JOB_OPTIONS

OPTIONS: dict[str, Any] = {"fields": {"type": "dict", "required": True}, **JOB_OPTIONS}


def main() -> None:
    run_as(AnsibleModule(argument_spec=OPTIONS), UpdateRecord)


if __name__ == "__main__":
    main()
