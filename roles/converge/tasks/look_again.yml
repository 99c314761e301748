---
- name: Wait for the steps of the earlier run
  ballast.kubeadm.workflow:
    phase: settle

- name: Observe and plan again
  ansible.builtin.import_tasks: survey.yml

- name: Follow the new plan
  ansible.builtin.include_tasks: "{{ __kubeadm_replanned.kind }}.yml"
  loop: "{{ __kubeadm_plan.tasks }}"
  loop_control:
    loop_var: __kubeadm_replanned
    label: "{{ __kubeadm_replanned.title }}"
  vars:
    __kubeadm_task: "{{ __kubeadm_replanned }}"
