---
- name: Prepare hosts to become nodes
  ansible.builtin.import_role:
    name: ballast.kubeadm.converge
  vars:
    converge_operation: node
