"""Add-ons beside what real clusters have: older records, newer definitions, controllers, and charts with habits."""

import json

import pytest
from ansible_collections.ballast.kubeadm.plugins.module_utils._addons import helm, ledger, manifests
from ansible_collections.ballast.kubeadm.plugins.module_utils._api.client import ApiError
from ansible_collections.ballast.kubeadm.plugins.module_utils._base.errors import BallastError
from ansible_collections.ballast.kubeadm.plugins.module_utils._base.waiting import wait_until

from tests import charts
from tests.e2e.harness import resource
from tests.integration.addons import (
    ARCHIVES,
    DEFAULT,
    DEFINITIONS,
    DEPLOYMENTS,
    HOOKS,
    Killed,
    config_map,
    definition,
    encoded,
    release,
    secret,
    webhook,
    workload,
)
from tests.integration.control_plane import CONFIG_MAPS

ADMISSION = "/apis/admissionregistration.k8s.io/v1"
NOWHERE = {"service": {"namespace": "default", "name": "nobody"}}


def chart(name, template):
    """Returns a function from values to an entry."""
    ARCHIVES[f"{name}.tgz"] = charts.archive(**{"templates/own.yaml": template})
    return lambda **values: {"name": name, "chart": f"{name}.tgz", "values": values}


def test_fields_that_an_earlier_release_laid_over_someone_elses_object_take_nothing_from_it(addons):
    addons.kubectl_apply(secret("laid", data={"theirs": encoded("x")}), config_map("laid", theirs="1"))
    ours = {"secrets": secret("laid", data={"mine": encoded("y")}), "configmaps": config_map("laid", mine="2")}
    entries = {}
    for plural, item in ours.items():
        query, kind = {"fieldManager": "ballast.kubeadm", "force": "true"}, "application/apply-patch+yaml"
        addons.client.request("PATCH", f"{DEFAULT}/{plural}/laid", item, query=query, content_type=kind)
        entries[manifests.key_of(item)] = {"api_version": "v1", "created": False, "digest": ledger.digest_of(item)}
    data = {"format": "1", "ledger": json.dumps({"objects": entries})}
    addons.client.create(CONFIG_MAPS, {"metadata": {"name": "ballast-addons"}, "data": data})
    assert addons.is_settled(*ours.values())

    addons.run(*ours.values(), config_map("beside"))

    assert addons.is_settled(*ours.values())
    assert all(addons.client.get(f"{DEFAULT}/{plural}/laid")["data"].keys() == {"mine", "theirs"} for plural in ours)


def test_a_charts_older_definition_does_not_replace_a_fuller_one_from_kubectl(addons):
    ARCHIVES["urns.tgz"] = charts.archive(**{"crds/urns.yaml": json.dumps(definition("urns"))})
    addons.kubectl_apply(definition("urns", "lid"))
    entry = {"name": "urns", "chart": "urns.tgz"}

    addons.run(entry)

    assert "lid" in str(addons.client.get(f"{DEFINITIONS}/urns.example.org")["spec"])
    assert addons.is_settled(entry)


def test_a_workload_that_is_named_after_its_revision_is_judged_and_undone(addons):
    text = json.dumps(workload("Deployment", "step", replicas="COUNT")).replace('"COUNT"', "{{ .Values.count }} ")
    entry = chart("steps", text.replace('"name": "step"', '"name": "step-{{ .Release.Revision }}"'))
    first = entry(count=0) | {"wait": False}
    addons.run(first)

    with pytest.raises(BallastError, match=r"(?s)step-2 is not ready.*undone"):
        addons.run(entry(count=1))

    names = [each["metadata"]["name"] for each in addons.client.items(DEPLOYMENTS)]
    assert [name for name in names if name.startswith("step-")] == ["step-1"]


def test_an_upgrade_names_the_replicas_that_it_resets_and_a_kill_blanks_no_filled_key(addons, monkeypatch):
    target = {"apiVersion": "apps/v1", "kind": "Deployment", "name": "grown"}
    scaler = resource(
        "autoscaling/v1", "HorizontalPodAutoscaler", "grown", spec={"maxReplicas": 20, "scaleTargetRef": target}
    )
    objects = workload("Deployment", "grown", replicas=1), scaler, secret("refilled", stringData={"key": ""})
    old, new = (release("grown", *objects, turn=turn) | {"wait": False} for turn in (1, 2))
    addons.run(old)
    addons.write(f"{DEPLOYMENTS}/grown/scale", {"spec": {"replicas": 12}})
    addons.write(f"{DEFAULT}/secrets/refilled", {"data": {"key": encoded("made")}}, "operator")
    assert ["spec", "replicas"] in [field[0] for change in addons.changes(new) for field in change.fields]

    def dies(self, listed, install=helm.Helm.install):
        install(self, listed)
        raise Killed

    with monkeypatch.context() as patch, pytest.raises(Killed):
        patch.setattr(helm.Helm, "install", dies)
        addons.run(new)
    addons.run(new)

    assert addons.client.get(f"{DEFAULT}/secrets/refilled")["data"] == {"key": encoded("made")}


def test_a_password_that_leaves_the_values_is_not_shown_where_it_was_rendered(addons):
    data = '{dsn: "app:{{ .Values.dbPassword }}@db", y: bare}'
    entry = chart("dsn", f"apiVersion: v1\nkind: ConfigMap\nmetadata: {{name: dsn-conf}}\ndata: {data}")
    addons.run(entry(dbPassword="hunter2hunter2"))
    assert addons.is_settled(entry(dbPassword="hunter2hunter2"))

    said = str(addons.changes(entry()))

    assert "dsn-conf" in said and "hunter2" not in said


def test_a_webhook_that_its_controller_has_closed_is_not_opened_again(addons):
    item = webhook("closing", NOWHERE, ["podtemplates"], "Ignore")
    addons.run(item)
    live = addons.client.get(f"{HOOKS}/closing")
    live["webhooks"][0]["failurePolicy"] = "Fail"
    addons.client.request("PUT", f"{HOOKS}/closing", live, query={"fieldManager": "pilot-discovery"})
    try:
        assert addons.is_settled(item)
    finally:
        addons.client.delete(f"{HOOKS}/closing")


def test_a_policy_that_forbids_the_probe_of_a_webhook_is_a_warning(addons):
    rule = {
        "apiGroups": ["*"],
        "apiVersions": ["*"],
        "operations": ["CREATE"],
        "resources": ["mutatingwebhookconfigurations"],
    }
    objects = {
        "validatingadmissionpolicies": {
            "matchConstraints": {"resourceRules": [rule]},
            "validations": [{"expression": "false"}],
        },
        "validatingadmissionpolicybindings": {"policyName": "none", "validationActions": ["Deny"]},
    }

    def is_denied():
        try:
            addons.client.request(
                "POST",
                f"{ADMISSION}/mutatingwebhookconfigurations",
                {"metadata": {"name": "a"}},
                query={"dryRun": "All"},
            )
        except ApiError:
            return True
        return False

    try:
        for plural, spec in objects.items():
            addons.client.create(f"{ADMISSION}/{plural}", {"metadata": {"name": "none"}, "spec": spec})
        assert wait_until(is_denied, 15)
        result = addons.run(webhook("untried", NOWHERE, ["podtemplates"]))
    finally:
        for path in (*(f"{ADMISSION}/{plural}/none" for plural in objects), f"{HOOKS}/untried"):
            addons.client.delete(path)
        assert wait_until(lambda: not is_denied(), 15)
    assert "could not be tried. A policy forbids it" in " ".join(result["unproved"])
