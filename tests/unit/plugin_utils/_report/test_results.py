"""What a run on several clusters says at its end."""

import pytest
from ansible_collections.ballast.kubeadm.plugins.plugin_utils._intent.variables import ARTIFACTS
from ansible_collections.ballast.kubeadm.plugins.plugin_utils._report import results
from ansible_collections.ballast.kubeadm.plugins.plugin_utils._report.results import ClusterResult


def refused(name, *reasons):
    return ClusterResult(name, "refused", "Refused", plan={"digest": "e3b0", "steps": [], "refusals": list(reasons)})


@pytest.mark.parametrize(
    ("outcomes", "whole"),
    [
        ("unchanged unchanged", "unchanged"),
        ("unchanged planned", "planned"),
        ("changed unchanged", "changed"),
        ("changed paused", "paused"),
        ("paused skipped", "paused"),
        ("planned refused", "refused"),
        ("changed refused skipped", "stopped"),
        ("changed stopped", "stopped"),
    ],
)
def test_the_whole_run_has_one_outcome(outcomes, whole):
    assert results.outcome_of([ClusterResult("a", each) for each in outcomes.split()]) == whole


def test_each_cluster_gets_one_line_and_a_refused_plan_no_approval():
    found = [
        ClusterResult("a", "unchanged", status={"version": "1.34.3", "nodes": [{}], "problems": []}),
        ClusterResult("b", "unchanged", history=[{}, {}]),
        ClusterResult("c", "changed", backup="/backups/c.age"),
        ClusterResult("d", "planned", plan={"digest": "12ab", "steps": [{}]}),
        refused("e", "Why.\nMore.", "Another."),
    ]
    assert results.describe(found).splitlines() == [
        "Cluster a: 1.34.3, 1 host, no problems",
        "Cluster b: 2 recorded runs",
        "Cluster c: saved /backups/c.age",
        "Cluster d: planned, 1 step, digest 12ab",
        "Cluster e: refused. Why.",
    ]
    assert "kubeadm_plan" not in results.artifacts(found[3:])


def test_the_consents_that_are_missing_are_joined_to_those_given():
    found = [
        refused(name, f"That needs your consent. To go ahead, set kubeadm_confirm={name}:x,{name}:y") for name in "ab"
    ]
    assert results.describe(found, {"c:z"}).splitlines()[0].endswith("set kubeadm_confirm=a:x,a:y,b:x,b:y,c:z")


def test_a_result_has_a_place_for_every_artifact():
    assert set(ARTIFACTS) - {f"kubeadm_{name}" for name in vars(ClusterResult("a", "changed"))} == {"kubeadm_fleet"}
