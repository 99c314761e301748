"""A cgroup for each host, in every hierarchy."""

import os
from contextlib import suppress
from pathlib import Path

from lab.shell import LabError, wait, write
from lab.state import Host

ROOT = Path("/sys/fs/cgroup")
NEEDED = ("cpu", "cpuset", "memory", "pids")


def unified() -> bool:
    return (ROOT / "cgroup.controllers").exists()


def _systemd_rules() -> bool:
    """Then it takes back any controller that it has not delegated itself."""
    return unified() and Path("/run/systemd/system").exists()


def launcher() -> list[str]:
    """The prefix for a process that will `create` cgroups."""
    options = ("--scope", "--quiet", "--collect", "--property=Delegate=yes", "--property=TasksMax=infinity")
    return ["systemd-run", *options] if _systemd_rules() else []


def check() -> None:
    if not _systemd_rules():
        parents()
    elif missing := set(NEEDED).difference((ROOT / "cgroup.controllers").read_text().split()):
        raise LabError(f"the kubelet needs cgroup controllers that this kernel has off: {', '.join(sorted(missing))}")


def _make_room_in_scope() -> None:
    """Its processes move one level down, so that it can pass its controllers on."""
    scope = ROOT / hierarchies()[""].lstrip("/")
    if scope.suffix == ".scope":
        (scope / "power").mkdir()
        for pid in (scope / "cgroup.procs").read_text().split():
            (scope / "power/cgroup.procs").write_text(pid)
        offered = (scope / "cgroup.controllers").read_text().split()
        (scope / "cgroup.subtree_control").write_text(" ".join(f"+{name}" for name in offered))


def hierarchies() -> dict[str, str]:
    """Our own cgroup, by the hierarchy's controllers (none for v2)."""
    rows = (line.split(":", 2) for line in Path("/proc/self/cgroup").read_text().splitlines())
    return {controllers: path for _, controllers, path in rows}


def mount_name(controllers: str) -> str:
    return controllers.removeprefix("name=") or "unified"


def delegating(root: Path, own: str) -> Path:
    """On v2 a cgroup that holds processes cannot pass controllers on, so take the nearest one that does."""
    group = root / own.lstrip("/")
    for candidate in (group, *group.parents):
        control = candidate / "cgroup.subtree_control"
        if control.exists() and set(NEEDED) <= set(control.read_text().split()):
            return candidate
    wanted = " ".join(f"+{name}" for name in NEEDED)
    raise LabError(f"the kubelet needs more cgroup controllers: echo '{wanted}' > {root}/cgroup.subtree_control")


def parents() -> list[Path]:
    if unified():
        return [delegating(ROOT, hierarchies()[""])]
    # Below our own, so that the caller's limits still apply. A container sees its own as the root.
    mounts = ((ROOT / mount_name(controllers), own) for controllers, own in hierarchies().items())
    return [
        mount / own.lstrip("/") if (mount / own.lstrip("/")).exists() else mount
        for mount, own in mounts
        if mount.exists()
    ]


def create(host: Host) -> None:
    if _systemd_rules():
        _make_room_in_scope()
    groups = [parent / f"ballast-{host.lab.name}-{host.name}" for parent in parents()]
    write(host.path / "cgroups", "".join(f"{group}\n" for group in groups))
    for group in groups:
        group.mkdir(exist_ok=True)
        for name in ("cpuset.cpus", "cpuset.mems"):
            if not unified() and (group / name).exists():
                (group / name).write_text((group.parent / name).read_text())


def recorded(host: Host) -> list[Path]:
    file = host.path / "cgroups"
    return [Path(line) for line in file.read_text().splitlines()] if file.exists() else []


def join(host: Host) -> None:
    for group in recorded(host):
        (group / "cgroup.procs").write_text("0")


def remove(host: Host) -> None:
    def gone() -> bool:
        for group in recorded(host):
            for path, _, _ in os.walk(group, topdown=False):
                with suppress(OSError):  # busy until its last process has been reaped
                    os.rmdir(path)
        return not any(group.exists() for group in recorded(host))

    wait(gone, f"the cgroups of {host.name} to empty")
    (host.path / "cgroups").unlink(missing_ok=True)
