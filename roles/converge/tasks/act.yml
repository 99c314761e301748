---
- name: Act under the lock
  block:
    - name: Take the lock
      ballast.kubeadm.workflow:
        phase: lock
        host: "{{ __kubeadm_host }}"
      delegate_to: "{{ __kubeadm_host }}"
      loop: "{{ __kubeadm_plan.lock_hosts }}"
      loop_control:
        loop_var: __kubeadm_host
      run_once: true
      register: __kubeadm_lock

    - name: Look again, because another run has been here
      ansible.builtin.include_tasks: look_again.yml
      when: __kubeadm_lock.results | selectattr('moved') | length > 0

    - name: Follow the plan
      ansible.builtin.include_tasks: "{{ __kubeadm_beat.kind }}.yml"
      loop: "{{ __kubeadm_plan.beats }}"
      loop_control:
        loop_var: __kubeadm_beat
        label: "{{ __kubeadm_beat.title }}"

  always:
    - name: Find what a stopped run owes
      ballast.kubeadm.workflow:
        phase: clean_up
      run_once: true
      register: __kubeadm_cleanup

    - name: Clean up
      ansible.builtin.include_tasks: "{{ __kubeadm_beat.kind }}.yml"
      loop: "{{ __kubeadm_cleanup.beats }}"
      loop_control:
        loop_var: __kubeadm_beat
        label: "{{ __kubeadm_beat.title }}"

    - name: Release the lock
      ballast.kubeadm.workflow:
        phase: end
      run_once: true
      register: __kubeadm_end

    - name: Publish the outcome
      ansible.builtin.set_stats:
        data: "{{ __kubeadm_end.stats }}"
        aggregate: false
      run_once: true
