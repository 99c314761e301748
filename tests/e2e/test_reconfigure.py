"""Changing configuration in place. The tests share one cluster, and each leaves it as it found it."""

import base64
import json
import ssl

import pytest
import yaml
from cryptography import x509

from tests.e2e.harness import CONTROL_PLANES, LOCAL_ENDPOINT, assert_no_failure, eventually, flag, resource

pytestmark = pytest.mark.full
POLICY = "/etc/kubernetes/audit/policy.yaml"
SCHEDULER = "/etc/kubernetes/manifests/kube-scheduler.yaml"
CRI = "io.containerd.grpc.v1.cri"
CLEARED = {
    "cluster_configuration": {},
    "kubelet_configuration": {},
    "kube_proxy_configuration": {},
    "containerd_configuration": {},
}
CLEARED |= {"kubelet_extra_args": {}, "node_labels": {}, "files": [], "patches": []}


@pytest.fixture(scope="module")
def shared(build):
    return build()


@pytest.fixture
def cluster(shared):
    shared.set(**CLEARED)
    return shared


def set_everything(lab, n):
    """One setting of every kind, each with a value that depends on n."""
    variables = [{"name": "BALLAST_TEST", "value": str(n)}]
    volume = {"name": "extra", "hostPath": f"/opt/extra{n}", "mountPath": "/extra", "pathType": "DirectoryOrCreate"}

    def section(**flags):
        return {"extraArgs": {name.replace("_", "-"): value for name, value in flags.items()}, "extraEnvs": variables}

    audit = {
        "name": "audit",
        "hostPath": "/etc/kubernetes/audit",
        "mountPath": "/etc/kubernetes/audit",
        "readOnly": True,
    }
    api = section(
        event_ttl=f"{n + 1}h",
        audit_policy_file=POLICY,
        audit_log_path="/dev/null",
        feature_gates="APIResponseCompression=true",
    )
    policy = {"apiVersion": "audit.k8s.io/v1", "kind": "Policy", "rules": [{"level": "None", "users": [f"user{n}"]}]}
    lab.set(
        cluster_configuration={
            "apiServer": {**api, "extraVolumes": [audit, volume], "certSANs": [f"api{n}.example.org"]},
            "controllerManager": {**section(terminated_pod_gc_threshold=100 + n), "extraVolumes": [volume]},
            "scheduler": {**section(v=n), "extraVolumes": [volume]},
            "etcd": {"local": section(max_txn_ops=200 + n)},
            "featureGates": {"PublicKeysECDSA": False, "RootlessControlPlane": False},
            "imageRepository": "k8s.gcr.io",
            "dns": {"imageRepository": "registry.k8s.io/coredns"},
        },
        kubelet_configuration={"maxPods": 100 + n},
        kube_proxy_configuration={"metricsBindAddress": f"127.0.0.1:{10300 + n}"},
        containerd_configuration={"plugins": {CRI: {"max_concurrent_downloads": 10 + n}}},
        kubelet_extra_args={"v": n},
        node_labels={"example.org/round": n},
        files=[{"dest": POLICY, "content": policy, "restart": ["kube-apiserver"]}],
    )
    lab.set("w2", node_taints=[f"example.org/round={n}:PreferNoSchedule"])
    lab.set(
        "cp2",
        patches=[
            {
                "target": "kube-scheduler",
                "patch": {
                    "spec": {"containers": [{"name": "kube-scheduler", "env": [{"name": "PATCHED", "value": str(n)}]}]}
                },
            }
        ],
    )


