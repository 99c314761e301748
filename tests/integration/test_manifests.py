"""kubeadm_manifests against a real API server. No controller runs, so a test does their part where it matters."""

import json
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest
from ansible_collections.ballast.kubeadm.plugins.module_utils._actions import addons as actions
from ansible_collections.ballast.kubeadm.plugins.module_utils._addons import (
    manifests,
)
from ansible_collections.ballast.kubeadm.plugins.module_utils._addons.ledger import Entry, Ledger
from ansible_collections.ballast.kubeadm.plugins.module_utils._base.errors import BallastError
from ansible_collections.ballast.kubeadm.plugins.module_utils._base.waiting import wait_until

from tests.e2e.harness import resource
from tests.integration.addons import (
    DEFAULT,
    DEPLOYMENTS,
    HEAD,
    HOOKS,
    config_map,
    definition,
    encoded,
    failing,
    secret,
    webhook,
    workload,
)
from tests.integration.control_plane import CONFIG_MAPS, free_port

TEXT = "é 🚀 \u2028 \x85"
JOBS = "/apis/batch/v1/namespaces/default/jobs"


@pytest.mark.parametrize(
    "source",
    [
        json.dumps({**HEAD, "data": {"9000": TEXT}}),
        json.dumps(HEAD).removesuffix("}") + ', data: {9000: "é 🚀 \\L \\N"}}',
    ],
    ids=["JSON's escapes", "YAML with a number for a key"],
)
def test_text_outside_ascii_arrives_and_settles(addons, source):
    addons.client.delete(f"{CONFIG_MAPS}/text")
    assert addons.run(source)["changed"]
    assert addons.client.get(f"{CONFIG_MAPS}/text")["data"] == {"9000": TEXT}
    assert addons.compare(source).changes == {}


def test_a_change_names_its_fields_and_hides_a_secrets_values(addons):
    def sources(value):
        data = {"a": value, "same": "x"}
        return [json.dumps({**HEAD, "data": data}), json.dumps({**HEAD, "kind": "Secret", "stringData": data})]

    addons.client.delete(f"{CONFIG_MAPS}/text")
    addons.run(*sources("old"))
    changes = addons.compare(*sources("new")).changes.values()
    addons.client.delete("/api/v1/namespaces/kube-system/secrets/text")

    assert [each.fields for each in changes] == [
        [[["data", "a"], "old", "new"]],
        [[["data", "a"], "[hidden]", "[hidden]"]],
    ]


def test_broken_yaml_is_not_quoted():
    with pytest.raises(BallastError, match="line 2") as failure:
        manifests.load(["kind: Secret\nstringData: {a: hunter2: x}\n"])
    assert "hunter2" not in str(failure.value)


def test_a_quoted_number_stays_text_and_the_server_names_its_field(addons):
    service = {**HEAD, "kind": "Service", "spec": {"ports": [{"port": "80"}]}}
    with pytest.raises(BallastError, match=r"Service kube-system/text.*port.*expected numeric"):
        addons.run(service)


def test_objects_in_the_worst_order_arrive_and_so_does_a_new_field_with_its_definition(addons):
    objects = [config_map("a", "later"), resource("v1", "Namespace", "later")]
    addons.run(resource("example.org/v1", "Cups", "a", size="s"), definition("cups", "size"), *objects)
    objects += [resource("example.org/v1", "Cups", "a", size="s", lid="yes"), definition("cups", "size", "lid")]
    assert len(addons.compare(*objects).changes) == 2

    addons.run(*objects)

    assert addons.client.get("/apis/example.org/v1/namespaces/default/cups/a")["lid"] == "yes"
    assert addons.compare(*objects).changes == {}


def test_a_bad_object_fails_by_name_holds_back_no_other_and_prunes_nothing(addons):
    addons.run(config_map("replaced"))
    with pytest.raises(BallastError, match=r"(?s)ConfigMap default/bad.*Nothing a.*The other add-ons are applied"):
        addons.run(
            resource("example.org/v9", "Nothing", "a"),
            config_map("bad", **{"/": "a"}),
            config_map("good"),
            prune=True,
        )
    assert addons.client.find(f"{DEFAULT}/configmaps/good") and addons.client.find(f"{DEFAULT}/configmaps/replaced")


