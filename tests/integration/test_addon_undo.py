"""A failed change of a manifest or a chart is undone, after a kill too."""

import base64
import json
import os
import ssl
import threading
from copy import copy
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest
from ansible_collections.ballast.kubeadm.plugins.module_utils._addons import (
    revisions,
    way_back,
    webhooks,
)
from ansible_collections.ballast.kubeadm.plugins.module_utils._base.errors import BallastError
from ansible_collections.ballast.kubeadm.plugins.module_utils._proofs import api
from ansible_collections.ballast.kubeadm.plugins.module_utils._proofs.proof import Disproved, Proof

from tests.integration.addons import (
    CLAIMS,
    DEFAULT,
    DEPLOYMENTS,
    HOOKS,
    Killed,
    claim,
    config_map,
    encoded,
    failing,
    hook,
    release,
    secret,
    webhook,
    workload,
)
from tests.integration.control_plane import CONFIG_MAPS, free_port

COREDNS = "/apis/apps/v1/namespaces/kube-system/deployments/coredns"
WAYS = pytest.mark.parametrize("way", ["manifest", "chart"])


def listing(way, name, *objects):
    return ["\n---\n".join(map(json.dumps, objects))] if way == "manifest" else [release(name, *objects)]


def timeless(item):
    owners = [{**each, "time": ""} for each in item["metadata"]["managedFields"]]
    return {**item, "metadata": {**item["metadata"], "resourceVersion": "", "managedFields": owners}}


def rolling_out(addons, *paths):
    """Does the controllers' part whenever the run waits."""
    return lambda line: [addons.roll_out(path) for path in paths if line.startswith("waiting")]


def kill_at(words):
    def progress(line):
        if line.startswith(words):
            raise Killed

    return progress


@pytest.fixture
def homeless(addons):
    """Gives a workload a pod that fits no node."""
    names = []

    def add(name):
        pod = {**workload("Deployment", name)["spec"]["template"], "metadata": {"name": name, "labels": {"app": name}}}
        addons.client.create(f"{DEFAULT}/pods", pod)
        names.append(name)
        unschedulable = {"type": "PodScheduled", "status": "False", "reason": "Unschedulable"}
        addons.client.merge_patch(f"{DEFAULT}/pods/{name}/status", {"status": {"conditions": [unschedulable]}})

    yield add
    for name in names:
        addons.client.delete(f"{DEFAULT}/pods/{name}")


@WAYS
@pytest.mark.parametrize("is_killed", [False, True])
def test_a_failed_change_is_put_back_but_for_data_and_holds_back_no_other(addons, homeless, way, is_killed):
    name = f"undone-{way}-{is_killed}".lower()
    homeless(name)
    good = listing(way, name, secret(name, stringData={"a": "old-value"}), workload("Deployment", name, "good"))
    addons.run(*good)
    addons.kubectl_apply(config_map(f"{name}-found", a="1", b="2"))
    paths = [f"{DEFAULT}/secrets/{name}", f"{DEFAULT}/configmaps/{name}-found"]
    before = [addons.client.get(path) for path in paths]
    changed = (
        secret(name, stringData={"a": "new"}),
        workload("Deployment", name, "bad"),
        config_map(f"{name}-found", a="3"),
    )
    bad = [*listing(way, name, *changed, claim(name), config_map(f"{name}-new")), config_map(f"{name}-other")]
    addons.client.delete(f"{DEFAULT}/pods/{name}")
    if is_killed:
        with pytest.raises(Killed):
            addons.run(*bad, timeout=5, progress=kill_at("waiting"))
        assert addons.plan(*bad)[0].interrupted
        assert encoded("old-value") not in json.dumps(list(addons.client.items(CONFIG_MAPS)))

    with pytest.raises(BallastError, match=r"(?s)is not ready.*was undone.*may hold data.*other add-ons") as failure:
        addons.run(*bad)

    assert failure.value.details["rolled_back"] and addons.is_settled(*good, config_map(f"{name}-other"))
    for old, now in zip(before, map(addons.client.get, paths), strict=True):
        assert timeless(now) == timeless(old)
    assert addons.uid(f"{CLAIMS}/{name}") and not addons.uid(f"{DEFAULT}/configmaps/{name}-new")
    assert list(addons.dropped(*good, config_map(f"{name}-other"))) == [f"PersistentVolumeClaim default/{name}"]


