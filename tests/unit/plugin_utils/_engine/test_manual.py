"""The how-to for a first cluster, followed with the engine and the planner; and what every page refers to."""

import json
import re
from dataclasses import replace
from functools import cache
from itertools import pairwise

import pytest
import yaml
from ansible.parsing.vault import VaultSecretsContext
from ansible_collections.ballast.kubeadm.plugins.plugin_utils._intent.cluster import read_cluster_intent
from ansible_collections.ballast.kubeadm.plugins.plugin_utils._intent.host import read_host_intent
from ansible_collections.ballast.kubeadm.plugins.plugin_utils._intent.variables import Variables
from ansible_collections.ballast.kubeadm.plugins.plugin_utils._plan.planner import plan
from ansible_collections.ballast.kubeadm.plugins.plugin_utils._report import status
from jsonschema import Draft7Validator
from markdown_it import MarkdownIt

from tests import manual
from tests.unit.plugin_utils._engine.test_secrets import KEY, vaulted
from tests.unit.plugin_utils._plan import worlds as w
from tools import variables_schema

PAGE = "first-cluster.md"
FILES = manual.files_of(PAGE)
HOSTS, CLUSTER, CHECKS, CHANGE = FILES
VAULT, PREVIEW, APPLY, BACKUP, _STATUS = "".join(manual.snippets(PAGE, "sh")).splitlines()


def test_the_schema_accepts_each_file():
    validator = Draft7Validator(json.loads(variables_schema.DEST.read_text()))
    assert len(FILES) == len(manual.snippets(PAGE, "yaml"))
    for text in FILES.values():
        validator.validate(yaml.safe_load(text))


def test_blank_hosts_get_the_cluster_that_was_approved_and_no_other(rig, tmp_path, monkeypatch):
    monkeypatch.setenv("HOME", str(tmp_path))
    monkeypatch.setattr(VaultSecretsContext, "_current", VaultSecretsContext([("default", KEY)]))
    rig.loader.set_vault_secrets([("default", KEY)])
    vault = {VAULT.split()[-1]: vaulted("vault_backup_passphrase: swordfish")}
    manual.use_inventory(rig, tmp_path, {HOSTS: FILES[HOSTS], CLUSTER: FILES[CLUSTER], **vault})

    planned = manual.launch(rig, PREVIEW)["stats"]["kubeadm_plan"]
    assert planned["warnings"] == [] and "swordfish" not in rig.output
    assert planned["digest"] in rig.said[0].splitlines()[0]
    for promised in ("clusterName: prod", "endpoint 192.0.2.250:7443", "flannel/flannel", "schedule its backups"):
        assert promised in rig.output

    approved = APPLY.replace("DIGEST", planned["digest"])
    assert manual.launch(rig, approved)["then"] == "act", rig.output
    rig.variables["kubeadm_virtual_ip"] = "192.0.2.251"
    assert "was approved" in manual.launch(rig, approved)["failure"]


def built(*names):
    """A healthy cluster of the page's size, whose inventory has gained these files."""
    variables = Variables({"kubeadm_version": "1.34.3", **yaml.safe_load("".join(FILES[name] for name in names))})
    shared, own = read_cluster_intent(variables, None), read_host_intent(variables, None, None)
    assert variables.problems == []
    world = w.cluster(running="1.34.3", kubelet_configuration=shared.kubelet_configuration)
    return replace(world, intent=shared, hosts=tuple(replace(host, intent=own) for host in world.hosts))


def test_the_backup_is_encrypted_and_status_says_what_the_page_quotes():
    world = built(CLUSTER)
    assert w.outline(plan(world, BACKUP.rpartition(".")[2]))[-1].endswith("save it on the controller, encrypted")

    report = status.assess(w.cluster())
    report["nodes"][0]["backup"] = {"age_seconds": None, "path": ""}
    quotes = re.findall(r"(?:should say|ends with)\s`(.*?)`", manual.text_of(PAGE))
    assert len(quotes) == 2 and all(quote in status.describe(report) for quote in quotes), status.describe(report)


def test_the_check_judges_the_change_as_the_page_shows():
    found = plan(built(CHECKS, CHANGE), "cluster")
    restarts = [wave for wave in w.outline(found) if "restart" in wave]
    assert restarts == [f"{host}: restart kubelet" for host in ("cp1", "cp2", "cp3", "w1", "w2")]
    assert found.terms == manual.snippets(PAGE, "text")[0].splitlines()


@pytest.mark.parametrize("page", manual.PAGES, ids=lambda page: str(page.relative_to(manual.CHECKOUT)))
def test_every_link_anchor_and_playbook_exists(page):
    for link in links_of(page):
        name, _, anchor = link.partition("#")
        target = page.parent / name if name else page
        assert target.exists() and (not anchor or anchor in anchors_of(target)), link
    for name in re.findall(r"ansible-playbook .*ballast\.kubeadm\.(\w+)", page.read_text()):
        assert (manual.CHECKOUT / f"playbooks/{name}.yml").exists()


def test_the_readme_links_to_every_page():
    linked = {manual.CHECKOUT / link.partition("#")[0] for link in links_of(manual.CHECKOUT / "README.md")}
    assert set(manual.CHECKOUT.glob("docs/*.md")) <= linked


@cache
def parsed(page):
    return MarkdownIt().enable("table").parse(page.read_text())


def links_of(page):
    found = (each.attrs["href"] for token in parsed(page) for each in token.children or () if each.type == "link_open")
    return [link for link in found if "://" not in link]


def anchors_of(page):
    """As GitHub and GitLab make them."""
    titles = (title.content for token, title in pairwise(parsed(page.resolve())) if token.type == "heading_open")
    return {re.sub(r"[^\w -]", "", title.lower()).replace(" ", "-") for title in titles}
