"""A new client certificate for the kubelet, asked for by the kubelet itself, so that no key leaves the node."""

from __future__ import annotations

import base64
import json
import os
from contextlib import suppress

from .._common.errors import BallastError
from .._spec import layout
from . import installed, record, system, transaction
from .bootstrap import Bootstrap
from .jobs import Progress

_UNFINISHED = "renew_certificates"
_REPLACED = (layout.KUBELET_CONF, layout.KUBELET_CERTIFICATE)


def _spare(path: str) -> str:
    return f"{path}.before-renewal"


def _write_bootstrap_kubeconfig(token: str) -> None:
    """Nothing in it depends on the old certificate but the server's address."""
    paths = (layout.KUBELET_CONF, layout.BOOTSTRAP_CONF)
    old = next(filter(None, map(installed.credentials, paths)), None)
    if old is None or old.ca is None:
        raise BallastError(f"{layout.KUBELET_CONF} cannot be read, so the API's address is unknown. Rejoin the node.")
    cluster = {"server": old.server, "certificate-authority-data": base64.b64encode(old.ca).decode()}
    config = {
        "apiVersion": "v1",
        "kind": "Config",
        "clusters": [{"name": "cluster", "cluster": cluster}],
        "users": [{"name": "bootstrap", "user": {"token": token}}],
        "contexts": [{"name": "bootstrap", "context": {"cluster": "cluster", "user": "bootstrap"}}],
        "current-context": "bootstrap",
    }
    system.write(layout.BOOTSTRAP_CONF, json.dumps(config), 0o600)


def renew(token: str, *, wait: bool, timeout: float, progress: Progress) -> None:
    """Without `wait` the kubelet is only started, and runs its static pods until the API is there to ask."""
    if transaction.pending_restarts() is not None and wait:
        raise BallastError("An earlier change to this node was interrupted. Finish it with the cluster playbook first.")
    _write_bootstrap_kubeconfig(token)
    record.update(unfinished=_UNFINISHED)
    system.attempt("systemctl", "stop", "kubelet")
    for path in _REPLACED:
        if os.path.lexists(path) and not os.path.lexists(_spare(path)):
            os.rename(path, _spare(path))
        system.remove(path)
    system.ensure_running("kubelet")
    if not wait:
        return
    progress("waiting for the kubelet's new certificate")
    try:
        Bootstrap().wait(timeout)
    except BallastError as error:
        for path in _REPLACED:
            with suppress(FileNotFoundError):
                os.replace(_spare(path), path)
        system.attempt("systemctl", "restart", "kubelet")
        _end()
        raise BallastError(f"{error}\nThe old certificate is back in place.") from None
    _end()


def _end() -> None:
    system.remove(layout.BOOTSTRAP_CONF, *map(_spare, _REPLACED))
    record.update(unfinished=None)
