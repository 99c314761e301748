"""Plans for clusters of which some part is down, or cannot be read."""

from dataclasses import replace
from datetime import timedelta

import pytest
from ansible_collections.ballast.kubeadm.plugins.module_utils._actions.change import RenewKubelet
from ansible_collections.ballast.kubeadm.plugins.plugin_utils._model.certificates import Certificate
from ansible_collections.ballast.kubeadm.plugins.plugin_utils._plan.planner import plan
from ansible_collections.ballast.kubeadm.plugins.plugin_utils._report import status

from tests.unit.plugin_utils._plan import worlds as w

CONTROL_PLANES = ("cp1", "cp2", "cp3")
FORBIDDEN = "GET /kubeadm-config is forbidden (HTTP 403)"


def unreadable(world):
    return replace(w.remembering(world), view=None, view_problems=dict.fromkeys(CONTROL_PLANES, FORBIDDEN))


def rejected(world, alias):
    """Its kubelet runs, and has stopped the static pods."""
    world = w.with_facts(world, alias, processes={}, api_ready=False)
    return w.with_view(
        world, etcd=[replace(each, healthy=each.healthy and each.name != alias) for each in world.view.etcd]
    )


def full(world, size=5 << 20):
    return w.with_view(world, etcd=[replace(each, size=size, alarms=["alarm:NOSPACE "]) for each in world.view.etcd])


@pytest.mark.parametrize("operation", ["cluster", "reconfigure", "load_balancer", "renew_certificates", "backup"])
def test_a_cluster_that_serves_but_cannot_be_read_is_refused_with_the_cause(operation):
    world = unreadable(w.cluster(cluster_configuration=w.flags(v="2"), renew_all=True, backup_dir="b"))
    said = w.refusal(plan(world, operation))
    assert FORBIDDEN in said
    assert "restore" not in said and "reset" not in said


def test_status_names_the_cause_too():
    assert FORBIDDEN in status.assess(unreadable(w.cluster()))["problems"][0]


def test_an_api_server_that_gives_no_answer_is_not_taken_for_down():
    world = w.without_api(unreadable(w.cluster(cluster_configuration=w.flags(v="2"))))
    assert plan(world, "cluster").waves
    assert "on cp2 is not down" in w.refusal(plan(w.with_facts(world, "cp2", unanswered=["kube-apiserver"]), "cluster"))


def test_members_that_cannot_be_read_are_not_taken_for_down():
    world = w.with_view(w.cluster(cluster_configuration=w.flags("etcd", x="1")), etcd=None)
    for alias in CONTROL_PLANES:
        world = w.with_facts(world, alias, etcd_ready=True)
    assert "etcd's members are unknown" in w.refusal(plan(world, "cluster"))


def test_with_the_api_down_the_refusals_still_hold():
    world = w.without_api(w.remembering(w.cluster(cluster_configuration=w.flags("etcd", data_dir="/elsewhere"))))
    assert "would change what the node or cluster is" in w.refusal(plan(world, "cluster"))


def test_one_node_with_expired_certificates_restarts_no_other():
    world = w.cluster()
    expired = Certificate("x", expires=world.now - timedelta(days=1))
    world = w.with_facts(world, "cp2", certificates={"apiserver": expired}, api_ready=False)
    assert w.outline(plan(world, "renew_certificates")) == ["cp2: renew certificates", "cp2: restart kube-apiserver"]


def test_an_expired_admin_conf_is_renewed_with_no_restart():
    world = unreadable(w.cluster())
    certificates = {"apiserver": Certificate("a"), "admin.conf": Certificate("x", expires=world.now)}
    for alias in CONTROL_PLANES:
        world = w.with_facts(world, alias, certificates=certificates, etcd_ready=True)
    assert [step.action.restart for step in plan(world, "renew_certificates").steps] == [[]] * 3


def test_a_dead_member_does_not_keep_the_others_from_getting_over_their_expiry():
    world = w.dead(w.cluster(), "cp3")
    expired = dict.fromkeys(("apiserver", "etcd-peer"), Certificate("x", expires=world.now))
    for alias in ("cp1", "cp2"):
        world = w.with_facts(world, alias, certificates=expired, etcd_ready=True)
    result = plan(w.without_api(world), "renew_certificates")
    assert w.outline(result)[1:] == ["cp1: restart kube-apiserver", "cp2: restart kube-apiserver"]
    assert "cp1 cannot be restarted: etcd member cp3 is unhealthy" in " ".join(result.warnings)


def test_kubelets_of_the_control_plane_are_renewed_singly_and_behind_the_gate():
    world = w.cluster(max_unavailable="100%")
    for host in world.hosts:
        world = w.with_facts(world, host.alias, kubelet_certificate_embedded=True)
    waves = [wave for wave in plan(world, "renew_certificates").waves if isinstance(wave[0].action, RenewKubelet)]
    assert [[step.host for step in wave] for wave in waves] == [["cp1"], ["cp2"], ["cp3"], ["w1"], ["w2"]]
    assert "cp3 is unhealthy" in w.refusal(plan(w.dead(world, "cp3"), "renew_certificates"))


