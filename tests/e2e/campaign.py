"""Changes that were made up without sight of the proofs. `make campaign` runs them."""

import threading
from contextlib import contextmanager
from pathlib import Path

import pytest
import yaml
from ansible_collections.ballast.kubeadm.plugins.module_utils._base.layout import PROOFS
from ansible_collections.ballast.kubeadm.plugins.module_utils._config.merge import merge_patch

from tests.e2e import effects, shop
from tests.e2e.harness import LOCAL_ENDPOINT, TOOLBOX, eventually

# One of these exits by itself when it loses its lease, as when one of two etcd members restarts.
ELECTED = ("kube-controller-manager", "kube-scheduler")
CHANGES = yaml.safe_load(Path(__file__).with_suffix(".yml").read_text())


USUAL = {"prune_manifests": True, **effects.CLEARED, "manifests": [], **shop.VARIABLES}
HARMFUL = {**CHANGES["known"], **CHANGES["harmful"]}


@pytest.fixture(scope="module")
def cluster(build):
    lab = build(shop.prepare, control_planes=2, workers=1)
    lab.set(**USUAL)
    return shop.open_for_business(lab)


@pytest.mark.parametrize("name", HARMFUL)
def test_a_harmful_change_does_not_get_past_its_first_node(cluster, name):
    before, pids = effects.state(cluster), cluster.pids()
    outcome = cluster.play(**merge_patch(USUAL, HARMFUL[name]))
    touched = {host for host, program in cluster.restarted_since(pids) if program not in ELECTED}
    is_back = effects.state(cluster) == before
    print(f"{name}: {outcome.seconds:.0f} s, touched {touched}: {outcome.words.partition('ERROR]')[2][:700]}")
    if not (outcome.status and is_back):
        cluster.converge(waive_proofs=list(PROOFS))
    eventually(lambda: not shop.faults(cluster))
    outcome.failed()
    assert is_back and len(touched) <= 1


@contextmanager
def busy(lab):
    """Pods roll, start, end and crash on every node, and a client writes."""
    done, rounds = threading.Event(), []
    anywhere = '--overrides={"spec": {"tolerations": [{"operator": "Exists"}], "terminationGracePeriodSeconds": 0}}'

    def churn():
        while not done.wait(5):
            lab.attempt("kubectl", "rollout", "restart", "deployment/rolling")
            lab.attempt("kubectl", "delete", "pod", f"job-{len(rounds) - 2}", "--wait=false")
            run = ("run", f"job-{len(rounds)}", f"--image={TOOLBOX}", "--restart=Never", anywhere)
            rounds.append(lab.attempt("kubectl", *run, "--", "sh", "-c", f"sleep 3; exit {len(rounds) % 2}").returncode)

    lab.deploy("rolling", replicas=2)
    lab.attempt("kubectl", "run", "crashing", f"--image={TOOLBOX}", anywhere, "--", "false")
    thread = threading.Thread(target=churn)
    thread.start()
    try:
        with lab.probe("w1", LOCAL_ENDPOINT):
            yield
    finally:
        done.set()
        thread.join()
    print(f"{rounds.count(0)} pods came and went")
    assert rounds.count(0) > 50


def proof_seconds(lab):
    """For each host, by its own account of its latest step with proofs."""
    latest = "grep -hoP 'held, and took \\K[0-9.]+' $(ls -tr /run/ballast/job-*.json) | tail -1; rm /run/ballast/job-*"
    return {host: lab.ssh(host, f"{{ {latest}; }} 2>/dev/null </dev/null; true") for host in lab.hosts}


def test_twenty_harmless_changes_in_a_row_all_land_on_a_busy_cluster(cluster):
    variables = USUAL
    with busy(cluster):
        for name, change in CHANGES["harmless"].items():
            variables = merge_patch(variables, change)
            cluster.set(**variables)
            outcome = cluster.converge()
            print(
                f"{name}: {outcome.seconds:.0f} s, {outcome.output.count('Proof ')} warnings, {proof_seconds(cluster)}"
            )
            assert outcome.changed
    cluster.assert_settled()
    assert not effects.leftovers(cluster)
