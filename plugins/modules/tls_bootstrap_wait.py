#!/usr/bin/python
# Copyright: the ballast.kubeadm contributors
# GNU General Public License v3.0+ (see COPYING or https://www.gnu.org/licenses/gpl-3.0.txt)

from __future__ import annotations

DOCUMENTATION = r"""
module: tls_bootstrap_wait
short_description: Wait until a kubelet has really joined
description:
  - Succeeds only when the kubelet's client certificate exists, the API accepts it and the Node is registered.
    The Node need not be Ready.
  - Retries with exponential backoff and jitter while the endpoint is down, and fails early when the kubelet keeps
    dying.
version_added: 0.1.0
author:
  - The ballast.kubeadm contributors (!UNKNOWN)
extends_documentation_fragment:
  - ballast.kubeadm._step.read_only
options:
  timeout:
    description: Seconds to wait.
    type: int
    default: 300
"""

EXAMPLES = r"""
- name: Wait for this node's kubelet
  ballast.kubeadm.tls_bootstrap_wait:
    timeout: 120
"""

RETURN = r"""
stage:
  description: The stage reached, which is one of V(not_started), V(kubelet_running), V(certificate_issued),
    V(certificate_accepted) and V(node_registered).
  type: str
  returned: always
node_name:
  description: The name in the kubelet's certificate, or the one that it will ask for.
  type: str
  returned: always
elapsed:
  description: Seconds waited.
  type: float
  returned: always
cause:
  description: The likely cause.
  type: str
  returned: failure
csr:
  description: The state of the certificate request, if the kubelet is waiting for one.
  type: str
  returned: failure
journal:
  description: The kubelet's latest complaints, without secrets.
  type: list
  returned: failure
"""

from typing import Any

from ansible.module_utils.basic import AnsibleModule

from ..module_utils._base.module import finish
from ..module_utils._kubelet.bootstrap import Bootstrap

OPTIONS: dict[str, Any] = {"timeout": {"type": "int", "default": 300}}


def main() -> None:
    module = AnsibleModule(argument_spec=OPTIONS, supports_check_mode=True)
    finish(module, lambda: Bootstrap().wait(module.params["timeout"]))


if __name__ == "__main__":
    main()
