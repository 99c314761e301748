---
# An older Ansible cannot even parse run.yml, so the choice is made while the role is loaded.
- name: Run on a supported Ansible
  ansible.builtin.import_tasks:
    file: "{{ 'run' if ansible_version.full is version('2.19', '>=') else 'old_ansible' }}.yml"
