---
- name: Take several clusters
  block:
    # As in act.yml. The inner block also keeps a host that Ansible marks as failed twice from skipping the end.
    - name: Hear the first host first
      throttle: 1
      block:
        - name: Take the clusters
          ansible.builtin.include_tasks:
            file: "{{ __kubeadm_part.kind }}.yml"
            apply:
              throttle: "{{ __kubeadm_run.throttle }}"
          loop: "{{ __kubeadm_plan.tasks_of.get(inventory_hostname, [{'kind': 'idle', 'title': 'In no cluster'}]) }}"
          loop_control:
            loop_var: __kubeadm_part
            label: "{{ __kubeadm_part.title }}"
          vars:
            __kubeadm_title: "{{ __kubeadm_part.title }}"
            __kubeadm_calls: "{{ __kubeadm_plan.work[__kubeadm_part.wave].get(inventory_hostname, []) }}"
  always:
    - name: Sum up
      ballast.kubeadm.workflow:
        phase: sum_up
      run_once: true
      register: __kubeadm_plan

    - name: Conclude
      ansible.builtin.import_tasks: conclude.yml

    - name: Stop
      ansible.builtin.fail:
        msg: "{{ __kubeadm_plan.failure }}"
      run_once: true
      when: __kubeadm_plan.failure != '' and not __kubeadm_plan.has_failed
