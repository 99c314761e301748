"""kubeadm_charts, with the real helm and a real API server. No Deployment becomes ready here."""

import json
import os
import subprocess
import tempfile
import threading
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from types import SimpleNamespace

import pytest
from ansible_collections.ballast.kubeadm.plugins.module_utils._addons import helm, releases, revisions
from ansible_collections.ballast.kubeadm.plugins.module_utils._addons.comparison import Comparison
from ansible_collections.ballast.kubeadm.plugins.module_utils._addons.delivery import Delivery
from ansible_collections.ballast.kubeadm.plugins.module_utils._addons.ledger import Ledger
from ansible_collections.ballast.kubeadm.plugins.module_utils._base.errors import BallastError
from ansible_collections.ballast.kubeadm.plugins.module_utils._base.waiting import wait_until
from ansible_collections.ballast.kubeadm.plugins.plugin_utils._intent.charts import read_charts
from ansible_collections.ballast.kubeadm.plugins.plugin_utils._intent.variables import Variables

from lab import binaries
from tests import charts
from tests.e2e.harness import resource
from tests.integration.control_plane import CONFIG_MAPS
from tests.integration.test_manifests import (
    DEFAULT,
    compare,
    config_map,
    definition,
    deliver,
    failing,
    loaded,
    secret,
    workload,
)

ARCHIVES = {"one.tgz": charts.archive(), "edited.tgz": charts.archive(README="more")}
ARCHIVES["crds.tgz"] = charts.archive(
    **{
        "crds/pots.yaml": json.dumps(definition("pots")),
        "charts/inner/Chart.yaml": json.dumps({"apiVersion": "v2", "name": "inner", "version": "1.0.0"}),
        "charts/inner/crds/pans.yaml": json.dumps(definition("pans")),
    }
)
ARCHIVES["new-kind.tgz"] = charts.archive(**{"crds/jars.yaml": json.dumps(definition("jars"))})
ARCHIVES["anchors.tgz"] = charts.archive(
    **{"templates/a.yaml": "apiVersion: v1\nkind: ConfigMap\ndata: {a: &x one, b: &x anchored}\nmetadata: {name: *x}"}
)
DEPLOYMENTS = "/apis/apps/v1/namespaces/default/deployments"
CLAIMS = f"{DEFAULT}/persistentvolumeclaims"


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    """Serves helm itself and a repository of charts, on loopback."""
    folder = tmp_path_factory.mktemp("site")
    (folder / "helm").symlink_to(binaries.helm())
    for version in ("1.0.0", "2.0.0"):
        (folder / f"example-{version}.tgz").write_bytes(charts.archive(version))
    with ThreadingHTTPServer(("127.0.0.1", 0), partial(SimpleHTTPRequestHandler, directory=folder)) as server:
        threading.Thread(target=server.serve_forever).start()
        try:
            with pytest.MonkeyPatch.context() as patch:
                patch.setenv("no_proxy", "*")
                patch.setattr(helm, "private_dir", tempfile.TemporaryDirectory)
                url = f"http://127.0.0.1:{server.server_port}"
                program = helm.fetch(f"{url}/helm", str(folder / "program"))
                subprocess.run([program, "repo", "index", folder], check=True)
                yield SimpleNamespace(url=url, program=program, folder=folder)
        finally:
            server.shutdown()


def listed(*entries):
    variables = Variables({"kubeadm_charts": list(entries)})
    found = read_charts(variables, lambda name, _where: ARCHIVES[name])
    assert variables.problems == []
    return found


@pytest.fixture
def run(cluster, site):
    cluster.client.delete(f"{CONFIG_MAPS}/ballast-addons")

    def converge(*entries, prune=(), manifests=(), client=cluster.client):
        program = helm.Helm(site.program, client, cluster.kubeconfig, 3, lambda _line: None, loaded(manifests))
        converge.warnings = program.warnings
        return program.converge(listed(*entries), [], prune)

    return converge


@pytest.fixture
def by_hand(cluster, site):
    """Runs helm as a colleague would. With `until`, it is killed once that path exists."""

    def call(verb, name, until=None, **values):
        chart = [site.folder / "example-1.0.0.tgz", f"--set-json={json.dumps(values)}"] * (verb != "uninstall")
        command = [site.program, verb, name, *chart, *(["--wait"] if until else [])]
        with subprocess.Popen(command, env={**os.environ, "KUBECONFIG": cluster.kubeconfig}) as process:
            if until:
                assert wait_until(lambda: cluster.client.find(until), 60)
                process.kill()
        assert until or process.returncode == 0

    return call


