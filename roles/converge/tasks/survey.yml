---
- name: Choose the hosts to ask
  ballast.kubeadm.workflow:
    phase: open_survey
  run_once: true
  register: __kubeadm_survey

- name: Read the cluster
  ballast.kubeadm.workflow:
    phase: read_cluster
    host: "{{ __kubeadm_host }}"
  delegate_to: "{{ __kubeadm_host }}"
  loop: "{{ __kubeadm_survey.control_planes }}"
  loop_control:
    loop_var: __kubeadm_host
  run_once: true

- name: Read the hosts
  ballast.kubeadm.workflow:
    phase: read_node
    host: "{{ __kubeadm_host }}"
  delegate_to: "{{ __kubeadm_host }}"
  delegate_facts: true  # or every later task would look for the host's Python again
  loop: "{{ [inventory_hostname] + __kubeadm_survey.outsiders.get(inventory_hostname, []) }}"
  loop_control:
    loop_var: __kubeadm_host

- name: Plan
  ballast.kubeadm.workflow:
    phase: plan
  run_once: true
  register: __kubeadm_plan

- name: Publish the plan
  ansible.builtin.set_stats:
    data: "{{ __kubeadm_plan.stats }}"
    aggregate: false
  run_once: true

- name: Stop
  ansible.builtin.fail:
    msg: "{{ __kubeadm_plan.failure }}"
  when: __kubeadm_plan.failure != ''
  run_once: true
