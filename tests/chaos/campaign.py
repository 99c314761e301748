"""One round: an operation, a fault at a point in it, the same playbook again, and the checks."""

import json
import time
from contextlib import ExitStack, suppress

from tests.chaos import disks, faults, history, operations
from tests.chaos.points import POINTS, Trap
from tests.chaos.witness import GRACE, Witness
from tests.e2e.harness import LOCK_SECONDS, address, eventually

# A fault lasts until the run has ended, or this long. That outlasts the run's patience with SSH and with a gate.
HOLD_SECONDS = 55
# These begin or end with no member running, by design.
_WITH_AN_OUTAGE = ("build", "restore", "reset")


def _strike(lab, round_, start):
    """Returns how the run ended."""
    trap, run = Trap(lab, POINTS[round_.operation][round_.point]), start()
    try:
        trap.spring(run, round_.passing)
        others = [host for host in lab.control_planes if host != trap.host]
        victim = others[round_.variant % len(others)] if round_.elsewhere else trap.host
        print(f"  held on {trap.host}, and aimed at {victim}", flush=True)
        with getattr(faults, round_.fault)(faults.Target(lab, victim, trap.pid, run, start)):
            time.sleep(GRACE if round_.elsewhere else 0)
            trap.release()
            deadline = time.monotonic() + HOLD_SECONDS
            eventually(lambda: run.process.poll() is not None or time.monotonic() > deadline)
    except BaseException:
        trap.release()
        if run.process.poll() is None:
            run.kill()
        raise
    ended = run.wait()
    assert "Traceback" not in ended.output and "Unexpected" not in ended.output, ended.output[-6000:]
    return ended


def _await_what_heals_by_itself(lab):
    """As a person would, before running again. What is still broken after a minute is the playbook's to mend."""

    def is_quiet(host):
        ready = f"curl -fsk -m2 https://{address(host)}:6443/readyz && curl -fs -m2 http://127.0.0.1:2381/health"
        return lab.holds(host, f"test ! -e /etc/kubernetes/manifests/kube-apiserver.yaml || ({ready})")

    with suppress(AssertionError):
        eventually(lambda: all(map(is_quiet, lab.control_planes)), 60, every=1)


def play_round(lab, ledger, round_):
    """Returns whether the fault stopped the run. There is no `ledger` while the cluster is built or reset."""
    job, witness = getattr(operations, round_.operation)(lab, round_, ledger), Witness(lab)
    has_outage = round_.operation in _WITH_AN_OUTAGE

    def start():
        return lab.start(job.playbook, *job.options, **job.variables)

    with ExitStack() as watchers:
        if ledger:
            watchers.enter_context(ledger.writing())
            watchers.enter_context(witness.watching())
        struck = _strike(lab, round_, start)
        lapses = time.monotonic() + LOCK_SECONDS * (round_.fault == "lose_controller")
        print(f"  that run ended with status {struck.status} after {struck.seconds:.0f} s", flush=True)
        assert has_outage or not witness.violations, witness.violations
        _await_what_heals_by_itself(lab)
        job.before_next_run()
        again = start().wait()
        print(f"  the next made {again.changed} changes in {again.seconds:.0f} s", flush=True)
        again.failed(job.failure) if job.failure else again.succeeded()
        if ledger:
            ledger.await_writes()
    # A run with nothing to do frees a dead run's lock only once it has expired. Until then it might be alive.
    time.sleep(max(lapses - time.monotonic(), 0))
    if not has_outage:
        _assert_well_behaved(ledger, witness)
    job.verify()
    last = lab.converge() if job.repeats else start().wait().succeeded()
    assert last.changed == 0, last.output[-6000:]
    for host in job.leaving:
        disks.take_away(lab, [host])
        lab.forget(host)
    if ledger:
        _assert_sound(lab, ledger)
    return struck.status != 0 and (not job.failure or job.failure not in struck.words)


def _assert_well_behaved(ledger, witness):
    assert not witness.violations, witness.violations
    assert not (found := history.watch_faults(ledger.writes, ledger.events)), found[:10]
    fewest = history.fewest_writes(ledger.writes, witness.quorum_times)
    print(f"  {len(ledger.writes)} writes, and at least {fewest} in {history.WINDOW_SECONDS} s with a quorum")
    assert fewest is not None, "the round never had a quorum for long enough"
    assert fewest >= history.LEAST_WRITES


def _assert_sound(lab, ledger):
    lab.assert_healthy(lab.control_planes)
    headers = [status["header"] for status in lab.etcd_statuses()]
    assert len({header["cluster_id"] for header in headers}) == 1
    question = f"endpoint hashkv --cluster --rev={min(header['revision'] for header in headers)} -w json"

    def hashes():
        answers = [each["HashKV"] for each in json.loads(lab.etcdctl(question, host=lab.control_planes[0]))]
        is_comparable = len({answer.get("compact_revision") for answer in answers}) == 1
        return is_comparable and [answer["hash"] for answer in answers]

    found = eventually(hashes, 10)
    assert found == found[:1] * 3, f"the members' hashes differ: {found}"
    ledger.assert_nothing_lost()
