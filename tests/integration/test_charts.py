"""kubeadm_charts, with the real helm and a real API server."""

import tempfile

import pytest
from ansible_collections.ballast.kubeadm.plugins.module_utils._addons import (
    helm,
    revisions,
)
from ansible_collections.ballast.kubeadm.plugins.module_utils._base.errors import BallastError

from tests.e2e.harness import resource
from tests.integration.addons import (
    CLAIMS,
    DEFAULT,
    DEFINITIONS,
    DEPLOYMENTS,
    claim,
    config_map,
    definition,
    encoded,
    failing,
    hook,
    release,
    secret,
)


def test_a_chart_from_a_repository_shows_its_changes_and_settles(addons):
    entry = {"name": "a", "namespace": "new", "chart": "example", "repo": addons.site.url, "version": "1.0.0"}
    entry["values"] = {"size": 1, "gone": None, "text": "{{ é }}", "list": [{"a": 1.5}], "auth": {"user": "one"}}
    assert [addons.run(entry)["changed"] for _run in range(2)] == [True, False]
    assert (addons.values_of("a", "new")["text"], len(revisions.history(addons.client, "new/a"))) == ("{{ é }}", 1)

    values = {**entry["values"], "size": 2, "auth": {"user": "two"}, "volume": {"emptyDir": {}}}
    own, rendered = addons.changes({**entry, "version": "2.0.0", "values": values})
    assert own.fields == [
        [["values", "auth", "user"], "[hidden]", "[hidden]"],
        [["values", "size"], 1, 2],
        [["values", "volume", "emptyDir"], None, {}],
        [["version"], "1.0.0", "2.0.0"],
    ]
    assert (rendered.object, rendered.fields) == ("ConfigMap new/a", [[["data", "values"], "[hidden]", "[hidden]"]])
    moved = addons.changes({**entry, "repo": f"{addons.site.url}/."})
    assert [path for path, _old, _new in moved[0].fields] == [["repo"]]
    addons.run({**entry, "values": {}})
    assert addons.values_of("a", "new") == {}


def test_an_archive_that_changes_under_one_version_is_installed_again(addons):
    entry = {"name": "b", "chart": "one.tgz"}
    runs = [addons.run(each)["changed"] for each in (entry, entry, {**entry, "chart": "edited.tgz"})]
    assert runs == [True, False, True]


def test_drift_is_shown_and_repaired_with_neither_helm_nor_the_chart(addons, monkeypatch):
    entry = release("drifting", config_map("drifting-edited", a="1"), secret("drifting", stringData={"key": ""}))
    addons.run(entry)
    addons.client.delete(f"{DEFAULT}/configmaps/drifting")
    addons.write(f"{DEFAULT}/configmaps/drifting-edited", {"data": {"a": "2"}}, "kubectl-edit")
    addons.write(f"{DEFAULT}/secrets/drifting", {"data": {"key": encoded("generated")}}, "operator")
    with monkeypatch.context() as patch:
        patch.setattr(addons.site, "program", "/absent")
        assert {(each.object, each.new, each.remark) for each in addons.changes(entry)} == {
            ("release default/drifting", False, "its objects have drifted"),
            ("ConfigMap default/drifting", True, ""),
            ("ConfigMap default/drifting-edited", False, ""),
        }
        addons.run(entry)
        assert addons.is_settled(entry) and addons.values_of("drifting")

    addons.run({**entry, "chart": "edited.tgz"})
    assert addons.client.get(f"{DEFAULT}/secrets/drifting")["data"] == {"key": encoded("generated")}


