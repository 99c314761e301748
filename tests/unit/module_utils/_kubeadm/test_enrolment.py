"""What init and join ask of kubeadm, when they try again, and when they give up."""

import io
import json
import os
import shutil
import subprocess
import time
from types import SimpleNamespace
from urllib.error import HTTPError

import pytest
from ansible_collections.ballast.kubeadm.plugins.module_utils._base import layout
from ansible_collections.ballast.kubeadm.plugins.module_utils._base.errors import BallastError
from ansible_collections.ballast.kubeadm.plugins.module_utils._config.identity import Identity
from ansible_collections.ballast.kubeadm.plugins.module_utils._host import probes, record
from ansible_collections.ballast.kubeadm.plugins.module_utils._kubeadm import enrolment, initialise, join
from ansible_collections.ballast.kubeadm.plugins.module_utils._kubeadm.render import Renderer
from ansible_collections.ballast.kubeadm.plugins.module_utils._provisioning import reset

from tests.unit.module_utils.simulation import ADDRESS, API, ENDPOINT, ETCD, documents_of, member, quiet, recipe

TOKEN = "abcdef.0123456789abcdef"


@pytest.fixture
def kubeadm(node, monkeypatch):
    """Each run takes one entry of `script`: what it does to the host, what it says, and its exit code or None."""
    found = SimpleNamespace(script=[], documents=[], ended=0, cluster_info={"jws-kubeconfig-abcdef": ""})

    class Process:
        def __init__(self, argv, stdout, **_options):
            act, output, self.returncode = found.script.pop(0)
            found.documents.append(documents_of(argv))
            self._looks = 0
            stdout.write(output.encode())
            if act:
                act()

        def poll(self):
            self._looks += 1
            node.sleep(1)
            return self.returncode if self._looks > 2 else None

        def kill(self):
            found.ended += 1

        def wait(self):
            pass

    def cluster_info(_url, **_options):
        if found.cluster_info is None:
            raise ConnectionRefusedError
        if isinstance(found.cluster_info, int):
            raise HTTPError("", found.cluster_info, "", {}, None)
        return io.StringIO(json.dumps({"data": found.cluster_info}))

    node.install("kubeadm")
    monkeypatch.setattr(subprocess, "Popen", Process)
    monkeypatch.setattr(join, "open_url", cluster_info)
    return found


def enrol(*, control_plane):
    return enrolment.Enrolment(Renderer(recipe(), Identity("cp1", ADDRESS)), {}, {"cluster_name": "a"}, control_plane)


def run_join(*, control_plane=False, progress=quiet, ca=""):
    join.Join(enrol(control_plane=control_plane), ENDPOINT.partition("//")[2], 30, progress).run(TOKEN, [], "key", ca)


def run_init():
    terms = {"kube_proxy": {}, "token": {"token": TOKEN}, "skip_phases": [], "timeout": 30, "progress": quiet}
    initialise.initialise(enrol(control_plane=True), **terms)


def skipped(kubeadm, kind):
    return [documents[kind]["skipPhases"] for documents in kubeadm.documents]


def test_a_join_counts_as_unfinished_until_its_end_and_leaves_no_token(node, kubeadm):
    def joins():
        node.become_worker()
        node.put(layout.BOOTSTRAP_CONF, TOKEN)

    kubeadm.script = [(joins, "[kubelet-start] Starting the kubelet", 0)]
    run_join()
    assert not enrolment.is_finished()
    enrol(control_plane=False).end()
    assert (enrolment.is_finished(), record.read().cluster_name) == (True, "a")
    assert not any(TOKEN in text for text in node.files().values())
    assert os.listdir(node.path("/run")) == []


def test_a_second_attempt_skips_the_phases_that_refuse_to_run_twice(node, kubeadm):
    kubeadm.script = [(node.become_worker, "error", 1), (None, "", 0)]
    run_join()
    assert skipped(kubeadm, "JoinConfiguration") == [[], ["preflight", "kubelet-start"]]


def test_an_unexplained_failure_is_tried_twice_and_reported_without_the_token(node, kubeadm):
    kubeadm.script = [(None, f"error: bad token {TOKEN}", 1)] * 3
    with pytest.raises(BallastError, match=r"`kubeadm join` failed:\nerror: bad token \[redacted\]"):
        run_join()
    assert len(kubeadm.documents) == 2


def test_failures_during_a_blackout_of_the_endpoint_are_all_tried_again(node, kubeadm):
    node.statuses[ENDPOINT] = 0
    kubeadm.script = [*[(None, "error", 1)] * 3, (node.become_worker, "", 0)]
    run_join()
    assert kubeadm.script == []


