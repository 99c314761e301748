"""Preparing a host changes only what differs, and keeps what it replaces."""

import os
import sys
import tomllib

import pytest
from ansible_collections.ballast.kubeadm.plugins.module_utils._base import layout
from ansible_collections.ballast.kubeadm.plugins.module_utils._base.errors import BallastError
from ansible_collections.ballast.kubeadm.plugins.module_utils._base.versions import Version
from ansible_collections.ballast.kubeadm.plugins.module_utils._host import installed, proxy, system
from ansible_collections.ballast.kubeadm.plugins.module_utils._kubeadm import kubeadm
from ansible_collections.ballast.kubeadm.plugins.module_utils._kubeadm.render import Renderer
from ansible_collections.ballast.kubeadm.plugins.module_utils._packages.software import Source
from ansible_collections.ballast.kubeadm.plugins.module_utils._provisioning import prepare
from ansible_collections.ballast.kubeadm.plugins.module_utils._runtime import containerd

from tests.unit.module_utils.simulation import VERSION, failed, quiet, recipe


def configure_runtime(found=None):
    return containerd.configure({"version": 2}, ["cri", "sandbox"], Renderer(recipe(), installed.identity()), found)


def test_only_missing_prerequisites_are_installed(node):
    node.install("dnf", "iptables", "modprobe", "containerd")
    assert not prepare.install_prerequisites(runtime=False, progress=quiet)
    assert prepare.install_prerequisites(runtime=True, progress=quiet)
    assert [line.partition(" install ")[2] for line in node.ran("dnf")] == ["iproute conntrack-tools"]


def test_a_host_that_lacks_nothing_needs_no_package_manager(node):
    node.install("ip", "iptables", "conntrack", "modprobe", "containerd")
    assert not prepare.install_prerequisites(runtime=True, progress=quiet)


def test_programs_of_the_right_version_stay_and_so_do_other_peoples_cni_plugins(worker):
    worker.put("/opt/cni/bin/bridge", "theirs")
    for name in ("bridge", "loopback"):
        worker.put(f"/usr/lib/cni/{name}", "the distribution's")
    runs = [prepare.install_kubernetes(Source("binaries", "", ""), Version.parse(VERSION), quiet) for _run in range(2)]
    assert runs == [True, False]
    assert worker.files("/opt") == {"/opt/cni/bin/bridge": "theirs", "/opt/cni/bin/loopback": "the distribution's"}


def test_containerd_restarts_only_for_settings_that_differ_in_meaning(worker, monkeypatch):
    worker.put(layout.CONTAINERD_CONFIG, "not toml")
    assert configure_runtime()
    assert list(worker.files(layout.ORIGINALS_DIR).values()) == ["not toml"]
    assert os.stat(layout.CONTAINERD_CONFIG).st_mode & 0o777 == 0o600
    respelt = "version=2\ncri.sandbox='registry.example/pause:v1'"
    worker.put(layout.CONTAINERD_CONFIG, respelt)
    found = containerd.Found(containerd.digest_of(respelt), tomllib.loads(respelt))
    monkeypatch.setitem(sys.modules, "tomllib", None)  # as on Python 3.9
    assert not configure_runtime(found)
    assert worker.events == ["restart containerd"]


def test_containerd_gets_its_new_settings_even_after_a_kill_before_its_restart(worker):
    old_pid = worker.state.units["containerd"]
    for _expected in worker.kills(configure_runtime):
        configure_runtime()
        assert worker.state.units["containerd"] != old_pid


def test_a_containerd_whose_cri_plugin_failed_is_reported_with_its_log(worker):
    worker.answers.update({"plugins list": "io.containerd.grpc.v1 cri linux error", "journalctl": "failed to load"})
    with pytest.raises(BallastError, match=r"does not serve the kubelet's interface\. It says:\nfailed to load"):
        configure_runtime()


@pytest.mark.parametrize("before", ["# theirs", None])
def test_a_configuration_that_stops_containerd_is_taken_back_even_after_a_kill(worker, before):
    def plugins(_argv, **_options):
        return "" if "sandbox" in (worker.read(layout.CONTAINERD_CONFIG) or "") else "io.containerd.grpc.v1 cri ok"

    def attempt():
        with pytest.raises(BallastError, match="Its former configuration is back"):
            configure_runtime()

    system.remove(layout.CONTAINERD_CONFIG)
    if before:
        worker.put(layout.CONTAINERD_CONFIG, before)
    worker.answers["plugins list"] = plugins
    for _expected in worker.kills(attempt):
        attempt()
        assert worker.read(layout.CONTAINERD_CONFIG) == before
        assert "containerd" in worker.state.units


def test_a_configuration_that_containerd_cannot_load_is_never_put_in_place(worker):
    worker.answers["config dump"] = failed("invalid plugin key URI")
    before = worker.outcome()
    with pytest.raises(BallastError, match=r"(?s)the old one stays.*invalid plugin key URI"):
        configure_runtime()
    assert (worker.outcome(), worker.events) == (before, [])


def test_the_inventorys_proxy_replaces_an_inherited_one_and_neither_reaches_kubeadm(monkeypatch):
    monkeypatch.setattr(os, "environ", {"HTTPS_PROXY": "http://inherited", "HOME": "/root"})
    proxy.use(None)
    assert "HTTPS_PROXY" in system.environment().keys() - kubeadm.environment().keys()
    proxy.use('{"http_proxy": "http://ours"}')
    assert os.environ == {"http_proxy": "http://ours", "HOME": "/root"}
    assert "http_proxy" not in kubeadm.environment()
