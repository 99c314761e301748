cluster: kubernetes-8de6fbe2
plan:
- ['cp1: restart kube-apiserver (kube-apiserver --event-ttl changes)']
- ['cp1: write ConfigMap kubeadm-config']
- ['cp2: restart kube-apiserver (kube-apiserver --event-ttl changes)']
time: '2026-12-31T16:59:13+00:00'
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
      size: 1183744
      in_use: 1167360
      alarms: []
      hash: ''
      history: null
    - id: '8698671658293152575'
      name: cp2
      peer_url: https://192.0.2.12:2380
      learner: false
      healthy: true
      client_url: https://192.0.2.12:2379
      leader: false
      version: 3.5.16
      size: 1159168
      in_use: 1126400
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
    ca: &id002 |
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
        - [resolvConf]
      id: 8de6fbe2b51e939a64b645ccfd0f7d8321136de1225f032d2c89f455eda6dcb7
      authorities: [8de6fbe2b51e939a64b645ccfd0f7d8321136de1225f032d2c89f455eda6dcb7]
      name: ''
      secret_fields: []
      layers:
        cluster:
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
      restored: 0
      lagging_balancers: []
    nodes:
    - name: cp1
      uid: 82b76f97-ea6b-459b-b0fb-2d9b66ee0e79
      machine_id: fd75455de8f84467836e9415afbff56b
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
      uid: 5b32062e-2bf5-4da6-b9bd-0ae574e3f8ef
      machine_id: 98aaafd02460452e87c43aeac9d2afc9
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
      uid: 16396cb4-fbfc-4d5e-9ee5-0d8cc59ee430
      machine_id: 9ccfc1f5c9944f01ae6cffa3433c0b56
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
    node_info:
      node:
        identity: {name: cp1, address: 192.0.2.11, port: 6443, cri_socket: 'unix:///run/containerd/containerd.sock'}
        hostname: cp1
        machine_id: fd75455de8f84467836e9415afbff56b
        addresses: {192.0.2.11/24: eth0}
        virtual_addresses: {}
        selinux: false
        cgroup_v1: true
        free_bytes: 64670445568
        swap: false
        swap_at_boot: false
        kernel_shortcomings: []
        firewalls: {}
        drops_forwarded: false
        has_yaml: true
        foreign_python: ''
        cri_sockets: []
        programs: {kubeadm: 1.33.4, kubelet: 1.33.4, kubectl: 1.33.4}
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
          copies: []
          archives: []
          foreign_keys: []
          etcd_service: null
        kubelet_running: true
        kubelet_flags: {container-runtime-endpoint: 'unix:///run/containerd/containerd.sock', node-ip: 192.0.2.11, pod-infra-container-image: 'registry.k8s.io/pause:3.10'}
        foreign_kubelet_flags: {}
        kubelet_drop_ins: {}
        from_kubespray: false
        kubespray_balancer: ''
        servers: {admin.conf: 'https://127.0.0.1:7443', super-admin.conf: 'https://127.0.0.1:7443', controller-manager.conf: 'https://192.0.2.11:6443', scheduler.conf: 'https://192.0.2.11:6443', kubelet.conf: 'https://192.0.2.11:6443'}
        processes:
          etcd: [etcd, '--advertise-client-urls=https://192.0.2.11:2379', --cert-file=/etc/kubernetes/pki/etcd/server.crt, --client-cert-auth=true, --data-dir=/var/lib/etcd, --experimental-initial-corrupt-check=true, --experimental-watch-progress-notify-interval=5s, '--initial-advertise-peer-urls=https://192.0.2.11:2380', '--initial-cluster=cp1=https://192.0.2.11:2380', --key-file=/etc/kubernetes/pki/etcd/server.key, '--listen-client-urls=https://127.0.0.1:2379,https://192.0.2.11:2379', '--listen-metrics-urls=http://127.0.0.1:2381', '--listen-peer-urls=https://192.0.2.11:2380', --name=cp1, --peer-cert-file=/etc/kubernetes/pki/etcd/peer.crt, --peer-client-cert-auth=true, --peer-key-file=/etc/kubernetes/pki/etcd/peer.key, --peer-trusted-ca-file=/etc/kubernetes/pki/etcd/ca.crt, --snapshot-count=10000, --trusted-ca-file=/etc/kubernetes/pki/etcd/ca.crt]
          kube-scheduler: [kube-scheduler, --authentication-kubeconfig=/etc/kubernetes/scheduler.conf, --authorization-kubeconfig=/etc/kubernetes/scheduler.conf, --bind-address=127.0.0.1, --kubeconfig=/etc/kubernetes/scheduler.conf, --leader-elect=true]
          kube-apiserver: [kube-apiserver, --advertise-address=192.0.2.11, --allow-privileged=true, '--authorization-mode=Node,RBAC', --client-ca-file=/etc/kubernetes/pki/ca.crt, --enable-admission-plugins=NodeRestriction, --enable-bootstrap-token-auth=true, --etcd-cafile=/etc/kubernetes/pki/etcd/ca.crt, --etcd-certfile=/etc/kubernetes/pki/apiserver-etcd-client.crt, --etcd-keyfile=/etc/kubernetes/pki/apiserver-etcd-client.key, '--etcd-servers=https://127.0.0.1:2379', --kubelet-client-certificate=/etc/kubernetes/pki/apiserver-kubelet-client.crt, --kubelet-client-key=/etc/kubernetes/pki/apiserver-kubelet-client.key, '--kubelet-preferred-address-types=InternalIP,ExternalIP,Hostname', --proxy-client-cert-file=/etc/kubernetes/pki/front-proxy-client.crt, --proxy-client-key-file=/etc/kubernetes/pki/front-proxy-client.key, --requestheader-allowed-names=front-proxy-client, --requestheader-client-ca-file=/etc/kubernetes/pki/front-proxy-ca.crt, --requestheader-extra-headers-prefix=X-Remote-Extra-,
            --requestheader-group-headers=X-Remote-Group, --requestheader-username-headers=X-Remote-User, --secure-port=6443, '--service-account-issuer=https://kubernetes.default.svc.cluster.local', --service-account-key-file=/etc/kubernetes/pki/sa.pub, --service-account-signing-key-file=/etc/kubernetes/pki/sa.key, --service-cluster-ip-range=10.96.0.0/12, --tls-cert-file=/etc/kubernetes/pki/apiserver.crt, --tls-private-key-file=/etc/kubernetes/pki/apiserver.key]
          kube-controller-manager: [kube-controller-manager, --allocate-node-cidrs=true, --authentication-kubeconfig=/etc/kubernetes/controller-manager.conf, --authorization-kubeconfig=/etc/kubernetes/controller-manager.conf, --bind-address=127.0.0.1, --client-ca-file=/etc/kubernetes/pki/ca.crt, --cluster-cidr=10.244.0.0/16, --cluster-name=kubernetes, --cluster-signing-cert-file=/etc/kubernetes/pki/ca.crt, --cluster-signing-key-file=/etc/kubernetes/pki/ca.key, '--controllers=*,bootstrapsigner,tokencleaner', --kubeconfig=/etc/kubernetes/controller-manager.conf, --leader-elect=true, --requestheader-client-ca-file=/etc/kubernetes/pki/front-proxy-ca.crt, --root-ca-file=/etc/kubernetes/pki/ca.crt, --service-account-private-key-file=/etc/kubernetes/pki/sa.key, --service-cluster-ip-range=10.96.0.0/12, --use-service-account-credentials=true]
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
          patched: false
          layers:
          - [kubeadm_containerd_configuration__lab, 4e04189dcf8a4035]
          - [kubeadm_mirrors__lab, 6ccc0cf00c63282b]
          cluster:
            controlPlaneEndpoint: 127.0.0.1:7443
            etcd:
              local: {imageTag: 3.5.16-0}
            kubernetesVersion: v1.33.4
            networking: {podSubnet: 10.244.0.0/16}
          kubelet:
            evictionHard: {imagefs.available: 0%, nodefs.available: 0%, nodefs.inodesFree: 0%}
            imageGCHighThresholdPercent: 100
            resolvConf: /etc/resolv.conf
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
          b35fbdf81e811be1: [kube-system/kube-proxy-84xms]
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
          ended: [root@vm cluster 96d70c31]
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
        ca: *id002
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
            MIIDNjCCAh6gAwIBAgIIfMX/KwihxfcwDQYJKoZIhvcNAQELBQAwFTETMBEGA1UE
            AxMKa3ViZXJuZXRlczAeFw0yNjEyMzExNjUzMDNaFw0yNzEyMzExNjU4MDNaMEkx
            HzAdBgNVBAoTFmt1YmVhZG06Y2x1c3Rlci1hZG1pbnMxJjAkBgNVBAMTHWt1YmUt
            YXBpc2VydmVyLWt1YmVsZXQtY2xpZW50MIIBIjANBgkqhkiG9w0BAQEFAAOCAQ8A
            MIIBCgKCAQEA4FQqVJUYnCO6WOgbm7gJOQWenrOdDKAN/C+08AOYHHvPyqwNcBc7
            XU4XVSdIWrgggU/Mv0EEvL6FMsstWO5C1ViioQKCUbpitF7KXtulMsOmbC3fsmK5
            ChwfPHyD1xLhklk+5M/MPWqH0g01eJUcFWwdjD3rxudyAKu3uUz0mR1VLbVLsaSI
            jpqyJRuDTQ3mTeUf5/7i3z0iKzvA0rWt7ZsiD8Jx1mQhmAuQJm4he74F5wqQfJ4O
            0GIbfL0XgtPyxuX1F9NNrGrSvtRCRQDDCN2iJuEOK/3ERnUEf5r8/wahr6z5Wuqi
            glJdAYH6eRuHKYi2Wh8LpPxnvMHDW/T3uQIDAQABo1YwVDAOBgNVHQ8BAf8EBAMC
            BaAwEwYDVR0lBAwwCgYIKwYBBQUHAwIwDAYDVR0TAQH/BAIwADAfBgNVHSMEGDAW
            gBT4sguZiCFYH7fypVVjOXTjPhSnkjANBgkqhkiG9w0BAQsFAAOCAQEAlGNXcKba
            hOO97i1Y2StQ+ANhxPpwbg/O2i0Cy3FVTAd5wXVKNZa1Vozd3Epuw5ThIczJwacx
            cdH3ngejN0e8XgliuPSMfjAiNjJBeNWfSdd3grd92gL+jeacF6XbW24T79txBNdR
            K3L5VHGaaAf6cxTypqe6dxjf+TOBpEcBHnfhjzCDY+JSUGCy9XtlagNZuXpXSF7E
            wXBBbFT9JLP5ucynyrRSLhPO8L14ECX6X1fpP9Fat4REbFKoh7GKjdxSH0CuWXhW
            BD2Mh3MvTA11SxE90hZ8/jh/4p2QxY5JeW7gk7eyvGGYXYCXkNF055MFQXchogkU
            vQFO8x4H3mMpyw==
            -----END CERTIFICATE-----
          apiserver: |
            -----BEGIN CERTIFICATE-----
            MIIDiDCCAnCgAwIBAgIIUfNqbpZUGv0wDQYJKoZIhvcNAQELBQAwFTETMBEGA1UE
            AxMKa3ViZXJuZXRlczAeFw0yNjEyMzExNjUzMDNaFw0yNzEyMzExNjU4MDNaMBkx
            FzAVBgNVBAMTDmt1YmUtYXBpc2VydmVyMIIBIjANBgkqhkiG9w0BAQEFAAOCAQ8A
            MIIBCgKCAQEA+Ihgx5kT7Z98UJlnGanSo8l73vAvWGpC6vsW9KnyuM3DoDz3SeNe
            WhXh6p1E8Sw9VByzCL4zWcyUk3xqKJYlAqqIrOGnk88VUyC4/XnxABJ7BbNio+Ky
            /VTDQ2kR0krhQwkY3sUQHTd4a17OQS2HfKe3hNSma3oMBbqApoQr4UO2EtxeDWRI
            saF9qVmsLo823RvqbxzaXrHsGc0hCcorNoy2ah4M8qhmXIN88hBpmNV9qTIvS/Sa
            in1VXSXXGMCt60gKRta8x53gKAh/4etI+wJNAFSaZMT7+7v2zz2uWteNMuEqR59R
            vBGP5nQXMcsdm7jWLEqDbveIFPsDGyFXIQIDAQABo4HXMIHUMA4GA1UdDwEB/wQE
            AwIFoDATBgNVHSUEDDAKBggrBgEFBQcDATAMBgNVHRMBAf8EAjAAMB8GA1UdIwQY
            MBaAFPiyC5mIIVgft/KlVWM5dOM+FKeSMH4GA1UdEQR3MHWCA2NwMYIKa3ViZXJu
            ZXRlc4ISa3ViZXJuZXRlcy5kZWZhdWx0ghZrdWJlcm5ldGVzLmRlZmF1bHQuc3Zj
            giRrdWJlcm5ldGVzLmRlZmF1bHQuc3ZjLmNsdXN0ZXIubG9jYWyHBApgAAGHBMAA
            AguHBH8AAAEwDQYJKoZIhvcNAQELBQADggEBAFKwTcaJY4Fphd+/w5pZT5jPrU+v
            DtPlVFPrDmS+dlCqIyzp5NYaDCVJPfYqR6Dy1e1XB09o1zg1q8z3YPf5Z3Y01prn
            VN8i47nvucMNPkGuTJLadf6YPQr0snvz+BfjCTMXSQt6wsm7pCjYmNh8otjouFTN
            4xTQPHOiLsWMVP8vcjqk197t3OXMN2PYgR5PeIgdX1+A/Qkr4U6PdjNRb8KxDz1a
            mOZITPIf4+iKg/2GkXbM0oA1l9BQE29Jhb+imb8ZZPM4AKC5ctgEdgutIlb9dUst
            I+9bIIipS7wHXnUqmVZwe3jDVwVNzIVmFUFrlrYQnUTBs8j71Y/+wZIxZfc=
            -----END CERTIFICATE-----
          front-proxy-ca: &id008 |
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
            MIIDDjCCAfagAwIBAgIID9yYzhUuF7AwDQYJKoZIhvcNAQELBQAwGTEXMBUGA1UE
            AxMOZnJvbnQtcHJveHktY2EwHhcNMjYxMjMxMTY1MzAzWhcNMjcxMjMxMTY1ODAz
            WjAdMRswGQYDVQQDExJmcm9udC1wcm94eS1jbGllbnQwggEiMA0GCSqGSIb3DQEB
            AQUAA4IBDwAwggEKAoIBAQDFj1SOxKS3g0LB5AxMtuYJBGOd4YD/U6AtxRIV0C5z
            jumtvp1SUJX5oVkv1mo/S8r+Udb2ZTwKaJFikeCD8GYrAITljF6Ctn0irVAqJoyY
            yxAxGJIpF6FlccwLxKMJCOoCQ1W58S1NSSh1XPsFALKriXwhkCp8ib/a6Jgifwwd
            qbHqrCmxoKa2mdPYcaLK9KubwhdXPcpqx1Wh5gwAeiSg1V8tMqJbN1x/YZvC3uGB
            vOKPl4hVZ7dWM83xlxyq/NBv4Mn0z3C1Hn43MA/ufqaLVsFMuiudCjdEf3XZdLuP
            1aXmmVJgZXY0fmqsSU4086IIzGZQ/kaFU5znWJDsdJRnAgMBAAGjVjBUMA4GA1Ud
            DwEB/wQEAwIFoDATBgNVHSUEDDAKBggrBgEFBQcDAjAMBgNVHRMBAf8EAjAAMB8G
            A1UdIwQYMBaAFILpmkHB9tYBxuJaZkpMQSr2ApEuMA0GCSqGSIb3DQEBCwUAA4IB
            AQAcW4WKxF3nsiRQtPplyMU0IlwgLnAFdusVAEBPwFhP/8Uiymru5lFOmafihFdc
            PYybmThIqZBuHtVMGtRLu3zQtCo3GolDIMrfMT7R6VudASHEMo2V0BYjY4RUoHag
            s6Tvs2lhSeaTS7XXtqGVwRfaFxMkMyLiNVBIAz0loUQZj+Py/yiPtDUcERXI60mE
            DT+yzFF8nL5+jjc9FPKuMrM9QMWd21ldcjRbSO9e+DGsH+bGkA7/hSlLSsg2A05l
            xPuseniQABfgzKr+NVizJKSYcGbGDLLhN5LZdhmoR/0opXeSnwlH35V+mIQmzpY9
            KUenFcml0qtTuwIdKP556N13
            -----END CERTIFICATE-----
          ca: *id002
          apiserver-etcd-client: |
            -----BEGIN CERTIFICATE-----
            MIIDDzCCAfegAwIBAgIIC/MtKYRo7f4wDQYJKoZIhvcNAQELBQAwEjEQMA4GA1UE
            AxMHZXRjZC1jYTAeFw0yNjEyMzExNjUzMDNaFw0yNzEyMzExNjU4MDNaMCUxIzAh
            BgNVBAMTGmt1YmUtYXBpc2VydmVyLWV0Y2QtY2xpZW50MIIBIjANBgkqhkiG9w0B
            AQEFAAOCAQ8AMIIBCgKCAQEAvVFmGetCffp30YL24H1Q+eQBjH2tS/1gG3za6XSL
            Vr6DshR7F59nDZUBBWoEXduGra3sQJpcsCeh0JIUaPf6OMeI73wgI8WQ8ar/iskd
            ufQmJpiapF9JkZeJUrLdbrt0xx3JNFMJtEXrtDLi6gybXgY0iZwbjbQrsHgwM8cR
            i6Ia8W/kYUhrbWLqHGjNQAtMi5x+3sNtOiHCQLqg6DJIzQc5jVlc6oQaiiWG+ccG
            xH3yZy26o/SIkfzQHDehr/qawLHpR6/rW8ZI8YR8maSClN8/n81v29u2G6Ol6+QZ
            OMkqpJRSmGiQ2Zmvo1EtlzPhWcPItsd3XpGQTs8z8e598wIDAQABo1YwVDAOBgNV
            HQ8BAf8EBAMCBaAwEwYDVR0lBAwwCgYIKwYBBQUHAwIwDAYDVR0TAQH/BAIwADAf
            BgNVHSMEGDAWgBRrx5+umoYijVI+TTOQIypLAsJtuDANBgkqhkiG9w0BAQsFAAOC
            AQEAgW9Ip446S1XjQ3bWwTIWPN80hXi6aaC9ogp/MS+sG2S1fR6w1fQNmxZ8/dXs
            sJtmctkuN4fIwqoeCSaR+TM39t2ajCDEA71BB2rDQM39k0+FVZ/Kd9/Um5+4HTu5
            10yQf+DJm4emr2YJqiDZdPAZvtUFhjayztFRYI1ij4Z/1GqsF4l9iuGvlpzo7028
            oOsFgvMYpFQr2lX2mmUZl4S1kSo4SkMR+ClhSIWb3ZRlPfAANZj3nAiOjVGuLw9W
            RbcPZGDLGrp7PwwgVFOZqgQFavltwrsOz3O2ynzGhBw0db0uQifQQwguBw5F8MUH
            Iu53J8dOBLm/il/lQnU5SdY/Bw==
            -----END CERTIFICATE-----
          etcd-server: |
            -----BEGIN CERTIFICATE-----
            MIIDPTCCAiWgAwIBAgIIT0CjWNMGGuQwDQYJKoZIhvcNAQELBQAwEjEQMA4GA1UE
            AxMHZXRjZC1jYTAeFw0yNjEyMzExNjUzMDNaFw0yNzEyMzExNjU4MDNaMA4xDDAK
            BgNVBAMTA2NwMTCCASIwDQYJKoZIhvcNAQEBBQADggEPADCCAQoCggEBAONpyDGH
            Ey/48ra3Qqnn+V0qLgEg1CLPonLh8FLdEcOPLbWxODpxDWL2mnRuYoWEFDyrX6Fg
            etBW93Q6Vrg6jpUIKhl5vkLsRSZYlUsrtsiBrlp+R8rGTf45RhN/DbTFD7wi4imm
            PCIkW63gE8QY9uYztoSO4kEBfIr5YtDBpDJBGDbe+QNlpW/H3Uj4mCZJGZd5Wm+1
            Lk6CnV7E5lfc1y7UsCteP7WaN/UgJcJCIyYKOTvoIzODRqZYKsk+ZY8/53e7cU6S
            gcx+Q3S9tkljXP5vWBPbBkLz3atExfUh661O6vHIbMJ1bnglNvi2wrx8frlQFssL
            fBBXyuBtQMbkgU0CAwEAAaOBmjCBlzAOBgNVHQ8BAf8EBAMCBaAwHQYDVR0lBBYw
            FAYIKwYBBQUHAwEGCCsGAQUFBwMCMAwGA1UdEwEB/wQCMAAwHwYDVR0jBBgwFoAU
            a8efrpqGIo1SPk0zkCMqSwLCbbgwNwYDVR0RBDAwLoIDY3Axgglsb2NhbGhvc3SH
            BMAAAguHBH8AAAGHEAAAAAAAAAAAAAAAAAAAAAEwDQYJKoZIhvcNAQELBQADggEB
            ANBN9ySvkHG3rksvlmofeTetAitZ1x35SjBdui1F2TZUpJRojEnC43dsaV8rcFW+
            TBwVTrjNZoNVVWdmtILRFnRdeCRS0Qfr2hnWU6kvZ7uhLZcOdOYrFfQjVG4wV20Q
            rQadINp+xIEx356IAnUTlaXH69zSxj+I5Dgqx9Oh3zOo4TpqkqeZU57uyrV7tBwe
            xYCkDzo1TWxUbgsVb5mZLngsJrdGFSwhjK7tU1/Cvs5ChB+BviEZxsZ9Jzm69n3S
            ZCCx+zR1j4/P42JR0Bz4hu/BnCdNuOufWnm8O3VgmH3+i6fELWatJPVZXZgrmLDE
            ctP5sM4fwNq1MmZ3bJpwU5w=
            -----END CERTIFICATE-----
          etcd-peer: |
            -----BEGIN CERTIFICATE-----
            MIIDPTCCAiWgAwIBAgIIVpDQhJSjWtMwDQYJKoZIhvcNAQELBQAwEjEQMA4GA1UE
            AxMHZXRjZC1jYTAeFw0yNjEyMzExNjUzMDNaFw0yNzEyMzExNjU4MDNaMA4xDDAK
            BgNVBAMTA2NwMTCCASIwDQYJKoZIhvcNAQEBBQADggEPADCCAQoCggEBAL7x6y6d
            sR7uLSnoAFWNuoClQYzowb7P0R5vYzD5J6QyJ6qTgAveUhvrXkeh624ZZynytybB
            axu5AQHVI8MbTQ8ZHQizaflUscf5JoSvGzUKObFajdHb5649r/puifTzPWBSe8ra
            OReDv94RSWhg4TA0JeUsxpW7JaOhHuKfQnKizbmgndE3sIA4faFotVzSpISE+HMS
            YKZXFNtUuulsvTaOPRUcukCy1rUAlDSnemh7W2Kc7grBn395Fp4sX5/SXJfdk89y
            n8koBxC+NSFA5tgTEm0fPGQ03XLE2VFP35ajeUcPdhC4DBpo+sB2AYp5Xtx7FL+8
            PJ+wujzeOyM0UesCAwEAAaOBmjCBlzAOBgNVHQ8BAf8EBAMCBaAwHQYDVR0lBBYw
            FAYIKwYBBQUHAwEGCCsGAQUFBwMCMAwGA1UdEwEB/wQCMAAwHwYDVR0jBBgwFoAU
            a8efrpqGIo1SPk0zkCMqSwLCbbgwNwYDVR0RBDAwLoIDY3Axgglsb2NhbGhvc3SH
            BMAAAguHBH8AAAGHEAAAAAAAAAAAAAAAAAAAAAEwDQYJKoZIhvcNAQELBQADggEB
            AJEx1muKE/IdwytGgm/7YeM3h0j5ZtQUyCnZ2vCsHdYSklVL1LOU/nOkL/8NEqun
            neS9B4mXH4mAtec2EPbj6a7TkBB99WyWgmcqy8H2GDekVe61/GYtx4US6lohatJC
            n+vfnapgkb357YIUX4B0QpdeWRyuVbi8BHvKu+TFqpb1eyDT2mmuO/fNgZeg8fxT
            iJo7c2txKdcuUGwoNw/sp9PwlkcPaDsm/R2QbSJkzwVaPtoiPYUiMwU5Omi2JZq0
            RDu4AvJiDrg792wPh0EVoeNOMgRtVFgmN4BOrR20GEx6Sp8pmTPDYZxqP8PnQzcf
            pUICXQGx1zqeX+0gbgcBeL0=
            -----END CERTIFICATE-----
          etcd-ca: &id009 |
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
            MIIDETCCAfmgAwIBAgIIRASzNt/JYpowDQYJKoZIhvcNAQELBQAwEjEQMA4GA1UE
            AxMHZXRjZC1jYTAeFw0yNjEyMzExNjUzMDNaFw0yNzEyMzExNjU4MDNaMCcxJTAj
            BgNVBAMTHGt1YmUtZXRjZC1oZWFsdGhjaGVjay1jbGllbnQwggEiMA0GCSqGSIb3
            DQEBAQUAA4IBDwAwggEKAoIBAQDOosqyTOPEK1wX0y+/gjK5kE2OE+VU+xxonkiI
            eUglW6qyupWBwu4HVqfPdpbJzBcTbHg8penTJ9q/FI/PCbHFqpCfpZY5OuI19fiD
            nuGh6vGkQYffuZpicaoMfkLNnjgr1a31B69TBSQBJhmb8ubTxmyCkKNuYgnukTza
            m+AbhFIG/+aYp/HDiYUujzR05Li02f5FvTmOhAHqq3F5ZXRxtdRlRtJ3pwJG2Z90
            gT3wnniro8dkeZJ4C6nVk3grmXq/TjCoNyoBl8IstXRYdwqp6/FaveCUfJIFBDCc
            9PyTuZd0r0VusQWD2/ArOD1AM18yzdKKLfuJAfnYVx/3v0OXAgMBAAGjVjBUMA4G
            A1UdDwEB/wQEAwIFoDATBgNVHSUEDDAKBggrBgEFBQcDAjAMBgNVHRMBAf8EAjAA
            MB8GA1UdIwQYMBaAFGvHn66ahiKNUj5NM5AjKksCwm24MA0GCSqGSIb3DQEBCwUA
            A4IBAQDDreonaVeE1IPJzYmjVVZbeuyHkpYnTqMDcZtF73rTasjquGO7mw83B0gl
            dJ0Uxjbwcm0GLV0ai7w/7gs3rwaLeIGA3lH3Y54BglXWWxG4i12WOtmMkdrwqVT+
            y4slEOhMDzZFEaH0satmGUek4BETEyYKy0vr2K1ZwvWK8PMW02q0OVHoayk79OBl
            9Ax/sxTcJvNPyMNxRu+zYkJht6RDpVhA7bW3xOLC2GuChEoaADCJiyTr+8EG3w7C
            DWOhgHQh9h9o2lWc90QW46HEEgDi0FNmwMKk8wDXh01Vu1lW29sP6Stz1v4DzloE
            LxwIr2sW+ULYPmlnCISzJYieA90b
            -----END CERTIFICATE-----
          admin.conf: |
            -----BEGIN CERTIFICATE-----
            MIIDKTCCAhGgAwIBAgIIbnqYHLQ3AWswDQYJKoZIhvcNAQELBQAwFTETMBEGA1UE
            AxMKa3ViZXJuZXRlczAeFw0yNjEyMzExNjUzMDNaFw0yNzEyMzExNjU4MDNaMDwx
            HzAdBgNVBAoTFmt1YmVhZG06Y2x1c3Rlci1hZG1pbnMxGTAXBgNVBAMTEGt1YmVy
            bmV0ZXMtYWRtaW4wggEiMA0GCSqGSIb3DQEBAQUAA4IBDwAwggEKAoIBAQCpaGLa
            esAOdG94XtiyPPXT435SKHqBdsrEFGpKqfXi++H7kleUo5Xouka4z9t51iX76N6r
            DkvJ83b8TryXW2lIPidagrt6gSzjVYcQYErMQRLHrw6y8eC8L5VlrCtSKDf08U43
            x1D0OwvLmyEv0Ajigy9YrIUVvsGPc26ZGvjmMgLihh3Xd65IwuT0pvQRHDKtQRqr
            QLQNu79XPV6ysytdWssduEeUBZwcZ+199V88LruCj7c6sKZNPRIMjH9FJlVzwJ/t
            k9oDpJcY7MdVYaTW9PLeczM+PNH06WUXwGeBUdlaxr7HHI3aiErz7jnXw9Hhv56P
            ++QBeLtFkcdxF5jPAgMBAAGjVjBUMA4GA1UdDwEB/wQEAwIFoDATBgNVHSUEDDAK
            BggrBgEFBQcDAjAMBgNVHRMBAf8EAjAAMB8GA1UdIwQYMBaAFPiyC5mIIVgft/Kl
            VWM5dOM+FKeSMA0GCSqGSIb3DQEBCwUAA4IBAQCmi+k2Pt6786+fVJq7FnddmlUz
            SzRwZx/l+bggMZwVn8pPfgl2V7s/nzRFykMN6QxI+XdCjaSlHVePb66T8h78nklc
            jVqUvySKG5B57KoIY/11k6ImC+KNuyA60H9Uyvh721FJkb2xa8aCGqZcI9dT1T8D
            XRDAFVp88FFr6GgrF0hp2NrEu8PfqrXbrrxqezI3sv39lbspLwLvifKJR2743UEM
            FZVUcxmbLR2yja0zN9xTh7wbNPhieledFAUOFyDVjcO6hqxJUSkXqbQzaOTJ3fsq
            xFKVDD/Gq8N74WKzwyz2khyVmxjewocbeik8NV7LS7rtxVnaCARCelgJExMZ
            -----END CERTIFICATE-----
          super-admin.conf: |
            -----BEGIN CERTIFICATE-----
            MIIDJjCCAg6gAwIBAgIHUZVc0S/pxjANBgkqhkiG9w0BAQsFADAVMRMwEQYDVQQD
            EwprdWJlcm5ldGVzMB4XDTI2MTIzMTE2NTMwM1oXDTI3MTIzMTE2NTgwM1owOjEX
            MBUGA1UEChMOc3lzdGVtOm1hc3RlcnMxHzAdBgNVBAMTFmt1YmVybmV0ZXMtc3Vw
            ZXItYWRtaW4wggEiMA0GCSqGSIb3DQEBAQUAA4IBDwAwggEKAoIBAQDVhF0RAB24
            0Lnlio6pY+ele2VI+Ws4/DE7aD5icNTzBucrAJSy+HQfD9QDYcsGP3y54TSTDkCU
            dWxhmr8MQ4nWdqo/m0eK4Mdy4GNV3EJjBDEeZls53OdfzBgRheduD6XJCXzUzRQ1
            DtNiCKpABmps9iiT1lSwNik32xC6LN84b7ynru5/W01A3qGPJznejSXKPU8bE+o9
            GolTqc931AL1hewiRfdlOidVe4T42AYfMOuMeWwnz8dcqc3i8lXGoIjENnMit/N6
            w/+YulOnAGyCoLx2KjdfNc8BoxDp0VMsPlv0I9bDLvZJ3dZDbtupbZLkp1/Ad98i
            iexwWKM9ec7TAgMBAAGjVjBUMA4GA1UdDwEB/wQEAwIFoDATBgNVHSUEDDAKBggr
            BgEFBQcDAjAMBgNVHRMBAf8EAjAAMB8GA1UdIwQYMBaAFPiyC5mIIVgft/KlVWM5
            dOM+FKeSMA0GCSqGSIb3DQEBCwUAA4IBAQB0cxICse7l16tqN7A0qiaCen8yZ/Y+
            GRl9Zc39meTz969w6WOVQYcYBt0SivS/CJgjUObw5JTwB9bUDL06X5Tn+Qjz3D1W
            8hLFYsSBpaVcSe5exfBNbp8tPdb5tMoFdMqjyErMhpCu4GsZ1j8kVP26cqmbHHTw
            PxE+89s6PLdSZyKqe7ETzuCUwU8PUlqp1CH901hO8J8xbN9/d1Ac/pJNG8ViTkSF
            MHEm6+wJXVafoN3XnJynkozyQkyPzcJN0b3mTYpxjFm+n9FWq5g37MfAsRb2v/Kd
            uFG8hjxtP+3oHYpZU15R4SaCqO/+kVJp8zCQ6PVSpCd1FDCoWnkH7Z3t
            -----END CERTIFICATE-----
          controller-manager.conf: |
            -----BEGIN CERTIFICATE-----
            MIIDFjCCAf6gAwIBAgIIYP61Gx3/wzQwDQYJKoZIhvcNAQELBQAwFTETMBEGA1UE
            AxMKa3ViZXJuZXRlczAeFw0yNjEyMzExNjUzMDNaFw0yNzEyMzExNjU4MDNaMCkx
            JzAlBgNVBAMTHnN5c3RlbTprdWJlLWNvbnRyb2xsZXItbWFuYWdlcjCCASIwDQYJ
            KoZIhvcNAQEBBQADggEPADCCAQoCggEBAK43HeoZSnXta+fMrCZGk/qTKG8nzUrd
            X//s4kt8olzDZZ3/oy9jbaz0RDZK7D47ROc2Xy+Y6zQL4s7mNH5FblrXA6mbHTnM
            dacB/1duFPQZOxFiYh6lsUcai5NK4SK9aGrgOULDNHzBmtAsCXNqQuSvV4bBfB67
            BVl/o9WF2PxPo0w/L8TJ3MxhSMAR1PQhYKRSzNPG+7hj31k3+E5UwADOTRg19rQ5
            Ja4Tg4K2zQzhodU7ffgBO/CCgRSlpfAfv4asMuwawheHndBYqTacSKQyKro0GVNZ
            iksX9Op3aa7cg0SCkQn5ek+dieNjiTWZXyJrq+/BfXNZtNVWi35vAMECAwEAAaNW
            MFQwDgYDVR0PAQH/BAQDAgWgMBMGA1UdJQQMMAoGCCsGAQUFBwMCMAwGA1UdEwEB
            /wQCMAAwHwYDVR0jBBgwFoAU+LILmYghWB+38qVVYzl04z4Up5IwDQYJKoZIhvcN
            AQELBQADggEBAGH9A2Ekx49X3itz7J0g14n/2gUxtm/VKMJNAUUM79XSja4SmuNd
            3DPRjrPAYH/7srorPPdK5odBbKD48Em25xDS3pe0Xc7x75sqDJu9g8+F+YTbzs+N
            Nb3zwUV2FUTuxdzn3YVyCLFqNRbfdm0138mkGApPOAlXTfWuq/6rpHYowEuLNuR/
            za9B8Lgl38e1uKTf1HI7jQ7FKn82UUi2PWaNP4AYTFPh7Fdi8jv6EVzOpt4JRfyq
            vJhJdGijeAKx3zcNRR7AycRzhKfHJE9ypQT1i1ej42KudxnuAGNw2ifu8Y/ebIjb
            np5lHwB9sicoAXBCX4ZR8BZpMOmlTXwdiAk=
            -----END CERTIFICATE-----
          scheduler.conf: |
            -----BEGIN CERTIFICATE-----
            MIIDDTCCAfWgAwIBAgIIRfoZ4V+ERfIwDQYJKoZIhvcNAQELBQAwFTETMBEGA1UE
            AxMKa3ViZXJuZXRlczAeFw0yNjEyMzExNjUzMDNaFw0yNzEyMzExNjU4MDNaMCAx
            HjAcBgNVBAMTFXN5c3RlbTprdWJlLXNjaGVkdWxlcjCCASIwDQYJKoZIhvcNAQEB
            BQADggEPADCCAQoCggEBALOY4N8YvmJxOhJYmyrVF/lx1uNFnk/h4xLi0ksrgKPS
            4HIp4M2ATmpG1RmTPGq7ZlROfkucGBJ2tcLYlh2AGAdJukxGrBpQ9K0d/0x8nADl
            B8PiJ/nmmrTJeaRqLpf/KLf55CFAGmD31NrYi3cixcQIsIQVez8QH3YxCrBVh8mw
            YKdOrdZNOJleM31m670N90e+UR2LHJmgHf+UVOueIVC1aV5IP5EzTFbHYwT22iaW
            LHe65xVMlljW5z29PEQoqKqE2y9OHar/bcDiUtU5EEut0tHiRyzJrUz43tNevapA
            FpyxVzpOprho5ka0OGkdroZaxEfe21s8C/P41h18lVcCAwEAAaNWMFQwDgYDVR0P
            AQH/BAQDAgWgMBMGA1UdJQQMMAoGCCsGAQUFBwMCMAwGA1UdEwEB/wQCMAAwHwYD
            VR0jBBgwFoAU+LILmYghWB+38qVVYzl04z4Up5IwDQYJKoZIhvcNAQELBQADggEB
            ADG1/Fv8PhkbhH60FPsojw0gaATP4FphhO42ox6KuVCQbmQPxrqNESgcy1ZHZCES
            8BXUhhuXeEp/nInRu2nw90pwGAQtE1ENOro2zh2db5CE7uVZUvIp+yCFINLd2gWZ
            UBNWOia837ABdzS+sA74c/yQqoPutY89joKZYs6TL8b+DsxuC3qSLgVM3mm36s8S
            k5zwy/qmLuciasbQ8Pa/w6bOm4EdOVum/L0j+dtezOPrNERR5N3vI+hF79jkZHe2
            opxinYYHXUyxKUCwML1YXEC17WzrBRKqlJQRa94dRft5F4MwbgQ+ynMVpQpCoFdw
            Xi73Vi76IZNWuNZYLrgkmb8=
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
            /etc/kubernetes/pki/sa.pub: [b35fbdf81e811be1]
            /etc/kubernetes/pki/sa.key: [b35fbdf81e811be1]
  cp2:
    groups: [kube_control_plane]
    variables:
      kubeadm_version: 1.33.4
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
    node_info:
      node:
        identity: {name: cp2, address: 192.0.2.12, port: 6443, cri_socket: 'unix:///run/containerd/containerd.sock'}
        hostname: cp2
        machine_id: 98aaafd02460452e87c43aeac9d2afc9
        addresses: {192.0.2.12/24: eth0}
        virtual_addresses: {}
        selinux: false
        cgroup_v1: true
        free_bytes: 64670728192
        swap: false
        swap_at_boot: false
        kernel_shortcomings: []
        firewalls: {}
        drops_forwarded: false
        has_yaml: true
        foreign_python: ''
        cri_sockets: []
        programs: {kubeadm: 1.33.4, kubelet: 1.33.4, kubectl: 1.33.4}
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
          copies: []
          archives: []
          foreign_keys: []
          etcd_service: null
        kubelet_running: true
        kubelet_flags: {container-runtime-endpoint: 'unix:///run/containerd/containerd.sock', node-ip: 192.0.2.12, pod-infra-container-image: 'registry.k8s.io/pause:3.10'}
        foreign_kubelet_flags: {}
        kubelet_drop_ins: {}
        from_kubespray: false
        kubespray_balancer: ''
        servers: {admin.conf: 'https://127.0.0.1:7443', controller-manager.conf: 'https://192.0.2.12:6443', scheduler.conf: 'https://192.0.2.12:6443', kubelet.conf: 'https://192.0.2.12:6443'}
        processes:
          kube-scheduler: [kube-scheduler, --authentication-kubeconfig=/etc/kubernetes/scheduler.conf, --authorization-kubeconfig=/etc/kubernetes/scheduler.conf, --bind-address=127.0.0.1, --kubeconfig=/etc/kubernetes/scheduler.conf, --leader-elect=true]
          kube-controller-manager: [kube-controller-manager, --allocate-node-cidrs=true, --authentication-kubeconfig=/etc/kubernetes/controller-manager.conf, --authorization-kubeconfig=/etc/kubernetes/controller-manager.conf, --bind-address=127.0.0.1, --client-ca-file=/etc/kubernetes/pki/ca.crt, --cluster-cidr=10.244.0.0/16, --cluster-name=kubernetes, --cluster-signing-cert-file=/etc/kubernetes/pki/ca.crt, --cluster-signing-key-file=/etc/kubernetes/pki/ca.key, '--controllers=*,bootstrapsigner,tokencleaner', --kubeconfig=/etc/kubernetes/controller-manager.conf, --leader-elect=true, --requestheader-client-ca-file=/etc/kubernetes/pki/front-proxy-ca.crt, --root-ca-file=/etc/kubernetes/pki/ca.crt, --service-account-private-key-file=/etc/kubernetes/pki/sa.key, --service-cluster-ip-range=10.96.0.0/12, --use-service-account-credentials=true]
          kube-apiserver: [kube-apiserver, --advertise-address=192.0.2.12, --allow-privileged=true, '--authorization-mode=Node,RBAC', --client-ca-file=/etc/kubernetes/pki/ca.crt, --enable-admission-plugins=NodeRestriction, --enable-bootstrap-token-auth=true, --etcd-cafile=/etc/kubernetes/pki/etcd/ca.crt, --etcd-certfile=/etc/kubernetes/pki/apiserver-etcd-client.crt, --etcd-keyfile=/etc/kubernetes/pki/apiserver-etcd-client.key, '--etcd-servers=https://127.0.0.1:2379', --kubelet-client-certificate=/etc/kubernetes/pki/apiserver-kubelet-client.crt, --kubelet-client-key=/etc/kubernetes/pki/apiserver-kubelet-client.key, '--kubelet-preferred-address-types=InternalIP,ExternalIP,Hostname', --proxy-client-cert-file=/etc/kubernetes/pki/front-proxy-client.crt, --proxy-client-key-file=/etc/kubernetes/pki/front-proxy-client.key, --requestheader-allowed-names=front-proxy-client, --requestheader-client-ca-file=/etc/kubernetes/pki/front-proxy-ca.crt, --requestheader-extra-headers-prefix=X-Remote-Extra-,
            --requestheader-group-headers=X-Remote-Group, --requestheader-username-headers=X-Remote-User, --secure-port=6443, '--service-account-issuer=https://kubernetes.default.svc.cluster.local', --service-account-key-file=/etc/kubernetes/pki/sa.pub, --service-account-signing-key-file=/etc/kubernetes/pki/sa.key, --service-cluster-ip-range=10.96.0.0/12, --tls-cert-file=/etc/kubernetes/pki/apiserver.crt, --tls-private-key-file=/etc/kubernetes/pki/apiserver.key]
          etcd: [etcd, '--advertise-client-urls=https://192.0.2.12:2379', --cert-file=/etc/kubernetes/pki/etcd/server.crt, --client-cert-auth=true, --data-dir=/var/lib/etcd, --experimental-initial-corrupt-check=true, --experimental-watch-progress-notify-interval=5s, '--initial-advertise-peer-urls=https://192.0.2.12:2380', '--initial-cluster=cp1=https://192.0.2.11:2380,cp2=https://192.0.2.12:2380', --initial-cluster-state=existing, --key-file=/etc/kubernetes/pki/etcd/server.key, '--listen-client-urls=https://127.0.0.1:2379,https://192.0.2.12:2379', '--listen-metrics-urls=http://127.0.0.1:2381', '--listen-peer-urls=https://192.0.2.12:2380', --name=cp2, --peer-cert-file=/etc/kubernetes/pki/etcd/peer.crt, --peer-client-cert-auth=true, --peer-key-file=/etc/kubernetes/pki/etcd/peer.key, --peer-trusted-ca-file=/etc/kubernetes/pki/etcd/ca.crt, --snapshot-count=10000, --trusted-ca-file=/etc/kubernetes/pki/etcd/ca.crt]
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
          patched: false
          layers:
          - [kubeadm_containerd_configuration__lab, 4e04189dcf8a4035]
          - [kubeadm_mirrors__lab, 6ccc0cf00c63282b]
          cluster:
            controlPlaneEndpoint: 127.0.0.1:7443
            etcd:
              local: {imageTag: 3.5.16-0}
            kubernetesVersion: v1.33.4
            networking: {podSubnet: 10.244.0.0/16}
          kubelet:
            evictionHard: {imagefs.available: 0%, nodefs.available: 0%, nodefs.inodesFree: 0%}
            imageGCHighThresholdPercent: 100
            resolvConf: /etc/resolv.conf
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
          b35fbdf81e811be1: [kube-system/kube-proxy-c6ntp]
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
          ended: [root@vm cluster 96d70c31]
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
        ca: *id002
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
            MIIDNjCCAh6gAwIBAgIIFKdfNeCZMbswDQYJKoZIhvcNAQELBQAwFTETMBEGA1UE
            AxMKa3ViZXJuZXRlczAeFw0yNjEyMzExNjUzMjBaFw0yNzEyMzExNjU4MjBaMEkx
            HzAdBgNVBAoTFmt1YmVhZG06Y2x1c3Rlci1hZG1pbnMxJjAkBgNVBAMTHWt1YmUt
            YXBpc2VydmVyLWt1YmVsZXQtY2xpZW50MIIBIjANBgkqhkiG9w0BAQEFAAOCAQ8A
            MIIBCgKCAQEAyUVSNl0W8ueikzMFnI1ZHrutsGdzZ4+xnw2ZyKx9+sJ/QvxlXdwq
            hNbTUXSmz6i05Sx10OQiRBJ7btJD/9vHmhsPQsbPsW7a41gs09UUeoE0mCaRzTZ3
            NtuPc6nsfq7LJqbjcJaSeemUKD9QbWxEcS3UFyLStf/urT9VpLYRlQMTaFib0wVH
            3OxDSpiPkXZEkcsxoB0dMIGIQnRP01umht02kWxttP0kb9RS4JCfff6OWUzRH1RM
            hM7El4kIXywWBBtB9mvzjSwoWFZ4cfujVfFjc8ehUxRrV1yci5NYzz5SAX9Qft9d
            ahMGWiFB4T/1qo23UXICc5DlhZuNOSt81wIDAQABo1YwVDAOBgNVHQ8BAf8EBAMC
            BaAwEwYDVR0lBAwwCgYIKwYBBQUHAwIwDAYDVR0TAQH/BAIwADAfBgNVHSMEGDAW
            gBT4sguZiCFYH7fypVVjOXTjPhSnkjANBgkqhkiG9w0BAQsFAAOCAQEAWkjmbnv1
            77KrO05C3xfdp4cQJHlJQmNIyeI335QcnQlfB5zz7GEJT/6qEpSr8byo5InT5YCZ
            6oMnludxQc1cl16qnYFqZ2UernzwUhUDuFimR/4WYUFwjYroedP+WuREzOmBqN9C
            eb12bhRPccYK8y+cxkRZtCnzf85kpO9/f+XZyCKL0lqK9azmIglpSNSYUYea/WIb
            id6JYFlzfmOeaDIvT4aZuOtCL7qOZqAT54ep1cabsvVljRHWWSDr1kHK1hiweIC+
            hYlox2Qr7lyoZnnCnV++mW+gnBlplK4Oq7WXb5iX2bzsqL0d+kj+mi0wLQdp9QeG
            w5VKq0YmPiw1KQ==
            -----END CERTIFICATE-----
          apiserver: |
            -----BEGIN CERTIFICATE-----
            MIIDiDCCAnCgAwIBAgIIfAFuKHdP59cwDQYJKoZIhvcNAQELBQAwFTETMBEGA1UE
            AxMKa3ViZXJuZXRlczAeFw0yNjEyMzExNjUzMjBaFw0yNzEyMzExNjU4MjBaMBkx
            FzAVBgNVBAMTDmt1YmUtYXBpc2VydmVyMIIBIjANBgkqhkiG9w0BAQEFAAOCAQ8A
            MIIBCgKCAQEAzKqXw8TSZ6aLXbkcqtq7XVo3SoVs0SaPHnTQn1jcCyvAqYKgNcHx
            I7eRqVNT0jexLRn53dvl/CUSB9v87H1h9067Y1OTqdxZLYaN8eYh/EwxR85zJlcn
            3nHRfFcfWObetCPBtBLIsiEX/Hj6zOG6S6p3pfmetP089FlUAYu6nawkY+C5Sdjp
            fO+prdJrZUYzqzQSRO2/JK8hKn8s0gglQG1kv8ugEaD+Y+H2eq5VCySS3anJUsJ8
            AUoDriPvGbViy/m8BmcDs8PsXj1DEyufOyH71xk+EH+V5HcZBRMW91zD5m36/Xw7
            Z6ymMB0Jw5soETEWDulpRgpfzYfo0Bea8QIDAQABo4HXMIHUMA4GA1UdDwEB/wQE
            AwIFoDATBgNVHSUEDDAKBggrBgEFBQcDATAMBgNVHRMBAf8EAjAAMB8GA1UdIwQY
            MBaAFPiyC5mIIVgft/KlVWM5dOM+FKeSMH4GA1UdEQR3MHWCA2NwMoIKa3ViZXJu
            ZXRlc4ISa3ViZXJuZXRlcy5kZWZhdWx0ghZrdWJlcm5ldGVzLmRlZmF1bHQuc3Zj
            giRrdWJlcm5ldGVzLmRlZmF1bHQuc3ZjLmNsdXN0ZXIubG9jYWyHBApgAAGHBMAA
            AgyHBH8AAAEwDQYJKoZIhvcNAQELBQADggEBAI+fP6/4Xi1pbQcvKFYKZVr2NJEt
            NVexiGhOyKmigLXnirsbbAozIiB/6e94CxAR/v1QqjyFCy+y+vnozcMvno1VohtM
            q4RH6vzT/KjMUKqZE033yVRR7eW4IXs+TSTopObhLjFFEZrOV8etdWlLJQZObdNO
            hcva1EM3ca+R4lMDNmrhtRsIlEKAFDxDZ5YuwMtSlZalhPrQ2nC6RnVlquaMsmH5
            hjgShcm4YCFm5nOmWFr+u73KVm1LbglpnnhuGQtwGxwmvlEgwofI5jiuGACUAiKJ
            UVJ/LETihzBhr4v7F0fzbHMfaJaWNFdQigPainJ4ojMHYnmrT/dx/ZYYQv8=
            -----END CERTIFICATE-----
          front-proxy-ca: *id008
          front-proxy-client: |
            -----BEGIN CERTIFICATE-----
            MIIDDjCCAfagAwIBAgIIePUc+y1MCmQwDQYJKoZIhvcNAQELBQAwGTEXMBUGA1UE
            AxMOZnJvbnQtcHJveHktY2EwHhcNMjYxMjMxMTY1MzIwWhcNMjcxMjMxMTY1ODIw
            WjAdMRswGQYDVQQDExJmcm9udC1wcm94eS1jbGllbnQwggEiMA0GCSqGSIb3DQEB
            AQUAA4IBDwAwggEKAoIBAQDCnj4QzdxE7rdAxAHBLJeh/hKNbVsb2xThfcU3G+xe
            Am1R0yJdGEVfCq+fpCNJJSWNy+RQ0HBr/+Ru9SoKYIgd+GEdP7tXW4JK5V/cUyvc
            wZ0tPObbWIHkUb7N0T7NaJ/iFjQjftoXMZ4U6L9Ue441P2uBVlLWEEcAtVnJJswY
            jFdPbVMaOzDZuWSZK/srJYpY3yiwH2WY0oosQOaU7+7UKb++dBbjwSwhrYZkrz3c
            R7vIsNGRvuRhwODD5avMf7ELONCKTHnqk1nKCkwodtYjvNvFwRbSyLffZv+BwPd0
            PGT7TTjnlFb4hEPnWkikN6bmnJNcMcI6g5J/1K9MZuXJAgMBAAGjVjBUMA4GA1Ud
            DwEB/wQEAwIFoDATBgNVHSUEDDAKBggrBgEFBQcDAjAMBgNVHRMBAf8EAjAAMB8G
            A1UdIwQYMBaAFILpmkHB9tYBxuJaZkpMQSr2ApEuMA0GCSqGSIb3DQEBCwUAA4IB
            AQB+DzEH7J8AJxvXtrZxCm0sjlgVXVpcZ12t9DsT6EMSBVipVxN9YW2X024/GwD2
            UFvw3aRfOUJtv0Dfr0UzQeZJNy7eZPiOG5/sp9jXOBWI+m7UuDLPltWQfSi9QK0a
            jD1v6owaJIu9lJPFU4SR/VfyzfmNVFLWyvslwHfv24vK61GRXFUjpkfdyBHyBuRI
            uZ3Mel7vGmvfYFAYDK7LEkhrNIZybD8R9sOFVwMLaVOvtPOSSq7R6gr/E1Pl8Hsf
            e9JlKRKDeFGlwENhOufWyJuZwfoVhnWVzsi3pfT2r4Ek+c/2EiuygIImZaftG8F9
            6Bngs5OYCpA+37osDxp0iUht
            -----END CERTIFICATE-----
          ca: *id002
          apiserver-etcd-client: |
            -----BEGIN CERTIFICATE-----
            MIIDDzCCAfegAwIBAgIIVgEipnj6fCQwDQYJKoZIhvcNAQELBQAwEjEQMA4GA1UE
            AxMHZXRjZC1jYTAeFw0yNjEyMzExNjUzMjBaFw0yNzEyMzExNjU4MjBaMCUxIzAh
            BgNVBAMTGmt1YmUtYXBpc2VydmVyLWV0Y2QtY2xpZW50MIIBIjANBgkqhkiG9w0B
            AQEFAAOCAQ8AMIIBCgKCAQEA3P4jfYfO4gcUfl+y7Uy8hr5HjUljYCAr0uFbYk41
            BXk66hqc3oIMLOtUc0CK8+JvlBwfXkv3zBJKwJpVViMc26zcSGLCmekJO5qUhlSX
            z0Zxzmz5cFEJb+MhPD3D7sDS30jpFlywCrB6usR9yCvLypuLhIhKG0vrz9XF6o23
            mGhydpd3+RzdC+8V5crCSl4MQWh8qK+z/csXPtPTqsnHwjtB0dPHyGiIk+5SV6I6
            RDaafRqfPlJPkDeVATiXvJNtDFUqZqN5DOTCxh431eq4hBBYbPYUmhnn7tHzx7M7
            Zr3Dx83Uxwcl5S2XYJrcANUgJ85lpyKS1O+TyWqqJmTGSQIDAQABo1YwVDAOBgNV
            HQ8BAf8EBAMCBaAwEwYDVR0lBAwwCgYIKwYBBQUHAwIwDAYDVR0TAQH/BAIwADAf
            BgNVHSMEGDAWgBRrx5+umoYijVI+TTOQIypLAsJtuDANBgkqhkiG9w0BAQsFAAOC
            AQEAdS/EiKKmNjIh35T96Ke+Zakwa69p313Oce5JNg81cJbS6H0OmmpB71KveJH6
            N+8lB8zWP4roI1POdvBXjKFnZbz3xE67F303R7hunuyyARapWhgmQkkQDWwvQKzf
            iAFaO1bQKAp8Rkj0qnPaPQPHWjTdTBaPnJOnU8Wqbf5Lkh5YUz82S+NDbxDaPXF4
            DkDt3gS/jpZjhPRuE/w0P8yUPKYaOE+Eo9WJzA+cPEKDK7xxYRb49ven+rs6rbhK
            Xq0+ZAEsunwqV/TYK8e53UFpId3sI9gZVUGHZN98vsvTGkCQKkTVxTHHCt5hgykQ
            Awkfbts0Ok618+aP0hKrKTt1uQ==
            -----END CERTIFICATE-----
          etcd-server: |
            -----BEGIN CERTIFICATE-----
            MIIDPTCCAiWgAwIBAgIIZ+q6ej4okiUwDQYJKoZIhvcNAQELBQAwEjEQMA4GA1UE
            AxMHZXRjZC1jYTAeFw0yNjEyMzExNjUzMjBaFw0yNzEyMzExNjU4MjBaMA4xDDAK
            BgNVBAMTA2NwMjCCASIwDQYJKoZIhvcNAQEBBQADggEPADCCAQoCggEBAOpcrHFX
            dKke9oxdVeiiZPFFGj8b0rjqXX61C1bahRBW1apdNvmbUW+MEnE9n7uiyxvo/05Y
            mtWl9SgAopT6aoZdo3R9+Ai6QQQKk3qAbnflRL2KR51RGM/XoqhUzfnRu4Ndr9P8
            FkRzrSRp7bgd1zXxFbJ7IdfyNfVoiQvycMglmdZ1pRuPODuvWgKyfmVWIquS3v4u
            T06bwJ+aJrUWkMZbmVcRDUqQQ1pdcnhAkxchJIFd0FLNAKW0lpqB8ZkHFyuBbEP/
            qdf7broQjCSGNg6u+JV4h1b7v4tom8owQzqSuj7C8UhNOYig+Oahng4E+5ak4fcd
            SPFpMChoLvoCkFUCAwEAAaOBmjCBlzAOBgNVHQ8BAf8EBAMCBaAwHQYDVR0lBBYw
            FAYIKwYBBQUHAwEGCCsGAQUFBwMCMAwGA1UdEwEB/wQCMAAwHwYDVR0jBBgwFoAU
            a8efrpqGIo1SPk0zkCMqSwLCbbgwNwYDVR0RBDAwLoIDY3Aygglsb2NhbGhvc3SH
            BMAAAgyHBH8AAAGHEAAAAAAAAAAAAAAAAAAAAAEwDQYJKoZIhvcNAQELBQADggEB
            AM+GmaZ6QqYtIynRwRPmaWIN1chP73w8Fm44MFX7LhD1HWBkeIgw2fhhNHKMQHqQ
            vwIZypzbSqyZk39vMWYmCqu0/Lwhr5BNR/pAUeVjiSPLQLekA78JkRUxoiSX2Val
            CojaM5eb31FDtFcpaVz2TJe0gLceD5cG9GHd3tNhXgHVR/YdcFSAc3qTzcEAZwEp
            9UKvy8mjMwQwlsVyHZFHO+pHRNX72PNi3EIrkw+NhvJRIHNuZODvQiOCS4wohGvG
            0FbSBM/Mj1ZT25/2sXElbALuyjZtC7VxPxF3noQDvlEGzn6Wf3mmsnvbBPG7qMOU
            HvpsdPeGNTP7FwRR7ixbMW4=
            -----END CERTIFICATE-----
          etcd-peer: |
            -----BEGIN CERTIFICATE-----
            MIIDPTCCAiWgAwIBAgIIGJuCMrcHde0wDQYJKoZIhvcNAQELBQAwEjEQMA4GA1UE
            AxMHZXRjZC1jYTAeFw0yNjEyMzExNjUzMjBaFw0yNzEyMzExNjU4MjBaMA4xDDAK
            BgNVBAMTA2NwMjCCASIwDQYJKoZIhvcNAQEBBQADggEPADCCAQoCggEBANbOV+nR
            K8MjhMlcYVi4exZPSMNv2SXJZXXWTOTV8BBzVXHic1xMAeEv3WuaQ/A7bNkTiB+2
            L28eq+2noVtiAhDSD8bEwT4VrOUl/djbhgpah/V3kxhrEpk5AXnLNUEI7uiFo18E
            jYiIl9n27X6T4yvGlc8O3U99nfkeyXaxUFudcxXXX2xa6iqxxS5QHSlQO36HgrkA
            PPdxdoRjagnKJ8bi/rTQshKUgTArlHHAo+fvoQpFefR5Yb+T34pbReLG2kB6GzBv
            khEqiiZeKluOGDMsZ70NGKGnOvQhT2z8XbbyQEEMnt/MzNlsHcmj9ejeJilCQYX5
            /OxUpDYmbdZ9oHsCAwEAAaOBmjCBlzAOBgNVHQ8BAf8EBAMCBaAwHQYDVR0lBBYw
            FAYIKwYBBQUHAwEGCCsGAQUFBwMCMAwGA1UdEwEB/wQCMAAwHwYDVR0jBBgwFoAU
            a8efrpqGIo1SPk0zkCMqSwLCbbgwNwYDVR0RBDAwLoIDY3Aygglsb2NhbGhvc3SH
            BMAAAgyHBH8AAAGHEAAAAAAAAAAAAAAAAAAAAAEwDQYJKoZIhvcNAQELBQADggEB
            AEYw7Wl8mtPiNhPEL412kVc4YZbymvRPfSR58JAF4X/gqjYwO3aeMl4KtKKeYRXa
            Wwzef/uVnl7KU/vrTJqxHRyNCQT502vt4yo2t+qXSj5ch6yD+QIx1lDBtpR1xbmi
            YZQmGci3I4453Z6IKVh9mlCzO8osrLqvtgxN9dg6z4DnVF2wutBEtfS2D/RhTZTs
            bsgMFpWdUpLUowB+iq8pOZxgHDIC1r5rtZe4bh1SraO0Yx/zBxuGJ3+3dVJ3h0+e
            dj9JXEChvcbMbhrADO7adqcooo7j18u91P/YsT3/shxMCrWg0Xz0i8ncMdyzcfxm
            7+eBDllMX0cAV7/8upw/yVU=
            -----END CERTIFICATE-----
          etcd-ca: *id009
          etcd-healthcheck-client: |
            -----BEGIN CERTIFICATE-----
            MIIDETCCAfmgAwIBAgIIOMJ9Z7DH0iUwDQYJKoZIhvcNAQELBQAwEjEQMA4GA1UE
            AxMHZXRjZC1jYTAeFw0yNjEyMzExNjUzMjBaFw0yNzEyMzExNjU4MjBaMCcxJTAj
            BgNVBAMTHGt1YmUtZXRjZC1oZWFsdGhjaGVjay1jbGllbnQwggEiMA0GCSqGSIb3
            DQEBAQUAA4IBDwAwggEKAoIBAQC2TKGlWmZpLRxtKXsFuELMoMc99gF/1bxEcrLq
            beRbQxHZBUObCwBOV0v3ov7/P73RyNI7F/df6vzY0rSh4vg2VvZtzRNBzI6+xC1s
            B8/1zU03jczxNQUTG420Eou4axl5Pw4QwmcyHRkA9GDnXHErAUMRhlGcq7sQ08hF
            u3B3T9EErk2SkM5g7wvkOOTg2fcwhO07x+NAD4IeENGVRw31NHKpsXwQA5Yue+w7
            HeH5rXTVokYdPtDZ6kLsbsALDpmLk1aHHMav5yqMmEmbxBVPZw41lDdeYwH/OKOA
            2ZBaQWsUarecd8XmU5+uhpaK7po/3HHTQwDEpt3JVGfpZwYlAgMBAAGjVjBUMA4G
            A1UdDwEB/wQEAwIFoDATBgNVHSUEDDAKBggrBgEFBQcDAjAMBgNVHRMBAf8EAjAA
            MB8GA1UdIwQYMBaAFGvHn66ahiKNUj5NM5AjKksCwm24MA0GCSqGSIb3DQEBCwUA
            A4IBAQAbj5/eIlo7+mTnPFbu31B9yEzOhy4RxFrEJjPEEISBbn6zuA3nNVX6nTga
            mbz49eNuwsWDOqkH3i0Du1uNhzuhNYoh5gty+CaImXsYh2D5salt6LHubBdXttum
            fI2To1jOQkvSxrOSPETjh2GQxRlb/+9ACnSRNHX/1/mUr5FahAxubN5Qnf+oupaM
            Of8cVKBLfg+mobN0NnNUxZC7p5kbPikkTukS27jWGPS5owaif6bKYHIpWJknheHM
            4IWjOJr3Rytldu5iW5n4nW01RDHj+g/p1zG6yo8HWl9unAHtw1uA+W5MGXcRV/8o
            0pfgf7S8E1lg049AT0v8MI4e/RGz
            -----END CERTIFICATE-----
          admin.conf: |
            -----BEGIN CERTIFICATE-----
            MIIDKTCCAhGgAwIBAgIIHrV7ezdsQh4wDQYJKoZIhvcNAQELBQAwFTETMBEGA1UE
            AxMKa3ViZXJuZXRlczAeFw0yNjEyMzExNjUzMDNaFw0yNzEyMzExNjU4MjBaMDwx
            HzAdBgNVBAoTFmt1YmVhZG06Y2x1c3Rlci1hZG1pbnMxGTAXBgNVBAMTEGt1YmVy
            bmV0ZXMtYWRtaW4wggEiMA0GCSqGSIb3DQEBAQUAA4IBDwAwggEKAoIBAQDE1Ilv
            XE2FSSNC4GUI9BqKuGZjekDk3u9yVrc1+xf5sjjO9GHonzZbZlaJftD3FiIX8jL5
            cOgJzZcfzLZcHW+pX8evoc6ebVX/M9tVMJlix1LGex+mVLzl2I+Pmk3J0DcxsxC9
            4KLje/O7gCiiF0ju5xo8o33L3TWXfxI2ADzW2cK4NTF/nG/mCOnUFqSsdhoAFqPA
            baS3ABSTgKLbGGSqzfGqG00hIDUGLSp4DtZSavJlUzAUI4OOFgGVEvDtBuuacIRK
            jMSzRXfprW1nXOXP+2ZPqm898LPKkG8w5P4JVqFVThXuRDEEVg02Gc+bnai9LPp0
            UaP1VkICrbK6pe69AgMBAAGjVjBUMA4GA1UdDwEB/wQEAwIFoDATBgNVHSUEDDAK
            BggrBgEFBQcDAjAMBgNVHRMBAf8EAjAAMB8GA1UdIwQYMBaAFPiyC5mIIVgft/Kl
            VWM5dOM+FKeSMA0GCSqGSIb3DQEBCwUAA4IBAQBBWCabHpt39hr4ECidUOTfgvn2
            w+pwaIlI2vDKw8i/gLmR5PjpVhQaSuXri+PGwX7LxymhH19KPgrtIQweAUEtuHy5
            hThzU9RwHo87A5hBD6lbzfjwtT829sGzDjB7JkqvcWZqEN3nn4dUDCe9eO1qjXVi
            HHETHRxMeBe5cylLB7CMduO66unki5oPCMZOA0Cq1pzZgCEGu2FwsInlSkIMPIMe
            oUqQ/3oODLnWN8XCWcAr4TGBykbgRbxUgjXdBq2haB2uUmfzd3AyomMSZZbZ1+x7
            DnuQL+m30epInT/30dEEUv6baTvnWIgnqqhJDT7kOLS3DMiCTG90pTSmAW4/
            -----END CERTIFICATE-----
          controller-manager.conf: |
            -----BEGIN CERTIFICATE-----
            MIIDFjCCAf6gAwIBAgIIUUVSUJDmr6gwDQYJKoZIhvcNAQELBQAwFTETMBEGA1UE
            AxMKa3ViZXJuZXRlczAeFw0yNjEyMzExNjUzMDNaFw0yNzEyMzExNjU4MjBaMCkx
            JzAlBgNVBAMTHnN5c3RlbTprdWJlLWNvbnRyb2xsZXItbWFuYWdlcjCCASIwDQYJ
            KoZIhvcNAQEBBQADggEPADCCAQoCggEBANyC16zi+eGEITUQ8g7oMOK4oCvNxC8m
            8I5J2EcIX29306WIXBpoIm72SObjxT0oaQZGIBSCWIImx72Y5gDSl7xzXiXFJNYd
            bnfj+PJASzKxWT2gBaKMBoZ7zdixRZbCpPFmGYSUPwrPxRzEO3GF3sI5ocApdVT7
            2EP0H2stA9IunJS3uHKE315e7E75lnSxREh44GRPntblavWVrQkf4BIJLlyqbu19
            2KGYp6EZQROVACz5LKPmzxKPPZWBAuhOhEvH1R+uBnKpXsS8NSMfCQE1IGt6UXIj
            QOWuVcsswBRseKP1Ab0kMphfmcCF1y5QH/KkV0wuFJgFXoqYuVoqN+UCAwEAAaNW
            MFQwDgYDVR0PAQH/BAQDAgWgMBMGA1UdJQQMMAoGCCsGAQUFBwMCMAwGA1UdEwEB
            /wQCMAAwHwYDVR0jBBgwFoAU+LILmYghWB+38qVVYzl04z4Up5IwDQYJKoZIhvcN
            AQELBQADggEBADNJ7VBrLiec+StO8c2XfAZacAdEETCCIyW3liutsQrzTe03i//q
            iS5FyGt0sKEFn2KtR/bvI0odtRB4Kjl7sPeztSabhoTZtMb8+1dx6QDreTCfvTbJ
            xKDXRqAdzthYuj9+8LuENbpYgw/z6+IVzr4Vjl7BEtjRYrMpzlEMOMKnpZM3H86I
            TNhe8ISRwPzOVXPOwsYBBDchvSb+QU+3J2bR7yqWEEjlTJlaFRKYg3QSRtQB7sL8
            BfSKG83pRaJrArTyp8pl7ok0KxpnKUUQgMQ+UlroN+3ghzxQ87KZqLo0vYg+ItK0
            9pZ0/qP/wbvu04idM+K/dtm/v4SdYuC5nLY=
            -----END CERTIFICATE-----
          scheduler.conf: |
            -----BEGIN CERTIFICATE-----
            MIIDDTCCAfWgAwIBAgIIbLabFUYh5e4wDQYJKoZIhvcNAQELBQAwFTETMBEGA1UE
            AxMKa3ViZXJuZXRlczAeFw0yNjEyMzExNjUzMDNaFw0yNzEyMzExNjU4MjBaMCAx
            HjAcBgNVBAMTFXN5c3RlbTprdWJlLXNjaGVkdWxlcjCCASIwDQYJKoZIhvcNAQEB
            BQADggEPADCCAQoCggEBAK/D3BZdT9HYDczhHPPwlmf9YpefzdhtqDdNGEgLUXqq
            cvnrSk6toOrWw/N70rkpdE+4eoi8zQWD3v8cnKoaj8yEAeS5pWf0txxfLawbgX9t
            kDrOc3HAckGBuIcgKNRXPa4MVZgiPlRfQvQvlBMLqTmUH6vyB39PdA4W9Q/fG8ZO
            ZTm0W3iWOUdkUJNIEp5OQ7U5zWfnP3+cllReyHL+MLNamL/I8wLGrDWNqqZ54V19
            v+SSEqZShfMP8MCttZzEgz5IE8nojQvcpADDxLU2ZaaizT2dVJjekatAYJSwFg+6
            3XSD2LgCgjRgpJjXtQ0etxawGaqKuPq93n4e6+6YBP0CAwEAAaNWMFQwDgYDVR0P
            AQH/BAQDAgWgMBMGA1UdJQQMMAoGCCsGAQUFBwMCMAwGA1UdEwEB/wQCMAAwHwYD
            VR0jBBgwFoAU+LILmYghWB+38qVVYzl04z4Up5IwDQYJKoZIhvcNAQELBQADggEB
            AD2ZvqC4K1BqRTudyEopmfXZO6tg3i0kbVbOTtfOculwNd/eUEVcfWuI2bEXfTdX
            69c6lGdiSK1Ge75wP79J0DGrlYIZcrtZ2donx2amMIBXI8j1VAnEGF7X/wry2/1J
            SgdWlYJhBWa0iaV9KaKfUr5Qjit5cLs0UJBwhBSceHCJgR864QR7CzYkuQatxJlF
            8zqd5gtMH5l9PlEimM86CkvOjfV8kjk2z0tPQjz9DZNSuk8OKFcDI2KRvrIG4xPT
            /68GzmRYQUbAQi56Rwcx+xCw5T+O2bgL5nZu74i6gqbQFKmCSUq1sBBBUY0FNm84
            KyC8B9s6wI6cYuD6dKH9HmQ=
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
            /etc/kubernetes/pki/sa.pub: [b35fbdf81e811be1]
            /etc/kubernetes/pki/sa.key: [b35fbdf81e811be1]
  w1:
    groups: [kube_node]
    variables:
      kubeadm_version: 1.33.4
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
    node_info:
      node:
        identity: {name: w1, address: 192.0.2.101, port: 6443, cri_socket: 'unix:///run/containerd/containerd.sock'}
        hostname: w1
        machine_id: 9ccfc1f5c9944f01ae6cffa3433c0b56
        addresses: {192.0.2.101/24: eth0}
        virtual_addresses: {10.244.1.1/24: ballast0}
        selinux: false
        cgroup_v1: true
        free_bytes: 64671105024
        swap: false
        swap_at_boot: false
        kernel_shortcomings: []
        firewalls: {}
        drops_forwarded: false
        has_yaml: true
        foreign_python: ''
        cri_sockets: []
        programs: {kubeadm: 1.33.4, kubelet: 1.33.4, kubectl: 1.33.4}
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
        kubelet_flags: {container-runtime-endpoint: 'unix:///run/containerd/containerd.sock', node-ip: 192.0.2.101, pod-infra-container-image: 'registry.k8s.io/pause:3.10'}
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
          patched: false
          layers:
          - [kubeadm_containerd_configuration__lab, 4e04189dcf8a4035]
          - [kubeadm_mirrors__lab, 6ccc0cf00c63282b]
          cluster:
            controlPlaneEndpoint: 127.0.0.1:7443
            etcd:
              local: {imageTag: 3.5.16-0}
            kubernetesVersion: v1.33.4
            networking: {podSubnet: 10.244.0.0/16}
          kubelet:
            evictionHard: {imagefs.available: 0%, nodefs.available: 0%, nodefs.inodesFree: 0%}
            imageGCHighThresholdPercent: 100
            resolvConf: /etc/resolv.conf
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
          b35fbdf81e811be1: [kube-system/coredns-674b8bbfcf-j7b95, kube-system/coredns-674b8bbfcf-nbbrs, kube-system/kube-proxy-2f5mm]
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
