"""The causes that diagnose names, and what its archive may hold."""

import base64
import io
import json
import tarfile
from dataclasses import replace
from datetime import timedelta
from urllib.parse import quote

import pytest
import yaml
from ansible_collections.ballast.kubeadm.plugins.module_utils._base import layout
from ansible_collections.ballast.kubeadm.plugins.module_utils._schema.history import HistoryReport
from ansible_collections.ballast.kubeadm.plugins.module_utils._schema.parsing import Unreadable
from ansible_collections.ballast.kubeadm.plugins.plugin_utils._intent import secret_values
from ansible_collections.ballast.kubeadm.plugins.plugin_utils._model.certificates import Certificate
from ansible_collections.ballast.kubeadm.plugins.plugin_utils._model.evidence import Evidence
from ansible_collections.ballast.kubeadm.plugins.plugin_utils._report import causes
from ansible_collections.ballast.kubeadm.plugins.plugin_utils._report.censoring import Censor
from ansible_collections.ballast.kubeadm.plugins.plugin_utils._report.diagnosis import Diagnosis
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.manual import snippets, text_of
from tests.recorder import recording, replay
from tests.schema import changed, make
from tests.unit.plugin_utils._plan import worlds as w

SECRET = "swordfish"
UP, STOPPED, RESTARTING = ({"state": state, "is_enabled": True} for state in ("active", "inactive", "activating"))
CONFIGS = dict.fromkeys((*layout.STATIC_PODS, layout.KUBELET), "kind: Pod")
JOURNAL = "2027-01-01T00:00:00+00:00 w1 kubelet[7]: "


def seen(world, alias, **fields):
    host = w.host(world, alias)
    usual = host.evidence or make(Evidence, configs=CONFIGS, units={"kubelet": UP, "containerd": UP})
    return w.with_host(world, replace(host, evidence=changed(usual, **fields)))


def healthy(control_planes=3, **intent):
    world = w.remembering(w.cluster(control_planes, **intent))
    for host in world.hosts:
        world = seen(w.with_facts(world, host.alias, etcd_ready=host.control_plane), host.alias)
    return world


def crashed(world, alias, pod, log):
    processes = {name: [] for name in layout.STATIC_PODS if name != pod}
    return seen(w.with_facts(world, alias, processes=processes), alias, logs={pod: log})


def disk(**fields):
    return [{"folders": ["/var/lib/etcd"], "size": 100 << 30, "free": 50 << 30, **fields}]


def lead(seconds, call=1.0):
    return {"asked": 0.0, "began": seconds, "ended": seconds, "answered": call}


def members(*health, **fields):
    return [w.etcd_member(f"cp{n + 1}", healthy=each, **fields) for n, each in enumerate(health)]


def silent(world, alias, problem):
    return w.with_host(world, replace(w.host(world, alias), observed=None, evidence=None, problem=problem))


def manifest(*flags, **env):
    container = {"name": "kube-apiserver", "command": ["kube-apiserver", *flags]}
    container["env"] = [{"name": name, "value": value} for name, value in env.items()]
    return {**CONFIGS, "kube-apiserver": yaml.safe_dump({"spec": {"containers": [container]}})}


def unpacked(world):
    with tarfile.open(fileobj=io.BytesIO(Diagnosis(world).archive())) as archive:
        return {each.name.partition("/")[2]: archive.extractfile(each).read().decode() for each in archive}


