---
- name: Report on the cluster
  ansible.builtin.import_playbook: ballast.kubeadm.status
