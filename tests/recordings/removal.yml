cluster: kubernetes-8b159e26
plan:
- ['cp2: drain cp1']
- ['cp2: record that cp1 is removed']
- ['cp1: hand over etcd leadership and the virtual IP, leave the balancers and stop the API server']
- ['cp2: reload haproxy (the API servers are cp2, cp3)', 'cp3: reload haproxy (the API servers are cp2, cp3)', 'w1: reload haproxy (the API servers are cp2, cp3)']
- ['cp2: take cp1 out of etcd (it is member 32d048ebb28eab37 at 192.0.2.11)']
- ['cp1: wipe the node (its keys and etcd data go; these stay: packages, images, kernel settings and firewall rules; your files in /var/lib/ballast/originals)']
- ['cp2: delete Node cp1']
time: '2027-01-01T01:25:25+00:00'
routes_agent: |
  """Managed by ballast.kubeadm. Gives this node's pods a bridge, and routes to the pods of the other nodes.

  It follows ConfigMap kube-system/ballast-routes as the kubelet, so a new node needs no login to the others.
  The last table is kept on disk, so routes return after a reboot even while the API is down.
  """

  from __future__ import annotations

  import base64
  import json
  import os
  import re
  import ssl
  import subprocess
  import sys
  import time
  import urllib.request
  from contextlib import suppress
  from http.client import HTTPException
  from pathlib import Path
  from typing import Any

  KUBECONFIG = Path("/etc/kubernetes/kubelet.conf")
  CERTIFICATE = "/var/lib/kubelet/pki/kubelet-client-current.pem"
  CNI_CONFIG = Path("/etc/cni/net.d/10-ballast-routed.conflist")
  LAST_TABLE = Path("/var/lib/ballast/routes.json")
  WATCH = (
      "/api/v1/namespaces/kube-system/configmaps?watch=1&timeoutSeconds=60&fieldSelector=metadata.name%3Dballast-routes"
  )
  BRIDGE = "ballast0"
  CHAIN = "BALLAST-MASQUERADE"
  PROTOCOL = "187"  # marks the routes as ours
  FAMILIES = {"-4": "iptables", "-6": "ip6tables"}


  def run(*argv: str, stdin: str = "") -> str | None:
      try:
          result = subprocess.run(argv, input=stdin, capture_output=True, text=True, check=False)
      except FileNotFoundError:
          return None
      return None if result.returncode else result.stdout


  def family_of(address: str) -> str:
      return "-6" if ":" in address else "-4"


  def save(path: Path, value: Any) -> None:
      text = json.dumps(value, indent=1)
      if not path.exists() or path.read_text() != text:
          path.parent.mkdir(parents=True, exist_ok=True)
          temporary = path.with_suffix(".new")
          temporary.write_text(text)
          os.replace(temporary, path)


  def write_cni_config(subnets: list[str], address: str) -> None:
      links = json.loads(run("ip", "-json", "address", "show", "to", address) or "[]")
      bridge = {
          "type": "bridge",
          "bridge": BRIDGE,
          "isDefaultGateway": True,
          "hairpinMode": True,
          "mtu": next((link["mtu"] for link in links if "mtu" in link), 1500),
          "ipam": {"type": "host-local", "ranges": [[{"subnet": subnet}] for subnet in subnets]},
      }
      ports = {"type": "portmap", "capabilities": {"portMappings": True}}
      save(CNI_CONFIG, {"cniVersion": "0.4.0", "name": "ballast-routed", "plugins": [bridge, ports]})


  def set_routes(wanted: dict[str, str]) -> None:
      for family in FAMILIES:
          listed = json.loads(run("ip", "-json", family, "route", "show", "protocol", PROTOCOL) or "[]")
          present = {route["dst"]: route.get("gateway") for route in listed}
          for subnet in present.keys() - wanted.keys():
              run("ip", family, "route", "delete", subnet, "protocol", PROTOCOL)
          for subnet, gateway in wanted.items():
              if family_of(subnet) != family or present.get(subnet) == gateway:
                  continue
              if run("ip", family, "route", "replace", subnet, "via", gateway, "protocol", PROTOCOL) is None:
                  print(f"cannot route {subnet} via {gateway}: the nodes must share one network", flush=True)


  def set_masquerade(pod_subnets: list[str]) -> None:
      """Pods keep their own address among themselves, and take the node's when they leave the cluster."""
      for family, tool in FAMILIES.items():
          rules = [f"-A {CHAIN} -s {net} ! -d {net} -j MASQUERADE" for net in pod_subnets if family_of(net) == family]
          jump = ("POSTROUTING", "-j", CHAIN)
          linked = run(tool, "-w", "-t", "nat", "-C", *jump) is not None
          if rules:
              run(f"{tool}-restore", "--noflush", stdin="\n".join(["*nat", f":{CHAIN} -", *rules, "COMMIT", ""]))
              if not linked:
                  run(tool, "-w", "-t", "nat", "-A", *jump)
          elif linked:
              for action in (("-D", *jump), ("-F", CHAIN), ("-X", CHAIN)):
                  run(tool, "-w", "-t", "nat", *action)


  def apply(table: dict[str, Any]) -> None:
      listed = json.loads(run("ip", "-json", "address") or "[]")
      local = {entry["local"] for link in listed for entry in link.get("addr_info", [])}
      routes = table["routes"]
      own = [subnet for subnet, address in routes.items() if address in local]
      set_routes({subnet: address for subnet, address in routes.items() if address not in local})
      set_masquerade(table["pod_subnets"])
      if own:
          write_cni_config(own, routes[own[0]])


  def follow() -> None:
      fields = dict(re.findall(r"^\s*(?:- )?([a-z-]+): *(\S+)", KUBECONFIG.read_text(), re.MULTILINE))
      context = ssl.SSLContext(ssl.PROTOCOL_TLS_CLIENT)
      context.load_verify_locations(cadata=base64.b64decode(fields["certificate-authority-data"]).decode())
      context.load_cert_chain(CERTIFICATE)
      opener = urllib.request.build_opener(urllib.request.ProxyHandler({}), urllib.request.HTTPSHandler(context=context))
      # Each new watch starts with the current table, which also repairs routes that someone flushed.
      with opener.open(fields["server"] + WATCH, timeout=70) as events:
          for line in events:
              event = json.loads(line)
              if event["type"] in ("ADDED", "MODIFIED"):
                  table = json.loads(event["object"]["data"]["table"])
                  apply(table)
                  save(LAST_TABLE, table)


  def remove() -> None:
      set_routes({})
      set_masquerade([])
      run("ip", "link", "delete", BRIDGE)
      run("rm", "-rf", str(CNI_CONFIG), str(LAST_TABLE), "/var/lib/cni/networks/ballast-routed")


  def main() -> None:
      if sys.argv[1:] == ["--remove"]:
          remove()
          return
      with suppress(FileNotFoundError, ValueError):
          apply(json.loads(LAST_TABLE.read_text()))
      last_problem = ""
      while True:
          try:
              follow()
          except (OSError, HTTPException, KeyError, ValueError) as error:
              if repr(error) != last_problem:
                  last_problem = repr(error)
                  print(f"waiting for the routing table: {error}", flush=True)
          time.sleep(1)


  if __name__ == "__main__":
      main()
cluster_info:
  cluster:
    api_callers: null
    etcd:
    - id: '3661506674202422071'
      name: cp1
      peer_url: https://192.0.2.11:2380
      learner: false
      healthy: true
      client_url: https://192.0.2.11:2379
      leader: true
      version: 3.5.16
      size: 8495104
      in_use: 2314240
      alarms: []
      hash: ''
      history: null
    - id: '6703418137501769337'
      name: cp2
      peer_url: https://192.0.2.12:2380
      learner: false
      healthy: true
      client_url: https://192.0.2.12:2379
      leader: false
      version: 3.5.16
      size: 8417280
      in_use: 2342912
      alarms: []
      hash: ''
      history: null
    - id: '8270159720022615587'
      name: cp3
      peer_url: https://192.0.2.13:2380
      learner: false
      healthy: true
      client_url: https://192.0.2.13:2379
      leader: false
      version: 3.5.16
      size: 8417280
      in_use: 2363392
      alarms: []
      hash: ''
      history: null
    lease: {holder: '', transitions: 5}
    addons: [kube-proxy, coredns]
    kube_proxy:
      config: |-
        apiVersion: kubeproxy.config.k8s.io/v1alpha1
        bindAddress: 0.0.0.0
        bindAddressHardFail: false
        clientConnection:
          acceptContentTypes: ""
          burst: 0
          contentType: ""
          kubeconfig: /var/lib/kube-proxy/kubeconfig.conf
          qps: 0
        clusterCIDR: 10.244.0.0/16
        configSyncPeriod: 0s
        conntrack:
          maxPerCore: 0
          min: null
          tcpBeLiberal: false
          tcpCloseWaitTimeout: 0s
          tcpEstablishedTimeout: 0s
          udpStreamTimeout: 0s
          udpTimeout: 0s
        detectLocal:
          bridgeInterface: ""
          interfaceNamePrefix: ""
        detectLocalMode: ""
        enableProfiling: false
        healthzBindAddress: ""
        hostnameOverride: ""
        iptables:
          localhostNodePorts: null
          masqueradeAll: false
          masqueradeBit: null
          minSyncPeriod: 0s
          syncPeriod: 0s
        ipvs:
          excludeCIDRs: null
          minSyncPeriod: 0s
          scheduler: ""
          strictARP: false
          syncPeriod: 0s
          tcpFinTimeout: 0s
          tcpTimeout: 0s
          udpTimeout: 0s
        kind: KubeProxyConfiguration
        logging:
          flushFrequency: 0
          options:
            json:
              infoBufferSize: "0"
            text:
              infoBufferSize: "0"
          verbosity: 0
        metricsBindAddress: ""
        mode: ""
        nftables:
          masqueradeAll: false
          masqueradeBit: null
          minSyncPeriod: 0s
          syncPeriod: 0s
        nodePortAddresses: null
        oomScoreAdj: null
        portRange: ""
        showHiddenMetricsForVersion: ""
        winkernel:
          enableDSR: false
          forwardHealthCheckVip: false
          networkName: ""
          rootHnsEndpointName: ""
          sourceVip: ""
      restart_owed: false
    routes:
      format: 1
      pod_subnets: [10.244.0.0/16]
      routes: {10.244.0.0/24: 192.0.2.11, 10.244.1.0/24: 192.0.2.101, 10.244.2.0/24: 192.0.2.12, 10.244.3.0/24: 192.0.2.13}
    leftover_tokens: false
    kubelet_access_bound: false
    serving_requests: []
    leaders: {kube-controller-manager: cp2, kube-scheduler: cp3}
    manifests:
      changes: []
      dropped: []
      layers: []
      doubts: []
      unready: []
      kubeadms: []
      empty: []
      conflicts: []
      interrupted: false
    charts:
      changes: []
      dropped: []
      layers: []
      listed: []
    kubelet_config: |
      apiVersion: kubelet.config.k8s.io/v1beta1
      authentication:
        anonymous:
          enabled: false
        webhook:
          cacheTTL: 0s
          enabled: true
        x509:
          clientCAFile: /etc/kubernetes/pki/ca.crt
      authorization:
        mode: Webhook
        webhook:
          cacheAuthorizedTTL: 0s
          cacheUnauthorizedTTL: 0s
      cgroupDriver: systemd
      clusterDNS:
      - 10.96.0.10
      clusterDomain: cluster.local
      containerRuntimeEndpoint: ""
      cpuManagerReconcilePeriod: 0s
      crashLoopBackOff: {}
      evictionHard:
        imagefs.available: 0%
        nodefs.available: 0%
        nodefs.inodesFree: 0%
      evictionPressureTransitionPeriod: 0s
      fileCheckFrequency: 0s
      healthzBindAddress: 127.0.0.1
      healthzPort: 10248
      httpCheckFrequency: 0s
      imageGCHighThresholdPercent: 100
      imageMaximumGCAge: 0s
      imageMinimumGCAge: 0s
      kind: KubeletConfiguration
      logging:
        flushFrequency: 0
        options:
          json:
            infoBufferSize: "0"
          text:
            infoBufferSize: "0"
        verbosity: 0
      memorySwap: {}
      nodeStatusReportFrequency: 0s
      nodeStatusUpdateFrequency: 0s
      rotateCertificates: true
      runtimeRequestTimeout: 0s
      shutdownGracePeriod: 0s
      shutdownGracePeriodCriticalPods: 0s
      staticPodPath: /etc/kubernetes/manifests
      streamingConnectionIdleTimeout: 0s
      syncFrequency: 0s
      volumeStatsAggPeriod: 0s
    proofs: null
    drain_obstacles: []
    outlook: null
    external_etcd: null
    gate_stages: null
    rewritten_stateful_sets: null
    ca: &id001 |
      -----BEGIN CERTIFICATE-----
      MIIDBTCCAe2gAwIBAgIIb5e46KkaQhgwDQYJKoZIhvcNAQELBQAwFTETMBEGA1UE
      AxMKa3ViZXJuZXRlczAeFw0yNzAxMDEwMTAzNDdaFw0zNjEyMjkwMTA4NDdaMBUx
      EzARBgNVBAMTCmt1YmVybmV0ZXMwggEiMA0GCSqGSIb3DQEBAQUAA4IBDwAwggEK
      AoIBAQDkyHhBdHyWtuq2uue2+WPIPMSrnhAQJpZmJzmoY1C4Snhc2E8J6YbXvc6u
      pohK4YuPMUNFMqqYrxCzJrCGrbworlKP4gdvxe/2pkoWJxX2YhUpExqH2P/Fl9H8
      +i1j8t3lxTWtQOJgQTiatK71QAysY2g1HWp+COtK8XBlUsYSxsdcFMwRgf7E4rGV
      +frWPkREoC2xSeU+aohhe9gzXSOyyZYHW5tN7Tc+oUlI3CpGhqQkmuHiwveYmT/i
      9lKyBoTNglbnIdhwlxfNYGtR428khZJu/ukNAA4Wnim5JVIlg5w1P5xiyOR3rV6b
      fC6FP3Ge34jv5ni4ZDU7lk9iUW6JAgMBAAGjWTBXMA4GA1UdDwEB/wQEAwICpDAP
      BgNVHRMBAf8EBTADAQH/MB0GA1UdDgQWBBRvJhyu2pqn5gQNAqkId+PWLsAm/zAV
      BgNVHREEDjAMggprdWJlcm5ldGVzMA0GCSqGSIb3DQEBCwUAA4IBAQB5fjfVqgXn
      eDlu6CmlFDvujMBWYCrIPiXbN8NCspyBtJKVTVzPHeQjM78IpaxvsYaRoiKK2fcx
      9ke0BZ4KoKS4WEnmmfcXnqRzwK8KZ7ij8ugU7atn7VcAb0o1HQzTMGpMPpTzCFU4
      HjB+J0qQVX1/ILE5WzktJ09oW7vfiUXX+fJJNMTIoG5+s1A+bnWGCJW0+MA1wFZm
      tIGSF2xOJawgNGkCJEtY0nb8zTzR4wiR4UfS2144hjX8FTtjtiYoCil1L6OZ0Apd
      9PV97vw+tNOtmie8vjB3f6eAUpCfeZmZIYX9f+afPcV2UfldUdQAD/NPMkDk27nB
      U8/4iLYKH5DU
      -----END CERTIFICATE-----
    cluster_config: |
      apiServer:
        extraArgs:
        - name: event-ttl
          value: 2h
      apiVersion: kubeadm.k8s.io/v1beta4
      caCertificateValidityPeriod: 87600h0m0s
      certificateValidityPeriod: 8760h0m0s
      certificatesDir: /etc/kubernetes/pki
      clusterName: kubernetes
      controlPlaneEndpoint: 127.0.0.1:7443
      controllerManager: {}
      dns: {}
      encryptionAlgorithm: RSA-2048
      etcd:
        local:
          dataDir: /var/lib/etcd
          imageTag: 3.5.16-0
      imageRepository: registry.k8s.io
      kind: ClusterConfiguration
      kubernetesVersion: v1.34.3
      networking:
        dnsDomain: cluster.local
        podSubnet: 10.244.0.0/16
        serviceSubnet: 10.96.0.0/12
      proxy: {}
      scheduler: {}
    server_version: v1.34.3
    state:
      owned:
        cluster:
        - [apiServer, extraArgs, event-ttl]
        - [etcd, local, imageTag]
        kube_proxy:
        - [conntrack, maxPerCore]
        - [conntrack, tcpCloseWaitTimeout]
        - [conntrack, tcpEstablishedTimeout]
        kubelet:
        - [evictionHard, imagefs.available]
        - [evictionHard, nodefs.available]
        - [evictionHard, nodefs.inodesFree]
        - [imageGCHighThresholdPercent]
      id: 8b159e26d6164eb836650fb1d31a1bf6b5e995bf8c21e6649d10bb33ca22cd4c
      authorities: [8b159e26d6164eb836650fb1d31a1bf6b5e995bf8c21e6649d10bb33ca22cd4c]
      name: ''
      secret_fields: []
      layers:
        cluster:
        - [kubeadm_cluster_configuration, 35c957dfc30c2782]
        - [kubeadm_cluster_configuration__lab, cabb1efd7db54e8f]
        kube_proxy:
        - [kubeadm_kube_proxy_configuration__lab, c96a105d26b78807]
        kubelet:
        - [kubeadm_kubelet_configuration__lab, 8e051dd42eacb660]
      addon_patches: {}
      keys:
        founding: {}
        dropped: {}
        published: {}
        published_at: ''
        rewritten: null
      etcd_hosts: false
      virtual_ip: ''
      moving: []
      kept: []
      kept_for_pods_until: null
      upgrading: ''
      trial: null
      paused: {}
      removed: []
      restored: 1798766575.0309799
      lagging_groups: []
      lagging_balancers: []
    nodes:
    - name: cp1
      uid: 2967360b-4cfa-4ad8-b886-fddf46f6d759
      machine_id: 76249126e3454c9ba031b433112409cc
      kubelet_version: v1.34.3
      addresses: [192.0.2.11]
      pod_subnets: [10.244.0.0/24]
      ready: true
      silent: false
      control_plane: true
      labels: {beta.kubernetes.io/arch: amd64, beta.kubernetes.io/os: linux, kubernetes.io/arch: amd64, kubernetes.io/hostname: cp1, kubernetes.io/os: linux, node-role.kubernetes.io/control-plane: '', node.kubernetes.io/exclude-from-external-load-balancers: ''}
      taints:
      - {key: node-role.kubernetes.io/control-plane, effect: NoSchedule}
      owned: {}
      cordoned_by_us: false
      in_maintenance: false
    - name: cp2
      uid: 62090490-51c7-41dd-a5e9-c01a77a5d647
      machine_id: ec26d46a182e403b845620019a99688c
      kubelet_version: v1.34.3
      addresses: [192.0.2.12]
      pod_subnets: [10.244.2.0/24]
      ready: true
      silent: false
      control_plane: true
      labels: {beta.kubernetes.io/arch: amd64, beta.kubernetes.io/os: linux, kubernetes.io/arch: amd64, kubernetes.io/hostname: cp2, kubernetes.io/os: linux, node-role.kubernetes.io/control-plane: '', node.kubernetes.io/exclude-from-external-load-balancers: ''}
      taints:
      - {key: node-role.kubernetes.io/control-plane, effect: NoSchedule}
      owned: {}
      cordoned_by_us: false
      in_maintenance: false
    - name: cp3
      uid: c86df674-cc6c-4391-95b2-902993d9d87f
      machine_id: 4ce471656e414a6bae5e8ede82558840
      kubelet_version: v1.34.3
      addresses: [192.0.2.13]
      pod_subnets: [10.244.3.0/24]
      ready: true
      silent: false
      control_plane: true
      labels: {beta.kubernetes.io/arch: amd64, beta.kubernetes.io/os: linux, kubernetes.io/arch: amd64, kubernetes.io/hostname: cp3, kubernetes.io/os: linux, node-role.kubernetes.io/control-plane: '', node.kubernetes.io/exclude-from-external-load-balancers: ''}
      taints:
      - {key: node-role.kubernetes.io/control-plane, effect: NoSchedule}
      owned: {}
      cordoned_by_us: false
      in_maintenance: false
    - name: w1
      uid: d60c31a6-46b7-4d8f-8f03-b0e5c50d8c2f
      machine_id: 3b690b468d784b1ea63d29b154610099
      kubelet_version: v1.34.3
      addresses: [192.0.2.101]
      pod_subnets: [10.244.1.0/24]
      ready: true
      silent: false
      control_plane: false
      labels: {beta.kubernetes.io/arch: amd64, beta.kubernetes.io/os: linux, kubernetes.io/arch: amd64, kubernetes.io/hostname: w1, kubernetes.io/os: linux}
      taints: []
      owned: {}
      cordoned_by_us: false
      in_maintenance: false
