---
- name: Renew certificates
  ansible.builtin.import_playbook: ballast.kubeadm.renew_certificates
