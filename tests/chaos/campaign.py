"""One round: an operation, a fault, the same playbook again, and the checks."""

import json
import re
import time
from contextlib import nullcontext, suppress

from tests.chaos import faults, operations
from tests.chaos.witness import Witness
from tests.e2e.harness import LOCK_SECONDS, address, eventually


def _await_moment(run, round_):
    """Returns the step, and the host that it runs on."""
    run.await_(r"Step 1/\d+ ")
    total = int(re.search(r"Step 1/(\d+) ", run.output)[1])
    number = int(round_.moment * total) + 1
    run.await_(rf"Step {number}/{total} ", 1200)
    # A short step must not let the whole run slip by.
    deadline = time.monotonic() + round_.delay
    eventually(lambda: time.monotonic() > deadline or f"Step {max(total, 2)}/{total} " in run.output, every=0.05)
    host, title = re.search(rf"Step {number}/{total} (\S+): (.*)", run.output).groups()
    return f"step {number}/{total} ({title})", [host]


def _victim(lab, round_, actors):
    candidates = lab.control_planes if round_.fault == "partition" else lab.hosts
    aimed = [host for host in actors if host in candidates and round_.victim is None]
    return aimed[0] if aimed else candidates[(round_.victim or 0) % len(candidates)]


def _await_what_heals_by_itself(lab):
    """As a person would, before running again. What is still broken after a minute is the playbook's to mend."""

    def is_quiet(host):
        ready = f"curl -fsk -m2 https://{address(host)}:6443/readyz && curl -fs -m2 http://127.0.0.1:2381/health"
        return lab.holds(host, f"test ! -e /etc/kubernetes/manifests/kube-apiserver.yaml || ({ready})")

    with suppress(AssertionError):
        eventually(lambda: all(map(is_quiet, lab.control_planes)), 60, every=1)


def _await_lapse_of_a_killed_run(lab):
    """A run with nothing to do frees a dead run's lock only once it has expired. Until then it might be alive."""
    if lab.get("lease", "kubeadm-config-lock", "--namespace=kube-system")["spec"].get("holderIdentity"):
        time.sleep(LOCK_SECONDS)


def play_round(lab, ledger, round_):
    job = getattr(operations, round_.operation)(lab, round_, ledger)
    ledger.follow_inventory()

    def start():
        return lab.start(job.playbook, **job.variables)

    with Witness(lab) as witness, faults.small_disks(lab) if round_.fault == "full_disk" else nullcontext():
        run = start()
        moment, actors = _await_moment(run, round_)
        victim = _victim(lab, round_, actors)
        print(f"  {round_.fault} at {moment}, aimed at {victim}", flush=True)
        with getattr(faults, round_.fault)(lab, victim, round_, run, start):
            deadline = time.monotonic() + round_.hold
            eventually(lambda: run.process.poll() is not None or time.monotonic() > deadline)
        faulted = run.wait()
        assert "Traceback" not in faulted.output and "Unexpected" not in faulted.output, faulted.output[-6000:]
        print(f"  that run ended with status {faulted.status} after {faulted.seconds:.0f} s", flush=True)
        # A restore stops every member, by design.
        assert job.playbook == "restore" or not witness.violations, witness.violations
        _await_what_heals_by_itself(lab)
        job.before_last_run()
        again = start().wait().succeeded()
        print(f"  the next made {again.changed} changes in {again.seconds:.0f} s", flush=True)
    assert job.playbook == "restore" or not witness.violations, witness.violations
    job.verify()
    if round_.kills_lock_keeper:
        _await_lapse_of_a_killed_run(lab)
    # Whoever runs a restore again asks for another, so there the cluster playbook must find nothing to do.
    last = lab.converge() if job.playbook == "restore" else start().wait().succeeded()
    assert last.changed == 0, last.output[-6000:]
    for host in job.leaving:
        lab.run("stop", host)
        lab.forget(host)
    ledger.follow_inventory()
    _assert_sound(lab, ledger)


def _assert_sound(lab, ledger):
    lab.assert_healthy(lab.control_planes)
    statuses = json.loads(lab.etcdctl("endpoint status --cluster -w json", host=lab.control_planes[0]))
    assert len({status["Status"]["header"]["cluster_id"] for status in statuses}) == 1
    ledger.assert_nothing_lost()
