---
# For the hosts that have no step. Including this prints one line, where skipping would print one for each host.
[]
