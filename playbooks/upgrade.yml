---
- name: Upgrade to kubeadm_version
  hosts: "~^kube[-_](control_plane|master|node)$"
  gather_facts: false
  roles:
    - role: ballast.kubeadm.converge
      converge_operation: upgrade
