#!/usr/bin/python
# Copyright: the ballast.kubeadm contributors
# GNU General Public License v3.0+ (see COPYING or https://www.gnu.org/licenses/gpl-3.0.txt)

from __future__ import annotations

DOCUMENTATION = r"""
module: upgrade_stage
short_description: Fetch what an upgrade needs, and restart nothing
description:
  - Puts each version's programs to one side and pulls its images.
version_added: 0.1.0
author:
  - The ballast.kubeadm contributors (!UNKNOWN)
extends_documentation_fragment:
  - ballast.kubeadm._step
options:
  recipes:
    description: For each version, a O(ballast.kubeadm.node_prepare#module:recipe).
    type: list
    elements: dict
    default: []
  source:
    description: Where Kubernetes comes from, with keys C(method) (V(packages) or V(binaries)), C(binaries_url)
      and C(packages_url), and optionally C(key_url) and C(old_signatures).
    type: dict
  control_plane:
    description: Pull the control plane's images too.
    type: bool
    default: false
  snapshot:
    description: Also save a verified etcd snapshot on this node, in place of the last upgrade's.
    type: bool
    default: false
"""

EXAMPLES = r"""
- name: Save a snapshot
  ballast.kubeadm.upgrade_stage:
    snapshot: true
"""

RETURN = r"""
snapshot:
  description: Its path.
  type: str
  returned: with O(snapshot)
"""

from typing import Any

from ansible.module_utils.basic import AnsibleModule

from ..module_utils._actions.action import Result, build
from ..module_utils._actions.etcd import SaveSnapshot
from ..module_utils._actions.upgrade import FetchVersions
from ..module_utils._host.jobs import JOB_OPTIONS, Progress, run_step

OPTIONS: dict[str, Any] = {
    "recipes": {"type": "list", "elements": "dict", "default": []},
    "source": {"type": "dict"},
    "control_plane": {"type": "bool", "default": False},
    "snapshot": {"type": "bool", "default": False},
    **JOB_OPTIONS,
}


def main() -> None:
    module = AnsibleModule(argument_spec=OPTIONS)

    def work(progress: Progress) -> Result:
        fetched = build(FetchVersions, module.params).run(progress) if module.params["recipes"] else {"changed": False}
        return SaveSnapshot().run(progress) if module.params["snapshot"] else fetched

    run_step(module, work)


if __name__ == "__main__":
    main()
