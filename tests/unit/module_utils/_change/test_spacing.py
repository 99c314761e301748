"""When an API server must wait for its next restart."""

import pytest
from ansible_collections.ballast.kubeadm.plugins.module_utils._change.spacing import at_risk

API, MANAGER, SCHEDULER = "kube-apiserver", "kube-controller-manager", "kube-scheduler"
A_MINUTE_AGO = {API: 60, MANAGER: 9000, SCHEDULER: 9000}


@pytest.mark.parametrize(
    ("ages", "restart", "expected"),
    [
        pytest.param(A_MINUTE_AGO, {API}, [MANAGER, SCHEDULER], id="restarted a minute ago"),
        pytest.param({**A_MINUTE_AGO, API: 200}, {API}, [], id="restarted long ago"),
        pytest.param({API: 60, MANAGER: 63, SCHEDULER: 63}, {API}, [], id="a new node"),
        pytest.param({API: 60, MANAGER: 50, SCHEDULER: 50}, {API}, [], id="all restarted"),
        pytest.param(A_MINUTE_AGO, {API, MANAGER, SCHEDULER}, [], id="all will restart"),
        pytest.param({**A_MINUTE_AGO, MANAGER: 50}, {API, MANAGER}, [SCHEDULER], id="a key's next phase"),
        pytest.param(A_MINUTE_AGO, {SCHEDULER}, [], id="the API server stays"),
        pytest.param({MANAGER: 9000}, {API}, [], id="the API server is down"),
        pytest.param({API: 60}, {API}, [], id="the others are down"),
    ],
)
def test_only_a_restart_that_a_staying_watcher_has_just_seen_holds_the_next(ages, restart, expected):
    assert at_risk(10_000, {pod: 10_000 - age for pod, age in ages.items()}, restart) == expected
