#!/usr/bin/python
# Copyright: the ballast.kubeadm contributors
# GNU General Public License v3.0+ (see COPYING or https://www.gnu.org/licenses/gpl-3.0.txt)

from __future__ import annotations

DOCUMENTATION = r"""
module: node_prepare
short_description: Make a host fit to become a node
description:
  - Sets up swap, kernel modules, sysctls, containerd and the Kubernetes programs, writes files and pulls images.
    Each is touched only where it differs.
version_added: 0.1.0
author:
  - The ballast.kubeadm contributors (!UNKNOWN)
extends_documentation_fragment:
  - ballast.kubeadm._step
  - ballast.kubeadm._step.files
options:
  recipe:
    description: What kubeadm renders from, with keys C(cluster) (a ClusterConfiguration whose flags, volumes
      and variables are maps by name), C(kubelet), C(patches) and C(edits).
    type: dict
  source:
    description: Where Kubernetes comes from, with keys C(method) (V(packages) or V(binaries)), C(binaries_url)
      and C(packages_url), and optionally C(key_url) and C(old_signatures).
    type: dict
  containerd:
    description: The whole of containerd's configuration. Without it the runtime is left alone.
    type: dict
  pause_setting:
    description: The path in O(containerd) at which to name kubeadm's pause image.
    type: list
    elements: str
    default: []
  images:
    description: Whose images to pull.
    type: str
    choices:
      - control_plane
      - worker
  node:
    description: The node's C(name), C(address) and C(cri_socket).
    type: dict
    default:
      name: node
      address: ''
  routes_agent:
    description: The program that keeps a routed pod network, to run as a service.
    type: str
  record:
    description: Fields to set in the node's record.
    type: dict
    default: {}
"""

EXAMPLES = r"""
- name: Install only what the other modules need
  ballast.kubeadm.node_prepare:
"""

RETURN = r"""
"""

from typing import Any

from ansible.module_utils.basic import AnsibleModule

from ..module_utils._actions.host import PrepareHost
from ..module_utils._actions.running import run_as
from ..module_utils._files.inventory_files import FILES_OPTION
from ..module_utils._host.jobs import JOB_OPTIONS

OPTIONS: dict[str, Any] = {
    "recipe": {"type": "dict"},
    "source": {"type": "dict"},
    "containerd": {"type": "dict"},
    "pause_setting": {"type": "list", "elements": "str", "default": []},
    "images": {"type": "str", "choices": ["control_plane", "worker"]},
    "node": {"type": "dict", "default": {"name": "node", "address": ""}},
    "routes_agent": {"type": "str"},
    "record": {"type": "dict", "default": {}},
    "files": FILES_OPTION,
    **JOB_OPTIONS,
}


def main() -> None:
    run_as(AnsibleModule(argument_spec=OPTIONS), PrepareHost)


if __name__ == "__main__":
    main()
