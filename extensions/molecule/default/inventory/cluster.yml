---
all:
  vars:
    kubeadm_pod_network: routed
