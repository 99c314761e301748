---
argument_specs:
  main:
    short_description: Take nodes out of the cluster
    description: >-
      Takes out the nodes in C(kubeadm_remove). It also reads the other variables that the
      C(converge) role lists, from the inventory or from C(vars).
    options:
      kubeadm_version:
        type: raw
        description: >-
          The Kubernetes version, as quoted text with three parts: C("1.34.3") or C("v1.34.3"). The only variable that
          you must set.
      kubeadm_remove:
        type: raw
        description: Names of nodes to take out, whether or not they are still in the inventory.
      kubeadm_drain_timeout:
        type: raw
        description: Seconds to wait for a node to drain.
