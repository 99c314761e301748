"""A virtual IP behind a name. Its DNS record is not ours, so one run cannot turn the clients to another address."""

from __future__ import annotations

from ....module_utils._balancer import virtual_ip
from ....module_utils._base import layout
from ..._model.world import facts_of
from ..draft import Draft
from ..membership.roster import Membership
from ..plan import Step
from . import kept
from . import wanted as endpoints
from .names import is_address, split_endpoint


def _applies(draft: Draft) -> bool:
    """Whether the endpoint stays a name for a virtual IP. With the API down, there is no record to check."""
    host, port = place = split_endpoint(draft.endpoint)
    is_a_name = port == layout.BALANCER_PORT and not is_address(host)
    stays = split_endpoint(endpoints.wanted(draft).address) == place
    return bool(draft.world.view and draft.virtual_ip) and is_a_name and stays


def _keepalived_addresses(draft: Draft) -> set[str]:
    """Return keepalived's addresses, less those for a move or for pods that call an old address."""
    ours = draft.hosts(Membership.MEMBER, Membership.LEAVING, Membership.PARTIAL, anywhere=True)
    found = {each for facts in facts_of(ours) for each in virtual_ip.all_in(facts.balancer_config("keepalived"))}
    others = {each.virtual_ip for each in [*kept.recorded(draft), *endpoints.in_transit(draft)]}
    return found - (others - {endpoints.current(draft).virtual_ip})


def _in_effect(draft: Draft) -> str:
    """Find the virtual IP that is served. Its record may have been deleted, or restored from before a change."""
    recorded, floating = endpoints.current(draft).virtual_ip, _keepalived_addresses(draft)
    if recorded in floating or not floating:
        return recorded
    return draft.virtual_ip if draft.virtual_ip in floating else min(floating)


def check(draft: Draft) -> None:
    if not _applies(draft) or (old := _in_effect(draft)) == draft.virtual_ip:
        return
    name, new = split_endpoint(draft.endpoint)[0], draft.virtual_ip
    if old != endpoints.current(draft).virtual_ip:
        draft.plan.refuse(
            f"{name} is served at the virtual IP {old}, which is not on record. Changing it to {new} would cut its "
            f"clients off. Set kubeadm_virtual_ip to {old} and run the cluster playbook, which records it."
        )
        return
    found = (
        f"but {name} is served at {old}. Changing that in one run would cut off whatever still calls or resolves to it"
        if old
        else f"but the cluster has no virtual IP behind {name}. Only a move proves that every node reaches a new one"
    )
    draft.plan.refuse(
        f"kubeadm_virtual_ip is {new}, {found}. Move twice with the cluster playbook. First set controlPlaneEndpoint "
        f"to {layout.host_port(new, layout.BALANCER_PORT)}, with {name} in apiServer.certSANs. Then point {name} at "
        f"{new}, wait until the old DNS answer has expired, and set controlPlaneEndpoint to {draft.endpoint} again. "
        f"Or {f'set kubeadm_virtual_ip back to {old}' if old else 'unset kubeadm_virtual_ip'}."
    )


def record_step(draft: Draft) -> Step | None:
    """Record a virtual IP that is served already, or a run that lacks the variable would drop it."""
    address = draft.virtual_ip
    if "reconfigure" not in draft.parts or not _applies(draft) or address == endpoints.current(draft).virtual_ip:
        return None
    title = f"note that {draft.endpoint} is served at the virtual IP {address}"
    return draft.state_step({"virtual_ip": address}, title)
