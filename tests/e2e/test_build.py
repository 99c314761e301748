"""Building clusters: both install methods, every kind of endpoint, and runs that meet."""

import re
import stat

import pytest
import yaml

from tests.e2e.harness import CONTROL_PLANES, VIRTUAL_IP, address, assert_no_failure, eventually, flag, resource

pytestmark = pytest.mark.full


def assert_serves_without_its_holder(lab):
    """Asked from a worker, with its kubelet's own credentials."""
    ask = "kubectl --kubeconfig=/etc/kubernetes/kubelet.conf --request-timeout=5s get node w1"
    assert lab.holds("w1", f"grep -q {VIRTUAL_IP} /etc/kubernetes/kubelet.conf")
    (holder,) = (host for host in CONTROL_PLANES if lab.holds(host, f"ip -oneline address | grep -q {VIRTUAL_IP}"))
    lab.run("stop", holder)
    eventually(lambda: lab.holds("w1", ask), 20)
    lab.ssh("w1", f"end=$((SECONDS + 8)); while [ $SECONDS -lt $end ]; do {ask} || exit; done")
    lab.run("start", holder)
    ready = f"import urllib.request as r; r.urlopen('http://{address(holder)}:7444/ready', timeout=2)"
    eventually(lambda: not lab.attempt("ssh", "w1", "python3", "-c", ready).returncode)
    lab.assert_healthy()


def test_blank_hosts_from_binaries_behind_a_virtual_ip(lab, tmp_path):
    kubeconfig = tmp_path / "admin.conf"
    manifest = tmp_path / "objects.yml"
    manifest.write_text(
        yaml.safe_dump_all(
            [
                resource("v1", "Namespace", "from-file"),
                resource("v1", "ConfigMap", "from-file", data={"text": "{{ 6 * 7 }}"}),
            ]
        )
    )
    lab.up(workers=1, prepared=False, install_method="binaries", virtual_ip=VIRTUAL_IP, kubeconfig_dest=str(kubeconfig))
    lab.set(manifests=[str(manifest), resource("v1", "Namespace", "inline")])
    lab.set(
        "w1",
        node_labels={"example.org/rack": 7},
        node_taints=["example.org/slow=yes:PreferNoSchedule"],
        kubelet_extra_args={"--v": 1},
    )
    untouched = lab.fingerprint()
    lab.check().succeeded().says("create the cluster on 1.34.3", "install Kubernetes 1.34.3 from binaries")
    assert lab.fingerprint() == untouched

    lab.converge()

    lab.assert_healthy()
    assert lab.ssh("w1", "readlink /proc/$(pgrep -xo kubelet)/exe") == "/usr/local/bin/kubelet"
    assert "--v=1" in lab.command_line("w1", "kubelet")
    worker = lab.nodes()["w1"]
    assert worker["metadata"]["labels"]["example.org/rack"] == "7"
    assert worker["spec"]["taints"] == [{"key": "example.org/slow", "value": "yes", "effect": "PreferNoSchedule"}]
    assert lab.get("configmap", "from-file")["data"] == {"text": "{{ 6 * 7 }}"}
    assert lab.get("namespace", "inline")
    assert stat.S_IMODE(kubeconfig.stat().st_mode) == 0o600
    assert f"https://{VIRTUAL_IP}:7443" in kubeconfig.read_text()
    assert lab.module("localhost", "cluster_config_info", kubeconfig=str(kubeconfig))["api_version"].endswith("v1beta4")
    lab.assert_settled()
    assert_serves_without_its_holder(lab)

    with lab.probe("w1", f"{VIRTUAL_IP}:7443") as report:
        lab.converge(cluster_configuration=flag("apiServer", event_ttl="2h"))
    assert_no_failure(report)


def test_two_runs_on_blank_hosts_leave_one_cluster_that_survives_reboots(lab):
    lab.up(control_planes=2)
    outcomes = [run.wait().succeeded() for run in [lab.start(), lab.start("cluster", "--forks=2")]]

    assert sorted(bool(re.search(r"Step \d+/\d+ cp1: create the cluster", outcome.output)) for outcome in outcomes) == [
        False,
        True,
    ]
    lab.assert_healthy(lab.control_planes)
    lab.run("stop", "w2")
    lab.run("start", "w2")
    lab.assert_pods_talk()
    lab.assert_settled()


def test_the_roles_build_on_external_etcd_host_by_host_and_reset_undoes_it(lab, tmp_path):
    lab.up(control_planes=2, workers=1)
    peer = f"http://{address('w1')}:2379"
    image = "registry.k8s.io/etcd:3.5.16-0"
    lab.ssh(
        "w1",
        f"systemd-run ctr -n k8s.io run --net-host {image} external etcd --listen-client-urls={peer} "
        f"--advertise-client-urls={peer}",
    )
    lab.set(cluster_configuration={"etcd": {"local": None, "external": {"endpoints": [peer]}}})
    lab.set(ignore_preflight_errors=["ExternalEtcdVersion"])  # kubeadm 1.34.3 wants 3.5.24

    play = {"hosts": "all", "gather_facts": False}
    plays = [
        {**play, "roles": ["ballast.kubeadm.node", "ballast.kubeadm.load_balancer", "ballast.kubeadm.init"]},
        {**play, "serial": 1, "roles": ["ballast.kubeadm.join"]},
    ]
    (tmp_path / "site.yml").write_text(yaml.safe_dump(plays))
    (tmp_path / "free.yml").write_text(yaml.safe_dump([{**plays[0], "strategy": "free"}]))

    lab.play(str(tmp_path / "free.yml")).failed("Use the linear strategy")
    lab.play(str(tmp_path / "site.yml")).succeeded()

    for host in ("cp1", "cp2"):
        assert "etcd" not in lab.processes(host)
        assert f"--etcd-servers={peer}" in lab.command_line(host, "kube-apiserver")
    lab.assert_settled()

    before = lab.pids()
    refusal = lab.play("reset", confirm="kubernetes-00000000").failed("set kubeadm_confirm=kubernetes-")
    assert lab.pids() == before
    refusal.says(lab.confirmation())
    lab.play("reset", confirm=lab.confirmation()).succeeded()
    for host in ("cp1", "cp2"):
        assert set(lab.processes(host)) == {"containerd"}
        assert not lab.holds(host, "test -e /etc/kubernetes/pki/ca.crt || pgrep -x haproxy || ip route | grep 10.244")
    assert lab.play("reset").succeeded().changed == 0
