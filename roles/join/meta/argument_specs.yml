---
argument_specs:
  main:
    short_description: Join the hosts that are not yet nodes
    description: >-
      Prepares new hosts and joins them through any healthy member. Workers join in parallel, and control-plane hosts
      enter etcd one at a time. It also reads the other variables that the C(converge) role lists, from the inventory
      or from C(vars).
    options:
      kubeadm_version:
        type: raw
        description: >-
          The Kubernetes version, as quoted text with three parts: C("1.34.3") or C("v1.34.3"). The only variable that
          you must set.
      kubeadm_rejoin:
        type: raw
        description: Names of nodes that may join again, after a removal or from a reinstalled host.
      kubeadm_join_timeout:
        type: raw
        description: Seconds to wait for a joining node to get its certificate and register.
