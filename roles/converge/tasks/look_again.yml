---
- name: Wait for the steps of the earlier run
  ballast.kubeadm.workflow:
    phase: settle

- name: Observe and plan again
  ansible.builtin.import_tasks: survey.yml

- name: Hear the first host first
  throttle: 1
  block:
    - name: Follow the new plan
      ansible.builtin.include_tasks:
        file: "{{ __kubeadm_replanned.kind }}.yml"
        apply:
          throttle: "{{ __kubeadm_run.throttle }}"
      loop: "{{ __kubeadm_own_tasks }}"
      loop_control:
        loop_var: __kubeadm_replanned
        label: "{{ __kubeadm_replanned.title }}"
      vars:
        __kubeadm_task: "{{ __kubeadm_replanned }}"
