"""kubeadm_keys: accept, use and drop, from wherever a run stopped."""

from dataclasses import replace

import pytest
from ansible_collections.ballast.kubeadm.plugins.module_utils._actions.change import ChangeNode
from ansible_collections.ballast.kubeadm.plugins.module_utils._actions.keys import AwaitNewTokens
from ansible_collections.ballast.kubeadm.plugins.module_utils._actions.membership import InitCluster, JoinNode
from ansible_collections.ballast.kubeadm.plugins.module_utils._base.versions import Version
from ansible_collections.ballast.kubeadm.plugins.module_utils._keys.kinds import KINDS
from ansible_collections.ballast.kubeadm.plugins.plugin_utils._intent.files import File
from ansible_collections.ballast.kubeadm.plugins.plugin_utils._model.backup import Backup
from ansible_collections.ballast.kubeadm.plugins.plugin_utils._plan.planner import plan
from ansible_collections.ballast.kubeadm.plugins.plugin_utils._plan.rollout import approvals
from ansible_collections.ballast.kubeadm.plugins.plugin_utils._report import adoption, status
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.unit.module_utils._actions.test_sending import assert_all_arrive
from tests.unit.plugin_utils._plan import worlds as w
from tests.unit.plugin_utils._plan.keyed import ENCRYPTION_FILE, PKI, Cluster, label

NAMES = st.lists(st.sampled_from(["initial", "a", "b"]), min_size=1, unique=True).map(tuple)


def everything(*names):
    return dict.fromkeys(KINDS, names)


def after(*edits):
    cluster = Cluster()
    for keys in edits:
        assert not cluster.run(keys).refusals
    return cluster


def assert_has(cluster, keys):
    for kind, names in keys.items():
        for host in (host for host in cluster.hosts.values() if kind in host.rings):
            assert set(cluster.ring(host, kind)) == set(names)
        for host in cluster.control_planes:
            assert cluster.ring(host, kind)[0] == names[0]
            assert set(host.held.get(kind, ())) <= set(names)
        assert cluster.published.get(kind, set(names)) == set(names)
    assert cluster.secrets == {keys.get("encryption", ["initial"])[0]}


@pytest.mark.parametrize("kind", KINDS)
def test_a_rotation_that_is_killed_after_any_step_resumes(kind):
    for steps in range(len(Cluster(2).run({kind: ("a",)}).steps)):
        cluster = Cluster(2)
        cluster.run({kind: ("a",)}, steps)

        assert not cluster.run({kind: ("a",)}).refusals
        assert_has(cluster, {kind: ("a",)})


@settings(max_examples=60)
@given(st.sets(st.sampled_from(KINDS), min_size=1), st.lists(st.tuples(NAMES, st.integers(0, 30)), max_size=4))
def test_no_mix_of_edits_and_kills_uses_a_key_that_a_node_would_refuse(kinds, edits):
    cluster = Cluster(2)
    for names, steps in edits:
        cluster.run(dict.fromkeys(kinds, names), steps)

    assert not cluster.run(dict.fromkeys(kinds, ("c",))).refusals
    assert_has(cluster, dict.fromkeys(kinds, ("c",)))


@pytest.mark.parametrize("steps", range(0, 24, 2))
def test_it_can_be_reversed_at_any_point_before_the_drop(steps):
    cluster = Cluster(2)
    cluster.run(everything("a", "initial"), steps)

    assert not cluster.run(everything("initial")).refusals
    assert_has(cluster, everything("initial"))
    assert [host.held for host in cluster.control_planes] == [{}, {}]
    assert "ballast-" not in repr([cluster.config, *(host.rendered_from for host in cluster.control_planes)])


def test_a_node_that_gets_its_first_pod_during_the_run_loses_its_old_token_too():
    cluster = Cluster()
    cluster.hosts["w1"].tokens = set()

    cluster.run({"service_account": ("a",)})

    assert cluster.hosts["w1"].tokens == {"a"}


def test_a_cni_that_keeps_a_token_of_the_old_key_is_restarted_on_its_nodes_alone():
    held = {label("service_account", "initial"): ["/etc/cni/net.d/calico-kubeconfig"]}
    world = w.with_facts(Cluster().world(keys={"service_account": ("a",)}), "w1", token_signers=held)

    (step,) = [each for each in w.doing(plan(world, "cluster"), AwaitNewTokens) if each.action.restarts_cni]

    assert (step.host, step.reason) == ("w1", "the CNI's pod restarts, to renew /etc/cni/net.d/calico-kubeconfig")


