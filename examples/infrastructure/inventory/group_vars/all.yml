---
kubeadm_version: "1.34.3"
kubeadm_pod_network: routed
kubeadm_cluster_configuration:
  apiServer:
    extraArgs:
      event-ttl: 2h
      max-requests-inflight: 800
      profiling: false
kubeadm_kubelet_configuration:
  maxPods: 150
kubeadm_manifests:
  - apiVersion: v1
    kind: Namespace
    metadata:
      name: shop
