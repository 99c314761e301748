---
kubeadm_version: "1.34.3"
