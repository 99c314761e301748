"""Taking over clusters that plain kubeadm built, and reporting on them."""

from contextlib import contextmanager

import pytest
import yaml

from tests.e2e import plain_kubeadm
from tests.e2e.harness import eventually

pytestmark = pytest.mark.full
FLAGS = {"event-ttl": "2h", "audit-log-maxage": "7"}
EDIT = "--kube-api-qps=33"


@contextmanager
def without_the_labs_variables(lab):
    path = lab.inventory / "group_vars/all/lab.yml"
    original = path.read_text()
    kept = {name: value for name, value in yaml.safe_load(original).items() if not name.startswith("kubeadm_")}
    path.write_text(yaml.safe_dump(kept))
    try:
        yield
    finally:
        path.write_text(original)


def adopt(lab):
    """Returns the shared variables, having seen that they ask for no restart."""
    eventually(lambda: "not-ready" not in str([node["spec"] for node in lab.nodes().values()]))
    untouched, pids = lab.fingerprint(), lab.pids()
    with without_the_labs_variables(lab):
        lab.play("adopt", adopt_dir=str(lab.inventory)).succeeded()
        assert lab.play("adopt", adopt_dir=str(lab.inventory)).succeeded().changed == 0
        assert "restart" not in lab.check().succeeded().output
    assert lab.fingerprint() == untouched
    assert "restart" not in lab.converge().output
    lab.assert_settled()
    assert lab.pids() == pids
    for path in lab.inventory.glob("*/*/kubeadm.yml"):
        print(f"{path.relative_to(lab.inventory)}:\n{path.read_text()}")
    return yaml.safe_load((lab.inventory / "group_vars/all/kubeadm.yml").read_text())


def test_a_single_node_without_an_endpoint_is_adopted(lab):
    lab.up(control_planes=1, workers=0, pod_network=None)
    plain_kubeadm.build(lab)
    eventually(lambda: "kube-proxy" in lab.processes("cp1"))

    shared = adopt(lab)

    assert shared["kubeadm_version"] == "1.34.3"
    assert shared["kubeadm_cluster_configuration"].keys() == {"etcd", "networking"}
    assert not lab.holds("cp1", "pgrep -x haproxy")
    assert lab.play("adopt", adopt_dir=str(lab.inventory)).succeeded().changed == 0, "now that the inventory owns them"
    path = lab.inventory / "group_vars/all/kubeadm.yml"
    path.write_text("mine: 1\n")
    lab.play("adopt", adopt_dir=str(lab.inventory)).failed("exists, and differs")
    assert path.read_text() == "mine: 1\n"


class TestTwoControlPlanes:
    """In order, on one cluster."""

    def test_adoption_restarts_nothing(self, lab):
        lab.up(control_planes=2, workers=0, versions=("1.33.4", "1.34.3"), pod_network=None)
        arguments = [{"name": name, "value": value} for name, value in FLAGS.items()]
        plain_kubeadm.build(lab, {"apiServer": {"extraArgs": arguments}}, {"maxPods": 77})
        plain_kubeadm.add_flag(lab, "cp2", "kube-scheduler", EDIT)
        eventually(lambda: len(lab.pids()) == 14)
        lab.play("status").succeeded().says("cp2: kube-scheduler --kube-api-qps", "failures that it can take: 0")

        shared = adopt(lab)

        assert shared["kubeadm_cluster_configuration"]["apiServer"] == {"extraArgs": FLAGS}
        assert shared["kubeadm_cluster_configuration"]["controlPlaneEndpoint"] == plain_kubeadm.ENDPOINT
        assert shared["kubeadm_kubelet_configuration"]["maxPods"] == 77
        assert yaml.safe_load((lab.inventory / "host_vars/cp2/kubeadm.yml").read_text()) == {
            "kubeadm_patches": [{"target": "kube-scheduler", "type": "flags", "patch": {"kube-api-qps": "33"}}]
        }

    def test_an_upgrade_keeps_all_three_customisations_though_a_kubelet_fails_at_first(self, lab):
        lab.set(version="1.34.3")
        mistake = lab.inventory / "host_vars/cp2/mistake.yml"
        mistake.write_text("kubeadm_kubelet_extra_args: {registry-burst: -1}\n")
        lab.play().failed("cp2 could not upgrade the control plane", "The change was undone")
        mistake.unlink()

        lab.converge()

        for host in lab.hosts:
            assert {f"--{name}={value}" for name, value in FLAGS.items()} < set(
                lab.command_line(host, "kube-apiserver").split()
            )
            eventually(lambda host=host: "kube-scheduler" in lab.processes(host))
            assert (EDIT in lab.command_line(host, "kube-scheduler")) == (host == "cp2")
        for node in lab.nodes().values():
            assert (node["status"]["nodeInfo"]["kubeletVersion"], node["status"]["capacity"]["pods"]) == (
                "v1.34.3",
                "77",
            )

    def test_deleting_an_adopted_flag_removes_it(self, lab):
        path = lab.inventory / "group_vars/all/kubeadm.yml"
        path.write_text("".join(line for line in path.read_text().splitlines(True) if "event-ttl" not in line))

        lab.converge()

        for host in lab.hosts:
            flags = lab.command_line(host, "kube-apiserver")
            assert "--event-ttl" not in flags and "--audit-log-maxage=7" in flags
        assert "event-ttl" not in lab.stored()
        lab.assert_settled()
        print(lab.play("status", status_fails=True).succeeded().says("No problems.").output)
