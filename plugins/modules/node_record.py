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

from functools import partial
from typing import Any

from ansible.module_utils.basic import AnsibleModule

from ..module_utils._host import record
from ..module_utils._host.jobs import JOB_OPTIONS, Progress, run_step

OPTIONS: dict[str, Any] = {"fields": {"type": "dict", "required": True}, **JOB_OPTIONS}


def work(options: dict[str, Any], _progress: Progress) -> dict[str, Any]:
    return {"changed": record.update(**options["fields"])}


def main() -> None:
    module = AnsibleModule(argument_spec=OPTIONS)
    run_step(module, partial(work, module.params))


if __name__ == "__main__":
    main()
