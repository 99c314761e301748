"""kubeadm_manifests against a real API server."""

import json

import pytest
from ansible_collections.ballast.kubeadm.plugins.module_utils._base.errors import BallastError
from ansible_collections.ballast.kubeadm.plugins.module_utils._cluster import manifests

from tests.integration.control_plane import CONFIG_MAPS

TEXT = "é 🚀 \u2028 \x85"
HEAD = {"apiVersion": "v1", "kind": "ConfigMap", "metadata": {"name": "text", "namespace": "kube-system"}}


@pytest.mark.parametrize(
    "source",
    [
        json.dumps({**HEAD, "data": {"9000": TEXT}}),
        json.dumps(HEAD).removesuffix("}") + ', data: {9000: "é 🚀 \\L \\N"}}',
    ],
    ids=["JSON's escapes", "YAML with a number for a key"],
)
def test_text_outside_ascii_arrives_and_settles(cluster, source):
    cluster.client.delete(f"{CONFIG_MAPS}/text")
    assert manifests.converge(cluster.client, [source], check=False) == ["ConfigMap kube-system/text"]
    assert cluster.client.get(f"{CONFIG_MAPS}/text")["data"] == {"9000": TEXT}
    assert manifests.changes(cluster.client, [source]) == []


def test_a_change_names_its_fields_and_hides_a_secrets_values(cluster):
    def sources(value):
        data = {"a": value, "same": "x"}
        return [json.dumps({**HEAD, "data": data}), json.dumps({**HEAD, "kind": "Secret", "stringData": data})]

    cluster.client.delete(f"{CONFIG_MAPS}/text")
    manifests.converge(cluster.client, sources("old"), check=False)
    changes = manifests.changes(cluster.client, sources("new"))
    cluster.client.delete("/api/v1/namespaces/kube-system/secrets/text")

    assert [each["fields"] for each in changes] == [
        [[["data", "a"], "old", "new"]],
        [[["data", "a"], "[hidden]", "[hidden]"]],
    ]


def test_broken_yaml_is_not_quoted():
    with pytest.raises(BallastError, match="line 2") as failure:
        manifests.load(["kind: Secret\nstringData: {a: hunter2: x}\n"])
    assert "hunter2" not in str(failure.value)


def test_a_quoted_number_stays_text_and_the_server_names_its_field(cluster):
    service = {**HEAD, "kind": "Service", "spec": {"ports": [{"port": "80"}]}}
    with pytest.raises(BallastError, match=r"Service kube-system/text.*port.*expected numeric"):
        manifests.converge(cluster.client, [json.dumps(service)], check=False)
