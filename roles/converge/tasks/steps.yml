---
- name: Step {{ __kubeadm_beat.title }}
  ballast.kubeadm.workflow:
    phase: step
    step: "{{ __kubeadm_work.step }}"
    host: "{{ __kubeadm_work.host }}"
  delegate_to: "{{ __kubeadm_work.host | default(inventory_hostname) }}"
  loop: "{{ __kubeadm_beat.work.get(inventory_hostname, []) }}"
  loop_control:
    loop_var: __kubeadm_work
    label: "{{ __kubeadm_work.title }}"
