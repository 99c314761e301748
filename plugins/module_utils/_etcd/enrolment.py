"""Starting the member of a dedicated etcd host, under a kubelet that knows no cluster."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import Any

from .._base import layout
from .._base.errors import BallastError
from .._base.waiting import attempts
from .._host import system
from .._host.jobs import Progress
from .._kubeadm.enrolment import Enrolment
from .._kubelet.static_pods import Watch
from . import etcd_data, quorum
from .gateway import Etcd, EtcdError


def start(enrolment: Enrolment, endpoints: Sequence[str], timeout: float, progress: Progress) -> None:
    """Without the `endpoints` of other members, it founds etcd."""
    enrolment.begin("join")
    renderer = enrolment.renderer
    name, url = renderer.node.name, layout.peer_url(renderer.node.address)
    etcd = Etcd.at(endpoints or [layout.client_url(renderer.node.address)], enrolment.pki_dir)
    watch = Watch(layout.ETCD)

    def listed() -> list[dict[str, Any]]:
        return list(etcd.call("cluster/member/list", {"linearizable": True})["members"])

    def own_entry() -> dict[str, Any]:
        return next((member for member in listed() if url in member["peerURLs"]), {})

    def enter() -> None:
        if not own_entry():
            etcd.call("cluster/member/add", {"peerURLs": [url], "isLearner": True}, timeout=10)
        members = {name if url in each["peerURLs"] else each.get("name", ""): each["peerURLs"][0] for each in listed()}
        renderer.founding = {"initial-cluster": etcd_data.initial_cluster(members), "initial-cluster-state": "existing"}

    def vote() -> None:
        watch.check_not_crashing()
        entry = own_entry()
        if entry.get("isLearner"):
            etcd.call("cluster/member/promote", {"ID": entry["ID"]}, timeout=10)
        if not any(member["name"] == name and quorum.is_sound_voter(member) for member in etcd.members()):
            raise EtcdError(f"member {name} is not a healthy voter")

    enrolment.init_phase("kubelet-start")
    if endpoints:
        progress("entering etcd as a learner")
        _insist(enter, timeout, "etcd does not take it as a learner")
    system.write(layout.manifest_path(layout.ETCD), renderer.render([layout.ETCD])[layout.ETCD], 0o600)
    progress("waiting for its member to vote")
    _insist(vote, timeout, "Its member did not become a voter", watch.complaint)
    enrolment.end()


def _insist(act: Callable[[], None], timeout: float, failure: str, more: Callable[[], str] = str) -> None:
    """etcd takes no new member until all have been connected for five seconds, and promotes none that lags."""
    for _elapsed in attempts(timeout, first=0.5):
        try:
            return act()
        except EtcdError as error:
            problem = error
    raise BallastError(f"{failure} within {timeout:.0f} s: {problem}. Check etcd's ports, then run again. {more()}")
