"""What the lab needs from the machine."""

import os
import shutil
import sys
from pathlib import Path

from lab import cache, cgroups, debian
from lab.shell import LabError, run, say
from lab.state import CHECKOUT

PROGRAMS = {
    "mmdebstrap": "mmdebstrap",
    "dpkg-deb": "dpkg",
    "apt-get": "apt",
    "gpg": "gpg",
    "gpg-agent": "gpg-agent",
    "ip": "iproute2",
    "mount": "mount",
    **dict.fromkeys(("nsenter", "unshare", "setpriv", "pivot_root"), "util-linux"),
    **dict.fromkeys(("ssh", "ssh-keygen", "ssh-keyscan"), "openssh-client"),
}


def machine() -> None:
    missing = {package for program, package in PROGRAMS.items() if not shutil.which(program)}
    if not Path(debian.KEYRING).exists():
        missing.add("debian-archive-keyring")
    if missing:
        _install(sorted(missing))
    if not Path("/proc/sys/net/bridge").exists():
        raise LabError("the hosts share this kernel, and the lab loads no modules: run `modprobe br_netfilter`")
    if "overlay" not in Path("/proc/filesystems").read_text().split():
        raise LabError("the hosts share this kernel, and the lab loads no modules: run `modprobe overlay`")
    cgroups.parents()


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
