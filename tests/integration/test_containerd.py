"""Real containerd 1.7 and 2, with real registries on loopback.

Each daemon has its own root and socket, and namespaces with an empty /run, read-only cgroups and no name server.
"""

import hashlib
import json
import os
import shlex
import socket
import subprocess
import threading
import time
import tomllib
from contextlib import contextmanager
from functools import partial
from http.server import ThreadingHTTPServer
from types import SimpleNamespace

import pytest
from ansible_collections.ballast.kubeadm.plugins.module_utils._base import layout
from ansible_collections.ballast.kubeadm.plugins.module_utils._base.errors import BallastError
from ansible_collections.ballast.kubeadm.plugins.module_utils._base.trees import dig, flatten, nest
from ansible_collections.ballast.kubeadm.plugins.module_utils._base.versions import Version, runc_for
from ansible_collections.ballast.kubeadm.plugins.module_utils._config.identity import Identity
from ansible_collections.ballast.kubeadm.plugins.module_utils._config.merge import merge_patch
from ansible_collections.ballast.kubeadm.plugins.module_utils._config.toml import dump_toml
from ansible_collections.ballast.kubeadm.plugins.module_utils._host import system, transaction
from ansible_collections.ballast.kubeadm.plugins.module_utils._packages import staging
from ansible_collections.ballast.kubeadm.plugins.module_utils._proofs.runtime import Handlers, Pulls
from ansible_collections.ballast.kubeadm.plugins.module_utils._runtime import cri, images, meaning, names, sandboxes
from ansible_collections.ballast.kubeadm.plugins.module_utils._runtime.programs import Programs
from ansible_collections.ballast.kubeadm.plugins.plugin_utils._intent.host import HostIntent
from ansible_collections.ballast.kubeadm.plugins.plugin_utils._intent.registries import Registry
from ansible_collections.ballast.kubeadm.plugins.plugin_utils._plan.hosts import registries, runtime

from lab import debian, registry, runtimes
from lab import images as lab_images
from tests.integration.control_plane import free_port
from tests.integration.debian import Quiet
from tests.unit.plugin_utils._plan import worlds as w

OLD_SUITE, NEW_SUITE = runtimes.SUITES
OLD, RUNTIME, IMAGES = names.OLD, names.RUNTIME, names.IMAGES
PAUSE = "pause:1"
ISOLATED = (
    "mount --bind /dev/null /etc/resolv.conf && mount -t tmpfs tmpfs /run && "
    "for each in $(findmnt -rno TARGET -t cgroup,cgroup2); do "
    'mount -o remount,bind,ro "$each" || exit; done && exec "$@"'
)
WITHOUT_CGROUP = (
    """case "$*" in *" create "*) sed -i 's/"cgroupsPath":"[^"]*",//; s/,"cpu":{[^}]*}//' config.json; esac"""
)


def program(suite):
    return str(runtimes.programs(suite) / "containerd")


def host_with(suite, config="version = 2", **intent):
    found = w.blank("w1", containerd={"version": runtimes.version(suite), "config": config})
    return HostIntent(**intent), found.facts


def setting(*path_and_value):
    return nest([(path_and_value[:-1], path_and_value[-1])])


def objection(suite, wanted, config="version = 2"):
    host = host_with(suite, config, containerd=wanted)
    return meaning.objection(
        program(suite), runtime.founding_config(*host, "systemd")[0], runtime.owned_settings(*host)
    )


# What a configuration means


@pytest.mark.parametrize(
    ("suite", "file_version"), [(OLD_SUITE, 2), (NEW_SUITE, 2), (NEW_SUITE, 3)], ids=["1.7", "2-old-file", "2"]
)
def test_every_setting_has_the_same_effect_under_both_names(suite, file_version):
    def printed(each):
        return flatten(tomllib.loads(subprocess.check_output([program(each), "config", "default"], text=True)))

    def other(value):
        return (not value) if isinstance(value, bool) else value + 1 if isinstance(value, int) else "7m0s"

    known_to_2 = printed(NEW_SUITE)
    shared = {
        path: other(value)
        for path, value in printed(OLD_SUITE).items()
        if path[:2] == OLD and names.path_in(3, path) in known_to_2 and not isinstance(value, list)
        if path[-1] not in ("bin_dir", "runtime_type")
    }
    assert len(shared) > 50
    for wanted in (nest(shared.items()), names.translated(nest(shared.items()), 3)):
        host = host_with(suite, f"version = {file_version}", containerd=wanted)
        found = meaning.of(program(suite), runtime.founding_config(*host, "systemd")[0])
        in_force = {names.path_in(3, path): value for path, value in found.items()}
        assert {path: in_force[names.path_in(3, path)] for path in shared} == {
            path: str(value).lower() for path, value in shared.items()
        }


