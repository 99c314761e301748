"""The file system that every host starts from."""

import uuid
from pathlib import Path

from lab import cache, debian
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


def base() -> Path:
    def build(out: Path) -> None:
        run(
            *CONTAINED,
            *("mmdebstrap", "--mode=root", "--variant=minbase", f"--include={PACKAGES}"),
            f"--keyring={debian.KEYRING}",
            "--dpkgopt=force-unsafe-io",
            "--dpkgopt=path-exclude=/usr/share/locale/*",
            '--customize-hook=chroot "$1" useradd --create-home --shell /bin/bash --uid 1000 --password "*" lab',
            *(debian.SUITE, out, debian.archive()),
        )

    name = f"rootfs-{cache.key(debian.SUITE, PACKAGES)}"
    return cache.folder(name, "building the hosts' file system (about a minute)", build)


def personalise(host: Host, crictl: bool) -> None:
    """Write what an installer would into the host's own, still empty, layer."""
    files = {
        "hostname": f"{host.name}\n",
        "hosts": f"127.0.0.1 localhost\n::1 localhost\n{host.address} {host.name}\n",
        "machine-id": f"{uuid.uuid4().hex}\n",
        "resolv.conf": f"nameserver {HUB}\n",  # nothing answers, but CoreDNS takes loopback for a loop
        "apt/sources.list": f"deb [trusted=yes] http://{HUB}/debian ./\n",
        "ssh/lab_keys": host.lab.key.with_suffix(".pub").read_text(),
        "ssh/sshd_config.d/lab.conf": (
            "AuthorizedKeysFile .ssh/authorized_keys /etc/ssh/lab_keys\nPermitRootLogin no\nPasswordAuthentication no\n"
        ),
        "systemd/system/systemd-sysctl.service.d/lab.conf": (
            "[Service]\nExecStart=\nExecStart=/usr/lib/systemd/systemd-sysctl --prefix=/net\n"
        ),
        "systemd/journald.conf.d/lab.conf": "[Journal]\nReadKMsg=no\nAudit=\nSystemMaxUse=200M\n",
    }
    for name, content in files.items():
        write(host.upper / "etc" / name, content)
    write(host.upper / "etc/sudoers.d/lab", "lab ALL=(ALL:ALL) NOPASSWD: ALL\n", 0o440)
    for unit in MASKED:
        (host.upper / "etc/systemd/system" / unit).symlink_to("/dev/null")
    if crictl:
        write(host.upper / "usr/local/bin/crictl", (GUEST / "crictl.py").read_text(), 0o755)