def test_a_kubelet_restarts_only_if_the_rest_can_carry_the_cluster():
    world = w.dead(w.cluster(kubelet_configuration={"maxPods": 9}), "cp3")
    assert "cp1 cannot be restarted: etcd member cp3 is unhealthy" in w.refusal(plan(world, "cluster"))


def test_so_does_containerd():
    world = w.with_facts(w.cluster(), "cp1", containerd={"version": "2.2.0", "running": True, "config": ""})
    world = w.with_intent(world, "cp1", containerd={"oom_score": 1})
    assert w.outline(plan(world, "cluster")) == ["cp1: restart containerd"]
    assert "cp1 cannot be restarted" in w.refusal(plan(w.dead(world, "cp3"), "cluster"))


def test_a_stopped_kubelet_is_started_whatever_the_others_do():
    world = w.with_facts(w.dead(w.cluster(), "cp3"), "cp1", kubelet_running=False)
    assert w.outline(plan(world, "cluster")) == ["cp1: restart kubelet"]


def test_a_node_that_its_kubelet_broke_goes_first():
    world = rejected(w.cluster(workers=0, kubelet_configuration={"maxPods": 9}), "cp3")
    assert [step.host for step in plan(world, "cluster").steps if step.disruptive] == ["cp3", "cp1", "cp2"]


def test_without_a_quorum_the_last_working_node_goes_last():
    world = rejected(rejected(w.cluster(workers=0, kubelet_configuration={"maxPods": 9}), "cp2"), "cp3")
    assert w.outline(plan(w.without_api(w.remembering(world)), "cluster")) == [
        "cp2: restart kubelet | cp3: restart kubelet",
        "cp1: restart kubelet",
    ]


def test_a_higher_quota_reaches_every_member_before_anything_is_written():
    assert w.outline(
        plan(full(w.cluster(cluster_configuration=w.flags("etcd", quota_backend_bytes="8589934592"))), "cluster")
    ) == [
        *(f"{alias}: restart etcd and kube-apiserver" for alias in CONTROL_PLANES),
        "cp1: clear etcd's NOSPACE alarm",
        "cp1: write ConfigMap kubeadm-config",
    ]


def test_an_alarm_whose_cause_is_gone_is_cleared():
    assert w.outline(plan(full(w.cluster()), "cluster")) == ["cp1: clear etcd's NOSPACE alarm"]


def test_a_quota_that_is_still_too_low_is_refused():
    world = full(w.cluster(cluster_configuration=w.flags("etcd", quota_backend_bytes="8192")))
    assert "its quota would be 8192. Raise quota-backend-bytes" in w.refusal(plan(world, "cluster"))


def silent(world):
    for alias in CONTROL_PLANES:
        world = w.dead(world, alias)
    return replace(world, view=None)


def wiped(world):
    for alias in CONTROL_PLANES:
        world = w.with_host(world, w.blank(alias))
    return replace(world, view=None)


@pytest.mark.parametrize(
    ("world", "advice"),
    [
        (silent(w.cluster()), "No control-plane host answers (cp1, cp2 and cp3)"),
        (w.with_host(silent(w.cluster()), w.blank("cp1")), "cp2 and cp3 did not answer"),
        (replace(w.cluster(0), view=None), "no host in group kube_control_plane"),
        (wiped(w.cluster()), "the restore playbook"),
    ],
    ids=["silent", "partly silent", "empty", "wiped"],
)
def test_workers_are_not_told_to_be_wiped_for_want_of_a_control_plane(world, advice):
    said = w.refusal(plan(world, "cluster"))
    assert "reset" not in said and "another cluster" not in said
    assert advice in said


def test_status_does_not_call_them_foreign_either():
    assert "another cluster" not in status.describe(status.assess(silent(w.cluster())))


def test_a_live_control_plane_node_outside_the_limit_is_not_removed():
    world = w.cluster(remove=("cp3",))
    assert "cp3 is outside --limit" in w.refusal(plan(w.limited(world, "cp1"), "cluster"))
    assert "cp1: take cp3 out of etcd" in w.outline(plan(w.limited(w.dead(world, "cp3"), "cp1"), "cluster"))


def test_a_member_of_a_cluster_that_cannot_be_read_is_not_reset_alone():
    world = unreadable(w.cluster(confirm=(w.WORD,)))
    for alias in CONTROL_PLANES:
        world = w.with_facts(world, alias, etcd_ready=True)
    assert "would leave a dead member" in w.refusal(plan(w.limited(world, "cp3"), "reset"))


def test_a_half_removed_node_goes_before_a_change_that_it_would_block():
    world = w.cluster(2, 0, remove=("cp2",), kubelet_configuration={"maxPods": 9})
    world = w.with_state(world, removed=["cp2"])
    lines = w.outline(plan(w.with_facts(world, "cp2", api_ready=False), "cluster"))
    assert lines.index("cp1: take cp2 out of etcd") < lines.index("cp1: restart kubelet")
