"""Whether a host needs a reboot."""

import os
import platform
import time

import pytest
from ansible_collections.ballast.kubeadm.plugins.module_utils._base.errors import BallastError
from ansible_collections.ballast.kubeadm.plugins.module_utils._host import boot

from tests.unit.module_utils.simulation import failed

OLD, NEW = "6.1.0-9-amd64", "6.1.0-10-amd64"
MACHINE = "0123456789abcdef" * 2


@pytest.fixture
def runs(node, monkeypatch):
    def arrange(running, *others):
        monkeypatch.setattr(platform, "release", lambda: running)
        for release in (running, *others):
            node.put(f"/boot/vmlinuz-{release}", "")

    return arrange


@pytest.mark.parametrize(
    ("older", "newer"),
    [
        (OLD, NEW),
        ("6.8.0-51-generic", "6.11.0-9-generic"),
        ("6.12.9+deb13-cloud-amd64", "6.12.43+deb13-amd64"),
        ("5.14.0-503.el9.x86_64", "5.14.0-503.2.1.el9_5.x86_64"),
    ],
)
def test_a_newer_kernel_needs_a_reboot_without_any_marker(runs, older, newer):
    runs(older, newer)
    assert boot.is_outdated() and boot.awaited_kernel() == newer
    runs(newer)
    assert not boot.is_outdated()


@pytest.mark.parametrize("other", ["6.1.0-9-rt-amd64", f"0-rescue-{MACHINE}", f"{NEW}.dpkg-tmp"])
def test_another_flavour_a_rescue_image_and_a_leftover_are_not_newer(runs, other):
    runs(OLD, other)
    assert not boot.is_outdated()


@pytest.mark.parametrize("image", [f"{MACHINE}/{NEW}/linux", f"efi/EFI/Linux/{MACHINE}-{NEW}.efi"])
def test_other_layouts_count_too(node, runs, image):
    runs(OLD)
    node.put(f"/boot/{image}", "")
    assert boot.awaited_kernel() == NEW


def test_a_host_without_a_kernel_of_its_own_needs_none(node):
    assert not boot.is_outdated() and not boot.is_outdated(NEW)


@pytest.mark.parametrize(
    ("default", "awaited"),
    [("0", NEW), (f"Advanced>Debian, with Linux {OLD}", ""), ("${saved_entry}", ""), ("1>2", NEW)],
)
def test_grubs_default_decides_where_it_names_a_kernel(node, runs, default, awaited):
    runs(OLD, NEW)
    entries = "".join(f"menuentry a {{\n\tlinux\t/vmlinuz-{release} ro\n}}\n" for release in (NEW, OLD))
    node.put("/boot/grub/grub.cfg", f'  set default="${{next_entry}}"\nelse\n  set default="{default}"\n{entries}')
    node.put("/boot/grub/grubenv", f"saved_entry=gnulinux-{OLD}-advanced-1\n")
    assert boot.awaited_kernel() == awaited


@pytest.mark.parametrize(("answer", "awaited"), [(f"/boot/vmlinuz-{OLD}\n", ""), (failed(), NEW)])
def test_so_does_grubbys(node, runs, answer, awaited):
    runs(OLD, NEW)
    node.install("grubby")
    node.answers["grubby"] = answer
    assert boot.awaited_kernel() == awaited


def test_a_kernel_that_was_replaced_under_its_name_needs_a_reboot(node, runs):
    runs(OLD)
    installed = int(os.stat(node.path(f"/boot/vmlinuz-{OLD}")).st_ctime)
    time.sleep(100)
    for booted, needed in ((installed - 10, True), (installed + 10, False)):
        node.put("/proc/stat", f"cpu 1\nbtime {booted}\n")
        assert boot.is_outdated() is needed


def test_a_pin_replaces_the_newest_kernel_but_not_the_marker(node, runs):
    runs(OLD, NEW)
    assert not boot.is_outdated(OLD) and not boot.is_outdated("any")
    with pytest.raises(BallastError, match="/boot has only"):
        boot.is_outdated("5.0.0")
    node.put("/run/reboot-required", "")
    assert boot.is_outdated(OLD)


def test_a_check_that_fails_is_tried_again_and_is_never_a_no(node):
    node.install("needs-restarting")
    node.answers["needs-restarting"] = failed("timed out", 127)
    with pytest.raises(BallastError, match="timed out"):
        boot.is_outdated("")
    assert len(node.ran("needs-restarting")) > 1
