cluster: ''
plan:
- ['cp1: check the ports of other hosts', 'cp2: check the ports of other hosts', 'w1: check the ports of other hosts']
- ['cp1: prepare the host (write files, install PyYAML, install Kubernetes 1.33.4 from packages, install containerd 2.1.9, set net.ipv4.ip_forward, start the routed pod network, pull missing images)', 'cp2: prepare the host (write files, install PyYAML, install Kubernetes 1.33.4 from packages, install containerd 2.1.9, set net.ipv4.ip_forward, start the routed pod network, pull missing images)', 'w1: prepare the host (write files, install PyYAML, install Kubernetes 1.33.4 from packages, install containerd 2.1.9, set net.ipv4.ip_forward, start the routed pod network, pull missing images)']
- ['cp1: start haproxy (the API servers are cp1, cp2; installs haproxy if missing)', 'cp2: start haproxy (the API servers are cp1, cp2; installs haproxy if missing)', 'w1: start haproxy (the API servers are cp1, cp2; installs haproxy if missing)']
- ['cp1: create the cluster on 1.33.4, with endpoint 127.0.0.1:7443 (every control-plane host answered, and none holds a cluster)']
- ['cp1: make join credentials']
- ['cp2: join the control plane (it is blank)', 'w1: join as a worker (it is blank)', 'cp1: set labels, taints and routes for cp1']
- ['cp1: revoke the join credentials']
- ['cp1: set labels, taints and routes for cp2 and w1']
- ['cp1: start probe pods on cp1, cp2 and w1']
- ['cp2: prove its pod network', 'w1: prove its pod network']
- ['cp1: remove the probe pods']
time: '2027-01-01T01:07:40+00:00'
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
  cluster: {problem: it holds no cluster}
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
      kubeadm_containerd_version: 2.1.9
      kubeadm_pod_network: routed
    node_info:
      node:
        identity: {name: cp1, address: '', port: 6443, cri_socket: 'unix:///run/containerd/containerd.sock'}
        hostname: cp1
        machine_id: 76249126e3454c9ba031b433112409cc
        addresses: {192.0.2.11/24: eth0}
        virtual_addresses: {}
        selinux: false
        cgroup_v1: true
        free_bytes: 80914202624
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
      kubeadm_containerd_version: 2.1.9
      kubeadm_pod_network: routed
    node_info:
      node:
        identity: {name: cp2, address: '', port: 6443, cri_socket: 'unix:///run/containerd/containerd.sock'}
        hostname: cp2
        machine_id: ec26d46a182e403b845620019a99688c
        addresses: {192.0.2.12/24: eth0}
        virtual_addresses: {}
        selinux: false
        cgroup_v1: true
        free_bytes: 80914128896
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
      kubeadm_containerd_version: 2.1.9
      kubeadm_pod_network: routed
    node_info:
      node:
        identity: {name: w1, address: '', port: 6443, cri_socket: 'unix:///run/containerd/containerd.sock'}
        hostname: w1
        machine_id: 3b690b468d784b1ea63d29b154610099
        addresses: {192.0.2.101/24: eth0}
        virtual_addresses: {}
        selinux: false
        cgroup_v1: true
        free_bytes: 80913612800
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