hosts:
  cp1:
    groups: [kube_control_plane]
    variables:
      kubeadm_version: 1.34.3
      kubeadm_mirrors__lab:
        binaries: http://192.0.2.1/release
        packages: http://192.0.2.1
        helm: http://192.0.2.1/helm
        containerd: http://192.0.2.1/containerd
        runc: http://192.0.2.1/runc
        registries:
          registry.k8s.io: ['http://192.0.2.1:5000']
          k8s.gcr.io: ['http://192.0.2.1:5000']
      kubeadm_containerd_configuration__lab:
        plugins:
          io.containerd.grpc.v1.cri: {restrict_oom_score_adj: true}
      kubeadm_ignore_preflight_errors__lab: [SystemVerification]
      kubeadm_cluster_configuration__lab:
        etcd:
          local: {imageTag: 3.5.16-0}
      kubeadm_kubelet_configuration__lab:
        imageGCHighThresholdPercent: 100
        evictionHard: {nodefs.available: 0%, nodefs.inodesFree: 0%, imagefs.available: 0%}
      kubeadm_kube_proxy_configuration__lab:
        conntrack: {maxPerCore: 0, tcpEstablishedTimeout: 0s, tcpCloseWaitTimeout: 0s}
      kubeadm_cluster_configuration:
        apiServer:
          extraArgs: {event-ttl: 2h}
      kubeadm_containerd_version: 2.1.9
      kubeadm_pod_network: routed
      kubeadm_remove: cp1
    node_info:
      node:
        identity: {name: cp1, address: 192.0.2.11, port: 6443, cri_socket: 'unix:///run/containerd/containerd.sock'}
        hostname: cp1
        machine_id: 76249126e3454c9ba031b433112409cc
        addresses: {192.0.2.11/24: eth0}
        virtual_addresses: {10.244.0.1/24: ballast0}
        selinux: false
        cgroup_v1: true
        free_bytes: 71358439424
        kernel:
          sysctls:
            net.ipv4.ip_forward: {now: '1', at_boot: '1', file: /etc/sysctl.d/90-ballast.conf, is_final: false}
            net.ipv6.conf.all.forwarding: {now: '0', at_boot: '', file: '', is_final: false}
            net.bridge.bridge-nf-call-iptables: {now: '1', at_boot: '1', file: /etc/sysctl.d/90-ballast.conf, is_final: false}
            net.bridge.bridge-nf-call-ip6tables: {now: '1', at_boot: '1', file: /etc/sysctl.d/90-ballast.conf, is_final: false}
          modules: null
          swap: false
          swap_at_boot: {}
          forward_drops: []
          cni_plugins: [bridge, host-local, portmap]
        firewalls: {}
        has_yaml: true
        foreign_python: ''
        cri_sockets: []
        programs: {kubeadm: 1.34.3, kubelet: 1.34.3, kubectl: 1.34.3}
        install_method: packages
        containerd:
          version: 2.1.9
          running: true
          config: &id007 |
            version = 2

            [plugins."io.containerd.grpc.v1.cri"]
            restrict_oom_score_adj = true
            sandbox_image = "registry.k8s.io/pause:3.10"

            [plugins."io.containerd.grpc.v1.cri".registry]
            config_path = "/etc/containerd/certs.d"

            [plugins."io.containerd.grpc.v1.cri".containerd.runtimes.runc]
            runtime_type = "io.containerd.runc.v2"

            [plugins."io.containerd.grpc.v1.cri".containerd.runtimes.runc.options]
            SystemdCgroup = true

            [plugins."io.containerd.grpc.v1.cri".cni]
            bin_dir = "/opt/cni/bin"
          imports: {}
        runtime:
          is_pinned: true
          early_config: ''
          authorities: []
          images: {registry.k8s.io: 'registry.k8s.io/pause:3.10'}
          verdict: null
        ca_keys: [ca, etcd-ca, front-proxy-ca]
        kubelet_certificate_embedded: false
        has_etcd_data: true
        remains:
          copies: [/var/lib/ballast/before-upgrade.db, /var/lib/ballast/set-aside]
          archives: []
          foreign_keys: []
          etcd_service: null
        kubelet_running: true
        kubelet_flags: {node-ip: 192.0.2.11, pod-infra-container-image: 'registry.k8s.io/pause:3.10'}
        foreign_kubelet_flags: {}
        kubelet_drop_ins: {}
        from_kubespray: false
        built_by_kubespray: false
        kubespray_balancer: ''
        servers: {admin.conf: 'https://127.0.0.1:7443', super-admin.conf: 'https://127.0.0.1:7443', controller-manager.conf: 'https://192.0.2.11:6443', scheduler.conf: 'https://192.0.2.11:6443', kubelet.conf: 'https://192.0.2.11:6443'}
        processes:
          etcd: [etcd, '--advertise-client-urls=https://192.0.2.11:2379', --cert-file=/etc/kubernetes/pki/etcd/server.crt, --client-cert-auth=true, --data-dir=/var/lib/etcd, --experimental-initial-corrupt-check=true, --experimental-watch-progress-notify-interval=5s, '--initial-advertise-peer-urls=https://192.0.2.11:2380', &id008 '--initial-cluster=cp1=https://192.0.2.11:2380,cp2=https://192.0.2.12:2380,cp3=https://192.0.2.13:2380', --initial-cluster-state=existing, --key-file=/etc/kubernetes/pki/etcd/server.key, '--listen-client-urls=https://127.0.0.1:2379,https://192.0.2.11:2379', '--listen-metrics-urls=http://127.0.0.1:2381', '--listen-peer-urls=https://192.0.2.11:2380', --name=cp1, --peer-cert-file=/etc/kubernetes/pki/etcd/peer.crt, --peer-client-cert-auth=true, --peer-key-file=/etc/kubernetes/pki/etcd/peer.key, --peer-trusted-ca-file=/etc/kubernetes/pki/etcd/ca.crt, --snapshot-count=10000, --trusted-ca-file=/etc/kubernetes/pki/etcd/ca.crt]
          kube-apiserver: [kube-apiserver, --advertise-address=192.0.2.11, --allow-privileged=true, '--authorization-mode=Node,RBAC', --client-ca-file=/etc/kubernetes/pki/ca.crt, --enable-admission-plugins=NodeRestriction, --enable-bootstrap-token-auth=true, --etcd-cafile=/etc/kubernetes/pki/etcd/ca.crt, --etcd-certfile=/etc/kubernetes/pki/apiserver-etcd-client.crt, --etcd-keyfile=/etc/kubernetes/pki/apiserver-etcd-client.key, '--etcd-servers=https://127.0.0.1:2379', --event-ttl=2h, --kubelet-client-certificate=/etc/kubernetes/pki/apiserver-kubelet-client.crt, --kubelet-client-key=/etc/kubernetes/pki/apiserver-kubelet-client.key, '--kubelet-preferred-address-types=InternalIP,ExternalIP,Hostname', --proxy-client-cert-file=/etc/kubernetes/pki/front-proxy-client.crt, --proxy-client-key-file=/etc/kubernetes/pki/front-proxy-client.key, --requestheader-allowed-names=front-proxy-client, --requestheader-client-ca-file=/etc/kubernetes/pki/front-proxy-ca.crt, --requestheader-extra-headers-prefix=X-Remote-Extra-,
            --requestheader-group-headers=X-Remote-Group, --requestheader-username-headers=X-Remote-User, --secure-port=6443, '--service-account-issuer=https://kubernetes.default.svc.cluster.local', --service-account-key-file=/etc/kubernetes/pki/sa.pub, --service-account-signing-key-file=/etc/kubernetes/pki/sa.key, --service-cluster-ip-range=10.96.0.0/12, --tls-cert-file=/etc/kubernetes/pki/apiserver.crt, --tls-private-key-file=/etc/kubernetes/pki/apiserver.key]
          kube-scheduler: [kube-scheduler, --authentication-kubeconfig=/etc/kubernetes/scheduler.conf, --authorization-kubeconfig=/etc/kubernetes/scheduler.conf, --bind-address=127.0.0.1, --kubeconfig=/etc/kubernetes/scheduler.conf, --leader-elect=true]
          kube-controller-manager: [kube-controller-manager, --allocate-node-cidrs=true, --authentication-kubeconfig=/etc/kubernetes/controller-manager.conf, --authorization-kubeconfig=/etc/kubernetes/controller-manager.conf, --bind-address=127.0.0.1, --client-ca-file=/etc/kubernetes/pki/ca.crt, --cluster-cidr=10.244.0.0/16, --cluster-name=kubernetes, --cluster-signing-cert-file=/etc/kubernetes/pki/ca.crt, --cluster-signing-key-file=/etc/kubernetes/pki/ca.key, '--controllers=*,bootstrapsigner,tokencleaner', --kubeconfig=/etc/kubernetes/controller-manager.conf, --leader-elect=true, --requestheader-client-ca-file=/etc/kubernetes/pki/front-proxy-ca.crt, --root-ca-file=/etc/kubernetes/pki/ca.crt, --service-account-private-key-file=/etc/kubernetes/pki/sa.key, --service-cluster-ip-range=10.96.0.0/12, --use-service-account-credentials=true]
        api_ready: true
        etcd_ready: true
        unanswered: []
        other_manifests: {}
        record:
          format: 1
          written:
            etcd: &id002 |
              apiVersion: v1
              kind: Pod
              metadata:
                annotations:
                  kubeadm.kubernetes.io/etcd.advertise-client-urls: https://192.0.2.11:2379
                labels:
                  component: etcd
                  tier: control-plane
                name: etcd
                namespace: kube-system
              spec:
                containers:
                - command:
                  - etcd
                  - --advertise-client-urls=https://192.0.2.11:2379
                  - --cert-file=/etc/kubernetes/pki/etcd/server.crt
                  - --client-cert-auth=true
                  - --data-dir=/var/lib/etcd
                  - --experimental-initial-corrupt-check=true
                  - --experimental-watch-progress-notify-interval=5s
                  - --initial-advertise-peer-urls=https://192.0.2.11:2380
                  - --initial-cluster=cp1=https://192.0.2.11:2380,cp2=https://192.0.2.12:2380,cp3=https://192.0.2.13:2380
                  - --initial-cluster-state=existing
                  - --key-file=/etc/kubernetes/pki/etcd/server.key
                  - --listen-client-urls=https://127.0.0.1:2379,https://192.0.2.11:2379
                  - --listen-metrics-urls=http://127.0.0.1:2381
                  - --listen-peer-urls=https://192.0.2.11:2380
                  - --name=cp1
                  - --peer-cert-file=/etc/kubernetes/pki/etcd/peer.crt
                  - --peer-client-cert-auth=true
                  - --peer-key-file=/etc/kubernetes/pki/etcd/peer.key
                  - --peer-trusted-ca-file=/etc/kubernetes/pki/etcd/ca.crt
                  - --snapshot-count=10000
                  - --trusted-ca-file=/etc/kubernetes/pki/etcd/ca.crt
                  image: registry.k8s.io/etcd:3.5.16-0
                  imagePullPolicy: IfNotPresent
                  livenessProbe:
                    failureThreshold: 8
                    httpGet:
                      host: 127.0.0.1
                      path: /livez
                      port: probe-port
                      scheme: HTTP
                    initialDelaySeconds: 10
                    periodSeconds: 10
                    timeoutSeconds: 15
                  name: etcd
                  ports:
                  - containerPort: 2381
                    name: probe-port
                    protocol: TCP
                  readinessProbe:
                    failureThreshold: 3
                    httpGet:
                      host: 127.0.0.1
                      path: /readyz
                      port: probe-port
                      scheme: HTTP
                    periodSeconds: 1
                    timeoutSeconds: 15
                  resources:
                    requests:
                      cpu: 100m
                      memory: 100Mi
                  startupProbe:
                    failureThreshold: 24
                    httpGet:
                      host: 127.0.0.1
                      path: /readyz
                      port: probe-port
                      scheme: HTTP
                    initialDelaySeconds: 10
                    periodSeconds: 10
                    timeoutSeconds: 15
                  volumeMounts:
                  - mountPath: /var/lib/etcd
                    name: etcd-data
                  - mountPath: /etc/kubernetes/pki/etcd
                    name: etcd-certs
                hostNetwork: true
                priority: 2000001000
                priorityClassName: system-node-critical
                securityContext:
                  seccompProfile:
                    type: RuntimeDefault
                volumes:
                - hostPath:
                    path: /etc/kubernetes/pki/etcd
                    type: DirectoryOrCreate
                  name: etcd-certs
                - hostPath:
                    path: /var/lib/etcd
                    type: DirectoryOrCreate
                  name: etcd-data
              status: {}
            kube-apiserver: &id003 |
              apiVersion: v1
              kind: Pod
              metadata:
                annotations:
                  kubeadm.kubernetes.io/kube-apiserver.advertise-address.endpoint: 192.0.2.11:6443
                labels:
                  component: kube-apiserver
                  tier: control-plane
                name: kube-apiserver
                namespace: kube-system
              spec:
                containers:
                - command:
                  - kube-apiserver
                  - --advertise-address=192.0.2.11
                  - --allow-privileged=true
                  - --authorization-mode=Node,RBAC
                  - --client-ca-file=/etc/kubernetes/pki/ca.crt
                  - --enable-admission-plugins=NodeRestriction
                  - --enable-bootstrap-token-auth=true
                  - --etcd-cafile=/etc/kubernetes/pki/etcd/ca.crt
                  - --etcd-certfile=/etc/kubernetes/pki/apiserver-etcd-client.crt
                  - --etcd-keyfile=/etc/kubernetes/pki/apiserver-etcd-client.key
                  - --etcd-servers=https://127.0.0.1:2379
                  - --event-ttl=2h
                  - --kubelet-client-certificate=/etc/kubernetes/pki/apiserver-kubelet-client.crt
                  - --kubelet-client-key=/etc/kubernetes/pki/apiserver-kubelet-client.key
                  - --kubelet-preferred-address-types=InternalIP,ExternalIP,Hostname
                  - --proxy-client-cert-file=/etc/kubernetes/pki/front-proxy-client.crt
                  - --proxy-client-key-file=/etc/kubernetes/pki/front-proxy-client.key
                  - --requestheader-allowed-names=front-proxy-client
                  - --requestheader-client-ca-file=/etc/kubernetes/pki/front-proxy-ca.crt
                  - --requestheader-extra-headers-prefix=X-Remote-Extra-
                  - --requestheader-group-headers=X-Remote-Group
                  - --requestheader-username-headers=X-Remote-User
                  - --secure-port=6443
                  - --service-account-issuer=https://kubernetes.default.svc.cluster.local
                  - --service-account-key-file=/etc/kubernetes/pki/sa.pub
                  - --service-account-signing-key-file=/etc/kubernetes/pki/sa.key
                  - --service-cluster-ip-range=10.96.0.0/12
                  - --tls-cert-file=/etc/kubernetes/pki/apiserver.crt
                  - --tls-private-key-file=/etc/kubernetes/pki/apiserver.key
                  image: registry.k8s.io/kube-apiserver:v1.34.3
                  imagePullPolicy: IfNotPresent
                  livenessProbe:
                    failureThreshold: 8
                    httpGet:
                      host: 192.0.2.11
                      path: /livez
                      port: probe-port
                      scheme: HTTPS
                    initialDelaySeconds: 10
                    periodSeconds: 10
                    timeoutSeconds: 15
                  name: kube-apiserver
                  ports:
                  - containerPort: 6443
                    name: probe-port
                    protocol: TCP
                  readinessProbe:
                    failureThreshold: 3
                    httpGet:
                      host: 192.0.2.11
                      path: /readyz
                      port: probe-port
                      scheme: HTTPS
                    periodSeconds: 1
                    timeoutSeconds: 15
                  resources:
                    requests:
                      cpu: 250m
                  startupProbe:
                    failureThreshold: 24
                    httpGet:
                      host: 192.0.2.11
                      path: /livez
                      port: probe-port
                      scheme: HTTPS
                    initialDelaySeconds: 10
                    periodSeconds: 10
                    timeoutSeconds: 15
                  volumeMounts:
                  - mountPath: /etc/ssl/certs
                    name: ca-certs
                    readOnly: true
                  - mountPath: /etc/ca-certificates
                    name: etc-ca-certificates
                    readOnly: true
                  - mountPath: /etc/kubernetes/pki
                    name: k8s-certs
                    readOnly: true
                  - mountPath: /usr/local/share/ca-certificates
                    name: usr-local-share-ca-certificates
                    readOnly: true
                  - mountPath: /usr/share/ca-certificates
                    name: usr-share-ca-certificates
                    readOnly: true
                hostNetwork: true
                priority: 2000001000
                priorityClassName: system-node-critical
                securityContext:
                  seccompProfile:
                    type: RuntimeDefault
                volumes:
                - hostPath:
                    path: /etc/ssl/certs
                    type: DirectoryOrCreate
                  name: ca-certs
                - hostPath:
                    path: /etc/ca-certificates
                    type: DirectoryOrCreate
                  name: etc-ca-certificates
                - hostPath:
                    path: /etc/kubernetes/pki
                    type: DirectoryOrCreate
                  name: k8s-certs
                - hostPath:
                    path: /usr/local/share/ca-certificates
                    type: DirectoryOrCreate
                  name: usr-local-share-ca-certificates
                - hostPath:
                    path: /usr/share/ca-certificates
                    type: DirectoryOrCreate
                  name: usr-share-ca-certificates
              status: {}
            kube-controller-manager: &id004 |
              apiVersion: v1
              kind: Pod
              metadata:
                labels:
                  component: kube-controller-manager
                  tier: control-plane
                name: kube-controller-manager
                namespace: kube-system
              spec:
                containers:
                - command:
                  - kube-controller-manager
                  - --allocate-node-cidrs=true
                  - --authentication-kubeconfig=/etc/kubernetes/controller-manager.conf
                  - --authorization-kubeconfig=/etc/kubernetes/controller-manager.conf
                  - --bind-address=127.0.0.1
                  - --client-ca-file=/etc/kubernetes/pki/ca.crt
                  - --cluster-cidr=10.244.0.0/16
                  - --cluster-name=kubernetes
                  - --cluster-signing-cert-file=/etc/kubernetes/pki/ca.crt
                  - --cluster-signing-key-file=/etc/kubernetes/pki/ca.key
                  - --controllers=*,bootstrapsigner,tokencleaner
                  - --kubeconfig=/etc/kubernetes/controller-manager.conf
                  - --leader-elect=true
                  - --requestheader-client-ca-file=/etc/kubernetes/pki/front-proxy-ca.crt
                  - --root-ca-file=/etc/kubernetes/pki/ca.crt
                  - --service-account-private-key-file=/etc/kubernetes/pki/sa.key
                  - --service-cluster-ip-range=10.96.0.0/12
                  - --use-service-account-credentials=true
                  image: registry.k8s.io/kube-controller-manager:v1.34.3
                  imagePullPolicy: IfNotPresent
                  livenessProbe:
                    failureThreshold: 8
                    httpGet:
                      host: 127.0.0.1
                      path: /healthz
                      port: probe-port
                      scheme: HTTPS
                    initialDelaySeconds: 10
                    periodSeconds: 10
                    timeoutSeconds: 15
                  name: kube-controller-manager
                  ports:
                  - containerPort: 10257
                    name: probe-port
                    protocol: TCP
                  resources:
                    requests:
                      cpu: 200m
                  startupProbe:
                    failureThreshold: 24
                    httpGet:
                      host: 127.0.0.1
                      path: /healthz
                      port: probe-port
                      scheme: HTTPS
                    initialDelaySeconds: 10
                    periodSeconds: 10
                    timeoutSeconds: 15
                  volumeMounts:
                  - mountPath: /etc/ssl/certs
                    name: ca-certs
                    readOnly: true
                  - mountPath: /etc/ca-certificates
                    name: etc-ca-certificates
                    readOnly: true
                  - mountPath: /usr/libexec/kubernetes/kubelet-plugins/volume/exec
                    name: flexvolume-dir
                  - mountPath: /etc/kubernetes/pki
                    name: k8s-certs
                    readOnly: true
                  - mountPath: /etc/kubernetes/controller-manager.conf
                    name: kubeconfig
                    readOnly: true
                  - mountPath: /usr/local/share/ca-certificates
                    name: usr-local-share-ca-certificates
                    readOnly: true
                  - mountPath: /usr/share/ca-certificates
                    name: usr-share-ca-certificates
                    readOnly: true
                hostNetwork: true
                priority: 2000001000
                priorityClassName: system-node-critical
                securityContext:
                  seccompProfile:
                    type: RuntimeDefault
                volumes:
                - hostPath:
                    path: /etc/ssl/certs
                    type: DirectoryOrCreate
                  name: ca-certs
                - hostPath:
                    path: /etc/ca-certificates
                    type: DirectoryOrCreate
                  name: etc-ca-certificates
                - hostPath:
                    path: /usr/libexec/kubernetes/kubelet-plugins/volume/exec
                    type: DirectoryOrCreate
                  name: flexvolume-dir
                - hostPath:
                    path: /etc/kubernetes/pki
                    type: DirectoryOrCreate
                  name: k8s-certs
                - hostPath:
                    path: /etc/kubernetes/controller-manager.conf
                    type: FileOrCreate
                  name: kubeconfig
                - hostPath:
                    path: /usr/local/share/ca-certificates
                    type: DirectoryOrCreate
                  name: usr-local-share-ca-certificates
                - hostPath:
                    path: /usr/share/ca-certificates
                    type: DirectoryOrCreate
                  name: usr-share-ca-certificates
              status: {}
            kube-scheduler: &id005 |
              apiVersion: v1
              kind: Pod
              metadata:
                labels:
                  component: kube-scheduler
                  tier: control-plane
                name: kube-scheduler
                namespace: kube-system
              spec:
                containers:
                - command:
                  - kube-scheduler
                  - --authentication-kubeconfig=/etc/kubernetes/scheduler.conf
                  - --authorization-kubeconfig=/etc/kubernetes/scheduler.conf
                  - --bind-address=127.0.0.1
                  - --kubeconfig=/etc/kubernetes/scheduler.conf
                  - --leader-elect=true
                  image: registry.k8s.io/kube-scheduler:v1.34.3
                  imagePullPolicy: IfNotPresent
                  livenessProbe:
                    failureThreshold: 8
                    httpGet:
                      host: 127.0.0.1
                      path: /livez
                      port: probe-port
                      scheme: HTTPS
                    initialDelaySeconds: 10
                    periodSeconds: 10
                    timeoutSeconds: 15
                  name: kube-scheduler
                  ports:
                  - containerPort: 10259
                    name: probe-port
                    protocol: TCP
                  readinessProbe:
                    failureThreshold: 3
                    httpGet:
                      host: 127.0.0.1
                      path: /readyz
                      port: probe-port
                      scheme: HTTPS
                    periodSeconds: 1
                    timeoutSeconds: 15
                  resources:
                    requests:
                      cpu: 100m
                  startupProbe:
                    failureThreshold: 24
                    httpGet:
                      host: 127.0.0.1
                      path: /livez
                      port: probe-port
                      scheme: HTTPS
                    initialDelaySeconds: 10
                    periodSeconds: 10
                    timeoutSeconds: 15
                  volumeMounts:
                  - mountPath: /etc/kubernetes/scheduler.conf
                    name: kubeconfig
                    readOnly: true
                hostNetwork: true
                priority: 2000001000
                priorityClassName: system-node-critical
                securityContext:
                  seccompProfile:
                    type: RuntimeDefault
                volumes:
                - hostPath:
                    path: /etc/kubernetes/scheduler.conf
                    type: FileOrCreate
                  name: kubeconfig
              status: {}
            kubelet: &id006 |
              apiVersion: kubelet.config.k8s.io/v1beta1
              authentication:
                anonymous:
                  enabled: false
                webhook:
                  cacheTTL: 0s
                  enabled: true
                x509:
                  clientCAFile: /etc/kubernetes/pki/ca.crt
              authorization:
                mode: Webhook
                webhook:
                  cacheAuthorizedTTL: 0s
                  cacheUnauthorizedTTL: 0s
              cgroupDriver: systemd
              clusterDNS:
              - 10.96.0.10
              clusterDomain: cluster.local
              containerRuntimeEndpoint: unix:///run/containerd/containerd.sock
              cpuManagerReconcilePeriod: 0s
              crashLoopBackOff: {}
              evictionHard:
                imagefs.available: 0%
                nodefs.available: 0%
                nodefs.inodesFree: 0%
              evictionPressureTransitionPeriod: 0s
              fileCheckFrequency: 0s
              healthzBindAddress: 127.0.0.1
              healthzPort: 10248
              httpCheckFrequency: 0s
              imageGCHighThresholdPercent: 100
              imageMaximumGCAge: 0s
              imageMinimumGCAge: 0s
              kind: KubeletConfiguration
              logging:
                flushFrequency: 0
                options:
                  json:
                    infoBufferSize: "0"
                  text:
                    infoBufferSize: "0"
                verbosity: 0
              memorySwap: {}
              nodeStatusReportFrequency: 0s
              nodeStatusUpdateFrequency: 0s
              rotateCertificates: true
              runtimeRequestTimeout: 0s
              shutdownGracePeriod: 0s
              shutdownGracePeriodCriticalPods: 0s
              staticPodPath: /etc/kubernetes/manifests
              streamingConnectionIdleTimeout: 0s
              syncFrequency: 0s
              volumeStatsAggPeriod: 0s
          versions: {etcd: 1.34.3, kube-apiserver: 1.34.3, kube-controller-manager: 1.34.3, kube-scheduler: 1.34.3, kubelet: 1.34.3}
          kept: {}
          files:
            /etc/containerd/certs.d/k8s.gcr.io/hosts.toml:
              secret: false
              restart: []
              mirror: true
            /etc/containerd/certs.d/registry.k8s.io/hosts.toml:
              secret: false
              restart: []
              mirror: true
          kubelet_flags: []
          containerd:
          - [plugins, io.containerd.grpc.v1.cri, restrict_oom_score_adj]
          registries: []
          logins: []
          patched: false
          layers:
          - [kubeadm_containerd_configuration__lab, 4e04189dcf8a4035]
          - [kubeadm_mirrors__lab, c2e41c8037e23443]
          cluster:
            apiServer:
              extraArgs: {event-ttl: 2h}
            caCertificateValidityPeriod: 87600h0m0s
            certificateValidityPeriod: 8760h0m0s
            certificatesDir: /etc/kubernetes/pki
            clusterName: kubernetes
            controlPlaneEndpoint: 127.0.0.1:7443
            controllerManager: {}
            dns: {}
            encryptionAlgorithm: RSA-2048
            etcd:
              local: {dataDir: /var/lib/etcd, imageTag: 3.5.16-0}
            imageRepository: registry.k8s.io
            kubernetesVersion: v1.34.3
            networking: {dnsDomain: cluster.local, podSubnet: 10.244.0.0/16, serviceSubnet: 10.96.0.0/12}
            proxy: {}
            scheduler: {}
          kubelet:
            authentication:
              anonymous: {enabled: false}
              webhook: {cacheTTL: 0s, enabled: true}
              x509: {clientCAFile: /etc/kubernetes/pki/ca.crt}
            authorization:
              mode: Webhook
              webhook: {cacheAuthorizedTTL: 0s, cacheUnauthorizedTTL: 0s}
            cgroupDriver: systemd
            clusterDNS: [10.96.0.10]
            clusterDomain: cluster.local
            containerRuntimeEndpoint: ''
            cpuManagerReconcilePeriod: 0s
            crashLoopBackOff: {}
            evictionHard: {imagefs.available: 0%, nodefs.available: 0%, nodefs.inodesFree: 0%}
            evictionPressureTransitionPeriod: 0s
            fileCheckFrequency: 0s
            healthzBindAddress: 127.0.0.1
            healthzPort: 10248
            httpCheckFrequency: 0s
            imageGCHighThresholdPercent: 100
            imageMaximumGCAge: 0s
            imageMinimumGCAge: 0s
            logging:
              flushFrequency: 0
              options:
                json: {infoBufferSize: '0'}
                text: {infoBufferSize: '0'}
              verbosity: 0
            memorySwap: {}
            nodeStatusReportFrequency: 0s
            nodeStatusUpdateFrequency: 0s
            rotateCertificates: true
            runtimeRequestTimeout: 0s
            shutdownGracePeriod: 0s
            shutdownGracePeriodCriticalPods: 0s
            staticPodPath: /etc/kubernetes/manifests
            streamingConnectionIdleTimeout: 0s
            syncFrequency: 0s
            volumeStatsAggPeriod: 0s
          owned:
            cluster:
            - [apiServer, extraArgs, event-ttl]
            - [etcd, local, imageTag]
            kube_proxy:
            - [conntrack, maxPerCore]
            - [conntrack, tcpCloseWaitTimeout]
            - [conntrack, tcpEstablishedTimeout]
            kubelet:
            - [evictionHard, imagefs.available]
            - [evictionHard, nodefs.available]
            - [evictionHard, nodefs.inodesFree]
            - [imageGCHighThresholdPercent]
          id: 8b159e26d6164eb836650fb1d31a1bf6b5e995bf8c21e6649d10bb33ca22cd4c
          authorities: [8b159e26d6164eb836650fb1d31a1bf6b5e995bf8c21e6649d10bb33ca22cd4c]
          cluster_name: ''
          unfinished: ''
          etcd_only: false
          maintenance: null
          maintained: []
          saved_before_upgrade: null
          saved_before_repair: null
          owed_hook: ''
          owes_network_proof: false
        pending_restarts: null
        files:
          /etc/containerd/certs.d/k8s.gcr.io/hosts.toml:
            digest: fbf385cb642103ec64a6f73c98b1050c833ddcb2974e259b185cf5c8b3cb6ac3
            mode: 384
            text: |
              [host."http://192.0.2.1:5000"]
              capabilities = ["pull", "resolve"]
            stays: false
          /etc/containerd/certs.d/registry.k8s.io/hosts.toml:
            digest: fbf385cb642103ec64a6f73c98b1050c833ddcb2974e259b185cf5c8b3cb6ac3
            mode: 384
            text: |
              [host."http://192.0.2.1:5000"]
              capabilities = ["pull", "resolve"]
            stays: false
        places:
          /etc/containerd/certs.d/k8s.gcr.io/hosts.toml:
            obstacle: ''
            aliases: []
          /etc/containerd/certs.d/registry.k8s.io/hosts.toml:
            obstacle: ''
            aliases: []
        readers:
          /etc/containerd/certs.d/k8s.gcr.io/hosts.toml: []
          /etc/containerd/certs.d/registry.k8s.io/hosts.toml: []
        held_keys: {}
        token_signers:
          ba52abf66081d84e: [kube-system/coredns-66bc5c9577-vq2mt, kube-system/kube-proxy-rwlnr]
        balancer:
          haproxy:
            config: |
              # Managed by ballast.kubeadm
              global
                  user haproxy
                  group haproxy
                  maxconn 30000
                  no strict-limits
                  # Until its first check, the API server counts as ready.
                  max-spread-checks 10ms
                  stats socket /run/ballast-haproxy.sock mode 600 level admin expose-fd listeners

              defaults
                  mode tcp
                  option tcpka
                  option redispatch 1
                  retries 3
                  timeout connect 1s
                  timeout check 5s
                  timeout client 4h
                  timeout server 4h

              listen api
                  bind 127.0.0.1:7443
                  balance roundrobin
                  option httpchk GET /ready
                  # A node that is about to restart answers 404: it gets no new connections, and keeps those it has.
                  http-check disable-on-404
                  # Connections to a dead host end within ten seconds. shutdown-sessions would leave new ones hanging.
                  srvtcpka-idle 5s
                  srvtcpka-intvl 1s
                  srvtcpka-cnt 5
                  default-server tcp-ut 10s
                  server cp1 192.0.2.11:6443 check port 7444 inter 1s fall 3 rise 1
                  server cp2 192.0.2.12:6443 check port 7444 inter 1s fall 3 rise 1
                  server cp3 192.0.2.13:6443 check port 7444 inter 1s fall 3 rise 1
                  use_backend no_api if { nbsrv(api) eq 0 }

              # An answer that is not TLS fails at once. A closed connection, or a server without etcd, would stall this
              # node's kubelet for ten seconds or more at each step of starting the API server.
              backend no_api
                  mode http

              frontend signal
                  mode http
                  bind 192.0.2.11:7444
                  timeout client 5s
                  http-request return status 404 if { nbsrv(serving) eq 0 }
                  http-request return status 503 if { nbsrv(local_api) eq 0 }
                  http-request return status 200

              # Not a real server: a change turns it off while this node should get no requests.
              backend serving
                  server switch 127.0.0.1:1

              backend local_api
                  option httpchk GET /readyz
                  http-check expect rstatus ^(200|401)
                  server local 192.0.2.11:6443 check check-ssl verify none inter 1s downinter 300ms fall 2 rise 1
            foreign: false
            running: true
            reload_owed: false
          keepalived: {config: null, foreign: false, running: false, reload_owed: false}
        routes_agent: 51bdeef1422accf33637f0ed4267de0b9397c5317e0045a310422ae600296c25
        backups: null
        claim:
          holder: ''
          lapsed: ''
          generation: 7
          ended: [root@vm cluster e62a6df3, root@vm cluster 05549263, root@vm cluster f5152749, root@vm cluster 93284cc4, root@vm cluster 94226e34, root@vm backup 6bbab741, root@vm restore 9d3d2903]
        busy: false
        resolves: true
        named_files: {}
        virtual_ip: null
        mirror:
          releases: {}
          newest: {}
          missing_etcd: {}
          lacks_containerd: false
        calendar_error: ''
        backup_dir_remote: ''
        needs_reboot: null
        outdated_certificate_users: []
        failed_proofs: {}
        etcd_commit: null
        etcd_says_damaged: false
        etcd_members: null
        etcd_is_empty: null
        census: null
        token_secrets: null
        pods_with_ca: null
        ca: *id001
        kubelet_certificate: |
          -----BEGIN CERTIFICATE-----
          MIIDHjCCAgagAwIBAgIIN/SMJEhZUt8wDQYJKoZIhvcNAQELBQAwFTETMBEGA1UE
          AxMKa3ViZXJuZXRlczAeFw0yNzAxMDEwMTAzNDdaFw0yODAxMDEwMTA4NDdaMDEx
          FTATBgNVBAoTDHN5c3RlbTpub2RlczEYMBYGA1UEAxMPc3lzdGVtOm5vZGU6Y3Ax
          MIIBIjANBgkqhkiG9w0BAQEFAAOCAQ8AMIIBCgKCAQEA0U9AD5bPpdYKNwGVCl9W
          DYgZgGhvnq1DXRJv10RWgUs5EgGybNKHUgdpqfRLr4tTutMQqeVIoz1aPFbW+DXx
          +kOyWHtfVvFdlGFPhz1Ykbn6aJqkgC2lg+u3SgNSZM9keb0Gcqn1OfdhqwHOnTAe
          Yn1qEfxUOcq0a9fv3t7Egs5jwGn0BGCLwNIsSBCmjFYtdQrp0z1Tigp1F/gyRw/C
          iMFTENZ80C2XroKDW9RidVByIs7HypN7AaDIO3ZwRlzfpPlalS7G6kHTAZ5lzZ2c
          fjBP5heoPhddgDx5D/MASd39KcYPjgVu0po+Iee8VRZeFrMfNS++YUSZn5lIRh6y
          iwIDAQABo1YwVDAOBgNVHQ8BAf8EBAMCBaAwEwYDVR0lBAwwCgYIKwYBBQUHAwIw
          DAYDVR0TAQH/BAIwADAfBgNVHSMEGDAWgBRvJhyu2pqn5gQNAqkId+PWLsAm/zAN
          BgkqhkiG9w0BAQsFAAOCAQEAojer+TxArCQrT9L/DjMqINf+Zyv4A2Y7jIgTcGmB
          Jq4RRHtQJnnzZ/3MAonwgzS8P8U5H3knjiXtSyrOsKD+JLguDBUmZwVdqdYnfUcB
          mQ8GBP0xn6LTxCm5vonMwjiEXuRkETbUxBn1233AfBdvymX2PO1jKFIduchP9Qpd
          Z5FxCdwN9zqNSRQEkc25l//0Pypw920+oUIkLFCyEGNUIJb7FFQo+kAcuyhZ+ylV
          hkQ64Qwp3NKP8riraZvPtCRREDURsOtOKfuSWPt8M2k9slX1UmlukbB5I99Larbq
          gcL3axJ59TkeuMbxH2Z78mxhx7aKH0UJAvLgzVvvHTQ2zA==
          -----END CERTIFICATE-----
        kubelet_serving_certificate: ''
        certificates:
          apiserver-kubelet-client: |
            -----BEGIN CERTIFICATE-----
            MIIDNjCCAh6gAwIBAgIILy2i/YYnYdgwDQYJKoZIhvcNAQELBQAwFTETMBEGA1UE
            AxMKa3ViZXJuZXRlczAeFw0yNzAxMDEwMTEzMDdaFw0yODAxMDEwMTE4MDdaMEkx
            HzAdBgNVBAoTFmt1YmVhZG06Y2x1c3Rlci1hZG1pbnMxJjAkBgNVBAMTHWt1YmUt
            YXBpc2VydmVyLWt1YmVsZXQtY2xpZW50MIIBIjANBgkqhkiG9w0BAQEFAAOCAQ8A
            MIIBCgKCAQEA0je2u1Bsui1AsfXW3Ji6bq0haZgf0w14CS4YxBtTVhZ1eysgmZU+
            ydlw3WkTAsotRNTZSYeRwP7ZDqwclI9RYdrNzlA8u3TqbXSmqrA1Hd88bQnLsyCL
            GUevAD/3swovCG3LuA+P4sQvbNpJC8lPReHZKqJ8u29zLk7mi/sXWS2MkqHoshM7
            Hbmujc6cjTmLPjJmcWCEXNyuACZTBz7fQYhgLnlgtTGhBIV1EAbZcnCdsOJyhLVj
            9BqGViyxPLvJGDy0lcUQ6X7xzRfej1tsfnJLEXnRCt8mOGFGOItNZMQGETv6iQBk
            2F8SfA43lwhIf8+u/7kj7WqjYSkC4vbSHQIDAQABo1YwVDAOBgNVHQ8BAf8EBAMC
            BaAwEwYDVR0lBAwwCgYIKwYBBQUHAwIwDAYDVR0TAQH/BAIwADAfBgNVHSMEGDAW
            gBRvJhyu2pqn5gQNAqkId+PWLsAm/zANBgkqhkiG9w0BAQsFAAOCAQEAM6Pv+/zb
            TGQyjWNKiFCahoV0Y2lwKkbgIZEiHLgxK2LuW3Bk89McNqw0z8CHX2UvqCpF0fj8
            ayf5hs/snGQvVkcrTHAVP85YWL9I3zh2RIXiir0+SQQtef4SrkZcMArifyyCnr3T
            KDZByTKnxCJa4rfTFh7CLtu4Efl4hDZ17hPhAbrLeWeK56HYlz2Zi4GumcjxZdhb
            WPIHd3y52HTYqpd6A2kHQIBYBk7zAj1lvt4itWI+megScuYl6jjWs/T0xgRikj5N
            R5VIcnrGYvZoGjnb9Q3gK3c0mjQNvrXGLrNCL7f2ZXUuHQ0RSoSkannqkP9IWUnI
            Al8h84hsygh0zQ==
            -----END CERTIFICATE-----
          apiserver: |
            -----BEGIN CERTIFICATE-----
            MIIDiDCCAnCgAwIBAgIIZdMzCckAIugwDQYJKoZIhvcNAQELBQAwFTETMBEGA1UE
            AxMKa3ViZXJuZXRlczAeFw0yNzAxMDEwMTEzMDdaFw0yODAxMDEwMTE4MDdaMBkx
            FzAVBgNVBAMTDmt1YmUtYXBpc2VydmVyMIIBIjANBgkqhkiG9w0BAQEFAAOCAQ8A
            MIIBCgKCAQEA2abJbFLo+RN9UpJ3UYGqXBgcmovzQZibD1K6/Hk5bN4QKa7eAAOy
            o7mrIIZysR3noEpZ4R5O9mr6HWsBLv6TmII+75HV1vGOIVaoF7Q76WQola9wOSQu
            BcPhsLumUod1Woma35iSzzZcwW53LW3hX/7aaarVWopXF+yIfJ6JotGOxBg93nX/
            REutPCK+XflD4hR+dTeo+yeix/WnfaELZNBNclwbeMdg61Or9QPmsmbTOw3sOMiA
            I90mUYtLjtNXtJuUo7wIPEt32IDN6GqNL/00ZBUM7UcTVnPLosBmYxpcNh7b8Db0
            k0ChT8yiKQumX7UJ1rHIabALznME3mCXmQIDAQABo4HXMIHUMA4GA1UdDwEB/wQE
            AwIFoDATBgNVHSUEDDAKBggrBgEFBQcDATAMBgNVHRMBAf8EAjAAMB8GA1UdIwQY
            MBaAFG8mHK7amqfmBA0CqQh349YuwCb/MH4GA1UdEQR3MHWCA2NwMYIKa3ViZXJu
            ZXRlc4ISa3ViZXJuZXRlcy5kZWZhdWx0ghZrdWJlcm5ldGVzLmRlZmF1bHQuc3Zj
            giRrdWJlcm5ldGVzLmRlZmF1bHQuc3ZjLmNsdXN0ZXIubG9jYWyHBApgAAGHBMAA
            AguHBH8AAAEwDQYJKoZIhvcNAQELBQADggEBAG6UnvUCMcQG/40r79ol8E/NMQoR
            0JnjuKX68an+71i+slI69G0gmhK9STINOcKr/8H8OOPFUqP1LKPEjz+Noe5/tOds
            RKOAqC4Mm+Ym1sj9V5tnrm0ul/ro1VGDzUcCuKAfGkGXifa/l4v/efu2QfIoPR/h
            mxvuWFcBo6zTDoQV5nUjbPhtjWWz6Rr2GFFSBDIGciy4xRX+XT9AxNfgv257k8Wf
            YimKd8lqn2zA8JdeQDxZC7qLVKN5CiuIXi8RcOEVYROUm/eBp0FC/ZLBW6EMD2lP
            6MHbxKHtLgJtudQDST+VurmdX7HTy6J7SnZEy8ZFfFJL/w67tkoMMFRdXDI=
            -----END CERTIFICATE-----
          front-proxy-ca: &id009 |
            -----BEGIN CERTIFICATE-----
            MIIDETCCAfmgAwIBAgIITjTlF1OeGgowDQYJKoZIhvcNAQELBQAwGTEXMBUGA1UE
            AxMOZnJvbnQtcHJveHktY2EwHhcNMjcwMTAxMDEwMzQ3WhcNMzYxMjI5MDEwODQ3
            WjAZMRcwFQYDVQQDEw5mcm9udC1wcm94eS1jYTCCASIwDQYJKoZIhvcNAQEBBQAD
            ggEPADCCAQoCggEBAOWGwJZLKtGPQVTt9J8KKfhpIs0ASPYKW0FQYj5mAxv5ytxP
            /RRpQCLXlKYcDbllVHzJPwBvE81AtcKSq/sVGgM8W5SbgAViFxd3ZDgpiz0mXhw/
            o4k4LmouANbbgYp+SRV6NneOTCC27qpXuDjxQ/nPH+ab23+7yDm27WFL1hJ6kqVL
            YRjOyxkY0LepGEYO23r/6v1PIrFbuGadKCdrHoScRpuySUGHOWMmWq7AbdiNApWp
            CbYUHnEbBTrmgnFioQ00iSVzEDhj4tH97aM+fT1iPQDuYpokxulyHqGemhZdlBJb
            ZDGuEDDIJ2sXmHVDHNhIX3//jvbddGj/VI2C9rkCAwEAAaNdMFswDgYDVR0PAQH/
            BAQDAgKkMA8GA1UdEwEB/wQFMAMBAf8wHQYDVR0OBBYEFEcqUx3Db1B57IfU2chu
            /loLBVvmMBkGA1UdEQQSMBCCDmZyb250LXByb3h5LWNhMA0GCSqGSIb3DQEBCwUA
            A4IBAQAxlyGdxGS0E6l0KQmwM9hAeFgWg+8lez5F7uOHcbWXFP9Wt2hKmxewLoOv
            FQLmS71vWVtWaz3dHBg9KDIjN4UUYqFb9xHUanVP9kj2xyl2zEm1t9BI17+vaLXe
            W1xR+/hYUf4oOXaF5am/ed117eJGCVuN67Iz0xoYOqOkdWWe8pmBJwDXJ9db+oc1
            uEVKm5wr0vsmu8LTCkhNKsj/FVMTUGqX1UqBhw+SVYP6sKbstznKjP+oWv9BpMG4
            2XlaUWDvK8WeYKMApeD/olcKFpWsH/C53SPfuZsA3d6RGKZ5v+Jy/ZqlJ+jtp7sS
            4tPD8o0ZhMiCrb5ZQ2sRfMVh66iX
            -----END CERTIFICATE-----
          front-proxy-client: |
            -----BEGIN CERTIFICATE-----
            MIIDDjCCAfagAwIBAgIIe95w2SLnTg0wDQYJKoZIhvcNAQELBQAwGTEXMBUGA1UE
            AxMOZnJvbnQtcHJveHktY2EwHhcNMjcwMTAxMDExMzA3WhcNMjgwMTAxMDExODA3
            WjAdMRswGQYDVQQDExJmcm9udC1wcm94eS1jbGllbnQwggEiMA0GCSqGSIb3DQEB
            AQUAA4IBDwAwggEKAoIBAQC4D+5s5gjlXR4GnmTwKaVXEhpewvG5HWHxVUWoc+oy
            rt9MGMIpFjXPWf1MiBnGOVoD46PMd1FNQdUBV4x6vxQv96MW3b3T924nLI7hWNIT
            MPlYbsIzQKTmcAVjfIOcwCVquaSogOIoGJHaYssoGhi5tkhISmLeuGROwWBduwOU
            cdyVDQE5oFjexA/xjb+Vb826D1GFwmKZTsx9L5/j4CqECHe0KfCN88R45tmLP3EL
            207f3zKK6qV5syVNxqZO02ctfLgW1MNYgO2XbQPGsls+2JUjWMUar8tU+WisNhJn
            4gxBSTJp/E2cDncnuqZVI/Nb+0alXZuLlFmnd2DMZB0FAgMBAAGjVjBUMA4GA1Ud
            DwEB/wQEAwIFoDATBgNVHSUEDDAKBggrBgEFBQcDAjAMBgNVHRMBAf8EAjAAMB8G
            A1UdIwQYMBaAFEcqUx3Db1B57IfU2chu/loLBVvmMA0GCSqGSIb3DQEBCwUAA4IB
            AQA49O8EeTp8xOFCGpiWsi3VFnDvEnHMd24BvvZJVBwVo4J9VSADnCv3/6j+EWBU
            rLSwjtMUgrLMbUyYsH6awlwlsdNdJ6rhNG2SDkuVKkJ0WZBCcT0r/pJFwPp+nXDZ
            jAVszhTMWYMUVSQndzU6i/sDgtXrbSrn2cAPN/8q1Gb499Zf69YRM5utzyMOlG5e
            XBxJejlB1Pow6l1gbph3KYZLj40OAIH04S8hKB9pcYWb2oRBgWo6XRJujWvNVQNr
            tXi9legm+L4VVXAZkLI/JG9Adas7n6RNvd4fncz04rH2qiURQgTt0twi/XCJqpvy
            QttqAgxIIWQzw1i7FlRPjta3
            -----END CERTIFICATE-----
          ca: *id001
          apiserver-etcd-client: |
            -----BEGIN CERTIFICATE-----
            MIIDDzCCAfegAwIBAgIIKiIgEvTyzAswDQYJKoZIhvcNAQELBQAwEjEQMA4GA1UE
            AxMHZXRjZC1jYTAeFw0yNzAxMDEwMTEzMDdaFw0yODAxMDEwMTE4MDdaMCUxIzAh
            BgNVBAMTGmt1YmUtYXBpc2VydmVyLWV0Y2QtY2xpZW50MIIBIjANBgkqhkiG9w0B
            AQEFAAOCAQ8AMIIBCgKCAQEA7UhKPDtTm3oe6B3zsTXoQjU9OKC9Z8ZvbWQP9cKb
            ggylMU59ENMhBanjlM9MohgH8WqjRCSehtqCjsT+969YQe2qJkRgGUDvxC0fD28C
            Q6xY6hBaYqLLfj5iFsYgV0IyzG2rgtTuApPTCg6VMopux7VET8TBWpPvkU/3iTzN
            xFoK2yvVgr2PSocpIgh4vN0tLvypKlU+OB6SVW607ZwtQryxYYvEpw+V9N2mGeNX
            PG5eGUBmKgPFkCE+5yuDxP10NPvS/COwZcP69t3WMk4SZa8R9tdvDK+okhyA0SU7
            3FY0mx/Ug2KTrgWI55o76I6EMdEAfcVyKdpGirbJseldsQIDAQABo1YwVDAOBgNV
            HQ8BAf8EBAMCBaAwEwYDVR0lBAwwCgYIKwYBBQUHAwIwDAYDVR0TAQH/BAIwADAf
            BgNVHSMEGDAWgBQKD+MxL2lf7PHeth42FSg8mnuQMDANBgkqhkiG9w0BAQsFAAOC
            AQEAi5LSSvUNC6HxRB+rT9cLcpA5RKggEZmXN+M6S/eU+AsQHKHD3Nh2DmXgm9J6
            WCiwFTpBEKoDJReNN6OF/UcmJwpi11vz3n03qUhsSccEPafz1O3FaG9mwwG9as6Q
            VtPp6PrsYHIRRlirPVSbFkO94JE+dV86RNW1j5YuPwWO5m0C2p/DFDXQmzwTgYGy
            7mUikgJNg3BNM6edT2wrp8E8cZDx1Tc0BBk1BZ3w3C9C2QBGnZYDYHGpAQySDugX
            gSsp1106X/cLenrEmZDFkl9IRcWYgY19eoZ0mMv4aLASyvfmBzn6e0Lq4TZTc9wz
            7n8hm7ygLaMA9owlXfWZUZ47lA==
            -----END CERTIFICATE-----
          etcd-server: |
            -----BEGIN CERTIFICATE-----
            MIIDPTCCAiWgAwIBAgIIPfmCCl1BrL8wDQYJKoZIhvcNAQELBQAwEjEQMA4GA1UE
            AxMHZXRjZC1jYTAeFw0yNzAxMDEwMTEzMDdaFw0yODAxMDEwMTE4MDdaMA4xDDAK
            BgNVBAMTA2NwMTCCASIwDQYJKoZIhvcNAQEBBQADggEPADCCAQoCggEBAOCJt4ag
            5Re5xMLbGoiL48cLeySFJM7d+f5VFSXrolLXBCLXxcCZALDgl0/8tlbOHoerUV1r
            Pna1om3hOqeOYADqfFko7baDhaLeV8m4fHwV1Li2jcFy6r14Zty1F1OsvuR3+pN4
            KdD2Cb0XUvLWGE+Yrxa7/41mkKT7eGUrjAWyqKbb1G8ll2qDQJsOthb9FiR29hi/
            4zF/LyuYDpqXIqMf7rckR7u8gpYZik4RzkVDz9pFGRsV88SKGeOSFiwSSmGbi2G8
            HuNu/dy2pjvD5LjMIdFoAZ7nCIaqVIihQwJca5ZvP8Qnetd68epzSXjbjBvysunF
            2Dix5ErUYutAd+ECAwEAAaOBmjCBlzAOBgNVHQ8BAf8EBAMCBaAwHQYDVR0lBBYw
            FAYIKwYBBQUHAwEGCCsGAQUFBwMCMAwGA1UdEwEB/wQCMAAwHwYDVR0jBBgwFoAU
            Cg/jMS9pX+zx3rYeNhUoPJp7kDAwNwYDVR0RBDAwLoIDY3Axgglsb2NhbGhvc3SH
            BMAAAguHBH8AAAGHEAAAAAAAAAAAAAAAAAAAAAEwDQYJKoZIhvcNAQELBQADggEB
            AG0TlD8XZLEo8jnNBrlsBb6SffOUX8KHkAWEPnhry/he6LmRYP+R640cv9nHbtkw
            b5c8/mTI4b2S17c47+TvU/JRVe+kBZecQfDLI5nL7WVB+q5m4vBuC2hrbaLqREQX
            X07JG2hUhNuEHtmMuWAeS6phdorOEarZPRLXneECZieUndXwY/ooNPezWZ9+vV4S
            RGxnxxONsCkffxMdUeA0ObmM1vRX8GMkNYs5YwNBW1vr3SMiGfnwSPyhkAyyXpL3
            98MLQw5l6gTvDNh1tImnX9254Q87Wk8C1Vdi8dTa4Ra99R6SkKSWylrfd5KMK0YH
            mCFnhoLpNd9+l5uSVPLQy5w=
            -----END CERTIFICATE-----
          etcd-peer: |
            -----BEGIN CERTIFICATE-----
            MIIDPTCCAiWgAwIBAgIId744ZVKErxwwDQYJKoZIhvcNAQELBQAwEjEQMA4GA1UE
            AxMHZXRjZC1jYTAeFw0yNzAxMDEwMTEzMDdaFw0yODAxMDEwMTE4MDdaMA4xDDAK
            BgNVBAMTA2NwMTCCASIwDQYJKoZIhvcNAQEBBQADggEPADCCAQoCggEBAM7gHCux
            NHjP3hgJj7mJQRs+YbDcOVpCKotD6yuN43q1hFUxmsKlMuQio/8rii+nMLye/XXN
            XlacOlUIeN5QFQowIUDp7W5Kj8HOFVXK7+ndc9Pv44wDD5vr/QwAheLrUfhxn6Nk
            RxOEL169epWoWhRQjWlxueNbWKY0XNAdgE6skbQljwVyiQ1myYMCNavO7Ceh0N5w
            Gh93PpRXxrWjNQM8ZmV1e2U/qPSgWXTO4jtzD7D3cY/b7C/YO8As3XLb1of72Vy/
            1VcqWyEM9P/e3XRYIy4nqYt84vfi1hJTcZDOrLvC4sikn/xA4k1HnXwvRxz6pjLB
            p3DK2fLjv/SeesUCAwEAAaOBmjCBlzAOBgNVHQ8BAf8EBAMCBaAwHQYDVR0lBBYw
            FAYIKwYBBQUHAwEGCCsGAQUFBwMCMAwGA1UdEwEB/wQCMAAwHwYDVR0jBBgwFoAU
            Cg/jMS9pX+zx3rYeNhUoPJp7kDAwNwYDVR0RBDAwLoIDY3Axgglsb2NhbGhvc3SH
            BMAAAguHBH8AAAGHEAAAAAAAAAAAAAAAAAAAAAEwDQYJKoZIhvcNAQELBQADggEB
            ABxenS+CWoqqmDug1rGy4ALGTWhmwjiR6tw+tZHpS82baEp1R82B1Ji/pAlsm2xK
            J3LB5Yd4+eruuL4FBnqoIHz+pMasG79zdz5fMn6lP558Sri3Q3NmmhNrc5X7Sanw
            sEh3PjURjqALnuAKkRgc22RHD3jUy3FFL1RsqXL1lDSPGgolbz6f24WpbkTh8plp
            ZbHgUmpd2HPfGI8qvhRKxbqMew7tAqKinNOQ82S5bcoQWRhmt8uUqDepwXtewjPQ
            pQPcn9+wQdC7LYP7N2GfoTf73a7PCuCzlQ3I61s5T5GlBpMaixLsvS7Yct7Fq53Y
            3kPqQRF0RQIkJhZx7gH4lvs=
            -----END CERTIFICATE-----
          etcd-ca: &id010 |
            -----BEGIN CERTIFICATE-----
            MIIC/DCCAeSgAwIBAgIIYVTRtA7XiuIwDQYJKoZIhvcNAQELBQAwEjEQMA4GA1UE
            AxMHZXRjZC1jYTAeFw0yNzAxMDEwMTAzNDdaFw0zNjEyMjkwMTA4NDdaMBIxEDAO
            BgNVBAMTB2V0Y2QtY2EwggEiMA0GCSqGSIb3DQEBAQUAA4IBDwAwggEKAoIBAQDB
            MfUq4P/Kvf6KJtPDICixgfwHlGPHxiopwOTtBjQBaYL+iJ5XpSQpEn9EQmoVfrt/
            2Pmiq0S0sFvbSPpdLdTXh/uqkB1U9ofW9nzjvvwEoUEan5cre9xzFMiisfRG27Eo
            81pwBC+WrzpRfh/2g9wlAzI4JT3JATAn4tFsCrS5qCFI/+L4ZsQGbKbc7H10uPPd
            kTFqMi0VWHkZeljn3MQQx3oy/wvDzmr81ht5uuxsaud+cYl8BrKjFVJlRjzf3XSY
            nVeWa0RURKO2YC2wtGfNhQvQhothUtfe9GJdweq4C2bn7jIwHj8YkkRMIOr6mLzQ
            hXHYHagoMhHmwCOp8JOfAgMBAAGjVjBUMA4GA1UdDwEB/wQEAwICpDAPBgNVHRMB
            Af8EBTADAQH/MB0GA1UdDgQWBBQKD+MxL2lf7PHeth42FSg8mnuQMDASBgNVHREE
            CzAJggdldGNkLWNhMA0GCSqGSIb3DQEBCwUAA4IBAQCsG7SyYAFYpSONGwXh7RMu
            YSBrEsQ/srgLm8qzR8Bz+WwFZ2SVcTD1tQSgVCO04lOddrpEoXNDK0FDna23BSae
            tXAxg6ngpNpd9gmkicjBL2dm6o97EDIVJi2UbBFDBPks7TVbLVWwYcLwgvcLz1uc
            k5D7oHw1CILilm5DZa+OHUbOqiQH+EmCC9x9/NKkNF2et5+Lvr+Ncl2FNjK77Zdt
            2e+SmVno9NUUNnk4DtMnJutiYFPa9/whwG8nMjYI3f2Mo4RDIuO5vuwGbLHgfcU4
            W0m1srQ/fDv2eS6nO/Otz3f+wxQgtKSFkk9stXjubB5jaSBlQASNHQkDyDJ965hl
            -----END CERTIFICATE-----
          etcd-healthcheck-client: |
            -----BEGIN CERTIFICATE-----
            MIIDETCCAfmgAwIBAgIINB4IWg23wAAwDQYJKoZIhvcNAQELBQAwEjEQMA4GA1UE
            AxMHZXRjZC1jYTAeFw0yNzAxMDEwMTEzMDdaFw0yODAxMDEwMTE4MDdaMCcxJTAj
            BgNVBAMTHGt1YmUtZXRjZC1oZWFsdGhjaGVjay1jbGllbnQwggEiMA0GCSqGSIb3
            DQEBAQUAA4IBDwAwggEKAoIBAQDCSqhyemgpbpzlcoH9LHrS1nYI7HOCuWHAuvdS
            QHmnK8X3TwLcJ1cHWrvbqTvBVF5GQ1+tDQx1zjxWfLkYWng2op/0WrjC03DN/K+F
            4VSBzkOctt6xdLUQKlbdK1Wu98+Ap3sab3sUWrHNEpYJPKb6zCuXpH3Y/URngSAr
            0fZNKWuhdID+dvTC+b9AznDm/pqge6mST1pLidHOG8CkszNsA48PFaiatN5p6nrl
            Qqthf+44i9f83dt9uAfNH/lLRnfXYnTB/V1M0uZxtD2+loa1F76pxFnVSwvFOGBm
            Wkkrd3OvtfqojO37zjOV9bl8nE0QJ5YS/jg7bVmIX+rI1wHrAgMBAAGjVjBUMA4G
            A1UdDwEB/wQEAwIFoDATBgNVHSUEDDAKBggrBgEFBQcDAjAMBgNVHRMBAf8EAjAA
            MB8GA1UdIwQYMBaAFAoP4zEvaV/s8d62HjYVKDyae5AwMA0GCSqGSIb3DQEBCwUA
            A4IBAQA2amf0ufEAJyFG6uyUdSfThF0sbew52d9O/xGlcZzvVOFQo6t+jF2oQFgo
            bes5A9J0LvCLbf+CzwsSbV4vrHxmbpsqWc0KT7dLp0TaCg0RArMh2AUayz1dJN88
            ZJ2ucpoQkVExNSV0LQuKbNadqZvsuBAO7gij2AD55cbN+65IFESWCScgNzMqTZDf
            +39II3efxP7uMXqONUzHx06DnFRpk8kBYaDLV0DvGhGpxhCBwY/Bmpodlzz7ag2o
            GsRk15gMCkeNyNU6QWn4rm/RXMhXkmjCGiYDljl6Qohxn+jG/ytWP0qpn/95wk7V
            y2jb0AMBl242AJvWz2RCV9BAMKKN
            -----END CERTIFICATE-----
          admin.conf: |
            -----BEGIN CERTIFICATE-----
            MIIDKTCCAhGgAwIBAgIIMqLUFUygfy0wDQYJKoZIhvcNAQELBQAwFTETMBEGA1UE
            AxMKa3ViZXJuZXRlczAeFw0yNzAxMDEwMTEzMDdaFw0yODAxMDEwMTE4MDdaMDwx
            HzAdBgNVBAoTFmt1YmVhZG06Y2x1c3Rlci1hZG1pbnMxGTAXBgNVBAMTEGt1YmVy
            bmV0ZXMtYWRtaW4wggEiMA0GCSqGSIb3DQEBAQUAA4IBDwAwggEKAoIBAQDI/LVn
            8mc4+pxpHlQuYzchVdv2J8WrxZyygCTKwWo2DXWB8WunMuzCdl0RGxLKHxBpTmQL
            1BMq5kINaaszSq5uiiD7JcM5JZEbPGNDALYKq9wLjSHE9WyQIkcN9N61mQEdwHcZ
            IPFrCQ3rtKPjI4wZKs1lCfRNGCNdRJQGzMB39C1mwBBkqjBXFXw3FXXHyZS2xBJk
            OA6A49HpR8UM+Ugs6rtI2IVygvqBj5+r0WDJOl6gqQIfHgqBlPYxSUUKiHo523vW
            Cipyl/UKA1OPTtuU6EyyrVK+y3Lh8k/ONCsvfx2ogZyGlH4QDTwwY7i+bvkhoOvf
            a3/iB0uSn11BtPQxAgMBAAGjVjBUMA4GA1UdDwEB/wQEAwIFoDATBgNVHSUEDDAK
            BggrBgEFBQcDAjAMBgNVHRMBAf8EAjAAMB8GA1UdIwQYMBaAFG8mHK7amqfmBA0C
            qQh349YuwCb/MA0GCSqGSIb3DQEBCwUAA4IBAQCyl+mLF32d/D6Bf+jk9Wc/s6Zr
            fnTI9LkfcYMni5ryn/vRKRaPOHodhpnmFHTRJllOGOF6bOcph47Af35LvEorwmAv
            JWVXp4zVnxX+6NO7n8+4Q8CpeQB0h1PsciXjMm3SYDFW7So76E6ut8xTZOOSdJik
            IlJO8FN3DrvIWtaVCEWQVAQWM+uUrWCLMBi7z2pO3V4rDR/eoj+C1YV90Javtp5L
            sYTXrZ28sHojMcwkKVUS7wLt4zu/ZHxwTP+j4ApSKeUSsv+grKiuVE/4vyMDZExq
            GPLQPvqlVhecfGCy4huarCSGng3P8s237ciIBHSakoUNyEJMXFBduq6FzFCq
            -----END CERTIFICATE-----
          super-admin.conf: |
            -----BEGIN CERTIFICATE-----
            MIIDJzCCAg+gAwIBAgIILWN5SH9d+40wDQYJKoZIhvcNAQELBQAwFTETMBEGA1UE
            AxMKa3ViZXJuZXRlczAeFw0yNzAxMDEwMTEzMDdaFw0yODAxMDEwMTE4MDdaMDox
            FzAVBgNVBAoTDnN5c3RlbTptYXN0ZXJzMR8wHQYDVQQDExZrdWJlcm5ldGVzLXN1
            cGVyLWFkbWluMIIBIjANBgkqhkiG9w0BAQEFAAOCAQ8AMIIBCgKCAQEApbXQN89y
            vHbClW9WuGJ85rLbJfTraTEFOXYaaZIZ5ukDIMUeNA4OsG0LFT63AG+7yGrxsxsA
            E/DeTtlh6oFW+ReD+WyqgjWgk5tlbshaHis0kXxxmJDnYCYgemUAtFycI1REsJS+
            lBm+4+UxhppGvD0xFvMfwGD3l7sciRBtKE+i0dJQ4JzHOKzpVKDHhUWeELbIDGbY
            KKU8PPVEwgb+cepe/sRxL/q2nkLJzsvHZvcJDwKOScoHVNIxByNOTNY8Lepkfymk
            mpTmxo9XZXygIFtDizis3HZDlTXUDIdh/euRsfAI9CTPT4BEZDzTvNo51MeWPgOE
            TSHvRhcB/Vo9eQIDAQABo1YwVDAOBgNVHQ8BAf8EBAMCBaAwEwYDVR0lBAwwCgYI
            KwYBBQUHAwIwDAYDVR0TAQH/BAIwADAfBgNVHSMEGDAWgBRvJhyu2pqn5gQNAqkI
            d+PWLsAm/zANBgkqhkiG9w0BAQsFAAOCAQEAcHTAreMulc8UBtb39Wzf9OIZsON3
            leEGu+CSKNGcIxo5J76+F8wQxGPqb5gbd2VeY3Rdz9caAkKHmLq5GydlOCaJ1iVy
            VtO+vwG//1pdgbjeDluGTnLe1GIgmXoB2rUbFX54+hJM4/ghFl+5AwUe1m/ViSvP
            wW5vcHLMm8FUX10wGmEF2CSlhwixoqfXO30S5kASWoJyO6B0tPe1taP57JXxPYeh
            RYogWipeUW2ulRIOVguAMlznEOwLvULm9is6X0A5qlMkfd+vRjdlm7VBJVCSkVN5
            u59ebM3ZqCYjx2fVxasgfDTSdjwlsF6203Xj4fCxaUhr15wXHWEc94gxMg==
            -----END CERTIFICATE-----
          controller-manager.conf: |
            -----BEGIN CERTIFICATE-----
            MIIDFjCCAf6gAwIBAgIIbQBNekYvPhYwDQYJKoZIhvcNAQELBQAwFTETMBEGA1UE
            AxMKa3ViZXJuZXRlczAeFw0yNzAxMDEwMTEzMDdaFw0yODAxMDEwMTE4MDdaMCkx
            JzAlBgNVBAMTHnN5c3RlbTprdWJlLWNvbnRyb2xsZXItbWFuYWdlcjCCASIwDQYJ
            KoZIhvcNAQEBBQADggEPADCCAQoCggEBAL1DCfO4i7OcRJps8qatgBt1EGOR6L62
            lhBYL3CqAKepDuzYG8DzSEBzQUAbK0kH48QuCwPPboa6PLTEHLyJ11WKvG36fJhq
            SlhfMAap+mbXDS74YXlEl2aJiLBr+L1TvYYsYvptik1Pf15T5cJT8gBCKqIbeOJ+
            RfeHZhGm9cck6iXlBush5SCDjHy1f9n8pgnHbUdzqIY64ZjzkJEhuF6ynPAPwwFI
            YGqRPuxXGNai+D7W/HJR5kcjUNF14rGOiiisKdj1iGpmEwXmYrCLaM4lvKBTF2FX
            s9T6hVSkvVLptlyZEXd/l/WZmQSJa26BzB2n0fOdNSvadjR9xT1mtnUCAwEAAaNW
            MFQwDgYDVR0PAQH/BAQDAgWgMBMGA1UdJQQMMAoGCCsGAQUFBwMCMAwGA1UdEwEB
            /wQCMAAwHwYDVR0jBBgwFoAUbyYcrtqap+YEDQKpCHfj1i7AJv8wDQYJKoZIhvcN
            AQELBQADggEBAAORPiUNEk6nVs022p5z8MNhV70BRYZ1Yhiwc4UNfXaEZ1+3Bw+q
            x4dO4+S3EeYAnbphlT1Ajh4pGBfyClhGxIVtyxp63bFWepUnazzLVGNU13lEu84X
            0Bv5OdmBOm4DnvLkots/WCKmbgy1isTKqVVL6gbNaJM+cHoeNKZs1b4tk6U3zkqa
            7K8yZBqbocYWrPkGBcEsVyD654LJzTyT+leTfN9KauHl5xFWz8u5HH1Xqhjsfoso
            g5I1xT432vEpAUzuZzib11HHVcCUN1qrhp4sSHUIQY2/M/n64CMoIf6TqeQlHkZy
            C+RoFm/dXrC05xxj7vt7+fdXnoo5/B8H8CA=
            -----END CERTIFICATE-----
          scheduler.conf: |
            -----BEGIN CERTIFICATE-----
            MIIDDTCCAfWgAwIBAgIIII5SKw6n1/AwDQYJKoZIhvcNAQELBQAwFTETMBEGA1UE
            AxMKa3ViZXJuZXRlczAeFw0yNzAxMDEwMTEzMDdaFw0yODAxMDEwMTE4MDdaMCAx
            HjAcBgNVBAMTFXN5c3RlbTprdWJlLXNjaGVkdWxlcjCCASIwDQYJKoZIhvcNAQEB
            BQADggEPADCCAQoCggEBAORE0iolkgrt/09mUQjfpK15IwFOdxkqIXCkiSK7VdT3
            sXCtMUKcIpczhCsCYXfyBmGxUj4E58Fl5YqReEdSUWZkm/T068FwifBQ5rYoV58L
            DBT6AqQIYN2bcd0ficCO35DwSKAMtKxyyGREcHBbKImAGulqPQn/Tjvmv7XS9hrI
            S0pdEnFN3CZiKFImd+wVjRRF5VgEo1VHWgEk5+IZC5o+e4Uy5KLMcpAatCgwTLaU
            EYf8nM5ued/P7flULyB1A0eFnuUjiotaJT8r0tyyRd9L5fckAzTn8AamOKjQiiwS
            KiXpYsWrmFBQ4B0OUXNfkKtpzW28Ns2EPmX5tKYVWfkCAwEAAaNWMFQwDgYDVR0P
            AQH/BAQDAgWgMBMGA1UdJQQMMAoGCCsGAQUFBwMCMAwGA1UdEwEB/wQCMAAwHwYD
            VR0jBBgwFoAUbyYcrtqap+YEDQKpCHfj1i7AJv8wDQYJKoZIhvcNAQELBQADggEB
            AAwpJkgxica2BjYfjg6UEMluDeW/fKXpPVmx4OTGXwbHKoMtKI5Rzq8jNyCPYWL7
            nXVvrGX9UwJmBtM6e8483H+W7/Ows3zQA4KIP4WimhjxVmo+a1AhFo+mMtbuAd8V
            GnMYqHKTAwq4gtnReW6wI+3CPRmKQ2vlkSD75WWiEZxy4+MfDhcKTE0Np1R/sky1
            Nt6woAxShrL1z66g/tBrgo9wbXNFBz4h9G4gEqMMNLLbm0FmWy+s/s6MAa3ed/sX
            yqon262am9m/rJbv5WuN2rlH/5ONh2dGUOPyDnpnc2rQRAr0n4T1g4G5bOMV54WK
            aIOKAS2t4OLAWuNDgoTqzI8=
            -----END CERTIFICATE-----
        kubelet_version: 1.34.3
        configs:
          etcd: *id002
          kube-apiserver: *id003
          kube-controller-manager: *id004
          kube-scheduler: *id005
          kubelet: *id006
        rendered:
          goal:
            etcd: *id002
            kube-apiserver: *id003
            kube-controller-manager: *id004
            kube-scheduler: *id005
            kubelet: *id006
          unpatched: {}
          base: {}
          versions: {etcd: 1.34.3, kube-apiserver: 1.34.3, kube-controller-manager: 1.34.3, kube-scheduler: 1.34.3, kubelet: 1.34.3}
          pause: ''
          keys:
            /etc/kubernetes/pki/sa.pub: [ba52abf66081d84e]
            /etc/kubernetes/pki/sa.key: [ba52abf66081d84e]
  cp2:
    groups: [kube_control_plane]
    variables:
      kubeadm_version: 1.34.3
      kubeadm_mirrors__lab:
        binaries: http://192.0.2.1/release
        packages: http://192.0.2.1
        helm: http://192.0.2.1/helm
        containerd: http://192.0.2.1/containerd
        runc: http://192.0.2.1/runc
        registries:
          registry.k8s.io: ['http://192.0.2.1:5000']
          k8s.gcr.io: ['http://192.0.2.1:5000']
      kubeadm_containerd_configuration__lab:
        plugins:
          io.containerd.grpc.v1.cri: {restrict_oom_score_adj: true}
      kubeadm_ignore_preflight_errors__lab: [SystemVerification]
      kubeadm_cluster_configuration__lab:
        etcd:
          local: {imageTag: 3.5.16-0}
      kubeadm_kubelet_configuration__lab:
        imageGCHighThresholdPercent: 100
        evictionHard: {nodefs.available: 0%, nodefs.inodesFree: 0%, imagefs.available: 0%}
      kubeadm_kube_proxy_configuration__lab:
        conntrack: {maxPerCore: 0, tcpEstablishedTimeout: 0s, tcpCloseWaitTimeout: 0s}
      kubeadm_cluster_configuration:
        apiServer:
          extraArgs: {event-ttl: 2h}
      kubeadm_containerd_version: 2.1.9
      kubeadm_pod_network: routed
      kubeadm_remove: cp1
    node_info:
      node:
        identity: {name: cp2, address: 192.0.2.12, port: 6443, cri_socket: 'unix:///run/containerd/containerd.sock'}
        hostname: cp2
        machine_id: ec26d46a182e403b845620019a99688c
        addresses: {192.0.2.12/24: eth0}
        virtual_addresses: {10.244.2.1/24: ballast0}
        selinux: false
        cgroup_v1: true
        free_bytes: 71358439424
        kernel:
          sysctls:
            net.ipv4.ip_forward: {now: '1', at_boot: '1', file: /etc/sysctl.d/90-ballast.conf, is_final: false}
            net.ipv6.conf.all.forwarding: {now: '0', at_boot: '', file: '', is_final: false}
            net.bridge.bridge-nf-call-iptables: {now: '1', at_boot: '1', file: /etc/sysctl.d/90-ballast.conf, is_final: false}
            net.bridge.bridge-nf-call-ip6tables: {now: '1', at_boot: '1', file: /etc/sysctl.d/90-ballast.conf, is_final: false}
          modules: null
          swap: false
          swap_at_boot: {}
          forward_drops: []
          cni_plugins: [bridge, host-local, portmap]
        firewalls: {}
        has_yaml: true
        foreign_python: ''
        cri_sockets: []
        programs: {kubeadm: 1.34.3, kubelet: 1.34.3, kubectl: 1.34.3}
        install_method: packages
        containerd:
          version: 2.1.9
          running: true
          config: *id007
          imports: {}
        runtime:
          is_pinned: true
          early_config: ''
          authorities: []
          images: {registry.k8s.io: 'registry.k8s.io/pause:3.10'}
          verdict: null
        ca_keys: [ca, etcd-ca, front-proxy-ca]
        kubelet_certificate_embedded: false
        has_etcd_data: true
        remains:
          copies: [/var/lib/ballast/set-aside]
          archives: []
          foreign_keys: []
          etcd_service: null
        kubelet_running: true
        kubelet_flags: {node-ip: 192.0.2.12, pod-infra-container-image: 'registry.k8s.io/pause:3.10'}
        foreign_kubelet_flags: {}
        kubelet_drop_ins: {}
        from_kubespray: false
        built_by_kubespray: false
        kubespray_balancer: ''
        servers: {admin.conf: 'https://127.0.0.1:7443', controller-manager.conf: 'https://192.0.2.12:6443', scheduler.conf: 'https://192.0.2.12:6443', kubelet.conf: 'https://192.0.2.12:6443'}
        processes:
          etcd: [etcd, '--advertise-client-urls=https://192.0.2.12:2379', --cert-file=/etc/kubernetes/pki/etcd/server.crt, --client-cert-auth=true, --data-dir=/var/lib/etcd, --experimental-initial-corrupt-check=true, --experimental-watch-progress-notify-interval=5s, '--initial-advertise-peer-urls=https://192.0.2.12:2380', *id008, --initial-cluster-state=existing, --key-file=/etc/kubernetes/pki/etcd/server.key, '--listen-client-urls=https://127.0.0.1:2379,https://192.0.2.12:2379', '--listen-metrics-urls=http://127.0.0.1:2381', '--listen-peer-urls=https://192.0.2.12:2380', --name=cp2, --peer-cert-file=/etc/kubernetes/pki/etcd/peer.crt, --peer-client-cert-auth=true, --peer-key-file=/etc/kubernetes/pki/etcd/peer.key, --peer-trusted-ca-file=/etc/kubernetes/pki/etcd/ca.crt, --snapshot-count=10000, --trusted-ca-file=/etc/kubernetes/pki/etcd/ca.crt]
          kube-apiserver: [kube-apiserver, --advertise-address=192.0.2.12, --allow-privileged=true, '--authorization-mode=Node,RBAC', --client-ca-file=/etc/kubernetes/pki/ca.crt, --enable-admission-plugins=NodeRestriction, --enable-bootstrap-token-auth=true, --etcd-cafile=/etc/kubernetes/pki/etcd/ca.crt, --etcd-certfile=/etc/kubernetes/pki/apiserver-etcd-client.crt, --etcd-keyfile=/etc/kubernetes/pki/apiserver-etcd-client.key, '--etcd-servers=https://127.0.0.1:2379', --event-ttl=2h, --kubelet-client-certificate=/etc/kubernetes/pki/apiserver-kubelet-client.crt, --kubelet-client-key=/etc/kubernetes/pki/apiserver-kubelet-client.key, '--kubelet-preferred-address-types=InternalIP,ExternalIP,Hostname', --proxy-client-cert-file=/etc/kubernetes/pki/front-proxy-client.crt, --proxy-client-key-file=/etc/kubernetes/pki/front-proxy-client.key, --requestheader-allowed-names=front-proxy-client, --requestheader-client-ca-file=/etc/kubernetes/pki/front-proxy-ca.crt, --requestheader-extra-headers-prefix=X-Remote-Extra-,
            --requestheader-group-headers=X-Remote-Group, --requestheader-username-headers=X-Remote-User, --secure-port=6443, '--service-account-issuer=https://kubernetes.default.svc.cluster.local', --service-account-key-file=/etc/kubernetes/pki/sa.pub, --service-account-signing-key-file=/etc/kubernetes/pki/sa.key, --service-cluster-ip-range=10.96.0.0/12, --tls-cert-file=/etc/kubernetes/pki/apiserver.crt, --tls-private-key-file=/etc/kubernetes/pki/apiserver.key]
          kube-scheduler: [kube-scheduler, --authentication-kubeconfig=/etc/kubernetes/scheduler.conf, --authorization-kubeconfig=/etc/kubernetes/scheduler.conf, --bind-address=127.0.0.1, --kubeconfig=/etc/kubernetes/scheduler.conf, --leader-elect=true]
          kube-controller-manager: [kube-controller-manager, --allocate-node-cidrs=true, --authentication-kubeconfig=/etc/kubernetes/controller-manager.conf, --authorization-kubeconfig=/etc/kubernetes/controller-manager.conf, --bind-address=127.0.0.1, --client-ca-file=/etc/kubernetes/pki/ca.crt, --cluster-cidr=10.244.0.0/16, --cluster-name=kubernetes, --cluster-signing-cert-file=/etc/kubernetes/pki/ca.crt, --cluster-signing-key-file=/etc/kubernetes/pki/ca.key, '--controllers=*,bootstrapsigner,tokencleaner', --kubeconfig=/etc/kubernetes/controller-manager.conf, --leader-elect=true, --requestheader-client-ca-file=/etc/kubernetes/pki/front-proxy-ca.crt, --root-ca-file=/etc/kubernetes/pki/ca.crt, --service-account-private-key-file=/etc/kubernetes/pki/sa.key, --service-cluster-ip-range=10.96.0.0/12, --use-service-account-credentials=true]
        api_ready: true
        etcd_ready: true
        unanswered: []
        other_manifests: {}
        record:
          format: 1
          written:
            etcd: &id011 |
              apiVersion: v1
              kind: Pod
              metadata:
                annotations:
                  kubeadm.kubernetes.io/etcd.advertise-client-urls: https://192.0.2.12:2379
                labels:
                  component: etcd
                  tier: control-plane
                name: etcd
                namespace: kube-system
              spec:
                containers:
                - command:
                  - etcd
                  - --advertise-client-urls=https://192.0.2.12:2379
                  - --cert-file=/etc/kubernetes/pki/etcd/server.crt
                  - --client-cert-auth=true
                  - --data-dir=/var/lib/etcd
                  - --experimental-initial-corrupt-check=true
                  - --experimental-watch-progress-notify-interval=5s
                  - --initial-advertise-peer-urls=https://192.0.2.12:2380
                  - --initial-cluster=cp1=https://192.0.2.11:2380,cp2=https://192.0.2.12:2380,cp3=https://192.0.2.13:2380
                  - --initial-cluster-state=existing
                  - --key-file=/etc/kubernetes/pki/etcd/server.key
                  - --listen-client-urls=https://127.0.0.1:2379,https://192.0.2.12:2379
                  - --listen-metrics-urls=http://127.0.0.1:2381
                  - --listen-peer-urls=https://192.0.2.12:2380
                  - --name=cp2
                  - --peer-cert-file=/etc/kubernetes/pki/etcd/peer.crt
                  - --peer-client-cert-auth=true
                  - --peer-key-file=/etc/kubernetes/pki/etcd/peer.key
                  - --peer-trusted-ca-file=/etc/kubernetes/pki/etcd/ca.crt
                  - --snapshot-count=10000
                  - --trusted-ca-file=/etc/kubernetes/pki/etcd/ca.crt
                  image: registry.k8s.io/etcd:3.5.16-0
                  imagePullPolicy: IfNotPresent
                  livenessProbe:
                    failureThreshold: 8
                    httpGet:
                      host: 127.0.0.1
                      path: /livez
                      port: probe-port
                      scheme: HTTP
                    initialDelaySeconds: 10
                    periodSeconds: 10
                    timeoutSeconds: 15
                  name: etcd
                  ports:
                  - containerPort: 2381
                    name: probe-port
                    protocol: TCP
                  readinessProbe:
                    failureThreshold: 3
                    httpGet:
                      host: 127.0.0.1
                      path: /readyz
                      port: probe-port
                      scheme: HTTP
                    periodSeconds: 1
                    timeoutSeconds: 15
                  resources:
                    requests:
                      cpu: 100m
                      memory: 100Mi
                  startupProbe:
                    failureThreshold: 24
                    httpGet:
                      host: 127.0.0.1
                      path: /readyz
                      port: probe-port
                      scheme: HTTP
                    initialDelaySeconds: 10
                    periodSeconds: 10
                    timeoutSeconds: 15
                  volumeMounts:
                  - mountPath: /var/lib/etcd
                    name: etcd-data
                  - mountPath: /etc/kubernetes/pki/etcd
                    name: etcd-certs
                hostNetwork: true
                priority: 2000001000
                priorityClassName: system-node-critical
                securityContext:
                  seccompProfile:
                    type: RuntimeDefault
                volumes:
                - hostPath:
                    path: /etc/kubernetes/pki/etcd
                    type: DirectoryOrCreate
                  name: etcd-certs
                - hostPath:
                    path: /var/lib/etcd
                    type: DirectoryOrCreate
                  name: etcd-data
              status: {}
            kube-apiserver: &id012 |
              apiVersion: v1
              kind: Pod
              metadata:
                annotations:
                  kubeadm.kubernetes.io/kube-apiserver.advertise-address.endpoint: 192.0.2.12:6443
                labels:
                  component: kube-apiserver
                  tier: control-plane
                name: kube-apiserver
                namespace: kube-system
              spec:
                containers:
                - command:
                  - kube-apiserver
                  - --advertise-address=192.0.2.12
                  - --allow-privileged=true
                  - --authorization-mode=Node,RBAC
                  - --client-ca-file=/etc/kubernetes/pki/ca.crt
                  - --enable-admission-plugins=NodeRestriction
                  - --enable-bootstrap-token-auth=true
                  - --etcd-cafile=/etc/kubernetes/pki/etcd/ca.crt
                  - --etcd-certfile=/etc/kubernetes/pki/apiserver-etcd-client.crt
                  - --etcd-keyfile=/etc/kubernetes/pki/apiserver-etcd-client.key
                  - --etcd-servers=https://127.0.0.1:2379
                  - --event-ttl=2h
                  - --kubelet-client-certificate=/etc/kubernetes/pki/apiserver-kubelet-client.crt
                  - --kubelet-client-key=/etc/kubernetes/pki/apiserver-kubelet-client.key
                  - --kubelet-preferred-address-types=InternalIP,ExternalIP,Hostname
                  - --proxy-client-cert-file=/etc/kubernetes/pki/front-proxy-client.crt
                  - --proxy-client-key-file=/etc/kubernetes/pki/front-proxy-client.key
                  - --requestheader-allowed-names=front-proxy-client
                  - --requestheader-client-ca-file=/etc/kubernetes/pki/front-proxy-ca.crt
                  - --requestheader-extra-headers-prefix=X-Remote-Extra-
                  - --requestheader-group-headers=X-Remote-Group
                  - --requestheader-username-headers=X-Remote-User
                  - --secure-port=6443
                  - --service-account-issuer=https://kubernetes.default.svc.cluster.local
                  - --service-account-key-file=/etc/kubernetes/pki/sa.pub
                  - --service-account-signing-key-file=/etc/kubernetes/pki/sa.key
                  - --service-cluster-ip-range=10.96.0.0/12
                  - --tls-cert-file=/etc/kubernetes/pki/apiserver.crt
                  - --tls-private-key-file=/etc/kubernetes/pki/apiserver.key
                  image: registry.k8s.io/kube-apiserver:v1.34.3
                  imagePullPolicy: IfNotPresent
                  livenessProbe:
                    failureThreshold: 8
                    httpGet:
                      host: 192.0.2.12
                      path: /livez
                      port: probe-port
                      scheme: HTTPS
                    initialDelaySeconds: 10
                    periodSeconds: 10
                    timeoutSeconds: 15
                  name: kube-apiserver
                  ports:
                  - containerPort: 6443
                    name: probe-port
                    protocol: TCP
                  readinessProbe:
                    failureThreshold: 3
                    httpGet:
                      host: 192.0.2.12
                      path: /readyz
                      port: probe-port
                      scheme: HTTPS
                    periodSeconds: 1
                    timeoutSeconds: 15
                  resources:
                    requests:
                      cpu: 250m
                  startupProbe:
                    failureThreshold: 24
                    httpGet:
                      host: 192.0.2.12
                      path: /livez
                      port: probe-port
                      scheme: HTTPS
                    initialDelaySeconds: 10
                    periodSeconds: 10
                    timeoutSeconds: 15
                  volumeMounts:
                  - mountPath: /etc/ssl/certs
                    name: ca-certs
                    readOnly: true
                  - mountPath: /etc/ca-certificates
                    name: etc-ca-certificates
                    readOnly: true
                  - mountPath: /etc/kubernetes/pki
                    name: k8s-certs
                    readOnly: true
                  - mountPath: /usr/local/share/ca-certificates
                    name: usr-local-share-ca-certificates
                    readOnly: true
                  - mountPath: /usr/share/ca-certificates
                    name: usr-share-ca-certificates
                    readOnly: true
                hostNetwork: true
                priority: 2000001000
                priorityClassName: system-node-critical
                securityContext:
                  seccompProfile:
                    type: RuntimeDefault
                volumes:
                - hostPath:
                    path: /etc/ssl/certs
                    type: DirectoryOrCreate
                  name: ca-certs
                - hostPath:
                    path: /etc/ca-certificates
                    type: DirectoryOrCreate
                  name: etc-ca-certificates
                - hostPath:
                    path: /etc/kubernetes/pki
                    type: DirectoryOrCreate
                  name: k8s-certs
                - hostPath:
                    path: /usr/local/share/ca-certificates
                    type: DirectoryOrCreate
                  name: usr-local-share-ca-certificates
                - hostPath:
                    path: /usr/share/ca-certificates
                    type: DirectoryOrCreate
                  name: usr-share-ca-certificates
              status: {}
            kube-controller-manager: *id004
            kube-scheduler: *id005
            kubelet: *id006
          versions: {etcd: 1.34.3, kube-apiserver: 1.34.3, kube-controller-manager: 1.34.3, kube-scheduler: 1.34.3, kubelet: 1.34.3}
          kept: {}
          files:
            /etc/containerd/certs.d/k8s.gcr.io/hosts.toml:
              secret: false
              restart: []
              mirror: true
            /etc/containerd/certs.d/registry.k8s.io/hosts.toml:
              secret: false
              restart: []
              mirror: true
          kubelet_flags: []
          containerd:
          - [plugins, io.containerd.grpc.v1.cri, restrict_oom_score_adj]
          registries: []
          logins: []
          patched: false
          layers:
          - [kubeadm_containerd_configuration__lab, 4e04189dcf8a4035]
          - [kubeadm_mirrors__lab, c2e41c8037e23443]
          cluster:
            apiServer:
              extraArgs: {event-ttl: 2h}
            caCertificateValidityPeriod: 87600h0m0s
            certificateValidityPeriod: 8760h0m0s
            certificatesDir: /etc/kubernetes/pki
            clusterName: kubernetes
            controlPlaneEndpoint: 127.0.0.1:7443
            controllerManager: {}
            dns: {}
            encryptionAlgorithm: RSA-2048
            etcd:
              local: {dataDir: /var/lib/etcd, imageTag: 3.5.16-0}
            imageRepository: registry.k8s.io
            kubernetesVersion: v1.34.3
            networking: {dnsDomain: cluster.local, podSubnet: 10.244.0.0/16, serviceSubnet: 10.96.0.0/12}
            proxy: {}
            scheduler: {}
          kubelet:
            authentication:
              anonymous: {enabled: false}
              webhook: {cacheTTL: 0s, enabled: true}
              x509: {clientCAFile: /etc/kubernetes/pki/ca.crt}
            authorization:
              mode: Webhook
              webhook: {cacheAuthorizedTTL: 0s, cacheUnauthorizedTTL: 0s}
            cgroupDriver: systemd
            clusterDNS: [10.96.0.10]
            clusterDomain: cluster.local
            containerRuntimeEndpoint: ''
            cpuManagerReconcilePeriod: 0s
            crashLoopBackOff: {}
            evictionHard: {imagefs.available: 0%, nodefs.available: 0%, nodefs.inodesFree: 0%}
            evictionPressureTransitionPeriod: 0s
            fileCheckFrequency: 0s
            healthzBindAddress: 127.0.0.1
            healthzPort: 10248
            httpCheckFrequency: 0s
            imageGCHighThresholdPercent: 100
            imageMaximumGCAge: 0s
            imageMinimumGCAge: 0s
            logging:
              flushFrequency: 0
              options:
                json: {infoBufferSize: '0'}
                text: {infoBufferSize: '0'}
              verbosity: 0
            memorySwap: {}
            nodeStatusReportFrequency: 0s
            nodeStatusUpdateFrequency: 0s
            rotateCertificates: true
            runtimeRequestTimeout: 0s
            shutdownGracePeriod: 0s
            shutdownGracePeriodCriticalPods: 0s
            staticPodPath: /etc/kubernetes/manifests
            streamingConnectionIdleTimeout: 0s
            syncFrequency: 0s
            volumeStatsAggPeriod: 0s
          owned:
            cluster:
            - [apiServer, extraArgs, event-ttl]
            - [etcd, local, imageTag]
            kube_proxy:
            - [conntrack, maxPerCore]
            - [conntrack, tcpCloseWaitTimeout]
            - [conntrack, tcpEstablishedTimeout]
            kubelet:
            - [evictionHard, imagefs.available]
            - [evictionHard, nodefs.available]
            - [evictionHard, nodefs.inodesFree]
            - [imageGCHighThresholdPercent]
          id: 8b159e26d6164eb836650fb1d31a1bf6b5e995bf8c21e6649d10bb33ca22cd4c
          authorities: [8b159e26d6164eb836650fb1d31a1bf6b5e995bf8c21e6649d10bb33ca22cd4c]
          cluster_name: ''
          unfinished: ''
          etcd_only: false
          maintenance: null
          maintained: []
          saved_before_upgrade: null
          saved_before_repair: null
          owed_hook: ''
          owes_network_proof: false
        pending_restarts: null
        files:
          /etc/containerd/certs.d/k8s.gcr.io/hosts.toml:
            digest: fbf385cb642103ec64a6f73c98b1050c833ddcb2974e259b185cf5c8b3cb6ac3
            mode: 384
            text: |
              [host."http://192.0.2.1:5000"]
              capabilities = ["pull", "resolve"]
            stays: false
          /etc/containerd/certs.d/registry.k8s.io/hosts.toml:
            digest: fbf385cb642103ec64a6f73c98b1050c833ddcb2974e259b185cf5c8b3cb6ac3
            mode: 384
            text: |
              [host."http://192.0.2.1:5000"]
              capabilities = ["pull", "resolve"]
            stays: false
        places:
          /etc/containerd/certs.d/k8s.gcr.io/hosts.toml:
            obstacle: ''
            aliases: []
          /etc/containerd/certs.d/registry.k8s.io/hosts.toml:
            obstacle: ''
            aliases: []
        readers:
          /etc/containerd/certs.d/k8s.gcr.io/hosts.toml: []
          /etc/containerd/certs.d/registry.k8s.io/hosts.toml: []
        held_keys: {}
        token_signers:
          ba52abf66081d84e: [kube-system/kube-proxy-pchqf]
        balancer:
          haproxy:
            config: |
              # Managed by ballast.kubeadm
              global
                  user haproxy
                  group haproxy
                  maxconn 30000
                  no strict-limits
                  # Until its first check, the API server counts as ready.
                  max-spread-checks 10ms
                  stats socket /run/ballast-haproxy.sock mode 600 level admin expose-fd listeners

              defaults
                  mode tcp
                  option tcpka
                  option redispatch 1
                  retries 3
                  timeout connect 1s
                  timeout check 5s
                  timeout client 4h
                  timeout server 4h

              listen api
                  bind 127.0.0.1:7443
                  balance roundrobin
                  option httpchk GET /ready
                  # A node that is about to restart answers 404: it gets no new connections, and keeps those it has.
                  http-check disable-on-404
                  # Connections to a dead host end within ten seconds. shutdown-sessions would leave new ones hanging.
                  srvtcpka-idle 5s
                  srvtcpka-intvl 1s
                  srvtcpka-cnt 5
                  default-server tcp-ut 10s
                  server cp1 192.0.2.11:6443 check port 7444 inter 1s fall 3 rise 1
                  server cp2 192.0.2.12:6443 check port 7444 inter 1s fall 3 rise 1
                  server cp3 192.0.2.13:6443 check port 7444 inter 1s fall 3 rise 1
                  use_backend no_api if { nbsrv(api) eq 0 }

              # An answer that is not TLS fails at once. A closed connection, or a server without etcd, would stall this
              # node's kubelet for ten seconds or more at each step of starting the API server.
              backend no_api
                  mode http

              frontend signal
                  mode http
                  bind 192.0.2.12:7444
                  timeout client 5s
                  http-request return status 404 if { nbsrv(serving) eq 0 }
                  http-request return status 503 if { nbsrv(local_api) eq 0 }
                  http-request return status 200

              # Not a real server: a change turns it off while this node should get no requests.
              backend serving
                  server switch 127.0.0.1:1

              backend local_api
                  option httpchk GET /readyz
                  http-check expect rstatus ^(200|401)
                  server local 192.0.2.12:6443 check check-ssl verify none inter 1s downinter 300ms fall 2 rise 1
            foreign: false
            running: true
            reload_owed: false
          keepalived: {config: null, foreign: false, running: false, reload_owed: false}
        routes_agent: 51bdeef1422accf33637f0ed4267de0b9397c5317e0045a310422ae600296c25
        backups: null
        claim:
          holder: ''
          lapsed: ''
          generation: 7
          ended: [root@vm cluster e62a6df3, root@vm cluster 05549263, root@vm cluster f5152749, root@vm cluster 93284cc4, root@vm cluster 94226e34, root@vm backup 6bbab741, root@vm restore 9d3d2903]
        busy: false
        resolves: true
        named_files: {}
        virtual_ip: null
        mirror:
          releases: {}
          newest: {}
          missing_etcd: {}
          lacks_containerd: false
        calendar_error: ''
        backup_dir_remote: ''
        needs_reboot: null
        outdated_certificate_users: []
        failed_proofs: {}
        etcd_commit: null
        etcd_says_damaged: false
        etcd_members: null
        etcd_is_empty: null
        census: null
        token_secrets: null
        pods_with_ca: null
        ca: *id001
        kubelet_certificate: |
          -----BEGIN CERTIFICATE-----
          MIICXDCCAUSgAwIBAgIRAL15KQ8UZevbluMQgqOeDE8wDQYJKoZIhvcNAQELBQAw
          FTETMBEGA1UEAxMKa3ViZXJuZXRlczAeFw0yNzAxMDEwMTA0NDJaFw0yODAxMDEw
          MTA0NDJaMDExFTATBgNVBAoTDHN5c3RlbTpub2RlczEYMBYGA1UEAxMPc3lzdGVt
          Om5vZGU6Y3AyMFkwEwYHKoZIzj0CAQYIKoZIzj0DAQcDQgAEUn/zyaKEmG+nhLUN
          dFyE8kclnPyK8M9iyi8/GkeQ0dYJX0i780rT5DJ6CDnFY4ba3s1DkpAC3amc6wKe
          wpChS6NWMFQwDgYDVR0PAQH/BAQDAgeAMBMGA1UdJQQMMAoGCCsGAQUFBwMCMAwG
          A1UdEwEB/wQCMAAwHwYDVR0jBBgwFoAUbyYcrtqap+YEDQKpCHfj1i7AJv8wDQYJ
          KoZIhvcNAQELBQADggEBALXyUEfPKzxTxTcjkf42f3uAGZZl0CXtk+yxzVb6Av8X
          yn2fF6TLkzBROgqX/V9mVOQwZQwmoxGflN8s3V32aKBipdWTcVOGRpZTdnGzjkCx
          2jWbUPbMFiCdZrWNOA8YbfCw8OHWR3dN73ZL+7yQzz6nNOxMBDR0n6V/1o1l1VVl
          R3aC+HGAPokE+WsKRIYgEN0zYEeNcmaSPjmhscJSKN8s6U4JhQGRYNwrPxGDTfdV
          qa6TJwqlM4SdsUOZf0EgjbU4JcERt/GPcJZAQTQrgolNvmJuYguli5GFJkw2B5KH
          TIrn+59zagmg06MBWtH0H96SUa1zyABM+fDWKyZpfFc=
          -----END CERTIFICATE-----
        kubelet_serving_certificate: ''
        certificates:
          apiserver-kubelet-client: |
            -----BEGIN CERTIFICATE-----
            MIIDNjCCAh6gAwIBAgIIHuxp+h7v6Z4wDQYJKoZIhvcNAQELBQAwFTETMBEGA1UE
            AxMKa3ViZXJuZXRlczAeFw0yNzAxMDEwMTE0MDdaFw0yODAxMDEwMTE5MDdaMEkx
            HzAdBgNVBAoTFmt1YmVhZG06Y2x1c3Rlci1hZG1pbnMxJjAkBgNVBAMTHWt1YmUt
            YXBpc2VydmVyLWt1YmVsZXQtY2xpZW50MIIBIjANBgkqhkiG9w0BAQEFAAOCAQ8A
            MIIBCgKCAQEAwFQzRT92110PkXPvcCkD3fZAZ5Hb+eH7XXFgQrfqjSCXnVMbZrOQ
            sn1UjY48hXgrE10g/PJIG1JltCkzHdnE6DghbG9OuuWHjJ2C89VdPJXJMOkVS0Wd
            re2DmpIpipP6QDr2RwJASMWdcvD3ZWMeZUQR9jBEL+EsLYkgWnHU5ZL4HshPflO3
            rpWbgoD0J2mGDuBJhMt1nU2hMPr5zsoZWDIojoQdc5LR2XuqvoECKX8M9rs81/Vl
            N6VHFWHIo8tIzWZ0vS50+bcalu92z31maHMEQ3BNA2ojrAg2qiJ8BP0tZY6ryBWD
            vJdnmjOMRe5LDHJt4UBHqhJP/d2bsUPs4wIDAQABo1YwVDAOBgNVHQ8BAf8EBAMC
            BaAwEwYDVR0lBAwwCgYIKwYBBQUHAwIwDAYDVR0TAQH/BAIwADAfBgNVHSMEGDAW
            gBRvJhyu2pqn5gQNAqkId+PWLsAm/zANBgkqhkiG9w0BAQsFAAOCAQEASwA68JnX
            m6HkGZurpTnhweBmllFwQe6fJ/usRSgarT3H4uutWdbh0ElkIye5wRyhe8HI0i/z
            MEk69NT4f2hnJC8prTm0CAo/oVN4a6MLFyirFJj7V3t8G+bk/dixT+4iDMLI9ax9
            kQxx0RDERU18CvAcMmCZLSpX+G8KHFS+6I8iJ7rV7UQkprFnS9qH9CAW6X72ge99
            Bn2gohNOQnLQ8E2+80Rg9D7ObJCp4bb2jhIwgy4xo/uRxqlpjyJOV2sQfyNNFlF3
            0Wv0zkfdjIOcqrtuDo7zbsr+UUNgr7SCkO8vwn7aQaw2EDRH1ljc+uxh0b4zafxM
            6Aj/NjRtfZuyAg==
            -----END CERTIFICATE-----
          apiserver: |
            -----BEGIN CERTIFICATE-----
            MIIDiDCCAnCgAwIBAgIIaSo+7IT/BZcwDQYJKoZIhvcNAQELBQAwFTETMBEGA1UE
            AxMKa3ViZXJuZXRlczAeFw0yNzAxMDEwMTE0MDVaFw0yODAxMDEwMTE5MDVaMBkx
            FzAVBgNVBAMTDmt1YmUtYXBpc2VydmVyMIIBIjANBgkqhkiG9w0BAQEFAAOCAQ8A
            MIIBCgKCAQEAuOWIVigN1epXmBtZk/bf4yFVJVP14svBk6DL0gkVophYRCEs0qqt
            KAh2zN1ujAfCDwU/ucfr98HnGtsE5qIMqKhQarG/oon4mW1sxQCpSnhaRhCf2ti6
            eLjgWYI6tCrjyY0fD0T93UNXdeaMWWDqvjkxxln7KHdtW0SQtYXfJBllj/sLGgN3
            cGTou57WAQnP+1MAX2hxbPNjHkuVDiQJ0CpF2X3dblv7C2HyOuU+LOw/CFT9iuOU
            V+Ei7Gay6hdd86/UfEY6Nz6ktXAeqUad2vB90JbsGwdy5YUXmo8Y5IAeuu4yPUIQ
            uf9a+7LtdY9xnm482CjbU8oZnIWs2a4B/QIDAQABo4HXMIHUMA4GA1UdDwEB/wQE
            AwIFoDATBgNVHSUEDDAKBggrBgEFBQcDATAMBgNVHRMBAf8EAjAAMB8GA1UdIwQY
            MBaAFG8mHK7amqfmBA0CqQh349YuwCb/MH4GA1UdEQR3MHWCA2NwMoIKa3ViZXJu
            ZXRlc4ISa3ViZXJuZXRlcy5kZWZhdWx0ghZrdWJlcm5ldGVzLmRlZmF1bHQuc3Zj
            giRrdWJlcm5ldGVzLmRlZmF1bHQuc3ZjLmNsdXN0ZXIubG9jYWyHBApgAAGHBMAA
            AgyHBH8AAAEwDQYJKoZIhvcNAQELBQADggEBABNLNDmxf2Vu7UIbugz35ucGljRq
            UH355euUhpJDlMB9WpOWg5VXlSom8mTFiBaGsCvdNsi5iujeO4qSaUTU0tahWV6H
            Icxt07odql3Lty9aEXBeta/7OgRn22G/bZE0FKNh5A+7XsnQ1/3RaCIiA74H0ba7
            OvFSARrFdVT+/H1H7fOQLjfg/fTiFaPNa6act9uhHm00Tjv54ZJFSH/b/5M6npUY
            mW5fMC+X+rDsS4jRNmGlOCL/F/HRMR8DaUGvcoVs2MeT70ANR/r1IoYlbZKhYuL1
            Y1nQuwWNtNxX8SRxOI6WVTqpeQWWQC/Ei8lQ4Tj8rH/DIDLOIY1HaMDKylE=
            -----END CERTIFICATE-----
          front-proxy-ca: *id009
          front-proxy-client: |
            -----BEGIN CERTIFICATE-----
            MIIDDjCCAfagAwIBAgIIRFMwvcRRWm8wDQYJKoZIhvcNAQELBQAwGTEXMBUGA1UE
            AxMOZnJvbnQtcHJveHktY2EwHhcNMjcwMTAxMDExNDA5WhcNMjgwMTAxMDExOTA5
            WjAdMRswGQYDVQQDExJmcm9udC1wcm94eS1jbGllbnQwggEiMA0GCSqGSIb3DQEB
            AQUAA4IBDwAwggEKAoIBAQDbDlczsIwuQ5voDGqo8IuaA1TZnImmi7vVd+SsDJzm
            t+Do2MVFDLooJvNKAAit6fNz+2PqSDQ08/2Wh+4niinSANTSDsdjYgUORJvYa/pB
            DQu+TAQaqizsdaxgOAIt7XuNn7O/I1bMsM7ixmJi4MIB93+JC75ReaXYC9Q48rI/
            RGrPvotxP9fUoAAWFRcdEG6P6VgbtlnD64/I1loDKKrSJ4HtyOPmulK/dZQGo9+G
            lqjCL6eA5LWFvTW62HMe0QVIbsWCoJG/AsC/cuZLphHbLzFcxGSqRICRaDifnBZw
            53vXdHTJoVvQ0bZQvr8VEkZB0jGSAMUHTL7+/cIkSVorAgMBAAGjVjBUMA4GA1Ud
            DwEB/wQEAwIFoDATBgNVHSUEDDAKBggrBgEFBQcDAjAMBgNVHRMBAf8EAjAAMB8G
            A1UdIwQYMBaAFEcqUx3Db1B57IfU2chu/loLBVvmMA0GCSqGSIb3DQEBCwUAA4IB
            AQBQLpXz4G7Ae9i5cJPFJcvuZYiC0Qz8/9UKJPd035sDL+0vjCHfrxYnJBCiulxJ
            GP0XgG3N7Ztrh0peldnudA0dzca754Y/hK7iBuVOrHE0QgvftafY57QP/8BeeHKI
            OwkZNg101rrcPRHhRLl6l0s/jegGAh53nQx3DFxWswbA/FDEskGPRq2bwdkHKtIr
            u4r0nIuQUkTcpK7n48HDjlpjfxL+w8AuPXoTKGjkxVRTiQMN+Ttqlenzs2hMFfJI
            MR8C3YWMz4LlrVbfAS5E1yLJmE7JPCPhMjM0aHKjaaxtWaOASCX1PzTS8rZU6YCq
            xakdT3qY4TUdS/2VI69MmrdP
            -----END CERTIFICATE-----
          ca: *id001
          apiserver-etcd-client: |
            -----BEGIN CERTIFICATE-----
            MIIDDzCCAfegAwIBAgIIYOaM79dQ1wMwDQYJKoZIhvcNAQELBQAwEjEQMA4GA1UE
            AxMHZXRjZC1jYTAeFw0yNzAxMDEwMTE0MDZaFw0yODAxMDEwMTE5MDZaMCUxIzAh
            BgNVBAMTGmt1YmUtYXBpc2VydmVyLWV0Y2QtY2xpZW50MIIBIjANBgkqhkiG9w0B
            AQEFAAOCAQ8AMIIBCgKCAQEA8QvSzi824to2+hC5yX7N/ohiBkbt6U4KCa74GmJv
            13sq0pj3jCo0RycOJkOLt1+Zsg9ca459a5D4gViZee5hKUnht81E9MF0rUA3NDfn
            1iFcPm5ar/B+Ckq69Tqhwy2TAoF3QFvcRiEr95mR+CbN89Hal4ZJkBtFkIKUSpHN
            kKfk9yVeVPSgdvWUgXCWvYKz3r9gkf0oCQ8IOM+MAo5h/cnkPr/+XU9xg1K1hos7
            /ahYny0UCDbdqp54pb9WHnBwTLaJYw6BbnBM2CxatNEtAEf+x+b24Y7Azn/zA/Gg
            Rs15qZdSgvvbL+k2gOInukuPt87Oi0Mv6yCz4p+QCS9PiwIDAQABo1YwVDAOBgNV
            HQ8BAf8EBAMCBaAwEwYDVR0lBAwwCgYIKwYBBQUHAwIwDAYDVR0TAQH/BAIwADAf
            BgNVHSMEGDAWgBQKD+MxL2lf7PHeth42FSg8mnuQMDANBgkqhkiG9w0BAQsFAAOC
            AQEAtErZlesYJfw6YiXEnb1TN2eWzMrba/hlwDamNMvJUCHX/kf66DyAdhrfdtWp
            zYWWU0VyiHhMbWg73deAYZeSBjc3MSxoVi5gU95o8EVbdRe1cpvhbU2vn0no7dUd
            /ENSLzCPxrWFu+yM2HQ8TYzL3hacEISoXKtei09uvGtSCgRgo8nYbGM4I+5YeaYg
            6SRbf2Uky2CSrPrMTh01snQCTh95CGBQlkl1C72ckKiCe2l2qEOCFamC+UY7DAau
            uOqfPvyMkpIdWJwhwrHcirH76y6Mu6fLZ2G0GnvZ5vdK2KIpmtRsn6NRG2rmMaIe
            U0QLFB3qof6XR3jgR9x9ngJyHg==
            -----END CERTIFICATE-----
          etcd-server: |
            -----BEGIN CERTIFICATE-----
            MIIDPTCCAiWgAwIBAgIIYMxTRRVE+fMwDQYJKoZIhvcNAQELBQAwEjEQMA4GA1UE
            AxMHZXRjZC1jYTAeFw0yNzAxMDEwMTE0MDlaFw0yODAxMDEwMTE5MDlaMA4xDDAK
            BgNVBAMTA2NwMjCCASIwDQYJKoZIhvcNAQEBBQADggEPADCCAQoCggEBAN5HE8gh
            rg8aGAgkUnpJ+mQFxlGIu4F1NYN5KliwT0aeEVm7eDn+RsGWv4uhNw3FZi56w1Ox
            P3JWZnoWbgccEPWKOD8EnDd5mCsUEV81GGpoYqZQZcntI3Y/VuOeXNni/T4khnIl
            khJzftdcfrqOgAMsvQZxxJGr2rxEZNGIus5eby7T6Gum4NDWzTF71WgT7BajsEj9
            dcDHVqIKnVKTmHe9SwJMvv2Zp157MkOKL/Q23jg7MTSPmN1zF/zbRh6iABhDtYfa
            0Yax1+rjlF5hvwVyCaog/EbRJwoRAcxvwjnJkK3poobrsTy2sL1j0WRvvUy/NcLW
            d1QRph28C6bh2ZsCAwEAAaOBmjCBlzAOBgNVHQ8BAf8EBAMCBaAwHQYDVR0lBBYw
            FAYIKwYBBQUHAwEGCCsGAQUFBwMCMAwGA1UdEwEB/wQCMAAwHwYDVR0jBBgwFoAU
            Cg/jMS9pX+zx3rYeNhUoPJp7kDAwNwYDVR0RBDAwLoIDY3Aygglsb2NhbGhvc3SH
            BMAAAgyHBH8AAAGHEAAAAAAAAAAAAAAAAAAAAAEwDQYJKoZIhvcNAQELBQADggEB
            AGPoSH8CoVglS+JllNlndnH0uDyowOoyLJZJWS+XAZ4W6WhdHvCFVm7h/NRkiGDV
            lQicP4CwdJpGuv/f9rxPVK9A+u/2tEKZPjoMMXrgxclTg12CpZ+4mUqzElfSesM7
            IEY4kNuruiWJnNtAPedQtXsJMOlJjVgMI3hfwwd46Ks0SY0amF8BihVQu67k6LuR
            jR9mpNS5f0FYzzQ5VIzjuuOmlDb1KHHG2s/irNnlnZRwLLi3CzWLPPYi/tGAOLST
            w3bXHuEbxb0U1h1BI5VMey8Pauwpw3iJJY/5L3D/RuR5X4y/jdGi+Yb9JhnbmGOv
            pwsmiBt80czYv0AKFvbgpC4=
            -----END CERTIFICATE-----
          etcd-peer: |
            -----BEGIN CERTIFICATE-----
            MIIDPTCCAiWgAwIBAgIIGC1FVQ3o+wAwDQYJKoZIhvcNAQELBQAwEjEQMA4GA1UE
            AxMHZXRjZC1jYTAeFw0yNzAxMDEwMTE0MDlaFw0yODAxMDEwMTE5MDlaMA4xDDAK
            BgNVBAMTA2NwMjCCASIwDQYJKoZIhvcNAQEBBQADggEPADCCAQoCggEBAOFpUGpp
            9HNCpug4M/Z6hFOpIOiPH6VxSKPQcpcuhfB/Ub2fi0OkaPIaD5Zk2XrrLJIiymAC
            mImbwH5FrynzR0p3P9dRFw2+pCXC4/ncp9Kp+8gQnDwj8m6rB+vfxCUCR7JiIAEY
            aneuQRFJuzTDoXoDrNcuc0QJnDNLQ+SNe/MeMsmg6WBoiw05x4HZvgRlJs4OUp7H
            aV1h/JdmNZEKrxOqD8XPjSteCINNS0WAkNb7Lq3M9atys9EWv6No1C0RDD9QDQBA
            syzBM28Zdj01Q5VUWmRujs+29pkfm8U9mt7i8HU35KMLOX/KpBEQUfZlt4STqu6t
            9L0ZAaDFhEGBwz8CAwEAAaOBmjCBlzAOBgNVHQ8BAf8EBAMCBaAwHQYDVR0lBBYw
            FAYIKwYBBQUHAwEGCCsGAQUFBwMCMAwGA1UdEwEB/wQCMAAwHwYDVR0jBBgwFoAU
            Cg/jMS9pX+zx3rYeNhUoPJp7kDAwNwYDVR0RBDAwLoIDY3Aygglsb2NhbGhvc3SH
            BMAAAgyHBH8AAAGHEAAAAAAAAAAAAAAAAAAAAAEwDQYJKoZIhvcNAQELBQADggEB
            AB3Xq6YDbP/FROIN9nQzSsVNOi5nF68iLN7UvHRDblzMl6KV4Q33TCEzIEd81Z3w
            cpKyOaVt5A/Py/pEaowxbpHCsRgeBXt0SV3L1fygvxyd9ZqfasMnfuW+Y5k2Ec4q
            cUL+XLqBbTSpvDaUuezRSn6yOXTq0eoR6YUuNCtW4oBBHGAP8IWfE5RMjVcHZjBn
            XYeEtFKe9U6ZnsnF5TTq6nVwG8dsoeTFioPhDYbG5s7awInQ/b3NGlwOFvBslluR
            u3fsiT73r2lB0xYlMh5Qr4PfDRnp2CdYO0loUIsoE+uTFgrs7jS7oqO2wuKk6cM0
            H+ni69qywgZ2uBT/MdvxyGc=
            -----END CERTIFICATE-----
          etcd-ca: *id010
          etcd-healthcheck-client: |
            -----BEGIN CERTIFICATE-----
            MIIDETCCAfmgAwIBAgIIfY/c/djgPdcwDQYJKoZIhvcNAQELBQAwEjEQMA4GA1UE
            AxMHZXRjZC1jYTAeFw0yNzAxMDEwMTE0MDdaFw0yODAxMDEwMTE5MDdaMCcxJTAj
            BgNVBAMTHGt1YmUtZXRjZC1oZWFsdGhjaGVjay1jbGllbnQwggEiMA0GCSqGSIb3
            DQEBAQUAA4IBDwAwggEKAoIBAQC/6rZktJULHsscNo+pzcVkEcmBt7z1jIg4+4Aj
            al4H/wksMKPjUhEg2leshCX5KKmsjDsIyo/vc/ypGKItwY1cu4i5ji9LGVoaD9gE
            P6C0leUfr9+BGzH3+5gAn1Sx/VFr54RFTw+7nqYL9LOQAFwJ+WL2i+lM9yza/ee0
            5uF4Nz9f/z3uRbG/gJd3n6RJ40YkQD67nWEcUJbip8xAPKsmYLSCf9bVchx3Bi1F
            2RqBPIeEaoNITDo4CxqcsuKxYpRFAxfOH1wTz+RrGMQYGmHHyBNqPg6wZz15U2WW
            rKx2Jq2vX77Dzol1fPc0JxBtuIffDwBrJeDDgN64TKsdebN3AgMBAAGjVjBUMA4G
            A1UdDwEB/wQEAwIFoDATBgNVHSUEDDAKBggrBgEFBQcDAjAMBgNVHRMBAf8EAjAA
            MB8GA1UdIwQYMBaAFAoP4zEvaV/s8d62HjYVKDyae5AwMA0GCSqGSIb3DQEBCwUA
            A4IBAQAViLaPisMoXtkxNl1NcDx+m1ttLhuJwto/didHIwaaDoMT+FtQmPFRer0E
            kjkoULbiTVJXC4roW4SfsIaTx/uvw9PPD6TYwD7mwB9mqmvI8I6x8F4yZL2Ah+qO
            5WKWnhM4tHKvfg5hXFXJyJ9wGimtTMvl+kfhEwybXXGfFxtCg0/mJK8IoTJ2PmBm
            lCJdKm4FMM8IDoKqBN3qCl6qRlkSRADkgcVyhTYFypLWQ0DkMIQgwa2YA5O8XlLj
            60i6nsIw9d016uxL9xh7gPDp7Z4cS5aXJ1DaFirazKLLaoFj+4lLFxoEpKB522HF
            JAV0WE3rL7vSlkfy5qn2OFSwl39X
            -----END CERTIFICATE-----
          admin.conf: |
            -----BEGIN CERTIFICATE-----
            MIIDKTCCAhGgAwIBAgIIb8ubkerGz8QwDQYJKoZIhvcNAQELBQAwFTETMBEGA1UE
            AxMKa3ViZXJuZXRlczAeFw0yNzAxMDEwMTE0MTBaFw0yODAxMDEwMTE5MTBaMDwx
            HzAdBgNVBAoTFmt1YmVhZG06Y2x1c3Rlci1hZG1pbnMxGTAXBgNVBAMTEGt1YmVy
            bmV0ZXMtYWRtaW4wggEiMA0GCSqGSIb3DQEBAQUAA4IBDwAwggEKAoIBAQDBe15d
            TrYys64GEta3J6EqWQ/yYIhnzR/7jjE+B45kmm/PLV8Ng2IjpBvy7ouv8ysPr0Me
            VtscIQMwE3Gnyqdu8y8QhSiiRkJ/YiIARr6vYtjKr3bk6HSV9B308uYshF6pj2bA
            tSIGJdfWUqfFZgxA/37nE8SUMWK5noZgMTFXFCwLlpcmFIEXua1r6EhGDlHCZXBc
            XRMvAZ1UPiWLWYIjeyEqCJWbY478le6aw56zJsPHUH+ogRuplexyfxYqjizpT8ZW
            ohPHLhioc1kpsmvkWNAqhx74rFAaOwSe1tAb1Tzs9iOgSLLeWCYh5RQ2DivzqLqh
            yX85IFvs3hN7FO6jAgMBAAGjVjBUMA4GA1UdDwEB/wQEAwIFoDATBgNVHSUEDDAK
            BggrBgEFBQcDAjAMBgNVHRMBAf8EAjAAMB8GA1UdIwQYMBaAFG8mHK7amqfmBA0C
            qQh349YuwCb/MA0GCSqGSIb3DQEBCwUAA4IBAQDkW2r0e7nDHuxFX+sbDx7tOie8
            f9lRLG0dWY9NnfR8x5pnek6w0jk0tNqUvKMnKoLZm/Wr/lqQyAw+cu3gzFn5Qqdq
            fUxb3KRtDwKRp/U1xqTW2DoR+/OphYuLgo/LbHHwRbwdUyq/+Ncbja2hE4RWVKIe
            9fIjgmR+YCcJeHRDdIPtfaTkrWh79XQxpLCIbGGBifEsAmkcwZf8YHafsJxgN6yV
            MHfQWNxFUpBLFHd+gJZgKFYDAww7Cx+nAzkDIZmIEsPpwYeILM4CC8QQ8z3TRnQH
            EwVP0WU6dPQLvuKA3OOC+wk98FOmrX3NitVcacG45ha5W+KAp0HyCyKiDMlx
            -----END CERTIFICATE-----
          controller-manager.conf: |
            -----BEGIN CERTIFICATE-----
            MIIDFjCCAf6gAwIBAgIIQxnZQuIsrPUwDQYJKoZIhvcNAQELBQAwFTETMBEGA1UE
            AxMKa3ViZXJuZXRlczAeFw0yNzAxMDEwMTE0MTBaFw0yODAxMDEwMTE5MTBaMCkx
            JzAlBgNVBAMTHnN5c3RlbTprdWJlLWNvbnRyb2xsZXItbWFuYWdlcjCCASIwDQYJ
            KoZIhvcNAQEBBQADggEPADCCAQoCggEBAKPkZHrOHJ3SErT46/+t1JKtLKiRR+gV
            UVLuw96g30wR+FkS3K/NBegHrWmlsWntXeEoXlc3bSgjnYIPKDyR9sk+cZNUD794
            t5Fsu3VDGCZjynUdD5f4JqPOSzwuHDnm0StVh1MQwcGZ/G+WOs1ZRFCaAlUPD8WI
            mTJaHf6mSecHl9pDiCCiZ3lpgIeJ1EncO+psBfKDJr7H7IJxfmY1DeN8+Defgei/
            a9LDp04dYLivYNpoilFBtq/EfBdsq0MH2vq2buxkO9ckDeJlhI70NzwxW+rwvulP
            R1wp1sSNEkSZbb5O7+uIYj1XNU1bP48r6R6xt5Zge7zngsoHsk+EKRECAwEAAaNW
            MFQwDgYDVR0PAQH/BAQDAgWgMBMGA1UdJQQMMAoGCCsGAQUFBwMCMAwGA1UdEwEB
            /wQCMAAwHwYDVR0jBBgwFoAUbyYcrtqap+YEDQKpCHfj1i7AJv8wDQYJKoZIhvcN
            AQELBQADggEBAHACM5R2JvAD4mEftld263l/qdDIEy19D8gnr0dTyWBT07cqEMcv
            BxEJ+oguKDebj2ilHYUU+7Li4ch4dFv/6M7F+jUwfCLR30rSBcKZ/81Zd9YQf83X
            CA0Vl8gmdcd6Gq6v81l3wzcox7JdQvPvCpdIy/9Xz/MwDrvmsCT1z/0ID+oEB5+c
            NnScKH8Qduwm0wLZDTVyt2/RLFLUruD1liagduR+NnGjoSqL0NxGsO2vFP9vr5Yc
            LxQowUXVRpkG00QdzwKjv7Bgr+XD3VvFZkejrqXfA6tKTBd24EbJHXwjcBosH0SI
            tG1RJien5EKeeoW+65Gx6Zpw7WbtX+r0BwQ=
            -----END CERTIFICATE-----
          scheduler.conf: |
            -----BEGIN CERTIFICATE-----
            MIIDDTCCAfWgAwIBAgIIMfItQunQSyswDQYJKoZIhvcNAQELBQAwFTETMBEGA1UE
            AxMKa3ViZXJuZXRlczAeFw0yNzAxMDEwMTE0MTBaFw0yODAxMDEwMTE5MTBaMCAx
            HjAcBgNVBAMTFXN5c3RlbTprdWJlLXNjaGVkdWxlcjCCASIwDQYJKoZIhvcNAQEB
            BQADggEPADCCAQoCggEBAMJOpJ+k2EliVFAYF2enWpwC/NfdMEzb7XzTpqus1sr3
            i9pQt8i5hvQp2SVePJUVjsA38X2dZZUGMHOrZHaD+iIlR9cQ+Gud9hAjfG7yDZej
            ZJWiGd3UFDuDL+FvCqFSwDWhcZ5zlOOX7dFS1+gE9ZUmL9hsUhI10h6BGr3dNHLO
            AjS2NA3vZ7FUQAqcUm8PcCJejCU3iGxS0ofOhPw1bOioe2BSmiO8MNYB+P72S3xv
            7/GdYUPp2I6EM4M6FkJWNHQtL0//AqbyWPi1KIKXLiQiXPkueeK69i1y4dgUYGhg
            m5C97ApcAAzkmDNRRVpvpwIQwgJqgxbImsdhts9uctkCAwEAAaNWMFQwDgYDVR0P
            AQH/BAQDAgWgMBMGA1UdJQQMMAoGCCsGAQUFBwMCMAwGA1UdEwEB/wQCMAAwHwYD
            VR0jBBgwFoAUbyYcrtqap+YEDQKpCHfj1i7AJv8wDQYJKoZIhvcNAQELBQADggEB
            AH6DfFv5gPOy3x8ms1HMK+jUaP99x+ww1+vMbuEHx4PPlJ78oQcu76eMWy0UKRkE
            IdQ5z904XKsvIpusN4uxgt+65F/m70eYB9e3mkzICuX7hfCuz9aQ64V+ouJbUuYm
            qTyEhMN/FuoayWPuM1ZhqQUVa982qIy6XPUz1+l3gsFz6qlzc9eX7/1bAeu5qWvM
            w07/cYBgiaqD0w/sDQtHP/+b44w81PbxSmlud62E8FkxwN34e4Jen30dHze9V8X4
            q3MaSJe/HH1WXKmdPzoe/snILTNXuxqdA5jfBqi7jCuj+m/4jEPtDcwdmBAoJHI3
            1ic809bPjeZn+1Omp3PgXFQ=
            -----END CERTIFICATE-----
        kubelet_version: 1.34.3
        configs:
          etcd: *id011
          kube-apiserver: *id012
          kube-controller-manager: *id004
          kube-scheduler: *id005
          kubelet: *id006
        rendered:
          goal:
            etcd: *id011
            kube-apiserver: *id012
            kube-controller-manager: *id004
            kube-scheduler: *id005
            kubelet: *id006
          unpatched: {}
          base: {}
          versions: {etcd: 1.34.3, kube-apiserver: 1.34.3, kube-controller-manager: 1.34.3, kube-scheduler: 1.34.3, kubelet: 1.34.3}
          pause: ''
          keys:
            /etc/kubernetes/pki/sa.pub: [ba52abf66081d84e]
            /etc/kubernetes/pki/sa.key: [ba52abf66081d84e]
  cp3:
    groups: [kube_control_plane]
    variables:
      kubeadm_version: 1.34.3
      kubeadm_mirrors__lab:
        binaries: http://192.0.2.1/release
        packages: http://192.0.2.1
        helm: http://192.0.2.1/helm
        containerd: http://192.0.2.1/containerd
        runc: http://192.0.2.1/runc
        registries:
          registry.k8s.io: ['http://192.0.2.1:5000']
          k8s.gcr.io: ['http://192.0.2.1:5000']
      kubeadm_containerd_configuration__lab:
        plugins:
          io.containerd.grpc.v1.cri: {restrict_oom_score_adj: true}
      kubeadm_ignore_preflight_errors__lab: [SystemVerification]
      kubeadm_cluster_configuration__lab:
        etcd:
          local: {imageTag: 3.5.16-0}
      kubeadm_kubelet_configuration__lab:
        imageGCHighThresholdPercent: 100
        evictionHard: {nodefs.available: 0%, nodefs.inodesFree: 0%, imagefs.available: 0%}
      kubeadm_kube_proxy_configuration__lab:
        conntrack: {maxPerCore: 0, tcpEstablishedTimeout: 0s, tcpCloseWaitTimeout: 0s}
      kubeadm_cluster_configuration:
        apiServer:
          extraArgs: {event-ttl: 2h}
      kubeadm_containerd_version: 2.1.9
      kubeadm_pod_network: routed
      kubeadm_remove: cp1
    node_info:
      node:
        identity: {name: cp3, address: 192.0.2.13, port: 6443, cri_socket: 'unix:///run/containerd/containerd.sock'}
        hostname: cp3
        machine_id: 4ce471656e414a6bae5e8ede82558840
        addresses: {192.0.2.13/24: eth0}
        virtual_addresses: {10.244.3.1/24: ballast0}
        selinux: false
        cgroup_v1: true
        free_bytes: 71358472192
        kernel:
          sysctls:
            net.ipv4.ip_forward: {now: '1', at_boot: '1', file: /etc/sysctl.d/90-ballast.conf, is_final: false}
            net.ipv6.conf.all.forwarding: {now: '0', at_boot: '', file: '', is_final: false}
            net.bridge.bridge-nf-call-iptables: {now: '1', at_boot: '1', file: /etc/sysctl.d/90-ballast.conf, is_final: false}
            net.bridge.bridge-nf-call-ip6tables: {now: '1', at_boot: '1', file: /etc/sysctl.d/90-ballast.conf, is_final: false}
          modules: null
          swap: false
          swap_at_boot: {}
          forward_drops: []
          cni_plugins: [bridge, host-local, portmap]
        firewalls: {}
        has_yaml: true
        foreign_python: ''
        cri_sockets: []
        programs: {kubeadm: 1.34.3, kubelet: 1.34.3, kubectl: 1.34.3}
        install_method: packages
        containerd:
          version: 2.1.9
          running: true
          config: *id007
          imports: {}
        runtime:
          is_pinned: true
          early_config: ''
          authorities: []
          images: {registry.k8s.io: 'registry.k8s.io/pause:3.10'}
          verdict: null
        ca_keys: [ca, etcd-ca, front-proxy-ca]
        kubelet_certificate_embedded: false
        has_etcd_data: true
        remains:
          copies: [/var/lib/ballast/set-aside]
          archives: []
          foreign_keys: []
          etcd_service: null
        kubelet_running: true
        kubelet_flags: {node-ip: 192.0.2.13, pod-infra-container-image: 'registry.k8s.io/pause:3.10'}
        foreign_kubelet_flags: {}
        kubelet_drop_ins: {}
        from_kubespray: false
        built_by_kubespray: false
        kubespray_balancer: ''
        servers: {admin.conf: 'https://127.0.0.1:7443', controller-manager.conf: 'https://192.0.2.13:6443', scheduler.conf: 'https://192.0.2.13:6443', kubelet.conf: 'https://192.0.2.13:6443'}
        processes:
          etcd: [etcd, '--advertise-client-urls=https://192.0.2.13:2379', --cert-file=/etc/kubernetes/pki/etcd/server.crt, --client-cert-auth=true, --data-dir=/var/lib/etcd, --experimental-initial-corrupt-check=true, --experimental-watch-progress-notify-interval=5s, '--initial-advertise-peer-urls=https://192.0.2.13:2380', *id008, --initial-cluster-state=existing, --key-file=/etc/kubernetes/pki/etcd/server.key, '--listen-client-urls=https://127.0.0.1:2379,https://192.0.2.13:2379', '--listen-metrics-urls=http://127.0.0.1:2381', '--listen-peer-urls=https://192.0.2.13:2380', --name=cp3, --peer-cert-file=/etc/kubernetes/pki/etcd/peer.crt, --peer-client-cert-auth=true, --peer-key-file=/etc/kubernetes/pki/etcd/peer.key, --peer-trusted-ca-file=/etc/kubernetes/pki/etcd/ca.crt, --snapshot-count=10000, --trusted-ca-file=/etc/kubernetes/pki/etcd/ca.crt]
          kube-apiserver: [kube-apiserver, --advertise-address=192.0.2.13, --allow-privileged=true, '--authorization-mode=Node,RBAC', --client-ca-file=/etc/kubernetes/pki/ca.crt, --enable-admission-plugins=NodeRestriction, --enable-bootstrap-token-auth=true, --etcd-cafile=/etc/kubernetes/pki/etcd/ca.crt, --etcd-certfile=/etc/kubernetes/pki/apiserver-etcd-client.crt, --etcd-keyfile=/etc/kubernetes/pki/apiserver-etcd-client.key, '--etcd-servers=https://127.0.0.1:2379', --event-ttl=2h, --kubelet-client-certificate=/etc/kubernetes/pki/apiserver-kubelet-client.crt, --kubelet-client-key=/etc/kubernetes/pki/apiserver-kubelet-client.key, '--kubelet-preferred-address-types=InternalIP,ExternalIP,Hostname', --proxy-client-cert-file=/etc/kubernetes/pki/front-proxy-client.crt, --proxy-client-key-file=/etc/kubernetes/pki/front-proxy-client.key, --requestheader-allowed-names=front-proxy-client, --requestheader-client-ca-file=/etc/kubernetes/pki/front-proxy-ca.crt, --requestheader-extra-headers-prefix=X-Remote-Extra-,
            --requestheader-group-headers=X-Remote-Group, --requestheader-username-headers=X-Remote-User, --secure-port=6443, '--service-account-issuer=https://kubernetes.default.svc.cluster.local', --service-account-key-file=/etc/kubernetes/pki/sa.pub, --service-account-signing-key-file=/etc/kubernetes/pki/sa.key, --service-cluster-ip-range=10.96.0.0/12, --tls-cert-file=/etc/kubernetes/pki/apiserver.crt, --tls-private-key-file=/etc/kubernetes/pki/apiserver.key]
          kube-controller-manager: [kube-controller-manager, --allocate-node-cidrs=true, --authentication-kubeconfig=/etc/kubernetes/controller-manager.conf, --authorization-kubeconfig=/etc/kubernetes/controller-manager.conf, --bind-address=127.0.0.1, --client-ca-file=/etc/kubernetes/pki/ca.crt, --cluster-cidr=10.244.0.0/16, --cluster-name=kubernetes, --cluster-signing-cert-file=/etc/kubernetes/pki/ca.crt, --cluster-signing-key-file=/etc/kubernetes/pki/ca.key, '--controllers=*,bootstrapsigner,tokencleaner', --kubeconfig=/etc/kubernetes/controller-manager.conf, --leader-elect=true, --requestheader-client-ca-file=/etc/kubernetes/pki/front-proxy-ca.crt, --root-ca-file=/etc/kubernetes/pki/ca.crt, --service-account-private-key-file=/etc/kubernetes/pki/sa.key, --service-cluster-ip-range=10.96.0.0/12, --use-service-account-credentials=true]
          kube-scheduler: [kube-scheduler, --authentication-kubeconfig=/etc/kubernetes/scheduler.conf, --authorization-kubeconfig=/etc/kubernetes/scheduler.conf, --bind-address=127.0.0.1, --kubeconfig=/etc/kubernetes/scheduler.conf, --leader-elect=true]
        api_ready: true
        etcd_ready: true
        unanswered: []
        other_manifests: {}
        record:
          format: 1
          written:
            etcd: &id013 |
              apiVersion: v1
              kind: Pod
              metadata:
                annotations:
                  kubeadm.kubernetes.io/etcd.advertise-client-urls: https://192.0.2.13:2379
                labels:
                  component: etcd
                  tier: control-plane
                name: etcd
                namespace: kube-system
              spec:
                containers:
                - command:
                  - etcd
                  - --advertise-client-urls=https://192.0.2.13:2379
                  - --cert-file=/etc/kubernetes/pki/etcd/server.crt
                  - --client-cert-auth=true
                  - --data-dir=/var/lib/etcd
                  - --experimental-initial-corrupt-check=true
                  - --experimental-watch-progress-notify-interval=5s
                  - --initial-advertise-peer-urls=https://192.0.2.13:2380
                  - --initial-cluster=cp1=https://192.0.2.11:2380,cp2=https://192.0.2.12:2380,cp3=https://192.0.2.13:2380
                  - --initial-cluster-state=existing
                  - --key-file=/etc/kubernetes/pki/etcd/server.key
                  - --listen-client-urls=https://127.0.0.1:2379,https://192.0.2.13:2379
                  - --listen-metrics-urls=http://127.0.0.1:2381
                  - --listen-peer-urls=https://192.0.2.13:2380
                  - --name=cp3
                  - --peer-cert-file=/etc/kubernetes/pki/etcd/peer.crt
                  - --peer-client-cert-auth=true
                  - --peer-key-file=/etc/kubernetes/pki/etcd/peer.key
                  - --peer-trusted-ca-file=/etc/kubernetes/pki/etcd/ca.crt
                  - --snapshot-count=10000
                  - --trusted-ca-file=/etc/kubernetes/pki/etcd/ca.crt
                  image: registry.k8s.io/etcd:3.5.16-0
                  imagePullPolicy: IfNotPresent
                  livenessProbe:
                    failureThreshold: 8
                    httpGet:
                      host: 127.0.0.1
                      path: /livez
                      port: probe-port
                      scheme: HTTP
                    initialDelaySeconds: 10
                    periodSeconds: 10
                    timeoutSeconds: 15
                  name: etcd
                  ports:
                  - containerPort: 2381
                    name: probe-port
                    protocol: TCP
                  readinessProbe:
                    failureThreshold: 3
                    httpGet:
                      host: 127.0.0.1
                      path: /readyz
                      port: probe-port
                      scheme: HTTP
                    periodSeconds: 1
                    timeoutSeconds: 15
                  resources:
                    requests:
                      cpu: 100m
                      memory: 100Mi
                  startupProbe:
                    failureThreshold: 24
                    httpGet:
                      host: 127.0.0.1
                      path: /readyz
                      port: probe-port
                      scheme: HTTP
                    initialDelaySeconds: 10
                    periodSeconds: 10
                    timeoutSeconds: 15
                  volumeMounts:
                  - mountPath: /var/lib/etcd
                    name: etcd-data
                  - mountPath: /etc/kubernetes/pki/etcd
                    name: etcd-certs
                hostNetwork: true
                priority: 2000001000
                priorityClassName: system-node-critical
                securityContext:
                  seccompProfile:
                    type: RuntimeDefault
                volumes:
                - hostPath:
                    path: /etc/kubernetes/pki/etcd
                    type: DirectoryOrCreate
                  name: etcd-certs
                - hostPath:
                    path: /var/lib/etcd
                    type: DirectoryOrCreate
                  name: etcd-data
              status: {}
            kube-apiserver: &id014 |
              apiVersion: v1
              kind: Pod
              metadata:
                annotations:
                  kubeadm.kubernetes.io/kube-apiserver.advertise-address.endpoint: 192.0.2.13:6443
                labels:
                  component: kube-apiserver
                  tier: control-plane
                name: kube-apiserver
                namespace: kube-system
              spec:
                containers:
                - command:
                  - kube-apiserver
                  - --advertise-address=192.0.2.13
                  - --allow-privileged=true
                  - --authorization-mode=Node,RBAC
                  - --client-ca-file=/etc/kubernetes/pki/ca.crt
                  - --enable-admission-plugins=NodeRestriction
                  - --enable-bootstrap-token-auth=true
                  - --etcd-cafile=/etc/kubernetes/pki/etcd/ca.crt
                  - --etcd-certfile=/etc/kubernetes/pki/apiserver-etcd-client.crt
                  - --etcd-keyfile=/etc/kubernetes/pki/apiserver-etcd-client.key
                  - --etcd-servers=https://127.0.0.1:2379
                  - --event-ttl=2h
                  - --kubelet-client-certificate=/etc/kubernetes/pki/apiserver-kubelet-client.crt
                  - --kubelet-client-key=/etc/kubernetes/pki/apiserver-kubelet-client.key
                  - --kubelet-preferred-address-types=InternalIP,ExternalIP,Hostname
                  - --proxy-client-cert-file=/etc/kubernetes/pki/front-proxy-client.crt
                  - --proxy-client-key-file=/etc/kubernetes/pki/front-proxy-client.key
                  - --requestheader-allowed-names=front-proxy-client
                  - --requestheader-client-ca-file=/etc/kubernetes/pki/front-proxy-ca.crt
                  - --requestheader-extra-headers-prefix=X-Remote-Extra-
                  - --requestheader-group-headers=X-Remote-Group
                  - --requestheader-username-headers=X-Remote-User
                  - --secure-port=6443
                  - --service-account-issuer=https://kubernetes.default.svc.cluster.local
                  - --service-account-key-file=/etc/kubernetes/pki/sa.pub
                  - --service-account-signing-key-file=/etc/kubernetes/pki/sa.key
                  - --service-cluster-ip-range=10.96.0.0/12
                  - --tls-cert-file=/etc/kubernetes/pki/apiserver.crt
                  - --tls-private-key-file=/etc/kubernetes/pki/apiserver.key
                  image: registry.k8s.io/kube-apiserver:v1.34.3
                  imagePullPolicy: IfNotPresent
                  livenessProbe:
                    failureThreshold: 8
                    httpGet:
                      host: 192.0.2.13
                      path: /livez
                      port: probe-port
                      scheme: HTTPS
                    initialDelaySeconds: 10
                    periodSeconds: 10
                    timeoutSeconds: 15
                  name: kube-apiserver
                  ports:
                  - containerPort: 6443
                    name: probe-port
                    protocol: TCP
                  readinessProbe:
                    failureThreshold: 3
                    httpGet:
                      host: 192.0.2.13
                      path: /readyz
                      port: probe-port
                      scheme: HTTPS
                    periodSeconds: 1
                    timeoutSeconds: 15
                  resources:
                    requests:
                      cpu: 250m
                  startupProbe:
                    failureThreshold: 24
                    httpGet:
                      host: 192.0.2.13
                      path: /livez
                      port: probe-port
                      scheme: HTTPS
                    initialDelaySeconds: 10
                    periodSeconds: 10
                    timeoutSeconds: 15
                  volumeMounts:
                  - mountPath: /etc/ssl/certs
                    name: ca-certs
                    readOnly: true
                  - mountPath: /etc/ca-certificates
                    name: etc-ca-certificates
                    readOnly: true
                  - mountPath: /etc/kubernetes/pki
                    name: k8s-certs
                    readOnly: true
                  - mountPath: /usr/local/share/ca-certificates
                    name: usr-local-share-ca-certificates
                    readOnly: true
                  - mountPath: /usr/share/ca-certificates
                    name: usr-share-ca-certificates
                    readOnly: true
                hostNetwork: true
                priority: 2000001000
                priorityClassName: system-node-critical
                securityContext:
                  seccompProfile:
                    type: RuntimeDefault
                volumes:
                - hostPath:
                    path: /etc/ssl/certs
                    type: DirectoryOrCreate
                  name: ca-certs
                - hostPath:
                    path: /etc/ca-certificates
                    type: DirectoryOrCreate
                  name: etc-ca-certificates
                - hostPath:
                    path: /etc/kubernetes/pki
                    type: DirectoryOrCreate
                  name: k8s-certs
                - hostPath:
                    path: /usr/local/share/ca-certificates
                    type: DirectoryOrCreate
                  name: usr-local-share-ca-certificates
                - hostPath:
                    path: /usr/share/ca-certificates
                    type: DirectoryOrCreate
                  name: usr-share-ca-certificates
              status: {}
            kube-controller-manager: *id004
            kube-scheduler: *id005
            kubelet: *id006
          versions: {etcd: 1.34.3, kube-apiserver: 1.34.3, kube-controller-manager: 1.34.3, kube-scheduler: 1.34.3, kubelet: 1.34.3}
          kept: {}
          files:
            /etc/containerd/certs.d/k8s.gcr.io/hosts.toml:
              secret: false
              restart: []
              mirror: true
            /etc/containerd/certs.d/registry.k8s.io/hosts.toml:
              secret: false
              restart: []
              mirror: true
          kubelet_flags: []
          containerd:
          - [plugins, io.containerd.grpc.v1.cri, restrict_oom_score_adj]
          registries: []
          logins: []
          patched: false
          layers:
          - [kubeadm_containerd_configuration__lab, 4e04189dcf8a4035]
          - [kubeadm_mirrors__lab, c2e41c8037e23443]
          cluster:
            apiServer:
              extraArgs: {event-ttl: 2h}
            caCertificateValidityPeriod: 87600h0m0s
            certificateValidityPeriod: 8760h0m0s
            certificatesDir: /etc/kubernetes/pki
            clusterName: kubernetes
            controlPlaneEndpoint: 127.0.0.1:7443
            controllerManager: {}
            dns: {}
            encryptionAlgorithm: RSA-2048
            etcd:
              local: {dataDir: /var/lib/etcd, imageTag: 3.5.16-0}
            imageRepository: registry.k8s.io
            kubernetesVersion: v1.34.3
            networking: {dnsDomain: cluster.local, podSubnet: 10.244.0.0/16, serviceSubnet: 10.96.0.0/12}
            proxy: {}
            scheduler: {}
          kubelet:
            authentication:
              anonymous: {enabled: false}
              webhook: {cacheTTL: 0s, enabled: true}
              x509: {clientCAFile: /etc/kubernetes/pki/ca.crt}
            authorization:
              mode: Webhook
              webhook: {cacheAuthorizedTTL: 0s, cacheUnauthorizedTTL: 0s}
            cgroupDriver: systemd
            clusterDNS: [10.96.0.10]
            clusterDomain: cluster.local
            containerRuntimeEndpoint: ''
            cpuManagerReconcilePeriod: 0s
            crashLoopBackOff: {}
            evictionHard: {imagefs.available: 0%, nodefs.available: 0%, nodefs.inodesFree: 0%}
            evictionPressureTransitionPeriod: 0s
            fileCheckFrequency: 0s
            healthzBindAddress: 127.0.0.1
            healthzPort: 10248
            httpCheckFrequency: 0s
            imageGCHighThresholdPercent: 100
            imageMaximumGCAge: 0s
            imageMinimumGCAge: 0s
            logging:
              flushFrequency: 0
              options:
                json: {infoBufferSize: '0'}
                text: {infoBufferSize: '0'}
              verbosity: 0
            memorySwap: {}
            nodeStatusReportFrequency: 0s
            nodeStatusUpdateFrequency: 0s
            rotateCertificates: true
            runtimeRequestTimeout: 0s
            shutdownGracePeriod: 0s
            shutdownGracePeriodCriticalPods: 0s
            staticPodPath: /etc/kubernetes/manifests
            streamingConnectionIdleTimeout: 0s
            syncFrequency: 0s
            volumeStatsAggPeriod: 0s
          owned:
            cluster:
            - [apiServer, extraArgs, event-ttl]
            - [etcd, local, imageTag]
            kube_proxy:
            - [conntrack, maxPerCore]
            - [conntrack, tcpCloseWaitTimeout]
            - [conntrack, tcpEstablishedTimeout]
            kubelet:
            - [evictionHard, imagefs.available]
            - [evictionHard, nodefs.available]
            - [evictionHard, nodefs.inodesFree]
            - [imageGCHighThresholdPercent]
          id: 8b159e26d6164eb836650fb1d31a1bf6b5e995bf8c21e6649d10bb33ca22cd4c
          authorities: [8b159e26d6164eb836650fb1d31a1bf6b5e995bf8c21e6649d10bb33ca22cd4c]
          cluster_name: ''
          unfinished: ''
          etcd_only: false
          maintenance: null
          maintained: []
          saved_before_upgrade: null
          saved_before_repair: null
          owed_hook: ''
          owes_network_proof: false
        pending_restarts: null
        files:
          /etc/containerd/certs.d/k8s.gcr.io/hosts.toml:
            digest: fbf385cb642103ec64a6f73c98b1050c833ddcb2974e259b185cf5c8b3cb6ac3
            mode: 384
            text: |
              [host."http://192.0.2.1:5000"]
              capabilities = ["pull", "resolve"]
            stays: false
          /etc/containerd/certs.d/registry.k8s.io/hosts.toml:
            digest: fbf385cb642103ec64a6f73c98b1050c833ddcb2974e259b185cf5c8b3cb6ac3
            mode: 384
            text: |
              [host."http://192.0.2.1:5000"]
              capabilities = ["pull", "resolve"]
            stays: false
        places:
          /etc/containerd/certs.d/k8s.gcr.io/hosts.toml:
            obstacle: ''
            aliases: []
          /etc/containerd/certs.d/registry.k8s.io/hosts.toml:
            obstacle: ''
            aliases: []
        readers:
          /etc/containerd/certs.d/k8s.gcr.io/hosts.toml: []
          /etc/containerd/certs.d/registry.k8s.io/hosts.toml: []
        held_keys: {}
        token_signers:
          ba52abf66081d84e: [kube-system/coredns-66bc5c9577-dr6h6, kube-system/kube-proxy-j6g9g]
        balancer:
          haproxy:
            config: |
              # Managed by ballast.kubeadm
              global
                  user haproxy
                  group haproxy
                  maxconn 30000
                  no strict-limits
                  # Until its first check, the API server counts as ready.
                  max-spread-checks 10ms
                  stats socket /run/ballast-haproxy.sock mode 600 level admin expose-fd listeners

              defaults
                  mode tcp
                  option tcpka
                  option redispatch 1
                  retries 3
                  timeout connect 1s
                  timeout check 5s
                  timeout client 4h
                  timeout server 4h

              listen api
                  bind 127.0.0.1:7443
                  balance roundrobin
                  option httpchk GET /ready
                  # A node that is about to restart answers 404: it gets no new connections, and keeps those it has.
                  http-check disable-on-404
                  # Connections to a dead host end within ten seconds. shutdown-sessions would leave new ones hanging.
                  srvtcpka-idle 5s
                  srvtcpka-intvl 1s
                  srvtcpka-cnt 5
                  default-server tcp-ut 10s
                  server cp1 192.0.2.11:6443 check port 7444 inter 1s fall 3 rise 1
                  server cp2 192.0.2.12:6443 check port 7444 inter 1s fall 3 rise 1
                  server cp3 192.0.2.13:6443 check port 7444 inter 1s fall 3 rise 1
                  use_backend no_api if { nbsrv(api) eq 0 }

              # An answer that is not TLS fails at once. A closed connection, or a server without etcd, would stall this
              # node's kubelet for ten seconds or more at each step of starting the API server.
              backend no_api
                  mode http

              frontend signal
                  mode http
                  bind 192.0.2.13:7444
                  timeout client 5s
                  http-request return status 404 if { nbsrv(serving) eq 0 }
                  http-request return status 503 if { nbsrv(local_api) eq 0 }
                  http-request return status 200

              # Not a real server: a change turns it off while this node should get no requests.
              backend serving
                  server switch 127.0.0.1:1

              backend local_api
                  option httpchk GET /readyz
                  http-check expect rstatus ^(200|401)
                  server local 192.0.2.13:6443 check check-ssl verify none inter 1s downinter 300ms fall 2 rise 1
            foreign: false
            running: true
            reload_owed: false
          keepalived: {config: null, foreign: false, running: false, reload_owed: false}
        routes_agent: 51bdeef1422accf33637f0ed4267de0b9397c5317e0045a310422ae600296c25
        backups: null
        claim:
          holder: ''
          lapsed: ''
          generation: 4
          ended: [root@vm cluster 93284cc4, root@vm cluster 94226e34, root@vm backup 6bbab741, root@vm restore 9d3d2903]
        busy: false
        resolves: true
        named_files: {}
        virtual_ip: null
        mirror:
          releases: {}
          newest: {}
          missing_etcd: {}
          lacks_containerd: false
        calendar_error: ''
        backup_dir_remote: ''
        needs_reboot: null
        outdated_certificate_users: []
        failed_proofs: {}
        etcd_commit: null
        etcd_says_damaged: false
        etcd_members: null
        etcd_is_empty: null
        census: null
        token_secrets: null
        pods_with_ca: null
        ca: *id001
        kubelet_certificate: |
          -----BEGIN CERTIFICATE-----
          MIICXDCCAUSgAwIBAgIRAO1y7V/QZHTcNTKFExt+cNkwDQYJKoZIhvcNAQELBQAw
          FTETMBEGA1UEAxMKa3ViZXJuZXRlczAeFw0yNzAxMDEwMTA5MzBaFw0yODAxMDEw
          MTA5MzBaMDExFTATBgNVBAoTDHN5c3RlbTpub2RlczEYMBYGA1UEAxMPc3lzdGVt
          Om5vZGU6Y3AzMFkwEwYHKoZIzj0CAQYIKoZIzj0DAQcDQgAENzHBVrptG/MCHOlU
          7VP5xpvY8/a5YVcS9yKJGVh/0Mlpewvq0VsJ1MsVrjoA5FQEeirr9L9D4YJzx6Tm
          ybU2kKNWMFQwDgYDVR0PAQH/BAQDAgeAMBMGA1UdJQQMMAoGCCsGAQUFBwMCMAwG
          A1UdEwEB/wQCMAAwHwYDVR0jBBgwFoAUbyYcrtqap+YEDQKpCHfj1i7AJv8wDQYJ
          KoZIhvcNAQELBQADggEBAFy5o487uxn3/CA+IjhlyQrENTL40y8E6Ly7BP4S78Dx
          2cyAk6GK3ZqK841uhueiObYGZZebEjMtiUeZw/hmEIdmajJ9/kgRJ6wvTexTpRSI
          AvGkjrzFno3fxWX4NMqIUjALC0J8LH0KaEbTu6ofP1TE4U+dfTw8H+SZj/8H/JHw
          tYMLYIVqKnFEHpCZsWXH9c/YdP5aoXrJnkkszwcg9n43a5Kyq56cXBkLOlofSgDm
          3uLf2wOCutrDdGVZBWm8zJ41+W7kGvaoshhDUz6oENVDC3JkQ7G4BfSMbBHjhO2K
          US5gsRv3+R5wl149eeK+tvviSvPawZZrWD5mCl0nZPQ=
          -----END CERTIFICATE-----
        kubelet_serving_certificate: ''
        certificates:
          apiserver-kubelet-client: |
            -----BEGIN CERTIFICATE-----
            MIIDNjCCAh6gAwIBAgIIH1pO20raYw8wDQYJKoZIhvcNAQELBQAwFTETMBEGA1UE
            AxMKa3ViZXJuZXRlczAeFw0yNzAxMDEwMTE1MzBaFw0yODAxMDEwMTIwMzBaMEkx
            HzAdBgNVBAoTFmt1YmVhZG06Y2x1c3Rlci1hZG1pbnMxJjAkBgNVBAMTHWt1YmUt
            YXBpc2VydmVyLWt1YmVsZXQtY2xpZW50MIIBIjANBgkqhkiG9w0BAQEFAAOCAQ8A
            MIIBCgKCAQEA1nLZkxsf16aGj2Z7uHz8u4+ekzGioSLmAYIz2TffjAXe9ErO5lQz
            PEuNdm7Awycgqse0KMNpnURGuVBUFd0sdn2FoBXfyOVDJYin78pA7p+n3NcptpTb
            4X1bNqgM63+u+6r+kTWm82xX2kaj3bNFgQyc3Tr/Cb7hgRB7zvLLAImDEq4DWg3w
            qPOKbkhsFQWOD6bBDGrUVO2xPLhTG9uNXpE3bgPcfpFmM0VTNafxnQWsovaSbcmv
            ul1Bsgdfpr9CAqi2fJ5Le8tIYaTOKCeRcgIcUBVDb7C7FME6g5pBT9mOv/39CrcX
            QmRkhSrtHUJ//cnCzgmp8PkBpL6WHu5CBQIDAQABo1YwVDAOBgNVHQ8BAf8EBAMC
            BaAwEwYDVR0lBAwwCgYIKwYBBQUHAwIwDAYDVR0TAQH/BAIwADAfBgNVHSMEGDAW
            gBRvJhyu2pqn5gQNAqkId+PWLsAm/zANBgkqhkiG9w0BAQsFAAOCAQEAROGTIWKF
            /eP07kT3tVgz2FKiBYpPFG7g8h9hOcqXg76JvDnkM4E0Ghk2YxBwFa2yzPKpBtx0
            yFDB4qFBHIHSfk3QoLGz2v9FB5up2CjpvaxLeWCkgkJU6U7gOAbT5w812n3NklBr
            wNJlurC34k+zCIk57T1OXwhlupxXDO6kNh5iercSiJx+uhlL9M+6UuH2BI0Wm0Hb
            YY3qBE8qeLLch4YYcuZPmoCYG4aZd2NEfMqBnuIDGxojRIwk0l8ci4Kehih8u0l8
            7NMfyAACsqIi11ODILI9CGFx+b7RKM11GGlE3YmrNT5oO2WFc3Clni99RBY6F840
            mtJNliFoquNuKg==
            -----END CERTIFICATE-----
          apiserver: |
            -----BEGIN CERTIFICATE-----
            MIIDiDCCAnCgAwIBAgIIY5ll9T12brswDQYJKoZIhvcNAQELBQAwFTETMBEGA1UE
            AxMKa3ViZXJuZXRlczAeFw0yNzAxMDEwMTE1MzBaFw0yODAxMDEwMTIwMzBaMBkx
            FzAVBgNVBAMTDmt1YmUtYXBpc2VydmVyMIIBIjANBgkqhkiG9w0BAQEFAAOCAQ8A
            MIIBCgKCAQEAwAvrHhaHPUIWwF53waOj2ZRJWYNMxZjI4o9+9sFdcB8QX998pXCp
            bJQJPcjHjUOHHnvYLAhrofvPMP0BShCvSxtrbJPV7jIcS4K411+xzVVU2wGEV2C7
            tRWE4iGS4Jm1hROlC2BUlMq0O721gz2x3rvtvXLYSMChswYu8J01urJmpjMhCmwo
            9QTlGewTTvJibFl4Ck2dnu8q78mJcjK4uIvSsHAWO5SEuRmD5nnsfWtpQCjshlfr
            XbP+Et9dZf5WuXvbsTSkAMgTpSV1LcqL2FEStS8iCxQFBe33V+OVSI6kyEuHSqf4
            vmI2YRR8cTWyH6yVPp0nbf0rebI10oVurwIDAQABo4HXMIHUMA4GA1UdDwEB/wQE
            AwIFoDATBgNVHSUEDDAKBggrBgEFBQcDATAMBgNVHRMBAf8EAjAAMB8GA1UdIwQY
            MBaAFG8mHK7amqfmBA0CqQh349YuwCb/MH4GA1UdEQR3MHWCA2NwM4IKa3ViZXJu
            ZXRlc4ISa3ViZXJuZXRlcy5kZWZhdWx0ghZrdWJlcm5ldGVzLmRlZmF1bHQuc3Zj
            giRrdWJlcm5ldGVzLmRlZmF1bHQuc3ZjLmNsdXN0ZXIubG9jYWyHBApgAAGHBMAA
            Ag2HBH8AAAEwDQYJKoZIhvcNAQELBQADggEBADB0oZEvjG2l3ExtWGY9vXOI/s/Y
            0z37jx/ES+U5tOZlqAvu+UZp3WlBXo6JA9bUQhWfScEaplGQPYQ2uKtpnyJTq8Vd
            JdINc/vAzX5VSBBeJthyQbwH9YBBD2TWcrg9tnyY9rw/wYSTQ7tDOth1pKfqvTF3
            Gqrjsy0RbgHUNDwb3/8KZPIbF5YZk6qteKrbVyhgoEDjRNvo9fm0JmoNGx8Mhh71
            4EHAFeAuscoWWeEz9aygq6fMr6SjNaYeS4bLfWFHQ7OZXOpBF1EKDGr3tjaDZw8K
            L4nwIu3wjjbZdwNeUWeowyT6UbFgDgZvPi7biDSXdGXl7c+3XBkr4CqmDmo=
            -----END CERTIFICATE-----
          front-proxy-ca: *id009
          front-proxy-client: |
            -----BEGIN CERTIFICATE-----
            MIIDDjCCAfagAwIBAgIIPg1a5Yjl7CkwDQYJKoZIhvcNAQELBQAwGTEXMBUGA1UE
            AxMOZnJvbnQtcHJveHktY2EwHhcNMjcwMTAxMDExNTMyWhcNMjgwMTAxMDEyMDMy
            WjAdMRswGQYDVQQDExJmcm9udC1wcm94eS1jbGllbnQwggEiMA0GCSqGSIb3DQEB
            AQUAA4IBDwAwggEKAoIBAQDj3m+1Lg0tDUm172g00Mz+DJnIjJs9cu6lraUl7bYV
            /Q6CO0Mku3+mvJH0xqOsls8OnC1JnBekiDzp9XuREGgbGvwSF2vgvC+DnwgYD51u
            BaUiOzbzzrEFCKLJxeINCxZM/gXdfVi5rexIR8FsxjfBoGkDna/zZGPk1IaIwI1E
            NSGfHvxSR/ra9vrJS9iQxOfxydS+yQfwDIsSsMv4RWrXdZ9rkDSEJ+BiA65KQc/L
            E+V9hvcwVke5olsbUeHaS3TWr6tRO4um2tXQRgdDH4cTHjGopd5yYVTIIphQ9Rcf
            2gQPMVsM6YC6BHkEwY4Sb3Un9ZfBwHMWAHrN2S37+7sNAgMBAAGjVjBUMA4GA1Ud
            DwEB/wQEAwIFoDATBgNVHSUEDDAKBggrBgEFBQcDAjAMBgNVHRMBAf8EAjAAMB8G
            A1UdIwQYMBaAFEcqUx3Db1B57IfU2chu/loLBVvmMA0GCSqGSIb3DQEBCwUAA4IB
            AQCAbImSNPhEOl5+NJjgB9EXQEbrcglV3FSxRKNhnlSpDqEo983g7NjTG/XiiKrs
            8qUrL5sfGWde3qPDNQuCrEEGUP5qg2kFPrlwm9B6V4X2i80n7Wt9hPojU9s+KAXN
            03Lz3Vp6j7ssLSp+tejVUFwsr4fcidNNr1WZFcRDOR6TMBu/XjN23fQuqsNRRUTS
            x+cMuXS0p5ECXSaAQHBqrlJ5kg6CJ4T/KOj5SJFabDIsftH64pI4O0RvyCYnh9k7
            /YYgobWJrAnYC1d6PNc4KRzOypAXo3PSqHVe+qoTQsFluVS0sAt505cI0yfTuUV8
            FvAb/O4Z279pmS2AUVIBsnWN
            -----END CERTIFICATE-----
          ca: *id001
          apiserver-etcd-client: |
            -----BEGIN CERTIFICATE-----
            MIIDDzCCAfegAwIBAgIIb/E3FT8fA1IwDQYJKoZIhvcNAQELBQAwEjEQMA4GA1UE
            AxMHZXRjZC1jYTAeFw0yNzAxMDEwMTE1MzBaFw0yODAxMDEwMTIwMzBaMCUxIzAh
            BgNVBAMTGmt1YmUtYXBpc2VydmVyLWV0Y2QtY2xpZW50MIIBIjANBgkqhkiG9w0B
            AQEFAAOCAQ8AMIIBCgKCAQEAw0oxxidT1rH6tMrgfoAp2w9B2ylIKf4DPP6/hOY6
            rhia59DZoZewfqZrcVHXbS9eeTZ0T9o6bmmzp1AjY+nKvrdnCjZSH20tEEIacpKK
            pSLqqIPYJYDTZMgQRGZ67p5j1xBevDFM4O/KQR852KE17NVatdWhr2HK5Bef7kJZ
            v3L6URPZYtmnalpk6UgiX2U4OMN7+oS1gIfj5VyVLfE+wmd+4yTpCsgUo0YpKFf/
            FLuN118UItSUPVZ52T9nsAPP8hurbiUv3rF5K/uAUizoREpDzcj/PRTh7GMcRWnq
            gcssLzrz7OwlBnaGk56OIAPUA7SImoHZZq++//u5wJ+KlwIDAQABo1YwVDAOBgNV
            HQ8BAf8EBAMCBaAwEwYDVR0lBAwwCgYIKwYBBQUHAwIwDAYDVR0TAQH/BAIwADAf
            BgNVHSMEGDAWgBQKD+MxL2lf7PHeth42FSg8mnuQMDANBgkqhkiG9w0BAQsFAAOC
            AQEABmZgFz3ciGC6D+xHBhVqGlzOPSKwSIYlNRl0b/SMqVgDRieRPnL+ogg4sT7m
            dKCgbfjqxH5l6uovTluVzj4aq6uejrXkZGhdWavEw6jBZ9Q5PnY/NOD4AjUkMsvC
            RIKwOvkbEzqal0c+bTYHnfn5poF4haQ7+QuWvJnUd5z+sGTSiCNln+cUOMVoELnt
            7+MZNL3eEYqV3m2CJM1WsGEFxFi1H8LG9b1Mt6bJXo2+Ca5gHDFw1KmCvt+Si9rT
            OIUeVnTRix1B5voPPqPbwZFjIvo3j0DaiOr/kgYIOmsXHdScttOfT+CbNaFA8hbu
            nStZapUpJv+jlvwLna6MV/YCpA==
            -----END CERTIFICATE-----
          etcd-server: |
            -----BEGIN CERTIFICATE-----
            MIIDPTCCAiWgAwIBAgIIaeCLOcHrFpgwDQYJKoZIhvcNAQELBQAwEjEQMA4GA1UE
            AxMHZXRjZC1jYTAeFw0yNzAxMDEwMTE1MzFaFw0yODAxMDEwMTIwMzFaMA4xDDAK
            BgNVBAMTA2NwMzCCASIwDQYJKoZIhvcNAQEBBQADggEPADCCAQoCggEBAMuaqL3U
            EAEMQ60601+AaOV/NefiCcYTLawSiTcHFMC2XTrPLBxu/oZPFQ1dyo7e3wmmFtU4
            QUXhiucYuUoWD2xmn8ynBf+oZjJOueqdIvGz2G2ZJnXeZtai8WYnNJ2Hdsu2Iysi
            DsLqShQu32O3LqHp99YUWIh5hOa5MDpXmUFTgIhpmSAPT+u16saxbh++JyMRK0PV
            k/zkNVSGsnq+rYysxFJFpzGlX08AzUsmCWeZzo5OiS20T7NAmc+erFYcB6GtLboB
            kqiIf7ZMb342kf+CiUTCOFZY/QDt7yZyQHAh03xB1JKzNyuTi0qhChGVRqPu/Uw+
            DUAfCCKVTEGsTGECAwEAAaOBmjCBlzAOBgNVHQ8BAf8EBAMCBaAwHQYDVR0lBBYw
            FAYIKwYBBQUHAwEGCCsGAQUFBwMCMAwGA1UdEwEB/wQCMAAwHwYDVR0jBBgwFoAU
            Cg/jMS9pX+zx3rYeNhUoPJp7kDAwNwYDVR0RBDAwLoIDY3Azgglsb2NhbGhvc3SH
            BMAAAg2HBH8AAAGHEAAAAAAAAAAAAAAAAAAAAAEwDQYJKoZIhvcNAQELBQADggEB
            AG24RJ6yTlY2OdfTdKbz4daudf4dW2IWwSJSV7fwrbZ5MqiejMtWWSUwpTkHxxhD
            C/LTaVR+6Bsg68UcnXbNl5iTnbi8ZPALikLljU9SDiguYaB5GCrXKVaWrpJ9non5
            lUrV9m4/YGeRTdTlzDeX38n9Q9LwK+Uag4rdG55v/E9cgBZo0usSG2hkk5iXF4VS
            0LpbowugAygEORPWN3Y7/08KJjmvUSOl1CkF1cO15Ewyv/WKp+vla3fa0jA8Sm3c
            Z6d2+ZRm/shdNK1XCbjAd756O/8vredkTYkD6DC1K7gywa6QzbYq6iaaVildWt3S
            M7G2ZcdKOl9WhMp6kHolF78=
            -----END CERTIFICATE-----
          etcd-peer: |
            -----BEGIN CERTIFICATE-----
            MIIDPTCCAiWgAwIBAgIIMm1O/tNd/jMwDQYJKoZIhvcNAQELBQAwEjEQMA4GA1UE
            AxMHZXRjZC1jYTAeFw0yNzAxMDEwMTE1MzFaFw0yODAxMDEwMTIwMzFaMA4xDDAK
            BgNVBAMTA2NwMzCCASIwDQYJKoZIhvcNAQEBBQADggEPADCCAQoCggEBAJ7CoXtk
            Oax28PLaekXixRRSp00Uz5n+dGFSlGo0p50Ta5T8bjjzw+13a516Lk3+M927/8C8
            B6BgWCyg93eR/RzH0xEkE7hEkJFdo/K+dQ02sexktiQdxBFFwFvCXNGjmT32N1GG
            jr7k9oyo0nR5JoX1km7b5dYD8peuL51NpJDcWIFE1yr/mWfgOLEksHtIwNK+LakZ
            AdnuC76m5cIRXBiDz8Lilp9gCOlltABkhPuq8miotMbjrAmM8MDexxJbpLrtO3xq
            +pqUV2xp8gCNgdlEVohURBAregnhXYqsXVqf7G5rrXNN+bX7MJJRiBO6DdO9lfpJ
            R5INg/wGd7JihEECAwEAAaOBmjCBlzAOBgNVHQ8BAf8EBAMCBaAwHQYDVR0lBBYw
            FAYIKwYBBQUHAwEGCCsGAQUFBwMCMAwGA1UdEwEB/wQCMAAwHwYDVR0jBBgwFoAU
            Cg/jMS9pX+zx3rYeNhUoPJp7kDAwNwYDVR0RBDAwLoIDY3Azgglsb2NhbGhvc3SH
            BMAAAg2HBH8AAAGHEAAAAAAAAAAAAAAAAAAAAAEwDQYJKoZIhvcNAQELBQADggEB
            AE+PbMW0uN8zz6P+a5BbrSo8iGgQFKOKpngoAWhHqrc562BlslsKTfZ7JnMpzkou
            ARCoaAv8xC8W6t/y62ObK/3SAD9IpVdH/8Dj+jI0g8LQEAighGveHxGpm7FitNFp
            1vqPYjQYph3ARu7fEauGOZAg+8kT76VG9H4MgKxuO8tfbZgXicOTb6HxFeQeLTfd
            LG8bY4+a/oIKwi89wGGKX81mnuHYKVEDnU9FGiN6kL8MOB09WaKd0b2ZaHv42REO
            ssEw8zrXIpxtq8pV+2x3crycCKY87aABDJJ9QT0+kL3KLZmYP5n18mcEcSxTF5Tj
            DGgYGXMsPBntosHaFx92OHo=
            -----END CERTIFICATE-----
          etcd-ca: *id010
          etcd-healthcheck-client: |
            -----BEGIN CERTIFICATE-----
            MIIDETCCAfmgAwIBAgIIDqn29NImLIcwDQYJKoZIhvcNAQELBQAwEjEQMA4GA1UE
            AxMHZXRjZC1jYTAeFw0yNzAxMDEwMTE1MzFaFw0yODAxMDEwMTIwMzFaMCcxJTAj
            BgNVBAMTHGt1YmUtZXRjZC1oZWFsdGhjaGVjay1jbGllbnQwggEiMA0GCSqGSIb3
            DQEBAQUAA4IBDwAwggEKAoIBAQDTCZcWr8YfgWOZKnqlnVIbn/N5U3A+cmlmml0S
            vcClVpfz0cGoNCP7MJ3DxYcDgVA0cdjWrgmfJTzeEV9oKUtxqc3l+3l0mGQbGwqL
            BT7F3pF5TrPwmeng1qegAUyXEHS1CQ3EAw6VyU6m7hlN0UegCAqMaxWDwSL9xnPt
            YYTQDq2BZwyvN1fA21Ujl475b2iFtHB2BsCFd2cjA1QBRJJp9EAbCXxFJix1C2hB
            CiT/m+fChw/1t/a85DIC0++NghjqImqebIInMrXRAaykkaIPNyTUg9uUofWBvet4
            B4ra8KytspHmZdLBwh1L2DAPTtCSsA+EEdzhe/uyip6HjOKTAgMBAAGjVjBUMA4G
            A1UdDwEB/wQEAwIFoDATBgNVHSUEDDAKBggrBgEFBQcDAjAMBgNVHRMBAf8EAjAA
            MB8GA1UdIwQYMBaAFAoP4zEvaV/s8d62HjYVKDyae5AwMA0GCSqGSIb3DQEBCwUA
            A4IBAQAIV9I7wF1sAnOfnA2vTIa73B6gqTi+sptNVarcxkHCdGIbuGizJbvlloLo
            nW6MS+3wqEg2vH+l/neRMRSUtrs5xEAWmV5uipV1VuaWR5ymEtZvBwJfyVram/Tw
            N/bgyFlpXiJfhSqWBDRwzROtswZC+ADevIU/f9ZUmyK/bV968B0yr+gErL9k51BQ
            kXHybfzvvAiJsUmv7l9B7byK3tAdoQ0raiySQAoVlZBoYtm0IEKvP2KruYYf1M6/
            4E5AuzI3sgM/T5bzwXcdi8vyUQit3tu+gf0KRTfom0pnoorJjrUsFbs4uRtRo9El
            dYPFfA/8DWAk6QIM/mPUKWx80ShB
            -----END CERTIFICATE-----
          admin.conf: |
            -----BEGIN CERTIFICATE-----
            MIIDKTCCAhGgAwIBAgIIRJv+qfg+/xAwDQYJKoZIhvcNAQELBQAwFTETMBEGA1UE
            AxMKa3ViZXJuZXRlczAeFw0yNzAxMDEwMTE1MzJaFw0yODAxMDEwMTIwMzJaMDwx
            HzAdBgNVBAoTFmt1YmVhZG06Y2x1c3Rlci1hZG1pbnMxGTAXBgNVBAMTEGt1YmVy
            bmV0ZXMtYWRtaW4wggEiMA0GCSqGSIb3DQEBAQUAA4IBDwAwggEKAoIBAQDp5+y2
            CbvZFN9YAkbeWxRGEtKU4KaSjdlPp7hRA9zSkDAUc7SHgTOsHxB3lcrMWokgtwVS
            Qg3lq9i3oSSjiAmHf74xEaE9nU363lsbPy1F+hmvtM7jrWW8A8e9Eu19U6wfjzZF
            zKG4ty/yE/8KZGoZMzdV4s0cyoczcvsV8njoQ/79ronSVgteKn0Kx3g/FShrCLtU
            hEVlLiuBZGAFCDk26CXXDUZHaUWZnlkU70tINKum8s9+JFmNQLVuz5Z8D3j3xbTt
            HNIoo6RZUvOUeXQGxqF9GaYcDjGGkbHHtvOIZCgyEnFc/2BR44Gu7RqL6Zl3beCU
            4mltfBRURHN8OKAxAgMBAAGjVjBUMA4GA1UdDwEB/wQEAwIFoDATBgNVHSUEDDAK
            BggrBgEFBQcDAjAMBgNVHRMBAf8EAjAAMB8GA1UdIwQYMBaAFG8mHK7amqfmBA0C
            qQh349YuwCb/MA0GCSqGSIb3DQEBCwUAA4IBAQCUmww+BmXNVYDYs4+ix0pvPc5f
            XsDtCP6d0dcaGX+p08MnLeX01tas29nVGC2gJu73spKgHhOgDZMDlni1rphWaPyK
            UMCFamQt9V2Gm7LbeXvnttIKjvJS2EHCINfTbTqTlgq1JseInyiw2Pbcl3yZpo3X
            GHonRcA3DEqKm8diL4WwJZUWoLQ2enU3WJnM844+9bB+hd+ijBKrm3dHBesmlyoS
            AWU9+JY6eXGXO8Muj8KNmnPcomyZtb9NshPtfppRLhnWvlH/wgkKiznZvTsYgm7W
            6I1JRIsmBjLhyYUtfyw9gie/IMR3VBFR/HraGOZpybsaKCGm8SLMvRBtdvxb
            -----END CERTIFICATE-----
          controller-manager.conf: |
            -----BEGIN CERTIFICATE-----
            MIIDFjCCAf6gAwIBAgIIEmD88zZa9HUwDQYJKoZIhvcNAQELBQAwFTETMBEGA1UE
            AxMKa3ViZXJuZXRlczAeFw0yNzAxMDEwMTE1MzNaFw0yODAxMDEwMTIwMzNaMCkx
            JzAlBgNVBAMTHnN5c3RlbTprdWJlLWNvbnRyb2xsZXItbWFuYWdlcjCCASIwDQYJ
            KoZIhvcNAQEBBQADggEPADCCAQoCggEBAL6Wo4GI+nLR+IXrWNR3B+/DQ2AREny3
            iceAhlYgigk2KMr5KhHst0t2UIrrvVwIzpuLfeowrlAs4gvxr5XhTtHC0k7W9jcQ
            JhEDeMZeLaJzxiigWbBSXIDJFHYpMIpoToyfneyZ10/XPty4py9D2aX87crakEJB
            jKndj1VVgYQksMo1d3ZYQP50iU8IiY4R0kEWiQkD5c9iSNOXLGMUHa+hVQ38R2Kd
            bZT4wZbuCS3IKgMh4EQweqIsPQQJS5MEpfz/9KEIc/VqvbMUqDVuPevtYlJGxIHM
            YhZyCHg3UBCEjI5hNTQKqdT19+CVbxNKw/pjGlTUstLA9XjAf4u4N08CAwEAAaNW
            MFQwDgYDVR0PAQH/BAQDAgWgMBMGA1UdJQQMMAoGCCsGAQUFBwMCMAwGA1UdEwEB
            /wQCMAAwHwYDVR0jBBgwFoAUbyYcrtqap+YEDQKpCHfj1i7AJv8wDQYJKoZIhvcN
            AQELBQADggEBAI9KuJCekN+IzAqtl0HG8D3KTO1rlTRSYPO/PG0Wuz9SBomWFB1a
            uFc1szCO2bQRdlINX9wxXxjdTY2SS53w3RLMPHiF5iyOUJO7FRVZNz7tY9NwgdU9
            tM15WgAZWeCOEfSAsSjhPzC1rT8a43dNcsxMO8JTLUYYBDop+Z8mIyJmiWkv2w2q
            rIVtPrSEWW0lUzva5vMETphyRXiigiRyRPhPmxzWU0XYPQCzZo+LZtL2J0MGQQwV
            a/XP2doTRCkzuBuovAPg2DnrOgJGi+ixY6LHl9pT0Acn/cGSKN5pJnlgUxIiNdtU
            LKx5Xoiu3M3OvRN+Weo9a3YVu4lmLwnKoTo=
            -----END CERTIFICATE-----
          scheduler.conf: |
            -----BEGIN CERTIFICATE-----
            MIIDDTCCAfWgAwIBAgIIBUUafv0rY0swDQYJKoZIhvcNAQELBQAwFTETMBEGA1UE
            AxMKa3ViZXJuZXRlczAeFw0yNzAxMDEwMTE1MzNaFw0yODAxMDEwMTIwMzNaMCAx
            HjAcBgNVBAMTFXN5c3RlbTprdWJlLXNjaGVkdWxlcjCCASIwDQYJKoZIhvcNAQEB
            BQADggEPADCCAQoCggEBAMvdnfzXR6aONm8utE8AaSyuCOh2F1mX4VtzARqMFpoA
            e/5JPqeKzTrA2bvW/odS4qT+3BfFIrK/ztuLeWba3s1louzFnK+8cylhSHemIZrq
            chQ9pyMedNa6LdeM0vcP+kKBROS1P/BW3Fql1T/vDRru1Z0gxGNM0kVZRUbTWi70
            +XIV4h/fA/EcsmM1pXtl8MfiJ56trL1Dsc807ZUbvzSjciG31ZP3PJh4dv5D0dKa
            Ee9NtU6C6auIXcSmfILeT7NuzS1Q6TlrMPhHSKoHVr4eSHPmkCwYFBfEqKkuh/TQ
            T6Bv07cTdO1qdhi6uo/C5UuZi1YnUOk60Axxh0KhmsMCAwEAAaNWMFQwDgYDVR0P
            AQH/BAQDAgWgMBMGA1UdJQQMMAoGCCsGAQUFBwMCMAwGA1UdEwEB/wQCMAAwHwYD
            VR0jBBgwFoAUbyYcrtqap+YEDQKpCHfj1i7AJv8wDQYJKoZIhvcNAQELBQADggEB
            AI2BFbdHODEAZTwZTfHgPqluav0ewWZmVBP+K7ZkjexewmCIzLqqtrDWfZEpK+wz
            /M5Ty+KLzVWIrWKuJfjzoi6swZzVH2ruImOtjkE9DjDaBSzAZF2kzHQy9EfEeYLB
            mMkrkMFoA86o5UUkFC7V9fQ56irlU1QETNOlEVQPrxLgf/fJKxGVGURxNlWPoi2P
            c6k1MQaL91BCm11EHPPkPSpM22UZV8MuWkskDpbMapQ2FpkY/WV3BJ2ei3RQZjpr
            nCqBv9njiPiE4DHQ5M6G0mkndA+fBCOvCt+kbJc2jYS32UORQ2bOcy/SyzTIBghU
            7bOD0051U6U8zSo5ojGuQhE=
            -----END CERTIFICATE-----
        kubelet_version: 1.34.3
        configs:
          etcd: *id013
          kube-apiserver: *id014
          kube-controller-manager: *id004
          kube-scheduler: *id005
          kubelet: *id006
        rendered:
          goal:
            etcd: *id013
            kube-apiserver: *id014
            kube-controller-manager: *id004
            kube-scheduler: *id005
            kubelet: *id006
          unpatched: {}
          base: {}
          versions: {etcd: 1.34.3, kube-apiserver: 1.34.3, kube-controller-manager: 1.34.3, kube-scheduler: 1.34.3, kubelet: 1.34.3}
          pause: ''
          keys:
            /etc/kubernetes/pki/sa.pub: [ba52abf66081d84e]
            /etc/kubernetes/pki/sa.key: [ba52abf66081d84e]
  w1:
    groups: [kube_node]
    variables:
      kubeadm_version: 1.34.3
      kubeadm_mirrors__lab:
        binaries: http://192.0.2.1/release
        packages: http://192.0.2.1
        helm: http://192.0.2.1/helm
        containerd: http://192.0.2.1/containerd
        runc: http://192.0.2.1/runc
        registries:
          registry.k8s.io: ['http://192.0.2.1:5000']
          k8s.gcr.io: ['http://192.0.2.1:5000']
      kubeadm_containerd_configuration__lab:
        plugins:
          io.containerd.grpc.v1.cri: {restrict_oom_score_adj: true}
      kubeadm_ignore_preflight_errors__lab: [SystemVerification]
      kubeadm_cluster_configuration__lab:
        etcd:
          local: {imageTag: 3.5.16-0}
      kubeadm_kubelet_configuration__lab:
        imageGCHighThresholdPercent: 100
        evictionHard: {nodefs.available: 0%, nodefs.inodesFree: 0%, imagefs.available: 0%}
      kubeadm_kube_proxy_configuration__lab:
        conntrack: {maxPerCore: 0, tcpEstablishedTimeout: 0s, tcpCloseWaitTimeout: 0s}
      kubeadm_cluster_configuration:
        apiServer:
          extraArgs: {event-ttl: 2h}
      kubeadm_containerd_version: 2.1.9
      kubeadm_pod_network: routed
      kubeadm_remove: cp1
    node_info:
      node:
        identity: {name: w1, address: 192.0.2.101, port: 6443, cri_socket: 'unix:///run/containerd/containerd.sock'}
        hostname: w1
        machine_id: 3b690b468d784b1ea63d29b154610099
        addresses: {192.0.2.101/24: eth0}
        virtual_addresses: {10.244.1.1/24: ballast0}
        selinux: false
        cgroup_v1: true
        free_bytes: 71358517248
        kernel:
          sysctls:
            net.ipv4.ip_forward: {now: '1', at_boot: '1', file: /etc/sysctl.d/90-ballast.conf, is_final: false}
            net.ipv6.conf.all.forwarding: {now: '0', at_boot: '', file: '', is_final: false}
            net.bridge.bridge-nf-call-iptables: {now: '1', at_boot: '1', file: /etc/sysctl.d/90-ballast.conf, is_final: false}
            net.bridge.bridge-nf-call-ip6tables: {now: '1', at_boot: '1', file: /etc/sysctl.d/90-ballast.conf, is_final: false}
          modules: null
          swap: false
          swap_at_boot: {}
          forward_drops: []
          cni_plugins: [bridge, host-local, portmap]
        firewalls: {}
        has_yaml: true
        foreign_python: ''
        cri_sockets: []
        programs: {kubeadm: 1.34.3, kubelet: 1.34.3, kubectl: 1.34.3}
        install_method: packages
        containerd:
          version: 2.1.9
          running: true
          config: *id007
          imports: {}
        runtime:
          is_pinned: true
          early_config: ''
          authorities: []
          images: {registry.k8s.io: 'registry.k8s.io/pause:3.10'}
          verdict: null
        ca_keys: []
        kubelet_certificate_embedded: false
        has_etcd_data: false
        remains:
          copies: []
          archives: []
          foreign_keys: []
          etcd_service: null
        kubelet_running: true
        kubelet_flags: {node-ip: 192.0.2.101, pod-infra-container-image: 'registry.k8s.io/pause:3.10'}
        foreign_kubelet_flags: {}
        kubelet_drop_ins: {}
        from_kubespray: false
        built_by_kubespray: false
        kubespray_balancer: ''
        servers: {kubelet.conf: 'https://127.0.0.1:7443'}
        processes: {}
        api_ready: false
        etcd_ready: false
        unanswered: []
        other_manifests: {}
        record:
          format: 1
          written:
            kubelet: *id006
          versions: {kubelet: 1.34.3}
          kept: {}
          files:
            /etc/containerd/certs.d/k8s.gcr.io/hosts.toml:
              secret: false
              restart: []
              mirror: true
            /etc/containerd/certs.d/registry.k8s.io/hosts.toml:
              secret: false
              restart: []
              mirror: true
          kubelet_flags: []
          containerd:
          - [plugins, io.containerd.grpc.v1.cri, restrict_oom_score_adj]
          registries: []
          logins: []
          patched: false
          layers:
          - [kubeadm_containerd_configuration__lab, 4e04189dcf8a4035]
          - [kubeadm_mirrors__lab, c2e41c8037e23443]
          cluster:
            apiServer:
              extraArgs: {event-ttl: 2h}
            caCertificateValidityPeriod: 87600h0m0s
            certificateValidityPeriod: 8760h0m0s
            certificatesDir: /etc/kubernetes/pki
            clusterName: kubernetes
            controlPlaneEndpoint: 127.0.0.1:7443
            controllerManager: {}
            dns: {}
            encryptionAlgorithm: RSA-2048
            etcd:
              local: {dataDir: /var/lib/etcd, imageTag: 3.5.16-0}
            imageRepository: registry.k8s.io
            kubernetesVersion: v1.34.3
            networking: {dnsDomain: cluster.local, podSubnet: 10.244.0.0/16, serviceSubnet: 10.96.0.0/12}
            proxy: {}
            scheduler: {}
          kubelet:
            authentication:
              anonymous: {enabled: false}
              webhook: {cacheTTL: 0s, enabled: true}
              x509: {clientCAFile: /etc/kubernetes/pki/ca.crt}
            authorization:
              mode: Webhook
              webhook: {cacheAuthorizedTTL: 0s, cacheUnauthorizedTTL: 0s}
            cgroupDriver: systemd
            clusterDNS: [10.96.0.10]
            clusterDomain: cluster.local
            containerRuntimeEndpoint: ''
            cpuManagerReconcilePeriod: 0s
            crashLoopBackOff: {}
            evictionHard: {imagefs.available: 0%, nodefs.available: 0%, nodefs.inodesFree: 0%}
            evictionPressureTransitionPeriod: 0s
            fileCheckFrequency: 0s
            healthzBindAddress: 127.0.0.1
            healthzPort: 10248
            httpCheckFrequency: 0s
            imageGCHighThresholdPercent: 100
            imageMaximumGCAge: 0s
            imageMinimumGCAge: 0s
            logging:
              flushFrequency: 0
              options:
                json: {infoBufferSize: '0'}
                text: {infoBufferSize: '0'}
              verbosity: 0
            memorySwap: {}
            nodeStatusReportFrequency: 0s
            nodeStatusUpdateFrequency: 0s
            rotateCertificates: true
            runtimeRequestTimeout: 0s
            shutdownGracePeriod: 0s
            shutdownGracePeriodCriticalPods: 0s
            staticPodPath: /etc/kubernetes/manifests
            streamingConnectionIdleTimeout: 0s
            syncFrequency: 0s
            volumeStatsAggPeriod: 0s
          owned:
            cluster:
            - [apiServer, extraArgs, event-ttl]
            - [etcd, local, imageTag]
            kube_proxy:
            - [conntrack, maxPerCore]
            - [conntrack, tcpCloseWaitTimeout]
            - [conntrack, tcpEstablishedTimeout]
            kubelet:
            - [evictionHard, imagefs.available]
            - [evictionHard, nodefs.available]
            - [evictionHard, nodefs.inodesFree]
            - [imageGCHighThresholdPercent]
          id: 8b159e26d6164eb836650fb1d31a1bf6b5e995bf8c21e6649d10bb33ca22cd4c
          authorities: [8b159e26d6164eb836650fb1d31a1bf6b5e995bf8c21e6649d10bb33ca22cd4c]
          cluster_name: ''
          unfinished: ''
          etcd_only: false
          maintenance: null
          maintained: []
          saved_before_upgrade: null
          saved_before_repair: null
          owed_hook: ''
          owes_network_proof: false
        pending_restarts: null
        files:
          /etc/containerd/certs.d/k8s.gcr.io/hosts.toml:
            digest: fbf385cb642103ec64a6f73c98b1050c833ddcb2974e259b185cf5c8b3cb6ac3
            mode: 384
            text: |
              [host."http://192.0.2.1:5000"]
              capabilities = ["pull", "resolve"]
            stays: false
          /etc/containerd/certs.d/registry.k8s.io/hosts.toml:
            digest: fbf385cb642103ec64a6f73c98b1050c833ddcb2974e259b185cf5c8b3cb6ac3
            mode: 384
            text: |
              [host."http://192.0.2.1:5000"]
              capabilities = ["pull", "resolve"]
            stays: false
        places:
          /etc/containerd/certs.d/k8s.gcr.io/hosts.toml:
            obstacle: ''
            aliases: []
          /etc/containerd/certs.d/registry.k8s.io/hosts.toml:
            obstacle: ''
            aliases: []
        readers:
          /etc/containerd/certs.d/k8s.gcr.io/hosts.toml: []
          /etc/containerd/certs.d/registry.k8s.io/hosts.toml: []
        held_keys: {}
        token_signers:
          ba52abf66081d84e: [default/client-dc78d7d6-8c9s6, default/server-f9fbc48f4-l5jpm, kube-system/kube-proxy-jnqlv]
        balancer:
          haproxy:
            config: |
              # Managed by ballast.kubeadm
              global
                  user haproxy
                  group haproxy
                  maxconn 30000
                  no strict-limits
                  stats socket /run/ballast-haproxy.sock mode 600 level admin expose-fd listeners

              defaults
                  mode tcp
                  option tcpka
                  option redispatch 1
                  retries 3
                  timeout connect 1s
                  timeout check 5s
                  timeout client 4h
                  timeout server 4h

              listen api
                  bind 127.0.0.1:7443
                  balance roundrobin
                  option httpchk GET /ready
                  # A node that is about to restart answers 404: it gets no new connections, and keeps those it has.
                  http-check disable-on-404
                  # With no signal from anyone, trying every server is better than refusing.
                  option allbackups
                  # Connections to a dead host end within ten seconds. shutdown-sessions would leave new ones hanging.
                  srvtcpka-idle 5s
                  srvtcpka-intvl 1s
                  srvtcpka-cnt 5
                  default-server tcp-ut 10s
                  server cp1 192.0.2.11:6443 check port 7444 inter 1s fall 3 rise 1
                  server cp1:anyway 192.0.2.11:6443 backup
                  server cp2 192.0.2.12:6443 check port 7444 inter 1s fall 3 rise 1
                  server cp2:anyway 192.0.2.12:6443 backup
                  server cp3 192.0.2.13:6443 check port 7444 inter 1s fall 3 rise 1
                  server cp3:anyway 192.0.2.13:6443 backup
            foreign: false
            running: true
            reload_owed: false
          keepalived: {config: null, foreign: false, running: false, reload_owed: false}
        routes_agent: 51bdeef1422accf33637f0ed4267de0b9397c5317e0045a310422ae600296c25
        backups: null
        claim:
          holder: ''
          lapsed: ''
          generation: 0
          ended: []
        busy: false
        resolves: true
        named_files: {}
        virtual_ip: null
        mirror:
          releases: {}
          newest: {}
          missing_etcd: {}
          lacks_containerd: false
        calendar_error: ''
        backup_dir_remote: ''
        needs_reboot: null
        outdated_certificate_users: []
        failed_proofs: {}
        etcd_commit: null
        etcd_says_damaged: false
        etcd_members: null
        etcd_is_empty: null
        census: null
        token_secrets: null
        pods_with_ca: null
        ca: *id001
        kubelet_certificate: |
          -----BEGIN CERTIFICATE-----
          MIICWjCCAUKgAwIBAgIQMB1+n07mjKMhYpOEuCWNBzANBgkqhkiG9w0BAQsFADAV
          MRMwEQYDVQQDEwprdWJlcm5ldGVzMB4XDTI3MDEwMTAxMDQxNVoXDTI4MDEwMTAx
          MDQxNVowMDEVMBMGA1UEChMMc3lzdGVtOm5vZGVzMRcwFQYDVQQDEw5zeXN0ZW06
          bm9kZTp3MTBZMBMGByqGSM49AgEGCCqGSM49AwEHA0IABHGnqBm2FJox5eqU+upf
          BCnPcRjmdaVDCmrWCANKKA3DIAUTr4TB8nKc1wDKGCjNO3yTJ4iaCIlangCFpyR0
          C7ijVjBUMA4GA1UdDwEB/wQEAwIHgDATBgNVHSUEDDAKBggrBgEFBQcDAjAMBgNV
          HRMBAf8EAjAAMB8GA1UdIwQYMBaAFG8mHK7amqfmBA0CqQh349YuwCb/MA0GCSqG
          SIb3DQEBCwUAA4IBAQBur4vSWS+hY2tZfuldIIzG4sxLlmJXX0UadWHoBoDUn83f
          f2R7JeePzEYl7ZnubFNOjhKkiSAnL/cbQqib1rJWeQQFtcvbUr4ZkH2t31/ajPFc
          UDPicExyWtg2cAHHvkK7uOB1Tuq01kKukTirOg7I8ZHFvMDP8c1siGxF8npdfxwB
          9PlPzm4Aw9tKaOEIG76oBIJwOl22O6GA39UX+RgH4NivYs4uuEBt/JS7jYkcZ2vM
          tFOHZwtJRHMz1DszKGCh6GuVgowS38LwoJ6PqN2Q0eQZCJb37eKSiGR3olhsvQch
          FRdeRzYh70Neqtt2e/G5i13WSHkzomctNwac5ywM
          -----END CERTIFICATE-----
        kubelet_serving_certificate: ''
        certificates:
          ca: *id001
        kubelet_version: 1.34.3
        configs:
          etcd: null
          kube-apiserver: null
          kube-controller-manager: null
          kube-scheduler: null
          kubelet: *id006
        rendered:
          goal:
            kubelet: *id006
          unpatched: {}
          base: {}
          versions: {kubelet: 1.34.3}
          pause: ''
          keys: {}
