"""kubeadm_manifests against a real API server. No controller runs, so a test does their part where it matters."""

import json

import pytest
from ansible_collections.ballast.kubeadm.plugins.module_utils._addons import manifests
from ansible_collections.ballast.kubeadm.plugins.module_utils._addons.comparison import Comparison
from ansible_collections.ballast.kubeadm.plugins.module_utils._addons.delivery import Delivery
from ansible_collections.ballast.kubeadm.plugins.module_utils._addons.ledger import Ledger
from ansible_collections.ballast.kubeadm.plugins.module_utils._base.errors import BallastError
from ansible_collections.ballast.kubeadm.plugins.module_utils._base.waiting import wait_until

from tests.e2e.harness import resource
from tests.integration.control_plane import CONFIG_MAPS, free_port

TEXT = "é 🚀 \u2028 \x85"
HEAD = {"apiVersion": "v1", "kind": "ConfigMap", "metadata": {"name": "text", "namespace": "kube-system"}}
DEFAULT = "/api/v1/namespaces/default"
JOBS = "/apis/batch/v1/namespaces/default/jobs"
HOOKS = "/apis/admissionregistration.k8s.io/v1/validatingwebhookconfigurations"


@pytest.fixture(autouse=True)
def no_ledger(cluster):
    cluster.client.delete(f"{CONFIG_MAPS}/ballast-addons")


def loaded(sources):
    return manifests.load([each if isinstance(each, str) else json.dumps(each) for each in sources])


def compare(cluster, *sources):
    return Comparison(cluster.client, loaded(sources), Ledger.read(cluster.client))


def deliver(cluster, *sources, prune=False, timeout=0, progress=lambda _line: None):
    keys = [each["key"] for each in compare(cluster, *sources).report()["dropped"] if prune]
    delivery = Delivery(cluster.client, loaded(sources), progress, keeps_ledger=True, timeout=timeout)
    delivery.apply()
    delivery.await_workloads(timeout)
    delivery.prune(keys, [])
    return delivery.result()


def config_map(name, namespace="default", **data):
    return {**HEAD, "metadata": {"name": name, "namespace": namespace, "labels": {"app": name}}, "data": data}


def definition(plural, *fields, versions=("v1",)):
    schema = {"type": "object", "properties": {name: {"type": "string"} for name in fields}}
    served = [
        {"name": name, "served": True, "storage": name == "v1", "schema": {"openAPIV3Schema": schema}}
        for name in versions
    ]
    names = {"plural": plural, "kind": plural.title()}
    spec = {"group": "example.org", "scope": "Namespaced", "names": names, "versions": served}
    return resource("apiextensions.k8s.io/v1", "CustomResourceDefinition", f"{plural}.example.org", spec=spec)


def workload(kind, name, image="a", **spec):
    template = {"metadata": {"labels": {"app": name}}, "spec": {"containers": [{"name": "a", "image": image}]}}
    if kind == "Job":
        template["spec"]["restartPolicy"] = "Never"
        return resource("batch/v1", kind, name, spec={"template": template, "suspend": True, **spec})
    return resource(
        "apps/v1", kind, name, spec={"template": template, "selector": {"matchLabels": {"app": name}}, **spec}
    )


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
    assert deliver(cluster, source)["applied"] == ["ConfigMap kube-system/text"]
    assert cluster.client.get(f"{CONFIG_MAPS}/text")["data"] == {"9000": TEXT}
    assert compare(cluster, source).changes == {}


def test_a_change_names_its_fields_and_hides_a_secrets_values(cluster):
    def sources(value):
        data = {"a": value, "same": "x"}
        return [json.dumps({**HEAD, "data": data}), json.dumps({**HEAD, "kind": "Secret", "stringData": data})]

    cluster.client.delete(f"{CONFIG_MAPS}/text")
    deliver(cluster, *sources("old"))
    changes = compare(cluster, *sources("new")).changes.values()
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
        deliver(cluster, service)


def test_objects_in_the_worst_order_arrive_and_so_does_a_new_field_with_its_definition(cluster):
    objects = [config_map("a", "later"), resource("v1", "Namespace", "later")]
    deliver(cluster, resource("example.org/v1", "Cups", "a", size="s"), definition("cups", "size"), *objects)
    objects += [resource("example.org/v1", "Cups", "a", size="s", lid="yes"), definition("cups", "size", "lid")]
    assert len(compare(cluster, *objects).changes) == 2

    deliver(cluster, *objects)

    assert cluster.client.get("/apis/example.org/v1/namespaces/default/cups/a")["lid"] == "yes"
    assert compare(cluster, *objects).changes == {}


def test_a_bad_object_fails_by_name_holds_back_no_other_and_prunes_nothing(cluster):
    deliver(cluster, config_map("replaced"))
    with pytest.raises(BallastError, match=r"(?s)ConfigMap default/bad.*Nothing a.*The other objects are applied"):
        deliver(
            cluster,
            resource("example.org/v9", "Nothing", "a"),
            config_map("bad", **{"/": "a"}),
            config_map("good"),
            prune=True,
        )
    assert cluster.client.find(f"{DEFAULT}/configmaps/good") and cluster.client.find(f"{DEFAULT}/configmaps/replaced")


