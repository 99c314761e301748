"""Look ahead to an upgrade. Each part that cannot be read says so, and hides no other."""

from __future__ import annotations

from collections.abc import Callable, Sequence

from .._addons.applier import Claim
from .._api.client import Client, api_path
from .._cluster import closed_webhooks, removed_apis
from .._schema.parsing import Unreadable, attempt
from .._schema.upgrade import Outlook, Removals


def observe(
    client: Client, connect: Callable[[str], Client], claims: Sequence[Claim] | Unreadable, minors: range
) -> Outlook:
    """Read the cluster. `minors` are those that it has yet to reach, and `connect` gives a client for a URL."""
    webhooks = attempt(lambda: closed_webhooks.find(client))
    if not minors:
        return Outlook(webhooks, None, None)
    removals = Removals(
        requested=attempt(lambda: removed_apis.requested(client, connect, minors)),
        recorded=attempt(lambda: removed_apis.recorded(client, minors)),
        listed=claims if isinstance(claims, Unreadable) else removed_apis.listed(claims, minors),
    )
    return Outlook(webhooks, removals, attempt(lambda: _images(client)))


def _images(client: Client) -> dict[str, str]:
    return {
        "{namespace}/{name}".format(**each["metadata"]): each["spec"]["template"]["spec"]["containers"][0].get(
            "image", ""
        )
        for each in client.items(api_path("apis", "apps", "v1", "daemonsets"))
    }