@pytest.mark.parametrize("suite", runtimes.SUITES)
def test_settings_under_the_new_names_erase_none_of_ours(suite):
    wanted = merge_patch(
        setting(*RUNTIME, "containerd", "runtimes", "gpu", "options", "BinaryName", "crun"),
        setting(*IMAGES, "registry", "configs", "a.example", "auth", "username", "me"),
    )
    host = host_with(suite, containerd=wanted, registry_mirrors={"docker.io": ["https://a.example"]})
    found = meaning.of(program(suite), runtime.founding_config(*host, "systemd")[0])
    found = nest((names.path_in(3, path), value) for path, value in found.items())

    handlers = dig(found, *RUNTIME, "containerd", "runtimes")
    assert {name: each["options"]["SystemdCgroup"] for name, each in handlers.items()} == {
        "runc": "true",
        "gpu": "true",
    }
    assert dig(found, *IMAGES, "registry", "config_path") == layout.CONTAINERD_HOSTS_DIR
    assert dig(found, *IMAGES, "registry", "configs", "a.example", "auth", "username") == "me"
    assert objection(suite, wanted) == ""


@pytest.mark.parametrize(
    ("path", "value", "ignored_by"),
    [
        ((*OLD, "restrict_oom_score_adj"), True, ()),
        ((*OLD, "max_concurrent_downloads"), 3, ()),
        ((*OLD, "cni", "bin_dir"), "/a", ()),
        ((*RUNTIME, "cni", "bin_dirs"), ["/a"], ()),
        ((*OLD, "registry", "headers", "X-A"), ["b"], ()),
        (("plugins", "io.containerd.internal.v1.restart", "interval"), "10s", ()),
        (("plugins", "io.containerd.tracing.processor.v1.otlp", "endpoint"), "a", ()),
        (("timeouts", "io.containerd.timeout.shim.load"), "9s", ()),
        (("imports",), ["conf.d/*.toml"], ()),
        (("oom_scor",), 1, runtimes.SUITES),
        ((*OLD, "sandbox_imag"), "a", runtimes.SUITES),
        (("plugins", "io.containerd.no.v1.such", "a"), 1, runtimes.SUITES),
        ((*OLD, "containerd", "runtimes", "runc", "options", "BinryName"), "a", runtimes.SUITES),
        ((*OLD, "registry", "configs", "a", "tls", "ca_file"), "/a", [NEW_SUITE]),
        ((*IMAGES, "use_local_image_pull"), True, [OLD_SUITE]),
    ],
)
def test_a_key_is_refused_by_just_the_versions_that_would_ignore_it(path, value, ignored_by):
    said = {suite: objection(suite, setting(*path, value)) for suite in runtimes.SUITES}
    assert [suite for suite in said if said[suite]] == list(ignored_by)
    assert all("would ignore" in said[suite] and path[-1] in said[suite] for suite in ignored_by)


@pytest.mark.parametrize("suite", runtimes.SUITES)
def test_a_value_of_the_wrong_type_is_refused_and_someone_elses_stray_key_is_not(suite):
    assert "containerd rejects" in objection(suite, setting(*OLD, "max_concurrent_downloads", "many"))
    assert objection(suite, setting(*OLD, "enable_selinux", False), "version = 2\ntheirs = 1") == ""


def test_a_file_of_version_3_keeps_its_meaning_on_the_way_back_to_containerd_1():
    theirs = {
        "version": 3,
        **nest([((*IMAGES, "pinned_images", "sandbox"), "a/b:1"), ((*RUNTIME, "cni", "bin_dirs"), ["/opt/cni/bin"])]),
    }
    host = host_with(NEW_SUITE, dump_toml(theirs), containerd_version=Version.parse(runtimes.version(OLD_SUITE)))
    found = meaning.of(program(OLD_SUITE), runtime.member_config(*host, "systemd"))
    assert (found[*OLD, "sandbox_image"], found[*OLD, "cni", "bin_dir"]) == ("a/b:1", "/opt/cni/bin")


# The release's files


