---
- name: End the run
  ballast.kubeadm.workflow:
    phase: end
  run_once: true
  register: __kubeadm_plan

- name: Conclude
  ansible.builtin.include_tasks: "{{ __kubeadm_plan.tasks[0].kind }}.yml"
