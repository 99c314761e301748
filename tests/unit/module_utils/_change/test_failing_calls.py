"""Each API call, command, probe and request to etcd of a node's change fails in turn, with the real proofs at work."""

import re
import sys
from functools import cache
from urllib.parse import urlsplit

import pytest
from ansible_collections.ballast.kubeadm.plugins.module_utils._api.transports import NoAnswer
from ansible_collections.ballast.kubeadm.plugins.module_utils._base.errors import BallastError
from ansible_collections.ballast.kubeadm.plugins.module_utils._change.change import Change
from ansible_collections.ballast.kubeadm.plugins.module_utils._change.request import Request
from ansible_collections.ballast.kubeadm.plugins.module_utils._etcd import gateway
from ansible_collections.ballast.kubeadm.plugins.module_utils._host import installed, probes, system, transaction
from ansible_collections.ballast.kubeadm.plugins.module_utils._lock import lease

from tests.unit.module_utils.simulation import API, ETCD, MANAGER, PEERS, failed, recipe
from tests.unit.module_utils.working_cluster import CONTAINERD_CONFIG, WorkingCluster
from tests.variants import slow_after

OF_AGENTS = {"applications", "node", "pods", "new-pod", "dns", "logs"}
OF_THE_API = {"node", "kubelet-access", "writes", "tokens", "secrets", "apis", "admission", "logs"}


def kubelet(_node, value):
    return {"recipe": recipe(kubelet={"clusterDomain": value}), "replace": ["kubelet"]}


def containerd(node, value):
    return {"recipe": recipe(), "restart": ["containerd"], "files": node.entries({CONTAINERD_CONFIG: f"# {value}"})}


def pod(name, section):
    return lambda _node, value: {"recipe": recipe(**{section: {"a": value}}), "replace": [name]}


CHANGES = {
    "a worker's kubelet": ("worker", kubelet, {*OF_AGENTS, "settings"}),
    "a worker's containerd": ("worker", containerd, {*OF_AGENTS, "runtimes"}),
    "the API server": ("control_plane", pod(API, "apiServer"), OF_THE_API),
    "the controller manager": ("control_plane", pod(MANAGER, "controllerManager"), {"node", "workload"}),
    "etcd": ("control_plane", pod(ETCD, "etcd"), {*OF_THE_API, "etcd"}),
    "a control plane's kubelet": ("control_plane", kubelet, {*OF_AGENTS, "settings"}),
    "a control plane's containerd": ("control_plane", containerd, {*OF_AGENTS, "runtimes"}),
}


def _raise(error):
    raise error


class Faults:
    """A call is known by what it asks and by the lines that lead to it, so each turn of a poll is the same call."""

    def __init__(self, node, monkeypatch):
        self.calls, self.has_struck = {}, False
        self._victim, self._lasts = None, False
        outages = {
            "once": lambda: (503, b"the server is currently unable to handle the request"),
            "lasting": lambda: _raise(NoAnswer("connection reset")),
        }
        for owner, name, describe, fail in (
            (node, "_api_request", self._request, lambda: outages["lasting" if self._lasts else "once"]()),
            (system, "attempt", lambda *argv: " ".join(argv[:2]).partition("=")[0], failed),
            (gateway, "open_url", str, lambda: _raise(ConnectionResetError("reset"))),
            (probes, "http_status", lambda url, *_rest: url, lambda: 0),
            (probes, "served_certificate", lambda *_where: "handshake", lambda: None),
        ):
            monkeypatch.setattr(owner, name, self._failing(getattr(owner, name), describe, fail))

    @staticmethod
    def _request(method, url, *_rest):
        return f"{method} " + re.sub(r"-[0-9a-f]{8}$", "", urlsplit(url).path)

    def _failing(self, real, describe, fail):
        def call(*arguments, **options):
            frame, lines = sys._getframe(1), []
            while frame and frame.f_code.co_name != "ending":
                lines.append((frame.f_code.co_name, frame.f_lineno))
                frame = frame.f_back
            this = (describe(*arguments), tuple(lines))
            self.calls[this] = None
            is_first = this == self._victim and not self.has_struck
            self.has_struck |= is_first
            if is_first or (self._lasts and self.has_struck and this[0] == self._victim[0]):
                return fail()
            return real(*arguments, **options)

        return call

    def aim(self, victim, *, lasts):
        """With `lasts`, whoever asks the same later fails too."""
        self._victim, self._lasts, self.has_struck = victim, lasts, False


# One failure must let no harm through, and a lasting one must not let a change pass unproved.
@pytest.mark.parametrize(("lasts", "value"), [(False, "harm"), (True, "fine")], ids=["once", "from then on"])
@pytest.mark.parametrize("name", slow_after(4, CHANGES))
def test_whichever_call_fails_a_change_ends_proved_undone_or_stopped(request, monkeypatch, name, lasts, value):
    role, terms, proofs = CHANGES[name]
    node = request.getfixturevalue(role)
    WorkingCluster(node, monkeypatch)
    node.store(lease.PATH, spec={"holderIdentity": "us"})
    node.shortest_pause = 2
    monkeypatch.setattr(installed, "identity", cache(installed.identity))  # it would take half of the time
    faults, rewind, before = Faults(node, monkeypatch), node.checkpoint(), node.outcome()
    peers = PEERS if role == "control_plane" else None
    change = Request(**terms(node, value), peers=peers, first=True, timeout=10)

    def ending():
        said = []
        node.events.clear()
        installed._asked_version.cache_clear()
        try:
            result = Change(change, said.append).apply()
        except BallastError as error:
            assert "Unexpected" not in str(error) and len(str(error).split()) > 3
            assert node.outcome()[0] == before[0] or transaction.pending_restarts(), "new files have stayed"
            if "rolled_back" not in error.details:
                assert node.outcome() == before and not node.happened("stop", "restart")
                return "stopped"
            if error.details["rolled_back"]:
                assert node.outcome() == before
                return "undone"
            assert "The old files are back" in str(error) and not transaction.roll_back()
            assert all(transaction.content_of(path) == old for path, old in transaction.originals().items())
            return "put back"
        assert result.keys() == {"changed", "restarted"}, result
        assert {line.removeprefix("proving ") for line in said if line.startswith("proving ")} == proofs
        return "proved"

    undisturbed = ending()
    assert undisturbed == ("undone" if value == "harm" else "proved")
    calls, endings = list(faults.calls), []
    for call in calls:
        rewind()
        faults.aim(call, lasts=lasts)
        try:
            endings.append(ending())
            assert faults.has_struck
            assert value != "harm" or endings[-1] != "proved"
        except AssertionError as error:
            raise AssertionError(f"With {call} failing") from error
    assert len(calls) > 15
    assert {"stopped", "undone"} & set(endings) if lasts else endings.count("undone") > 0.7 * len(calls)
