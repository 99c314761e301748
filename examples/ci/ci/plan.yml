---
kubeadm_plan_dest: [review/plan.md, review/plan.json]