def running(lab, host):
    """The same settings, read from the processes. What is not set is None."""
    processes = lab.processes(host)

    def flag_of(program, name):
        return next(
            (word.partition("=")[2] for word in processes[program][1].split() if word.startswith(f"--{name}=")), None
        )

    def variable(program, name="BALLAST_TEST"):
        return lab.ssh(host, f"tr '\\0' '\\n' < /proc/{processes[program][0]}/environ | sed -n 's/^{name}=//p'") or None

    def volume(program):
        return lab.ssh(host, f"grep -o 'opt/extra[0-9]' /proc/{processes[program][0]}/mountinfo; true") or None

    kubelet = json.loads(lab.kubectl("get", f"--raw=/api/v1/nodes/{host}/proxy/configz"))["kubeletconfig"]
    served = lab.ssh(host, "python3 -c \"import ssl; print(ssl.get_server_certificate(('127.0.0.1', 6443)))\"")
    names = x509.load_der_x509_certificate(ssl.PEM_cert_to_DER_cert(served)).extensions.get_extension_for_class(
        x509.SubjectAlternativeName
    )
    components = ("kube-apiserver", "kube-controller-manager", "kube-scheduler")
    return {
        "flags": [
            flag_of("kube-apiserver", "event-ttl"),
            flag_of("kube-controller-manager", "terminated-pod-gc-threshold"),
            flag_of("kube-scheduler", "v"),
            flag_of("etcd", "max-txn-ops"),
            flag_of("kubelet", "v"),
        ],
        "gate": flag_of("kube-apiserver", "feature-gates"),
        "variables": {variable(program) for program in (*components, "etcd")},
        "volumes": {volume(program) for program in components},
        "names": [name for name in names.value.get_values_for_type(x509.DNSName) if "example" in name],
        "max_pods": kubelet["maxPods"],
        "proxy_port": lab.ssh(host, "ss -Hltnp | grep kube-proxy | grep -o '127.0.0.1:[0-9]*'"),
        "downloads": lab.ssh(
            host, "journalctl -u containerd -o cat | grep -o 'MaxConcurrentDownloads:[0-9]*' | tail -1"
        ),
        "policy": lab.ssh(host, f"grep -o 'user[0-9]' /proc/{processes['kube-apiserver'][0]}/root{POLICY}; true"),
        "patched": variable("kube-scheduler", "PATCHED"),
        "label": lab.nodes()[host]["metadata"]["labels"].get("example.org/round"),
    }


def expected(n, host):
    return {
        "flags": [f"{n + 1}h", str(100 + n), str(n), str(200 + n), str(n)] if n else [None] * 5,
        "gate": "APIResponseCompression=true" if n else None,
        "variables": {str(n) if n else None},
        "volumes": {f"opt/extra{n}" if n else None},
        "names": [f"api{n}.example.org"] if n else [],
        "max_pods": 100 + n if n else 110,
        "proxy_port": f"127.0.0.1:{10300 + n if n else 10249}",
        "downloads": f"MaxConcurrentDownloads:{10 + n if n else 3}",
        "policy": f"user{n}" if n else "",
        "patched": str(n) if n and host == "cp2" else None,
        "label": str(n) if n else None,
    }


@pytest.mark.parametrize(("n", "sign"), [(1, "+"), (2, "~"), (0, "-")], ids=["add", "change", "delete"])
def test_every_kind_of_setting_shows_in_the_plan_and_then_in_the_processes(cluster, n, sign):
    if n:
        set_everything(cluster, n)
    else:
        cluster.set("w2", node_taints=[])
        cluster.set("cp2", patches=[])
    untouched = cluster.fingerprint()
    plan = cluster.check().succeeded()
    assert cluster.fingerprint() == untouched
    for line in (
        "kube-apiserver --event-ttl",
        *(["kube-apiserver --feature-gates"] if sign != "~" else []),
        "kube-controller-manager env.BALLAST_TEST.value",
        "kube-scheduler spec.volumes.extra.hostPath.path",
        "kube-scheduler env.PATCHED.value",
        "etcd --max-txn-ops",
        "kubelet maxPods",
        "kubelet --v",
        f"containerd plugins.{CRI}.max_concurrent_downloads",
        "Node label example.org/round",
        "Node taint example.org/round:PreferNoSchedule",
        POLICY,
    ):
        plan.says(f"{sign} {line}")
    plan.says("certificate name api", "kube-proxy metricsBindAddress", *["kubeadm-config featureGates"] * (sign != "~"))

    with (
        cluster.probe("w1", LOCAL_ENDPOINT) as on_worker,
        cluster.probe("w2", "10.96.0.1:443", from_pod=True) as in_pod,
    ):
        print(f"the rollout took {cluster.converge().seconds:.0f} s")

    for host in CONTROL_PLANES:
        assert running(cluster, host) == expected(n, host)
    assert [taint["value"] for taint in cluster.nodes()["w2"]["spec"].get("taints", [])] == ([str(n)] if n else [])
    assert (f"--v={n}" in cluster.command_line("w1", "kubelet")) == bool(n)
    images = {pod["spec"]["containers"][0]["image"] for pod in cluster.get("pods", "--namespace=kube-system")["items"]}
    assert {image.partition("/")[0] for image in images if "coredns" not in image} == {
        "k8s.gcr.io" if n else "registry.k8s.io"
    }
    cluster.assert_settled()
    assert_no_failure(on_worker, in_pod)