WELL = healthy()
BLIND = w.without_api(healthy(1))
EXPIRED = Certificate("a", expires=WELL.now - timedelta(days=1))
FAILED = {"id": "a", "who": "me", "operation": "upgrade", "started": "noon", "outcome": "failed"}
NOT_READY = {"subject": "Node w1", "node": "w1", "reason": "Ready is False: cni plugin not initialized"}
WAITING = {"subject": "Pod kube-system/dns", "node": "w1", "reason": "CrashLoopBackOff"}
FAULTS = [
    (seen(WELL, "cp2", disks=disk(free=0)), "disk", "cp2: the disk with /var/lib/etcd is full"),
    (seen(WELL, "cp2", disks=disk(inodes=1000, free_inodes=3)), "disk", "only 3 inodes"),
    (seen(WELL, "cp2", disks=disk(is_read_only=True)), "disk", "read-only"),
    (silent(WELL, "w1", "it is unreachable (mkdir: No space left on device)"), "disk", "w1 has a full disk"),
    (seen(WELL, "cp2", disks=disk(free=5 << 30)), "pressure", "nearly full"),
    (seen(WELL, "w1", memory={"MemAvailable": 5 << 20}), "pressure", "5 MiB of memory"),
    (seen(WELL, "w1", **lead(-600.0)), "clock", "w1 is at least 600 s behind"),
    (w.with_facts(WELL, "w1", kubelet_certificate=EXPIRED), "certificate", "w1: certificate kubelet expired"),
    (silent(WELL, "w1", "it is unreachable"), "unreachable", "w1: it is unreachable"),
    (seen(WELL, "w1", units={"containerd": STOPPED}), "runtime", "containerd is not running. It was stopped"),
    (
        seen(WELL, "w1", units={"kubelet": RESTARTING}, logs={"kubelet": f"{JOURNAL}E0101 swap is on\n{JOURNAL}bye"}),
        "kubelet",
        "w1: kubelet is not running.\n      | E0101 swap is on\n    Correct",
    ),
    (
        seen(crashed(WELL, "cp1", "kube-scheduler", ""), "cp1", configs={**CONFIGS, "kube-scheduler": "a: ["}),
        "manifest",
        "kube-scheduler.yaml is not valid YAML",
    ),
    (crashed(WELL, "cp3", "kube-scheduler", "Error: bad\nUsage:\n"), "static-pod", "not running.\n      | Error: bad"),
    (crashed(WELL, "cp3", "etcd", '{"level":"fatal","msg":"crc"}'), "etcd", "crc"),
    (w.with_view(WELL, etcd=members(True, False, True)), "quorum", "cp2 is unhealthy, but etcd has a quorum"),
    (w.with_view(WELL, etcd=members(True, alarms=["memberID:1 alarm:NOSPACE "])), "alarm", "raised NOSPACE"),
    (
        seen(w.with_facts(WELL, "w1", balancer={"haproxy": {"config": "x"}}), "w1", units={"haproxy": STOPPED}),
        "balancer",
        "w1: haproxy is not running",
    ),
    (seen(WELL, "w1", endpoints={"https://api:6443": 0}), "endpoint", "https://api:6443 does not answer w1"),
    (replace(WELL, view=None, view_problems={"cp1": "ConfigMap is damaged"}), "unreadable", "ConfigMap is damaged"),
    (w.with_facts(WELL, "cp2", pending_restarts=["etcd"]), "unfinished", "cp2: a change of etcd was left half done"),
    (w.with_facts(WELL, "w2", record={"unfinished": "join"}), "unfinished", "w2: join was left half done"),
    (w.with_state(WELL, upgrading="1.34.3"), "unfinished", "The upgrade to 1.34.3 has not ended"),
    (seen(WELL, "cp1", cluster={"nodes": [NOT_READY], "pods": [WAITING]}), "node", "cni plugin not initialized"),
    (seen(WELL, "cp1", cluster={"pods": [WAITING]}), "pod", "dns is not ready: CrashLoopBackOff"),
    (replace(WELL, history=HistoryReport([FAILED], "")), "last-run", "upgrade at noon, ended as failed"),
    (
        w.with_facts(WELL, "cp1", claim={"holder": "nightly"}, busy=True, pending_restarts=["etcd"]),
        "lock",
        "A run is at work: nightly",
    ),
]


@pytest.mark.parametrize(("world", "kind", "says"), FAULTS, ids=[kind for _world, kind, _says in FAULTS])
def test_one_fault_has_one_cause(world, kind, says):
    found = Diagnosis(world)
    assert [cause.kind for cause in found.causes] == [kind]
    assert says in found.summary(1)


def test_every_kind_is_tried_and_in_the_manual_in_its_order():
    table = text_of("failures.md").split("| `kind` | Found |\n|---|---|\n")[1]
    rows = table.partition("\n\n")[0].splitlines()
    assert [kind for row in rows for kind in row.split("|")[1].split("`")[1::2]] == list(causes.KINDS)
    assert {kind for _world, kind, _says in FAULTS} == set(causes.KINDS)


@pytest.mark.parametrize(
    "world",
    [
        WELL,
        seen(WELL, "w1", **lead(40.0, call=60.0)),
        seen(WELL, "w1", disks=disk(), endpoints=Unreadable("no"), logs={"kubelet": Unreadable("no")}),
        seen(WELL, "w1", units={"crio": {"state": "inactive"}, "haproxy": STOPPED}, endpoints={"https://a": 401}),
        w.with_host(WELL, replace(w.host(WELL, "w1"), evidence=Unreadable("it broke off"))),
    ],
)
def test_what_is_slow_unread_or_unused_is_no_cause(world):
    assert unpacked(world)["causes.txt"] == "No likely cause was found.\n"


