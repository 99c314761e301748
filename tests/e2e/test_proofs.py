"""Changes are judged by their effect, and what is written lands. The tests share one cluster."""

import json
import shutil

import pytest

from lab.state import LABS
from tests.e2e import effects
from tests.e2e.harness import STEP_PROCESS, eventually, flag, resource

pytestmark = pytest.mark.full
CRI = "io.containerd.grpc.v1.cri"
WRONG_DNS = {"clusterDNS": ["10.96.0.53"]}
DISK = shutil.disk_usage(LABS.parent)
TOO_MUCH = 85 if DISK.free < 0.8 * DISK.total else 99.9
HARMFUL = {
    "kubelet-access": ("authorization-mode", {"cluster_configuration": flag("apiServer", authorization_mode="RBAC")}),
    "node": ("nodefs.available", {"kubelet_configuration": {"evictionHard": {"nodefs.available": f"{TOO_MUCH}%"}}}),
    "dns": ("clusterDNS", {"kubelet_configuration": WRONG_DNS}),
    "new-pod": (
        "sandbox_image",
        {"containerd_configuration": {"plugins": {CRI: {"sandbox_image": "registry.k8s.io/pause:3.1O"}}}},
    ),
    "node-ports": ("nodePortAddresses", {"kube_proxy_configuration": {"nodePortAddresses": ["10.99.0.0/16"]}}),
}


@pytest.fixture(scope="module")
def shared(build):
    return effects.put_to_use(build(workers=1))


@pytest.fixture
def cluster(shared):
    shared.set(**effects.CLEARED)
    return shared


def configz(lab, host):
    return json.loads(lab.kubectl("get", f"--raw=/api/v1/nodes/{host}/proxy/configz"))["kubeletconfig"]


def only(kubelet):
    return [{"target": "kubeletconfiguration", "patch": kubelet}]


def test_status_finds_no_problem_and_stores_nothing(cluster):
    untouched = cluster.fingerprint()
    cluster.play("status", status_fails=True).succeeded().says("No problems.")
    assert cluster.fingerprint() == untouched


@pytest.mark.parametrize("proof", HARMFUL)
def test_a_change_that_crashes_nothing_and_breaks_the_cluster_is_undone_on_its_first_node(cluster, proof):
    setting, variables = HARMFUL[proof]
    outcome = effects.assert_stopped(cluster, variables, f"Proof {proof} held before", "The change was undone")
    assert setting in outcome.words.partition("The change was:")[2]


def test_a_harmful_change_right_after_another_was_undone_is_undone_too(cluster):
    """The API server's restarts cost the leading controllers their leases, so `workload` is still recovering."""
    before, leader = effects.state(cluster), cluster.leader("kube-controller-manager")
    cluster.set(leader, patches=[{"target": "kube-apiserver", "type": "flags", "patch": {"no-such-flag": "1"}}])
    undone = cluster.play("cluster", f"--limit={leader}")
    cluster.set(leader, patches=None)
    undone.failed("The change was undone")

    harmful = cluster.play(cluster_configuration=flag("controllerManager", controllers="bootstrapsigner,tokencleaner"))

    harmful.failed("Proof workload", "gives a new Deployment no pod", "The change was undone")
    assert effects.state(cluster) == before
    eventually(lambda: not effects.leftovers(cluster), 90)


def test_a_waived_effect_lands_status_names_it_and_the_inventory_repairs_it(cluster):
    cluster.set("w1", patches=only({**WRONG_DNS, "serverTLSBootstrap": True}))
    cluster.converge(waive_proofs=["dns"]).says("Proof dns is waived", "approve the serving certificate of w1")
    assert configz(cluster, "cp1")["clusterDNS"] == ["10.96.0.10"]
    cluster.play("status", status_fails=True).failed("w1 fails proof dns")

    cluster.set("w1", patches=[])
    cluster.converge().says("Proof dns did not hold before the change, and holds after it")

    cluster.play("status", status_fails=True).succeeded()


def test_a_change_that_is_killed_in_its_proof_is_still_judged_and_leaves_nothing(cluster):
    cluster.set("w1", patches=only(WRONG_DNS))
    run = cluster.start()
    moment = "grep -q 10.96.0.53 /var/lib/kubelet/config.yaml && ls /etc/kubernetes/manifests/*proof*"
    cluster.ssh("w1", f"until {moment}; do sleep 0.05; done; kill -KILL {STEP_PROCESS}")
    run.kill()

    cluster.play().failed("Proof dns held before", "The change was undone")

    cluster.set("w1", patches=[])
    assert configz(cluster, "w1")["clusterDNS"] == ["10.96.0.10"]
    eventually(lambda: not effects.leftovers(cluster), 30)


def test_a_standbys_controller_is_proved_as_the_leader_and_under_pod_security(cluster):
    standby = min(set(cluster.control_planes) - {cluster.leader("kube-controller-manager")})
    label = ("label", "namespace", "kube-system")
    cluster.kubectl(*label, "pod-security.kubernetes.io/enforce=restricted")
    cluster.set(
        standby,
        patches=[{"target": "kube-controller-manager", "type": "flags", "patch": {"controllers": "*,-replicaset"}}],
    )
    try:
        cluster.play().failed("becomes the leader", "Proof workload held before", "gives a new Deployment no pod")
    finally:
        cluster.set(standby, patches=None)
        cluster.kubectl(*label, "pod-security.kubernetes.io/enforce-")
    cluster.deploy("after", node="w1")


