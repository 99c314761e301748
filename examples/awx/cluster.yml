---
- name: Make the cluster match the inventory
  ansible.builtin.import_playbook: ballast.kubeadm.cluster
