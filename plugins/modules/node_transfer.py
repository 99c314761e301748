#!/usr/bin/python
# Copyright: the ballast.kubeadm contributors
# GNU General Public License v3.0+ (see COPYING or https://www.gnu.org/licenses/gpl-3.0.txt)

from __future__ import annotations

DOCUMENTATION = r"""
module: node_transfer
short_description: Read or write a piece of the node's transfer file
description:
  - Backups travel piece by piece, so memory does not grow with the database and the file stays readable by root alone.
  - A piece of a backup holds keys, so set C(no_log) on the task.
version_added: 0.1.0
author:
  - The ballast.kubeadm contributors (!UNKNOWN)
extends_documentation_fragment:
  - ballast.kubeadm._step.no_check_mode
options:
  state:
    description: What to do with the file.
    type: str
    required: true
    choices: [read, written, absent]
  offset:
    description: Where the piece starts. Writing at 0 empties the file first.
    type: int
    default: 0
  content:
    description: The piece to write, in base64.
    type: str
    default: ''
"""

EXAMPLES = r"""
- name: Delete the transfer file
  ballast.kubeadm.node_transfer:
    state: absent
"""

RETURN = r"""
content:
  description: Up to 4 MiB in base64, and nothing at the end of the file.
  type: str
  returned: when read
"""

import base64
import os
from functools import partial
from typing import Any

from ansible.module_utils.basic import AnsibleModule

from ..module_utils._backup.archive import PIECE
from ..module_utils._base.layout import TRANSFER
from ..module_utils._base.module import finish
from ..module_utils._host import system

OPTIONS: dict[str, Any] = {
    "state": {"type": "str", "required": True, "choices": ["read", "written", "absent"]},
    "offset": {"type": "int", "default": 0},
    "content": {"type": "str", "default": "", "no_log": True},
}


def work(options: dict[str, Any]) -> dict[str, Any]:
    if options["state"] == "absent":
        existed = os.path.exists(TRANSFER)
        system.remove(TRANSFER)
        return {"changed": existed}
    if options["state"] == "written" and not options["offset"]:
        system.create_private(TRANSFER).close()
    with open(TRANSFER, "r+b") as file:
        file.seek(options["offset"])
        if options["state"] == "read":
            return {"content": base64.b64encode(file.read(PIECE)).decode()}
        file.write(base64.b64decode(options["content"]))
    return {"changed": True}


def main() -> None:
    module = AnsibleModule(argument_spec=OPTIONS)
    finish(module, partial(work, module.params))


if __name__ == "__main__":
    main()
