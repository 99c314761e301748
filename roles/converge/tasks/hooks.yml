---
- name: "{{ __kubeadm_task.title }}"
  ansible.builtin.include_tasks: "{{ __kubeadm_hook.file }}"
  loop: "{{ __kubeadm_plan.work[__kubeadm_task.wave].get(inventory_hostname, []) }}"
  loop_control:
    loop_var: __kubeadm_hook
    label: "{{ __kubeadm_hook.file }}"
  # After a pause, the step before has not begun it.
  when: __kubeadm_hook.of_step in __kubeadm_step.results | map(attribute='begun', default='')
  vars:
    ballast_node: "{{ __kubeadm_hook.node }}"
    ballast_restarts: "{{ __kubeadm_hook.restarts }}"
