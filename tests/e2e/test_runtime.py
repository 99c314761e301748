"""Another containerd, other runtimes and a private registry. Each test first brings about the state that it needs.

The control-plane nodes take pods too, so that an application can serve while the one worker is drained.
"""

import pytest

from lab import registry
from lab.state import HUB
from tests.e2e.background import every_second
from tests.e2e.harness import LOCAL_ENDPOINT, STEP_PROCESS, TOOLBOX, assert_no_failure, resource
from tests.e2e.runtimes import newest_containerd, publish_bad_containerd, running_containerd, served_files

pytestmark = pytest.mark.full
OLD, BAD = "1.7.24", "2.2.99"
PRIVATE = f"{HUB}:{registry.PORTS['private']}"
# Nothing answers under this name, so only its mirror can serve it.
MIRRORED = "images.example.org"
IMAGE = f"{MIRRORED}/{TOOLBOX.partition('/')[2]}"
IN_MID_SWAP = "test -d /var/lib/ballast/pending && ! systemctl is-active --quiet kubelet"


@pytest.fixture(scope="module")
def built(build):
    return build(control_planes=3, workers=1, node_taints=[], containerd_configuration={}, registries={}, mirrors={})


@pytest.fixture
def cluster(built):
    yield built
    built.set("w1", containerd_version=None, containerd_configuration=None, registries=None, mirrors=None)


def versions(lab):
    return {host: running_containerd(lab, host) for host in lab.hosts}


def disturbed(lab, before):
    return {host for host, name in lab.restarted_since(before) if name == "containerd"}


def put_worker_on(lab, version):
    if running_containerd(lab, "w1") != version:
        lab.set("w1", containerd_version=version)
        lab.converge()


def handlers(default="runc", **binaries):
    runtimes = {name: {"options": {"BinaryName": binary}} for name, binary in binaries.items()}
    settings = {"containerd": {"default_runtime_name": default, "runtimes": runtimes}}
    return {"plugins": {"io.containerd.cri.v1.runtime": settings}}


def private(lab, **fields):
    entry = {"ca": (served_files(lab) / "ca.crt").read_text(), "test_image": IMAGE}
    entry |= {"username": registry.USERNAME, "password": registry.PASSWORD}
    mirrors = {"registries": {MIRRORED: [f"https://{PRIVATE}/{registry.PROJECT}"]}}
    return {"registries": {PRIVATE: entry | fields}, "mirrors": mirrors}


def run_on_worker(lab, name, image=TOOLBOX, **spec):
    """Returns its container's id."""
    container = {"name": "a", "image": image, "command": ["sleep", "9999"]}
    spec = {"containers": [container], "nodeName": "w1", "terminationGracePeriodSeconds": 0, **spec}
    lab.apply(resource("v1", "Pod", name, spec=spec))
    lab.kubectl("wait", f"pod/{name}", "--for=condition=Ready", "--timeout=60s")
    return lab.get("pod", name)["status"]["containerStatuses"][0]["containerID"].rpartition("/")[2]


def test_containerd_goes_to_version_2_while_an_application_and_the_api_serve(cluster):
    new, answers = newest_containerd(cluster), []
    cluster.deploy("web", replicas=2, budget=1, spread=True)
    address = cluster.get("service", "web")["spec"]["clusterIP"]
    # A request may meet a pod that has just been evicted.
    fetch = f"curl --silent --fail --max-time 1 --retry 3 --retry-delay 1 --retry-all-errors http://{address}"
    assert set(versions(cluster).values()) == {OLD}
    cluster.set(containerd_version=new)

    with (
        cluster.probe("w1", LOCAL_ENDPOINT) as report,
        every_second(lambda: answers.append(cluster.holds("w1", fetch))),
    ):
        outcome = cluster.converge()

    assert set(versions(cluster).values()) == {new}
    for host in cluster.hosts:
        shims = cluster.ssh(host, "for pid in $(pgrep ^containerd-shim); do readlink /proc/$pid/exe; done")
        assert set(shims.split()) == {"/usr/local/bin/containerd-shim-runc-v2"}
        assert new in cluster.ssh(host, "PATH=/usr/local/bin:/usr/bin ctr --version")
    assert len(answers) > 20 and all(answers)
    assert_no_failure(report)
    outcome.says("Upstream does not test going from containerd 1.7")
    cluster.assert_healthy()
    cluster.assert_settled()


def test_a_bad_version_is_put_back_on_its_first_node(cluster):
    publish_bad_containerd(cluster, BAD)
    had, before = versions(cluster), cluster.pids()

    cluster.play(containerd_version=BAD).failed("this release is bad", "The change was undone")

    assert (versions(cluster), len(disturbed(cluster, before))) == (had, 1)
    cluster.assert_healthy()


