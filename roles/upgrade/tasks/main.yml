---
- name: Upgrade to kubeadm_version
  ansible.builtin.import_role:
    name: ballast.kubeadm.converge
  vars:
    converge_operation: upgrade
