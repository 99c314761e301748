---
# Each cluster follows the plan that the file holds for it. One that has no plan there is refused.
kubeadm_expect_plan: "{{ approved_digests[kubeadm_cluster | default('') | string] }}"
approved_digests: >-
  {{ (lookup('file', 'review/plan.json') | from_json).clusters
     | selectattr('digest') | items2dict(key_name='name', value_name='digest') }}
