---
- name: Patch and reboot the hosts
  ansible.builtin.import_playbook: ballast.kubeadm.maintain
