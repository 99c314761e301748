---
- name: Find the files that kubeadm leaves readable for all
  ansible.builtin.find:
    paths: [/etc/kubernetes/pki, /etc/kubernetes/pki/etcd, /var/lib/kubelet]
    patterns: ["*.crt", config.yaml]
  register: hardened_files

- name: Leave them to root alone
  ansible.builtin.file:
    path: "{{ hardened_file }}"
    owner: root
    group: root
    mode: "0600"
  loop: "{{ hardened_files.files | rejectattr('mode', 'eq', '0600') | map(attribute='path') }}"
  loop_control:
    loop_var: hardened_file