def test_a_worker_goes_back_to_containerd_1(cluster):
    put_worker_on(cluster, newest_containerd(cluster))
    cluster.set("w1", containerd_version=OLD)

    cluster.converge().says("drain w1", "goes back")

    assert running_containerd(cluster, "w1") == OLD
    assert run_on_worker(cluster, "back")
    cluster.kubectl("delete", "pod/back")
    cluster.assert_settled()


def test_a_swap_that_is_killed_on_its_node_resumes(cluster):
    put_worker_on(cluster, OLD)
    cluster.set("w1", containerd_version=newest_containerd(cluster))
    run = cluster.start()
    cluster.ssh("w1", f"timeout 300 sh -c 'until {IN_MID_SWAP}; do sleep 0.05; done' && kill -KILL {STEP_PROCESS}")
    run.wait().failed("w1 could not")

    cluster.converge()

    assert running_containerd(cluster, "w1") == newest_containerd(cluster)
    cluster.assert_healthy()
    cluster.assert_settled()


def test_crun_is_the_default_runtime_and_a_runtime_class(cluster):
    cluster.ssh("w1", "apt-get update && apt-get install -y --no-install-recommends crun")
    cluster.apply(resource("node.k8s.io/v1", "RuntimeClass", "other", handler="other"))
    cluster.set("w1", containerd_configuration=handlers("crun", crun="/usr/bin/crun", other="/usr/bin/crun"))

    assert "starts no pod" not in cluster.converge().words

    for name, spec in (("default", {}), ("classed", {"runtimeClassName": "other"})):
        container = run_on_worker(cluster, name, **spec)
        folder = f"/run/containerd/io.containerd.runtime.v2.task/k8s.io/{container}"
        assert "/usr/bin/crun" in cluster.ssh("w1", f"cat {folder}/options.json")
        assert "kubepods.slice" in cluster.ssh("w1", f"cat /proc/$(cat {folder}/init.pid)/cgroup")
        cluster.kubectl("delete", f"pod/{name}")
    cluster.set("w1", containerd_configuration=None)
    cluster.converge()
    assert not cluster.holds("w1", "grep -q crun /etc/containerd/config.toml")


def test_a_mirror_with_a_path_a_ca_and_a_login_serves_a_pod(cluster):
    cluster.set("w1", **private(cluster))

    outcome = cluster.converge("--diff")

    assert "unproved" not in outcome.words and registry.PASSWORD not in outcome.output
    assert cluster.ssh("w1", "stat -c %a /etc/containerd/config.toml") == "600"
    assert run_on_worker(cluster, "private", f"{MIRRORED}/kube-proxy:v1.34.3")
    cluster.set("w1", registries=None, mirrors=None)
    cluster.play().failed("Proof pulls", "The change was undone")  # only the mirror serves the running pod's image
    cluster.play(waive_proofs=["pulls"]).succeeded()
    cluster.kubectl("delete", "pod/private")
    assert not cluster.holds("w1", f"grep -rq {registry.PASSWORD} /etc/containerd")


def test_a_key_that_containerd_would_ignore_is_refused_by_a_check(cluster):
    misspelt = {"plugins": {"io.containerd.grpc.v1.cri": {"sandbox_imag": "a"}}}
    cluster.check(containerd_configuration=misspelt).failed("would ignore", "sandbox_imag")


@pytest.mark.parametrize(
    ("mistake", "causes"),
    [
        (lambda lab: private(lab, password="wrong-word"), ("Proof pulls", "does not serve")),
        (lambda lab: private(lab, ca=lab.ssh("cp1", "cat /etc/kubernetes/pki/ca.crt")), ("Proof pulls", "x509")),
        (lambda _lab: {"containerd_configuration": handlers(gpu="/no/such")}, ("Proof runtimes", "/no/such")),
    ],
    ids=["password", "CA", "BinaryName"],
)
def test_a_mistake_stops_at_one_node_and_is_undone(cluster, mistake, causes):
    def files():
        listing = "find /etc/containerd -type f | sort | xargs sha256sum"
        return {host: cluster.ssh(host, listing) for host in cluster.hosts}

    had, before = files(), cluster.pids()

    outcome = cluster.play(**mistake(cluster)).failed(*causes, "The change was undone")

    assert (files(), len(disturbed(cluster, before))) == (had, 1)
    assert "wrong-word" not in outcome.output
    cluster.assert_healthy()
