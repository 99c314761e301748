---
- name: Conclude
  ansible.builtin.import_tasks: conclude.yml

- name: Stop
  ansible.builtin.fail:
    msg: "{{ __kubeadm_plan.failure }}"
  run_once: true
