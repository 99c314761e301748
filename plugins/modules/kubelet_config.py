#!/usr/bin/python
# Copyright: The ballast.kubeadm contributors
# GNU General Public License v3.0+ (see COPYING or https://www.gnu.org/licenses/gpl-3.0.txt)

from __future__ import annotations

DOCUMENTATION = r"""
module: kubelet_config
short_description: Patch the KubeletConfiguration that kubeadm stores in the cluster
description:
  - Merges a patch into the kubelet ConfigMap under the lock. If someone else writes first, it reads and merges again.
  - Writes to C(kubelet-config) or C(kubelet-config-X.Y), as the cluster's stored version and its
    C(UnversionedKubeletConfigMap) feature gate say. A C(kubelet-config) beside a versioned ConfigMap is read first,
    so it is patched too.
  - Takes no lock and writes nothing if nothing differs in meaning.
  - The component-config hash is not recomputed, so kubeadm treats the result as supplied by the user.
  - Only the stored document changes, which kubeadm reads at the next join or upgrade. To change running kubelets,
    use the C(ballast.kubeadm.reconfigure) playbook.
options:
  patch:
    description:
      - Fields of KubeletConfiguration. Mappings merge, V(null) deletes a key, and other values replace.
      - Unknown top-level fields are refused.
    type: dict
    default: {}
  migrate:
    description:
      - Copy C(kubelet-config-X.Y) to C(kubelet-config), with a Role and a RoleBinding, as kubeadm 1.25 requires.
      - The feature gate is left as it is.
    type: bool
    default: false
  prune:
    description: Delete the ConfigMaps that RV(stale) would list, with their Roles and RoleBindings.
    type: bool
    default: false
requirements:
  - PyYAML
seealso:
  - module: ballast.kubeadm.kubelet_config_info
  - module: ballast.kubeadm.lock
author:
  - The ballast.kubeadm contributors (!UNKNOWN)
extends_documentation_fragment:
  - ballast.kubeadm._api
  - ballast.kubeadm._api.locking
attributes:
  check_mode:
    support: full
    details: Takes no lock and writes nothing.
  diff_mode:
    support: full
"""

EXAMPLES = r"""
- name: Allow more pods and return one setting to its default
  ballast.kubeadm.kubelet_config:
    patch:
      maxPods: 200
      serializeImagePulls: null

- name: Move to the unversioned name and delete what old upgrades left behind
  ballast.kubeadm.kubelet_config:
    migrate: true
    prune: true
"""

RETURN = r"""
name:
  description: The ConfigMap that holds the configuration. It is RV(write_name) wherever that exists.
  returned: success
  type: str
  sample: kubelet-config
config:
  description: The KubeletConfiguration in that ConfigMap.
  returned: success
  type: dict
  sample: {"apiVersion": "kubelet.config.k8s.io/v1beta1", "kind": "KubeletConfiguration", "maxPods": 200}
write_name:
  description: The name that kubeadm writes to, given the cluster's version and feature gates.
  returned: success
  type: str
  sample: kubelet-config
role:
  description: The Role that lets nodes read RV(name), or null if it is absent.
  returned: when the credentials may read RBAC and list ConfigMaps
  type: str
  sample: kubeadm:kubelet-config
role_binding:
  description: The matching RoleBinding, or null if it is absent.
  returned: when the credentials may read RBAC and list ConfigMaps
  type: str
  sample: kubeadm:kubelet-config
stale:
  description: Kubelet ConfigMaps that kubeadm no longer keeps up to date.
  returned: when the credentials may read RBAC and list ConfigMaps
  type: list
  elements: str
  sample: ["kubelet-config-1.23"]
pruned:
  description: The ConfigMaps that O(prune) deleted.
  returned: success
  type: list
  elements: str
  sample: ["kubelet-config-1.23"]
reason:
  description: Why a request failed. One of V(absent), V(forbidden), V(unreachable), V(conflict) and V(refused).
  returned: when a request to the API server fails
  type: str
  sample: forbidden
"""


from ..module_utils._api.operations import run_kubelet_config
from ..module_utils._api.options import LOCKING, run_module

OPTIONS = {
    **LOCKING,
    "patch": {"type": "dict", "default": {}},
    "migrate": {"type": "bool", "default": False},
    "prune": {"type": "bool", "default": False},
}


def main() -> None:
    run_module(run_kubelet_config, OPTIONS)


if __name__ == "__main__":
    main()
