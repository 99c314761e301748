---
- name: Save a backup
  ansible.builtin.import_playbook: ballast.kubeadm.backup
