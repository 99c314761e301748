---
- name: Confirm that the lock is still ours
  ballast.kubeadm.workflow:
    phase: confirm_lock
    wave: "{{ __kubeadm_beat.wave }}"
    host: "{{ __kubeadm_host }}"
  delegate_to: "{{ __kubeadm_host }}"
  loop: "{{ __kubeadm_plan.lock_hosts }}"
  loop_control:
    loop_var: __kubeadm_host
  run_once: true
