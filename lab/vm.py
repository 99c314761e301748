"""A host with a kernel of its own: its disk, and the QEMU that this module becomes when it is run."""

import os
import shlex
import shutil
import sys
from collections.abc import Mapping, Sequence
from pathlib import Path

from lab import cache, hub, process, rootfs
from lab.shell import CONTAINED, LabError, run, write
from lab.state import HUB, Host, Lab

QEMU = "qemu-system-x86_64"
PROGRAMS = {QEMU: "qemu-system-x86", "mke2fs": "e2fsprogs"}
# This kernel has NVMe and ext4 built in, so tiny-initramfs only satisfies its package, and no initrd is loaded.
PACKAGES = f"{rootfs.PACKAGES},udev,kmod,apparmor,tiny-initramfs,linux-image-cloud-amd64"
# Emulating the wider vector instructions costs more than they save.
EMULATED_CPU = "qemu64,+ssse3,+sse4.1,+sse4.2,+popcnt,+cx16,+aes,+pclmulqdq"
# An emulated processor can run stale code while the other patches the kernel, which then panics: let it boot again.
# One thread for both avoids that, but a control plane barely keeps up even on two.
KERNEL_LINE = "console=ttyS0 root=/dev/nvme0n1 rw net.ifnames=0 mitigations=off panic=1"
DISK_SIZE, SWAP_BYTES, MEMORY = "12G", 256 << 20, "3G"
# `bin/lab ssh` has a server of its own, so that it works whatever happens to the one that Ansible uses.
SHELL_PORT = 2222
SHELL_UNIT = f"""\
[Unit]
After=network.target

[Service]
ExecStart=/usr/sbin/sshd -D -f /dev/null -p {SHELL_PORT} -o AuthorizedKeysFile=/etc/ssh/lab_keys -o PidFile=none
ExecStartPre=/usr/bin/mkdir -p /run/sshd
Restart=always
"""


def base(suite: str) -> Path:
    def build(out: Path) -> None:
        rootfs.bootstrap(out, suite, PACKAGES)
        run(*CONTAINED, "chroot", out, "systemctl", "enable", "systemd-networkd")

    return cache.folder(f"vm-{cache.key(suite, PACKAGES)}", f"building a system of {suite} with a kernel", build)


def create(host: Host, more: Mapping[str, str]) -> None:
    """The disk, with `more` files on it."""
    system = base(host.suite)
    shutil.rmtree(host.disk, ignore_errors=True)
    host.disk.mkdir()
    run("cp", "--archive", "--no-target-directory", system, host.upper)
    rootfs.personalise(host)
    files = {
        "etc/fstab": "/dev/nvme0n1 / ext4 defaults 0 0\n/dev/vda none swap sw 0 0\n",
        "etc/systemd/network/lab.network": f"[Match]\nName=eth0\n[Network]\nAddress={host.address}/24\nGateway={HUB}\n",
        "etc/systemd/system/lab-shell.service": SHELL_UNIT,
        **more,
    }
    for path, content in files.items():
        write(host.upper / path, content)
    (host.upper / "etc/systemd/system/multi-user.target.wants/lab-shell.service").symlink_to("../lab-shell.service")
    # Both servers need /run/sshd, which would go when the first one stops.
    write(host.upper / "etc/systemd/system/ssh.service.d/lab.conf", "[Service]\nRuntimeDirectoryPreserve=yes\n")
    shutil.copy(max(system.glob("boot/vmlinuz-*")), host.disk / "kernel")
    run("mke2fs", "-q", "-t", "ext4", "-d", host.upper, host.disk / "root.img", DISK_SIZE)
    shutil.rmtree(host.upper)
    with (host.disk / "swap.img").open("wb") as swap:
        swap.truncate(SWAP_BYTES)
    run("mkswap", host.disk / "swap.img")


def command(host: Host, words: Sequence[str]) -> list[str]:
    options = ["-F", str(host.lab.ssh_config), "-i", str(host.lab.key), "-p", str(SHELL_PORT), "-oBatchMode=yes"]
    options += ["-oConnectTimeout=20", "-oServerAliveInterval=10", "-t" if os.isatty(0) and os.isatty(1) else "-T"]
    return [*hub.enter(host.lab), "ssh", *options, f"root@{host.address}", shlex.join(words)]


def _processor() -> list[str]:
    has_kvm = os.access("/dev/kvm", os.W_OK) and {"vmx", "svm"} & set(Path("/proc/cpuinfo").read_text().split())
    if has_kvm and os.environ.get("LAB_KVM") != "0":
        return ["-accel", "kvm", "-cpu", "host"]
    return ["-accel", "tcg,thread=multi,tb-size=1024", "-cpu", EMULATED_CPU]


def main(host: Host) -> None:
    process.await_record()
    process.record(host.path / "init", int(os.readlink("/proc/self")))  # still the machine's /proc
    cable = f"tuntap add {host.name} mode tap\nlink set {host.name} master br0 up\n"
    run(*hub.enter(host.lab), "ip", "-batch", "-", stdin=cable)
    os.chdir(host.disk)
    options = [
        *("-smp", "2", "-m", MEMORY, "-nodefaults", "-display", "none", "-serial", "file:../console"),
        *("-kernel", "kernel", "-append", KERNEL_LINE),
        # Like the other hosts' disks, this one skips fsync.
        *("-drive", "file=root.img,format=raw,if=none,id=root,cache=unsafe", "-device", "nvme,drive=root,serial=root"),
        *("-drive", "file=swap.img,format=raw,if=virtio", "-device", "virtio-rng-pci"),
        *("-netdev", f"tap,id=cable,ifname={host.name},script=no,downscript=no"),
        *("-device", f"virtio-net-pci,netdev=cable,mac={host.mac},romfile="),
    ]
    os.execvp("nsenter", [*hub.enter(host.lab), QEMU, *_processor(), *options])


if __name__ == "__main__":
    try:
        main(Host(Lab(sys.argv[1]), sys.argv[2]))
    except (LabError, OSError) as error:
        sys.exit(str(error))
