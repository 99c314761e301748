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

from typing import Any

from ansible.module_utils.basic import AnsibleModule

from ..module_utils._actions.running import run_as
from ..module_utils._actions.upgrade import FinishHop
from ..module_utils._host.jobs import JOB_OPTIONS

OPTIONS: dict[str, Any] = {"version": {"type": "str", "required": True}, **JOB_OPTIONS}


def main() -> None:
    run_as(AnsibleModule(argument_spec=OPTIONS), FinishHop)


if __name__ == "__main__":
    main()
