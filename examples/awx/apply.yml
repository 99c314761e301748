---
# kubeadm_plan is the artifact of the workflow's plan job. Without it, this playbook refuses to run.
- name: Follow the approved plan, and no other
  ansible.builtin.import_playbook: ballast.kubeadm.cluster
  vars:
    kubeadm_expect_plan: "{{ kubeadm_plan.digest }}"
