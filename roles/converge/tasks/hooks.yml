---
- name: "{{ __kubeadm_task.title }}"
  ansible.builtin.include_tasks: "{{ __kubeadm_hook.file }}"
  loop: "{{ __kubeadm_plan.work[__kubeadm_task.wave].get(inventory_hostname, []) }}"
  loop_control:
    loop_var: __kubeadm_hook
    label: "{{ __kubeadm_hook.file }}"
  vars:
    ballast_node: "{{ __kubeadm_hook.node }}"
    ballast_restarts: "{{ __kubeadm_hook.restarts }}"
