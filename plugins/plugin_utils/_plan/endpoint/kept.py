"""Old addresses of the API that stay served, and stay in its certificate, for as long as pods call them."""

from __future__ import annotations

from collections.abc import Iterable
from urllib.parse import urlsplit

from ....module_utils._balancer import virtual_ip
from ....module_utils._base import layout
from ....module_utils._base.text import listing
from ....module_utils._base.trees import Tree
from ....module_utils._cluster.api_callers import UNKNOWN, WITHDRAWN
from ....module_utils._schema.cluster import ApiCaller
from ....module_utils._schema.parsing import known
from ..draft import Draft
from ..membership.roster import Membership
from ..plan import Step
from ..settings.goals import LOCAL_ENDPOINT, cert_sans_in
from . import balancer_files
from .names import endpoint_host, plain_name, split_endpoint
from .wanted import Endpoint, moves

_LOOPBACK = ("localhost", "127.0.0.1")
# In the state: the start of the newest container that may still have an address which its ConfigMap has lost.
_LAST_START = "kept_for_pods_until"


def recorded(draft: Draft) -> list[Endpoint]:
    return [Endpoint(*each) for each in draft.stored.state.kept]


def local_port(endpoint: Endpoint) -> int | None:
    """Return the endpoint's port if it is on every node's loopback."""
    host, port = split_endpoint(endpoint.address)
    return port if host in _LOOPBACK else None


def _places(endpoint: Endpoint) -> set[tuple[str, int]]:
    host, port = split_endpoint(endpoint.address)
    places = {(name, port) for name in (_LOOPBACK if host in _LOOPBACK else [host])}
    return places | ({(endpoint.virtual_ip, layout.BALANCER_PORT)} if endpoint.virtual_ip else set())


def callers(draft: Draft, endpoint: Endpoint) -> list[ApiCaller] | None:
    """List what calls an endpoint, or may. Return None if that could not be read."""
    found = known(draft.world.view.api_callers) if draft.world.view else None
    if found is None:
        return None
    places, is_moving, was_called = _places(endpoint), moves(draft), endpoint in recorded(draft)
    last_start = draft.stored.state.kept_for_pods_until

    def calls(each: ApiCaller) -> bool:
        if each.address == WITHDRAWN:
            return was_called and (not last_start or each.started <= last_start)
        if each.follows and is_moving:
            return False
        return each.address == UNKNOWN or split_endpoint(each.address) in places

    return list(filter(calls, found))


def _is_sure(caller: ApiCaller) -> bool:
    return caller.address not in (UNKNOWN, WITHDRAWN)


def await_restarts(draft: Draft) -> None:
    """Say which pods alone keep an address. Where no object tells when theirs changed, note how old they are."""
    found = {each: callers(draft, each) for each in recorded(draft)}
    if None in found.values():
        return
    doubtful = {each: own for each, own in found.items() if own and not any(map(_is_sure, own))}
    for each in doubtful:
        draft.plan.warn(f"{_why(draft, each)}. It stays served until they have restarted.")
    starts = [caller.started for own in doubtful.values() for caller in own if caller.address == WITHDRAWN]
    noted = draft.stored.state.kept_for_pods_until
    wanted = (noted or max(starts)) if starts else None
    # With no callers left, the note goes with the address.
    if wanted != noted and all(found.values()):
        title = "note which pods may still call an old address of the API"
        draft.plan.add(draft.state_step({_LAST_START: wanted}, title))


def in_use(draft: Draft, endpoints: Iterable[Endpoint]) -> list[Endpoint]:
    """Keep the endpoints that are not known to be unused."""
    return [each for each in dict.fromkeys(endpoints) if callers(draft, each) != []]


def of_kubespray(draft: Draft) -> list[Endpoint]:
    """List the endpoints of Kubespray's balancers that are in use."""
    hosts = [host.facts for host in draft.hosts(Membership.MEMBER)]
    urls = [urlsplit(url) for facts in hosts if facts.kubespray_balancer for url in facts.servers.values()]
    ports = {layout.API_PORT, *(url.port or 443 for url in urls if url.hostname in _LOOPBACK)} - {layout.BALANCER_PORT}
    return in_use(draft, (Endpoint(f"localhost:{port}") for port in sorted(ports)))


