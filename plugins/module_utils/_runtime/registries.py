"""How containerd is told to reach a registry's mirrors."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

from .._base.trees import Tree
from .._base.urls import Url


@dataclass(frozen=True)
class Pull:
    """An image whose pull proves the settings of a registry."""

    image: str
    # The inventory names it, so it must be there.
    is_stated: bool = False
    # The hosts on its way that have a login.
    logins: Sequence[str] = ()
    # By the URL of each mirror to try alone, its entries in hosts.toml.
    mirrors: Mapping[str, Tree] = field(default_factory=dict)
    # No registry changes, so it must work only if it did before.
    is_only_kept: bool = False


def host_of(url: str) -> str:
    return Url.parse(url).origin.partition("://")[2]


def registry_of(image: str) -> str:
    return image.partition("/")[0]


def api_roots(url: str) -> list[str]:
    """List where a mirror's API may be. A bare path is a project, as in Harbor, or else the prefix of a proxy."""
    scheme, _slashes, rest = url.partition("://")
    host, _slash, path = rest.partition("/")
    if "v2" in path.split("/"):
        return [url]
    return [*([f"{scheme}://{host}/v2/{path}"] if path else []), f"{url}/v2"]


def host_entries(url: str, authorities: Sequence[str]) -> Tree:
    """Return a mirror's entries in hosts.toml. containerd adds /v2 to a path unless it is told not to."""
    common = {"capabilities": ["pull", "resolve"], **({"ca": list(authorities)} if authorities else {})}
    return {
        url if root == f"{url}/v2" else root: common if root.endswith("/v2") else {**common, "override_path": True}
        for root in api_roots(url)
    }
