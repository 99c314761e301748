"""maintain, repair_etcd and scheduled backups. The tests run in order."""

import base64
import json
import re
import time
from contextlib import contextmanager

import pyrage
import pytest

from tests.e2e import etcd_damage
from tests.e2e.harness import CONTROL_PLANES, VIRTUAL_IP, assert_no_failure, eventually, flag, resource

pytestmark = pytest.mark.full
ENDPOINT = f"{VIRTUAL_IP}:7443"
# It is no node, so it stays up and can look on.
WITNESS = "w3"
QUOTA = 48 << 20
COUNTER = "[Service]\nType=oneshot\nExecStart=sh -c 'echo >> /var/tmp/boots'\n[Install]\nWantedBy=multi-user.target\n"
TASKS = "- ansible.builtin.shell: '! pgrep -x httpd && echo >> /var/tmp/patched && touch /run/reboot-required'\n"


@pytest.fixture(scope="module")
def cluster(build):
    def adjust(lab):
        lab.forget(WITNESS)
        (lab.inventory.parent / "patch.yml").write_text(TASKS)
        lab.set(hooks={"maintenance": [str(lab.inventory.parent / "patch.yml")]})
        for host in lab.hosts:
            lab.ssh(host, "cat > /etc/systemd/system/count.service && systemctl enable --now count", stdin=COUNTER)

    lab = build(
        adjust, workers=3, virtual_ip=VIRTUAL_IP, cluster_configuration=flag("etcd", quota_backend_bytes=str(QUOTA))
    )
    keep = "mkdir -p /etc/kubernetes/pki && cat > /etc/kubernetes/pki/ca.crt"
    lab.ssh(WITNESS, keep, stdin=lab.ssh("cp1", "cat /etc/kubernetes/pki/ca.crt"))
    lab.ssh(WITNESS, "cat > admin.conf", stdin=lab.ssh("cp1", "cat /etc/kubernetes/admin.conf"))
    return lab


def boots(lab):
    return {host: int(lab.ssh(host, "wc -l < /var/tmp/boots")) for host in lab.hosts}


def once_more(counts):
    return {host: count + 1 for host, count in counts.items()}


@contextmanager
def repeating(lab, line):
    """Yields a list, which afterwards holds what the witness printed by running the line with $n counting up."""
    script = (
        f"export KUBECONFIG=/root/admin.conf; while n=$((n + 1)); do {line}; sleep 1; done > /root/seen 2> /dev/null"
    )
    lab.ssh(WITNESS, "cat > repeat.sh && systemd-run --collect --unit=repeat sh /root/repeat.sh", stdin=script)
    seen = []
    try:
        yield seen
    finally:
        seen += lab.ssh(WITNESS, "systemctl stop repeat; cat seen").split()


def test_every_host_is_patched_and_rebooted_while_the_api_and_a_workload_serve(cluster):
    cluster.deploy("shop", replicas=3, budget=2, spread=True)
    before = boots(cluster)

    ready = "kubectl get deployment shop --request-timeout=3s --output=jsonpath='{.status.readyReplicas}/ '"
    with cluster.probe(WITNESS, ENDPOINT) as report, repeating(cluster, ready) as seen:
        outcome = cluster.play("maintain", maintenance="2027-01").succeeded()

    print(f"maintain took {outcome.seconds:.0f} s; ready replicas in {len(seen)} looks: {sorted(set(seen))}")
    assert boots(cluster) == once_more(before)
    assert_no_failure(report)
    assert len(seen) > 50 and set(seen) <= {"2/", "3/"}
    cluster.assert_healthy()
    assert cluster.play("maintain", maintenance="2027-01").says("Nothing to do").changed == 0
    cluster.assert_settled()


def test_a_host_that_returns_on_its_old_kernel_stops_the_round_until_it_is_pinned(cluster):
    """These hosts share the machine's kernel, so no reboot gets them the new one."""
    before, running = boots(cluster), cluster.ssh("w2", "uname -r")
    cluster.ssh("w2", "mkdir -p /boot && touch /boot/vmlinuz-99.0.0-1-amd64")
    try:
        cluster.play("maintain", "--limit=w2", maintenance="kernel").failed("should run 99.0.0-1-amd64")
        assert cluster.nodes()["w2"]["spec"].get("unschedulable")
        cluster.play("maintain", "--limit=w2", maintenance="kernel", kernel=running).succeeded()
    finally:
        cluster.ssh("w2", "rm /boot/vmlinuz-99.0.0-1-amd64")

    assert boots(cluster) == {**before, "w2": before["w2"] + 1}
    cluster.assert_healthy()


