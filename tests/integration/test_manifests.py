"""kubeadm_manifests against a real API server. No controller runs, so a test does their part where it matters."""

import base64
import json
import threading
from copy import copy
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest
from ansible_collections.ballast.kubeadm.plugins.module_utils._addons import manifests
from ansible_collections.ballast.kubeadm.plugins.module_utils._addons.comparison import Comparison
from ansible_collections.ballast.kubeadm.plugins.module_utils._addons.delivery import Delivery
from ansible_collections.ballast.kubeadm.plugins.module_utils._addons.ledger import Ledger
from ansible_collections.ballast.kubeadm.plugins.module_utils._api.client import Unreachable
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
    keys = [each.key for each in compare(cluster, *sources).report().dropped if prune]
    delivery = Delivery(cluster.client, loaded(sources), progress, keeps_ledger=True, timeout=timeout)
    delivery.apply()
    delivery.await_workloads(timeout)
    delivery.prune(keys, [])
    return delivery.result()


def config_map(name, namespace="default", **data):
    return {**HEAD, "metadata": {"name": name, "namespace": namespace, "labels": {"app": name}}, "data": data}


def secret(name, **fields):
    return {**HEAD, "kind": "Secret", "metadata": {"name": name, "namespace": "default"}, **fields}


def encoded(text):
    return base64.b64encode(text.encode()).decode()