def served(draft: Draft) -> list[Endpoint]:
    """List the old addresses on record and in the balancers, since the record may be deleted or out of reach."""
    balancers = [host.facts.balancer for host in draft.hosts(Membership.MEMBER, anywhere=True) if host.observed]
    texts = {service.config or "" for each in balancers for service in each.values()}
    ports = {port for text in texts for port in balancer_files.local_ports(text)}
    found = [Endpoint(f"localhost:{port}") for port in sorted(ports - {layout.BALANCER_PORT})]
    if draft.world.view is None and draft.world.backup is None:
        floating = sorted({each for text in texts for each in virtual_ip.all_in(text)} - {draft.virtual_ip})
        found += [Endpoint(layout.host_port(each, layout.BALANCER_PORT), each) for each in floating]
        found += (
            [Endpoint(LOCAL_ENDPOINT)] if layout.BALANCER_PORT in ports and draft.endpoint != LOCAL_ENDPOINT else []
        )
    return list(dict.fromkeys([*recorded(draft), *found]))


def at_start(draft: Draft) -> list[Endpoint]:
    """List the old addresses that are served, and those that an import in this run adds."""
    imports = draft.world.view and any(host.facts.from_kubespray for host in draft.hosts(Membership.MEMBER))
    return list(dict.fromkeys([*served(draft), *(of_kubespray(draft) if imports else [])]))


def _why(draft: Draft, endpoint: Endpoint) -> str:
    found = callers(draft, endpoint)
    if not found:
        return f"it is not known whether pods call {endpoint.address}"
    sure = [each.caller for each in found if _is_sure(each)]
    names = sorted({*sure} or {each.caller for each in found}, key=lambda name: (not name.startswith("pod "), name))
    if sure:
        return f"{endpoint.address} is used by {listing(names, 4)}"
    return (
        f"{endpoint.address} may be used by {listing(names, 4)}, whose environment or kubeconfig may be older than "
        "the ConfigMap or Secret that it comes from"
    )


def note(draft: Draft, endpoints: list[Endpoint], before: list[Endpoint]) -> Step | None:
    """Record the old addresses, if they differ from `before`."""
    lines = [f"+ keep serving: {_why(draft, each)}" for each in endpoints if each not in before]
    lines += [f"- keep serving {each.address}" for each in before if each not in endpoints]
    if not lines:
        return None
    title = "note that no old address of the API is kept"
    if endpoints:
        title = f"note that the API stays served at {listing(each.address for each in endpoints)}"
    return draft.state_step({"kept": list(map(list, endpoints)) or None, _LAST_START: None}, title, diff=lines)


def refuse_if_displaced(draft: Draft, endpoints: Iterable[Endpoint], new: Endpoint) -> None:
    """Refuse a move back to a kept name while pods call its former virtual IP, which would stop."""
    former = {each.virtual_ip for each in endpoints if each.address == new.address} - {"", new.virtual_ip}
    for each in in_use(draft, (Endpoint(layout.host_port(ip, layout.BALANCER_PORT), ip) for ip in sorted(former))):
        draft.plan.refuse(
            f"The move to {new.address} would stop its former virtual IP, but {_why(draft, each)}. Point such pods "
            f"at {draft.endpoint}, restart them, and run again."
        )


def _listed(cluster: Tree) -> set[str]:
    return set(map(plain_name, cert_sans_in(cluster)))


def require_names(draft: Draft, endpoints: Iterable[Endpoint], new: Endpoint) -> None:
    """Refuse unless certSANs has the names that are called. Only there would a new control-plane node find them."""
    staying = {*_listed(draft.goal.config("cluster")), endpoint_host(new.address)}
    for each in in_use(draft, endpoints):
        called = {
            endpoint_host(found.address if _is_sure(found) else each.address) for found in callers(draft, each) or []
        }
        listed = {name for name, _port in _places(each)} & _listed(draft.stored.cluster)
        if lost := sorted({*called, *listed} - staying):
            draft.plan.refuse(
                f"The API server's certificate would not have the name {listing(lost)}, but {_why(draft, each)}. List "
                "that name in apiServer.certSANs of kubeadm_cluster_configuration: the old address then works until "
                "nothing uses it. Or first give those pods a control-plane node's own address, and restart them."
            )
