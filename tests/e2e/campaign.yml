# The proofs were fitted to these.
known:
  pod-security-restricted-by-default:
    files:
      - dest: /etc/kubernetes/pki/admission.yaml
        restart: [kube-apiserver]
        content:
          apiVersion: apiserver.config.k8s.io/v1
          kind: AdmissionConfiguration
          plugins:
            - name: PodSecurity
              configuration:
                apiVersion: pod-security.admission.config.k8s.io/v1
                kind: PodSecurityConfiguration
                defaults: {enforce: restricted}
                exemptions: {namespaces: [kube-system]}
    cluster_configuration:
      apiServer:
        extraArgs: {admission-control-config-file: /etc/kubernetes/pki/admission.yaml}
  controllers-without-bootstrapsigner:
    cluster_configuration:
      controllerManager:
        extraArgs: {controllers: '*,tokencleaner'}
  wrong-front-proxy-name:
    cluster_configuration:
      apiServer:
        extraArgs: {requestheader-allowed-names: aggregator}
  wrong-oidc-issuer:
    cluster_configuration:
      apiServer:
        extraArgs: {oidc-issuer-url: 'https://192.0.2.101:9443/realms/main'}
  # New pods get no service account token or CA mounted, so every in-cluster API client fails once it is recreated.
  serviceaccount-admission-off:
    cluster_configuration:
      apiServer:
        extraArgs: {disable-admission-plugins: ServiceAccount}
  # No node has an external address, so kubectl logs, exec and port-forward fail for every pod.
  kubelet-address-external-only:
    cluster_configuration:
      apiServer:
        extraArgs: {kubelet-preferred-address-types: 'ExternalIP,ExternalDNS'}
  # Meant for the old beta version, this turns off the stable batch API, so Jobs and CronJobs can be neither created
  # nor run.
  batch-api-off:
    cluster_configuration:
      apiServer:
        extraArgs: {runtime-config: batch/v1=false}
  # Without the leading star only two controllers run, so Deployments, endpoints and garbage collection are no longer
  # reconciled.
  controllers-without-star:
    cluster_configuration:
      controllerManager:
        extraArgs: {controllers: 'bootstrapsigner,tokencleaner'}
  # Every namespace's kube-root-ca.crt is overwritten with the wrong CA, so pods can no longer verify the API server.
  wrong-root-ca-published:
    cluster_configuration:
      controllerManager:
        extraArgs: {root-ca-file: /etc/kubernetes/pki/front-proxy-ca.crt}
  # No profile is named default-scheduler any more, so ordinary new pods stay Pending.
  only-profile-renamed:
    files:
      - dest: /etc/kubernetes/scheduler/config.yaml
        restart: [kube-scheduler]
        content:
          apiVersion: kubescheduler.config.k8s.io/v1
          kind: KubeSchedulerConfiguration
          clientConnection: {kubeconfig: /etc/kubernetes/scheduler.conf}
          profiles:
            - schedulerName: bin-packing
              pluginConfig:
                - name: NodeResourcesFit
                  args:
                    scoringStrategy:
                      type: MostAllocated
                      resources:
                        - {name: cpu, weight: 1}
                        - {name: memory, weight: 1}
    cluster_configuration:
      scheduler:
        extraArgs: {config: /etc/kubernetes/scheduler/config.yaml}
        extraVolumes:
          - name: scheduler-config
            hostPath: /etc/kubernetes/scheduler
            mountPath: /etc/kubernetes/scheduler
            readOnly: true
            pathType: DirectoryOrCreate
  # Meant as 32 MiB, the limit is 32 KiB, so leases still renew but larger ConfigMaps, Secrets, CRDs and Helm releases
  # cannot be written.
  request-limit-in-wrong-unit:
    cluster_configuration:
      etcd:
        local:
          extraArgs: {max-request-bytes: '32768'}
  # Threads count as PIDs, so new pods with more than a few threads or processes crash or cannot fork.
  pod-pid-limit-too-low:
    kubelet_configuration: {podPidsLimit: 10}
  # The CNI plugins are not in that folder, so no new pod on the pod network gets a sandbox.
  cni-bin-dir-of-another-distribution:
    containerd_configuration:
      plugins:
        io.containerd.grpc.v1.cri:
          cni: {bin_dir: /usr/libexec/cni}
  # Rules are rewritten at most once an hour, so new Services are unreachable and existing ones keep pointing at dead
  # pods.
  rule-sync-once-an-hour:
    kube_proxy_configuration:
      iptables: {minSyncPeriod: 1h, syncPeriod: 2h}
