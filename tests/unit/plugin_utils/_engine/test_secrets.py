"""Marked values in every variable, by every origin, as Ansible's own loader and templar give them."""

import json
import os
import random
import re
import string
from dataclasses import replace

import pytest
import yaml
from ansible.parsing.vault import VaultLib, VaultSecret, VaultSecretsContext
from ansible_collections.ballast.kubeadm.plugins.module_utils._actions.settings import WriteSettings
from ansible_collections.ballast.kubeadm.plugins.module_utils._addons import object_changes
from ansible_collections.ballast.kubeadm.plugins.plugin_utils._engine import marking
from ansible_collections.ballast.kubeadm.plugins.plugin_utils._engine.task import Task
from ansible_collections.ballast.kubeadm.plugins.plugin_utils._intent import variables
from ansible_collections.ballast.kubeadm.plugins.plugin_utils._intent.cluster import read_cluster_intent
from ansible_collections.ballast.kubeadm.plugins.plugin_utils._intent.host import read_host_intent
from ansible_collections.ballast.kubeadm.plugins.plugin_utils._plan import hiding, report
from ansible_collections.ballast.kubeadm.plugins.plugin_utils._plan.hosts import host_files
from ansible_collections.ballast.kubeadm.plugins.plugin_utils._plan.planner import plan
from ansible_collections.ballast.kubeadm.plugins.plugin_utils._report import adoption, variable_files

from tests.unit.plugin_utils._plan import worlds as w
from tests.variants import slow_after

KEY = VaultSecret(b"password")
NAMES = [*variables.CLUSTER_VARIABLES, *variables.HOST_VARIABLES]
HERE = "<here>"


def pod_patch(**container):
    return {"spec": {"containers": [{"name": "kube-apiserver", **container}]}}


def config_map(**data):
    return {"apiVersion": "v1", "kind": "ConfigMap", "metadata": {"name": "app"}, "data": data}


# Places where a value is accepted. Each variable also gets one where it may not be, which ends in an error.
PLACES = {
    "cluster_configuration": [
        w.flags(oidc_client_id=HERE),
        {"apiServer": {"extraEnvs": [{"name": "LICENCE", "value": HERE}]}},
        {"apiServer": {"certSANs": [HERE]}},
        {"imageRepository": HERE},
    ],
    "kubelet_configuration": [{"providerID": HERE}],
    "kube_proxy_configuration": [{"ipvs": {"scheduler": HERE}}],
    "manifests": [
        [config_map(url=HERE)],
        [f"apiVersion: v1\nkind: ConfigMap\nmetadata: {{name: a}}\ndata:\n  a: {HERE}\n"],
    ],
    "charts": [
        [{"name": "a", "chart": "a", "repo": "https://example.org", "version": "1.0.0", "values": {"b": [HERE]}}]
    ],
    "node_labels": [{"example.org/owner": HERE}],
    "node_taints": [[{"key": "owner", "value": HERE, "effect": "NoSchedule"}]],
    "kubelet_extra_args": [{"provider-id": HERE}],
    "patches": [
        [{"target": "kube-apiserver", "type": "flags", "patch": {"oidc-client-id": HERE}}],
        [{"target": "kube-apiserver", "patch": pod_patch(env=[{"name": "LICENCE", "value": HERE}])}],
        [{"target": "etcd", "type": "json", "patch": [{"op": "add", "path": "/spec/a/-", "value": f"--a={HERE}"}]}],
    ],
    "files": [
        [{"dest": "/etc/a", "content": f"user = me\nlicence = {HERE}\n"}],
        [{"dest": "/etc/a", "content": {"a": HERE}}],
    ],
    "containerd_configuration": [
        {"plugins": {"io.containerd.grpc.v1.cri": {"registry": {"headers": {"X-A": [HERE]}}}}}
    ],
    "mirrors": [
        {"registries": {"registry.k8s.io": [f"https://example.org/{HERE}"]}},
        {"packages": f"https://example.org/{HERE}"},
    ],
    "proxy": [{"http": f"http://{HERE}:3128"}],
    "backup_schedule": [{"dir": f"/srv/{HERE}"}],
    "keys": [{"ca": [HERE]}],
}


def vaulted(text):
    return VaultLib().encrypt(text, KEY, salt="quick").decode()


