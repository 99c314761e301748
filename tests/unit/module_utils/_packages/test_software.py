"""Downloads, packages, staging and images."""

import hashlib

import pytest
from ansible_collections.ballast.kubeadm.plugins.module_utils._base import layout
from ansible_collections.ballast.kubeadm.plugins.module_utils._base.errors import BallastError
from ansible_collections.ballast.kubeadm.plugins.module_utils._base.versions import Version
from ansible_collections.ballast.kubeadm.plugins.module_utils._packages import downloads, packages, software, staging
from ansible_collections.ballast.kubeadm.plugins.module_utils._schema.host import Release

from tests.unit.module_utils.simulation import quiet, recipe

NEW = Version(1, 35, 0)
STAGED = "/var/lib/ballast/staged/1.35.0"
DEBS = "/core:/stable:/v1.35/deb"


def publish(mirror, *names):
    for name in names:
        path, program = downloads.binary_url("", NEW, name), f"{name} v{NEW}".encode()
        mirror.pages.update({path: program, f"{path}.sha256": hashlib.sha256(program).hexdigest().encode()})


def source(mirror, method="binaries"):
    return software.Source(method, mirror.url, mirror.url)


def test_a_failing_mirror_is_asked_again_but_a_missing_file_is_not(mirror):
    mirror.pages["/flaky"] = [503, 503, b"text"]
    assert downloads.fetch(f"{mirror.url}/flaky") == b"text"
    with pytest.raises(downloads.Missing):
        downloads.fetch(f"{mirror.url}/absent")
    assert mirror.asked.count("/absent") == 1


def test_a_mirrors_password_is_in_no_message(mirror):
    mirror.pages["/broken"] = 500
    for path in ("/broken", "/absent"):
        with pytest.raises(BallastError, match=path) as failure:
            downloads.fetch(mirror.url.replace("//", "//me:hunter2@") + path, patience=0)
        assert "hunter2" not in str(failure.value)


def test_a_program_that_fails_its_checksum_replaces_nothing(node, mirror):
    mirror.pages.update({"/tool": b"tampered", "/tool.sha256": b"0123"})
    with pytest.raises(BallastError, match="does not match its checksum"):
        downloads.fetch_program(f"{mirror.url}/tool", str(node.put("/bin/tool", "old")))
    assert node.files() == {"/bin/tool": "old"}


def test_a_staging_that_broke_off_does_not_count_as_complete(node, mirror):
    publish(mirror, "kubeadm", "kubectl")
    with pytest.raises(downloads.Missing):
        source(mirror).stage(NEW)
    publish(mirror, "kubelet")
    assert [source(mirror).stage(NEW) for _run in range(2)] == [True, False]
    assert node.files() == {f"{STAGED}/{name}": f"{name} v1.35.0" for name in layout.BINARIES}


def test_plain_binaries_get_a_unit_and_start_nothing(node, mirror):
    publish(mirror, *layout.BINARIES)
    source(mirror).install(NEW)
    assert software.versions() == dict.fromkeys(layout.BINARIES, NEW)
    assert software.method_in_use() == "binaries"
    assert f"ExecStart={node.path('/usr/local/bin/kubelet')} " in node.read("/etc/systemd/system/kubelet.service")
    assert node.events == []


def test_staging_installs_nothing_and_a_worker_pulls_only_its_own_images(worker, mirror):
    publish(mirror, *layout.BINARIES)
    worker.answers["images list --quiet"] = "registry.example/pause:v1"
    assert staging.stage(source(mirror), [recipe("1.35.0")], control_plane=False, progress=quiet)
    assert [line.split()[-1] for line in worker.ran("images pull")] == ["registry.example/kube-proxy:v1"]
    assert worker.read("/usr/bin/kubelet") == "kubelet v1.34.3"


def test_a_survey_calls_an_image_missing_only_if_every_mirror_denies_it(node, mirror):
    publish(mirror, "kubelet")
    mirror.pages.update({"/stable-1.34.txt": b"v1.34.9\n", "/b/v2/kube-apiserver/manifests/v1.35.0": 401})
    mirror.pages.update({f"/a/v2/{name}/manifests/v1.35.0": b"" for name in layout.STATIC_PODS[2:]})
    mirrors = {"registry.example": [f"{mirror.url}/a", f"{mirror.url}/b"]}
    mirror.pages["/b/v2/etcd/manifests/3.6.11-0"] = b""
    repositories = dict.fromkeys(("repository", "etcd_repository"), "registry.example")
    found = staging.survey(
        source(mirror), since_minor=33, target=NEW, known=[], registry_mirrors=mirrors, **repositories
    )
    assert found.missing_etcd == {"3.5.32-0": "registry.example/etcd:3.5.32-0"}
    assert found.newest == {"1.34": "1.34.9"}
    assert found.releases["1.34.9"].programs is False
    assert found.releases["1.35.0"] == Release(programs=True, missing_images=["registry.example/kube-proxy:v1.35.0"])


@pytest.mark.parametrize(
    ("index", "offered"),
    [(b"\nVersion: 1.35.0-1.1", True), (b"\nVersion: 1.35.01-1.1", False), (404, False), (500, None)],
)
def test_a_repository_that_cannot_say_is_not_taken_for_one_without_the_version(node, mirror, index, offered):
    node.install("apt-get")
    mirror.pages[f"{DEBS}/Packages"] = index
    assert source(mirror, "packages").offers(NEW) is offered


def test_apt_finishes_an_interrupted_dpkg_then_installs_the_staged_files_and_holds_them(node, mirror):
    node.install("apt-get")
    mirror.pages[f"{DEBS}/Release.key"] = b"key"
    node.put("/var/lib/dpkg/updates/0001", "")
    node.put("/etc/apt/sources.list.d/kubernetes.list", "theirs")
    package = node.put(f"{STAGED}/kubelet.deb", "")
    node.answers["--reinstall"] = lambda _argv, **_options: node.install(*layout.BINARIES, version=NEW)
    source(mirror, "packages").install(NEW)
    assert [(argv[0], argv[-1]) for argv in node.commands[1:5]] == [
        ("apt-get", "update"),
        ("dpkg", "--force-confold"),
        ("apt-get", str(package)),
        ("apt-mark", "kubectl"),
    ]
    assert list(node.files(layout.ORIGINALS_DIR).values()) == ["theirs"]


def test_an_install_that_leaves_another_version_on_the_path_fails(node, mirror):
    node.install("dnf", "kubeadm", "kubelet", version=NEW)
    node.put("/usr/local/bin/kubelet", "kubelet v1.30.0")
    mirror.pages["/core:/stable:/v1.35/rpm/repodata/repomd.xml.key"] = b"key"
    with pytest.raises(BallastError, match=r"kubelet is 1\.30\.0 and kubectl is missing"):
        source(mirror, "packages").install(NEW)
    assert "gpgcheck=1" in node.read("/etc/yum.repos.d/kubernetes.repo")


def test_a_package_manager_is_needed_only_for_what_is_missing(node):
    node.install("haproxy")
    assert not packages.ensure_program("haproxy")
    with pytest.raises(BallastError, match="neither apt nor dnf"):
        packages.ensure_program("keepalived")
