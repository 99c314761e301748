"""The kubelet's TLS bootstrap, stage by stage. Neither healthz nor kubelet.conf proves that it is done."""

from __future__ import annotations

import base64
import os
import time
from typing import Any, NoReturn

from .._api.client import ApiError, Forbidden, api_path, connect
from .._base import layout
from .._base.errors import BallastError
from .._base.waiting import wait_until
from .._host import installed, system
from . import kubelet

NOT_STARTED = "not_started"
KUBELET_RUNNING = "kubelet_running"
CERTIFICATE_ISSUED = "certificate_issued"
CERTIFICATE_ACCEPTED = "certificate_accepted"
NODE_REGISTERED = "node_registered"

_FATAL_RESTARTS = 2


class BootstrapFailed(BallastError):
    pass


class Bootstrap:
    def __init__(self) -> None:
        self.stage = NOT_STARTED
        self._cause = ""
        self._started = time.monotonic()
        self._since = time.time()
        self._restarts_at_start: int | None = None

    def result(self) -> dict[str, Any]:
        elapsed = round(time.monotonic() - self._started, 1)
        return {"stage": self.stage, "node_name": installed.identity().name, "elapsed": elapsed}

    def is_done(self) -> bool:
        """Look once. Raises as soon as more waiting cannot help."""
        unit = system.unit_state("kubelet")
        restarts = int(unit.get("NRestarts") or 0)
        if self._restarts_at_start is None or restarts < self._restarts_at_start:
            self._restarts_at_start = restarts
        words = kubelet.argv(int(unit.get("MainPID") or 0))
        if restarts - self._restarts_at_start >= _FATAL_RESTARTS:
            self.stage = NOT_STARTED
            self.fail("the kubelet keeps exiting" + (", and swap is on" if system.swap_is_on() else ""))
        if not words:
            self.stage, self._cause = NOT_STARTED, "the kubelet is not running; see `systemctl status kubelet`"
        elif _lacks_kubeconfig(words):
            self.stage = KUBELET_RUNNING
            self.fail(
                "the kubelet runs without --kubeconfig, so kubeadm's systemd drop-in (10-kubeadm.conf) is missing"
            )
        else:
            self.stage, self._cause = self._credential_stage()
        return self.stage == NODE_REGISTERED

    def _credential_stage(self) -> tuple[str, str]:
        name = installed.certified_node_name()
        if not name or not installed.credentials(layout.KUBELET_CONF):
            return KUBELET_RUNNING, ""
        try:
            client = connect(layout.KUBELET_CONF, patience=0, timeout=3, backend="builtin")
            node = client.find(api_path("api", "v1", "nodes", name))
        except Forbidden as error:
            return (
                CERTIFICATE_ISSUED,
                f"the API rejects the certificate; it may be expired or from another cluster: {error}",
            )
        except BallastError as error:
            return CERTIFICATE_ISSUED, f"the API endpoint cannot be reached: {error}"
        if node is None:
            return (
                CERTIFICATE_ACCEPTED,
                f"the kubelet has not registered Node {name}; its host name may differ from that",
            )
        return NODE_REGISTERED, ""

    def fail(self, cause: str = "") -> NoReturn:
        csr, csr_cause = _signing_request() if self.stage == KUBELET_RUNNING else ("", "")
        cause = cause or self._cause or csr_cause
        result = self.result()
        journal = system.journal("kubelet", 8, self._since - 15)
        raise BootstrapFailed(
            f"TLS bootstrap of {result['node_name']} stopped at stage {self.stage} after {result['elapsed']:.0f} s. "
            f"Likely cause: {cause}. Fix that and run again. The kubelet says:\n{journal}",
            **result,
            cause=cause,
            csr=csr,
            journal=journal.splitlines(),
        )

    def wait(self, timeout: float) -> dict[str, Any]:
        if not wait_until(self.is_done, timeout, every=0.25, longest=5):
            self.fail()
        return self.result()


def _lacks_kubeconfig(words: list[str]) -> bool:
    """Say whether the kubelet lacks --kubeconfig. Just before its start, the process is a bare `(kubelet)`."""
    is_kubelet = os.path.basename(words[0]).startswith("kubelet")
    return is_kubelet and not any(word.startswith("--kubeconfig") for word in words)


def _signing_request() -> tuple[str, str]:
    """Return the state of this node's newest certificate request, and what that suggests."""
    if not os.path.exists(layout.BOOTSTRAP_CONF):
        return "unknown", f"there is no certificate and no {layout.BOOTSTRAP_CONF} to ask for one with; join the node"
    subject = f"system:node:{installed.identity().name}".encode()
    subject = bytes([len(subject)]) + subject
    try:
        client = connect(layout.BOOTSTRAP_CONF, patience=0, timeout=3, backend="builtin")
        requests = [
            request
            for request in client.items("/apis/certificates.k8s.io/v1/certificatesigningrequests")
            if any(
                subject in der for der in installed.pem_bodies(base64.b64decode(request["spec"]["request"]).decode())
            )
        ]
    except Forbidden:
        return "unknown", "the API rejects the bootstrap token, which has expired or was revoked"
    except ApiError as error:
        return "unknown", f"the API endpoint cannot be reached: {error}"
    if not requests:
        return "absent", "the kubelet has sent no certificate request"
    newest = max(requests, key=lambda request: request["metadata"]["creationTimestamp"])
    name = newest["metadata"]["name"]
    verdicts = {condition["type"] for condition in newest.get("status", {}).get("conditions", [])}
    if not verdicts:
        return "pending", (
            f"nobody approved request {name}: ClusterRoleBinding kubeadm:node-autoapprove-bootstrap is missing, "
            "or no controller manager runs"
        )
    if verdicts != {"Approved"}:
        return "denied", f"request {name} was denied or failed"
    if newest["status"].get("certificate"):
        return "issued", f"request {name} was signed, but the kubelet does not use it; compare the clocks"
    return "approved", f"request {name} was approved, but no controller manager signed it"
