---
- name: Remove the hosts
  ansible.builtin.import_playbook: ballast.kubeadm.lab.destroy
