---
namespace: ballast
name: kubeadm
version: 0.3.0
readme: README.md
description: Build, change, upgrade and repair kubeadm clusters while the API keeps serving
authors:
  - The ballast.kubeadm contributors
license:
  - GPL-3.0-or-later
tags: [kubernetes, kubeadm, etcd, infrastructure, linux]
repository: https://example.org/ballast/kubeadm
dependencies: {}
build_ignore:
  - .*
  - "*.tar.gz"
  - "*/__pycache__"
  - Makefile
  - benchmarks
  - examples
  - extensions
  - pyproject.toml
  - tests
  - tools
