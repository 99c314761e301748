---
cluster_config returns: [api_version, config, reason]
cluster_config takes: [api_timeout, context, kubeconfig, lock_holder, lock_timeout, patch]
cluster_config_info returns: [api_version, config, reason]
cluster_config_info takes: [api_timeout, context, kubeconfig]
cluster_info returns: [cluster]
cluster_info takes: [charts, manifests, prove, proxy, version, workloads]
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
   node_change, node_drain, node_info, node_init, node_join, node_objects, node_prepare, node_record, node_reset,
   node_restore, node_retire, node_transfer, run_lock, tls_bootstrap_wait, upgrade_apply, upgrade_stage, workflow]
node_drain returns: [deferred]
node_drain takes:
  [bypass_budgets, delete_unmanaged, job_age, job_id, job_until, job_wait, nodes, state, state=drained,
   state=schedulable, timeout]
node_info returns: [node]
node_info takes:
  [calendar, census, compare_etcd, dependents, files, goal, install, prove, proxy, resolve, stored, thorough, upgrade,
   version]
node_transfer returns: [content]
node_transfer takes: [content, offset, state, state=absent, state=read, state=written]
playbooks:
  [adopt.yml, backup.yml, cluster.yml, init.yml, join.yml, lab/create.yml, lab/destroy.yml, maintain.yml,
   reconfigure.yml, remove.yml, renew_certificates.yml, repair_etcd.yml, reset.yml, restore.yml, status.yml,
   upgrade.yml]
roles: [converge, init, join, load_balancer, node, reconfigure, remove, upgrade]
run_lock returns: [abandoned, claim, generation, held_by, lease, lease_problem, lease_released]
run_lock takes:
  [abandoned, duration, holder, lease, state, state=acquired, state=idle, state=released, state=renewed, timeout]
tls_bootstrap_wait returns: [cause, csr, elapsed, journal, node_name, stage]
tls_bootstrap_wait takes: [timeout]
variables:
  [converge_operation, converge_operation=adopt, converge_operation=backup, converge_operation=cluster,
   converge_operation=init, converge_operation=join, converge_operation=load_balancer, converge_operation=maintain,
   converge_operation=node, converge_operation=reconfigure, converge_operation=remove,
   converge_operation=renew_certificates, converge_operation=repair_etcd, converge_operation=reset,
   converge_operation=restore, converge_operation=status, converge_operation=upgrade, kubeadm_adopt_dir,
   kubeadm_adopt_overwrite, kubeadm_backup_dir, kubeadm_backup_identity, kubeadm_backup_keep,
   kubeadm_backup_passphrase, kubeadm_backup_schedule, kubeadm_charts, kubeadm_cluster_configuration, kubeadm_confirm,
   kubeadm_containerd_configuration, kubeadm_drain_bypass_budgets, kubeadm_drain_timeout,
   kubeadm_drain_unmanaged_pods, kubeadm_expect_plan, kubeadm_files, kubeadm_firewall, kubeadm_hooks,
   kubeadm_ignore_preflight_errors, kubeadm_install_method, kubeadm_join_timeout, kubeadm_keys,
   kubeadm_kube_proxy_configuration, kubeadm_kubeconfig_dest, kubeadm_kubelet_configuration,
   kubeadm_kubelet_extra_args, kubeadm_lock_timeout, kubeadm_maintenance, kubeadm_manifests, kubeadm_max_unavailable,
   kubeadm_mirrors, kubeadm_node_address, kubeadm_node_labels, kubeadm_node_name, kubeadm_node_taints,
   kubeadm_on_drift, kubeadm_patches, kubeadm_pod_network, kubeadm_prepare_nodes, kubeadm_proxy,
   kubeadm_prune_manifests, kubeadm_readiness_signal, kubeadm_ready_timeout, kubeadm_reboot, kubeadm_reboot_timeout,
   kubeadm_rejoin, kubeadm_remove, kubeadm_renew_all, kubeadm_renew_within_days, kubeadm_restore_from,
   kubeadm_status_fails, kubeadm_upgrade_path, kubeadm_version, kubeadm_virtual_ip, kubeadm_waive_proofs,
   kubeadm_workers_skip_hops]
workflow takes:
  [host, operation, phase, phase=begin, phase=clean_up, phase=end, phase=lock,
   phase=open_survey, phase=plan, phase=read_cluster, phase=read_node, phase=settle, phase=step, step]
