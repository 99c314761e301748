apiVersion: v2
name: vxlan
description: A small pod network for the lab, which can also stand in for kube-proxy
version: 1.0.0
