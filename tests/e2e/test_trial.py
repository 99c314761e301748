"""Into a trial, back, in again and on to the end, and then a patch release back. In order, on one cluster.

Each test can run alone on a kept lab. Those before the point of no return need one that has not passed it.
"""

import json
import re
import time
from contextlib import contextmanager

import pytest

from tests.chaos.ledger import Ledger
from tests.e2e.harness import (
    CONTROL_PLANES,
    LOCAL_ENDPOINT,
    PASSPHRASE,
    STEP_PROCESS,
    TOOLBOX,
    assert_no_failure,
    eventually,
    flag,
    newest,
    resource,
)
from tests.e2e.test_upgrade import IN_MID_SWAP, assert_runs, running_versions

pytestmark = pytest.mark.full
OLD, NEW, EARLIER_PATCH = "1.33.4", "1.34.3", "1.34.0"
TRIED = ("kube-apiserver", "kube-controller-manager", "kube-scheduler")
TRIAL, BACK = {"version": NEW, "upgrade_trial": True}, {"version": OLD, "upgrade_trial": True}


@pytest.fixture(scope="module")
def cluster(build):
    return build(versions=(OLD, EARLIER_PATCH, NEW))


@pytest.fixture(scope="module")
def ledger(cluster):
    return Ledger(cluster, first=int(time.time()) * 100)


@contextmanager
def under_writes(lab, ledger):
    """No write through the endpoint fails, and none that any API server has ever acknowledged is lost."""
    with ledger.writing(), lab.probe("w1", LOCAL_ENDPOINT) as report:
        yield
    assert len(ledger.writes) > 20
    ledger.assert_nothing_lost()
    assert_no_failure(report)


def served(lab, host):
    found = json.loads(lab.ssh(host, "curl -sSk https://127.0.0.1:6443/version"))
    return found["gitVersion"].removeprefix("v"), found["emulationMinor"]


def emulating(lab):
    lines = {host: lab.processes(host).get("kube-apiserver", (0, ""))[1] for host in CONTROL_PLANES}
    return {host for host, line in lines.items() if "--emulated-version=1.33" in line}


def assert_stage(lab, version):
    """The three components run `version` and act as 1.33. All else is old."""
    for host in lab.hosts:
        tried = dict.fromkeys(TRIED if host in CONTROL_PLANES else (), version)
        wanted = {"kubelet": OLD, "kube-proxy": OLD, **tried}
        eventually(lambda host=host, wanted=wanted: running_versions(lab, host) == wanted)
    for host in CONTROL_PLANES:
        assert served(lab, host) == (version, "33")
        processes = lab.processes(host)
        assert ["--emulated-version=1.33" in processes[name][1] for name in TRIED] == [version == NEW] * 3
    assert f"kubernetesVersion: v{OLD}" in lab.stored()
    assert ('"trial"' in lab.stored("ballast-state", "state")) == (version == NEW)
    lab.assert_healthy()


def start_from(lab, inventory):
    """Costs no run, unless the test before has failed or was left out."""
    lab.set(**inventory)
    if len(emulating(lab)) != (3 if inventory is TRIAL else 0):
        lab.converge()


def kill_in_mid_swap(lab, title, *, turn, step_too=False):
    """Kill a run while the node of this turn has no API server. Unless killed too, its step ends by itself."""
    run = lab.start()

    def hosts():
        return list(dict.fromkeys(re.findall(rf"Step \d+/\d+ (cp\d): {title}", run.output)))

    run.await_(lambda: len(hosts()) >= turn)
    host = hosts()[turn - 1]
    end = f"kill -KILL {STEP_PROCESS}" if step_too else "true"
    lab.ssh(host, f"for i in $(seq 2400); do {IN_MID_SWAP} && {{ {end}; exit; }}; sleep 0.05; done; false")
    run.kill()
    eventually(lambda: not lab.holds(host, f'test -n "{STEP_PROCESS}"'), 240)


def stateful_set(name):
    labels = {"app": name}
    pod = {"containers": [{"name": "idle", "image": TOOLBOX, "command": ["sleep", "9999"]}]}
    template = {"metadata": {"labels": labels}, "spec": {**pod, "terminationGracePeriodSeconds": 1}}
    return resource("apps/v1", "StatefulSet", name, spec={"selector": {"matchLabels": labels}, "template": template})


def test_a_run_that_is_killed_on_the_way_in_resumes(cluster, ledger):
    start_from(cluster, BACK)
    cluster.apply(stateful_set("before"))
    staying = {key: pid for key, pid in cluster.pids().items() if key[1] not in TRIED}
    cluster.set(**TRIAL)

    with under_writes(cluster, ledger):
        kill_in_mid_swap(cluster, "try 1.34.3", turn=2, step_too=True)
        assert len(emulating(cluster)) == 1
        cluster.converge()
        assert_stage(cluster, NEW)

    assert not cluster.restarted_since(staying)


