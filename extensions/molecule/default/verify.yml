---
# A play that matches no host passes.
- name: Verify the inventory
  hosts: localhost
  gather_facts: false
  tasks:
    - name: The lab's hosts are in the inventory
      ansible.builtin.assert:
        that:
          - groups.kube_control_plane | length == 3
          - groups.kube_node | length == 2

- name: Verify the cluster
  hosts: kube_control_plane[0]
  gather_facts: false
  become: true
  environment:
    KUBECONFIG: /etc/kubernetes/admin.conf
  tasks:
    - name: Every host is a Ready Node
      ballast.kubeadm.cluster_info:
      register: found
      until: >-
        found.cluster.nodes | default([]) | selectattr('ready') | map(attribute='name') | sort
        == (groups.kube_control_plane + groups.kube_node) | sort
      retries: 40
      delay: 3

    - name: The three etcd members are healthy and vote
      ansible.builtin.assert:
        that:
          - found.cluster.etcd | map(attribute='name') | sort == groups.kube_control_plane | sort
          - found.cluster.etcd | selectattr('healthy') | rejectattr('learner') | length == 3

    - name: Start a server and a client on different nodes
      ansible.builtin.command:
        cmd: kubectl apply --filename=-
        stdin: "{{ lookup('ansible.builtin.file', 'files/probe.yml') }}"
      register: applied
      changed_when: "'created' in applied.stdout"

    - name: The client reaches the server through a Service, by its cluster DNS name
      ansible.builtin.command:
        cmd: kubectl exec client -- timeout 3 wget -qO- http://web.default.svc.cluster.local/hostname
      register: fetched
      until: fetched.stdout == 'server'
      retries: 40
      delay: 3
      changed_when: false
