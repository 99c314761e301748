#!/usr/bin/python
# Copyright: the ballast.kubeadm contributors
# GNU General Public License v3.0+ (see COPYING or https://www.gnu.org/licenses/gpl-3.0.txt)

from __future__ import annotations

DOCUMENTATION = r"""
module: manifests
short_description: Apply objects on the server side
description:
  - Runs on a control-plane node, which also fetches the URLs. Objects are applied in order, and never deleted.
version_added: 0.1.0
author:
  - The ballast.kubeadm contributors (!UNKNOWN)
extends_documentation_fragment:
  - ballast.kubeadm._step
options:
  manifests:
    description: YAML texts or URLs.
    type: list
    elements: str
    required: true
"""

EXAMPLES = r"""
- name: Make a namespace
  ballast.kubeadm.manifests:
    manifests:
      - "{{ {'apiVersion': 'v1', 'kind': 'Namespace', 'metadata': {'name': 'example'}} | to_json }}"
"""

RETURN = r"""
applied:
  description: The objects that changed.
  type: list
  returned: success
"""

from functools import partial
from typing import Any

from ansible.module_utils.basic import AnsibleModule

from ..module_utils._cluster import manifests
from ..module_utils._host import access
from ..module_utils._host.jobs import JOB_OPTIONS, Progress, run_step

OPTIONS: dict[str, Any] = {
    "manifests": {"type": "list", "elements": "str", "required": True, "no_log": True},
    **JOB_OPTIONS,
}


def work(options: dict[str, Any], _progress: Progress) -> dict[str, Any]:
    applied = manifests.converge(access.admin(), options["manifests"], check=False)
    return {"changed": bool(applied), "applied": applied}


def main() -> None:
    module = AnsibleModule(argument_spec=OPTIONS)
    run_step(module, partial(work, module.params))


if __name__ == "__main__":
    main()