def test_a_release_is_staged_only_if_it_matches_its_digest_and_its_version(tmp_path, monkeypatch):
    version, runc = runtimes.version(NEW_SUITE), b"#!/bin/sh\n"  # Debian's needs a newer C library
    (archive,) = runtimes.containerd_release(NEW_SUITE).glob("*.tar.gz")
    digest = archive.with_name(f"{archive.name}.sha256sum").read_text().split()[0]
    for offered, listed in ((version, digest), ("2.1.1", digest), ("2.1.2", "0" * 64)):
        name = archive.name.replace(version, offered)
        (tmp_path / f"v{offered}").mkdir()
        (tmp_path / f"v{offered}" / name).symlink_to(archive)
        (tmp_path / f"v{offered}/{name}.sha256sum").write_text(f"{listed}  {name}\r\n")
    folder = tmp_path / runc_for(Version.parse(version)).tag
    folder.mkdir()
    (folder / f"runc.{debian.ARCH}").write_bytes(runc)
    rows = (runtimes.runc_release() / "runc.sha256sum").read_text().splitlines()[:-1]
    (folder / "runc.sha256sum").write_text(
        "\n".join([*rows, f"{hashlib.sha256(runc).hexdigest()}  runc.{debian.ARCH}"])
    )
    monkeypatch.setattr(layout, "STATE_DIR", str(tmp_path / "state"))
    monkeypatch.setenv("no_proxy", "*")

    with ThreadingHTTPServer(("127.0.0.1", 0), partial(Quiet, directory=tmp_path)) as server:
        threading.Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
        release = partial(Programs, containerd_url=(url := f"http://127.0.0.1:{server.server_port}"), runc_url=url)
        assert (release(version).missing(), release(version).stage(), release(version).stage()) == ([], True, False)
        assert release("2.1.3").missing() == [f"{url}/v2.1.3/{archive.name.replace(version, '2.1.3')}"]
        for offered, cause in (("2.1.1", f"is {version}"), ("2.1.2", "does not match its checksum")):
            with pytest.raises(BallastError, match=cause):
                release(offered).stage()
        server.shutdown()

    assert os.listdir(tmp_path / "state/staged") == [f"containerd-{version}"]
    assert meaning.objection(release(version).staged, {"version": 2}, []) == ""


# A running daemon


@contextmanager
def running(argv, log, is_up, **options):
    with log.open("w") as file:
        process = subprocess.Popen(argv, stdout=file, stderr=file, **options)
    try:
        deadline = time.monotonic() + 30
        while not is_up():
            assert process.poll() is None and time.monotonic() < deadline, log.read_text()[-3000:]
            time.sleep(0.05)
        yield
    finally:
        process.kill()
        process.wait()


def listens(port):
    with socket.socket() as client:
        return not client.connect_ex(("127.0.0.1", port))


@pytest.fixture(scope="module")
def served(tmp_path_factory):
    """An open registry, and one with TLS and a login that has the same image below a path."""
    folder = tmp_path_factory.mktemp("registries")
    ports = {"registry": free_port(), "private": free_port()}
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(registry, "HUB", "127.0.0.1")
        patch.setattr(registry, "PORTS", ports)
        (folder / "www").mkdir()
        registry.configure(folder)
    reference = next(each for each in lab_images.references("1.34.3") if "/pause:" in each)
    registry.publish(folder, f"any/{PAUSE}", lab_images.build(reference, "1.34.3"))

    def serve(name):
        argv = [*debian.launcher(), debian.unpacked() / "usr/bin/docker-registry", "serve", folder / f"{name}.yml"]
        return running(argv, folder / f"{name}.log", partial(listens, ports[name]), env={})

    with serve("registry"), serve("private"):
        other = ("-newkey", "ec", "-pkeyopt", "ec_paramgen_curve:P-256", "-nodes", "-keyout", folder / "other.key")
        yield SimpleNamespace(
            open=f"127.0.0.1:{ports['registry']}",
            private=f"127.0.0.1:{ports['private']}",
            ca=(folder / "www/ca.crt").read_text(),
            other_ca=subprocess.run(
                ["openssl", "req", "-x509", "-subj", "/CN=other", *other], capture_output=True, text=True, check=True
            ).stdout,
        )


