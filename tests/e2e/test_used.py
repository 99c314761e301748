"""A cluster that looks used: its upgrade, and the life of its add-ons. The tests share it, and run in order."""

import base64
import json
import subprocess
from pathlib import Path

import pytest

from tests import charts
from tests.e2e.harness import LOCAL_ENDPOINT, TOOLBOX, assert_no_failure, eventually, resource
from tests.e2e.test_upgrade import assert_runs

pytestmark = pytest.mark.full
AUTHENTICATION = "/etc/kubernetes/pki/authentication.yaml"
HEALTH_ONLY = {
    "apiVersion": "apiserver.config.k8s.io/v1beta1",
    "kind": "AuthenticationConfiguration",
    "anonymous": {"enabled": True, "conditions": [{"path": path} for path in ("/livez", "/readyz", "/healthz")]},
}
RESTRICTED = {"apiServer": {"extraArgs": {"authentication-config": AUTHENTICATION}}}
DNS_PATCH = {
    "target": "corednsdeployment",
    "patch": {"spec": {"template": {"spec": {"nodeSelector": {"node-role.kubernetes.io/control-plane": ""}}}}},
}
DNS_LIMIT = {
    "apiVersion": "apps/v1",
    "kind": "Deployment",
    "metadata": {"name": "coredns", "namespace": "kube-system"},
    "spec": {"template": {"spec": {"containers": [{"name": "coredns", "resources": {"limits": {"memory": "300Mi"}}}]}}},
}
ROLE = {"apiGroup": "rbac.authorization.k8s.io", "kind": "ClusterRole", "name": "cluster-admin"}
BINDING = resource("rbac.authorization.k8s.io/v1", "ClusterRoleBinding", "colleague", roleRef=ROLE)


def placed(namespace, item):
    return {**item, "metadata": {**item["metadata"], "namespace": namespace}}


def deployment(name, replicas=1, container=None, **pod):
    container = {"name": "a", "image": TOOLBOX, "command": ["sleep", "999999"], **(container or {})}
    template = {
        "metadata": {"labels": {"app": name}},
        "spec": {"containers": [container], "terminationGracePeriodSeconds": 1, **pod},
    }
    spec = {"replicas": replicas, "selector": {"matchLabels": {"app": name}}, "template": template}
    return resource("apps/v1", "Deployment", name, spec=spec)


def budget(name):
    spec = {"minAvailable": 1, "selector": {"matchLabels": {"app": name}}}
    return resource("policy/v1", "PodDisruptionBudget", name, spec=spec)


def webhook(folder):
    """Its objects, in the worst order, and its files. It fails closed on every workload outside its own namespace."""
    subject = ("-subj", "/CN=hook", "-addext", "subjectAltName=DNS:hook.hook.svc")
    outputs = ("-keyout", folder / "key", "-out", folder / "certificate")
    subprocess.run(["openssl", "req", "-x509", "-nodes", *subject, *outputs], check=True, capture_output=True)
    certificate = (folder / "certificate").read_text()
    files = [
        {"dest": "/opt/hook.pem", "content": certificate + (folder / "key").read_text()},
        {"dest": "/opt/hook.py", "src": str(Path(__file__).with_name("webhook.py"))},
    ]
    hook = {
        "name": "hook.example.org",
        "clientConfig": {
            "service": {"name": "hook", "namespace": "hook"},
            "caBundle": base64.b64encode(certificate.encode()).decode(),
        },
        "rules": [
            {
                "apiGroups": ["*"],
                "apiVersions": ["*"],
                "operations": ["CREATE", "UPDATE"],
                "resources": ["pods", "pods/eviction", "deployments", "daemonsets", "jobs"],
            }
        ],
        "namespaceSelector": {
            "matchExpressions": [{"key": "kubernetes.io/metadata.name", "operator": "NotIn", "values": ["hook"]}]
        },
        "sideEffects": "None",
        "admissionReviewVersions": ["v1"],
    }
    server = {
        "command": ["chroot", "/host", "/usr/bin/python3", "/opt/hook.py", "/opt/hook.pem"],
        "volumeMounts": [{"name": "host", "mountPath": "/host", "readOnly": True}],
        "readinessProbe": {"tcpSocket": {"port": 8443}, "periodSeconds": 2},
    }
    anywhere = [{"key": "node-role.kubernetes.io/control-plane", "operator": "Exists"}]
    own = (
        deployment("hook", 2, server, volumes=[{"name": "host", "hostPath": {"path": "/"}}], tolerations=anywhere),
        resource(
            "v1", "Service", "hook", spec={"selector": {"app": "hook"}, "ports": [{"port": 443, "targetPort": 8443}]}
        ),
        budget("hook"),
    )
    configuration = resource(
        "admissionregistration.k8s.io/v1", "ValidatingWebhookConfiguration", "hook", webhooks=[hook]
    )
    return [configuration, *(placed("hook", item) for item in own), resource("v1", "Namespace", "hook")], files


