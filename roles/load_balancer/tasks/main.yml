---
- name: Set up the built-in API endpoint
  ansible.builtin.import_role:
    name: ballast.kubeadm.converge
  vars:
    converge_operation: load_balancer
