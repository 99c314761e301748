"""Watching a change of add-ons take effect: its workloads, its webhooks' servers, and CoreDNS."""

from __future__ import annotations

import os
from collections.abc import Sequence

from .._base.trees import dig
from .._base.waiting import wait_until
from .._host.jobs import Progress
from .._proofs.proof import Inapplicable, Unproved
from . import builtin_objects, readiness, webhooks
from .applier import Applier
from .manifests import Object, is_workload, key_of, label
from .way_back import WayBack

_LAME_DUCK_SECONDS = 15


class Watch:
    def __init__(self, applier: Applier, way_back: WayBack, timeout: float, progress: Progress) -> None:
        self._applier, self._client, self._way_back = applier, applier.client, way_back
        self._timeout, self._progress = timeout, progress
        self.warnings: list[str] = []

    def wait(self, objects: Sequence[Object], timeout: float) -> readiness.Wait:
        applier, workloads = self._applier, [item for item in objects if is_workload(item)]
        paths = {label(item): path for item in workloads if (path := applier.path_of(item))}
        before = {label(item): self._way_back.old(key_of(item)) for item in workloads}
        serving = [name for name, old in before.items() if old and readiness.has_available_pods(old)]
        return readiness.Wait(self._client, paths, serving).run(timeout, self._progress)

    def served_before(self, key: str) -> bool:
        return readiness.has_available_pods(self._way_back.old(key) or {"kind": ""})

    def silent(self, item: Object, patience: float) -> list[str]:
        def look() -> dict[str, str]:
            return webhooks.silent(self._applier.hasty, [self._applier.find(item) or {}])

        try:
            found = wait_until(look, patience, every=2, done=lambda silent: not silent)
        except (Inapplicable, Unproved) as error:
            self.warnings.append(f"{label(item)} could not be tried. {error}")
            return []
        return [webhooks.describe(found)] if found else []

    def has_new_corefile(self) -> bool:
        old = self._way_back.old(builtin_objects.COREFILE)
        return old is not None and old.get("data") != dig(self._applier.find(old), "data")

    def restart_dns(self) -> list[str]:
        """Roll CoreDNS, which would take minutes to notice its Corefile. Returns why it does not come back."""
        path = builtin_objects.WORKLOADS["coredns"]
        live = self._client.find(path)
        if not live:
            return []
        note = {"annotations": {"ballast.kubeadm/corefile": os.urandom(4).hex()}}
        self._applier.patch(live, {"spec": {"template": {"metadata": note}}})
        wait = self.wait([live], self._timeout)
        patience = min(self._timeout, _LAME_DUCK_SECONDS)
        wait_until(lambda: not readiness.has_ending_pods(self._client, live), patience, every=0.5)
        return list(wait.failures().values())
