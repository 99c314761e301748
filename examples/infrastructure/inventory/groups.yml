---
# Apart from hosts.yml, so that Molecule can load group_vars without ever seeing a real host.
kube_control_plane:
kube_node:
