"""Folders, templates, values files and presets, on their way from the inventory to the hosts."""

import json
from dataclasses import asdict

import pytest
from ansible.parsing.vault import VaultSecretsContext
from ansible_collections.ballast.kubeadm.plugins.module_utils._schema.cluster import ClusterReport
from ansible_collections.ballast.kubeadm.plugins.module_utils._schema.host import HostReport
from ansible_collections.ballast.kubeadm.plugins.plugin_utils._engine import charts, gathering
from ansible_collections.ballast.kubeadm.plugins.plugin_utils._engine.inputs import Inputs
from ansible_collections.ballast.kubeadm.plugins.plugin_utils._engine.task import Task
from ansible_collections.ballast.kubeadm.plugins.plugin_utils._intent.charts import digest_of

from tests.schema import make
from tests.unit.plugin_utils._engine.test_secrets import KEY, Inventory, everything_said, vaulted
from tests.unit.plugin_utils._plan.pod_network.test_presets import NO_PROXY, installed, report

CHART = {"name": "app", "chart": "app", "repo": "https://example.org", "version": "1.0.0"}
BOMB = "a0: &a0 [x]\n" + "".join(f"a{n + 1}: &a{n + 1} [{f'*a{n}, ' * 9}]\n" for n in range(9))


def config_map(name, value="a"):
    return f"apiVersion: v1\nkind: ConfigMap\nmetadata: {{name: {name}}}\ndata:\n  key: {value}\n"


@pytest.fixture
def inventory(rig, tmp_path, monkeypatch):
    monkeypatch.setattr(VaultSecretsContext, "_current", VaultSecretsContext([("default", KEY)]))
    monkeypatch.setenv("BALLAST_TEST_MARK", "")
    monkeypatch.chdir(tmp_path)
    rig.loader.set_vault_secrets([("default", KEY)])
    rig.groups, rig.playing = {"kube_control_plane": ["cp1"], "kube_node": ["w1"]}, ["cp1", "w1"]
    return Inventory(rig, tmp_path)


def put(inventory, files):
    for name, text in files.items():
        (inventory.folder / name).parent.mkdir(parents=True, exist_ok=True)
        (inventory.folder / name).write_text(text)


def inputs(inventory):
    return Inputs(Task(*inventory.rig.action(phase="plan")))


def existing(rig, network=None, **view):
    found = report(**network or {})
    cluster = make(ClusterReport, cluster_config=found.cluster_config, kubelet_config="{}", **view)
    rig.answers["cluster_info"] = lambda _host, options: {
        "cluster": asdict(found if "pod_network" in options else cluster)
    }
    rig.answers["node_info"] = {"node": asdict(make(HostReport))}


def world_of(rig, operation="cluster"):
    rig.survey(operation)
    return gathering.gather(Task(*rig.action(phase="plan")), rig.run)


@pytest.mark.parametrize("operation", ["cluster", "upgrade", "reconfigure", "status"])
def test_only_an_operation_that_upgrades_asks_what_that_would_break(inventory, operation):
    inventory.write()
    existing(inventory.rig)
    inventory.rig.survey(operation)
    asked = any(options.get("upgrades") for _host, options in inventory.rig.sent("cluster_info"))
    assert asked == (operation in ("cluster", "upgrade"))


def test_a_folder_gives_its_manifests_in_order(inventory):
    wanted = ["10-a.yaml", "2.YML", "b/deep/c.json", "b/d.yml.j2", "b-e.yml"]
    others = ["README.md", ".hidden.yml", ".git/a.yml", "a.yml~", "#a.yml#", ".#a.yml", "a.yml.bak", "a.yml.swp"]
    put(inventory, {f"files/addons/{name}": name for name in (*wanted, *others)})
    (inventory.folder / "files/addons/b/loop").symlink_to("..")
    inventory.write(kubeadm_manifests=["addons/"])
    assert [each.text for each in inputs(inventory).manifests()] == [*wanted[:2], wanted[3], wanted[2], wanted[4]]


def test_an_empty_folder_is_an_empty_source_and_is_named_as_such(inventory):
    put(inventory, {"full/a.yml": config_map("a"), "full/b.yml": config_map("b"), "empty/README.md": ""})
    inventory.write(kubeadm_manifests=["full", "empty"])
    existing(inventory.rig, manifests={"empty": ["Entry 3 of kubeadm_manifests"]})
    assert world_of(inventory.rig).manifests.empty == ["kubeadm_manifests[1], empty,"]
    assert inventory.rig.sent("cluster_info")[0][1]["manifests"][2] == ""


def test_a_template_is_rendered_once_and_any_other_file_never(inventory):
    template = "\ufeff# {{ ansible_managed }}\n{% include 'part.txt' %} {{ '{{ x }}' }} {{ 'a\\tb' }} \\n\n"
    put(inventory, {"a/env.yml.j2": template, "a/part.txt": "{{ region }}", "a/rule.yml": "{{ $labels }}"})
    put(inventory, {"a/whole.json.j2": "{{ {'region': region} }}"})
    inventory.write(kubeadm_manifests=["a"], region="{{ inventory_hostname }}-eu")
    assert [each.text for each in inputs(inventory).manifests()] == [
        *("# Ansible managed\ncp1-eu {{ x }} a\tb \\n\n", "{{ $labels }}", '{"region": "cp1-eu"}')
    ]


