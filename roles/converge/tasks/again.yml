---
- name: Begin the next round
  ballast.kubeadm.workflow:
    phase: open_survey
  run_once: true

- name: Observe and plan again
  ansible.builtin.import_tasks: survey.yml

- name: Hear the first host first
  throttle: 1
  block:
    - name: Follow the next round
      ansible.builtin.include_tasks:
        file: "{{ __kubeadm_later.kind }}.yml"
        apply:
          throttle: "{{ __kubeadm_run.throttle }}"
      loop: "{{ __kubeadm_own_tasks }}"
      loop_control:
        loop_var: __kubeadm_later
        label: "{{ __kubeadm_later.title }}"
      vars:
        __kubeadm_task: "{{ __kubeadm_later }}"
