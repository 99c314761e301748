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
from ansible_collections.ballast.kubeadm.plugins.module_utils._provisioning import kernel, prepare
from ansible_collections.ballast.kubeadm.plugins.module_utils._runtime import containerd

from tests.unit.module_utils.simulation import VERSION, failed, quiet, recipe

FSTAB = "/dev/a / ext4 defaults 0 1\n/dev/b none swap sw 0 0\n#/dev/c none swap sw 0 0\n/dev/d /swap ext4 ro 0 0\n"


def configure_runtime(found=None):
    return containerd.configure({"version": 2}, ["cri", "sandbox"], Renderer(recipe(), installed.identity()), found)


def test_a_setting_that_comes_with_a_module_is_set_after_the_module_is_loaded(node):
    node.put("/proc/filesystems", "nodev overlay\n")
    node.put("/proc/sys/net/ipv4/ip_forward", "0\n")
    bridge = "/proc/sys/net/bridge/bridge-nf-call-iptables"
    node.answers["modprobe"] = lambda _argv, **_options: node.put(bridge, "0\n")
    assert kernel.shortcomings() == ["load module br_netfilter", "set net.ipv4.ip_forward"]
    assert [prepare.prepare_kernel(keep_swap=False, ipv6=False) for _run in range(2)] == [True, False]
    assert (node.ran("modprobe"), node.read(bridge), kernel.shortcomings()) == (["modprobe br_netfilter"], "1", [])
    assert "ipv6" not in node.read(layout.SYSCTL_CONFIG)


def test_turning_swap_off_comments_out_only_swap_and_keeps_the_original(node):
    node.put("/proc/swaps", "Filename\n/dev/b\n")
    node.put("/etc/fstab", FSTAB)
    prepare.prepare_kernel(keep_swap=True, ipv6=False)
    assert node.ran("swap") == []
    prepare.prepare_kernel(keep_swap=False, ipv6=False)
    assert node.read("/etc/fstab") == FSTAB.replace("/dev/b", "# /dev/b")
    assert list(node.files(layout.ORIGINALS_DIR).values()) == [FSTAB]
    assert node.ran("swap")[-2:] == ["swapoff --all", "systemctl mask swap.target"]


def test_only_missing_prerequisites_are_installed(node):
    node.install("dnf", "iptables", "modprobe", "containerd")
    assert not prepare.install_prerequisites(runtime=False, progress=quiet)
    assert prepare.install_prerequisites(runtime=True, progress=quiet)
    assert [line.partition(" install ")[2] for line in node.ran("dnf")] == ["iproute conntrack-tools"]


def test_a_host_that_lacks_nothing_needs_no_package_manager(node):
    node.install("ip", "iptables", "conntrack", "modprobe", "containerd")
    assert not prepare.install_prerequisites(runtime=True, progress=quiet)


@pytest.mark.parametrize(
    ("fstab", "shown", "returns"),
    [
        (FSTAB, "LoadState=loaded", True),
        ("  /swap.img\tnone\tswap", "LoadState=loaded", True),
        ("", "LoadState=loaded\nWants=dev-zram0.swap", True),
        (FSTAB, "LoadState=masked", False),
        ("#/dev/c none swap sw 0 0\n", "LoadState=loaded\nWants=", False),
    ],
)
def test_swap_that_is_off_for_now_stays_off_after_a_reboot(node, fstab, shown, returns):
    node.put("/etc/fstab", fstab)
    node.answers["show"] = shown
    assert kernel.disable_swap() == returns
    assert (bool(node.ran("mask swap.target")), node.ran("swapoff")) == (returns, [])
    assert (node.read("/etc/fstab") != fstab) == (returns and bool(fstab))


def test_a_module_that_is_missing_comes_from_the_running_kernels_own_package(node):
    node.install("dnf")
    node.put("/proc/filesystems", "nodev overlay\n")
    package = f"kernel-modules-extra-{os.uname().release}"
    node.answers["modprobe"] = lambda _argv, **_options: "" if node.ran(package) else failed("not found")
    assert kernel.configure(ipv6=False)
    assert [argv[0] for argv in node.commands] == ["modprobe", "dnf", "modprobe"]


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


def test_an_advertised_default_route_outlives_ipv6_forwarding(node):
    settings = {"all/forwarding": "0", "eth0.7/accept_ra": "1", "eth1/accept_ra": "0", "eth2/accept_ra": "1"}
    for name, value in settings.items():
        node.put(f"/proc/sys/net/ipv6/conf/{name}", value)
    node.answers["modprobe"] = ""
    node.answers["route show default"] = '[{"dev": "eth0.7"}, {"nexthops": [{"dev": "eth1"}]}]'
    prepare.prepare_kernel(keep_swap=True, ipv6=True)
    assert [node.read(f"/proc/sys/net/ipv6/conf/{name}") for name in settings] == ["1", "2", "0", "1"]
    assert node.read(layout.SYSCTL_CONFIG).endswith("eth0.7/accept_ra = 2\nnet.ipv6.conf.all.forwarding = 1\n")


def test_the_inventorys_proxy_replaces_an_inherited_one_and_neither_reaches_kubeadm(monkeypatch):
    monkeypatch.setattr(os, "environ", {"HTTPS_PROXY": "http://inherited", "HOME": "/root"})
    proxy.use(None)
    assert "HTTPS_PROXY" in system.environment().keys() - kubeadm.environment().keys()
    proxy.use('{"http_proxy": "http://ours"}')
    assert os.environ == {"http_proxy": "http://ours", "HOME": "/root"}
    assert "http_proxy" not in kubeadm.environment()
