---
# The fields are explained in plugins/plugin_utils/_intent/presets.py.
releases:
  - name: flannel
    namespace: kube-flannel
    chart: flannel
    repo: https://flannel-io.github.io/flannel
    namespace_labels: {pod-security.kubernetes.io/enforce: privileged}
version: v0.28.9
oldest: "0.24"
daemon_set: {name: kube-flannel-ds}
ports: [8472/udp]
kernel_modules: [br_netfilter, vxlan]
first_values:
  - values: {podCidr: $pod_subnet_v4}
  - when: {ipv6: true}
    values: {podCidrv6: $pod_subnet_v6}
refusals:
  - when: {is_installed: false, kube_proxy: false, has_proxy_pods: false}
    why: >-
      flannel does not serve Services, and this cluster has no kube-proxy. Choose cilium or calico, or take
      proxy.disabled out of kubeadm_cluster_configuration.
