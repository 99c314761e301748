---
- name: Observe and plan
  ansible.builtin.import_tasks: survey.yml

- name: Act or conclude
  ansible.builtin.include_tasks: "{{ __kubeadm_plan.then }}.yml"
  # One host concludes for all. For each host that includes a file, Ansible forks, and holds several lists of all hosts.
  run_once: "{{ __kubeadm_plan.then | default('') == 'conclude' }}"
