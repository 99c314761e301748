#!/usr/bin/python
# Copyright: the ballast.kubeadm contributors
# GNU General Public License v3.0+ (see COPYING or https://www.gnu.org/licenses/gpl-3.0.txt)

from __future__ import annotations

DOCUMENTATION = r"""
module: node_evidence
short_description: Read what may explain a fault on one host
description:
  - Returns the state of its units and disks, its components' files and the ends of their logs.
  - Those may hold secrets of the inventory. To get them without, use the playbook C(ballast.kubeadm.diagnose).
version_added: 0.3.0
author:
  - The ballast.kubeadm contributors (!UNKNOWN)
extends_documentation_fragment:
  - ballast.kubeadm._step.read_only
options:
  log_bytes:
    description: How much of each log to return at most.
    type: int
    default: 131072
  cluster:
    description: Also ask the API what is wrong with the Nodes, and with the pods in C(kube-system).
    type: bool
    default: false
"""

EXAMPLES = r"""
- name: Read this host's logs
  ballast.kubeadm.node_evidence:
  register: found
  no_log: true
"""

RETURN = r"""
evidence:
  description: The findings. Their layout may change between releases.
  type: dict
  returned: success
"""

from dataclasses import asdict
from typing import Any

from ansible.module_utils.basic import AnsibleModule

from ..module_utils._base.module import finish
from ..module_utils._observation import evidence

OPTIONS: dict[str, Any] = {
    "log_bytes": {"type": "int", "default": 131072},
    "cluster": {"type": "bool", "default": False},
}


def main() -> None:
    module = AnsibleModule(argument_spec=OPTIONS, supports_check_mode=True)
    size, with_cluster = module.params["log_bytes"], module.params["cluster"]
    finish(module, lambda: {"evidence": asdict(evidence.report(size, with_cluster=with_cluster))})


if __name__ == "__main__":
    main()
