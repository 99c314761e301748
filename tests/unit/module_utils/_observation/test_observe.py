"""What a host reports, and what kubeadm is asked to render for it."""

import json
import os
from dataclasses import asdict, replace

import pytest
from ansible_collections.ballast.kubeadm.plugins.module_utils._base import layout
from ansible_collections.ballast.kubeadm.plugins.module_utils._base.errors import BallastError
from ansible_collections.ballast.kubeadm.plugins.module_utils._base.versions import Version
from ansible_collections.ballast.kubeadm.plugins.module_utils._host import installed, record, transaction
from ansible_collections.ballast.kubeadm.plugins.module_utils._kubeadm import render
from ansible_collections.ballast.kubeadm.plugins.module_utils._observation import host as observe
from ansible_collections.ballast.kubeadm.plugins.module_utils._observation import renderings as observed_renderings
from ansible_collections.ballast.kubeadm.plugins.module_utils._packages import staging
from ansible_collections.ballast.kubeadm.plugins.module_utils._pki import keyrings
from ansible_collections.ballast.kubeadm.plugins.module_utils._proofs import read_only
from ansible_collections.ballast.kubeadm.plugins.module_utils._schema.host import HostReport
from ansible_collections.ballast.kubeadm.plugins.module_utils._schema.parsing import parse
from ansible_collections.ballast.kubeadm.plugins.modules import node_info

from tests.unit.module_utils.simulation import ADDRESS, API, ETCD, VERSION, failed, pem, recipe

ENCRYPTION = (
    "resources: [{resources: [secrets], providers: [{aescbc: {keys: [{name: a, secret: hunter2}]}}, identity: ]}]"
)


@pytest.fixture
def host(control_plane):
    links = [
        {"ifname": "eth0", "addr_info": [{"local": ADDRESS, "prefixlen": 24}]},
        {"ifname": "cni0", "addr_info": [{"local": "10.0.0.1", "prefixlen": 24}]},
    ]
    control_plane.answers["ip -json"] = json.dumps(links)
    control_plane.put(f"/proc/{control_plane.state.units['kubelet']}/exe", f"kubelet v{VERSION}")
    return control_plane


def renderings(goal, target=VERSION):
    return observed_renderings.of(observe.observe({}), goal, recipe(), Version.parse(target))


def test_a_node_that_cannot_read_itself_does_not_pass_for_proved(worker):
    worker.state.api_status = 503
    assert "Services and DNS were not tried" in read_only.on_this_host(serves_api=False)["node"]


def test_a_blank_host_without_iproute_can_be_observed(node):
    node.answers.update({"ip -json": failed(), "hostname": f"{ADDRESS} \n"})
    found = observe.observe({})
    assert (found.addresses, found.ca, found.api_ready, found.containerd) == (
        {ADDRESS: ""},
        "",
        False,
        None,
    )
    assert node.files() == {}


@pytest.mark.parametrize(("kind", "asked"), [("node", "install"), ("host", "upgrade")])
def test_a_blank_host_asks_the_mirrors_about_installing_and_a_member_about_upgrading(request, monkeypatch, kind, asked):
    request.getfixturevalue(kind).answers["ip -json"] = "[]"
    monkeypatch.setattr(staging, "survey_newcomer", lambda _source, version: ("install", str(version)))
    monkeypatch.setattr(staging, "survey", lambda _source, target, **_terms: ("upgrade", str(target)))
    source = {"method": "binaries", "binaries_url": "", "packages_url": ""}
    options = {
        **{name: option.get("default") for name, option in node_info.OPTIONS.items()},
        "version": VERSION,
        "install": {"source": source, "version": VERSION},
        "upgrade": {"source": source, "since_minor": 33, "known": [], "repository": "", "registry_mirrors": {}},
    }
    assert observe.report(options).mirror == (asked, VERSION)


def test_observing_changes_nothing_and_returns_no_secret(host):
    secret = str(host.put("/etc/secret", "hunter2"))
    record.update(files={secret: {"secret": True}})
    before = host.outcome()
    found = observe.observe({secret: False})
    assert parse(HostReport, json.loads(json.dumps(asdict(found)))) == found
    assert not any(text in json.dumps(asdict(found)) for text in ("hunter2", "PRIVATE KEY", "the CA's key"))
    assert (found.api_ready, found.etcd_ready, found.ca_keys) == (True, True, ["ca"])
    assert found.addresses == {f"{ADDRESS}/24": "eth0"}
    assert (host.outcome(), host.events) == (before, [])


