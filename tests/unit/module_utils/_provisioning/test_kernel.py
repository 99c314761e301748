"""What a host's files say of its next boot, and setting it right without editing them."""

import os
import platform
import random

import pytest
from ansible_collections.ballast.kubeadm.plugins.module_utils._actions import maintenance
from ansible_collections.ballast.kubeadm.plugins.module_utils._actions.action import build, plain
from ansible_collections.ballast.kubeadm.plugins.module_utils._actions.host import MendKernel
from ansible_collections.ballast.kubeadm.plugins.module_utils._base import layout
from ansible_collections.ballast.kubeadm.plugins.module_utils._base.errors import BallastError
from ansible_collections.ballast.kubeadm.plugins.module_utils._host import system
from ansible_collections.ballast.kubeadm.plugins.module_utils._pod_network import agent
from ansible_collections.ballast.kubeadm.plugins.module_utils._provisioning import (
    drift,
    kernel,
    kernel_modules,
    prepare,
    swap,
    sysctls,
)
from ansible_collections.ballast.kubeadm.plugins.module_utils._provisioning.drift import Needs

from tests.unit.module_utils.simulation import failed, quiet, recipe

FORWARD, BRIDGE = sysctls.FORWARDING[4], sysctls.BRIDGE_FILTER[4]
LIVE = {FORWARD: "/proc/sys/net/ipv4/ip_forward", BRIDGE: "/proc/sys/net/bridge/bridge-nf-call-iptables"}
ON, OFF = f"{FORWARD} = 1", f"{FORWARD} = 0"
ETC, USR = "/etc/sysctl.d", "/usr/lib/sysctl.d"
FSTAB = "/dev/a / ext4 defaults 0 1\n/dev/b none swap sw 0 0\n#/dev/c none swap sw 0 0\n/dev/d /swap ext4 ro 0 0\n"
PODS = "10.244.0.0/16"


def put(node, files):
    for path, text in files.items():
        node.put(path, text)


def link(node, path, target):
    os.makedirs(os.path.dirname(node.path(path)), exist_ok=True)
    os.symlink(target if target == os.devnull else node.path(target), node.path(path))


def found(node, needs):
    return [each.found.replace(str(node.root), "") for each in drift.find(needs, kernel.observe())]


@pytest.mark.parametrize(
    ("files", "value"),
    [
        ({}, ""),
        ({f"{ETC}/10-a.conf": ON, f"{USR}/20-b.conf": OFF}, "0"),
        ({f"{ETC}/20-b.conf": "", f"{USR}/20-b.conf": OFF}, ""),
        ({f"{ETC}/a.conf.bak": OFF, "/run/sysctl.d/a.conf": OFF, "/etc/sysctl.conf": OFF}, ""),
        ({f"{ETC}/a.conf": f"{ON}\n#{OFF}\n ;{OFF}"}, "1"),
        ({f"{ETC}/a.conf": " -net/ipv4/ip_forward=0\r\n"}, "0"),
        ({f"{ETC}/a.conf": "net.ipv4.ip_f* = 0"}, "0"),
        ({f"{ETC}/a.conf": "net.* = 0"}, ""),
        ({f"{ETC}/a.conf": f"{OFF}\nnet.ipv4.conf.all.forwarding = 1\n{OFF} # as the audit asks"}, "0"),
        ({f"{ETC}/a.conf": ON, f"{ETC}/b.conf": "net.ipv4.ip_f* = 0"}, "1"),
        ({f"{ETC}/a.conf": f"net.ipv4.ip_f* = 0\n-{FORWARD}"}, ""),
        ({f"{ETC}/a.conf": f"{ON}\nnet.ipv4.conf.*.forwarding = 0"}, "0"),
        ({f"{ETC}/a.conf": f"{ON}\nnet.ipv4.conf.all.forwarding = 0\n{ON}"}, "0"),
    ],
)
def test_a_sysctl_at_boot_is_what_systemd_would_make_it(node, files, value):
    put(node, files)
    assert sysctls.observe()[FORWARD].at_boot == value


