---
argument_specs:
  main:
    short_description: Create the cluster on one control-plane host
    description: >-
      Prepares one control-plane host and runs C(kubeadm init) there, if every control-plane host answered and none
      holds a cluster. It also reads the other variables that the C(converge) role lists, from the inventory or from
      C(vars).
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
      kubeadm_pod_network:
        type: raw
        description: >-
          C(cilium), C(calico), C(flannel), C(routed) for the built-in pod network, or C(none) if you bring your own.
      kubeadm_kubeconfig_dest:
        type: raw
        description: >-
          Where to save the admin kubeconfig on the controller, with mode 0600. A file that it replaces is kept beside
          it.