def test_a_dead_webhook_blocks_neither_what_is_unchanged_nor_its_own_correction(cluster):
    def hook(policy):
        rule = {"apiGroups": [""], "apiVersions": ["v1"], "operations": ["*"], "resources": ["configmaps"]}
        dead = {"name": "dead.example.org", "clientConfig": {"url": f"https://127.0.0.1:{port}"}, "rules": [rule]}
        dead |= {"sideEffects": "None", "admissionReviewVersions": ["v1"], "failurePolicy": policy}
        dead["objectSelector"] = {"matchLabels": {"app": "guarded"}}
        return resource("admissionregistration.k8s.io/v1", "ValidatingWebhookConfiguration", "dead", webhooks=[dead])

    port = free_port()
    deliver(cluster, hook("Fail"), config_map("guarded", a="1"))
    assert wait_until(lambda: compare(cluster, config_map("guarded", a="1")).doubts, 5)
    assert compare(cluster, hook("Fail"), config_map("guarded", a="1")).changes == {}

    deliver(cluster, config_map("guarded", a="2"), hook("Ignore"), timeout=10)

    cluster.client.delete(f"{HOOKS}/dead")
    assert cluster.client.get(f"{DEFAULT}/configmaps/guarded")["data"] == {"a": "2"}


def test_a_job_that_was_cleared_away_stays_away_and_a_changed_one_is_replaced(cluster):
    deliver(cluster, workload("Job", "once", ttlSecondsAfterFinished=0))
    deliver(cluster, job := workload("Job", "once", "b", ttlSecondsAfterFinished=0))
    assert cluster.client.get(f"{JOBS}/once")["spec"]["template"]["spec"]["containers"][0]["image"] == "b"

    cluster.client.request("DELETE", f"{JOBS}/once", {"propagationPolicy": "Background"})

    assert not deliver(cluster, job)["changed"]
    assert deliver(cluster, workload("Job", "once", "c", ttlSecondsAfterFinished=0))["changed"]


def test_what_the_cluster_fills_in_or_scales_is_no_change_but_a_persons_edit_is(cluster):
    def write(path, body, manager="kube-controller-manager"):
        cluster.client.request(
            "PATCH", path, body, query={"fieldManager": manager}, content_type="application/merge-patch+json"
        )

    web = "/apis/apps/v1/namespaces/default/deployments/scaled"
    role = resource("rbac.authorization.k8s.io/v1", "ClusterRole", "filled", rules=[])
    objects = role, workload("Deployment", "scaled", replicas=1)
    with pytest.raises(BallastError, match="not ready"):
        deliver(cluster, *objects)
    write(
        "/apis/rbac.authorization.k8s.io/v1/clusterroles/filled",
        {"rules": [{"nonResourceURLs": ["/"], "verbs": ["get"]}]},
    )
    write(f"{web}/scale", {"spec": {"replicas": 5}})
    assert compare(cluster, *objects).changes == {}

    write(f"{web}/scale", {"spec": {"replicas": 6}}, "kubectl")
    assert [each["fields"] for each in compare(cluster, *objects).changes.values()] == [[[["spec", "replicas"], 6, 1]]]


def test_a_workload_fails_with_its_pods_reason_and_is_awaited_again_until_it_is_ready(cluster):
    web = workload("Deployment", "slow")
    cluster.client.create(
        f"{DEFAULT}/pods", {**web["spec"]["template"], "metadata": {"name": "slow", "labels": {"app": "slow"}}}
    )
    waiting = {"name": "a", "state": {"waiting": {"reason": "ErrImagePull", "message": "no such image"}}}
    cluster.client.merge_patch(f"{DEFAULT}/pods/slow/status", {"status": {"containerStatuses": [waiting]}})
    with pytest.raises(BallastError, match="Deployment slow is not ready: pod slow: ErrImagePull: no such image"):
        deliver(cluster, web)
    cluster.client.delete(f"{DEFAULT}/pods/slow")
    assert compare(cluster, web).report()["unready"] == ["Deployment slow"]

    def roll_out(_line):
        counts = dict.fromkeys(
            ("observedGeneration", "replicas", "updatedReplicas", "readyReplicas", "availableReplicas"), 1
        )
        cluster.client.merge_patch("/apis/apps/v1/namespaces/default/deployments/slow/status", {"status": counts})

    deliver(cluster, web, timeout=10, progress=roll_out)
    assert compare(cluster, web).report()["unready"] == []


def test_pruning_takes_only_what_we_made_and_nothing_listed_needs(cluster):
    def exists(name):
        return bool(cluster.client.find(f"{DEFAULT}/configmaps/{name}"))

    cluster.client.create(f"{DEFAULT}/configmaps", config_map("theirs"))
    mugs = definition("mugs", versions=("v1", "v2"))
    binding = resource("rbac.authorization.k8s.io/v1", "ClusterRole", "ours")
    earlier = (config_map(name, a="1") for name in ("ours", "theirs", "retaken"))
    deliver(cluster, *earlier, mugs, resource("example.org/v1", "Mugs", "a"), binding)
    cluster.client.delete(f"{DEFAULT}/configmaps/retaken")
    cluster.client.create(f"{DEFAULT}/configmaps", config_map("retaken"))
    left = resource("example.org/v2", "Mugs", "a"), {**binding, "metadata": {"name": "ours", "namespace": "ignored"}}

    assert {
        each["object"]: (each["holds_data"], each["kept"]) for each in compare(cluster, *left).report()["dropped"]
    } == {
        "ConfigMap default/ours": (False, ""),
        "ConfigMap default/theirs": (False, "it was there before"),
        "CustomResourceDefinition mugs.example.org": (True, "Mugs a needs it"),
    }
    deliver(cluster, *left)
    assert exists("ours")

    deliver(cluster, *left, prune=True)

    assert [exists(name) for name in ("ours", "theirs", "retaken")] == [False, True, True]
    found = compare(cluster, *left)
    assert (found.changes, len(found.report()["dropped"])) == ({}, 1)


def test_a_later_ledger_is_refused(cluster):
    cluster.client.create(CONFIG_MAPS, {"metadata": {"name": "ballast-addons"}, "data": {"format": "2"}})
    with pytest.raises(BallastError, match="Upgrade the collection"):
        Ledger.read(cluster.client)
