"""Two clusters in one inventory. A run on one never changes the other, and shows no secret of either."""

import json

import pytest
import yaml
from ansible.parsing.vault import VaultLib, VaultSecret

from tests.e2e.harness import PASSPHRASE, flag, newest, resource

pytestmark = pytest.mark.full
HOSTS = {"prod": ["cp1", "w1"], "staging": ["cp2"]}
KUBECTL = "kubectl --kubeconfig=/etc/kubernetes/admin.conf"
VAULTED = "only-the-vault-knows"


def config_map(name, **data):
    return resource("v1", "ConfigMap", name, data=data)


def namespace(name):
    return {"apiVersion": "v1", "kind": "Namespace", "metadata": {"name": name, "labels": {"owner": "us"}}}


def write(lab, group, **variables):
    path = lab.inventory / f"group_vars/{group}.yml"
    current = yaml.safe_load(path.read_text()) if path.exists() else {}
    path.write_text(yaml.safe_dump({**current, **{f"kubeadm_{name}": value for name, value in variables.items()}}))


def objects(lab, cluster, kinds="configmaps,namespaces,nodes"):
    found = json.loads(lab.ssh(HOSTS[cluster][0], f"{KUBECTL} get {kinds} --all-namespaces --output=json"))["items"]
    return {(item["kind"], item["metadata"]["name"]): item for item in found}


def fingerprint(lab, cluster):
    """Its processes, files and objects, and every login to its hosts."""
    files = "find /etc/kubernetes /var/lib/ballast /run/ballast -printf '%p %T@\\n'; true"
    logins = "journalctl --output=cat --identifier=sshd --identifier=sshd-session | grep -c Accepted"
    versions = {
        key: item["metadata"]["uid" if key[0] == "Node" else "resourceVersion"]
        for key, item in objects(lab, cluster).items()
    }
    sudos = "journalctl --output=cat --identifier=sudo | wc -l"
    on_hosts = [lab.ssh(host, f"{files}; {logins}; {sudos}") for host in HOSTS[cluster]]
    return lab.pids(HOSTS[cluster]), on_hosts, versions


@pytest.fixture(scope="module")
def both(lab):
    """Production, built before the inventory had a second cluster or any name, and blank hosts for staging."""
    lab.up(control_planes=2, workers=1)
    groups = {name: {"hosts": dict.fromkeys(hosts)} for name, hosts in HOSTS.items()}
    everyone = (lab.inventory / "hosts.yml").read_text()
    (lab.inventory / "clusters.yml").write_text(yaml.safe_dump(groups))
    for name in HOSTS:
        write(lab, name, manifests=[config_map(f"of-{name}", a="1"), namespace(f"old-{name}")])
    lab.forget("cp2")
    lab.converge()
    (lab.inventory / "hosts.yml").write_text(everyone)
    write(lab, "staging", prune_manifests=True)
    return lab


def test_without_names_a_run_for_staging_is_refused_before_it_reaches_production(both):
    before = fingerprint(both, "prod")
    both.play("cluster", "--limit=staging").failed("kubeadm_manifests", "outside --limit", "its own kubeadm_cluster")
    assert fingerprint(both, "prod") == before


def test_an_existing_cluster_takes_its_name_with_no_restart_and_then_holds_to_it(both):
    for name in HOSTS:
        write(both, name, cluster=name)
    both.play("status").failed("spans several clusters", "--limit")
    before = both.pids(HOSTS["prod"])
    both.converge("--limit=prod").says("record the cluster's name, prod")
    assert not both.restarted_since(before)

    write(both, "prod", cluster="staging")
    write(both, "staging", cluster="other")
    for playbook in ("cluster", "status", "reset"):
        both.play(playbook, "--limit=prod").failed("kubeadm_cluster is staging", "of cluster prod")
    for name in HOSTS:
        write(both, name, cluster=name)


@pytest.mark.parametrize(("name", "other"), [("staging", "prod"), ("prod", "staging")])
def test_each_is_built_changed_pruned_and_backed_up_and_the_other_never_changes(both, tmp_path, name, other):
    before, limit, host = fingerprint(both, other), f"--limit={name}", HOSTS[name][0]
    both.converge(limit)
    assert {key[1] for key in objects(both, name, "nodes")} == set(HOSTS[name])

    write(both, name, cluster_configuration=flag("scheduler", v="3"), prune_manifests=True, manifests=[])
    needed = both.consents("cluster", limit)
    assert [entry.split(":", 1)[1] for entry in needed] == [f"prune:Namespace/old-{name}"]
    assert needed[0].startswith(f"{name}-")
    both.converge(limit, confirm=needed)
    assert "--v=3" in both.command_line(host, "kube-scheduler")
    assert ("ConfigMap", f"of-{name}") not in objects(both, name)

    both.play("backup", limit, backup_dir=str(tmp_path), backup_passphrase=PASSPHRASE).succeeded()
    assert newest(tmp_path).name.startswith(f"{name}-")
    both.play("status", limit).succeeded().says(f"Cluster {name}-", "No problems.")
    assert fingerprint(both, other) == before


def test_a_vaulted_value_is_never_shown_or_adopted_and_its_neighbour_is(both, tmp_path):
    (tmp_path / "password").write_text("password")
    vault = both.inventory / "group_vars/all/vault.yml"
    vault.write_bytes(VaultLib().encrypt(f"licence: {VAULTED}", VaultSecret(b"password")))
    options = ("--limit=staging", "--diff", "-v", f"--vault-password-file={tmp_path}/password")

    def scheduler(level, **more):
        return {"scheduler": {"extraArgs": {"v": level}, **more}}

    hidden = scheduler("4", extraEnvs=[{"name": "LICENCE", "value": "{{ licence }}"}])
    write(both, "staging", cluster_configuration=hidden, manifests=[config_map("app", n="2", k="{{ licence }}")])
    added = both.converge(*options).says("--v: 3 -> 4", "LICENCE.value: [hidden]", "data.n: 2", "data.k: [hidden]")
    assert VAULTED in both.ssh("cp2", "cat /proc/$(pgrep -xo kube-scheduler)/environ")

    vault.unlink()
    write(both, "staging", cluster_configuration=scheduler("3"), manifests=[config_map("app", n="3")])
    adopted = both.play("adopt", *options, adopt_dir=str(tmp_path / "adopted")).succeeded().says("cluster: staging")
    removed = both.converge(*options).says("--v: 4 -> 3", "LICENCE.value: [hidden]", "data.n: 2 -> 3")
    assert VAULTED not in added.output + adopted.output + removed.output
    assert both.converge(*options).says("Nothing to do").changed == 0
