#!/usr/bin/python
# Copyright: the ballast.kubeadm contributors
# GNU General Public License v3.0+ (see COPYING or https://www.gnu.org/licenses/gpl-3.0.txt)

from __future__ import annotations

DOCUMENTATION = r"""
module: cluster_settings
short_description: Write the shared configuration and record what the inventory owns
description:
  - Runs on a control-plane node, under a lock that the caller holds. A kube-proxy change is rolled out, and undone
    if its pods do not stay up.
version_added: 0.1.0
author:
  - The ballast.kubeadm contributors (!UNKNOWN)
extends_documentation_fragment:
  - ballast.kubeadm._step
options:
  patches:
    description: Merge patches under C(cluster), C(kubelet) and C(kube_proxy).
    type: dict
    default: {}
  owned:
    description: Under the same keys, the paths of the fields that the inventory sets.
    type: dict
    default: {}
  state:
    description: A merge patch for the rest of ConfigMap C(ballast-state).
    type: dict
    default: {}
  lock_holder:
    description: Stop unless this run holds the cluster lock.
    type: str
"""

EXAMPLES = r"""
- name: Finish an interrupted restart of kube-proxy
  ballast.kubeadm.cluster_settings:
    patches:
      kube_proxy: {}
"""

RETURN = r"""
"""

from typing import Any

from ansible.module_utils.basic import AnsibleModule

from ..module_utils._actions.cluster import WriteSettings
from ..module_utils._actions.running import run_as
from ..module_utils._host.jobs import JOB_OPTIONS

OPTIONS: dict[str, Any] = {
    "patches": {"type": "dict", "default": {}},
    "owned": {"type": "dict", "default": {}},
    "state": {"type": "dict", "default": {}},
    "lock_holder": {"type": "str"},
    **JOB_OPTIONS,
}


def main() -> None:
    run_as(AnsibleModule(argument_spec=OPTIONS), WriteSettings)


if __name__ == "__main__":
    main()
