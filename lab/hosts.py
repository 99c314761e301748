"""Creating, booting, entering and stopping one host."""

import shutil
import subprocess
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path

from lab import cgroups, hub, process, rootfs, vm
from lab.shell import LabError, run, wait, write
from lab.state import Host


def create(host: Host, prepared: Path | None) -> None:
    """Give a stopped host that shares the kernel a new disk."""
    shutil.rmtree(host.disk, ignore_errors=True)
    host.upper.mkdir(parents=True)
    rootfs.personalise(host)
    rootfs.spare_the_kernel(host)
    layers = [rootfs.base()]
    if prepared:
        layers.insert(0, prepared / "upper")
        _clone_images(prepared / "containerd", host.disk / "containerd")
    write(host.disk / "layers", ":".join(map(str, layers)))


def _clone_images(source: Path, target: Path) -> None:
    """containerd changes only its databases in place, so hosts can share every other file."""
    try:
        run("cp", "--archive", "--link", source, target)
    except LabError:  # the cache is on another file system
        shutil.rmtree(target, ignore_errors=True)
        run("cp", "--archive", source, target)
    for database in source.glob("*/*.db"):
        run("cp", "--remove-destination", database, target / database.relative_to(source))


def init(host: Host) -> int | None:
    return process.find(host.path / "init")


def start(host: Host) -> None:
    """Boot a host and return once its sshd answers."""

    def answers() -> bool:
        process.check(host.path, host.name)
        scan = [*hub.enter(host.lab), "ssh-keyscan", "-T", "5" if host.suite else "1", "-t", "ed25519", host.address]
        if not subprocess.run(scan, stdin=subprocess.DEVNULL, capture_output=True).stdout:
            return False
        allows_logins = command(host, ["test", "!", "-e", "/run/nologin"])
        return not subprocess.run(allows_logins, stdin=subprocess.DEVNULL, capture_output=True).returncode

    stop(host)  # it may have powered itself off
    # A shared connection from before the stop would fail the next play's first task.
    for control in (host.lab.path / "ssh").rglob(host.address):
        with suppress(LabError):
            run("ssh", "-F", "/dev/null", "-S", control, "-O", "exit", host.address)
    if host.suite:
        process.spawn(host.path, ["--pid"], "lab.vm", host.lab.name, host.name)
    else:
        process.spawn(host.path, [], "lab.power", host.lab.name, host.name, launcher=cgroups.launcher())
    wait(answers, f"SSH on {host.name}", 600 if host.suite else 180)


def stop(host: Host) -> None:
    # The cable goes first, so that no peer hears a connection close.
    hub.unplug(host)
    process.kill(init(host))
    process.kill(process.find(host.path / "pid"))
    cgroups.remove(host)


def command(host: Host, words: Sequence[str]) -> list[str]:
    """What runs these words as root on the host, whatever the state of its sshd. They may begin with NAME=value."""
    if not (pid := init(host)):
        raise LabError(f"{host.name} is stopped: run `bin/lab start {host.name}`")
    environment = [f"PATH={process.PATH}", "HOME=/root", "USER=root", "LOGNAME=root", "LANG=C.UTF-8"]
    clean = ["/usr/bin/env", "-i", "--chdir=/root", *environment, *words]
    if host.suite:
        return vm.command(host, clean)
    return ["nsenter", f"--target={pid}", "--mount", "--uts", "--ipc", "--net", "--pid", "--cgroup", *clean]
