---
# Tasks for kubeadm_hooks.maintenance. The Kubernetes packages are held, and stay as they are.
- name: Install the distribution's updates
  ansible.builtin.apt:
    update_cache: true
    upgrade: safe
