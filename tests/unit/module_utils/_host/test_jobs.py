"""Steps that outlive their connection. The jobs are real detached processes, in a temporary folder."""

import os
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


@pytest.fixture
def inline(node, monkeypatch):
    """Runs a job in this process."""

    def spawn(state_path, alive_path, work, shared):
        node.put(alive_path, "")
        jobs._perform(state_path, work, shared)

    monkeypatch.setattr(jobs, "_spawn", spawn)
    return lambda work, **terms: jobs.start_or_attach(f"{jobs.RUN_DIR}/job-a", work, **terms)


@pytest.mark.parametrize(
    ("error", "message"),
    [
        (BallastError("Refused."), r"^Refused\.$"),
        (OSError("Disk full"), "Disk full. Fix that on the host"),
        (KeyError("abcdef.0123456789abcdef"), r"Unexpected KeyError\('\[redacted\]'\)"),
    ],
)
def test_a_steps_failure_reaches_its_caller_without_secrets(inline, error, message):
    def work(_progress):
        raise error

    with pytest.raises(BallastError, match=message) as failure:
        inline(work)
    assert "0123456789" not in str(failure.value.details)


def test_a_step_that_was_killed_is_not_taken_for_done(node, inline):
    node.put(f"{jobs.RUN_DIR}/job-a.alive", "")
    with pytest.raises(BallastError, match="process was killed"):
        inline(lambda _progress: {})


def test_a_full_disk_does_not_stop_a_step_at_a_line_of_progress(node, inline):
    def work(progress):
        node.full.add(jobs.RUN_DIR)
        progress("half way")
        node.full.clear()
        return {"done": True}

    assert inline(work) == {"done": True, "progress": ["half way"]}


def test_steps_that_share_the_host_run_side_by_side_and_make_it_busy(inline):
    assert inline(lambda _progress: {"busy": jobs.is_busy()}, shared=True)["busy"]
    with jobs.exclusive(jobs._STEP_LOCK, shared=True):
        assert inline(lambda _progress: {}, shared=True) == {"progress": []}
    assert not jobs.is_busy()


def test_answers_that_nobody_fetched_are_forgotten_after_a_day(node, inline):
    node.put(f"{jobs.RUN_DIR}/job-recent.json", "")
    os.utime(node.put(f"{jobs.RUN_DIR}/job-old.json", ""), (0, time.time() - 25 * 3600))
    inline(lambda _progress: {})
    assert system.list_dir(jobs.RUN_DIR) == ["job-recent.json", "step.lock"]