def test_a_chart_that_cannot_be_rendered_tells_no_secret_and_a_rollback_runs_its_hooks(addons):
    good = release("c", hook(config_map("rolled-back"), "post-rollback"))
    addons.run(good)
    leaky = {"name": "d", "chart": "one.tgz", "values": {"password": "hunter2"}}
    assert "bad [hidden]" in addons.changes(good, leaky)[0].error

    with pytest.raises(BallastError, match=r"(?s)Deployment default/c is not ready.*release default/d.*bad \[hidden\]"):
        addons.run(release("c", image="a"), leaky, release("e"))

    assert addons.is_settled(good, release("e")) and addons.uid(f"{DEFAULT}/configmaps/rolled-back")


@WAYS
def test_a_spare_replica_that_fits_no_node_is_a_warning_but_losing_the_last_pod_is_not(addons, homeless, way):
    name, path = f"spare-{way}", f"{DEPLOYMENTS}/spare-{way}"
    homeless(name)
    entries = {image: listing(way, name, workload("Deployment", name, image, replicas=3)) for image in "abc"}
    addons.run(*entries["a"])
    addons.roll_out(path)
    (warning,) = addons.run(*entries["b"])["unproved"]
    assert f"{name} is not ready yet: pod {name}: Unschedulable" in warning and addons.is_settled(*entries["b"])

    with pytest.raises(Killed):
        addons.run(*entries["c"], timeout=5, progress=kill_at("waiting"))
    addons.roll_out(path, 0)
    with pytest.raises(BallastError, match=r"(?s)had available pods, and now has none.*was undone"):
        addons.run(*entries["c"])

    assert addons.is_settled(*entries["b"])


def test_a_failed_workload_takes_the_settings_that_it_reads_back_with_it(addons):
    web = workload("Deployment", "reader")
    web["spec"]["template"]["spec"]["volumes"] = [{"name": "a", "configMap": {"name": "read"}}]
    addons.run(config_map("read", a="1"))
    with pytest.raises(BallastError, match="Deployment reader is not ready"):
        addons.run(config_map("read", a="2"), web)
    assert addons.is_settled(config_map("read", a="1")) and not addons.uid(f"{DEPLOYMENTS}/reader")


def test_a_first_install_of_the_network_stays_and_is_awaited_again(addons):
    entry, asked = {**release("slowly", image="a"), "preset": {"is_network": True}}, []
    with pytest.raises(BallastError, match=r"(?s)Deployment default/slowly is not ready.*first install of the pod"):
        addons.run(entry)
    assert addons.changes(entry)[0].remark == "it has not become ready"
    addons.roll_out(f"{DEPLOYMENTS}/slowly")

    addons.run(entry, proofs=lambda across: asked.append(across) or [])

    assert addons.is_settled(entry) and len(revisions.history(addons.client, "default/slowly")) == 1 and asked == [True]


def test_the_network_is_proved_when_only_its_agents_settings_change(addons):
    agent, asked = workload("DaemonSet", "agent"), []
    agent["spec"]["template"]["spec"] |= {"hostNetwork": True, "volumes": [{"name": "a", "configMap": {"name": "net"}}]}
    progress = rolling_out(addons, "/apis/apps/v1/namespaces/default/daemonsets/agent")
    for net, other in ("11", "21", "22"):
        entries = agent, config_map("net", a=net), config_map("not-net", a=other)
        addons.run(*entries, timeout=5, progress=progress, proofs=lambda across: asked.append(across) or [])
    assert asked == [True, True, False]


