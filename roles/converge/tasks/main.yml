---
- name: Observe, plan and act
  become: true
  any_errors_fatal: true
  block:
    - name: Begin
      ballast.kubeadm.workflow:
        phase: begin
        operation: "{{ converge_operation }}"
      run_once: true
      no_log: true
      register: __kubeadm_run

    - name: Observe and plan
      ansible.builtin.import_tasks: survey.yml

    - name: Go on
      ansible.builtin.include_tasks: "{{ __kubeadm_plan.then }}.yml"