def test_a_plan_leaves_no_helm_on_the_host(addons, monkeypatch, tmp_path):
    monkeypatch.setenv("HOME", str(tmp_path))
    monkeypatch.setattr(helm, "PROGRAM", f"{tmp_path}/ballast/helm")
    monkeypatch.setattr(helm, "private_dir", lambda: tempfile.TemporaryDirectory(dir=tmp_path))
    monkeypatch.setattr(helm.layout, "STATE_DIR", f"{tmp_path}/ballast")
    monkeypatch.setattr(helm.layout, "ADMIN_CONF", addons.cluster.kubeconfig)
    chart = addons.compare(release("checked")).releases["default/checked"].chart
    with helm.at_hand(addons.client, f"{addons.site.url}/helm", 5, leaves_nothing=True) as program:
        assert [each["kind"] for each in program.render(chart, is_upgrade=False).objects] == ["ConfigMap"]
    assert list(tmp_path.iterdir()) == [] and not revisions.history(addons.client, "default/checked")


def test_crds_are_usable_at_once_are_brought_up_to_date_and_outlive_the_release(addons):
    def properties():
        (version,) = addons.client.get(f"{DEFINITIONS}/jars.example.org")["spec"]["versions"]
        return list(version["schema"]["openAPIV3Schema"].get("properties", {}))

    entry = {**release("jar", resource("example.org/v1", "Jars", "a")), "chart": "new-kind.tgz"}
    addons.run(entry)
    assert addons.client.find("/apis/example.org/v1/namespaces/default/jars/a") and properties() == []
    entry["chart"] = "newer-crds.tgz"
    assert "CustomResourceDefinition jars.example.org" in [each.object for each in addons.changes(entry)]

    addons.run(entry)

    assert addons.is_settled(entry)
    addons.run(prune=True)
    assert properties() == ["lid"] and not addons.dropped()


def test_a_chart_may_need_an_earlier_charts_definitions_and_await_what_its_operator_makes(addons):
    status = "/apis/example.org/v1/namespaces/operated/reports"
    reports = definition("reports")
    reports["spec"]["versions"][0]["schema"]["openAPIV3Schema"]["x-kubernetes-preserve-unknown-fields"] = True

    def operator(line):
        if line == "waiting for Reports all" and not addons.client.find(f"{DEFINITIONS}/reports.example.org"):
            addons.client.create(DEFINITIONS, reports)
        elif line == "waiting for Reports all" and addons.client.find(status):
            ready = {"conditions": [{"type": "Available", "status": "True"}]}
            addons.client.create(status, resource("example.org/v1", "Reports", "all", status=ready))

    preset = {"awaits": [{"kind": "Reports", "name": "all", "condition": "Available"}], "wait": False}
    preset["namespace_labels"] = {"pod-security.kubernetes.io/enforce": "privileged"}
    second = {**release("second", resource("example.org/v1", "Plates", "a"), image="a"), "namespace": "operated"}
    entries = release("first", definition("plates")), {**second, "preset": preset}

    addons.run(*entries, timeout=20, progress=operator)

    assert addons.client.find(f"{status}/all") and addons.is_settled(*entries)
    addons.write("/api/v1/namespaces/operated", {"metadata": {"labels": dict.fromkeys(preset["namespace_labels"])}})
    assert addons.changes(*entries)[0].fields[0][2] == "privileged"
    addons.run(*entries)
    assert addons.is_settled(*entries)


def test_defaults_that_an_operator_fills_into_a_list_are_no_drift_but_another_value_is(addons):
    kind, path = definition("nets"), "/apis/example.org/v1/namespaces/default/nets/a"
    kind["spec"]["versions"][0]["schema"]["openAPIV3Schema"]["x-kubernetes-preserve-unknown-fields"] = True
    entries = kind, release("net", resource("example.org/v1", "Nets", "a", pools=[{"cidr": "a"}]))
    addons.run(*entries)
    for cidr in "ab":
        addons.write(path, {"pools": [{"cidr": cidr, "size": 26}]}, "operator")
        assert addons.is_settled(*entries) == (cidr == "a")


