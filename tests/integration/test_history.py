"""The history's ConfigMap and the Nodes' Events on a real API server."""

import json
import socket
from concurrent.futures import ThreadPoolExecutor
from dataclasses import asdict, replace

import pytest
from ansible_collections.ballast.kubeadm.plugins.module_utils._api.client import connect
from ansible_collections.ballast.kubeadm.plugins.module_utils._base.errors import BallastError
from ansible_collections.ballast.kubeadm.plugins.module_utils._cluster import history
from ansible_collections.ballast.kubeadm.plugins.module_utils._schema.history import News, NodeEvent, PastRun
from ansible_collections.ballast.kubeadm.plugins.modules import run_lock

AT = "2027-01-01T00:00:00Z"
RUN = PastRun("0a1b2c3d", "ann@desk", "cluster", AT, "done", change="{{ 6 * 7 }} é")
NODE = "/api/v1/nodes/recorded"
DONE, UNDONE, GONE = (
    NodeEvent(f"ballast.0a1b2c3d.{number}", node, outcome, "A message.", AT)
    for number, (node, outcome) in enumerate([("recorded", "done"), ("recorded", "undone"), ("gone", "done")])
)


@pytest.fixture
def client(cluster):
    client = cluster.client
    client.create("/api/v1/nodes", {"metadata": {"name": "recorded"}})
    yield client
    for path in (NODE, history.PATH, history.EVENTS):
        client.delete(path)


def events(client):
    return list(client.items(history.EVENTS, fieldSelector="source=ballast.kubeadm"))


def test_three_keepers_at_once_leave_one_entry_and_one_event_for_each_change(client):
    assert history.read(client) == []
    history.record(client, News(replace(RUN, id="earlier"), []))
    with ThreadPoolExecutor() as pool:
        answers = list(pool.map(lambda _n: history.record(client, News(RUN, [DONE, UNDONE, GONE]), 30), range(3)))
    assert answers == [{"problem": "", "told": [DONE.name, UNDONE.name, GONE.name]}] * 3
    assert history.read(client) == [asdict(RUN), asdict(replace(RUN, id="earlier"))]
    uid = client.get(NODE)["metadata"]["uid"]
    assert [(each["type"], each["reason"], each["involvedObject"]["uid"]) for each in events(client)] == [
        ("Normal", "ChangeDone", uid),
        ("Warning", "ChangeUndone", uid),
    ]


@pytest.mark.parametrize(
    ("data", "problem"),
    [
        ({"format": "2", "runs": "[]"}, "from a newer release"),
        ({"format": "1", "runs": '[{"id": '}, "is damaged"),
        ({"format": "1", "runs": "{}"}, "is damaged"),
        ({"format": "1", "runs": "[" * 200_000}, "is damaged"),
        ({}, "is damaged"),
    ],
)
def test_a_damaged_or_newer_history_stays_and_the_events_are_told(client, data, problem):
    made = client.create(history.PATH.rpartition("/")[0], {"metadata": {"name": history.NAME}, "data": data})
    answer = history.record(client, News(RUN, [DONE]), 30)
    assert problem in answer["problem"] and len(events(client)) == 1
    assert client.get(history.PATH) == made
    with pytest.raises(BallastError, match=problem):
        history.read(client)


def test_a_refused_write_and_a_silent_server_are_problems_and_no_errors(cluster, client):
    history.record(client, News(replace(RUN, id="earlier"), []))
    client.merge_patch(history.PATH, {"immutable": True})
    assert "immutable" in history.record(client, News(RUN, []))["problem"]
    with socket.create_server(("127.0.0.1", 0)) as silent:
        server = f"https://127.0.0.1:{silent.getsockname()[1]}"
        deaf = connect(cluster.kubeconfig, server=server, patience=0, timeout=0.2, backend="builtin")
        answer = history.record(deaf, News(RUN, [DONE, UNDONE]))
    assert "not in the history" in answer["problem"] and "2 of this run's Events" in answer["problem"]


def test_the_locks_calls_record_and_an_unchanged_run_is_not_written_again(cluster, client, monkeypatch):
    monkeypatch.setattr(history, "ADMIN_CONF", cluster.kubeconfig)
    monkeypatch.setattr(history.access, "admin", lambda **_terms: client)
    monkeypatch.setattr(run_lock.run_lock, "renew", lambda holder, duration: {"lease": holder})
    monkeypatch.setattr(run_lock.run_lock, "release", lambda _holder, _abandoned: {"lease_released": True})

    def call(state, run):
        news = json.dumps(asdict(News(run, [])))
        answer = run_lock.work({"state": state, "holder": "a", "duration": 60, "abandoned": [], "history": news})
        assert answer["history"] == {"problem": "", "told": []}
        return client.get(history.PATH)["metadata"]["resourceVersion"]

    going = replace(RUN, outcome="running")
    assert call("renewed", going) == call("renewed", going) != call("released", RUN)
    assert history.read(client) == [asdict(RUN)]
    assert "not in the history" in history.record_from_here("{}")["problem"]
