"""What goes past the proxy, and the files that give containerd one."""

from __future__ import annotations

import hashlib
from dataclasses import replace

from ....module_utils._base import layout
from ....module_utils._base.urls import without_password
from ..._intent.files import File
from ..._intent.proxy import Proxy
from ..._model.world import World
from ..endpoint.names import endpoint_host
from ..settings.goals import Goal, Networking, founding_config

FILES = (layout.PROXY_DROP_IN, layout.PROXY_URLS)


def own_places(world: World) -> tuple[str, ...]:
    stored = world.stored or founding_config(world)
    cluster = Goal(world.intent, stored, stored.version).config("cluster")
    networking = Networking.of(cluster)
    subnets = f"{networking.service_subnet},{networking.pod_subnet}"
    places = {*subnets.replace(" ", "").split(","), ".svc", f".{networking.dns_domain}"}
    places |= {endpoint_host(cluster.get("controlPlaneEndpoint") or ""), world.intent.virtual_ip}
    for node in world.view.nodes.values() if world.view else ():
        places |= {node.name, *node.addresses}
    for host in world.hosts:
        addresses = host.observed.addresses if host.observed else ()
        places |= {host.name, host.intent.address, *(cidr.partition("/")[0] for cidr in addresses)}
    return tuple(sorted(filter(None, places)))


def with_exemptions(world: World) -> World:
    if not any(host.intent.proxy for host in world.hosts):
        return world
    places = own_places(world)
    intents = (replace(host.intent, proxy=replace(host.intent.proxy, cluster=places)) for host in world.hosts)
    return replace(
        world, hosts=tuple(replace(host, intent=intent) for host, intent in zip(world.hosts, intents, strict=True))
    )


def _heading(proxy: Proxy) -> str:
    """Describe the inventory's proxy settings in comment lines."""
    lines = [layout.MANAGED_MARK, *map(without_password, proxy.urls.values()), f"except {','.join(proxy.no_proxy)}"]
    return "".join(f"# {line.strip()}\n" for line in lines)


def files(proxy: Proxy) -> list[File]:
    unit = f"[Service]\nEnvironmentFile={layout.PROXY_URLS}\nEnvironment=NO_PROXY={proxy.exempt}\n"
    urls = "".join(f"{name.upper()}={url}\n" for name, url in proxy.urls.items())
    texts = {layout.PROXY_DROP_IN: (_heading(proxy) + unit, 0o644), layout.PROXY_URLS: (urls, 0o600)}
    return [
        File(dest, hashlib.sha256(text.encode()).hexdigest(), mode, mode == 0o600, (layout.CONTAINERD,), text)
        for dest, (text, mode) in texts.items()
        if proxy
    ]


def differs_only_in_nodes(proxy: Proxy, text: str | None) -> bool:
    """Whether only the exempt nodes differ, which is no reason to restart containerd everywhere."""
    return (text or "").startswith(_heading(proxy) + "[Service]\n")
