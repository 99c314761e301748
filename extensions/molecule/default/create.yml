---
- name: Boot three control-plane hosts and two workers, all blank
  ansible.builtin.import_playbook: ballast.kubeadm.lab.create