def release(name, *objects, **values):
    return {"name": name, "chart": "one.tgz", "values": {"objects": list(objects), **values}}


def claim(name):
    spec = {"accessModes": ["ReadWriteOnce"], "resources": {"requests": {"storage": "1Gi"}}}
    return resource("v1", "PersistentVolumeClaim", name, spec=spec)


def uid(cluster, path):
    """None if it is gone or going."""
    metadata = (cluster.client.find(path) or {}).get("metadata", {})
    return None if "deletionTimestamp" in metadata else metadata.get("uid")


def mark(cluster, path, name):
    annotations = {"meta.helm.sh/release-name": name, "meta.helm.sh/release-namespace": "default"}
    labels = {"app.kubernetes.io/managed-by": "Helm"}
    cluster.client.merge_patch(path, {"metadata": {"annotations": annotations, "labels": labels}})


def kept(cluster, *listed_charts):
    found = Comparison(cluster.client, loaded([]), Ledger.read(cluster.client), listed_charts).report()
    return {each.object: each.kept for each in found.dropped}


def report(cluster, *entries):
    return releases.report(cluster.client, listed(*entries), Ledger.read(cluster.client))


def values_of(cluster, name, namespace="default"):
    found = cluster.client.find(f"/api/v1/namespaces/{namespace}/configmaps/{name}")
    return found and json.loads(found["data"]["values"])


def test_a_chart_from_a_repository_shows_its_changes_and_settles(cluster, site, run):
    entry = {"name": "a", "namespace": "new", "chart": "example", "repo": site.url, "version": "1.0.0"}
    entry["values"] = {"size": 1, "gone": None, "text": "{{ é }}", "list": [{"a": 1.5}], "auth": {"user": "one"}}
    assert (run(entry), run(entry)) == (["new/a"], [])
    assert (values_of(cluster, "a", "new")["text"], len(revisions.history(cluster.client, "new/a"))) == ("{{ é }}", 1)

    entry = {**entry, "version": "2.0.0", "values": {**entry["values"], "size": 2, "auth": {"user": "two"}}}
    assert report(cluster, entry).changes[0].fields == [
        [["values", "auth", "user"], "[hidden]", "[hidden]"],
        [["values", "size"], 1, 2],
        [["version"], "1.0.0", "2.0.0"],
    ]
    assert run({**entry, "values": {}}) == ["new/a"]
    assert values_of(cluster, "a", "new") == {}


def test_an_archive_that_changes_under_one_version_is_installed_again(run):
    entry = {"name": "b", "chart": "one.tgz"}
    assert [run(each) for each in (entry, entry, {**entry, "chart": "edited.tgz"})] == [
        ["default/b"],
        [],
        ["default/b"],
    ]


def test_a_failed_release_is_rolled_back_tells_no_secret_and_holds_back_no_other(cluster, run):
    good = {"name": "c", "chart": "one.tgz", "values": {"size": 1}}
    run(good)
    leaky = {"name": "d", "chart": "one.tgz", "values": {"password": "hunter2"}}

    with pytest.raises(BallastError, match=r"(?s)release default/c.*rolled back.*release default/d.*bad \[hidden\]"):
        run({**good, "values": {"image": "a"}}, leaky, {**good, "name": "e"})

    assert [values_of(cluster, name) for name in "cde"] == [{"size": 1}, None, {"size": 1}]
    assert report(cluster, good).changes == []


@pytest.mark.parametrize("name", ["first", "later"])
def test_a_killed_helm_does_not_block_the_next_run(cluster, site, run, name):
    entry = {"name": name, "chart": "one.tgz", "values": {"size": 1}}
    if name == "later":
        run(entry)
    command = ["upgrade", "--install", name, site.folder / "example-2.0.0.tgz", "--set=image=a", "--wait"]
    with subprocess.Popen([site.program, *command], env={**os.environ, "KUBECONFIG": cluster.kubeconfig}) as killed:
        assert wait_until(lambda: cluster.client.find(f"/apis/apps/v1/namespaces/default/deployments/{name}"), 30)
        killed.kill()
    assert "pending" in report(cluster, entry).changes[0].remark

    run(entry)

    assert (report(cluster, entry).changes, values_of(cluster, name)) == ([], {"size": 1})


