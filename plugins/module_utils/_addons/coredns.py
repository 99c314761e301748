"""Whether the CoreDNS of a coming version knows what the Corefile asks for."""

from __future__ import annotations

import re

from .._api.client import config_map_path
from .._base.errors import BallastError
from .._base.text import listing
from .._base.trees import dig
from .._base.waiting import attempts
from .._host import access, system
from .._kubeadm.render import Renderer
from .._runtime import images

CONFIG_MAP = config_map_path("coredns")
_PATIENCE = 10
# Those of kubeadm's own Corefile, and one that is a word of the syntax.
_ALWAYS_KNOWN = {
    *("errors", "health", "ready", "kubernetes", "prometheus", "forward", "cache", "loop", "reload", "loadbalance"),
    "import",
}


def plugins_in(corefile: str) -> set[str]:
    """Return the first word of each line that is directly inside a server block."""
    found: set[str] = set()
    depth = 0
    for line in corefile.splitlines():
        words = re.sub(r'"[^"]*"|(^|\s)#.*', " ", line).split()
        found.update(word for word in words[:1] if depth == 1 and word != "}")
        depth += words.count("{") - words.count("}")
    return found


def lacking(plugins: set[str], listed: str) -> list[str]:
    """List the plugins missing from the output of `coredns -plugins`. Without `kubernetes`, that output is ignored."""
    known = {word.removeprefix("dns.") for word in listed.split()}
    return sorted(plugins - known - _ALWAYS_KNOWN) if "kubernetes" in known else []


def _plugins_of(renderer: Renderer, image: str) -> str:
    for _elapsed in attempts(_PATIENCE, first=2):
        answer = system.attempt(*images.run_once(renderer.node, image), "/coredns", "-plugins", timeout=60)
        if "kubernetes" in answer.stdout:
            return answer.stdout
    raise BallastError(
        f"{image} does not list its plugins, so the Corefile cannot be checked against it. It says:\n"
        f"{system.tail(answer.stderr, 4)}\nNothing has restarted. Fix that, or keep your own CoreDNS with "
        "dns.disabled in kubeadm_cluster_configuration."
    )


def check_plugins(renderer: Renderer) -> None:
    if dig(renderer.recipe.cluster, "dns", "disabled") or not renderer.node.uses_containerd:
        return
    plugins = plugins_in(dig(access.admin().find(CONFIG_MAP), "data", "Corefile") or "")
    image = images.of(renderer, "coredns") if plugins - _ALWAYS_KNOWN else ""
    if image and (unknown := lacking(plugins, _plugins_of(renderer, image))):
        raise BallastError(
            f"The Corefile uses {listing(unknown)}, which {image} lacks. Nothing has restarted. Take that out, or keep "
            "your own CoreDNS with dns.disabled in kubeadm_cluster_configuration."
        )
