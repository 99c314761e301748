"""Each fault is in force inside its `with`. `start` begins another run of the same playbook."""

from contextlib import ExitStack, contextmanager

from tests.e2e.harness import BLACKOUT

STATE = "/var/lib/ballast"


@contextmanager
def kill(lab, victim, round_, run, start):
    if run.process.poll() is None:
        run.kill(everything=round_.kills_lock_keeper)
    yield


def ssh_cut(lab, victim, round_, run, start):
    return lab.firewall(victim, "input", "tcp dport 22 reject with tcp reset")


@contextmanager
def plug(lab, victim, round_, run, start):
    lab.run("stop", victim)
    yield
    lab.run("start", victim)


def partition(lab, victim, round_, run, start):
    """From the other nodes, while the controller still reaches it."""
    others = "{ 192.0.2.2-192.0.2.254 }"
    return _both_ways(lab, victim, f"iif eth0 ip saddr {others} drop", f"oif eth0 ip daddr {others} drop")


@contextmanager
def _both_ways(lab, host, inward, outward):
    with lab.firewall(host, "input", inward), lab.firewall(host, "output", outward):
        yield


@contextmanager
def blackout(lab, victim, round_, run, start):
    with ExitStack() as stack:
        for host in lab.hosts:
            stack.enter_context(lab.firewall(host, "output", BLACKOUT))
        yield


@contextmanager
def small_disks(lab):
    """For the whole round, since a folder cannot be moved to another file system while a step writes to it."""
    hosts = lab.hosts
    for host in hosts:
        lab.ssh(
            host,
            f"mkdir -p -m 700 {STATE} && mv {STATE} {STATE}.disk && mkdir {STATE} "
            f"&& mount -t tmpfs -o size=3G,mode=700 small {STATE} "
            f"&& cp -a {STATE}.disk/. {STATE} && rm -r {STATE}.disk",
        )
    yield
    for host in hosts:
        lab.ssh(host, f"cp -a {STATE} {STATE}.disk && umount {STATE} && rmdir {STATE} && mv {STATE}.disk {STATE}")


@contextmanager
def full_disk(lab, victim, round_, run, start):
    shrink = f"mount -o remount,size=$(df -k --output=used {STATE} | tail -1 | tr -d ' ')k {STATE}"
    lab.ssh(victim, f"echo > {STATE}/filler; until {shrink}; do :; done")
    yield
    lab.ssh(victim, f"mount -o remount,size=3G {STATE} && rm {STATE}/filler")


@contextmanager
def second_run(lab, victim, round_, run, start):
    other = start()
    yield
    other.wait().succeeded()
    run.wait().succeeded()