def test_a_link_brings_sysctl_conf_in_or_masks_a_file(node):
    put(node, {"/etc/sysctl.conf": ON, f"{USR}/z.conf": OFF})
    link(node, f"{ETC}/99-sysctl.conf", "/etc/sysctl.conf")
    link(node, f"{ETC}/z.conf", os.devnull)
    assert sysctls.observe()[FORWARD].at_boot == "1"


@pytest.mark.parametrize("enabled", ["yes", "no"])
def test_ufw_has_the_last_word_if_it_is_enabled(node, enabled):
    theirs = node.put("/etc/ufw/sysctl.conf", "net/ipv4/ip_forward=0")
    put(node, {"/etc/ufw/ufw.conf": f"ENABLED={enabled}", "/etc/default/ufw": f'IPT_SYSCTL="{theirs}"'})
    node.put(f"{ETC}/zzz.conf", ON)
    ways_out = [each.way_out for each in drift.find(Needs([FORWARD]), kernel.observe())]
    assert ways_out == ([f"Take that line out of {theirs}"] if enabled == "yes" else [])


KEYS = [FORWARD, BRIDGE, "net.ipv4.conf.all.forwarding", "net.ipv4.conf.*.forwarding", "net/bridge/*", "net.ipv4.ip_*"]
PATHS = [f"{top}/{name}.conf" for top in (ETC, USR) for name in ("10-a", "99-z", "local")]


@pytest.mark.parametrize("seed", range(25))
def test_one_mending_overrules_any_files_and_edits_none(node, seed):
    pick = random.Random(seed).choice
    files = {
        pick(PATHS): "\n".join(pick(["", "-"]) + pick(KEYS) + pick(["=0", "=0", "=1", ""]) for _line in range(3))
        for _file in range(3)
    }
    put(node, {**files, **dict.fromkeys(LIVE.values(), "0")})
    needs = Needs([FORWARD, BRIDGE])
    action = build(MendKernel, plain(MendKernel(needs)))
    assert [action.run(quiet)["changed"] for _run in range(2)] == [True, False]
    assert found(node, needs) == []
    assert {path: node.read(path) for path in files} == files


def test_what_an_earlier_release_wrote_stays_beside_a_new_line(node):
    node.put(layout.SYSCTL_CONFIG, "net/ipv6/conf/eth0/accept_ra = 2\n")
    sysctls.switch_on([FORWARD])
    assert node.read(layout.SYSCTL_CONFIG).endswith(f"accept_ra = 2\n{ON}\n")
    assert node.read(layout.LATE_SYSCTL_CONFIG) is None


def test_an_advertised_default_route_outlives_ipv6_forwarding(node):
    values = {"all/forwarding": "0", "eth0.7/accept_ra": "1", "eth1/accept_ra": "0", "eth2/accept_ra": "1"}
    put(node, {f"/proc/sys/net/ipv6/conf/{name}": value for name, value in values.items()})
    node.answers["route show default"] = '[{"dev": "eth0.7"}, {"nexthops": [{"dev": "eth1"}]}]'
    sysctls.switch_on([sysctls.FORWARDING[6]])
    assert [node.read(f"/proc/sys/net/ipv6/conf/{name}") for name in values] == ["1", "2", "0", "1"]
    assert node.read(layout.SYSCTL_CONFIG).endswith("eth0.7/accept_ra = 2\nnet.ipv6.conf.all.forwarding = 1\n")


@pytest.fixture
def modular(node, monkeypatch):
    """A kernel with overlay built in, which loads what it is asked to."""

    def modprobe(argv, **_options):
        node.put("/proc/modules", f"{node.read('/proc/modules') or ''}{argv[1]} 1 0 - Live 0x0\n")
        node.put(LIVE[BRIDGE], "0")

    monkeypatch.setattr(kernel_modules, "_FOLDERS", node.path("/lib/modules"))
    node.put(f"/lib/modules/{platform.release()}/modules.builtin", "kernel/fs/overlayfs/overlay.ko\n")
    node.install("modprobe", "dnf")
    node.answers["modprobe"] = modprobe
    return node


