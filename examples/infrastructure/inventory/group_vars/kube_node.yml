---
kubeadm_node_labels:
  example.org/pool: general