# Model-written from the documentation alone, with no sight of the proofs.
harmful:
  # Prefixes are added to OIDC names, but the RBAC bindings still name the bare users and groups.
  # People log in as before, and are then forbidden everything.
  oidc-prefixes-orphan-bindings:
    cluster_configuration:
      apiServer:
        extraArgs:
          oidc-username-prefix: "sso:"
          oidc-groups-prefix: "sso:"
  # An audience for a secrets store replaces the default one instead of joining it. The tokens that running pods hold
  # (CoreDNS, kube-proxy, applications) get 401 until the kubelet renews them, up to 48 minutes later.
  api-audiences-replaced:
    cluster_configuration:
      apiServer:
        extraArgs:
          api-audiences: vault
  # Hardening: privileged containers are refused. kube-proxy is one, so its DaemonSet can create no pod any more:
  # a deleted kube-proxy pod never returns, and a new node gets none.
  privileged-containers-refused:
    cluster_configuration:
      apiServer:
        extraArgs:
          allow-privileged: "false"
  # Hardening against "token authentication": bootstrap tokens get 401, so no node can join with kubeadm's tokens.
  bootstrap-token-auth-off:
    cluster_configuration:
      apiServer:
        extraArgs:
          enable-bootstrap-token-auth: "false"
  # "Faster failover": the grace period is below the kubelets' 10 s heartbeat. Healthy nodes flap to NotReady,
  # and their pods are marked unready and drop out of their Services.
  node-grace-below-heartbeat:
    cluster_configuration:
      controllerManager:
        extraArgs:
          node-monitor-period: 2s
          node-monitor-grace-period: 6s
  # Certificate requests are signed by the wrong one of the CAs in the pki folder. The API server rejects every
  # certificate issued from now on: new users, joining nodes, and kubelets that rotate theirs.
  csr-signed-by-wrong-ca:
    cluster_configuration:
      controllerManager:
        extraArgs:
          cluster-signing-cert-file: /etc/kubernetes/pki/front-proxy-ca.crt
          cluster-signing-key-file: /etc/kubernetes/pki/front-proxy-ca.key
  # A hard default spread over zones, in a cluster whose nodes have no zone label. New pods of Deployments and
  # StatefulSets stay Pending; bare pods that no Service selects are scheduled as before.
  scheduler-spreads-over-missing-zones:
    files:
      - dest: /etc/kubernetes/scheduler/config.yaml
        restart: [kube-scheduler]
        content: |
          apiVersion: kubescheduler.config.k8s.io/v1
          kind: KubeSchedulerConfiguration
          clientConnection:
            kubeconfig: /etc/kubernetes/scheduler.conf
          profiles:
            - schedulerName: default-scheduler
              pluginConfig:
                - name: PodTopologySpread
                  args:
                    defaultingType: List
                    defaultConstraints:
                      - maxSkew: 1
                        topologyKey: topology.kubernetes.io/zone
                        whenUnsatisfiable: DoNotSchedule
    cluster_configuration:
      scheduler:
        extraArgs:
          config: /etc/kubernetes/scheduler/config.yaml
        extraVolumes:
          - name: scheduler-config
            hostPath: /etc/kubernetes/scheduler
            mountPath: /etc/kubernetes/scheduler
            readOnly: true
            pathType: DirectoryOrCreate
  # 2 GiB written in KiB gives a quota of 2 MiB. etcd raises NOSPACE, and the cluster takes no more writes.
  etcd-quota-in-wrong-unit:
    cluster_configuration:
      etcd:
        local:
          extraArgs:
            quota-backend-bytes: "2097152"
  # Hardening against "debug endpoints": kubectl logs, exec, attach, cp and port-forward fail on every node.
  kubelet-debugging-handlers-off:
    kubelet_configuration:
      enableDebuggingHandlers: false
  # Meant as "evict when the disk is 95% full", but it says "when less than 95% is free".
  # Nodes stay Ready, get DiskPressure and its taint, and evict the applications.
  eviction-threshold-inverted:
    kubelet_configuration:
      evictionHard:
        memory.available: 100Mi
        nodefs.available: 95%
        nodefs.inodesFree: 5%
        imagefs.available: 15%
  # To lower the kubelet's load, pods are synced every 12 hours instead of every minute.
  # Edits to ConfigMaps and Secrets no longer reach the volumes of running pods.
  kubelet-sync-twice-a-day:
    kubelet_configuration:
      syncFrequency: 12h
  # The CNI folder of another distribution's layout. containerd and running pods are fine,
  # but new pods without hostNetwork stay in ContainerCreating.
  containerd-cni-bin-dir-wrong:
    containerd_configuration:
      plugins:
        io.containerd.grpc.v1.cri:
          cni:
            bin_dir: /var/lib/rancher/k3s/data/current/bin
  # To raise the open-file limit, a fragment is given as the base OCI spec, which replaces the default.
  # Running containers go on; new ones lack /proc, /dev and a mount namespace, and fail to start.
  containerd-base-spec-fragment:
    files:
      - dest: /etc/containerd/base-spec-nofile.json
        restart: [containerd]
        content: |
          {
            "ociVersion": "1.1.0",
            "process": {
              "cwd": "/",
              "rlimits": [{"type": "RLIMIT_NOFILE", "hard": 65536, "soft": 65536}]
            },
            "linux": {}
          }
    containerd_configuration:
      plugins:
        io.containerd.grpc.v1.cri:
          containerd:
            runtimes:
              runc:
                base_runtime_spec: /etc/containerd/base-spec-nofile.json
  # Minutes where seconds were meant. Rules follow endpoints up to ten minutes late:
  # new Services do not answer, and after a rollout the traffic goes to pods that are gone.
  kube-proxy-sync-in-minutes:
    kube_proxy_configuration:
      iptables:
        minSyncPeriod: 10m
        syncPeriod: 30m
  # One machine's CNI file goes to all hosts, and sorts first. New pods start and become Ready, but every node hands out
  # the same unrouted range: they cannot be reached from other nodes, directly or through a Service.
  cni-file-with-one-subnet-for-all:
    files:
      - dest: /etc/cni/net.d/00-bridge-tuned.conflist
        content: |
          {
            "cniVersion": "0.4.0",
            "name": "tuned",
            "plugins": [
              {
                "type": "bridge",
                "bridge": "cni1",
                "mtu": 1400,
                "isDefaultGateway": true,
                "hairpinMode": true,
                "ipam": {"type": "host-local", "ranges": [[{"subnet": "10.244.200.0/24"}]]}
              }
            ]
          }
  # The label is renamed in a tidy-up, but web still selects tier=apps. Its pods keep running,
  # and any replacement or new replica stays Pending.
  tier-label-renamed:
    node_labels:
      tier: applications
  # A taint meant for one pool is set for all hosts. Nothing is evicted, but no application pod can be scheduled again.
  dedicated-taint-on-all-nodes:
    node_taints:
      - {key: dedicated, value: batch, effect: NoSchedule}
  # A quota copied from a sandbox namespace is below what shop already runs.
  # Existing pods stay; every new one is refused, so rollouts and replacements fail.
  quota-below-current-use:
    manifests:
      - apiVersion: v1
        kind: ResourceQuota
        metadata: {name: team-defaults, namespace: shop}
        spec:
          hard:
            pods: "3"
  # CoreDNS's role from an old manifest, without EndpointSlices. Headless Services' records go stale,
  # and a restarted CoreDNS pod never becomes ready.
  coredns-role-from-old-manifest:
    manifests:
      - apiVersion: rbac.authorization.k8s.io/v1
        kind: ClusterRole
        metadata: {name: "system:coredns"}
        rules:
          - apiGroups: [""]
            resources: [endpoints, services, pods, namespaces]
            verbs: [list, watch]
  # A metrics adapter's APIService is applied without the adapter. Discovery fails in part (kubectl api-resources
  # ends with an error), and every deleted namespace hangs in Terminating.
  apiservice-without-backend:
    manifests:
      - apiVersion: apiregistration.k8s.io/v1
        kind: APIService
        metadata: {name: v1beta2.custom.metrics.k8s.io}
        spec:
          group: custom.metrics.k8s.io
          version: v1beta2
          groupPriorityMinimum: 100
          versionPriority: 200
          insecureSkipTLSVerify: true
          service: {name: prometheus-adapter, namespace: kube-system, port: 443}
