#!/usr/bin/python
# Copyright: The ballast.kubeadm contributors
# GNU General Public License v3.0+ (see COPYING or https://www.gnu.org/licenses/gpl-3.0.txt)

from __future__ import annotations

DOCUMENTATION = r"""
module: kubelet_config_info
short_description: Read the KubeletConfiguration that kubeadm stores in the cluster
description:
  - Reads C(kubelet-config), or else C(kubelet-config-X.Y) for the cluster's stored version. Takes no lock.
  - Fails if it is absent, forbidden or unreachable, and says which. It never returns defaults or an older copy instead.
requirements:
  - PyYAML
seealso:
  - module: ballast.kubeadm.kubelet_config
author:
  - The ballast.kubeadm contributors (!UNKNOWN)
extends_documentation_fragment:
  - ballast.kubeadm._api
attributes:
  check_mode:
    support: full
  diff_mode:
    support: N/A
    details: This module changes nothing.
"""

EXAMPLES = r"""
- name: Read the kubelets' shared configuration
  ballast.kubeadm.kubelet_config_info:
  register: kubelet

- name: Show where it is kept
  ansible.builtin.debug:
    msg: "{{ kubelet.name }} sets the cgroup driver to {{ kubelet.config.cgroupDriver }}"
"""

RETURN = r"""
name:
  description: The ConfigMap that was read.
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
reason:
  description: Why a request failed. One of V(absent), V(forbidden), V(unreachable), V(conflict) and V(refused).
  returned: when a request to the API server fails
  type: str
  sample: forbidden
"""


from ..module_utils._api.operations import run_kubelet_config_info
from ..module_utils._api.options import run_module


def main() -> None:
    run_module(run_kubelet_config_info, {})


if __name__ == "__main__":
    main()