class Inventory:
    """Writes a variable so that the mark in it comes from one origin."""

    def __init__(self, rig, folder):
        self.rig, self.folder, self._files = rig, folder, 0

    def load(self, text):
        self._files += 1
        path = self.folder / f"{self._files}.yml"
        path.write_text(text)
        return self.rig.loader.load_from_file(str(path), cache="none", trusted_as_template=True)

    def write(self, **values):
        self.rig.variables.update(self.load(f"# YAML\n{json.dumps(values)}"))

    def through(self, name, shape, template):
        self.write(**{name: json.loads(json.dumps(shape).replace(HERE, template))})

    def plain(self, name, shape, mark):
        self.write(written={"out": mark})
        self.through(name, shape, "{{ written.out }}")

    def vaulted_value(self, name, shape, mark):
        self.rig.variables.update(self.load(f"# YAML\nsource: !vault {json.dumps(vaulted(mark))}"))
        self.through(name, shape, "{{ source }}")

    def variable_of_a_vaulted_file(self, name, shape, mark):
        self.rig.variables.update(self.load(vaulted(f"vault: {{items: [{mark}]}}")))
        self.write(between="{{ vault['items'] | first }}")
        self.through(name, shape, "{{ between | trim }}")

    def vaulted_file(self, name, shape, mark):
        self.rig.variables.update(self.load(vaulted(f"{name}: {json.dumps(shape).replace(HERE, mark)}")))

    def vaulted_text(self, name, shape, mark):
        text = mark if shape == HERE else json.dumps(shape).replace(HERE, mark)
        self.rig.variables.update(self.load(f"{name}: !vault {json.dumps(vaulted(text))}"))

    def environment(self, name, shape, mark):
        os.environ["BALLAST_TEST_MARK"] = mark
        self.through(name, shape, "{{ lookup('env', 'BALLAST_TEST_MARK') }}")

    def file_lookup(self, name, shape, mark):
        (self.folder / "whole.json").write_text(json.dumps(shape).replace(HERE, mark))
        self.write(**{name: f"{{{{ lookup('file', '{self.folder}/whole.json') | from_json }}}}"})

    def extra_variable(self, name, shape, mark):
        self.rig.extra_variables["credential"] = mark
        self.through(name, shape, "{{ credential }}")

    def other_host(self, name, shape, mark):
        self.rig.host_variables["w1"] = self.load(f"# YAML\nits_own: !vault {json.dumps(vaulted(mark))}")
        self.through(name, shape, "{{ hostvars[groups.kube_node[0]].its_own }}")

    def set_fact(self, name, shape, mark):
        self.rig.variables["registered"] = self.rig.computed["registered"] = mark
        self.through(name, shape, "{{ registered }}")


ORIGINS = [
    *("vaulted_value", "variable_of_a_vaulted_file", "vaulted_file", "vaulted_text"),
    *("environment", "file_lookup", "extra_variable", "other_host", "set_fact"),
]


@pytest.fixture
def inventory(rig, tmp_path, monkeypatch):
    monkeypatch.setattr(VaultSecretsContext, "_current", VaultSecretsContext([("default", KEY)]))
    monkeypatch.setenv("BALLAST_TEST_MARK", "")
    monkeypatch.chdir(tmp_path)
    rig.loader.set_vault_secrets([("default", KEY)])
    rig.groups, rig.playing = {"kube_control_plane": ["cp1"], "kube_node": ["w1"]}, ["cp1", "w1"]
    return Inventory(rig, tmp_path)


def everything_said(inventory, mark, *, plan_files=False):
    """By a build whose last step fails with a program's message, which quotes the value."""
    rig = inventory.rig
    rig.answers["JoinNode"] = {"failed": True, "msg": f'kubeadm: invalid value "{mark}"', "cause": mark}
    files = [inventory.folder / f"plan.{ending}" for ending in ("json", "md") if plan_files]
    rig.variables.update({"kubeadm_plan_dest__test": list(map(str, files))} if files else {})
    results = [planned := rig.survey()]
    if planned["then"] == "act":
        results += [rig.lock(planned), rig.follow(planned), rig.finish()]
    said = f"{rig.output} {json.dumps(results)}"
    if "kubeadm_plan_dest" not in rig.variables:
        said += "".join(path.read_text() for path in files)
    for kept in inventory.folder.glob("plans-*"):  # as when the playbook ends
        kept.unlink()
    rig.reset()
    return said