def test_a_setting_that_comes_with_a_module_is_set_after_the_module_is_loaded(modular):
    needs = Needs([BRIDGE], ["overlay", "br_netfilter"])
    assert found(modular, needs) == ["module br_netfilter is not loaded"]
    assert [prepare.prepare_kernel(needs) for _run in range(2)] == [True, False]
    assert (modular.ran("modprobe"), modular.read(LIVE[BRIDGE])) == (["modprobe br_netfilter"], "1")
    assert found(modular, needs) == []


def test_ipvs_comes_with_ipset(modular):
    kernel.provide(Needs(modules=["ip_vs"]))
    assert modular.ran("install ipset") and "\nip_vs\n" in modular.read(layout.MODULES_CONFIG)


@pytest.mark.parametrize(
    ("text", "strictly", "on_demand"),
    [
        ("blacklist br-netfilter", True, False),
        ("install br_netfilter \\\n /bin/false", True, True),
        ("install bridge /bin/true", True, True),
        ("install br_netfilter /sbin/modprobe --ignore-install br_netfilter\ninstall br_netfilter x", False, False),
        ("# blacklist br_netfilter\nblacklist bridge\noptions", False, False),
    ],
)
def test_what_keeps_a_module_from_loading_is_named(modular, text, strictly, on_demand):
    modular.put("/proc/modules", "br_netfilter 1 0 - Live 0x0\nbridge 1 1 br_netfilter, Live 0x0\n")
    put(modular, {"/usr/lib/modules-load.d/k8s.conf": "br-netfilter", "/etc/modprobe.d/cis.conf": text})
    said = ["/etc/modprobe.d/cis.conf keeps module br_netfilter from loading"]
    assert found(modular, Needs(modules=["br_netfilter"])) == said * strictly
    assert found(modular, Needs(modules=["br_netfilter"], automatic=["br_netfilter"])) == said * on_demand


def test_a_kernel_with_no_modules_to_load_is_left_alone(modular):
    system.remove_tree(modular.path("/lib/modules"))
    put(modular, {"/proc/filesystems": "nodev overlay\n", LIVE[BRIDGE]: "1"})
    assert (found(modular, Needs(modules=["vxlan"])), kernel_modules.load(["vxlan"])) == ([], False)


def test_a_missing_module_comes_from_the_running_kernels_own_package_while_there_is_one(modular):
    package = f"kernel-modules-extra-{platform.release()}"
    modular.answers["modprobe"] = lambda _argv, **_options: "" if modular.ran(f"install {package}") else failed()
    with pytest.raises(BallastError, match=r"no repository has .* reboot into that kernel"):
        kernel_modules.load(["br_netfilter"])
    modular.answers["repoquery"] = package
    assert kernel_modules.load(["br_netfilter"])


@pytest.mark.parametrize(
    ("fstab", "masked", "returns"),
    [
        (FSTAB, "", True),
        ("  /dev/b\tnone\tswap", "", True),
        ("/deleted/swap.img none swap sw", "", False),
        ("/dev/b none swap sw,noauto", "", False),
        ("#/dev/c none swap sw 0 0\n", "", False),
        (FSTAB, "swap.target", False),
        ("UUID=ab-cd none swap sw", "dev-disk-by\\x2duuid-ab\\x2dcd.swap", False),
    ],
)
def test_swap_that_would_return_is_masked_and_fstab_stays(node, fstab, masked, returns):
    node.put("/etc/fstab", fstab)
    if masked:
        link(node, f"/etc/systemd/system/{masked}", os.devnull)
    assert kernel.provide(Needs(no_swap=True)) == returns
    assert (bool(node.ran("mask swap.target")), node.ran("swapoff"), node.read("/etc/fstab")) == (returns, [], fstab)


def test_swap_units_count_but_for_those_of_an_fstab_that_has_changed_since(node):
    generated, own = "/run/systemd/generator", "/etc/systemd/system"
    node.put(f"{generated}/swap.target.requires/old.swap", f"SourcePath={node.path('/etc/fstab')}")
    put(node, {f"{generated}/swap.target.wants/zram0.swap": "", f"{own}/multi-user.target.wants/file.swap": ""})
    assert sorted(swap.at_boot()) == ["file.swap", "zram0.swap"]
    swap.turn_off()
    assert node.ran("systemctl") == ["systemctl mask swap.target", "systemctl disable file.swap"]


