---
# Jinja2, PyYAML and cryptography come with ansible-core, so the controller needs only an SSH client.
version: 1
dependencies:
  system: meta/bindep.txt
