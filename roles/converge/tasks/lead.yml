---
- name: Make the calls
  ansible.builtin.import_tasks: calls.yml

- name: See what follows
  ansible.builtin.include_tasks: "{{ 'lead' if __kubeadm_called.results[-1].calls | default([]) else 'idle' }}.yml"
  vars:
    __kubeadm_title: Act on each cluster
    __kubeadm_calls: "{{ __kubeadm_called.results[-1].calls }}"
