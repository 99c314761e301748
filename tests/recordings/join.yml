cluster: kubernetes-301da63d
plan:
- ['cp1: check the ports of other hosts', 'cp2: check the ports of other hosts', 'w1: check the ports of other hosts', 'cp3: check the ports of other hosts']
- ['cp3: prepare the host (write files, install PyYAML, install Kubernetes 1.33.4 from packages, install containerd 2.1.9, set net.ipv4.ip_forward, start the routed pod network, pull missing images)', 'cp1: reload haproxy (the API servers are cp1, cp2, cp3)', 'cp2: reload haproxy (the API servers are cp1, cp2, cp3)', 'w1: reload haproxy (the API servers are cp1, cp2, cp3)']
- ['cp3: start haproxy (the API servers are cp1, cp2, cp3; haproxy is installed if it is missing)']
- ['cp1: make join credentials']
- ['cp3: join the control plane (it is blank)']
- ['cp1: revoke the join credentials']
- ['cp1: set labels, taints and routes for cp3']
- ['cp1: start probe pods on cp1, cp3 and w1']
- ['cp3: prove its pod network']
- ['cp1: remove the probe pods']
time: '2026-12-31T21:37:29+00:00'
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
      size: 2019328
      in_use: 1986560
      alarms: []
      hash: ''
      history: null
    - id: '5426558886137194615'
      name: cp2
      peer_url: https://192.0.2.12:2380
      learner: false
      healthy: true
      client_url: https://192.0.2.12:2379
      leader: false
      version: 3.5.16
      size: 1994752
      in_use: 1961984
      alarms: []
      hash: ''
      history: null
    lease: {holder: '', transitions: 2}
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
      routes: {10.244.0.0/24: 192.0.2.11, 10.244.1.0/24: 192.0.2.101, 10.244.3.0/24: 192.0.2.12}
    leftover_tokens: false
    kubelet_access_bound: false
    serving_requests: []
    leaders: {kube-controller-manager: cp2, kube-scheduler: cp2}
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
    deprecated_apis: []
    external_etcd: null
    ca: &id002 |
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
      restored: 0
      lagging_balancers: []
    nodes:
    - name: cp1
      uid: 35749a3a-301d-481a-97bb-9746f946f228
      machine_id: b27506508fd845b38985008476cc0e5d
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
      uid: 523dc821-dc28-4f37-934f-0f91b062f567
      machine_id: 577279278bf346f0809c217bfdc61995
      kubelet_version: v1.33.4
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
    - name: w1
      uid: d4657305-2a98-42bb-8629-4e3f075a6c8c
      machine_id: 696e7c98c0194bda9949a8ff52fd8874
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
        machine_id: b27506508fd845b38985008476cc0e5d
        addresses: {192.0.2.11/24: eth0}
        virtual_addresses: {10.244.0.1/24: ballast0}
        selinux: false
        cgroup_v1: true
        free_bytes: 66278285312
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
          kube-scheduler: [kube-scheduler, --authentication-kubeconfig=/etc/kubernetes/scheduler.conf, --authorization-kubeconfig=/etc/kubernetes/scheduler.conf, --bind-address=127.0.0.1, --kubeconfig=/etc/kubernetes/scheduler.conf, --leader-elect=true]
          kube-controller-manager: [kube-controller-manager, --allocate-node-cidrs=true, --authentication-kubeconfig=/etc/kubernetes/controller-manager.conf, --authorization-kubeconfig=/etc/kubernetes/controller-manager.conf, --bind-address=127.0.0.1, --client-ca-file=/etc/kubernetes/pki/ca.crt, --cluster-cidr=10.244.0.0/16, --cluster-name=kubernetes, --cluster-signing-cert-file=/etc/kubernetes/pki/ca.crt, --cluster-signing-key-file=/etc/kubernetes/pki/ca.key, '--controllers=*,bootstrapsigner,tokencleaner', --kubeconfig=/etc/kubernetes/controller-manager.conf, --leader-elect=true, --requestheader-client-ca-file=/etc/kubernetes/pki/front-proxy-ca.crt, --root-ca-file=/etc/kubernetes/pki/ca.crt, --service-account-private-key-file=/etc/kubernetes/pki/sa.key, --service-cluster-ip-range=10.96.0.0/12, --use-service-account-credentials=true]
          kube-apiserver: [kube-apiserver, --advertise-address=192.0.2.11, --allow-privileged=true, '--authorization-mode=Node,RBAC', --client-ca-file=/etc/kubernetes/pki/ca.crt, --enable-admission-plugins=NodeRestriction, --enable-bootstrap-token-auth=true, --etcd-cafile=/etc/kubernetes/pki/etcd/ca.crt, --etcd-certfile=/etc/kubernetes/pki/apiserver-etcd-client.crt, --etcd-keyfile=/etc/kubernetes/pki/apiserver-etcd-client.key, '--etcd-servers=https://127.0.0.1:2379', --event-ttl=2h, --kubelet-client-certificate=/etc/kubernetes/pki/apiserver-kubelet-client.crt, --kubelet-client-key=/etc/kubernetes/pki/apiserver-kubelet-client.key, '--kubelet-preferred-address-types=InternalIP,ExternalIP,Hostname', --proxy-client-cert-file=/etc/kubernetes/pki/front-proxy-client.crt, --proxy-client-key-file=/etc/kubernetes/pki/front-proxy-client.key, --requestheader-allowed-names=front-proxy-client, --requestheader-client-ca-file=/etc/kubernetes/pki/front-proxy-ca.crt, --requestheader-extra-headers-prefix=X-Remote-Extra-,
            --requestheader-group-headers=X-Remote-Group, --requestheader-username-headers=X-Remote-User, --secure-port=6443, '--service-account-issuer=https://kubernetes.default.svc.cluster.local', --service-account-key-file=/etc/kubernetes/pki/sa.pub, --service-account-signing-key-file=/etc/kubernetes/pki/sa.key, --service-cluster-ip-range=10.96.0.0/12, --tls-cert-file=/etc/kubernetes/pki/apiserver.crt, --tls-private-key-file=/etc/kubernetes/pki/apiserver.key]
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
            kubernetesVersion: v1.33.4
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
          8b73ff52532aef98: [kube-system/coredns-674b8bbfcf-mxqx2, kube-system/coredns-674b8bbfcf-wjdjw, kube-system/kube-proxy-xmrj4]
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
          generation: 3
          ended: [root@vm cluster 0c842b7b, root@vm cluster ec5c8416, root@vm cluster bd66251a]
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
            MIIDNjCCAh6gAwIBAgIIZ3OyN8y3HqowDQYJKoZIhvcNAQELBQAwFTETMBEGA1UE
            AxMKa3ViZXJuZXRlczAeFw0yNjEyMzEyMTI5MTlaFw0yNzEyMzEyMTM0MTlaMEkx
            HzAdBgNVBAoTFmt1YmVhZG06Y2x1c3Rlci1hZG1pbnMxJjAkBgNVBAMTHWt1YmUt
            YXBpc2VydmVyLWt1YmVsZXQtY2xpZW50MIIBIjANBgkqhkiG9w0BAQEFAAOCAQ8A
            MIIBCgKCAQEAqDSqg9QqGrWTHj0zMWN2vLgr11FGaXoFH+1NYciFM6EYX3+7p3YO
            0QjwzU6jsOfXuI+mTJVYx32PycTP9GU5659q7B0I14ObZCqrDI1d9VoD0u0DaNdw
            MlAg7jnZRDYHURyzaYaBlRB5bAEMfUVc4eAl2PAqutayH8tFfYMd0PAB0F4JdbEu
            w87nIlQPeMmDwVj/K4uyM9u9xcYks4eXC6oTjV/g5gxJTFSKSPFw1s8Zv/WHLC9y
            zJYf5X8q2V6HQrpPYPU73GFjqMnkI7Ml3yyT9X8b8ZO2RzRleEZOdWPff3SIk6cQ
            +tZIFC6EWGVhjY+DhwHoAnJdOTYV4oNyqQIDAQABo1YwVDAOBgNVHQ8BAf8EBAMC
            BaAwEwYDVR0lBAwwCgYIKwYBBQUHAwIwDAYDVR0TAQH/BAIwADAfBgNVHSMEGDAW
            gBSbBbyqNE0THeZjiNQNwNLeqkRaGzANBgkqhkiG9w0BAQsFAAOCAQEAo2ur+Acc
            FnBG73tba/E4+c3aBSzRFGE8HYs6xpJxhCEEy1fHpO/SVvE3ZVaiMIN8D3hSpnvx
            1tDdQaSTaRDXeKFidCWEzKJnjIAj2y3R37qRDIry7GYwlvN9YuXuBd/Kwxqvz3jY
            YtOyfwSP2Kye8Zz6PPNw2dgdJoY3V+N+I40SBN51mMGhhutIBiqehyYL1PU+LuTM
            reqVki0y6iG+ifbzFEFA6k0WF8Sf5d8a2xk5edA0IV84bPtXGqgQ6bEV93GZLHzF
            qeFOdNORuKqw5fXn0PmKBJtGut5sWhHK1CbRaanOSGwPlO334dYkmAKnqRfx8Wea
            iCIIiCeSO9vx9w==
            -----END CERTIFICATE-----
          apiserver: |
            -----BEGIN CERTIFICATE-----
            MIIDiDCCAnCgAwIBAgIICJni+7tQov4wDQYJKoZIhvcNAQELBQAwFTETMBEGA1UE
            AxMKa3ViZXJuZXRlczAeFw0yNjEyMzEyMTI5MTlaFw0yNzEyMzEyMTM0MTlaMBkx
            FzAVBgNVBAMTDmt1YmUtYXBpc2VydmVyMIIBIjANBgkqhkiG9w0BAQEFAAOCAQ8A
            MIIBCgKCAQEAu2FlKVUtXm/rCajXzmNmwIAhELrGw16ibxI3eTdIlEttQeJ4P3SJ
            u6puLJ2i/PVRz1BIc4tf6LHkl1h+gYtB+Fmny0nrcpAv0imOuV9tRoGU48nzlTqc
            fpJaXCOFQMkGvH9zX5sMnGzbcH6EKYuePUf/41tToVbwVSoBENqCHjBVGi0zwtXb
            tEM+UkmAgDsnZwoonQ0PwBuvdYeCzvhCG9bzD0hUE034XAjqp/b6boU4lheQZM4g
            8sXnUW7Kj8RpIruo6tRuo5L7ml4uDC0W7fgQBL2qdDqfNhih3YdCXmiGkg65oXo/
            X6PxJkRvJN9BDSvC7IBGCsBlOpKbTAX3EwIDAQABo4HXMIHUMA4GA1UdDwEB/wQE
            AwIFoDATBgNVHSUEDDAKBggrBgEFBQcDATAMBgNVHRMBAf8EAjAAMB8GA1UdIwQY
            MBaAFJsFvKo0TRMd5mOI1A3A0t6qRFobMH4GA1UdEQR3MHWCA2NwMYIKa3ViZXJu
            ZXRlc4ISa3ViZXJuZXRlcy5kZWZhdWx0ghZrdWJlcm5ldGVzLmRlZmF1bHQuc3Zj
            giRrdWJlcm5ldGVzLmRlZmF1bHQuc3ZjLmNsdXN0ZXIubG9jYWyHBApgAAGHBMAA
            AguHBH8AAAEwDQYJKoZIhvcNAQELBQADggEBAL/1ZZ7VWb1N0I5MMcFyH4pOlrDu
            1KeQrTz14BjLyY6ZGN+hCJVmk93dz9SVJTxSrg0Zrau2bsEJ33ZdmR26RRo1M9FO
            1fVX+hHD96lzmKrzgjDio73wuxam/Ij/6pb7cjVOokMeDKtY7rj2UuYs//MF+hRF
            L/qhY2Qqq4UeqPGLuQ2ln9jbagpfDJLER12Fikl8e0H4hnBM2JJRKAFcSIhyUclm
            TDBMUZwirVA4pa5ZXfyvhJTRnAipgki56WwA0bxAmNdWOLdM7AgLDrm3ynIZUIke
            KaF70Sh6k/FiECfANUdbD2w8EDm55JFl6TmI4V7Brm/gHlfNTPa5dYO6JXA=
            -----END CERTIFICATE-----
          front-proxy-ca: &id008 |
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
            MIIDDjCCAfagAwIBAgIII11YOnVuTRowDQYJKoZIhvcNAQELBQAwGTEXMBUGA1UE
            AxMOZnJvbnQtcHJveHktY2EwHhcNMjYxMjMxMjEyOTE5WhcNMjcxMjMxMjEzNDE5
            WjAdMRswGQYDVQQDExJmcm9udC1wcm94eS1jbGllbnQwggEiMA0GCSqGSIb3DQEB
            AQUAA4IBDwAwggEKAoIBAQDXGaCpFQTKn46i65bTI0KKXYrc1vzFN9ed4blQpiXN
            IR12aPdmh55iuHKCXEYZUTP9ExSOtWZeoI/7HJ0uPfI+I1mDGeW6YeJGh9wlgaZN
            RPJm8XjF3f0L+XZG5JwA027rVyVJBBmBDsXQG3oPVxV6kZlfkp5HbJvjNBHPOIOY
            sxf0EVZWDtAzOUTsaes3lJ5AvQOPN6O0on24GuOEJzTSEqF3C108WzgERxdAbprv
            vLsHDu1dsy4IuTNznQujkxPXc0IkKk/KzlY5nHn47Ispc4xPadTgSRUHZTbmgoHU
            Rl4XU/BMLNTzPiVNA+4A77jh+QisAR9wWOaYMQcbLip7AgMBAAGjVjBUMA4GA1Ud
            DwEB/wQEAwIFoDATBgNVHSUEDDAKBggrBgEFBQcDAjAMBgNVHRMBAf8EAjAAMB8G
            A1UdIwQYMBaAFJDux9vSjYFRb00mRztd/DAItTEzMA0GCSqGSIb3DQEBCwUAA4IB
            AQDOH0lpP2xzcadbrHhK7V50A014m6Z9acRkEB+0wSc6zKEcfN0MDGX1nbrXqvl4
            DGFBsqB306KkTveA35GD+E+472pbadlnq5woHAmHDWxOWk/G0F0LsBMqXj71YgKO
            umObdykKikupH8GTdbfgeBJpqUEL6+VA6paH0V5FOMWAg+M7QrlcjUvWq+L6w91/
            hYmDR7IMHTLcgeB8qEjsS4Ej+n9/zQLTLlsxSGtbd920gDIplvSUx2rb5P1/QSLy
            LujBBgxzUX/b6X6CDsevTexjQ9sdpGxRvF8811s4wUIakLwT2QG4tK4jDVUiQ46X
            PmjK3r75PyTkLbvXux3g9MJr
            -----END CERTIFICATE-----
          ca: *id002
          apiserver-etcd-client: |
            -----BEGIN CERTIFICATE-----
            MIIDDzCCAfegAwIBAgIIJfvYzmM4b60wDQYJKoZIhvcNAQELBQAwEjEQMA4GA1UE
            AxMHZXRjZC1jYTAeFw0yNjEyMzEyMTI5MTlaFw0yNzEyMzEyMTM0MTlaMCUxIzAh
            BgNVBAMTGmt1YmUtYXBpc2VydmVyLWV0Y2QtY2xpZW50MIIBIjANBgkqhkiG9w0B
            AQEFAAOCAQ8AMIIBCgKCAQEAv6awNxdD6iZMxpt5Jyqp2WS+kBcL8j3HiFBlx4lJ
            GiL4C3mDFXVj7GQUu42WtW9jSwlINR0Wa+MQ0q+fBfFC0O1ooWJ7V4Wm455K9RAa
            NEqCh7+fhS29PNtYawwOIMN+3VRMrkFgQwOZLmEX4V0CZq5/eALU6lFywLawp3Ef
            qDd5TF9KUlVOZxNQUvMHslmzCmQ9xahqR2yekmN/dtecnr6pjhkhl5vcwV8ov9du
            qKdm25MjuqaXbGC78hcUCYJeeQOSh9VGXqEGJtIkU7VH9mONr5p0RMALki/nLZwa
            0lKTGIsWgu6FbMdXTxKJo6SxSPGInNLNzO2GoktRKOdQIQIDAQABo1YwVDAOBgNV
            HQ8BAf8EBAMCBaAwEwYDVR0lBAwwCgYIKwYBBQUHAwIwDAYDVR0TAQH/BAIwADAf
            BgNVHSMEGDAWgBQq7mu17VNzdlvTyi0XpVPh84KuvjANBgkqhkiG9w0BAQsFAAOC
            AQEA1EA1Us5qG81dIgacfFqM/aJDwPDeCBh6hJx6PUF1QKWSvOF7FqMWfZc0SlYI
            CJx32RGlqSWnhc/Zt+cLncf33Ug7fDHxoWjcJ9hNdouXwJN93to98dvEf1j22rFq
            8Cc1J4tDoJYxaGxfdXM0Yh2UFUYNZ3g8PE4ZT9AAttcvjsipBS5clhRSft+d44ep
            VZRl5b9MhPFLpS0C6RScbD6t8x3xDfWUPRTJsU6CjcIRjJkqTUtpWLru4yu4b4hs
            /bj7kNIAyVm3QwpbnMl6nilnxtoxAHgKdC6FR3tEY9e0wBwWqzpTmHH/oovb0m6a
            b2Xb1SEQDKAtQJaUiU3l5UhIwg==
            -----END CERTIFICATE-----
          etcd-server: |
            -----BEGIN CERTIFICATE-----
            MIIDPTCCAiWgAwIBAgIIPwxjT4n+YiEwDQYJKoZIhvcNAQELBQAwEjEQMA4GA1UE
            AxMHZXRjZC1jYTAeFw0yNjEyMzEyMTI5MTlaFw0yNzEyMzEyMTM0MTlaMA4xDDAK
            BgNVBAMTA2NwMTCCASIwDQYJKoZIhvcNAQEBBQADggEPADCCAQoCggEBAJ8OClGP
            mWlivl1fgoNic787CF9PzaJyLduBxlgjmSSqkEYhzMhcM43qYHMsj6j+7e5doGxt
            f3yaNIn/g4ok7jDcsjLs/NsNL/rN5BTgZ2Oq+y3jPVLGzB3Zri9bMwtnhw0q9n1k
            OXaDWvav763cL0azMx+dfEUw8r33Ixx+Q4620q1OqLacgjh9gyTf8P7rUyTdWuJb
            1EJ0RxtxX8IUGQ7s759TZ+728qgYIjwbPZNyVwUy8etkWBswuduIbfzIeb6L6u6X
            0+DBgSia/NhzAY4/3hkKfPnFIzqEG5GHSRVCpnh+Ik9ge1mHf/KPMnVT6qZ8FZgo
            hQFEGMh/hEyNtjMCAwEAAaOBmjCBlzAOBgNVHQ8BAf8EBAMCBaAwHQYDVR0lBBYw
            FAYIKwYBBQUHAwEGCCsGAQUFBwMCMAwGA1UdEwEB/wQCMAAwHwYDVR0jBBgwFoAU
            Ku5rte1Tc3Zb08otF6VT4fOCrr4wNwYDVR0RBDAwLoIDY3Axgglsb2NhbGhvc3SH
            BMAAAguHBH8AAAGHEAAAAAAAAAAAAAAAAAAAAAEwDQYJKoZIhvcNAQELBQADggEB
            AERLLwI3b9V2l8yo+7k3HrR/oS07/+8w0lA/sqcqkg16t5l12TwUNmBDLT74FWN4
            HLun5uiBrH6wDB3ORna2N5b2Tex/avDByQpfniUfO5vzkmDUYgU49ziJqdVTZOji
            YT9VagE/YfpRy+BSAiw2SC7WLy+naaq4sgFn0C1kNG6JJZj3gvjAqYX/mWHP55Bt
            g9aWXTJ3smXPOBHbpTlRfDbgZPFg0ym1VEnIboMDMn3CD9fb835xtOuIm+Ya3zcF
            zMvuHRvmQOj/1iVrA8mrtS4sQDK6t6LnLq/OZb+J5Qri9SwWf6Xg3TCmSCog8+Uy
            PWcuZwIjxPYWSYjAuZD5Mno=
            -----END CERTIFICATE-----
          etcd-peer: |
            -----BEGIN CERTIFICATE-----
            MIIDPTCCAiWgAwIBAgIICA09QBZ9ntIwDQYJKoZIhvcNAQELBQAwEjEQMA4GA1UE
            AxMHZXRjZC1jYTAeFw0yNjEyMzEyMTI5MTlaFw0yNzEyMzEyMTM0MTlaMA4xDDAK
            BgNVBAMTA2NwMTCCASIwDQYJKoZIhvcNAQEBBQADggEPADCCAQoCggEBANj3UrKd
            orl2KHKo6bIPbNYNNAniFf+wGpkrRJKcLMNqiYkwPeLJcAb9yTMjA/sMZK1vwfjy
            HzSGEfpFab+TiUVA2q64McoycXyr7HDS4QitfgpVZ20RARj6iPvRQ7/9P9Oc7kzH
            XXbCyXNj16EE1rB8+pqTXwmyPJvMXJXPREFhY7hoHpnexWfud5CNkQUQbnkz2wo/
            nOB2RmDrMVcVKSavNJezNsiUjTrxF19jn8W2p82IIW536cs930ZtcTsK8VXp8+o+
            Yw7LdrmgJfnD+fK50mOxAK17vTHTF+r/L7/TgNkcy5CR7bMmmtxm2iociChjDQF6
            vbM2drhbUTUo63MCAwEAAaOBmjCBlzAOBgNVHQ8BAf8EBAMCBaAwHQYDVR0lBBYw
            FAYIKwYBBQUHAwEGCCsGAQUFBwMCMAwGA1UdEwEB/wQCMAAwHwYDVR0jBBgwFoAU
            Ku5rte1Tc3Zb08otF6VT4fOCrr4wNwYDVR0RBDAwLoIDY3Axgglsb2NhbGhvc3SH
            BMAAAguHBH8AAAGHEAAAAAAAAAAAAAAAAAAAAAEwDQYJKoZIhvcNAQELBQADggEB
            ALPeRw9HO5o7P8gJGWDFZuPPfI5CVhCWcee3at84JmEQiM8whPP2tzVDNyXUo9tG
            SL6gE2Q2hgA0jCbX7RN+mrjgrlgkAKOxch5b/UQ4BJBHVgi/aBbJ6kWC8AkpzfIw
            Z/hwCxhZFuUjKNJjN04lYrxigUFbYfRINNLHCYSW3wQBLHGE2oMS5EXuo6NGZr7H
            tAuSOM22/sS2aNxmpGYwjZ2US8Jgiqm7sHegNIhN0pLQAqqcUqgIwlwhDIrsXf8V
            Q1OQDIAqv+hgxRBCZ0c5J2s0NmQyO8GtTxwqZKiTvfZTILZ7Uv0BMnZffbOlMfW9
            2N5rh6sClPjicmxEGU6iUZ0=
            -----END CERTIFICATE-----
          etcd-ca: &id009 |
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
            MIIDETCCAfmgAwIBAgIITYiav9/OzpQwDQYJKoZIhvcNAQELBQAwEjEQMA4GA1UE
            AxMHZXRjZC1jYTAeFw0yNjEyMzEyMTI5MTlaFw0yNzEyMzEyMTM0MTlaMCcxJTAj
            BgNVBAMTHGt1YmUtZXRjZC1oZWFsdGhjaGVjay1jbGllbnQwggEiMA0GCSqGSIb3
            DQEBAQUAA4IBDwAwggEKAoIBAQDQ42smAUca1KDeRi9FPJNqZpjplEZpXLkeBDgl
            FpoyomKk6M3pdWyF2up7+lOWTRhRmrcdybr2P82xAhDde13GCh7vZB1GJcJV5N2y
            sAEdG3DrYnLZiIaOriGzEqV/cwP+6aVnKLlhKuy5oRIuC+lRJBwbsa7reC3HG8lE
            nM6uikgspiTSbRNlSGUmlza3t7Vg51nBUls4IlgbKLyk5zVnG+vkKUetN+JgnIVJ
            Jz1RVoGxK7u5f0zptlljfXkaYzPidJNu/gsdZ5jVeilgR3APerasc517DSJ+uU7w
            AmSTHPs9mC25UODFVxXYZy0xgLQS7q5jQuaGbG5xJ9v5tWMPAgMBAAGjVjBUMA4G
            A1UdDwEB/wQEAwIFoDATBgNVHSUEDDAKBggrBgEFBQcDAjAMBgNVHRMBAf8EAjAA
            MB8GA1UdIwQYMBaAFCrua7XtU3N2W9PKLRelU+Hzgq6+MA0GCSqGSIb3DQEBCwUA
            A4IBAQAYp/jLMqBW1YC1cJRqdJvN39rM4zzSX6Y/A0D+8k/dLvkEozcxR8vxPkSk
            j5ldgJJGb8lmaV+h0oTgSqjVOhtgknDFVDanNkSdc5ki1rzQOwy7RioikrZfkzmE
            TLMt21/tG98C8pen1s5DUIQczlJiaJSpPlIkK+KVHt7pCGzrrdJeVFnTdqxaqe7t
            W+L/LnvpYAil9AfuNcEwegkJ47k4+tPjkG9IBmRJACGHRZ7KJZJTYydpZJCTpZ5n
            VUYWNFN732eBGDz0ZYf6+HLR2Vg8amAkYrp00eRi2T2d9UD25rSTiVrDPco6JQNz
            0oulrMWSxqC1FpYo7BGvkS/Zju1W
            -----END CERTIFICATE-----
          admin.conf: |
            -----BEGIN CERTIFICATE-----
            MIIDKTCCAhGgAwIBAgIIeiaUTCHnYY4wDQYJKoZIhvcNAQELBQAwFTETMBEGA1UE
            AxMKa3ViZXJuZXRlczAeFw0yNjEyMzEyMTI5MTlaFw0yNzEyMzEyMTM0MTlaMDwx
            HzAdBgNVBAoTFmt1YmVhZG06Y2x1c3Rlci1hZG1pbnMxGTAXBgNVBAMTEGt1YmVy
            bmV0ZXMtYWRtaW4wggEiMA0GCSqGSIb3DQEBAQUAA4IBDwAwggEKAoIBAQDCBfxI
            gnsa5WI/JH+Qm+xHDprYVxIcWGaRogwkMVxo4+ED0ZqIBjoKHlLd41PDNjCB/1NR
            /7q/31kHyt11iJq9IrbA/dDh8URMJ/tiCiojCMqEuMQR1R5X1/R9TmjGdn3ev3h0
            ojEZ7cP7+6qXIM03U+lIuLy++/Xzm23GnM1NcTtJW8lhOv32wrGj+Y59n2ZQbMlf
            cRjh3jF7IbZKVdaX0gS0EQX+xPGDJEG8lYjwp27ohFH2Lmg6b9e2mEWes36aL6M/
            GL4urJ5gxCil2Jff8Nr/UkVyp+JAvdqYkkkT2n04lC7vsXOzwzjgyNebKhJUycvE
            KefoBcjC9Sld62FFAgMBAAGjVjBUMA4GA1UdDwEB/wQEAwIFoDATBgNVHSUEDDAK
            BggrBgEFBQcDAjAMBgNVHRMBAf8EAjAAMB8GA1UdIwQYMBaAFJsFvKo0TRMd5mOI
            1A3A0t6qRFobMA0GCSqGSIb3DQEBCwUAA4IBAQDCWm1UsCKTcqLI4/kR021LSBbl
            Xp22seUOw9kvT74Hn1XOc/ZX3P0OAfYvW00fp6cQRhLRj6MCb+rVdahZRkpNNra3
            V9jZWPIpb31eTfbmtyocjwag6QVP27MJESb3L389N02IVzevviKgO6d0nzg0DcuG
            P4G4cJd02ygLWUJCZ4vud53Huu7+juzghkvQ7+6CnHxLuBcJ+z/ev4dGVHsN9UIC
            fKOrjczcxgtxEYiUMBNAP5c3FxpA3E9CS41Vl3PIrGngPybt5gVLHbTHqan7U2kk
            FsE2YODOWLSwT7XCugOh+/dD65zpU+ei/OVg50qkkDVNbPVGULwC7LT+28tK
            -----END CERTIFICATE-----
          super-admin.conf: |
            -----BEGIN CERTIFICATE-----
            MIIDJzCCAg+gAwIBAgIIcofPDWr3ylowDQYJKoZIhvcNAQELBQAwFTETMBEGA1UE
            AxMKa3ViZXJuZXRlczAeFw0yNjEyMzEyMTI5MTlaFw0yNzEyMzEyMTM0MTlaMDox
            FzAVBgNVBAoTDnN5c3RlbTptYXN0ZXJzMR8wHQYDVQQDExZrdWJlcm5ldGVzLXN1
            cGVyLWFkbWluMIIBIjANBgkqhkiG9w0BAQEFAAOCAQ8AMIIBCgKCAQEA1xbSlOBJ
            5HulJl/dfA/ZnFeEEnvGNng8oV3aKLAAEvl8PchFTpC3QejcdjryH8FcwhvXa6jv
            Hjpn4qpH5mITLdAcL78WgHBUja5IjDFvdrP/MW+YIjUvG5m10rsSxCE24xr6XvL1
            mC1TfpJ0PD+4Pz7oCGyOyAhy0onjyeiTErhx7ymArLiC5fzdPsngxJ5PFD9y+4kj
            UpVVIgqq06ZrAEmMOzSwGPVyIA+p/K/OARYAW6gGOB6z6JYHJeOnEksMcOc4We14
            KWHNjdMIpVXn/7tF3XHb21mQFAl1rHCl5qDmHMcjVUYj0PsciHJeioWnBN20KoOF
            zYDFcuziyixmiQIDAQABo1YwVDAOBgNVHQ8BAf8EBAMCBaAwEwYDVR0lBAwwCgYI
            KwYBBQUHAwIwDAYDVR0TAQH/BAIwADAfBgNVHSMEGDAWgBSbBbyqNE0THeZjiNQN
            wNLeqkRaGzANBgkqhkiG9w0BAQsFAAOCAQEAFHzLwYMbAfXMUZp+ONFZaVewIrH6
            6oyYWvr0AmTuXiMFo4y04JtMDq7bgz+CzY/vuW1fKcvO5yW/ZPqU2vOgESTk+DWO
            2l/Xgj+j/0+hX2Sm5OTMAKAclX2naALRUe8xdJni8Gk2HKT/VdWQ0gYkR5NeUjVq
            RjxTTNjtI3pPfhEGIjNMpoI9uCqfTL/U8coIIdpGZ4cQJ/Y8458611c9weUF2SK+
            VNAapXa5SI/RjIp7v025wwAfE3QC80I5wffZtYah92GWyrYgvAZWvd8udhOsjIJc
            sQtv/g780HmFHi2z81gLMma43M7aedn0K9Oh7W8r229kBplh6bovB0qveg==
            -----END CERTIFICATE-----
          controller-manager.conf: |
            -----BEGIN CERTIFICATE-----
            MIIDFjCCAf6gAwIBAgIIHNpqNjQ4HRYwDQYJKoZIhvcNAQELBQAwFTETMBEGA1UE
            AxMKa3ViZXJuZXRlczAeFw0yNjEyMzEyMTI5MTlaFw0yNzEyMzEyMTM0MTlaMCkx
            JzAlBgNVBAMTHnN5c3RlbTprdWJlLWNvbnRyb2xsZXItbWFuYWdlcjCCASIwDQYJ
            KoZIhvcNAQEBBQADggEPADCCAQoCggEBANbFJfMaNRRiOcXMV/8NBLG5UUXqM49t
            p1zPloz0UO9X/Jfw3bj11T17hqWC3jEY9SCFzBDNuSMPQUxRnBmS/17oNog+6JaX
            6m7ke04ZEa9PXYNHsMXT+qRgbwIXy2vMH5vbvouIOeV8DbR2/NyjhmU7xAIvizTS
            bASJieZIDf3gM4CCAGpu33Ta/xRUhUn5yrZ7JvvWZUO726UF9WL2pPFZ/StbPVoH
            3CyzAsZO1SZHBqsbO+6WIu03gFoj7zGxxuKvb6YzCdwYXY+OqGYr5R/acWRRJaC4
            Db2aW5B+qZM1umuczbbEgmJRYNjfHY8C/oGvLU3S8oHmeiUVqd4xy78CAwEAAaNW
            MFQwDgYDVR0PAQH/BAQDAgWgMBMGA1UdJQQMMAoGCCsGAQUFBwMCMAwGA1UdEwEB
            /wQCMAAwHwYDVR0jBBgwFoAUmwW8qjRNEx3mY4jUDcDS3qpEWhswDQYJKoZIhvcN
            AQELBQADggEBAFw94aAk53s9ZzLiDeKFF4h5/kbCbawrnM7cZ0KOOpVQqNmsRXGX
            Lh0cypVjRv/y3OU6PZCLqYeXYReCBxE9jU2nqCdxUX1DgL0xhZoCxUaL/pbmUdMC
            DI7GFOr6xBxF+CAd1TVrHw14IERC9/NoSgcKSp6R8/mJXlhbfmsPBrWRR8cdFG5b
            5KY6FIlUHmbZ2M5jmvSxZ8fUd8hqLisNBAHjCEXWEZ6mJpHYBLgwXVfn6JmVSK2t
            FCHFyMAwBtlA0G6XRaF5nR6onE80U3UhsaY4JZPs28b+c0z9u/YdwPYeSkzl88K3
            yetannPnKhiVF7BNMxxaY9WyPBwtQ07ZkHA=
            -----END CERTIFICATE-----
          scheduler.conf: |
            -----BEGIN CERTIFICATE-----
            MIIDDTCCAfWgAwIBAgIIcm8JUJRwmowwDQYJKoZIhvcNAQELBQAwFTETMBEGA1UE
            AxMKa3ViZXJuZXRlczAeFw0yNjEyMzEyMTI5MTlaFw0yNzEyMzEyMTM0MTlaMCAx
            HjAcBgNVBAMTFXN5c3RlbTprdWJlLXNjaGVkdWxlcjCCASIwDQYJKoZIhvcNAQEB
            BQADggEPADCCAQoCggEBAMMx0Be8rHLusZiPY96NB6OOaQnQJBT0+K2lFG/UKgzc
            A+pKzxU5zS87vPLD0FjPxdB1dvcrn4lCB8WsUdte4ZBasYVmb1/doU2rjPiPXEOo
            M/Iqynk4X4vcth/khK5vMcUjIYT90IsrGtE3tli5VaDGuIRSC76bq2JAJLBN3Adt
            ZbPKKV+qcLVn459viSRtyipodiRyqgzSdN7F9w0byeyCS5sBQlia0SpikPOTPdef
            gutZ7PnsVFA1gDEdoOK4+bRqGPH92Sq9MZ7A+PrERcBcZozlcowsxGH6tQDYf3oC
            vSNtzafY6nc+Mt+7V0o/DQbNiE6BwNhepkyzyb5ZIfkCAwEAAaNWMFQwDgYDVR0P
            AQH/BAQDAgWgMBMGA1UdJQQMMAoGCCsGAQUFBwMCMAwGA1UdEwEB/wQCMAAwHwYD
            VR0jBBgwFoAUmwW8qjRNEx3mY4jUDcDS3qpEWhswDQYJKoZIhvcNAQELBQADggEB
            AMPtYvrXWTK8DieVHcnXgtWYnblAPYb9TP6vUSEqVOUT+PfpkKhFASnOtV/pTU0W
            aHbwBOeP+kXGsdCXfokPsd+MFNp7WjXqjiwiRp0fPQb++tNGhSiCbMCq87KZ2uNm
            flrFXLeXRvla1ub06971azHRr6k82Pshw9OaQa4sRY1rkYfmbTXeq/+vNpzj4tnE
            FhAJlnGUOSzknPq8oQV+jRGbT//rM/ZJ0Ls6RCqkz+5QvMf/I5AQUoJx/5dcvCGU
            hBgnm/o/GZCDdjhE7PQOhPZnV8Q0N46kzNa0sW3rlqe1qHDrnIJqeyzDOGVM+Twt
            taaypjWuDgB0pEFBtcLgiHg=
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
            kube-apiserver: *id004
            kube-controller-manager: *id005
            kube-scheduler: *id006
            kubelet: *id001
          unpatched: {}
          base: {}
          versions: {etcd: 1.33.4, kube-apiserver: 1.33.4, kube-controller-manager: 1.33.4, kube-scheduler: 1.33.4, kubelet: 1.33.4}
          pause: ''
          keys:
            /etc/kubernetes/pki/sa.pub: [8b73ff52532aef98]
            /etc/kubernetes/pki/sa.key: [8b73ff52532aef98]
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
        machine_id: 577279278bf346f0809c217bfdc61995
        addresses: {192.0.2.12/24: eth0}
        virtual_addresses: {10.244.3.1/24: ballast0}
        selinux: false
        cgroup_v1: true
        free_bytes: 66278072320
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
          kube-controller-manager: [kube-controller-manager, --allocate-node-cidrs=true, --authentication-kubeconfig=/etc/kubernetes/controller-manager.conf, --authorization-kubeconfig=/etc/kubernetes/controller-manager.conf, --bind-address=127.0.0.1, --client-ca-file=/etc/kubernetes/pki/ca.crt, --cluster-cidr=10.244.0.0/16, --cluster-name=kubernetes, --cluster-signing-cert-file=/etc/kubernetes/pki/ca.crt, --cluster-signing-key-file=/etc/kubernetes/pki/ca.key, '--controllers=*,bootstrapsigner,tokencleaner', --kubeconfig=/etc/kubernetes/controller-manager.conf, --leader-elect=true, --requestheader-client-ca-file=/etc/kubernetes/pki/front-proxy-ca.crt, --root-ca-file=/etc/kubernetes/pki/ca.crt, --service-account-private-key-file=/etc/kubernetes/pki/sa.key, --service-cluster-ip-range=10.96.0.0/12, --use-service-account-credentials=true]
          kube-scheduler: [kube-scheduler, --authentication-kubeconfig=/etc/kubernetes/scheduler.conf, --authorization-kubeconfig=/etc/kubernetes/scheduler.conf, --bind-address=127.0.0.1, --kubeconfig=/etc/kubernetes/scheduler.conf, --leader-elect=true]
          etcd: [etcd, '--advertise-client-urls=https://192.0.2.12:2379', --cert-file=/etc/kubernetes/pki/etcd/server.crt, --client-cert-auth=true, --data-dir=/var/lib/etcd, --experimental-initial-corrupt-check=true, --experimental-watch-progress-notify-interval=5s, '--initial-advertise-peer-urls=https://192.0.2.12:2380', '--initial-cluster=cp1=https://192.0.2.11:2380,cp2=https://192.0.2.12:2380', --initial-cluster-state=existing, --key-file=/etc/kubernetes/pki/etcd/server.key, '--listen-client-urls=https://127.0.0.1:2379,https://192.0.2.12:2379', '--listen-metrics-urls=http://127.0.0.1:2381', '--listen-peer-urls=https://192.0.2.12:2380', --name=cp2, --peer-cert-file=/etc/kubernetes/pki/etcd/peer.crt, --peer-client-cert-auth=true, --peer-key-file=/etc/kubernetes/pki/etcd/peer.key, --peer-trusted-ca-file=/etc/kubernetes/pki/etcd/ca.crt, --snapshot-count=10000, --trusted-ca-file=/etc/kubernetes/pki/etcd/ca.crt]
          kube-apiserver: [kube-apiserver, --advertise-address=192.0.2.12, --allow-privileged=true, '--authorization-mode=Node,RBAC', --client-ca-file=/etc/kubernetes/pki/ca.crt, --enable-admission-plugins=NodeRestriction, --enable-bootstrap-token-auth=true, --etcd-cafile=/etc/kubernetes/pki/etcd/ca.crt, --etcd-certfile=/etc/kubernetes/pki/apiserver-etcd-client.crt, --etcd-keyfile=/etc/kubernetes/pki/apiserver-etcd-client.key, '--etcd-servers=https://127.0.0.1:2379', --event-ttl=2h, --kubelet-client-certificate=/etc/kubernetes/pki/apiserver-kubelet-client.crt, --kubelet-client-key=/etc/kubernetes/pki/apiserver-kubelet-client.key, '--kubelet-preferred-address-types=InternalIP,ExternalIP,Hostname', --proxy-client-cert-file=/etc/kubernetes/pki/front-proxy-client.crt, --proxy-client-key-file=/etc/kubernetes/pki/front-proxy-client.key, --requestheader-allowed-names=front-proxy-client, --requestheader-client-ca-file=/etc/kubernetes/pki/front-proxy-ca.crt, --requestheader-extra-headers-prefix=X-Remote-Extra-,
            --requestheader-group-headers=X-Remote-Group, --requestheader-username-headers=X-Remote-User, --secure-port=6443, '--service-account-issuer=https://kubernetes.default.svc.cluster.local', --service-account-key-file=/etc/kubernetes/pki/sa.pub, --service-account-signing-key-file=/etc/kubernetes/pki/sa.key, --service-cluster-ip-range=10.96.0.0/12, --tls-cert-file=/etc/kubernetes/pki/apiserver.crt, --tls-private-key-file=/etc/kubernetes/pki/apiserver.key]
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
            kubernetesVersion: v1.33.4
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
          8b73ff52532aef98: [kube-system/kube-proxy-rkjxf]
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
          generation: 3
          ended: [root@vm cluster 0c842b7b, root@vm cluster ec5c8416, root@vm cluster bd66251a]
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
            MIIDNjCCAh6gAwIBAgIITf30Hpw8M7owDQYJKoZIhvcNAQELBQAwFTETMBEGA1UE
            AxMKa3ViZXJuZXRlczAeFw0yNjEyMzEyMTI5MzVaFw0yNzEyMzEyMTM0MzVaMEkx
            HzAdBgNVBAoTFmt1YmVhZG06Y2x1c3Rlci1hZG1pbnMxJjAkBgNVBAMTHWt1YmUt
            YXBpc2VydmVyLWt1YmVsZXQtY2xpZW50MIIBIjANBgkqhkiG9w0BAQEFAAOCAQ8A
            MIIBCgKCAQEA816ZhQU0fGUc5Kzxo0xC4xOKvDGcdPpqb/ThZqyp9/iTFlJvNdas
            EU2AChRKhtN7ts/ekWjHAZ2LSQLMYQYOqQYc9EWdk+9pZnGIdatwqaMi37GKdnyQ
            FJ9ioa3TWAQqN6KPUN63pcOzdzoYBevra1QEzROgF6FEQLsMxM4/Az+r27TwovJM
            oYeA0khWp2vnCuNFM6qzPvbVAovNusoCO1PK5uYHO80/A/A8GO3GajT3HFYarFrj
            lQPutmuQmffkiT0uCVpScf+XBF/abtszrQSxl4zNHDQC5irkiJi4PZtwEQjucmMI
            JuspRZQMPfCNOEemZO69bwdUrHKqtX0wgQIDAQABo1YwVDAOBgNVHQ8BAf8EBAMC
            BaAwEwYDVR0lBAwwCgYIKwYBBQUHAwIwDAYDVR0TAQH/BAIwADAfBgNVHSMEGDAW
            gBSbBbyqNE0THeZjiNQNwNLeqkRaGzANBgkqhkiG9w0BAQsFAAOCAQEApYVD3tNa
            3vHOSXTmLZhgG7cU4jQUT0d4TFVovNaQCMLnuQt3/EwE3xg0IPeeLQ4BJS6NQSVx
            94J74CqxON9pRo1NeutZOrg3AIepxThFTMCSrYGWjGVhTXRNe6F+Op7fCZb8Celb
            BEEIcyrOHz/ovqUoWlfatzC0fOvG1D4s30q2NXWwEhQEeIWJYcmYTDFgz1SjV4oj
            LN6cLid8P/O/Sxn/VMkY+/5dLbL9NXpH+W2g1HEltXX+b1dNrFMBup+H4884pFGU
            vHNXiSoVCZkP6dhb5YzXHzZVlv9AaMEP6JqrFK5bAP4zJ1LgGFOF3IGx2MpnGa7E
            spNJZ0psAb9XLg==
            -----END CERTIFICATE-----
          apiserver: |
            -----BEGIN CERTIFICATE-----
            MIIDiDCCAnCgAwIBAgIICn2yZGMoVkYwDQYJKoZIhvcNAQELBQAwFTETMBEGA1UE
            AxMKa3ViZXJuZXRlczAeFw0yNjEyMzEyMTI5MzVaFw0yNzEyMzEyMTM0MzVaMBkx
            FzAVBgNVBAMTDmt1YmUtYXBpc2VydmVyMIIBIjANBgkqhkiG9w0BAQEFAAOCAQ8A
            MIIBCgKCAQEA8PObBP9kHA/thtfL/jZFw9O2dCCIE3FfX5MTSE9EF4izFkSYX2hr
            n0wHkKM2dn8+Li0/J8Q78c4m72f1TxYrlanMXH7LATS7/v+X2mW4pYVnahnAmwT2
            lBdk6US6rMTsYb54wxGSU4vTiTXHdwuplfBKChZZPBww+yEXZiatP/TMxYrz72yn
            JGJtx32JaBAFUFm5hSWbFQAtumEm95w/WH4a/623leNJ7y6BN/80f/DWqW1PmrnM
            b66OrU9JoJbuzlJHb75Kp5Rfk2hZJrFYqpsOSRW7ghZ+o77LH60ZitMxXAcqDYkF
            zP62MTf/UojSJoDBCi47un93gMCzOS8KywIDAQABo4HXMIHUMA4GA1UdDwEB/wQE
            AwIFoDATBgNVHSUEDDAKBggrBgEFBQcDATAMBgNVHRMBAf8EAjAAMB8GA1UdIwQY
            MBaAFJsFvKo0TRMd5mOI1A3A0t6qRFobMH4GA1UdEQR3MHWCA2NwMoIKa3ViZXJu
            ZXRlc4ISa3ViZXJuZXRlcy5kZWZhdWx0ghZrdWJlcm5ldGVzLmRlZmF1bHQuc3Zj
            giRrdWJlcm5ldGVzLmRlZmF1bHQuc3ZjLmNsdXN0ZXIubG9jYWyHBApgAAGHBMAA
            AgyHBH8AAAEwDQYJKoZIhvcNAQELBQADggEBAFJ+N+ZprQMfS6EIGeYXtnSmWx/U
            4fuM3qAmOiV8BAJObUVEMAcq3DKYvorC5DgvHervo2bLgoxpYhM4nws4KIzWwxXv
            ZdB7RzUvu8nCUlo1U3ajcCvvGXtQOfMcyJFc5L07+M3GBK+GyOYLdKzqDCgAi+v3
            /1c4sajpzXW7OwOAZqkrE3+A3+aDs1GfZk5hsIC/PhHy09rPm6NP3v2Rfrw0UtKh
            XEDve3bJcziC1ZEeULe72vEGYpKnPWT+R8Ta1MNl2UkYXt3T9qhuD6EV6pvBh2HZ
            F8xWNK0ewustBMd57GIl8TW3zeDC09J9657F8jq6DNdc/Bd0dw+hL5fP7kU=
            -----END CERTIFICATE-----
          front-proxy-ca: *id008
          front-proxy-client: |
            -----BEGIN CERTIFICATE-----
            MIIDDjCCAfagAwIBAgIIA4MQV1jAjNowDQYJKoZIhvcNAQELBQAwGTEXMBUGA1UE
            AxMOZnJvbnQtcHJveHktY2EwHhcNMjYxMjMxMjEyOTM1WhcNMjcxMjMxMjEzNDM1
            WjAdMRswGQYDVQQDExJmcm9udC1wcm94eS1jbGllbnQwggEiMA0GCSqGSIb3DQEB
            AQUAA4IBDwAwggEKAoIBAQC3Zk/uyQWc9hrfYRETvSEar9GNPA069HCDn6z/yyOf
            fHQL5ox5+RjCSWJ5vOS+0kNBJmSrLVYn4axs6FevuPaeY3A9y/l1MKjkCPvSBzMe
            6P0mJ/5Ey4RxJP0LQCg0/qBfieW2vENY7SFz1BNC6w9bDPIClNfDh1AP5NM0M+bd
            0fyzS/0FZwSwD97GvnKIiz7kVXSOz0kEzg8QDsFw3DqLY8nhsJA4F69eTXcPjAwG
            CcGVWF0YZWAkmiBgXpAL81m6Z9j7E7V49Kc6eIKVsTa0X388GJtgqE9ciV4PkZG3
            uTLak5Xl9QHm7dFLgDmYrgnYoAddEoiBI1vRejQWbnWRAgMBAAGjVjBUMA4GA1Ud
            DwEB/wQEAwIFoDATBgNVHSUEDDAKBggrBgEFBQcDAjAMBgNVHRMBAf8EAjAAMB8G
            A1UdIwQYMBaAFJDux9vSjYFRb00mRztd/DAItTEzMA0GCSqGSIb3DQEBCwUAA4IB
            AQB4XtBLIiSRLl8Zv1Ap3gQA+VZgXB7YfLbFgBB4aK0eVYh2yH1w9g6pEFsFeotJ
            BFNQ+NP7PD4nE62YX8QRC1/SxKI0r6Kq2VYbiZEQp6hd7Vxb8ohgPUqCisvlJj9q
            Z/gwdkr9P/BhBD3giX48wce8K+0zSyMtqsOaoYM6HeHAJTR1I9cCam7Rm6yRkFDX
            Q0FB+yBXi0nPJevHG6Us0YLOk4FsLDhZKOScXfmf3u1j8+8mXquBs1zUFzgNXZEI
            8Z8ZLUF2/tQ4Xpuf9yq9r/y/q7NSjMKnFvUYNaLWdmQV4tAup6D1AsGoCzxWOKNR
            om543NfzcUc7lnrvbut2OsaO
            -----END CERTIFICATE-----
          ca: *id002
          apiserver-etcd-client: |
            -----BEGIN CERTIFICATE-----
            MIIDDzCCAfegAwIBAgIIKN8JaRs5VFMwDQYJKoZIhvcNAQELBQAwEjEQMA4GA1UE
            AxMHZXRjZC1jYTAeFw0yNjEyMzEyMTI5MzVaFw0yNzEyMzEyMTM0MzVaMCUxIzAh
            BgNVBAMTGmt1YmUtYXBpc2VydmVyLWV0Y2QtY2xpZW50MIIBIjANBgkqhkiG9w0B
            AQEFAAOCAQ8AMIIBCgKCAQEA3UW7veeJAtpy30/Oxwpf2mL6vRs1cg5ZCaC5WoPg
            anZ9gbQmTbg/20xnkOY6J4qc77+NIKtqqModGl3BZnYf/ZpDoOZD8rZNwU4Dn8/S
            GZFljL4fcMRm6sS7g9c3xaS+ia0aiuODGY8Op79mk3inqIwzGamUnz86KZQirgAd
            i1tjSfbwZRcMC7Tz5fIg8gGa55tOkneYDlrezK9hq1C2R+5ypx/CRl3X/0U8BZH3
            8CigNk4xC11sGxKcWludR1uHKKdjoU0F8X8Eu/gHVV1uww1Kpcl0BJ4zTArTjzl8
            0vhl3ssyxD7Vme6hTIHRGyBHIvFZADvFpUGMkykPbVEXDwIDAQABo1YwVDAOBgNV
            HQ8BAf8EBAMCBaAwEwYDVR0lBAwwCgYIKwYBBQUHAwIwDAYDVR0TAQH/BAIwADAf
            BgNVHSMEGDAWgBQq7mu17VNzdlvTyi0XpVPh84KuvjANBgkqhkiG9w0BAQsFAAOC
            AQEABp6h2p/V4Ypx304ex76D98MEPvAPcS05n66vC0VBpCk4tjD2P/wU/Qd2h41B
            nqz5IsNqrQIHjfp9mAW4wgVsRh16ywnRKNybrQJz99nqp8vSX7QS4bgCbmJQgMFs
            Fs4J+1aYAgwkf5eyefx3QQS5MQ8FI9ZrqEvVNJ+vnsGtjApH72ib1sLmzjPpMUz5
            +V5zerw2gmlTkN1ECiyE2cE4hndX54U8zJMgh8TuNtW+VNTcPVmQStx8/EB9egTc
            da9Sn2xZkg+syR+7hPEohnrwLOfIirCoU128/e/JDG/zelIbt5j96jcPQX14wEZj
            3h7wYQUC5NXoPr3nCTeqJCb44w==
            -----END CERTIFICATE-----
          etcd-server: |
            -----BEGIN CERTIFICATE-----
            MIIDPTCCAiWgAwIBAgIIc/i03uaPZU4wDQYJKoZIhvcNAQELBQAwEjEQMA4GA1UE
            AxMHZXRjZC1jYTAeFw0yNjEyMzEyMTI5MzVaFw0yNzEyMzEyMTM0MzVaMA4xDDAK
            BgNVBAMTA2NwMjCCASIwDQYJKoZIhvcNAQEBBQADggEPADCCAQoCggEBALnAtyKn
            dHUmlTFIhLIYMIOC+HlBwdBzfEn9xAB1ajHhh1zJyTf12tlv0b9g7//Aoc2XiTnz
            R+ASXRFzWqc5gqdRN+hNYClkpGboPlzeTvy4XOd2kgV/fjp+TtOmDgMmMkJyfxVQ
            q88VRiKQvypOdkId+VcnHg10NN/ku7Jp4gGpVz8BivUsnsFhYXv5szhzf/Esxy7S
            oqJxkgPh8olqF5WMwhOknDUXFq2H3x5XlX4rnsjIAygNYH20xI2rKWrld7AydP7h
            WeVD4FAhrDJYhCvbsI3I+Wn2MEK4gtcG1Hu0fabmhA5D9bfhih3TsXMxDyTYuSue
            hlUWOEul15+BF2ECAwEAAaOBmjCBlzAOBgNVHQ8BAf8EBAMCBaAwHQYDVR0lBBYw
            FAYIKwYBBQUHAwEGCCsGAQUFBwMCMAwGA1UdEwEB/wQCMAAwHwYDVR0jBBgwFoAU
            Ku5rte1Tc3Zb08otF6VT4fOCrr4wNwYDVR0RBDAwLoIDY3Aygglsb2NhbGhvc3SH
            BMAAAgyHBH8AAAGHEAAAAAAAAAAAAAAAAAAAAAEwDQYJKoZIhvcNAQELBQADggEB
            ACevq1OzwPBEHrcqN1hggAwMoLatGAnkUx7xXr+Z9kdIED3Karqi1OcUFFfzN263
            N+GB9Ge0uD6/J8LQ025M9J5QTdAbzluaY6c7WSIHB1tHUhI0fSkCs1lSdX/iAo5M
            YXf2DhVaVsRsOcOB6r+yR3TNMuM9ohcdURIsc4qmpY8hgMgPt4hK32xFwCB/bAP/
            08Zna6XZ91QNY7pG9DVkJwQWowxn+f9bBY9zQlKjO91DJFJRubSCUaf3AMDqn/RZ
            JeVxg+oZ25f/2tz251Xej81C5LT1JJblaXphiyI46BmN5woZZhniunqv47qKZLB2
            pTKeV1xmftoHmbVFmJcJ510=
            -----END CERTIFICATE-----
          etcd-peer: |
            -----BEGIN CERTIFICATE-----
            MIIDPTCCAiWgAwIBAgIIYwJbIB+KFQ4wDQYJKoZIhvcNAQELBQAwEjEQMA4GA1UE
            AxMHZXRjZC1jYTAeFw0yNjEyMzEyMTI5MzVaFw0yNzEyMzEyMTM0MzVaMA4xDDAK
            BgNVBAMTA2NwMjCCASIwDQYJKoZIhvcNAQEBBQADggEPADCCAQoCggEBAKPWzOMf
            dsf+dsNYG50cJH1olQtYGGA4MfFzSAT5aP4mW/4clN54esd3QDmLS2U/3YsG+1Sl
            OKspuqd6Bum3Z7EPQ2TkZg4M4P8689HTLH8c6HTL1gNxKRtun4MPKi+JmPKT5py3
            Rvf9hCxwzxisvHcbfodagtLTYsVIZ3O9ZsXojF0qHA3hHUoDZDv8kemVbsw348ev
            nE90zpzAGMJHSbb4+GGigIkIGgHKFt8siQYDBJMUTKgXbH0rU/mGEdjQD+PqWUC4
            0dCWDuib/Lq7/IJHMBMZ4FDTRPIX6EZ/h4cK2UfcKNn2+jFOuO3/gxVieLBbT3fZ
            m4TwvafX06CraWcCAwEAAaOBmjCBlzAOBgNVHQ8BAf8EBAMCBaAwHQYDVR0lBBYw
            FAYIKwYBBQUHAwEGCCsGAQUFBwMCMAwGA1UdEwEB/wQCMAAwHwYDVR0jBBgwFoAU
            Ku5rte1Tc3Zb08otF6VT4fOCrr4wNwYDVR0RBDAwLoIDY3Aygglsb2NhbGhvc3SH
            BMAAAgyHBH8AAAGHEAAAAAAAAAAAAAAAAAAAAAEwDQYJKoZIhvcNAQELBQADggEB
            AM5gE+oUd6ZBysHzJtZKWU7jId4IDk1m7yxaR7UARTjs1YP+oij+LkO6ts3YgjYr
            mmLiX3yq3MiY349/HFTA3B3bWfAXWWQr2LkfA5YEJnBTISu8pX790YDVcKllTWeb
            AnZ9FqbbJAFeh+E/obocJbftZfXdRgS5eVo9nZloPA4hwPE2YzXP7A6UaUUJmqJJ
            VWO8oDh68XHsulW9Q5K9s/VweQkAt8HjkMpUD3n3Jhf/O23W7McPj4g+IggMb07h
            jKVjnfdwjEJcVlgnkoEmRkAWp7NczjYFStaiMFjNRQj0srCXRKiS427WB/99m5Av
            VNLEHDJ2CiQqVxtHonhbZC0=
            -----END CERTIFICATE-----
          etcd-ca: *id009
          etcd-healthcheck-client: |
            -----BEGIN CERTIFICATE-----
            MIIDETCCAfmgAwIBAgIIO6jqYCv4u30wDQYJKoZIhvcNAQELBQAwEjEQMA4GA1UE
            AxMHZXRjZC1jYTAeFw0yNjEyMzEyMTI5MzVaFw0yNzEyMzEyMTM0MzVaMCcxJTAj
            BgNVBAMTHGt1YmUtZXRjZC1oZWFsdGhjaGVjay1jbGllbnQwggEiMA0GCSqGSIb3
            DQEBAQUAA4IBDwAwggEKAoIBAQDdNzJn7WxHDt8SGLreL3l2E+umHHcWWvM0MAWt
            Uz10fpkyMKT78RbjHL3PSHP714DBzaxqC6vIEjKu9Tv2kd1Y8fWrHbmOyV+pSoQs
            UTMEkKXS/Sf/CFxQqTl59HIMyjmaMYamxkibPprDKLdrS88JGJWgr6UkvIU3qXBi
            Wxfv/MZnWl6DtOtbkm6iUqRmqIUM8GdTS2PSxhL+lx0LjaQ8oeT4vdAJXR+u0MqQ
            e+EVWEKetgKw+adHycQvz8eox7J+In+Xd/JH8qYlyPS3/o8nzSeLB/aVL/ZzJtX4
            w952DtRxZlGF8TjewRHWe6XRctaCQZkHOTGbIP7gJXJfpXnFAgMBAAGjVjBUMA4G
            A1UdDwEB/wQEAwIFoDATBgNVHSUEDDAKBggrBgEFBQcDAjAMBgNVHRMBAf8EAjAA
            MB8GA1UdIwQYMBaAFCrua7XtU3N2W9PKLRelU+Hzgq6+MA0GCSqGSIb3DQEBCwUA
            A4IBAQCVIEypZ4M10sVlm8HGWc4txgLdfpN84pFATtAc/6wfY3cofV+HiWeC+K/w
            H+7DpKbMAa4dKCfGwSGENjq6a+snrk1G4UhdS5vIA+L1CgnRxrfqlGDb5joiSIBh
            HPN6bc6c7bvu0QDZ8n2tK6q+dFfsEDZGNjbP/E32PnfGA+DJjjq/vAT4YjH+kp8s
            qMUBBzvwowWnwcbArVYccC2xQX/D2tiaI7eVvfpN0PhoSksjEy0AUiGAX9dC8ybs
            CnySx9HD0E2XTyMHCU2rTgSSsWCvDc6UdYxzHIuEjNKa61l3xv9MiaFcD6F94VkH
            OUzsYbN3eI9RteOoOfM7rjZcB9ut
            -----END CERTIFICATE-----
          admin.conf: |
            -----BEGIN CERTIFICATE-----
            MIIDKTCCAhGgAwIBAgIIZopnlvhQV4wwDQYJKoZIhvcNAQELBQAwFTETMBEGA1UE
            AxMKa3ViZXJuZXRlczAeFw0yNjEyMzEyMTI5MTlaFw0yNzEyMzEyMTM0MzVaMDwx
            HzAdBgNVBAoTFmt1YmVhZG06Y2x1c3Rlci1hZG1pbnMxGTAXBgNVBAMTEGt1YmVy
            bmV0ZXMtYWRtaW4wggEiMA0GCSqGSIb3DQEBAQUAA4IBDwAwggEKAoIBAQDU0vQQ
            iFybxG9mQScAjvEW91CvtOk39CYZqXMQPGUhVs0AzkisFz88IXKLi+pIi7cr6O5d
            LnITBYJWmGsEddsf+tKOBxMlUAm/3OvKzsXi5SN7mifmqwROWxdP5oJ8jPq/4sGB
            hUyKN0qIBAscwV2AgPv1XdQqFoD16Yw1+RiuDcsqoMBsj1PMNWshGUxYVJ++MWeC
            cb1zGfKWOAzXdhjagrJVVDg/SLOHrMT5VFM+qHgd2i1ejA6QXWQbcWknzoqYs5Hl
            LoUnPKzGqmncUUCfzI97SZHgHayzgbmM3EuSR4PPi+neSe1mVPNu/91cow0CLT2x
            hhflQnAoWMmLHejfAgMBAAGjVjBUMA4GA1UdDwEB/wQEAwIFoDATBgNVHSUEDDAK
            BggrBgEFBQcDAjAMBgNVHRMBAf8EAjAAMB8GA1UdIwQYMBaAFJsFvKo0TRMd5mOI
            1A3A0t6qRFobMA0GCSqGSIb3DQEBCwUAA4IBAQBTUs7/q6Yduid52xMfRCoTUsVa
            MkGt7TwnUD1Kmcj1Ha1slP1luwsvuRUOpcOiQZxVkpU85j8JQ4y7x1mxq+QgPTq5
            GadyCyPq6rScsgAPs/9tUkLePz+5VOpCAh3P4oBV8czcwLyMT2GfMm9rl9zn7tQB
            CO8/I1NT2of4PKBw5OedOqTabQAIH6itsBCZUwE22N8ZEpdVpt5s92057/zS3o8A
            N5RGjRFdF3mX/o0OypN7kzF2TPshClMsmd1OXGc4EfAPyBhi2/lz+TEzPlaqLwsZ
            DVfmkq/cl/2jqQFNQ6ydZQb8lrRbXO5cjXV2TCbO6Usz4GbzzbNojtyL1txC
            -----END CERTIFICATE-----
          controller-manager.conf: |
            -----BEGIN CERTIFICATE-----
            MIIDFjCCAf6gAwIBAgIIekq0ufOXpjQwDQYJKoZIhvcNAQELBQAwFTETMBEGA1UE
            AxMKa3ViZXJuZXRlczAeFw0yNjEyMzEyMTI5MTlaFw0yNzEyMzEyMTM0MzVaMCkx
            JzAlBgNVBAMTHnN5c3RlbTprdWJlLWNvbnRyb2xsZXItbWFuYWdlcjCCASIwDQYJ
            KoZIhvcNAQEBBQADggEPADCCAQoCggEBAKgWN15PXqcrusmYCJ5D75Zz+mrgnEmu
            vyRM4fWPxR1RRkye0yDVKIN05Ad5or11i51v0Y56sUwDX8ffsyTLI+GBoEtENwuW
            tb5xyItpAlX2TCExpTtXBz9iv3M7eLd2qIkKA3fnWWYaTyH+xgBXRK7cKyMIhQb1
            w3ZGMzPIj/cHnA1XVlFlUFB8W5WhtcM7HqRZY514NtJuPZSnO4I1vXM6EKFfBMu3
            INzaf/pq5IT90KE0SfKWulogj3hAvfkp/qfaf5XMpcU2sBbF8n38bVdAwLbZq75/
            n5EHeGWEEqeA2pC1bQ+/Y/bqti5U3sTk17KqeNoeP3sXf76YhslA6UMCAwEAAaNW
            MFQwDgYDVR0PAQH/BAQDAgWgMBMGA1UdJQQMMAoGCCsGAQUFBwMCMAwGA1UdEwEB
            /wQCMAAwHwYDVR0jBBgwFoAUmwW8qjRNEx3mY4jUDcDS3qpEWhswDQYJKoZIhvcN
            AQELBQADggEBAL9uEsIEU6kuAX4yqpQLTndRkER/uBOteiKrWBBdZ/cmylSn4Vf2
            WBPtLlb5rmToiLjOIoMGVBnD0Y3d5uHkkS/PZsj9glVs0KfRkAJb+0ZcI2/AuHLE
            n1JiGVhY3won/YabZNGDIrjMCtTMs09c8jf8zp3esi9nOmB8cbbp1qmo7AMmzNbh
            Enia+yBQS5Vtx+EMzqw6HpkyjYMUT8v0Y6cuDtBFujwxHiC9OfZ7Gr3z/okEhPCh
            qkBuOODQRImMvHtT1SequBUTJLdn7LwQjj4yNHKK++U7pk9IuTM0vpJseV0eY5qm
            Tzjq7Yk0oRHf/h2ca1dqeRa8q4LGkLqkqUY=
            -----END CERTIFICATE-----
          scheduler.conf: |
            -----BEGIN CERTIFICATE-----
            MIIDDTCCAfWgAwIBAgIIAy5pJFdoX2swDQYJKoZIhvcNAQELBQAwFTETMBEGA1UE
            AxMKa3ViZXJuZXRlczAeFw0yNjEyMzEyMTI5MTlaFw0yNzEyMzEyMTM0MzVaMCAx
            HjAcBgNVBAMTFXN5c3RlbTprdWJlLXNjaGVkdWxlcjCCASIwDQYJKoZIhvcNAQEB
            BQADggEPADCCAQoCggEBAK6ywMLDNjk4/+pAhCaSNJQM/RCjjoPmMagrB7b5HO+A
            6Oa0qelQlYxFPe+fSF/HRl/3GgWUCmFr+w+WQ3ZvvOjBfUoGz0gBzU5/48EUE7yj
            OYnBcTGt0/RQ9IfZSHTVgEuI4vpJqw8cauZkcjmOCmzZg3bgaJTdELsGXxm2uTWX
            lkvUJcXztnPRlcbRHd+htYnSW6JGZAIIL6QydVT9TTUj8/llEM/BxAn3qGbr/kyA
            4J6/PRezm2ScogoInwNZVEl4NuCZpMzHK2PhtsJxUAFyJgOM8O+LbQZMAxIoBY9a
            1F32bSPi6i8IheEdoILXsBLLiN6kMnOLnES9dMY4MjECAwEAAaNWMFQwDgYDVR0P
            AQH/BAQDAgWgMBMGA1UdJQQMMAoGCCsGAQUFBwMCMAwGA1UdEwEB/wQCMAAwHwYD
            VR0jBBgwFoAUmwW8qjRNEx3mY4jUDcDS3qpEWhswDQYJKoZIhvcNAQELBQADggEB
            ADkUYHJ6l22vUYKjUi823CC1bn3vMZSm+ZXZXlhX/x3ax85rtX93XtiDcnhK74Fi
            86vtKXRLQrCbkS7vFjj79K8UXALfMOAvaXAG0Xe7TzLmXK1pFxRFGGyeyKWgeK79
            zfPbZo6MCxPT+bJPVHhst7r4n013GWWk/cqvIONHcbAqnbwAMwvUicIkDG9Rf6we
            UWsBWip7o6VlSoNblzC2og3i5VsuOeDHxKPaAgCePvYLiArU5UunBY92rl6bS5q4
            PL7C83RAnuZCZyRky39VZXdlY9VzKy1CQGurXGNeIXzjGKDszdIdYB4r9tDZPnYs
            N9EcmjqG40cz//vqQOnAZwg=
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
            kube-apiserver: *id011
            kube-controller-manager: *id005
            kube-scheduler: *id006
            kubelet: *id001
          unpatched: {}
          base: {}
          versions: {etcd: 1.33.4, kube-apiserver: 1.33.4, kube-controller-manager: 1.33.4, kube-scheduler: 1.33.4, kubelet: 1.33.4}
          pause: ''
          keys:
            /etc/kubernetes/pki/sa.pub: [8b73ff52532aef98]
            /etc/kubernetes/pki/sa.key: [8b73ff52532aef98]
  cp3:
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
        identity: {name: cp3, address: '', port: 6443, cri_socket: 'unix:///run/containerd/containerd.sock'}
        hostname: cp3
        machine_id: d9c62bf22c5c444b900313dd9221391b
        addresses: {192.0.2.13/24: eth0}
        virtual_addresses: {}
        selinux: false
        cgroup_v1: true
        free_bytes: 66278449152
        kernel:
          sysctls:
            net.ipv4.ip_forward: {now: '0', at_boot: '', file: '', is_final: false}
            net.ipv6.conf.all.forwarding: {now: '0', at_boot: '', file: '', is_final: false}
            net.bridge.bridge-nf-call-iptables: {now: '1', at_boot: '', file: '', is_final: false}
            net.bridge.bridge-nf-call-ip6tables: {now: '1', at_boot: '', file: '', is_final: false}
          modules: null
          swap: false
          swap_at_boot: {}
          forward_drops: []
          cni_plugins: []
        firewalls: {}
        has_yaml: false
        foreign_python: ''
        cri_sockets: []
        programs: {kubeadm: null, kubelet: null, kubectl: null}
        install_method: null
        containerd: null
        runtime:
          is_pinned: false
          early_config: ''
          authorities: []
          images: {}
          verdict:
            objection: null
            missing: []
            deprecations: null
        ca_keys: []
        kubelet_certificate_embedded: false
        has_etcd_data: false
        remains:
          copies: []
          archives: []
          foreign_keys: []
          etcd_service: null
        kubelet_running: false
        kubelet_flags: {}
        foreign_kubelet_flags: {}
        kubelet_drop_ins: {}
        from_kubespray: false
        built_by_kubespray: false
        kubespray_balancer: ''
        servers: {}
        processes: {}
        api_ready: false
        etcd_ready: false
        unanswered: []
        other_manifests: {}
        record:
          format: null
          written: {}
          versions: {}
          kept: {}
          files: {}
          kubelet_flags: []
          containerd: []
          registries: []
          logins: []
          patched: false
          layers: null
          cluster: null
          kubelet: null
          owned: {}
          id: ''
          authorities: []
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
        files: {/etc/containerd/certs.d/k8s.gcr.io/hosts.toml: null, /etc/containerd/certs.d/registry.k8s.io/hosts.toml: null}
        places:
          /etc/containerd/certs.d/k8s.gcr.io/hosts.toml:
            obstacle: ''
            aliases: []
          /etc/containerd/certs.d/registry.k8s.io/hosts.toml:
            obstacle: ''
            aliases: []
        readers: {}
        held_keys: {}
        token_signers: {}
        balancer:
          haproxy: {config: null, foreign: false, running: false, reload_owed: false}
          keepalived: {config: null, foreign: false, running: false, reload_owed: false}
        routes_agent: null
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
          releases:
            1.33.4:
              programs: null
              missing_images: []
              refusal: ''
              warning: ''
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
        ca: ''
        kubelet_certificate: ''
        kubelet_serving_certificate: ''
        certificates: {}
        kubelet_version: null
        configs: {etcd: null, kube-apiserver: null, kube-controller-manager: null, kube-scheduler: null, kubelet: null}
        rendered: null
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
        machine_id: 696e7c98c0194bda9949a8ff52fd8874
        addresses: {192.0.2.101/24: eth0}
        virtual_addresses: {10.244.1.1/24: ballast0}
        selinux: false
        cgroup_v1: true
        free_bytes: 66278424576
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
          8b73ff52532aef98: [kube-system/kube-proxy-65s95]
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
