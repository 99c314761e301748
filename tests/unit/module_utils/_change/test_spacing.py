"""When an API server must wait for its next restart."""

import pytest
from ansible_collections.ballast.kubeadm.plugins.module_utils._change.spacing import seconds_to_wait


@pytest.mark.parametrize(
    ("server_age", "manager_age", "expected"),
    [
        pytest.param(60, 9000, 120, id="restarted a minute ago"),
        pytest.param(200, 9000, 0, id="restarted long ago"),
        pytest.param(60, 63, 0, id="a new node"),
        pytest.param(60, 50, 0, id="both restarted"),
    ],
)
def test_only_a_restart_that_the_controller_manager_has_just_seen_holds_the_next(server_age, manager_age, expected):
    assert seconds_to_wait(10_000, 10_000 - server_age, 10_000 - manager_age) == expected
