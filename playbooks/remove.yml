---
- name: Take out the nodes in kubeadm_remove
  hosts: "~^kube[-_](control_plane|master|node)$"
  gather_facts: false
  roles:
    - role: ballast.kubeadm.converge
      converge_operation: remove
