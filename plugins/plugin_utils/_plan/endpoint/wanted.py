"""Where the API is reached now, and where the inventory wants it."""

from __future__ import annotations

from typing import NamedTuple

from ....module_utils._base import layout
from ..draft import Draft
from ..settings.goals import LOCAL_ENDPOINT
from .names import is_address, split_endpoint

FIELD = "controlPlaneEndpoint"


class Endpoint(NamedTuple):
    # Empty for a single node that has none.
    address: str
    virtual_ip: str = ""


def current(draft: Draft) -> Endpoint:
    return Endpoint(draft.endpoint, _stored_virtual_ip(draft))


def _stored_virtual_ip(draft: Draft) -> str:
    return str(draft.stored.state.get("virtual_ip", ""))


def _address(draft: Draft) -> str:
    intent, (host, port) = draft.intent, split_endpoint(draft.endpoint)
    if stated := intent.cluster_configuration.get(FIELD):
        return str(stated)
    is_deleted = (FIELD,) in draft.stored.owned("cluster") and FIELD not in intent.cluster_configuration
    if intent.virtual_ip:
        names_it = port == layout.BALANCER_PORT and not is_address(host) and not is_deleted
        return draft.endpoint if names_it else layout.host_port(intent.virtual_ip, layout.BALANCER_PORT)
    # A cluster keeps its virtual IP without the variable, whose file may just not have been loaded.
    return LOCAL_ENDPOINT if is_deleted else draft.endpoint


def wanted(draft: Draft) -> Endpoint:
    address = _address(draft) if draft.world.stored else draft.endpoint
    if split_endpoint(address) == split_endpoint(draft.endpoint):
        return Endpoint(address, draft.virtual_ip)
    host, port = split_endpoint(address)
    may_name_it = port == layout.BALANCER_PORT and (not is_address(host) or host == _stored_virtual_ip(draft))
    return Endpoint(address, draft.intent.virtual_ip or (_stored_virtual_ip(draft) if may_name_it else ""))


def in_transit(draft: Draft) -> list[Endpoint]:
    """Those that an unfinished move may have told some node of."""
    return [Endpoint(*each) for each in draft.stored.state.get("moving", [])]


def moves(draft: Draft) -> bool:
    """Also where the inventory only lets go of the field, which must then keep its value."""
    stated = draft.goal.config("cluster").get(FIELD) or ""
    return {wanted(draft).address, stated} != {draft.endpoint} or bool(in_transit(draft))