def test_a_proof_that_policy_forbids_is_a_warning(cluster):
    quota = ("resourcequota", "none", "--namespace=kube-system")
    cluster.kubectl("create", "quota", *quota[1:], "--hard=services.nodeports=0")
    try:
        cluster.converge(kube_proxy_configuration={"iptables": {"syncPeriod": "31s"}}).says("exceeded quota")
    finally:
        cluster.kubectl("delete", *quota)
    assert "syncPeriod: 31s" in cluster.stored("kube-proxy", "config.conf")


def test_a_policy_that_rejects_the_lease_is_quoted(cluster):
    rule = {"apiGroups": ["*"], "apiVersions": ["*"], "operations": ["*"], "resources": ["leases"]}
    check = {"expression": "request.name != 'kubeadm-config-lock'", "message": "no leases today"}
    group, kinds = "admissionregistration.k8s.io/v1", ("ValidatingAdmissionPolicy", "ValidatingAdmissionPolicyBinding")
    cluster.apply(
        resource(group, kinds[0], "a", spec={"matchConstraints": {"resourceRules": [rule]}, "validations": [check]}),
        resource(group, kinds[1], "a", spec={"policyName": "a", "validationActions": ["Deny"]}),
    )
    try:
        outcome = cluster.converge("--limit=cp1", files=[{"dest": "/etc/example.conf", "content": "a"}])
    finally:
        cluster.kubectl("delete", ",".join(kinds), "a")
    assert "Another run" not in outcome.says("no leases today").words


def test_what_overrides_the_inventory_on_a_host_is_named(cluster):
    cluster.ssh("w1", "echo KUBELET_EXTRA_ARGS=--max-pods=40 > /etc/default/kubelet")
    try:
        for variables in ({"kubelet_configuration": {"maxPods": 200}}, {"kubelet_extra_args": {"max-pods": 150}}):
            cluster.play(**variables).failed("w1: --max-pods in /etc/default/kubelet overrides the inventory's")
        cluster.play("status").succeeded().says("kubelet --max-pods from /etc/default/kubelet")
    finally:
        cluster.ssh("w1", "echo KUBELET_EXTRA_ARGS= > /etc/default/kubelet")


def test_our_own_value_comes_back_when_a_containerd_setting_goes_though_containerd_is_stopped(cluster):
    def sandbox_image():
        return cluster.ssh("w1", "containerd config dump | grep sandbox_image")

    ours = sandbox_image()
    cluster.ssh("w1", f"ctr -n k8s.io images tag --force {ours.split()[-1]} example.org/pause:1")
    cluster.set("w1", containerd_configuration={"plugins": {CRI: {"sandbox_image": "example.org/pause:1"}}})
    cluster.converge("--limit=w1")
    assert "example.org" in sandbox_image()

    cluster.set("w1", containerd_configuration={})
    cluster.ssh("w1", "systemctl stop containerd")
    cluster.converge("--limit=w1")

    assert sandbox_image() == ours


def test_a_file_behind_a_mount_restarts_its_reader(cluster):
    def policy(level):
        content = {"apiVersion": "audit.k8s.io/v1", "kind": "Policy", "rules": [{"level": level}]}
        return [{"dest": "/etc/kubernetes/audit/policy.yaml", "content": content}]

    api = flag("apiServer", audit_policy_file="/etc/audit-config/policy.yaml", audit_log_path="/tmp/audit.log")
    api["apiServer"]["extraVolumes"] = [
        {"name": "audit", "hostPath": "/etc/kubernetes/audit", "mountPath": "/etc/audit-config"}
    ]
    logs = "test -s /proc/$(pgrep -xo kube-apiserver)/root/tmp/audit.log"
    cluster.set(cluster_configuration=api, files=policy("None"))
    cluster.converge("--limit=cp1")
    assert not cluster.holds("cp1", logs)

    cluster.converge("--limit=cp1", files=policy("Metadata"))

    assert cluster.holds("cp1", logs)


def test_a_refused_probe_is_quoted(cluster):
    cluster.set("cp2", patches=[{"target": "kube-apiserver", "type": "flags", "patch": {"anonymous-auth": "false"}}])
    cluster.play("cluster", "--limit=cp2").failed("with HTTP 401", "The change was undone")
    cluster.set("cp2", patches=None)


def test_a_new_cluster_without_a_cni_keeps_pasted_defaults_and_the_order_of_flags_and_is_proved(lab):
    lab.up(control_planes=1, workers=0, pod_network=None)
    issuers = ["https://kubernetes.default.svc.cluster.local", "https://z.example", "https://a.example"]
    printed = lab.ssh("cp1", "kubeadm config print init-defaults --component-configs KubeProxyConfiguration")
    lab.set(kube_proxy_configuration=printed.split("\n---\n")[-1])
    lab.set(
        cluster_configuration={
            **flag("apiServer", service_account_issuer=issuers),
            "networking": {"podSubnet": "10.244.0.0/16"},
        }
    )

    lab.converge()

    words = lab.command_line("cp1", "kube-apiserver").split()
    assert [word.partition("=")[2] for word in words if word.startswith("--service-account-issuer=")] == issuers
    eventually(lambda: "kube-proxy" in lab.processes("cp1"))
    lab.assert_settled()
    assert "clusterCIDR: 10.244.0.0/16" in lab.stored("kube-proxy", "config.conf")
    lab.play(**HARMFUL["new-pod"][1]).failed("Proof new-pod held before", "The change was undone")
