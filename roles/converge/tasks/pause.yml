---
- name: Ask the run to pause
  ballast.kubeadm.workflow:
    phase: pause
    host: "{{ __kubeadm_host }}"
    waits: "{{ __kubeadm_host == __kubeadm_plan.lock_hosts[-1] }}"
  delegate_to: "{{ __kubeadm_host }}"
  loop: "{{ __kubeadm_plan.lock_hosts }}"
  loop_control:
    loop_var: __kubeadm_host
  run_once: true

- name: Conclude
  ansible.builtin.import_tasks: conclude.yml
