"""The JSON Schema against the examples, the manual and the code that reads the variables."""

import json
import random
import re
from functools import partial

import pytest
import yaml
from ansible_collections.ballast.kubeadm.plugins.plugin_utils._intent import values, variables
from ansible_collections.ballast.kubeadm.plugins.plugin_utils._intent.cluster import read_cluster_intent
from ansible_collections.ballast.kubeadm.plugins.plugin_utils._intent.host import read_host_intent
from ansible_collections.ballast.kubeadm.plugins.plugin_utils._intent.kubespray import KUBESPRAYS
from jsonschema import Draft7Validator

from tests import manual
from tests.manual import CHECKOUT
from tools import variables_schema

SCHEMA = json.loads(variables_schema.DEST.read_text())
VALIDATOR = Draft7Validator(SCHEMA)

# Each record that a variable can hold, and the looser forms that a run accepts.
GOOD = """
version: v1.34.3
pod_network: Cilium
on_drift: keep
prune_manifests: "Yes"
drain_timeout: "60"
max_unavailable: 25%
remove: w1, w2
firewall_ports: [179, 8472/udp]
virtual_ip: "fd00::1"
keys: {ca: [2027, initial], encryption: null}
cluster_configuration: {kind: ClusterConfiguration, apiServer: {extraArgs: [{name: v, value: 2}]}, scheduler: null}
kubelet_configuration: "maxPods: 20"
kube_proxy_configuration: {mode: nftables}
charts: [{name: a, chart: a, repo: "https://example.org", version: 1.0.0, wait: [{kind: Job, name: a}]}]
node_labels: {a: 1, b: true, c: null}
node_taints: ["a=b:NoSchedule", {key: c, effect: NoExecute}]
kubelet_extra_args: {v: 2, node-labels: [a=b, c=d]}
patches: [{target: etcd, type: flags, patch: {a: b}}]
files: [{dest: /etc/a, content: {a: b}, mode: 0600, restart: [kubelet]}]
hooks: {before_join: a.yml}
checks: [{name: a, command: [sleep, 1], env: {A: b}}, {name: b, object: {kind: Pod, selector: {a: b}}}]
reboot: never
backup_schedule: {on_calendar: daily, keep: 3, copy_command: [cp, {}, /mnt]}
install_method: binaries
mirrors: {registries: {docker.io: "https://example.org"}, old_signatures: true}
proxy: {http: "http://example.org:3128", no_proxy: "a, b"}
firewall: open
registries: {example.org: {username: a, password: b}}
"""
BAD = """
- version: 1.30
- version: "1.34"
- pod_network: cillium
- prune_manifests: maybe
- drain_timeout: 10m
- max_unavailable: 0
- virtual_ip: 192.0.2.1/24
- keys: {cas: [a]}
- cluster_configuration: {apiserver: {}}
- cluster_configuration__oidc: {apiServer: {extraArg: {a: b}}}
- cluster_configuration: {apiServer: {extraArgs: [--v=2]}}
- cluster_configuration: {apiServer: {certSANs: example.org}}
- kubelet_configuration: {failSwapOn: never}
- kube_proxy_configuration: {modes: ipvs}
- charts: {name: a}
- charts: [{chart: a}]
- manifests: app.yml
- node_labels: [a=b]
- node_taints: [{key: a, effect: NoSchedul}]
- patches: [{target: apiserver, patch: {}}]
- files: [{dest: /etc/a, content: a, mode: 644}]
- files: [{path: /etc/a, content: a}]
- hooks: {before_upgrade: [a.yml]}
- checks: [{name: a, command: curl localhost}]
- verison: 1.34.3
- node_label__mine: {}
- patchess: []
"""


def ours(given):
    return {variables.PREFIX + name: value for name, value in given.items()}


def problems_of_a_run(given):
    found = variables.Variables(given)
    read_cluster_intent(found, lambda *_: b"")
    read_host_intent(found, lambda *_: b"", lambda name, _where: name)
    found.report_unknown_names()
    return found.problems


def errors(given):
    return [f"{error.json_path}: {error.message}" for error in VALIDATOR.iter_errors(given)]


