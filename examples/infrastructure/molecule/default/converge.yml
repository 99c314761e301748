---
- name: Run what production runs
  ansible.builtin.import_playbook: ../../site.yml
