"""Each fault is in force inside its `with`, and first shows that it is. The step is still held then."""

import time
from collections.abc import Callable
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass

from tests.chaos import disks, slow_link
from tests.e2e.harness import BLACKOUT, Lab, Run, address, eventually

_DELAY_SECONDS = 0.15


@dataclass
class Target:
    lab: Lab
    host: str
    # The held step's process, on its host.
    step: int
    run: Run
    # Begins another run of the same playbook.
    start: Callable[[], Run]


def _connects(lab, host, place):
    return lab.holds(host, f"timeout 2 bash -c '</dev/tcp/{place.replace(':', '/')}'")


def _seconds_to_a_peer(target):
    """None if it gets no connection."""
    began, peer = time.monotonic(), next(host for host in target.lab.hosts if host != target.host)
    return time.monotonic() - began if _connects(target.lab, target.host, f"{address(peer)}:22") else None


@contextmanager
def kill(target):
    """The lock's keepers outlive the playbook, and free the lock."""
    assert target.run.kill().status
    yield


@contextmanager
def lose_controller(target):
    assert target.run.kill(everything=True).status
    yield


@contextmanager
def crash(target):
    """Of the step itself, with all that it has started."""
    target.lab.ssh(target.host, f"kill -KILL -- -{target.step}")
    yield


@contextmanager
def ssh_cut(target):
    with target.lab.firewall(target.host, "input", "tcp dport 22 reject with tcp reset"):
        assert not _connects(target.lab, target.host, "127.0.0.1:22")
        yield


@contextmanager
def plug(target):
    target.lab.run("stop", target.host)
    assert not target.lab.holds(target.host, "true")
    yield
    target.lab.run("start", target.host)


@contextmanager
def partition(target):
    """From the other nodes, while the controller still reaches it."""
    lab, others = target.lab, "{ 192.0.2.2-192.0.2.254 }"
    with (
        lab.firewall(target.host, "input", f"iif eth0 ip saddr {others} drop"),
        lab.firewall(target.host, "output", f"oif eth0 ip daddr {others} drop"),
    ):
        assert _seconds_to_a_peer(target) is None
        yield


@contextmanager
def blackout(target):
    with ExitStack() as stack:
        for host in target.lab.hosts:
            stack.enter_context(target.lab.firewall(host, "output", BLACKOUT))
        assert not _connects(target.lab, target.host, "127.0.0.1:7443")
        # Behind a virtual IP a worker refuses that call anyway.
        assert "counter packets 0 " not in target.lab.ssh(target.host, "nft list table inet test_output")
        yield


@contextmanager
def delay(target):
    with slow_link.delayed(target.lab, target.host, _DELAY_SECONDS):
        assert eventually(lambda: _seconds_to_a_peer(target), 10) > 2 * _DELAY_SECONDS
        yield


@contextmanager
def freeze(target):
    """Its etcd, or the next best thing that runs."""
    pid = target.lab.ssh(target.host, "pgrep -xo etcd || pgrep -xo kubelet || pgrep -xo containerd")
    target.lab.ssh(target.host, f"kill -STOP {pid}")
    eventually(lambda: target.lab.ssh(target.host, f"ps -o state= -p {pid}") == "T", 5)
    yield
    target.lab.attempt("ssh", target.host, f"kill -CONT {pid}")


@contextmanager
def full_root(target):
    with disks.full(target.lab, target.host):
        assert "No space left" in target.lab.attempt("ssh", target.host, "head -c 64M /dev/zero > /filler").stderr
        yield
    target.lab.ssh(target.host, "rm -f /filler")


@contextmanager
def second_run(target):
    other = target.start()
    other.await_(r"The cluster is in use by|Step 1/")
    try:
        assert "Step 1/" not in other.output, "a second run took a step beside the first"
        yield
        target.run.wait()
        assert "Step 1/" not in other.output, "a second run took a step beside the first"
    except AssertionError:
        other.kill()
        raise
    assert (other.wait().status, target.run.wait().status) in ((0, 0), (2, 2)), other.wait().output[-6000:]
