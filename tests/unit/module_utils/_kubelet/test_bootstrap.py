"""A kubelet that gets no certificate: where it stopped, why, and what a renewal then does."""

import base64
import os
import time

import pytest
from ansible_collections.ballast.kubeadm.plugins.module_utils._base import layout
from ansible_collections.ballast.kubeadm.plugins.module_utils._base.errors import BallastError
from ansible_collections.ballast.kubeadm.plugins.module_utils._host import record, transaction
from ansible_collections.ballast.kubeadm.plugins.module_utils._kubelet.bootstrap import Bootstrap
from ansible_collections.ballast.kubeadm.plugins.module_utils._pki import kubelet_renewal

from tests.unit.module_utils.simulation import NODE, PEERS, kubeconfig_text, pem, quiet, subject

APPROVED = {"conditions": [{"type": "Approved"}]}


def failure(timeout=5):
    with pytest.raises(BallastError) as caught:
        Bootstrap().wait(timeout)
    return caught.value.details


def request(node, name, asker, status):
    node.store(
        f"/apis/certificates.k8s.io/v1/certificatesigningrequests/{name}",
        metadata={"creationTimestamp": name},
        spec={"request": base64.b64encode(pem(subject(asker), "CERTIFICATE REQUEST").encode()).decode()},
        status=status,
    )


def renew(**terms):
    terms = {"wait": True, "peers": PEERS, "timeout": 5, "progress": quiet, **terms}
    kubelet_renewal.renew("abcdef.0123456789abcdef", **terms)


@pytest.fixture
def asking(worker):
    worker.state.signs = False
    os.unlink(layout.KUBELET_CONF)
    worker.put(layout.BOOTSTRAP_CONF, kubeconfig_text({"token": "a"}))
    return worker


@pytest.mark.parametrize(
    ("status", "verdict"),
    [
        ({}, "pending"),
        ({"conditions": [{"type": "Denied"}]}, "denied"),
        (APPROVED, "approved"),
        ({**APPROVED, "certificate": "a"}, "issued"),
    ],
)
def test_the_cause_comes_from_this_nodes_newest_request(asking, status, verdict):
    request(asking, "csr-1", "cp1", {"conditions": [{"type": "Failed"}]})
    request(asking, "csr-2", "cp1", status)
    request(asking, "csr-3", "cp10", {})
    found = failure()
    assert (found["stage"], found["csr"], "csr-2" in found["cause"]) == ("kubelet_running", verdict, True)


@pytest.mark.parametrize(
    ("status", "cause"),
    [(None, "has sent no certificate request"), (401, "rejects the bootstrap token"), (0, "cannot be reached")],
)
def test_without_a_request_the_token_and_the_endpoint_are_told_apart(asking, status, cause):
    asking.state.api_status = status
    assert cause in failure()["cause"]


@pytest.mark.parametrize(
    ("status", "stage", "cause"),
    [
        (401, "certificate_issued", "rejects the certificate"),
        (0, "certificate_issued", "cannot be reached"),
        (None, "certificate_accepted", "has not registered Node cp1"),
    ],
)
def test_a_certificate_on_disk_is_not_success(worker, status, stage, cause):
    worker.state.api_status = status
    del worker.state.objects[NODE]
    found = failure()
    assert (found["stage"], cause in found["cause"]) == (stage, True)


def test_a_kubelet_that_keeps_exiting_is_not_waited_for(worker):
    worker.put("/proc/swaps", "Filename\n/dev/b\n")
    worker.answers["systemctl show"] = lambda _argv, **_options: f"MainPID=0\nNRestarts={int(time.monotonic() / 10)}"
    found = failure(600)
    assert (found["cause"], found["elapsed"] < 30) == ("the kubelet keeps exiting, and swap is on", True)


def test_a_kubelet_without_kubeadms_drop_in_is_not_waited_for(node):
    node.state.units["kubelet"] = node.spawn(["/bin/kubelet"])
    found = failure(600)
    assert ("10-kubeadm.conf" in found["cause"], found["elapsed"]) == (True, 0)


def test_a_renewal_on_a_control_plane_node_passes_the_gate_first(control_plane):
    before = control_plane.outcome()
    control_plane.state.etcd.down.add("2")
    with pytest.raises(BallastError, match="cp2 is unhealthy"):
        renew()
    assert (control_plane.outcome(), control_plane.events) == (before, [])


def test_a_renewal_does_not_restart_the_kubelet_into_a_half_made_change(worker):
    transaction.begin([layout.KUBELET_CONFIG], ["kubelet"])
    with pytest.raises(BallastError, match="An earlier change to this node was interrupted"):
        renew(peers=None)
    assert worker.events == []


def test_a_renewal_that_cannot_wait_for_the_api_stays_unfinished_until_one_can(control_plane):
    control_plane.state.signs = False
    renew(wait=False)
    assert record.read().unfinished == "renew_certificates"
    control_plane.state.signs = True
    renew()
    assert not record.read().unfinished
    assert not os.path.exists(layout.BOOTSTRAP_CONF)


def test_a_process_that_systemd_has_not_yet_turned_into_the_kubelet_is_waited_for(node):
    node.state.units["kubelet"] = node.spawn(["(kubelet)"])
    assert not Bootstrap().is_done()