def test_a_dead_webhook_blocks_neither_what_is_unchanged_nor_its_own_correction(addons):
    def dead(policy):
        return webhook("dead", {"url": f"https://127.0.0.1:{port}"}, ["configmaps", "secrets"], policy)

    port = free_port()
    addons.run(config_map("guarded", a="1"))
    addons.client.create(HOOKS, dead("Fail"))
    try:
        assert wait_until(lambda: addons.compare(config_map("guarded", a="1")).doubts, 5)
        assert addons.compare(dead("Fail"), config_map("guarded", a="1")).changes == {}
        addons.run(config_map("guarded", a="2"), dead("Ignore"), timeout=10)
    finally:
        addons.client.delete(f"{HOOKS}/dead")
    assert addons.client.get(f"{DEFAULT}/configmaps/guarded")["data"] == {"a": "2"}


def test_a_job_that_was_cleared_away_stays_away_and_a_changed_one_is_replaced(addons):
    addons.run(workload("Job", "once", ttlSecondsAfterFinished=0))
    addons.run(job := workload("Job", "once", "b", ttlSecondsAfterFinished=0))
    assert addons.client.get(f"{JOBS}/once")["spec"]["template"]["spec"]["containers"][0]["image"] == "b"

    addons.client.request("DELETE", f"{JOBS}/once", {"propagationPolicy": "Background"})

    assert not addons.run(job)["changed"]
    assert addons.run(workload("Job", "once", "c", ttlSecondsAfterFinished=0))["changed"]


def test_what_the_cluster_fills_in_is_no_change(addons):
    role = resource("rbac.authorization.k8s.io/v1", "ClusterRole", "filled", rules=[])
    hooks = webhook("filled", {"url": "https://127.0.0.1:1", "caBundle": "Cg=="}, ["limitranges"], "Ignore")
    addons.run(role, hooks)
    rules = [{"nonResourceURLs": ["/"], "verbs": ["get"]}]
    addons.write("/apis/rbac.authorization.k8s.io/v1/clusterroles/filled", {"rules": rules})
    (entry,) = addons.client.get(f"{HOOKS}/filled")["webhooks"]
    entry["clientConfig"]["caBundle"] = encoded("a CA")
    addons.write(f"{HOOKS}/filled", {"webhooks": [entry]}, "cainjector")
    assert addons.is_settled(role, hooks)
    addons.client.delete(f"{HOOKS}/filled")


def test_replicas_are_an_autoscalers_only_while_there_is_one(addons):
    web, scalers = (
        workload("Deployment", "scaled", replicas=0),
        "/apis/autoscaling/v1/namespaces/default/horizontalpodautoscalers",
    )
    addons.run(
        web,
        progress=lambda _line: (
            addons.client.find(f"{DEPLOYMENTS}/scaled") and addons.roll_out(f"{DEPLOYMENTS}/scaled", 0)
        ),
        timeout=5,
    )
    target = {"apiVersion": "apps/v1", "kind": "Deployment", "name": "scaled"}
    addons.client.create(scalers, {"metadata": {"name": "a"}, "spec": {"scaleTargetRef": target, "maxReplicas": 9}})
    addons.write(f"{DEPLOYMENTS}/scaled/scale", {"spec": {"replicas": 5}})
    assert addons.is_settled(web)

    addons.client.delete(f"{scalers}/a")

    assert [each.fields for each in addons.changes(web)] == [[[["spec", "replicas"], 5, 0]]]


@pytest.mark.parametrize("editor", ["kubectl-edit", "k9s"])
def test_an_edit_of_what_is_listed_as_empty_or_false_is_put_back(addons, editor):
    spec = {"podSelector": {}, "policyTypes": ["Ingress"], "ingress": []}
    policy, job = resource("networking.k8s.io/v1", "NetworkPolicy", editor, spec=spec), workload("Job", editor)
    job["spec"]["template"]["spec"]["hostPID"] = False
    timer = resource("batch/v1", "CronJob", editor, spec={"schedule": "@daily", "jobTemplate": {"spec": job["spec"]}})
    paths = [f"/apis/networking.k8s.io/v1/namespaces/default/networkpolicies/{editor}", f"{JOBS[:-4]}cronjobs/{editor}"]
    addons.run(policy, timer)
    addons.write(paths[0], {"spec": {"ingress": [{}]}}, editor)
    addons.write(paths[1], {"spec": {"jobTemplate": {"spec": {"template": {"spec": {"hostPID": True}}}}}}, editor)
    assert [[field[0][-1] for field in each.fields] for each in addons.changes(policy, timer)] == [
        ["ingress"],
        ["hostPID"],
    ]

    addons.run(policy, timer)

    assert "ingress" not in addons.client.get(paths[0])["spec"] and addons.is_settled(policy, timer)


