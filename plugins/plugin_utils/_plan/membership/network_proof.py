"""After a join, the new nodes prove that their pods reach those of others. A node's record says that it still must."""

from __future__ import annotations

from ....module_utils._actions.pod_network import PlaceProbePods, RemoveProbePods, TryPodNetwork
from ....module_utils._proofs.pod_network import NAME
from ..._model.world import Host
from ..draft import Draft
from ..plan import Leftover, Step
from .roster import Membership

_PODS = "probe pods"


def is_due(draft: Draft) -> bool:
    """Say whether the cluster has a pod network, or may get one in this run."""
    intent = draft.intent
    may_come = draft.is_routed or (draft.parts & {"init", "reconfigure"} and (intent.manifests or intent.charts))
    has_one = any(node.ready for node in draft.nodes.values())
    return bool(may_come or has_one) and NAME not in intent.waive_proofs


def _owing(draft: Draft) -> list[Host]:
    founder = draft.joined[:1] if not draft.nodes else []
    joined = [host for host in draft.joined if host not in founder]
    members = [host for host in draft.hosts(Membership.MEMBER) if host.name not in draft.removed]
    return [*joined, *(host for host in members if host.facts.record.owes_network_proof and host not in joined)]


def plan(draft: Draft) -> None:
    """Each tries a control-plane node and a worker: old ones if there are any."""
    owing = _owing(draft) if is_due(draft) else []
    if not owing:
        return
    new, first = sorted(host.name for host in owing), owing[0].name
    old = {
        name: node for name, node in sorted(draft.nodes.items()) if node.ready and name not in (*new, *draft.removed)
    }
    settled = [host for host in draft.serving if host.name not in new]
    gateway = draft.host_named(draft.gateway(avoid=first))
    gateway = gateway if gateway in settled or not settled else settled[0]
    others = [name for name, node in old.items() if name != gateway.name and _is_linux(node.labels)]
    workers = [name for name in others if not old[name].control_plane]
    targets = sorted({gateway.name, *(workers or others or new[-1:])[:1]})
    removal = Step(gateway.alias, RemoveProbePods(), clears=_PODS)
    placing = PlaceProbePods(new, targets, draft.intent.ready_timeout)
    draft.plan.add(Step(gateway.alias, placing, leaves=Leftover(_PODS, (removal,))))
    draft.plan.add(*(Step(host.alias, TryPodNetwork(draft.intent.waive_proofs)) for host in owing))
    draft.plan.add(removal)


def _is_linux(labels: dict[str, str]) -> bool:
    return labels.get("kubernetes.io/os", "linux") == "linux"
