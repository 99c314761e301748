---
- name: The cluster has no problems
  ansible.builtin.import_playbook: ballast.kubeadm.status
  vars:
    kubeadm_status_fails: true

- name: The inventory's settings are live
  hosts: kube_control_plane
  gather_facts: false
  become: true
  tasks:
    - name: Read the host
      ballast.kubeadm.node_info:
      register: host

    - name: Read the cluster
      ballast.kubeadm.cluster_info:
      register: found

    - name: The API server runs with the flag, and the workers have their label
      ansible.builtin.assert:
        that:
          - "'--event-ttl=2h' in host.node.processes['kube-apiserver']"
          - pools == ['general'] * groups.kube_node | length
      vars:
        pools: "{{ found.cluster.nodes | rejectattr('control_plane') | map(attribute='labels') | map('dict2items')
          | flatten | selectattr('key', '==', 'example.org/pool') | map(attribute='value') }}"