def test_an_object_with_only_a_name_is_pruned(addons):
    addons.run(resource("v1", "ServiceAccount", "nameless"))
    assert list(addons.dropped()) == ["ServiceAccount default/nameless"]
    addons.run(prune=True)
    assert not addons.uid(f"{DEFAULT}/serviceaccounts/nameless") and not Ledger.read(addons.client).objects


def test_a_key_that_is_taken_out_of_string_data_goes_even_if_an_earlier_release_applied_it(addons):
    path, both = f"{DEFAULT}/secrets/shrinking", secret("shrinking", stringData={"a": "1", "b": "2", "c": "3"})
    kind = "application/apply-patch+yaml"
    addons.client.request("PATCH", path, both, query={"fieldManager": "ballast.kubeadm"}, content_type=kind)
    for keys in ({"a": "1", "b": "2"}, {"a": "1"}):
        addons.run(secret("shrinking", stringData=keys))
        assert addons.client.get(path)["data"].keys() == keys.keys()


def test_module_manifests_names_what_it_applied_and_records_nothing(addons, monkeypatch):
    monkeypatch.setattr(actions.access, "admin", lambda: addons.client)
    action = actions.ApplyManifests([json.dumps(config_map("alone", a=value)) for value in "12"])
    assert [action.run(print) for _run in range(2)] == [
        {"changed": True, "applied": ["ConfigMap default/alone"]},
        {"changed": False, "applied": []},
    ]
    assert Ledger.read(addons.client) == Ledger()


def test_pruning_takes_only_what_we_made_and_nothing_listed_needs(addons):
    def exists(name):
        return bool(addons.client.find(f"{DEFAULT}/configmaps/{name}"))

    addons.client.create(f"{DEFAULT}/configmaps", config_map("theirs"))
    mugs = definition("mugs", versions=("v1", "v2"))
    binding = resource("rbac.authorization.k8s.io/v1", "ClusterRole", "ours")
    earlier = (config_map(name, a="1") for name in ("ours", "theirs", "retaken"))
    addons.run(*earlier, mugs, resource("example.org/v1", "Mugs", "a"), binding)
    addons.client.delete(f"{DEFAULT}/configmaps/retaken")
    addons.client.create(f"{DEFAULT}/configmaps", config_map("retaken"))
    left = resource("example.org/v2", "Mugs", "a"), {**binding, "metadata": {"name": "ours", "namespace": "ignored"}}

    assert {each.object: (each.holds_data, each.kept) for each in addons.dropped(*left).values()} == {
        "ConfigMap default/ours": (False, ""),
        "ConfigMap default/theirs": (False, "it was there before"),
        "CustomResourceDefinition mugs.example.org": (True, "Mugs a needs it"),
    }
    addons.run(*left)
    assert exists("ours")

    addons.run(*left, prune=True)

    assert [exists(name) for name in ("ours", "theirs", "retaken")] == [False, True, True]
    assert addons.is_settled(*left) and len(addons.dropped(*left)) == 1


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
def test_a_key_that_a_controller_filled_in_stays_even_when_another_changes(addons, kind, field, blank):
    def manifest(**more):
        return {**secret("filled", **{field: {"key": blank, **more}}), "kind": kind}

    path = f"{DEFAULT}/{kind.lower()}s/filled"
    addons.client.delete(path)
    addons.run(manifest())
    assert not addons.run(manifest())["changed"]
    addons.client.merge_patch(path, {"data": {"key": encoded("generated")}})

    assert not addons.run(manifest())["changed"]
    assert [addons.run(manifest(other="b25l"))["changed"] for _run in range(2)] == [True, False]
    addons.run(manifest())

    assert addons.client.get(path)["data"]["key"] == encoded("generated")


