---
requires_ansible: ">=2.19.0"
action_groups:
  api:
    - cluster_config
    - cluster_config_info
    - kubelet_config
    - kubelet_config_info
    - lock
plugin_routing:
  modules:
    cluster_settings:
      tombstone:
        removal_version: 0.3.0
        warning_text: >-
          Use the playbook ballast.kubeadm.reconfigure, or the modules cluster_config and kubelet_config to edit only
          what is stored.
    etcd_member:
      tombstone:
        removal_version: 0.3.0
        warning_text: >-
          Use the playbook ballast.kubeadm.remove to take a host out, or repair_etcd to replace a broken member.
    join_credentials:
      tombstone:
        removal_version: 0.3.0
        warning_text: Use the playbook ballast.kubeadm.join, which makes and revokes its own credentials.
    kubelet_renew:
      tombstone:
        removal_version: 0.3.0
        warning_text: Use the playbook ballast.kubeadm.renew_certificates.
    node_backup:
      tombstone:
        removal_version: 0.3.0
        warning_text: Use the playbook ballast.kubeadm.backup.
    node_balancer:
      tombstone:
        removal_version: 0.3.0
        warning_text: Use the role ballast.kubeadm.load_balancer.
    node_change:
      tombstone:
        removal_version: 0.3.0
        warning_text: Use the playbook ballast.kubeadm.reconfigure, upgrade or renew_certificates.
    node_init:
      tombstone:
        removal_version: 0.3.0
        warning_text: Use the playbook ballast.kubeadm.init.
    node_join:
      tombstone:
        removal_version: 0.3.0
        warning_text: Use the playbook ballast.kubeadm.join.
    node_objects:
      tombstone:
        removal_version: 0.3.0
        warning_text: >-
          Set kubeadm_node_labels and kubeadm_node_taints, and use the playbook ballast.kubeadm.cluster. To delete a
          Node, use remove.
    node_prepare:
      tombstone:
        removal_version: 0.3.0
        warning_text: Use the role ballast.kubeadm.node.
    node_record:
      tombstone:
        removal_version: 0.3.0
        warning_text: >-
          Delete the task. The playbooks, such as ballast.kubeadm.cluster, keep each node's record themselves.
    node_reset:
      tombstone:
        removal_version: 0.3.0
        warning_text: Use the playbook ballast.kubeadm.remove for one node, or reset for the whole cluster.
    node_restore:
      tombstone:
        removal_version: 0.3.0
        warning_text: Use the playbook ballast.kubeadm.restore.
    node_retire:
      tombstone:
        removal_version: 0.3.0
        warning_text: Use the playbook ballast.kubeadm.remove.
    upgrade_apply:
      tombstone:
        removal_version: 0.3.0
        warning_text: Use the playbook ballast.kubeadm.upgrade.
    upgrade_stage:
      tombstone:
        removal_version: 0.3.0
        warning_text: >-
          Use the playbook ballast.kubeadm.upgrade, which fetches what it needs before it restarts anything.
