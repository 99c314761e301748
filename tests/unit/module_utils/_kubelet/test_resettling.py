"""A kubelet's way from Kubespray's layout to kubeadm's, and from one endpoint to another."""

import pytest
from ansible_collections.ballast.kubeadm.plugins.module_utils._balancer import pointers
from ansible_collections.ballast.kubeadm.plugins.module_utils._base import layout
from ansible_collections.ballast.kubeadm.plugins.module_utils._base.errors import BallastError
from ansible_collections.ballast.kubeadm.plugins.module_utils._change.change import Change
from ansible_collections.ballast.kubeadm.plugins.module_utils._change.request import Request
from ansible_collections.ballast.kubeadm.plugins.module_utils._host import installed
from ansible_collections.ballast.kubeadm.plugins.module_utils._kubelet import kubespray

from tests.e2e.kubespray_layout import KUBELET_ENVIRONMENT, KUBELET_UNIT
from tests.unit.module_utils.simulation import ADDRESS, quiet, recipe

FLAGS = {
    "v": "2",
    "node-ip": ADDRESS,
    "hostname-override": "cp1",
    "runtime-cgroups": "/system.slice/containerd.service",
}


def change(**terms):
    Change(Request(recipe(), restart=["kubelet"], keep_record=True, timeout=5, **terms), quiet).apply()


@pytest.fixture
def sprayed(worker):
    def here(text):
        return text.replace("/etc/kubernetes", layout.KUBERNETES_DIR)

    worker.put(layout.KUBELET_UNIT, here(KUBELET_UNIT))
    worker.put("/etc/kubernetes/kubelet.env", here(KUBELET_ENVIRONMENT.format(host="cp1", address=ADDRESS)))
    worker.put("/etc/kubernetes/kubelet-config.yaml", "maxPods: 77\n")
    return worker


def test_an_import_keeps_every_setting_wherever_it_is_killed(sprayed):
    unit = sprayed.read(layout.KUBELET_UNIT)
    assert kubespray.find() == ("maxPods: 77\n", FLAGS)

    def act():
        change(imports_kubelet=True)

    for expected in sprayed.kills(act):
        act()
        assert sprayed.outcome() == expected
        assert (installed.kubelet_flags(), sprayed.state.kubelet_settings) == (FLAGS, "maxPods: 77\n")
    assert kubespray.find() is None
    assert "RestartSec=2s" in sprayed.read(layout.KUBELET_UNIT)
    assert unit in sprayed.files("/var/lib/ballast/originals").values()


def test_a_failed_import_leaves_kubesprays_layout(sprayed):
    sprayed.put("/etc/kubernetes/kubelet-config.yaml", "crash: true\n")

    with pytest.raises(BallastError, match="The change was undone"):
        change(imports_kubelet=True)

    assert kubespray.find().flags == FLAGS


def test_only_the_named_kubeconfigs_turn_and_nothing_else_of_them_changes(control_plane):
    before = {path: installed.credentials(path) for path in (layout.ADMIN_CONF, layout.KUBELET_CONF)}

    change(repoint=["admin.conf"], server="https://[fd00::1]:7443")

    assert pointers.on_this_node() == {
        "admin.conf": "https://[fd00::1]:7443",
        "kubelet.conf": before[layout.KUBELET_CONF].server,
    }
    assert installed.credentials(layout.ADMIN_CONF).ca == before[layout.ADMIN_CONF].ca
