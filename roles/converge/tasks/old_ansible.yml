---
- name: Check the version of Ansible
  ansible.builtin.fail:
    msg: >-
      This is ansible-core {{ ansible_version.full }}, but ballast.kubeadm needs 2.19 or later. Nothing was changed.
      Upgrade it on the controller, for example with `pip install 'ansible-core>=2.19'`.
  run_once: true
  tags: [always]