def test_a_new_nodes_swap_is_commented_out_and_the_original_kept(node):
    put(node, {"/proc/swaps": "Filename\n/dev/b\n", "/etc/fstab": FSTAB})
    assert not prepare.prepare_kernel(Needs())
    prepare.prepare_kernel(Needs(no_swap=True))
    assert node.read("/etc/fstab") == FSTAB.replace("/dev/b", "# /dev/b")
    assert list(node.files(layout.ORIGINALS_DIR).values()) == [FSTAB]
    assert node.ran("swap") == ["swapoff --all", "systemctl mask swap.target"]


@pytest.mark.parametrize(
    ("rules", "is_cut_off"),
    [
        ("-P FORWARD ACCEPT", False),
        ("-P FORWARD DROP\n-A KUBE-FORWARD -m mark --mark 0x4000 -j ACCEPT\n-A OTHER -j ACCEPT", True),
        (f"-P FORWARD DROP\n-A FORWARD -s {PODS} -j ACCEPT\n-A INPUT -d {PODS} -j ACCEPT", True),
        ("-P FORWARD DROP\n-A FORWARD -s 10.244.0.0/24 -j ACCEPT\n-A FORWARD -d 10.244.0.0/24 -j ACCEPT", True),
        ("-P FORWARD DROP\n-A DOCKER-USER -s 10.0.0.0/8 -j ACCEPT\n-A FORWARD -o ballast0 -j ACCEPT", False),
        ('-P FORWARD DROP\n-A FORWARD -m comment --comment "all of it" -j ACCEPT', False),
    ],
)
def test_a_policy_of_drop_cuts_pods_off_unless_rules_accept_them(node, rules, is_cut_off):
    node.install("iptables")
    node.answers["iptables -w -S"] = rules
    assert bool(found(node, Needs(forwarded=[PODS]))) == is_cut_off


def test_saved_rules_that_drop_get_a_unit_which_goes_with_the_agent(node):
    node.install("iptables")
    needs, wants = Needs(forwarded=[PODS]), "/etc/systemd/system/multi-user.target.wants"
    node.put("/etc/iptables/rules.v4", "*filter\n:FORWARD DROP [0:0]\nCOMMIT\n")
    assert found(node, needs) == []
    node.put(f"{wants}/netfilter-persistent.service", "")
    assert found(node, needs) == [f"the FORWARD policy in /etc/iptables/rules.v4 drops the pods of {PODS}"]
    kernel.provide(needs)
    assert node.happened("enable", "restart") == ["enable ballast-forward", "restart ballast-forward"]
    node.put(f"{wants}/ballast-forward.service", "")
    assert found(node, needs) == []
    assert [agent.remove(), agent.remove(), node.read(layout.FORWARD_UNIT)] == [True, False, None]


def test_a_member_with_a_cni_is_read_without_starting_a_program(worker):
    worker.install("iptables")
    worker.put(f"{layout.CNI_CONFIG_DIR}/10-a.conflist", '{"plugins": [{"type": "calico"}, {"type":"portmap"}]}')
    worker.put(f"{layout.CNI_CONFIG_DIR}/99-unused.conf", '{"type": "bridge"}')
    worker.commands.clear()
    assert (kernel.observe().cni_plugins, worker.commands) == (["calico", "portmap"], [])


def test_after_a_reboot_what_held_before_must_hold_again(worker):
    needs = Needs([FORWARD, BRIDGE])
    put(worker, {LIVE[FORWARD]: "0", LIVE[BRIDGE]: "1"})
    maintenance.EnterRound("a").run(quiet)
    maintenance.BeginMaintenance(recipe(), needs=needs).run(quiet)
    put(worker, {LIVE[BRIDGE]: "0", f"{ETC}/99-hardening.conf": f"{BRIDGE} = 0"})
    worker.start_unit("kubelet")
    prove = maintenance.ProveReturn(recipe(), timeout=10, needs=needs)
    with pytest.raises(BallastError, match=r"(?s)iptables is off and .*99-hardening\.conf turns .* stays cordoned"):
        prove.run(quiet)
    kernel.provide(Needs([BRIDGE]))
    prove.run(quiet)
