---
- name: Create the cluster on one control-plane host
  ansible.builtin.import_role:
    name: ballast.kubeadm.converge
  vars:
    converge_operation: init
