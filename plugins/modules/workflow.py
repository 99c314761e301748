# Copyright: the ballast.kubeadm contributors
# GNU General Public License v3.0+ (see COPYING or https://www.gnu.org/licenses/gpl-3.0.txt)

from __future__ import annotations

DOCUMENTATION = r"""
module: workflow
short_description: Do one phase of a run of the converge role
description:
  - The roles of this collection call this action. It is not meant for your own playbooks, and its options may
    change.
  - The phases of a run share a private folder on the controller, which is encrypted and goes away with the run.
version_added: 0.1.0
author:
  - The ballast.kubeadm contributors (!UNKNOWN)
extends_documentation_fragment:
  - ballast.kubeadm._step.action
options:
  phase:
    description: The phase.
    type: str
    required: true
    choices:
      - begin
      - read_cluster
      - read_node
      - plan
      - lock
      - settle
      - step
      - open_survey
      - clean_up
      - end
      - check_tags
      - pause
      - begin_turn
      - lead
      - read_again
      - go_on
      - verdict
      - sum_up
  operation:
    description: For V(begin) and V(check_tags), the name of the playbook or role.
    type: str
  host:
    description: The host that the task is delegated to.
    type: str
  cluster:
    description: For V(begin_turn), its name.
    type: str
    version_added: 0.3.0
  waits:
    description: For V(pause), whether to wait until the run has heard.
    type: bool
    version_added: 0.3.0
  step:
    description: For V(step), its number in the plan.
    type: str
"""

EXAMPLES = r"""
- name: Make the cluster match the inventory
  ansible.builtin.include_role:
    name: ballast.kubeadm.converge
"""

RETURN = r"""
"""
