---
- name: Save a backup on the controller
  hosts: "~^kube[-_](control_plane|master|node)$"
  gather_facts: false
  roles:
    - role: ballast.kubeadm.converge
      converge_operation: backup
