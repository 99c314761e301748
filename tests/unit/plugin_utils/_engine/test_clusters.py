"""Several clusters in one inventory, and which hosts a run may contact."""

import pytest
from ansible.template import trust_as_template

PROD, STAGING = ["cp1", "cp2", "w1"], ["cp3"]


def give(rig, hosts, **variables):
    for host in hosts:
        rig.host_variables.setdefault(host, {}).update({f"kubeadm_{name}": each for name, each in variables.items()})


def contacted(rig):
    return {host for host, _name, _options in rig.calls}


@pytest.mark.parametrize("operation", ["cluster", "status", "backup", "reset", "adopt"])
@pytest.mark.parametrize("prod", ["prod", None])
def test_a_run_limited_to_one_cluster_contacts_no_host_of_another(rig, operation, prod):
    give(rig, PROD, cluster=prod)
    give(rig, STAGING, cluster="staging", prune_manifests=True)
    rig.playing = STAGING
    rig.survey(operation)
    assert contacted(rig) == set(STAGING)


def test_a_new_cluster_is_named_and_takes_no_host_of_another_for_its_own(rig):
    give(rig, PROD, cluster="prod")
    give(rig, STAGING, cluster="staging")
    rig.playing = STAGING
    rig.play()
    ((_host, init),) = rig.sent("InitCluster")
    assert (
        init["recipe"]["cluster"]["clusterName"] == init["state"]["name"] == init["record"]["cluster_name"] == "staging"
    )
    assert contacted(rig) == set(STAGING) and "cp1" not in rig.output


@pytest.mark.parametrize("staging", ["staging", None])
def test_a_run_that_spans_clusters_is_refused_before_any_host_is_contacted(rig, staging):
    give(rig, PROD, cluster="prod")
    give(rig, STAGING, cluster=staging)
    assert rig.survey("status")["then"] == "stop"
    assert "spans several clusters" in rig.output and "--limit" in rig.output and not rig.calls


@pytest.mark.parametrize("extra", [{}, {"kubeadm_cluster": "staging"}])
@pytest.mark.parametrize("setting", [{"prune_manifests": True}, {"cluster_configuration__a": {"clusterName": "b"}}])
def test_without_names_in_the_inventory_the_hosts_outside_the_limit_must_agree(rig, setting, extra):
    give(rig, STAGING, **setting)
    rig.playing, rig.extra_variables = STAGING, extra
    assert rig.survey()["then"] == "stop"
    assert "differs between cp3 and cp1, cp2 and w1" in rig.output and not rig.calls


def test_another_spelling_outside_the_limit_is_no_difference(rig):
    give(rig, PROD, drain_timeout="60")
    give(rig, STAGING, drain_timeout=60)
    rig.playing = STAGING
    assert rig.survey()["then"] == "act"


@pytest.mark.parametrize("name", ["two words", "a:b", "{{ undefined }}", ["prod"]])
def test_a_host_whose_cluster_cannot_be_told_stops_the_run(rig, name):
    give(rig, ["cp1"], cluster=name)
    rig.playing = STAGING
    assert rig.survey()["then"] == "stop"
    assert "It is unknown which cluster cp1 is of" in rig.output and not rig.calls


def test_a_name_that_a_survey_fills_in_tells_no_hosts_apart(rig):
    rig.variables["kubeadm_cluster"], rig.extra_variables["target"] = trust_as_template("{{ target }}"), "staging"
    give(rig, STAGING, prune_manifests=True)
    rig.playing = STAGING
    assert rig.survey()["then"] == "stop" and not rig.calls


def test_with_a_name_a_variable_may_draw_on_what_only_the_play_has(rig):
    rig.variables.update(kubeadm_cluster="prod", kubeadm_version=trust_as_template("{{ chosen }}"))
    rig.host_variables["cp1"], rig.playing = {"chosen": "1.34.3"}, ["cp1"]
    rig.survey()
    assert "differs" not in rig.output and "cp1" in contacted(rig)
