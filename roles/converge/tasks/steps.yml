---
- name: "{{ __kubeadm_task.title }}"
  ballast.kubeadm.workflow:
    phase: step
    step: "{{ __kubeadm_item.step }}"
    host: "{{ __kubeadm_item.host }}"
  delegate_to: "{{ __kubeadm_item.host | default(inventory_hostname) }}"
  throttle: "{{ __kubeadm_task.width }}"
  loop: "{{ __kubeadm_plan.work[__kubeadm_task.wave].get(inventory_hostname, []) }}"
  loop_control:
    loop_var: __kubeadm_item
    label: "{{ __kubeadm_step.line | default(__kubeadm_item.title) }}"
    break_when: __kubeadm_step.stops | default(false)
  register: __kubeadm_step
