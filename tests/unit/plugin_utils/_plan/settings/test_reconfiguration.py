from dataclasses import replace

import pytest
from ansible_collections.ballast.kubeadm.plugins.plugin_utils._intent.files import File
from ansible_collections.ballast.kubeadm.plugins.plugin_utils._plan.planner import plan
from ansible_collections.ballast.kubeadm.plugins.plugin_utils._plan.report import describe

from tests.unit.plugin_utils._plan import worlds as w

TTL = [["apiServer", "extraArgs", "event-ttl"]]


def test_a_cluster_that_matches_has_no_step():
    assert w.outline(plan(w.cluster(), "cluster")) == []


def test_the_config_map_is_written_once_the_first_node_has_proved_the_change():
    assert w.outline(plan(w.cluster(cluster_configuration=w.flags("scheduler", v="2")), "cluster")) == [
        "cp1: restart kube-scheduler",
        "cp1: write ConfigMap kubeadm-config",
        "cp2: restart kube-scheduler",
        "cp3: restart kube-scheduler",
    ]


def test_kubelets_go_in_batches_starting_with_one():
    waves = plan(w.cluster(1, 6, kubelet_configuration={"maxPods": 50}, max_unavailable="50%"), "cluster").waves
    assert [len(wave) for wave in waves if wave[0].disruptive] == [1, 1, 3, 2]


def test_another_spelling_is_no_change():
    world = w.cluster(
        stored=w.flags(event_ttl="1h"), owned={"cluster": TTL}, cluster_configuration=w.flags(event_ttl="60m")
    )
    assert w.outline(plan(world, "cluster")) == []


def test_only_a_field_that_the_inventory_set_is_deleted():
    stored = w.flags(event_ttl="1h")
    assert w.outline(plan(w.cluster(stored=stored), "cluster")) == []
    assert "- kube-apiserver --event-ttl: 1h" in describe(
        plan(w.cluster(stored=stored, owned={"cluster": TTL}), "cluster"), "", with_diff=True
    )


def test_taking_ownership_restarts_nothing():
    world = w.cluster(stored=w.flags(event_ttl="1h"), cluster_configuration=w.flags(event_ttl="1h"))
    assert w.outline(plan(world, "cluster")) == ["cp1: record which fields of kubeadm-config the inventory owns"]


def test_an_undefined_variable_that_owns_fields_is_refused():
    world = w.cluster(
        stored=w.flags(event_ttl="1h"), owned={"cluster": TTL}, undefined=frozenset({"cluster_configuration"})
    )
    assert "is now undefined" in w.refusal(plan(world, "cluster"))


def test_an_edit_to_an_owned_field_is_put_back_and_the_diff_says_so():
    world = w.cluster(
        stored=w.flags(event_ttl="1h"), owned={"cluster": TTL}, cluster_configuration=w.flags(event_ttl="1h")
    )
    (step,) = plan(w.edited(world, "cp2", "kube-apiserver", **{"event-ttl": "5h"}), "cluster").steps
    assert (step.host, step.diff) == (
        "cp2",
        ("~ kube-apiserver --event-ttl: 5h -> 1h (edited on the node; the inventory wins)",),
    )


def test_an_edit_blocks_only_a_change_to_its_own_component():
    assert plan(w.edited(w.cluster(), "cp2", "kube-scheduler", v="9"), "cluster").waves == []
    world = w.cluster(cluster_configuration=w.flags(event_ttl="2h"))
    assert plan(w.edited(world, "cp2", "kube-scheduler", v="9"), "cluster").waves
    assert "cp2: someone edited" in w.refusal(plan(w.edited(world, "cp2", "kube-apiserver", v="9"), "cluster"))


@pytest.mark.parametrize(
    "config",
    [
        {"networking": {"serviceSubnet": "10.0.0.0/16"}},
        {"networking": {"podSubnet": "10.0.0.0/16"}},
        {"networking": {"dnsDomain": "example.org"}},
        {"certificatesDir": "/pki"},
        {"etcd": {"external": {"endpoints": ["https://etcd.example.org"]}}},
    ],
)
def test_what_cannot_change_in_place_is_refused(config):
    assert "in place" in w.refusal(plan(w.cluster(cluster_configuration=config), "cluster"))


def test_a_dead_control_plane_blocks_restarts_and_a_dead_worker_does_not():
    world = w.cluster(cluster_configuration=w.flags("etcd", max_txn_ops="200"))
    assert "etcd member cp3 is unhealthy" in w.refusal(plan(w.dead(world, "cp3"), "cluster"))
    assert "cp3: restart etcd and kube-apiserver" in w.outline(plan(w.dead(world, "w1"), "cluster"))


