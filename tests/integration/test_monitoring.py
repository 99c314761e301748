"""The metrics, the alert rules and the dashboard under promtool, and the manual's commands in real plays."""

import json
import os
import re
import shlex
import shutil
import subprocess
import sys
import tarfile
from dataclasses import asdict

import yaml
from ansible.parsing.vault import VaultLib, VaultSecret
from ansible_collections.ballast.kubeadm.plugins.module_utils._observation import evidence
from ansible_collections.ballast.kubeadm.plugins.plugin_utils._report import metrics, status

from tests.manual import snippets, text_of
from tests.prometheus import ALERTS, promtool
from tests.unit.plugin_utils._plan import worlds as w

RULES = yaml.safe_load(ALERTS.read_text())["groups"][0]["rules"]
NAMES = {metrics.PREFIX + name for name in metrics.HELP}
HOUR, DAY = 3600, 86400
# Each alert's series with a value that fires it and one that does not, and the hours after which it fires.
CASES = {
    "KubeadmStatusStale": ({"status_timestamp_seconds{}": (0, 2 * HOUR)}, 27),
    "KubeadmStatusMissing": ({"status_timestamp_seconds{}": (None, 0)}, 1),
    "KubeadmStatusFailed": ({"status_reported{}": (0, 1)}, 0),
    "KubeadmApiDown": ({"api_up{}": (0, 1)}, 0),
    "KubeadmProblems": ({"problems{}": (2, 0)}, 0),
    "KubeadmDrift": ({"drift{}": (1, 0)}, 0),
    "KubeadmPlanRefused": ({"refusals{}": (1, 0)}, 0),
    "KubeadmCertificatesDue": ({"certificates_due{}": (1, 0)}, 0),
    "KubeadmCertificateExpiring": (
        {
            'certificate_expiry_timestamp_seconds{certificate="apiserver-kubelet-client"}': (8 * DAY - 1, 30 * DAY),
            'certificate_expiry_timestamp_seconds{certificate="kubelet"}': (DAY, DAY),
        },
        24,
    ),
    "KubeadmBackupOld": (
        {'backup_age_seconds{node="a"}': (2 * DAY, 9 * DAY), "backup_age_seconds{}": (3 * DAY, DAY)},
        0,
    ),
    "KubeadmBackupMissing": ({"backup_scheduled{}": (1, 1), 'backup_age_seconds{node="a"}': (None, 5)}, 48),
    "KubeadmEtcdUnhealthy": ({"etcd_healthy{}": (0, 1)}, 0),
    "KubeadmEtcdNearQuota": ({"etcd_size_bytes{}": (80, 79), "etcd_quota_bytes{}": (100, 100)}, 0),
    "KubeadmMixedVersions": (
        {
            'component_info{component="kube-apiserver",version="1.34.3"}': (1, 1),
            'component_info{component="kubelet",version="1.33.4"}': (1, None),
            'component_info{component="etcd",version="3.5.16"}': (1, 1),
        },
        72,
    ),
    "KubeadmLockHeld": ({"lock_held{}": (1, 0)}, 26),
    "KubeadmPaused": ({"paused{}": (1, 0)}, 72),
    "KubeadmTrialOpen": ({"trial_open{}": (1, 0)}, 72),
}


def named_in(text):
    return set(re.findall(r"\bkubeadm_\w+", text))


def test_promtool_takes_every_metric_whatever_its_labels_hold():
    world = w.with_facts(w.cluster(1, 1), "cp1", backups={"is_set": True, "age": 60})
    found = status.assess(w.with_view(world, etcd=[w.etcd_member("cp1", size=9, in_use=7)]))
    odd = {**found, "name": 'a "b"\\\n{é}\udc80', "paused": True, "trial": {"from": "1.33.4", "to": "1.34.3"}}
    text = metrics.render([found, odd])
    promtool("check", "metrics", stdin=text)
    assert set(re.findall(r"^(\w+)\{", text, re.MULTILINE)) == NAMES
    assert r'kubeadm_api_up{cluster="a \"b\"\\\n{é}?"} 1' in text


