cluster: kubernetes-8de6fbe2
plan:
- ['cp2: drain cp1']
- ['cp2: record that cp1 is removed']
- ['cp1: hand over etcd leadership and the virtual IP, leave the balancers and stop the API server']
- ['cp2: reload haproxy (the API servers are cp2, cp3)', 'cp3: reload haproxy (the API servers are cp2, cp3)', 'w1: reload haproxy (the API servers are cp2, cp3)']
- ['cp2: take cp1 out of etcd (it is member 16a1efe54ebc7fa0 at 192.0.2.11)']
- ['cp1: wipe the node (its keys and etcd data go; these stay: packages, images, kernel settings and firewall rules; your files in /var/lib/ballast/originals)']
- ['cp2: delete Node cp1']
time: '2026-12-31T17:07:16+00:00'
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
    - id: '1630848308232355744'
      name: cp1
      peer_url: https://192.0.2.11:2380
      learner: false
      healthy: true
      client_url: https://192.0.2.11:2379
      leader: false
      version: 3.5.16
      size: 4915200
      in_use: 1929216
      alarms: []
      hash: ''
      history: null
    - id: '3694547936657171632'
      name: cp2
      peer_url: https://192.0.2.12:2380
      learner: false
      healthy: true
      client_url: https://192.0.2.12:2379
      leader: false
      version: 3.5.16
      size: 4919296
      in_use: 1880064
      alarms: []
      hash: ''
      history: null
    - id: '4594324217424481898'
      name: cp3
      peer_url: https://192.0.2.13:2380
      learner: false
      healthy: true
      client_url: https://192.0.2.13:2379
      leader: true
      version: 3.5.16
      size: 4911104
      in_use: 1912832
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
      resolvConf: /etc/resolv.conf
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
    deprecated_apis: []
    external_etcd: null
    ca: &id001 |
      -----BEGIN CERTIFICATE-----
      MIIDBTCCAe2gAwIBAgIIGokDDjHMzR0wDQYJKoZIhvcNAQELBQAwFTETMBEGA1UE
      AxMKa3ViZXJuZXRlczAeFw0yNjEyMzExNjUzMDNaFw0zNjEyMjgxNjU4MDNaMBUx
      EzARBgNVBAMTCmt1YmVybmV0ZXMwggEiMA0GCSqGSIb3DQEBAQUAA4IBDwAwggEK
      AoIBAQDEfXv/zPQWxzZn0BT7ZmyLXZTUJonKW27aG1XPvXeYhhIf9MqHQthkXujK
      VR6DZAxo47U+6CkMt9yHbbuNudzySU9ldhosR0kfI5DsQj0VNe6d95/GNTYxxSKg
      X4LOQe0r3VehGQac/RhBXbfZSM26Ex56FPSmLz5aIYYWWvYe/pO5FjchvpFGK+kb
      2j+WPCXTEY3kPRbF1oCn6LyNc5IZ9bvVd7hV86FhHu9hit4wtIUtENAFTYeIMqk1
      mcMECMJSxOqWpqAvDkA/0Z8MfUNPbM4Q8S42AwhrqyIsmusOyGTwlIfZ7Asp7gNq
      sc3gynQUB3JP352PpEh3E00ZpCC9AgMBAAGjWTBXMA4GA1UdDwEB/wQEAwICpDAP
      BgNVHRMBAf8EBTADAQH/MB0GA1UdDgQWBBT4sguZiCFYH7fypVVjOXTjPhSnkjAV
      BgNVHREEDjAMggprdWJlcm5ldGVzMA0GCSqGSIb3DQEBCwUAA4IBAQCVV2X1IKOe
      j9AMBBgfcvih/oaHz7nWcYke/Zf0yCfZMTQkktwadLzQZkaZx0M7UnRltg/K1W5w
      PWtz6Wxi2dK2CWkr7cxIK8jpsQSIXi7wrq0id2vpjlPyH1JQmkC0pgzIQqc+o3oz
      6g5CslnbAUkKugoIgp7jM04FB1lQgFBG0wIsabS5oNsHd3eKmRRZtFjKOyKxzlrt
      z1ZcdTsSrIGS3C7wpuPR6wmHTC2xTz9xKKkAntf5lbu0+43DtqOL6A9SuWaW4Ryf
      lYqwCHhnjE7z5Egsc3dMqHYspXFD7gFjPSHIsStp621sHOaS4d/acqwXg8x2dyQI
      QjmiGMfbMuWJ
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
        - [resolvConf]
      id: 8de6fbe2b51e939a64b645ccfd0f7d8321136de1225f032d2c89f455eda6dcb7
      authorities: [8de6fbe2b51e939a64b645ccfd0f7d8321136de1225f032d2c89f455eda6dcb7]
      name: ''
      secret_fields: []
      layers:
        cluster:
        - [kubeadm_cluster_configuration, 35c957dfc30c2782]
        - [kubeadm_cluster_configuration__lab, cabb1efd7db54e8f]
        kube_proxy:
        - [kubeadm_kube_proxy_configuration__lab, c96a105d26b78807]
        kubelet:
        - [kubeadm_kubelet_configuration__lab, bdf85e2c05b469ef]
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
      removed: []
      restored: 1798736762.0836108
      lagging_balancers: []
    nodes:
    - name: cp1
      uid: 82b76f97-ea6b-459b-b0fb-2d9b66ee0e79
      machine_id: fd75455de8f84467836e9415afbff56b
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
      uid: 5b32062e-2bf5-4da6-b9bd-0ae574e3f8ef
      machine_id: 98aaafd02460452e87c43aeac9d2afc9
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
      uid: d19cd431-92c6-45cf-94d9-99e1b6d7b2b1
      machine_id: 84e900be9e02414fa467310e396f7b94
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
      uid: 16396cb4-fbfc-4d5e-9ee5-0d8cc59ee430
      machine_id: 9ccfc1f5c9944f01ae6cffa3433c0b56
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
        resolvConf: /etc/resolv.conf
      kubeadm_kube_proxy_configuration__lab:
        conntrack: {maxPerCore: 0, tcpEstablishedTimeout: 0s, tcpCloseWaitTimeout: 0s}
      kubeadm_cluster_configuration:
        apiServer:
          extraArgs: {event-ttl: 2h}
      kubeadm_pod_network: routed
      kubeadm_remove: cp1
    node_info:
      node:
        identity: {name: cp1, address: 192.0.2.11, port: 6443, cri_socket: 'unix:///run/containerd/containerd.sock'}
        hostname: cp1
        machine_id: fd75455de8f84467836e9415afbff56b
        addresses: {192.0.2.11/24: eth0}
        virtual_addresses: {10.244.0.1/24: ballast0}
        selinux: false
        cgroup_v1: true
        free_bytes: 60205580288
        swap: false
        swap_at_boot: false
        kernel_shortcomings: []
        firewalls: {}
        drops_forwarded: false
        has_yaml: true
        foreign_python: ''
        cri_sockets: []
        programs: {kubeadm: 1.34.3, kubelet: 1.34.3, kubectl: 1.34.3}
        install_method: packages
        containerd:
          version: 1.7.24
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
              resolvConf: /etc/resolv.conf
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
          patched: false
          layers:
          - [kubeadm_containerd_configuration__lab, 4e04189dcf8a4035]
          - [kubeadm_mirrors__lab, 6ccc0cf00c63282b]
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
            resolvConf: /etc/resolv.conf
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
            - [resolvConf]
          id: 8de6fbe2b51e939a64b645ccfd0f7d8321136de1225f032d2c89f455eda6dcb7
          authorities: [8de6fbe2b51e939a64b645ccfd0f7d8321136de1225f032d2c89f455eda6dcb7]
          cluster_name: ''
          unfinished: ''
          etcd_only: false
          maintenance: null
          maintained: []
          saved_before_upgrade: null
          saved_before_repair: null
          owed_hook: ''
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
          b35fbdf81e811be1: [kube-system/coredns-66bc5c9577-98tn8, kube-system/kube-proxy-4zwgj]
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
          ended: [root@vm cluster 96d70c31, root@vm cluster c984524f, root@vm cluster f465b627, root@vm cluster c9b37ccb, root@vm cluster aae91347, root@vm backup 801e691f, root@vm restore 7bb1718a]
        busy: false
        resolves: true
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
          MIIDHjCCAgagAwIBAgIIPjeifQJTbrkwDQYJKoZIhvcNAQELBQAwFTETMBEGA1UE
          AxMKa3ViZXJuZXRlczAeFw0yNjEyMzExNjUzMDNaFw0yNzEyMzExNjU4MDNaMDEx
          FTATBgNVBAoTDHN5c3RlbTpub2RlczEYMBYGA1UEAxMPc3lzdGVtOm5vZGU6Y3Ax
          MIIBIjANBgkqhkiG9w0BAQEFAAOCAQ8AMIIBCgKCAQEA0BvoxoaPA5a8a9AptZJL
          n7pmYL5AykI4SIUIrlJ0iVd7KawBxmAx7EVBmxdAuYons3+zujeLTcqEsrPPA+Jh
          xk5WF3/0gIA3GHaWcLR4rIWJBG8sGwbRIU45aGkrnOh9QtsC77W0jli7ivK4l/LS
          OWe2uf/3Ma1HZZ+Xm58oMnfCYNHXuMpQdcJ1yORtbXjgWTJRdJn5PbFWK+3VxOGH
          rW1p/S4KVvBDGUD0OFV57mqUK1UGMJifRpHmurW3hAwMA/tKlOgyAJgpjlbaaydZ
          FMqsc3y+KlQbGUZ3zVE1WeAzUPmr5Z3YdU1idHXQ/V7Yr8MqsFGBmPpKi09K6s8d
          SQIDAQABo1YwVDAOBgNVHQ8BAf8EBAMCBaAwEwYDVR0lBAwwCgYIKwYBBQUHAwIw
          DAYDVR0TAQH/BAIwADAfBgNVHSMEGDAWgBT4sguZiCFYH7fypVVjOXTjPhSnkjAN
          BgkqhkiG9w0BAQsFAAOCAQEAdstOpcYKHZLO/V9W5nzWfsqb9ngc2bd97hapjp3x
          vJ0NKdyH72dulMAHcKY/RQlyIUwILl4Qw0/WGYsil3ZF4LeXNJV0J3eXnjKTfnS1
          zXI+LKNbQLQ6lDhgfN4mNSm/M/sEiuHNsA//Sb8EAU2SH8IWPezIWkUo6lBd00/E
          K2FAoPvS8Oz6hDVZ//2cx9Nwr8N1LVJLZJSOd4PPi6wVAcZhGGUKbPcbLkjSlv6L
          +7wJE2MOrT/09nPjX5QUF1G55KGRBOJCzMR4ABcc6fZpXQizaBwlAm+ybN1mjOSp
          X8QvG9Ec8Pijh3MJtz0ya2KWMJKFHSlhfIgzGKeNMAYWUA==
          -----END CERTIFICATE-----
        kubelet_serving_certificate: ''
        certificates:
          apiserver-kubelet-client: |
            -----BEGIN CERTIFICATE-----
            MIIDNjCCAh6gAwIBAgIIEYhDrZAtXRQwDQYJKoZIhvcNAQELBQAwFTETMBEGA1UE
            AxMKa3ViZXJuZXRlczAeFw0yNjEyMzExNjU3NTNaFw0yNzEyMzExNzAyNTNaMEkx
            HzAdBgNVBAoTFmt1YmVhZG06Y2x1c3Rlci1hZG1pbnMxJjAkBgNVBAMTHWt1YmUt
            YXBpc2VydmVyLWt1YmVsZXQtY2xpZW50MIIBIjANBgkqhkiG9w0BAQEFAAOCAQ8A
            MIIBCgKCAQEAvm3H7kuJLorMqmIax4df/wsmgD0mn9YFyRhRpkw+YzcFVx+OmhUE
            TqSccoion6Q0GI6eQJNuSmEOZrO4m31KfDnXthqbRD/V/Aa5WMgYw0r3gTEPKtW2
            Jrt4k53Wij3UaWMFGn+OEuDL7c5wgi5gopWlmSTFXCZ+dpl81sW6EFRxKVdVo1vo
            OmazrDL+jIYSFhcCR+fmlLck/k72D0oI6YajFwzeQXYQJTJaoAleQSiplMAimafv
            d/vUdVVG8wYww9YW9SROtE8e/I6r/6AZvkRH7PIt44ZJEzwwe2Iin0yUbxalKjZM
            7ggsxXX1eHbt/XC9f4cAL5brPqBB0iOUxQIDAQABo1YwVDAOBgNVHQ8BAf8EBAMC
            BaAwEwYDVR0lBAwwCgYIKwYBBQUHAwIwDAYDVR0TAQH/BAIwADAfBgNVHSMEGDAW
            gBT4sguZiCFYH7fypVVjOXTjPhSnkjANBgkqhkiG9w0BAQsFAAOCAQEAwt55ptr+
            jbfVgYTfQDRAGlVjr+kPDGEzdOsq8Anf4uDSua7iVLFGh8ZPk/tiKhG2A/mnaU/x
            B55m0o1J5CzfHmkO5hPO5SE5cgGg43stXzMDfceFZpMR67POa5ugShUwZrOyLKsY
            /Jd3vQnIHepmvSHY6kvObJADHZFDF+bIPz8LGpW12E+wh0a/xpE8vLPC4B46Jj4Q
            vKB/azMgA4kh8fX2UOLBOFy+cWbqcpOfPrjuoSrtdXMoBAZJQIiHNKYGIjpPRW81
            KDxIlVBfU19etNqnqfpFfS+FnK9ANWEqJQ3X4/2aYdfUPj7ReosjZVCSiEcWNp0o
            uubcE5KoaM1IMA==
            -----END CERTIFICATE-----
          apiserver: |
            -----BEGIN CERTIFICATE-----
            MIIDiDCCAnCgAwIBAgIIN12K+cHdXyAwDQYJKoZIhvcNAQELBQAwFTETMBEGA1UE
            AxMKa3ViZXJuZXRlczAeFw0yNjEyMzExNjU3NTNaFw0yNzEyMzExNzAyNTNaMBkx
            FzAVBgNVBAMTDmt1YmUtYXBpc2VydmVyMIIBIjANBgkqhkiG9w0BAQEFAAOCAQ8A
            MIIBCgKCAQEAwkHdSMknhIMZhQ8e7fKoG2L+8MpNGLpbf8kb28xXo2y0F8EYeK6I
            bwApSzbRhIzNQOx6NgqoA/nutiiCpn2xrm3hSYYyrjViguwXRx3KZYFoGSXBHwPj
            9w5/GtxqhLnS3PAdhdCwPCzrhWSrbdE1YKRpOweGlbkDH+CcdMTwk6Xd7ErK1bib
            +4TGj1LA4NLaW5GuzXdc3Rx/VH/6XHOo+Jk6D3CgaJhlgvOKdHYYafuZRaQoiwWU
            j+jLA/EvJoCxgxNvUhGijCW/fO0WImSQP64HSP1VhFdM5VBJa2Sa/JQrDZ0ERSCn
            5tJAxIXRhf3tOvtkdv43xReXy7fRKHM2HwIDAQABo4HXMIHUMA4GA1UdDwEB/wQE
            AwIFoDATBgNVHSUEDDAKBggrBgEFBQcDATAMBgNVHRMBAf8EAjAAMB8GA1UdIwQY
            MBaAFPiyC5mIIVgft/KlVWM5dOM+FKeSMH4GA1UdEQR3MHWCA2NwMYIKa3ViZXJu
            ZXRlc4ISa3ViZXJuZXRlcy5kZWZhdWx0ghZrdWJlcm5ldGVzLmRlZmF1bHQuc3Zj
            giRrdWJlcm5ldGVzLmRlZmF1bHQuc3ZjLmNsdXN0ZXIubG9jYWyHBApgAAGHBMAA
            AguHBH8AAAEwDQYJKoZIhvcNAQELBQADggEBAL0e/vcFsPsBQ5c/Utpno3J+MXru
            NbWU9/9prVtzuywdAP1Aee5VFT6efC3JDRO+O24pC2EzQZjoAPpH5ibvT1xAfsSJ
            lxUAkAXVSgZ6vuM7iQbyNq80HiqqQhz7ZxHKvBE0OOEOyYjlX3iX6H5iRM9Szm/I
            Z70QRh0nlnpdvsZ7XYEKTV+hMLqnSF6WCTKI9BrOml8IR6YtyiuwKEA4jzPkxyZK
            WXk9vFKQB1qAmavOc/opYpYHsicaOKxn4Tn6Xp0IQLYUYFTjW8e4TwULpJPGac5i
            qfhRHQeoLXtD/jAjM4auQw+zwmOTM0uoq4/TCeGsro2DJyk9w6frROdcYgI=
            -----END CERTIFICATE-----
          front-proxy-ca: &id009 |
            -----BEGIN CERTIFICATE-----
            MIIDETCCAfmgAwIBAgIIaOlVROcYD9AwDQYJKoZIhvcNAQELBQAwGTEXMBUGA1UE
            AxMOZnJvbnQtcHJveHktY2EwHhcNMjYxMjMxMTY1MzAzWhcNMzYxMjI4MTY1ODAz
            WjAZMRcwFQYDVQQDEw5mcm9udC1wcm94eS1jYTCCASIwDQYJKoZIhvcNAQEBBQAD
            ggEPADCCAQoCggEBAM+nLhNbT0lojdoMQK8s4n+jDlgPJyWYb9lcwYk55Gr0zwHa
            UP8/vZrsqgFOOzQD6CHBzw49k5I58bRHSjqi/H0FADl5KDAoqzY9xY/+TazLJGHg
            4YL29ql7bSY4nZNuvVBdL8VArX1BfpaYQOeEm/WlsI7SWBIkdeR/jeTByfW5IUVZ
            GKP73TSV1/23DDX7MCw6BfjqWTPVQ914uOn74wxxTcSwtNdVYYJusFXdXR8PXR0Y
            ONRxiWa/2R83IWshRBBWRzJV3816v/Qe8OsvXyI3vNDbnL/ypuJpltucqchSTYKY
            05+/LMNW3zITeu0Nj+GK/Jd6vO9cvB5iYbNLKnUCAwEAAaNdMFswDgYDVR0PAQH/
            BAQDAgKkMA8GA1UdEwEB/wQFMAMBAf8wHQYDVR0OBBYEFILpmkHB9tYBxuJaZkpM
            QSr2ApEuMBkGA1UdEQQSMBCCDmZyb250LXByb3h5LWNhMA0GCSqGSIb3DQEBCwUA
            A4IBAQCJBEb1K+obLPXBhCkan516lYJI9y5QXwKDciOzkRdVJuHmI+i9ZYgIV1cn
            knKrC4LK3OZvy3YjZkfqKakw/4eg+MgXRzuPBk8AFkP2w0rV4Su1wP+sD+sdMaIz
            h8S5N9DCgi20h7BLGBB/qLiEmZBJ3KkpuSbbqBFOWdop9i0W4KVNFEEP6rBMv+pG
            QOlHGaulNC0D9ZyxPazu8hgMJAbwBNB+b4udEz4OXa1Ze0Sze06zBLQRn2yN4Lf4
            KwdwZgkYYkqZazj5daaZCKc6Qb44JA/F6imw3GawK09hhMkgib7EHqrHAg41tIIe
            /QeZtDGiAvusabE0jSBzUBOfVEny
            -----END CERTIFICATE-----
          front-proxy-client: |
            -----BEGIN CERTIFICATE-----
            MIIDDjCCAfagAwIBAgIIaR/KtKfPuf8wDQYJKoZIhvcNAQELBQAwGTEXMBUGA1UE
            AxMOZnJvbnQtcHJveHktY2EwHhcNMjYxMjMxMTY1NzUzWhcNMjcxMjMxMTcwMjUz
            WjAdMRswGQYDVQQDExJmcm9udC1wcm94eS1jbGllbnQwggEiMA0GCSqGSIb3DQEB
            AQUAA4IBDwAwggEKAoIBAQDcbDhQahYtfCY5GkeRemEp/wZiFDD2qZb3bufCxY/P
            mWUqU7PJJwQv9mJhpsHlYV4ZpFWcriKvJL9WSQKYZRu4DeTWWIwAU9VXPbqWtUWl
            XKuCYezTyZ5TfroClbU+vTrJwenOjbFO7FzObk4OH8AQYoXj5XzkiY1qyggIYa+N
            M13LNtpFIbJgqqbTUnUOBgM023/cWLgGck5vUYxVe82lDOrIwktkNH2QpNSxEDIu
            7sJA4TIQEYSIV+b0hC2KD3zb7rtg/sNPr4I/73hCipxuJkIgc0Ko+4A3p2qz9MlB
            LfaKfNWm+NZBaevLabWukqPL1XZ2oxt2V7EByOwddIQjAgMBAAGjVjBUMA4GA1Ud
            DwEB/wQEAwIFoDATBgNVHSUEDDAKBggrBgEFBQcDAjAMBgNVHRMBAf8EAjAAMB8G
            A1UdIwQYMBaAFILpmkHB9tYBxuJaZkpMQSr2ApEuMA0GCSqGSIb3DQEBCwUAA4IB
            AQATpD7NfVv3OUDxRrN2iE5mu1fzMfl5OV0Mzk290BL+zaM7WNZtlQPjeGnT/plX
            cv/k9uHnxr3BE25Hq0GLLSG/7qECydSzBYVAH8uFRQBiP0SV9HcCoIi9d6GDXuvt
            m7huofYzvCLbScrus6xaHD/VfHC5rYujUOYr42rXTh98PwhDUKSEB2hT762hI7OF
            KeIbXK5w/w9VBFMlvNuLFFZnMZn3PK8C7Dn8fQuhzXaKC3WNH5AOsiDigqlF+58m
            EbTDdXMVM8MPPFarqCDUSehkCNETIoGfQN3AX9/f14m1wGcD2g7MHrMWX3Isx7+v
            tT30BtdmOzufHAcZhoePhBhm
            -----END CERTIFICATE-----
          ca: *id001
          apiserver-etcd-client: |
            -----BEGIN CERTIFICATE-----
            MIIDDzCCAfegAwIBAgIIM3nDmp/3pRAwDQYJKoZIhvcNAQELBQAwEjEQMA4GA1UE
            AxMHZXRjZC1jYTAeFw0yNjEyMzExNjU3NTNaFw0yNzEyMzExNzAyNTNaMCUxIzAh
            BgNVBAMTGmt1YmUtYXBpc2VydmVyLWV0Y2QtY2xpZW50MIIBIjANBgkqhkiG9w0B
            AQEFAAOCAQ8AMIIBCgKCAQEAnBlwD8tahP5c4JeoLmEvclb0d8O2jjkPalGF3BxG
            AtA+LAWS1CzzLwoPcBIRJy5eKbWNBUKi2F6P4RQgzc6Eys0mLxRdi8bGQKg84VQB
            Y0O2DtLkdnKoiY4/zNb96Dn6OcBXhKpdhP5e/5P5Jfm0uepTuWjWTa7HZIR2eklw
            u/SAy2bNhvNeqwIicbaY41PZq5u/s7uClOTQCUdrXG/uznISBnKjEPiKkiYuWHHq
            Nf/YE4Xz+aHXVix3zZIF4kyfm0ddnBQOCqUwOWg0vDMqe/8t0z3Eh4yGd4fLKqE8
            WsMfFdniwDa1DlCB/0rQsxXIEsZzn21nwH2OGKtUi/9LvwIDAQABo1YwVDAOBgNV
            HQ8BAf8EBAMCBaAwEwYDVR0lBAwwCgYIKwYBBQUHAwIwDAYDVR0TAQH/BAIwADAf
            BgNVHSMEGDAWgBRrx5+umoYijVI+TTOQIypLAsJtuDANBgkqhkiG9w0BAQsFAAOC
            AQEA2+SKYM54Vag1HL5yNPFsdYvxM/MDLScsDnsYD2vq9bxVWLd5UUf2LM+9FB2T
            cLYx4n9m3LZQZTWbZm+oGxtSl07P4UbCTrJOgIwS2Z0TxQsLZtWLmdxNZSR3Droy
            zOTzDfru4qBxAQ4X0m5wfF+4MAqN+/lPsx4ZE2Z/18bIRlxf0W0G389e/0EO2Eaa
            KaDsqIR/VjyXBzUlNbt40uWXC1Ir5kQVt/V97HuFoq9C/vBSoR03C0flgZ++Pmnx
            m/pcDENZ4K6oym8U3SsPfhFmk1wf7gp1DrTPcgptad1BnQOuFBkdT7TAnCHDsylP
            TqymnVxoUwzS7kEOplIbtnvjqw==
            -----END CERTIFICATE-----
          etcd-server: |
            -----BEGIN CERTIFICATE-----
            MIIDPTCCAiWgAwIBAgIIXvFqR+Rk1ZUwDQYJKoZIhvcNAQELBQAwEjEQMA4GA1UE
            AxMHZXRjZC1jYTAeFw0yNjEyMzExNjU3NTNaFw0yNzEyMzExNzAyNTNaMA4xDDAK
            BgNVBAMTA2NwMTCCASIwDQYJKoZIhvcNAQEBBQADggEPADCCAQoCggEBAMZpaif3
            ypuqnS7+0+EiAeegPBwenJLLCzfX0caFePSj8JUEs2HRO3P+yYkeEt+d/tE8nIwA
            9HCs9YYho8RgYdZelBl95rRyq7bp36PZ8bYCmaZPbHUGzTozBfxrW1gY3/5OlQTk
            jPBsC+PJlfk9KHXbm3AQg7/1je54HIJsaPXhaFOVY8ct2487+5Kd3VtRENfOCL+k
            DS+ddB0bA7CCyZHXzJT4YMXWsou8RlBYrlQCS1a+s8xaUBqFcULiCBA8z9KT1RXG
            gdDX2WAhQDF+HND8uMJQBXnUKuaE8MZ2ZMJoRnmfes1st5MlcqlUienPJWETH5FP
            ngQosdgyZ7eFdnECAwEAAaOBmjCBlzAOBgNVHQ8BAf8EBAMCBaAwHQYDVR0lBBYw
            FAYIKwYBBQUHAwEGCCsGAQUFBwMCMAwGA1UdEwEB/wQCMAAwHwYDVR0jBBgwFoAU
            a8efrpqGIo1SPk0zkCMqSwLCbbgwNwYDVR0RBDAwLoIDY3Axgglsb2NhbGhvc3SH
            BMAAAguHBH8AAAGHEAAAAAAAAAAAAAAAAAAAAAEwDQYJKoZIhvcNAQELBQADggEB
            AJIW4I02c0hAIYNhUUbfIrBKYHgWErk5ZU17dGZKdbkIYLGlME4YJSe8MrRm8Cyv
            u6zeAWEaPgw6xg/eBhWRVdnOibS2pEVw3id5Y1IXh8ExjYPES5ViR9fVd1lzotTg
            pysRwUfUSdV+EJl3+/iSWdZ6aWPI7KkX94BmEtpnafoLCDyXsSdMYPKq4gQ5VSgv
            eiH2PZUh6loMTepskscFSmsOviPXpPco/5zILZFTDQDO7mDxmPLRcAjGBzUxD/0B
            UbkJMcU2msUNS11dcsPdKavd9DvKAtoawemZaZ6yZAcJ/jTSrMJHiYZaaWW1pfOi
            SAXc/tVurAIp5/tl9bfA3nM=
            -----END CERTIFICATE-----
          etcd-peer: |
            -----BEGIN CERTIFICATE-----
            MIIDPTCCAiWgAwIBAgIIfOOxr6sNCjMwDQYJKoZIhvcNAQELBQAwEjEQMA4GA1UE
            AxMHZXRjZC1jYTAeFw0yNjEyMzExNjU3NTNaFw0yNzEyMzExNzAyNTNaMA4xDDAK
            BgNVBAMTA2NwMTCCASIwDQYJKoZIhvcNAQEBBQADggEPADCCAQoCggEBALUjjzBi
            UuliriTerdATaulbBGiqS0datKHk4tUCZZmM81oRyY9B3ihH2cM2fb0zGsp/ShRx
            2zO1Yv0pH81xK4QuNCMsRy1SOD53jY8sZ8/AsBUwdAqbQo/5CNK6i5B0y3pSHWE9
            kHZODCbI8ndHYFx2j3RZA65pNEzuzNbkOR2ZCqO2GqgqJ0XQ90UrQQQNFOXbMF1n
            YIJygDxa3+cepJnpkw7nS5+mkLwcScVzhjsd8nDLUgH0DEX3blkkuDtb3MISApru
            VNnutzqnV5+m58nV1NTXy9sAnH1YZzDUR1nRP+dcaowkCJ65+w6QurdM+FSVzge5
            Qs8wDfBvVScuSDsCAwEAAaOBmjCBlzAOBgNVHQ8BAf8EBAMCBaAwHQYDVR0lBBYw
            FAYIKwYBBQUHAwEGCCsGAQUFBwMCMAwGA1UdEwEB/wQCMAAwHwYDVR0jBBgwFoAU
            a8efrpqGIo1SPk0zkCMqSwLCbbgwNwYDVR0RBDAwLoIDY3Axgglsb2NhbGhvc3SH
            BMAAAguHBH8AAAGHEAAAAAAAAAAAAAAAAAAAAAEwDQYJKoZIhvcNAQELBQADggEB
            ANxbxRhWzzgh3OJRUVW6M0MtmR3BwURSa88aWFkfaBcXarsU1hOZDHhNCB7rt3SQ
            JD5kNUcqT9SrPPwZTvPzjfvRmuSPK3HI1P/wcEGChgZggnfe8+5Yncjow1qGdIfv
            /62mQQ25yntgJZ9GgbgkXgqXJReBam0rP8eda2KK3rpBtuBRnTod8ZJzPN78lqt8
            SgJbPpJTeK7dGVFpRDY3G3+5DLVrg5VozV7mn5NO1JARMq4pJHfCLTATClMyxiFX
            fex8GB95NgLhfgUisRRwiUpgL4Y6gnS6hCc81oIKiHZU7kIxfijJeef2aHfvLdEB
            839y71dEUSVz3B8/S0/kIUY=
            -----END CERTIFICATE-----
          etcd-ca: &id010 |
            -----BEGIN CERTIFICATE-----
            MIIC/DCCAeSgAwIBAgIIFiobZPgF0vkwDQYJKoZIhvcNAQELBQAwEjEQMA4GA1UE
            AxMHZXRjZC1jYTAeFw0yNjEyMzExNjUzMDNaFw0zNjEyMjgxNjU4MDNaMBIxEDAO
            BgNVBAMTB2V0Y2QtY2EwggEiMA0GCSqGSIb3DQEBAQUAA4IBDwAwggEKAoIBAQDh
            CFDD46K7Qy4I3Wnz0siM2KAA/Fan80VMceop4KzRq7O0EtipoNr9uoh52e0GS9+s
            W4fBQS6KT9gLe7R12Ev9E63/pZg6k9bXIk3z30Hj+MQi/rawblZTzV7li2SUuGBO
            9kOlk9ODR5XGs3tTbc7Y0RkJxMkSYfqR6HeAL3mll96Oh6Qo4Wq+I7UK11svLORu
            UeXMHacsfKY6xcrgu4baYFwth1Fn4qPpwfBhzWxG4lq8h6ZhibvEgy1fFHmAhsmk
            XhhpJkyNrO9Qq+baYccCtbXGZ00HOgv5fOfeq/rVmdbsa8Lb4ikh7a6wQJ8tUdo5
            uKLmkM4uUQ2SL1RvXc7RAgMBAAGjVjBUMA4GA1UdDwEB/wQEAwICpDAPBgNVHRMB
            Af8EBTADAQH/MB0GA1UdDgQWBBRrx5+umoYijVI+TTOQIypLAsJtuDASBgNVHREE
            CzAJggdldGNkLWNhMA0GCSqGSIb3DQEBCwUAA4IBAQAx+9bNBm2r8DepArnXMNNl
            jYW8Iykn8B7cxnK15kT/WjxvOwJK41tlP3IsfUqoXa2xaKL5IaxO43uPJVYkRoTI
            Mn2g3zjA0Xtcq1Dje7fzzqizznyf/rfoYWEJxooXa4ta3wqUvwB3aVbnr9kdxEr7
            7HARBwX+28O9y8gATco0SC/a92J/FTWQgUgUHDwj+9SXAz3aK/L0xawc9FcTAiab
            cwCq9Bu641XeQO+6Zlcyg+xOettXHetf5R5SWKJc1sHPrlWtH8I4qP5vGnTDdnLE
            QxTmRw5XAaghHcD91ofN1gX3tDGW0P0LyrEl9pOQJUolK903XjFmBpisaUCfZzk9
            -----END CERTIFICATE-----
          etcd-healthcheck-client: |
            -----BEGIN CERTIFICATE-----
            MIIDETCCAfmgAwIBAgIIB029W0kAOfMwDQYJKoZIhvcNAQELBQAwEjEQMA4GA1UE
            AxMHZXRjZC1jYTAeFw0yNjEyMzExNjU3NTNaFw0yNzEyMzExNzAyNTNaMCcxJTAj
            BgNVBAMTHGt1YmUtZXRjZC1oZWFsdGhjaGVjay1jbGllbnQwggEiMA0GCSqGSIb3
            DQEBAQUAA4IBDwAwggEKAoIBAQDLKQ9nHcAf1J/vbVSE5Uw4ECOWo0E+2Jsbsw/A
            joJ2kEoaZdGZrjNQGGgPgBYiOZHGwkXXsYGWDcQssAXBC676n2UwWY3GzSQu9Zxu
            Nw2qY8mbdTIr5DutPpl4VYUc1b5UpYD3QNsEIPwf0wUM6d8ujPubk1UAMWEkhxu5
            FCWaXOTD//7dmclePZbYskUv9V/c4UMZFFHU1Q0C8LsEtVyzDt2KF/X01gQ7C1fj
            Q0+8BpK4LUiaWICPYsP/yZ6FzaLL8GPk3vtYCbsHAYCbBdvr1mMkOK9XdaMiMXiG
            TAuINHmiHEc4JS/eQDTVFahAI2V8E64g2gJwOM86JdiB8L+DAgMBAAGjVjBUMA4G
            A1UdDwEB/wQEAwIFoDATBgNVHSUEDDAKBggrBgEFBQcDAjAMBgNVHRMBAf8EAjAA
            MB8GA1UdIwQYMBaAFGvHn66ahiKNUj5NM5AjKksCwm24MA0GCSqGSIb3DQEBCwUA
            A4IBAQBHAJTkDqG5AhIqlSbr90ESeB0GBvP6Hzi9eieP4AxKbu44UcsMzW8m+eCn
            aJCrQeSRaCqycCI6vjhj+d16VprtHlqL/HfF7GhgmJVNL/ChRqHKdLtUpiQIyqpp
            swq3UJLiGE8RXa3dSqbgs3+Nup21MDSrD9A0Rm+vc/5NDNAPi3XmLbkDwh77pFq0
            AwTk5mZoV/BJb1+Af3cHfl9Unwe+L031bxbhSejzdAOKpbfGF09Ar8vWuFtQzKBY
            2IfXgiI926cUu7gJx+eDzsWszAD0Fa+p9mCuj+wi4zqKbZzEL1uOQUSnR06sQPEJ
            jpODK+f2Bn+/znPTchzK1ydgKwRO
            -----END CERTIFICATE-----
          admin.conf: |
            -----BEGIN CERTIFICATE-----
            MIIDKTCCAhGgAwIBAgIIEBjxwdX1oMswDQYJKoZIhvcNAQELBQAwFTETMBEGA1UE
            AxMKa3ViZXJuZXRlczAeFw0yNjEyMzExNjU3NTNaFw0yNzEyMzExNzAyNTNaMDwx
            HzAdBgNVBAoTFmt1YmVhZG06Y2x1c3Rlci1hZG1pbnMxGTAXBgNVBAMTEGt1YmVy
            bmV0ZXMtYWRtaW4wggEiMA0GCSqGSIb3DQEBAQUAA4IBDwAwggEKAoIBAQCmt1FC
            KmjBF5/aGsvZ19QVxxiJmtjTKytFviRBBg6vCBBFZEnZfUOkvjBuhliOfqK1Ovk7
            ESONnuo+w+tymAp71Pg/3onIB03X28EOlzHrkl1vEIG6FggkEXk4fgpxy4jHOr7h
            yfKh3nD2mJw7MSTXU5B8rz1R55Z9fkwlVhSbKRkr5nI7sdgKmXtWrpl6u58wHBSC
            8S7vesSV1Gd3Ms3bCfvd3LFvmMTRU0W72Cxy0DEwpCA6o3TjoaeFPNaphfPFseej
            dz5SsF4mGz0qdLnUm4+u8lEWUHcKSBzxjfPHlAgImevxUdMc/s4oWSAafTrBLLVX
            jfMs3ECXuxBIh89FAgMBAAGjVjBUMA4GA1UdDwEB/wQEAwIFoDATBgNVHSUEDDAK
            BggrBgEFBQcDAjAMBgNVHRMBAf8EAjAAMB8GA1UdIwQYMBaAFPiyC5mIIVgft/Kl
            VWM5dOM+FKeSMA0GCSqGSIb3DQEBCwUAA4IBAQCPMpub1Uv8O3oDSXGZGh6A+Iip
            m7mF8ZFaNQwrU9QHT4Y5h3pI8dF85ziSLeZYsTythFWoiF2esxFIR6WOGtijvuZL
            8qAuP+ujl1pHkI6Kuva1hjAxgxVCFjTPxOTmPY4wg8CF40D2UTB1TVrBHEMz1l7R
            5bueb6Q0ryvPa5v4/WlnMBVukZOfzv2SMF/ZOJv43TIueHVVkOaCbGw/n/HTUNrw
            VEDlXxlYnZw4XBTJJVCH6x7A8zcYs6eYOEVqCDt/RJawRpr+KZWaCSqiUelX5Q63
            UphBT76AT5w7k4yh9QIfn/M2uaBA0F/Qgpd9PHTeYj6najJDZtFQOLflTwXW
            -----END CERTIFICATE-----
          super-admin.conf: |
            -----BEGIN CERTIFICATE-----
            MIIDJzCCAg+gAwIBAgIIQD0KfpFjPsQwDQYJKoZIhvcNAQELBQAwFTETMBEGA1UE
            AxMKa3ViZXJuZXRlczAeFw0yNjEyMzExNjU3NTNaFw0yNzEyMzExNzAyNTNaMDox
            FzAVBgNVBAoTDnN5c3RlbTptYXN0ZXJzMR8wHQYDVQQDExZrdWJlcm5ldGVzLXN1
            cGVyLWFkbWluMIIBIjANBgkqhkiG9w0BAQEFAAOCAQ8AMIIBCgKCAQEA3TSSwsxl
            QF/jEUydI2eF7QDUIpYcs1z+3G2geRakAIGZ+6EdIzBVoJYa98QVGI8lZ0tquHot
            5wEH2VD46to3aUqe6JTtIq7OGKVXdPqYDoYJOwDyYM9cLp6gsot9/B9AXcnI8pIp
            REQEY/ErI/i5JJc494g6xU/dx0bynQhPqh1Oi9kigX0++4M67/uvU3qEZ/rYMQtS
            1NrR6/Ss/m1a5kwKH/ahKa/YnwCuxZuUkUi5nafId5h2rimHvkBnkaS8F2hNirhm
            uLi0JsZiLkX8YosO+MMrL7UU+jRWbNI4F76ugn8uRk8UyVDB/VeickkQag2SbsWd
            LXgKJ8MRYar1MQIDAQABo1YwVDAOBgNVHQ8BAf8EBAMCBaAwEwYDVR0lBAwwCgYI
            KwYBBQUHAwIwDAYDVR0TAQH/BAIwADAfBgNVHSMEGDAWgBT4sguZiCFYH7fypVVj
            OXTjPhSnkjANBgkqhkiG9w0BAQsFAAOCAQEAuIMkfM32FlyBOrJKF+oY97TdEC/L
            6bDWgI7DEktY/o0acFfWQ+JmtA9uOWoaGNmWWz8WUsGHafC/rwp2cZdwZtXZ8/Nv
            eEXSucU2rgkVSxkj0VZ2F9yNebottu3qXNc3gc395Z6f4Kh97Amd7PZ2C1owzhb9
            MvdNkeqGA4cf3GaeYxPTuNCRwA+g140gz82Cq8uU3Hkjr6CBOhjaFXTSm+UCUaEF
            UZBmqaDKG9qi7Ht3xHZRVy2sP7zpPBrKlYS0NzN9xRH4YkJvqpR7RJb6w1C9EMUh
            yYYDumiCpMZqO3lALsSN51sk0i7AiljZ3fU4usEJdzVKHr9CWevXvX0+Zw==
            -----END CERTIFICATE-----
          controller-manager.conf: |
            -----BEGIN CERTIFICATE-----
            MIIDFjCCAf6gAwIBAgIIMqhIbOay5kgwDQYJKoZIhvcNAQELBQAwFTETMBEGA1UE
            AxMKa3ViZXJuZXRlczAeFw0yNjEyMzExNjU3NTNaFw0yNzEyMzExNzAyNTNaMCkx
            JzAlBgNVBAMTHnN5c3RlbTprdWJlLWNvbnRyb2xsZXItbWFuYWdlcjCCASIwDQYJ
            KoZIhvcNAQEBBQADggEPADCCAQoCggEBALmG7s9UUPqftowe2TXrEunlmdaxR1y4
            x/duDSC+Iy/t3WlYLoIJlkAyGTahUAnGJNt6EkKQTCA4pVK5j9gE6n3GKpt8cx9/
            cvs6jJEigsFbE8kVkO3OWvzByYXoswR+D5smchyiwNl6tKgn+p5ER4X0Ofn3CM4J
            wRrPG11Ptn5Z1ueCMWk2va4yuI66diKM/8a6vABpJFotw/1HZgKfi4QwDrLn1jx+
            QsWEZMnds5zNx1wwTN1/wrUhzz+1WwjQwN/e4nMgdTzKAG8KmOTqjHxk0uSO9S5A
            NHD+3UTdc2HcQVcMQEk+RZyoJHVSFwwjtwnlvx5hkwE1JWImvBEZ6n8CAwEAAaNW
            MFQwDgYDVR0PAQH/BAQDAgWgMBMGA1UdJQQMMAoGCCsGAQUFBwMCMAwGA1UdEwEB
            /wQCMAAwHwYDVR0jBBgwFoAU+LILmYghWB+38qVVYzl04z4Up5IwDQYJKoZIhvcN
            AQELBQADggEBADcWdH8z4J6wMk2/CglPfvGdyKs5oVmcDCt5aEf2RL7SOf5LtRR1
            ARG9ZG7BBtRm85ACUenjw97H9UmEEbsaHf7f/vx9Dp8nmZ1NzNdg3QNDb/UnhBtj
            6E+47xg08olMicawL63ZTitoT1u0R7bz3tD1IUNr9v+GboW/D8BJfyaGtMKOzqWh
            U36ptds7CUX3B/2+DvtIUZ0g29XashvlK71o3uOQjDS6gtOY7+Vy1xjKGDQa8enJ
            okI2uquW58DiWAITDpzmTWaFPuu+iiwRWgZpHVGfsn/DB51xk0wejD42wIfd3CvD
            pxAm+y4HkFTZItn2b5hISyNjUj84pWtTxTo=
            -----END CERTIFICATE-----
          scheduler.conf: |
            -----BEGIN CERTIFICATE-----
            MIIDDTCCAfWgAwIBAgIILN0AR4mnXF8wDQYJKoZIhvcNAQELBQAwFTETMBEGA1UE
            AxMKa3ViZXJuZXRlczAeFw0yNjEyMzExNjU3NTNaFw0yNzEyMzExNzAyNTNaMCAx
            HjAcBgNVBAMTFXN5c3RlbTprdWJlLXNjaGVkdWxlcjCCASIwDQYJKoZIhvcNAQEB
            BQADggEPADCCAQoCggEBAKl0FItu+9Prpdj74PGYNvUJ0OF6o6ky5N7KuiZBD9WE
            N50nmCS6UKkLnr2udjV1Li+rD0GYsIBIhFH3ckrgma/LZkv9ZW6vq2sdX/3p1+ru
            Z41qgl2H1HrqifbDqM2c2a+8GWvfizcIF/E2yt3Ts9gxsazZxDWe6izxoiO0fcjn
            2V+ru7E6kK9V7T++3Zbe42srhZFc+tKBnP1aTh8wwLhioG9a+Cw/u3PNIULUWcI3
            BobcCYaOD64pJoEUvzaqCWWbjjStbdJWo0Bb63os7dCVKqJOctRCd0lgj3uWi6T5
            VAPJ3cu3MpJU+83MVI5u/IN2WSB2DOzF7W0je64QVyECAwEAAaNWMFQwDgYDVR0P
            AQH/BAQDAgWgMBMGA1UdJQQMMAoGCCsGAQUFBwMCMAwGA1UdEwEB/wQCMAAwHwYD
            VR0jBBgwFoAU+LILmYghWB+38qVVYzl04z4Up5IwDQYJKoZIhvcNAQELBQADggEB
            AJUd0dl1l+wVYMUwT2prFNsNV9z0c1VpOsxI4wk8mGgTrJTwnA6h38a8fw8d9s4d
            TNQT6fu4Bmn8QbJjXuRYXz2mFJ3nP3X4TYvqVFpw3qmgaGxweXlcm0c1r5WCM+Hs
            KZP9s8qF+N9AoDUEM5TpQBESz9njMZqrOj8liTFMNcUmH/K9zZCoaWDkE2sXCoo+
            K+ZN14hpsXRA0Q3w5JcxfSLc662sZKNUz2sRUN5YaRvGupPLffYiKvKfTioHBr6q
            eCK46K1KZDxQkZNIeO4i6FKdGHMmwWUEh2Z5DaIzHOST/HR4lxkur35I8+vFAPvP
            kx9X7WpD24Of1+WqiMfMkhE=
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
            /etc/kubernetes/pki/sa.pub: [b35fbdf81e811be1]
            /etc/kubernetes/pki/sa.key: [b35fbdf81e811be1]
  cp2:
    groups: [kube_control_plane]
    variables:
      kubeadm_version: 1.34.3
      kubeadm_mirrors__lab:
        binaries: http://192.0.2.1/release
        packages: http://192.0.2.1
        helm: http://192.0.2.1/helm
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
        resolvConf: /etc/resolv.conf
      kubeadm_kube_proxy_configuration__lab:
        conntrack: {maxPerCore: 0, tcpEstablishedTimeout: 0s, tcpCloseWaitTimeout: 0s}
      kubeadm_cluster_configuration:
        apiServer:
          extraArgs: {event-ttl: 2h}
      kubeadm_pod_network: routed
      kubeadm_remove: cp1
    node_info:
      node:
        identity: {name: cp2, address: 192.0.2.12, port: 6443, cri_socket: 'unix:///run/containerd/containerd.sock'}
        hostname: cp2
        machine_id: 98aaafd02460452e87c43aeac9d2afc9
        addresses: {192.0.2.12/24: eth0}
        virtual_addresses: {10.244.2.1/24: ballast0}
        selinux: false
        cgroup_v1: true
        free_bytes: 60205580288
        swap: false
        swap_at_boot: false
        kernel_shortcomings: []
        firewalls: {}
        drops_forwarded: false
        has_yaml: true
        foreign_python: ''
        cri_sockets: []
        programs: {kubeadm: 1.34.3, kubelet: 1.34.3, kubectl: 1.34.3}
        install_method: packages
        containerd:
          version: 1.7.24
          running: true
          config: *id007
          imports: {}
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
        kubespray_balancer: ''
        servers: {admin.conf: 'https://127.0.0.1:7443', controller-manager.conf: 'https://192.0.2.12:6443', scheduler.conf: 'https://192.0.2.12:6443', kubelet.conf: 'https://192.0.2.12:6443'}
        processes:
          etcd: [etcd, '--advertise-client-urls=https://192.0.2.12:2379', --cert-file=/etc/kubernetes/pki/etcd/server.crt, --client-cert-auth=true, --data-dir=/var/lib/etcd, --experimental-initial-corrupt-check=true, --experimental-watch-progress-notify-interval=5s, '--initial-advertise-peer-urls=https://192.0.2.12:2380', *id008, --initial-cluster-state=existing, --key-file=/etc/kubernetes/pki/etcd/server.key, '--listen-client-urls=https://127.0.0.1:2379,https://192.0.2.12:2379', '--listen-metrics-urls=http://127.0.0.1:2381', '--listen-peer-urls=https://192.0.2.12:2380', --name=cp2, --peer-cert-file=/etc/kubernetes/pki/etcd/peer.crt, --peer-client-cert-auth=true, --peer-key-file=/etc/kubernetes/pki/etcd/peer.key, --peer-trusted-ca-file=/etc/kubernetes/pki/etcd/ca.crt, --snapshot-count=10000, --trusted-ca-file=/etc/kubernetes/pki/etcd/ca.crt]
          kube-apiserver: [kube-apiserver, --advertise-address=192.0.2.12, --allow-privileged=true, '--authorization-mode=Node,RBAC', --client-ca-file=/etc/kubernetes/pki/ca.crt, --enable-admission-plugins=NodeRestriction, --enable-bootstrap-token-auth=true, --etcd-cafile=/etc/kubernetes/pki/etcd/ca.crt, --etcd-certfile=/etc/kubernetes/pki/apiserver-etcd-client.crt, --etcd-keyfile=/etc/kubernetes/pki/apiserver-etcd-client.key, '--etcd-servers=https://127.0.0.1:2379', --event-ttl=2h, --kubelet-client-certificate=/etc/kubernetes/pki/apiserver-kubelet-client.crt, --kubelet-client-key=/etc/kubernetes/pki/apiserver-kubelet-client.key, '--kubelet-preferred-address-types=InternalIP,ExternalIP,Hostname', --proxy-client-cert-file=/etc/kubernetes/pki/front-proxy-client.crt, --proxy-client-key-file=/etc/kubernetes/pki/front-proxy-client.key, --requestheader-allowed-names=front-proxy-client, --requestheader-client-ca-file=/etc/kubernetes/pki/front-proxy-ca.crt, --requestheader-extra-headers-prefix=X-Remote-Extra-,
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
          patched: false
          layers:
          - [kubeadm_containerd_configuration__lab, 4e04189dcf8a4035]
          - [kubeadm_mirrors__lab, 6ccc0cf00c63282b]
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
            resolvConf: /etc/resolv.conf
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
            - [resolvConf]
          id: 8de6fbe2b51e939a64b645ccfd0f7d8321136de1225f032d2c89f455eda6dcb7
          authorities: [8de6fbe2b51e939a64b645ccfd0f7d8321136de1225f032d2c89f455eda6dcb7]
          cluster_name: ''
          unfinished: ''
          etcd_only: false
          maintenance: null
          maintained: []
          saved_before_upgrade: null
          saved_before_repair: null
          owed_hook: ''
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
          b35fbdf81e811be1: [kube-system/coredns-66bc5c9577-v92rx, kube-system/kube-proxy-4htlq]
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
          ended: [root@vm cluster 96d70c31, root@vm cluster c984524f, root@vm cluster f465b627, root@vm cluster c9b37ccb, root@vm cluster aae91347, root@vm backup 801e691f, root@vm restore 7bb1718a]
        busy: false
        resolves: true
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
          MIICXDCCAUSgAwIBAgIRAJuDydro6CWuZlx0peeDrC4wDQYJKoZIhvcNAQELBQAw
          FTETMBEGA1UEAxMKa3ViZXJuZXRlczAeFw0yNjEyMzExNjUzNDBaFw0yNzEyMzEx
          NjUzNDBaMDExFTATBgNVBAoTDHN5c3RlbTpub2RlczEYMBYGA1UEAxMPc3lzdGVt
          Om5vZGU6Y3AyMFkwEwYHKoZIzj0CAQYIKoZIzj0DAQcDQgAECGjNt250IUcyu00T
          iw1hep2VGcFweUppHfIEnDCA6Cb6f3xwQtn7vEaENuYIiVVPSfxcgtfwGkiaVO4G
          gUJnNKNWMFQwDgYDVR0PAQH/BAQDAgeAMBMGA1UdJQQMMAoGCCsGAQUFBwMCMAwG
          A1UdEwEB/wQCMAAwHwYDVR0jBBgwFoAU+LILmYghWB+38qVVYzl04z4Up5IwDQYJ
          KoZIhvcNAQELBQADggEBAFTWaUmJsbDLI0JN7TT4Xlo56CuqNGXoRstWpuD3Ekuo
          1/xJ2D7iXWT2t70zyqzd4SAg3ASI0dVX4v6dMl3PQX7gjOuiBu/LXSPaUIjgl3EA
          N8l708ABMoR/OgYOR59j3KCuylJ0rw59nl6gGWkJIU1Hz3QU21jmACMb+fMJ9jeT
          iwA9QTdiSjEuOLi0Y8abKbbcU5uZC2axcVHe8QMArLz+RRlFk7+IjB5PfErTL5ON
          8H2SvgQ98y7FekMAYzx3HeUyboqlXz40B81iYrUyO5Gqs8v53JTxJdo1VGOniEnJ
          Vmbjfs28A9kwleAFQrQCRgrobCRDWfatxLSToQJMPGw=
          -----END CERTIFICATE-----
        kubelet_serving_certificate: ''
        certificates:
          apiserver-kubelet-client: |
            -----BEGIN CERTIFICATE-----
            MIIDNjCCAh6gAwIBAgIIDqJTBqpunEcwDQYJKoZIhvcNAQELBQAwFTETMBEGA1UE
            AxMKa3ViZXJuZXRlczAeFw0yNjEyMzExNjU4MzJaFw0yNzEyMzExNzAzMzJaMEkx
            HzAdBgNVBAoTFmt1YmVhZG06Y2x1c3Rlci1hZG1pbnMxJjAkBgNVBAMTHWt1YmUt
            YXBpc2VydmVyLWt1YmVsZXQtY2xpZW50MIIBIjANBgkqhkiG9w0BAQEFAAOCAQ8A
            MIIBCgKCAQEArKnmN5VbcaSrJQMhtMDEV9eBqMhOGk5M2N21Z2NjWpImu6VuLNis
            26Agc+3mJBm6aQoLW+wg4kf6RIZBm94TzI3l1QJ6aUYqpVe2432tVqPvOb9zvFsI
            OqD2Tvp0W3VfHdIT5OYtQ2GcsPMCkMs+4Mk7w88t5FXLVtSSXx5i9yTwC/jEb673
            d4GCOYOcM6NpPNXeIrpZ4KIh7Hn+B7fKzZLv1Gi89ns0Cx49gny9sV3ptv1lVimw
            T906zu03Hjhb6A8PFLVQTw1KfZHHNt0dzzrqa/wXq3VdvcISnj288jdEtQB2qemu
            fjBK8/l+UifTlq8keQnlqTubxIms5MA73wIDAQABo1YwVDAOBgNVHQ8BAf8EBAMC
            BaAwEwYDVR0lBAwwCgYIKwYBBQUHAwIwDAYDVR0TAQH/BAIwADAfBgNVHSMEGDAW
            gBT4sguZiCFYH7fypVVjOXTjPhSnkjANBgkqhkiG9w0BAQsFAAOCAQEAUr61Pasc
            FDPOFjr8NwMfwZK07qRjN8ih2EtMIE/UOU7t4kS0l+2g7VgN4SgS4jtfJH8wQ6v6
            9CqDfn6s1oIV3eU0nGX9DFgrYnpIl5EaXYK+/MyRnzfwqYmC1OzxZjAAuEvvLaoD
            Y1UQmIzmo3tmVQ8RLeItGIWIoSRVMhKvHqHsmAKnx2JPOf+9StHPzNCG4qEqgytF
            bXVi9ldwukY+Jz8qb8LZkyr4+4JrVPKnlSoQW96YCUqWi6iuh50SG+JB9Ms3K9Gf
            BnCP85o5S7fC0EOyEaKOtDgDq7Cg+xe+qjfzz8S0eOf0AKmy8Era6gs+3he/aqWS
            my5wScbElTQEkw==
            -----END CERTIFICATE-----
          apiserver: |
            -----BEGIN CERTIFICATE-----
            MIIDiDCCAnCgAwIBAgIIV33k6RsLW4YwDQYJKoZIhvcNAQELBQAwFTETMBEGA1UE
            AxMKa3ViZXJuZXRlczAeFw0yNjEyMzExNjU4MzJaFw0yNzEyMzExNzAzMzJaMBkx
            FzAVBgNVBAMTDmt1YmUtYXBpc2VydmVyMIIBIjANBgkqhkiG9w0BAQEFAAOCAQ8A
            MIIBCgKCAQEAqg0wSKagbazuEGb6dQTPlc4iu8nytJzb5h9IAh0E7Bk7keszpji5
            FrMTO5GGJXzx70hS2flUk8NXy19gWMCzyXYmsRUI6XxI7aqA/c2mq3lY1DqYVI3R
            m8BytNkfNRrlDFjy4/9liLHDObMtvAlEw4OOyNWpSd8jtrU2sZhLW78SrAUlQPSi
            wiWpAoql7x24Kcs4MdFGvp23Rl6EeIzu5nnJaQ3hZL8uA9sRwxPdOwhh+BunWa3g
            Y6rcBhrqOlllWM040+xeqvEobdRrIjFXfzKQwXlBK/ra6h9R0JQonGB5WxjLLtrZ
            6v/4WyhvjpnFr4S5W266L5VsxGb7BDvWUQIDAQABo4HXMIHUMA4GA1UdDwEB/wQE
            AwIFoDATBgNVHSUEDDAKBggrBgEFBQcDATAMBgNVHRMBAf8EAjAAMB8GA1UdIwQY
            MBaAFPiyC5mIIVgft/KlVWM5dOM+FKeSMH4GA1UdEQR3MHWCA2NwMoIKa3ViZXJu
            ZXRlc4ISa3ViZXJuZXRlcy5kZWZhdWx0ghZrdWJlcm5ldGVzLmRlZmF1bHQuc3Zj
            giRrdWJlcm5ldGVzLmRlZmF1bHQuc3ZjLmNsdXN0ZXIubG9jYWyHBApgAAGHBMAA
            AgyHBH8AAAEwDQYJKoZIhvcNAQELBQADggEBAK+IsqfOHpU7RrsGR/fXhMA9qaHE
            UPQhEsiXoQ0mdtjQQ4eKJN0ozQnhpBxnbIQ7wcgxR3CogcklAFD2joIHtrZqXPqz
            TBYSUOC+HyJRAqp/91MqKkXPo/pE+8mSh4WgZ4hkgQhN8H3k/tq41s3ChJ8mU0+b
            z4Kh9CHTzWfKohHhrl8QBFD692nZXmlrGU5wfdv1TdzrSxBdMdgAxqK38LN2wAOk
            2S8EUTkP6Owfw0nAniv4tzL0Xwn/wT6tOppMOiAsGZdxlKZl5SmgjDykEHxGN1TH
            kcavHlplXHOfWdWMpliBK8J/EiT1oFQgi/c5WRFMJYE7GKvOtzyR2KY/UiM=
            -----END CERTIFICATE-----
          front-proxy-ca: *id009
          front-proxy-client: |
            -----BEGIN CERTIFICATE-----
            MIIDDjCCAfagAwIBAgIIExJXPerxb0UwDQYJKoZIhvcNAQELBQAwGTEXMBUGA1UE
            AxMOZnJvbnQtcHJveHktY2EwHhcNMjYxMjMxMTY1ODMzWhcNMjcxMjMxMTcwMzMz
            WjAdMRswGQYDVQQDExJmcm9udC1wcm94eS1jbGllbnQwggEiMA0GCSqGSIb3DQEB
            AQUAA4IBDwAwggEKAoIBAQC/ysqcxcp2cc2Zpd4mxKFK0JGQJsceloSO33czI3n6
            DvOYH0jHjmkHgcjkiV47h9Oqpnfy70//lbHeDZJ2hz9UoVJvnGLUWdRB456WUnl0
            MuqpnXuhbagIujdTclemwbc8COIFT4jDeL9TA3ab+1xozHdE+1R0FXn9CVzapMH8
            dRJGam+XTfAax4QxIwA5GcK9pWPiLvx70at47uESuUY7kRPeI8hnl3kkeA3opCGk
            QjXku64iQ3D6zrdibFKfpibb6/eFlqJoT5hk7Dsdq/Gjumb6adoxGNtZ+j88GYnQ
            OTRNRY0gko49MEMTmY5agqEVYUZsB2lJZWde2A2rSu6HAgMBAAGjVjBUMA4GA1Ud
            DwEB/wQEAwIFoDATBgNVHSUEDDAKBggrBgEFBQcDAjAMBgNVHRMBAf8EAjAAMB8G
            A1UdIwQYMBaAFILpmkHB9tYBxuJaZkpMQSr2ApEuMA0GCSqGSIb3DQEBCwUAA4IB
            AQCrXUg8xWjJfcpghNgUWKIAtXrWI9t22UU/94h+vFcdVCWRVBYEMrvyV0nsQw8b
            IrGgeDQIHvof9qQb5lZFxfcVpv5aURvkEFVrzLQYltqrMTiJKPDDMEkQ106Z7d3U
            /T8R3xayB3/mHc9fREmC/76JsRA7nKeY+SToe6kS2Zgdb3/MrHj6QILkyrbubpba
            EgeUUPyAQ0R0NDeBO0lI1H/rx5tcIlFO14vXNHFHsB328oSqwiX48S8Pb+ExHG+T
            kc+d2kL7XI0eaS+KvUGHHRVrnryyO8AexlpASAwbnbfAAJMfutrVhN2j1GpF3Ss3
            rp/WBrTKEKMXPslyfEN7PlDt
            -----END CERTIFICATE-----
          ca: *id001
          apiserver-etcd-client: |
            -----BEGIN CERTIFICATE-----
            MIIDDzCCAfegAwIBAgIIEafx6FoVuvQwDQYJKoZIhvcNAQELBQAwEjEQMA4GA1UE
            AxMHZXRjZC1jYTAeFw0yNjEyMzExNjU4MzJaFw0yNzEyMzExNzAzMzJaMCUxIzAh
            BgNVBAMTGmt1YmUtYXBpc2VydmVyLWV0Y2QtY2xpZW50MIIBIjANBgkqhkiG9w0B
            AQEFAAOCAQ8AMIIBCgKCAQEA2dwZwO9IXlo1LfUA8lhPaga1ci8nNJaoRlSJXdU9
            BLJR2i2NTYWHj+4ix5qRosfp01yNtH50fsyIg/RUHTU1MWlj3TxjC6h578h0smu5
            cysLcA/E1l7jWN1+aO+uS6uAI8eWwbAAaAk7KtOBfx8Qz+4CXApTgo1SWIQiilaa
            5yJYY8zpBn+RdLwAQ3CdwQkjgNEcuRvDGzULf8sBFR4u8qScrUEY0BN3cJKfmFqt
            dAXTBUIcwaEz0qrIGT8WvGzcs119N/eCXvQFXeiOqjdZWsBIeRjl5krNGIU5M2fj
            qIy1Bx46hQ/Xg0rXVvLAgd8eWpwZzpTaGSQxQqEbgCs/uwIDAQABo1YwVDAOBgNV
            HQ8BAf8EBAMCBaAwEwYDVR0lBAwwCgYIKwYBBQUHAwIwDAYDVR0TAQH/BAIwADAf
            BgNVHSMEGDAWgBRrx5+umoYijVI+TTOQIypLAsJtuDANBgkqhkiG9w0BAQsFAAOC
            AQEAnd/9rox52VEbMcuTQdfEm185BP0jlDSNcwM2lQfYzZ9AZMlw9h8lGnac7dAx
            z+sBPRJ5mg+RmeuUFaXxaNAdo2hRX2agZRRJ5TxKtOglVM7mnxnlduoaJtKhawfu
            yxCuKFlEfDbw7JrSNFBz7e8YZgKPZJfbsfWzhWEBJg8DoUOP8fayp016r8tfpRE/
            eKzQxGJdwBVUSzlayHMuJ5d/s4T3vKt/8riu71AA7Pi3eJB9QL6GjrUhec5Fe5F7
            Ph2zrrm0wFHJbRRetCuck6AFNyX5QHtCjiRRDy8DgSRgWPWIp66o0DTGvKR2Y2we
            fWDl4HW098E0wV03DsQMuJwSLQ==
            -----END CERTIFICATE-----
          etcd-server: |
            -----BEGIN CERTIFICATE-----
            MIIDPTCCAiWgAwIBAgIIDHaS9FBLmhQwDQYJKoZIhvcNAQELBQAwEjEQMA4GA1UE
            AxMHZXRjZC1jYTAeFw0yNjEyMzExNjU4MzNaFw0yNzEyMzExNzAzMzNaMA4xDDAK
            BgNVBAMTA2NwMjCCASIwDQYJKoZIhvcNAQEBBQADggEPADCCAQoCggEBAK9KLDNg
            7VpbdQjK0lhLtwRzC02Lj4htjFi7faMmYERsn/k1ObWqDT3nydiR9mJIpnAzScBc
            A0mQU6Q4y4PXjYaad2KwfvoPOwUF1tFicbNDqFO8CrQAHSxkABptyyqKVKSo90xC
            Mnftrk0PZ4oss/arUxdYzWh2jFcOvFeCf9nLmswbjASQ2BNGyVN6yvs06HJbk8u/
            SssyLwuk3gjFRsCG1SQNw+5hy3FvMqlml6QpqiqOmkFDhidYsXCvgAQUvz8VuPlw
            lXEfgrFuxEBQGJjPPq0oBTvTIGc9QMeBxSnc2pAh4mL1Gt8qhzlnAxE+LnFKnzZg
            fXfKkkf+WfW3aVECAwEAAaOBmjCBlzAOBgNVHQ8BAf8EBAMCBaAwHQYDVR0lBBYw
            FAYIKwYBBQUHAwEGCCsGAQUFBwMCMAwGA1UdEwEB/wQCMAAwHwYDVR0jBBgwFoAU
            a8efrpqGIo1SPk0zkCMqSwLCbbgwNwYDVR0RBDAwLoIDY3Aygglsb2NhbGhvc3SH
            BMAAAgyHBH8AAAGHEAAAAAAAAAAAAAAAAAAAAAEwDQYJKoZIhvcNAQELBQADggEB
            AH5cft4zn4ni36ktv5q1sceQtOgJy/izSto22xrEC6EDhysL/Ekp0jkKjBaCpl5H
            /W5f2Cbl17C6RA+qrm4dX+MykkaflajEf75bhZYm70y5uE+qDCon7BbD4DjPJ3S6
            tFw2Ar+wB/rtskKWUQt+oFVWZefT0ZWeF0Ropni6y7ICyPucL8t2Ig8H7LFKYDA2
            nW1MZrTjCa2FEvrJr8pZkuhlCIVUZEOJAp/XHNoDPSw4uRs1J3m7NdcxUm2yaD0E
            SWeEF/eXn6KTTLpaubc6bQ692Iqmn49lFmX9D+4Q/yrcl13pPwp6udo9Uvzr198r
            FG7tAbnf9n1NDf355okCZNA=
            -----END CERTIFICATE-----
          etcd-peer: |
            -----BEGIN CERTIFICATE-----
            MIIDPTCCAiWgAwIBAgIIGfoMphfUWKUwDQYJKoZIhvcNAQELBQAwEjEQMA4GA1UE
            AxMHZXRjZC1jYTAeFw0yNjEyMzExNjU4MzNaFw0yNzEyMzExNzAzMzNaMA4xDDAK
            BgNVBAMTA2NwMjCCASIwDQYJKoZIhvcNAQEBBQADggEPADCCAQoCggEBAKhXHaXe
            KmYL8vutfhIR9Ym0l+CaWQjphYaaKd9kAMEGRBAYF7BIjhcklWVmr1NfydYvKQwh
            5bCVKUPdeMAmpPdWaXTCwSunTPMelEXeH5c7p0/MallKRPnOyZyCXL2N49/C1Iye
            3rPZhdk/HB62aq6B970fpisY5+rnkmswiP7D7uRa0VJKnm/cZztsRxJ9YrTjc4xq
            lr30dzl56aVVXUDP6BDSkN+EeSumW5ndPUVhg0SlR8rNcsk9553AuF0x/k4PlH4A
            +oJ7+kcZQkEsDVEc5gzLP9/6oZEZHgxCRNw7BEE8TftjuObUmQwn1uQYeMhssziV
            y0ahF7hFbdQm8ksCAwEAAaOBmjCBlzAOBgNVHQ8BAf8EBAMCBaAwHQYDVR0lBBYw
            FAYIKwYBBQUHAwEGCCsGAQUFBwMCMAwGA1UdEwEB/wQCMAAwHwYDVR0jBBgwFoAU
            a8efrpqGIo1SPk0zkCMqSwLCbbgwNwYDVR0RBDAwLoIDY3Aygglsb2NhbGhvc3SH
            BMAAAgyHBH8AAAGHEAAAAAAAAAAAAAAAAAAAAAEwDQYJKoZIhvcNAQELBQADggEB
            AGGtQt2wL0Mma7gQrz298PGvh7tS1qokQAY5LGfePG6ndjccAPU1OL+7u0FU7qep
            XFkBcwUSJLuUt6XmMNGOxiyWqG5vo/NqbCpEoQb05r9O29Qv0jljKYCo9DG+Wmio
            JrToDe3+M+TdJvLzZ/QJ+UI25R8sCBRq2UOW2c0XeJ3Ee/kw+bC3BoDOrhG/G6gH
            bF3jTzpsSKr6/0Gg1yZN9VgMHThg6kMj6pKFBDpT3ebT1XYHyULfniPjTtwp4Cb8
            cRY+EdMBGPTrGCSiVC/UfBd29tayQOJ3kP1cE1R88PdZxlqo7H52MDIdPbpdz1D5
            VSgc0cEbrB9oRV2JoB3CLiE=
            -----END CERTIFICATE-----
          etcd-ca: *id010
          etcd-healthcheck-client: |
            -----BEGIN CERTIFICATE-----
            MIIDETCCAfmgAwIBAgIIfeUVdzpj+cgwDQYJKoZIhvcNAQELBQAwEjEQMA4GA1UE
            AxMHZXRjZC1jYTAeFw0yNjEyMzExNjU4MzNaFw0yNzEyMzExNzAzMzNaMCcxJTAj
            BgNVBAMTHGt1YmUtZXRjZC1oZWFsdGhjaGVjay1jbGllbnQwggEiMA0GCSqGSIb3
            DQEBAQUAA4IBDwAwggEKAoIBAQDvRykT/fYOPJska8uB/iChWPP7gNGNsB7grMkM
            P6CEK/tyVvQJ5q8vkv6P0X5qK+q6/Yc0l3zpssCL6Ikbm56w2qsIxB8uAKJhCxkA
            S8x5LMDa8RKT8CmMMP7JH+mHzILJ4UR5CFxnTd63TbcNzKKGoiA/c482/90PwyBJ
            X5I1fd6x1XhvmVnebtWJUYP54pfWpaSwzFDAM9qkbFEReRdzR4MUXYp7V+FUImCy
            KK93qMjKQAVb+kTTS/iLNDNpe6R879YOIfw+cLJfZKHPq3zv2vVI03CKBKjklAfZ
            xc40DKTOIcthhdh6vTco40l/xn5AGCw9uXEcn3dSYoTm4MhlAgMBAAGjVjBUMA4G
            A1UdDwEB/wQEAwIFoDATBgNVHSUEDDAKBggrBgEFBQcDAjAMBgNVHRMBAf8EAjAA
            MB8GA1UdIwQYMBaAFGvHn66ahiKNUj5NM5AjKksCwm24MA0GCSqGSIb3DQEBCwUA
            A4IBAQA5AxXbz3GSIths60NLgBsbweI5rsCX38LzeeWrI0RQ5N+n8cEkLpgCZEHn
            WcMXwXyLpbO9LfxfNjy4ggkz7P8PYOYEXOFow+ILeyLr/xxGMKbO1e/Afm0Wmn2P
            Ulrh4+1huzxLgySbykgNnqoa7gLPxc5LLaLE6mqfNt2X9kchCX7bC1lZnR64+L5U
            CpiCJKhc3TRGjgRDQJ1x5RH4GDwca9qkKsT6McG7bDZZYQqVMLSmtUwApZdBWPQN
            4Q9oS8J1qIKdx17s2fQTRjKnF9GrJXjUHgW8715EDV0p5wufSLZcUcr0/qgwk9VT
            fA6kFPZtmjdOxAnZsH9szNdfyDL7
            -----END CERTIFICATE-----
          admin.conf: |
            -----BEGIN CERTIFICATE-----
            MIIDKTCCAhGgAwIBAgIIB+c29Jca2DMwDQYJKoZIhvcNAQELBQAwFTETMBEGA1UE
            AxMKa3ViZXJuZXRlczAeFw0yNjEyMzExNjU4MzRaFw0yNzEyMzExNzAzMzRaMDwx
            HzAdBgNVBAoTFmt1YmVhZG06Y2x1c3Rlci1hZG1pbnMxGTAXBgNVBAMTEGt1YmVy
            bmV0ZXMtYWRtaW4wggEiMA0GCSqGSIb3DQEBAQUAA4IBDwAwggEKAoIBAQCq6vCc
            bq4NbzrECbJiFhuV0Z3FPF2nG0DOC4ork0qRwY6aaV+nQBM/7+ZqQ7J3qkIczHBe
            Dz5komsiJoeKsYa2tcSZWMHa3fXNKZFWj4NrACth/ihPMxHdpqSJahmzOXIFtGZM
            eTPWH2MiLMGXy1OHizr96Q/Kj2/AwYbaVwX6aXXFp+EPO5L1G5wVtfZa+iIvkPX7
            UQfo5pAH1zG27WhOWlxFJPQRJeuOrvTyo9CQgXExZSBdkQlRUOBVKYUi1fyal+Lj
            CESg0B5bWL3yszU0GI5zxsuwE7YjnvVDIjxPjAZLaxK/HS+DSv6rcsI1VUK9s6pO
            ponUgncmgana6UPXAgMBAAGjVjBUMA4GA1UdDwEB/wQEAwIFoDATBgNVHSUEDDAK
            BggrBgEFBQcDAjAMBgNVHRMBAf8EAjAAMB8GA1UdIwQYMBaAFPiyC5mIIVgft/Kl
            VWM5dOM+FKeSMA0GCSqGSIb3DQEBCwUAA4IBAQCrTWzOzPTbbQpFCgB/tv948oxH
            cqzQwGHVIfd9z79GKV+Bq5zbGoFirrlONH3f1z4IjLIjjHGzeMxalJLODme0tReZ
            EgWUM/uzp+WOKp/4OATSROQ14eY2aUyroUcF+EKeluw7tyh9D4jey3e16Ks50aVm
            NsI+1RspNVlzyKdGA359Twjht+fHJDifQYayv1yKBEQzpPq9Hf681WIU16ZUfsmT
            VEirXtZ6k7KP9F7UUmPhHu3tn5kAmKz2BKmSqmYs6IzsLWQB55WVcZrYi/JYzYHn
            kO+iOqKcBwx3Yy7vCOkJkfr1JGgdiLM44EFJd3E5Y4H+C4uMpLDLeq/54j7A
            -----END CERTIFICATE-----
          controller-manager.conf: |
            -----BEGIN CERTIFICATE-----
            MIIDFjCCAf6gAwIBAgIIK0wbvh4reqkwDQYJKoZIhvcNAQELBQAwFTETMBEGA1UE
            AxMKa3ViZXJuZXRlczAeFw0yNjEyMzExNjU4MzRaFw0yNzEyMzExNzAzMzRaMCkx
            JzAlBgNVBAMTHnN5c3RlbTprdWJlLWNvbnRyb2xsZXItbWFuYWdlcjCCASIwDQYJ
            KoZIhvcNAQEBBQADggEPADCCAQoCggEBAKWSfF3d1OtHwGOxFX2XoCM02BFylZDL
            nxYyA/0UeRyh/CQQEw94Ja+UUKJoT3cvFZ8XG1+lUK6DfloBUqSwt6h60de3b9Fn
            P9GBqn0GISX32NsUJxBptU1UXTKmkX+8QokuCxOog7mOyt0Onv4kRBDIuTFWneE5
            vD3XdESom8okGRTRL95Oui1oqAT7fORyaLv1zb4F5eIWVM3lkctxmt8dTjpA+7Ud
            y7Vyri3/AgbpX5mjAY2oBVVvWC2UVFXHGQYESc7/Q+4pIj3fKjVvTa4jqsG2bVmR
            gljUmgdqF/Qi3YJf4PzpuCWBJ+GqPuISspiT11WhrFoKVmEkCpCN4P0CAwEAAaNW
            MFQwDgYDVR0PAQH/BAQDAgWgMBMGA1UdJQQMMAoGCCsGAQUFBwMCMAwGA1UdEwEB
            /wQCMAAwHwYDVR0jBBgwFoAU+LILmYghWB+38qVVYzl04z4Up5IwDQYJKoZIhvcN
            AQELBQADggEBADE7F497a3A+Pqh+YqKkQUP5BgHzBA3ee4lWzfdLKqQbnCjn7rV1
            IC3a5mxG68kSEa1PMxOVvW7cg7AxMt8ZyrTVbWXvmvnZ4lHh708LNMEbK52sy5xw
            DJwzcv9+/3uXfut+hcjWoLKRiDEDklPZcNnfzrqe5uFvc3xASz6tXPQGieawfmkK
            Bicg2bIfsZ73ZO9V8O4sUnRZSWYBJw0oP0KVjQ1Yhe63JmVZ4mVNHzFrmOxNFPI0
            dRbuK+xGPmVxqNlxnC7pFUwYUpNJzPzTLhmAJBYFGmbizLFawPvvKg7Jc4q86TWv
            djPKlBK7Bc9pnBX5yREh0hdsbFVxWxpPlFo=
            -----END CERTIFICATE-----
          scheduler.conf: |
            -----BEGIN CERTIFICATE-----
            MIIDDTCCAfWgAwIBAgIIT5kWR9Hbzu0wDQYJKoZIhvcNAQELBQAwFTETMBEGA1UE
            AxMKa3ViZXJuZXRlczAeFw0yNjEyMzExNjU4MzRaFw0yNzEyMzExNzAzMzRaMCAx
            HjAcBgNVBAMTFXN5c3RlbTprdWJlLXNjaGVkdWxlcjCCASIwDQYJKoZIhvcNAQEB
            BQADggEPADCCAQoCggEBAMQ3Qq5NEUmfbCHCAr2GZnhCdfL5l3N4BQrQf8HwMkE2
            FHCb9+kDWLEfyf7cvlOoB7MMxlM8xyjeRZU14ld3C2x8iLs2v8i+iPTpROqSbg6Z
            g0klM0Pxozf+06KdlvxjK59CEk6VjF7zBaZYIEhCCD/U/D2MFTCwTZNId6ih2MJs
            F718Slopki9mWIuT3QfnPODJAK9dqE6Vj6fCHrEalpq3f01DsjcKoGQ2IpBcg61S
            4T2OWhEfPo+ihhwwF9HIAiIxaIjKSZO47MH+pUBEhxtTUqQ6YRPjYUcxrazhlyyG
            eIjMGu3VqXNk/VA2ZTO2avoxrEqErwSp9vZq1ttZfQECAwEAAaNWMFQwDgYDVR0P
            AQH/BAQDAgWgMBMGA1UdJQQMMAoGCCsGAQUFBwMCMAwGA1UdEwEB/wQCMAAwHwYD
            VR0jBBgwFoAU+LILmYghWB+38qVVYzl04z4Up5IwDQYJKoZIhvcNAQELBQADggEB
            AKvC0swCXi2XcOW2W/3Q2NUUAIf4eOIM/nhS8zr58amFMIOx4XPQwKVo2XcCOqN8
            THsQEseX+qKFZc3j0wlaEuKhZaVIs7YPVph2Z7SmCzF7+bSL07+4JfW4CPIYodpG
            BeM39dbsY8al8WtilMGAXtmah0W6K+ycaKaeyeTOCJkh8d98IfdIqI5Qh2q9QyVQ
            yWBBnf8ZcG/fVSZyqIL5AVs3supqGdo3kpSlJmWio4UMgRmBXLwBunIntgMz4hZ7
            sDOGnGfbTqmrVJRf6oHRgejmWXFS4mmujNiSliGYalyIUuWc7Ne8/2bdZSJhrY0A
            cTn8PDzAb/nSm5WxTt/e8OU=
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
            /etc/kubernetes/pki/sa.pub: [b35fbdf81e811be1]
            /etc/kubernetes/pki/sa.key: [b35fbdf81e811be1]
  cp3:
    groups: [kube_control_plane]
    variables:
      kubeadm_version: 1.34.3
      kubeadm_mirrors__lab:
        binaries: http://192.0.2.1/release
        packages: http://192.0.2.1
        helm: http://192.0.2.1/helm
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
        resolvConf: /etc/resolv.conf
      kubeadm_kube_proxy_configuration__lab:
        conntrack: {maxPerCore: 0, tcpEstablishedTimeout: 0s, tcpCloseWaitTimeout: 0s}
      kubeadm_cluster_configuration:
        apiServer:
          extraArgs: {event-ttl: 2h}
      kubeadm_pod_network: routed
      kubeadm_remove: cp1
    node_info:
      node:
        identity: {name: cp3, address: 192.0.2.13, port: 6443, cri_socket: 'unix:///run/containerd/containerd.sock'}
        hostname: cp3
        machine_id: 84e900be9e02414fa467310e396f7b94
        addresses: {192.0.2.13/24: eth0}
        virtual_addresses: {10.244.3.1/24: ballast0}
        selinux: false
        cgroup_v1: true
        free_bytes: 60205580288
        swap: false
        swap_at_boot: false
        kernel_shortcomings: []
        firewalls: {}
        drops_forwarded: false
        has_yaml: true
        foreign_python: ''
        cri_sockets: []
        programs: {kubeadm: 1.34.3, kubelet: 1.34.3, kubectl: 1.34.3}
        install_method: packages
        containerd:
          version: 1.7.24
          running: true
          config: *id007
          imports: {}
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
          patched: false
          layers:
          - [kubeadm_containerd_configuration__lab, 4e04189dcf8a4035]
          - [kubeadm_mirrors__lab, 6ccc0cf00c63282b]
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
            resolvConf: /etc/resolv.conf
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
            - [resolvConf]
          id: 8de6fbe2b51e939a64b645ccfd0f7d8321136de1225f032d2c89f455eda6dcb7
          authorities: [8de6fbe2b51e939a64b645ccfd0f7d8321136de1225f032d2c89f455eda6dcb7]
          cluster_name: ''
          unfinished: ''
          etcd_only: false
          maintenance: null
          maintained: []
          saved_before_upgrade: null
          saved_before_repair: null
          owed_hook: ''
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
          b35fbdf81e811be1: [kube-system/kube-proxy-6hczc]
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
          ended: [root@vm cluster c9b37ccb, root@vm cluster aae91347, root@vm backup 801e691f, root@vm restore 7bb1718a]
        busy: false
        resolves: true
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
          MIICXDCCAUSgAwIBAgIRAJqqfoc+hysWqIXfLjDcKvEwDQYJKoZIhvcNAQELBQAw
          FTETMBEGA1UEAxMKa3ViZXJuZXRlczAeFw0yNjEyMzExNjU2NTZaFw0yNzEyMzEx
          NjU2NTZaMDExFTATBgNVBAoTDHN5c3RlbTpub2RlczEYMBYGA1UEAxMPc3lzdGVt
          Om5vZGU6Y3AzMFkwEwYHKoZIzj0CAQYIKoZIzj0DAQcDQgAEaeHXNMXoFDErs94t
          dlHKPaHK1aHl8A40s2bd/uAouDXcaJuDT67tVWw36WoA26jANGqwbiJVDNB0+UHk
          RVnGBKNWMFQwDgYDVR0PAQH/BAQDAgeAMBMGA1UdJQQMMAoGCCsGAQUFBwMCMAwG
          A1UdEwEB/wQCMAAwHwYDVR0jBBgwFoAU+LILmYghWB+38qVVYzl04z4Up5IwDQYJ
          KoZIhvcNAQELBQADggEBACCqBZowMyL4iXTa7WcBblzVMDHxL4AAyXLT2sBupyYV
          /0BwpU1TAm8nwY0mY2YUXQ9JzyBAB8lhTmmLryVXFmS8YdsMPZeMiz/s6FnG5xnG
          vtoxlsswFwwOyapVffdP7sQVd/wSmry7VjipAp7zgXPFSGnlCV6QTsQMETliV2Oj
          25uN2558+ptOXRT9RL351Lo7ysNvFD6r+Jn/zeT6ezBfue0KBPZ/jOa6+oVQUGOr
          Go7XHabYOo61oPLL/g39CA8YTWsZhtDk8fixpMoqEWMfAhx3augB9vtq3DjI23Pv
          LpRhSpFyYNSiqNRc0kXV6ubF9ejWT4D0w4a8H5lUI/Y=
          -----END CERTIFICATE-----
        kubelet_serving_certificate: ''
        certificates:
          apiserver-kubelet-client: |
            -----BEGIN CERTIFICATE-----
            MIIDNjCCAh6gAwIBAgIIAfqBWom+/dIwDQYJKoZIhvcNAQELBQAwFTETMBEGA1UE
            AxMKa3ViZXJuZXRlczAeFw0yNjEyMzExNjU5MTZaFw0yNzEyMzExNzA0MTZaMEkx
            HzAdBgNVBAoTFmt1YmVhZG06Y2x1c3Rlci1hZG1pbnMxJjAkBgNVBAMTHWt1YmUt
            YXBpc2VydmVyLWt1YmVsZXQtY2xpZW50MIIBIjANBgkqhkiG9w0BAQEFAAOCAQ8A
            MIIBCgKCAQEAw2aTEVkSepr3iyIQLYdkOUaQDB72WH2jZIeMxAzz84lyKuWWJJUF
            cWkJ62VABhtpBU33RowY/WMOLvUuG/QfyHze3zsHE4lHV57ZXlWi/xtmDHLiNJTk
            0p/tkPZwnmnsmoKmJBNSKmlsJ9+OEuebcqFN3aStJBkYdVHKuu+QAQB7Bdz7XEWw
            eDJOj4KdLdoqDODl6i2dGq30lhOQZq8KFX7CC3n0WHVMYuMyvYKi0DAHk5k7Ckv3
            RVTusb9GiBhl9QUqJHaHHfth8IZBV5Cs7TbJhp7f3FXcakgUSyvfCDh+iDKZuoUZ
            Srgvj/XcewRGMqol216hLb0WfIXqXzmzQQIDAQABo1YwVDAOBgNVHQ8BAf8EBAMC
            BaAwEwYDVR0lBAwwCgYIKwYBBQUHAwIwDAYDVR0TAQH/BAIwADAfBgNVHSMEGDAW
            gBT4sguZiCFYH7fypVVjOXTjPhSnkjANBgkqhkiG9w0BAQsFAAOCAQEADDHmJbAm
            wKtCiWoaOo/6S7Ft6+k2rjPH24epgb6H5EpII7LprOicEjJidcoGaMDThivBrkgM
            PCmuP/TvaRLwjkxf+bGFDnpYECKvYduqI3truq1DQcMUQRQTXbLWwCfSFrtAa1V1
            5h1BCUemdh3WKXJg49i51+6nQAjIpboTJumCn/IzhCOJm4x5HdHw/xOaCXhFUZcy
            XztMnCCVMUabzd6INWEOiqyslzVeaOu8xrHTgN0ubAGSJXL5G2p7cZrP5j/XJPxL
            TsW20q7lXUvE5zDHs4cvjoqhlZ5DE2dHW1AtaKJddUIy2I8piv5GlnsQziK1MnWh
            0bZwVVbqtkZFXw==
            -----END CERTIFICATE-----
          apiserver: |
            -----BEGIN CERTIFICATE-----
            MIIDiDCCAnCgAwIBAgIIH09+Gpq/rqAwDQYJKoZIhvcNAQELBQAwFTETMBEGA1UE
            AxMKa3ViZXJuZXRlczAeFw0yNjEyMzExNjU5MTZaFw0yNzEyMzExNzA0MTZaMBkx
            FzAVBgNVBAMTDmt1YmUtYXBpc2VydmVyMIIBIjANBgkqhkiG9w0BAQEFAAOCAQ8A
            MIIBCgKCAQEApPjZ/X+JepygfcXL9OsYjt0YdhHKQclbG4N17+fikvu9GC6FEYX4
            Abp/kUvU/yPdRlE/t2sJavFZS5jiZEPlc+st4wpanIGYG3DLFOA9uunbehdEFeKf
            f1BVgI4PK20qGeqD28VzW9IQEP8UJx/XGg2Nqfv4WCHlvMVi2eIhzuGVRtI37cgT
            +YTTn+s9jrb/ijuco+NaJqdCjj0Qa3a11vLp9oymLKZ2qcNxeGz65v2qw11jg94k
            VGxmDmPvMCIcSHPxtkKnbUsmSxrFBxRv7n+Gu0Hu1p8fnV1xSqRZRzMirPzlGb0H
            dVir+u0+gDzenXdDZZBZvLJFua19DFDGsQIDAQABo4HXMIHUMA4GA1UdDwEB/wQE
            AwIFoDATBgNVHSUEDDAKBggrBgEFBQcDATAMBgNVHRMBAf8EAjAAMB8GA1UdIwQY
            MBaAFPiyC5mIIVgft/KlVWM5dOM+FKeSMH4GA1UdEQR3MHWCA2NwM4IKa3ViZXJu
            ZXRlc4ISa3ViZXJuZXRlcy5kZWZhdWx0ghZrdWJlcm5ldGVzLmRlZmF1bHQuc3Zj
            giRrdWJlcm5ldGVzLmRlZmF1bHQuc3ZjLmNsdXN0ZXIubG9jYWyHBApgAAGHBMAA
            Ag2HBH8AAAEwDQYJKoZIhvcNAQELBQADggEBAG8YibqXHm8Z9rUFsl+cfnsHc5h5
            Wl98HuhSv9qv00kfUoEvMRzkFVS1y7qVp6ek+grjHU87uNuZ0dQIoNBaLlQGY6b3
            ZFAJaCFDxj4HX2HekzokFFSWDJGT+8hQk5WOWnRCtTBuxl1ayQSzy71xpZ8RSPir
            qIiinB0obFi5P+avqegmSatj/keBQ+UxBcj5WjOquM8EK5PPkzTnyXdWxb1zp28a
            GDpq7Az/pD6d3C2HTVtBy8b29jffJtqEZMq/7VeZoV5M6FTwSS5C5eVUNqjIPMF5
            QRTbP5HELSmpjfFG86+yQhHoBDFNONV2q01eWNSVrysKcHcKE10gKvLYrg8=
            -----END CERTIFICATE-----
          front-proxy-ca: *id009
          front-proxy-client: |
            -----BEGIN CERTIFICATE-----
            MIIDDjCCAfagAwIBAgIId8DIEhOqgvgwDQYJKoZIhvcNAQELBQAwGTEXMBUGA1UE
            AxMOZnJvbnQtcHJveHktY2EwHhcNMjYxMjMxMTY1OTE3WhcNMjcxMjMxMTcwNDE3
            WjAdMRswGQYDVQQDExJmcm9udC1wcm94eS1jbGllbnQwggEiMA0GCSqGSIb3DQEB
            AQUAA4IBDwAwggEKAoIBAQCtPM0Ifpc46kMqtsRqmBIiJXJr3J+fU1H9WLBaVBJN
            UrZFdX0f57jns7cyfQgK9TbLAdxHP1Pax/xE2FtoCcyrm4S6/zC1Mwb60Fk0QMw9
            wXLyk/E+269ppn/OauEaulnmH8qnACI/18toTFf+XQmTKkx8hN9zpZbHLhdE8EWR
            kY0jvHrs3a5LWg3Yezq0wPNcuKdh2qvVrmJI9D/vNdkSykabH+NYIqhmoCGtHL5b
            U9BjedxLH8M96DCJial9p8eERCrjgbK34h3r9FOS38DVjJGyU7ii7PFAK+TxlsRe
            0ZyGOIH3eGq90ciSvpsPRwR7YpbLsJUW78c0WhJTa0kRAgMBAAGjVjBUMA4GA1Ud
            DwEB/wQEAwIFoDATBgNVHSUEDDAKBggrBgEFBQcDAjAMBgNVHRMBAf8EAjAAMB8G
            A1UdIwQYMBaAFILpmkHB9tYBxuJaZkpMQSr2ApEuMA0GCSqGSIb3DQEBCwUAA4IB
            AQBgZJCXy6T0FNKRVqyJ4sE0jBwt1vRjvREq/e72rG/w+/D+IMP2kOpzOpKr5DPN
            OtJQWFUyqBVxCCXrloib52R/Lnx55421s4D6zrVDBdfPpnRUV/xPl+SmRf7nBGx+
            UIeoWnxG/BRcttkvwLzWQUu+i6Vxhe16GGkpEsOjkL/NW3Bd3JKymlK+vsFseXAa
            Vh1IBFqC1pzz4md1myS3umxd9jwEWGoPMmm5gKEsoAxHIQuuE8vMAmvz3/6jX5Wd
            5quaJCm3Je4fUPBXjNl5IqJqSdSFP2hMThRY9Wl70mGFwaZ0EoOnA35x40LT88fx
            l+wfGqbUubr55OP4y0ViLTxE
            -----END CERTIFICATE-----
          ca: *id001
          apiserver-etcd-client: |
            -----BEGIN CERTIFICATE-----
            MIIDDzCCAfegAwIBAgIIbPACjsefXZUwDQYJKoZIhvcNAQELBQAwEjEQMA4GA1UE
            AxMHZXRjZC1jYTAeFw0yNjEyMzExNjU5MTZaFw0yNzEyMzExNzA0MTZaMCUxIzAh
            BgNVBAMTGmt1YmUtYXBpc2VydmVyLWV0Y2QtY2xpZW50MIIBIjANBgkqhkiG9w0B
            AQEFAAOCAQ8AMIIBCgKCAQEAt4x/RbY9oEkUsL96cBNmFCTC3+EvbSWPNkzJqMgO
            lCQMeSJhMeZbJQweCBu6MeHzl4pwBSyTdnsl47LEDjOABtpQHTioa9eq3zoeZzs/
            2uI4/zdJtRGW/m3rLbpSCMqMc0F5KDXBxoa0o9YL4qhz5lzmLAqykD6+UDVh1exk
            4aSjb64c4NmgXMZ9kbnp4a7lksSKHqCjF8ZPjh1MQp/qaxKkLV1rxhmU336CYnKA
            7NdIjabeVItlCbOA0mzry9sEA0BNRSqfUwXupj64sLF8gt/p4wIYgmYCDrZDumCa
            tK4uJznmsieeiAlM7A2dfB/vgSmKMbYFBcwHsx3oeKBzjwIDAQABo1YwVDAOBgNV
            HQ8BAf8EBAMCBaAwEwYDVR0lBAwwCgYIKwYBBQUHAwIwDAYDVR0TAQH/BAIwADAf
            BgNVHSMEGDAWgBRrx5+umoYijVI+TTOQIypLAsJtuDANBgkqhkiG9w0BAQsFAAOC
            AQEACUx1XJMeiYzO/xyXbXFGf4Tgir66KR6mHTznwfqb1NICS2oMFWHcUau4lQKJ
            UskrogFvjQd2Hkn8GFanyJV/x54GNFjeJWtxWn1ETV6+LrIyG2He1qAFrl31Y/LK
            YGZ/Pntl2hTy6baPaXeftUj2KLF6B+QTHP6Iy76j3B70GjReJckEC25I3/Y2jA9H
            VIJ2NzRien7sDe0lIUfTRwv9fAEf/zfRsaWqW14D2Hn6dTBLbdJld+WmW4QVGzqd
            u7VINzaWQFAhm90+ChIEbHNSF/NrtYrW2CTnN08jmQAHvblc9jrfPxJjBI3QEDr9
            rFFl3dcdxtWoZwG4k8RNs4e5nA==
            -----END CERTIFICATE-----
          etcd-server: |
            -----BEGIN CERTIFICATE-----
            MIIDPTCCAiWgAwIBAgIIS0eUlFFZSEAwDQYJKoZIhvcNAQELBQAwEjEQMA4GA1UE
            AxMHZXRjZC1jYTAeFw0yNjEyMzExNjU5MTdaFw0yNzEyMzExNzA0MTdaMA4xDDAK
            BgNVBAMTA2NwMzCCASIwDQYJKoZIhvcNAQEBBQADggEPADCCAQoCggEBAOmK3S9n
            8ptfho0vMNOVT5td9fSznPvn0Dl+jW6x7BnzF/LYLTqog6jn47MnBo4EexbT5lUE
            /VzHGTpSfbXboTBDKOi0FUDy7N8f7ZATA/7MNYH3GT79ZnG98LAc2WsHTUI+yO+C
            mfyQS6UZ/rQsjnaeuik3VrAE6nA6c2Qy/BilWyrWD5WSa3B46JapM7BODuhVf0gW
            yHS0tsoiX1uhm5b3CbD5U/R+TASy7vPqGEiOBfAOdpAJRisLAWnUA80wi5+TxIXq
            GYi7wSg6vMVkJE9SwK+oaz1Zf7rXgu/y7qmFkaneMiwJm/q9JgGDMLDOvIvth3s5
            wWoWcgJ8Ocu+JNcCAwEAAaOBmjCBlzAOBgNVHQ8BAf8EBAMCBaAwHQYDVR0lBBYw
            FAYIKwYBBQUHAwEGCCsGAQUFBwMCMAwGA1UdEwEB/wQCMAAwHwYDVR0jBBgwFoAU
            a8efrpqGIo1SPk0zkCMqSwLCbbgwNwYDVR0RBDAwLoIDY3Azgglsb2NhbGhvc3SH
            BMAAAg2HBH8AAAGHEAAAAAAAAAAAAAAAAAAAAAEwDQYJKoZIhvcNAQELBQADggEB
            AKvt+yA79/YQb5y3ZQ9C3guOsWgebBD6NBUif1WUgQhNlyWXGpbeRaoRa+LfNZDH
            DkftAnl4mPY/9KIIiDzLoxk+/ftdsTBchQHTVJFf/hA2+zuizPO70+3ElfpYjE8g
            gUjBE3E6TdfzAUCOtgEEeVWxv8odxU24+tQlLb+Mgynm33PBHKX1eeYRC1fdAAYI
            BaL8xa4tRPTh/AkMr7Oe4gZooQxwpTRSKazoZgiG1STKnnc2fq6imoFSjeOyeMT/
            Kpg7CC6sOAxcV4Zg6K87mNarFYTCxYTGHbLCeu4Fb35E376DaV//8BUFB4DJY076
            2V8HPe6HeB0RjkgP5Qkq5yI=
            -----END CERTIFICATE-----
          etcd-peer: |
            -----BEGIN CERTIFICATE-----
            MIIDPTCCAiWgAwIBAgIId0g0BKCLkzwwDQYJKoZIhvcNAQELBQAwEjEQMA4GA1UE
            AxMHZXRjZC1jYTAeFw0yNjEyMzExNjU5MTZaFw0yNzEyMzExNzA0MTZaMA4xDDAK
            BgNVBAMTA2NwMzCCASIwDQYJKoZIhvcNAQEBBQADggEPADCCAQoCggEBANKMni1d
            K5iXqP2Y9Z5HXgEqaAiMXMwwMI31MTSp4eSYNGr/+eZ4XVGLaD4u38H/7od7Pp6x
            Ja46/nS9Dkag02ppV3AwcA38Z9Bgr459s3HkB5rBB+QjYnSdP6jRuutHc8l66xy1
            TpbcZz0XnLzy5BGVYx13oi6zCA2QgrFkr+XkhoDktoAlfKs64HhGyDhYPTj+m75u
            GF8Idey+5my7aakI2V5/NZVXoaf/lfctgpcy82Z8VPmkYc8dJD2BjjCA85oeHNOc
            CYr0QXjumTa5pGiJuKPZ5Gb+3uOwjBhCRFa3n7cNxteho6sULWCjiuZASAa+cC4F
            GBpwYZ6rjpqZ+w0CAwEAAaOBmjCBlzAOBgNVHQ8BAf8EBAMCBaAwHQYDVR0lBBYw
            FAYIKwYBBQUHAwEGCCsGAQUFBwMCMAwGA1UdEwEB/wQCMAAwHwYDVR0jBBgwFoAU
            a8efrpqGIo1SPk0zkCMqSwLCbbgwNwYDVR0RBDAwLoIDY3Azgglsb2NhbGhvc3SH
            BMAAAg2HBH8AAAGHEAAAAAAAAAAAAAAAAAAAAAEwDQYJKoZIhvcNAQELBQADggEB
            AEHsmtCB6YyeY48H98M42i8e9NtfnxlfbsicRuVk9z9IgMGf8VvVIrjIHlKP7bAg
            7nKOepWifzK8D10TNYqUTVP2ix0Ktimr9Ou99fvBo9LXZNmYIF31hGOtRXxVqyRE
            KVOyrx7sVmYEBPJ1mXxXoAUTsrw0GHN7Wy9+6CctP+T+a+9p7llOeFo69iM2Y0Gz
            v6oi6ZBaXP4OTqO+ccBFPaN4hKRdKKggjQp6Vvu1VbEjd07oxwJPkMChualDIfTy
            s5gPQI6aH1kqNRXR5hXKgGGmDvKSVTmU2bpW6MTDKRu+uroUxBRypLCnuwb8ThZ9
            3JFCJpQj/zuOelprZ4QQPs8=
            -----END CERTIFICATE-----
          etcd-ca: *id010
          etcd-healthcheck-client: |
            -----BEGIN CERTIFICATE-----
            MIIDETCCAfmgAwIBAgIIXsgxQOApdpEwDQYJKoZIhvcNAQELBQAwEjEQMA4GA1UE
            AxMHZXRjZC1jYTAeFw0yNjEyMzExNjU5MTZaFw0yNzEyMzExNzA0MTZaMCcxJTAj
            BgNVBAMTHGt1YmUtZXRjZC1oZWFsdGhjaGVjay1jbGllbnQwggEiMA0GCSqGSIb3
            DQEBAQUAA4IBDwAwggEKAoIBAQC/KxR2DJ2coT2oso1Y/yEB3SWoHZcOBIhYRrHE
            8DJMS91NV9erCXAptYQYW9TlM1lwJPJT6PJvKwwJm1cOf0i411TXpC4gEVfDhTb/
            3WPNvnOzXICWZgvq2OPdK9YH+lS2f5+qM550PtQJkmvTlVUxE9OWJgAPGGmOFmbX
            KtONMqnvlGUdze0ncDrC1RvnRX7wGEe/Rws54ZpnTXWmS5bJngBBS/HKDDaTOV4r
            GcUQu4pDx/9t0pGAoCg5tvhKm5aqciXQtBZrbkY/UMpdFg8SkhjmtCUOt1pAYxaz
            gaMPQCULvU6evLsWVB1ESGChOw8kzte+Sd9a53gkDEBeeUrFAgMBAAGjVjBUMA4G
            A1UdDwEB/wQEAwIFoDATBgNVHSUEDDAKBggrBgEFBQcDAjAMBgNVHRMBAf8EAjAA
            MB8GA1UdIwQYMBaAFGvHn66ahiKNUj5NM5AjKksCwm24MA0GCSqGSIb3DQEBCwUA
            A4IBAQB2VGl4lzEzFEGc+fY9+F7Nb4Zqy4fjZ1XhbG+vEnI+XCuZBtuJIgZaCecS
            NRBOwZNtBogY0cSvSWA/8JYfkSKqPGo1X9b+rfiko4HNZHRAcwQU3OFYNbjENUHC
            XsyFpQa4cEU0KM9Ekxw2xUguvdH2PBQ4FXE995O/AmBDEDx4X0SbwBMq5jOEeAzJ
            v0CXfo2ssI4ph3OF5iwNM4jiTpiG+td6Y2CTHPqg1GGmaD3gTdMBOwIlaz4ZCpel
            +fnK20utZRJrbgzB6mYfI541hZx7E1VaJ1o7vsDp7bsC2By93VsnIfWdHp+MzVoR
            e1oXrHID3j747ARBJ2h/ZRYfqF2M
            -----END CERTIFICATE-----
          admin.conf: |
            -----BEGIN CERTIFICATE-----
            MIIDKTCCAhGgAwIBAgIIS3G6DnIqHN8wDQYJKoZIhvcNAQELBQAwFTETMBEGA1UE
            AxMKa3ViZXJuZXRlczAeFw0yNjEyMzExNjU5MTdaFw0yNzEyMzExNzA0MTdaMDwx
            HzAdBgNVBAoTFmt1YmVhZG06Y2x1c3Rlci1hZG1pbnMxGTAXBgNVBAMTEGt1YmVy
            bmV0ZXMtYWRtaW4wggEiMA0GCSqGSIb3DQEBAQUAA4IBDwAwggEKAoIBAQDVaE2w
            WntsBbASuDRuOppRxy+L2LacedFPBkeXKOgtwsX0sAOlo4kYSMRZKI1YkFPhTQWm
            qAmTzuc373uKpFDGsBoHgXeZeUu0uTuBYVpLgH8eoMIcvXjbQ6ur2L5F3WNuUAdq
            kjcJva06BfHNiVxkR3Me9F0ewQHXWRp1m+CErFcuSBs9MlRC89fK33S32Ub4m/l0
            vzbGyejucsz8YfOXXo7fo64r4qiT8kC5906RLHMBH4DGi9xNJwKnhQ29LUD/9Bct
            +elj8YDfxSkGMl1H8Z5T8elXVj/lW7Gj1roBMq1USy60wuO1TgXlEh/Zq+ZXiXSI
            8jNX/F7X5jjH7O5zAgMBAAGjVjBUMA4GA1UdDwEB/wQEAwIFoDATBgNVHSUEDDAK
            BggrBgEFBQcDAjAMBgNVHRMBAf8EAjAAMB8GA1UdIwQYMBaAFPiyC5mIIVgft/Kl
            VWM5dOM+FKeSMA0GCSqGSIb3DQEBCwUAA4IBAQBAnzp4g3IZzLTq8jGV5G1moB83
            E6R8kq8Q24IJYcfiodBu8QP5ElR83oqZYvPs1oMzRoYj8OLJLZSc08DbFS1zvzbb
            pRFdV/BgbG0W3W1FgglCnrBHyr3PJA6ATzF11vQTsWcBlrDdILnCot/TKaqfMcK0
            xofo5rpyrPkqNbsPCLHUxy+h34aD/0FxywHcPpRDUbS9L9AcsApXpEYQ6BaDfjDy
            r1Lifo/HoPE1mdCn6Kl/sT7Nc1O8GIydLQcG9hVCzbInrrniZuANGfQYgbX+x9Ke
            ursE6qBAJ/s2lX402/j2KgLKtNwgzEiSf3p7OtfEjKZfQJ3IFHBiJmwct2QO
            -----END CERTIFICATE-----
          controller-manager.conf: |
            -----BEGIN CERTIFICATE-----
            MIIDFjCCAf6gAwIBAgIIU4sD+VhvwlwwDQYJKoZIhvcNAQELBQAwFTETMBEGA1UE
            AxMKa3ViZXJuZXRlczAeFw0yNjEyMzExNjU5MTdaFw0yNzEyMzExNzA0MTdaMCkx
            JzAlBgNVBAMTHnN5c3RlbTprdWJlLWNvbnRyb2xsZXItbWFuYWdlcjCCASIwDQYJ
            KoZIhvcNAQEBBQADggEPADCCAQoCggEBAMTI4Hl+GiuRe92XH4vpz+YFcdsso0sZ
            GJIVO0qin0I8JfDH5uYY4KNhh+3VZ4WHVs0oBM8rlsMdkn6NSflaiR6AMwq+LmV2
            sGHqcip7zl+OEoJiGIfMfVB2zUJVY9rqr2y7tQ3iggSlBCe4GwS7Rjgnji/92X/9
            Pw20ZXDLEw5eWVvFLX74/kHdxq9ABGIchp297U5k5NXK6hE1v+ey9mU0wb4Rvowo
            xYex0W09neWA1+zItkAuMOaJsjgMFjSiDZclzzG8lOeLGi1ukSxhnpDaRNV7f+U2
            Pe+PFFud6uW57OInkhdy/nUZbvz9ueJUp5LqwsvTb9E2SQlsq4JkiccCAwEAAaNW
            MFQwDgYDVR0PAQH/BAQDAgWgMBMGA1UdJQQMMAoGCCsGAQUFBwMCMAwGA1UdEwEB
            /wQCMAAwHwYDVR0jBBgwFoAU+LILmYghWB+38qVVYzl04z4Up5IwDQYJKoZIhvcN
            AQELBQADggEBAESxPM/JqVzSfkt/tUKz3Rpt5tGk+Bukc+l3Bdq8vXPCoCpGATnG
            O942SUi4xs8JcNEn5bAW/1hfGHcRPLNCY/aPd/vgOTplXP/5o+aX9bhCAqYU55xD
            saPG4f3MA+IAJq6c7/+AbA9a1fYOFDvfeUwFbTBeGU6TLtRhFog93rY2F/8YVViN
            OpfjyCl945ewho4kqshOqOFxAQnfaqIkbnECXgVXaGdQJPuczv3ClWyE42ZHxLQg
            Ir9O6urn4go9EXYDqKrX/Vh735+cEAC1UL5rlj99fXGv52kZqvtz8EEXzYx8Bl7X
            qAb5iUVc0dTYT4tCMakqNe1AwM5w/wJ6mec=
            -----END CERTIFICATE-----
          scheduler.conf: |
            -----BEGIN CERTIFICATE-----
            MIIDDTCCAfWgAwIBAgIIVK01Ho9MznowDQYJKoZIhvcNAQELBQAwFTETMBEGA1UE
            AxMKa3ViZXJuZXRlczAeFw0yNjEyMzExNjU5MTdaFw0yNzEyMzExNzA0MTdaMCAx
            HjAcBgNVBAMTFXN5c3RlbTprdWJlLXNjaGVkdWxlcjCCASIwDQYJKoZIhvcNAQEB
            BQADggEPADCCAQoCggEBAPBT3MXjwg+2w6kRe2WNZURcguDkcOwBM8Q7Ue73Dm8+
            ba6I20fL7/nbitvsbHON2RiViNDQ+SZCUvNl2HO0eAv4YTsxQZwofREAYwU1ChB1
            EWqoCf6QpQGwD9rmuyTxFY/1NN6TDcc5RuN1CXaB8r0kel8e10FiKFz7vN0Wq3fq
            v289hO7LPPo10KlUe+xGlRSn65fBN/X1oLUB4Ue89nUiL6FqAjLefVwn2q38RX9n
            GNg+uplkF4A7XQoMKrhWcbxdwTnjK94A2yzHLgvRal+Ez2sXFkba5sKlK8eaejHo
            fjKWOTjjMnuxskUmDgaYlI/rd6wEdjOFgg+BP8/1EWUCAwEAAaNWMFQwDgYDVR0P
            AQH/BAQDAgWgMBMGA1UdJQQMMAoGCCsGAQUFBwMCMAwGA1UdEwEB/wQCMAAwHwYD
            VR0jBBgwFoAU+LILmYghWB+38qVVYzl04z4Up5IwDQYJKoZIhvcNAQELBQADggEB
            AKgS3r7O4TrvNhra6gxPcUjP5xsiYKlNK1MHMXbz7YtXjKGi+j0y4CGhiVk/3nLu
            ThaBzCKo6LENuGXAtfU55gy47JRRMHe3gKtEPPvakH0guuNRkQeEHJR52ubEJnV5
            3zf//32/8GMkNQ/V2LrDB7Gt1lJllGELdiBXJVhjCwRpSEqdIYcC03TrL4GVZ9x6
            SV1qNlGXF7CbNkhvUAYfbNL0UM+hpm15dL1V2V/x8SwqgwXRMQR0nlo+2zJ6BqRr
            e2JBu74XheW7nYfqw2fMfCX2rSde+rbUaOxCYrRa1XtsZNBuk53fiwqm2LtPjvCF
            80fXSP7jPQ11QCyPJUcZDQ8=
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
            /etc/kubernetes/pki/sa.pub: [b35fbdf81e811be1]
            /etc/kubernetes/pki/sa.key: [b35fbdf81e811be1]
  w1:
    groups: [kube_node]
    variables:
      kubeadm_version: 1.34.3
      kubeadm_mirrors__lab:
        binaries: http://192.0.2.1/release
        packages: http://192.0.2.1
        helm: http://192.0.2.1/helm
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
        resolvConf: /etc/resolv.conf
      kubeadm_kube_proxy_configuration__lab:
        conntrack: {maxPerCore: 0, tcpEstablishedTimeout: 0s, tcpCloseWaitTimeout: 0s}
      kubeadm_cluster_configuration:
        apiServer:
          extraArgs: {event-ttl: 2h}
      kubeadm_pod_network: routed
      kubeadm_remove: cp1
    node_info:
      node:
        identity: {name: w1, address: 192.0.2.101, port: 6443, cri_socket: 'unix:///run/containerd/containerd.sock'}
        hostname: w1
        machine_id: 9ccfc1f5c9944f01ae6cffa3433c0b56
        addresses: {192.0.2.101/24: eth0}
        virtual_addresses: {10.244.1.1/24: ballast0}
        selinux: false
        cgroup_v1: true
        free_bytes: 60205580288
        swap: false
        swap_at_boot: false
        kernel_shortcomings: []
        firewalls: {}
        drops_forwarded: false
        has_yaml: true
        foreign_python: ''
        cri_sockets: []
        programs: {kubeadm: 1.34.3, kubelet: 1.34.3, kubectl: 1.34.3}
        install_method: packages
        containerd:
          version: 1.7.24
          running: true
          config: *id007
          imports: {}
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
          patched: false
          layers:
          - [kubeadm_containerd_configuration__lab, 4e04189dcf8a4035]
          - [kubeadm_mirrors__lab, 6ccc0cf00c63282b]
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
            resolvConf: /etc/resolv.conf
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
            - [resolvConf]
          id: 8de6fbe2b51e939a64b645ccfd0f7d8321136de1225f032d2c89f455eda6dcb7
          authorities: [8de6fbe2b51e939a64b645ccfd0f7d8321136de1225f032d2c89f455eda6dcb7]
          cluster_name: ''
          unfinished: ''
          etcd_only: false
          maintenance: null
          maintained: []
          saved_before_upgrade: null
          saved_before_repair: null
          owed_hook: ''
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
          b35fbdf81e811be1: [default/client-dc78d7d6-sgd5n, default/server-f9fbc48f4-269fj, kube-system/kube-proxy-fgn5b]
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
          MIICWzCCAUOgAwIBAgIRAOwBhWOf5pvhb87qRKpQch8wDQYJKoZIhvcNAQELBQAw
          FTETMBEGA1UEAxMKa3ViZXJuZXRlczAeFw0yNjEyMzExNjUzMjJaFw0yNzEyMzEx
          NjUzMjJaMDAxFTATBgNVBAoTDHN5c3RlbTpub2RlczEXMBUGA1UEAxMOc3lzdGVt
          Om5vZGU6dzEwWTATBgcqhkjOPQIBBggqhkjOPQMBBwNCAARyFbb/cm1XU8yTObPU
          YtrKZrDNovmQ35Vx4YxgmK+YyK/2QyaRuR91KQ983g2Qgt/4ctuSWs2UMvZf2fL/
          +v6Mo1YwVDAOBgNVHQ8BAf8EBAMCB4AwEwYDVR0lBAwwCgYIKwYBBQUHAwIwDAYD
          VR0TAQH/BAIwADAfBgNVHSMEGDAWgBT4sguZiCFYH7fypVVjOXTjPhSnkjANBgkq
          hkiG9w0BAQsFAAOCAQEABzHsrmCxEcugZq9d5veCc988b21ZphSgiLQCHvlrNO/r
          N6VxxS+fieujUXkhNhBeGorak6HBK1NwKlO2I/5Hymer2s7g3WYbhSGRG+xiXA7N
          MD2xxnf3BzJO8AvIuZu0I/wmcLoyYKzRPgOCT7kPGbHwECZEK+9pbnA01pKisKQB
          TcS5wdPWWYiSHtUvqlg/+epiT932+DpZz6AqPkfLJJe/HM6VDBoko6tZ9L3G0Er8
          XzdX/pNJYCOXXMnrwBkCWhhr36mMTY8BeW99tH6sAsE4abhcBr/ML1vy9Qql4ZV8
          LToTiYMTOXxaJTTP75D96yvNomriatTLx3UMuI403A==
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
