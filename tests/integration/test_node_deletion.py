"""Deleting a Node by its UID, against a real API server."""

import pytest
from ansible_collections.ballast.kubeadm.plugins.module_utils._base.errors import BallastError
from ansible_collections.ballast.kubeadm.plugins.module_utils._cluster import nodes


def test_a_node_that_has_registered_anew_is_not_deleted_for_its_namesake(cluster):
    def register():
        return nodes.summary(cluster.client.create(nodes.PATH, {"metadata": {"name": "namesake"}})).uid

    first = register()
    assert [nodes.delete(cluster.client, "namesake", first) for _run in range(2)] == [True, False]
    second = register()
    with pytest.raises(BallastError, match="has registered anew"):
        nodes.delete(cluster.client, "namesake", first)
    assert nodes.delete(cluster.client, "namesake", second)
