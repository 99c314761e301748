"""The options that API modules share. The `_api` doc fragment describes them."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any

from ansible.module_utils.basic import AnsibleModule

from .._base.module import finish
from .client import ADMIN_KUBECONFIG, Client, connect, local_server

CONNECTION: dict[str, dict[str, Any]] = {
    "kubeconfig": {"type": "path", "default": ADMIN_KUBECONFIG},
    "context": {"type": "str"},
    "api_timeout": {"type": "int", "default": 30},
}
LOCKING: dict[str, dict[str, Any]] = {
    "lock_holder": {"type": "str"},
    "lock_timeout": {"type": "int", "default": 120},
}


def client_for(params: dict[str, Any]) -> Client:
    # Only the node's own kubeconfig is known to belong to the same cluster as the node's API server.
    own = params["kubeconfig"] == ADMIN_KUBECONFIG and not params["context"]
    return connect(
        params["kubeconfig"],
        params["context"],
        patience=params["api_timeout"],
        fallback=local_server() if own else None,
    )


def run_module(work: Callable[[AnsibleModule], dict[str, Any]], options: dict[str, Any], **rules: Any) -> None:
    """Run an API module that takes these options besides those of the connection."""
    module = AnsibleModule(argument_spec={**CONNECTION, **options}, supports_check_mode=True, **rules)
    finish(module, lambda: work(module))