def chart(lab, **values):
    return [
        {
            "name": "app",
            "namespace": "app",
            "chart": str(lab.inventory / "app.tgz"),
            "values": {"image": TOOLBOX, **values},
        }
    ]


@pytest.fixture(scope="module")
def cluster(build, tmp_path_factory):
    objects, files = webhook(tmp_path_factory.mktemp("webhook"))

    def add_the_chart(lab):
        (lab.inventory / "app.tgz").write_bytes(charts.archive())
        lab.set(charts=chart(lab))

    return build(
        add_the_chart,
        workers=1,
        versions=("1.32.3", "1.33.4", "1.34.3"),
        files=[*files, {"dest": AUTHENTICATION, "content": HEALTH_ONLY}],
        cluster_configuration=RESTRICTED,
        patches=[DNS_PATCH],
        manifests__base=[*objects, DNS_LIMIT],
        manifests=[BINDING],
    )


def dns_pod(lab):
    return lab.get("deployment", "coredns", "--namespace=kube-system")["spec"]["template"]["spec"]


def assert_customised(lab):
    assert dns_pod(lab)["containers"][0]["resources"]["limits"]["memory"] == "300Mi"
    assert "node-role.kubernetes.io/control-plane" in dns_pod(lab)["nodeSelector"]
    public = f"https://{LOCAL_ENDPOINT}/api/v1/namespaces/kube-public/configmaps/cluster-info"
    ask = f"import ssl, urllib.request as r; r.urlopen('{public}', context=ssl._create_unverified_context())"
    assert "401" in lab.attempt("ssh", "w1", "python3", "-c", ask).stderr
    assert lab.get("deployment", "app", "--namespace=app")["status"]["availableReplicas"] == 1
    assert len(lab.get("secrets", "--namespace=app", "--selector=owner=helm")["items"]) == 1


def test_nodes_join_without_anonymous_access_and_the_add_ons_are_ready_when_the_run_ends(cluster):
    assert cluster.get("deployment", "hook", "--namespace=hook")["status"]["availableReplicas"] == 2
    assert_customised(cluster)
    cluster.assert_settled()


def test_what_the_new_programs_reject_stops_the_upgrade_before_anything_restarts(cluster):
    def use_plugin(name):
        corefile = cluster.stored("coredns", "Corefile").replace("    errors\n", f"    errors\n    {name}\n")
        cluster.apply(placed("kube-system", resource("v1", "ConfigMap", "coredns", data={"Corefile": corefile})))

    before, corefile = cluster.pids(), cluster.stored("coredns", "Corefile")
    cluster.set("cp2", patches=[DNS_PATCH, {"target": "kube-scheduler", "type": "flags", "patch": {"gone": 1}}])
    cluster.set("w1", kubelet_extra_args={"feature-gates": "Gone=true"})
    use_plugin("made_up")
    outcome = cluster.play(version="1.34.3")
    cluster.set("cp2", patches=None)
    cluster.set("w1", kubelet_extra_args=None)
    cluster.apply(placed("kube-system", resource("v1", "ConfigMap", "coredns", data={"Corefile": corefile})))
    use_plugin("any")

    outcome.failed("The Corefile uses made_up", "unknown flag: --gone", "unrecognized feature gate: Gone")
    assert cluster.pids() == before


def test_two_minors_fail_no_write_and_lose_no_customisation(cluster):
    def is_cordoned():
        return cluster.attempt("kubectl", "get", "node/w1", "-ojsonpath={.spec.unschedulable}").stdout == "true"

    operator = cluster.get("clusterrolebinding", "colleague")
    owner = {
        "apiVersion": operator["apiVersion"],
        "kind": operator["kind"],
        "name": "colleague",
        "uid": operator["metadata"]["uid"],
    }
    guard = budget("database")
    guard["metadata"]["ownerReferences"] = [owner]
    lingering = deployment("lingering", nodeName="w1", terminationGracePeriodSeconds=25)
    cluster.apply(
        deployment("stubborn", nodeName="w1", tolerations=[{"operator": "Exists"}]),
        deployment("database"),
        guard,
        resource("v1", "Namespace", "leaving"),
        placed("leaving", lingering),
    )
    cluster.kubectl("rollout", "status", "deployment/database", "--timeout=120s")
    cluster.set(version="1.34.3")

    with (
        cluster.probe("w1", LOCAL_ENDPOINT) as report,
        cluster.probe("w1", "10.96.0.1:443", from_pod=True) as in_pod,
    ):
        run = cluster.start()
        run.await_(r"\(item=move ConfigMaps, RBAC and add-ons to 1\.33", 900)
        cluster.kubectl("delete", "namespace", "leaving", "--wait=false")
        run.await_(is_cordoned)
        cluster.kubectl("delete", "pdb", "database")
        outcome = run.wait().succeeded().says("to make way")
    print(f"two minors took {outcome.seconds:.0f} s")

    assert_runs(cluster, "1.34.3")
    cluster.kubectl("rollout", "status", "deployment/app", "--namespace=app", "--timeout=120s")
    assert_customised(cluster)
    assert "    any\n" in cluster.stored("coredns", "Corefile")
    cluster.assert_settled()
    assert_no_failure(report, in_pod)


