"""Add this host to etcd, where kubeadm join does not see to that."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any

from .._base import layout
from .._base.errors import BallastError
from .._base.trees import Tree
from .._base.waiting import attempts
from .._config.identity import Identity
from .._host.jobs import Progress
from .._kubelet.static_pods import Watch
from . import etcd_data
from .gateway import Etcd, EtcdError


class Learner:
    """Adds this host's member. Create it before the manifest is written. `etcd` leads to the other members."""

    def __init__(self, etcd: Etcd, node: Identity, timeout: float, progress: Progress) -> None:
        self._etcd, self._name, self._url = etcd, node.name, layout.peer_url(node.address)
        self._timeout, self._progress = timeout, progress
        self._watch = Watch(layout.ETCD)

    def enter(self) -> dict[str, str]:
        """Add the member as a learner, and return the flags that it must start with."""

        def attempt() -> dict[str, str]:
            if not self._own_entry():
                self._etcd.call("cluster/member/add", {"peerURLs": [self._url], "isLearner": True}, timeout=10)
            others = {
                each.get("name", ""): each["peerURLs"][0]
                for each in self._listed()
                if self._url not in each["peerURLs"]
            }
            members = etcd_data.initial_cluster({**others, self._name: self._url})
            return {"initial-cluster": members, "initial-cluster-state": "existing"}

        self._progress("entering etcd as a learner")
        return dict(self._insist(attempt, lambda: "etcd has not taken it as a learner."))

    def await_vote(self) -> None:
        def attempt() -> None:
            self._watch.check_not_crashing()
            entry = self._own_entry()
            if entry.get("isLearner"):
                self._etcd.call("cluster/member/promote", {"ID": entry["ID"]}, timeout=10)
            if not self._etcd.is_sound_voter(self._name):
                raise EtcdError(f"member {self._name} is not a healthy voter")

        self._progress("waiting for its member to vote")
        self._insist(attempt, self._watch.complaint)

    def _listed(self) -> list[Tree]:
        return list(self._etcd.call("cluster/member/list", {"linearizable": True})["members"])

    def _own_entry(self) -> Tree:
        entry = next((member for member in self._listed() if self._url in member["peerURLs"]), {})
        if entry.get("name", "") not in (self._name, ""):
            raise BallastError(
                f"etcd member {entry['name']} has this host's peer URL {self._url}, so {self._name} cannot enter. If "
                f"that machine is gone, add {entry['name']} to kubeadm_remove."
            )
        return entry

    def _insist(self, attempt: Callable[[], Any], more: Callable[[], str]) -> Any:
        """Retry: etcd adds no member until all have been connected for five seconds, and promotes none that lags."""
        for _elapsed in attempts(self._timeout, first=0.5):
            try:
                return attempt()
            except EtcdError as error:
                problem = str(error)
        raise BallastError(f"After {self._timeout:.0f} s, {problem}. {more()}\nCheck etcd's ports, then run again.")
