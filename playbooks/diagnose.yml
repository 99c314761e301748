---
- name: Collect what explains a fault
  # Without these groups Ansible would skip the play and report success, so then any host serves to refuse.
  hosts: >-
    {{ groups | default({}) | dict2items | selectattr('key', 'match', 'kube[-_](control_plane|master|node|etcd)$')
       | selectattr('value') | map(attribute='key') | sort or ['all', 'localhost'] }}
  gather_facts: false
  roles:
    - role: ballast.kubeadm.converge
      converge_operation: diagnose
