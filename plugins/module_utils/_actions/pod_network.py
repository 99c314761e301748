"""Actions that prove the pod network of nodes that have joined. A worker can make no pod, so that takes three."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, replace

from .._base.errors import BallastError
from .._base.text import listing
from .._host import access, installed, record
from .._host.jobs import Progress
from .._kubelet import heartbeat
from .._proofs import pod_network, probe_pods
from .._proofs.proof import Inapplicable, unless_forbidden
from .action import Action, Result

# CoreDNS may have yet to start, in a new cluster.
_PATIENCE = 90
_BASELINE_SECONDS = 10


def _unproved(why: object) -> Result:
    return {"changed": False, "unproved": [f"Proof {pod_network.NAME} does not apply here. {why}"]}


@dataclass(frozen=True)
class PlaceProbePods(Action):
    newcomers: Sequence[str]
    # The nodes that they are to reach. Each that is not new is tried from this one first.
    targets: Sequence[str]
    timeout: float

    uses_only_the_api = True

    @property
    def title(self) -> str:
        return f"start probe pods on {listing(sorted({*self.newcomers, *self.targets}))}"

    def run(self, progress: Progress) -> Result:
        client, own = access.admin(), installed.identity().name
        if not pod_network.is_set_up():
            return {"changed": False}
        try:
            with unless_forbidden():
                targets = probe_pods.place(client, {own, *self.newcomers, *self.targets}, self.targets, self.timeout)
            older = [each for each in targets if each.node not in (own, *self.newcomers) and own not in self.newcomers]
            known = pod_network.failures(older, pod_network.WAYS, _BASELINE_SECONDS) if older else {}
        except Inapplicable as error:
            return _unproved(error)
        # Each way needs those before it, but for the size.
        first = min(map(pod_network.WAYS.index, known), default=len(pod_network.WAYS))
        excused = list(known) if pod_network.SIZE in known else list(pod_network.WAYS[first:])
        probe_pods.publish(client, [replace(each, excused=excused) for each in targets])
        warnings = [f"This fails between older nodes, and so is not asked of new ones: {why}" for why in known.values()]
        return {"changed": False, **({"unproved": warnings} if warnings else {})}


@dataclass(frozen=True)
class TryPodNetwork(Action):
    waived: Sequence[str] = ()

    title = "prove its pod network"

    def run(self, progress: Progress) -> Result:
        own, result = installed.identity().name, {"changed": False}
        targets = [each for each in probe_pods.published(heartbeat.own_node()[0]) if each.node != own]
        ways = [way for way in pod_network.WAYS if way not in self.waived]
        try:
            found = pod_network.failures(targets, ways, _PATIENCE) if targets else {}
        except Inapplicable as error:
            found, result = {}, _unproved(error)
        if found:
            raise BallastError(
                f"{' '.join(found.values())}\nThe node has joined, and each run tries this again until it holds. To go "
                f"on without, add {pod_network.NAME} to kubeadm_waive_proofs."
            )
        record.update(owes_network_proof=None)
        return result


@dataclass(frozen=True)
class RemoveProbePods(Action):
    title = "remove the probe pods"
    uses_only_the_api = True

    def run(self, progress: Progress) -> Result:
        probe_pods.remove(access.admin())
        return {"changed": False}
