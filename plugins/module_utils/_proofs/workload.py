"""The controller manager and the scheduler do their job: a Deployment gets a pod on a node, and goes again."""

from __future__ import annotations

import re
import time
from collections.abc import Callable, Collection

from .._api.client import api_path
from .._base.errors import BallastError
from .._base.layout import CONTROLLER_MANAGER, PROOF_LABEL
from .._base.trees import Tree, dig
from .._base.waiting import wait_until
from .._host import access, installed, system
from . import leadership, scratch
from .proof import Inapplicable, Proof

_DEPLOYMENTS, _REPLICA_SETS = (scratch.collection(plural, "apps") for plural in ("deployments", "replicasets"))
_PODS = scratch.collection("pods")
# Longer than an election.
_BEFORE_SECONDS = 30
_NO_ROOM = re.compile(r"0/(\d+) nodes are available: \1 Too many pods")


class Workload(Proof):
    name = "workload"
    patience = 45
    recovers = False

    def __init__(self, components: Collection[str], image: Callable[[], str], *, insist: bool, alone: bool) -> None:
        """Without `insist`, only a component that led before is proved. With `alone`, no other could lead."""
        self._elections = [
            leadership.Election(name) for name in components if installed.flag(name, "leader-elect") != "false"
        ]
        self._image = image
        self._insist = insist
        self._alone = alone
        self._trusted = False
        self._has_led = alone
        # Where none could be reserved before the restart, the lead is taken after it.
        self._reserved = list(self._elections) if insist else []

    def is_due(self) -> bool:
        return self._insist or self._alone or any(each.leads_here() for each in self._elections)

    def leads_again(self) -> bool:
        """Say whether the restarted controller manager has taken the lead. A standby runs no controller."""
        return self._has_led

    def record(self) -> None:
        if self.is_due():
            self._run(_BEFORE_SECONDS)
            self._trusted = _pods_get_the_ca()

    def before_pods_stop(self) -> None:
        self._reserved = [each for each in self._elections if each.reserve_for_restart(depose=self._insist)]

    def require(self, patience: float) -> None:
        if self._alone:
            for each in self._reserved:
                each.free()
        else:
            leadership.hand_over(self._reserved)
            self._has_led = any(each.component == CONTROLLER_MANAGER for each in self._reserved)
        if self._reserved or self._alone or self._insist:
            self._run(patience)
            if self._trusted and not _pods_get_the_ca():
                raise BallastError("Pods no longer get the cluster's CA, so they cannot verify the API server.")

    def establish(self) -> None:
        self.require(_BEFORE_SECONDS)

    def _run(self, patience: float) -> None:
        client, name, deadline = access.admin(patience=5), scratch.new_name(), time.monotonic() + patience

        def found(path: str) -> list[Tree]:
            return list(client.items(path, labelSelector=f"{PROOF_LABEL}={name}"))

        def reaches(condition: Callable[[], object]) -> object:
            return wait_until(condition, max(deadline - time.monotonic(), 2))

        labels = scratch.metadata(name)["labels"]
        template = {"metadata": {"labels": labels}, "spec": scratch.pod_spec(self._image(), name)}
        spec = {"selector": {"matchLabels": labels}, "template": template}
        client.create(_DEPLOYMENTS, {"metadata": scratch.metadata(name), "spec": spec})
        if not reaches(lambda: found(_PODS)):
            raise BallastError(f"The controller manager gives a new Deployment no pod. {_why(found(_REPLICA_SETS))}")
        if not reaches(lambda: any(pod["spec"].get("nodeName") for pod in found(_PODS))):
            why = _why(found(_PODS))
            if _NO_ROOM.search(why):
                raise Inapplicable(f"No node has room for another pod. {why}")
            raise BallastError(f"The scheduler gives a new pod no node. {why}")
        client.delete(_DEPLOYMENTS + api_path(name))
        if not reaches(lambda: not found(_PODS)):
            raise BallastError("The controller manager does not remove the pod of a deleted Deployment.")

    def tidy(self) -> None:
        scratch.sweep(access.admin(patience=0, timeout=5), _DEPLOYMENTS, _REPLICA_SETS, _PODS)
        for each in self._elections:
            each.free()


def _pods_get_the_ca() -> bool:
    found = access.admin(patience=5).find(scratch.collection("configmaps") + api_path("kube-root-ca.crt"))
    own = system.read_text(f"{installed.pki_dir()}/ca.crt") or ""
    return "".join(own.split()) in "".join((dig(found, "data", "ca.crt") or "").split())


def _why(objects: list[Tree]) -> str:
    return " ".join(each.get("message", "") for item in objects for each in dig(item, "status", "conditions") or [])
