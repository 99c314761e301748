---
argument_specs:
  main:
    short_description: Prepare hosts to become nodes
    description: >-
      Sets up swap, kernel modules, sysctls and containerd, installs kubeadm, kubelet and kubectl, and pulls images.
      It creates no cluster. It also reads the other variables that the C(converge) role lists, from the inventory or
      from C(vars).
    options:
      kubeadm_version:
        type: raw
        description: >-
          The Kubernetes version, as quoted text with three parts: C("1.34.3") or C("v1.34.3"). The only variable that
          you must set.
      kubeadm_install_method:
        type: raw
        description: C(packages) or C(binaries). A host keeps the method that it was installed by.
      kubeadm_prepare_nodes:
        type: raw
        description: Install and configure the runtime and the Kubernetes programs. Turn it off for ready-made images.