def test_each_alert_fires_in_time_and_only_for_its_reason(tmp_path):
    def case(alert, side):
        series, hours = CASES[alert]
        given = [
            {"series": "kubeadm_" + name.replace("{", '{cluster="prod",'), "values": f"{values[side]}x{hours}"}
            for name, values in series.items()
            if values[side] is not None
        ]
        count = f'count(ALERTS{{alertname="{alert}",alertstate="firing"}}) or vector(0)'
        expected = {max(hours - 1, 0): 0, hours: 1 - side}
        checks = [
            {"expr": count, "eval_time": f"{hour}h", "exp_samples": [{"labels": "{}", "value": firing}]}
            for hour, firing in expected.items()
        ]
        return {"name": f"{alert} {side}", "interval": "1h", "input_series": given, "promql_expr_test": checks}

    assert [rule["alert"] for rule in RULES] == list(CASES)
    tests = [case(alert, side) for alert in CASES for side in (0, 1)]
    whole = {"rule_files": [str(ALERTS)], "evaluation_interval": "1h", "tests": tests}
    (tmp_path / "tests.yml").write_text(yaml.safe_dump(whole))
    promtool("test", "rules", tmp_path / "tests.yml")


def test_the_dashboard_and_the_manual_parse_and_name_only_what_is_written(tmp_path):
    text, manual = ALERTS.with_name("dashboard.json").read_text(), text_of("monitoring.md")
    queries = [target["expr"] for panel in json.loads(text)["panels"] for target in panel["targets"]]
    rules = [{"record": f"panel{index}", "expr": query} for index, query in enumerate(queries)]
    (config,) = map(yaml.safe_load, snippets("monitoring.md", "yaml"))
    config["rule_files"].append("dashboard.yml")
    (tmp_path / "dashboard.yml").write_text(yaml.safe_dump({"groups": [{"name": "dashboard", "rules": rules}]}))
    (tmp_path / "prometheus.yml").write_text(yaml.safe_dump(config))
    shutil.copy(ALERTS, tmp_path)
    promtool("check", "config", tmp_path / "prometheus.yml")

    selected = [name for query in queries for name in re.findall(r"([\w:]+)\{", query)]
    assert len(selected) >= len(queries) > 10 and {*selected} | named_in(text + ALERTS.read_text()) <= NAMES
    assert named_in("".join(re.findall(r"^\| `kubeadm_[^|]*", manual, re.MULTILINE))) == NAMES
    assert set(re.findall(r"`(Kubeadm\w+)`", manual)) == set(CASES)


def test_the_apis_complaints_name_what_is_not_ready_and_quote_no_container(cluster):
    client, system = cluster.client, "/api/v1/namespaces/kube-system"
    conditions = [
        {"type": "Ready", "status": "False", "message": "no CNI"},
        {"type": "DiskPressure", "status": "False"},
    ]
    pod = {"nodeName": "ailing", "containers": [{"name": "a", "image": "a"}], "serviceAccountName": "ailing"}
    event = {"type": "Warning", "reason": "Unhealthy", "message": "swordfish"}
    event["involvedObject"] = {"kind": "Pod", "name": "ailing", "namespace": "kube-system"}
    objects = {
        "/api/v1/nodes": {"status": {"conditions": conditions}},
        f"{system}/serviceaccounts": {},
        f"{system}/pods": {"spec": {**pod, "terminationGracePeriodSeconds": 0}},
        f"{system}/events": event,
    }
    try:
        for path, body in objects.items():
            client.create(path, {"metadata": {"name": "ailing"}, **body})
        waiting = {"name": "a", "state": {"waiting": {"reason": "CrashLoopBackOff", "message": "swordfish"}}}
        client.merge_patch(f"{system}/pods/ailing/status", {"status": {"containerStatuses": [waiting]}})
        found = asdict(evidence.complaints(client))
    finally:
        for path in objects:
            client.delete(f"{path}/ailing")
    reasons = [
        each["reason"].partition(",")[0] for part in found.values() for each in part if "ailing" in each["subject"]
    ]
    assert reasons == ["Ready is False: no CNI", "CrashLoopBackOff", "Unhealthy"]
    assert "swordfish" not in str(found)


