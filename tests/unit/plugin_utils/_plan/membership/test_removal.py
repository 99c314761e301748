"""What a removal or a reset takes for its own, what it needs consent for, and what it says will stay."""

from dataclasses import replace

import pytest
from ansible_collections.ballast.kubeadm.plugins.module_utils._actions.cluster import UpdateNodes
from ansible_collections.ballast.kubeadm.plugins.module_utils._actions.etcd import RemoveMember
from ansible_collections.ballast.kubeadm.plugins.module_utils._actions.membership import InitCluster, ResetNode
from ansible_collections.ballast.kubeadm.plugins.module_utils._base.versions import Version
from ansible_collections.ballast.kubeadm.plugins.plugin_utils._model.certificates import Certificate
from ansible_collections.ballast.kubeadm.plugins.plugin_utils._plan import report
from ansible_collections.ballast.kubeadm.plugins.plugin_utils._plan.planner import plan
from hypothesis import given
from hypothesis import strategies as st

from tests.unit.plugin_utils._plan import simulation
from tests.unit.plugin_utils._plan import worlds as w

CONTROL_PLANES = ("cp1", "cp2", "cp3")
RAISED = w.flags("etcd", quota_backend_bytes=str(8 << 30))
SERVICE = {"runs": True, "folders": ["/var/lib/etcd", "/etc/ssl/etcd/ssl"]}


def asking_for(world, **fields):
    return replace(world, intent=replace(world.intent, **fields))


def with_node(world, name, **fields):
    node = replace(world.view.nodes.get(name) or w.node(name, "v1.33.4", "old", ready=False, silent=True), **fields)
    return w.with_view(world, nodes={**world.view.nodes, name: node})


def removed_members(world):
    result = plan(world, "cluster")
    assert result.refusals == []
    return [step.action.member_id for step in w.doing(result, RemoveMember)]


def wiped_hosts(result):
    assert result.refusals == []
    return [step.host for step in w.doing(result, ResetNode)]


@given(st.lists(st.tuples(st.sampled_from([*CONTROL_PLANES, "w1"]), st.booleans()), min_size=1, max_size=3))
def test_stale_nodes_go_alone_whoever_has_their_addresses_now(stale):
    world = w.cluster(stored={"controlPlaneEndpoint": f"{w.address('cp1')}:6443"})
    names = tuple(f"old{number}" for number in range(len(stale)))
    for name, (heir, control_plane) in zip(names, stale, strict=True):
        world = with_node(world, name, addresses=[w.address(heir)], control_plane=control_plane, uid=f"uid-{name}")

    result = plan(asking_for(world, remove=names), "remove")

    assert wiped_hosts(result) == w.doing(result, RemoveMember) == []
    deleted = [pair for step in w.doing(result, UpdateNodes) for pair in step.action.uids.items()]
    assert sorted(deleted) == [(name, f"uid-{name}") for name in names]


def test_a_member_goes_by_its_id_though_another_has_its_nodes_address():
    world = with_node(w.dead(w.cluster(remove=("cp3",)), "cp3"), "cp3", addresses=[w.address("cp2")])
    assert removed_members(world) == ["cp3"]


def test_only_a_member_that_never_started_goes_by_its_address():
    def world(name):
        found = with_node(w.cluster(remove=("cp4",)), "cp4", addresses=[w.address("cp4")])
        member = w.etcd_member("cp4", name=name, learner=True, healthy=False)
        return w.with_view(found, etcd=[*found.view.etcd, member])

    assert (removed_members(world("")), removed_members(world("stranger"))) == (["cp4"], [])


def test_a_member_under_another_name_goes_with_the_host_whose_manifest_has_that_name():
    world = w.cluster(remove=("cp3",))
    found = w.host(world, "cp3").facts.components
    renamed = replace(found["etcd"], live={"flags": {"name": "third"}})
    world = w.with_facts(world, "cp3", components={**found, "etcd": renamed})
    members = [replace(each, name="third") if each.name == "cp3" else each for each in world.view.etcd]
    assert removed_members(w.with_view(world, etcd=members)) == ["cp3"]


def test_a_join_does_not_withdraw_someone_elses_learner_at_its_address():
    world = w.with_host(w.cluster(), w.blank("cp4"))
    world = w.with_view(world, etcd=[*world.view.etcd, w.etcd_member("cp4", name="stranger", learner=True)])
    assert "etcd member stranger" in w.refusal(plan(world, "cluster"))


def test_a_rejoin_does_not_remove_a_healthy_namesake_on_another_machine():
    world = w.with_host(w.cluster(rejoin=("cp3",)), w.blank("cp3", addresses={"172.16.9.9/12": "eth0"}))
    world = w.with_view(world, nodes={name: node for name, node in world.view.nodes.items() if name != "cp3"})
    assert f"a healthy etcd member at {w.address('cp3')} has that name" in w.refusal(plan(world, "cluster"))


@pytest.mark.parametrize(("machine", "wiped"), [("w1", ["w1"]), ("another", [])])
def test_a_host_without_the_clusters_ca_is_wiped_only_if_it_is_the_nodes_machine(machine, wiped):
    result = plan(w.with_host(w.cluster(remove=("w1",)), w.blank("w1", machine_id=machine)), "remove")
    assert wiped_hosts(result) == wiped
    assert "cp1: delete Node w1" in w.outline(result)


