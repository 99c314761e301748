---
- name: Join the hosts that are not yet nodes
  ansible.builtin.import_role:
    name: ballast.kubeadm.converge
  vars:
    converge_operation: join
