"""`make bench`: the collection against baselines measured in the same run."""
