---
# Each loop over tasks has a variable of its own, because they nest. The included file knows its task as __kubeadm_task.
- name: Act under the lock
  vars:
    __kubeadm_moved: "{{ __kubeadm_lock.results | selectattr('moved') | length > 0 }}"
    __kubeadm_look_again: [{kind: look_again, title: Another run has been here}]
    __kubeadm_idle: [{kind: idle, title: No step on these hosts}]
    __kubeadm_own_tasks: "{{ __kubeadm_plan.tasks_of.get(inventory_hostname, __kubeadm_idle) }}"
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

    # Each host includes only its own tasks. The first has them all, and the throttle makes its order the one that holds.
    - name: Hear the first host first
      throttle: 1
      block:
        - name: Follow the plan
          ansible.builtin.include_tasks:
            file: "{{ __kubeadm_planned.kind }}.yml"
            apply:
              throttle: "{{ __kubeadm_run.throttle }}"
          loop: "{{ __kubeadm_look_again if __kubeadm_moved else __kubeadm_own_tasks }}"
          loop_control:
            loop_var: __kubeadm_planned
            label: "{{ __kubeadm_planned.title }}"
          vars:
            __kubeadm_task: "{{ __kubeadm_planned }}"
  always:
    - name: End the run
      ballast.kubeadm.workflow:
        phase: clean_up
      run_once: true
      register: __kubeadm_plan

    - name: Clean up and conclude
      ansible.builtin.include_tasks: "{{ __kubeadm_closing.kind }}.yml"
      loop: "{{ __kubeadm_plan.tasks }}"
      loop_control:
        loop_var: __kubeadm_closing
        label: "{{ __kubeadm_closing.title }}"
      vars:
        __kubeadm_task: "{{ __kubeadm_closing }}"