def test_so_does_one_on_the_way_back_and_it_names_the_stateful_set(cluster, ledger):
    start_from(cluster, TRIAL)
    cluster.kubectl("delete", "statefulset/during", "--ignore-not-found")
    cluster.apply(stateful_set("during"))
    cluster.kubectl("rollout", "status", "statefulset/during", "--timeout=90s")
    cluster.set(**BACK)
    plan = cluster.check()

    with under_writes(cluster, ledger):
        kill_in_mid_swap(cluster, "go back", turn=2)
        assert len(emulating(cluster)) == 1
        cluster.converge()
        assert_stage(cluster, OLD)

    cluster.kubectl("delete", "statefulsets", "--all")
    plan.succeeded().says("in the trial: default/during.")


def test_a_failure_on_the_second_node_of_a_plain_upgrade_takes_the_first_back(cluster, ledger):
    start_from(cluster, BACK)
    image, ctr = f"registry.k8s.io/kube-apiserver:v{NEW}", "ctr -n k8s.io images"
    cluster.ssh("cp2", f"{ctr} tag --force registry.k8s.io/kube-scheduler:v{OLD} {image}")
    before = cluster.pids()

    try:
        with under_writes(cluster, ledger):
            outcome = cluster.play(version=NEW, upgrade_trial=False)
    finally:
        cluster.ssh("cp2", f"{ctr} remove {image}")

    assert_stage(cluster, OLD)
    outcome.failed("The change was undone", "the point of no return", f"cp1: go back to {OLD}")
    assert {host for host, name in cluster.restarted_since(before) if name == "kube-apiserver"} == {"cp1", "cp2"}


def test_an_owner_may_change_their_mind_halfway_and_then_again(cluster, ledger):
    start_from(cluster, BACK)
    cluster.set(**TRIAL)

    with under_writes(cluster, ledger):
        kill_in_mid_swap(cluster, "try 1.34.3", turn=1)
        assert len(emulating(cluster)) == 1
        cluster.converge(version=OLD)
        assert not emulating(cluster)
        cluster.converge()
        assert_stage(cluster, NEW)


def test_a_worker_joins_and_a_flag_lands_in_the_trial(cluster, ledger):
    start_from(cluster, TRIAL)
    if "w3" not in cluster.hosts:
        cluster.run("add", "w3")
    cluster.set(cluster_configuration=flag("apiServer", event_ttl="2h"))

    with under_writes(cluster, ledger):
        cluster.converge()
        assert_stage(cluster, NEW)

    assert all("--event-ttl=2h" in cluster.command_line(host, "kube-apiserver") for host in CONTROL_PLANES)


def test_a_second_run_does_nothing_and_status_names_both_ways_out(cluster):
    start_from(cluster, TRIAL)
    cluster.assert_settled()
    cluster.play("status").succeeded().says(
        f"A trial of {NEW} is on since 20", f"with kubeadm_version {OLD}", "without kubeadm_upgrade_trial"
    )


def test_a_backup_from_the_trial_restores_into_the_trial(cluster, ledger, tmp_path):
    start_from(cluster, TRIAL)
    secret = {"backup_passphrase": PASSPHRASE}
    cluster.play("backup", backup_dir=str(tmp_path / "backups"), **secret).succeeded()
    cluster.apply(resource("v1", "ConfigMap", "after"))

    saved = str(newest(tmp_path / "backups"))
    cluster.play("restore", restore_from=saved, confirm=cluster.confirmation(), **secret).succeeded()

    assert_stage(cluster, NEW)
    assert "after" not in {item["metadata"]["name"] for item in cluster.get("configmaps")["items"]}
    ledger.assert_nothing_lost()


def test_going_on_ends_the_trial_and_the_upgrade(cluster, ledger):
    cluster.set(version=NEW, upgrade_trial=None)

    with under_writes(cluster, ledger):
        outcome = cluster.converge()
        assert_runs(cluster, NEW)

    assert {served(cluster, host) for host in CONTROL_PLANES} == {(NEW, "34")}
    assert not any("emulat" in cluster.command_line(host, name) for host in CONTROL_PLANES for name in TRIED)
    assert '"trial"' not in cluster.stored("ballast-state", "state")
    outcome.says("the point of no return")


def test_the_patch_release_is_taken_back(cluster, ledger):
    cluster.set(version=EARLIER_PATCH, upgrade_trial=None)

    with under_writes(cluster, ledger):
        cluster.converge().says(f"w1: downgrade the kubelet from {NEW} to {EARLIER_PATCH}")
        assert_runs(cluster, EARLIER_PATCH)

    assert {served(cluster, host) for host in CONTROL_PLANES} == {(EARLIER_PATCH, "34")}
    cluster.assert_settled()
