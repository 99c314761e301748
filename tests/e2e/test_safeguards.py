"""Mistakes that could lose data or the API. The tests share one cluster, and each leaves it as it found it."""

import json
import re
import time

import pytest

from tests.e2e.harness import CONTROL_PLANES, LOCAL_ENDPOINT, PODS, assert_no_failure, eventually, flag

pytestmark = pytest.mark.full

MANIFESTS = "/etc/kubernetes/manifests"
KUBELET_CONFIG = "/var/lib/kubelet/config.yaml"


@pytest.fixture(scope="module")
def shared(build):
    return build(workers=1)


@pytest.fixture
def cluster(shared):
    shared.set(cluster_configuration={}, kubelet_configuration={}, files=[], patches=[])
    return shared


def static_pods(lab, hosts=CONTROL_PLANES):
    return {key: pid for key, pid in lab.pids(hosts).items() if key[1] in PODS}


def takes_writes(lab):
    return (
        lab.attempt("kubectl", "annotate", "--overwrite", "namespace", "default", f"at={time.time()}").returncode == 0
    )


def leaving(lab, millicores):
    return {"systemReserved": {"cpu": f"{int(lab.ssh('cp1', 'nproc')) * 1000 - millicores}m"}}


def test_a_dest_that_is_not_a_file_of_the_users_own_is_refused(cluster):
    setup = "mkdir -p /opt/data && echo mine > /opt/data/file && ln -sfn /etc/kubernetes/pki /opt/keys"
    cluster.ssh("cp2", f"{setup} && ln -sfn /opt/data/file /opt/link")
    untouched = cluster.fingerprint()

    def attempt(*dests):
        return cluster.play(files=[{"dest": dest, "content": "x"} for dest in dests])

    attempt("/etc/kubernetes/pki/").failed("names a folder", "nothing was changed")
    attempt("/opt/data", "/opt/link", "/opt/keys/ca.key", "/etc/kubernetes/admin.conf").failed(
        "cp2: /opt/data in kubeadm_files is a folder",
        "cp2: /opt/link in kubeadm_files is a link to /opt/data/file",
        "cp2: /opt/keys/ca.key in kubeadm_files differs from the key",
        "cp1: /etc/kubernetes/admin.conf in kubeadm_files differs from the key",
    )
    assert cluster.fingerprint() == untouched
    assert cluster.ssh("cp2", "cat /opt/link") == "mine"


def test_a_file_that_was_there_before_comes_back_with_its_owner(cluster):
    cluster.ssh("w1", "echo mine > /etc/old.conf && chown lab /etc/old.conf && chmod 640 /etc/old.conf")
    cluster.converge(files=[{"dest": dest, "content": "ours"} for dest in ("/etc/old.conf", "/etc/new.conf")])
    assert cluster.ssh("w1", "cat /etc/old.conf /etc/new.conf") == "oursours"
    cluster.converge("--diff").says("- /etc/old.conf (what was there before stays)")
    assert cluster.ssh("w1", "cat /etc/old.conf; stat -c '%U %a' /etc/old.conf; ls /etc/new.conf; true").split() == [
        "mine",
        "lab",
        "640",
    ]
    cluster.assert_settled()


def test_a_cluster_that_serves_but_cannot_be_read_is_refused_with_the_cause(cluster):
    before = cluster.pids()
    change = {"cluster_configuration": flag("apiServer", event_ttl="2h")}
    binding = cluster.get("clusterrolebinding", "kubeadm:cluster-admins")
    cluster.kubectl("delete", "clusterrolebinding", "kubeadm:cluster-admins")
    try:
        cluster.play(**change).failed("nothing was changed", "The cluster cannot be read", "HTTP 403")
        cluster.play("renew_certificates", renew_all=True).failed("nothing was changed", "HTTP 403")
    finally:
        restored = json.dumps({**binding, "metadata": {"name": "kubeadm:cluster-admins"}})
        cluster.ssh("cp1", "kubectl --kubeconfig=/etc/kubernetes/super-admin.conf create -f -", stdin=restored)

    for host in CONTROL_PLANES:
        cluster.ssh(host, "mv /etc/kubernetes/admin.conf /root")
    outcome = cluster.play(**change)
    for host in CONTROL_PLANES:
        cluster.ssh(host, "mv /root/admin.conf /etc/kubernetes")
    outcome.failed("nothing was changed", "admin.conf is missing")

    def store(text):
        patch = json.dumps({"data": {"ClusterConfiguration": text}})
        cluster.kubectl("patch", "configmap", "kubeadm-config", "--namespace=kube-system", f"--patch={patch}")

    sound = cluster.stored()
    store("apiServer: [")
    outcome = cluster.play(**change)
    store(sound)
    outcome.failed("nothing was changed", "ConfigMap kube-system/kubeadm-config is damaged")
    assert cluster.pids() == before


def test_a_reservation_that_leaves_no_room_for_the_static_pods_is_undone_on_the_first_node(cluster):
    before = cluster.pids()
    with cluster.probe("w1", LOCAL_ENDPOINT) as probe:
        outcome = cluster.play(kubelet_configuration=leaving(cluster, 200))
        time.sleep(20)  # a kubelet may be slow to stop what it has rejected
    outcome.failed("cp1 could not", "The change was undone")
    # Which comes first is a race: the kubelet's report of its room, or its rejections.
    assert re.search("200m of cpu|The kubelet rejects a static pod", outcome.words)
    assert {host for host, _name in cluster.restarted_since(before)} == {"cp1"}
    assert set(PODS) <= set(cluster.processes("cp1"))
    assert "systemReserved" not in cluster.ssh("cp1", f"cat {KUBELET_CONFIG}")
    assert_no_failure(probe)
    cluster.assert_healthy()