def test_a_host_is_not_wiped_for_a_live_node_of_its_name_on_another_machine():
    result = plan(with_node(w.cluster(remove=("w1",)), "w1", machine_id="other", addresses=["172.17.9.9"]), "remove")
    assert wiped_hosts(result) == []
    assert "Nothing shows w1 to be the machine of w1" in result.warnings[0]


@pytest.mark.parametrize(
    "left",
    [
        {"has_etcd_data": True},
        {"has_etcd_data": True, "record": {"id": w.CA.digest, "authorities": [w.CA.digest]}},
        {"has_etcd_data": True, "kubelet_certificate": Certificate("k")},
        {"kubelet_certificate": Certificate("k")},
    ],
)
def test_a_host_that_has_lost_its_ca_is_reset_only_with_the_word_and_can_then_found_a_cluster(left):
    world = w.with_facts(w.new("cp1"), "cp1", **left)
    assert "run the reset playbook" in w.refusal(plan(world, "cluster"))

    words = w.consents(plan(world, "reset"))
    assert words == (w.WORD,) or "record" not in left
    (step,) = plan(asking_for(world, confirm=words), "reset").steps

    assert step.action.stray_data == ("has_etcd_data" in left)
    assert w.doing(plan(simulation.after(world, step), "cluster"), InitCluster)


def test_the_clusters_word_does_not_cover_data_of_unknown_origin():
    world = w.with_host(w.cluster(confirm=(w.WORD,)), w.blank("w3", has_etcd_data=True))
    assert "on w3" in w.refusal(plan(world, "reset"))


def test_copies_that_an_earlier_reset_left_are_deleted_with_the_word():
    world = w.with_facts(w.new("cp1"), "cp1", remains={"copies": ["/var/lib/ballast/set-aside"]})
    assert wiped_hosts(plan(asking_for(world, confirm=w.consents(plan(world, "reset"))), "reset")) == ["cp1"]


def test_the_data_of_the_hosts_own_etcd_is_no_reason_for_a_reset():
    world = w.with_facts(w.new("cp1"), "cp1", has_etcd_data=True, remains={"etcd_service": SERVICE})
    assert w.outline(plan(world, "reset")) == []
    assert "move /var/lib/etcd/member away" in w.refusal(plan(world, "cluster"))


@pytest.mark.parametrize("operation", ["remove", "reset"])
def test_the_plan_says_what_stays(operation):
    remains = {"archives": ["/var/backups/kubernetes"], "foreign_keys": ["/root/.kube/config"]}
    world = w.cluster(remove=("cp3",), confirm=(w.WORD,))
    world = w.with_facts(world, "cp3", backups={"schedule": {"dir": "/srv/backups"}}, remains=remains)
    printed = report.describe(plan(world, operation), "a", with_diff=False)
    assert "the backups in /srv/backups and /var/backups/kubernetes" in printed
    assert "the keys in /root/.kube/config" in printed


def url(alias):
    return f"https://{w.address(alias)}:2379"


def listed(*aliases):
    return [{"id": str(250 + int(each[-1])), "name": "etcd", "peer_url": url(each)} for each in aliases]


def like_kubespray(endpoints=CONTROL_PLANES, members=CONTROL_PLANES, service=SERVICE, leaving="cp2"):
    world = w.cluster(remove=(leaving,), stored={"etcd": {"external": {"endpoints": list(map(url, endpoints))}}})
    world = w.with_facts(world, leaving, has_etcd_data=True, remains={"etcd_service": service})
    return w.with_view(world, etcd=None, external_etcd=members and listed(*members))


@pytest.mark.parametrize(
    "world",
    [
        like_kubespray(),
        like_kubespray(members=None, service=None),
        like_kubespray(endpoints=["cp1"], members=None),
        like_kubespray(endpoints=["cp1"], service={**SERVICE, "runs": False}),
        like_kubespray(endpoints=["cp1"], members=["cp1", "w1"], leaving="w1"),
        w.with_host(like_kubespray(), replace(w.blank("cp2"), observed=None, problem="it is unreachable")),
    ],
    ids=["all signs", "an endpoint", "a service", "a stopped member", "a worker", "a dead host"],
)
def test_a_member_of_an_external_etcd_is_never_left_behind(world):
    assert "the cluster's external etcd" in w.refusal(plan(world, "cluster"))


def test_once_its_owner_has_taken_the_member_out_the_node_goes_and_the_plan_says_what_stays():
    said = w.refusal(plan(like_kubespray(), "cluster"))
    for advice in ("`etcdctl member remove fc`", "`systemctl disable --now etcd`", f"Delete {url('cp2')} from etcd."):
        assert advice in said
    world = like_kubespray(members=["cp1", "cp3"], service={**SERVICE, "runs": False})
    edited = {"etcd": {"external": {"endpoints": [url("cp1"), url("cp3")]}}}

    result = plan(asking_for(world, cluster_configuration=edited), "cluster")

    (step,) = w.doing(result, ResetNode)
    assert "any CA key in /var/lib/etcd and /etc/ssl/etcd/ssl" in step.reason and not step.action.stray_data
    assert "leadership" not in " ".join(w.outline(result))


