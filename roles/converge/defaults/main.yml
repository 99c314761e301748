---
converge_operation: cluster
