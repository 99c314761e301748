"""Upgrades and drains."""

import json
import re
import time
from contextlib import contextmanager, suppress

import pytest
import yaml

from tests.e2e.background import every_second
from tests.e2e.harness import BLACKOUT, LOCAL_ENDPOINT, PODS, STEP_PROCESS, TOOLBOX, assert_no_failure, eventually

pytestmark = pytest.mark.full
GATE = "UnversionedKubeletConfigMap"
IN_MID_SWAP = "test -d /var/lib/ballast/pending -a ! -e /etc/kubernetes/manifests/kube-apiserver.yaml"
CUSTOM = {"apiServer": {"extraArgs": {"event-ttl": "2h"}}}
PATCHES = [
    {
        "target": "kube-scheduler",
        "patch": {"spec": {"containers": [{"name": "kube-scheduler", "env": [{"name": "PATCHED", "value": "1"}]}]}},
    },
    {"target": "kubeletconfiguration", "patch": {"maxPods": 77}},
]


def running_versions(lab, host):
    programs = {name: pid for name, (pid, _) in lab.processes(host).items() if name.startswith("kube")}
    return {
        name: re.search(r"v(\d+\.\d+\.\d+)", lab.ssh(host, f"/proc/{pid}/exe --version"))[1]
        for name, pid in programs.items()
    }


def assert_runs(lab, version):
    for host in lab.hosts:
        eventually(lambda host=host: set(running_versions(lab, host).values()) == {version})
    assert f"kubernetesVersion: v{version}" in lab.stored()
    lab.assert_healthy([host for host in lab.hosts if host.startswith("cp")])


@contextmanager
def fewest_ready_pods(lab, app):
    """Yields the counts of ready endpoints that were seen."""
    counts = []

    def count():
        found = lab.attempt(
            "kubectl", "get", "endpointslices", f"--selector=kubernetes.io/service-name={app}", "--output=json"
        )
        if found.returncode == 0:
            slices = json.loads(found.stdout)["items"]
            counts.append(sum(entry["conditions"]["ready"] for item in slices for entry in item["endpoints"] or []))

    with every_second(count):
        yield counts


class TestOneMinor:
    """In order, on one cluster."""

    @pytest.fixture(scope="class")
    @classmethod
    def cluster(cls, build):
        return build(versions=("1.33.4", "1.34.3"))

    def test_a_flag_and_a_run_with_nothing_to_do_stay_within_their_bounds(self, cluster):
        cluster.set(cluster_configuration=CUSTOM)
        # The keepers print nothing, so their renewals are not counted, and the release by each of the three is added.
        runs = cluster.converge("-vvv").output.count("Using module file") + 3
        with cluster.stock_settings():
            lines = cluster.converge().says("Nothing to do").lines
        print(f"a flag: {runs} module runs; nothing to do: {lines} lines")
        assert (10 < runs <= 18, lines <= 30) == (True, True)

    def test_blockers_are_refused_before_anything_changes(self, cluster):
        cluster.deploy("lonely", node="w1", budget=1)
        cluster.kubectl(
            "run", "bare", f"--image={TOOLBOX}", '--overrides={"spec": {"nodeName": "w2"}}', "--", "sleep", "9999"
        )
        cluster.ssh(
            "cp2",
            "cd /etc/kubernetes/manifests && sed 's/^    - kube-scheduler$/&\\n    - --v=1/' kube-scheduler.yaml > "
            "~/edited && mv ~/edited kube-scheduler.yaml",
        )
        untouched = cluster.fingerprint()

        cluster.play("upgrade", version="1.34.3").failed(
            "PodDisruptionBudget default/lonely", "pod default/bare", "cp2: someone edited"
        )
        cluster.play("upgrade", "--limit=w1", version="1.34.3").failed(
            "Kubelets wait until every API server runs 1.34.3"
        )
        cluster.check(version="1.34.2").failed(
            "mirror has no kubeadm and kubelet 1.34.2", "lacks registry.k8s.io/kube-apiserver:v1.34.2"
        )

        assert cluster.fingerprint() == untouched
        cluster.kubectl("delete", "deployment/lonely", "pdb/lonely", "pod/bare", "--grace-period=1")

    def test_a_drain_that_a_budget_blocks_names_both_and_its_cordon_stays_the_users(self, cluster):
        cluster.deploy("pinned", replicas=2, node="w1", budget=1)
        result = cluster.module("cp1", "node_drain", nodes=["w1"], timeout=8)
        assert re.search("pod default/pinned-.* on w1, held by PodDisruptionBudget default/pinned", result["msg"])
        cluster.kubectl("delete", "deployment/pinned", "pdb/pinned")
        assert cluster.converge().changed == 0
        assert cluster.nodes()["w1"]["spec"]["unschedulable"]
        assert cluster.module("cp1", "node_drain", nodes=["w1"], state="schedulable")["changed"]
        cluster.assert_tidy()

    def test_a_broken_image_stops_the_run_with_the_old_version_serving(self, cluster):
        image = "registry.k8s.io/kube-apiserver:v1.34.3"
        ctr = "ctr -n k8s.io images"
        cluster.ssh("cp1", f"{ctr} tag --force registry.k8s.io/kube-scheduler:v1.33.4 {image}")
        others = cluster.pids(["cp2", "cp3", "w1", "w2"])

        cluster.play(version="1.34.3", on_drift="keep").failed("kube-apiserver", "The change was undone")

        cluster.ssh("cp1", f"{ctr} remove {image}")
        assert not cluster.restarted_since(others)
        assert_runs(cluster, "1.33.4")

    def test_no_request_fails_and_the_workload_always_has_a_ready_pod(self, cluster):
        cluster.deploy("web", replicas=2, budget=1, spread=True)
        edited = "--v=1" in cluster.command_line("cp2", "kube-scheduler")  # unless this test runs alone
        cluster.set(version="1.34.3", on_drift="keep")
        cluster.check().succeeded().says(
            "cp3: upgrade the control plane from 1.33.4 to 1.34.3, with its kubelet (provisional)", "drain w2"
        )

        with (
            cluster.probe("w1", LOCAL_ENDPOINT) as report,
            fewest_ready_pods(cluster, "web") as counts,
            cluster.stock_settings(),
        ):
            outcome = cluster.converge()
        print(f"the upgrade took {outcome.seconds:.0f} s and {outcome.lines} lines")

        assert_runs(cluster, "1.34.3")
        assert ("--v=1" in cluster.command_line("cp2", "kube-scheduler")) == edited
        cluster.assert_settled()
        assert len(counts) > 30 and min(counts) >= 1
        assert_no_failure(report)
        assert outcome.lines <= 150
        cluster.play(version="1.33.4").failed("there is no downgrade")