def load(text):
    """As an editor reads it, which takes a tagged value for text."""
    return yaml.safe_load(re.sub(r"!(vault|unsafe) ", "", text))


def test_the_shipped_file_is_current_and_is_where_the_manual_says():
    assert variables_schema.DEST.read_text() == variables_schema.text(), "Run `make schema`."
    settings = json.loads(manual.snippets("review.md", "json")[-1])
    (path,) = settings["yaml.schemas"]
    assert CHECKOUT / path.partition("ballast/kubeadm/")[2] == variables_schema.DEST
    Draft7Validator.check_schema(SCHEMA)


def test_it_accepts_every_example_and_every_snippet_of_the_manual():
    paths = [*CHECKOUT.glob("examples/*/inventory/**/*.yml"), *CHECKOUT.glob("examples/ci/ci/*.yml")]
    snippets = [each for page in manual.PAGES for each in manual.snippets(page, "yaml") if "kubeadm_" in each]
    assert len(paths) > 8 and len(snippets) > 20
    for text in (*(path.read_text() for path in paths), *snippets):
        assert errors(load(text)) == [], text


def test_it_accepts_what_a_run_does_and_knows_the_same_fields_and_choices(monkeypatch):
    asked = set()

    def spy(real, value, where, *names, **options):
        asked.add(frozenset(names))
        return real(value, where, *names, **options)

    for name in ("record", "choice"):
        monkeypatch.setattr(values, name, partial(spy, getattr(values, name)))

    def listed(node):
        if isinstance(node, dict):
            yield frozenset(node.get("enum") or node.get("properties") or ())
        for child in node.values() if isinstance(node, dict) else node if isinstance(node, list) else ():
            yield from listed(child)

    given = ours(yaml.safe_load(GOOD))
    assert problems_of_a_run(given) == errors(given) == []
    assert len(asked) > 18 and asked - set(listed(SCHEMA)) == set()


@pytest.mark.parametrize("mistake", yaml.safe_load(BAD), ids=str)
def test_it_rejects_a_mistake_that_a_run_does(mistake):
    given = ours(mistake)
    inventory = {"all": {"children": {"kube_node": {"hosts": {"w1": given}}}}}
    assert problems_of_a_run(given) and errors(given) and errors(inventory) and errors({"all": {"vars": given}})


@pytest.mark.parametrize(
    "value",
    ["{{ mine }}", "{% if a %}b{% endif %}", "$ANSIBLE_VAULT;1.1;AES256\n6162", {"__ansible_vault": "a"}, None, ""],
)
def test_any_value_and_layer_may_be_left_to_ansible(value):
    def each_part(node):
        yield value
        for key, item in node.items() if isinstance(node, dict) else enumerate(node) if isinstance(node, list) else ():
            for other in each_part(item):
                yield {**node, key: other} if isinstance(node, dict) else [*node[:key], other, *node[key + 1 :]]

    given = {name + suffix: value for name in variables.KNOWN for suffix in ("", "__mine")}
    for name, good in ours(yaml.safe_load(GOOD)).items():
        given.update({f"{name}__{number}": each for number, each in enumerate(each_part(good))})
    assert errors(given) == []


def test_it_leaves_other_variables_alone():
    names = [*KUBESPRAYS, *variables.ARTIFACTS, "kubeadm_token", "kubeadm_version_of_mine", "ansible_host", "version"]
    for value in (1.5, [None], {"hosts": ["a"], "vars": "b", "children": 3}):
        assert errors(dict.fromkeys(names, value)) == []
    assert errors(None) == errors("$ANSIBLE_VAULT;1.1;AES256") == []


def test_a_name_that_it_takes_for_a_slip_is_one_to_a_run_too():
    chance = random.Random(0)
    for name in (full.removeprefix(variables.PREFIX) for full in variables.KNOWN):
        slip = chance.choice(variables_schema.slips(name)).replace(".?", chance.choice(["", "q"])).replace(".", "q")
        found = variables.Variables(ours({slip: None}))
        found.report_unknown_names()
        assert errors(found.values) and found.problems, slip
