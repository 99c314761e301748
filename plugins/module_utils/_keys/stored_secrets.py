"""Having the API server store every Secret again, under the key that it now writes with."""

from __future__ import annotations

from .._api.client import METADATA_ONLY, ApiError, Client, NotFound, Unreachable, api_path, namespaced_path
from .._base.errors import BallastError
from .._base.text import listing
from .._etcd import census
from .._etcd.gateway import Etcd
from .._host.jobs import Progress
from .._pki.keyrings import PLAIN
from . import kinds

_BETWEEN_REPORTS = 500
# A dead webhook refuses every Secret, and each only after the client's retries.
_MOST_REFUSALS = 4


def _touch_all(client: Client, progress: Progress) -> list[str]:
    """Send each Secret an empty patch, which rewrites one that is under another key. Return the refusals."""
    refusals = []
    for number, secret in enumerate(client.items(api_path("api", "v1", "secrets"), accept=METADATA_ONLY)):
        namespace, name = secret["metadata"]["namespace"], secret["metadata"]["name"]
        if number % _BETWEEN_REPORTS == 0:
            progress(f"{number} Secrets are rewritten so far")
        try:
            client.merge_patch(namespaced_path(namespace, "secrets", name), {})
        except NotFound:
            continue
        except Unreachable:
            raise
        except ApiError as error:
            refusals.append(f"{namespace}/{name} ({error.explanation})")
        if len(refusals) == _MOST_REFUSALS:
            break
    return refusals


def rewrite(client: Client, etcd: Etcd, prefix: str, name: str, progress: Progress) -> None:
    """Rewrite every Secret, and fail if etcd itself still holds one under another key."""
    refusals = _touch_all(client, progress)
    counts = census.count(etcd, prefix, ["secrets"])["secrets"]
    counts.pop(PLAIN if name == kinds.INITIAL else f"{kinds.PROVIDER} {name}", None)
    if counts:
        left = listing(f"{count} under {key}" for key, count in sorted(counts.items()))
        why = f" The API refused to rewrite {listing(refusals)}." if refusals else ""
        raise BallastError(f"etcd still holds Secrets, {left}, so no key is dropped.{why} Fix that, then run again.")