@pytest.mark.parametrize("major", [3, 4])
def test_a_release_that_someone_installed_is_changed_and_rolled_back_but_never_pruned(addons, major):
    name = f"helm-{major}"
    path, before = (
        f"{DEFAULT}/configmaps/{name}-item",
        [config_map(f"{name}-item", a="1", b="2"), config_map(f"{name}-old")],
    )
    addons.by_hand("install", name, major=major, objects=before)
    uid, same = addons.uid(path), {"name": name, "chart": "example", "repo": addons.site.url, "version": "1.0.0"}
    assert addons.is_settled({**same, "values": {"objects": before}})
    with pytest.raises(BallastError, match="was undone"):
        addons.run(release(name, config_map(f"{name}-item", a="3"), image="a"))
    assert addons.is_settled({**same, "values": {"objects": before}})
    entry = release(name, config_map(f"{name}-item", a="1"))
    assert [each.object for each in addons.changes(entry) if each.goes] == [f"ConfigMap default/{name}-old"]

    addons.run(entry)

    assert addons.client.get(path)["data"] == {"a": "1"} and not addons.uid(f"{DEFAULT}/configmaps/{name}-old")
    addons.run(prune=True)
    assert addons.uid(path) == uid and not addons.dropped()


@pytest.mark.parametrize("name", ["killed-first", "killed-later"])
def test_a_killed_helm_does_not_block_the_next_run(addons, name):
    entry = release(name, size=1)
    if name == "killed-later":
        addons.run(entry)
    addons.by_hand("upgrade" if name == "killed-later" else "install", name, until=f"{DEPLOYMENTS}/{name}", image="a")
    assert "pending" in addons.changes(entry)[0].remark

    addons.run(entry)

    assert addons.is_settled(entry) and addons.values_of(name)["size"] == 1


def test_a_release_that_someone_made_again_under_our_name_is_not_pruned(addons):
    addons.run(release("again"))
    addons.by_hand("uninstall", "again")
    addons.by_hand("install", "again", theirs=True)
    assert [each.kept for each in addons.dropped().values()] == ["someone else installed it"]

    addons.run(prune=["default/again"])

    assert addons.values_of("again") == {"theirs": True}


@pytest.mark.parametrize(
    ("status", "major"),
    [("pending-install", 3), ("pending-upgrade", 4), ("uninstalling", 4), ("failed", 4)],
)
def test_someone_elses_release_keeps_its_volume_whatever_its_status(addons, status, major):
    name = f"db-{status}-{major}"
    if status == "pending-upgrade":
        addons.by_hand("install", name)
    verb = "upgrade" if status == "pending-upgrade" else "install"
    addons.by_hand(verb, name, until=f"{DEPLOYMENTS}/{name}", major=major, image="a", objects=[claim(name)])
    revisions.history(addons.client, f"default/{name}")[-1].set_status(addons.client, status)
    before = addons.uid(f"{CLAIMS}/{name}")

    with pytest.raises(BallastError, match="is not ready"):
        addons.run(release(name, claim(name), image="a"))
    addons.run(release(name, claim(name)))
    assert addons.is_settled(release(name, claim(name)))
    addons.run(prune=[f"default/{name}"])

    assert before and addons.uid(f"{CLAIMS}/{name}") == before


def test_an_upgrade_leaves_the_data_that_it_stops_rendering_to_be_pruned_with_consent(addons):
    addons.run(release("shrunk", claim("shrunk"), config_map("shrunk-item")))
    planned = addons.dropped(release("shrunk"))
    assert {name: (each.holds_data, each.kept) for name, each in planned.items()} == {
        "PersistentVolumeClaim default/shrunk": (True, "")
    }

    addons.run(release("shrunk"))

    assert addons.uid(f"{CLAIMS}/shrunk") and not addons.uid(f"{DEFAULT}/configmaps/shrunk-item")
    assert addons.dropped(release("shrunk")) == planned and addons.is_settled(release("shrunk"))
    addons.write(f"{CLAIMS}/shrunk", {"metadata": {"finalizers": None}})
    addons.run(release("shrunk"), prune=True)
    assert not addons.uid(f"{CLAIMS}/shrunk")


