"""The file system that every host starts from."""

import uuid
from pathlib import Path

from lab import binaries, cache, debian
from lab.shell import CONTAINED, run, write
from lab.state import HUB, Host

PACKAGES = "systemd,systemd-sysv,dbus,openssh-server,sudo,python3,iproute2,ca-certificates,procps,nftables"
GUEST = Path(__file__).parent / "guest"
# These would act on the kernel that the hosts share with the machine, or wake up in the middle of a test.
MASKED = (
    *("systemd-udevd.service", "systemd-modules-load.service", "systemd-binfmt.service", "systemd-pstore.service"),
    *("proc-sys-fs-binfmt_misc.automount", "sys-kernel-config.mount", "sys-kernel-debug.mount"),
    *("sys-kernel-tracing.mount", "systemd-journald-audit.socket", "getty.target", "console-getty.service"),
    *("apt-daily.timer", "apt-daily-upgrade.timer", "fstrim.timer"),
)


def bootstrap(out: Path, suite: str, packages: str) -> None:
    run(
        *CONTAINED,
        *("mmdebstrap", "--mode=root", "--variant=minbase", f"--include={packages}"),
        f"--keyring={debian.KEYRING}",
        "--dpkgopt=force-unsafe-io",
        "--dpkgopt=path-exclude=/usr/share/locale/*",
        '--customize-hook=chroot "$1" useradd --create-home --shell /bin/bash --uid 1000 --password "*" lab',
        *(suite, out, debian.archive()),
    )


def base() -> Path:
    name, doing = f"rootfs-{cache.key(debian.SUITE, PACKAGES)}", "building the hosts' file system (about a minute)"
    return cache.folder(name, doing, lambda out: bootstrap(out, debian.SUITE, PACKAGES))


def personalise(host: Host) -> None:
    """Write what an installer would into the host's own layer."""
    files = {
        "hostname": f"{host.name}\n",
        "hosts": f"127.0.0.1 localhost\n::1 localhost\n{host.address} {host.name}\n",
        "machine-id": f"{uuid.uuid4().hex}\n",
        "resolv.conf": f"nameserver {HUB}\n",  # nothing answers, but CoreDNS takes loopback for a loop
        "apt/sources.list": f"deb [trusted=yes] http://{HUB}/{debian.place(host.suite or debian.SUITE)} ./\n",
        "ssh/lab_keys": host.lab.key.with_suffix(".pub").read_text(),
        "ssh/sshd_config.d/lab.conf": (
            "AuthorizedKeysFile .ssh/authorized_keys /etc/ssh/lab_keys\nPermitRootLogin no\nPasswordAuthentication no\n"
        ),
    }
    for name, content in files.items():
        write(host.upper / "etc" / name, content)
    write(host.upper / "etc/sudoers.d/lab", "lab ALL=(ALL:ALL) NOPASSWD: ALL\n", 0o440)
    if any(binaries.numbers(version) < (1, 31) for version in host.lab.versions):
        write(host.upper / "usr/local/bin/crictl", (GUEST / "crictl.py").read_text(), 0o755)


def spare_the_kernel(host: Host) -> None:
    """For a host that shares it with the machine."""
    units = host.upper / "etc/systemd/system"
    only_net = "[Service]\nExecStart=\nExecStart=/usr/lib/systemd/systemd-sysctl --prefix=/net\n"
    write(units / "systemd-sysctl.service.d/lab.conf", only_net)
    write(host.upper / "etc/systemd/journald.conf.d/lab.conf", "[Journal]\nReadKMsg=no\nAudit=\nSystemMaxUse=200M\n")
    for unit in MASKED:
        (units / unit).symlink_to("/dev/null")
