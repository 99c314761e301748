"""The plan shows what needs approving, and its messages name the real cause."""

import re
from dataclasses import replace

from ansible_collections.ballast.kubeadm.plugins.module_utils._addons import manifests, object_changes
from ansible_collections.ballast.kubeadm.plugins.plugin_utils._intent.files import File
from ansible_collections.ballast.kubeadm.plugins.plugin_utils._plan.plan import Plan, Step
from ansible_collections.ballast.kubeadm.plugins.plugin_utils._plan.planner import plan
from ansible_collections.ballast.kubeadm.plugins.plugin_utils._plan.report import as_data, describe
from hypothesis import given
from hypothesis import strategies as st

from tests.unit.plugin_utils._plan import worlds as w


def item(kind, name="a", **fields):
    return {"apiVersion": "v1", "kind": kind, "metadata": {"name": name}, **fields}


def shown(world, **options):
    return describe(plan(world, "cluster"), "", **{"with_diff": True, **options})


def changing(*changes, **fields):
    return replace(w.with_manifests(w.cluster(manifests="digest"), changes=list(changes)), **fields)


def test_a_new_clusters_plan_shows_its_settings_and_each_file_once():
    world = w.new(
        "cp1",
        "cp2",
        "w1",
        cluster_configuration={**w.flags(event_ttl="2h"), "networking": {"podSubnet": "10.244.0.0/16"}},
        kubelet_configuration={"maxPods": 77},
        manifests="digest",
    )
    for alias in ("cp1", "cp2", "w1"):
        world = w.with_intent(world, alias, files=(File("/etc/a", "digest", text="one line\n"),))
    world = w.with_intent(world, "w1", taints=[{"key": "slow", "effect": "NoSchedule"}], kubelet_flags={"v": "3"})
    text = shown(replace(world, first_manifests=(manifests.creation_of(item("ConfigMap", data={"b": "c"})),)))
    for line in (
        "event-ttl: 2h",
        "10.244.0.0/16",
        "10.96.0.0/12",
        "maxPods: 77",
        "slow:NoSchedule",
        "--v: 3",
        "data.b: c",
    ):
        assert line in text
    assert text.count("one line") == 1


def test_a_changed_object_shows_its_fields():
    old, new = (item("ConfigMap", data={"Corefile": f"a\ncache {n}\nb", "same": "x"}) for n in (30, 60))
    text = shown(changing({"object": "ConfigMap a", "new": False, "fields": object_changes.between(old, new)}))
    assert "~ data.Corefile:" in text and "-cache 30" in text and "+cache 60" in text and "same" not in text


def test_no_object_is_left_out_even_without_the_diff():
    world = changing(*(manifests.creation_of(item("ClusterRoleBinding", f"b{n}")) for n in range(30)))
    assert all(f"ClusterRoleBinding b{n}" in shown(world, with_diff=diff) for n in range(30) for diff in (True, False))


def test_what_is_cut_short_says_how_to_see_it():
    world = changing(manifests.creation_of(item("ConfigMap", data={f"k{n:03}": "v" for n in range(300)})))
    assert "k299" not in shown(world) and "`--diff -v` shows all of it" in shown(world)
    assert "k299" in shown(world, in_full=True) and "cut short" not in shown(world, in_full=True)


TREES = st.recursive(
    st.just("hunter2") | st.just("hunter3"),
    lambda inner: st.dictionaries(st.sampled_from("abc"), inner, min_size=1) | st.lists(inner, min_size=1, max_size=2),
    max_leaves=5,
)


@given(TREES, TREES, st.sampled_from(["data", "stringData"]))
def test_a_secrets_change_is_seen_and_none_of_its_values(old, new, field):
    before, after = (item("Secret", **{field: each}) for each in (old, new))
    after["metadata"]["annotations"] = before["metadata"]["annotations"] = {"last-applied": "hunter2"}
    assert bool(object_changes.between(before, after)) == (old != new)
    assert "hunter" not in str([object_changes.between(before, after), object_changes.between(None, after)])


def test_an_unreachable_worker_is_pending():
    assert plan(w.dead(w.cluster(), "w1"), "cluster").pending == ["w1: skipped, since it could not be read"]


def test_a_batch_of_serial_is_not_called_a_limit():
    world = replace(w.limited(w.cluster(), "cp1"), scope="this batch of `serial`")
    assert "`serial`" in shown(world) and "--limit" not in shown(world)


def test_one_machine_under_two_names_is_called_that():
    world = w.new("cp1", "w1")
    said = w.refusal(plan(w.with_host(world, replace(w.host(world, "w1"), alias="w2")), "cluster"))
    assert "w1 and w2 are one machine" in said and "kubeadm_node_name" not in said


def labelled(workers):
    world = w.cluster(3, workers)
    hosts = [replace(host, intent=replace(host.intent, labels={"team": host.alias[0]})) for host in world.hosts]
    return replace(world, hosts=tuple(hosts))


def test_a_label_that_many_nodes_get_is_one_line():
    assert "w2, w3 and w4, 1 at a time: set labels and taints\n       + Node label team: w" in shown(labelled(4))
    assert len(shown(labelled(20)).splitlines()) == len(shown(labelled(60)).splitlines())
    assert all(re.search(rf"\bw{n}\b", shown(labelled(20), in_full=True)) for n in (1, 9, 20))


def test_nodes_share_the_steps_that_are_alike_and_keep_those_that_differ():
    text = shown(w.cluster(3, 12, remove=tuple(f"w{n}" for n in range(1, 11))))
    assert text.count(": drain") == text.count(" is removed") == 2, "one node goes alone, and then the others"
    assert all(f"- machine w{n}\n" in text for n in range(1, 11))


def test_the_data_hides_all_lines_of_a_private_key():
    lines = ("+-----BEGIN PRIVATE KEY-----", "+MIIbody", "+-----END PRIVATE KEY-----", "+after")
    result = Plan()
    result.add(Step("cp1", None, title="a", diff=lines))
    assert as_data(result)["steps"][0]["diff"] == ["+[redacted]", "+after"]
