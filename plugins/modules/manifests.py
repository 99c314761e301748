#!/usr/bin/python
# Copyright: the ballast.kubeadm contributors
# GNU General Public License v3.0+ (see COPYING or https://www.gnu.org/licenses/gpl-3.0.txt)

from __future__ import annotations

DOCUMENTATION = r"""
module: manifests
short_description: Apply objects on the server side
description:
  - Runs on a control-plane node, which also fetches the URLs. Objects are never deleted, or waited for.
  - Namespaces and definitions go first, and custom resources last. An object that is refused holds back no other.
version_added: 0.1.0
author:
  - The ballast.kubeadm contributors (!UNKNOWN)
extends_documentation_fragment:
  - ballast.kubeadm._step
options:
  manifests:
    description: YAML texts or URLs.
    type: list
    elements: str
    required: true
"""

EXAMPLES = r"""
- name: Make a namespace
  ballast.kubeadm.manifests:
    manifests:
      - "{{ {'apiVersion': 'v1', 'kind': 'Namespace', 'metadata': {'name': 'example'}} | to_json }}"
"""

RETURN = r"""
applied:
  description: The objects that changed.
  type: list
  returned: success
"""

from typing import Any

from ansible.module_utils.basic import AnsibleModule

from ..module_utils._actions.addons import ApplyManifests
from ..module_utils._actions.running import run_as
from ..module_utils._host.jobs import JOB_OPTIONS

OPTIONS: dict[str, Any] = {
    "manifests": {"type": "list", "elements": "str", "required": True, "no_log": True},
    **JOB_OPTIONS,
}


def main() -> None:
    run_as(AnsibleModule(argument_spec=OPTIONS), ApplyManifests)


if __name__ == "__main__":
    main()