def test_a_corefile_is_proved_on_new_pods_and_they_are_rolled_again_after_the_undo(addons):
    served = {}

    def restart(line):
        if line.startswith("waiting"):
            served.update(addons.client.get(f"{CONFIG_MAPS}/coredns")["data"])
            addons.roll_out(COREDNS)

    class Dns(Proof):
        name = "dns"

        def attempt(self):
            if served["Corefile"] != "good":
                raise Disproved("No answer.")

    addons.client.create(COREDNS.rpartition("/")[0], workload("Deployment", "coredns"))
    addons.client.create(CONFIG_MAPS, config_map("coredns", "kube-system", Corefile="good"))
    try:
        restart("waiting")
        bad, terms = config_map("coredns", "kube-system", Corefile="bad"), {"timeout": 5, "progress": restart}
        assert addons.changes(bad)[0].remark == "CoreDNS restarts"
        with pytest.raises(
            BallastError, match=r"(?s)Proof dns held before the change, and fails.*was undone"
        ) as failure:
            addons.run(bad, config_map("beside-dns"), proofs=lambda _across: [Dns()], **terms)
        assert served == {"Corefile": "good"} and "still fails" not in str(failure.value)
        assert not addons.uid(f"{DEFAULT}/configmaps/beside-dns")

        addons.run(bad, proofs=lambda _across: [Dns()], waived=["dns"], **terms)
        assert served == {"Corefile": "bad"}
    finally:
        addons.client.delete(COREDNS)
        addons.client.delete(f"{CONFIG_MAPS}/coredns")


@pytest.mark.parametrize(
    ("way", "resources", "is_killed"),
    [
        ("manifest", ["limitranges"], False),
        ("manifest", ["*"], False),
        ("manifest", ["*"], True),
        ("chart", ["limitranges"], False),
        ("chart", ["*"], False),
    ],
)
def test_a_webhook_without_a_server_is_undone_whatever_it_covers(addons, monkeypatch, way, resources, is_killed):
    monkeypatch.setattr(api, "own_server", lambda: addons.client)
    monkeypatch.setattr(addons.client, "patience", 0)
    dead = webhook("serverless", {"service": {"namespace": "default", "name": "absent"}}, resources)
    entries, terms = listing(way, "serverless", dead), {"proofs": lambda _across: [api.Writes()]}
    try:
        if is_killed:
            with pytest.raises(Killed):
                addons.run(*entries, progress=kill_at("undoing"), **terms)
        with pytest.raises(BallastError, match=r"(?s)serverless\.example\.org.*was undone"):
            addons.run(*entries, **terms)
    finally:
        assert not addons.client.delete(f"{HOOKS}/serverless")
    assert addons.is_settled() and not addons.dropped()
    api.Writes().attempt()


class Allowing(BaseHTTPRequestHandler):
    def do_POST(self):
        review = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        review["response"] = {"uid": review.pop("request")["uid"], "allowed": True}
        self.send_response(200)
        self.send_header("Content-Type", "application/json")
        self.end_headers()
        self.wfile.write(json.dumps(review).encode())


