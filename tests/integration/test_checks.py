"""Checks of each kind, with real processes, a real HTTP server and a real API server."""

import json
import threading
from http.server import BaseHTTPRequestHandler, HTTPServer
from pathlib import Path
from types import SimpleNamespace

import pytest
from ansible_collections.ballast.kubeadm.plugins.module_utils._actions.action import plain
from ansible_collections.ballast.kubeadm.plugins.module_utils._actions.checks import GrantReading, RevokeReading
from ansible_collections.ballast.kubeadm.plugins.module_utils._addons import builtin
from ansible_collections.ballast.kubeadm.plugins.module_utils._api.client import Forbidden
from ansible_collections.ballast.kubeadm.plugins.module_utils._base import layout
from ansible_collections.ballast.kubeadm.plugins.module_utils._base.waiting import wait_until
from ansible_collections.ballast.kubeadm.plugins.module_utils._host import access
from ansible_collections.ballast.kubeadm.plugins.module_utils._observation import closer_look
from ansible_collections.ballast.kubeadm.plugins.module_utils._proofs import checks
from ansible_collections.ballast.kubeadm.plugins.module_utils._schema.checks import Check, Checks, Objects

from tests.integration.control_plane import NEWEST, free_port

DEPLOYMENTS = "/apis/apps/v1/namespaces/default/deployments"


def why(**fields):
    check = Check("a", **fields)
    question = json.dumps({"listed": [plain(check)], "patience": 0})
    return closer_look._failed_checks(SimpleNamespace(api_ready=True), question).get(check.key, "")


@pytest.fixture(autouse=True)
def no_host(monkeypatch, tmp_path):
    for name in ("ADMIN_CONF", "KUBELET_CONF"):
        monkeypatch.setattr(layout, name, str(tmp_path / name))


def test_a_command_is_judged_by_its_status_and_gets_its_words_as_they_are():
    assert why(command=["sh", "-c", 'test "$1" = "$A"', "sh", "a; $b"], env={"A": "a; $b"}) == ""
    assert why(command=["sh", "-c", "echo oh >&2; exit 3"]) == "Its command ends with status 3. It says:\noh"
    assert why(command=["/no/hunter2"]) == "Its program cannot be started: No such file or directory."


def test_output_is_bounded_cut_between_words_and_hidden_beside_a_secret():
    command = ["sh", "-c", "seq 99999; printf '%0190d hunter2hunter2hunter2' 0; false"]
    said = why(command=command)
    assert len(said) < 300 and "99999" in said and "hunter" not in said
    assert "99999" not in why(command=command, is_secret=True)


def test_a_command_that_hangs_is_ended_with_its_children(tmp_path):
    assert "did not end within 1 s" in why(
        command=["sh", "-c", f"sleep 20 & echo $! > {tmp_path}/pid; wait"], timeout=1
    )
    process = Path("/proc", (tmp_path / "pid").read_text().strip())
    assert wait_until(lambda: not (process / "exe").exists(), 5)


def test_a_url_needs_a_2xx_and_its_login_follows_no_redirect(monkeypatch):
    logins = []

    class Handler(BaseHTTPRequestHandler):
        def do_GET(self):
            logins.append(self.headers["Authorization"])
            self.send_response(int(self.path[1:4]))
            self.send_header("Location", self.path[4:])
            self.end_headers()

        def log_message(self, *_words):
            pass

    closed = f"http://127.0.0.1:{free_port()}"
    monkeypatch.setenv("http_proxy", closed)
    with HTTPServer(("127.0.0.1", 0), Handler) as server:
        threading.Thread(target=server.serve_forever, args=[0.01]).start()
        try:
            assert why(url=f"http://a:b%40@127.0.0.1:{server.server_port}/302/204") == ""
            assert why(url=f"http://127.0.0.1:{server.server_port}/302/503") == "Its URL answers with HTTP 503."
        finally:
            server.shutdown()
    assert logins[:2] == ["Basic YTpiQA==", None]
    assert why(url=f"{closed}/hunter2") == "Its URL gives no answer: Connection refused."


@pytest.fixture
def plane(start_cluster, monkeypatch):
    plane = start_cluster(NEWEST)
    monkeypatch.setattr(access, "admin", lambda **_terms: plane.client)
    monkeypatch.setattr(layout, "ADMIN_CONF", plane.kubeconfig)
    return plane


def test_a_worker_judges_objects_with_a_token_that_reads_nothing_else_and_is_revoked(plane, monkeypatch):
    client, labels = plane.client, {"app": "checked"}
    template = {"metadata": {"labels": labels}, "spec": {"containers": [{"name": "a", "image": "a"}]}}
    spec = {"selector": {"matchLabels": labels}, "template": template}
    client.create(DEPLOYMENTS, {"metadata": {"name": "checked", "labels": labels}, "spec": spec})
    wanted = {
        Objects("deployment", "checked", condition="Available"): "Deployment checked has Available=False (Too few).",
        Objects("Deployment", "checked", condition="Available", status="False"): "",
        Objects("Deployment", "checked"): "Deployment checked has not rolled out.",
        Objects("Namespace", selector="kubernetes.io/metadata.name=default"): "",
        Objects("Pod", selector="app=none"): "There is no Pod with app=none in namespace default.",
        Objects("Nonsense", "a"): "The API serves no kind Nonsense.",
    }
    state = {"type": "Available", "status": "False", "message": "Too few."}
    client.merge_patch(f"{DEPLOYMENTS}/checked/status", {"status": {"conditions": [state]}})
    granted = GrantReading([*wanted, Objects("Pod", "a", namespace="absent")], 600).run(print)["check_access"]
    monkeypatch.setattr(layout, "KUBELET_CONF", plane.kubeconfig_for({"token": "nobody"}))

    def findings(granted):
        proofs = checks.proofs_of(Checks([Check("a", objects=each) for each in wanted], access=granted))
        found = []
        for proof in proofs:
            try:
                found.append(proof.attempt() or "")
            except checks.BallastError as error:
                found.append(str(error))
        return found

    expected = list(wanted.values())
    assert findings("") == expected  # as admin
    assert wait_until(lambda: findings(granted), 5, done=expected.__eq__) == expected
    worker = checks._with_access(granted)
    for forbidden in (
        lambda: worker.get(DEPLOYMENTS),
        lambda: worker.delete(f"{DEPLOYMENTS}/checked"),
        lambda: worker.get("/api/v1/namespaces/kube-system/pods"),
    ):
        with pytest.raises(Forbidden):
            forbidden()

    assert [RevokeReading().run(print)["changed"] for _time in range(2)] == [True, False]
    assert wait_until(lambda: "HTTP 40" in findings(granted)[1], 15)
    client.delete(f"{DEPLOYMENTS}/checked")


def test_a_failing_check_undoes_a_change_of_a_builtin_addon(plane, tmp_path):
    (tmp_path / "well").touch()
    own = checks.proofs_of(Checks([Check("a", 1, command=["test", "-e", f"{tmp_path}/well"])]))
    with (
        pytest.raises(builtin.Undone, match=r"(?s)Check a held before.*was undone"),
        builtin.rolled_out_or_undone(plane.client, [], 0, print, (), own),
    ):
        (tmp_path / "well").unlink()