@pytest.mark.parametrize("name", [name for name in NAMES if name not in ("confirm", "expect_plan", "not_secret")])
def test_no_secret_reaches_a_plan_an_artifact_or_an_error(inventory, name):
    chance = random.Random(name)
    shapes = [*PLACES.get(name, []), HERE]
    with_files = chance.choice(ORIGINS)  # they are slow, and show nothing that depends on the origin
    for origin in ORIGINS:
        mark = f"m{chance.randrange(10)}" + "".join(chance.choices(string.ascii_lowercase, k=chance.randint(4, 16)))
        getattr(inventory, origin)(f"kubeadm_{name}", chance.choice(shapes), mark)
        quoted = "other" if name == "plan_dest" else mark  # no host gets that one, so no program can quote it
        assert mark not in everything_said(inventory, quoted, plan_files=origin == with_files).lower(), origin


@pytest.mark.parametrize("origin", slow_after(1, ORIGINS))
def test_in_every_place_that_shows_a_plain_value_a_secret_one_is_hidden(inventory, origin):
    for name, shape in ((name, shape) for name, shapes in PLACES.items() for shape in shapes):
        if origin == ORIGINS[0]:
            inventory.plain(f"kubeadm_{name}", shape, "marked1")
            assert "marked1" in everything_said(inventory, "other"), shape
        getattr(inventory, origin)(f"kubeadm_{name}", shape, "marked1")
        said = everything_said(inventory, "marked1", plan_files=origin == ORIGINS[0])
        assert "marked1" not in said and "Plan for" in said, shape


@pytest.mark.parametrize(
    "layer",
    [
        {"apiServer": {"extraArgs": {"a": "{{ app.pin }}", "b": "{{ app.level }}"}}},
        "{{ {'apiServer': {'extraArgs': {'a': app.pin} | combine({'b': app.level})}} }}",
        "apiServer:\n  extraArgs:\n    a: '{{ app.pin }}'\n    b: '{{ app.level }}'\n",
    ],
)
def test_a_plain_neighbour_of_a_secret_shows_however_short_the_secret(inventory, layer):
    inventory.rig.variables.update(inventory.load(f"app: {{level: '3', pin: !vault {json.dumps(vaulted('42'))}}}"))
    inventory.write(kubeadm_cluster_configuration=layer)
    said = everything_said(inventory, "other")
    assert "extraArgs.a: [hidden]" in said and "extraArgs.b: 3" in said


@pytest.mark.parametrize("shown", ["credential", "kubeadm_node_labels"])
def test_a_variable_can_be_declared_plain(inventory, shown):
    inventory.extra_variable("kubeadm_node_labels__owner", {"owner": HERE}, "marked1")
    inventory.write(kubeadm_not_secret=[shown])
    assert "label owner: marked1" in everything_said(inventory, "other")


def test_the_plan_files_show_a_plain_value_beside_a_secret_one(inventory):
    inventory.vaulted_value("kubeadm_node_labels", {"a": HERE, "b": "open"}, "marked1")
    everything_said(inventory, "other", plan_files=True)
    for text in (path.read_text() for path in (inventory.folder / "plan.json", inventory.folder / "plan.md")):
        assert "label a: [hidden]" in text and "label b: open" in text


def test_the_plan_files_hide_a_secret_name_of_the_cluster_from_the_start(inventory):
    inventory.vaulted_value("kubeadm_cluster", HERE, "marked1")
    inventory.write(kubeadm_plan_dest="plan.json")
    inventory.rig.phase("begin", operation="cluster")
    assert json.loads((inventory.folder / "plan.json").read_text())["clusters"][0]["name"] == "[hidden]"


def test_a_registrys_password_is_hidden_even_if_it_is_written_out(inventory):
    inventory.plain("kubeadm_registries", {"a.example": {"username": "me", "password": HERE}}, "marked1")
    said = everything_said(inventory, "marked1")
    assert "marked1" not in said and "Plan for" in said


def test_an_extra_variable_of_ours_is_plain(inventory):
    inventory.rig.extra_variables["kubeadm_node_labels"] = {"owner": "marked1"}
    assert "label owner: marked1" in everything_said(inventory, "other")