def test_a_cause_comes_before_what_follows_from_it():
    world = crashed(silent(BLIND, "w1", "it is unreachable"), "cp1", "etcd", "no space")
    world = seen(world, "cp1", disks=disk(free=0), etcd=Unreadable("refused"), endpoints={"https://api": 0})
    assert [cause.kind for cause in Diagnosis(world).causes] == ["disk", "etcd", "quorum", "static-pod", "unreachable"]
    stopped = seen(crashed(BLIND, "cp1", "etcd", ""), "cp1", units={"containerd": STOPPED})
    assert [cause.kind for cause in Diagnosis(stopped).causes] == ["runtime"]


def test_a_lost_quorum_is_read_from_the_survivor():
    world = silent(silent(w.without_api(WELL), "cp2", "it is unreachable"), "cp3", "it is unreachable")
    found = Diagnosis(seen(w.with_facts(world, "cp1", etcd_ready=False), "cp1", etcd=members(False, False, False)))
    assert [cause.kind for cause in found.causes][:3] == ["unreachable", "unreachable", "quorum"]
    assert "etcd has no quorum" in found.summary(3)


def test_where_all_hosts_agree_the_controllers_clock_is_wrong():
    world = WELL
    for host in world.hosts:
        world = seen(world, host.alias, **lead(100.0))
    assert [cause.finding for cause in Diagnosis(world).causes] == [
        "The clock of the controller is at least 99 s behind the others."
    ]


def test_a_host_whose_report_fails_still_gives_its_causes_and_logs():
    host = replace(w.host(WELL, "w1"), observed=None, problem="it cannot be read: record.json is damaged")
    files = unpacked(seen(w.with_host(WELL, host), "w1", units={"kubelet": STOPPED}, logs={"kubelet": "bye\n"}))
    assert "record.json is damaged" in files["causes.txt"] and "kubelet is not running" in files["causes.txt"]
    assert files["hosts/w1/kubelet.log"] == "bye\n"


def test_the_manuals_example_is_what_it_prints():
    world = crashed(BLIND, "cp1", "kube-apiserver", "Error: unknown flag: --no-such-flag\n")
    world = seen(world, "w1", units={"kubelet": STOPPED})
    assert Diagnosis(world).summary(10).startswith(snippets("failures.md", "text")[0])


def test_the_archive_begins_with_the_causes_and_leaves_out_the_least_interesting_hosts():
    world = seen(healthy(1, workers=5), "w4", units={"kubelet": STOPPED})
    for host in world.hosts:
        world = seen(world, host.alias, logs={"kubelet": "a line\n" * 2000})
    files = Diagnosis(world).files(room=40_000)
    assert next(iter(files)) == "causes.txt" and sum(map(len, files.values())) < 40_000
    assert {name.split("/")[1] for name in files if "/" in name} == {"cp1", "w4"}
    assert "no room for the files of w1, w2, w3 and w5" in files["causes.txt"]


@pytest.mark.parametrize("alias", ["..", "../../etc", "/root"])
def test_no_hosts_name_leads_out_of_the_archive(alias):
    names = unpacked(w.with_host(WELL, replace(w.host(WELL, "w1"), alias=alias)))
    assert all(not {"", ".."} & set(name.split("/")) for name in names)


@pytest.mark.parametrize(
    "line",
    [
        f"dial https://me:{SECRET}@proxy:3128 failed",
        f'Get "https://bucket/layer?X-Amz-Signature={SECRET}": EOF',
        f"Authorization: Bearer {SECRET}",
        f"sent Basic {SECRET}==",
        f'err="login failed: password=\\"two {SECRET}\\" denied"',
        f'{{"client_secret":"a \\" {SECRET}"}}',
        f'FLAG: --oidc-client-secret="{SECRET}"',
        f"ran login --password {SECRET}",
        f"headers map[Authorization:[Token {SECRET}]]",
        f"container &Container{{Name:db,Env:[]EnvVar{{EnvVar{{Name:A,Value:{SECRET},}},}},}} start failed in pod db",
        f'"ExecSync cmd from runtime service failed" err="timeout" cmd=["mysql","-p{SECRET}"]',
        f'"Probe failed" probeType="Readiness" output="{SECRET}"',
        f"err=\"command 'login {SECRET}' exited with 1\"",
        f'Request Body: {{"data":{{"a":"{SECRET}"}}}}',
        f"joining with abcdef.{SECRET}1234567",
        f"eyJhbGciOiJSUzI1NiJ9.eyJ{SECRET}.c2ln",
        f"-----BEGIN RSA PRIVATE KEY-----\n{SECRET}\n",
        f"MIIEpAIBAAKCAQEA7{SECRET}Zk3Qw9LmN0pXy",
    ],
)
def test_what_looks_like_a_secret_is_hidden_though_nobody_knows_it(line):
    assert SECRET not in Censor(WELL).text(line)