def test_four_minors_in_one_run_lose_nothing(lab):
    old_only, new_only = {"enable-logs-handler": False}, {"emulated-version": "kube=1.34"}
    lab.up(
        control_planes=1,
        workers=1,
        versions=("1.30.3", "1.31.4", "1.32.3", "1.33.4", "1.34.3"),
        patches=PATCHES,
        install_method="binaries",
    )
    lab.set(
        cluster_configuration={
            "apiServer": {"extraArgs": {"event-ttl": "2h", **old_only}, "timeoutForControlPlane": "5m"},
            "dns": {"disabled": True},
        }
    )
    lab.converge()
    assert "kubeadm.k8s.io/v1beta3" in lab.stored()
    lab.set(version="1.34.3", workers_skip_hops=True)
    lab.set(
        cluster_configuration={
            "apiServer": {"extraArgs": {"event-ttl": "2h", **new_only}, "timeoutForControlPlane": "5m"},
            "dns": {"disabled": True},
        }
    )

    outcome = lab.converge().says("w1: upgrade the kubelet from 1.30.3 to 1.33.4")

    print(f"four minors took {outcome.seconds:.0f} s")
    assert_runs(lab, "1.34.3")
    flags = lab.command_line("cp1", "kube-apiserver")
    assert "--event-ttl=2h" in flags and "--emulated-version=kube=1.34" in flags and "logs-handler" not in flags
    assert lab.holds("cp1", "grep -q PATCHED=1 /proc/$(pgrep -xo kube-scheduler)/environ")
    assert {node["status"]["capacity"]["pods"] for node in lab.nodes().values()} == {"77"}
    assert "kubeadm.k8s.io/v1beta4" in lab.stored()
    assert lab.get("deployments", "--namespace=kube-system")["items"] == []
    lab.assert_settled()


def test_across_the_renaming_of_the_kubelet_config_map(lab):
    versions = ("1.23.6", "1.24.3", "1.25.3")
    lab.up(control_planes=1, workers=0, versions=versions, kubelet_configuration={"maxPods": 66})
    lab.set(cluster_configuration={"featureGates": {GATE: False}})
    lab.converge()
    lab.set(version="1.25.3")

    lab.converge().says(f"Feature gate {GATE}")

    assert f"{GATE}: false" not in lab.stored()
    lab.run("add", "w1")
    lab.converge("--limit=w1")
    assert_runs(lab, "1.25.3")
    assert lab.nodes()["w1"]["status"]["capacity"]["pods"] == "66"
    lab.assert_settled()


