---
argument_specs:
  main:
    short_description: Upgrade the cluster
    description: >-
      Takes the cluster to C(kubeadm_version), one minor version at a time, with the control plane first. It also
      reads the other variables that the C(converge) role lists, from the inventory or from C(vars).
    options:
      kubeadm_version:
        type: raw
        description: >-
          The Kubernetes version, as quoted text with three parts: C("1.34.3") or C("v1.34.3"). The only variable that
          you must set.
      kubeadm_upgrade_path:
        type: raw
        description: Versions to pass through in an upgrade, for when the mirror cannot name them.
      kubeadm_max_unavailable:
        type: raw
        description: >-
          How many workers to disrupt at once: a number, or a percentage such as C(25%).
      kubeadm_drain_timeout:
        type: raw
        description: Seconds to wait for a node to drain.