def test_a_handover_of_etcds_leadership_drops_a_write_by_itself(cluster):
    """With no playbook at work. This is the ground for the bound in `assert_no_failure`."""
    names = {member["ID"]: member["name"] for member in cluster.members()}
    leader = cluster.etcd_statuses()[0]["leader"]
    for _hundred in range(15):
        # At the usual pace, every write can miss these handovers of a millisecond.
        with cluster.probe("w1", LOCAL_ENDPOINT, every=0.02) as report:
            for _handover in range(100):
                heir = min(names.keys() - {leader})
                cluster.etcdctl(f"move-leader {heir:x}", host=names[leader])
                leader = heir
        if report["failures"]:
            break

    assert report["failures"]
    assert_no_failure(report)


@pytest.mark.parametrize(
    ("variables", "complaint"),
    [
        ({"cluster_configuration": flag("etcd", heartbeat_interval="soon")}, 'invalid value "soon"'),
        ({"kubelet_configuration": {"imageGCLowThresholdPercent": 150}}, "imageGCLowThresholdPercent"),
    ],
    ids=["etcd", "kubelet"],
)
def test_a_bad_change_fails_on_the_crash_touches_one_node_and_is_undone(cluster, variables, complaint):
    def state():
        files = "cat /etc/kubernetes/manifests/* /var/lib/kubelet/config.yaml /var/lib/ballast/record.json | sha256sum"
        return (
            cluster.ssh("cp1", files),
            cluster.stored(),
            cluster.stored("kubelet-config", "kubelet"),
            cluster.stored("ballast-state", "state"),
        )

    before, pids = state(), cluster.pids()

    outcome = cluster.play(**variables).failed(complaint, "The change was undone")

    print(f"failed and undone in {outcome.seconds:.0f} s")
    assert outcome.seconds < 120, "the timeout is 240 s"
    assert {host for host, _ in cluster.restarted_since(pids)} == {"cp1"}
    assert state() == before
    cluster.assert_healthy()


def test_other_spellings_and_defaults_are_no_change(cluster):
    before = cluster.pids()
    spelled_out = {
        "kind": "ClusterConfiguration",
        "networking": {"dnsDomain": "cluster.local", "serviceSubnet": "10.96.0.0/12"},
        "apiServer": {"extraArgs": [{"name": "--allow-privileged", "value": True}], "extraVolumes": []},
        "certificateValidityPeriod": "525600m",
    }
    outcome = cluster.converge(
        cluster_configuration=spelled_out, kubelet_configuration={"maxPods": 110, "syncFrequency": "60s"}
    )
    assert "restart" not in outcome.output
    assert "restart" not in cluster.converge().output
    assert cluster.pids() == before


