---
# LAB_NAME in the environment selects the lab, as it does for bin/lab.
- name: Remove the disposable hosts from this machine
  hosts: localhost
  gather_facts: false
  vars:
    __kubeadm_lab: "{{ (playbook_dir ~ '/../../bin/lab') | realpath }}"
  tasks:
    - name: Look for the lab
      ansible.builtin.command:
        argv: ["{{ __kubeadm_lab }}", inventory]
      register: __kubeadm_existing
      changed_when: false
      failed_when: __kubeadm_existing.rc != 0 and 'is not up' not in __kubeadm_existing.stderr

    - name: Remove the lab, or what a killed start left of it
      ansible.builtin.command:
        argv: ["{{ __kubeadm_lab }}", down]
      changed_when: __kubeadm_existing.rc == 0
