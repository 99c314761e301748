---
# The fields are explained in plugins/plugin_utils/_intent/presets.py.
releases:
  - name: cilium
    namespace: kube-system
    chart: cilium
    repo: https://helm.cilium.io
    namespace_labels: {pod-security.kubernetes.io/enforce: privileged}
version: 1.20.0
oldest: "1.16"
skips_minors: false
minors:
  "1.18": {tested: ["1.30", "1.33"]}
  "1.19": {tested: ["1.32", "1.35"]}
  "1.20": {tested: ["1.33", "1.36"]}
daemon_set: {name: cilium}
ports: [8472/udp, 4240/tcp]
kernel_modules: [vxlan]
first_values:
  - values:
      # Its own pool would be 10.0.0.0/8, whatever podSubnet says.
      ipam: {mode: kubernetes}
      # Without these, changed values restart no pod.
      rollOutCiliumPods: true
      operator: {rollOutPods: true}
      envoy: {rollOutPods: true}
  - when: {ipv6: true}
    values: {ipv6: {enabled: true}}
  - when: {ipv4: false}
    values: {ipv4: {enabled: false}}
  - when: {ipv6_first: true}
    values: {underlayProtocol: ipv6}
following_values:
  - when: {kube_proxy: false}
    values: {kubeProxyReplacement: true, k8sServiceHost: $api_host, k8sServicePort: $api_port}
  - when: {one_node: true}
    values: {operator: {replicas: 1}}
