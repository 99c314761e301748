"""Where the API is reached now, and where the inventory wants it."""

from __future__ import annotations

from typing import NamedTuple

from ....module_utils._base import layout
from ..._intent.cluster import ClusterIntent
from ..._model.view import Stored
from ..draft import Draft
from ..settings.goals import LOCAL_ENDPOINT
from .names import is_address, split_endpoint

FIELD = "controlPlaneEndpoint"


class Endpoint(NamedTuple):
    # Empty for a single node that has none.
    address: str
    virtual_ip: str = ""


def current(draft: Draft) -> Endpoint:
    return Endpoint(draft.endpoint, draft.stored.state.virtual_ip)


def _is_deleted(intent: ClusterIntent, stored: Stored) -> bool:
    return (FIELD,) in stored.owned("cluster") and FIELD not in intent.cluster_configuration


def _address(intent: ClusterIntent, stored: Stored, now: str) -> str:
    host, port = split_endpoint(now)
    if stated := intent.cluster_configuration.get(FIELD):
        return str(stated)
    if intent.virtual_ip:
        names_it = port == layout.BALANCER_PORT and not is_address(host) and not _is_deleted(intent, stored)
        return now if names_it else layout.host_port(intent.virtual_ip, layout.BALANCER_PORT)
    # A cluster keeps its virtual IP without the variable, whose file may just not have been loaded.
    return LOCAL_ENDPOINT if _is_deleted(intent, stored) else now


def address_after(intent: ClusterIntent, stored: Stored) -> str:
    """Return the endpoint that the cluster has after any move that is due."""
    return _address(intent, stored, stored.cluster.get(FIELD) or "")


def may_move(intent: ClusterIntent, stored: Stored) -> bool:
    """Whether to find out, before the hosts are known, which addresses the pods call."""
    now = stored.cluster.get(FIELD) or ""
    return _address(intent, stored, now) != now or _is_deleted(intent, stored) or bool(stored.state.moving)


def wanted(draft: Draft) -> Endpoint:
    address = _address(draft.intent, draft.stored, draft.endpoint) if draft.world.stored else draft.endpoint
    if split_endpoint(address) == split_endpoint(draft.endpoint):
        return Endpoint(address, draft.virtual_ip)
    host, port = split_endpoint(address)
    may_name_it = port == layout.BALANCER_PORT and (not is_address(host) or host == draft.stored.state.virtual_ip)
    return Endpoint(address, draft.intent.virtual_ip or (draft.stored.state.virtual_ip if may_name_it else ""))


def in_transit(draft: Draft) -> list[Endpoint]:
    """List the endpoints that an unfinished move may have given some node."""
    return [Endpoint(*each) for each in draft.stored.state.moving]


def moves(draft: Draft) -> bool:
    """Whether a move is due. It also is if the inventory only lets go of the field, which must keep its value."""
    stated = draft.goal.config("cluster").get(FIELD) or ""
    return {wanted(draft).address, stated} != {draft.endpoint} or bool(in_transit(draft))