def test_a_bad_image_fails_by_name_and_what_is_dropped_is_reported_and_then_pruned(cluster):
    bad = deployment("bad", container={"image": "registry.k8s.io/lab/absent:1"})
    once = deployment("once", container={"command": ["true"]}, restartPolicy="Never")["spec"]["template"]
    job = resource("batch/v1", "Job", "once", spec={"template": once, "ttlSecondsAfterFinished": 0})
    cluster.set(manifests=[bad, job])
    outcome = cluster.play(ready_timeout=20).failed("Deployment bad is not ready", "lab/absent", "was undone")
    outcome.says("still in the cluster: ClusterRoleBinding colleague")

    cluster.set(manifests=[job], prune_manifests=True)
    cluster.converge("--diff").says("- ClusterRoleBinding colleague")

    for name in ("clusterrolebinding/colleague", "deployment/bad", "job/once"):
        assert cluster.attempt("kubectl", "get", name).returncode
    cluster.assert_settled()


def test_a_chart_whose_spare_replica_fits_no_node_stays_and_goes_only_with_consent(cluster):
    apart = {"labelSelector": {"matchLabels": {"app": "spare"}}, "topologyKey": "kubernetes.io/hostname"}
    affinity = {"podAntiAffinity": {"requiredDuringSchedulingIgnoredDuringExecution": [apart]}}
    objects = [deployment("spare", len(cluster.get("nodes")["items"]) + 1, affinity=affinity)]
    spare = {"name": "spare", "chart": str(cluster.inventory / "app.tgz"), "values": {"objects": objects}}
    cluster.set(charts=[*chart(cluster), spare])

    cluster.converge().says("Deployment default/spare is not ready yet")

    assert cluster.get("deployment", "spare")["status"]["availableReplicas"] >= 1
    cluster.set(charts=chart(cluster), prune_manifests=True)
    (consent,) = cluster.consents("cluster")
    assert consent.endswith(":prune:release/default/spare")
    cluster.play(confirm=[consent]).succeeded()
    assert cluster.attempt("kubectl", "get", "deployment/spare").returncode


def test_coredns_keeps_serving_through_a_registry_that_lacks_it_and_a_patch_that_breaks_it(cluster):
    def state():
        return dns_pod(cluster), cluster.stored()

    before = state()
    cluster.play(cluster_configuration={**RESTRICTED, "dns": {"imageRepository": "registry.k8s.io/absent"}}).failed(
        "Cannot pull"
    )
    crash = {"spec": {"template": {"spec": {"containers": [{"name": "coredns", "args": ["-gone"]}]}}}}
    patches = [{**DNS_PATCH, "patch": crash}]
    cluster.play(patches=patches, ready_timeout=15).failed("coredns does not become ready", "The change was undone")

    assert state() == before
    eventually(
        lambda: cluster.get("deployment", "coredns", "--namespace=kube-system")["status"]["availableReplicas"] == 2
    )


def test_a_chart_is_the_cni_of_a_new_cluster(lab):
    ipam = {"type": "host-local", "subnet": "10.244.0.0/24"}
    network = {
        "cniVersion": "0.4.0",
        "name": "a",
        "plugins": [{"type": "bridge", "isDefaultGateway": True, "ipam": ipam}],
    }
    install = {
        "command": ["sh", "-c", 'echo "$0" > /cni/a.conflist && sleep 999999', json.dumps(network)],
        "volumeMounts": [{"name": "cni", "mountPath": "/cni"}],
    }
    volume = {"name": "cni", "hostPath": {"path": "/etc/cni/net.d", "type": "DirectoryOrCreate"}}
    agent = deployment("cni", 1, install, hostNetwork=True, volumes=[volume], tolerations=[{"operator": "Exists"}])
    del agent["spec"]["replicas"]
    lab.up(control_planes=1, workers=0, pod_network=None, node_taints=[])
    (lab.inventory / "cni.tgz").write_bytes(
        charts.archive(**{"templates/cni.yaml": json.dumps({**agent, "kind": "DaemonSet"})})
    )
    lab.set(charts=[{"name": "cni", "chart": "cni.tgz"}], manifests=[deployment("web")])

    lab.converge("--diff").says("+ release default/cni")

    assert lab.get("deployment", "web")["status"]["availableReplicas"] == 1
    lab.assert_settled()
