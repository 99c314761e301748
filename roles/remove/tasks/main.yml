---
- name: Take out the nodes in kubeadm_remove
  ansible.builtin.import_role:
    name: ballast.kubeadm.converge
  vars:
    converge_operation: remove