def test_an_upgrade_that_is_killed_five_times_resumes_each_time(lab):
    def killed(*moments):
        run = lab.start()
        for moment in moments:
            run.await_(moment)
        return run.kill().output

    lab.up(control_planes=2, workers=1, versions=("1.33.4", "1.34.3")).converge()
    lab.deploy("web", node="w1")
    lab.set(version="1.34.3")

    killed(lambda: lab.holds("w1", "test -d /var/lib/ballast/staged/1.34.3"))

    # Past the stage of emulation, which scenario `trial` kills.
    killed(
        r"Step \d+/\d+ cp1: upgrade the control plane",
        lambda: lab.holds("cp1", f"for i in $(seq 20); do {IN_MID_SWAP} && exit; sleep 0.05; done; false"),
    )
    lab.ssh("cp1", f"kill -KILL {STEP_PROCESS}")

    killed(r"changed: \[cp1\] => \(item=upgrade the control plane")

    output = killed(r"changed: \[cp2\] => \(item=upgrade the control plane")
    assert "cp1: upgrade the control plane" not in output

    output = killed(lambda: '"unschedulable": true' in lab.attempt("kubectl", "get", "node/w1", "-ojson").stdout)
    assert "drain cp" not in output

    eventually(lambda: not lab.holds("cp1", f'test -n "{STEP_PROCESS}"'))
    untouched = lab.fingerprint()[0]
    plan = lab.check().succeeded().says("w1: upgrade the kubelet from 1.33.4 to 1.34.3")
    assert not re.search(r"cp\d: upgrade", plan.output)
    assert lab.fingerprint()[0] == untouched

    lab.converge()
    assert_runs(lab, "1.34.3")
    lab.assert_settled()


def end_state(lab):
    """By meaning, and without what differs between any two clusters."""

    def load(host, path):
        return yaml.safe_load(lab.ssh(host, f"cat {path}"))

    def objects(kinds, *fields):
        items = lab.get(kinds, "--all-namespaces")["items"]
        return {
            f"{item['kind']} {item['metadata'].get('namespace')}/{item['metadata']['name']}": [
                item.get(field) for field in fields
            ]
            for item in items
        }

    state = {pod: load("cp1", f"/etc/kubernetes/manifests/{pod}.yaml") for pod in PODS}
    for host in ("cp1", "w1"):
        state[f"{host} kubelet"] = [
            load(host, f"/var/lib/kubelet/{name}.yaml") for name in ("config", "instance-config")
        ]
        state[f"{host} flags"] = sorted(lab.ssh(host, "cat /var/lib/kubelet/kubeadm-flags.env").split('"')[1].split())
        state[f"{host} packages"] = lab.ssh(host, "dpkg-query -W kubeadm kubelet kubectl; apt-mark showhold")
    for name in ("kubeadm-config", "kubelet-config", "kube-proxy"):
        state[name] = {
            key: yaml.safe_load(text)
            for key, text in lab.get("configmap", name, "--namespace=kube-system")["data"].items()
        }
    state["coredns"] = lab.stored("coredns", "Corefile")
    state["annotations"] = {name: node["metadata"]["annotations"] for name, node in lab.nodes().items()}
    return (
        state
        | objects("roles,clusterroles,rolebindings,clusterrolebindings", "rules", "roleRef", "subjects")
        | objects("deployments,daemonsets", "spec")
    )


def test_the_end_state_is_what_plain_kubeadm_leaves_despite_a_kill_and_a_blackout(lab):
    def twin():
        return lab.up(
            control_planes=1, workers=1, versions=("1.33.4", "1.34.3"), cluster_configuration=CUSTOM, patches=PATCHES
        ).converge()

    def certificates():
        return dict(
            line.split()[::-1]
            for line in lab.ssh("cp1", "cd /etc/kubernetes && sha256sum pki/*.crt pki/etcd/*.crt *.conf").splitlines()
        )

    def renewed_since(before):
        return {path for path, digest in certificates().items() if before[path] != digest}

    def end_state_once_the_api_is_back():
        """The new kubelet replaces every static pod, and plain kubeadm waits for none of that."""
        with suppress(AssertionError):
            return end_state(lab)

    twin()
    before = certificates()
    patches = "--patches=/etc/kubernetes/ballast-patches"
    for host, command in (("cp1", "apply v1.34.3 --yes --ignore-preflight-errors=SystemVerification"), ("w1", "node")):
        install = "apt-get install -qq --allow-change-held-packages"
        lab.ssh(
            host,
            f"sed -i s/v1.33/v1.34/ /etc/apt/sources.list.d/kubernetes.list && apt-get update -qq && {install} kubeadm",
        )
        lab.ssh(
            host,
            f"kubeadm upgrade {command} {patches} && {install} kubelet kubectl && apt-mark hold kubeadm kubelet "
            "kubectl",
        )
        lab.ssh(host, "systemctl daemon-reload && systemctl restart kubelet")
    plain, renewed_by_plain = eventually(end_state_once_the_api_is_back), renewed_since(before)

    twin()
    before = certificates()
    lab.set(version="1.34.3")
    run = lab.start()
    lab.ssh("cp1", f"until {IN_MID_SWAP}; do sleep 0.05; done; kill -KILL {STEP_PROCESS}")
    run.wait().failed("cp1 could not")
    run = lab.start()
    run.await_(r"Step \d+/\d+ w1: upgrade the kubelet")
    with lab.firewall("w1", "output", BLACKOUT):
        time.sleep(30)
    run.wait().succeeded().says("The API is down in mid-upgrade")

    assert end_state(lab) == plain
    assert "pki/apiserver.crt" in renewed_by_plain
    assert renewed_since(before) >= renewed_by_plain