def test_all_kinds_share_three_restarts_and_every_action_reaches_its_host():
    result = plan(Cluster().world(keys=everything("a")), "cluster")

    assert [step.host for step in w.doing(result, ChangeNode)] == [
        *("cp1", "cp2", "cp3", "w1"),
        *("cp1", "cp2", "cp3"),
        *("cp1", "cp2", "cp3", "w1"),
    ]
    assert "~ etcd_ca in use: initial -> a" in w.doing(result, ChangeNode)[4].diff
    assert_all_arrive(result)


def test_by_default_a_users_own_keys_are_left_alone():
    own = w.flags(encryption_provider_config="/own.yaml")

    assert plan(w.cluster(stored=own), "cluster").steps == []
    assert plan(w.cluster(stored=own, keys=everything("initial")), "cluster").steps == []


def test_a_drop_needs_the_confirmation_and_says_what_it_breaks():
    world = after(everything("a", "initial")).world(keys=everything("a"), confirm=())
    secrets = {label("service_account", "initial"): ["ci/old"], "": ["ci/ancient"], "service_account a": ["ci/new"]}
    world = w.with_facts(world, "cp1", token_secrets=secrets, pods_with_ca={"a/old": True, "a/new": False})

    said = w.refusal(plan(world, "cluster"))

    assert set(w.consents(plan(world, "cluster"))) == {f"{w.WORD}:drop-key:{kind}/initial" for kind in KINDS}
    assert "Secret ci/ancient and ci/old gets a new token" in said
    assert "Pod a/old started before" in said


@pytest.mark.parametrize(
    ("keys", "message"),
    [
        ({"ca": ("initial", "b")}, "a key that is gone cannot come back"),
        ({"encryption": ("b", "a")}, "a key that is gone cannot come back"),
        ({"service_account": None}, "is not set, which means initial, but the cluster has b"),
        ({"encryption": None}, "does not mention encryption"),
    ],
)
def test_what_was_dropped_stays_dropped(keys, message):
    stated = {kind: names for kind, names in {**everything("b"), **keys}.items() if names}

    assert message in w.refusal(after(everything("a"), everything("b")).run(stated))


def test_encryption_can_be_turned_off_again():
    cluster = after({"encryption": ("a",)}, {"encryption": ("initial",)})

    assert cluster.secrets == {"initial"}
    assert not any(host.files or host.held for host in cluster.control_planes)


@pytest.mark.parametrize(
    ("kind", "spoil", "message"),
    [
        ("encryption", lambda world: w.dead(world, "cp3"), "cp3 is not in this run or does not answer"),
        ("encryption", lambda world: w.limited(world, "cp1"), "cp2 and cp3 is not in this run"),
        ("service_account", lambda world: w.limited(world, "cp1", "cp2", "cp3"), "w1 is not in this run"),
        ("ca", lambda world: w.dead(world, "w1"), "w1 is not in this run"),
        ("ca", lambda world: w.with_facts(world, "cp2", ca_keys=[]), "cp2 has no private key of ca"),
        ("etcd_ca", w.with_etcd_hosts, "etcd runs on other hosts"),
        ("service_account", lambda world: w.with_facts(world, "cp2", keys={}), "cp2 uses a service_account key that"),
        (
            "service_account",
            lambda world: w.with_intent(world, "cp1", files=(File(f"{PKI}/sa.pub", "0"),)),
            "is in kubeadm_files",
        ),
        (
            "encryption",
            lambda world: w.edited(world, "cp2", "kube-apiserver", **{"encryption-provider-config": "/own"}),
            "cannot be combined",
        ),
        (
            "front_proxy_ca",
            lambda world: w.edited(world, "cp2", "kube-apiserver", **{"requestheader-client-ca-file": "/own"}),
            "which kubeadm_keys.front_proxy_ca does not write",
        ),
    ],
)
def test_what_would_not_reach_every_node_is_refused(kind, spoil, message):
    assert message in w.refusal(plan(spoil(Cluster().world(keys={kind: ("a",)})), "cluster"))


def test_a_run_for_a_worker_leaves_the_keys_pending():
    result = plan(w.limited(Cluster().world(keys={"encryption": ("a",)}), "w1"), "cluster")

    assert (result.steps, result.refusals) == ([], [])
    assert "cp1: restart kube-apiserver" in result.pending


def test_other_changes_go_first_in_a_round_of_their_own():
    world = Cluster().world(keys={"etcd_ca": ("a",)}, cluster_configuration=w.flags("scheduler", v="3"))

    first, second = (
        [step.title for stage in each for step in stage.lanes[0].steps] for each in plan(world, "cluster").rounds
    )

    assert first.count("restart kube-scheduler") == second.count("restart etcd and kube-apiserver") / 3 == 3
    assert "read its keys" in second[0]


