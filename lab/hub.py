"""The network namespace with the bridge and the mirror. It has no route out."""

import os
from contextlib import suppress
from pathlib import Path

from lab import process
from lab.shell import LabError, run, wait
from lab.state import Host, Lab


def start(lab: Lab) -> None:
    folder = lab.path / "hub"

    def ready() -> bool:
        process.check(folder, "the mirror")
        return (folder / "ready").exists()

    process.spawn(folder, ["--net", "--pid"], "lab.serve", lab.name)
    wait(ready, "the mirror")


def namespace(lab: Lab) -> str:
    if pid := process.find(lab.path / "hub/pid"):
        return f"/proc/{pid}/ns/net"
    raise LabError(f"the network of lab {lab.name!r} is gone: run `bin/lab down`, then `bin/lab up`")


def enter(lab: Lab) -> list[str]:
    """The prefix that runs a command on the lab's network."""
    return ["nsenter", f"--net={namespace(lab)}"]


def unplug(host: Host) -> None:
    with suppress(LabError):
        run(*enter(host.lab), "ip", "link", "delete", host.name)


def stop(lab: Lab) -> None:
    """End the mirror, and whatever `play` and `exec` left on the network."""
    if pid := process.find(lab.path / "hub/pid"):
        # `ready` is written from inside the new namespace; until then the process may still be in the caller's.
        if (lab.path / "hub/ready").exists():
            network, spared = os.readlink(namespace(lab)), process.lineage() | {pid}
            for entry in Path("/proc").glob("[0-9]*"):
                with suppress(OSError):
                    if int(entry.name) not in spared and os.readlink(entry / "ns/net") == network:
                        process.kill(int(entry.name))
        process.kill(process.find(lab.path / "hub/pid"))