def test_an_interrupted_change_is_reported_as_not_made(host):
    path = layout.manifest_path(API)
    transaction.begin([path], [API])
    host.put(path, "half made")
    found = observe.observe({})
    assert (found.configs[API], found.pending_restarts) == (host.manifest(API), [API])


def test_the_kubelets_version_is_that_of_its_process(host):
    host.install("kubelet", version="1.35.0")
    found = observe.observe({})
    assert (found.kubelet_version, found.programs["kubelet"]) == (VERSION, "1.35.0")


def test_a_backup_copy_of_a_manifest_is_reported_since_the_kubelet_loads_it(host):
    copy = host.put("/etc/kubernetes/manifests/etcd.yaml.bak", "metadata:\n  name: etcd\n")
    host.put("/etc/kubernetes/manifests/.hidden", "")
    assert {path: each.pod for path, each in observe.observe({}).other_manifests.items()} == {str(copy): "etcd"}


@pytest.mark.parametrize(("text", "message"), [('{"format": 2}', "Upgrade the collection"), ("{", "is damaged")])
def test_a_record_that_cannot_be_understood_is_refused(node, text, message):
    node.put(record.PATH, text)
    with pytest.raises(BallastError, match=message):
        observe.observe({})


def test_components_are_rendered_at_the_version_that_they_run_and_to_one_side(host):
    before = host.outcome()
    found = renderings(recipe("1.35.0", apiServer={"a": "1"}), "1.35.0")
    assert (found.goal[API], found.base) == (host.manifest(API, a="1"), {API: host.manifest(API)})
    assert host.outcome() == before


def test_after_a_killed_upgrade_the_old_files_are_rendered_by_the_old_kubeadm(host):
    path = host.which("kubeadm")
    transaction.begin([path], [API])
    host.install("kubeadm", version="1.35.0")
    renderings(recipe("1.35.0"), "1.35.0")
    assert {line.split()[0] for line in host.ran("init phase")} == {transaction.settled(path)} != {path}


def test_a_member_keeps_its_founding_flags(host):
    host.run_with(ETCD, **{"initial-cluster": "cp1=a,cp2=b"})
    assert "--initial-cluster=cp1=a,cp2=b" in renderings(recipe()).goal[ETCD]


def test_a_kubelet_setting_that_kubeadm_would_drop_is_an_error_at_the_target_version(host):
    def warns(argv, **options):
        host.answer(argv, **options)
        return failed('unknown field "maxPod"', code=0)

    host.answers["kubelet-start"] = warns
    assert "has no setting `maxPod`" in renderings(recipe(kubelet={"maxPod": 1})).problem
    assert renderings(recipe(kubelet={"maxPod": 1}), "1.35.0").goal


def test_keys_are_reported_as_fingerprints(host):
    keys, public = str(host.put("/etc/keys.yaml", ENCRYPTION)), str(host.put("/etc/sa.pub", pem(b"a", "PUBLIC KEY")))
    goal = recipe(apiServer={"encryption-provider-config": keys, "service-account-key-file": public})
    assert renderings(goal).keys == {
        keys: {"secrets": [f"aescbc a#{keyrings.fingerprint(b'hunter2')}", "identity"]},
        public: [keyrings.fingerprint(b"a")],
    }
    assert keyrings.encryption_keyring(ENCRYPTION.replace("keys:", "key:")) is None


def test_a_kept_edit_becomes_a_patch_and_only_our_own_stale_patches_go(host):
    stale, theirs = (host.put(f"{layout.PATCH_DIR}/{name}", "") for name in ("etcd000+merge.json", "etcd.yaml"))
    renderer = render.Renderer(replace(recipe(), edits={API: {"flags": {"v": "2"}}}), installed.identity())
    files = {os.path.basename(path): each for path, each in render.store_patches(renderer.patch_files([API])).items()}
    assert (files[stale.name], theirs.name in files) == (None, False)
    assert json.loads(files[f"{API}999+json.json"].data) == [
        {"op": "add", "path": "/spec/containers/0/command/-", "value": "--v=2"}
    ]
