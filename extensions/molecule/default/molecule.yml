---
# `make molecule` puts this checkout on the collections path, so Molecule need not install a copy.
prerun: false

ansible:
  cfg:
    defaults:
      callback_result_format: yaml
  env:
    # Not LAB_NAME itself: the scenario destroys its lab, and that one may be yours.
    LAB_NAME: ${SCENARIO_LAB_NAME:-molecule}
  executor:
    args:
      ansible_playbook:
        - --inventory=/var/lib/ballast-lab/${SCENARIO_LAB_NAME:-molecule}/inventory
        - --inventory=${MOLECULE_SCENARIO_DIRECTORY}/inventory

scenario:
  create_sequence: [create]
  converge_sequence: [create, converge]
  destroy_sequence: [destroy]
  test_sequence: [destroy, create, converge, idempotence, verify, destroy]
