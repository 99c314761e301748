---
- name: Build the cluster
  ansible.builtin.import_playbook: ballast.kubeadm.cluster