def test_a_filters_error_does_not_quote_a_secret_and_a_missing_variable_is_named(inventory):
    inventory.environment("source", HERE, "marked1")
    inventory.write(kubeadm_node_name="{{ source | to_datetime }}", kubeadm_files="{{ [source, missing] }}")
    said = everything_said(inventory, "other")
    assert (
        "kubeadm_node_name cannot be evaluated" in said and "marked1" not in said and "'missing' is undefined" in said
    )


@pytest.mark.parametrize("origin", ["variable_of_a_vaulted_file", "extra_variable"])
@pytest.mark.parametrize("key", ["name", "target", "type", "kind"])
def test_a_key_that_names_things_elsewhere_is_no_excuse_in_a_charts_values(inventory, origin, key):
    given = {key: "marked1", "db": {key: "marked2"}, "hooks": [{"name": "shown1", "target": "marked3"}]}
    if origin == "extra_variable":
        inventory.rig.extra_variables["given"] = given
    else:
        inventory.rig.variables.update(inventory.load(vaulted(json.dumps({"given": given}))))
    chart = {"name": "a", "chart": "a", "repo": "https://example.org", "version": "1.0.0", "values": "{{ given }}"}
    inventory.write(kubeadm_charts=[chart])
    said = everything_said(inventory, "marked2")
    assert "marked" not in said and f"values.db.{key}: [hidden]" in said


@pytest.mark.parametrize(
    ("template", "expected"),
    [
        ("{{ hostvars[inventory_hostname]['ansible_' + interface].address }}", "marked1"),
        ("{{ hostvars.cp1['ansible_' ~ interface].address }}", "marked1"),
        ("{{ groups.kube_node | map('extract', hostvars) | map(attribute='open') | first }}", "marked1"),
        ("{{ groups.kube_node | map('extract', hostvars) | map(attribute='source') | first }}", "[hidden]"),
        ("{{ hostvars[inventory_hostname][chosen] }}", "[hidden]"),
    ],
)
def test_the_usual_ways_of_reading_hostvars_are_traced_or_hidden(inventory, template, expected):
    inventory.vaulted_value("unused", HERE, "marked2")
    inventory.write(interface="eth0", ansible_eth0={"address": "marked1"}, open="marked1", chosen="source")
    inventory.write(unrelated="{{ undefined }}", kubeadm_node_labels={"a": template})
    said = everything_said(inventory, "other")
    assert f"label a: {expected}" in said and "marked2" not in said


def test_the_labels_of_a_manifest_from_a_lookup_leave_our_sentences_whole(inventory):
    item = config_map(word="correcthorse")
    item["metadata"]["labels"] = {"tier": "control-plane"}
    (inventory.folder / "app.yml").write_text(yaml.safe_dump(item))
    inventory.write(kubeadm_manifests=[f"{{{{ lookup('file', '{inventory.folder}/app.yml') }}}}"])
    said = everything_said(inventory, "correcthorse on a control-plane node")
    assert "[hidden] on a control-plane node" in said and "correcthorse" not in said


def existing(inventory, stored=None, *, state=None, changes=(), **facts):
    """A cluster that has `stored`, and the inventory as it now stands."""
    task = Task(*inventory.rig.action(phase="plan"))
    found = task.variables_of("cp1")
    intent = read_cluster_intent(found, task.read_file)
    owned = {"cluster": [["apiServer", "extraArgs", name] for name in (stored or {})]}
    world = w.cluster(1, 0, "1.34.3", stored=w.flags(**stored or {}), **{**vars(intent), "undefined": frozenset()})
    world = w.cluster(1, 0, "1.34.3", stored=world.view.stored.cluster, owned=owned, **vars(world.intent))
    world = w.with_host(world, replace(w.host(world, "cp1"), intent=read_host_intent(found, task.read_file, None)))
    world = w.with_state(w.with_facts(world, "cp1", **facts), owned=owned, **state or {})
    world = w.with_manifests(world, changes=list(changes))
    return replace(world, secrets=hiding.with_old_values(world, marking.find(task, "cp1", found, NAMES)))


