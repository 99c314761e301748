"""Actions that restart something on a node. They are apart because they load most of the collection."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass

from .._base import layout
from .._base.text import listing
from .._change.change import Change
from .._change.request import Request
from .._host.jobs import Progress
from .._pki import kubelet_renewal
from .action import Action, Result


@dataclass(frozen=True)
class ChangeNode(Request, Action):
    """Replace files and restart what reads them. The node undoes that by itself if it does not come up healthy."""

    @property
    def restarts(self) -> list[str]:
        """List what restarts. An API server talks to its own etcd member alone, and so restarts with it."""
        named = {*self.replace, *self.restart}
        named |= {layout.API_SERVER} if layout.ETCD in named and not self.recipe.etcd_only else set()
        return [component for component in layout.RESTARTABLE if component in named]

    @property
    def title(self) -> str:
        if self.runtime:
            return f"install containerd {self.runtime.version}"
        if self.restarts:
            return f"restart {listing(self.restarts)}"
        return "write files, and prove them by a pull" if self.pulls else "write files"

    @property
    def disrupts(self) -> bool:
        return bool(self.restarts or self.pulls)

    @property
    def needs_lock(self) -> bool:
        return self.disrupts or self.checks is not None

    def run(self, progress: Progress) -> Result:
        return Change(self, progress).apply()


@dataclass(frozen=True)
class RenewKubelet(Action):
    token: str
    # Without it the kubelet is only started, for when the API needs its static pods first.
    wait: bool = True
    # The other API servers. None stands for a worker.
    peers: Sequence[str] | None = None
    timeout: float = 300
    # It also asks for a new serving certificate.
    serving: bool = False

    disrupts = True

    @property
    def title(self) -> str:
        return "renew the kubelet's certificate" if self.wait else "start the kubelet without its expired certificate"

    def run(self, progress: Progress) -> Result:
        kubelet_renewal.renew(
            self.token, wait=self.wait, peers=self.peers, timeout=self.timeout, progress=progress, serving=self.serving
        )
        return {"changed": True}
