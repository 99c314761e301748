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
    version_added: 0.2.0
  upgrade:
    description: Ask the mirrors about an upgrade. The keys are C(source), C(since_minor), C(known), C(repository)
      and C(registry_mirrors).
    type: dict
  install:
    description: On a host that has not joined, ask the mirrors about installing. The keys are C(source) and C(version).
    type: dict
    version_added: 0.2.0
  proxy:
    description: The variables C(http_proxy), C(https_proxy) and C(no_proxy) for what this host fetches, as JSON.
    type: str
    version_added: 0.2.0
  prove:
    description: Also run this host's proofs that store nothing.
    type: bool
    default: false
    version_added: 0.2.0
  backup_dir:
    description: A folder for backups, of which to say in C(backup_dir_remote) why it is not on a local disk.
    type: str
    version_added: 0.2.0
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

from contextlib import suppress
from functools import partial
from typing import Any

from ansible.module_utils.basic import AnsibleModule

from ..module_utils._base import quick_start  # noqa: F401  # pylint: disable=unused-import

# isort: split
from ..module_utils._backup import disks, timer
from ..module_utils._balancer import virtual_ip
from ..module_utils._base.layout import ETCD
from ..module_utils._base.module import finish
from ..module_utils._base.versions import Version
from ..module_utils._etcd.gateway import Etcd, EtcdError
from ..module_utils._host import installed, observe, probes, proxy
from ..module_utils._kubeadm.render import Recipe
from ..module_utils._kubelet import static_pods
from ..module_utils._packages import staging
from ..module_utils._packages.software import Source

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
    "prove": {"type": "bool", "default": False},
    "census": {"type": "list", "elements": "str", "default": []},
    "dependents": {"type": "list", "elements": "str", "default": []},
    "calendar": {"type": "str"},
    "backup_dir": {"type": "str"},
    "compare_etcd": {"type": "bool", "default": False},
    "thorough": {"type": "bool", "default": False},
    "kernel": {"type": "str"},
}


def _source(asked: dict[str, Any], found: dict[str, Any]) -> Source:
    return Source(**{**asked["source"], "method": found["install_method"] or asked["source"]["method"]})


def _look_closer(options: dict[str, Any], found: dict[str, Any]) -> None:
    """Most runs ask for none of this, and so need not load it."""
    from ..module_utils._etcd import census, damage, etcd_data
    from ..module_utils._host import boot
    from ..module_utils._keys import dependents
    from ..module_utils._pki import certificate_use
    from ..module_utils._proofs import read_only

    if options["thorough"]:
        found["outdated_certificate_users"] = certificate_use.outdated(static_pods.running())
        found["etcd_commit"] = etcd_data.commit_index(installed.etcd_data_dir())
        found.update(boot.observe(options["kernel"] or ""))
    if options["compare_etcd"] and installed.flags(ETCD):
        found["etcd_says_damaged"] = damage.is_said_in_log()
        with suppress(EtcdError):
            found["etcd_members"] = damage.compare(Etcd.of_this_node())
    if options["prove"] and found["kubelet_certificate"]:
        found["failed_proofs"] = read_only.on_this_host(serves_api=found["api_ready"])
    if options["census"]:
        with suppress(EtcdError):  # the planner refuses what it cannot know to be safe
            found["census"] = census.count(Etcd.of_this_node(), installed.etcd_prefix(), options["census"])
    if options["dependents"]:
        found["dependents"] = dependents.find(options["dependents"])


def work(options: dict[str, Any]) -> dict[str, Any]:
    found = observe.observe(options["files"])
    has_joined = found["kubelet_certificate"] or (installed.is_etcd_host() and found["record"].get("written"))
    found["resolves"] = not options["resolve"] or probes.resolves(options["resolve"])
    found["virtual_ip"] = virtual_ip.observe(options["virtual_ip"]) if options["virtual_ip"] else {}
    if options["calendar"]:
        found["calendar_error"] = timer.calendar_error(options["calendar"])
    if options["backup_dir"]:
        found["backup_dir_remote"] = disks.why_not_local(options["backup_dir"])
    if any(options[name] for name in ("thorough", "compare_etcd", "prove", "census", "dependents")):
        _look_closer(options, found)
    if options["goal"] and has_joined:
        goal = Recipe(**options["goal"])
        stored = Recipe(**options["stored"]) if options["stored"] else goal
        found["rendered"] = observe.renderings(
            found, goal, stored, Version.parse(options["version"] or str(goal.version))
        )
    if options["install"] and not has_joined:
        asked = options["install"]
        found["mirror"] = staging.survey_newcomer(_source(asked, found), Version.parse(asked["version"]))
    if options["upgrade"] and has_joined:
        asked = options["upgrade"]
        known = [Version.parse(version) for version in asked["known"]]
        found["mirror"] = staging.survey(
            _source(asked, found),
            **{
                **{key: asked[key] for key in ("since_minor", "repository", "registry_mirrors")},
                "known": known,
                "etcd_repository": asked.get("etcd_repository", ""),
                "target": Version.parse(options["version"]),
            },
        )
    return {"node": found}


def main() -> None:
    module = AnsibleModule(argument_spec=OPTIONS, supports_check_mode=True)
    proxy.use(module.params["proxy"])
    finish(module, partial(work, module.params))


if __name__ == "__main__":
    main()
