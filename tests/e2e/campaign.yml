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
harmful: {}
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
