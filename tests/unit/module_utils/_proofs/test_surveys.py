import pytest
from ansible_collections.ballast.kubeadm.plugins.module_utils._base.errors import BallastError
from ansible_collections.ballast.kubeadm.plugins.module_utils._config.issuers import issuers
from ansible_collections.ballast.kubeadm.plugins.module_utils._kubelet import heartbeat
from ansible_collections.ballast.kubeadm.plugins.module_utils._proofs.applications import OwnPods
from ansible_collections.ballast.kubeadm.plugins.module_utils._proofs.errors import Tally
from ansible_collections.ballast.kubeadm.plugins.module_utils._proofs.liveness import heartbeat_seconds, is_wronged
from ansible_collections.ballast.kubeadm.plugins.module_utils._proofs.proof import Proving, Stance
from ansible_collections.ballast.kubeadm.plugins.module_utils._proofs.survey import Survey
from hypothesis import given
from hypothesis import strategies as st

STATES = st.dictionaries(st.sampled_from("abcd"), st.booleans())


class Things(Survey):
    name = "applications"
    patience = 0

    def __init__(self, state, judges_new=False):
        super().__init__()
        self.state, self.judges_new = state, judges_new

    def look(self):
        return {key: "" if works else f"{key} is down" for key, works in self.state.items()}


def holds(proof):
    try:
        proof.attempt()
    except BallastError:
        return False
    return True


@given(STATES, STATES, st.booleans(), st.booleans())
def test_a_survey_fails_just_for_what_the_change_broke_after_a_kill_too(before, after, judges_new, is_killed):
    proof = Things(before, judges_new)
    notes = Proving([proof], (), print).record()
    if is_killed:
        proof = Things(after, judges_new)
        assert sorted(Proving([proof], (), print, Stance.URGENT).record(notes)) == sorted(notes)
    proof.state = after
    broken = [key for key, works in after.items() if not works and before.get(key, judges_new)]
    assert holds(proof) == (not broken)


def pod(ready=True, restarts=0, started="2020-01-01T00:00:00Z", ended=None, **metadata):
    container = {"restartCount": restarts, "state": {"running": {"startedAt": started}}}
    container["lastState"] = {"terminated": {"finishedAt": ended}}
    return {
        "metadata": {"uid": "1", "namespace": "shop", "name": "web", **metadata},
        "spec": {"restartPolicy": "Always"},
        "status": {"conditions": [{"type": "Ready", "status": str(ready)}], "containerStatuses": [container]},
    }


NOW = "2999-01-01T00:00:00Z"


@pytest.mark.parametrize(
    ("looks", "stays"),
    [
        ([pod(), pod()], True),
        ([pod(), pod(ready=False)], False),
        ([pod(ready=False), pod(ready=False)], True),
        ([pod(restarts=5, ended=NOW), pod(ready=False)], True),
        ([pod(), pod(ready=False, deletionTimestamp=NOW)], True),
        ([pod(), pod(ready=False, uid="2")], True),
        ([pod(), pod(restarts=1, started=NOW)], False),
        ([pod(), pod(restarts=1), pod(restarts=2)], True),
        ([pod(), pod(), pod(restarts=2)], False),
    ],
)
def test_a_nodes_pods_are_judged_only_if_they_were_well_and_are_meant_to_stay(monkeypatch, looks, stays):
    proof, found = OwnPods(), iter(looks)
    monkeypatch.setattr(heartbeat, "own_pods", lambda: [next(found)])
    proof.record()
    assert all(holds(proof) for _look in looks[1:]) == stays


def test_an_issuer_means_the_same_in_flags_and_in_the_file():
    url = "https://login.example.org"
    flags = {"issuer-url": url, "client-id": "k8s", "groups-claim": "teams", "required-claim": "org=shop"}
    mappings = {"username": {"claim": "sub", "prefix": f"{url}#"}, "groups": {"claim": "teams", "prefix": ""}}
    entry = {"issuer": {"url": url, "audiences": ["k8s"]}, "claimMappings": mappings}
    entry["claimValidationRules"] = [{"claim": "org", "requiredValue": "shop"}]
    (old,), (new,) = (
        issuers({f"oidc-{name}": value for name, value in flags.items()}, None),
        issuers({}, {"jwt": [entry]}),
    )
    assert (old.url, old.audiences, old.user, old.groups, old.rules) == (
        url,
        new.audiences,
        new.user,
        new.groups,
        new.rules,
    )
    assert set(old.algorithms) < set(new.algorithms)
    assert issuers({}, {"anonymous": {"enabled": False}}) == []


@pytest.mark.parametrize(
    ("kubelet", "seconds"),
    [
        ({"nodeStatusUpdateFrequency": "0s"}, 10),
        ({"nodeLeaseDurationSeconds": 400}, 100),
        ({"nodeLeaseDurationSeconds": 400, "nodeStatusUpdateFrequency": "4s"}, 4),
        ({"nodeStatusUpdateFrequency": "4s", "nodeStatusReportFrequency": "1m"}, 10),
    ],
)
def test_a_kubelet_shows_that_it_lives_by_its_lease_or_its_status(kubelet, seconds):
    assert heartbeat_seconds(kubelet) == seconds


def test_an_error_rate_counts_only_if_it_is_far_above_the_usual_one():
    page = """apiserver_request_total{code="200",verb="GET"} 9e+02
apiserver_request_total{code="404",verb="GET"} 70
apiserver_request_total{code="429",verb="GET"} 10
apiserver_request_total{code="503",verb="GET"} 15
authentication_attempts{result="error"} 5
authentication_attempts{result="success"} 995
"""
    usual = Tally.of(page)
    assert usual == (30, 1000)
    assert [Tally(*each).is_worse_than(usual) for each in ((5, 10), (50, 1000), (200, 1000))] == [False, False, True]


@pytest.mark.parametrize(
    ("status", "renewed", "duration", "expected"),
    [
        pytest.param("Unknown", "00:55", 40, True, id="five seconds after a heartbeat"),
        pytest.param("Unknown", "00:10", 400, True, id="a slow kubelet, within its period"),
        pytest.param("Unknown", "00:10", 40, False, id="really dead"),
        pytest.param("Unknown", "01:30", 40, False, id="back from an outage"),
        pytest.param("True", "00:55", 40, False, id="just Ready"),
    ],
)
def test_a_node_is_wronged_only_if_its_heartbeat_was_not_overdue(status, renewed, duration, expected):
    node = {
        "status": {"conditions": [{"type": "Ready", "status": status, "lastTransitionTime": "2030-01-01T00:01:00Z"}]}
    }
    lease = {"spec": {"renewTime": f"2030-01-01T00:{renewed}.123456Z", "leaseDurationSeconds": duration}}
    assert is_wronged(node, lease) is expected
    assert not is_wronged(node, None)
