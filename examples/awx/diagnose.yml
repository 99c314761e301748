---
- name: Collect what explains a fault
  ansible.builtin.import_playbook: ballast.kubeadm.diagnose