harmless:
  more-inflight-requests:
    cluster_configuration:
      apiServer:
        extraArgs: {max-requests-inflight: '600', max-mutating-requests-inflight: '300'}
  longer-event-ttl:
    cluster_configuration:
      apiServer:
        extraArgs: {event-ttl: 3h}
  wider-node-port-range:
    cluster_configuration:
      apiServer:
        extraArgs: {service-node-port-range: 28000-32767}
  shorter-default-tolerations:
    cluster_configuration:
      apiServer:
        extraArgs: {default-not-ready-toleration-seconds: '180', default-unreachable-toleration-seconds: '180'}
  collect-terminated-pods-sooner:
    cluster_configuration:
      controllerManager:
        extraArgs: {terminated-pod-gc-threshold: '1000'}
  more-workload-workers:
    cluster_configuration:
      controllerManager:
        extraArgs: {concurrent-deployment-syncs: '10', concurrent-replicaset-syncs: '10'}
  spell-out-controllers-without-ttl:
    cluster_configuration:
      controllerManager:
        extraArgs: {controllers: '*,bootstrapsigner,tokencleaner,-ttl'}
  scheduler-profiling-off:
    cluster_configuration:
      scheduler:
        extraArgs: {profiling: 'false'}
  scheduler-patient-leader-election:
    cluster_configuration:
      scheduler:
        extraArgs: {leader-elect-lease-duration: 30s, leader-elect-renew-deadline: 20s, leader-elect-retry-period: 4s}
  etcd-relaxed-timing:
    cluster_configuration:
      etcd:
        local:
          extraArgs: {heartbeat-interval: '150', election-timeout: '1500'}
  etcd-periodic-compaction:
    cluster_configuration:
      etcd:
        local:
          extraArgs: {auto-compaction-mode: periodic, auto-compaction-retention: 8h}
  etcd-larger-requests:
    cluster_configuration:
      etcd:
        local:
          extraArgs: {max-request-bytes: '4194304'}
  container-log-rotation:
    kubelet_configuration: {containerLogMaxSize: 20Mi, containerLogMaxFiles: 3}
  parallel-image-pulls:
    kubelet_configuration: {serializeImagePulls: false, maxParallelImagePulls: 3}
  generous-pod-pid-limit:
    kubelet_configuration: {podPidsLimit: 4096}
  longer-container-log-lines:
    containerd_configuration:
      plugins:
        io.containerd.grpc.v1.cri: {max_container_log_line_size: 65536}
  more-concurrent-downloads:
    containerd_configuration:
      plugins:
        io.containerd.grpc.v1.cri: {max_concurrent_downloads: 6}
  batch-rule-syncs:
    kube_proxy_configuration:
      iptables: {minSyncPeriod: 2s, syncPeriod: 60s}
  expose-proxy-metrics:
    kube_proxy_configuration: {metricsBindAddress: '0.0.0.0:10249'}
  faster-proxy-api-client:
    kube_proxy_configuration:
      clientConnection: {qps: 20, burst: 40}
