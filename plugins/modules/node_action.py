#!/usr/bin/python
# Copyright: the ballast.kubeadm contributors
# GNU General Public License v3.0+ (see COPYING or https://www.gnu.org/licenses/gpl-3.0.txt)

from __future__ import annotations

DOCUMENTATION = r"""
module: node_action
short_description: Run one action of a plan on this host
description:
  - The playbooks send every step through this module. It is not meant for your own playbooks, and its options may
    change.
version_added: 0.2.0
author:
  - The ballast.kubeadm contributors (!UNKNOWN)
extends_documentation_fragment:
  - ballast.kubeadm._step
options:
  name:
    description: The action's file and class.
    type: str
    required: true
  fields:
    description: The action's fields, as JSON.
    type: str
  proxy:
    description: The variables C(http_proxy), C(https_proxy) and C(no_proxy) for what this host fetches, as JSON.
    type: str
  lock:
    description: The run's lock, which this host confirms first. The keys are C(holder), C(duration), C(has_lease) and
      C(abandoned).
    type: dict
"""

EXAMPLES = r"""
- name: Let etcd take writes again
  ballast.kubeadm.node_action:
    name: etcd.ClearSpaceAlarm
"""

RETURN = r"""
"""

from typing import Any

from ansible.module_utils.basic import AnsibleModule

from ..module_utils._actions.running import run_named
from ..module_utils._host import proxy
from ..module_utils._host.jobs import JOB_OPTIONS

OPTIONS: dict[str, Any] = {
    "name": {"type": "str", "required": True},
    # One text, because no_log would mask each value of a mapping all over the result.
    "fields": {"type": "str", "no_log": True},
    "lock": {"type": "dict"},
    **proxy.PROXY_OPTION,
    **JOB_OPTIONS,
}


def main() -> None:
    module = AnsibleModule(argument_spec=OPTIONS)
    proxy.use(module.params["proxy"])
    run_named(module, module.params["name"], module.params["fields"] or "{}", module.params["lock"])


if __name__ == "__main__":
    main()