def test_per_host_differences_never_roll_and_on_drift_decides_about_an_edit(cluster):
    def scheduler(host="cp2"):
        return cluster.processes(host).get("kube-scheduler", (0, ""))[1]

    def edit(new_flag):
        cluster.ssh(
            "cp2",
            f"sed 's/^    - kube-scheduler$/&\\n    - {new_flag}/' {SCHEDULER} > /root/edited && mv /root/edited "
            f"{SCHEDULER}",
        )
        eventually(lambda: new_flag in scheduler())

    cluster.set("cp3", patches=[{"target": "kube-scheduler", "type": "flags", "patch": {"kube-api-burst": 77}}])
    before, leader = cluster.pids(), cluster.leader("kube-scheduler")
    cluster.converge()
    assert cluster.restarted_since(before) - {(leader, "kube-scheduler")} <= {("cp3", "kube-scheduler")}
    assert "--kube-api-burst=77" in scheduler("cp3")
    edit("--kube-api-qps=33")
    eventually(lambda: scheduler(leader))
    cluster.assert_settled()

    cluster.set(cluster_configuration=flag("scheduler", v=1))
    before = cluster.pids()
    cluster.play().failed("cp2: someone edited", "--kube-api-qps: 33", "nothing was changed")
    assert cluster.pids() == before

    leader = cluster.leader("kube-scheduler")
    cluster.converge(on_drift="keep")
    assert cluster.leader("kube-scheduler") == leader
    print(cluster.ssh(leader, "grep -ho 'held, and took [0-9.]* s' $(ls -tr /run/ballast/job-*.json)"))
    assert {"--v=1", "--kube-api-qps=33"} <= set(scheduler().split())

    # A kept flag freezes no other, and needs no on_drift from now on.
    cluster.set(cluster_configuration=flag("scheduler", v=2))
    cluster.converge("--limit=cp2")
    assert {"--v=2", "--kube-api-qps=33"} <= set(scheduler().split())
    assert "--v=1" in scheduler("cp1")

    edit("--contention-profiling=false")
    cluster.set(cluster_configuration={})
    cluster.set("cp3", patches=None)
    cluster.converge("--diff", on_drift="overwrite").says("edited on the node; overwritten")
    assert "--contention-profiling" not in scheduler()
    assert "--v=" not in scheduler("cp1") and "--kube-api-burst" not in scheduler("cp3")


def test_a_run_killed_halfway_through_a_deletion_is_finished_with_hooks_around_each_node(cluster, tmp_path):
    def with_flag():
        commands = {host: cluster.processes(host).get("kube-controller-manager", (0, ""))[1] for host in CONTROL_PLANES}
        return [host for host, command in commands.items() if "--concurrent-gc-syncs" in command]

    log = tmp_path / "log"
    hooks = {}
    for name in ("before_change", "after_change"):
        task = {
            "name": name,
            "ansible.builtin.shell": f"echo {name} {{{{ ballast_node }}}} >> {log}",
            "delegate_to": "localhost",
            "become": False,
        }
        (tmp_path / f"{name}.yml").write_text(yaml.safe_dump([task]))
        hooks[name] = [str(tmp_path / f"{name}.yml")]
    first = cluster.leader("kube-controller-manager")
    _first, second, third = order = sorted(CONTROL_PLANES, key=lambda host: host != first)
    cluster.converge(cluster_configuration=flag("controllerManager", concurrent_gc_syncs=21), hooks=hooks)
    assert log.read_text().split() == [word for host in order for name in hooks for word in (name, host)]
    log.unlink()

    run = cluster.start(hooks=hooks)
    run.await_(lambda: log.exists() and f"before_change {second}" in log.read_text() and second not in with_flag())
    run.kill()
    assert with_flag() == [third]

    cluster.converge(hooks=hooks)

    assert with_flag() == []
    assert {f"after_change {second}", f"after_change {third}"} <= set(log.read_text().splitlines())
    cluster.assert_tidy()


