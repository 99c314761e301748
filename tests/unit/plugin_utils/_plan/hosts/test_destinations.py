"""What an entry of kubeadm_files may replace, and what a diff shows of it."""

import pytest
from ansible_collections.ballast.kubeadm.plugins.plugin_utils._intent.files import read_files
from ansible_collections.ballast.kubeadm.plugins.plugin_utils._intent.variables import Variables
from ansible_collections.ballast.kubeadm.plugins.plugin_utils._plan.planner import plan
from ansible_collections.ballast.kubeadm.plugins.plugin_utils._plan.report import describe

from tests.unit.plugin_utils._plan import worlds as w

PKI = "/etc/kubernetes/pki"
OTHER = {"digest": "other", "mode": 0o600, "text": None}


def read(*entries):
    variables = Variables({"kubeadm_files": list(entries)})
    return tuple(file for file, _data in read_files(variables, None)), " ".join(variables.problems)


def giving(world, dest, content="x", **facts):
    files, problems = read({"dest": dest, "content": content})
    assert problems == ""
    return w.with_facts(w.with_intent(world, "cp1", files=files), "cp1", **facts)


@pytest.mark.parametrize(
    ("dest", "reason"),
    [
        ("/opt/data/", "names a folder"),
        ("/opt/data/.", "names a folder"),
        ("/", "names a folder"),
        (PKI, "is a folder"),
        ("/etc/kubernetes/manifests", "is a folder"),
        ("/var/lib", "is a folder"),
        ("/var/lib/etcd/member/snap/db", "etcd's data"),
        ("//var/lib/ballast/record.json", "written by kubeadm or this collection"),
        ("/opt/../usr/bin/kubelet", "written by kubeadm or this collection"),
        ("/etc/containerd/config.toml", "kubeadm_containerd_configuration"),
        ("/etc/a\0b", "absolute path"),
    ],
)
def test_a_dest_that_is_wrong_on_any_host_is_refused(dest, reason):
    assert reason in read({"dest": dest, "content": "x"})[1]


def test_one_dest_cannot_be_the_folder_of_another():
    assert "inside it" in read({"dest": "/opt/a", "content": "x"}, {"dest": "/opt/a/b", "content": "x"})[1]


@pytest.mark.parametrize("dest", [f"{PKI}/ca.key", f"{PKI}/etcd/ca.crt", f"{PKI}/sa.key", "/etc/kubernetes/admin.conf"])
def test_a_credential_is_not_replaced_but_may_be_supplied_to_a_new_cluster(dest):
    assert "differs from the key" in w.refusal(plan(giving(w.cluster(), dest, files={dest: OTHER}), "cluster"))
    assert plan(giving(w.new("cp1"), dest), "cluster").waves


def test_a_certificate_of_an_external_ca_may_be_replaced():
    dest = f"{PKI}/apiserver.crt"
    assert w.outline(plan(giving(w.cluster(), dest, files={dest: OTHER}, ca_keys=[]), "cluster")) == [
        "cp1: write files"
    ]


def test_the_configured_data_folder_is_etcds_too():
    world = w.cluster(stored={"etcd": {"local": {"dataDir": "/data"}}})
    assert "etcd's data" in w.refusal(plan(giving(world, "/data/member/wal/0.wal"), "cluster"))


@pytest.mark.parametrize("world", [w.cluster(), w.new("cp1")], ids=["a member", "a new host"])
@pytest.mark.parametrize(
    ("place", "reason"),
    [({"obstacle": "is a folder"}, "is a folder"), ({"aliases": ["/var/lib/etcd/x"]}, "etcd's data")],
)
def test_what_the_host_has_at_that_path_is_judged(world, place, reason):
    assert reason in w.refusal(plan(giving(world, "/opt/data", places={"/opt/data": place}), "cluster"))


@pytest.mark.parametrize(
    "content",
    [
        "kind: EncryptionConfiguration\nresources: [{resources: [secrets], provider: [{a: {keys: [{s: c2VjcmV0}]}}]}]",
        "resorces: [{providers: [{aescbd: {keys: [{name: a, secret: c2VjcmV0}]}}]}]",
        "users: [{user: {client-key-data: c2VjcmV0}}]",
    ],
)
def test_keys_are_secret_in_a_file_with_a_typo_too(content):
    result = plan(giving(w.cluster(), "/etc/keys.yaml", content), "cluster")
    assert "c2VjcmV0" not in describe(result, "", with_diff=True)
    assert result.steps[0].action.files[0].mode == 0o600


def test_a_diff_hides_a_value_whose_name_says_that_it_is_secret():
    shown = describe(
        plan(giving(w.cluster(), "/etc/a.conf", "user: me\n  token: abc\n"), "cluster"), "", with_diff=True
    )
    assert "+user: me" in shown and "+  token: [hidden]" in shown


def test_an_encryption_configuration_without_providers_is_refused():
    world = w.cluster(cluster_configuration=w.flags(encryption_provider_config="/keys"))
    for alias in ("cp1", "cp2", "cp3"):
        files, _problems = read({"dest": "/keys", "content": "resources: [{resources: [secrets], providers: []}]"})
        world = w.with_intent(world, alias, files=files)
    assert "not valid" in w.refusal(plan(world, "cluster"))


@pytest.mark.parametrize(("stated", "mode"), [({}, 0o600), ({"mode": "0644"}, 0o644)])
def test_a_private_file_that_is_taken_over_stays_private_and_its_old_text_unseen(stated, mode):
    entry = {"dest": "/etc/tokens.csv", "content": "new,bot,1\n", **stated}
    ((file, _data),) = read_files(Variables({"kubeadm_files": [entry]}), None)
    live = {"digest": "other", "mode": 0o600, "text": "old-token,bot,1\n"}
    world = w.with_facts(w.with_intent(w.cluster(1, 0), "cp1", files=(file,)), "cp1", files={file.dest: live})
    (step,) = plan(world, "cluster").steps
    assert [each.mode for each in step.action.files] == [mode] and "old-token" not in str(step.diff)
    assert ("~ /etc/tokens.csv: mode 0600 -> 0644" in step.diff) == bool(stated)
