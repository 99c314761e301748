"""What the lab needs from the machine."""

import glob
import os
import re
import shutil
import sys
from contextlib import suppress
from pathlib import Path

from lab import cache, cgroups, debian, vm
from lab.shell import LabError, run, say
from lab.state import CHECKOUT

PROGRAMS = {
    "mmdebstrap": "mmdebstrap",
    "dpkg-deb": "dpkg",
    "apt-get": "apt",
    "gpg": "gpg",
    "openssl": "openssl",
    "gpg-agent": "gpg-agent",
    "ip": "iproute2",
    "mount": "mount",
    **dict.fromkeys(("nsenter", "unshare", "setpriv", "pivot_root"), "util-linux"),
    **dict.fromkeys(("ssh", "ssh-keygen", "ssh-keyscan"), "openssh-client"),
}
# Counted on running labs: 3 + 2 hosts take about 104.
INOTIFY_PER_HOST = 21


def machine(hosts: int) -> None:
    """Install missing programs, once everything that the lab does not change itself is in order."""
    proc = Path("/proc")
    lacking = missing_modules(proc)
    try:
        cgroups.check()
    except LabError as error:
        lacking.append(str(error))
    # Hosts that run no cluster need fewer, so this alone stops nothing.
    advice = inotify_shortage(proc, hosts)
    if lacking:
        raise LabError("\n  ".join(["the hosts share this kernel, and the lab does not change it:", *lacking, *advice]))
    for line in advice:
        say(line)
    programs()


def programs() -> None:
    """Install those that are missing."""
    missing = {package for program, package in PROGRAMS.items() if not shutil.which(program)}
    if not Path(debian.KEYRING).exists():
        missing.add("debian-archive-keyring")
    if missing:
        _install(sorted(missing))


def virtual_machines(suite: str) -> None:
    """Install QEMU and build the system, so that an unknown release fails before a lab changes."""
    if not suite:
        return
    if debian.ARCH != "amd64":
        raise LabError(f"--vm needs an amd64 machine, and this is {debian.ARCH}")
    if not re.fullmatch(r"[a-z]+", suite):
        raise LabError(f"--vm takes the name of a Debian release, such as {debian.SUITE}, not {suite!r}")
    if missing := [package for program, package in vm.PROGRAMS.items() if not shutil.which(program)]:
        _install(missing)
    vm.base(suite)


def missing_modules(proc: Path) -> list[str]:
    loaded = {
        "br_netfilter": (proc / "sys/net/bridge").exists(),
        "overlay": "overlay" in (proc / "filesystems").read_text().split(),
    }
    names = [name for name, present in loaded.items() if not present]
    return [f"load the missing modules: modprobe --all {' '.join(names)}"] if names else []


def inotify_shortage(proc: Path, hosts: int) -> list[str]:
    """The hosts share root's allowance with whatever runs here already."""
    limit, needed = int((proc / "sys/fs/inotify/max_user_instances").read_text()), hosts * INOTIFY_PER_HOST
    for descriptor in glob.glob(f"{proc}/[0-9]*/fd/*"):  # Path.glob fails when a process ends under it
        with suppress(OSError):
            needed += os.readlink(descriptor) == "anon_inode:inotify" and os.lstat(descriptor).st_uid == os.getuid()
    if needed <= limit:
        return []
    remedy = f"sysctl fs.inotify.max_user_instances={2 * needed}"
    return [f"a cluster would bring root to about {needed} inotify instances, and kubelets fail past {limit}: {remedy}"]


def _install(packages: list[str]) -> None:
    if not shutil.which("apt-get"):
        raise LabError(f"install the equivalents of these Debian packages: {', '.join(packages)}")
    say(f"bin/lab sets up what it needs on first use: installing {', '.join(packages)}")
    run("apt-get", "update")
    environment = {**os.environ, "DEBIAN_FRONTEND": "noninteractive"}
    run("apt-get", "install", "-y", "--no-install-recommends", *packages, env=environment)


def ansible() -> Path:
    """The folder with Ansible's programs. An installed collection uses the Ansible that installed it."""
    found = shutil.which("ansible-playbook")
    if found and (CHECKOUT / "MANIFEST.json").exists() and not os.environ.get("LAB_VENV"):
        return Path(found).parent
    return _venv() / "bin"


def _venv() -> Path:
    """The virtual environment with Ansible, created if it is absent."""
    if chosen := os.environ.get("LAB_VENV"):
        if not Path(chosen, "bin/ansible-playbook").exists():
            raise LabError(f"LAB_VENV is {chosen}, which has no bin/ansible-playbook")
        return Path(chosen).absolute()
    path = CHECKOUT / ".venv"
    with cache.locked(cache.root() / f".venv-{cache.key(str(path))}.lock"):
        if not (path / "bin/ansible-playbook").exists():
            say(f"bin/lab sets up what it needs on first use: creating {path}")
            try:
                run(sys.executable, "-c", "import ensurepip")
            except LabError:
                _install(["python3-venv"])
            run(sys.executable, "-m", "venv", path)
            run(path / "bin/pip", "install", "--requirement", CHECKOUT / "requirements-dev.txt")
    return path
