---
- name: Begin the next cluster
  ballast.kubeadm.workflow:
    phase: begin_turn
    cluster: "{{ __kubeadm_part.wave }}"
  run_once: true
  no_log: true
  register: __kubeadm_run

# Only its own hosts go in, so that `run_once` falls to one of them, with that cluster's variables.
- name: "{{ __kubeadm_title }}"
  ansible.builtin.include_tasks: "{{ 'cluster' if inventory_hostname in __kubeadm_run.playing else 'idle' }}.yml"
