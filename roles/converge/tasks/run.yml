---
- name: Observe, plan and act
  become: true
  any_errors_fatal: true
  block:
    - name: Begin
      ballast.kubeadm.workflow:
        phase: begin
        operation: "{{ converge_operation }}"
      run_once: true
      no_log: true
      register: __kubeadm_run

    - name: Take the cluster, or find that there are several
      ansible.builtin.import_tasks: cluster.yml

# It has whichever tags were chosen, so that it runs when they leave out all of the above.
- name: Check that the tags have not left the run out
  ballast.kubeadm.workflow:
    phase: check_tags
    operation: "{{ converge_operation }}"
  run_once: true
  tags: >-
    {{ (['always'] + ansible_run_tags | list) | difference(ansible_skip_tags)
       if ansible_skip_tags or 'all' not in ansible_run_tags else ['never'] }}
