"""Swap that the next boot would turn on, and keeping it off."""

from __future__ import annotations

import os
import re
from glob import glob

from .._files import originals
from .._host import system
from . import boot_files

_FSTAB, _UNITS, _GENERATED = "/etc/fstab", "/etc/systemd/system", "/run/systemd/generator"
_SWAP_LINE = re.compile(r"^(?=[ \t]*[^#\s]\S*[ \t]+\S+[ \t]+swap\b)", re.MULTILINE)


def _is_masked(unit: str) -> bool:
    return os.path.realpath(f"{_UNITS}/{unit}") == os.devnull


def _unit_of(device: str) -> str:
    """Name the unit that systemd makes of a line in fstab."""
    tag, equals, value = device.replace("\\040", " ").replace('"', "").partition("=")
    path = (f"dev/disk/by-{tag.lower()}/{value}" if equals else tag).strip("/")
    escaped = re.sub(rb"^\.|[^\w:./]", lambda found: b"\\x%02x" % found[0][0], path.encode())
    return escaped.decode().replace("/", "-") + ".swap"


def _is_deleted_file(device: str) -> bool:
    return (
        device.startswith("/") and not device.startswith("/dev/") and not os.path.exists(device.replace("\\040", " "))
    )


def at_boot() -> dict[str, str]:
    """Map each swap unit that will start to the file that asks for it. zram and GPT partitions are not in fstab."""
    rows = ([*line.split(), "", "", ""] for line in boot_files.lines(_FSTAB))
    devices = (row[0] for row in rows if row[2] == "swap" and "noauto" not in row[3].split(","))
    wanted = [("swap.target", _unit_of(device), _FSTAB) for device in devices if not _is_deleted_file(device)]
    folders = (_UNITS, "/usr/lib/systemd/system", f"{_GENERATED}*")
    for link in sorted(path for top in folders for path in glob(f"{top}/*.target.*/*.swap")):
        # What was made of fstab at the last boot may be out of date.
        if os.path.exists(link) and f"SourcePath={_FSTAB}" not in boot_files.lines(link):
            folder, unit = link.split("/")[-2:]
            wanted.append((folder.rpartition(".")[0], unit, link))
    return {unit: path for target, unit, path in wanted if not _is_masked(target) and not _is_masked(unit)}


def turn_off() -> bool:
    """Turn it off for good, with no edit to any file."""
    is_on, units = system.swap_is_on(), at_boot()
    if is_on:
        system.run("swapoff", "--all")
    if is_on or units:
        system.run("systemctl", "mask", "swap.target")
    # What another target wants. A unit whose own file is in /etc cannot be masked.
    for unit in at_boot().keys() & {unit for unit, path in units.items() if path.startswith(_UNITS)}:
        system.run("systemctl", "disable", unit)
    return is_on or bool(units)


def comment_out() -> bool:
    """Take swap out of a new node's fstab, so that `swapon --all` does not bring it back either."""
    text = system.read_text(_FSTAB) or ""
    if not _SWAP_LINE.search(text):
        return False
    originals.keep(_FSTAB)
    return system.write(_FSTAB, _SWAP_LINE.sub("# ", text), system.mode_of(_FSTAB))
