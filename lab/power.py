"""Runs a host that shares the kernel, and boots it again when it reboots itself."""

import signal
import subprocess
import sys

from lab import cgroups, hub, process
from lab.shell import LabError
from lab.state import Host, Lab

NAMESPACES = ("--net", "--pid", "--mount", "--uts", "--ipc")
# How the kernel ends the first process of a namespace that asks for a reboot. Some releases of unshare add 128.
REBOOT = (-signal.SIGHUP, 128 + signal.SIGHUP)


def main(host: Host) -> None:
    process.await_record()
    command = ["setpriv", "--pdeathsig=KILL", *process.command(NAMESPACES, "lab.boot", host.lab.name, host.name)]
    while True:
        cgroups.create(host)
        if subprocess.run(command, input=process.GO).returncode not in REBOOT:
            return
        hub.unplug(host)
        cgroups.remove(host)


if __name__ == "__main__":
    try:
        main(Host(Lab(sys.argv[1]), sys.argv[2]))
    except (LabError, OSError) as error:
        sys.exit(str(error))
