---
# The values are those of the last run of `status`. The times suit one run a day.
groups:
  - name: kubeadm
    rules:
      - alert: KubeadmStatusStale
        expr: time() - kubeadm_status_timestamp_seconds > 26 * 3600
        labels: {severity: warning}
        annotations:
          summary: "status last read {{ $labels.cluster }} {{ $value | humanizeDuration }} ago. Look at its job."
      - alert: KubeadmStatusMissing
        expr: absent(kubeadm_status_timestamp_seconds)
        for: 1h
        labels: {severity: warning}
        annotations:
          summary: There are no metrics from status. Look at its job, and at the exporter.
      - alert: KubeadmStatusFailed
        expr: kubeadm_status_reported == 0
        labels: {severity: warning}
        annotations:
          summary: "status could not report on {{ $labels.cluster }}. Look at its job."
      - alert: KubeadmApiDown
        expr: kubeadm_api_up == 0
        labels: {severity: critical}
        annotations:
          summary: "status could not read {{ $labels.cluster }}. Run diagnose."
      - alert: KubeadmProblems
        expr: kubeadm_problems > 0
        labels: {severity: warning}
        annotations:
          summary: "{{ $labels.cluster }} has problems, which status lists."
      - alert: KubeadmDrift
        expr: kubeadm_drift == 1
        labels: {severity: warning}
        annotations:
          summary: "{{ $labels.cluster }} differs from its inventory. status says where."
      - alert: KubeadmPlanRefused
        expr: kubeadm_refusals > 0
        labels: {severity: warning}
        annotations:
          summary: "The cluster playbook would refuse {{ $labels.cluster }}. status says why."
      - alert: KubeadmCertificatesDue
        expr: kubeadm_certificates_due > 0
        labels: {severity: warning}
        annotations:
          summary: "Certificates of {{ $labels.node }} in {{ $labels.cluster }} are due. Run renew_certificates."
      # A kubelet renews its own, which may live for less than a week.
      - alert: KubeadmCertificateExpiring
        expr: kubeadm_certificate_expiry_timestamp_seconds{certificate!~"kubelet.*"} - time() < 7 * 86400
        labels: {severity: critical}
        annotations:
          summary: "{{ $labels.certificate }} of {{ $labels.node }} in {{ $labels.cluster }} has under a week left."
      - alert: KubeadmBackupOld
        expr: min by (cluster) (kubeadm_backup_age_seconds) > 26 * 3600
        labels: {severity: critical}
        annotations:
          summary: "The last good backup of {{ $labels.cluster }} was {{ $value | humanizeDuration }} old."
      - alert: KubeadmBackupMissing
        expr: max by (cluster) (kubeadm_backup_scheduled) == 1 unless on (cluster) kubeadm_backup_age_seconds
        for: 2d
        labels: {severity: critical}
        annotations:
          summary: "No timer of {{ $labels.cluster }} has taken a backup."
      - alert: KubeadmEtcdUnhealthy
        expr: kubeadm_etcd_healthy == 0
        labels: {severity: critical}
        annotations:
          summary: "etcd member {{ $labels.node }} of {{ $labels.cluster }} is unhealthy. Run diagnose."
      - alert: KubeadmEtcdNearQuota
        expr: kubeadm_etcd_size_bytes / kubeadm_etcd_quota_bytes >= 0.8
        labels: {severity: warning}
        annotations:
          summary: "etcd member {{ $labels.node }} of {{ $labels.cluster }} is near its quota. Run repair_etcd."
      - alert: KubeadmMixedVersions
        expr: count by (cluster) (count by (cluster, version) (kubeadm_component_info{component!="etcd"})) > 1
        for: 3d
        labels: {severity: warning}
        annotations:
          summary: "{{ $labels.cluster }} has run several versions of Kubernetes for three days."
      - alert: KubeadmLockHeld
        expr: kubeadm_lock_held == 1
        for: 26h
        labels: {severity: warning}
        annotations:
          summary: "{{ $labels.cluster }} has been locked for over a day. status names the run."
      - alert: KubeadmPaused
        expr: kubeadm_paused == 1
        for: 3d
        labels: {severity: warning}
        annotations:
          summary: "A run on {{ $labels.cluster }} has been paused for three days. Run it again."
      - alert: KubeadmTrialOpen
        expr: kubeadm_trial_open == 1
        for: 3d
        labels: {severity: warning}
        annotations:
          summary: "An upgrade of {{ $labels.cluster }} has been on trial for three days. Finish it, or take it back."