@pytest.mark.parametrize(
    "origin", ["plain", "vaulted_value", "variable_of_a_vaulted_file", "environment", "extra_variable"]
)
@pytest.mark.parametrize("variable", ["manifests", "charts"])
def test_a_template_hides_what_it_draws_from_a_secret(inventory, origin, variable):
    put(inventory, {"a/b.j2": config_map("a", "{{ given }}") + "  beside: open-text\n"})
    getattr(inventory, origin)("given", "<here>", "m4rkedvalue")
    inventory.write(
        **{f"kubeadm_{variable}": ["a" if variable == "manifests" else {**CHART, "values_files": "a/b.j2"}]}
    )
    said = everything_said(inventory, "m4rkedvalue" if origin != "plain" else "other")
    assert ("m4rkedvalue" in said) == (origin == "plain") and "open-text" in said


@pytest.mark.parametrize(
    "files",
    [
        {"a/b.yml": vaulted(config_map("a", "m4rkedvalue"))},
        {"a/b.j2": vaulted(config_map("a", "{{ 'm4rked' ~ 'value' }}"))},
        {"a/b.j2": vaulted("{{ 'm4rkedvalue' | int(base=[]) | from_json | combine(3) }}")},
        {"a/b.j2": "{{ given | from_json }}{{ [][given] }}"},
        {"a/b.j2": "#jinja2:variable_start_string:'[[',variable_end_string:']]'\n" + config_map("a", "[[ given ]]")},
    ],
    ids=["vaulted", "vaulted template", "vaulted error", "error", "other delimiters"],
)
def test_no_other_kind_of_file_shows_a_secret(inventory, files):
    put(inventory, files)
    for variables in ({"kubeadm_manifests": "[a]"}, {"kubeadm_charts": [{**CHART, "values_files": list(files)}]}):
        inventory.vaulted_value("given", "<here>", "m4rkedvalue")
        inventory.write(**variables)
        said = everything_said(inventory, "other")
        assert "m4rkedvalue" not in said and ("[hidden]" in said or "cannot be evaluated" in said)


@pytest.mark.parametrize(
    ("name", "text", "said"),
    [
        ("a.yml", config_map("a, namespace: 2027"), "metadata.namespace is not text"),
        ("a.yml", config_map("2027"), "metadata.name is not text"),
        ("a.yml", config_map("a") + BOMB, "runaway YAML aliases"),
        ("a.yml", config_map("a") + "self: &a [*a]", "runaway YAML aliases"),
        ("a.yml.j2", "{{ nowhere }}", "'nowhere' is undefined"),
        ("a.yml.j2", "{% if %}", "Syntax error"),
    ],
)
def test_a_bad_file_is_refused_by_name_and_never_sent(inventory, name, text, said):
    put(inventory, {name: text})
    inventory.write(kubeadm_manifests=[name])
    failure = inventory.rig.survey()["failure"]
    assert said in failure and f"kubeadm_manifests[0], {name}," in failure
    if not name.endswith(".j2"):  # a template fails as a variable does, in every operation
        existing(inventory.rig)
        assert said in world_of(inventory.rig, "status").view.manifests.problem
    assert not any(options["manifests"] for _host, options in inventory.rig.sent("cluster_info"))


def test_a_deep_definition_is_no_bomb(inventory):
    put(inventory, {"a.yml": config_map("a") + "spec: " + "{a: " * 80 + "1" + "}" * 80})
    inventory.write(kubeadm_manifests=["a.yml"])
    assert inventory.rig.survey()["then"] == "act"


def test_values_files_merge_in_order_and_values_last(inventory):
    files = {
        "one.yml": "\ufeffa: {b: 1, c: 1, d: 1}\r\nlist: [1]\r\n",
        "two.yml": vaulted("a: {c: 2, d: 2}\nlist: [2]"),
    }
    put(inventory, {**files, "3.j2": "a: {b: null}\nhost: {{ inventory_hostname }}", "empty.yml": ""})
    inventory.write(
        kubeadm_charts=[{**CHART, "values_files": [*files, "3.j2", "empty.yml"], "values": {"a": {"d": 4}}}]
    )
    assert inputs(inventory).chart_entries()[0].values == {"a": {"b": None, "c": 2, "d": 4}, "list": [2], "host": "cp1"}


