"""Root disks that can be filled. They are mounted where only this process and its labs see them."""

import ctypes
import shutil
import subprocess
from contextlib import contextmanager

from lab.shell import run
from lab.state import Lab
from tests.chaos.inside import host_of
from tests.e2e.plain_kubeadm import together

_CLONE_NEWNS = 0x20000
_SIZE = "8G"


def keep_mounts_private():
    """Before any thread starts."""
    assert ctypes.CDLL(None).unshare(_CLONE_NEWNS) == 0, "the campaign needs root"
    run("mount", "--make-rprivate", "/")


def give(lab, names):
    def move(name):
        disk = host_of(lab, name).disk
        lab.run("stop", name)
        old = disk.rename(disk.with_name("old"))
        disk.mkdir()
        run("mount", "-t", "tmpfs", f"--options=size={_SIZE},mode=755", "disk", disk)
        run("cp", "--archive", "--no-target-directory", old, disk)
        shutil.rmtree(old)
        lab.run("start", name)

    together(move, names)


def take_away(lab, names=None):
    """From all hosts, unless some are named."""
    for host in Lab(lab.name).hosts():
        if host.disk.is_mount() and host.name in (names or [host.name]):
            lab.run("stop", host.name)
            run("umount", "--lazy", host.disk)


@contextmanager
def full(lab, name):
    disk = host_of(lab, name).disk
    while subprocess.run(["mount", f"--options=remount,size={shutil.disk_usage(disk).used}", disk]).returncode:
        continue  # it has grown meanwhile
    yield
    run("mount", f"--options=remount,size={_SIZE}", disk)
