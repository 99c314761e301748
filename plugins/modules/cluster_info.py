#!/usr/bin/python
# Copyright: the ballast.kubeadm contributors
# GNU General Public License v3.0+ (see COPYING or https://www.gnu.org/licenses/gpl-3.0.txt)

from __future__ import annotations

DOCUMENTATION = r"""
module: cluster_info
short_description: Read the cluster through a control-plane node
description:
  - Returns the Nodes, the shared configuration, the etcd members and the lock. It writes nothing.
version_added: 0.1.0
author:
  - The ballast.kubeadm contributors (!UNKNOWN)
extends_documentation_fragment:
  - ballast.kubeadm._step.read_only
options:
  version:
    description: If the cluster runs any other version, also look at what would hinder an upgrade.
    type: str
  upgrades:
    description: If the cluster runs another version than O(version), also look at what an upgrade would break.
    type: bool
    default: false
    version_added: 0.3.0
  workloads:
    description: Look at what would hinder a drain in any case.
    type: bool
    default: false
  proxy:
    description: The variables C(http_proxy), C(https_proxy) and C(no_proxy) for what this host fetches, as JSON.
    type: str
    version_added: 0.2.0
  prove:
    description: Also run the proofs that store nothing, and read each kubelet's running configuration.
    type: bool
    default: false
    version_added: 0.2.0
  api_callers:
    description: Return only the pods that are given an address for the API.
    type: bool
    default: false
    version_added: 0.3.0
  history:
    description: Return only the recorded runs.
    type: bool
    default: false
    version_added: 0.3.0
  pod_network:
    description: Return only what tells of the pod network, with these Helm releases, each as C(namespace/name).
    type: list
    elements: str
    version_added: 0.3.0
  manifests:
    description: YAML texts or URLs to compare with the cluster.
    type: list
    elements: str
    default: []
  charts:
    description: The playbooks' own description of Helm charts to compare with the cluster, as JSON with their logins.
    type: str
    version_added: 0.2.0
  helm_url:
    description: Where to fetch Helm for a moment, if a chart must be rendered and the host has none yet.
    type: str
    version_added: 0.3.0
"""

EXAMPLES = r"""
- name: Read the cluster
  ballast.kubeadm.cluster_info:
  register: found
"""

RETURN = r"""
cluster:
  description: The findings, or only C(problem) if this host has no way to the API.
  type: dict
  returned: success
"""

from dataclasses import asdict
from typing import Any

from ansible.module_utils.basic import AnsibleModule

from ..module_utils._base.module import finish
from ..module_utils._host import proxy
from ..module_utils._observation import cluster

OPTIONS: dict[str, Any] = {
    "version": {"type": "str"},
    "upgrades": {"type": "bool", "default": False},
    "workloads": {"type": "bool", "default": False},
    **proxy.PROXY_OPTION,
    "prove": {"type": "bool", "default": False},
    "api_callers": {"type": "bool", "default": False},
    "history": {"type": "bool", "default": False},
    "pod_network": {"type": "list", "elements": "str"},
    "manifests": {"type": "list", "elements": "str", "default": [], "no_log": True},
    "charts": {"type": "str", "no_log": True},
    "helm_url": {"type": "str"},
}


def _report(options: dict[str, Any]) -> dict[str, Any]:
    if options["history"]:
        from ..module_utils._observation import history

        return asdict(history.report())
    if not options["pod_network"]:
        return asdict(cluster.report(options))
    from ..module_utils._observation import pod_network  # each call compiles all that it imports

    return asdict(pod_network.report(options["pod_network"]))


def main() -> None:
    module = AnsibleModule(argument_spec=OPTIONS, supports_check_mode=True)
    proxy.use(module.params["proxy"])
    finish(module, lambda: {"cluster": _report(module.params)})


if __name__ == "__main__":
    main()
