"""The command line of bin/lab."""

import argparse
import os
import sys
from collections.abc import Sequence

from lab import access, lifecycle
from lab.shell import LabError, say
from lab.state import Lab

DEFAULT_VERSION = "1.34.3"
# Everything after these commands belongs to another program, so argparse must not see it.
PASSING = {
    "play": ("NAME [OPTION...]", "run a playbook of the collection, or a playbook file"),
    "exec": ("COMMAND...", "run a command on the lab's network, with Ansible at hand"),
    "ssh": ("HOST [COMMAND...]", "run a command or a shell as root on a host"),
    "kubectl": ("ARGUMENT...", "run kubectl as cluster admin"),
}


def parser() -> argparse.ArgumentParser:
    top = argparse.ArgumentParser(
        prog="bin/lab", description="Disposable Debian hosts on this machine. LAB_NAME selects one of several labs."
    )
    commands = top.add_subparsers(dest="command", required=True, metavar="COMMAND")
    up = commands.add_parser("up", help="boot hosts and a mirror")
    up.add_argument("--control-planes", type=int, default=3, metavar="N", help="default: 3")
    up.add_argument("--workers", type=int, default=2, metavar="N", help="default: 2")
    up.add_argument("--version", action="append", help=f"Kubernetes to mirror; repeatable (default: {DEFAULT_VERSION})")
    for name, (usage, purpose) in PASSING.items():
        commands.add_parser(name, help=f"{usage}: {purpose}")
    commands.add_parser("inventory", help="print the path of the inventory folder")
    add = commands.add_parser("add", help="boot more hosts, such as cp4, w3 or etcd1")
    add.add_argument("host", nargs="+")
    for command in (up, add):
        command.add_argument("--vm", default="", metavar="SUITE", help="of that Debian release, with their own kernel")
    commands.add_parser("stop", help="pull a host's plug").add_argument("host")
    commands.add_parser("start", help="boot a stopped host").add_argument("host")
    wipe = commands.add_parser("wipe", help="boot a host with a new disk")
    wipe.add_argument("host")
    for command in (up, wipe):
        command.add_argument("--prepared", action="store_true", help="with runtime, packages and images installed")
    commands.add_parser("down", help="remove the lab")
    return top


def _selected() -> Lab:
    if sys.platform != "linux" or os.geteuid() != 0:
        raise LabError("the lab needs Linux and root")
    os.environ["PATH"] = os.environ.get("PATH", os.defpath) + ":/usr/sbin:/sbin"
    return Lab(os.environ.get("LAB_NAME") or "default")


def _pass_on(command: str, words: Sequence[str]) -> None:
    if not words:
        raise LabError(f"usage: bin/lab {command} {PASSING[command][0]}")
    lab = _selected()
    lab.require()
    if command == "play":
        access.play(lab, words[0], words[1:])
    elif command == "ssh":
        access.ssh(lab.host(words[0]), words[2:] if words[1:2] == ["--"] else words[1:])
    elif command == "exec":
        access.execute(lab, words[1:] if words[0] == "--" else words)
    else:
        access.kubectl(lab, words)


def _manage(options: argparse.Namespace) -> None:
    lab = _selected()
    os.umask(0o022)  # what we write becomes the hosts' system files
    if options.command not in ("up", "down"):
        lab.require()
    match options.command:
        case "up":
            versions = options.version or [DEFAULT_VERSION]
            lifecycle.up(lab, options.control_planes, options.workers, versions, options.prepared, options.vm)
        case "down":
            lifecycle.down(lab)
        case "inventory":
            print(lab.inventory)
        case "add":
            lifecycle.add(lab, options.host, options.vm)
        case "stop":
            lifecycle.stop(lab.host(options.host))
        case "start":
            lifecycle.start(lab.host(options.host))
        case "wipe":
            lifecycle.wipe(lab.host(options.host), options.prepared)


def main(arguments: list[str]) -> int:
    try:
        if arguments and arguments[0] in PASSING:
            _pass_on(arguments[0], arguments[1:])
        else:
            _manage(parser().parse_args(arguments))
    except (LabError, OSError) as error:
        say(str(error))
        return 1
    except KeyboardInterrupt:
        return 130
    return 0
