---
collections:
  # Put your own copy's URL here, and pin `version` to a tag.
  - name: https://example.org/ballast/kubeadm.git
    type: git
    version: main
