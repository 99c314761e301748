---
- name: Read the cluster
  ballast.kubeadm.workflow:
    phase: read_cluster
    host: "{{ __kubeadm_host }}"
  delegate_to: "{{ __kubeadm_host }}"
  loop: "{{ __kubeadm_run.control_planes }}"
  loop_control:
    loop_var: __kubeadm_host
    break_when: __kubeadm_view.stops | default(false)
  run_once: true
  register: __kubeadm_view

- name: Read the hosts
  ballast.kubeadm.workflow:
    phase: read_node
    host: "{{ __kubeadm_host }}"
  delegate_to: "{{ __kubeadm_host }}"
  delegate_facts: true  # or every later task would look for the host's Python again
  loop: "{{ [inventory_hostname] + __kubeadm_run.outsiders.get(inventory_hostname, []) }}"
  loop_control:
    loop_var: __kubeadm_host

- name: Plan
  ballast.kubeadm.workflow:
    phase: plan
  run_once: true
  register: __kubeadm_plan
