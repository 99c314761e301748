cluster: kubernetes-301da63d
plan:
- ['cp2: drain cp1']
- ['cp2: record that cp1 is removed']
- ['cp1: hand over etcd leadership and the virtual IP, leave the balancers and stop the API server']
- ['cp2: reload haproxy (the API servers are cp2, cp3)', 'cp3: reload haproxy (the API servers are cp2, cp3)', 'w1: reload haproxy (the API servers are cp2, cp3)']
- ['cp2: take cp1 out of etcd (it is member 2697b4b1c4922367 at 192.0.2.11)']
- ['cp1: wipe the node (its keys and etcd data go; these stay: packages, images, kernel settings and firewall rules; your files in /var/lib/ballast/originals)']
- ['cp2: delete Node cp1']
time: '2026-12-31T21:44:31+00:00'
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
    - id: '2780889970524693351'
      name: cp1
      peer_url: https://192.0.2.11:2380
      learner: false
      healthy: true
      client_url: https://192.0.2.11:2379
      leader: true
      version: 3.5.16
      size: 6184960
      in_use: 2060288
      alarms: []
      hash: ''
      history: null
    - id: '12288451717135033866'
      name: cp2
      peer_url: https://192.0.2.12:2380
      learner: false
      healthy: true
      client_url: https://192.0.2.12:2379
      leader: false
      version: 3.5.16
      size: 6197248
      in_use: 2043904
      alarms: []
      hash: ''
      history: null
    - id: '16569271406944027519'
      name: cp3
      peer_url: https://192.0.2.13:2380
      learner: false
      healthy: true
      client_url: https://192.0.2.13:2379
      leader: false
      version: 3.5.16
      size: 6189056
      in_use: 2015232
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
      routes: {10.244.0.0/24: 192.0.2.11, 10.244.1.0/24: 192.0.2.101, 10.244.2.0/24: 192.0.2.13, 10.244.3.0/24: 192.0.2.12}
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
    deprecated_apis: []
    external_etcd: null
    ca: &id001 |
      -----BEGIN CERTIFICATE-----
      MIIDBTCCAe2gAwIBAgIIQaH/OrDDoNQwDQYJKoZIhvcNAQELBQAwFTETMBEGA1UE
      AxMKa3ViZXJuZXRlczAeFw0yNjEyMzEyMTI5MTlaFw0zNjEyMjgyMTM0MTlaMBUx
      EzARBgNVBAMTCmt1YmVybmV0ZXMwggEiMA0GCSqGSIb3DQEBAQUAA4IBDwAwggEK
      AoIBAQDVGMZyi0NYnwqAlZecL97u0Lx4Pbz2MPdIbPTpnvnSXPjdi3Bo734P6JUb
      K1OI8n5VNAxktdV6fHel9urKfohm8PfPYvPehKBTqKMyTJuP7bi8C2E/GkYtf/5W
      5ZOGtVmcXUOmaDf+fI/EpyEnp59vqrxCUROeagcpF6GwbKGB/RaZR29XVkALJBzR
      alXASS0Dtz0QFY7tf8ptoZAhOgCv4iM/Zz+f0nSgXKzTgr/rc0NFrn+mahYgC/Cx
      IYzgh60aJEZOrBSxbB51vSm+7Ud4NVnBL0+6m04cYmvYizIgIaP0C8qxSYaqQJbN
      OYKt7a21opeUzkEjf3MbWogusDrDAgMBAAGjWTBXMA4GA1UdDwEB/wQEAwICpDAP
      BgNVHRMBAf8EBTADAQH/MB0GA1UdDgQWBBSbBbyqNE0THeZjiNQNwNLeqkRaGzAV
      BgNVHREEDjAMggprdWJlcm5ldGVzMA0GCSqGSIb3DQEBCwUAA4IBAQACqxHV0W64
      RYVhpD8U/oQbtpjGcC7wqHMXInbt8s47giNLN85LvI2Vl8HOX5QXv8cjfVqUxbJn
      SIVKwFbGZta8xVGuExwmJopTdjcXW8wKV2eVTbuXPbipedK2VxeDG7FP1GQP+nK5
      v+qgclkH/MhyS6+ys2gGWlMiI6NXlDkRi72//MTeAe4v9oC+ZHQBQwpSsu815jgJ
      JbsfLW57+JW9xgkQ/v9QRFZAxAqCQ3LQtV9YmMJexoqJt9QrA4bfTqmgPBgzndfn
      1zoYFIS3ydagis+rTBU0Rjn6RsQxjOJa2vtw8Dzkrche732D3yfI9+cfJ3VqKObV
      /zVn/DMLhKrx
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
      id: 301da63df6839890a8cb3d2759c0f4f33c293db9182b9b4b1b12c9fd328f3c0a
      authorities: [301da63df6839890a8cb3d2759c0f4f33c293db9182b9b4b1b12c9fd328f3c0a]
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
      paused: {}
      removed: []
      restored: 1798753386.904042
      lagging_balancers: []
    nodes:
    - name: cp1
      uid: 35749a3a-301d-481a-97bb-9746f946f228
      machine_id: b27506508fd845b38985008476cc0e5d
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
      uid: 523dc821-dc28-4f37-934f-0f91b062f567
      machine_id: 577279278bf346f0809c217bfdc61995
      kubelet_version: v1.34.3
      addresses: [192.0.2.12]
      pod_subnets: [10.244.3.0/24]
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
      uid: 7e19c3b2-a111-44ef-b6a1-5434e8e3f3b6
      machine_id: d9c62bf22c5c444b900313dd9221391b
      kubelet_version: v1.34.3
      addresses: [192.0.2.13]
      pod_subnets: [10.244.2.0/24]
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
      uid: d4657305-2a98-42bb-8629-4e3f075a6c8c
      machine_id: 696e7c98c0194bda9949a8ff52fd8874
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
        machine_id: b27506508fd845b38985008476cc0e5d
        addresses: {192.0.2.11/24: eth0}
        virtual_addresses: {10.244.0.1/24: ballast0}
        selinux: false
        cgroup_v1: true
        free_bytes: 61545758720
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
          kube-controller-manager: [kube-controller-manager, --allocate-node-cidrs=true, --authentication-kubeconfig=/etc/kubernetes/controller-manager.conf, --authorization-kubeconfig=/etc/kubernetes/controller-manager.conf, --bind-address=127.0.0.1, --client-ca-file=/etc/kubernetes/pki/ca.crt, --cluster-cidr=10.244.0.0/16, --cluster-name=kubernetes, --cluster-signing-cert-file=/etc/kubernetes/pki/ca.crt, --cluster-signing-key-file=/etc/kubernetes/pki/ca.key, '--controllers=*,bootstrapsigner,tokencleaner', --kubeconfig=/etc/kubernetes/controller-manager.conf, --leader-elect=true, --requestheader-client-ca-file=/etc/kubernetes/pki/front-proxy-ca.crt, --root-ca-file=/etc/kubernetes/pki/ca.crt, --service-account-private-key-file=/etc/kubernetes/pki/sa.key, --service-cluster-ip-range=10.96.0.0/12, --use-service-account-credentials=true]
          kube-scheduler: [kube-scheduler, --authentication-kubeconfig=/etc/kubernetes/scheduler.conf, --authorization-kubeconfig=/etc/kubernetes/scheduler.conf, --bind-address=127.0.0.1, --kubeconfig=/etc/kubernetes/scheduler.conf, --leader-elect=true]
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
          id: 301da63df6839890a8cb3d2759c0f4f33c293db9182b9b4b1b12c9fd328f3c0a
          authorities: [301da63df6839890a8cb3d2759c0f4f33c293db9182b9b4b1b12c9fd328f3c0a]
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
          8b73ff52532aef98: [kube-system/kube-proxy-h8xh8]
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
          ended: [root@vm cluster 0c842b7b, root@vm cluster ec5c8416, root@vm cluster bd66251a, root@vm cluster 3c8dea06, root@vm cluster 812b4846, root@vm backup 998153f8, root@vm restore a5de88e7]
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
          MIIDHjCCAgagAwIBAgIIKLsv/IgGTqcwDQYJKoZIhvcNAQELBQAwFTETMBEGA1UE
          AxMKa3ViZXJuZXRlczAeFw0yNjEyMzEyMTI5MTlaFw0yNzEyMzEyMTM0MTlaMDEx
          FTATBgNVBAoTDHN5c3RlbTpub2RlczEYMBYGA1UEAxMPc3lzdGVtOm5vZGU6Y3Ax
          MIIBIjANBgkqhkiG9w0BAQEFAAOCAQ8AMIIBCgKCAQEAqoCtBmsnMXQqjWA+qBcX
          oncJLk4ttIaVmGFURdqwva/uQUP2btdxN8Ysg91HeENP8+W8ZmglhTUNdcbLZKjj
          rZVQXBtjHuoFrZw6cnb5a7cxOD7SPapruO+wnxCYLVuadOLzTdn69JQeM33uBWys
          zNRAV1oESzwCGvkd70cAVO5JcPwUeR6HZaSc6AXDPCORMBYM01kKsTOGvVW5Qv7N
          c0hX4QTFvHWyGpnQKw1DCusE+GKTcaYC2bC/vWbpcHWlsWEEOF80u8sSOihoohz+
          r8sweakopqo2d0p3zeQ3/L0tPVPUN4jExECcRQCCRW37svajYUglG2yJIAu0tc6C
          PwIDAQABo1YwVDAOBgNVHQ8BAf8EBAMCBaAwEwYDVR0lBAwwCgYIKwYBBQUHAwIw
          DAYDVR0TAQH/BAIwADAfBgNVHSMEGDAWgBSbBbyqNE0THeZjiNQNwNLeqkRaGzAN
          BgkqhkiG9w0BAQsFAAOCAQEAzPJ3soIxew24E0+s5lxEbBDlCSLFtlE+GjGJ1hh9
          EvzXO2A5zR3xnI/Rr8HAC3mblJd6rBgYCTPDxJ05a05w2l/emUdxRiFlhWb80MrN
          LDyRPHpQWe/Rb1G/S5/dkHZhsFwcUGGyD/Hy0DfxJQxMTuUcZKxD58XGeblFHldQ
          cYB8GfjKbJoJfrJvWnLcWtaT27MZHV5bbDFP16WAAj0ng2lJA/zuB0mDnBN2e8DY
          jBt920VhgCrfFGOKuQTBC+XaD92NVWFjWMonz+6VsDmCzcvzlLIc/oP6RKLHZkqb
          3SvbJ9Ep24htdAtHEinrdvFZBIeRqddgwvaqn2482BtiNQ==
          -----END CERTIFICATE-----
        kubelet_serving_certificate: ''
        certificates:
          apiserver-kubelet-client: |
            -----BEGIN CERTIFICATE-----
            MIIDNjCCAh6gAwIBAgIIZIa5zPUYp6swDQYJKoZIhvcNAQELBQAwFTETMBEGA1UE
            AxMKa3ViZXJuZXRlczAeFw0yNjEyMzEyMTM0NTZaFw0yNzEyMzEyMTM5NTZaMEkx
            HzAdBgNVBAoTFmt1YmVhZG06Y2x1c3Rlci1hZG1pbnMxJjAkBgNVBAMTHWt1YmUt
            YXBpc2VydmVyLWt1YmVsZXQtY2xpZW50MIIBIjANBgkqhkiG9w0BAQEFAAOCAQ8A
            MIIBCgKCAQEAqows0uUwTo3tZMZNQRiBKlTGBfzQha9Z9D1JV55XmeXtDKP13qCt
            NuA3icdgdxWdqq1u65sMji7AdA+lWhFtsCJn/zD48Fu2sgbVEBQDlUA8xeTfoWl+
            crc9C7Eo02E+z1RFx8jJg2lrEw9bisn4U+OUTVsTmX7bOy/YjGLjAWj0bzQiurKU
            siICGf2Tvdyu2f4uhzhfuHpAKTg83hqMY+Zzlev+yxVTmJhULanJq9K0qeRrdDek
            DTIOuomJWB5a8OcK9fIOa+wGsQgo2gu3VSo3a+LK21BdE/bDjP1CxcaCjAjQCAME
            iYZqne/M9AIU+jbi+76/obNU251tgfNu7wIDAQABo1YwVDAOBgNVHQ8BAf8EBAMC
            BaAwEwYDVR0lBAwwCgYIKwYBBQUHAwIwDAYDVR0TAQH/BAIwADAfBgNVHSMEGDAW
            gBSbBbyqNE0THeZjiNQNwNLeqkRaGzANBgkqhkiG9w0BAQsFAAOCAQEAkhZWGovo
            hTfsVkueoEd+8ytu/K/2R1AfkuF5wZyjAJhh56co6y0GYW6PLy9xFFsOszXMDldE
            ZQlNga36NfwgL84llYs3ucRzOwqdp4NtksAJgOrqOsKL/9WXmz8Of8MKfQ2zcrZ4
            G3oJC6anGAtIZiTwJ1fgbPKYn2YJ5aucE9xD07oqOTePtgHFCJ2KT5ao6txs7PaC
            RGIDhmGa2NEejOYLJQAIrEq5eLVqQP+sCggONnneXtdBqJsuNhGXDP27x6CZ+AD+
            UEB50H4urtcf2cxywSkfVeH8BGc6iOFkpiG21PZK6pgTZjgi9gby/3i2ZxNQy7xd
            wWQ+sjWOQ8MQig==
            -----END CERTIFICATE-----
          apiserver: |
            -----BEGIN CERTIFICATE-----
            MIIDiDCCAnCgAwIBAgIIYvVikypXclwwDQYJKoZIhvcNAQELBQAwFTETMBEGA1UE
            AxMKa3ViZXJuZXRlczAeFw0yNjEyMzEyMTM0NTZaFw0yNzEyMzEyMTM5NTZaMBkx
            FzAVBgNVBAMTDmt1YmUtYXBpc2VydmVyMIIBIjANBgkqhkiG9w0BAQEFAAOCAQ8A
            MIIBCgKCAQEA5er3OBMrH8vfzbnM0/lRfE3q3F6bacNou7gpa8urcwSR4NEGmwxJ
            pj4UTu1voHJ54X4ue+QCLJhaVdN+ggyVMpNRudvKqKQ/176cyAq+Eu/sKMCNrISl
            n3GSBs49yjqRHgX20VjeGV1y3C04zwsvprnBNVMVYJT+sWY3XDlWSidDXLP+se0W
            sPSN9fI6pAV2WZmwzdLw4wluHCsKvlsuuJiWyIhu/ig8elr6mv4pAdjXFTtgozIH
            Ndiyp+bYzvMpe6pjixlWnhbbzU1jjvAo+KGmbEOxaP38IJdgX5YzLY/2QwX6GIFS
            0LpEdLJWJ0m+lDRDH7cDBOQGMimGSD6XiQIDAQABo4HXMIHUMA4GA1UdDwEB/wQE
            AwIFoDATBgNVHSUEDDAKBggrBgEFBQcDATAMBgNVHRMBAf8EAjAAMB8GA1UdIwQY
            MBaAFJsFvKo0TRMd5mOI1A3A0t6qRFobMH4GA1UdEQR3MHWCA2NwMYIKa3ViZXJu
            ZXRlc4ISa3ViZXJuZXRlcy5kZWZhdWx0ghZrdWJlcm5ldGVzLmRlZmF1bHQuc3Zj
            giRrdWJlcm5ldGVzLmRlZmF1bHQuc3ZjLmNsdXN0ZXIubG9jYWyHBApgAAGHBMAA
            AguHBH8AAAEwDQYJKoZIhvcNAQELBQADggEBAFiSWbn2u/ZQWSsugFi3KTlzyrrO
            6bLM/ljHXsRdxNQK7kUtmXrI9a+BUIS1RfMuzxdh+tVU3Xk0fVKfzHAz6wfBxq6p
            ti9eLdknpfW918ud34DTrkH3r0prn93N1NN59tKZePiuxQSx/EQHU5rr4Zgfph8A
            htZjFs2GUd+dxkejQGm7dKJIcRfS9f4Ej6nsmcAMOH6UxFNCwrc5u45pCLr9t+gz
            G8Fs7LHqZJpy6hkW6rgL7bxOL+DB9DrL9WaMFLiId6Gxqvpe/MM+Xww4yAltfZwH
            LZUIdua9mCOwlwTFamhaAJQbcbLpFggjHadfOwMS7AFo/mDGaBEdek09VDM=
            -----END CERTIFICATE-----
          front-proxy-ca: &id009 |
            -----BEGIN CERTIFICATE-----
            MIIDETCCAfmgAwIBAgIILukXHzOrGeUwDQYJKoZIhvcNAQELBQAwGTEXMBUGA1UE
            AxMOZnJvbnQtcHJveHktY2EwHhcNMjYxMjMxMjEyOTE5WhcNMzYxMjI4MjEzNDE5
            WjAZMRcwFQYDVQQDEw5mcm9udC1wcm94eS1jYTCCASIwDQYJKoZIhvcNAQEBBQAD
            ggEPADCCAQoCggEBAOR4/oG3lupjsCgpOlx8QdRBIlnsLwHgC64eayE6CYqKABhC
            aSno8HOPRUMjpPvCX5NnL0ZTFE4Og0rWpf+wIyC0rXic5HwiRCv2uv+oj/NEvDg2
            W3xZkQTcuA8FXbATt4X2J7QcKtAkyjGAMRaKS9otgVf53f/+cnpbQ5MlXsMtSwRf
            JJIqafuxkt/DBAntyUv11nCfJrDm991lAfwyuviaxOCEqFJOORk6G4ap/rtArOu8
            zGrbCvjwFDrE/qlAJFk2FRFxY4lQzJR9Gu2dS+X8hnoacbgcHcf3TpRV2Yp8qA62
            HFEfELpdnc3Hs9EhNLR46l6vqglRdzwOxwcvvcUCAwEAAaNdMFswDgYDVR0PAQH/
            BAQDAgKkMA8GA1UdEwEB/wQFMAMBAf8wHQYDVR0OBBYEFJDux9vSjYFRb00mRztd
            /DAItTEzMBkGA1UdEQQSMBCCDmZyb250LXByb3h5LWNhMA0GCSqGSIb3DQEBCwUA
            A4IBAQCrKZnS6+j6LRob7wFPD0bdbUBREc3GV+6dMxJvU/EdKCdosuYwxen/Kl8S
            hrxNi9SrQuyq/+udu70HU9hH+3/lJ/K0KkTkQ9uItckZsW4bANA2J5hJ4RNNc1QO
            qgOhhguqo5MXgBGSpYiYBxEfHGb/tIVXMtQj1/Gakp4vt1gcw5ohDWam3jkaqlf0
            raKrdyPFkVbToR2w1JcajbIctqL6YtW+q5l72Dn8qpVRd32+fsaQ8Z1Pp6vCHymV
            MyDHuKonOFHtZBKwT4DXPOvRIi+lnXZ8CukPdbtr+JQGoN6kNZ+VBNt4gAelYkOY
            OAK07+u25D6Tidm6r1ztJOuqx2Gq
            -----END CERTIFICATE-----
          front-proxy-client: |
            -----BEGIN CERTIFICATE-----
            MIIDDjCCAfagAwIBAgIIP5hMU8/HAxkwDQYJKoZIhvcNAQELBQAwGTEXMBUGA1UE
            AxMOZnJvbnQtcHJveHktY2EwHhcNMjYxMjMxMjEzNDU2WhcNMjcxMjMxMjEzOTU2
            WjAdMRswGQYDVQQDExJmcm9udC1wcm94eS1jbGllbnQwggEiMA0GCSqGSIb3DQEB
            AQUAA4IBDwAwggEKAoIBAQDUqNnnYJ55/HFzNyTCzy8EF0ReabJqYDI+udc8vo2u
            fcl/Cm6VMzAefMLYPFCSG5dQwJ2ZLMPPvephHySIp7m8apiokUXZnIov7BpNvi9o
            DMXLvd0ocqv4mKWPBoZwjgQ9nxS+vuNz4FXTdB/XF2jziDyQoWRR8yagnRyCCSZy
            fyF82vZnQGyHzr2Q2xU73p4GtzsaWclFfzcblN6Td2xFr0GA4MaRlo9k8t2ExNND
            VFIqZeeH/wyG3SsANaL3bqo80SiPWPAijt5RyYO3tSi344oaVOC1/tMlDFnDW1Vl
            lS/V10WqvLPAWaLGzZM5pnJFf7Zd11Ct0VK95i2g/7nFAgMBAAGjVjBUMA4GA1Ud
            DwEB/wQEAwIFoDATBgNVHSUEDDAKBggrBgEFBQcDAjAMBgNVHRMBAf8EAjAAMB8G
            A1UdIwQYMBaAFJDux9vSjYFRb00mRztd/DAItTEzMA0GCSqGSIb3DQEBCwUAA4IB
            AQCm+xXLLKOiPJt2gM/07VL4SyOhxC2g3MRgSBSQ5e3npoFtjvkP1Pz9W58k/Yju
            Gk907NG1jonSCuEmx1tjGlb62rR4SNZv1m1mUK9/89Qf2tOjO680HcKw2OWA/j9C
            9PxIuxq94nWqyTL5YD06JCyHp3Pd9UfK9jT3coElZjsDwq764pFJ/y11t70xDcpE
            8+AfOzi6ZcGN3mva16lwForwPDK+0bSoTgxKfhy07vWrqv7dvR93vTm8yBNV/ouK
            OQUmBW+wcWlqv1uc/dLSZZdNImfGtAupZ6NE4J7VJ2inoVnFg+CJylyMG86yPopb
            J/HQ8V8pBmn0/e9IhCovI3Z4
            -----END CERTIFICATE-----
          ca: *id001
          apiserver-etcd-client: |
            -----BEGIN CERTIFICATE-----
            MIIDDzCCAfegAwIBAgIID0hBV3KLNlYwDQYJKoZIhvcNAQELBQAwEjEQMA4GA1UE
            AxMHZXRjZC1jYTAeFw0yNjEyMzEyMTM0NTZaFw0yNzEyMzEyMTM5NTZaMCUxIzAh
            BgNVBAMTGmt1YmUtYXBpc2VydmVyLWV0Y2QtY2xpZW50MIIBIjANBgkqhkiG9w0B
            AQEFAAOCAQ8AMIIBCgKCAQEAxvDHVh9IS8jZTA91L5OeJ1Mh+xpUi0Gl+qe9pJep
            uMLZbPTgBfFoFbP1PflEwqDVI33Y8Y8Zg6TQATBlwqVMZ8dELswgZhwLWafYH/DO
            +hp32FN/TNJUj1/qD+CXJvRlW0Pn4DsJWVarBrRxkp52dQyAurYGiEIl9JJhhAFW
            ZDpNOcpId3fNFnxQ9yDGsjZnSEAiAoZT7cFoBalq9tqQYPfMYJ4TVxRS1xJ0plmT
            tew9zGEXXFrpK214RkKALnCshhmMGSC69vtETOCU08kEcrVBt9sAQdeAIq3ALehc
            N6Gg2olUcjNVhm0uRpz5rU6CkZi+BdaLw5905XPPAF/cqwIDAQABo1YwVDAOBgNV
            HQ8BAf8EBAMCBaAwEwYDVR0lBAwwCgYIKwYBBQUHAwIwDAYDVR0TAQH/BAIwADAf
            BgNVHSMEGDAWgBQq7mu17VNzdlvTyi0XpVPh84KuvjANBgkqhkiG9w0BAQsFAAOC
            AQEAH58YDer4y8lSD9Li/4Q/n40/+cdzKEth2xSqKfttui4Je22VAr8FqXkL8+Ko
            kGSSpr8K1vUuSIcqIDeF0j5uhmHHydovcQYlem4j88zxevREENcOhlcuKRh/cRcD
            9LBpUJyWi3LZMNYGJj980sLuKkuKWmeKVfHUgW/3FW1EuGOCzUytbuNR9adTrauz
            F6qEEecNjUD27P5DugbwbafQoqtqTetBnHR/9Sp4zRvLPMsusfe/pY5FKW2gvFqR
            e7asGKgtGpoZ6iAi5tytRAyRunsv9SOAp225gajzhmTIhJw+HVvx6cUCwyzS7k67
            3UwCUWvZkSrA77I8972ICp7TvQ==
            -----END CERTIFICATE-----
          etcd-server: |
            -----BEGIN CERTIFICATE-----
            MIIDPTCCAiWgAwIBAgIIe2KbYtQb0WgwDQYJKoZIhvcNAQELBQAwEjEQMA4GA1UE
            AxMHZXRjZC1jYTAeFw0yNjEyMzEyMTM0NTZaFw0yNzEyMzEyMTM5NTZaMA4xDDAK
            BgNVBAMTA2NwMTCCASIwDQYJKoZIhvcNAQEBBQADggEPADCCAQoCggEBAMy9DSEe
            JCS+1E/ryrJqAl/D2DAPggiC1kIYdnjiJI0LSNxvr7ASb9c4TOc//1JYVwiRMC50
            oG3a0EmVy4pd7J2SFrjgzJGnKycCr9SaG7heaT7nDU10vCoPJ1ZeD9pAJg2wuygK
            UcS0fuDv9U/B2aNYBG/RmWwbEOSJ7n4Iy2TPK2wb0CmmkJp5gM6Co6UJ0r90KdNF
            QgIefRrE9/jeLCNclkM5PdN+kVzQYO0KqLMBlMpre/rkxiqITYM2oqSw9d5rMpZc
            gP9cRNmsxdp0+py9IKi8bv50bkjEPxH1NuDm70wTD2lbnjlHAwhKKvuIctZi0txC
            2i91bB6gEn/hRh8CAwEAAaOBmjCBlzAOBgNVHQ8BAf8EBAMCBaAwHQYDVR0lBBYw
            FAYIKwYBBQUHAwEGCCsGAQUFBwMCMAwGA1UdEwEB/wQCMAAwHwYDVR0jBBgwFoAU
            Ku5rte1Tc3Zb08otF6VT4fOCrr4wNwYDVR0RBDAwLoIDY3Axgglsb2NhbGhvc3SH
            BMAAAguHBH8AAAGHEAAAAAAAAAAAAAAAAAAAAAEwDQYJKoZIhvcNAQELBQADggEB
            ABg65Oo1ZMwGt42h9HeUxoZ0tl8aYWIOcr/Ex7JWSOb081m3hN/ba8p1+mVg5B0c
            DGj2hgCgKLzn17ujWzmMZdENcvC61PMbnuDEJlZc3aJSf74HEWW/7wg1uVJaCe+i
            l1OpyejPICAVbhU0fqAudHxVr3/WvtrbmncxyB6kDhi+6F+sYB79YKoJlCUL7dEi
            LceY6gOI628muIu2Uijf70qCd/pj5yUkvKm884SbwBLkMUVxEhy6jbjzIcLEmuXv
            zCYfyGMu7kyJoAk/aDtOtckRzTYTo5KsJYAwdE1VHcpXudAICPboIC6hgE0elRdZ
            YrT+5KwLuCQr5H6f23ctn/s=
            -----END CERTIFICATE-----
          etcd-peer: |
            -----BEGIN CERTIFICATE-----
            MIIDPTCCAiWgAwIBAgIINMrJK35vR3IwDQYJKoZIhvcNAQELBQAwEjEQMA4GA1UE
            AxMHZXRjZC1jYTAeFw0yNjEyMzEyMTM0NTZaFw0yNzEyMzEyMTM5NTZaMA4xDDAK
            BgNVBAMTA2NwMTCCASIwDQYJKoZIhvcNAQEBBQADggEPADCCAQoCggEBANGtbOwH
            4mFcrVN7u2ppplcMBBkA8nFOHrEOJFI9vXi7Tt92vnrhU/xPTNYWUraHSvop8Tze
            bRyw+uk3zRaj6V+a88n1Vd4zvpGNnkO++SMgWSxtqomYrF0Giazi9EIRxCPFVhek
            Onue/4hC/k9NWtir9gK/IEDAhmK0uYQEzlKeLUw+M2vEuM5gqlvujL3DoWg6BWsj
            Zq4ShY/Cp2hi3Ej7inrcVId5QpDV53dxdJSD+e2E1DN8sp380ixjdFwJEsczZChq
            QGaRgQB7qnxD8cEdAfbu7WwZd7uUZZXb30EzEw26RYnxED36jkgt98SXkZULFzle
            1DgEO4cRVXAw850CAwEAAaOBmjCBlzAOBgNVHQ8BAf8EBAMCBaAwHQYDVR0lBBYw
            FAYIKwYBBQUHAwEGCCsGAQUFBwMCMAwGA1UdEwEB/wQCMAAwHwYDVR0jBBgwFoAU
            Ku5rte1Tc3Zb08otF6VT4fOCrr4wNwYDVR0RBDAwLoIDY3Axgglsb2NhbGhvc3SH
            BMAAAguHBH8AAAGHEAAAAAAAAAAAAAAAAAAAAAEwDQYJKoZIhvcNAQELBQADggEB
            AADHI43cqVwHkfT3CIh900kfGXt+XHQwzWd0lhdVWxJLt4kbi5eDf3Lwc8engPTC
            BOnhrpLCtJiLILnhFSIWEdmmmCEku2k8wQdddWdrjcmHbgn5lemSUjOWq+saeBrL
            P2KZB32jOedCf3oiAD4B4XhbCkOCZAYzx4X3SUd3588yw+ZllAKUm5wJBgqBtI/t
            myuJwpnRwlo4QoQubgk8BXfW8ZM+3eTh2V/oM3lacLi+1J9hTG6FgV6njzvnJmZs
            ROHZdDhTLP8EVCkc5T95bhflKvzmdO5AWSewCOneZJ5cVtYlTCm84IADqcE3vA0W
            tTwC819opZmvCYPyrtKyiSA=
            -----END CERTIFICATE-----
          etcd-ca: &id010 |
            -----BEGIN CERTIFICATE-----
            MIIC/DCCAeSgAwIBAgIIO4iGnUApZhgwDQYJKoZIhvcNAQELBQAwEjEQMA4GA1UE
            AxMHZXRjZC1jYTAeFw0yNjEyMzEyMTI5MTlaFw0zNjEyMjgyMTM0MTlaMBIxEDAO
            BgNVBAMTB2V0Y2QtY2EwggEiMA0GCSqGSIb3DQEBAQUAA4IBDwAwggEKAoIBAQDX
            iSV1ejTnTVj9bTdCw/qb1SyakWOJt72UuZtsQFOb/CpoelGaDlIYreFz7aS3we5i
            GOu/zjjuy/MmkCzkfS3CeYaP/UV+YxndglGm3hrY/j1tO+WI7gvUBEOoTb8e+lk0
            U3jMbsHGWl5hQl1pv4QnpOdYcLRATKAXBzKt4EK6R9iBFOZgchzH6UDlK2Oift1t
            r5Y7NmTtz8anNSYYacM8o9HHN/v04mc4CXOKu2/kRI9qOAp5Tgp/lWJDirby4+u8
            yW5Y0ViBCYNazqx2v0qwghhxdHeCyqeKOEm+5206aNYU4VYppB6VfIekfwlLspAz
            U8DYBaNL/6ohQZxuqvRfAgMBAAGjVjBUMA4GA1UdDwEB/wQEAwICpDAPBgNVHRMB
            Af8EBTADAQH/MB0GA1UdDgQWBBQq7mu17VNzdlvTyi0XpVPh84KuvjASBgNVHREE
            CzAJggdldGNkLWNhMA0GCSqGSIb3DQEBCwUAA4IBAQCTC/5vxZ3WaFdetArTydKX
            KafDdjetRsqB+Og0IjRPWTXaEqeKiKED93c08Nogt/HjXcQoOyy08BfzI6dQcMJE
            1w1eOYF2c+8sdDvZiJW9fQnPrdW1tGGvIR1o6WLQU0hK9VVTnGExeXeaYgnoQwmE
            ZhMxukw/kKDCSf33IORatYJCyxBvz7vhJWD/BRUecHxejb7an0RJbnRQMycPzNN/
            nQCac2B8xyBxEftnlhOjJXiFGLeRELfxNfDgt8mjKaD4AgK18NvZnvFaYjNRogxW
            E/mnDc2BIiD94mI6/4oDTKEMxm1ZKBVH25fDmLJ6fxevIbdy9U4MbqAsAaXBxaqI
            -----END CERTIFICATE-----
          etcd-healthcheck-client: |
            -----BEGIN CERTIFICATE-----
            MIIDETCCAfmgAwIBAgIIG9MDnyynD5kwDQYJKoZIhvcNAQELBQAwEjEQMA4GA1UE
            AxMHZXRjZC1jYTAeFw0yNjEyMzEyMTM0NTZaFw0yNzEyMzEyMTM5NTZaMCcxJTAj
            BgNVBAMTHGt1YmUtZXRjZC1oZWFsdGhjaGVjay1jbGllbnQwggEiMA0GCSqGSIb3
            DQEBAQUAA4IBDwAwggEKAoIBAQDCE/v1I0Y62mdeHPJAEd81frqxeK+A1PtBiIpC
            a3/sx2iQwHinP2inlI4HwvgevtGnfPYI8nahum6XdNkCNpYNa5pb/C8e6H6Eh6G9
            A0kcwVx3EGVdC6Tip7dvlkZCl79XsLyPGfu3uR2t8RT3CRWwOg9qy8zXEZfeyJ6X
            mGp+wtfu20SL29G1AL4FShmg/Q3SAdIFE2ifvy7ns0oesyGU9MW+TZnolXfhQ6cL
            ezI6He51CSB4cz2slcXwNI6+B6J4eF1aGdHysId1HjQ+JiKWpoFRUNtLH5dTDK99
            ptvJxIL1x4cCNh8RBRxMInl4VPhTMYX9g9Oh24P7IDhjkl/JAgMBAAGjVjBUMA4G
            A1UdDwEB/wQEAwIFoDATBgNVHSUEDDAKBggrBgEFBQcDAjAMBgNVHRMBAf8EAjAA
            MB8GA1UdIwQYMBaAFCrua7XtU3N2W9PKLRelU+Hzgq6+MA0GCSqGSIb3DQEBCwUA
            A4IBAQA5PpdnySLiyQCU7otb48UcNuSbx32bYpK49/IoNaWnPqlfk7PSNn5BscOB
            KrSlKZjme63owZj89fB449NmK8venQnX2JZfA4A95r9LE127HL3BqgVRXaqn4Bi1
            5QqSB76AM6QqOsv0C/QF69dWvMSjlc1t4+6FX8Jl2OTDPGLYzfnnfLHKTnVaE0j7
            VlH7NtHeIAgiUMv4rMPAhJbDYGMUE4xplP+eBBaUBszJmk/aRL1n0s1polHeXsrW
            apobZNZnd/hVdbJhCGeRb1UMwAgZR+w+Y1NPWnOnlJDIZA8YFSvVz2vQoIRyHra0
            HYWo5ya9ZKIhhNF9I5/Rjcfm4D0e
            -----END CERTIFICATE-----
          admin.conf: |
            -----BEGIN CERTIFICATE-----
            MIIDKTCCAhGgAwIBAgIId4kx3SxqD7AwDQYJKoZIhvcNAQELBQAwFTETMBEGA1UE
            AxMKa3ViZXJuZXRlczAeFw0yNjEyMzEyMTM0NTZaFw0yNzEyMzEyMTM5NTZaMDwx
            HzAdBgNVBAoTFmt1YmVhZG06Y2x1c3Rlci1hZG1pbnMxGTAXBgNVBAMTEGt1YmVy
            bmV0ZXMtYWRtaW4wggEiMA0GCSqGSIb3DQEBAQUAA4IBDwAwggEKAoIBAQDuuKZb
            C9cVXjAlGTpYiJe8zk4g84xstiKS73rrnp+SoO3up5gDYjOlZOi1+nbaSjqbkT7P
            JHcMeSVSAJkot8jAAK7Pz7KngTCMGmXLJONlkeubD93M6+UYIsw68amWGhhWjGij
            mw3v/rgV8nENdBJBZdH6GjJ374Xx5QSdSA49SUp5jA7P5Hb5kbZC6XVPB4EdKd1T
            dbOOPF4Y8GMeMBl94AylRh57IdfxrcpIMHW9gxiedN/fYIC35ZAfVGNpaaqAR36G
            9cS2XXMQMRVr4XD9Tmg8IouaKxP7OmIC63/7Oz48lavNI0ZPEjvDK27C0PY+B2n1
            Nr5w/Tb4l6rNkWrxAgMBAAGjVjBUMA4GA1UdDwEB/wQEAwIFoDATBgNVHSUEDDAK
            BggrBgEFBQcDAjAMBgNVHRMBAf8EAjAAMB8GA1UdIwQYMBaAFJsFvKo0TRMd5mOI
            1A3A0t6qRFobMA0GCSqGSIb3DQEBCwUAA4IBAQDQawu5o5fFcJUzepWT2BrRfKy1
            0HR+3uKyzFZguyYVvl3zYip3DWS7sqUCS/jac/+J2kYCV6ejDvqmgWLdirDikxA/
            iox6ZXE1XnzC8YDJWtE8QZ3YZIcZaPD1m2wpITzSBhLPKSqHxPSopoQ153Q8JflV
            urvFsqEaSiJlS8zr9DE/db3rf8c4SzBWQavEnmM0A5YAhiRxCghh3nnomSx+WFBD
            SF3+Ge0OJfb2+MP3uN4qKKYtWUgx4MJONn51mr8g7G0HpE9rOIiUQfEY5h6+Iy5I
            k8NAtJIY6NzSnf3qUM+JOdgLoHCP9xa6/O5UYPDD3NP5LuHVRgMSDX6KhPn7
            -----END CERTIFICATE-----
          super-admin.conf: |
            -----BEGIN CERTIFICATE-----
            MIIDJzCCAg+gAwIBAgIIPA2MVGatzlkwDQYJKoZIhvcNAQELBQAwFTETMBEGA1UE
            AxMKa3ViZXJuZXRlczAeFw0yNjEyMzEyMTM0NTZaFw0yNzEyMzEyMTM5NTZaMDox
            FzAVBgNVBAoTDnN5c3RlbTptYXN0ZXJzMR8wHQYDVQQDExZrdWJlcm5ldGVzLXN1
            cGVyLWFkbWluMIIBIjANBgkqhkiG9w0BAQEFAAOCAQ8AMIIBCgKCAQEA2HqwqcOU
            wgSCxN2R3+aeOqO9VZbkw3j8szSRlnmvLVhmVrzDpwujZbIiVPMAc4m+w4g9Azru
            6Lp//264u90tSX9IkSAWhPUfH8DFhbAJywfFxPHpWgvUF7MR6wUFVT3iI2nD8ufO
            hWvmdE+E07jjLliwBoQnxUa+GQuvJxUNPsVsFDWkTP2SP73ZYy5vnPBYqpfnu5dF
            uHytSRw8nLbiPbJbdjpY/Z4VGQr1AWVetozyI2Cvv+PRIlisTQtv7UE1MQVB0S8d
            7d6E7XyJfeMndqnYwDDvwdPdEmFZLLVYvV/DYIgeTGDZGWE4DDEWeJCm+55zeXzM
            WXBbG7zrYAyf/QIDAQABo1YwVDAOBgNVHQ8BAf8EBAMCBaAwEwYDVR0lBAwwCgYI
            KwYBBQUHAwIwDAYDVR0TAQH/BAIwADAfBgNVHSMEGDAWgBSbBbyqNE0THeZjiNQN
            wNLeqkRaGzANBgkqhkiG9w0BAQsFAAOCAQEAGVZavUnH87b0ZUP8ifsJt0KxDfeF
            6sTnk69XFxa3LThC/DFjtuF5is05thlxaooKYEzT3rqzYkK+ZtR0otAkKg8j9Wcd
            IQQxbTRVAlp9jly3XsENNin74fNUE4Y0A2to3W4NCJCS7hUytMDPhfXFtNrxn2/M
            82N/fUvK3gc7mdY97fWVoCipFZ632NodD+YnEJr85ZK5NdH0Yym076rVZQSJEnWO
            CdqjLTnN6xxS8N8P1TYgUvVo4YVEU6KDNRiSqRyAm6NYniT05FM+w/lTnpKV+lmI
            MMQX8oFwuTi9IwBRHle36uRVTNsPsW0CXTZiwBsv6QpkHSU/bnXqpPYkuA==
            -----END CERTIFICATE-----
          controller-manager.conf: |
            -----BEGIN CERTIFICATE-----
            MIIDFjCCAf6gAwIBAgIIYIMVPTPRdyswDQYJKoZIhvcNAQELBQAwFTETMBEGA1UE
            AxMKa3ViZXJuZXRlczAeFw0yNjEyMzEyMTM0NTZaFw0yNzEyMzEyMTM5NTZaMCkx
            JzAlBgNVBAMTHnN5c3RlbTprdWJlLWNvbnRyb2xsZXItbWFuYWdlcjCCASIwDQYJ
            KoZIhvcNAQEBBQADggEPADCCAQoCggEBALy96iE4vJ4ZdBRe3g3XFF7tYorssXeH
            8zebb/9XACr2dwclMhJfr7/G8jG21ZVGgaPB2dkIgz1HAwf5dI3KYTcpx3ij6cQS
            f/npo1q+Bk5nb4Rxd1EsrL0vcdc6phe1O5eytCUnEIucEVxXp9Zn/gFi+xZwKS1l
            QKmfZQYGtYYRKCgZZpaEBoAIARYqRA5zeR0hwzIIIsEihyBVHZSUxO5Zk0n9KFwY
            oIdh5BWCMphygXnxgzXfHgHpRyRRt/7x3rwlLbsLfBLyqLprHC/Rlypn2p5WdSSv
            TmIQcp1slDmKHRi4risbWqPEcJrP/deN4DdtNcE9RMoWdkAnLB2B+QUCAwEAAaNW
            MFQwDgYDVR0PAQH/BAQDAgWgMBMGA1UdJQQMMAoGCCsGAQUFBwMCMAwGA1UdEwEB
            /wQCMAAwHwYDVR0jBBgwFoAUmwW8qjRNEx3mY4jUDcDS3qpEWhswDQYJKoZIhvcN
            AQELBQADggEBAGbKb26S2Q6oTwyMlys1/vmlNtVuwCpW60licoDumf00L7OfKq8v
            VMhMGhRydNqKgiQ/T+wtdVoiVzpoDeMtvwQOFxLwrM6CozLRJprxf+RzMgipETrb
            gdUa3FvzD6s8OG83d+IDV+sP4+lrmcAjbnx78KjK57D2HX8BiyaEcs6TUZ81Ggmc
            zdEntuNxDiSqEZmSgxQrWaeVsCeDRslZmtIOSVx9jp9C483TACrtAFqB9AUCwgIs
            mRTbZTDnCgExirn2udro57yyA/h3tL61PnaCejUPtKTRj+/Cp1sVRN8AIV8AGs78
            aicDfgjbYco1XAjBMuDcY5fNA+ot8Hg5dDA=
            -----END CERTIFICATE-----
          scheduler.conf: |
            -----BEGIN CERTIFICATE-----
            MIIDDTCCAfWgAwIBAgIIWtal+qZnnDEwDQYJKoZIhvcNAQELBQAwFTETMBEGA1UE
            AxMKa3ViZXJuZXRlczAeFw0yNjEyMzEyMTM0NTZaFw0yNzEyMzEyMTM5NTZaMCAx
            HjAcBgNVBAMTFXN5c3RlbTprdWJlLXNjaGVkdWxlcjCCASIwDQYJKoZIhvcNAQEB
            BQADggEPADCCAQoCggEBANL1uOrMxymGlBv05Spiej33bHIaSTjdsydcx/127iYE
            jK4iD/WXJjAa2sj+MJmFSMGUIlE2Td4BTSVyCr/IUtGpsbnh0BNhVdBtUS7Z3ztX
            h2PqiTFIPuI4ajrIP1+XP7zZwa1OJ+CJyWBG4caaN3h7riYPg9yLiw0xsRBIRf4J
            ln/EQ34XuSxDl2EcbOxXiW/fg6YqKvmcBjHdEi0CGH3PO+BEiFAJUEj6co/A1vzG
            DNTwCpBML8hF+UsrGqeIdpZlsDoHoR9ilGwrDHnRsDBpV7q8xiWD4Dstob1S2k5t
            6DJK0cQkZS9KQQ+o2H8CSThFP/ajX57LaUQDZMfqJUUCAwEAAaNWMFQwDgYDVR0P
            AQH/BAQDAgWgMBMGA1UdJQQMMAoGCCsGAQUFBwMCMAwGA1UdEwEB/wQCMAAwHwYD
            VR0jBBgwFoAUmwW8qjRNEx3mY4jUDcDS3qpEWhswDQYJKoZIhvcNAQELBQADggEB
            AL2phWCpow5PdCdodoIqLcaqpVm4iZHSaqxoM3HA0t+9+3I83pqyLJEu5px02hLy
            CqkVvhDQmztzRd3UbB4ydqAyidfEGa6P6z2qLBxCvZPqMbEN2kQNg5oXL/YD5Meo
            roQcA96FUiFgl5C3YZzP9Lva18/yQfGc2wrpnLRTnLk0cdmtgJwWFEL0sO0t+Vjg
            f13Q0cvDg1ufYWwr+jhurg17wxeJ3+VxrHHRQBILVCKZHzGgHckomHMee/D3Zr7L
            uBO8FAzu2RrHkjoUvDcbVWK6nI8j52MpR7XQVB5FsD1AZbMxJpbNxoXxL/EWXezj
            YGKI1FrHUcz0TPulCqJFif4=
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
            /etc/kubernetes/pki/sa.pub: [8b73ff52532aef98]
            /etc/kubernetes/pki/sa.key: [8b73ff52532aef98]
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
        machine_id: 577279278bf346f0809c217bfdc61995
        addresses: {192.0.2.12/24: eth0}
        virtual_addresses: {10.244.3.1/24: ballast0}
        selinux: false
        cgroup_v1: true
        free_bytes: 61545758720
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
          id: 301da63df6839890a8cb3d2759c0f4f33c293db9182b9b4b1b12c9fd328f3c0a
          authorities: [301da63df6839890a8cb3d2759c0f4f33c293db9182b9b4b1b12c9fd328f3c0a]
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
          8b73ff52532aef98: [kube-system/coredns-66bc5c9577-85z9c, kube-system/kube-proxy-w4z9m]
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
          ended: [root@vm cluster 0c842b7b, root@vm cluster ec5c8416, root@vm cluster bd66251a, root@vm cluster 3c8dea06, root@vm cluster 812b4846, root@vm backup 998153f8, root@vm restore a5de88e7]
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
          MIICWzCCAUOgAwIBAgIQc0T2sphH05FltJY8olk8tjANBgkqhkiG9w0BAQsFADAV
          MRMwEQYDVQQDEwprdWJlcm5ldGVzMB4XDTI2MTIzMTIxMjk1NVoXDTI3MTIzMTIx
          Mjk1NVowMTEVMBMGA1UEChMMc3lzdGVtOm5vZGVzMRgwFgYDVQQDEw9zeXN0ZW06
          bm9kZTpjcDIwWTATBgcqhkjOPQIBBggqhkjOPQMBBwNCAASfEXePJt9Xyo26vEBQ
          94UuG+CjhiOUXGOQFGrl+isxs3zfK7awMsmyfpvV+JyoAF0J5h4chBtz7GI8lOAH
          fcGCo1YwVDAOBgNVHQ8BAf8EBAMCB4AwEwYDVR0lBAwwCgYIKwYBBQUHAwIwDAYD
          VR0TAQH/BAIwADAfBgNVHSMEGDAWgBSbBbyqNE0THeZjiNQNwNLeqkRaGzANBgkq
          hkiG9w0BAQsFAAOCAQEAoKIyaifZn25CB7EftbsnROQVsNVxa8QSVQU/Tkh72kzF
          5LA6aRf7TI3+hj26Z//hnWR8PfSIsQ1EnPGNHSDkTGyOcHp7jKZWnydsgQVPcMbU
          tj8ByNrqIdZ9GwOO1rsz/Zx6W3YehqqU1TVvUt6H75lxi2N7yaBIXe3JWer75x6q
          +0VM1T/Z15Coa6ExtauGKrfP4hhMwbFD1euQkaDOJ57GhWoMzJmaU9a+kycOkTG8
          5+s+D7hwWoEYD5KoPp4Ufwq21JzdCOcMdEeo1BFPbhzWP9a+6DkSpc3jjjTWzA0w
          O0F82Atq2jY2OieOaLJoY8PWr1reMGZNSGqorhoaPg==
          -----END CERTIFICATE-----
        kubelet_serving_certificate: ''
        certificates:
          apiserver-kubelet-client: |
            -----BEGIN CERTIFICATE-----
            MIIDNjCCAh6gAwIBAgIIJXiQ3kyP9VQwDQYJKoZIhvcNAQELBQAwFTETMBEGA1UE
            AxMKa3ViZXJuZXRlczAeFw0yNjEyMzEyMTM1NDBaFw0yNzEyMzEyMTQwNDBaMEkx
            HzAdBgNVBAoTFmt1YmVhZG06Y2x1c3Rlci1hZG1pbnMxJjAkBgNVBAMTHWt1YmUt
            YXBpc2VydmVyLWt1YmVsZXQtY2xpZW50MIIBIjANBgkqhkiG9w0BAQEFAAOCAQ8A
            MIIBCgKCAQEAygF7TADwaSkQTRZfZWhGtIxc/RyhPduTLzKbZWA7/H+ntzqdJn7f
            jwtAlnDr1ULt7rVvStL+ZAsNvVMbq57dQP/1fKMOlcKWhSqiO+E7Dpm9jvKaQCSy
            4npFZnoEeF/VEvWS7B40z1zjWqeCDujJu6H5gQWKoYjpEVZ0iWBKKKp2GOMLCaw4
            PZckgFzTaH4QAvSAvTe0E97HgMPR00IHMGlJ1Hmh55u8kfdImlJr2IkT/5zg869m
            1x2meOksZ7zbR1akWiI34IP32eVZ5CU++8DMF6Hwk6aIchBdAI/RPcO2ZNf60HNd
            82IqABxNDG38a33pHSUDXRhSTuceDOKXQwIDAQABo1YwVDAOBgNVHQ8BAf8EBAMC
            BaAwEwYDVR0lBAwwCgYIKwYBBQUHAwIwDAYDVR0TAQH/BAIwADAfBgNVHSMEGDAW
            gBSbBbyqNE0THeZjiNQNwNLeqkRaGzANBgkqhkiG9w0BAQsFAAOCAQEAT0G9G+da
            7SK0VsvkXCzgQpTn1VRsCX3bKWju47xc6hlyKIJjNFwghI2mJiL+Mk8EmLQjkZRO
            wFLH3W9m5sIx3wDT1886RPSYJXb9WDisPSzDX9wEBiiF0lcZZDiC2NWadMB7I1j0
            y9gJaJzdbNWFKGGsynCiNDSfgDuSOsNBoljOlaa8KS4xeaXX7hEvPMEK1joiplGe
            cLCNjzg8x8vEDoTAOB8CKw8Qxn/GrfnDEBHGYomZQfCtwE+mwY//P2ZHNFXIs6/h
            5wmKaAiWXxM4rEY87qMQr/nDRCD4fmtyVQGAw4hSclD1iudAmSsZep+un3mCqPln
            PSq48f4Xs0OGug==
            -----END CERTIFICATE-----
          apiserver: |
            -----BEGIN CERTIFICATE-----
            MIIDiDCCAnCgAwIBAgIIeKP6SQLn/8owDQYJKoZIhvcNAQELBQAwFTETMBEGA1UE
            AxMKa3ViZXJuZXRlczAeFw0yNjEyMzEyMTM1MzlaFw0yNzEyMzEyMTQwMzlaMBkx
            FzAVBgNVBAMTDmt1YmUtYXBpc2VydmVyMIIBIjANBgkqhkiG9w0BAQEFAAOCAQ8A
            MIIBCgKCAQEAz8beQV7Vr3TYf+JxPI9xSqAKJg3OhuRoYbQh4BBK+d3476BvsDH5
            K2ZQEMLUN2JVUavvgSrLSxjvh/VXukjnFzDNqwcfbZF44bUW8eOFBK3uVBReHkqh
            rjuL9T+sWtLcEPTHKad9d7uq2hQ0E3LJO4Pi3jCGaxgF2hqpXnvFqofoCW/kDSfU
            Zn54moDlkp1DO3CPr4IO54QwQNZQwNWMtLbZa1hkpQk6uFS8ci9/5dcWnGc0OopP
            pfePxEAnq70gh+wb+VTv0utBdkG58sAREe7VCTGZ8l5Ww9PGSjhm2MjD77ZXoy0K
            zyopSQ1tP9WSEjPjNHYdqWuP05GhseKGzwIDAQABo4HXMIHUMA4GA1UdDwEB/wQE
            AwIFoDATBgNVHSUEDDAKBggrBgEFBQcDATAMBgNVHRMBAf8EAjAAMB8GA1UdIwQY
            MBaAFJsFvKo0TRMd5mOI1A3A0t6qRFobMH4GA1UdEQR3MHWCA2NwMoIKa3ViZXJu
            ZXRlc4ISa3ViZXJuZXRlcy5kZWZhdWx0ghZrdWJlcm5ldGVzLmRlZmF1bHQuc3Zj
            giRrdWJlcm5ldGVzLmRlZmF1bHQuc3ZjLmNsdXN0ZXIubG9jYWyHBApgAAGHBMAA
            AgyHBH8AAAEwDQYJKoZIhvcNAQELBQADggEBAKhzDB8appH9Av7RGp1b7QIfxIbl
            xRl2/a4mAxPyITEtd0c19Wu72OhLKpHnRWwZr2EAHuD4fKK1pLmRg95J1byXvA9X
            uaNKMUBU2o31IHdHBsSXRrH4tUuPE0qRETw+xO9KdjRWOJEk/SRSEk8hDl8TdwTb
            50eWONocXsL3UusHqaK8/3esO6X6pzLpYtwy/5PoAjpSVzpkWdMTqS8yvKNtbWIr
            VirwomQJH3Tan2zXOc/zzS2R7e4DOUkE8BCKreVswPGPvZC8dJZVIe3Aty/LMSp2
            t/fu0HAsSpJ8KvNVCrLyFYKaBHb+VaQO/9P+o3hRY01Qd0usJrtHaAQuBtA=
            -----END CERTIFICATE-----
          front-proxy-ca: *id009
          front-proxy-client: |
            -----BEGIN CERTIFICATE-----
            MIIDDjCCAfagAwIBAgIIKJqq/jP+1XkwDQYJKoZIhvcNAQELBQAwGTEXMBUGA1UE
            AxMOZnJvbnQtcHJveHktY2EwHhcNMjYxMjMxMjEzNTQwWhcNMjcxMjMxMjE0MDQw
            WjAdMRswGQYDVQQDExJmcm9udC1wcm94eS1jbGllbnQwggEiMA0GCSqGSIb3DQEB
            AQUAA4IBDwAwggEKAoIBAQCt2ECfQOeFYhuB3XnMeWzucPJ9iJcFymt/0vrmsjn+
            0Rn6h18uWjs2AzFD/cju7Rfaowh1wYoXWs2fXRzPHmOMG1cYxYTiGiVAL9dJYah4
            Hs/2Fy7W583g0QtLXTIrUBvCKqPqjfz8V2Cf8uX9bOeE5a2l8XCQlrOa/ROMqig2
            pCtlFZEOottqC0LBDRPeJ16UyuHfXWgDnZlFBLIeNavWu9iPklDjEjNebFt6GsY7
            KpSQ82suB32o31mUo0G3EdGe8YuXa6rGgzyGXiJpNl9jwprdLHvfUPpJ2hsUcc4F
            3N7spOCVKGTZRH6i1RCCFO5UdWMtcaXsRJFNW5CshyX7AgMBAAGjVjBUMA4GA1Ud
            DwEB/wQEAwIFoDATBgNVHSUEDDAKBggrBgEFBQcDAjAMBgNVHRMBAf8EAjAAMB8G
            A1UdIwQYMBaAFJDux9vSjYFRb00mRztd/DAItTEzMA0GCSqGSIb3DQEBCwUAA4IB
            AQCXW7/2mpvgHmhHzZqQ4CqAiykQl/CHnSE5TEW2rLWByH+YtQGiaE1Nf/e7nWoi
            Jbaw0OgAZXeMUlU9ONx5fhsczLQ92vrW7wmTT/iNdSiLBGmUwRKragK/doXL4RB+
            EuYWQwc8apgZgmxJgU1TlKjI4Ed6c6gUtS4HRO7shmFXJV5z7QMYyblsedOsYENL
            wtZ1RF011jL/pA/i38ux1E+t0vDG+yDMzn5mmGrqJsiizl3RZx1LJzlM3NhHyJ/s
            LimvQaUWiQButRBq4nLs6K3zVeBe9NdgM7UXhHaNytj1JvDFRSYb63o48NKv8qZA
            zEGXUFLnT1liWY3KJlU4E3KE
            -----END CERTIFICATE-----
          ca: *id001
          apiserver-etcd-client: |
            -----BEGIN CERTIFICATE-----
            MIIDDzCCAfegAwIBAgIIb+UHYD5MG/QwDQYJKoZIhvcNAQELBQAwEjEQMA4GA1UE
            AxMHZXRjZC1jYTAeFw0yNjEyMzEyMTM1MzlaFw0yNzEyMzEyMTQwMzlaMCUxIzAh
            BgNVBAMTGmt1YmUtYXBpc2VydmVyLWV0Y2QtY2xpZW50MIIBIjANBgkqhkiG9w0B
            AQEFAAOCAQ8AMIIBCgKCAQEAzV5SMfCtiuG8/gIAsgB5mXLHcyR0O8JXNPhUEG+P
            ktTXDPKhcezYEjm9iHTepKAY9YKsBFnnMK9KSiGbiq51yiTtSAGS5635v8KycUH/
            koUwAKgdAj94t5cr/Fwa+5qPrW5RqrMykf8y5XIvLMtuvG4Sv5eJLp8zj7XU1Tzy
            WiPBkJ2dNiIQjdAc/aRbIDoJypqyT6uD8C7r+ZVxyzZvSc8KR71bRWILGnlQuQgp
            pQwlIyhXsWH2Sv/J4qL1F9WXRMlmrX/2vLjg6UeMof/QhfNiK5J5Dex9/uoY8yBl
            mKKMwTYeNjO82KqzS6alKHH1WoJs7nFWj2GYCZ1vr17cSwIDAQABo1YwVDAOBgNV
            HQ8BAf8EBAMCBaAwEwYDVR0lBAwwCgYIKwYBBQUHAwIwDAYDVR0TAQH/BAIwADAf
            BgNVHSMEGDAWgBQq7mu17VNzdlvTyi0XpVPh84KuvjANBgkqhkiG9w0BAQsFAAOC
            AQEAWb8R8434n2PgIE0LW8HuPLHSqEVn8bVKx8TlW5O3whJvrkDsHcGU6XeLKNL5
            MA0DQEy7Ek8hGchVpf3Q3hi1n2LbUx2r3AdPeYys5hTnK5pSBZCDBV3m0bdoziyK
            b/oi25k79RsQnq/JyVPvFgq8es9qmp5StQmARrcOezpsyYObwSI7rhDrGlFCzsGB
            ADf+vSYbUmFLFyLZOoTWYxYcM7eejWbqj9fqFB9gNu3N7F8oaNNeb2o6YkShSgwM
            L6U3lB8D/ucUtP1xS1UQJXg03zxKZOTUr9UUt2tpk+RCKlOmnwnYXFiblMUw/sTm
            aB1+jtaQ2VxyUgOJeWW6+yEBKQ==
            -----END CERTIFICATE-----
          etcd-server: |
            -----BEGIN CERTIFICATE-----
            MIIDPTCCAiWgAwIBAgIIbbRZGJkJ074wDQYJKoZIhvcNAQELBQAwEjEQMA4GA1UE
            AxMHZXRjZC1jYTAeFw0yNjEyMzEyMTM1NDBaFw0yNzEyMzEyMTQwNDBaMA4xDDAK
            BgNVBAMTA2NwMjCCASIwDQYJKoZIhvcNAQEBBQADggEPADCCAQoCggEBANQ2lFcz
            zA99c55m8C2joHj1DX+655gExnwmpwEuFr3Ndhlo12DMDabeoyLWP9uaS0Z/Q5z6
            2PkuPaSCqZiFcvaNRHhqs64b2nIFXNzpZiEwhnNKHxkQXeJpsAQcqdefWpH4af75
            1nEzlZxy4QqpHQCMjpkhGWR1eRMRS238BT0d7wmR/uWDdLDK4gZ4mRot1G9O81UL
            4r3YhIsdL7PW1n4nvFx9FONbqJAQn57yATWo3+NAnlAW1zbXntP4ATF13ewO17rI
            bzenUny3Hut4ID51AdVDQjYlSMw6qWSCh47eYBWM4urW+p6HXHaTuUByHlpYpDd7
            rs8qJoia2fsZ8lECAwEAAaOBmjCBlzAOBgNVHQ8BAf8EBAMCBaAwHQYDVR0lBBYw
            FAYIKwYBBQUHAwEGCCsGAQUFBwMCMAwGA1UdEwEB/wQCMAAwHwYDVR0jBBgwFoAU
            Ku5rte1Tc3Zb08otF6VT4fOCrr4wNwYDVR0RBDAwLoIDY3Aygglsb2NhbGhvc3SH
            BMAAAgyHBH8AAAGHEAAAAAAAAAAAAAAAAAAAAAEwDQYJKoZIhvcNAQELBQADggEB
            AAr8J96D6xTIfRPcyb74Nunw8/GxbIZaxI/kpCPBKtlBN7qSN8kU5Ge4cCkFDeKQ
            Z5DeJHhehKEOkugr/83BLfdP+5XrCYQx2x6o4I+Y+/BOwLkITEcldc8HucMgnbTa
            vvrFpiUk0uYUuQ86BacleF7kRyb0dEt5EoTRDpL9Fz3+1G77Q1KrTKTwdzEXnwDl
            1uwkGvfvS1FOI26jJ2nCsJdDxmEvBJr535KbbVZJiFaEzT1m2jl2kMAIE5D3OThD
            vhKqSXHi77pn/bDI68k84SvW1p3sP2H1NTYKzmId3p5sXkVckvj0BEz5z8zw4IXz
            ID8cZJAC00KdK7CkqQ5AGNg=
            -----END CERTIFICATE-----
          etcd-peer: |
            -----BEGIN CERTIFICATE-----
            MIIDPTCCAiWgAwIBAgIIVcxN5GlD/o4wDQYJKoZIhvcNAQELBQAwEjEQMA4GA1UE
            AxMHZXRjZC1jYTAeFw0yNjEyMzEyMTM1NDBaFw0yNzEyMzEyMTQwNDBaMA4xDDAK
            BgNVBAMTA2NwMjCCASIwDQYJKoZIhvcNAQEBBQADggEPADCCAQoCggEBALnuzTY+
            T9xTYV3yVki1G9mrv7bfgDJ3lba2vd7cVU0jCKubgGMmreTME42R/JluDoF6u3iK
            aDkLz/wUMih7RtDxmDQOTpui6ccresAeBZ4puzGImxyXmiLOAS7e85dJHtpaGkZP
            K+Nxb51qAkMuckN3YzbMU8z1HXB89P+2Oqez5Nwn5FXxjAcI/cHib9rimL7cXIkD
            noS+wl3KH8PzyL/EF9ZZz5W6hMJGCkJ7EA702R7j8JIGyxAIrPu/dmbRyR00QWmK
            2+tnlkVDyGLRyOpa+8rHsdj+zLzKPxoCYfYq45stPRP2eObwd+o3o7b/IRV8aMRK
            vhlQFHQaBSDoPhcCAwEAAaOBmjCBlzAOBgNVHQ8BAf8EBAMCBaAwHQYDVR0lBBYw
            FAYIKwYBBQUHAwEGCCsGAQUFBwMCMAwGA1UdEwEB/wQCMAAwHwYDVR0jBBgwFoAU
            Ku5rte1Tc3Zb08otF6VT4fOCrr4wNwYDVR0RBDAwLoIDY3Aygglsb2NhbGhvc3SH
            BMAAAgyHBH8AAAGHEAAAAAAAAAAAAAAAAAAAAAEwDQYJKoZIhvcNAQELBQADggEB
            AHDshJsctldsBUCBdx0tvvQcbQxJGBsPYwm0PXhn38ZBM9pxlE7nfI+FhFcgd0CL
            JYShDXfAv9xGaRe4LeMaLq1+b71T7kA8O/eICyxJDEQadoogUEaoiZWOI506x8/D
            oE4MS5zLEXJnrJ4PN/jXH+I2prKsCI4L2Yq0Ia2ankGkUKprpqoowDioLrKbAaUz
            5shBp+4ma6s4C8PDBBJOIx1isPxu1mjVgloT9uWTpvEiB4whxT0FIh0tOnS0rTkB
            tiLHCivM67SF6yLjT2RZFE0Zgfqsdirgv4nqO3qB2aHOn+Qaep0HNeopAbACFxUa
            yMhaonD4uR3RyynhZZYh71k=
            -----END CERTIFICATE-----
          etcd-ca: *id010
          etcd-healthcheck-client: |
            -----BEGIN CERTIFICATE-----
            MIIDETCCAfmgAwIBAgIIcn2wvz8Uf2QwDQYJKoZIhvcNAQELBQAwEjEQMA4GA1UE
            AxMHZXRjZC1jYTAeFw0yNjEyMzEyMTM1NDBaFw0yNzEyMzEyMTQwNDBaMCcxJTAj
            BgNVBAMTHGt1YmUtZXRjZC1oZWFsdGhjaGVjay1jbGllbnQwggEiMA0GCSqGSIb3
            DQEBAQUAA4IBDwAwggEKAoIBAQDkChWPuDXyk+UMbRDqe0WCxWVgiGRvHpqB0izH
            kezdmegYJcOV6Aqx2UxF6Werqzg+D4esIZCjmGX6syhriIefvpPPAEw1eeGpD2Gl
            aqP0CGSDxprA4ZW7cuSqh6XUMErfkHuJJumsDZ5N13KH00ETq2nS8boJQ6elluGy
            uqzTK9GlajU6Yx1vNefNg0cYHvnW/DY8RqXeuF6uwXjF4xmndqZsZLEDC3mM1EQ1
            UIi4AkscHtOBf7xgldyE4jUfFcI2tcK1BpEI+TR1UlrDhPTDp2WrCV/uZBBd4hL3
            poocUfO1ECWJ4zpJmC9PdxToKjU+UTQnNLuUEYCzADLfCTvJAgMBAAGjVjBUMA4G
            A1UdDwEB/wQEAwIFoDATBgNVHSUEDDAKBggrBgEFBQcDAjAMBgNVHRMBAf8EAjAA
            MB8GA1UdIwQYMBaAFCrua7XtU3N2W9PKLRelU+Hzgq6+MA0GCSqGSIb3DQEBCwUA
            A4IBAQDUojvZgpvK+gtDWDfefnEBoSzTschBtNy2YoGY4VJr/wH0pUwiQu8mCVQF
            PRBpTN7SmiH8AvCyDcm0beqOg+G3B18uucYzuegqlPq+rxnbzOr/SF1FatNCvXIr
            EHZiVXZtVwN3IFcsKVaXdLb1raP8n+rqD7L9BWgYhpS7AhpXt6E35bEkXh7h7q1P
            Vc9eUlNPnrAIgHe3M9XiPXq0qaNvD/FktoU0ciriW/q25DnDub06u3G0IziWIwk7
            gg3UiIt+Xjkv1DEqaENvcLre0xI2YeDH8vsMU5ZmEW54l4v0QtwHvv2CZlVW1sDm
            T4Df03x1Z3SFY/I6ozQWE4504y3C
            -----END CERTIFICATE-----
          admin.conf: |
            -----BEGIN CERTIFICATE-----
            MIIDKTCCAhGgAwIBAgIIWZI3cWwjAoowDQYJKoZIhvcNAQELBQAwFTETMBEGA1UE
            AxMKa3ViZXJuZXRlczAeFw0yNjEyMzEyMTM1NDFaFw0yNzEyMzEyMTQwNDFaMDwx
            HzAdBgNVBAoTFmt1YmVhZG06Y2x1c3Rlci1hZG1pbnMxGTAXBgNVBAMTEGt1YmVy
            bmV0ZXMtYWRtaW4wggEiMA0GCSqGSIb3DQEBAQUAA4IBDwAwggEKAoIBAQC+eF2k
            02CEGw96Em4ArbGIFPxmoB+RoB7DwX4P/sh5e8lJuwmc1A9Gm9JT1mns0bojRPtx
            cKobu9J6H5NjVZ3CI3T9oESrACIeY0y2gTSgvZA3md00QPyl0n3LFKlvFMYnHNNN
            PYaXtfMxulRfPetCYM2yNSiZOuLobGZZ2OhEXTy2tPJPheLbApIshlizDkbFZ03e
            onscKvYFxjMhqikw+8SO5H766pLWPF2LnpNGCmEo5zxGQiIn2AA/2uHosmIP21Yq
            3FMAg+X65lMC2KXCcAw+RW5/L0mBTixCpC/+EazIjLlbz6Rhc9KXP1SNrhuGY7m1
            hinHDy/7SB49jkaBAgMBAAGjVjBUMA4GA1UdDwEB/wQEAwIFoDATBgNVHSUEDDAK
            BggrBgEFBQcDAjAMBgNVHRMBAf8EAjAAMB8GA1UdIwQYMBaAFJsFvKo0TRMd5mOI
            1A3A0t6qRFobMA0GCSqGSIb3DQEBCwUAA4IBAQAfNyGRmG1QjMSjiAQf39UXATKZ
            JlAmY1ErDNh+f8zwlODRN5ZsuWA/ABvjiOLIZ1nJGcyXWm9IyOflHD2PORlqM4Wu
            b6Hmyg87mvg4ORq2fXHs62/8K5Nep9hJIYuK1bDgDbryqyPf/EpB1g+sbB0dkL5Q
            zRiBrw1f8EP/rZayhwSAXjvr1VN3YcaGLOe9XbDAPSqkMtjGqtJnAnNoNm3FMWEB
            ejdES2aHQG/vgaDRDVA8XjJjPNaUeQW8Xafm/L80VgUBa8y32ODNAOZ3K2UvdxXZ
            F6Vma629Jxz3Sk+LdXaExToEEuK5SExxeErgrwHcHL3BKMLYwqM9vcPBI27b
            -----END CERTIFICATE-----
          controller-manager.conf: |
            -----BEGIN CERTIFICATE-----
            MIIDFjCCAf6gAwIBAgIIUlpowzzxEkUwDQYJKoZIhvcNAQELBQAwFTETMBEGA1UE
            AxMKa3ViZXJuZXRlczAeFw0yNjEyMzEyMTM1NDFaFw0yNzEyMzEyMTQwNDFaMCkx
            JzAlBgNVBAMTHnN5c3RlbTprdWJlLWNvbnRyb2xsZXItbWFuYWdlcjCCASIwDQYJ
            KoZIhvcNAQEBBQADggEPADCCAQoCggEBAL9R33s6yeFXC16c4trODff52Euu+GCz
            SMiBkc9QJE5gsJDfgyX8m4Dy9Jl+R6BHZz2mo/nkviBeds1ijRO1f2BfctEiVSE9
            FfQSeYLJj9RBIywdahzv8/YIql7+rvRAe2FYd1buLgwOcITQAATBOLmTC6/gdtSo
            q76lR+ZngF3ID9UUI32mvzschJPNqyqagTNFTpBGjgs+iz1/zkZTj+3JF06ItIAt
            DVMM4LHSgON86fjASGqaJtW1REDSZtKm8oZ83WiilHM5AE+98HUGDgD1HWWWdUQI
            nJr+XPdZpBM6iJYG3aWzKJqEGRcL/H7rQGYmh441WprgUYOGYUbcc1cCAwEAAaNW
            MFQwDgYDVR0PAQH/BAQDAgWgMBMGA1UdJQQMMAoGCCsGAQUFBwMCMAwGA1UdEwEB
            /wQCMAAwHwYDVR0jBBgwFoAUmwW8qjRNEx3mY4jUDcDS3qpEWhswDQYJKoZIhvcN
            AQELBQADggEBALa9txycrZqvDo22HI9JNdXvfsV5EzH6xfIps1HyGcFPagBsBvW2
            DXsd7gZawcf+5iObXjV/Okp/lcDey5AyEIPPT5oHldGYzlzrLG/15o7X4I+c7I5u
            jjkNp2CF5wIiUh0KggDdN2ABL+vDfwL0aNgO0IhWTcZYkCVuWYAzHb8NoDW+uC09
            eeLJcR8BeU2GBolVxbtlezKUsjnqNUuGfR2lf57wJQP+nFbXmbslplxqb10jCa3t
            FNmTpk/Qog5ePuAxn/8yRq1lpv1ymwbGuZMc4VGY6yvS7FPsbuj8kKVzn+YRseL5
            MCA86bWtysLa0SUgi8CLV54oca2dtXBPd2g=
            -----END CERTIFICATE-----
          scheduler.conf: |
            -----BEGIN CERTIFICATE-----
            MIIDDTCCAfWgAwIBAgIIBcOYQoHYAgMwDQYJKoZIhvcNAQELBQAwFTETMBEGA1UE
            AxMKa3ViZXJuZXRlczAeFw0yNjEyMzEyMTM1NDFaFw0yNzEyMzEyMTQwNDFaMCAx
            HjAcBgNVBAMTFXN5c3RlbTprdWJlLXNjaGVkdWxlcjCCASIwDQYJKoZIhvcNAQEB
            BQADggEPADCCAQoCggEBALsQb+H/X6RVJwPHpXRr3JkZXplEn6K2Lobq4pVVk4rw
            oXPXuhjExYKGxBE+tHtczseIvHD8pTDChhIJvXOP8bOxdYuPK3sL1pFjAv1dBbCR
            l9HWaWCkZ4hDZOv76ViVUuBzoRP67ydEeSOdKm/fjl74FMB65YsjuqRQfRT0RkKc
            SpxVo9WuRgpPMo+fLbYS/jti3sm329lFTrgedV03FH3H9qqFV35u4e5u0B3r1u1X
            0O2Ik4nJNN1MPqp2AqRitpnpSHos5S92HO67PnxFycxWnO8HMInI34Niz1y+qiFV
            orQA6p1T7oX2Q218Q/WudUQU0li7anlC+PPz6ngiqk8CAwEAAaNWMFQwDgYDVR0P
            AQH/BAQDAgWgMBMGA1UdJQQMMAoGCCsGAQUFBwMCMAwGA1UdEwEB/wQCMAAwHwYD
            VR0jBBgwFoAUmwW8qjRNEx3mY4jUDcDS3qpEWhswDQYJKoZIhvcNAQELBQADggEB
            AGM+5zf2YkcRKGub0npoThcjwgYXGitFX0AEA0FtpqZypsR9qKWbja+unA7ceSjB
            44Ttct7nPXmx2NBp6jiiw7rkzxNmNmPKzXXtZhhc2+ZufN2TusX6sVTNNbdAhDox
            /PFdAt4nZKgW6LNHyV1YiyCc5jEsrNNt9H8gcWO5ZstJFrftHfkwPY8KmX+jVc00
            LZDYsCIy8yR5rT6QC6kb78Tp49FQnzMdhHASM8jZytEwNge1xLAX22i8C2GugW0q
            Fy9sMlQLAZRbdFxoGPvrHiJ40yTB9VnST0nAOyZpSu0RB741+H8o3j7JUUqrVBYh
            tArCcYe23X71hQU1x+X484Q=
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
            /etc/kubernetes/pki/sa.pub: [8b73ff52532aef98]
            /etc/kubernetes/pki/sa.key: [8b73ff52532aef98]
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
        machine_id: d9c62bf22c5c444b900313dd9221391b
        addresses: {192.0.2.13/24: eth0}
        virtual_addresses: {10.244.2.1/24: ballast0}
        selinux: false
        cgroup_v1: true
        free_bytes: 61545717760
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
          id: 301da63df6839890a8cb3d2759c0f4f33c293db9182b9b4b1b12c9fd328f3c0a
          authorities: [301da63df6839890a8cb3d2759c0f4f33c293db9182b9b4b1b12c9fd328f3c0a]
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
          8b73ff52532aef98: [kube-system/coredns-66bc5c9577-pqwkk, kube-system/kube-proxy-4qh8q]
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
          ended: [root@vm cluster 3c8dea06, root@vm cluster 812b4846, root@vm backup 998153f8, root@vm restore a5de88e7]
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
          MIICXDCCAUSgAwIBAgIRAJwUyQwGwa4B+NylhZLDhf8wDQYJKoZIhvcNAQELBQAw
          FTETMBEGA1UEAxMKa3ViZXJuZXRlczAeFw0yNjEyMzEyMTMzMzVaFw0yNzEyMzEy
          MTMzMzVaMDExFTATBgNVBAoTDHN5c3RlbTpub2RlczEYMBYGA1UEAxMPc3lzdGVt
          Om5vZGU6Y3AzMFkwEwYHKoZIzj0CAQYIKoZIzj0DAQcDQgAEqQvY8LwMBPlLrCG6
          jhdrFUqw1HQw9LCO2iYr+KwgKFWONtAJH2qa26+8oBvPh8NHlyoFbHvttTWd7fCj
          FpgrV6NWMFQwDgYDVR0PAQH/BAQDAgeAMBMGA1UdJQQMMAoGCCsGAQUFBwMCMAwG
          A1UdEwEB/wQCMAAwHwYDVR0jBBgwFoAUmwW8qjRNEx3mY4jUDcDS3qpEWhswDQYJ
          KoZIhvcNAQELBQADggEBADYoh9wCqiQ91DCa0X1gn2IiUfjko/WeyF5jCbYsa0gD
          dksv6aAVJqhP8/XwJLeVl4otpW0q/1Cwd83mfjVg7OT1Di5b6xQ8MIQJAVfsDicO
          KAE1+kc2oXkVhrc41U061LRT3+KnwpS/Wyd2O8js6iK6EqnJ1JkUvBw/RXVqLZWO
          Blwt8EAMiW4X8l03rnZTLpwgqqMlVqinrIX3z7hH8seNyIxyV3u2TlHY0N3OO3lv
          fc6jVoj1spdre3CG9HNml11M1lA+2WX0Aw6VSBDS35szW2lAiuW/oE4yf0fJaNXf
          o7Hzv+F5PrFahVTm6Z4Q0tXgZxqJuzoO7rpE3zULucI=
          -----END CERTIFICATE-----
        kubelet_serving_certificate: ''
        certificates:
          apiserver-kubelet-client: |
            -----BEGIN CERTIFICATE-----
            MIIDNjCCAh6gAwIBAgIIT/tUDNqozwEwDQYJKoZIhvcNAQELBQAwFTETMBEGA1UE
            AxMKa3ViZXJuZXRlczAeFw0yNjEyMzEyMTM2MzJaFw0yNzEyMzEyMTQxMzJaMEkx
            HzAdBgNVBAoTFmt1YmVhZG06Y2x1c3Rlci1hZG1pbnMxJjAkBgNVBAMTHWt1YmUt
            YXBpc2VydmVyLWt1YmVsZXQtY2xpZW50MIIBIjANBgkqhkiG9w0BAQEFAAOCAQ8A
            MIIBCgKCAQEA7q8SJGldox0KMwz9Rl8B361BaTdQu6tEj0AAjdniiFDm4vNBV4fQ
            qQNSPbtyjmL8t2kYRAvhe2PnSX/HspQ3xm7CU3p6t7SDTc/bMJj5s5aPJd5mkpdp
            AnCeRMNa59XLN70Ieag0MFd1TKV2i8qjnvp+pk7OBPd+6qjMHtiHZbgw+9yNwyfG
            5tzDWhgyowcGu3KCpQGMurgPbTKTdFFuG5qhWvdnm17JwAtqOVHk9DxhoiDlCrfu
            YT7C49S5R/OufrqbsxK5anELFrAXPOc/s0glRRpXxNhaxIpA2MhWxT+Gv/QKojYC
            aI88xAvbhmL/Vt73KYXbS0fMIRCgjRGP/wIDAQABo1YwVDAOBgNVHQ8BAf8EBAMC
            BaAwEwYDVR0lBAwwCgYIKwYBBQUHAwIwDAYDVR0TAQH/BAIwADAfBgNVHSMEGDAW
            gBSbBbyqNE0THeZjiNQNwNLeqkRaGzANBgkqhkiG9w0BAQsFAAOCAQEAM+TB7isz
            XF0HDdMyPewiGo5mB0FM3/3XkF/6JRck8fxeX//mx17wIdV/hDPqJGBhbB5ffuyZ
            WoT43EF5dDj8Sez4TPH9DZNuXf40jsizoFABDS3ydB8jMRUoSJlecK01DrB4KHqi
            PkM2JfMEDTxGOSmQIk+85sACTsxC9BvUiCnQQDknAxuWULRsZVmccWoFTJcfmPGj
            aleeh27w+tWoyXLHNVGngTDWwOix5ujUcDHgxS4RxfodIP50b+4ZPmqXdJslHjrh
            /wqw8hkxWlVSq3zYARev0anPQy1qlXbKLYfrMSCti26z/hjCsB3vIqPWWq9hoeqc
            QOUA0HV6Yh+XCQ==
            -----END CERTIFICATE-----
          apiserver: |
            -----BEGIN CERTIFICATE-----
            MIIDiDCCAnCgAwIBAgIISgMWymo0jzMwDQYJKoZIhvcNAQELBQAwFTETMBEGA1UE
            AxMKa3ViZXJuZXRlczAeFw0yNjEyMzEyMTM2MzJaFw0yNzEyMzEyMTQxMzJaMBkx
            FzAVBgNVBAMTDmt1YmUtYXBpc2VydmVyMIIBIjANBgkqhkiG9w0BAQEFAAOCAQ8A
            MIIBCgKCAQEA7x+/wT6A7bcb594l0wjhSyZZgrTG4aCUqCAYcHgSF8zTgg4wfKGy
            r5U/O8KbClo4oEoL5PXFXD3bxng5BaghXjSD6RWnHyDl1P8sIotxxYvs9uuV6Cc0
            Ou186D1ciwjJ+WEZ2lRR1ztSA2JEZGG9gD/yKGKn25lF9P8hFqUCrjUjjVuauyJb
            a03KOx2RsRWYG3mjBwa2CqjvK8IqzZzpwLhBraATWpObasr6RI9FaJ/KIgAvmPZ4
            FThqPVieIrgu+Vgy6BVdzAJz4u6WXrthU+LSM+JRrkFiOgr+AZT+BMa4ky2BZrwh
            QSikAH525UQWXPo+vGjdGbJF9MdipXW2OwIDAQABo4HXMIHUMA4GA1UdDwEB/wQE
            AwIFoDATBgNVHSUEDDAKBggrBgEFBQcDATAMBgNVHRMBAf8EAjAAMB8GA1UdIwQY
            MBaAFJsFvKo0TRMd5mOI1A3A0t6qRFobMH4GA1UdEQR3MHWCA2NwM4IKa3ViZXJu
            ZXRlc4ISa3ViZXJuZXRlcy5kZWZhdWx0ghZrdWJlcm5ldGVzLmRlZmF1bHQuc3Zj
            giRrdWJlcm5ldGVzLmRlZmF1bHQuc3ZjLmNsdXN0ZXIubG9jYWyHBApgAAGHBMAA
            Ag2HBH8AAAEwDQYJKoZIhvcNAQELBQADggEBAAlmn8IBzYDTB5BdJlFh04IIXhf2
            87nBhZWtk+Zo9nTn2FyxkcoAs8ppl1T4kvCjincx1hjD/ysBh2zaTn03IQ2opC9i
            pVjzChh6PcCKNVcc0bfi+qVfjVysVo/s5kelByxIa52FrrEWg+HLfKYb6m54Ybq2
            AXa/XfM9I7B4DJ5s48RsJOknar2jJ3IeONbr5twwpQzRQgstTa3/MvPI+ohBYc+q
            UvJYcTEQrWUd3fexc4loD9OIUqRRWeHOjvqISa51NuPUmIYM4RuIzGnE1g//dRCF
            AarSk76e5MUDBkyRd7BdMvuCxr0xIx9p3Ng23cPhR8J3iyHAaz8iHakQ3pc=
            -----END CERTIFICATE-----
          front-proxy-ca: *id009
          front-proxy-client: |
            -----BEGIN CERTIFICATE-----
            MIIDDjCCAfagAwIBAgIIch7FLBB7EPEwDQYJKoZIhvcNAQELBQAwGTEXMBUGA1UE
            AxMOZnJvbnQtcHJveHktY2EwHhcNMjYxMjMxMjEzNjMzWhcNMjcxMjMxMjE0MTMz
            WjAdMRswGQYDVQQDExJmcm9udC1wcm94eS1jbGllbnQwggEiMA0GCSqGSIb3DQEB
            AQUAA4IBDwAwggEKAoIBAQC/6HqG7zZ/K1oD6Txl+EkbDO97i7Jfx9RgbJOERDeX
            vT5ZELVjqwauJOjnBTNjnIcrmhZtZYtN+JAzuxE8013tq0r7V/a6n17666g6q8L/
            pF5ajHrvRGelGY6PmfZbTWf+kjVgFLOgjZ/ICZVk2JcGnS9xqxPwjNdoyaA3JDc4
            d6A+sEC36cLJyq+Ndbt/WSW3+ihl9kTbqN9ebifoNDyUqkYiNYA3pHVDduPmxf9W
            AooZYGZD3MD/hXjogIkwKcyZL6IgQg9L5OV7OyImFBpvFb7Bw881olX6BXld5Iqt
            Rp+ichhL7DBWTjgA15glLC4AwgcHDAmx1TcKSPumh4WTAgMBAAGjVjBUMA4GA1Ud
            DwEB/wQEAwIFoDATBgNVHSUEDDAKBggrBgEFBQcDAjAMBgNVHRMBAf8EAjAAMB8G
            A1UdIwQYMBaAFJDux9vSjYFRb00mRztd/DAItTEzMA0GCSqGSIb3DQEBCwUAA4IB
            AQCpq75X1hooe8dwss23gmqK091TAG3fHKPz2eTdXi7fZ5HDCjxrVGP31nFFve6G
            UCG+MdnRd8ovj8VKhtW7gTljkwToapVayNNZzpgNfp6rAoygfkSqKDQzbezO7cd3
            RfcrhVPd2Cem88wKQA0o0mC8+hYujA30mhrpjhqffWY+ZtVkpz9jhPm9B9M0oUpe
            bl16wEgmcWSj5nqEwUkzYWeJAvjfaqBi2U5MyEyUf7UuQsdvmyvss6DjMhsmOP00
            523DOQCnU3OaksdzZIeDoOS9Hwj0iY/xDJMq8k1iWd2MkHdvFs411kc+vwWO2yNd
            e4xflxFICday6aPMNOPF/GJl
            -----END CERTIFICATE-----
          ca: *id001
          apiserver-etcd-client: |
            -----BEGIN CERTIFICATE-----
            MIIDDzCCAfegAwIBAgIIRkejkrlVAz4wDQYJKoZIhvcNAQELBQAwEjEQMA4GA1UE
            AxMHZXRjZC1jYTAeFw0yNjEyMzEyMTM2MzJaFw0yNzEyMzEyMTQxMzJaMCUxIzAh
            BgNVBAMTGmt1YmUtYXBpc2VydmVyLWV0Y2QtY2xpZW50MIIBIjANBgkqhkiG9w0B
            AQEFAAOCAQ8AMIIBCgKCAQEAteptVMr+8u6aFWx/ZK94O5r7loBQwFFYjZjR91de
            xM54UEk4TqpwyfspGl+tbjiLAZ7MfiymZvc4bye+DHgxyGBfMKBcbdIyFEgurioK
            /X+IoU9fgHkJo14alsfX4RRiFU72N1orp0avov0QthOiqfsyJ6YjPZhTp5l6iwMi
            WsNDVhXCAOxQrCy44sFw7IcrWRx7viByRVhyHTYGR1XeYYl3dGZq5y+0H1A9sw2m
            Gt6bqH5VJMYV2wUSycmQzhMCPNUcjZiCriLNaxGzCaMPsLEAqDP7p//VRrxt/JtZ
            fO4iSeEqyBZR/IlOMSRw/f/Ds021ZOcLYWZZxFTz5fB+DQIDAQABo1YwVDAOBgNV
            HQ8BAf8EBAMCBaAwEwYDVR0lBAwwCgYIKwYBBQUHAwIwDAYDVR0TAQH/BAIwADAf
            BgNVHSMEGDAWgBQq7mu17VNzdlvTyi0XpVPh84KuvjANBgkqhkiG9w0BAQsFAAOC
            AQEAl/2cQWDWDV3MkxHYl1M5AlBQseZ4mT21KvWlmiVDC+JGKOe11OrrryXVuPdc
            ebT1eNDaFJx0vwm9AFRSwurFPT/MjHvjUkwxV00jFV6inycXLa6bdRKgtwZRVn28
            svU2y+dv+9DqwIqwT7xvV1rGJ5GHoKilZpJiUr0oG9dSNsdXvp1C0t78HXiKKxUg
            5g2ac+Hn/C+QiYIsFhBdtqKvvovHDgscr4e5l0UL21WfJCQ3gLYfLrGMW+4OOMlL
            n6mVZOkoYtMrHfNTRUlHo1QDpkXrYDW/kHy3D1/CQKBSOT5St86uQ9sOBPuksnDf
            D5ZcTATRl+dFstw/AH3ggKf76Q==
            -----END CERTIFICATE-----
          etcd-server: |
            -----BEGIN CERTIFICATE-----
            MIIDPTCCAiWgAwIBAgIIWutzgK46kTowDQYJKoZIhvcNAQELBQAwEjEQMA4GA1UE
            AxMHZXRjZC1jYTAeFw0yNjEyMzEyMTM2MzNaFw0yNzEyMzEyMTQxMzNaMA4xDDAK
            BgNVBAMTA2NwMzCCASIwDQYJKoZIhvcNAQEBBQADggEPADCCAQoCggEBALVO8sDL
            FGTiqlrdTMqm44GYVuaJP/m1onE/5vUzxz+JiEHhyBTrkFkl28sEtGRHYvEeZcVQ
            10L/EvyY38jLS0OruTTA2Y3qGsHvyu9OlgQz9zzqz1BiB5Q5QRtQiA3k3JsfGbdF
            jogfcj4ywT4P+XCDDg5TSGZ0fVtX2cbReaVB6KtxAvgjp/wzWDR+Vk6A1tl71N9T
            t0H1/OoHAWUkq4GicF7AFKJGxtxTZx+qVbUp5dd7BP+ELNw6ym5FQI/Swk1I1Juv
            zvnYusWsm+lucWu1FgdUw/5UfmplPJp/M0Xy3rMaDTqN1IDxJgUN4QrOzUY9yzEB
            qd8qrXoUsD8joO8CAwEAAaOBmjCBlzAOBgNVHQ8BAf8EBAMCBaAwHQYDVR0lBBYw
            FAYIKwYBBQUHAwEGCCsGAQUFBwMCMAwGA1UdEwEB/wQCMAAwHwYDVR0jBBgwFoAU
            Ku5rte1Tc3Zb08otF6VT4fOCrr4wNwYDVR0RBDAwLoIDY3Azgglsb2NhbGhvc3SH
            BMAAAg2HBH8AAAGHEAAAAAAAAAAAAAAAAAAAAAEwDQYJKoZIhvcNAQELBQADggEB
            AJK8KFyl6ljm7q3pdXaE8/euGijZ/s5BwPuxrhal2Mv9T/diyqNgYT5WXqEreAW1
            lcFNm+TZjP0IMxJFWBjJKjDiCr9MvrHBcdzvwfhkcHgk22t+VQJBrr7jpCAWc1W2
            DXNVuNw34akz3qj6sKnOkEM269S9YbczrSYCiSkZc4ZS2QDywJRkY7yuvGCerIQt
            wDNTV/U/SBwC6QJk6dT7v0CgdzvOsuezsO5lxsPtOyBsJg8jpTdRvWHWyKC8feKo
            ySylngW/Mzek0/4ugpstZAopOmQqICUptdf9vd7EP/1UNJVMqDl/gj188IiqrC4t
            ZH8PoJJ1BIkEwoATBj9UzGI=
            -----END CERTIFICATE-----
          etcd-peer: |
            -----BEGIN CERTIFICATE-----
            MIIDPTCCAiWgAwIBAgIIEq5NSPUjqnkwDQYJKoZIhvcNAQELBQAwEjEQMA4GA1UE
            AxMHZXRjZC1jYTAeFw0yNjEyMzEyMTM2MzNaFw0yNzEyMzEyMTQxMzNaMA4xDDAK
            BgNVBAMTA2NwMzCCASIwDQYJKoZIhvcNAQEBBQADggEPADCCAQoCggEBAKgMusW+
            u88qAVC3Zsdf/EGMDuv27gAjuTi0SP4uiiVHaPnlD0qv3lEMPQMIE3JvH1/4zjTn
            VWMnj4WmbuPdQ83dMc+TstZDntGxL4kUwRJdFYpq+nDU4LFoVBeqLbhTWiqRrskK
            Osgz0rt8Q909RP48Y4QhFllakDzj3jZybvI3ko+AvYa1XRaRIxSfAfMjlo8yBTDV
            GiJd/unllbS+ZcbPYlUjIUdcQHwaMtPlqlTqH27i4usXAvDrDjSlKVRlto1K61WI
            I+nSY0ESqNDZLomesBoqhqTTO/5rHW4J7rxSMwQ4L22Wqwb6W+ypwRcfQGA1eU+c
            Bmncsqbo3Qlil4UCAwEAAaOBmjCBlzAOBgNVHQ8BAf8EBAMCBaAwHQYDVR0lBBYw
            FAYIKwYBBQUHAwEGCCsGAQUFBwMCMAwGA1UdEwEB/wQCMAAwHwYDVR0jBBgwFoAU
            Ku5rte1Tc3Zb08otF6VT4fOCrr4wNwYDVR0RBDAwLoIDY3Azgglsb2NhbGhvc3SH
            BMAAAg2HBH8AAAGHEAAAAAAAAAAAAAAAAAAAAAEwDQYJKoZIhvcNAQELBQADggEB
            AJdP8N3Jz7Z35eszUjDdDo2kd0pvWohlx0Dv750OzfeynZYnxIHm+gASXkaOOW2e
            UrCuQOrdkLCc/pxXYyDBInJN3lQ3WYeUx/jCwET1WzDQ29rkg4CvhhE82oTfX6Ze
            MBtHcBn+oZI9Mi/jabNCpEYnr1o86YVIp2Ai0BxxUK/3negDr59l/AJJFUCxLrHI
            Z3cVhdsa4qh4sR+VomqyuJ9X7x5qK7mOkhbYV4WhG0ADZ18n07xYoZKl6IZowAJd
            c4iS4tjvFRQ43ep8J7tctNez8phxVvlfLJ7hMvCQDG8m348sebz6ObFQKeyU0t5X
            NNWPtGwVY9bVy4e65RW3Yfc=
            -----END CERTIFICATE-----
          etcd-ca: *id010
          etcd-healthcheck-client: |
            -----BEGIN CERTIFICATE-----
            MIIDETCCAfmgAwIBAgIIAazz/gSqwhUwDQYJKoZIhvcNAQELBQAwEjEQMA4GA1UE
            AxMHZXRjZC1jYTAeFw0yNjEyMzEyMTM2MzNaFw0yNzEyMzEyMTQxMzNaMCcxJTAj
            BgNVBAMTHGt1YmUtZXRjZC1oZWFsdGhjaGVjay1jbGllbnQwggEiMA0GCSqGSIb3
            DQEBAQUAA4IBDwAwggEKAoIBAQDFz0JeMkPanR8cr3yJXKSJAIpIENJB/6SkZtav
            kD/CzB1aPruZF8LZn+iWCmyL7EjZy00ziyEiMPDq+3FR1vvH99eQ7xplnZHXn5ip
            vKOiLn6EdXTxCg4o3vPr0fApv8jrCC+Gt/6W+PmgYrcAEat6tdW3bFcEcxoLFArl
            lxirq6nbNMptOzXjCgFLtHCTjEqF6yKGqVUOxXRIvuChns+8IcYJHUwJArKqdvrO
            uUG7O+07wOcxfTkdsD6PBBGXoOjrRGEeaPkxM8hzoLqf2q/dgJrjEuQOQUklCGLx
            DCynlTvtT90OyuzcRXunPZdMzndX7P+DyzlM3YcT6QuPDliRAgMBAAGjVjBUMA4G
            A1UdDwEB/wQEAwIFoDATBgNVHSUEDDAKBggrBgEFBQcDAjAMBgNVHRMBAf8EAjAA
            MB8GA1UdIwQYMBaAFCrua7XtU3N2W9PKLRelU+Hzgq6+MA0GCSqGSIb3DQEBCwUA
            A4IBAQAjE7lLG/RFnvkMG1bOlHuWqyKAaDhq1bc3mbVqsKc8wi0d1Yqn9mo8uPua
            KijNYJguO8gli3COK+RS5PQFu0S9FQ8CGUUhNEOBs6h2R8GpL7nzc76H+0VH3fc+
            f8rjDG4tTjXa6ZTSgYjbkkiAFWPLLey6zd6UpOMuK26iTThMJ9CDowFSLTU2UCwY
            DFHauwxC4V/lhVi0JI815ppWUQimOo7SvuHaIRwCLhRqoiH0HqKi76LNmPCif4Uc
            78KORlkdiBKUKXztB6G5Qshxm9iGoWOm4ygIjyYkfswITUIUBDAGuZzKjIqYHThV
            ATQkDVus37uy11z+pcN2LM4no42W
            -----END CERTIFICATE-----
          admin.conf: |
            -----BEGIN CERTIFICATE-----
            MIIDKTCCAhGgAwIBAgIIboJqBs+MCdAwDQYJKoZIhvcNAQELBQAwFTETMBEGA1UE
            AxMKa3ViZXJuZXRlczAeFw0yNjEyMzEyMTM2MzNaFw0yNzEyMzEyMTQxMzNaMDwx
            HzAdBgNVBAoTFmt1YmVhZG06Y2x1c3Rlci1hZG1pbnMxGTAXBgNVBAMTEGt1YmVy
            bmV0ZXMtYWRtaW4wggEiMA0GCSqGSIb3DQEBAQUAA4IBDwAwggEKAoIBAQCzaCL6
            eK9ckBaGN8sBCaZpRksg0znSfuOch3O6KkNIw6y8Is4q39JmTavwMgKe6RTj5bTa
            PJJtHO7QtIq+BFxZI6v7/vFY3lPUu4aVoLhQgg6NHtu5grx3OG8K7B8fK5z0kdkB
            igqG5HdAU4KLFpeBPk91FwgIAVlGX7E9AUQFoV1q1WCE6GpeHBA8xNX8A1xSYZw8
            ymUvzWXX3l5lebubJ8jjYec9Nghy1CrLV2uE6rukoeMoInVenGcCyjTSAxmrc6sx
            HAclNYGYXXdgDRiL93EcEhOOo7PrruiSc1wkVT5FvD9zdKInGONmLyrpDV/T0Mls
            BGd35lCGRVYL4KK/AgMBAAGjVjBUMA4GA1UdDwEB/wQEAwIFoDATBgNVHSUEDDAK
            BggrBgEFBQcDAjAMBgNVHRMBAf8EAjAAMB8GA1UdIwQYMBaAFJsFvKo0TRMd5mOI
            1A3A0t6qRFobMA0GCSqGSIb3DQEBCwUAA4IBAQCuuLfrSqdDqZl2ZqCwPb8LJz89
            PwgGiUTR26wcx0xDq+T5qLUyd3psI7do0h80xh1+uHYGb4nh8hPPNF1Yap+q8pm2
            I9G+aE3SNTxSb6uexAA1RlKAFG3AUGqVgUeROm8fyH5i2kp6b9PgPwjDO32FCe2R
            ZoDphRuHyTvxN+y3q9cUkXAaPjk8KnrTkt9KlVwtbNhIoL/DkzQAFUxyDLVzJvA5
            IdX+UhvDn3z5DV2ZaSdfA4R5t/6cHVGKz76VG2CgD/tSBuDLuCEKSvpuiY1bJ3C+
            KwyweCri9nZbIAlu8/YNc22Az+CuZmEEpA+IDxW3xzUS6H7SDh4GSHcgO6Mg
            -----END CERTIFICATE-----
          controller-manager.conf: |
            -----BEGIN CERTIFICATE-----
            MIIDFjCCAf6gAwIBAgIIFXJ+PZUEJYIwDQYJKoZIhvcNAQELBQAwFTETMBEGA1UE
            AxMKa3ViZXJuZXRlczAeFw0yNjEyMzEyMTM2MzNaFw0yNzEyMzEyMTQxMzNaMCkx
            JzAlBgNVBAMTHnN5c3RlbTprdWJlLWNvbnRyb2xsZXItbWFuYWdlcjCCASIwDQYJ
            KoZIhvcNAQEBBQADggEPADCCAQoCggEBAMdsZkp5i8wrDKlgGdHgEISBOBD/DPcy
            Y/EWbhGj4JwWn18BK/jXA+Fr1XJqf9qlOVrHqhgT5g5F0oE2IMkQNZ3If+8ROJpl
            ZpkitsBNZTHQLN7ZpyRXnaqMFhq7RReE4TA9yL11t9JiSlqrLbguGmTRM6XAZQhS
            GwepDlq9I8L/8NLOfQnbPDwWajbjHYgJgfYjVdni2gMXi1Sx1AgJlXxXgva7vaKK
            De1ehNCu7bF+MvcxPks/HPE2kfc6Ss6zjDfEEbb3Ni5EPPaRSShwL0WujaLIDpu+
            KyT+GVqxZh9tPbUhhvxmf0+1m9g7eEOo/N8WnkDU0T4xSEczcuNZuo0CAwEAAaNW
            MFQwDgYDVR0PAQH/BAQDAgWgMBMGA1UdJQQMMAoGCCsGAQUFBwMCMAwGA1UdEwEB
            /wQCMAAwHwYDVR0jBBgwFoAUmwW8qjRNEx3mY4jUDcDS3qpEWhswDQYJKoZIhvcN
            AQELBQADggEBAC2c8qcMsU2LiL5SflP/EK5/sjHSVAyy3EvATW8Id693UerovsqC
            U6BEdJI/r1jBv0JVqoW7X1JVFVOYFFH/VNAycC02jw25BnrU6S+7HvMhs15zEqEb
            zUOQzSsp/WsfwrmTLsfPECZ1Hl+REgpLanXhN/5QWxBkVAQUy+4FI+ED1OdajSUU
            F9f8GNeku/YEJ9izCUcHQLbhFgeaqNwSAKFGB+34WTUXb1dVYgA15a4uF2Ywddp8
            oF/fjQo7XOF4aE+eJog81PWDagUOzCl+TXTQcsAw/t0c8Mq2y3atsJ9LZDgDSpDd
            Nu0q3K8OKBfUzybjDjLgX7bf6a0gxUwusaQ=
            -----END CERTIFICATE-----
          scheduler.conf: |
            -----BEGIN CERTIFICATE-----
            MIIDDTCCAfWgAwIBAgIIRrGHwP+VoL4wDQYJKoZIhvcNAQELBQAwFTETMBEGA1UE
            AxMKa3ViZXJuZXRlczAeFw0yNjEyMzEyMTM2MzRaFw0yNzEyMzEyMTQxMzRaMCAx
            HjAcBgNVBAMTFXN5c3RlbTprdWJlLXNjaGVkdWxlcjCCASIwDQYJKoZIhvcNAQEB
            BQADggEPADCCAQoCggEBAJqH0FeRCtBtXXpgOJmB3Ct1a1EMXiBBIGU6nJUL+oi1
            fcmmjOSPLL+okqotfpKJeDX136imMcGPqSYE6YaLD/GtLzrr7eyWNmE8BA7c00yC
            IMzO0f6nZxk+RYfbcrQYWVfHjMOJW5wM7LAgUNOc/GZPxq/mzVRh5P5L+mxeSr9E
            rqdsihxJdALy3/GPbOkZ9yfgZWz3k4yPAXKfVIVjxSwoG93HmawjJdA09Wc+Wahg
            Ir8G3DwPtEdHo8X3KZHO0e498g1lz5rS2ZOmpNwv9ng3/IoqCiut3mpsUnVMuuWQ
            Rjr3H2ZvXcJtesMMuA4jckYUrCXbJSACQHc3YpjUrn0CAwEAAaNWMFQwDgYDVR0P
            AQH/BAQDAgWgMBMGA1UdJQQMMAoGCCsGAQUFBwMCMAwGA1UdEwEB/wQCMAAwHwYD
            VR0jBBgwFoAUmwW8qjRNEx3mY4jUDcDS3qpEWhswDQYJKoZIhvcNAQELBQADggEB
            ACtaHtvd7n6t8idazmRGGeJ70jJmMQjwYAqFhdzwkQM8NaKrUcXeFK3XaaUU0mxw
            ywpVX++APCQLr/Utuf1TvI9vU5SppPNe8wyTU/75vBnbBNnjt3qe6zcRajaIPlXL
            xqh+K3fPZOstq22LzIl8S8NquSQ7p/CE5WJ8iXefMNDgrt/jnke8kUXtclqmFEPn
            sYUZBW1v+Mz8fz/DdGiLq9BkRVoiTm5czeMV3wB8UJB6VTymQV1XWtmjSBB9toxv
            hlqE92nmgUYq5wvA5zjUlw0LaE4JuLKC6eha6lYrHdD33izvVLPKHOT5z6Q0Dlmk
            gANptPzTIyRi7yZWdAUsWew=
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
            /etc/kubernetes/pki/sa.pub: [8b73ff52532aef98]
            /etc/kubernetes/pki/sa.key: [8b73ff52532aef98]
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
        machine_id: 696e7c98c0194bda9949a8ff52fd8874
        addresses: {192.0.2.101/24: eth0}
        virtual_addresses: {10.244.1.1/24: ballast0}
        selinux: false
        cgroup_v1: true
        free_bytes: 61545758720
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
          id: 301da63df6839890a8cb3d2759c0f4f33c293db9182b9b4b1b12c9fd328f3c0a
          authorities: [301da63df6839890a8cb3d2759c0f4f33c293db9182b9b4b1b12c9fd328f3c0a]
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
          8b73ff52532aef98: [default/client-dc78d7d6-5hxwk, default/server-f9fbc48f4-2rn9f, kube-system/kube-proxy-44c5v]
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
          MIICWzCCAUOgAwIBAgIRAPUIYFEs8rca97X8FuoAvG4wDQYJKoZIhvcNAQELBQAw
          FTETMBEGA1UEAxMKa3ViZXJuZXRlczAeFw0yNjEyMzEyMTI5MzdaFw0yNzEyMzEy
          MTI5MzdaMDAxFTATBgNVBAoTDHN5c3RlbTpub2RlczEXMBUGA1UEAxMOc3lzdGVt
          Om5vZGU6dzEwWTATBgcqhkjOPQIBBggqhkjOPQMBBwNCAAT8bXuZIvaose8R1gW7
          yPrixHkuQ6MvY+TLujlfdPahV9MBquuChfHyyGOo/QvGXCOiC+JQtgw3G2WemMNS
          xeHfo1YwVDAOBgNVHQ8BAf8EBAMCB4AwEwYDVR0lBAwwCgYIKwYBBQUHAwIwDAYD
          VR0TAQH/BAIwADAfBgNVHSMEGDAWgBSbBbyqNE0THeZjiNQNwNLeqkRaGzANBgkq
          hkiG9w0BAQsFAAOCAQEAN38cq7BrU3UML83kW5ldjfb+YamnyfsDhB+bBvrgQYJz
          L5X8QtK2gj8msHllae/fo/wi0TEorPSP2hYqlW46k79476kz6zAA3t92kLfhkPkP
          iavEQ9aRtgzchvCFJzY1fkiAfnmUpx2CbNHF5wI5JE3RuJtEWvpOYV7QBzUUadzq
          CHPB3QAU+mb3FSDGL47jufd3kAyTZec2B9cCuZN52WIo5l3ea2Qg9yOZMGRLAzZ0
          W90o0+oneYl5dV/E0PNiJyz+q8wzEUPlF6GTzOts308zlYBN9t26W5/LSVbXv6c1
          E65/FnY9UBGKn3sbHIukJOzt0tHIZAT/SfKPf+64WQ==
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
