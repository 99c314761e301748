---
- name: Boot hosts for the inventory's version
  ansible.builtin.import_playbook: ballast.kubeadm.lab.create
  vars:
    lab_control_planes: 1
    lab_workers: 1
    lab_versions: ["{{ kubeadm_version }}"]
    lab_prepared: true
