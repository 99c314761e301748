"""Runs the README's tasks, and the EXAMPLES of every module, as they stand."""

import pytest
import yaml

from tests.e2e.harness import CHECKOUT, address
from tests.module_docs import documentation

pytestmark = pytest.mark.full
TOKEN = "abcdef.0123456789abcdef"
MODULES = sorted(path.stem for path in (CHECKOUT / "plugins/modules").glob("*.py"))
SPECIAL = ("workflow", "kubelet_renew", "node_reset", "node_join", "node_init", "node_retire")


def examples(module):
    tasks = documentation(CHECKOUT / f"plugins/modules/{module}.py", "EXAMPLES")
    assert tasks, module
    return tasks


def run(lab, folder, host, modules):
    public_key = "openssl x509 -in /etc/kubernetes/pki/ca.crt -pubkey -noout | openssl pkey -pubin -outform DER"
    variables = {
        "node_name": host,
        "node_address": address(host),
        "join_token": TOKEN,
        "api_endpoint": f"{address('cp1')}:6443",
        "ca_hash": "sha256:" + lab.ssh("cp1", f"{public_key} | sha256sum")[:64],
    }
    tasks = [task for module in modules for task in [*examples("node_info"), *examples(module)]]
    play = {"hosts": host, "become": True, "gather_facts": False, "vars": variables, "tasks": tasks}
    (folder / "examples.yml").write_text(yaml.safe_dump([play]))
    lab.play(str(folder / "examples.yml")).succeeded()


def test_every_example_runs(lab, tmp_path):
    lab.up(control_planes=1, workers=1).converge()

    section = (CHECKOUT / "README.md").read_text().partition("## Single tasks")[2]
    (tmp_path / "readme.yml").write_text(section.split("```")[1].removeprefix("yaml"))
    lab.play(str(tmp_path / "readme.yml")).succeeded()
    assert "audit-log-maxbackup" in lab.stored() and "maxPods: 150" in lab.stored("kubelet-config", "kubelet")

    run(lab, tmp_path, "cp1", ["workflow"])
    run(lab, tmp_path, "cp1", [module for module in MODULES if module not in SPECIAL])
    assert "audit-log-maxage" in lab.stored() and "maxPods: 200" in lab.stored("kubelet-config", "kubelet")
    assert lab.get("namespace", "example")

    assert not lab.module("cp1", "join_credentials", token=TOKEN)["failed"]
    run(lab, tmp_path, "w1", ["kubelet_renew", "node_reset"])
    lab.kubectl("delete", "node", "w1")
    # The cluster's endpoint is a balancer on each node, and the reset took this node's away.
    lab.ssh("w1", f"systemd-run --unit=relay socat TCP-LISTEN:7443,reuseaddr,fork TCP:{address('cp1')}:6443")
    run(lab, tmp_path, "w1", ["node_join"])
    assert "w1" in lab.nodes()
    lab.ssh("w1", "systemctl stop relay")

    lab.run("add", "cp2")
    lab.play("join", "--limit=cp2").succeeded()
    run(lab, tmp_path, "cp2", ["node_retire"])
    assert "kube-apiserver" not in lab.processes("cp2")

    lab.run("wipe", "w1", "--prepared")
    run(lab, tmp_path, "w1", ["node_init"])
    assert lab.holds("w1", "kubectl --kubeconfig=/etc/kubernetes/admin.conf get node w1")
