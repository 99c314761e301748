---
- name: Publish the outcome
  ansible.builtin.set_fact:
    kubeadm_outcome: "{{ __kubeadm_plan.stats.kubeadm_outcome | default(omit) }}"
    kubeadm_plan: "{{ __kubeadm_plan.stats.kubeadm_plan | default(omit) }}"
    kubeadm_status: "{{ __kubeadm_plan.stats.kubeadm_status | default(omit) }}"
    kubeadm_diagnosis: "{{ __kubeadm_plan.stats.kubeadm_diagnosis | default(omit) }}"
    kubeadm_history: "{{ __kubeadm_plan.stats.kubeadm_history | default(omit) }}"
    kubeadm_backup: "{{ __kubeadm_plan.stats.kubeadm_backup | default(omit) }}"
    kubeadm_fleet: "{{ __kubeadm_plan.stats.kubeadm_fleet | default(omit) }}"
  run_once: true
