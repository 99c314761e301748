---
- name: List the runs that changed the cluster
  ansible.builtin.import_playbook: ballast.kubeadm.history
