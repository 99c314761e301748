---
kubeadm_files__hardening:
  - dest: /etc/kubernetes/hardening/encryption.yaml
    content:
      apiVersion: apiserver.config.k8s.io/v1
      kind: EncryptionConfiguration
      resources:
        - resources: [secrets]
          providers:
            - secretbox:
                keys:
                  - name: first
                    secret: "{{ hardened_encryption_key }}"

  - dest: /etc/kubernetes/hardening/admission.yaml
    mode: "0600"
    content:
      apiVersion: apiserver.config.k8s.io/v1
      kind: AdmissionConfiguration
      plugins:
        - name: EventRateLimit
          configuration:
            apiVersion: eventratelimit.admission.k8s.io/v1alpha1
            kind: Configuration
            limits:
              - {type: Namespace, qps: 50, burst: 200}
        - name: PodSecurity
          configuration:
            apiVersion: pod-security.admission.config.k8s.io/v1
            kind: PodSecurityConfiguration
            defaults: {enforce: baseline, audit: restricted, warn: restricted}
            exemptions:
              namespaces: [kube-system]

  - dest: /etc/kubernetes/hardening/audit.yaml
    mode: "0600"
    content:
      apiVersion: audit.k8s.io/v1
      kind: Policy
      omitStages: [RequestReceived]
      rules:
        - level: None
          nonResourceURLs: [/healthz*, /livez*, /readyz*]
        - level: None
          resources:
            - {group: coordination.k8s.io, resources: [leases]}
        - level: Request
          verbs: [create, update, patch, delete]
          resources:
            - {group: rbac.authorization.k8s.io}
        # No other body is logged, since it may hold a secret.
        - level: Metadata
