"""The moments at which a run once could not resume. `make chaos` meets them only by chance. They run in order."""

import time

import pytest

pytestmark = pytest.mark.full
OLD, NEW = "1.33.4", "1.34.3"
MANIFESTS = "/etc/kubernetes/manifests"


@pytest.fixture(scope="module")
def cluster(build):
    return build(workers=0, versions=(OLD, NEW))


def cut_power(lab, run, host, moment):
    """When the shell test `moment` holds on the host. The step is frozen first, since pulling a plug takes time."""
    freeze = "kill -STOP $(lslocks --noheadings --output PID,PATH | awk '/step.lock/ {print $1}')"
    lab.ssh(host, f"until test {moment}; do sleep 0.05; done; {freeze}")
    lab.run("stop", host)
    lab.run("start", host)
    run.wait().failed(f"{host} could not")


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
    time.sleep(60)
    assert cluster.get("lease", "kubeadm-config-lock", "--namespace=kube-system")["spec"]["holderIdentity"]

    cluster.converge().says("Nothing to do")

    cluster.assert_tidy()


def test_an_upgrade_resumes_after_power_cuts_in_dpkg_and_without_the_api_server(cluster):
    cluster.set(version=NEW)
    run = cluster.start()
    run.await_(r"Step \d+/\d+ Drain cp1", 900)
    cut_power(cluster, run, "cp1", f"! -e {MANIFESTS}/etcd.yaml")
    # What dpkg leaves when it is cut short.
    cluster.ssh("cp1", "touch /var/lib/dpkg/updates/0000")
    assert not cluster.holds("cp1", "apt-get install --yes kmod")
    # A kubelet that goes through the balancer does this itself. This one asks its own API server.
    cluster.kubectl("delete", "pod", "kube-apiserver-cp1", "--namespace=kube-system", "--force")

    cluster.converge("--limit=cp1")

    assert cluster.nodes()["cp1"]["status"]["nodeInfo"]["kubeletVersion"] == f"v{NEW}"
    cluster.assert_healthy()


def test_a_removal_resumes_after_the_host_was_wiped(cluster):
    run = cluster.start("remove", remove="cp3")
    run.await_(r"Step \d+/\d+ Wipe the node")
    run.await_(lambda: not cluster.holds("cp3", "test -e /etc/kubernetes/admin.conf"))
    run.kill()
    assert "cp3" in cluster.nodes()

    cluster.play("remove", remove="cp3").succeeded()

    cluster.assert_healthy(["cp1", "cp2"], ["cp1", "cp2"])
