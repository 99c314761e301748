---
cluster_config returns: [api_version, config, reason]
cluster_config takes: [api_timeout, context, kubeconfig, lock_holder, lock_timeout, patch]
cluster_config_info returns: [api_version, config, reason]
cluster_config_info takes: [api_timeout, context, kubeconfig]
cluster_info returns: [cluster]
cluster_info takes: [charts, manifests, prove, proxy, version, workloads]
cluster_settings takes: [job_age, job_id, job_until, job_wait, lock_holder, owned, patches, state]
etcd_member takes: [address, job_age, job_id, job_until, job_wait, only_unfinished]
join_credentials returns: [ca]
join_credentials takes:
  [certificate_key, job_age, job_id, job_until, job_wait, lifetime, peers, state, state=absent, state=present, token]
kubeconfig returns: [expires]
kubeconfig takes: [dest, groups, server, user, valid_for]
kubelet_config returns: [config, name, pruned, reason, role, role_binding, stale, write_name]
kubelet_config takes: [api_timeout, context, kubeconfig, lock_holder, lock_timeout, migrate, patch, prune]
kubelet_config_info returns: [config, name, reason, role, role_binding, stale, write_name]
kubelet_config_info takes: [api_timeout, context, kubeconfig]
kubelet_renew takes: [job_age, job_id, job_until, job_wait, peers, timeout, token, wait]
lock returns: [holder, reason]
lock takes: [api_timeout, context, duration, holder, kubeconfig, state, state=acquired, state=released, timeout]
manifests returns: [applied]
manifests takes: [job_age, job_id, job_until, job_wait, manifests]
node_backup returns: [size, too_large]
node_backup takes: [edits, job_age, job_id, job_until, job_wait]
node_balancer takes: [haproxy, job_age, job_id, job_until, job_wait, keepalived]
node_change returns: [restarted, rolled_back, unproved]
node_change takes:
  [files, files.content, files.dest, files.mode, job_age, job_id, job_until, job_wait, keep_record, kubelet_flags,
   lock_holder, peers, recipe, record, reissue_serving_certificate, remember, renew_certificates, repair, replace,
   restart, source, timeout, waived]
node_drain returns: [deferred]
node_drain takes:
  [bypass_budgets, delete_unmanaged, job_age, job_id, job_until, job_wait, nodes, state, state=drained,
   state=schedulable, timeout]
node_info returns: [node]
node_info takes:
  [calendar, census, compare_etcd, dependents, files, goal, install, prove, proxy, resolve, stored, thorough, upgrade,
   version]
node_init takes:
  [job_age, job_id, job_until, job_wait, kube_proxy, lock_holder, node, recipe, record, registration, skip_phases,
   start_over, state, timeout, token]
node_join takes:
  [again, ca_hashes, certificate_key, endpoint, job_age, job_id, job_until, job_wait, node, recipe, record,
   registration, start_over, timeout, token]
node_objects takes:
  [await_ready, cri_sockets, delete, job_age, job_id, job_until, job_wait, marks, pod_subnet, timeout]
node_prepare takes:
  [containerd, files, files.content, files.dest, files.mode, images, images=control_plane, images=worker, job_age,
   job_id, job_until, job_wait, node, pause_setting, recipe, record, routes_agent, source]
node_record takes: [fields, job_age, job_id, job_until, job_wait]
node_reset takes: [job_age, job_id, job_until, job_wait]
node_restore takes:
  [backup, job_age, job_id, job_until, job_wait, lock_holder, members, node, now, recipe, record, registration,
   servers, stage, stage=confirm, stage=discard, stage=leave, stage=serve, stage=start, stage=stop, stage=unpack,
   timeout]
node_retire takes: [also_leaving, job_age, job_id, job_until, job_wait]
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
upgrade_apply takes: [job_age, job_id, job_until, job_wait, version]
upgrade_stage returns: [snapshot]
upgrade_stage takes: [control_plane, job_age, job_id, job_until, job_wait, recipes, snapshot, source]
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
  [host, operation, phase, phase=begin, phase=clean_up, phase=confirm_lock, phase=end, phase=gate, phase=lock,
   phase=open_survey, phase=plan, phase=read_cluster, phase=read_node, phase=settle, phase=step, step, wave]
