"""A new client certificate for the kubelet, asked for by the kubelet itself, so that no key leaves the node."""

from __future__ import annotations

import os
import time
from collections.abc import Sequence

from .._api import kubeconfig
from .._base import layout
from .._base.errors import BallastError
from .._change import baseline, gate
from .._host import installed, record, system, transaction
from .._host.jobs import Progress
from .._kubelet import admission, heartbeat
from .._kubelet.bootstrap import Bootstrap

_UNFINISHED = "renew_certificates"
_FOR_THE_CLIENT = (layout.KUBELET_CONF, layout.KUBELET_CERTIFICATE)
_REPLACED = (*_FOR_THE_CLIENT, layout.KUBELET_SERVING_CERTIFICATE)


def _spare(path: str) -> str:
    return f"{path}.before-renewal"


def _write_bootstrap_kubeconfig(token: str) -> None:
    """Write a kubeconfig for the token. Only the server and its CA come from the old one."""
    paths = (layout.KUBELET_CONF, layout.BOOTSTRAP_CONF)
    old = next(filter(None, map(installed.credentials, paths)), None)
    if old is None or old.ca is None:
        raise BallastError(f"{layout.KUBELET_CONF} cannot be read, so the API's address is unknown. Rejoin the node.")
    system.write(layout.BOOTSTRAP_CONF, kubeconfig.with_token(old.server, old.ca, token), 0o600)


def renew(
    token: str, *, wait: bool, peers: Sequence[str] | None, timeout: float, progress: Progress, serving: bool = False
) -> None:
    """Have the kubelet ask for a new certificate.

    Without `wait` the kubelet is only started, and runs its static pods until the API is there to ask.
    `peers` are the other API servers, and None stands for a worker. With `serving`, it asks for that certificate too.
    """
    if transaction.pending_restarts() is not None and wait:
        raise BallastError("An earlier change to this node was interrupted. Finish it with the cluster playbook first.")
    if peers is not None:
        gate.require_passable([layout.KUBELET], peers, progress)
    were_ready = baseline.ready_pods() if wait and peers is not None else []
    was_ready = wait and baseline.is_ready_unless_expired()
    _write_bootstrap_kubeconfig(token)
    record.update(unfinished=_UNFINISHED)
    system.attempt("systemctl", "stop", "kubelet")
    for path in _REPLACED if serving else _FOR_THE_CLIENT:
        if os.path.lexists(path) and not os.path.lexists(_spare(path)):
            os.rename(path, _spare(path))
        system.remove(path)
    started = time.monotonic()
    system.ensure_running("kubelet")
    if not wait:
        admission.await_recovery(progress)
        return
    progress("waiting for the kubelet's new certificate")
    try:
        Bootstrap().wait(timeout)
    except BallastError as error:
        raise BallastError(f"{error}\n{_put_back()}") from None
    _end()
    heartbeat.require_fresh(0, ready=was_ready, timeout=timeout, progress=progress)
    if were_ready:
        admission.require_kept(were_ready, since=started, progress=progress)


def _put_back() -> str:
    spared = [path for path in _REPLACED if os.path.lexists(_spare(path))]
    if not spared:
        return "There was no old certificate to go back to."
    for path in spared:
        system.rename(_spare(path), path)
    restarted = system.attempt("systemctl", "restart", "kubelet").returncode == 0
    _end()
    return "The old certificate is back in place" + ("." if restarted else ", but the kubelet did not start.")


def _end() -> None:
    system.remove(layout.BOOTSTRAP_CONF, *map(_spare, _REPLACED))
    record.update(unfinished=None)
