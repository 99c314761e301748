---
- name: Observe and plan
  ansible.builtin.import_tasks: survey.yml

- name: Act or conclude
  ansible.builtin.include_tasks: "{{ __kubeadm_plan.then }}.yml"
