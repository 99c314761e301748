---
prerun: false

ansible:
  cfg:
    defaults:
      callback_result_format: yaml
      collections_path: ${MOLECULE_PROJECT_DIRECTORY}/collections
  env:
    LAB_NAME: infrastructure
  executor:
    args:
      ansible_playbook:
        - --inventory=/var/lib/ballast-lab/infrastructure/inventory
        - --inventory=${MOLECULE_PROJECT_DIRECTORY}/inventory/groups.yml

scenario:
  create_sequence: [create]
  converge_sequence: [create, converge]
  destroy_sequence: [destroy]
  test_sequence: [destroy, create, converge, idempotence, verify, destroy]