def test_a_stale_node_at_the_address_of_an_external_member_goes():
    world = with_node(like_kubespray(), "old", addresses=[w.address("cp2")])
    assert "cp1: delete Node old" in w.outline(plan(asking_for(world, remove=("old",)), "remove"))


def full_with_a_dead_member(**intent):
    return w.dead(simulation.filled(w.cluster(**intent), with_garbage=True), "cp3")


@pytest.mark.parametrize("operation", ["cluster", "remove", "repair_etcd"])
def test_with_a_full_etcd_and_a_dead_member_every_playbook_points_at_that_member(operation):
    said = w.refusal(plan(full_with_a_dead_member(), operation))
    assert "Bring cp3 back. If it is gone for good, add it to kubeadm_remove, and run the remove playbook." in said


def test_a_dead_member_leaves_a_full_etcd_which_can_then_be_repaired():
    world, done = full_with_a_dead_member(remove=("cp3",)), []
    assert "Run the remove playbook first" in w.refusal(plan(world, "repair_etcd"))
    for operation in ("remove", "repair_etcd", "remove"):
        result = plan(world, operation)
        done += w.outline(result)
        for step in result.steps:
            world = simulation.after(world, step)
    expected = ["cp1: take cp3 out of etcd", "cp1: clear etcd's NOSPACE alarm", "cp1: delete Node cp3"]
    assert [line for line in done if line in expected] == expected


@pytest.mark.parametrize("operation", ["cluster", "repair_etcd"])
def test_a_cure_that_cannot_reach_every_full_member_is_refused(operation):
    world = w.cluster(cluster_configuration=RAISED)
    world = w.limited(simulation.filled(world, with_garbage=True), "cp1", "cp2")
    assert "Bring cp3 into the run." in w.refusal(plan(world, operation))


@pytest.mark.parametrize("name", ["", "cp4"])
def test_a_learner_that_a_join_left_in_a_full_etcd_is_withdrawn_first(name):
    world = w.with_host(simulation.filled(w.cluster(), with_garbage=True), w.blank("cp4"))
    world = w.with_view(world, etcd=[*world.view.etcd, w.etcd_member("cp4", name=name, learner=True, healthy=False)])
    assert "Run the cluster playbook" in w.refusal(plan(world, "repair_etcd"))
    (step,) = plan(world, "cluster").steps
    assert w.outline(plan(simulation.after(world, step), "repair_etcd"))


def test_a_removed_host_that_returns_unwiped_goes_before_the_upgrade_that_it_would_hold_back():
    world = w.cluster(remove=("cp3",), version=Version(1, 33, 9))
    nodes = {name: node for name, node in world.view.nodes.items() if name != "cp3"}
    result = plan(w.with_view(world, nodes=nodes, etcd=world.view.etcd[:2]), "cluster")
    assert wiped_hosts(result) == ["cp3"]
    assert "cp1: move ConfigMaps, RBAC and add-ons to 1.33.9" in w.outline(result)


@pytest.mark.parametrize("operation", ["remove", "reset"])
def test_the_data_of_an_external_etcd_stays_though_nothing_shows_its_member(operation):
    stored = {"etcd": {"external": {"endpoints": ["https://etcd-2.example.org:2379"]}}}
    world = w.cluster(stored=stored, confirm=(w.WORD,), remove=("cp2",) if operation == "remove" else ())
    world = w.with_view(w.with_facts(world, "cp2", has_etcd_data=True, components={}), etcd=None, external_etcd=[])
    (step,) = [step for step in w.doing(plan(world, operation), ResetNode) if step.host == "cp2"]
    assert not step.action.stray_data and "etcd data that is not this node's" in step.reason


@pytest.mark.parametrize(
    "facts", [{"pending_restarts": ["kubelet"]}, {"record": {"format": 1, "unfinished": "renew_certificates"}}]
)
def test_a_full_etcd_is_repaired_before_what_was_interrupted_and_needs_writes(facts):
    world = w.with_facts(simulation.filled(w.cluster(), with_garbage=True), "w1", **facts)
    assert "cp1: clear etcd's NOSPACE alarm" in w.outline(plan(world, "repair_etcd"))
    assert "interrupted" in w.refusal(plan(w.with_facts(w.cluster(), "w1", **facts), "repair_etcd"))


def test_an_interrupted_change_of_a_full_etcd_is_not_sent_to_the_playbook_that_refuses_it():
    world = w.with_facts(simulation.filled(w.cluster(), with_garbage=True), "cp2", pending_restarts=["etcd"])
    assert "Finish it with the cluster playbook" in w.refusal(plan(world, "repair_etcd"))
    assert "repair_etcd" not in " ".join(plan(world, "cluster").refusals)
    world = simulation.filled(w.cluster(cluster_configuration=RAISED), with_garbage=True)
    assert not plan(w.with_facts(world, "cp2", pending_restarts=["etcd"]), "cluster").refusals
