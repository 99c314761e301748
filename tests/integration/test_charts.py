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
from ansible_collections.ballast.kubeadm.plugins.module_utils._addons import helm, releases
from ansible_collections.ballast.kubeadm.plugins.module_utils._addons.ledger import Ledger
from ansible_collections.ballast.kubeadm.plugins.module_utils._base.errors import BallastError
from ansible_collections.ballast.kubeadm.plugins.module_utils._base.waiting import wait_until
from ansible_collections.ballast.kubeadm.plugins.plugin_utils._intent.charts import read_charts
from ansible_collections.ballast.kubeadm.plugins.plugin_utils._intent.variables import Variables

from lab import binaries
from tests import charts
from tests.integration.control_plane import CONFIG_MAPS

ARCHIVES = {"one.tgz": charts.archive(), "edited.tgz": charts.archive(README="more")}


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
    program = helm.Helm(site.program, cluster.client, cluster.kubeconfig, 3, lambda _line: None)
    return lambda *entries, prune=(): program.converge(listed(*entries), [], prune)


def report(cluster, *entries):
    return releases.report(cluster.client, listed(*entries), Ledger.read(cluster.client))


def values_of(cluster, name, namespace="default"):
    found = cluster.client.find(f"/api/v1/namespaces/{namespace}/configmaps/{name}")
    return found and json.loads(found["data"]["values"])


def test_a_chart_from_a_repository_shows_its_changes_and_settles(cluster, site, run):
    entry = {"name": "a", "namespace": "new", "chart": "example", "repo": site.url, "version": "1.0.0"}
    entry["values"] = {"size": 1, "gone": None, "text": "{{ é }}", "list": [{"a": 1.5}], "auth": {"user": "one"}}
    assert (run(entry), run(entry)) == (["new/a"], [])
    assert (values_of(cluster, "a", "new")["text"], len(releases.revisions(cluster.client, "new/a"))) == ("{{ é }}", 1)

    entry = {**entry, "version": "2.0.0", "values": {**entry["values"], "size": 2, "auth": {"user": "two"}}}
    assert report(cluster, entry)["changes"][0]["fields"] == [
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
    assert report(cluster, good)["changes"] == []


@pytest.mark.parametrize("name", ["first", "later"])
def test_a_killed_helm_does_not_block_the_next_run(cluster, site, run, name):
    entry = {"name": name, "chart": "one.tgz", "values": {"size": 1}}
    if name == "later":
        run(entry)
    command = ["upgrade", "--install", name, site.folder / "example-2.0.0.tgz", "--set=image=a", "--wait"]
    with subprocess.Popen([site.program, *command], env={**os.environ, "KUBECONFIG": cluster.kubeconfig}) as killed:
        assert wait_until(lambda: cluster.client.find(f"/apis/apps/v1/namespaces/default/deployments/{name}"), 30)
        killed.kill()
    assert "pending" in report(cluster, entry)["changes"][0]["remark"]

    run(entry)

    assert (report(cluster, entry)["changes"], values_of(cluster, name)) == ([], {"size": 1})


def test_only_a_release_that_we_first_installed_is_pruned(cluster, run):
    theirs, ours = ({"name": name, "chart": "one.tgz"} for name in ("foreign", "own"))
    run(theirs)
    cluster.client.delete(f"{CONFIG_MAPS}/ballast-addons")
    run(theirs, ours)

    run(prune=[each["key"] for each in report(cluster)["dropped"]])

    assert [values_of(cluster, name) for name in ("foreign", "own")] == [{}, None]
    assert report(cluster)["dropped"] == []