class Daemon:
    def __init__(self, suite, folder, served):
        self.suite, self.folder, self.served = suite, folder, served
        self.node = Identity("w1", "", cri_socket=f"unix://{folder}/s")
        # runc does without cgroups only if it takes itself for no root, and if the pod asks for none.
        runc = [str(runtimes.portable_runc()), "--rootless=true"]
        (folder / "runc").write_text(f'#!/bin/sh\n{WITHOUT_CGROUP}\nexec {shlex.join(runc)} "$@"\n')
        (folder / "runc").chmod(0o755)

    def _base(self):
        fields = {
            ("version",): 2,
            ("root",): f"{self.folder}/root",
            ("state",): "/run/state",
            ("grpc", "address"): f"{self.folder}/s",
            ("disabled_plugins",): ["io.containerd.internal.v1.opt", "io.containerd.nri.v1.nri"],
            (*OLD, "cni", "bin_dir"): f"{self.folder}/cni",
            (*OLD, "cni", "conf_dir"): f"{self.folder}/cni",
            (*OLD, "containerd", "runtimes", "runc", "options", "BinaryName"): f"{self.folder}/runc",
            (*OLD, "sandbox_image"): f"{self.served.open}/{PAUSE}",
            (*OLD, "restrict_oom_score_adj"): True,
            (*OLD, "disable_apparmor"): True,
            (*OLD, "enable_cdi"): False,
        }
        return dump_toml({**nest(fields.items())})

    def write(self, **intent):
        """Write the files that the planner makes of this inventory."""
        self.intent, self.facts = host_with(self.suite, self._base(), **intent)
        system.remove_tree(layout.CONTAINERD_HOSTS_DIR)
        for file in registries.files(self.intent, self.facts):
            system.write(file.dest, file.text)
        config = runtime.member_config(self.intent, self.facts, "cgroupfs")
        config = merge_patch(
            config, setting(*OLD, "containerd", "runtimes", "runc", "runtime_type", meaning.RUNC_TYPES[0])
        )
        system.write(layout.CONTAINERD_CONFIG, dump_toml(config))

    def _answers(self):
        try:
            return cri.call(self.node.cri_socket, "RuntimeService/Version", {})
        except BallastError:
            return False

    def runs(self):
        private = ("unshare", "--mount", "--pid", "--kill-child", "--mount-proc", "sh", "-c", ISOLATED, "-")
        argv = [*private, program(self.suite), f"--config={layout.CONTAINERD_CONFIG}"]
        environment = {"PATH": f"{runtimes.programs(self.suite)}:/usr/sbin:/usr/bin"}
        return running(argv, self.folder / "log", self._answers, env=environment)

    def prove_pulls(self, *changed, in_use=()):
        facts = w.changed(self.facts, runtime={"images": {image.partition("/")[0]: image for image in in_use}})
        pulls, unproved = registries.pulls(SimpleNamespace(intent=self.intent, facts=facts), changed, [])
        assert pulls and not unproved
        proof = Pulls(self.node, pulls)
        proof.attempt()
        return proof.remarks


@pytest.fixture(params=runtimes.SUITES)
def daemon(request, served, tmp_path_factory, monkeypatch):
    folder = tmp_path_factory.mktemp("d")
    monkeypatch.setattr(layout, "CONTAINERD_CONFIG", f"{folder}/config.toml")
    monkeypatch.setattr(layout, "CONTAINERD_HOSTS_DIR", f"{folder}/certs.d")
    monkeypatch.setattr(images, "CONTAINERD_HOSTS_DIR", f"{folder}/certs.d")
    monkeypatch.setattr(transaction, "_JOURNAL", f"{folder}/journal.json")
    monkeypatch.setattr(system, "SEARCH_PATH", str(runtimes.programs(request.param)))
    monkeypatch.setenv("no_proxy", "*")
    return Daemon(request.param, folder, served)


def through_the_mirror(served, path=registry.PROJECT, **fields):
    login = {"ca": served.ca, "username": registry.USERNAME, "password": registry.PASSWORD}
    return {
        "registry_mirrors": {served.open: [f"https://{served.private}/{path}"]},
        "registries": {served.private: Registry(**login | fields)},
    }


def test_a_mirror_with_a_path_a_ca_and_a_login_serves_and_no_fallback_hides_a_wrong_ca_or_path(daemon, served):
    image = f"{served.open}/{PAUSE}"
    daemon.write(**through_the_mirror(served))
    with daemon.runs():
        assert daemon.prove_pulls(served.private, in_use=[image]) == []
        assert images.try_to_pull(daemon.node, f"{served.private}/{registry.PROJECT}/{PAUSE}")
        assert [name for name in images._present(daemon.node) if "invalid" in name] == []
        assert sorted(os.listdir(layout.CONTAINERD_HOSTS_DIR)) == sorted([served.open, served.private])

        daemon.write(**through_the_mirror(served, f"v2/{registry.PROJECT}", test_image=image))
        assert daemon.prove_pulls(served.open) == []
        daemon.write(**through_the_mirror(served, ca=served.other_ca))
        with pytest.raises(BallastError, match="x509"):
            daemon.prove_pulls(served.private, in_use=[image])
        daemon.write(**through_the_mirror(served, "other", test_image=image))
        with pytest.raises(BallastError, match=r"does not serve .*not found"):
            daemon.prove_pulls(served.open)
        daemon.write(**through_the_mirror(served, "other"))
        assert "So that is unproved" in daemon.prove_pulls(served.open, in_use=[image])[0]


