"""Putting all that a lab needs on the disk of a host with its own kernel, which has no way out to fetch it."""

import shlex
import subprocess
import sys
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
    """Returns the shell words that run bin/lab there. That lab runs no Ansible, but wants to find it."""
    own, disk = state.Lab(lab.name), scratch / "root"
    # cp 9.1 fails on the parents of an absolute path.
    cached = [path.relative_to("/") for path in cached_for(own, scratch / "hub")]
    checkout = [CHECKOUT / name for name in ("bin", "lab", "meta", "playbooks", "plugins", "roles", "galaxy.yml")]
    commands = [
        ["mount", "-o", "loop", own.host(host).disk / "root.img", disk],
        ["cp", "--archive", "--parents", *cached, disk],
        ["cp", "--archive", *checkout, disk / "opt"],
        ["cp", "--archive", Path(sys.prefix).resolve(), disk / "opt/.venv"],
        ["umount", disk],
    ]
    lab.ssh(host, "sync")
    lab.run("stop", host)
    disk.mkdir()
    script = " && ".join(shlex.join(map(str, words)) for words in commands)
    subprocess.run(["unshare", "--mount", "sh", "-c", script], cwd="/", check=True)
    lab.run("start", host)
    return f"LAB_CACHE={cache.root()} /opt/bin/lab"
