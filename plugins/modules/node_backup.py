#!/usr/bin/python
# Copyright: the ballast.kubeadm contributors
# GNU General Public License v3.0+ (see COPYING or https://www.gnu.org/licenses/gpl-3.0.txt)

from __future__ import annotations

DOCUMENTATION = r"""
module: node_backup
short_description: Pack a backup on a control-plane node
description:
  - Writes the archive to the node's transfer file, from where M(ballast.kubeadm.node_transfer) reads it.
  - It holds a snapshot of etcd, external or not, and other people's static pods.
  - It is not encrypted, and holds every key and Secret. The C(backup) playbook encrypts it before it is stored.
version_added: 0.1.0
author:
  - The ballast.kubeadm contributors (!UNKNOWN)
extends_documentation_fragment:
  - ballast.kubeadm._step
options:
  edits:
    description: Per component, the hand edits that a rebuilt node should get too.
    type: dict
    default: {}
"""

EXAMPLES = r"""
- name: Pack a backup
  ballast.kubeadm.node_backup:
"""

RETURN = r"""
size:
  description: The archive's size in bytes.
  type: int
  returned: success
too_large:
  description: Mounted files, and folders of other people's static pods, that were left out for their size.
  type: list
  returned: success
"""

from typing import Any

from ansible.module_utils.basic import AnsibleModule

from ..module_utils._actions.backup import PackBackup
from ..module_utils._actions.running import run_as
from ..module_utils._host.jobs import JOB_OPTIONS

OPTIONS: dict[str, Any] = {"edits": {"type": "dict", "default": {}}, **JOB_OPTIONS}


def main() -> None:
    run_as(AnsibleModule(argument_spec=OPTIONS), PackBackup)


if __name__ == "__main__":
    main()
