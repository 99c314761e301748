"""What in the cluster the drop of a key would affect."""

from __future__ import annotations

from collections.abc import Collection
from contextlib import suppress
from typing import Any

from .._api.client import ApiError
from .._base.trees import dig
from .._cluster import state
from .._host import access
from . import issued_tokens, kinds, publication


def find(asked: Collection[str]) -> dict[str, Any]:
    """What cannot be read is left out."""
    found: dict[str, Any] = {}
    with suppress(ApiError):
        client = access.admin(patience=10)
        if kinds.SERVICE_ACCOUNT in asked:
            found["token_secrets"] = issued_tokens.of_secrets(client)
        if kinds.CA in asked:
            published = dig(state.read(client), "keys", "published_at") or ""
            found["pods"] = publication.pods_with_the_ca(client, published)
    return found
