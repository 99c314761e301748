---
- name: Fail for each cluster that has failed
  ballast.kubeadm.workflow:
    phase: verdict
