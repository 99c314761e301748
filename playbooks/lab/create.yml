---
# LAB_NAME in the environment selects the lab, as it does for bin/lab. Its inventory is
# /var/lib/ballast-lab/NAME/inventory. Set lab_control_planes, lab_workers, lab_versions (a list)
# and lab_prepared to change what `bin/lab up` boots.
- name: Boot disposable hosts on this machine
  hosts: localhost
  gather_facts: false
  vars:
    __kubeadm_lab: "{{ (playbook_dir ~ '/../../bin/lab') | realpath }}"
    __kubeadm_lab_name: "{{ lookup('ansible.builtin.env', 'LAB_NAME') or 'default' }}"
  tasks:
    - name: Look for the lab
      ansible.builtin.command:
        argv: ["{{ __kubeadm_lab }}", inventory]
      register: __kubeadm_existing
      changed_when: false
      failed_when: __kubeadm_existing.rc != 0 and 'is not up' not in __kubeadm_existing.stderr

    - name: Boot the hosts, which takes minutes on first use
      ansible.builtin.command:
        argv: "{{ [__kubeadm_lab, 'up'] + __kubeadm_size + __kubeadm_versions + __kubeadm_prepared }}"
      vars:
        __kubeadm_size:
          - --control-planes={{ lab_control_planes | default(3) }}
          - --workers={{ lab_workers | default(2) }}
        __kubeadm_versions: "{{ lab_versions | default([]) | map('regex_replace', '^', '--version=') | list }}"
        __kubeadm_prepared: "{{ ['--prepared'] if lab_prepared | default(false) | bool else [] }}"
      when: __kubeadm_existing.rc != 0
      changed_when: true

    - name: Find the inventory
      ansible.builtin.command:
        argv: ["{{ __kubeadm_lab }}", inventory]
      register: __kubeadm_inventory
      changed_when: false

    - name: Let ssh reach the hosts from outside the lab's network
      ansible.builtin.copy:
        dest: "{{ __kubeadm_inventory.stdout }}/group_vars/all/lab_access.yml"
        content: "{{ {'ansible_ssh_common_args': __kubeadm_ssh_args} | to_nice_yaml }}"
        mode: "0644"
      vars:
        __kubeadm_proxy: >-
          ProxyCommand=env LAB_NAME={{ __kubeadm_lab_name | quote }} {{ __kubeadm_lab | quote }}
          exec python3 {{ (playbook_dir ~ '/files/connect.py') | realpath | quote }} %h %p
        __kubeadm_ssh_args: >-
          -F {{ (__kubeadm_inventory.stdout | dirname ~ '/ssh_config') | quote }}
          -o ProxyUseFdpass=yes -o {{ __kubeadm_proxy | quote }}
