---
hardened_ciphers:
  - TLS_ECDHE_ECDSA_WITH_AES_128_GCM_SHA256
  - TLS_ECDHE_RSA_WITH_AES_128_GCM_SHA256
  - TLS_ECDHE_ECDSA_WITH_AES_256_GCM_SHA384
  - TLS_ECDHE_RSA_WITH_AES_256_GCM_SHA384
  - TLS_ECDHE_ECDSA_WITH_CHACHA20_POLY1305_SHA256
  - TLS_ECDHE_RSA_WITH_CHACHA20_POLY1305_SHA256

kubeadm_cluster_configuration__hardening:
  apiServer:
    extraArgs:
      admission-control-config-file: /etc/kubernetes/hardening/admission.yaml
      enable-admission-plugins: AlwaysPullImages,DenyServiceExternalIPs,EventRateLimit,NodeRestriction
      audit-policy-file: /etc/kubernetes/hardening/audit.yaml
      audit-log-path: /var/log/kubernetes/audit/audit.log
      audit-log-maxage: 30
      audit-log-maxbackup: 10
      audit-log-maxsize: 100
      encryption-provider-config: /etc/kubernetes/hardening/encryption.yaml
      kubelet-certificate-authority: /etc/kubernetes/pki/ca.crt
      profiling: false
      service-account-extend-token-expiration: false
      tls-cipher-suites: "{{ hardened_ciphers | join(',') }}"
      tls-min-version: VersionTLS12
    extraVolumes:
      - name: hardening
        hostPath: /etc/kubernetes/hardening
        mountPath: /etc/kubernetes/hardening
        readOnly: true
      - name: audit-log
        hostPath: /var/log/kubernetes/audit
        mountPath: /var/log/kubernetes/audit
        pathType: DirectoryOrCreate
  controllerManager:
    extraArgs:
      profiling: false
      terminated-pod-gc-threshold: 100
  scheduler:
    extraArgs:
      profiling: false
  etcd:
    local:
      extraArgs:
        cipher-suites: "{{ hardened_ciphers | join(',') }}"

kubeadm_kubelet_configuration__hardening:
  podPidsLimit: 4096
  seccompDefault: true
  serverTLSBootstrap: true
  streamingConnectionIdleTimeout: 5m
  tlsCipherSuites: "{{ hardened_ciphers }}"

kubeadm_hooks__hardening:
  after_join: [file-modes.yml]
  after_change: [file-modes.yml]