def job_like(name, works):
    """A post-install hook. No Job could end here."""
    return hook(config_map(f"{name}-job", **{"a" if works else "/": "1"}), "post-install")


@pytest.mark.parametrize("is_network", [False, True])
def test_a_first_install_whose_hook_failed_runs_it_again_and_keeps_its_volume(addons, is_network):
    name = f"hooked-{is_network}".lower()

    def entry(works):
        login = hook(secret(name), "post-install")
        login["metadata"]["annotations"]["helm.sh/hook-weight"] = "1"  # after the one that fails
        return {**release(name, claim(name), login, job_like(name, works)), "preset": {"is_network": is_network}}

    with pytest.raises(BallastError, match="stays, since it"):
        addons.run(entry(works=False))
    before = addons.uid(f"{CLAIMS}/{name}")
    assert bool(addons.values_of(name)) == is_network

    addons.run(entry(works=True))

    assert addons.uid(f"{DEFAULT}/configmaps/{name}-job") and before and addons.uid(f"{CLAIMS}/{name}") == before
    assert [each.kept for each in addons.dropped().values()] == [""]


@pytest.mark.parametrize("way_out", ["delete", "upgrade"])
def test_a_new_install_that_would_delete_data_is_refused_with_a_way_out(addons, way_out):
    name = f"unsafe-{way_out}"
    login, path = hook(secret(name), "pre-install"), f"{DEFAULT}/secrets/{name}"
    with pytest.raises(BallastError, match="was undone"):
        addons.run(release(name, login, job_like(name, works=False)))
    before, entry = addons.uid(path), release(name, login, job_like(name, works=True))

    with pytest.raises(BallastError, match=rf"hooks: ConfigMap default/{name}-job\. .*data: Secret default/{name}\."):
        addons.run(entry)
    assert before and addons.uid(path) == before

    if way_out == "delete":
        addons.client.delete(path)
    else:
        addons.by_hand("upgrade", name)
    addons.run(entry)
    assert bool(addons.uid(f"{DEFAULT}/configmaps/{name}-job")) == (way_out == "delete")
    assert (addons.uid(path) == before) == (way_out == "upgrade")


def test_a_failed_install_whose_hooks_all_ran_is_upgraded(addons):
    login, path = hook(secret("ran"), "pre-install"), f"{DEFAULT}/secrets/ran"
    with pytest.raises(BallastError, match="was undone"):
        addons.run(release("ran", login, config_map("ran-item", **{"/": "a"})))
    before = addons.uid(path)

    addons.run(release("ran", login))

    assert before and addons.uid(path) == before


def test_a_chart_that_defines_an_anchor_twice_settles(addons):
    entry = {"name": "anchors", "chart": "anchors.tgz"}
    addons.run(entry)
    assert addons.is_settled(entry) and addons.uid(f"{DEFAULT}/configmaps/anchored")


@pytest.mark.parametrize("is_shared", [True, False])
def test_hooks_run_at_an_uninstall_only_if_nothing_must_stay(addons, is_shared):
    name = f"leaving-{is_shared}".lower()
    item = config_map(f"{name}-item", a="1")
    addons.run(release(name, item, hook(config_map(f"{name}-hook"), "pre-delete")))
    addons.run(*[item] * is_shared, prune=[f"default/{name}"])
    assert bool(addons.uid(f"{DEFAULT}/configmaps/{name}-hook")) != is_shared
    assert bool(addons.uid(f"{DEFAULT}/configmaps/{name}-item")) == is_shared


def test_no_release_is_uninstalled_while_it_is_unknown_what_else_needs_its_objects(addons):
    addons.run(release("held"))
    with pytest.raises(BallastError, match="holds no object"):
        addons.run("# nothing\n", prune=["default/held"])
    with pytest.raises(BallastError, match="unreachable"):
        addons.run(prune=["default/held"], client=failing(addons.client, "/configmaps/held"))
    assert addons.values_of("held") and addons.dropped()
