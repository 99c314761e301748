"""The user's own checks, and the soak. The tests share one cluster."""

import re

import pytest

from tests.e2e.harness import eventually

pytestmark = pytest.mark.full
FILE = "/etc/checked.conf"
NOT_BAD = {"name": "not-bad", "command": ["sh", "-c", f"! grep -s bad {FILE}"], "timeout": 2}
WEB = {"name": "web", "object": {"kind": "Deployment", "name": "web", "condition": "Available"}, "timeout": 8}


@pytest.fixture(scope="module")
def cluster(build):
    lab = build(control_planes=1, workers=2)
    lab.deploy("web", node="w1")
    return lab


def file_with(text):
    return [{"dest": FILE, "content": text}]


def holders(lab):
    return [host for host in lab.hosts if lab.holds(host, f"test -e {FILE}")]


def assert_no_token_is_left(lab):
    kinds = "serviceaccounts,roles,rolebindings,clusterroles,clusterrolebindings"
    assert lab.get(kinds, "--all-namespaces", "--selector=ballast.kubeadm/checks")["items"] == []
    lab.assert_tidy()


def test_a_check_that_fails_beforehand_refuses_and_status_names_it(cluster):
    checks = [{"name": "never", "command": ["false"], "timeout": 1}, {**WEB, "name": "absent", "timeout": 1}]
    checks[1]["object"] = {"kind": "Deployment", "name": "absent"}
    cluster.play(checks=checks, files=file_with("good")).failed(
        "Refused, and nothing was changed", "Check never fails on cp1, w1 and w2", "There is no Deployment absent"
    )
    assert holders(cluster) == []
    cluster.play("status", checks=checks, status_fails=True).failed("Check never fails", "Check absent fails")


def test_a_failed_command_undoes_the_first_node_and_touches_no_other(cluster):
    outcome = cluster.play(checks=[NOT_BAD], files=file_with("bad"))
    outcome.failed("cp1 could not write files", "Check not-bad held before", "The change was undone")
    assert set(re.findall(r"Step \d+/\d+ (\w+): write files", outcome.words)) == {"cp1"}
    assert holders(cluster) == []


def test_a_url_judges_a_worker(cluster):
    cluster.ssh("w1", "mkdir -p /srv/site && touch /srv/site/index.html")
    cluster.ssh("w1", "systemd-run --collect --unit=site python3 -m http.server -b 127.0.0.1 -d /srv/site 8099")
    check = {"name": "site", "url": "http://127.0.0.1:8099/index.html", "timeout": 3}
    watch = f"until test -e {FILE}; do sleep 0.1; done; rm /srv/site/index.html"
    cluster.ssh("w1", f"systemd-run --collect --unit=harm sh -c '{watch}'")
    try:
        eventually(lambda: cluster.holds("w1", "ss -Hltn sport = :8099 | grep -q ."))
        outcome = cluster.play("cluster", "--limit=w1", checks=[check], files=file_with("good"), soak=5)
    finally:
        cluster.holds("w1", "systemctl stop site harm")
    outcome.failed("w1 could not write files", "Check site held before", "HTTP 404", "The change was undone")
    assert holders(cluster) == []


def test_a_soak_catches_an_object_that_fails_late_on_a_worker(cluster):
    run = cluster.start("cluster", "--limit=w1,w2", checks=[WEB], files=file_with("good"), soak=120)
    run.await_(lambda: cluster.holds("w1", f"test -e {FILE}"))
    cluster.ssh("w1", "sleep 5")
    cluster.kubectl("cordon", "w1")
    try:
        cluster.kubectl("delete", "pods", "--selector=app=web", "--wait=false")
        outcome = run.wait()
    finally:
        cluster.kubectl("uncordon", "w1")
    outcome.failed("w1 could not write files", "of its soak: Check web", "Available=False", "The change was undone")
    assert holders(cluster) == []
    assert_no_token_is_left(cluster)


def test_an_application_that_needs_the_drained_worker_raises_no_false_alarm(cluster, tmp_path):
    cluster.kubectl("rollout", "status", "deployment/web", "--timeout=120s")
    tasks = tmp_path / "nothing.yml"
    tasks.write_text("- ansible.builtin.debug: {msg: maintained}\n")
    terms = {"checks": [{**WEB, "timeout": 60}, NOT_BAD], "hooks": {"maintenance": [str(tasks)]}, "reboot": "never"}
    cluster.play("maintain", "--limit=w1", soak=5, **terms).succeeded().says("Check web judges w1")
    assert_no_token_is_left(cluster)
