---
argument_specs:
  main:
    short_description: Change the configuration in place
    description: >-
      Makes the cluster's configuration match the inventory, one control-plane node at a time. A node that does not
      become healthy gets its old files back, and the rollout stops. It also reads the other variables that the
      C(converge) role lists, from the inventory or from C(vars).
    options:
      kubeadm_version:
        type: raw
        description: >-
          The Kubernetes version, as quoted text with three parts: C("1.34.3") or C("v1.34.3"). The only variable that
          you must set.
      kubeadm_on_drift:
        type: raw
        description: >-
          What to do when a change would erase an edit made on a node: C(stop), C(keep) it as a patch on that node, or
          C(overwrite) it.
      kubeadm_max_unavailable:
        type: raw
        description: >-
          How many workers to disrupt at once: a number, or a percentage such as C(25%).
      kubeadm_ready_timeout:
        type: raw
        description: Seconds to wait for a changed node to become healthy.
