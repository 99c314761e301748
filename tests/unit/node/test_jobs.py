"""Steps that outlive their connection. The jobs are real detached processes, in a temporary folder."""

import time

import pytest
from ansible_collections.ballast.kubeadm.plugins.module_utils._base.errors import BallastError
from ansible_collections.ballast.kubeadm.plugins.module_utils._base.waiting import wait_until
from ansible_collections.ballast.kubeadm.plugins.module_utils._host import jobs, system


@pytest.fixture
def call(tmp_path, monkeypatch):
    """Calls a job that counts its runs, and does not end while `hold` exists."""
    monkeypatch.setattr(jobs, "RUN_DIR", str(tmp_path))
    monkeypatch.setattr(jobs, "_STEP_LOCK", str(tmp_path / "step.lock"))

    def work(progress):
        with (tmp_path / "runs").open("a") as runs:
            runs.write("x")
        progress("half way")
        wait_until(lambda: not (tmp_path / "hold").exists(), 20, every=0.02)
        return {"runs": len((tmp_path / "runs").read_text())}

    return lambda **terms: jobs.start_or_attach(str(tmp_path / "job-a"), work, **terms)


def test_a_step_whose_answer_was_lost_is_not_done_again(call):
    assert [call(age=age)["runs"] for age in (0, 1)] == [1, 1]


def test_without_an_age_a_name_can_be_used_again(call):
    assert [call()["runs"] for _call in range(2)] == [1, 2]


def test_a_host_that_has_restarted_since_refuses_the_step(call, tmp_path):
    with pytest.raises(BallastError, match="has restarted since this step began"):
        call(age=time.time() - system.started_at(1) + 60)
    assert not (tmp_path / "runs").exists()


def test_a_caller_can_leave_at_a_line_of_progress_and_come_back_for_the_end(call, tmp_path):
    (tmp_path / "hold").touch()
    assert call(until="half way", age=0) == {"pending": True, "progress": ["half way"]}
    (tmp_path / "hold").unlink()
    assert call(age=1)["runs"] == 1
