---
argument_specs:
  # There is no `main`, for which Ansible would add a task on every host. The role checks its operation itself.
  operations:
    short_description: Make a kubeadm cluster match the inventory
    description: Observes the hosts, prints a plan and follows it under the cluster's lock.
    options:
      converge_operation:
        type: str
        description: What to do, by the name of the playbook or role that does it.
        default: cluster
        choices:
          - adopt
          - backup
          - cluster
          - diagnose
          - history
          - init
          - join
          - load_balancer
          - maintain
          - pause
          - node
          - reconfigure
          - remove
          - renew_certificates
          - repair_etcd
          - reset
          - restore
          - status
          - upgrade

  # Under `main`, Ansible would also expand every value on every host before the role could check its size.
  variables:
    short_description: The variables that every role of the collection reads
    description: >-
      A reference, with no tasks to run. The roles check these variables themselves, layers included.
      C(docs/variables.md) gives the defaults.
    options:
      kubeadm_version:
        type: raw
        description: >-
          The Kubernetes version, as quoted text with three parts: C("1.34.3") or C("v1.34.3"). The only variable that
          you must set.
      kubeadm_cluster_configuration:
        type: raw
        description: kubeadm's ClusterConfiguration, as a map. C(extraArgs) may be a map or a list.
      kubeadm_kubelet_configuration:
        type: raw
        description: The KubeletConfiguration that all nodes share, as a map.
      kubeadm_kube_proxy_configuration:
        type: raw
        description: The KubeProxyConfiguration, as a map.
      kubeadm_virtual_ip:
        type: raw
        description: >-
          A floating IP address for the API, served on port 7443. With neither this nor a C(controlPlaneEndpoint), a
          new cluster gets a balancer on each node.
      kubeadm_readiness_signal:
        type: raw
        description: >-
          With a balancer of your own, serve a health check for it on port 7444 of each control-plane host. The check
          fails before that host's API server is stopped.
      kubeadm_pod_network:
        type: raw
        description: >-
          C(cilium), C(calico), C(flannel), C(routed) for the built-in pod network, or C(none) if you bring your own.
      kubeadm_firewall_ports:
        type: raw
        description: >-
          More ports to check and open between the nodes, such as C(8472/udp). Those of a CNI's preset are included.
      kubeadm_manifests:
        type: raw
        description: A list of files, folders, templates, URLs, YAML texts or inline objects to apply to the cluster.
      kubeadm_charts:
        type: raw
        description: >-
          A list of Helm releases, each
          C({name, chart, repo, version, namespace, values, values_files, username, password, ca, wait}).
      kubeadm_prune_manifests:
        type: raw
        description: Delete the objects and releases that the collection created, and that the inventory no longer lists.
      kubeadm_keys:
        type: raw
        description: >-
          For C(ca), C(front_proxy_ca), C(etcd_ca), C(service_account) and C(encryption), a list of names for keys that
          the collection makes. The first is used, and all are accepted.
      kubeadm_on_drift:
        type: raw
        description: >-
          What to do when a change would erase an edit made on a node: C(stop), C(keep) it as a patch on that node, or
          C(overwrite) it.
      kubeadm_waive_proofs:
        type: raw
        description: Names of proofs that neither undo a change nor count in C(status), for an effect that you mean.
      kubeadm_remove:
        type: raw
        description: Names of nodes to take out, whether or not they are still in the inventory.
      kubeadm_rejoin:
        type: raw
        description: Names of nodes that may join again, after a removal or from a reinstalled host.
      kubeadm_expect_plan:
        type: raw
        description: The digest that a check run printed. The run stops if its plan has another.
      kubeadm_plan_dest:
        type: raw
        description: >-
          A file on the controller for the plan, or a list of files: JSON, or Markdown if the name ends in C(.md).
      kubeadm_upgrade_path:
        type: raw
        description: Versions to pass through in an upgrade, for when the mirror cannot name them.
      kubeadm_upgrade_trial:
        type: raw
        description: Stop an upgrade by one minor version where it can still be taken back.
      kubeadm_workers_skip_hops:
        type: raw
        description: In an upgrade across several minors, let workers skip versions as far as the version skew allows.
      kubeadm_max_unavailable:
        type: raw
        description: >-
          How many workers to disrupt at once: a number, or a percentage such as C(25%).
      kubeadm_pool_order:
        type: raw
        description: The pools in the order in which a rollout takes them. Others follow.
      kubeadm_cluster_order:
        type: raw
        description: The order in which one run takes several clusters. Without it, a run takes one.
      kubeadm_max_nodes:
        type: raw
        description: Pause after so many nodes.
      kubeadm_stop_after:
        type: raw
        description: Begin no node after a duration such as C(90m), or a time such as C(05:00).
      kubeadm_drain_timeout:
        type: raw
        description: Seconds to wait for a node to drain.
      kubeadm_drain_bypass_budgets:
        type: raw
        description: Let a drain delete pods that a PodDisruptionBudget protects.
      kubeadm_drain_unmanaged_pods:
        type: raw
        description: Let a drain delete pods that no controller would replace.
      kubeadm_lock_timeout:
        type: raw
        description: Seconds to wait for another run to release the lock.
      kubeadm_join_timeout:
        type: raw
        description: Seconds to wait for a joining node to get its certificate and register.
      kubeadm_ready_timeout:
        type: raw
        description: Seconds to wait for a changed node to become healthy.
      kubeadm_reboot_timeout:
        type: raw
        description: >-
          Seconds to wait for a host to return from a reboot.
      kubeadm_kubeconfig_dest:
        type: raw
        description: >-
          Where to save the admin kubeconfig on the controller, with mode 0600. A file that it replaces is kept beside
          it.
      kubeadm_confirm:
        type: raw
        description: >-
          A list of consents, each C(CODE:ACTION:OBJECT), as a refusal prints them. The bare C(WORD) serves only C(reset)
          and C(restore).
      kubeadm_not_secret:
        type: raw
        description: >-
          Names of variables whose values may be shown, wherever they come from.
      kubeadm_cluster:
        type: raw
        description: >-
          The name of the host's cluster. It is recorded there, and a mismatch is refused. It is the default
          C(clusterName) of a new cluster.
      kubeadm_backup_dir:
        type: raw
        description: >-
          The folder on the controller that C(backup) writes to.
      kubeadm_backup_keep:
        type: raw
        description: >-
          How many of this cluster's backups to keep in that folder. C(0) keeps all.
      kubeadm_backup_passphrase:
        type: raw
        description: >-
          Encrypts new backups, and opens the one to restore. Keep it in a vault.
      kubeadm_backup_plaintext:
        type: raw
        description: >-
          Allow an archive that is not encrypted to leave its host. It holds every key and Secret.
      kubeadm_backup_identity:
        type: raw
        description: >-
          The age secret key, or the text of its file, that opens a scheduled backup to restore. Keep it in a vault.
      kubeadm_restore_from:
        type: raw
        description: >-
          The backup on the controller to restore, or C(survivor) to rebuild from the hosts' own etcd data.
      kubeadm_renew_within_days:
        type: raw
        description: >-
          C(renew_certificates) renews what expires within this many days, and C(cluster) warns of it.
      kubeadm_renew_all:
        type: raw
        description: >-
          Let C(renew_certificates) renew everything, whenever it expires.
      kubeadm_maintenance:
        type: raw
        description: >-
          A name for one round of C(maintain), such as C(2027-01). A node that has had that round is skipped.
      kubeadm_status_fails:
        type: raw
        description: >-
          What makes C(status) fail, as a list of C(problems) and C(drift). C(true) stands for C(problems).
      kubeadm_metrics_dest:
        type: raw
        description: A file on the controller to which C(status) writes its findings, in Prometheus's text format.
      kubeadm_diagnose_dir:
        type: raw
        description: The folder on the controller in which C(diagnose) writes its archive.
      kubeadm_change:
        type: raw
        description: Free text or a map, such as a ticket and a commit, for the history.
      kubeadm_adopt_dir:
        type: raw
        description: >-
          The folder on the controller in which C(adopt) writes C(group_vars) and C(host_vars).
      kubeadm_adopt_overwrite:
        type: raw
        description: >-
          Let C(adopt) replace files that differ from what it would write.
      kubeadm_node_name:
        type: raw
        description: The name of the Node. It is put in lower case.
      kubeadm_node_address:
        type: raw
        description: The node's IP address. Set it when the host has several that could be meant.
      kubeadm_pool:
        type: raw
        description: The name of the worker's pool.
      kubeadm_node_labels:
        type: raw
        description: A map of labels for the Node.
      kubeadm_node_taints:
        type: raw
        description: >-
          A list of taints, each C({key, value, effect}) or C(key=value:Effect). Undefined leaves kubeadm's default,
          and C([]) means no taints.
      kubeadm_kubelet_extra_args:
        type: raw
        description: >-
          Flags for this host's kubelet, as a map or a list of C({name, value}). Values cannot hold spaces, quotes,
          backslashes or dollar signs.
      kubeadm_patches:
        type: raw
        description: A list of C({target, type, patch}) for this host's static pods or kubelet, or for an add-on.
      kubeadm_files:
        type: raw
        description: A list of C({dest, content or src, mode, secret, restart}) to keep on the host.
      kubeadm_hooks:
        type: raw
        description: >-
          A map from C(before_join), C(after_join), C(before_change), C(after_change), C(before_remove),
          C(after_remove) and C(maintenance) to lists of task files.
      kubeadm_checks:
        type: raw
        description: >-
          Your own proofs, which judge each change of the host. A list of C({name, timeout}) with one of C(command),
          C(url) and C(object).
      kubeadm_soak:
        type: raw
        description: Seconds for which proofs and checks must go on holding on the first node of each pool.
      kubeadm_reboot:
        type: raw
        description: >-
          Whether C(maintain) reboots the host: C(if_needed), C(always) or C(never).
      kubeadm_kernel:
        type: raw
        description: >-
          For a host that is pinned to an older kernel: that release, or C(any). Unset, C(maintain) expects the kernel
          that the next boot gets.
      kubeadm_backup_schedule:
        type: raw
        description: >-
          A timer for backups on a control-plane host: C({on_calendar, dir, keep, age_recipients, copy_command}).
      kubeadm_prepare_nodes:
        type: raw
        description: Install and configure the runtime and the Kubernetes programs. Turn it off for ready-made images.
      kubeadm_install_method:
        type: raw
        description: C(packages) or C(binaries). A host keeps the method that it was installed by.
      kubeadm_mirrors:
        type: raw
        description: >-
          A map with the base URLs C(binaries), C(packages) and C(helm), and C(registries), a map from a registry's
          host to a list of mirror URLs. Whatever is unset comes from the official source. C(signing_key) and
          C(old_signatures) say how the packages are verified.
      kubeadm_proxy:
        type: raw
        description: >-
          A map with the URLs C(http) and C(https) of a proxy, and C(no_proxy), a list of what to reach directly. It
          serves downloads, packages and containerd.
      kubeadm_firewall:
        type: raw
        description: >-
          C(check) tries the ports between the hosts before init or a join. C(open) first opens them in firewalld and
          ufw. C(ignore) does neither.
      kubeadm_containerd_version:
        type: raw
        description: The containerd to install from upstream's release files. Unset, a host keeps what it has.
      kubeadm_registries:
        type: raw
        description: A map from a registry's host to its C(ca), C(username), C(password) and C(test_image).
      kubeadm_containerd_configuration:
        type: raw
        description: Extra settings for containerd's C(config.toml), as a map.
      kubeadm_ignore_preflight_errors:
        type: raw
        description: Names of kubeadm preflight checks to ignore. C(all) is refused.
