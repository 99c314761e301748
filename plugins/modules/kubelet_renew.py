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

from functools import partial
from typing import Any

from ansible.module_utils.basic import AnsibleModule

from ..module_utils._host.jobs import JOB_OPTIONS, Progress, run_step
from ..module_utils._pki import kubelet_renewal

OPTIONS: dict[str, Any] = {
    "token": {"type": "str", "required": True, "no_log": True},
    "wait": {"type": "bool", "default": True},
    "peers": {"type": "list", "elements": "str"},
    "timeout": {"type": "int", "default": 300},
    **JOB_OPTIONS,
}


def work(options: dict[str, Any], progress: Progress) -> dict[str, Any]:
    kubelet_renewal.renew(
        options["token"], wait=options["wait"], peers=options["peers"], timeout=options["timeout"], progress=progress
    )
    return {"changed": True}


def main() -> None:
    module = AnsibleModule(argument_spec=OPTIONS)
    run_step(module, partial(work, module.params))


if __name__ == "__main__":
    main()
