#!/usr/bin/python
# Copyright: the ballast.kubeadm contributors
# GNU General Public License v3.0+ (see COPYING or https://www.gnu.org/licenses/gpl-3.0.txt)

from __future__ import annotations

DOCUMENTATION = r"""
module: node_balancer
short_description: Run HAProxy and keepalived with a given configuration
description:
  - Installs each service if needed, and reloads it without dropping connections.
  - Fails where someone else has configured that service. It does not check that a virtual IP is free.
version_added: 0.1.0
author:
  - The ballast.kubeadm contributors (!UNKNOWN)
extends_documentation_fragment:
  - ballast.kubeadm._step
options:
  haproxy:
    description: HAProxy's configuration.
    type: str
  keepalived:
    description: keepalived's configuration.
    type: str
"""

EXAMPLES = r"""
- name: Keep the balancer running as it is configured
  ballast.kubeadm.node_balancer:
    haproxy: "{{ found.node.balancer.haproxy.config }}"
"""

RETURN = r"""
"""

from typing import Any

from ansible.module_utils.basic import AnsibleModule

from ..module_utils._actions.host import ConfigureBalancer
from ..module_utils._actions.running import run_as
from ..module_utils._host.jobs import JOB_OPTIONS

OPTIONS: dict[str, Any] = {"haproxy": {"type": "str"}, "keepalived": {"type": "str"}, **JOB_OPTIONS}


def main() -> None:
    run_as(AnsibleModule(argument_spec=OPTIONS), ConfigureBalancer)


if __name__ == "__main__":
    main()
