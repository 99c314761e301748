#!/usr/bin/python
# Copyright: the ballast.kubeadm contributors
# GNU General Public License v3.0+ (see COPYING or https://www.gnu.org/licenses/gpl-3.0.txt)

from __future__ import annotations

DOCUMENTATION = r"""
module: kubelet_renew
short_description: Have the kubelet ask for a new client certificate
description:
  - Repeats the TLS bootstrap under the node's own name, even if the old certificate has expired. The key never
    leaves the node. On failure the old certificate is put back.
version_added: 0.1.0
author:
  - The ballast.kubeadm contributors (!UNKNOWN)
extends_documentation_fragment:
  - ballast.kubeadm._step
options:
  token:
    description: A bootstrap token, as from M(ballast.kubeadm.join_credentials).
    type: str
    required: true
  wait:
    description: With V(false), only start the kubelet, for when the API needs its static pods. Call again afterwards.
    type: bool
    default: true
  peers:
    description: On a control-plane node, the URLs of the other API servers. The kubelet is then restarted only if
      the rest can carry the cluster, and must keep the static pods.
    type: list
    elements: str
    version_added: 0.2.0
  timeout:
    description: Seconds to wait for the certificate.
    type: int
    default: 300
"""

EXAMPLES = r"""
- name: Renew the kubelet's certificate
  ballast.kubeadm.kubelet_renew:
    token: "{{ join_token }}"
"""

RETURN = r"""
"""

from typing import Any

from ansible.module_utils.basic import AnsibleModule

from ..module_utils._actions.host import RenewKubelet
from ..module_utils._actions.running import run_as
from ..module_utils._host.jobs import JOB_OPTIONS

OPTIONS: dict[str, Any] = {
    "token": {"type": "str", "required": True, "no_log": True},
    "wait": {"type": "bool", "default": True},
    "peers": {"type": "list", "elements": "str"},
    "timeout": {"type": "int", "default": 300},
    **JOB_OPTIONS,
}


def main() -> None:
    run_as(AnsibleModule(argument_spec=OPTIONS), RenewKubelet)


if __name__ == "__main__":
    main()
