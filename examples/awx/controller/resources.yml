---
# The field names are those of AWX's API. Give each template your project, inventory, machine credential and
# execution environment. Leave job_slice_count at 1: a sliced job is refused.
job_templates:
  - name: Kubernetes plan
    playbook: cluster.yml
    job_type: check
    diff_mode: true
    ask_limit_on_launch: true  # or AWX drops the workflow's limit
    allow_simultaneous: true  # each cluster has a lock of its own

  - name: Kubernetes apply
    playbook: apply.yml
    job_type: run
    diff_mode: true
    ask_limit_on_launch: true
    allow_simultaneous: true

  - name: Kubernetes status
    playbook: status.yml
    job_type: run
    diff_mode: false
    ask_limit_on_launch: true
    extra_vars:
      kubeadm_status_fails: true

  - name: Kubernetes diagnosis
    playbook: diagnose.yml
    job_type: run
    diff_mode: false
    ask_limit_on_launch: true
    allow_simultaneous: true  # it takes no lock
    extra_vars:
      kubeadm_diagnose_dir: /backups/diagnoses  # a mount that outlives the job

  - name: Kubernetes history
    playbook: history.yml
    job_type: run
    diff_mode: false
    ask_limit_on_launch: true

  # It needs kubeadm_backup_passphrase, from a vaulted variable or from a credential that injects it.
  - name: Kubernetes backup
    playbook: backup.yml
    job_type: run
    diff_mode: false
    ask_limit_on_launch: true
    extra_vars:
      kubeadm_backup_dir: /backups  # a mount that outlives the job
      kubeadm_backup_keep: 14

  - name: Kubernetes certificates
    playbook: renew_certificates.yml
    job_type: run
    diff_mode: false
    ask_limit_on_launch: true
    survey_enabled: true
    survey_spec:
      name: Renewal
      description: ""
      spec:
        - question_name: Renew everything, whenever it expires?
          variable: kubeadm_renew_all
          type: multiplechoice
          choices: ["false", "true"]
          default: "false"
          required: true

  - name: Kubernetes maintenance
    playbook: maintain.yml
    job_type: run
    diff_mode: false
    ask_limit_on_launch: true
    extra_vars:
      kubeadm_hooks__patching:
        maintenance: ["tasks/patch.yml"]

schedules:
  - name: Monthly patches
    unified_job_template: Kubernetes maintenance
    # The second Tuesday of each month, at 02:00.
    rrule: DTSTART:20270112T020000Z RRULE:FREQ=MONTHLY;INTERVAL=1;BYDAY=TU;BYSETPOS=2

# One for each cluster. Its limit is the inventory's group of that cluster's hosts.
workflows:
  - name: Kubernetes change of staging
    limit: staging
    survey_enabled: true
    survey_spec: &survey
      name: Change
      description: Everything else comes from the inventory.
      spec:
        - question_name: The ticket or the reason, for the history
          variable: kubeadm_change
          type: text
          default: ""
          required: false
        - question_name: Nodes to remove, such as "w1, w2"
          variable: kubeadm_remove
          type: text
          default: ""
          required: false
        - question_name: Nodes that may join again
          variable: kubeadm_rejoin
          type: text
          default: ""
          required: false
        - question_name: Workers to disrupt at once, as a number or a percentage
          variable: kubeadm_max_unavailable
          type: text
          default: "1"
          required: true
        - question_name: May a drain bypass disruption budgets?
          variable: kubeadm_drain_bypass_budgets
          type: multiplechoice
          choices: ["false", "true"]
          default: "false"
          required: true
    nodes: &nodes
      - identifier: plan
        unified_job_template: Kubernetes plan
        success_nodes: [approve]
      - identifier: approve
        approval:
          name: Read the plan job's output, then approve
          timeout: 86400
        success_nodes: [apply]
      - identifier: apply
        unified_job_template: Kubernetes apply

  - name: Kubernetes change of prod
    limit: prod
    survey_enabled: true
    survey_spec: *survey
    nodes: *nodes