def run_until(lab, pattern, **variables):
    """Returns the run at that line. One that meets a host in mid-reboot may stop first, and is started again."""
    for _attempt in range(8):
        run = lab.start("maintain", **variables)
        eventually(lambda run=run: re.search(pattern, run.output) or run.process.poll() is not None, 600, every=0.05)
        if run.process.poll() is None:
            return run
        run.wait().failed()
        time.sleep(5)
    raise AssertionError(run.wait().output[-6000:])


def test_killed_at_each_stage_it_still_reboots_every_host_once_and_waits_for_one_that_stays_away(cluster):
    before = boots(cluster)
    # Ansible's worker outlives the kill for a moment, and may finish one step more.
    stages = (
        *(
            "cp1: note that its maintenance is due",
            "drain cp1",
            "cp1: record which proofs pass",
            "cp1: leave the balancers",
        ),
        *("cp1: run the maintenance hooks", "cp1: reboot", "cp2: wait until it is back", "cp2: prove that it works"),
        *("uncordon cp2", "cp3: record that its maintenance is done", "drain w1", "w1: wait until it is back"),
    )
    for stage in stages:
        run = run_until(cluster, rf"Step \d+/\d+ (\w+: )?{stage}")
        time.sleep(0.7)  # so that the step has reached its host
        run.kill()

    run = run_until(cluster, r"Step \d+/\d+ w2: wait until it is back", reboot_timeout=15)
    cluster.run("stop", "w2")
    run.wait().failed("It is not back after 15 s")
    cluster.play("maintain").failed("w2 has not returned from its maintenance")
    cluster.converge()
    assert cluster.nodes()["w2"]["spec"]["unschedulable"]

    cluster.run("start", "w2")
    cluster.play("maintain").succeeded()

    assert boots(cluster) == once_more(before)
    cluster.assert_healthy()


@contextmanager
def losing_no_write(lab, prefix):
    with repeating(lab, f"kubectl create configmap {prefix}-$n --request-timeout=3s --output=name") as acknowledged:
        yield
        time.sleep(3)
    print(f"{len(acknowledged)} writes were acknowledged")
    assert len(acknowledged) > 3
    for host in CONTROL_PLANES:
        held = lab.etcdctl(f"get --prefix --keys-only /registry/configmaps/default/{prefix}", host=host)
        assert {name.rpartition("/")[2] for name in acknowledged} <= {key.rpartition("/")[2] for key in held.split()}
    assert not lab.etcdctl("alarm list")
    lab.assert_healthy()
    assert lab.play("repair_etcd").says("Nothing to do").changed == 0


def test_a_full_etcd_is_cured_past_a_stale_lease(cluster):
    fill = f"head -c 1000000 /dev/urandom | {cluster.etcdctl_line('put /filler')}"
    stale = {"holderIdentity": "a run that was killed", "leaseDurationSeconds": 5}
    cluster.kubectl("patch", "lease", "kubeadm-config-lock", "-nkube-system", "--patch", json.dumps({"spec": stale}))
    with losing_no_write(cluster, f"full-{int(time.time())}"):
        cluster.ssh("cp1", f"for n in $(seq 80); do {fill} || break; done")
        assert "NOSPACE" in cluster.etcdctl("alarm list")
        cluster.play("status").says("is near its quota", f"/{QUOTA >> 20} MiB")

        print(f"the cure took {cluster.play('repair_etcd').succeeded().seconds:.0f} s")

    assert max(each["dbSize"] for each in cluster.etcd_statuses()) < QUOTA / 4