# The play sees no process, journal or node's folder of this machine.
PRIVATE = """
mount -t tmpfs tmpfs /run && mount -t tmpfs tmpfs /var/lib && mount -t tmpfs tmpfs /var/log
for each in /etc/kubernetes /etc/containerd; do [ ! -d $each ] || mount -t tmpfs tmpfs $each; done
cp -r root/var/. /var && "$@"
"""


def test_the_manuals_commands_work_on_a_cluster_that_is_down(tmp_path):
    """A host with a damaged record and a crashed pod's log, and one that cannot be reached."""
    files = {
        "root/var/lib/ballast/record.json": "{",
        "root/var/lib/kubelet/config.json": '{"auths": {"a": {"password": "only-the-host-knows"}}}',
        "root/var/log/pods/kube-system_etcd-cp1_1/etcd/0.log": "t stderr F Error: only-the-host-knows, in-the-vault\n",
        "password": "password",
        "inventory/hosts": "[kube_control_plane]\ncp1\n[kube_node]\nw1 ansible_python_interpreter=/no/python\n",
        "inventory/group_vars/all/vault.yml": VaultLib()
        .encrypt("kubeadm_kubelet_extra_args: {provider-id: in-the-vault}", VaultSecret(b"password"))
        .decode(),
    }
    for name, text in files.items():
        (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / name).write_text(text)
    environment = {
        **os.environ,
        "PATH": f"{os.path.dirname(sys.executable)}:{os.environ['PATH']}",
        "ANSIBLE_PYTHON_INTERPRETER": sys.executable,
        "ANSIBLE_VAULT_PASSWORD_FILE": "password",
        "ANSIBLE_REMOTE_TMP": str(tmp_path / "remote"),
    }

    def start(page):
        (command,) = snippets(page, "sh")
        words = shlex.split(command.replace("\\\n", "").replace("/var/lib/prometheus/", ""))
        argv = ["unshare", "--mount", "--net", "--pid", "--fork", "--mount-proc", "sh", "-ec", PRIVATE, "-", *words]
        streams = {"stdin": subprocess.DEVNULL, "stdout": subprocess.PIPE, "stderr": subprocess.STDOUT}
        return subprocess.Popen([*argv, "-c", "local"], cwd=tmp_path, env=environment, text=True, **streams)

    with start("monitoring.md") as nightly, start("failures.md") as diagnose:
        failure, said = nightly.communicate(timeout=200)[0], diagnose.communicate(timeout=200)[0]

    assert nightly.returncode and "The cluster has problems" in failure and "is not known to match" in failure, failure
    (written,) = (tmp_path / "node-exporter").iterdir()
    assert 'kubeadm_api_up{cluster="kubernetes"} 0' in written.read_text() and written.stat().st_mode & 0o777 == 0o644

    assert diagnose.returncode == 0 and "record.json is damaged" in said and "changed=1" not in said, said
    (path,) = (tmp_path / "diagnoses").iterdir()
    with tarfile.open(path) as archive:
        held = {each.name.partition("/")[2]: archive.extractfile(each).read().decode() for each in archive}
    assert next(iter(held)) == "causes.txt" and "w1: it cannot be read" in held["causes.txt"]
    assert held["hosts/cp1/etcd.log"] == "Error: [hidden], [hidden]\n"
    assert json.loads(held["hosts/cp1/host.json"])["disks"] and path.stat().st_mode & 0o777 == 0o600
