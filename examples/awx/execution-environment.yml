---
version: 3
images:
  base_image:
    name: quay.io/fedora/fedora:42
dependencies:
  python_interpreter:
    package_system: python3
    python_path: /usr/bin/python3
  ansible_core:
    package_pip: ansible-core>=2.19,<2.23
  ansible_runner:
    package_pip: ansible-runner
  galaxy: collections/requirements.yml
additional_build_steps:
  prepend_galaxy:
    - RUN dnf --assumeyes install git-core
