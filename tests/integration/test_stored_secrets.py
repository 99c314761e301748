"""Rewriting Secrets through a real API server. The lab checks that one which encrypts then stores them anew."""

import pytest
from ansible_collections.ballast.kubeadm.plugins.module_utils._api.client import ApiError, connect
from ansible_collections.ballast.kubeadm.plugins.module_utils._base.errors import BallastError
from ansible_collections.ballast.kubeadm.plugins.module_utils._base.waiting import wait_until
from ansible_collections.ballast.kubeadm.plugins.module_utils._etcd.gateway import Etcd
from ansible_collections.ballast.kubeadm.plugins.module_utils._keys import stored_secrets

from tests.integration.control_plane import free_port

SECRETS = "/api/v1/namespaces/default/secrets"
LABELS = {"app": "guarded"}
WEBHOOKS = "/apis/admissionregistration.k8s.io/v1/validatingwebhookconfigurations"


def test_a_secret_that_stays_under_another_key_is_named_and_blocks_the_drop(cluster, request):
    client, etcd = connect(cluster.kubeconfig, backend="builtin", patience=0), Etcd((cluster.etcd,), None, None, None)
    before = client.create(
        SECRETS, {"metadata": {"name": "guarded", "labels": LABELS}, "stringData": {"a": "b"}, "immutable": True}
    )
    request.addfinalizer(lambda: [client.delete(f"{path}/guarded") for path in (WEBHOOKS, SECRETS)])

    def is_refused():
        try:
            client.merge_patch(f"{SECRETS}/guarded", {})
        except ApiError:
            return True
        return False

    stored_secrets.rewrite(client, etcd, "/registry", "initial", print)
    assert client.get(f"{SECRETS}/guarded") == before
    hook = {
        "name": "dead.example.org",
        "clientConfig": {"url": f"https://127.0.0.1:{free_port()}"},
        "rules": [{"apiGroups": [""], "apiVersions": ["v1"], "resources": ["secrets"], "operations": ["UPDATE"]}],
        "objectSelector": {"matchLabels": LABELS},
        "sideEffects": "None",
        "admissionReviewVersions": ["v1"],
    }
    client.create(WEBHOOKS, {"metadata": {"name": "guarded"}, "webhooks": [hook]})
    assert wait_until(is_refused, 20)

    with pytest.raises(BallastError, match=r"under identity, so no key is dropped.*default/guarded.*dead.example.org"):
        stored_secrets.rewrite(client, etcd, "/registry", "new", print)
