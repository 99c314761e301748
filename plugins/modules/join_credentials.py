#!/usr/bin/python
# Copyright: the ballast.kubeadm contributors
# GNU General Public License v3.0+ (see COPYING or https://www.gnu.org/licenses/gpl-3.0.txt)

from __future__ import annotations

DOCUMENTATION = r"""
module: join_credentials
short_description: Make or revoke what a node needs to join
description:
  - Runs on a control-plane node. The caller chooses the secrets, so none is ever returned.
version_added: 0.1.0
author:
  - The ballast.kubeadm contributors (!UNKNOWN)
extends_documentation_fragment:
  - ballast.kubeadm._step
options:
  state:
    description: V(absent) revokes every token that this collection made, and the certificates uploaded with it.
    type: str
    choices:
      - present
      - absent
    default: present
  token:
    description: The bootstrap token. Required for V(present).
    type: str
  certificate_key:
    description: Also upload the certificates, encrypted with this key.
    type: str
  lifetime:
    description: Seconds until the token expires by itself.
    type: int
    default: 3600
  peers:
    description: Addresses, by node name, at which this node must be able to reach new etcd members.
    type: dict
    default: {}
"""

EXAMPLES = r"""
- name: Revoke leftover join tokens
  ballast.kubeadm.join_credentials:
    state: absent
"""

RETURN = r"""
ca:
  description: The cluster's CA certificate, for the joining node to pin.
  type: str
  returned: with O(state=present)
"""

from typing import Any

from ansible.module_utils.basic import AnsibleModule

from ..module_utils._actions.membership import IssueCredentials, RevokeCredentials
from ..module_utils._actions.running import run_as
from ..module_utils._host.jobs import JOB_OPTIONS

OPTIONS: dict[str, Any] = {
    "state": {"type": "str", "choices": ["present", "absent"], "default": "present"},
    "token": {"type": "str", "no_log": True},
    "certificate_key": {"type": "str", "no_log": True},
    "lifetime": {"type": "int", "default": 3600},
    "peers": {"type": "dict", "default": {}},
    **JOB_OPTIONS,
}


def main() -> None:
    module = AnsibleModule(argument_spec=OPTIONS, required_if=[("state", "present", ["token"])])
    run_as(module, IssueCredentials if module.params["state"] == "present" else RevokeCredentials)


if __name__ == "__main__":
    main()