@pytest.mark.parametrize(
    "line",
    [
        'E0101 00:00:00.1 7 run.go:72] "command failed" err="failed to run Kubelet: running with swap on"',
        'Error: invalid argument "soon" for "--request-timeout" flag: time: invalid duration "soon"',
        "open /etc/kubernetes/pki/apiserver-kubelet-client.crt: no such file or directory",
        "RunPodSandbox for &PodSandboxMetadata{Name:etcd-cp1,Uid:0123456789abcdef0123456789abcdef,} failed",
        'FLAG: --enable-bootstrap-token-auth="true" --use-token=false',
    ],
)
def test_an_ordinary_complaint_stays_whole(line):
    assert Censor(WELL).text(line) == line


def test_a_setting_that_is_not_known_to_be_plain_is_hidden_there_and_in_every_log():
    flags = ("--licence=only-on-the-node", "--oidc-client-id=written-out", "--pin=4711", "--v=2", "--key", "next-word")
    world = seen(WELL, "cp1", configs=manifest(*flags, ANYTHING="in-the-environment", LEVEL="17"))
    containerd = {"running": True, "config": "[registry.configs.a.auth]\nusername = 'the-robot'\npassword = '12345'"}
    world = w.with_facts(world, "w2", containerd=containerd, kubelet_flags={"provider-id": "of-the-kubelet"})
    world = seen(world, "cp2", configs={**CONFIGS, "etcd": "a: [\n    - --broken=in-bad-yaml"})
    hidden = ["only-on-the-node", "4711", "next-word", "in-the-environment", "the-robot", "12345", "of-the-kubelet"]
    hidden += ["in-bad-yaml"]
    world = seen(world, "w1", logs={"kubelet": " ".join([*hidden, "written-out"])})
    world = replace(world, secrets=secret_values.find({"kubeadm_patches": {"oidc-client-id": "written-out"}}))
    files = unpacked(w.with_state(world, owned={}, secret_fields=[["settings", ["pin"]]]))

    assert [each for each in hidden if each in str(files)] == []
    assert files["hosts/w1/kubelet.log"].endswith("[hidden] written-out")
    shown = ("--oidc-client-id: written-out", "--v: 2", "--licence: [hidden]", "env.LEVEL.value: [hidden]")
    assert {f"kube-apiserver {each}" for each in shown} < set(files["hosts/cp1/settings.txt"].splitlines())


@settings(max_examples=25, derandomize=True, deadline=None)
@given(st.text("abXY01 \"'\\/:@=%é", max_size=12), st.integers(370, 400))
def test_a_secret_of_the_inventory_is_in_no_file_in_any_spelling_nor_cut_in_half(middle, column):
    secret = f"Zq7w{middle}Kv9j"
    spelt = [secret, json.dumps(secret), quote(secret, safe=""), base64.b64encode(secret.encode()).decode()]
    log = "".join(f"{'Error: '.ljust(column, '.')} {each}\n" for each in spelt)
    world = crashed(silent(BLIND, "w1", f"it said {secret}"), "cp1", "kube-apiserver", log)
    world = seen(world, "cp1", configs=manifest(f"--feature-gates={secret}"))
    world = replace(world, secrets=secret_values.find({"kubeadm_x": secret_values.Secret(secret)}))
    everything = str([unpacked(world), Diagnosis(world).causes])
    assert [each for each in ("Zq7w", "Kv9j", spelt[3]) if each in everything] == []


def test_nothing_of_a_real_stock_cluster_is_hidden():
    recorded = recording.from_text((recording.FOLDER / "built.yml").read_text())
    world = replay.world_of(recorded)
    for alias, host in recorded["hosts"].items():
        world = seen(world, alias, configs=host["node_info"]["node"]["configs"])
    files = unpacked(world)
    assert "kube-apiserver --etcd-servers: https://127.0.0.1:2379" in files["hosts/cp1/settings.txt"]
    assert [line for text in files.values() for line in text.splitlines() if "[hidden]" in line] == []
    assert files["causes.txt"] == "No likely cause was found.\n"
