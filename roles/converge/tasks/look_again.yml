---
- name: Wait for the steps of the earlier run
  ballast.kubeadm.workflow:
    phase: settle

- name: Observe and plan again
  ansible.builtin.import_tasks: survey.yml
