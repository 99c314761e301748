---
- name: Write inventory variables for an existing cluster
  hosts: "~^kube[-_](control_plane|master|node)$"
  gather_facts: false
  roles:
    - role: ballast.kubeadm.converge
      converge_operation: adopt