def test_a_mirror_with_no_login_is_proved_and_one_that_is_down_is_not(daemon, served):
    """With no login, containerd 2 pulls through its transfer service."""
    source = f"127.0.0.1:{free_port()}"
    daemon.write(registry_mirrors={source: [f"http://{served.open}"]})
    with daemon.runs():
        assert daemon.prove_pulls(source, in_use=[f"{source}/{PAUSE}"]) == []
        daemon.write(registry_mirrors={served.open: [f"http://{source}"]})
        with pytest.raises(BallastError, match="connection refused"):
            daemon.prove_pulls(served.open, in_use=[f"{served.open}/{PAUSE}"])
        daemon.write(**through_the_mirror(served, username="", password=""))
        assert "So that is unproved" in daemon.prove_pulls(served.open, in_use=[f"{served.open}/{PAUSE}"])[0]


def test_a_wrong_password_fails_though_the_image_is_here_and_the_registry_itself_serves(daemon, served):
    image, direct = f"{served.open}/{PAUSE}", f"{served.private}/{registry.PROJECT}/{PAUSE}"
    daemon.write(**through_the_mirror(served, password="wrong-word"))
    with daemon.runs():
        cri.pull(daemon.node.cri_socket, image)
        for in_use in (image, direct):
            with pytest.raises(BallastError, match=r"401|authorization failed") as failure:
                daemon.prove_pulls(served.private, in_use=[in_use])
            assert "wrong-word" not in str(failure.value)


def test_the_check_of_a_mirror_before_an_upgrade_uses_its_path_ca_and_login(served, monkeypatch):
    monkeypatch.setenv("no_proxy", "*")
    access = {served.private: {"ca": served.ca, "username": registry.USERNAME, "password": registry.PASSWORD}}
    mirrors = {"a.example": [f"https://{served.private}/{registry.PROJECT}"]}
    assert not staging._is_missing(f"a.example/{PAUSE}", mirrors, access)
    assert staging._is_missing("a.example/pause:2", mirrors, access)
    assert not staging._is_missing("a.example/pause:2", mirrors, {}), "that is unknown"


def test_each_handler_starts_a_pod_and_only_one_that_was_broken_before_is_excused(daemon):
    def handlers(**binaries):
        table = {name: {"options": {"BinaryName": binary}} for name, binary in binaries.items()}
        return setting(*RUNTIME, "containerd", "runtimes", table)

    proof, endpoint = Handlers(daemon.node, with_default=True), daemon.node.cri_socket
    daemon.write(containerd=handlers(good=f"{daemon.folder}/runc", gpu="/no/such"))
    with daemon.runs():
        with pytest.raises(BallastError, match=r"(?s)handler gpu starts no pod.*/no/such"):
            proof.attempt()
        proof.record()
        proof.attempt()
        assert len(proof.remarks) == 1 and sandboxes._listed(endpoint) == {}

        pod = {1: {1: "a", 2: "a", 3: "a"}, 8: {2: {1: {1: 2}}}}
        (sandbox,) = cri.values(cri.call(endpoint, "RuntimeService/RunPodSandbox", {1: pod}), 1)
        container = {1: {1: "a"}, 2: {1: f"{daemon.served.open}/{PAUSE}"}, 15: {2: {3: {1: 2}}}}
        made = cri.call(endpoint, "RuntimeService/CreateContainer", {1: sandbox.decode(), 2: container, 3: pod})
        assert cri.values(cri.call(endpoint, "RuntimeService/ListContainers", {1: {3: sandbox.decode()}}), 1, 1) == (
            cri.values(made, 1)
        )
        in_between = []
        sandboxes.remove_all(endpoint, lambda: in_between.extend(sandboxes._listed(endpoint).values()))
        assert (in_between, sandboxes._listed(endpoint)) == (["a"], {})

        said = subprocess.check_output(
            [*images.ctr(daemon.node), "deprecations", "list", "--format=json"], env=system.environment()
        )
        assert all({"id", "message"} <= each.keys() for each in json.loads(said.strip() or "[]"))