def test_a_kubelet_does_not_restart_while_another_member_is_out(cluster):
    before = cluster.pids(["cp1", "cp2"])
    cluster.run("stop", "cp3")
    try:
        cluster.play(kubelet_configuration={"maxPods": 99}).failed("cp1 cannot be restarted", "cp3 is unhealthy")
    finally:
        cluster.run("start", "cp3")
    assert not {name for _host, name in cluster.restarted_since(before)} & {"kubelet", "etcd", "kube-apiserver"}
    eventually(lambda: cluster.attempt("ssh", "cp3", cluster.etcdctl_line("endpoint health")).returncode == 0)
    cluster.assert_healthy()


@pytest.mark.parametrize("broken", [["cp2"], ["cp2", "cp3"]], ids=["with a quorum", "without"])
def test_nodes_whose_kubelet_rejects_their_pods_go_first_and_the_working_one_keeps_them(cluster, broken):
    reserved = json.dumps(leaving(cluster, 50)["systemReserved"])  # less than any static pod asks for
    for host in broken:
        cluster.ssh(host, f"echo 'systemReserved: {reserved}' >> {KUBELET_CONFIG}; systemctl restart kubelet")
        time.sleep(5)
    for host in broken:
        # This start finds the Node as the first one reported it.
        cluster.ssh(host, "systemctl stop kubelet; pkill -KILL -x etcd; pkill -KILL -x kube-apiserver")
        cluster.ssh(host, "systemctl start kubelet")
    time.sleep(10)
    working = {key: pid for key, pid in cluster.pids(["cp1"]).items() if key[1] in ("etcd", "kube-apiserver")}
    cluster.set(kubelet_configuration={"systemReserved": {"cpu": "100m"}})

    outcome = cluster.converge()
    first = re.search(r"^ *1(-\d)?\. .*", outcome.output, re.MULTILINE)[0]
    assert [host for host in CONTROL_PLANES if host in first] == broken
    assert not cluster.restarted_since(working)
    cluster.set(kubelet_configuration={})
    cluster.converge()
    cluster.assert_healthy()
    assert len(static_pods(cluster)) == 12


def test_a_quota_that_stops_writes_is_undone_with_its_alarm(cluster):
    # With this, the undo restarts the kubelet while the node's API server is down.
    cluster.set(kubelet_configuration={"maxPods": 99})
    others = {key: pid for key, pid in cluster.pids(["cp2", "cp3"]).items() if key[1] in ("etcd", "kube-apiserver")}
    outcome = cluster.play(cluster_configuration=flag("etcd", quota_backend_bytes=8192))
    outcome.failed("cp1 could not", "etcd takes no writes", "The change was undone")
    assert "quota-backend-bytes" not in cluster.command_line("cp1", "etcd")
    assert cluster.etcdctl("alarm list") == ""
    assert takes_writes(cluster)
    assert not cluster.restarted_since(others)
    cluster.assert_healthy()


def test_a_full_etcd_is_cured_by_a_higher_quota_though_the_lease_names_a_run_that_has_ended(cluster, tmp_path):
    size = json.loads(cluster.etcdctl("endpoint status -w json"))[0]["Status"]["dbSize"]
    cluster.set(cluster_configuration=flag("etcd", quota_backend_bytes=size + (8 << 20)))
    fill = f"head -c 1000000 /dev/zero | tr '\\0' x | {cluster.etcdctl_line('put filler')}"
    task = {"ansible.builtin.shell": f"while {fill}; do :; done", "when": "ballast_node == 'cp3'"}
    (tmp_path / "fill.yml").write_text(json.dumps([task]))
    cluster.play(hooks={"after_change": [str(tmp_path / "fill.yml")]}).says("The lock could not be released")
    assert not takes_writes(cluster)
    assert cluster.get("lease", "kubeadm-config-lock", "--namespace=kube-system")["spec"]["holderIdentity"]

    cluster.play().failed("nothing was changed", "Raise quota-backend-bytes")
    cluster.set(cluster_configuration={})
    outcome = cluster.converge().says("The Lease cannot be written", "clear etcd's NOSPACE alarm")
    assert "Waiting up to" not in outcome.output
    assert takes_writes(cluster)
    cluster.assert_healthy()
    cluster.assert_settled()


def test_a_full_disk_is_found_before_anything_stops(cluster):
    before, first = cluster.pids(), cluster.leader("kube-scheduler")
    small = f"mount -t tmpfs -o size=64k tmpfs /mnt && cp -a {MANIFESTS}/. /mnt && mount --bind /mnt {MANIFESTS}"
    cluster.ssh(first, f"{small} && umount /mnt && (cat /dev/zero > {MANIFESTS}/.filler; true)")
    try:
        outcome = cluster.play(cluster_configuration=flag("scheduler", v=2))
        assert cluster.holds(first, f"test -s {MANIFESTS}/kube-scheduler.yaml -a ! -e /var/lib/ballast/pending")
    finally:
        cluster.ssh(first, f"umount --lazy {MANIFESTS}")
    outcome.failed("No space left on device", "Nothing was stopped or replaced")
    assert cluster.pids() == before


def test_a_cordon_made_for_the_user_outlasts_runs(cluster):
    assert not cluster.module("cp1", "node_drain", nodes=["w1"])["failed"]
    cluster.converge(node_labels={"example.org/a": "b"})
    cluster.converge(node_labels={})
    assert cluster.nodes()["w1"]["spec"].get("unschedulable")
    assert cluster.module("cp1", "node_drain", nodes=["w1"], state="schedulable")["changed"]
    cluster.assert_tidy()
