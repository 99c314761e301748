"""The serving certificates of kubelets that have serverTLSBootstrap on."""

from __future__ import annotations

from collections.abc import Sequence

from ....module_utils._base import layout
from ....module_utils._base.trees import nest
from ....module_utils._schema.cluster import ServingRequest
from ..._local.approvals import ApproveServingCertificates
from ..._model import serving_requests
from ..._model.world import Host
from ..draft import Draft
from ..membership.roster import Membership
from ..plan import Step
from ..settings.kubelet_rules import effective
from ..settings.overrides import kubelet_fields
from . import own_names

_SETTING = "serverTLSBootstrap"


def is_on(draft: Draft, host: Host) -> bool:
    """Whether its kubelet has serverTLSBootstrap on, now or by the end of this run."""
    kubelet = host.facts.components.get(layout.KUBELET)
    coming = {**draft.shared.config("kubelet"), **nest(kubelet_fields(host, draft.goal).items())}
    config = kubelet.goal if kubelet and host not in draft.joined else coming
    flags = {**host.facts.kubelet_flags, **host.intent.kubelet_flags}
    return effective(_SETTING, config, flags) == "true"


def step(draft: Draft, hosts: Sequence[Host]) -> Step:
    seen = {host.name: own_names.of(draft, host) for host in hosts}
    reason = "; ".join(f"{name} may be certified for {', '.join(names)}" for name, names in seen.items())
    return Step(
        draft.gateway(), ApproveServingCertificates(seen), reason=reason, diff=tuple(f"+ {name}" for name in seen)
    )


def _verdicts(draft: Draft, host: Host) -> list[tuple[ServingRequest, str]]:
    own = (each for each in _pending(draft) if serving_requests.node_of(each) == host.name)
    return [(request, serving_requests.objection(request, own_names.of(draft, host))) for request in own]


def _pending(draft: Draft) -> list[ServingRequest]:
    return list(draft.world.view.serving_requests) if draft.world.view else []


def plan(draft: Draft) -> None:
    """Approve the requests of nodes that have asked already, or that join or begin to ask in this run."""
    steps = draft.plan.steps
    done = {name for each in steps if isinstance(each.action, ApproveServingCertificates) for name in each.action.seen}
    upgraded = {each.host for each in steps if each.provisional}
    due = [host for host in draft.joined if is_on(draft, host)]
    for host in draft.hosts(Membership.MEMBER):
        if host.name in done or not (_pending(draft) or host.alias in upgraded) or not is_on(draft, host):
            continue
        verdicts = _verdicts(draft, host)
        for request, why in verdicts:
            if why:
                draft.plan.warn(serving_requests.describe(request, why))
        # One that is out cannot fetch its certificate, and asks again when it is back.
        is_asking = any(not why for _request, why in verdicts) and host.facts.kubelet_running
        due += [host] if is_asking or host.alias in upgraded else []
    known = {*(host.name for host in draft.world.hosts), *draft.nodes}
    for request in _pending(draft):
        if serving_requests.node_of(request) not in known:
            draft.plan.warn(serving_requests.describe(request, "it is not from a node of the inventory"))
    if due:
        draft.plan.add(step(draft, due))


def problems(draft: Draft, host: Host) -> list[str]:
    waiting = f"{host.alias}: its serving certificate waits for approval. Run the renew_certificates playbook."
    verdicts = _verdicts(draft, host) if is_on(draft, host) else []
    return list(dict.fromkeys(serving_requests.describe(request, why) if why else waiting for request, why in verdicts))