def test_an_etcd_alarm_blocks_restarts():
    world = w.cluster(cluster_configuration=w.flags(v="2"))
    world = w.with_view(world, etcd=[replace(member, alarms=["alarm:NOSPACE"]) for member in world.view.etcd])
    assert "NOSPACE" in w.refusal(plan(world, "cluster"))


def test_a_broken_node_goes_first():
    world = w.with_facts(w.cluster(cluster_configuration=w.flags(v="2")), "cp3", api_ready=False)
    assert w.outline(plan(world, "cluster"))[0] == "cp3: restart kube-apiserver"


@pytest.mark.parametrize(("members", "component"), [(1, "apiServer"), (2, "etcd")])
def test_the_plan_warns_of_an_outage(members, component):
    assert "outage" in plan(w.cluster(members, cluster_configuration=w.flags(component, x="1")), "cluster").warnings[0]


def test_a_run_with_no_control_plane_node_does_not_write_its_configuration():
    result = plan(w.limited(w.cluster(cluster_configuration=w.flags(v="2")), "w1"), "cluster")
    assert w.outline(result) == []
    assert "cp1: restart kube-apiserver" in result.pending


def with_keyring(before, after, census=None):
    settings = w.flags(encryption_provider_config="/keys")
    world = w.cluster(stored=settings if before else None, cluster_configuration=settings)
    for alias in ("cp1", "cp2", "cp3"):
        world = w.with_facts(world, alias, keys={**w.OTHER_KEYS, "/keys": before and {"secrets": before}})
        world = w.with_facts(world, alias, census={"secrets": {}} if census is None else census)
        world = w.with_intent(world, alias, files=(File("/keys", "digest", secret=True, keys={"secrets": after}),))
    return world


@pytest.mark.parametrize(
    ("before", "after", "safe"),
    [
        (None, ["new", "identity"], False),
        (None, ["identity", "new"], True),
        (["identity", "new"], ["new", "identity"], True),
        (["identity", "new"], ["new"], False),
        (["old"], ["new", "old"], False),
        (["new", "old"], ["new"], True),
    ],
)
def test_a_key_must_be_read_everywhere_before_it_is_written_with(before, after, safe):
    result = plan(with_keyring(before, after), "cluster")
    assert ("first add the new one as a reader" in "".join(result.refusals)) != safe
    assert bool(result.waves) == safe


def test_a_key_is_dropped_only_when_etcd_is_known_to_hold_nothing_under_it():
    def dropping(census):
        return plan(with_keyring(["aescbc new#1", "aescbc old#2"], ["aescbc new#1"], census), "cluster")

    assert "etcd holds 7 secrets under aescbc old" in w.refusal(dropping({"secrets": {"aescbc old": 7}}))
    assert "etcd could not be asked" in w.refusal(dropping({}))
    shown = describe(dropping({"secrets": {"aescbc new": 7}}), "", with_diff=True)
    assert "- secrets can no longer be read with aescbc old\n" in shown


def test_the_plan_names_a_key_that_is_added_or_promoted():
    added = describe(plan(with_keyring(["a#1"], ["a#1", "b#2"]), "cluster"), "", with_diff=True)
    promoted = describe(plan(with_keyring(["a#1", "b#2"], ["b#2", "a#1"]), "cluster"), "", with_diff=True)
    assert "+ secrets can be read with b\n" in added and "written with" not in added
    assert "~ secrets are written with: a -> b\n" in promoted


@pytest.mark.parametrize(("issuers", "safe"), [(["new", "old"], False), (["old", "new"], True), ("new", False)])
def test_so_must_a_token_issuer(issuers, safe):
    world = w.cluster(
        stored=w.flags(service_account_issuer="old"), cluster_configuration=w.flags(service_account_issuer=issuers)
    )
    assert bool(plan(world, "cluster").waves) == safe


def test_a_secret_file_is_named_but_not_shown():
    world = w.with_intent(w.cluster(), "w1", files=(File("/etc/token", "f" * 64, secret=True),))
    assert plan(world, "cluster").steps[0].diff == ("+ /etc/token (content not shown)",)


def test_the_digest_follows_the_plan():
    one, other = (w.cluster(cluster_configuration=w.flags(v=level)) for level in "12")
    assert plan(one, "cluster").digest == plan(replace(one), "cluster").digest != plan(other, "cluster").digest
