---
galaxy_info:
  author: The ballast.kubeadm contributors
  description: Upgrade the cluster
  license: GPL-3.0-or-later
  min_ansible_version: "2.19"
dependencies: []