def test_only_a_release_that_we_first_installed_is_pruned(cluster, run):
    theirs, ours = ({"name": name, "chart": "one.tgz"} for name in ("foreign", "own"))
    run(theirs)
    cluster.client.delete(f"{CONFIG_MAPS}/ballast-addons")
    run(theirs, ours)

    run(prune=[each.key for each in report(cluster).dropped])

    assert [values_of(cluster, name) for name in ("foreign", "own")] == [{}, None]
    assert report(cluster).dropped == []


def test_a_release_that_someone_made_again_under_our_name_is_not_pruned(cluster, run, by_hand):
    run(release("again"))
    by_hand("uninstall", "again")
    by_hand("install", "again", theirs=True)
    assert [each.kept for each in report(cluster).dropped] == ["someone else installed it"]

    run(prune=["default/again"])

    assert values_of(cluster, "again") == {"theirs": True}


@pytest.mark.parametrize("status", ["pending-install", "pending-upgrade", "uninstalling", "failed"])
def test_someone_elses_release_keeps_its_volume_whatever_its_status(cluster, run, by_hand, status):
    name = f"db-{status}"
    if status == "pending-upgrade":
        by_hand("install", name)
    verb = "upgrade" if status == "pending-upgrade" else "install"
    by_hand(verb, name, until=f"{DEPLOYMENTS}/{name}", image="a", objects=[claim(name)])
    revisions.history(cluster.client, f"default/{name}")[-1].set_status(cluster.client, status)
    before = uid(cluster, f"{CLAIMS}/{name}")

    with pytest.raises(BallastError, match="is not ready"):
        run(release(name, claim(name), image="a"))
    run(release(name, claim(name)))
    assert report(cluster, release(name, claim(name))).changes == []
    run(prune=[f"default/{name}"])

    assert before and uid(cluster, f"{CLAIMS}/{name}") == before


@pytest.fixture
def homeless(cluster):
    """Gives a workload a pod that fits no node."""
    names = []

    def add(name):
        pod = {**workload("Deployment", name)["spec"]["template"], "metadata": {"name": name, "labels": {"app": name}}}
        cluster.client.create(f"{DEFAULT}/pods", pod)
        names.append(name)
        unschedulable = {"type": "PodScheduled", "status": "False", "reason": "Unschedulable"}
        cluster.client.merge_patch(f"{DEFAULT}/pods/{name}/status", {"status": {"conditions": [unschedulable]}})

    yield add
    for name in names:
        cluster.client.delete(f"{DEFAULT}/pods/{name}")


def set_available(cluster, name, count):
    counts = {"replicas": 1, "readyReplicas": count, "availableReplicas": count}
    cluster.client.merge_patch(f"{DEPLOYMENTS}/{name}/status", {"status": counts})


def test_a_spare_replica_that_fits_no_node_is_only_a_warning(cluster, run, homeless):
    homeless("spare")

    for image in ("first", "second"):
        assert run(release("spare", image=image)) == ["default/spare"]
        assert run.warnings == ["Deployment default/spare is not ready yet: pod spare: Unschedulable"]
        assert values_of(cluster, "spare")["image"] == image

    assert run(release("spare", image="second")) == []
    set_available(cluster, "spare", 1)
    assert run(release("spare", image="third")) == ["default/spare"] and run.warnings


class CutShort(Exception):
    pass


@pytest.mark.parametrize("way", ["at-once", "resumed", "changed-again"])
def test_an_upgrade_that_leaves_no_pod_is_rolled_back(cluster, run, homeless, monkeypatch, way):
    homeless(way)
    run(release(way, image="good"))
    set_available(cluster, way, 1)
    upgrade = helm.Helm._upgrade

    def lose_pods(*arguments):
        upgrade(*arguments)
        set_available(cluster, way, 0)
        if way != "at-once":
            monkeypatch.setattr(helm.Helm, "_upgrade", upgrade)
            raise CutShort

    monkeypatch.setattr(helm.Helm, "_upgrade", lose_pods)
    if way != "at-once":
        with pytest.raises(CutShort):
            run(release(way, image="bad" if way == "resumed" else "worse"))

    with pytest.raises(BallastError, match=r"had available pods, and now has none.*Unschedulable.*It was rolled back"):
        run(release(way, image="bad"))

    if way == "at-once":  # and again, before its pods are back
        with pytest.raises(BallastError, match="It was rolled back"):
            run(release(way, image="bad"))

    assert values_of(cluster, way)["image"] == "good"
    assert report(cluster, release(way, image="good")).changes == []


