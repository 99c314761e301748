"""Revoking join credentials, after uploads by the real kubeadm."""

import pytest
from ansible_collections.ballast.kubeadm.plugins.module_utils._cluster import tokens
from ansible_collections.ballast.kubeadm.plugins.module_utils._keys import issued_tokens

SECRETS = "/api/v1/namespaces/kube-system/secrets"
TOKEN = "abcdef.0123456789abcdef"


def secrets(cluster):
    return {secret["metadata"]["name"] for secret in cluster.client.items(SECRETS)}


@pytest.fixture
def theirs(cluster):
    """The name of a token that somebody else made."""
    cluster.kubeadm("token", "create", "theirs.0123456789abcdef", "--kubeconfig", cluster.kubeconfig)
    yield "bootstrap-token-theirs"
    for name in secrets(cluster):
        cluster.client.delete(f"{SECRETS}/{name}")


def test_nothing_is_left_of_an_upload_that_a_second_run_repeated(cluster, theirs):
    tokens.create(cluster.client, TOKEN, lifetime=60, with_certificates=True)
    cluster.upload_certificates()
    cluster.upload_certificates()
    assert len(secrets(cluster)) == 5

    assert tokens.revoke(cluster.client)

    assert secrets(cluster) == {theirs}


def test_nothing_is_left_of_an_upload_that_was_cut_short(cluster, theirs):
    tokens.create(cluster.client, TOKEN, lifetime=60, with_certificates=True)
    cluster.upload_certificates()
    assert cluster.client.delete(f"{SECRETS}/kubeadm-certs")

    assert tokens.revoke(cluster.client)

    assert secrets(cluster) == {theirs}


def test_an_upload_of_somebody_elses_stays(cluster, theirs):
    cluster.upload_certificates()
    before = secrets(cluster)
    tokens.create(cluster.client, TOKEN, lifetime=60, with_certificates=False)

    assert tokens.revoke(cluster.client)

    assert secrets(cluster) == before > {theirs, "kubeadm-certs"}


def test_only_the_daemon_that_writes_the_cnis_files_is_restarted_for_a_new_token(cluster):
    client, path = cluster.client, "/api/v1/namespaces/kube-system/pods"
    client.update(
        "/api/v1/namespaces/kube-system/serviceaccounts/default",
        lambda found: None if found else {"metadata": {"name": "default"}},
    )
    cases = {
        "cni": ("DaemonSet", "/etc/cni/net.d/"),
        "logs": ("DaemonSet", "/var/log"),
        "job": ("Job", "/etc/cni/net.d"),
    }
    for name, (kind, folder) in cases.items():
        owner = {"apiVersion": "apps/v1", "kind": kind, "name": name, "uid": name}
        spec = {"containers": [{"name": "a", "image": "a"}], "volumes": [{"name": "a", "hostPath": {"path": folder}}]}
        client.create(
            path, {"metadata": {"name": name, "labels": {"case": "cni"}, "ownerReferences": [owner]}, "spec": spec}
        )

    issued_tokens.restart_cni(client, list(client.items(path, labelSelector="case=cni")))

    left = [pod["metadata"]["name"] for pod in client.items(path, labelSelector="case=cni")]
    client.request("DELETE", path, query={"labelSelector": "case=cni"})
    assert left == ["job", "logs"]
