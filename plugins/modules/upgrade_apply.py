#!/usr/bin/python
# Copyright: the ballast.kubeadm contributors
# GNU General Public License v3.0+ (see COPYING or https://www.gnu.org/licenses/gpl-3.0.txt)

from __future__ import annotations

DOCUMENTATION = r"""
module: upgrade_apply
short_description: Move the cluster's shared objects to a version
description:
  - Runs C(kubeadm upgrade apply) for the ConfigMaps, RBAC and add-ons, once every API server runs that version.
    It restarts no static pod.
version_added: 0.1.0
author:
  - The ballast.kubeadm contributors (!UNKNOWN)
extends_documentation_fragment:
  - ballast.kubeadm._step
options:
  version:
    description: The version that the API servers run.
    type: str
    required: true
"""

EXAMPLES = r"""
- name: Bring the add-ons up to the running version
  ballast.kubeadm.upgrade_apply:
    version: "{{ kubeadm_version }}"
"""

RETURN = r"""
"""

from functools import partial
from typing import Any

from ansible.module_utils.basic import AnsibleModule

from ..module_utils._base.versions import Version
from ..module_utils._cluster.upgrade import finish_hop
from ..module_utils._host import access
from ..module_utils._host.jobs import JOB_OPTIONS, Progress, run_step

OPTIONS: dict[str, Any] = {"version": {"type": "str", "required": True}, **JOB_OPTIONS}


def work(options: dict[str, Any], progress: Progress) -> dict[str, Any]:
    finish_hop(access.admin(), Version.parse(options["version"]), progress)
    return {"changed": True}


def main() -> None:
    module = AnsibleModule(argument_spec=OPTIONS)
    run_step(module, partial(work, module.params))


if __name__ == "__main__":
    main()
