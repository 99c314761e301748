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
      and C(packages_url).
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

from functools import partial
from typing import Any

from ansible.module_utils.basic import AnsibleModule

from ..module_utils._base.trees import dig
from ..module_utils._config.kubeadm_config import Identity
from ..module_utils._files import inventory_files
from ..module_utils._host import prepare
from ..module_utils._host.jobs import JOB_OPTIONS, Progress, run_step
from ..module_utils._kubeadm.render import Recipe, Renderer
from ..module_utils._packages.software import Source
from ..module_utils._pod_network import agent
from ..module_utils._runtime import images

OPTIONS: dict[str, Any] = {
    "recipe": {"type": "dict"},
    "source": {"type": "dict"},
    "containerd": {"type": "dict"},
    "pause_setting": {"type": "list", "elements": "str", "default": []},
    "images": {"type": "str", "choices": ["control_plane", "worker"]},
    "node": {"type": "dict", "default": {"name": "node", "address": ""}},
    "routes_agent": {"type": "str"},
    "record": {"type": "dict", "default": {}},
    "files": inventory_files.FILES_OPTION,
    **JOB_OPTIONS,
}


def work(options: dict[str, Any], progress: Progress) -> dict[str, Any]:
    recipe = Recipe(**options["recipe"]) if options["recipe"] else None
    changes = [prepare.install_prerequisites(runtime=options["containerd"] is not None, progress=progress)]
    changes.append(inventory_files.put_with_record(inventory_files.decode(options["files"]), options["record"]))
    if recipe and options["source"]:
        ipv6 = ":" in (dig(recipe.cluster, "networking", "podSubnet") or "")
        changes.append(prepare.prepare_kernel(keep_swap=recipe.kubelet.get("failSwapOn") is False, ipv6=ipv6))
        changes.append(prepare.install_kubernetes(Source(**options["source"]), recipe.version, progress))
    if recipe:
        renderer = Renderer(recipe, Identity(**options["node"]))
        if options["containerd"] is not None:
            changes.append(prepare.configure_runtime(options["containerd"], options["pause_setting"], renderer))
        if options["images"]:
            wanted = images.needed(renderer, control_plane=options["images"] == "control_plane")
            changes.append(images.pull(wanted, renderer, progress))
    if options["routes_agent"]:
        changes.append(agent.install(options["routes_agent"]))
    return {"changed": any(changes)}


def main() -> None:
    module = AnsibleModule(argument_spec=OPTIONS)
    run_step(module, partial(work, module.params))


if __name__ == "__main__":
    main()
