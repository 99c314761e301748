---
requires_ansible: ">=2.19.0"
action_groups:
  api:
    - cluster_config
    - cluster_config_info
    - kubelet_config
    - kubelet_config_info
    - lock
