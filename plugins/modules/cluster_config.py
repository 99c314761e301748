#!/usr/bin/python
# Copyright: The ballast.kubeadm contributors
# GNU General Public License v3.0+ (see COPYING or https://www.gnu.org/licenses/gpl-3.0.txt)

from __future__ import annotations

DOCUMENTATION = r"""
module: cluster_config
short_description: Patch the ClusterConfiguration that kubeadm stores in the cluster
description:
  - Merges a patch into ConfigMap C(kube-system/kubeadm-config) under the lock, in the API version stored there
    (v1beta2, v1beta3 or v1beta4). If someone else writes first, it reads and merges again.
  - Takes no lock and writes nothing if nothing differs in meaning.
  - Unknown stored fields, other keys, labels and annotations are kept. Comments in the YAML are not.
  - Only the stored document changes, which kubeadm reads at the next join or upgrade. To change running components,
    use the C(ballast.kubeadm.reconfigure) playbook.
options:
  patch:
    description:
      - Fields of ClusterConfiguration. Mappings merge, V(null) deletes a key, and other values replace.
      - C(extraArgs), C(extraVolumes) and C(extraEnvs) may be mappings or lists, and merge by name.
      - Unknown fields, fields that the stored API version lacks, and a change of C(kubernetesVersion) are refused.
    type: dict
    required: true
requirements:
  - PyYAML
seealso:
  - module: ballast.kubeadm.cluster_config_info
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
- name: Set one API server flag and delete another
  ballast.kubeadm.cluster_config:
    patch:
      apiServer:
        extraArgs:
          audit-log-maxage: 30
          profiling: null

- name: Add a volume, leaving the others alone
  ballast.kubeadm.cluster_config:
    patch:
      apiServer:
        extraVolumes:
          - name: audit-log
            hostPath: /var/log/kubernetes
            mountPath: /var/log/kubernetes
            pathType: DirectoryOrCreate

- name: Delete a volume by name
  ballast.kubeadm.cluster_config:
    patch:
      scheduler:
        extraVolumes:
          old-policy: null
"""

RETURN = r"""
config:
  description: The ClusterConfiguration after the patch, in the stored API version.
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


from ..module_utils._api.operations import run_cluster_config
from ..module_utils._api.options import LOCKING, run_module


def main() -> None:
    run_module(run_cluster_config, {**LOCKING, "patch": {"type": "dict", "required": True}})


if __name__ == "__main__":
    main()