def test_two_cluster_cas_hold_back_upgrades_and_control_plane_joins_but_no_worker():
    keys = {"ca": ("a", "initial")}
    cluster = after(keys)
    world = cluster.world(keys=keys)

    assert "cannot be upgraded" in w.refusal(plan(cluster.world(keys=keys, version=Version(1, 34, 3)), "cluster"))
    assert "cp4 cannot join" in w.refusal(plan(w.with_host(world, w.blank("cp4")), "cluster"))
    assert [
        step.action.named_keys for step in w.doing(plan(w.with_host(world, w.blank("w2")), "cluster"), JoinNode)
    ] == [""]


def test_a_control_plane_node_that_joins_gets_the_keys():
    keys = {"encryption": ("a",)}
    result = plan(w.with_host(after(keys).world(keys=keys), w.blank("cp4")), "cluster")

    (join,) = w.doing(result, JoinNode)
    assert join.action.named_keys
    assert ENCRYPTION_FILE in repr(join.action.recipe.cluster)
    assert "cp1: read its keys, to hand them on" in w.outline(result)


def test_a_new_cluster_starts_with_the_first_names_and_needs_no_confirmation():
    result = plan(w.new("cp1", "cp2", keys={"ca": ("a",), "encryption": ("b", "initial")}), "cluster")

    (init,) = w.doing(result, InitCluster)
    assert init.action.state["keys"] == {"founding": {"ca": "a"}, "rewritten": "b"}
    assert ENCRYPTION_FILE in repr(init.action.recipe.cluster)
    assert all(step.action.named_keys for step in w.doing(result, InitCluster, JoinNode))
    assert result.unknown_rounds == 1
    assert "had no key before" in w.refusal(plan(w.new("cp1", keys={"ca": ("a", "initial")}), "cluster"))


def test_status_and_adopt_tell_what_the_nodes_have():
    cluster = after({"encryption": ("a",)})
    cluster.run({"encryption": ("a",), "etcd_ca": ("b", "initial")}, steps=8)
    world = cluster.world()

    keys = status.assess(world)["keys"]

    assert keys["encryption"] == {"names": ["a"], "phase": "settled"}
    assert keys["etcd_ca"] == {"names": ["b", "initial"], "phase": "use"}
    assert keys["ca"] == {"names": ["initial"], "phase": "settled"}
    shared = adoption.describe_cluster(world).shared
    assert shared["keys"] == {"etcd_ca": ["b", "initial"], "encryption": ["a"]}
    assert "encryption" not in repr(shared["cluster_configuration"])


def test_a_backup_of_another_cluster_ca_needs_reset_hosts():
    before = Cluster().world()
    (authority,) = before.hosts[0].facts.bundles["ca"]
    backup = Backup(before.view.stored, authority, before.now, authorities=(authority,))

    def restoring(keys):
        world = after(keys).world(restore_from="a.tar.gz")
        for host in world.hosts:
            record = {"id": w.CA.digest, "authorities": [w.CA.digest, label("ca", "a")]}
            world = w.with_facts(world, host.alias, record=record)
        return plan(replace(world, backup=backup), "restore")

    assert not restoring({"ca": ("a", "initial")}).refusals
    assert "Choose a later backup, or reset" in w.refusal(restoring({"ca": ("a",)}))


@pytest.mark.parametrize("names", [("initial", "a"), ("initial",)])
def test_turning_encryption_off_needs_its_own_consent(names):
    encrypted = after({"encryption": ("a",)})
    needed = w.consents(plan(encrypted.world(keys={"encryption": names}, confirm=()), "cluster"))
    assert f"{w.WORD}:stop-encryption:secrets" in needed
    assert plan(encrypted.world(keys={"encryption": names}, confirm=needed), "cluster").steps
    assert not plan(encrypted.world(keys={"encryption": ("a", "b")}, confirm=()), "cluster").refusals


@pytest.mark.parametrize("kind", KINDS)
def test_after_a_pause_past_the_accepting_control_plane_a_rotation_repeats_no_restart(kind):
    keys = {kind: ("a",)}
    world = Cluster(2).world(keys=keys)
    whole, done, reasons = plan(world, "cluster"), 0, []
    for lane in (lane for stage in whole.stages for lane in stage.lanes):
        if lane.may_pause and not (lane.node.startswith("cp") and "accept" in lane.steps[0].reason):
            cluster = Cluster(2)
            cluster.run(keys, done)
            rest = plan(cluster.world(keys=keys), "cluster")
            assert approvals.beyond(approvals.scope_of(world, whole), range(done), rest) == []
            reasons.append(lane.steps[0].reason)
        done += len(lane.steps)
    assert f"to drop keys: {kind}" in reasons
