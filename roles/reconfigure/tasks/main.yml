---
- name: Change the configuration in place
  ansible.builtin.import_role:
    name: ballast.kubeadm.converge
  vars:
    converge_operation: reconfigure