@pytest.mark.parametrize("field", ["data", "stringData"])
@pytest.mark.parametrize("nothing", [None, {}], ids=["null", "no key"])
def test_a_secret_without_keys_keeps_those_that_it_is_given(addons, field, nothing):
    addons.client.delete(f"{DEFAULT}/secrets/bare")
    addons.run(secret("bare", **{field: nothing}))
    addons.client.merge_patch(f"{DEFAULT}/secrets/bare", {"data": {"key": "b25l"}})
    assert not addons.run(secret("bare", **{field: nothing}))["changed"]
    assert addons.client.get(f"{DEFAULT}/secrets/bare")["data"] == {"key": "b25l"}


@pytest.mark.parametrize("field", ["data", "stringData"])
def test_a_value_that_the_manifest_gave_can_be_emptied(addons, field):
    addons.run(secret(field.lower(), **{field: {"key": "b25l"}}))
    addons.run(secret(field.lower(), **{field: {"key": ""}}))
    assert addons.client.get(f"{DEFAULT}/secrets/{field.lower()}")["data"] == {"key": ""}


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
def test_an_empty_source_prunes_nothing_until_it_is_taken_out(addons, empty_url, source):
    source, other = source.replace("URL", empty_url), config_map("other", a="1")
    addons.run(other, secret("precious", stringData={"a": "b"}))
    found = addons.plan(other, source)[0]
    assert (len(found.empty), [each.holds_data for each in found.dropped]) == (1, [True])

    with pytest.raises(BallastError, match=r"holds no object, so nothing is deleted.*take it out"):
        addons.run(other, source, prune=True)

    assert addons.client.find(f"{DEFAULT}/secrets/precious")
    addons.run(other, prune=True)
    assert not addons.client.find(f"{DEFAULT}/secrets/precious")


def test_an_object_that_cannot_be_read_is_not_taken_for_unchanged(addons):
    addons.run(item := config_map("unread", a="1"))
    found = addons.compare(item, client=failing(addons.client, "/unread"))
    assert [each.remark for each in found.changes.values()] == ["it cannot be read"]


@pytest.mark.parametrize("unreadable", ["/unchecked", "/api/v1/secrets"], ids=["the object", "the releases"])
def test_what_cannot_be_checked_is_not_pruned_and_fails_the_step(addons, unreadable):
    addons.run(config_map("unchecked", a="1"))
    keys = list(Ledger.read(addons.client).objects)

    with pytest.raises(BallastError, match="unchecked is not deleted, since it cannot be checked"):
        addons.run(prune=keys, client=failing(addons.client, unreadable))

    assert list(addons.dropped()) == ["ConfigMap default/unchecked"]
    addons.client.delete(f"{DEFAULT}/configmaps/unchecked")


def test_a_ledger_of_format_1_opens_whole_and_still_tells_what_may_be_pruned(addons):
    addons.run(config_map("old-ours", a="1"), resource("rbac.authorization.k8s.io/v1", "ClusterRole", "old", rules=[]))
    addons.by_hand("install", "old")
    entry = {"api_version": "v1", "created": True, "digest": "abc", "ready": False}
    role = {**entry, "api_version": "rbac.authorization.k8s.io/v1", "created": False}
    objects = {"/ConfigMap/default/old-ours": entry, "rbac.authorization.k8s.io/ClusterRole/stray/old": role}
    stored = {
        "objects": objects,
        "layers": [["a", "b"]],
        "releases": {"default/old": True},
        "chart_layers": [["c", "d"]],
    }
    data = {"format": "1", "ledger": json.dumps(stored)}
    addons.client.merge_patch(f"{CONFIG_MAPS}/ballast-addons", {"data": data})

    Ledger.read(addons.client).write(addons.client)

    assert addons.client.get(f"{CONFIG_MAPS}/ballast-addons")["data"]["format"] == "2"
    assert Ledger.read(addons.client) == Ledger(
        **{**stored, "objects": {key: Entry(**each, is_overlay=not each["created"]) for key, each in objects.items()}}
    )
    assert {name: each.kept for name, each in addons.dropped().items()} == {
        "ConfigMap default/old-ours": "",
        "ClusterRole old": "it was there before",
        "release default/old": "",
    }


def test_a_later_ledger_is_refused(addons):
    addons.client.create(CONFIG_MAPS, {"metadata": {"name": "ballast-addons"}, "data": {"format": "3"}})
    with pytest.raises(BallastError, match="Upgrade the collection"):
        Ledger.read(addons.client)
    addons.client.delete(f"{CONFIG_MAPS}/ballast-addons")