@WAYS
def test_a_webhook_whose_server_comes_in_the_same_change_stays_and_must_keep_that_server(addons, monkeypatch, way):
    pki, name = addons.cluster.pki, f"served-{way}"
    context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    context.load_cert_chain(pki / "apiserver.crt", pki / "apiserver.key")
    port, servers = free_port(), []

    def start_pod(line):
        if line.startswith("waiting") and not servers:
            servers.append(ThreadingHTTPServer(("127.0.0.1", port), Allowing))
            servers[0].socket = context.wrap_socket(servers[0].socket, server_side=True)
            threading.Thread(target=servers[0].serve_forever, args=[0.05]).start()
            addons.roll_out(f"{DEPLOYMENTS}/{name}")

    def stop_pod(line):
        if line.startswith("proving"):
            servers[0].shutdown()
            servers[0].server_close()

    place = {"url": f"https://127.0.0.1:{port}", "caBundle": encoded((pki / "ca.crt").read_text())}
    entries = listing(
        way,
        name,
        webhook(name, place, ["configmaps", "secrets"] if way == "chart" else ["limitranges"]),
        workload("Deployment", name),
    )
    try:
        addons.run(*entries, timeout=10, progress=start_pod)
        assert addons.is_settled(*entries) and addons.uid(f"{HOOKS}/{name}")
        if way == "manifest":
            monkeypatch.setattr(webhooks.Answering, "patience", 0)
            with pytest.raises(BallastError, match=r"(?s)Proof admission held before.*does not answer.*was undone"):
                addons.run(*entries, config_map("breaks-it"), progress=stop_pod)
            assert not addons.uid(f"{DEFAULT}/configmaps/breaks-it")
    finally:
        addons.client.delete(f"{HOOKS}/{name}")
        for server in servers:
            server.shutdown()
            server.server_close()


def test_a_way_back_that_is_larger_than_a_secret_is_read_whole(addons):
    notes = {"large": base64.b64encode(os.urandom(1_200_000)).decode()}
    written = way_back.WayBack(addons.client)
    for each in (notes, {"large": "later", "small": "a"}):
        written.note("objects", each)
        written.save()
    assert way_back.WayBack(addons.client).objects == {**notes, "small": "a"}
    written.close()
    assert not list(addons.client.items("/api/v1/secrets", labelSelector="ballast.kubeadm/undo"))


def test_a_workload_that_cannot_be_read_is_neither_rolled_back_nor_taken_for_ready(addons):
    addons.run(release("blind"))
    client, entry = copy(addons.client), release("blind", image="a")

    def go_blind(line):
        if line.startswith("waiting"):
            client.request = failing(addons.client, "/deployments/blind").request

    with pytest.raises(BallastError, match="unreachable"):
        addons.run(entry, client=client, timeout=5, progress=go_blind)
    assert addons.values_of("blind")["image"] == "a" and addons.plan(entry)[0].interrupted


@WAYS
def test_what_a_killed_run_made_goes_if_its_entry_has_been_taken_out(addons, way):
    name = f"abandoned-{way}"
    with pytest.raises(Killed):
        addons.run(*listing(way, name, workload("Deployment", name)), timeout=5, progress=kill_at("waiting"))
    addons.run()
    assert not addons.uid(f"{DEPLOYMENTS}/{name}") and addons.is_settled() and not addons.dropped()


def test_a_network_chart_that_fails_gives_back_the_agent_that_it_took_over(addons):
    path, agent = "/apis/apps/v1/namespaces/default/daemonsets/cni", workload("DaemonSet", "cni")
    addons.run(agent, timeout=5, progress=rolling_out(addons, path))
    before, chart = addons.uid(path), release("cni", workload("DaemonSet", "cni", "bad"))

    with pytest.raises(BallastError, match="was undone"):
        addons.run({**chart, "preset": {"is_network": True}}, prune=True)

    assert addons.uid(path) == before and addons.is_settled(agent) and not addons.dropped(agent)


@pytest.mark.parametrize(("name", "why"), [("absent", "it does not exist"), ("operated", "0 of 1 pods are ready")])
def test_a_chart_fails_if_what_it_awaits_does_not_come(addons, name, why):
    addons.client.update(f"{DEPLOYMENTS}/operated", lambda found: None if found else workload("Deployment", "operated"))
    entry = {**release(f"awaits-{name}"), "preset": {"awaits": [{"kind": "Deployment", "name": name}]}}
    with pytest.raises(BallastError, match=rf"(?s)Deployment {name} is not ready: {why}.*was undone"):
        addons.run(entry)