@pytest.mark.parametrize(("info", "message"), [({}, "token has expired"), (None, "did not answer this node within 30")])
def test_kubeadm_is_not_started_without_a_signed_token_and_an_endpoint(node, kubeadm, info, message):
    kubeadm.cluster_info = info
    with pytest.raises(BallastError, match=message):
        run_join()
    assert kubeadm.documents == []


def test_a_join_that_hangs_is_ended_and_not_repeated(node, kubeadm):
    kubeadm.script = [(None, "[preflight] Pulling", None)]
    with pytest.raises(BallastError, match=r"did not finish within 30 s. Its last words:\n\[preflight\] Pulling"):
        run_join()
    assert kubeadm.ended == 1


def test_the_next_member_is_let_in_only_once_this_one_votes(node, kubeadm):
    def joins_as_a_learner():
        node.become_control_plane()
        node.state.etcd.members[0] = member(1, isLearner=True)

    lines = []
    kubeadm.script = [(joins_as_a_learner, "", 0), (None, "", 0)]
    with pytest.raises(BallastError, match="member cp1 is not a healthy voter"):
        run_join(control_plane=True, progress=lines.append)
    assert layout.NOW_VOTING not in lines
    node.state.etcd.members[0] = member(1)
    run_join(control_plane=True, progress=lines.append)
    assert layout.NOW_VOTING in lines


@pytest.mark.parametrize("run", [run_init, lambda: run_join(control_plane=True)], ids=["init", "join"])
def test_an_etcd_that_keeps_exiting_ends_kubeadm_early(node, kubeadm, run):
    def starts():
        node.become_worker()
        node.put(layout.manifest_path(ETCD), node.manifest(ETCD, crash="1"))

    kubeadm.script = [(starts, "[wait-control-plane] Waiting", None)]
    start = time.monotonic()
    with pytest.raises(BallastError, match="etcd keeps exiting"):
        run()
    assert (kubeadm.ended, time.monotonic() - start < 10) == (1, True)


def test_an_init_blames_the_endpoint_if_only_its_own_api_server_answers_and_then_resumes(node, kubeadm):
    node.statuses[ENDPOINT] = 0
    kubeadm.script = [(node.become_control_plane, "[wait-control-plane] Waiting", None), (None, "", 0)]
    with pytest.raises(BallastError, match=f"the shared endpoint {ENDPOINT} does not answer this node"):
        run_init()
    assert record.read().unfinished == "init"
    run_init()
    assert skipped(kubeadm, "InitConfiguration") == [[], ["preflight"]]


def test_starting_over_keeps_the_data_the_keys_and_what_is_not_kubeadms(control_plane):
    node = control_plane
    node.answers["cp --archive"] = lambda argv, **_options: shutil.copytree(*argv[-2:])
    node.put("/etc/kubernetes/manifests/kube-vip.yaml", "theirs")
    record.update(files={node.path("/etc/kubernetes/pki/ca.crt"): {}})
    initialise.set_aside_failed_attempt({})
    reset.forget_failed_attempt(keep_data=True)
    assert set(node.files("/etc")) == {"/etc/kubernetes/manifests/kube-vip.yaml", "/etc/kubernetes/pki/ca.crt"}
    assert {"live data", "the CA's key"} <= set(node.files(layout.SET_ASIDE_DIR).values())
    assert node.events.index("stop kubelet") < node.events.index(f"stop {API}")


def test_a_member_that_could_not_be_reached_is_refused(node, monkeypatch):
    monkeypatch.setattr(probes, "unreachable_reason", lambda address, _port: address == ADDRESS and "timed out")
    with pytest.raises(BallastError, match=rf"cannot reach cp1 at {ADDRESS}:2380 \(timed out\)"):
        enrolment.require_reachable({"cp2": "192.0.2.12", "cp1": ADDRESS})


@pytest.mark.parametrize("status", [401, 403])
def test_where_anonymous_callers_see_nothing_a_join_needs_the_ca_and_discovers_by_file(node, kubeadm, status):
    kubeadm.cluster_info = status
    with pytest.raises(BallastError, match="to no anonymous caller"):
        run_join()
    kubeadm.script = [(None, "no", 1)] * 2
    with pytest.raises(BallastError, match="kubeadm join"):
        run_join(ca="ca")
    assert kubeadm.documents[0]["JoinConfiguration"]["discovery"].keys() == {"file", "tlsBootstrapToken"}
