"""What is read of a cluster's pod network, from a real API server and a release that someone else's helm made."""

import json
import subprocess
from dataclasses import asdict

from ansible_collections.ballast.kubeadm.plugins.module_utils._observation import pod_network
from ansible_collections.ballast.kubeadm.plugins.module_utils._schema.parsing import parse
from ansible_collections.ballast.kubeadm.plugins.module_utils._schema.pod_network import (
    DaemonSet,
    PodNetworkReport,
    Release,
)

from lab import binaries
from tests import charts

AGENT = {
    "apiVersion": "apps/v1",
    "kind": "DaemonSet",
    "metadata": {"name": "agent"},
    "spec": {
        "selector": {"matchLabels": {"app": "agent"}},
        "template": {
            "metadata": {"labels": {"app": "agent"}},
            "spec": {
                "containers": [{"name": "a", "image": "agent:v1.2.3"}],
                "volumes": [{"name": "cni", "hostPath": {"path": "/etc/cni/net.d"}}, {"name": "tmp", "emptyDir": {}}],
            },
        },
    },
}


def test_the_deployed_version_and_the_agents_are_found(cluster, tmp_path):
    packed = next(binaries.helm().glob("*.tar.gz"))
    subprocess.run(["tar", "-xf", packed, "-C", tmp_path, "--strip-components=1"], check=True)

    def helm(*words):
        options = ["--namespace=kube-system", f"--kubeconfig={cluster.kubeconfig}"]
        return subprocess.run([tmp_path / "helm", *words, *options], env={"HOME": str(tmp_path)}).returncode

    def install(version, *objects):
        (tmp_path / "chart.tgz").write_bytes(charts.archive(version))
        return helm("upgrade", "-i", "net", tmp_path / "chart.tgz", f"--set-json={json.dumps({'objects': objects})}")

    def read():
        found = pod_network.observe(cluster.client, ["kube-system/net", "absent/net"])
        return parse(PodNetworkReport, json.loads(json.dumps(asdict(found))))

    assert install("1.0.0", AGENT) == 0
    try:
        assert install("2.0.0", AGENT, {"apiVersion": "v1", "kind": "Service", "metadata": {"name": "no-ports"}})
        found = read()
    finally:
        helm("uninstall", "net", "--keep-history")
    assert found.releases == {"kube-system/net": Release("example", "1.0.0", {"objects": [AGENT]}, False)}
    assert DaemonSet("kube-system", "agent", "agent:v1.2.3", True, "kube-system/net") in found.daemon_sets
    assert read().releases == {}
    assert helm("uninstall", "net") == 0
