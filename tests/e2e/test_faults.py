"""The moments that are hardest to resume from. A seed of `make chaos` may miss them. They run in order."""

import time
from concurrent.futures import ThreadPoolExecutor

import pytest

from tests.e2e.harness import LOCK_SECONDS, PASSPHRASE, STEP_PROCESS, VIRTUAL_IP, address, eventually

pytestmark = pytest.mark.full
OLD, NEW = "1.33.4", "1.34.3"
MANIFESTS = "/etc/kubernetes/manifests"


@pytest.fixture(scope="module")
def cluster(build):
    return build(workers=0, versions=(OLD, NEW), virtual_ip=VIRTUAL_IP)


def cut_power(lab, run, host, moment):
    """When the shell test `moment` holds on the host. The step is frozen first, since pulling a plug takes time."""
    lab.ssh(host, f"until test {moment}; do sleep 0.05; done; kill -STOP {STEP_PROCESS}")
    lab.run("stop", host)
    lab.run("start", host)
    run.wait().failed(f"{host} could not")


def test_a_node_that_must_stay_after_all_keeps_its_keepalived(cluster):
    before = cluster.pids(), cluster.ssh("cp2", "pgrep -xo keepalived")
    is_serving = f"curl -fs http://{address('cp2')}:7444/ready"
    with ThreadPoolExecutor() as pool:
        retirement = pool.submit(cluster.action, "cp2", "membership.RetireNode")
        cluster.ssh("cp3", f"while {is_serving}; do sleep 0.05; done; pkill -STOP -x etcd")
    cluster.ssh("cp3", "pkill -CONT -x etcd")

    assert "cp2 stays in etcd" in retirement.result()["msg"]
    assert cluster.ssh("cp2", "pgrep -xo keepalived") == before[1]
    assert not {name for _host, name in cluster.restarted_since(before[0])} & {"etcd", "kube-apiserver"}
    eventually(lambda: cluster.holds("cp1", is_serving), 30)


def test_a_backup_that_is_swapped_after_the_plan_is_not_restored(cluster, tmp_path):
    cluster.set(backup_passphrase=PASSPHRASE)
    for _backup in range(2):
        cluster.play("backup", backup_dir=str(tmp_path)).succeeded()
    planned, other = tmp_path.iterdir()
    before = cluster.pids()
    run = cluster.start("restore", restore_from=str(planned), confirm=cluster.confirmation())
    run.await_("Plan for cluster")
    other.replace(planned)

    run.wait().failed("changed on the controller meanwhile")

    assert not cluster.restarted_since(before)
    assert not any(cluster.holds(host, "ls -d /var/lib/ballast/transfer*") for host in cluster.hosts)
    cluster.assert_healthy()


def test_a_renewal_resumes_on_a_node_that_lost_power_without_etcd(cluster):
    cluster.issue_short_lived("cp2", "etcd-server", "48h")

    cut_power(cluster, cluster.start("renew_certificates"), "cp2", f"! -e {MANIFESTS}/etcd.yaml")

    assert not cluster.holds("cp2", f"test -e {MANIFESTS}/etcd.yaml")
    cluster.play("renew_certificates").succeeded()
    cluster.ssh("cp2", "openssl s_client -connect 127.0.0.1:2379 </dev/null | openssl x509 -noout -checkend 9000000")
    cluster.assert_healthy()


def test_the_lock_of_a_run_killed_in_its_last_step_is_freed_by_a_run_with_nothing_to_do(cluster):
    cluster.set("cp3", kubelet_extra_args={"max-pods": 99})
    run = cluster.start()
    run.await_(lambda: cluster.holds("cp3", "test -d /var/lib/ballast/pending"))
    run.kill(everything=True)
    time.sleep(LOCK_SECONDS)
    assert cluster.get("lease", "kubeadm-config-lock", "--namespace=kube-system")["spec"]["holderIdentity"]

    cluster.converge().says("Nothing to do")

    cluster.assert_tidy()


def test_an_upgrade_resumes_after_power_cuts_in_dpkg_and_without_the_api_server(cluster):
    cluster.set(version=NEW)
    run = cluster.start()
    run.await_(r"Step \d+/\d+ cp\d: drain cp1", 900)
    cut_power(cluster, run, "cp1", f"! -e {MANIFESTS}/etcd.yaml")
    # What dpkg leaves when it is cut short.
    cluster.ssh("cp1", "touch /var/lib/dpkg/updates/0000")
    assert not cluster.holds("cp1", "apt-get install --yes kmod")
    # A kubelet that goes through the balancer does this itself. This one asks its own API server.
    cluster.kubectl("delete", "pod", "kube-apiserver-cp1", "--namespace=kube-system", "--force")

    cluster.converge()

    assert cluster.nodes()["cp1"]["status"]["nodeInfo"]["kubeletVersion"] == f"v{NEW}"
    cluster.assert_healthy()


def test_a_removal_resumes_after_the_host_was_wiped(cluster):
    run = cluster.start("remove", remove="cp3")
    run.await_(r"Step \d+/\d+ \w+: wipe the node")
    run.await_(lambda: not cluster.holds("cp3", "test -e /etc/kubernetes/admin.conf"))
    run.kill()
    assert "cp3" in cluster.nodes()

    cluster.play("remove", remove="cp3").succeeded()

    cluster.assert_healthy(["cp1", "cp2"], ["cp1", "cp2"])
