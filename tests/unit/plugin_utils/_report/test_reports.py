"""What status says, and what adopt writes."""

from dataclasses import replace

import yaml
from ansible_collections.ballast.kubeadm.plugins.module_utils._actions.action import plain
from ansible_collections.ballast.kubeadm.plugins.module_utils._schema.host import Schedule
from ansible_collections.ballast.kubeadm.plugins.plugin_utils._report import adoption, status, variable_files

from tests.unit.plugin_utils._plan import worlds as w


def adopted(world):
    found = adoption.describe_cluster(world)
    return variable_files.render(found), found.warnings


def test_a_healthy_cluster_has_no_problems_and_shows_what_is_pending_and_edited():
    found = status.assess(w.edited(w.cluster(cluster_configuration=w.flags(v="2")), "cp2", "kube-scheduler", x="1"))
    assert (found["problems"], found["tolerates_failures"], found["cluster"]) == ([], 1, "kubernetes-abababab")
    assert found["nodes"][1]["drift"] == ["kube-scheduler --x"]
    assert "cp2: restart kube-apiserver" in status.describe(found)


def test_a_dead_member_an_orphan_and_the_locks_holder_are_reported():
    world = w.dead(w.cluster(5), "cp1")
    world = w.with_view(
        world, lease={"holder": "nightly"}, etcd=[*world.view.etcd, w.etcd_member("cp9", healthy=False)]
    )
    found = status.assess(world)
    assert (found["lock"], found["tolerates_failures"], found["orphans"]) == ("nightly", 0, ["etcd member cp9"])
    assert {"cp1: it is unreachable", "Node cp1 is not Ready.", "etcd member cp1 is unhealthy."} < set(
        found["problems"]
    )


def test_without_an_api_nothing_is_taken_for_healthy():
    found = status.assess(w.without_api(w.cluster()))
    assert found["tolerates_failures"] is None
    assert {node["state"] for node in found["nodes"]} == {"unknown"}
    assert "No API server answers." in status.describe(found)


def test_adoption_writes_only_what_differs_and_a_shared_edit_once():
    world = w.cluster(
        stored={**w.flags(v="2"), "clusterName": "kubernetes", "networking": {"dnsDomain": "cluster.local"}}
    )
    for alias in ("cp1", "cp2", "cp3"):
        world = w.edited(world, alias, "kube-scheduler", profiling="false")
    files = {name: yaml.safe_load(text) for name, text in adopted(world)[0].items()}
    assert files["group_vars/all/kubeadm.yml"] == {
        "kubeadm_version": "1.33.4",
        "kubeadm_cluster_configuration": {**w.flags(v="2"), "controlPlaneEndpoint": w.ENDPOINT},
    }
    assert files["group_vars/kube_control_plane/kubeadm.yml"]["kubeadm_patches"] == [
        {"target": "kube-scheduler", "type": "flags", "patch": {"profiling": "false"}}
    ]


def test_adoption_writes_no_secret_and_no_template():
    stored = w.flags(client_secret="hunter2", webhook="https://me:hunter2@example.org", prefix="{{ 6 * 7 }}")
    files, warnings = adopted(w.edited(w.cluster(stored=stored), "cp1", "etcd", auth_token="hunter2"))
    assert "hunter2" not in "".join([*files.values(), *warnings])
    assert len(warnings) == 3
    assert "prefix: !unsafe '{{ 6 * 7 }}'" in files["group_vars/all/kubeadm.yml"]
    assert "kubeadm_on_drift: keep" in files["group_vars/all/kubeadm.yml"]


def test_a_kubelet_that_something_else_points_at_kubesprays_file_is_neither_adopted_nor_changed():
    flags = {"config": {"value": "/etc/kubernetes/kubelet-config.yaml", "source": "kubelet.env", "late": False}}
    world = w.with_facts(w.cluster(cluster_configuration=w.flags(v="2")), "w1", foreign_kubelet_flags=flags)
    assert "w1 has Kubespray's layout" in adoption.describe_cluster(world).refusals[0]
    assert "w1 has Kubespray's layout" in status.assess(world)["refusals"][0]


def test_a_cluster_with_etcd_hosts_is_not_described_as_if_its_etcd_were_the_users():
    assert "dedicated etcd hosts" in adoption.describe_cluster(w.with_etcd_hosts(w.cluster())).refusals[0]


def test_a_default_that_changes_another_once_it_is_spelt_out_is_adopted_as_written():
    world = w.cluster(1, 0)
    components = w.host(world, "cp1").facts.components
    kubelet = replace(components["kubelet"], live={"nodeStatusUpdateFrequency": "10s"})

    found = adoption.describe_cluster(w.with_facts(world, "cp1", components={**components, "kubelet": kubelet}))

    assert [patch["patch"] for patch in found.by_host["cp1"]["patches"]] == [kubelet.live]


def test_no_problems_is_said_only_where_cluster_has_nothing_to_do_and_would_not_refuse():
    deleted = w.with_manifests(w.cluster(manifests="a"), changes=[{"object": "Role a", "new": True, "fields": []}])
    by_hand = w.edited(
        w.cluster(stored=w.flags(a="1"), cluster_configuration=w.flags(a="1")), "cp1", "kube-apiserver", a="2"
    )
    refused = w.cluster(remove=("w1",), rejoin=("w1",))
    assert "No problems." in status.describe(status.assess(w.cluster()))
    for world in (deleted, by_hand, refused):
        found = status.assess(world)
        assert found["problems"] == [] and "No problems" not in status.describe(found)


def test_a_cordon_that_a_cancelled_run_left_is_a_problem():
    world = w.cluster()
    world = w.with_view(world, nodes={**world.view.nodes, "w1": replace(world.view.nodes["w1"], cordoned_by_us=True)})
    assert "w1 is still cordoned" in status.assess(world)["problems"][0]
    assert status.assess(w.with_facts(world, "cp1", claim={"holder": "a run"}))["problems"] == []


def test_adoption_knows_a_secret_by_its_name_wherever_it_stands():
    environment = {"extraEnvs": {"KMS_PASSPHRASE": {"value": "hunter2"}, "DB_PASS": {"value": "hunter2"}}}
    files, warnings = adopted(w.cluster(1, 0, stored={"apiServer": environment}))
    assert "hunter2" not in str(files) and len(warnings) == 2


def test_a_timer_that_has_never_fired_is_no_reason_to_say_all_is_well():
    schedule = Schedule()
    timer = {"schedule": plain(schedule), "is_set": True, "age": None, "newest": None, "problem": ""}
    world = w.with_intent(w.with_facts(w.cluster(), "cp1", backups=timer), "cp1", backup_schedule=schedule)
    assert status.describe(status.assess(world)).endswith(
        "The cluster is healthy, but a timer has taken no backup yet."
    )
    assert "No problems." in status.describe(status.assess(w.with_facts(world, "cp1", backups={**timer, "age": 60})))