def test_unloaded_variables_unsafe_encryption_and_frozen_fields_are_refused(cluster):
    untouched = cluster.fingerprint()
    path = cluster.inventory / "group_vars/all/lab.yml"
    original = path.read_text()
    path.write_text(
        yaml.safe_dump(
            {name: value for name, value in yaml.safe_load(original).items() if "_configuration" not in name}
        )
    )
    cluster.set(cluster_configuration=None)
    outcome = cluster.play()
    path.write_text(original)
    outcome.failed("owns settings in the cluster, but is now undefined", ":drop-layer:kubeadm_cluster_configuration")

    secret = base64.b64encode(b"0123456789abcdef0123456789abcdef").decode()
    providers = [{"aescbc": {"keys": [{"name": "first", "secret": secret}]}}, {"identity": {}}]
    content = resource(
        "apiserver.config.k8s.io/v1",
        "EncryptionConfiguration",
        "x",
        resources=[{"resources": ["secrets"], "providers": providers}],
    )
    dest = "/etc/kubernetes/pki/encryption.yaml"
    cluster.set(
        cluster_configuration={
            **flag("apiServer", encryption_provider_config=dest),
            "networking": {"serviceSubnet": "10.100.0.0/16"},
        },
        files=[{"dest": dest, "content": content, "secret": True}],
    )
    outcome = cluster.play("cluster", "-vvv", "--diff").failed(
        "first add the new one as a reader", "networking.serviceSubnet cannot change in place"
    )

    assert secret not in outcome.output
    assert cluster.fingerprint() == untouched


def test_a_run_that_has_lost_the_lock_changes_no_further_node(cluster):
    first = cluster.leader("kube-scheduler")
    before = cluster.pids([host for host in CONTROL_PLANES if host != first])
    lease = ("patch", "lease", "kubeadm-config-lock", "--namespace=kube-system", "--type=merge")
    run = cluster.start(patches=[{"target": "kube-scheduler", "type": "flags", "patch": {"v": 1}}])
    run.await_(lambda: cluster.holds(first, "test -d /var/lib/ballast/pending"))
    cluster.kubectl(*lease, "--patch", '{"spec": {"holderIdentity": "someone else"}}')

    run.wait().failed("lost the lock to someone else")

    assert not cluster.restarted_since(before)
    cluster.kubectl(*lease, "--patch", '{"spec": {"holderIdentity": ""}}')


def test_a_dead_worker_blocks_nothing_and_a_broken_node_is_repaired(cluster):
    cluster.run("stop", "w2")
    cluster.ssh("cp3", f"rm {SCHEDULER}; systemctl stop kubelet")
    try:
        cluster.converge().says("w2 is skipped", "the file of kube-scheduler is missing")
    finally:
        cluster.run("start", "w2")
    assert {"kubelet", "kube-scheduler"} <= set(cluster.processes("cp3"))
    cluster.assert_healthy()


@pytest.fixture(scope="module")
def single(lab):
    """Takes the place of the shared cluster."""
    lab.up(control_planes=1, workers=0).converge()
    return lab


def test_a_single_node_undoes_a_change_that_took_the_api_down_with_no_connection(single):
    lab = single
    before = lab.stored()
    run = lab.start(cluster_configuration=flag("apiServer", no_such_flag=1))
    run.await_(lambda: lab.holds("cp1", "grep -q no-such-flag /etc/kubernetes/manifests/kube-apiserver.yaml"))
    run.kill(everything=True).says("the API has an outage")
    lab.ssh("cp1", "pkill -x sshd-session; true")

    eventually(lambda: lab.holds("cp1", "test ! -e /var/lib/ballast/pending"))

    assert "no-such-flag" not in lab.command_line("cp1", "kube-apiserver")
    assert lab.stored() == before


def test_with_no_api_server_the_balancer_fails_requests_instead_of_stalling_the_kubelet(single):
    lab = single
    lab.ssh("cp1", "rm /etc/kubernetes/manifests/kube-apiserver.yaml && pkill -KILL -x kube-apiserver")
    ask = "timeout 2 kubectl --kubeconfig=/etc/kubernetes/admin.conf get --raw=/version 2>&1 | grep 'HTTP response'"
    eventually(lambda: lab.holds("cp1", ask), 30)
    lab.converge().says("the file of kube-apiserver is missing")
