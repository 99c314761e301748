---
galaxy_info:
  author: The ballast.kubeadm contributors
  description: Make a kubeadm cluster match the inventory
  license: GPL-3.0-or-later
  min_ansible_version: "2.19"
dependencies: []