def shown(world):
    result = plan(world, "cluster")
    assert not result.refusals
    return report.describe(result, "x", with_diff=True) + json.dumps(report.as_data(result))


def record_after(world):
    written = [step.action.state for step in w.doing(plan(world, "cluster"), WriteSettings)]
    return [state for state in written if "secret_fields" in state][-1]


def change(old, new):
    return {"object": "ConfigMap default/app", "new": False, "fields": object_changes.between(old, new)}


def test_the_old_value_of_a_secret_field_stays_hidden_and_is_not_adopted(inventory):
    inventory.vaulted_value("kubeadm_cluster_configuration", w.flags(licence=HERE, pin=HERE, v="2"), "marked1")
    inventory.through("kubeadm_manifests", [config_map(url=HERE, replicas="2")], "{{ source }}")
    inventory.through("kubeadm_files", [{"dest": "/etc/a", "content": HERE}], "{{ source }}")
    state = record_after(existing(inventory, state=hiding.as_state({})))

    inventory.rig.reset()
    inventory.write(kubeadm_cluster_configuration=w.flags(pin="7", v="3"), kubeadm_manifests=[config_map(replicas="3")])
    inventory.write(kubeadm_files=[{"dest": "/etc/a", "content": "plain now"}])
    later = existing(
        inventory,
        {"licence": "marked1", "pin": "42", "v": "2"},
        state=state,
        changes=[change(config_map(url="marked1", replicas="2"), config_map(replicas="3"))],
        files={"/etc/a": {"digest": "old", "mode": 0o644, "text": "marked1"}},
        record={"files": {"/etc/a": {"secret": False, "restart": [], "mirror": False}}},
    )
    said = shown(later)
    assert "marked1" not in said and "--pin: [hidden] -> 7" in said
    assert "--v: 2 -> 3" in said and "data.replicas: 2 -> 3" in said and "+plain now" in said
    assert record_after(later) == hiding.as_state({})
    written = str(variable_files.render(adoption.describe_cluster(later)))
    assert "marked1" not in written and "42" not in written and re.search(r"\bv: ", written)


def test_the_old_url_of_a_secret_mirror_stays_hidden(inventory):
    mirrors = {"registries": {"docker.io": [f"https://example.org/{HERE}"]}}
    inventory.vaulted_value("kubeadm_mirrors", mirrors, "marked1")
    first = existing(inventory, state=hiding.as_state({}))
    intent = w.host(first, "cp1").intent
    (file,) = host_files.wanted_files(intent)
    facts = {
        "files": {file.dest: {"digest": file.digest, "mode": 0o600, "text": file.text}},
        "record": {"files": host_files.record_of(intent)},
    }
    inventory.rig.reset()
    inventory.write(kubeadm_mirrors={"registries": {"docker.io": ["https://example.org/open"]}})
    said = shown(existing(inventory, state=record_after(first), **facts))
    assert "marked1" not in said and "hosts.toml" in said


def test_a_secret_node_name_is_not_adopted(inventory):
    world = existing(inventory, state=hiding.as_state({"settings": frozenset({"node_name"})}), hostname="other")
    assert "kubeadm_node_name" not in str(variable_files.render(adoption.describe_cluster(world)))


def test_a_cluster_from_before_the_record_hides_old_values_and_gets_one_with_its_next_change(inventory):
    inventory.vaulted_value("kubeadm_cluster_configuration", w.flags(licence=HERE), "marked1")
    assert not plan(existing(inventory, {"licence": "marked1"}), "cluster").steps

    inventory.write(kubeadm_cluster_configuration=w.flags(v="3"), kubeadm_manifests=[config_map()])
    changes = [change(config_map(url="marked2"), config_map())]
    world = existing(inventory, {"licence": "marked1", "v": "2"}, changes=changes)
    assert "marked" not in shown(world) and "--v: 2 -> 3" in shown(world)
    assert record_after(world) == hiding.as_state({})


def test_a_consent_that_names_a_secret_can_still_be_pasted(inventory):
    inventory.vaulted_value("kubeadm_cluster", HERE, "marked1")
    world = existing(inventory)
    needed = w.consents(plan(world, "reset"))
    assert "marked1" not in w.refusal(plan(world, "reset"))
    assert plan(replace(world, intent=replace(world.intent, confirm=needed)), "reset").steps
