---
cluster_config returns: [api_version, config, reason]
cluster_config takes: [api_timeout, context, kubeconfig, lock_holder, lock_timeout, patch]
cluster_config_info returns: [api_version, config, reason]
cluster_config_info takes: [api_timeout, context, kubeconfig]
cluster_info returns: [cluster]
cluster_info takes:
  [api_callers, charts, helm_url, history, manifests, pod_network, prove, proxy, upgrades, version, workloads]
kubeconfig returns: [expires]
kubeconfig takes: [dest, groups, server, user, valid_for]
kubelet_config returns: [config, name, pruned, reason, role, role_binding, stale, write_name]
kubelet_config takes: [api_timeout, context, kubeconfig, lock_holder, lock_timeout, migrate, patch, prune]
kubelet_config_info returns: [config, name, reason, role, role_binding, stale, write_name]
kubelet_config_info takes: [api_timeout, context, kubeconfig]
lock returns: [holder, reason]
lock takes: [api_timeout, context, duration, holder, kubeconfig, state, state=acquired, state=released, timeout]
manifests returns: [applied]
manifests takes: [job_age, job_id, job_until, job_wait, manifests]
modules:
  [cluster_config, cluster_config_info, cluster_info, cluster_settings, etcd_member, join_credentials, kubeconfig,
   kubelet_config, kubelet_config_info, kubelet_renew, lock, manifests, node_action, node_backup, node_balancer,
   node_change, node_drain, node_evidence, node_info, node_init, node_join, node_objects, node_prepare, node_record,
   node_reset, node_restore, node_retire, node_transfer, run_lock, tls_bootstrap_wait, upgrade_apply, upgrade_stage,
   workflow]
node_drain returns: [deferred]
node_drain takes:
  [bypass_budgets, delete_emptydir_of, delete_unmanaged, job_age, job_id, job_until, job_wait, nodes, state,
   state=drained, state=schedulable, timeout]
node_info returns: [node]
node_info takes:
  [backup_dir, calendar, census, checks, compare_etcd, dependents, files, goal, install, kernel, prove, proxy,
   registries, resolve, runtime, stored, thorough, upgrade, version, virtual_ip]
node_transfer returns: [content]
node_transfer takes: [content, offset, state, state=absent, state=read, state=written]
playbooks:
  [adopt.yml, backup.yml, cluster.yml, diagnose.yml, history.yml, init.yml, join.yml, lab/create.yml, lab/destroy.yml,
   maintain.yml, pause.yml, reconfigure.yml, remove.yml, renew_certificates.yml, repair_etcd.yml, reset.yml,
   restore.yml, status.yml, upgrade.yml]
roles: [converge, init, join, load_balancer, node, reconfigure, remove, upgrade]
run_lock returns: [abandoned, claim, generation, heard, held_by, history, lease, lease_problem, lease_released, pause]
run_lock takes:
  [abandoned, duration, history, holder, lease, state, state=acquired, state=idle, state=pausing, state=released,
   state=renewed, timeout]
tls_bootstrap_wait returns: [cause, csr, elapsed, journal, node_name, stage]
tls_bootstrap_wait takes: [timeout]
variables:
  [converge_operation, converge_operation=adopt, converge_operation=backup, converge_operation=cluster,
   converge_operation=diagnose, converge_operation=history, converge_operation=init, converge_operation=join,
   converge_operation=load_balancer, converge_operation=maintain, converge_operation=node, converge_operation=pause,
   converge_operation=reconfigure, converge_operation=remove, converge_operation=renew_certificates,
   converge_operation=repair_etcd, converge_operation=reset, converge_operation=restore, converge_operation=status,
   converge_operation=upgrade, kubeadm_adopt_dir, kubeadm_adopt_overwrite, kubeadm_backup_dir, kubeadm_backup_identity,
   kubeadm_backup_keep, kubeadm_backup_passphrase, kubeadm_backup_plaintext, kubeadm_backup_schedule, kubeadm_change,
   kubeadm_charts, kubeadm_checks, kubeadm_cluster, kubeadm_cluster_configuration, kubeadm_cluster_order,
   kubeadm_confirm, kubeadm_containerd_configuration, kubeadm_containerd_version, kubeadm_diagnose_dir,
   kubeadm_drain_bypass_budgets, kubeadm_drain_timeout, kubeadm_drain_unmanaged_pods, kubeadm_expect_plan,
   kubeadm_files, kubeadm_firewall, kubeadm_firewall_ports, kubeadm_hooks, kubeadm_ignore_preflight_errors,
   kubeadm_install_method, kubeadm_join_timeout, kubeadm_kernel, kubeadm_keys, kubeadm_kube_proxy_configuration,
   kubeadm_kubeconfig_dest, kubeadm_kubelet_configuration, kubeadm_kubelet_extra_args, kubeadm_lock_timeout,
   kubeadm_maintenance, kubeadm_manifests, kubeadm_max_nodes, kubeadm_max_unavailable, kubeadm_metrics_dest,
   kubeadm_mirrors, kubeadm_node_address, kubeadm_node_labels, kubeadm_node_name, kubeadm_node_taints,
   kubeadm_not_secret, kubeadm_on_drift, kubeadm_patches, kubeadm_plan_dest, kubeadm_pod_network, kubeadm_pool,
   kubeadm_pool_order, kubeadm_prepare_nodes, kubeadm_proxy, kubeadm_prune_manifests, kubeadm_readiness_signal,
   kubeadm_ready_timeout, kubeadm_reboot, kubeadm_reboot_timeout, kubeadm_registries, kubeadm_rejoin, kubeadm_remove,
   kubeadm_renew_all, kubeadm_renew_within_days, kubeadm_restore_from, kubeadm_soak, kubeadm_status_fails,
   kubeadm_stop_after, kubeadm_upgrade_path, kubeadm_upgrade_trial, kubeadm_version, kubeadm_virtual_ip,
   kubeadm_waive_proofs, kubeadm_workers_skip_hops]
workflow takes:
  [cluster, host, operation, phase, phase=begin, phase=begin_turn, phase=check_tags, phase=clean_up, phase=end,
   phase=go_on, phase=lead, phase=lock, phase=open_survey, phase=pause, phase=plan, phase=read_again,
   phase=read_cluster, phase=read_node, phase=settle, phase=step, phase=sum_up, phase=verdict, step, waits]
