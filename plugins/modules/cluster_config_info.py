#!/usr/bin/python
# Copyright: The ballast.kubeadm contributors
# GNU General Public License v3.0+ (see COPYING or https://www.gnu.org/licenses/gpl-3.0.txt)

from __future__ import annotations

DOCUMENTATION = r"""
module: cluster_config_info
short_description: Read the ClusterConfiguration that kubeadm stores in the cluster
description:
  - Reads ConfigMap C(kube-system/kubeadm-config). Takes no lock.
  - Fails if it is absent, forbidden or unreachable, and says which. It never returns defaults instead.
requirements:
  - PyYAML
seealso:
  - module: ballast.kubeadm.cluster_config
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
- name: Read the stored configuration
  ballast.kubeadm.cluster_config_info:
  register: cluster

- name: Show the version
  ansible.builtin.debug:
    var: cluster.config.kubernetesVersion
"""

RETURN = r"""
config:
  description: The ClusterConfiguration, in the stored API version.
  returned: success
  type: dict
  sample: {"apiVersion": "kubeadm.k8s.io/v1beta4", "kind": "ClusterConfiguration", "kubernetesVersion": "v1.34.3"}
api_version:
  description: The API version of the stored document.
  returned: success
  type: str
  sample: kubeadm.k8s.io/v1beta4
reason:
  description: Why a request failed. One of V(absent), V(forbidden), V(unreachable), V(conflict) and V(refused).
  returned: when a request to the API server fails
  type: str
  sample: forbidden
"""


from ..module_utils._api.operations import run_cluster_config_info
from ..module_utils._api.options import run_module


def main() -> None:
    run_module(run_cluster_config_info, {})


if __name__ == "__main__":
    main()
