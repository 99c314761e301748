---
# The fields are explained in plugins/plugin_utils/_intent/presets.py.
releases:
  - name: calico-crds
    namespace: tigera-operator
    chart: crd.projectcalico.org.v1
    repo: https://docs.tigera.io/calico/charts
    namespace_labels: {pod-security.kubernetes.io/enforce: privileged}
    awaits:
      - {kind: CustomResourceDefinition, name: installations.operator.tigera.io, condition: Established}
      - {kind: CustomResourceDefinition, name: apiservers.operator.tigera.io, condition: Established}
      - {kind: CustomResourceDefinition, name: tigerastatuses.operator.tigera.io, condition: Established}
  - name: calico
    namespace: tigera-operator
    chart: tigera-operator
    repo: https://docs.tigera.io/calico/charts
    namespace_labels: {pod-security.kubernetes.io/enforce: privileged}
    # The release holds only the operator, which makes the agents.
    awaits:
      - {kind: TigeraStatus, name: calico, condition: Available}
since: {calico-crds: "3.32"}
version: v3.32.1
oldest: "3.29"
# Its definitions use isCIDR(), which older API servers lack.
needs_kubernetes: {"3.32": "1.31"}
minors:
  "3.29": {tested: ["1.29", "1.32"]}
  "3.31": {tested: ["1.32", "1.35"]}
  "3.32": {tested: ["1.34", "1.36"]}
  "3.33": {tested: ["1.35", "1.37"], upgrades_from: "3.31"}
daemon_set: {name: calico-node, namespace: calico-system}
ports: [4789/udp, 5473/tcp]
kernel_modules: [vxlan]
first_values:
  # VXLAN passes where BGP or IPIP is blocked, and serves IPv6 and the BPF data plane too.
  - values:
      installation: {calicoNetwork: {bgp: Disabled}}
      goldmane: {enabled: false}
      whisker: {enabled: false}
  - when: {ipv4: true, ipv6: false}
    values:
      installation:
        calicoNetwork:
          ipPools:
            - {cidr: $pod_subnet_v4, encapsulation: VXLAN, natOutgoing: Enabled}
  - when: {ipv4: false, ipv6: true}
    values:
      installation:
        calicoNetwork:
          ipPools:
            - {cidr: $pod_subnet_v6, encapsulation: VXLAN, natOutgoing: Enabled}
  - when: {ipv4: true, ipv6: true}
    values:
      installation:
        calicoNetwork:
          ipPools:
            - {cidr: $pod_subnet_v4, encapsulation: VXLAN, natOutgoing: Enabled}
            - {cidr: $pod_subnet_v6, encapsulation: VXLAN, natOutgoing: Enabled}
  # By itself it takes the first address that it finds, which may be the virtual IP.
  - when: {ipv6_first: false}
    values: {installation: {calicoNetwork: {nodeAddressAutodetectionV4: {kubernetes: NodeInternalIP}}}}
  - when: {ipv6_first: true}
    values: {installation: {calicoNetwork: {nodeAddressAutodetectionV6: {kubernetes: NodeInternalIP}}}}
following_values:
  - when: {nftables: true}
    values: {installation: {calicoNetwork: {linuxDataplane: Nftables}}}
  - when: {kube_proxy: false}
    values:
      installation: {calicoNetwork: {linuxDataplane: BPF}}
      kubernetesServiceEndpoint: {host: $api_host, port: $api_port}
  - when: {one_node: true}
    values: {installation: {controlPlaneReplicas: 1}}
refusals:
  - when: {kube_proxy: false, api_on_loopback: true}
    before: "3.32"
    unless_stated: kubernetesServiceEndpoint.host
    why: >-
      Without kube-proxy, Calico before 3.32 gives the API's address to pods outside the host's network too, and they
      cannot reach this cluster's endpoint on loopback. State version v3.32.1 or later, or set kubeadm_virtual_ip.
