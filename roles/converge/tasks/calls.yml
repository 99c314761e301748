---
# One cluster's failure must not stop the others. verdict.yml fails for it.
- name: "{{ __kubeadm_title }}"
  ballast.kubeadm.workflow:
    phase: "{{ __kubeadm_call.phase }}"
    host: "{{ __kubeadm_call.host | default(omit) }}"
    step: "{{ __kubeadm_call.step | default(omit) }}"
    waits: "{{ __kubeadm_call.waits | default(omit) }}"
  delegate_to: "{{ __kubeadm_call.host | default(inventory_hostname) }}"
  delegate_facts: true
  loop: "{{ __kubeadm_calls }}"
  loop_control:
    loop_var: __kubeadm_call
    label: "{{ __kubeadm_call.title }}"
    break_when: __kubeadm_call.may_suffice | default(false) and __kubeadm_called.stops | default(false)
  register: __kubeadm_called
  ignore_errors: true
