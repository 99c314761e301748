#!/usr/bin/python
# Copyright: the ballast.kubeadm contributors
# GNU General Public License v3.0+ (see COPYING or https://www.gnu.org/licenses/gpl-3.0.txt)

from __future__ import annotations

DOCUMENTATION = r"""
module: kubeconfig
short_description: Make a short-lived kubeconfig for a person
description:
  - Runs on a control-plane node, where kubeadm signs a client certificate with the cluster's CA. Such a certificate
    cannot be revoked, so keep it short. It has no rights until you bind a role to its user or to a group.
  - The file stays as it is while it has this user, these groups and this server, and between half and all of
    O(valid_for) left. A file that holds anything else than this user's kubeconfig is never replaced.
version_added: 0.2.0
author:
  - The ballast.kubeadm contributors (!UNKNOWN)
attributes:
  check_mode:
    description: Can run in check mode, and say whether it would change anything.
    support: full
  diff_mode:
    description: Shows no diff, since the file holds a key.
    support: none
options:
  user:
    description: The name by which the cluster knows the holder.
    type: str
    required: true
  groups:
    description: The holder's groups. V(system:masters) is refused.
    type: list
    elements: str
    default: []
  valid_for:
    description: From a minute to a year, such as V(30m), V(8h) or V(7d).
    type: str
    default: 24h
  dest:
    description: The file to write on that node, with mode 0600.
    type: path
    required: true
  server:
    description: The API's URL. By default it is the cluster's endpoint, or this node's own API server where the
      endpoint is a balancer on each node.
    type: str
"""

EXAMPLES = r"""
- name: Make a kubeconfig for the week's on-call engineer
  ballast.kubeadm.kubeconfig:
    user: on-call
    groups: [operators]
    valid_for: 7d
    dest: /root/on-call.conf
"""

RETURN = r"""
expires:
  description: When the certificate ends, in UTC.
  type: str
  returned: success
  sample: "2027-01-08T09:30:00Z"
"""

from functools import partial
from typing import Any

from ansible.module_utils.basic import AnsibleModule

from ..module_utils._base.module import finish
from ..module_utils._pki.user_kubeconfig import ensure

OPTIONS: dict[str, Any] = {
    "user": {"type": "str", "required": True},
    "groups": {"type": "list", "elements": "str", "default": []},
    "valid_for": {"type": "str", "default": "24h"},
    "dest": {"type": "path", "required": True},
    "server": {"type": "str"},
}


def main() -> None:
    module = AnsibleModule(argument_spec=OPTIONS, supports_check_mode=True)
    finish(module, partial(ensure, **module.params, dry=module.check_mode))


if __name__ == "__main__":
    main()