@pytest.mark.parametrize(
    ("fields", "said"),
    [
        ({"values_files": ["bomb.yml"]}, "runaway YAML aliases"),
        ({"values_files": ["list.yml"]}, "does not hold a map"),
        ({"namespace": 2027}, "namespace"),
        ({"password": "hunter22"}, "both a username and a password"),
        ({"username": "me", "password": 20272027}, "as text"),
        ({"ca": "list.yml"}, "holds no certificate"),
        ({"wait": "soon"}, "true, false, or a list"),
        ({"wait": [{"kind": "A"}]}, "has no name"),
        ({"chart": None}, "has no chart"),
    ],
)
def test_a_bad_chart_entry_is_refused(inventory, fields, said):
    put(inventory, {"bomb.yml": BOMB, "list.yml": "[1]"})
    inventory.write(kubeadm_charts=[{**CHART, **fields}])
    failure = inventory.rig.survey()["failure"]
    assert said in failure and "hunter22" not in failure and "20272027" not in failure


def test_a_login_reaches_the_host_but_no_output_and_no_digest(inventory):
    def write(password):
        inventory.write(kubeadm_charts=[{**CHART, "username": "me", "password": password, "wait": "no"}])
        inventory.write(kubeadm_proxy={"https": "http://proxy.example.org:3128"})
        return digest_of(charts.of_inventory(inputs(inventory), None))

    assert write("other") == write("hunter22\n")
    rig = inventory.rig
    rig.answers["DeliverAddons"] = {"failed": True, "msg": "refused hunter22"}
    failures, end = rig.play()
    (_host, looked), (_host, sent) = *rig.sent("cluster_info"), *rig.sent("DeliverAddons")
    assert json.loads(looked["charts"]) == sent["charts"] and "proxy.example.org" in looked["proxy"] + sent["proxy"]
    assert (sent["charts"][0]["password"], sent["charts"][0]["wait"]) == ("hunter22", False)
    assert failures and "hunter22" not in f"{rig.output} {failures} {end}"


@pytest.mark.parametrize("playing", [["cp1", "w1"], ["cp1"]])
def test_one_line_gives_a_new_cluster_its_network(inventory, playing):
    rig = inventory.rig
    rig.playing = playing
    inventory.write(kubeadm_pod_network="cilium", kubeadm_cluster_configuration={"proxy": {"disabled": True}})
    assert rig.play()[0] == []
    (chart,) = rig.sent("DeliverAddons")[0][1]["charts"]
    assert (chart["version"], chart["values"]["k8sServiceHost"], chart["is_network"]) == ("1.20.0", "127.0.0.1", True)
    assert "replicas" not in chart["values"]["operator"] and "release kube-system/cilium" in rig.output
    assert "10.244.0.0/16" in json.dumps(rig.sent("InitCluster"))


def test_a_refusal_of_the_preset_stops_the_build(inventory):
    inventory.write(kubeadm_pod_network="flannel", kubeadm_cluster_configuration={"proxy": {"disabled": True}})
    assert "no kube-proxy" in inventory.rig.survey()["failure"]


def test_the_charts_that_are_compared_are_those_that_are_sent(inventory):
    rig = inventory.rig
    existing(rig, {**NO_PROXY, **installed("cilium", "1.19.1")})
    inventory.write(kubeadm_pod_network="cilium")
    world = world_of(rig)
    listed = charts.of_inventory(inputs(inventory), rig.run.situation.get())
    assert json.loads(rig.sent("cluster_info")[1][1]["charts"]) == json.loads(json.dumps(list(map(asdict, listed))))
    assert (listed[0].version, world.intent.charts) == ("1.19.1", digest_of(listed))


@pytest.mark.parametrize(
    ("name", "routes", "calls"), [("none", None, 1), ("routed", {"a": []}, 1), ("routed", None, 2)]
)
def test_only_a_cluster_that_needs_it_is_asked_for_its_network(inventory, name, routes, calls):
    existing(inventory.rig, installed("cilium", "1.19.1"), routes=routes)
    inventory.write(kubeadm_pod_network=name)
    assert bool(world_of(inventory.rig).pod_network.refusals) == (calls == 2)
    assert len(inventory.rig.sent("cluster_info")) == calls


def test_a_network_that_cannot_be_read_is_not_taken_for_none(inventory):
    existing(inventory.rig)
    answer = inventory.rig.answers["cluster_info"]
    inventory.rig.answers["cluster_info"] = lambda host, options: (
        {"cluster": {"problem": "damaged"}} if "pod_network" in options else answer(host, options)
    )
    inventory.write(kubeadm_pod_network="cilium")
    assert "cannot be read: damaged" in world_of(inventory.rig).pod_network.refusals[0]


@pytest.mark.parametrize(("stated", "stays"), [({}, True), ({"kubeadm_pod_network": "none"}, False)])
def test_only_an_explicit_none_lets_the_network_be_pruned(inventory, stated, stays):
    existing(inventory.rig, charts={"dropped": [{"key": "kube-system/cilium"}, {"key": "default/app"}]})
    inventory.write(**stated, kubeadm_prune_manifests=True)
    assert [bool(each.kept) for each in world_of(inventory.rig).charts.dropped] == [stays, False]


def test_an_entry_that_has_lost_its_preset_installs_no_second_network(inventory):
    existing(inventory.rig, charts={"dropped": [{"key": "kube-flannel/flannel"}], "listed": ["default/flannel"]})
    assert "would be a second one" in world_of(inventory.rig).pod_network.refusals[0]