@pytest.mark.parametrize("kind", ["DaemonSet", "Deployment"])
def test_a_workload_may_be_scaled_to_nothing_but_not_lose_all_its_nodes(cluster, run, monkeypatch, kind):
    name = f"emptied-{kind.lower()}"
    path, upgrade = f"/apis/apps/v1/namespaces/default/{kind.lower()}s/{name}", helm.Helm._upgrade
    fields = ("desiredNumberScheduled", "updatedNumberScheduled", "numberAvailable")
    if kind == "Deployment":
        fields = ("replicas", "updatedReplicas", "readyReplicas", "availableReplicas")
    counts = iter((1, 0, 0))

    def roll_out(*arguments):
        upgrade(*arguments)
        seen = {"observedGeneration": cluster.client.get(path)["metadata"]["generation"]}
        cluster.client.merge_patch(f"{path}/status", {"status": {**dict.fromkeys(fields, next(counts)), **seen}})

    monkeypatch.setattr(helm.Helm, "_upgrade", roll_out)
    run(release(name, workload(kind, name)))
    entry = release(name, workload(kind, name, "b", **({"replicas": 0} if kind == "Deployment" else {})))
    if kind == "DaemonSet":
        with pytest.raises(BallastError, match=r"selects no node.*delete it.*It was rolled back"):
            run(entry)
        cluster.client.delete(path)

    assert run(entry) == [f"default/{name}"]


def test_a_first_install_that_fails_stays_and_is_awaited_again(cluster, run):
    entry = release("slowly", image="a")
    with pytest.raises(BallastError, match=r"Deployment default/slowly is not ready.*It stays"):
        run(entry)
    assert report(cluster, entry).changes[0].remark == "it has not become ready"
    counts = dict.fromkeys(
        ("observedGeneration", "replicas", "updatedReplicas", "readyReplicas", "availableReplicas"), 1
    )
    cluster.client.merge_patch(f"{DEPLOYMENTS}/slowly/status", {"status": counts})

    run(entry)

    assert (report(cluster, entry).changes, len(revisions.history(cluster.client, "default/slowly"))) == ([], 1)


def hook(item, event):
    return {**item, "metadata": {**item["metadata"], "annotations": {"helm.sh/hook": event}}}


def test_a_first_install_whose_hook_failed_runs_it_again_and_keeps_its_volume(cluster, run):
    with pytest.raises(BallastError, match="It stays"):
        run(release("hooked", claim("hooked"), hook(config_map("hook", **{"/": "a"}), "post-install")))
    before = uid(cluster, f"{CLAIMS}/hooked")

    run(release("hooked", claim("hooked"), hook(config_map("hook", a="1"), "post-install")))

    assert uid(cluster, f"{DEFAULT}/configmaps/hook") and before and uid(cluster, f"{CLAIMS}/hooked") == before
    assert [each.kept for each in report(cluster).dropped] == [""]


def job_like(name, works):
    """A post-install hook. No Job could end here."""
    return hook(config_map(f"{name}-job", **{"a" if works else "/": "1"}), "post-install")


@pytest.mark.parametrize("event", ["test", "pre-delete", "post-install"])
def test_a_hook_that_a_new_install_would_not_delete_does_not_keep_the_others_from_running(cluster, run, event):
    name = f"retry-{event}"
    login = hook(secret(name), event)
    login["metadata"]["annotations"]["helm.sh/hook-weight"] = "1"  # after the one that fails
    for _attempt in range(2):
        with pytest.raises(BallastError, match="It stays"):
            run(release(name, login, job_like(name, works=False)))

    run(release(name, login, job_like(name, works=True)))

    assert uid(cluster, f"{DEFAULT}/configmaps/{name}-job")


@pytest.mark.parametrize("way_out", ["delete", "upgrade"])
def test_a_new_install_that_would_delete_data_is_refused_with_a_way_out(cluster, run, by_hand, way_out):
    name = f"unsafe-{way_out}"
    login, path = hook(secret(name), "pre-install"), f"{DEFAULT}/secrets/{name}"
    with pytest.raises(BallastError, match="It stays"):
        run(release(name, login, job_like(name, works=False)))
    before, entry = uid(cluster, path), release(name, login, job_like(name, works=True))

    with pytest.raises(BallastError, match=rf"hooks: ConfigMap default/{name}-job\. .*data: Secret default/{name}\."):
        run(entry)
    assert before and uid(cluster, path) == before

    if way_out == "delete":
        cluster.client.delete(path)
    else:
        by_hand("upgrade", name)
    run(entry)
    assert bool(uid(cluster, f"{DEFAULT}/configmaps/{name}-job")) == (way_out == "delete")
    assert (uid(cluster, path) == before) == (way_out == "upgrade")


