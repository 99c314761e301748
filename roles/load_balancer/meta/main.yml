---
galaxy_info:
  author: The ballast.kubeadm contributors
  description: Set up the built-in API endpoint
  license: GPL-3.0-or-later
  min_ansible_version: "2.19"
dependencies: []
