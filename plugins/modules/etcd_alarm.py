#!/usr/bin/python
# Copyright: the ballast.kubeadm contributors
# GNU General Public License v3.0+ (see COPYING or https://www.gnu.org/licenses/gpl-3.0.txt)

from __future__ import annotations

DOCUMENTATION = r"""
module: etcd_alarm
short_description: Clear etcd's NOSPACE alarm
description:
  - Runs on a control-plane node, once every member has room again. It fails unless etcd then takes a write.
version_added: 0.2.0
author:
  - The ballast.kubeadm contributors (!UNKNOWN)
extends_documentation_fragment:
  - ballast.kubeadm._step
options: {}
"""

EXAMPLES = r"""
- name: Let etcd take writes again
  ballast.kubeadm.etcd_alarm:
"""

RETURN = r"""
"""

from typing import Any

from ansible.module_utils.basic import AnsibleModule

from ..module_utils._etcd.gateway import Etcd
from ..module_utils._host.jobs import JOB_OPTIONS, Progress, run_step


def work(_progress: Progress) -> dict[str, Any]:
    etcd = Etcd.of_this_node()
    changed = etcd.clear_space_alarms()
    etcd.require_writes(patience=30)
    return {"changed": changed}


def main() -> None:
    run_step(AnsibleModule(argument_spec=JOB_OPTIONS), work)


if __name__ == "__main__":
    main()