def test_a_failed_install_whose_hooks_all_ran_is_upgraded(cluster, run):
    login, path = hook(secret("ran"), "pre-install"), f"{DEFAULT}/secrets/ran"
    for _attempt in range(2):
        with pytest.raises(BallastError, match="It stays"):
            run(release("ran", login, config_map("ran-item", **{"/": "a"})))
    before = uid(cluster, path)

    run(release("ran", login))

    assert before and uid(cluster, path) == before


@pytest.mark.parametrize("first", ["giver", "taker"])
def test_what_moves_from_one_chart_to_another_keeps_its_uid(cluster, run, first):
    old, new, items = f"old-{first}", f"new-{first}", [claim(first), definition(f"{first}s")]
    paths = [f"{CLAIMS}/{first}", f"/apis/apiextensions.k8s.io/v1/customresourcedefinitions/{first}s.example.org"]
    run(release(old, *items, config_map(f"{old}-dropped")))
    before = [uid(cluster, path) for path in paths]
    for path in paths:
        mark(cluster, path, new)

    run(*[release(old), release(new, *items)][:: 1 if first == "giver" else -1])

    assert all(before) and [uid(cluster, path) for path in paths] == before
    assert not uid(cluster, f"{DEFAULT}/configmaps/{old}-dropped")


def test_a_chart_that_defines_an_anchor_twice_settles_and_blocks_no_pruning(cluster, run):
    entry = {"name": "anchors", "chart": "anchors.tgz"}
    assert (run(entry, release("bystander")), run(entry)) == (["default/anchors", "default/bystander"], [])
    assert run(entry, prune=["default/bystander"]) == ["default/bystander"]
    assert uid(cluster, f"{DEFAULT}/configmaps/anchored")


@pytest.mark.parametrize("is_shared", [True, False])
def test_hooks_run_at_an_uninstall_only_if_nothing_must_stay(cluster, run, is_shared):
    name = f"leaving-{is_shared}".lower()
    item = config_map(f"{name}-item", a="1")
    run(release(name, item, hook(config_map(f"{name}-hook"), "pre-delete")))
    run(prune=[f"default/{name}"], manifests=[item] * is_shared)
    assert bool(uid(cluster, f"{DEFAULT}/configmaps/{name}-hook")) != is_shared


def test_a_chart_that_defines_the_kind_of_a_listed_object_is_upgraded_and_rolled_back(cluster, run):
    bowl, path = resource("example.org/v1", "Bowls", "a", size="s"), "/apis/example.org/v1/namespaces/default/bowls/a"
    run(release("bowls", definition("bowls", "size")))
    deliver(cluster, bowl)
    before = uid(cluster, path)

    with pytest.raises(BallastError, match="It was rolled back"):
        run(release("bowls", definition("bowls", "size"), image="a"), manifests=[bowl])
    run(release("bowls", definition("bowls", "size", "lid")), manifests=[bowl])
    deliver(cluster, {**bowl, "lid": "yes"})
    run(prune=["default/bowls"], manifests=[bowl])

    assert uid(cluster, path) == before


def test_a_workload_that_cannot_be_read_is_neither_rolled_back_nor_taken_for_ready(cluster, run):
    run(release("blind"))
    entry = release("blind", image="a")
    with pytest.raises(BallastError, match="unreachable"):
        run(entry, client=failing(cluster.client, "/deployments/blind"))
    assert values_of(cluster, "blind")["image"] == "a" and report(cluster, entry).changes


def test_a_chart_may_use_the_kind_that_it_defines(cluster, run):
    run({**release("jar", resource("example.org/v1", "Jars", "a")), "chart": "new-kind.tgz"})
    assert cluster.client.find("/apis/example.org/v1/namespaces/default/jars/a")


