#!/usr/bin/python
# Copyright: the ballast.kubeadm contributors
# GNU General Public License v3.0+ (see COPYING or https://www.gnu.org/licenses/gpl-3.0.txt)

from __future__ import annotations

DOCUMENTATION = r"""
module: node_info
short_description: Read the state of one host
description:
  - Returns files, processes, versions and certificates, and never a key. It installs nothing, and lets kubeadm
    render only into a private temporary folder.
version_added: 0.1.0
author:
  - The ballast.kubeadm contributors (!UNKNOWN)
extends_documentation_fragment:
  - ballast.kubeadm._step.read_only
options:
  files:
    description: Paths to look at, each mapped to whether its text is secret.
    type: dict
    default: {}
  goal:
    description: What kubeadm renders from, with keys C(cluster) (a ClusterConfiguration whose flags, volumes
      and variables are maps by name), C(kubelet), C(patches) and C(edits).
    type: dict
  stored:
    description: Like O(goal), for the configuration that the cluster holds now.
    type: dict
  version:
    description: The Kubernetes version that the inventory asks for.
    type: str
  resolve:
    description: A host name that this host must be able to resolve.
    type: str
  virtual_ip:
    description: An address for which to ask the network who has it, unless this host's keepalived has it already.
    type: str
    version_added: 0.3.0
  upgrade:
    description: Ask the mirrors about an upgrade. The keys are C(source), C(since_minor), C(known), C(repository),
      C(target), C(etcd_repository), C(has_kube_proxy) and C(registry_mirrors).
    type: dict
  install:
    description: On a host that has not joined, ask the mirrors about installing. The keys are C(source) and C(version).
    type: dict
    version_added: 0.2.0
  proxy:
    description: The variables C(http_proxy), C(https_proxy) and C(no_proxy) for what this host fetches, as JSON.
    type: str
    version_added: 0.2.0
  runtime:
    description: Ask containerd about a change. It is JSON with the keys C(config), C(keys) and C(programs).
    type: str
    version_added: 0.3.0
  registries:
    description: For O(upgrade), each registry's C(ca), C(username) and C(password), as JSON.
    type: str
    version_added: 0.3.0
  checks:
    description: The user's own checks to run, as JSON with the keys C(listed) and C(patience).
    type: str
    version_added: 0.3.0
  prove:
    description: Also run this host's proofs that store nothing.
    type: bool
    default: false
    version_added: 0.2.0
  backup_dir:
    description: A folder for backups, of which to say in C(backup_dir_remote) why it is not on a local disk.
    type: str
    version_added: 0.3.0
  census:
    description: Resources, as an encryption configuration names them, whose values in etcd to count by key.
    type: list
    elements: str
    default: []
    version_added: 0.2.0
  dependents:
    description: Kinds of key, as C(kubeadm_keys) names them, for which to list the Secrets or pods that a drop affects.
    type: list
    elements: str
    default: []
    version_added: 0.2.0
  kernel:
    description: For O(thorough), the kernel release that the host is meant to run, or V(any).
    type: str
    version_added: 0.3.0
  thorough:
    description: Also ask which certificates are served and whether a reboot is needed, and read how far etcd's log got.
    type: bool
    default: false
  calendar:
    description: A time, as a systemd timer takes it, to check with this host's systemd.
    type: str
    version_added: 0.2.0
  compare_etcd:
    description: Also have etcd's members hash their data, at one revision.
    type: bool
    default: false
    version_added: 0.2.0
"""

EXAMPLES = r"""
- name: Read this host
  ballast.kubeadm.node_info:
  register: found
"""

RETURN = r"""
node:
  description: The findings. Their layout may grow between releases.
  type: dict
  returned: success
"""

from dataclasses import asdict
from typing import Any

from ansible.module_utils.basic import AnsibleModule

from ..module_utils._base.module import finish
from ..module_utils._host import proxy
from ..module_utils._observation import host

OPTIONS: dict[str, Any] = {
    "files": {"type": "dict", "default": {}},
    "goal": {"type": "dict"},
    "stored": {"type": "dict"},
    "version": {"type": "str"},
    "resolve": {"type": "str"},
    "virtual_ip": {"type": "str"},
    "upgrade": {"type": "dict"},
    "install": {"type": "dict"},
    **proxy.PROXY_OPTION,
    "runtime": {"type": "str", "no_log": True},
    "registries": {"type": "str", "no_log": True},
    "checks": {"type": "str", "no_log": True},
    "prove": {"type": "bool", "default": False},
    "census": {"type": "list", "elements": "str", "default": []},
    "dependents": {"type": "list", "elements": "str", "default": []},
    "calendar": {"type": "str"},
    "backup_dir": {"type": "str"},
    "compare_etcd": {"type": "bool", "default": False},
    "thorough": {"type": "bool", "default": False},
    "kernel": {"type": "str"},
}


def main() -> None:
    module = AnsibleModule(argument_spec=OPTIONS, supports_check_mode=True)
    proxy.use(module.params["proxy"])
    finish(module, lambda: {"node": asdict(host.report(module.params))})


if __name__ == "__main__":
    main()