def failing(client, ending):
    """The same client, but it gets no answer for the paths that end so."""

    def request(method, path, *arguments, **options):
        if path.endswith(ending):
            raise Unreachable("The API server is unreachable.")
        return client.request(method, path, *arguments, **options)

    broken = copy(client)
    broken.request = request
    return broken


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

    assert [each.fields for each in changes] == [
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
    assert [each.fields for each in compare(cluster, *objects).changes.values()] == [[[["spec", "replicas"], 6, 1]]]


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
    assert compare(cluster, web).report().unready == ["Deployment slow"]

    def roll_out(_line):
        counts = dict.fromkeys(
            ("observedGeneration", "replicas", "updatedReplicas", "readyReplicas", "availableReplicas"), 1
        )
        cluster.client.merge_patch("/apis/apps/v1/namespaces/default/deployments/slow/status", {"status": counts})

    deliver(cluster, web, timeout=10, progress=roll_out)
    assert compare(cluster, web).report().unready == []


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

    assert {each.object: (each.holds_data, each.kept) for each in compare(cluster, *left).report().dropped} == {
        "ConfigMap default/ours": (False, ""),
        "ConfigMap default/theirs": (False, "it was there before"),
        "CustomResourceDefinition mugs.example.org": (True, "Mugs a needs it"),
    }
    deliver(cluster, *left)
    assert exists("ours")

    deliver(cluster, *left, prune=True)

    assert [exists(name) for name in ("ours", "theirs", "retaken")] == [False, True, True]
    found = compare(cluster, *left)
    assert (found.changes, len(found.report().dropped)) == ({}, 1)


@pytest.mark.parametrize(
    ("kind", "field", "blank"),
    [
        ("Secret", "data", ""),
        ("Secret", "data", None),
        ("Secret", "data", "Cg=="),
        ("Secret", "stringData", ""),
        ("ConfigMap", "data", ""),
    ],
)
def test_a_key_that_a_controller_filled_in_stays_even_when_another_changes(cluster, kind, field, blank):
    def manifest(**more):
        return {**secret("filled", **{field: {"key": blank, **more}}), "kind": kind}

    path = f"{DEFAULT}/{kind.lower()}s/filled"
    cluster.client.delete(path)
    deliver(cluster, manifest())
    assert not deliver(cluster, manifest())["changed"]
    cluster.client.merge_patch(path, {"data": {"key": encoded("generated")}})

    assert not deliver(cluster, manifest())["changed"]
    assert [deliver(cluster, manifest(other="b25l"))["changed"] for _run in range(2)] == [True, False]
    deliver(cluster, manifest())

    assert cluster.client.get(path)["data"]["key"] == encoded("generated")


@pytest.mark.parametrize("field", ["data", "stringData"])
@pytest.mark.parametrize("nothing", [None, {}], ids=["null", "no key"])
def test_a_secret_without_keys_keeps_those_that_it_is_given(cluster, field, nothing):
    cluster.client.delete(f"{DEFAULT}/secrets/bare")
    deliver(cluster, secret("bare", **{field: nothing}))
    cluster.client.merge_patch(f"{DEFAULT}/secrets/bare", {"data": {"key": "b25l"}})
    assert not deliver(cluster, secret("bare", **{field: nothing}))["changed"]
    assert cluster.client.get(f"{DEFAULT}/secrets/bare")["data"] == {"key": "b25l"}


@pytest.mark.parametrize("field", ["data", "stringData"])
def test_a_value_that_the_manifest_gave_can_be_emptied(cluster, field):
    deliver(cluster, secret(field.lower(), **{field: {"key": "b25l"}}))
    deliver(cluster, secret(field.lower(), **{field: {"key": ""}}))
    assert cluster.client.get(f"{DEFAULT}/secrets/{field.lower()}")["data"] == {"key": ""}


@pytest.fixture
def empty_url(monkeypatch):
    class Empty(BaseHTTPRequestHandler):
        def do_GET(self):
            self.send_response(200)
            self.end_headers()

    monkeypatch.setenv("no_proxy", "*")
    with ThreadingHTTPServer(("127.0.0.1", 0), Empty) as server:
        threading.Thread(target=server.serve_forever).start()
        yield f"http://127.0.0.1:{server.server_port}/a.yml"
        server.shutdown()


@pytest.mark.parametrize("source", ["", "# gone\n", "---\n---\n", "{}", "kind: List\nitems: []\n", "URL"])
def test_an_empty_source_prunes_nothing_until_it_is_taken_out(cluster, empty_url, source):
    source, other = source.replace("URL", empty_url), config_map("other", a="1")
    deliver(cluster, other, secret("precious", stringData={"a": "b"}))
    found = compare(cluster, other, source).report()
    assert (len(found.empty), [each.holds_data for each in found.dropped]) == (1, [True])

    with pytest.raises(BallastError, match=r"holds no object, so nothing is deleted.*take it out"):
        deliver(cluster, other, source, prune=True)

    assert cluster.client.find(f"{DEFAULT}/secrets/precious")
    deliver(cluster, other, prune=True)
    assert not cluster.client.find(f"{DEFAULT}/secrets/precious")


def test_an_object_that_cannot_be_read_is_not_taken_for_unchanged(cluster):
    deliver(cluster, item := config_map("unread", a="1"))
    found = Comparison(failing(cluster.client, "/unread"), loaded([item]), Ledger.read(cluster.client))
    assert [each.remark for each in found.changes.values()] == ["it cannot be read"]


@pytest.mark.parametrize("unreadable", ["/unchecked", "/api/v1/secrets"], ids=["the object", "the releases"])
def test_what_cannot_be_checked_is_not_pruned_and_fails_the_step(cluster, unreadable):
    deliver(cluster, config_map("unchecked", a="1"))
    delivery = Delivery(failing(cluster.client, unreadable), loaded([]), print, keeps_ledger=True)

    delivery.prune(list(Ledger.read(cluster.client).objects), [])

    with pytest.raises(BallastError, match="unchecked is not deleted, since it cannot be checked"):
        delivery.result()
    assert [each.object for each in compare(cluster).report().dropped] == ["ConfigMap default/unchecked"]
    cluster.client.delete(f"{DEFAULT}/configmaps/unchecked")


def test_a_ledger_without_the_times_of_releases_opens_and_keeps_its_fields(cluster):
    entry = {"api_version": "v1", "created": True, "digest": "", "ready": True}
    stored = {"objects": {"/Secret/a/b": entry}, "layers": [], "releases": {"a/b": True}, "chart_layers": []}
    data = {"format": "1", "ledger": json.dumps(stored)}
    cluster.client.create(CONFIG_MAPS, {"metadata": {"name": "ballast-addons"}, "data": data})
    Ledger.read(cluster.client).write(cluster.client)
    assert json.loads(cluster.client.get(f"{CONFIG_MAPS}/ballast-addons")["data"]["ledger"]) == stored


def test_a_later_ledger_is_refused(cluster):
    cluster.client.create(CONFIG_MAPS, {"metadata": {"name": "ballast-addons"}, "data": {"format": "2"}})
    with pytest.raises(BallastError, match="Upgrade the collection"):
        Ledger.read(cluster.client)