def test_an_object_that_moves_to_a_chart_is_not_pruned(cluster, run):
    item, path = config_map("to-chart", a="1"), f"{DEFAULT}/configmaps/to-chart"
    deliver(cluster, item)
    before, keys = uid(cluster, path), list(Ledger.read(cluster.client).objects)
    mark(cluster, path, "taker")
    assert kept(cluster, "default/taker") == {"ConfigMap default/to-chart": "release default/taker needs it"}

    run(release("taker", item))
    Delivery(cluster.client, loaded([]), print, keeps_ledger=True).prune(keys, [])

    assert (uid(cluster, path), kept(cluster)) == (before, {})


def test_an_object_is_checked_again_when_its_turn_comes(cluster, by_hand):
    item, path = config_map("late", a="1"), f"{DEFAULT}/configmaps/late"
    deliver(cluster, item, workload("Job", "goes-first"))

    def meanwhile(_line):
        mark(cluster, path, "latecomer")
        by_hand("install", "latecomer", objects=[item])

    result = deliver(cluster, prune=True, progress=meanwhile)

    assert uid(cluster, path) and "release default/latecomer needs it" in result["unproved"][0]


def test_definitions_that_move_to_a_charts_crds_are_not_pruned(cluster, run):
    deliver(cluster, definition("pots"), definition("pans"))
    run({"name": "kitchen", "chart": "crds.tgz"})
    deliver(cluster, prune=True)
    for plural in ("pots", "pans"):
        assert uid(cluster, f"/apis/apiextensions.k8s.io/v1/customresourcedefinitions/{plural}.example.org")


def test_a_namespace_stays_while_a_chart_or_its_object_lives_in_it(cluster, run):
    spaces = [resource("v1", "Namespace", name) for name in ("home", "outpost")]
    deliver(cluster, *({**each, "metadata": {**each["metadata"], "labels": {"a": "b"}}} for each in spaces))
    assert kept(cluster, "home/p") == {"Namespace home": "release home/p needs it", "Namespace outpost": ""}

    run({**release("p", config_map("a", "outpost")), "namespace": "home"})
    deliver(cluster, prune=True)

    assert uid(cluster, "/api/v1/namespaces/home") and uid(cluster, "/api/v1/namespaces/outpost")


@pytest.mark.parametrize("way", ["uninstall", "upgrade"])
def test_what_moves_from_a_chart_to_the_manifests_keeps_its_uid(cluster, run, way):
    role = resource("rbac.authorization.k8s.io/v1", "ClusterRole", way, rules=[])
    moved, tenant = config_map(f"{way}-moved", a="1"), config_map("tenant", way, a="1")
    bundle = {"apiVersion": "v1", "kind": "List", "items": [moved, config_map(f"{way}-dropped")]}
    run(release(way, role, bundle, resource("v1", "Namespace", way)))
    paths = [f"/apis/rbac.authorization.k8s.io/v1/clusterroles/{way}", f"{DEFAULT}/configmaps/{way}-moved"]
    paths.append(f"/api/v1/namespaces/{way}")
    before = [uid(cluster, path) for path in paths]

    run(*([release(way)] if way == "upgrade" else []), prune=[f"default/{way}"], manifests=[role, moved, tenant])

    assert all(before) and [uid(cluster, path) for path in paths] == before
    assert not uid(cluster, f"{DEFAULT}/configmaps/{way}-dropped")
    assert bool(revisions.history(cluster.client, f"default/{way}")) == (way == "upgrade")
    assert compare(cluster, role, moved).changes == {}


def test_a_rollback_deletes_neither_what_the_upgrade_took_over_nor_a_volume(cluster, run):
    item, path = config_map("borrowed", a="1"), f"{DEFAULT}/configmaps/borrowed"
    deliver(cluster, item)
    run(release("back"))
    mark(cluster, path, "back")
    before = uid(cluster, path)

    with pytest.raises(BallastError, match="It was rolled back"):
        run(release("back", item, claim("back"), image="a"))

    assert uid(cluster, path) == before and uid(cluster, f"{CLAIMS}/back")
    assert not uid(cluster, f"{DEPLOYMENTS}/back")


def test_no_release_is_uninstalled_while_it_is_unknown_what_else_needs_its_objects(cluster, run):
    run(release("held"))
    with pytest.raises(BallastError, match="holds no object"):
        run(prune=["default/held"], manifests=["# nothing\n"])
    with pytest.raises(BallastError, match="unreachable"):
        run(prune=["default/held"], client=failing(cluster.client, "/configmaps/held"))
    assert values_of(cluster, "held") and report(cluster).dropped
