"""The first process of a host: it builds the host's view of the machine, then becomes systemd."""

import ctypes
import os
import shutil
import socket
import stat
import sys
import uuid
from pathlib import Path

from lab import cgroups, hub, process
from lab.shell import LabError, run, write
from lab.state import HUB, Host, Lab

CLONE_NEWCGROUP = 0x02000000
PR_CAPBSET_DROP = 24
CAP_SYS_MODULE, CAP_SYS_TIME = 16, 25
DEVICES = ("null", "zero", "full", "random", "urandom", "tty")
# The kubelet finds the machine-wide values that it wants, and so writes none.
KUBELET_SYSCTLS = {
    "vm/overcommit_memory": 1,
    "vm/panic_on_oom": 0,
    "kernel/panic": 10,
    "kernel/panic_on_oops": 1,
    "kernel/keys/root_maxkeys": 1000000,
    "kernel/keys/root_maxbytes": 25000000,
}


def mount(kind: str, target: str, options: str = "rw") -> None:
    Path(target).mkdir(parents=True, exist_ok=True)
    run("mount", "-n", "-t", kind, "-o", options, kind, target)


def bind(source: str | Path, target: str | Path) -> None:
    run("mount", "-n", "--bind", source, target)


def shadow(target: str, content: str) -> None:
    if Path(target).exists():
        source = Path("run/.lab") / target.replace("/", "-")
        write(source, content)
        bind(source, target)


def connect(host: Host) -> None:
    peer = ("peer", "name", host.name, "netns", hub.namespace(host.lab))
    run("ip", "link", "add", "eth0", "address", host.mac, "type", "veth", *peer)
    run(*hub.enter(host.lab), "ip", "link", "set", host.name, "master", "br0", "up")
    steps = (
        "link set lo up",
        "link set eth0 up",
        f"addr add {host.address}/24 dev eth0",
        f"route add default via {HUB}",
    )
    run("ip", "-batch", "-", stdin="\n".join(steps) + "\n")
    Path("/proc/sys/net/ipv4/ip_forward").write_text("0")  # a new namespace inherits the machine's


def mount_disk(host: Host) -> None:
    # `volatile` skips every fsync, which etcd loves; the page cache outlives the host anyway.
    # Such an overlay refuses to mount again until its work folder is cleared.
    work = host.disk / "work"
    shutil.rmtree(work, ignore_errors=True)
    work.mkdir()
    layers = f"lowerdir={(host.disk / 'layers').read_text()},upperdir={host.upper},workdir={work}"
    mount("overlay", str(host.disk / "root"), f"{layers},index=off,metacopy=off,volatile")
    os.chdir(host.disk / "root")
    for name in ("containerd", "kubelet"):  # an overlay cannot hold another's upper layer
        for path in (host.disk / name, Path("var/lib", name)):
            path.mkdir(exist_ok=True)
        bind(host.disk / name, f"var/lib/{name}")


def mount_kernel() -> None:
    mount("proc", "proc")
    mount("sysfs", "sys", "ro")
    mount("tmpfs", "run", "mode=755")
    bind("proc/sys", "proc/sys")
    bind("proc/sys/net", "proc/sys/net")
    run("mount", "-n", "-o", "remount,bind,ro", Path("proc/sys").absolute())
    for name, value in KUBELET_SYSCTLS.items():
        shadow(f"proc/sys/{name}", f"{value}\n")
    shadow("proc/swaps", "Filename\tType\tSize\tUsed\tPriority\n")
    shadow("proc/sys/kernel/random/boot_id", f"{uuid.uuid4()}\n")
    shadow("sys/class/dmi/id/product_uuid", f"{uuid.UUID(Path('etc/machine-id').read_text().strip())}\n")


def mount_cgroups() -> None:
    if cgroups.unified():
        mount("cgroup2", "sys/fs/cgroup")
        return
    # Until runc has set a new scope's device rules, systemd may move its processes up into the pod's devices cgroup.
    # A restarted containerd then finds the container empty, and kills it. With any rule from the start, they stay.
    rules = "[Scope]\nDeviceAllow=char-* rwm\nDeviceAllow=block-* rwm\n"
    write(Path("run/systemd/system/cri-containerd-.scope.d/10-lab.conf"), rules)
    mount("tmpfs", "sys/fs/cgroup", "mode=755")
    for controllers in cgroups.hierarchies():
        name = cgroups.mount_name(controllers)
        if not (cgroups.ROOT / name).exists():
            continue
        if controllers:
            prefix = "none," if controllers.startswith("name=") else ""
            mount("cgroup", f"sys/fs/cgroup/{name}", prefix + controllers)
        else:
            mount("cgroup2", f"sys/fs/cgroup/{name}")
        for alias in name.split(",") if "," in name else ():
            Path("sys/fs/cgroup", alias).symlink_to(name)


def mount_devices() -> None:
    mount("tmpfs", "dev", "mode=755")
    for name in DEVICES:
        os.mknod(f"dev/{name}", stat.S_IFCHR, os.stat(f"/dev/{name}").st_rdev)
        os.chmod(f"dev/{name}", 0o666)
    for name in ("kmsg", "console"):
        Path("dev", name).touch()
    mount("devpts", "dev/pts", "newinstance,ptmxmode=666,mode=620,gid=5")
    Path("dev/ptmx").symlink_to("pts/ptmx")


def main(host: Host) -> None:
    process.await_record()
    process.record(host.path / "init", int(os.readlink("/proc/self")))  # still the machine's /proc
    libc = ctypes.CDLL(None, use_errno=True)
    cgroups.join(host)
    if libc.unshare(CLONE_NEWCGROUP):
        raise LabError(f"cannot make a cgroup namespace: {os.strerror(ctypes.get_errno())}")
    legacy = [] if cgroups.unified() else ["SYSTEMD_CGROUP_ENABLE_LEGACY_FORCE=1"]
    connect(host)
    mount_disk(host)
    socket.sethostname(Path("etc/hostname").read_text().strip())
    mount_kernel()
    mount_cgroups()
    mount_devices()

    os.environ["PATH"] = process.PATH
    Path("run/.machine").mkdir()
    run("pivot_root", ".", "run/.machine")
    os.chdir("/")
    run("umount", "-n", "--lazy", "/run/.machine")
    run("mount", "--make-rshared", "/")
    for capability in (CAP_SYS_MODULE, CAP_SYS_TIME):
        libc.prctl(PR_CAPBSET_DROP, capability, 0, 0, 0)
    os.execve("/sbin/init", ["/sbin/init", *legacy], {"container": "ballast-lab"})


if __name__ == "__main__":
    try:
        main(Host(Lab(sys.argv[1]), sys.argv[2]))
    except (LabError, OSError) as error:
        sys.exit(str(error))
