---
- name: Check that the hooks are due
  ballast.kubeadm.workflow:
    phase: gate
    wave: "{{ __kubeadm_beat.wave }}"
    step: "{{ __kubeadm_beat.work[inventory_hostname][0].step }}"
  when: inventory_hostname in __kubeadm_beat.work
  register: __kubeadm_gate

- name: Hooks of step {{ __kubeadm_beat.title }}
  ansible.builtin.include_tasks: "{{ __kubeadm_hook.file }}"
  loop: "{{ __kubeadm_beat.hooks[inventory_hostname] if __kubeadm_gate.applies | default(false) else [] }}"
  loop_control:
    loop_var: __kubeadm_hook
    label: "{{ __kubeadm_hook.file }}"
  vars:
    ballast_node: "{{ __kubeadm_hook.node }}"
