"""Putting all that a lab needs on the disk of a host with its own kernel, which has no way out to fetch it."""

import subprocess
import sys
import sysconfig
from pathlib import Path
from unittest import mock

from lab import binaries, cache, mirror, prepared, state
from tests.e2e.harness import CHECKOUT


def cached_for(lab, scratch):
    """The cache's folders that `up --prepared` asks for, for the lab's versions."""
    used = set()

    def note(*words, real=cache.folder):
        used.add(folder := real(*words))
        return folder

    with mock.patch.object(cache, "folder", note):
        mirror.assemble(scratch, lab.versions)
        prepared.layer(lab)
        binaries.kubernetes(lab.versions[0])
    return sorted(used)


def provide(lab, host, scratch):
    """Returns the shell words that run bin/lab there."""
    own, venv = state.Lab(lab.name), Path(sys.prefix).resolve()
    python = [Path(sys.executable).resolve().parent, *Path(sys.base_prefix).glob("lib/libpython*")]
    python += [
        each for each in Path(sysconfig.get_path("stdlib")).iterdir() if each.name not in ("site-packages", "test")
    ]
    checkout = [CHECKOUT / name for name in ("bin", "lab", "meta", "playbooks", "plugins", "roles", "galaxy.yml")]
    paths = [*cached_for(own, scratch / "hub"), *checkout, venv, *([] if sys.base_prefix == "/usr" else python)]
    lab.ssh(host, "sync")
    lab.run("stop", host)
    copy = 'd=$1 r=$2; shift 2; mount -o loop "$d" "$r" && cp --archive --parents "$@" "$r" && umount "$r"'
    (scratch / "root").mkdir()
    disk = own.host(host).disk / "root.img"
    relative = [path.relative_to("/") for path in paths]  # cp 9.1 fails on the parents of an absolute one
    subprocess.run(
        ["unshare", "--mount", "sh", "-c", copy, "sh", disk, scratch / "root", *relative], cwd="/", check=True
    )
    lab.run("start", host)
    return f"LAB_CACHE={cache.root()} LAB_VENV={venv} {CHECKOUT}/bin/lab"