@pytest.mark.parametrize("is_stopped", [False, True], ids=["a value in the leader", "the file of a follower"])
def test_an_altered_member_alone_is_replaced(cluster, is_stopped):
    leader = cluster.etcd_statuses()[0]["leader"]
    before = {member["name"]: member["ID"] for member in cluster.members()}
    victim = next(name for name, own in sorted(before.items()) if (own == leader) != is_stopped)
    mark, manifest = etcd_damage.put_mark(cluster), "/etc/kubernetes/manifests/etcd.yaml"

    with losing_no_write(cluster, f"altered-{int(time.time())}"):
        if is_stopped:
            cluster.ssh(victim, f"mv {manifest} /root && while pgrep -x etcd; do sleep 0.2; done")
            cluster.ssh(victim, f"dd if=/dev/zero of={etcd_damage.DATABASE} bs=8k count=1 conv=notrunc")
            cluster.ssh(victim, f"mv etcd.yaml {manifest}")
            eventually(lambda: cluster.holds(victim, "grep -rq 'invalid database' /var/log/pods/*_etcd-*"), every=2)
        else:
            etcd_damage.alter(cluster, victim, mark)

        print(f"the cure took {cluster.play('repair_etcd').succeeded().seconds:.0f} s")

    after = {member["name"]: member["ID"] for member in cluster.members()}
    assert [name for name in before if before[name] != after[name]] == [victim]
    assert etcd_damage.marks(cluster, before) == {mark}
    assert cluster.holds(victim, "ls /var/lib/ballast/set-aside/*/member/snap/db")
    cluster.assert_settled()


def test_a_timers_archive_survives_a_full_disk_and_restores_onto_wiped_hosts(cluster, tmp_path):
    def archives():
        return cluster.ssh("cp2", "ls -A /srv/backups").split()

    key = pyrage.x25519.Identity.generate()
    cluster.apply(resource("v1", "Secret", "precious", stringData={"password": "swordfish"}))
    cluster.ssh("cp2", "mkdir -p /srv/backups /srv/away && mount -t tmpfs -o size=200M tmpfs /srv/backups")
    schedule = {"on_calendar": "*:*:0/5", "dir": "/srv/backups", "keep": 1, "age_recipients": [str(key.to_public())]}
    cluster.set("cp2", backup_schedule={**schedule, "on_calendar": "now and then"})
    cluster.play().failed("which its systemd cannot use")
    cluster.set("cp2", backup_schedule={**schedule, "copy_command": ["cp", "{}", "/srv/away"]})
    cluster.converge()
    eventually(lambda: cluster.ssh("cp2", "ls /srv/away"), 90, every=2)
    cluster.ssh("cp2", "systemctl stop ballast-backup.timer; sleep 1; systemctl start ballast-backup")
    (good,) = archives()
    assert cluster.ssh("cp2", f"stat --format=%a /srv/backups/{good}") == "600"

    cluster.ssh("cp2", "cat /dev/zero > /srv/backups/filler; ! systemctl start ballast-backup")

    assert archives() == ["filler", good]
    cluster.play("status", status_fails=True).failed(
        "/srv/backups has 0 MiB free", "is not running", f"min ago, /srv/backups/{good}"
    )
    (tmp_path / good).write_bytes(base64.b64decode(cluster.ssh("cp2", f"base64 /srv/backups/{good}")))
    confirm = cluster.confirmation()
    cluster.apply(resource("v1", "ConfigMap", "later"))
    for host in CONTROL_PLANES:
        cluster.run("wipe", host, "--prepared")
    cluster.set("cp2", backup_schedule={**schedule, "on_calendar": "yearly"})

    cluster.play("restore", restore_from=str(tmp_path / good), confirm=confirm).failed("Set kubeadm_backup_identity")
    cluster.play("restore", restore_from=str(tmp_path / good), confirm=confirm, backup_identity=str(key)).succeeded()

    assert base64.b64decode(cluster.get("secret", "precious")["data"]["password"]) == b"swordfish"
    assert cluster.attempt("kubectl", "get", "configmap", "later").returncode
    assert cluster.holds("cp2", "systemctl is-active ballast-backup.timer")
    cluster.assert_healthy()
    cluster.assert_settled()
    cluster.converge(backup_schedule={}).says("end its scheduled backups")
    assert not cluster.holds("cp2", "systemctl cat ballast-backup.timer")
