"""The lock and the connection, with no pipelining, keep-alives, interpreter or forks set."""

import os
import signal
import time
from pathlib import Path

import pytest

from tests.e2e.harness import LOCK_SECONDS, eventually

pytestmark = pytest.mark.full

# Holds a step on its host for as long as /run/hold exists.
SHIM = """#!/bin/sh
[ "$1" != daemon-reload ] || { touch /run/held; while [ -e /run/hold ]; do sleep 0.2; done; }
exec /usr/bin/systemctl "$@"
"""


@pytest.fixture(scope="module")
def shared(lab, build):
    with lab.stock_settings():
        yield build(workers=1)


@pytest.fixture
def cluster(shared):
    shared.set(files=[], mirrors={})
    shared.ssh("w1", "cat > /usr/local/sbin/systemctl; chmod +x /usr/local/sbin/systemctl; rm -f /run/held", stdin=SHIM)
    yield shared
    shared.ssh("w1", "rm -f /usr/local/sbin/systemctl /run/hold")


def lease(lab):
    return lab.get("lease", "kubeadm-config-lock", "--namespace=kube-system")["spec"]


def start_held(lab, **variables):
    lab.set("w1", files=[{"dest": "/etc/example.conf", "content": str(time.time()), "restart": ["kubelet"]}])
    lab.ssh("w1", "touch /run/hold")
    run = lab.start(**variables)
    run.await_(lambda: lab.holds("w1", "test -e /run/held"))
    return run


def test_a_second_run_waits_through_a_long_step_and_the_lease_is_free_at_the_end(cluster):
    first = start_held(cluster)
    held = lease(cluster)
    second = cluster.start(node_labels={"example.org/second": "yes"})
    second.await_("Waiting up to")
    renewals, deadline = set(), time.monotonic() + 1.5 * LOCK_SECONDS
    while time.monotonic() < deadline:
        now = lease(cluster)
        assert (now["holderIdentity"], now["leaseTransitions"]) == (held["holderIdentity"], held["leaseTransitions"])
        renewals.add(now["renewTime"])
        time.sleep(2)
    assert len(renewals) >= 3
    cluster.ssh("w1", "rm /run/hold")

    assert "could not be" not in first.wait().succeeded().output
    assert lease(cluster).get("holderIdentity") != held["holderIdentity"]
    second.wait().succeeded()
    assert (lease(cluster).get("holderIdentity", ""), lease(cluster)["leaseTransitions"]) == (
        "",
        held["leaseTransitions"] + 1,
    )
    cluster.converge(node_labels={})
    assert [cluster.ssh(host, "ls /home/lab/.ansible/tmp") for host in cluster.hosts] == [""] * 4


@pytest.mark.parametrize("number", [signal.SIGINT, signal.SIGKILL], ids=["interrupt", "kill"])
def test_a_run_that_is_ended_frees_the_lease(cluster, number):
    run = start_held(cluster)
    os.killpg(run.process.pid, number)
    run.wait()
    eventually(lambda: not lease(cluster).get("holderIdentity"), 15)
    cluster.ssh("w1", "rm /run/hold")
    cluster.converge()


def test_a_keeper_that_cannot_renew_is_heard(cluster):
    run = start_held(cluster)
    with cluster.firewall("cp2", "input", "tcp dport 22 reject with tcp reset"):
        run.await_("The lock could not be renewed through cp2", 100)
    cluster.ssh("w1", "rm /run/hold")
    run.wait().succeeded()
    cluster.assert_tidy()


def test_a_host_that_dies_in_mid_call_is_noticed_within_a_minute_with_the_reason(cluster):
    run = start_held(cluster)
    cluster.run("stop", "w1")
    died = time.monotonic()
    try:
        run.await_("w1: the connection is lost", 60)
        print(f"noticed after {time.monotonic() - died:.0f} s")
        outcome = run.wait(120).failed("w1 could not", "connect to host 192.0.2.101")
        print(f"ended after {time.monotonic() - died:.0f} s")
    finally:
        cluster.run("start", "w1")
    assert "UNREACHABLE" not in outcome.output and "censored" not in outcome.output
    cluster.assert_tidy()
    cluster.converge()
    cluster.assert_healthy()


def test_no_password_reaches_the_controllers_disk(cluster, tmp_path, monkeypatch):
    monkeypatch.setitem(cluster.environment, "ANSIBLE_LOCAL_TEMP", str(tmp_path))
    mirrors = {"registries": {"registry.example.org": ["https://user:hunter2hunter2@mirror.example.org"]}}
    run, seen = cluster.start(mirrors=mirrors), set()
    while run.process.poll() is None:
        for folder, _folders, names in os.walk(tmp_path):
            for path in (Path(folder, name) for name in names if "ansiballz_cache" not in folder):
                try:
                    assert b"hunter2" not in path.read_bytes(), path
                except FileNotFoundError:
                    continue
                seen.add(path.name)
    run.wait().succeeded()
    assert any(name.startswith("report") for name in seen)
    assert cluster.holds("w1", "grep -q hunter2 /etc/containerd/certs.d/registry.example.org/hosts.toml")
    cluster.converge()
