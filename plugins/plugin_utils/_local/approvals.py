"""Approve kubelets' serving certificates. Nodes have no library with which to read a request."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING

from ...module_utils._actions.action import Result
from ...module_utils._actions.cluster import ReviewServingRequests
from ...module_utils._base.text import listing
from ...module_utils._base.waiting import attempts
from ...module_utils._schema.cluster import ServingRequest
from ...module_utils._schema.parsing import parse
from .._model import serving_requests
from .controller import ControllerAction

if TYPE_CHECKING:
    from .._engine.task import Task


@dataclass(frozen=True)
class ApproveServingCertificates(ControllerAction):
    """Approve requests until each node serves a certificate, or has asked only for one that it cannot have."""

    # By Node, the names and addresses that were seen on its host.
    seen: Mapping[str, Sequence[str]]
    timeout: float = 60

    needs_lock = True

    @property
    def title(self) -> str:
        return f"approve the serving certificate of {listing(self.seen)}"

    def carry_out(self, task: Task) -> Result:
        changed, waiting = False, list(self.seen)
        approve: dict[str, str] = {}
        granted: set[str] = set()
        for _elapsed in attempts(self.timeout, first=0.5):
            found = self.ask(task, ReviewServingRequests(approve, waiting))
            changed |= found["changed"]
            approve, refused = {}, {}
            requests = [parse(ServingRequest, each) for each in found["requests"]]
            for request in (each for each in requests if serving_requests.node_of(each) in self.seen):
                node = serving_requests.node_of(request)
                if why := serving_requests.objection(request, self.seen[node]):
                    refused[node] = serving_requests.describe(request, why)
                else:
                    approve[request.name] = request.uid
                    granted.add(node)
            waiting = [node for node in found["unserved"] if node in granted or node not in refused]
            if not waiting and not approve:
                return {"changed": changed, "unproved": list(refused.values())}
        # No failure: with an external cloud provider, a kubelet asks only once the add-ons have come.
        warning = (
            f"The kubelet of {listing(waiting)} serves no certificate after {self.timeout:.0f} s, so its logs cannot "
            "be read. Once `kubectl get csr` shows its request, run again."
        )
        return {"changed": changed, "unproved": [*refused.values(), warning]}
