---
argument_specs:
  main:
    short_description: Set up the built-in API endpoint
    description: >-
      Runs HAProxy on every node, or HAProxy and keepalived on the control-plane hosts if C(kubeadm_virtual_ip) is
      set. It also reads the other variables that the C(converge) role lists, from the inventory or from C(vars).
    options:
      kubeadm_version:
        type: raw
        description: >-
          The Kubernetes version, as quoted text with three parts: C("1.34.3") or C("v1.34.3"). The only variable that
          you must set.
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
