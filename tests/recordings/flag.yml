cluster: kubernetes-8b159e26
plan:
- ['cp1: restart kube-apiserver (kube-apiserver --event-ttl changes)']
- ['cp1: write ConfigMap kubeadm-config']
- ['cp2: restart kube-apiserver (kube-apiserver --event-ttl changes)']
time: '2027-01-01T01:10:46+00:00'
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
    - id: '2844525251941016472'
      name: cp1
      peer_url: https://192.0.2.11:2380
      learner: false
      healthy: true
      client_url: https://192.0.2.11:2379
      leader: true
      version: 3.5.16
      size: 1634304
      in_use: 1605632
      alarms: []
      hash: ''
      history: null
    - id: '11910573381173743516'
      name: cp2
      peer_url: https://192.0.2.12:2380
      learner: false
      healthy: true
      client_url: https://192.0.2.12:2379
      leader: false
      version: 3.5.16
      size: 1675264
      in_use: 1576960
      alarms: []
      hash: ''
      history: null
    lease: {holder: '', transitions: 0}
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
      routes: {10.244.0.0/24: 192.0.2.11, 10.244.1.0/24: 192.0.2.101, 10.244.2.0/24: 192.0.2.12}
    leftover_tokens: false
    kubelet_access_bound: false
    serving_requests: []
    leaders: {kube-controller-manager: cp1, kube-scheduler: cp1}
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
    kubelet_config: &id001 |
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
    ca: &id002 |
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
      apiServer: {}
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
      kubernetesVersion: v1.33.4
      networking:
        dnsDomain: cluster.local
        podSubnet: 10.244.0.0/16
        serviceSubnet: 10.96.0.0/12
      proxy: {}
      scheduler: {}
    server_version: v1.33.4
    state:
      owned:
        cluster:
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
      restored: 0
      lagging_groups: []
      lagging_balancers: []
    nodes:
    - name: cp1
      uid: 2967360b-4cfa-4ad8-b886-fddf46f6d759
      machine_id: 76249126e3454c9ba031b433112409cc
      kubelet_version: v1.33.4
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
      kubelet_version: v1.33.4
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
    - name: w1
      uid: d60c31a6-46b7-4d8f-8f03-b0e5c50d8c2f
      machine_id: 3b690b468d784b1ea63d29b154610099
      kubelet_version: v1.33.4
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
      kubeadm_version: 1.33.4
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
    node_info:
      node:
        identity: {name: cp1, address: 192.0.2.11, port: 6443, cri_socket: 'unix:///run/containerd/containerd.sock'}
        hostname: cp1
        machine_id: 76249126e3454c9ba031b433112409cc
        addresses: {192.0.2.11/24: eth0}
        virtual_addresses: {10.244.0.1/24: ballast0}
        selinux: false
        cgroup_v1: true
        free_bytes: 76383776768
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
        programs: {kubeadm: 1.33.4, kubelet: 1.33.4, kubectl: 1.33.4}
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
          copies: []
          archives: []
          foreign_keys: []
          etcd_service: null
        kubelet_running: true
        kubelet_flags: {container-runtime-endpoint: 'unix:///run/containerd/containerd.sock', node-ip: 192.0.2.11, pod-infra-container-image: 'registry.k8s.io/pause:3.10'}
        foreign_kubelet_flags: {}
        kubelet_drop_ins: {}
        from_kubespray: false
        built_by_kubespray: false
        kubespray_balancer: ''
        servers: {admin.conf: 'https://127.0.0.1:7443', super-admin.conf: 'https://127.0.0.1:7443', controller-manager.conf: 'https://192.0.2.11:6443', scheduler.conf: 'https://192.0.2.11:6443', kubelet.conf: 'https://192.0.2.11:6443'}
        processes:
          etcd: [etcd, '--advertise-client-urls=https://192.0.2.11:2379', --cert-file=/etc/kubernetes/pki/etcd/server.crt, --client-cert-auth=true, --data-dir=/var/lib/etcd, --experimental-initial-corrupt-check=true, --experimental-watch-progress-notify-interval=5s, '--initial-advertise-peer-urls=https://192.0.2.11:2380', '--initial-cluster=cp1=https://192.0.2.11:2380', --key-file=/etc/kubernetes/pki/etcd/server.key, '--listen-client-urls=https://127.0.0.1:2379,https://192.0.2.11:2379', '--listen-metrics-urls=http://127.0.0.1:2381', '--listen-peer-urls=https://192.0.2.11:2380', --name=cp1, --peer-cert-file=/etc/kubernetes/pki/etcd/peer.crt, --peer-client-cert-auth=true, --peer-key-file=/etc/kubernetes/pki/etcd/peer.key, --peer-trusted-ca-file=/etc/kubernetes/pki/etcd/ca.crt, --snapshot-count=10000, --trusted-ca-file=/etc/kubernetes/pki/etcd/ca.crt]
          kube-apiserver: [kube-apiserver, --advertise-address=192.0.2.11, --allow-privileged=true, '--authorization-mode=Node,RBAC', --client-ca-file=/etc/kubernetes/pki/ca.crt, --enable-admission-plugins=NodeRestriction, --enable-bootstrap-token-auth=true, --etcd-cafile=/etc/kubernetes/pki/etcd/ca.crt, --etcd-certfile=/etc/kubernetes/pki/apiserver-etcd-client.crt, --etcd-keyfile=/etc/kubernetes/pki/apiserver-etcd-client.key, '--etcd-servers=https://127.0.0.1:2379', --kubelet-client-certificate=/etc/kubernetes/pki/apiserver-kubelet-client.crt, --kubelet-client-key=/etc/kubernetes/pki/apiserver-kubelet-client.key, '--kubelet-preferred-address-types=InternalIP,ExternalIP,Hostname', --proxy-client-cert-file=/etc/kubernetes/pki/front-proxy-client.crt, --proxy-client-key-file=/etc/kubernetes/pki/front-proxy-client.key, --requestheader-allowed-names=front-proxy-client, --requestheader-client-ca-file=/etc/kubernetes/pki/front-proxy-ca.crt, --requestheader-extra-headers-prefix=X-Remote-Extra-,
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
            etcd: &id003 |
              apiVersion: v1
              kind: Pod
              metadata:
                annotations:
                  kubeadm.kubernetes.io/etcd.advertise-client-urls: https://192.0.2.11:2379
                creationTimestamp: null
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
                  - --initial-cluster=cp1=https://192.0.2.11:2380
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
                      port: 2381
                      scheme: HTTP
                    initialDelaySeconds: 10
                    periodSeconds: 10
                    timeoutSeconds: 15
                  name: etcd
                  readinessProbe:
                    failureThreshold: 3
                    httpGet:
                      host: 127.0.0.1
                      path: /readyz
                      port: 2381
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
                      port: 2381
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
            kube-apiserver: &id004 |
              apiVersion: v1
              kind: Pod
              metadata:
                annotations:
                  kubeadm.kubernetes.io/kube-apiserver.advertise-address.endpoint: 192.0.2.11:6443
                creationTimestamp: null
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
                  image: registry.k8s.io/kube-apiserver:v1.33.4
                  imagePullPolicy: IfNotPresent
                  livenessProbe:
                    failureThreshold: 8
                    httpGet:
                      host: 192.0.2.11
                      path: /livez
                      port: 6443
                      scheme: HTTPS
                    initialDelaySeconds: 10
                    periodSeconds: 10
                    timeoutSeconds: 15
                  name: kube-apiserver
                  readinessProbe:
                    failureThreshold: 3
                    httpGet:
                      host: 192.0.2.11
                      path: /readyz
                      port: 6443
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
                      port: 6443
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
            kube-controller-manager: &id005 |
              apiVersion: v1
              kind: Pod
              metadata:
                creationTimestamp: null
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
                  image: registry.k8s.io/kube-controller-manager:v1.33.4
                  imagePullPolicy: IfNotPresent
                  livenessProbe:
                    failureThreshold: 8
                    httpGet:
                      host: 127.0.0.1
                      path: /healthz
                      port: 10257
                      scheme: HTTPS
                    initialDelaySeconds: 10
                    periodSeconds: 10
                    timeoutSeconds: 15
                  name: kube-controller-manager
                  resources:
                    requests:
                      cpu: 200m
                  startupProbe:
                    failureThreshold: 24
                    httpGet:
                      host: 127.0.0.1
                      path: /healthz
                      port: 10257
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
            kube-scheduler: &id006 |
              apiVersion: v1
              kind: Pod
              metadata:
                creationTimestamp: null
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
                  image: registry.k8s.io/kube-scheduler:v1.33.4
                  imagePullPolicy: IfNotPresent
                  livenessProbe:
                    failureThreshold: 8
                    httpGet:
                      host: 127.0.0.1
                      path: /livez
                      port: 10259
                      scheme: HTTPS
                    initialDelaySeconds: 10
                    periodSeconds: 10
                    timeoutSeconds: 15
                  name: kube-scheduler
                  readinessProbe:
                    failureThreshold: 3
                    httpGet:
                      host: 127.0.0.1
                      path: /readyz
                      port: 10259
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
                      port: 10259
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
            kubelet: *id001
          versions: {etcd: 1.33.4, kube-apiserver: 1.33.4, kube-controller-manager: 1.33.4, kube-scheduler: 1.33.4, kubelet: 1.33.4}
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
            controlPlaneEndpoint: 127.0.0.1:7443
            etcd:
              local: {imageTag: 3.5.16-0}
            kubernetesVersion: v1.33.4
            networking: {podSubnet: 10.244.0.0/16}
          kubelet:
            evictionHard: {imagefs.available: 0%, nodefs.available: 0%, nodefs.inodesFree: 0%}
            imageGCHighThresholdPercent: 100
          owned:
            cluster:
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
          ba52abf66081d84e: [kube-system/coredns-674b8bbfcf-gkh45, kube-system/coredns-674b8bbfcf-qnnnl, kube-system/kube-proxy-xsfwf]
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
          generation: 1
          ended: [root@vm cluster e62a6df3]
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
        ca: *id002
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
            MIIDNjCCAh6gAwIBAgIIDtflDKvVfO8wDQYJKoZIhvcNAQELBQAwFTETMBEGA1UE
            AxMKa3ViZXJuZXRlczAeFw0yNzAxMDEwMTAzNDdaFw0yODAxMDEwMTA4NDdaMEkx
            HzAdBgNVBAoTFmt1YmVhZG06Y2x1c3Rlci1hZG1pbnMxJjAkBgNVBAMTHWt1YmUt
            YXBpc2VydmVyLWt1YmVsZXQtY2xpZW50MIIBIjANBgkqhkiG9w0BAQEFAAOCAQ8A
            MIIBCgKCAQEAr4VGaqVePVj7K8/1VidInvaszI04qw9etgRQgx+ZYIAKB+AX8ySd
            1Gcj7cVvKH2x7hZCAx4UX/Nz1d0SXBfTY+eu1Trx4FN3iLSRcbhT40SGwn72n6Oc
            xOP57HDD605d3r47q0CEqe1CpAwYmb70FUl5+49XeuVb24mefII1i5TxMAqtSz+R
            d3LLzSbqXQDVY+9WnyPw4o6Xk4DHcasGyObTMDMG7r0CCtwfvzCohL7afK4Pvg8S
            5Lz7b8sgHM9Ah6awao5SteDAW1Z2FmcL5wg4n9kLpfXTURq4STNMAT7Z4E4zLGAe
            4GG4coJ+hhQ+cG9q8QmYv60pMi/9dezedQIDAQABo1YwVDAOBgNVHQ8BAf8EBAMC
            BaAwEwYDVR0lBAwwCgYIKwYBBQUHAwIwDAYDVR0TAQH/BAIwADAfBgNVHSMEGDAW
            gBRvJhyu2pqn5gQNAqkId+PWLsAm/zANBgkqhkiG9w0BAQsFAAOCAQEAWBRKVTDk
            seNxGGzIgaO3Nlq4xZ+k+Xe7ztobMsWoT55XZiDUa5dfwWJKVdNByDmUO4pXz7wB
            AZecIgCLdGdaTSZAKlrUqI8z9y/aVgFEdaoIK/4jEPeGFu9kuHLs6/VtqQkMCfXn
            WuNDKcZxr/M88R3/l2QN/uFvBsHtpDTgq/LisvFIGpXBuBJtU6huxUkLFbZKYJ9x
            5Alf5WJwOv6l4lHebpDj6Z8OK8CjaXCdInybTBihH8bQzut05kSU397+qxrbt05F
            n9jgd4qODGX3ISQFRYFX812hob5zO3K0sfRWuereOx/f5IR5puPZYz2JtDsJNQvc
            BxdgyLrgz907ww==
            -----END CERTIFICATE-----
          apiserver: |
            -----BEGIN CERTIFICATE-----
            MIIDiDCCAnCgAwIBAgIILluTaaefzCUwDQYJKoZIhvcNAQELBQAwFTETMBEGA1UE
            AxMKa3ViZXJuZXRlczAeFw0yNzAxMDEwMTAzNDdaFw0yODAxMDEwMTA4NDdaMBkx
            FzAVBgNVBAMTDmt1YmUtYXBpc2VydmVyMIIBIjANBgkqhkiG9w0BAQEFAAOCAQ8A
            MIIBCgKCAQEApNJXyGep+97pP7yyfkaeNIJOwz3GJftOcsvdcKxB5jBSc6cMxFAu
            NpBEMAHPGEYGWF5AqiMtyXPYULxYFco67H2TSF0y9SpD05+AtFpEJ8Cuf2EPbly8
            7DVKp4GYRiaLxNQX8c1LNxu1oJRhR2VARmcmuLUNHuHo3hvKIwl2JRDwspFvHLwY
            cA233VeUBa7z7LzmE4LqMlsyuaf6Gl7LYHuBujlXx/HVYQsVrgRf4rCSLaIQ4dNz
            lzOQxGHcow0BU7cznaEMnIMPUThVsQ0Pda2IZTUxvFJI1LkMqVtw7Rrt1ZGwWuFN
            jvOvu7Jn6+M7hq0GYHZQO9RHnl4WXOLJXQIDAQABo4HXMIHUMA4GA1UdDwEB/wQE
            AwIFoDATBgNVHSUEDDAKBggrBgEFBQcDATAMBgNVHRMBAf8EAjAAMB8GA1UdIwQY
            MBaAFG8mHK7amqfmBA0CqQh349YuwCb/MH4GA1UdEQR3MHWCA2NwMYIKa3ViZXJu
            ZXRlc4ISa3ViZXJuZXRlcy5kZWZhdWx0ghZrdWJlcm5ldGVzLmRlZmF1bHQuc3Zj
            giRrdWJlcm5ldGVzLmRlZmF1bHQuc3ZjLmNsdXN0ZXIubG9jYWyHBApgAAGHBMAA
            AguHBH8AAAEwDQYJKoZIhvcNAQELBQADggEBAF0HfgV4HdMSuSPAQL18WVTagX02
            Dfx6DjXLuw2D0xvdziIxvcOyXNpBRLm0wiML0M6kn65K8mspI/p7QG3T24478giD
            Wb5CijuFd1gMDz55Jt1g+nCvN0RN+dVUMsgS7FK3hLQWf2lWfNoU4Bf/G0thTxre
            Mjk5gzs2oQhKUMH6AqsUp4X2dlwRcHJiq6iMFwggcKyI16BuuAZrsNPD+hNehh94
            qN155dl50m2ZctSFd0CDUprtU9I81ufv8K6TaPdMPxEUnC55jC3CuakziMumqVgH
            bXmAHshx+jYQM+l3wQMh+aJEu69a7ilu87UhgAUsk19R6Gi/F0wopvmv0kY=
            -----END CERTIFICATE-----
          front-proxy-ca: &id008 |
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
            MIIDDjCCAfagAwIBAgIIT/dvTgsSNV4wDQYJKoZIhvcNAQELBQAwGTEXMBUGA1UE
            AxMOZnJvbnQtcHJveHktY2EwHhcNMjcwMTAxMDEwMzQ3WhcNMjgwMTAxMDEwODQ3
            WjAdMRswGQYDVQQDExJmcm9udC1wcm94eS1jbGllbnQwggEiMA0GCSqGSIb3DQEB
            AQUAA4IBDwAwggEKAoIBAQC1t0pJEX4HjoYizKRNN1dH4TBIWyzv2gCIzQIXGexE
            pBge0R/cInttRRJ0CasladbQFh2CltUnhY490hiYqD9n4URsncS+IZCVGl09OVlO
            VIDQi1ztO/KkGKB6k5hKG7fRj9sSAuQMq+phhPILLE2oLhg8saaOKrvYxujawzOs
            LWIlX0XgemwRWvHy1T6oVWFE4WrgGS4geLF/0i6CoFerxYGPxGXajdxztHE7Z5BV
            tEt5j6ZK0aBluz1Dob4m79nc49eXwx8ARQ1bFl7hmf8tDcynsGLKt1HsLIuU+iIF
            89gk9lVmXloEUtkoBiiFWp2Mcoq1NgUC/PVrTVq8egfPAgMBAAGjVjBUMA4GA1Ud
            DwEB/wQEAwIFoDATBgNVHSUEDDAKBggrBgEFBQcDAjAMBgNVHRMBAf8EAjAAMB8G
            A1UdIwQYMBaAFEcqUx3Db1B57IfU2chu/loLBVvmMA0GCSqGSIb3DQEBCwUAA4IB
            AQBtsLgiDCkX2F11wDugPahXXkZi09S8+4YN6MpQVaNvVLjxMJJI2xbwFToQZgpb
            2689lnlU/Ie+10lYsI3ttS7wHuOYdSsQnYK9rBDZwP6/qNEVqq0IIRmYbNqmA81Y
            9YzXtlSZFON/w/sQLDVQ8r44CbF5VOx1pbJ+I3Dajp/YjqWbtku+jCAiK7128IyD
            5cnEnCslwNO8Fm5zFJOtMtWczC3yJW/Rm3XqsdcVrm1R4rxlYeVN9lXiUOK4yiOI
            ZnkgoxmK+HNKqb9/6OXiwy5b7W5kMkujPzwazpd2aMMWyfvRT9QrHaMchRY+gZAq
            7dDuV02moY6xUHSS3tXYPeDo
            -----END CERTIFICATE-----
          ca: *id002
          apiserver-etcd-client: |
            -----BEGIN CERTIFICATE-----
            MIIDDzCCAfegAwIBAgIIPhY/Xuknb+0wDQYJKoZIhvcNAQELBQAwEjEQMA4GA1UE
            AxMHZXRjZC1jYTAeFw0yNzAxMDEwMTAzNDdaFw0yODAxMDEwMTA4NDdaMCUxIzAh
            BgNVBAMTGmt1YmUtYXBpc2VydmVyLWV0Y2QtY2xpZW50MIIBIjANBgkqhkiG9w0B
            AQEFAAOCAQ8AMIIBCgKCAQEAqqLPZ1/0B72lJ8trLyyhRsPQSZDWsK3tPLBwNhGR
            4lCv/Qq/r+pF6FVqWp6JPGQzycqQoJgIRnpqbNSqspW63orUF7uSOduiGmT+eBo2
            jS8edSCIK5ODmb/eeWImOVRt1ryprPt7DGzZ1mGdZX9aJQDXiwkuY5IVZz+cxBnO
            IXU/wtDFZZrJdvftmlQM+8qgQs3K36J9uFibdDPuiwziZiHozXnLX88F20143XS1
            UXnMcJPtDriteHwduAa/DD5EZ5OnsID/uPYoKx4D5IPCIS1DUtiRU+nwrclSKdhf
            ggjHTszAIV8MUYMWsWZqObG8WgQyY/mVfsAINbiM9W2tfQIDAQABo1YwVDAOBgNV
            HQ8BAf8EBAMCBaAwEwYDVR0lBAwwCgYIKwYBBQUHAwIwDAYDVR0TAQH/BAIwADAf
            BgNVHSMEGDAWgBQKD+MxL2lf7PHeth42FSg8mnuQMDANBgkqhkiG9w0BAQsFAAOC
            AQEAFz4f+bZRuQhg7OFF2Om9RAKzXGFVxEDjYRj+XAKq3eVW4Ta+/oJcS3fEtRbr
            2FM39w/GUiPRSIJFmj2eQB5Nzte7r+f0CeoJKnTQRlG1goKInFqvTXZg4xp/zCzk
            KrrgpPTQv3QFeKORc+0eVWCxbNbY/YXJnBWRqbo46EKAnMfbvWkWO6kuRFPR1Ecz
            syqj45oidzqXo25JkLm3dTWkJDvI1FW1LjquC0J5KhVqycAieJxR6tvW03w0m1E0
            kANhLyawSt6oyaRS2B9VUyvmxmQSzTNToLimfyIakA0z449slhru9qpbm/DNLVjy
            PoCcEtFrflEngwIXAsL0GKthrQ==
            -----END CERTIFICATE-----
          etcd-server: |
            -----BEGIN CERTIFICATE-----
            MIIDPTCCAiWgAwIBAgIIXmFZvcG2s0cwDQYJKoZIhvcNAQELBQAwEjEQMA4GA1UE
            AxMHZXRjZC1jYTAeFw0yNzAxMDEwMTAzNDdaFw0yODAxMDEwMTA4NDdaMA4xDDAK
            BgNVBAMTA2NwMTCCASIwDQYJKoZIhvcNAQEBBQADggEPADCCAQoCggEBALO8lGr4
            X/IGdkllXBTGbcmFm6MdreHg565k/pZsYERKJ0HalhXOfuWLjV1ZNA3wf++TyoUP
            SCEBmhJx87Xs+yso/iA43MeyLI9ahUQ+KxS/jU+b45dIZyR/8usM5ylDEG0gJxWt
            IbBwsRGSL9YS+68vL+uBo0gQTRRmPE51iHd/X7C89v4NabIblu4pjbAylMVH5rzw
            RXQ1YqQlaoexk0Om3pTSCY51xwtZE2B0buvgbW+cLDn/dWIY0RyF5lid8F4XHKvR
            zPC480MLOJqUm6oxcuwmVwgrVL/flek+Aj83M6UfsJKBGsmdYP9xdB0t8P+qiG7t
            8Aj8zwklByDUrYMCAwEAAaOBmjCBlzAOBgNVHQ8BAf8EBAMCBaAwHQYDVR0lBBYw
            FAYIKwYBBQUHAwEGCCsGAQUFBwMCMAwGA1UdEwEB/wQCMAAwHwYDVR0jBBgwFoAU
            Cg/jMS9pX+zx3rYeNhUoPJp7kDAwNwYDVR0RBDAwLoIDY3Axgglsb2NhbGhvc3SH
            BMAAAguHBH8AAAGHEAAAAAAAAAAAAAAAAAAAAAEwDQYJKoZIhvcNAQELBQADggEB
            AA9o3ZiElYJeN1VMLwNRmI/QbXmWN0emh0ai/LZQSqxqr2L9T4E9sWH9dAZrHWQq
            tsVjfRPb8ho4XjRIENU8LV5qxBY+Fipq8b5UgTEqPbbqT+SANkzZGkZYVqufAVK/
            lXKYG644X8VyuUMlYdT0bgp7r2E6aJomgOgkoazErcvBZ5BOJKGWcZIiNHwyxX9F
            q9EZlhScBU6eUEC6WEoCRMMMw0BOJfsIMFcpJ/5z3e6CHtXJOt8Baie/hcUGD3lO
            SNb0fSdMv1nD+DjOTM7TyOMPd8koFgn7lQntTSv4i5X90X9DF0dbtdXm9+Dxk5TL
            e7X2C8qFK9UEKTcORcnoJ4s=
            -----END CERTIFICATE-----
          etcd-peer: |
            -----BEGIN CERTIFICATE-----
            MIIDPTCCAiWgAwIBAgIIL5ySZVnosDUwDQYJKoZIhvcNAQELBQAwEjEQMA4GA1UE
            AxMHZXRjZC1jYTAeFw0yNzAxMDEwMTAzNDdaFw0yODAxMDEwMTA4NDdaMA4xDDAK
            BgNVBAMTA2NwMTCCASIwDQYJKoZIhvcNAQEBBQADggEPADCCAQoCggEBAK2/T5JK
            hJGIUFR7MsQL2Cr3ozW8POuOz2XRG1XGgUjuwz04sZyKo9KY2ZQCRHRBlw2E5LWb
            bybgcDCgJLu03JNkkLhPJTI50qzlOedSIMudO5jyPWJzYn7Rbbz2uiuyPGTm/rHR
            AoLXo84Oc12NCs+D/0hQMM3xk6WbhgBKuDeb/SKmKlxEX96apJNTTlttc/ZvUjhC
            SjiW95VcQ1Od9iLG55y0pzCuquxOHlRIt87ZSXNYDfXUfmMHRtAp6sv/OjUez5tg
            H9nURUmdRdpuur9x4uP3RGBDQS1OeVVH5LxIa3A2OxNIHfPAB+WmIwfUi1pAQeJY
            FpaaECdZ9jKiPycCAwEAAaOBmjCBlzAOBgNVHQ8BAf8EBAMCBaAwHQYDVR0lBBYw
            FAYIKwYBBQUHAwEGCCsGAQUFBwMCMAwGA1UdEwEB/wQCMAAwHwYDVR0jBBgwFoAU
            Cg/jMS9pX+zx3rYeNhUoPJp7kDAwNwYDVR0RBDAwLoIDY3Axgglsb2NhbGhvc3SH
            BMAAAguHBH8AAAGHEAAAAAAAAAAAAAAAAAAAAAEwDQYJKoZIhvcNAQELBQADggEB
            AAu8FXaqjKPU2FgFXr4a72oT4CrAs0qrzW9ixWLSkNi9OCEiHtXvBiNby2fHFtPO
            Z66u5j+gKFRLRfSsll5qxLuY4UJOac8lvjzhSyHOZzpVvjGlVifXB6L9AlY86kM4
            r7m3Q4rTB2bV/68jPdZxWgfjMatBlzwjxgMa4uw0zMa58sHcCXBPmBr6q/CWVY1v
            qBGqNNhr9cUNYNL6LNTPeOSKiI/yLharWiAYVXo+2dCkobGr7W0uG+e+azS8OLWN
            aT8dyCl7ctz57qWsBIPNrBbP0L80htOghYgiUKsHf0yA+7WFd9GTqJOyyF5np/Rr
            VEHQOmYQrChmEw0uyyJcg5s=
            -----END CERTIFICATE-----
          etcd-ca: &id009 |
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
            MIIDETCCAfmgAwIBAgIIKIlUZnUpM8UwDQYJKoZIhvcNAQELBQAwEjEQMA4GA1UE
            AxMHZXRjZC1jYTAeFw0yNzAxMDEwMTAzNDdaFw0yODAxMDEwMTA4NDdaMCcxJTAj
            BgNVBAMTHGt1YmUtZXRjZC1oZWFsdGhjaGVjay1jbGllbnQwggEiMA0GCSqGSIb3
            DQEBAQUAA4IBDwAwggEKAoIBAQCzLfuCgfjgjYdvtlmEIiLwNGNcygj5NUJ7i/b4
            /34PJg7XKm3Tv2nbAEZ2bg9zzlSn1Jv4nzGCSVxmL0Db6GDTKZtg9G2tO9pX7Xre
            LGHJJ4sQwtY/VDxmwLU2WugHhLGh5U87HrcqNJGXVAflD0NiuivALajdxGNji01T
            S3kdMx8cnYBYB87mnYv+Zcts3Whrh6ZeoaEF6OQfQwf5xVWlXWnm3zos/hEJBw+P
            Qjg6UcRDkyMP/tC+gtE0s3SPuN9qRVm05ikb/I8145h72cmt+qpK6CgLCZQcc5LN
            JLoR2GB33Il0d4O9bcx+xXExuUk78mSoByTCahUyHhh+UIZhAgMBAAGjVjBUMA4G
            A1UdDwEB/wQEAwIFoDATBgNVHSUEDDAKBggrBgEFBQcDAjAMBgNVHRMBAf8EAjAA
            MB8GA1UdIwQYMBaAFAoP4zEvaV/s8d62HjYVKDyae5AwMA0GCSqGSIb3DQEBCwUA
            A4IBAQAmIF80Ts60ohwZer1F2cw/OywIz8IM7oIocybKfEEZBIiwn1GxFlRpXm40
            aL+K8E0VCwBnyCDSiFwba3OJ9yjgGRcsXLq4p2K3G6cu7hmjBj8G3uuKyz9eFQNC
            LnGEKHCz6jzILNzzxmI+z2QdxXv6WdvEtd0UqE57nKKroCDFeznQ2UbaMl5AQp8/
            mYTOGDowe2QkfmE47KwLVTCsdjVnktrtO+guonKhXU5GFpFosijG+Dg4yfC2P2yx
            l85qwStK3j4t8eTLvgT7pQ4CGZeMTUpmanV5osqUO3McKbMNYhPU1H+F0YYNuoob
            bGeNzk0f6Aj0H9vUkaLv8ATIQ0RA
            -----END CERTIFICATE-----
          admin.conf: |
            -----BEGIN CERTIFICATE-----
            MIIDKTCCAhGgAwIBAgIIct8wTn8VdSMwDQYJKoZIhvcNAQELBQAwFTETMBEGA1UE
            AxMKa3ViZXJuZXRlczAeFw0yNzAxMDEwMTAzNDdaFw0yODAxMDEwMTA4NDdaMDwx
            HzAdBgNVBAoTFmt1YmVhZG06Y2x1c3Rlci1hZG1pbnMxGTAXBgNVBAMTEGt1YmVy
            bmV0ZXMtYWRtaW4wggEiMA0GCSqGSIb3DQEBAQUAA4IBDwAwggEKAoIBAQDL51MY
            rlb0Gf+dKRYGUjsafnvpwt4sZmeIqJr0/0UooRoGdZvnUDL24ALejo0mF18/QGMx
            pbJpHOpfjyX6UEXlAqepLRNjr75wCx7TIeeXG2mW5HEKULaS46EH0cMkRO0z1SdY
            aWZw94MPGKyZ5v4G/AzUpn1w0SzCf3pCr8kTCz7oOEf7JSTZEnH7WvyFRniRVmcl
            Apw2+1MFUvOQleoKgGs7Ryo7lSBECbjL5tcoozd+hiNwcAd3PghDUTHRJdZyLosB
            rsmb024UVNh52p3HImwA86taYny3m7dKc2ST++zpjurD74iVRyFceRzP+0IZoh4M
            DtRsevGMZeXAKb1HAgMBAAGjVjBUMA4GA1UdDwEB/wQEAwIFoDATBgNVHSUEDDAK
            BggrBgEFBQcDAjAMBgNVHRMBAf8EAjAAMB8GA1UdIwQYMBaAFG8mHK7amqfmBA0C
            qQh349YuwCb/MA0GCSqGSIb3DQEBCwUAA4IBAQCEd0nlIhq31x7QFwjjUq74r/ip
            RcxqFIFUBbkHxwxSyEKzwIceQZSr54K23Fvq6MEwQnqsvf0CguRm1+7YFCmOnhIK
            bLHNVN+s+TGH5XXlRT/Qk8cB1QFe6yAb75Du5A4C2czNhurJBn4yIQLgtGSeixve
            pztiMRF9v7R2aHUspAQK+NosRR1SZaRG1+iuDS6Wxcc4ij8cJMgMbtjN/hXV3yqG
            O+rnMYGckGWVmU6mMrdb0QQs+fIhKvNMvmFJdDsDoV5mHv6OMeQnwdRbC12Bfw3P
            g1jAa+1yvwxXOaOYWrXd/7CJ+h9Fx4rIFFXA4VXn+FJafr7XorZPtPMcXBnH
            -----END CERTIFICATE-----
          super-admin.conf: |
            -----BEGIN CERTIFICATE-----
            MIIDJzCCAg+gAwIBAgIIapFzsKDbmbAwDQYJKoZIhvcNAQELBQAwFTETMBEGA1UE
            AxMKa3ViZXJuZXRlczAeFw0yNzAxMDEwMTAzNDdaFw0yODAxMDEwMTA4NDdaMDox
            FzAVBgNVBAoTDnN5c3RlbTptYXN0ZXJzMR8wHQYDVQQDExZrdWJlcm5ldGVzLXN1
            cGVyLWFkbWluMIIBIjANBgkqhkiG9w0BAQEFAAOCAQ8AMIIBCgKCAQEAyq8WiTLN
            T27E56Y05hpI0ElUVvESh9DL8ETRClOdVfq7JKmsNvzDZH+mHVFTIvACqjVu5zeI
            sJ8f1tMy4gP12NcCOvsnf0DBVpiCrsQSbKs1iPAqBdb/Fz6rWfwfI6MAaFeQDXw1
            NemMfbp1xPRdEhW1l0qJr1yEUrLEatTjGHLqaoEVQz3eyRE3EfgS0Y3yG9gnLqHI
            HmzRMXyhe89kV2T22ns2xABF3fItVYTMzkRb5MaRe640vdlkdrPdP7CG9Gi2TVp6
            CQRb0G0Pe0lPsIzHAcsYiaQKPX94nG4ragnKS+H5brbu83y+VI6BLj0XfBQBziJ6
            2HufwwF1SfhVkQIDAQABo1YwVDAOBgNVHQ8BAf8EBAMCBaAwEwYDVR0lBAwwCgYI
            KwYBBQUHAwIwDAYDVR0TAQH/BAIwADAfBgNVHSMEGDAWgBRvJhyu2pqn5gQNAqkI
            d+PWLsAm/zANBgkqhkiG9w0BAQsFAAOCAQEAMsGZ5uW1Bm/htcjbe0c+6f24I9E7
            C2OZ6odXCTirOkY1bWsLdr4uJaLQ+Zwr1dIRmgEGTWm30cEzi4c1+hZDRMkZTtH/
            t+a9h8VD8MzvYt7V9uPrTaQ/lpSronCmmxlVmoSfVrQwIX9QTwkJ9lPw4Y0x3dx3
            X018Cx4exRxGu8Y02XGKCvCwN02JqFHA2SLttCy148g63lE5w+O7ebyW/YWQDyHb
            H0bLWenXgpNXYqlHunxILQYIjCR6mkLjgycdNYrb8mO4ryDqZPX+AYUY382iOc4Z
            Tgqm6wDa8bKJXgUjezPiZp4ABaJ2RFdIg0tnb+HlXQgO/My4QMFxIqFtBw==
            -----END CERTIFICATE-----
          controller-manager.conf: |
            -----BEGIN CERTIFICATE-----
            MIIDFjCCAf6gAwIBAgIIRTZ6kb74CO0wDQYJKoZIhvcNAQELBQAwFTETMBEGA1UE
            AxMKa3ViZXJuZXRlczAeFw0yNzAxMDEwMTAzNDdaFw0yODAxMDEwMTA4NDdaMCkx
            JzAlBgNVBAMTHnN5c3RlbTprdWJlLWNvbnRyb2xsZXItbWFuYWdlcjCCASIwDQYJ
            KoZIhvcNAQEBBQADggEPADCCAQoCggEBAMs8CBJ7XNcNOY02PR7LR3E5TQbUUY19
            goPtgE4SnBjZ28HIm73oWJwEuU5soXtLSo8kIhM1DSceaLvQxqxQLKkj1FVJ7q6Y
            j/s8OvH526Ysot0LFfZ787oZygGvDdrH0nygI3r6oICVhFWwz7RWVSJrtjAbxqgR
            tsAMmTLRcwQhklbTL8IFdFuaLwlGoYTOgD/EKln7QEPbQHzXcRCAKUzYcJrJspLe
            gAeewgo5/fLiEkJ/Y+1lbFd0BKNbSJSBWGHS7y3cllJJmDKqSpgwCsKEVKeSoN9m
            VG0E7zl2G/oa1qXZAH0JpnDteR0xTkJBKC8BdFV0mx06BMxxT675oFcCAwEAAaNW
            MFQwDgYDVR0PAQH/BAQDAgWgMBMGA1UdJQQMMAoGCCsGAQUFBwMCMAwGA1UdEwEB
            /wQCMAAwHwYDVR0jBBgwFoAUbyYcrtqap+YEDQKpCHfj1i7AJv8wDQYJKoZIhvcN
            AQELBQADggEBAFbxsuuBhn5CCwCgU7a7YWzVmUZCiPSHtuYPbKTORdTmsd3CF0IW
            3u5j00QtyKWba91DGS8Jch8dA2KkWbmo8Xg+76j8B7OavfrjSf0c57SddqC8DABc
            SJgi+8KldaRCz5rjtQXUXmaDGGOR+5f3zWJsw0allTRJGCe+SSfiI9dSkLWMfIE7
            tS9UgGFSveKhwhsOmJcnL4eHAQ6twQuXHF417wH5LXfjb7uadrl0QLAQJv/iuEzl
            k9vCVLbd1Pad1Bbb9MKnaLwGkW+S39Su7gnO6stac9WUGOo94Wo7W5mDMjebNZBA
            FoMl3kAhENGSR72ddgSAPu/LmJ6kZUwCzb8=
            -----END CERTIFICATE-----
          scheduler.conf: |
            -----BEGIN CERTIFICATE-----
            MIIDDTCCAfWgAwIBAgIILXGBvugmmhswDQYJKoZIhvcNAQELBQAwFTETMBEGA1UE
            AxMKa3ViZXJuZXRlczAeFw0yNzAxMDEwMTAzNDdaFw0yODAxMDEwMTA4NDdaMCAx
            HjAcBgNVBAMTFXN5c3RlbTprdWJlLXNjaGVkdWxlcjCCASIwDQYJKoZIhvcNAQEB
            BQADggEPADCCAQoCggEBAKah7qEdPAJyLStxKmqhK33fdC2q7i/FvK2OJBeVe3nc
            EfNmPjXhBdxL2IRJI4qp1vsK2Ew/eEloEnCjgnWFIAQvR2c9WfPSqgn4pCzaSPAn
            lXBWTSMJ6zOuSuokKoGkj4u6ZI/AdYIaeoibNLS/K8yBtGkjITtlDma6D/3wZCbp
            OIkJkA7b8M0X8HbwAhrBnR7x9UIGUxPjg6O2hdbfQMTYxW+J43qzuSMZDweMAWKR
            xU/eFqo3xkpARxFKjxdVEhgWcpfQh4Wzq20GhIZIC/fQMxfmVyseRaFhvBEoJQFj
            ghzIE71BXTZuiTdgujbjck9O8OV2eJFEOEnRS0mvd88CAwEAAaNWMFQwDgYDVR0P
            AQH/BAQDAgWgMBMGA1UdJQQMMAoGCCsGAQUFBwMCMAwGA1UdEwEB/wQCMAAwHwYD
            VR0jBBgwFoAUbyYcrtqap+YEDQKpCHfj1i7AJv8wDQYJKoZIhvcNAQELBQADggEB
            AGZkYA98zwNH/RQ9m11+JFwtb3otIIld1ca4Ci6ue/X8lwleiFBg/PqAZahk+HK/
            9Qf4Ch+LnaNAL/O33iOfdNh1pZfVh+z3zwaSseyGdSk1YCV4MdLobwogh/r33Cp4
            bPAKPI2XbAJNu5+46mjku/+u7J68+x4VRfLH7ZcYAyw9LjlaDihTmB1RdLvI7FWQ
            ZOnpYBJcfqPJeaFEVr4bzKJoGdIpscXoIqwQh+jldo8aIQHVqSK5RBEGfItsoJ+O
            alFOmU98ATuDyYEdfVKgojTG1++pK59G0qMSFPjq6lgFhU7d/WiqDoy3WnCTppPd
            Grx6xDn3PE7mrnbFKiQmmyY=
            -----END CERTIFICATE-----
        kubelet_version: 1.33.4
        configs:
          etcd: *id003
          kube-apiserver: *id004
          kube-controller-manager: *id005
          kube-scheduler: *id006
          kubelet: *id001
        rendered:
          goal:
            etcd: *id003
            kube-apiserver: |
              apiVersion: v1
              kind: Pod
              metadata:
                annotations:
                  kubeadm.kubernetes.io/kube-apiserver.advertise-address.endpoint: 192.0.2.11:6443
                creationTimestamp: null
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
                  image: registry.k8s.io/kube-apiserver:v1.33.4
                  imagePullPolicy: IfNotPresent
                  livenessProbe:
                    failureThreshold: 8
                    httpGet:
                      host: 192.0.2.11
                      path: /livez
                      port: 6443
                      scheme: HTTPS
                    initialDelaySeconds: 10
                    periodSeconds: 10
                    timeoutSeconds: 15
                  name: kube-apiserver
                  readinessProbe:
                    failureThreshold: 3
                    httpGet:
                      host: 192.0.2.11
                      path: /readyz
                      port: 6443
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
                      port: 6443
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
            kube-controller-manager: *id005
            kube-scheduler: *id006
            kubelet: *id001
          unpatched: {}
          base: {}
          versions: {etcd: 1.33.4, kube-apiserver: 1.33.4, kube-controller-manager: 1.33.4, kube-scheduler: 1.33.4, kubelet: 1.33.4}
          pause: ''
          keys:
            /etc/kubernetes/pki/sa.pub: [ba52abf66081d84e]
            /etc/kubernetes/pki/sa.key: [ba52abf66081d84e]
  cp2:
    groups: [kube_control_plane]
    variables:
      kubeadm_version: 1.33.4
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
    node_info:
      node:
        identity: {name: cp2, address: 192.0.2.12, port: 6443, cri_socket: 'unix:///run/containerd/containerd.sock'}
        hostname: cp2
        machine_id: ec26d46a182e403b845620019a99688c
        addresses: {192.0.2.12/24: eth0}
        virtual_addresses: {10.244.2.1/24: ballast0}
        selinux: false
        cgroup_v1: true
        free_bytes: 76383784960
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
        programs: {kubeadm: 1.33.4, kubelet: 1.33.4, kubectl: 1.33.4}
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
          copies: []
          archives: []
          foreign_keys: []
          etcd_service: null
        kubelet_running: true
        kubelet_flags: {container-runtime-endpoint: 'unix:///run/containerd/containerd.sock', node-ip: 192.0.2.12, pod-infra-container-image: 'registry.k8s.io/pause:3.10'}
        foreign_kubelet_flags: {}
        kubelet_drop_ins: {}
        from_kubespray: false
        built_by_kubespray: false
        kubespray_balancer: ''
        servers: {admin.conf: 'https://127.0.0.1:7443', controller-manager.conf: 'https://192.0.2.12:6443', scheduler.conf: 'https://192.0.2.12:6443', kubelet.conf: 'https://192.0.2.12:6443'}
        processes:
          kube-scheduler: [kube-scheduler, --authentication-kubeconfig=/etc/kubernetes/scheduler.conf, --authorization-kubeconfig=/etc/kubernetes/scheduler.conf, --bind-address=127.0.0.1, --kubeconfig=/etc/kubernetes/scheduler.conf, --leader-elect=true]
          kube-apiserver: [kube-apiserver, --advertise-address=192.0.2.12, --allow-privileged=true, '--authorization-mode=Node,RBAC', --client-ca-file=/etc/kubernetes/pki/ca.crt, --enable-admission-plugins=NodeRestriction, --enable-bootstrap-token-auth=true, --etcd-cafile=/etc/kubernetes/pki/etcd/ca.crt, --etcd-certfile=/etc/kubernetes/pki/apiserver-etcd-client.crt, --etcd-keyfile=/etc/kubernetes/pki/apiserver-etcd-client.key, '--etcd-servers=https://127.0.0.1:2379', --kubelet-client-certificate=/etc/kubernetes/pki/apiserver-kubelet-client.crt, --kubelet-client-key=/etc/kubernetes/pki/apiserver-kubelet-client.key, '--kubelet-preferred-address-types=InternalIP,ExternalIP,Hostname', --proxy-client-cert-file=/etc/kubernetes/pki/front-proxy-client.crt, --proxy-client-key-file=/etc/kubernetes/pki/front-proxy-client.key, --requestheader-allowed-names=front-proxy-client, --requestheader-client-ca-file=/etc/kubernetes/pki/front-proxy-ca.crt, --requestheader-extra-headers-prefix=X-Remote-Extra-,
            --requestheader-group-headers=X-Remote-Group, --requestheader-username-headers=X-Remote-User, --secure-port=6443, '--service-account-issuer=https://kubernetes.default.svc.cluster.local', --service-account-key-file=/etc/kubernetes/pki/sa.pub, --service-account-signing-key-file=/etc/kubernetes/pki/sa.key, --service-cluster-ip-range=10.96.0.0/12, --tls-cert-file=/etc/kubernetes/pki/apiserver.crt, --tls-private-key-file=/etc/kubernetes/pki/apiserver.key]
          etcd: [etcd, '--advertise-client-urls=https://192.0.2.12:2379', --cert-file=/etc/kubernetes/pki/etcd/server.crt, --client-cert-auth=true, --data-dir=/var/lib/etcd, --experimental-initial-corrupt-check=true, --experimental-watch-progress-notify-interval=5s, '--initial-advertise-peer-urls=https://192.0.2.12:2380', '--initial-cluster=cp1=https://192.0.2.11:2380,cp2=https://192.0.2.12:2380', --initial-cluster-state=existing, --key-file=/etc/kubernetes/pki/etcd/server.key, '--listen-client-urls=https://127.0.0.1:2379,https://192.0.2.12:2379', '--listen-metrics-urls=http://127.0.0.1:2381', '--listen-peer-urls=https://192.0.2.12:2380', --name=cp2, --peer-cert-file=/etc/kubernetes/pki/etcd/peer.crt, --peer-client-cert-auth=true, --peer-key-file=/etc/kubernetes/pki/etcd/peer.key, --peer-trusted-ca-file=/etc/kubernetes/pki/etcd/ca.crt, --snapshot-count=10000, --trusted-ca-file=/etc/kubernetes/pki/etcd/ca.crt]
          kube-controller-manager: [kube-controller-manager, --allocate-node-cidrs=true, --authentication-kubeconfig=/etc/kubernetes/controller-manager.conf, --authorization-kubeconfig=/etc/kubernetes/controller-manager.conf, --bind-address=127.0.0.1, --client-ca-file=/etc/kubernetes/pki/ca.crt, --cluster-cidr=10.244.0.0/16, --cluster-name=kubernetes, --cluster-signing-cert-file=/etc/kubernetes/pki/ca.crt, --cluster-signing-key-file=/etc/kubernetes/pki/ca.key, '--controllers=*,bootstrapsigner,tokencleaner', --kubeconfig=/etc/kubernetes/controller-manager.conf, --leader-elect=true, --requestheader-client-ca-file=/etc/kubernetes/pki/front-proxy-ca.crt, --root-ca-file=/etc/kubernetes/pki/ca.crt, --service-account-private-key-file=/etc/kubernetes/pki/sa.key, --service-cluster-ip-range=10.96.0.0/12, --use-service-account-credentials=true]
        api_ready: true
        etcd_ready: true
        unanswered: []
        other_manifests: {}
        record:
          format: 1
          written:
            etcd: &id010 |
              apiVersion: v1
              kind: Pod
              metadata:
                annotations:
                  kubeadm.kubernetes.io/etcd.advertise-client-urls: https://192.0.2.12:2379
                creationTimestamp: null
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
                  - --initial-cluster=cp1=https://192.0.2.11:2380,cp2=https://192.0.2.12:2380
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
                      port: 2381
                      scheme: HTTP
                    initialDelaySeconds: 10
                    periodSeconds: 10
                    timeoutSeconds: 15
                  name: etcd
                  readinessProbe:
                    failureThreshold: 3
                    httpGet:
                      host: 127.0.0.1
                      path: /readyz
                      port: 2381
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
                      port: 2381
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
            kube-apiserver: &id011 |
              apiVersion: v1
              kind: Pod
              metadata:
                annotations:
                  kubeadm.kubernetes.io/kube-apiserver.advertise-address.endpoint: 192.0.2.12:6443
                creationTimestamp: null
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
                  image: registry.k8s.io/kube-apiserver:v1.33.4
                  imagePullPolicy: IfNotPresent
                  livenessProbe:
                    failureThreshold: 8
                    httpGet:
                      host: 192.0.2.12
                      path: /livez
                      port: 6443
                      scheme: HTTPS
                    initialDelaySeconds: 10
                    periodSeconds: 10
                    timeoutSeconds: 15
                  name: kube-apiserver
                  readinessProbe:
                    failureThreshold: 3
                    httpGet:
                      host: 192.0.2.12
                      path: /readyz
                      port: 6443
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
                      port: 6443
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
            kube-controller-manager: *id005
            kube-scheduler: *id006
            kubelet: *id001
          versions: {etcd: 1.33.4, kube-apiserver: 1.33.4, kube-controller-manager: 1.33.4, kube-scheduler: 1.33.4, kubelet: 1.33.4}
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
            controlPlaneEndpoint: 127.0.0.1:7443
            etcd:
              local: {imageTag: 3.5.16-0}
            kubernetesVersion: v1.33.4
            networking: {podSubnet: 10.244.0.0/16}
          kubelet:
            evictionHard: {imagefs.available: 0%, nodefs.available: 0%, nodefs.inodesFree: 0%}
            imageGCHighThresholdPercent: 100
          owned:
            cluster:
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
          ba52abf66081d84e: [kube-system/kube-proxy-xmqws]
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
          generation: 1
          ended: [root@vm cluster e62a6df3]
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
        ca: *id002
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
            MIIDNjCCAh6gAwIBAgIIXUjYFlCk1tkwDQYJKoZIhvcNAQELBQAwFTETMBEGA1UE
            AxMKa3ViZXJuZXRlczAeFw0yNzAxMDEwMTA0MTNaFw0yODAxMDEwMTA5MTNaMEkx
            HzAdBgNVBAoTFmt1YmVhZG06Y2x1c3Rlci1hZG1pbnMxJjAkBgNVBAMTHWt1YmUt
            YXBpc2VydmVyLWt1YmVsZXQtY2xpZW50MIIBIjANBgkqhkiG9w0BAQEFAAOCAQ8A
            MIIBCgKCAQEAv60nq63Rky197D6FEheWYIeAMBK21iE+O7IMVbd0C7oFqLFP5Yuu
            TGpip98ABYVK76E/eYIbXG6UiAxqLSsJUyBVnqCOUNK4ESvFzQxns+vtmFJlLjCL
            WXvRS2msOzN/pSYbHim0OT6ivjL03mnbknc9n7/uxvQhqNBvMWSiHsa5px8oEJ8Q
            2W0+pIOjIOcA6gSnBSCvCaRdtTB1SIZVvqTefeNblRIsNj79BH1DUOPdJgWLtLdj
            cscOijRx0WGqS5Scto4AX1WBmLDtU+jd8oVeO+Bx5V6UQVVvwsdyaHST6Jhqetoi
            MWCGEswYvGR6H0Z2ewSfI8v3/5jiv3nL7wIDAQABo1YwVDAOBgNVHQ8BAf8EBAMC
            BaAwEwYDVR0lBAwwCgYIKwYBBQUHAwIwDAYDVR0TAQH/BAIwADAfBgNVHSMEGDAW
            gBRvJhyu2pqn5gQNAqkId+PWLsAm/zANBgkqhkiG9w0BAQsFAAOCAQEAZt+CTpus
            g0nBVevfSTdQTE6VP+vLg/PZZqDwhbP/jI+qnoaP1gRkfjqLc4XcxTXmAYz/h7Hf
            bjdIoDydBvYhrXEW1WntU2qaETq1GF/NvRFYs9MFiJGQvzYVDTdsEpXwnal2hkYt
            Hd4E+2a+UREL1LKQZ4ddXUfw8cZy9OGHEq+pFXKYZx7UQYDXC/vwI/4AYttoxGX2
            141Jf7NXqgAwr3dufwvIkHuxJbQz9KsNKyJIgqJR+fJsoTBdz1+J04cHcuYtPEj2
            RsYAe+Ogjzk4+PSWEb2z/vjtQQgHPVN21xWXQf0X6ouwsfdL94ZYmQuVk2xJ6mKT
            eIjC/574CF8E0A==
            -----END CERTIFICATE-----
          apiserver: |
            -----BEGIN CERTIFICATE-----
            MIIDiDCCAnCgAwIBAgIIbyCYZLhxBGAwDQYJKoZIhvcNAQELBQAwFTETMBEGA1UE
            AxMKa3ViZXJuZXRlczAeFw0yNzAxMDEwMTA0MTNaFw0yODAxMDEwMTA5MTNaMBkx
            FzAVBgNVBAMTDmt1YmUtYXBpc2VydmVyMIIBIjANBgkqhkiG9w0BAQEFAAOCAQ8A
            MIIBCgKCAQEA6jMatyTnoUFIRHEY6bKpsnvbceQ60mQWAj7+VloL9IU0c38cfKBN
            C8DNFKZjnrZ0VisKrjlzgJ292i6gCiPdux3FtFWFbWya9BuMqvcqURVRH/yEeDhN
            FmEH5aHwB6Klje4dE6bK72OxSdhGumrOAfSSbyi7QfN6bLXVnwZsEY+UMvajDrSP
            wLc9dzDsS/k5U1lck8Rk013a9VbBVRjO7OVqPxaqN0z1ong/fTW87w3f0uFqcfqY
            VK4dQR227gpbu7+5vy6d+CFDzRQ1x4yXixoRczn2WPUhTgUHkZ8ZXUG2TOpmb2Nc
            Fo3/75YkU3FiwmRzUOuJ3ptV2SsBczTLlwIDAQABo4HXMIHUMA4GA1UdDwEB/wQE
            AwIFoDATBgNVHSUEDDAKBggrBgEFBQcDATAMBgNVHRMBAf8EAjAAMB8GA1UdIwQY
            MBaAFG8mHK7amqfmBA0CqQh349YuwCb/MH4GA1UdEQR3MHWCA2NwMoIKa3ViZXJu
            ZXRlc4ISa3ViZXJuZXRlcy5kZWZhdWx0ghZrdWJlcm5ldGVzLmRlZmF1bHQuc3Zj
            giRrdWJlcm5ldGVzLmRlZmF1bHQuc3ZjLmNsdXN0ZXIubG9jYWyHBApgAAGHBMAA
            AgyHBH8AAAEwDQYJKoZIhvcNAQELBQADggEBABRdq1ZY0oaHqIzs0mt9VD6mHiEF
            tnrVRMV/xlS07H4GzTB5Bm/hWIuPZ2DUptQnR45/ZhRvTKINvQGZLc36Lrr5fBCS
            nD61ZVgMD+ENwx1I2Kwh8BsLdccPwUZ2/StwcfuSxjeHR2nfxIpQNsVUJxDfcvX6
            Ke3KrZ91+fBdMMSKhMDfbOY+DzSUTrTc+vJcUS/7wbCVo/tC0O0381LbchWSo5kK
            A1j773hGpVlbaAUK1sGaNQ9745tIGeAG6oJH/cpr8scX1PGGW6jYXk+2cVtbda42
            wqMhP7i1Im3Nmfj/bO01NNbOiayLndYSZ6JGArU6x1BQQ8oagJ4IMhnnK3o=
            -----END CERTIFICATE-----
          front-proxy-ca: *id008
          front-proxy-client: |
            -----BEGIN CERTIFICATE-----
            MIIDDjCCAfagAwIBAgIIHJuyPig4AckwDQYJKoZIhvcNAQELBQAwGTEXMBUGA1UE
            AxMOZnJvbnQtcHJveHktY2EwHhcNMjcwMTAxMDEwNDEzWhcNMjgwMTAxMDEwOTEz
            WjAdMRswGQYDVQQDExJmcm9udC1wcm94eS1jbGllbnQwggEiMA0GCSqGSIb3DQEB
            AQUAA4IBDwAwggEKAoIBAQCuWa8ZJtfTT6+1PHYeWX42MkVKbI/odfl1jttr+XEy
            30lvY0p3g1VN5bgsd1pSIKsojVFgtP8BqVBWmh60J1aGJVY+ghVAJi0gZ0QBJ22y
            bmzQwQEuYvJZcGvi7Ufgl/jE5V2P1+TErdCqcydzIotMEx/qOCn4VSyZBfjtS32x
            +YDQEzv1YkLRiKq3hVn2cREH28pJSHRgYSj99/dQxVLyGr2ZFGrc0yV5mhej0w6h
            aOCr1nG3F8TxS7rV31WCgOgeb7uWjhJZVMWhbKzVpHyrVxtXYrHiwchqUPBnhn4U
            9nW+SyhqvT+jiN63OT4YQbb7vQORwHZfOtzzMoQhvgqtAgMBAAGjVjBUMA4GA1Ud
            DwEB/wQEAwIFoDATBgNVHSUEDDAKBggrBgEFBQcDAjAMBgNVHRMBAf8EAjAAMB8G
            A1UdIwQYMBaAFEcqUx3Db1B57IfU2chu/loLBVvmMA0GCSqGSIb3DQEBCwUAA4IB
            AQC6eG5XlZYSL/SYwzcNBrEtWXAoYmFmOwuZTyj91pRwz75ZdvGzMmSPCHbt2TP0
            xQ4OSXkkVhDMNSdDrJdqf9WUa0Inx5Eszo4j37jJUNtrcWsvpvFMxa4Fkx7YU4Qm
            kKmp9eViaWrvitRPERK2ZdvcWUXw1v9rFSqLl3CbxmCYlbt2DupPKEEl+vrc/O3B
            ZJS9fLVAXHw+1HoNelgm4/uYt5jgWxpZutDLp//SloGe7fmp8wd895zzJvZ5vWpU
            YLogvwGncLzO84WMcXLMSJdk+eybLkWRqrEXQSS+zL8C+fXUACP2dPn0D6/EIZXu
            nKmYGhTc5jxxtyANwizaoBAK
            -----END CERTIFICATE-----
          ca: *id002
          apiserver-etcd-client: |
            -----BEGIN CERTIFICATE-----
            MIIDDzCCAfegAwIBAgIIPdmQurtfGlEwDQYJKoZIhvcNAQELBQAwEjEQMA4GA1UE
            AxMHZXRjZC1jYTAeFw0yNzAxMDEwMTA0MTNaFw0yODAxMDEwMTA5MTNaMCUxIzAh
            BgNVBAMTGmt1YmUtYXBpc2VydmVyLWV0Y2QtY2xpZW50MIIBIjANBgkqhkiG9w0B
            AQEFAAOCAQ8AMIIBCgKCAQEAxq3Ah3GNiTQN2BI5GIXDmJ0EUakABJa564TTbEPw
            us8tvFKE0Y+hlUqGz4cxYbkBT39bF0aXLA1U/VseIUrL5a+OwEaHxGUS9fRqZ8Bw
            sBZg6/uG5Tu022viOdnju8m8tC64j2S7Ac5TOC5ti5hJXXKRYb908n6uTTmt+BHw
            aUFrwbcUDQRSRTCd5w7oWO2ZhiiqqHK5oT4I4fUIUzlWz3u+HxvxGc8zhrsiaXBv
            tz3BUAx8yQN6zD4D8mZbEzDqCnqhc9YxCDNZ+bV8/LOt1Iz9AeyiTh3LQagq9FCf
            lxS/msm2XTKPMDWGE7VoZXBpSJWMDNl9LV4xmayAnGkF9QIDAQABo1YwVDAOBgNV
            HQ8BAf8EBAMCBaAwEwYDVR0lBAwwCgYIKwYBBQUHAwIwDAYDVR0TAQH/BAIwADAf
            BgNVHSMEGDAWgBQKD+MxL2lf7PHeth42FSg8mnuQMDANBgkqhkiG9w0BAQsFAAOC
            AQEAN7Aon+GZtlMX917mrQPdaftQZC5JN64X7A+/QEoMs8nW5JUmInxE4+BW3PY1
            aLPacgO4AfdQy9AaUHYq/w/V+lxRncE2eYiq/fpQvwJfS4pTtSfiimrdaNqAhIOh
            NtG9k54hyAuk8iDcv9B2dhysjnC6lDOaqkWKhLqmZuw23DZagB3lE6R7O9TNNixi
            RuysmM+cQgi+POSefAF5oYmKUDPBb3bYzaB0EqxysPso7kGYBb3IjDFDJti7crjK
            38oHyx/0RSxTVeM7p+pbfXdLCa1Wlx5GzAOB5/K2qg/+hstluKQ0YC9b6SAgz/DT
            +mfGVrDSXhy1qBb8lKOn2aMVUA==
            -----END CERTIFICATE-----
          etcd-server: |
            -----BEGIN CERTIFICATE-----
            MIIDPTCCAiWgAwIBAgIIRSjZVwIZLtEwDQYJKoZIhvcNAQELBQAwEjEQMA4GA1UE
            AxMHZXRjZC1jYTAeFw0yNzAxMDEwMTA0MTNaFw0yODAxMDEwMTA5MTNaMA4xDDAK
            BgNVBAMTA2NwMjCCASIwDQYJKoZIhvcNAQEBBQADggEPADCCAQoCggEBAJipYMEm
            5JQZnF5trzzn9XvhfOahZ8/zjutDTLfVr2LQIqhLX+cWBTF2DN0YoZQrLZTHNbS7
            R1cSUNpq2BbSSqMk4kSq1glKQoXrm0E3iwOtITmEEeDBZbESFdOkvnUd2xHEz6nL
            yEUmdzxRXlhugsMt5ZnYQMZMHSMXsRn/zmAGHBGWUZc28JlcSPGGHr6BDPDUehcd
            4HJxu8e1MA3EFiPtA6gQvVYq7aEzDeslD8QxrT3G4gs/e7oGIGSc/TD1WXcPwHSG
            U5Eu+XZgHoI1gUDrXkL0phoT3nhc8jE0NJviyxy5w5l2dxiWIbbRlKZWSs78nyPI
            J5EJKJsjnDIXu/0CAwEAAaOBmjCBlzAOBgNVHQ8BAf8EBAMCBaAwHQYDVR0lBBYw
            FAYIKwYBBQUHAwEGCCsGAQUFBwMCMAwGA1UdEwEB/wQCMAAwHwYDVR0jBBgwFoAU
            Cg/jMS9pX+zx3rYeNhUoPJp7kDAwNwYDVR0RBDAwLoIDY3Aygglsb2NhbGhvc3SH
            BMAAAgyHBH8AAAGHEAAAAAAAAAAAAAAAAAAAAAEwDQYJKoZIhvcNAQELBQADggEB
            AJlt6FzLws6w99fGezTLaPdamzJ5U1T/8PEGHh6lTQNIKYzzCYKavgAYF6+YA7hG
            Ev7lVHk3jIt8xkI9nOzdekuAqwuQpRQY6l78dTrP6qqiL1h3gLSt8sg5mi0d0JJw
            YhqysUbbDPh5vntDqHS7WXWo/lEKhaSgiZy1U1S/0SH1MFzsJ91aVIedPgyJ1AhC
            MTz9nZs8CPn3uykTsh8o41asyQjzrqr/h3n6jI3W+VW2ejhGarCWKC15k3255Yjy
            Lnw1MueOTlhQKrIp7UiTY2bKWVBZpnmaLn7kERiatcT+2w8j9GxiroRl4r7c3+DV
            p+/kJq+AZmUoc6zDajfyMzU=
            -----END CERTIFICATE-----
          etcd-peer: |
            -----BEGIN CERTIFICATE-----
            MIIDPTCCAiWgAwIBAgIIVrxfpXJdzDswDQYJKoZIhvcNAQELBQAwEjEQMA4GA1UE
            AxMHZXRjZC1jYTAeFw0yNzAxMDEwMTA0MTNaFw0yODAxMDEwMTA5MTNaMA4xDDAK
            BgNVBAMTA2NwMjCCASIwDQYJKoZIhvcNAQEBBQADggEPADCCAQoCggEBALbzaxT6
            54SOJZdUF5uUVPc+RJKBAdMMZe4XRASIqpeTPev2QfWLgcFo++8AigHTslyyLgVm
            6SebFfqVKe1K8M/hFEiQrBL7pJvlrfogpvXAOST1haKF/aMOSPnZccWhALHaUGWA
            lbdRi4UHk7dTKmmPe3ZaSIiL0OrnsKlASVAPyT9cqRJddDZIbVm4jfEm48/77PJ1
            2jbHpN0AwonaFhJHbE0UApbW5i5r3cpOHD/6BgNQylMesG6biJLZkJSSc0d/+K96
            DQZ+S5jWJVCm1t8NWtoIa1U1wh3gdFqH2FSzC3R63ouX1dqe68EmoKRB0eX13GqM
            XgrghH0wsGXD158CAwEAAaOBmjCBlzAOBgNVHQ8BAf8EBAMCBaAwHQYDVR0lBBYw
            FAYIKwYBBQUHAwEGCCsGAQUFBwMCMAwGA1UdEwEB/wQCMAAwHwYDVR0jBBgwFoAU
            Cg/jMS9pX+zx3rYeNhUoPJp7kDAwNwYDVR0RBDAwLoIDY3Aygglsb2NhbGhvc3SH
            BMAAAgyHBH8AAAGHEAAAAAAAAAAAAAAAAAAAAAEwDQYJKoZIhvcNAQELBQADggEB
            ALpmdSRyC6MIyZYT94t9vb6Q7Aaja0FQQXLvcHGkbwnoe37/cKWmGQmstZ41Cnkc
            R+33a5RSH2c8EQWh54712voZxqOKlZMwsVHjM/2RuvWc09p+8ucb+n16tICUnM1/
            keCvpr9DMZiqAVACiGZ1hfUmJeio0Pd+W+eknBtHK+EoPsmYqPrzRAPcY1oyWetG
            BPB3ciafqCH5dPhRV/UcJo6GsLXitqCp0qPbqWV5rK2g0Wbn3ZiGXhHSXHwJws9C
            ssM2YH8lhb3RBkuc/v1NfG8RMxWobZ3K0QeL3upRxw4sp2Yg8e1cwy/KNLR7LovB
            6UfYFLU63AYRFvIPTyldbDQ=
            -----END CERTIFICATE-----
          etcd-ca: *id009
          etcd-healthcheck-client: |
            -----BEGIN CERTIFICATE-----
            MIIDETCCAfmgAwIBAgIIMRVy4tkj/1swDQYJKoZIhvcNAQELBQAwEjEQMA4GA1UE
            AxMHZXRjZC1jYTAeFw0yNzAxMDEwMTA0MTNaFw0yODAxMDEwMTA5MTNaMCcxJTAj
            BgNVBAMTHGt1YmUtZXRjZC1oZWFsdGhjaGVjay1jbGllbnQwggEiMA0GCSqGSIb3
            DQEBAQUAA4IBDwAwggEKAoIBAQDTHzZ7rd1mnSIE0ujEKFIAvr2Xo6VtyiCzWS9s
            wWjls/uTPXhub/mWfHAieEMQCpwMRkJIU1C4v9LF3MnDpwgiKubKgJPN+pPknjpr
            xk4WlTKbg7zME3rl1JuCd6RjJHF+oPy6N18RApQn1mqTtbDhBX/au6FC/Uh+rNgQ
            z/gL08MyTzgKJuJGuq+q2wKugSZiCYWe7lcb/4n46zNk6MRec4VePkGL2H++zXtt
            OfIzAbosE+29vBqaTegx+jf1oJL1mcQ5P9Nr2+CA/8fzy35VyUbbHmITlEGUnEfG
            fWGr5T9iLYM+A5sC6Z+qCk8sk3pVZCrjLArk5sosQos4x677AgMBAAGjVjBUMA4G
            A1UdDwEB/wQEAwIFoDATBgNVHSUEDDAKBggrBgEFBQcDAjAMBgNVHRMBAf8EAjAA
            MB8GA1UdIwQYMBaAFAoP4zEvaV/s8d62HjYVKDyae5AwMA0GCSqGSIb3DQEBCwUA
            A4IBAQCLGghqWx6ldp0rDmqlu5LVKnZqc/6kvmhWTq3SX4gZnpssyF5Znzk11Iao
            nBva3BNkSggaD35pRUCEc+syglZcnq2JH2PQU2PxwHws5lKtJqOxIf0mKFAAwrLJ
            3M3TYsJHJKbk+kUqrWlK8KmjbVofovLsg3xdEWljGs5tsiCeEQuzJrTqP4L/Sq6+
            ottub/n2gir+zMY4MNYpo/d6QqlaiLUPNs+Oeq/HzWOe+vpLntD8enmLDX3/27HY
            1spci10YFGs1NZzjsqpqpf909jCrsDJ3WlHdc1liRUwGVfE6Hm5oHJtAlffN0jas
            YzovTVMwGPRCkr0xGqN6ge9Bf6lT
            -----END CERTIFICATE-----
          admin.conf: |
            -----BEGIN CERTIFICATE-----
            MIIDKTCCAhGgAwIBAgIIfAdsF6iN6pgwDQYJKoZIhvcNAQELBQAwFTETMBEGA1UE
            AxMKa3ViZXJuZXRlczAeFw0yNzAxMDEwMTAzNDdaFw0yODAxMDEwMTA5MTNaMDwx
            HzAdBgNVBAoTFmt1YmVhZG06Y2x1c3Rlci1hZG1pbnMxGTAXBgNVBAMTEGt1YmVy
            bmV0ZXMtYWRtaW4wggEiMA0GCSqGSIb3DQEBAQUAA4IBDwAwggEKAoIBAQC1S9Ra
            08i9ZsmoHGQyPIE3kCYI/tNKk5r0iYtrLHhaMVP40ZyqeExhZzHp2mtYkVlj7V+V
            dE/MRNYyBk6YsmsCPfvkbHf/F+czL3zn/eaOe/gndAO9bJryHsripnELAI4HTZV/
            s6RNmGGvLQFMpSk+kCU/unYBoHwSXqWHmVN25iIsq00vHIK0pBn2U7OXJmCRSFBF
            uasmyAxo1IG/K5LJkVC7+hlW0XiM4CvmmZHpc6L6CqsGwwtAouIYIWo0QxpCb34C
            oi6Xn4+UjgQGkTNdc6Or9ly1LXA9TjZ+zXRBxiXhwzsCDE7kO3SZPkikvCb/6/an
            CqpDj3hLsWok1AD9AgMBAAGjVjBUMA4GA1UdDwEB/wQEAwIFoDATBgNVHSUEDDAK
            BggrBgEFBQcDAjAMBgNVHRMBAf8EAjAAMB8GA1UdIwQYMBaAFG8mHK7amqfmBA0C
            qQh349YuwCb/MA0GCSqGSIb3DQEBCwUAA4IBAQA+Jie3pFeefPzxS41RjPsoOp8b
            rqP/QE1DxLt+iRnuwivOXT6ZAVMWzQVSywAhsPDXNM1xqL2W4nVkiJiL/GftO1r0
            ouGyq9giWGpybey8w00iXhL7LE5RNNpYrmqqtQgySmuAbcO1x+Ld4vbaWTa/FAYP
            1NUsEhDN7pHMlO67bujNjqooAZFn2tjfgUNi1xyjKOiogAmITq+cRQ1+CaCeCz2s
            qWP+imQi4F45P9ZGlXTKlQ8s07+U6FHHji2cdnQE9zfibA445S1s31wWxp1K/ExR
            IArbyUpwxKsAKMZfajvkMurkUzYmkZgX4XCzdecdtNoqwr9DgvVuN1ag/CP9
            -----END CERTIFICATE-----
          controller-manager.conf: |
            -----BEGIN CERTIFICATE-----
            MIIDFjCCAf6gAwIBAgIILD0RvrAkepkwDQYJKoZIhvcNAQELBQAwFTETMBEGA1UE
            AxMKa3ViZXJuZXRlczAeFw0yNzAxMDEwMTAzNDdaFw0yODAxMDEwMTA5MTNaMCkx
            JzAlBgNVBAMTHnN5c3RlbTprdWJlLWNvbnRyb2xsZXItbWFuYWdlcjCCASIwDQYJ
            KoZIhvcNAQEBBQADggEPADCCAQoCggEBALH4HTb9tcVBy6SkZWinZynpfcu2Xzie
            XUAr+9tHryPn5TSMIKDmmmgL6wmeFJHpFpuY8VOHRPTblklbLAl/o+fbo0ODDwAT
            o6aFJOtm8XB26qisFpUtVgtfpWD7O7yzGTB6IRFbN1Kb6Dt1OqHpyilqjZRXEY6v
            Xh4wsJVjN7+eu57lTThZGguz4b1Hl14SCVYX6qMUpFaYZ4i/2O25xnHCcvVxAlzD
            BQxyae6LxJEzmu/uAiZrTecP/oMvAdXAvlAbDs6g/o6IpTrRkVaimFjdNM9gYqD0
            aZBZaMB91oGjg/qP9YUWddcpu+MlER5mP6IabSQ0ENTpMxxR11bPTb0CAwEAAaNW
            MFQwDgYDVR0PAQH/BAQDAgWgMBMGA1UdJQQMMAoGCCsGAQUFBwMCMAwGA1UdEwEB
            /wQCMAAwHwYDVR0jBBgwFoAUbyYcrtqap+YEDQKpCHfj1i7AJv8wDQYJKoZIhvcN
            AQELBQADggEBACWfD893UtpxcYpBqe0FBNnC0k9msbakeHcLtqJPoHtJ5UumVMAF
            1im9P0eo4Igl93yaLIby84ZMDyClo+0bzlnThOiOeXcgw3xJdwbkU5c2cEuZmdfj
            u+YONSTu53d5LXOPqoya+u9XG66kvGc0CiH+rgh0QYi3piApwlDNJK8v9UiOqlC7
            GSWbXmnGOCNbrl0leAWm8M6gP8b3jPz420eKxv9D+C2sfF+S0G8dHlcK0j9py3Bv
            P/tGhJuOEHnTVwF0t37/1FrCLtfLuGWLeTX4rPI78PzbC8dqV04ErKgt400pLgVK
            8+Xkz0+LbXmaIEmYnE1f5mtrJJ79zCoG/Ic=
            -----END CERTIFICATE-----
          scheduler.conf: |
            -----BEGIN CERTIFICATE-----
            MIIDDTCCAfWgAwIBAgIIR8Dus03Wn54wDQYJKoZIhvcNAQELBQAwFTETMBEGA1UE
            AxMKa3ViZXJuZXRlczAeFw0yNzAxMDEwMTAzNDdaFw0yODAxMDEwMTA5MTNaMCAx
            HjAcBgNVBAMTFXN5c3RlbTprdWJlLXNjaGVkdWxlcjCCASIwDQYJKoZIhvcNAQEB
            BQADggEPADCCAQoCggEBAMghDKf5oaf696uD3T4MOAPweI28wBBEjL0AWt3hsNAR
            EsQDe5bhdhXWa8NZttlalbdeTsAZ/PesA4PjO8CqDw3YixDD70g3rArq1hJQLe4T
            o9xAFz9xebvPWC5QV2dUnQOUyrdv21ijKdyU9KQWJcHc6aj0lBlSqmeFTVvfGGuk
            iVLULFpfBm1sWhzCoQ8VwcRY22i4e3naDdjkYF+qSNsc+KGk5nHiuChBAAHCzdgk
            5uqUt3I7xCjrHHxRpYhPz6BKGr93F6w2JbZ2F73Bw8I0hzW3xNXcmWTzXLTtJPZJ
            yJAZIHL4g/Vt8Wq+INID+7GCYYB17woyu0KWYLrLFNMCAwEAAaNWMFQwDgYDVR0P
            AQH/BAQDAgWgMBMGA1UdJQQMMAoGCCsGAQUFBwMCMAwGA1UdEwEB/wQCMAAwHwYD
            VR0jBBgwFoAUbyYcrtqap+YEDQKpCHfj1i7AJv8wDQYJKoZIhvcNAQELBQADggEB
            AKx2we+LKKflArs2ll9ba0prWJsxrrC7rr8+Dn+XkmzeJGIS0F3goOPJkxmo6zbP
            Sf5dhkwSTgsUD/aamC6VYpPyAyaMUPiqh1YTsKQB+mYDKHmPxxoKhykzHEboK/Vx
            ARqVA36RqD8DEYMgC7pqo6lCI1BZs+ZxwqybJa7fwxrCXOenxwnwOLq1ANX3tShR
            198kyzwyOxCF0rzmdRgwsd/0v57O/qeUrejObHIeH+VX8KMk/I6/9wfJw2rBPwAa
            howV2C1uKUUSr4ciP/3FKi2ZhIgTTGtU+qVfsLGY2XUbI4g4yMtoMyUcR3UXBr7T
            SsMM601qAvzLv2+as7haP/8=
            -----END CERTIFICATE-----
        kubelet_version: 1.33.4
        configs:
          etcd: *id010
          kube-apiserver: *id011
          kube-controller-manager: *id005
          kube-scheduler: *id006
          kubelet: *id001
        rendered:
          goal:
            etcd: *id010
            kube-apiserver: |
              apiVersion: v1
              kind: Pod
              metadata:
                annotations:
                  kubeadm.kubernetes.io/kube-apiserver.advertise-address.endpoint: 192.0.2.12:6443
                creationTimestamp: null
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
                  image: registry.k8s.io/kube-apiserver:v1.33.4
                  imagePullPolicy: IfNotPresent
                  livenessProbe:
                    failureThreshold: 8
                    httpGet:
                      host: 192.0.2.12
                      path: /livez
                      port: 6443
                      scheme: HTTPS
                    initialDelaySeconds: 10
                    periodSeconds: 10
                    timeoutSeconds: 15
                  name: kube-apiserver
                  readinessProbe:
                    failureThreshold: 3
                    httpGet:
                      host: 192.0.2.12
                      path: /readyz
                      port: 6443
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
                      port: 6443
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
            kube-controller-manager: *id005
            kube-scheduler: *id006
            kubelet: *id001
          unpatched: {}
          base: {}
          versions: {etcd: 1.33.4, kube-apiserver: 1.33.4, kube-controller-manager: 1.33.4, kube-scheduler: 1.33.4, kubelet: 1.33.4}
          pause: ''
          keys:
            /etc/kubernetes/pki/sa.pub: [ba52abf66081d84e]
            /etc/kubernetes/pki/sa.key: [ba52abf66081d84e]
  w1:
    groups: [kube_node]
    variables:
      kubeadm_version: 1.33.4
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
    node_info:
      node:
        identity: {name: w1, address: 192.0.2.101, port: 6443, cri_socket: 'unix:///run/containerd/containerd.sock'}
        hostname: w1
        machine_id: 3b690b468d784b1ea63d29b154610099
        addresses: {192.0.2.101/24: eth0}
        virtual_addresses: {10.244.1.1/24: ballast0}
        selinux: false
        cgroup_v1: true
        free_bytes: 76383813632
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
        programs: {kubeadm: 1.33.4, kubelet: 1.33.4, kubectl: 1.33.4}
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
        kubelet_flags: {container-runtime-endpoint: 'unix:///run/containerd/containerd.sock', node-ip: 192.0.2.101, pod-infra-container-image: 'registry.k8s.io/pause:3.10'}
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
            kubelet: *id001
          versions: {kubelet: 1.33.4}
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
            controlPlaneEndpoint: 127.0.0.1:7443
            etcd:
              local: {imageTag: 3.5.16-0}
            kubernetesVersion: v1.33.4
            networking: {podSubnet: 10.244.0.0/16}
          kubelet:
            evictionHard: {imagefs.available: 0%, nodefs.available: 0%, nodefs.inodesFree: 0%}
            imageGCHighThresholdPercent: 100
          owned:
            cluster:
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
          ba52abf66081d84e: [kube-system/kube-proxy-wps7q]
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
        ca: *id002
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
          ca: *id002
        kubelet_version: 1.33.4
        configs:
          etcd: null
          kube-apiserver: null
          kube-controller-manager: null
          kube-scheduler: null
          kubelet: *id001
        rendered:
          goal:
            kubelet: *id001
          unpatched: {}
          base: {}
          versions: {kubelet: 1.33.4}
          pause: ''
          keys: {}
