---
galaxy_info:
  author: The ballast.kubeadm contributors
  description: Create the cluster on one control-plane host
  license: GPL-3.0-or-later
  min_ansible_version: "2.19"
dependencies: []
