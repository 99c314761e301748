"""The kernels in /boot, and which of them the next boot gets."""

from __future__ import annotations

import os
import platform
import re
from collections.abc import Collection
from glob import glob

from .._base.errors import BallastError
from . import system

_BOOT = "/boot"
# GRUB's layout, systemd-boot's, and a unified image. A rescue image has no release in its name.
_IMAGE = re.compile(r"(?:vmlinu[xz]-|[0-9a-f]{32}[/-])(\d+\.\d+[^/]*?)(?:/linux|\.efi)?$")
_NOT_AN_IMAGE = re.compile(r"\.(old|bak|dpkg-\w+|sig|hmac|signed)$")


def images() -> dict[str, str]:
    """Return their paths by release, as `uname -r` prints it."""
    try:
        paths = [f"{_BOOT}/{name}" for name in system.list_dir(_BOOT)]
    except OSError as error:
        raise BallastError(f"{_BOOT} cannot be read ({error.strerror}), so its kernel is unknown. Repair it.") from None
    for folder in (_BOOT, f"{_BOOT}/efi"):
        paths += [*glob(f"{folder}/*/*/linux"), *glob(f"{folder}/EFI/Linux/*.efi")]
    named = ((_IMAGE.search(path), path) for path in paths if os.path.isfile(path) and not _NOT_AN_IMAGE.search(path))
    return {found.group(1): path for found, path in named if found}


def installed_at(release: str) -> float:
    """Return 0 if it is not there. A package gives a file the time of its build, so the inode's time is taken."""
    path = images().get(release)
    return os.stat(path).st_ctime if path else 0


def at_next_boot(releases: Collection[str]) -> str:
    """Return the boot loader's default. Where that does not name a kernel, the newest is the one to expect."""
    for ask in (_grubby_default, _grub_default):
        entry = ask()
        if named := [release for release in releases if release in entry]:
            return max(named, key=len)
    return max(releases, key=lambda release: (_age_order(release), release == platform.release()))


def _grubby_default() -> str:
    return system.attempt("grubby", "--default-kernel", timeout=60).stdout if system.which("grubby") else ""


def _grub_default() -> str:
    """Return the default entry's title, id or image. Each holds the release, as the distributions write them."""
    folder = f"{_BOOT}/grub2" if os.path.isdir(f"{_BOOT}/grub2") else f"{_BOOT}/grub"
    config = system.read_text(f"{folder}/grub.cfg") or ""
    default = "".join(re.findall(r'^\s*set default="(.*)"', config, re.MULTILINE)[-1:])
    if default == "${saved_entry}":
        default = "".join(re.findall(r"^saved_entry=(.*)", system.read_text(f"{folder}/grubenv") or "", re.MULTILINE))
    if default in ("", "0") or default.startswith("gnulinux-simple-"):
        return "".join(re.findall(r"^\s*linux\w*\s+(\S+)", config, re.MULTILINE)[:1])
    return default


def _age_order(release: str) -> list[tuple[int, str]]:
    """Return a sort key in which numbers outrank words. Flavours of one version, such as -cloud-amd64, are equal."""
    version = re.sub(r"-\D.*|\+(debug|rt|64k).*", "", release)
    return [(int(part), "") if part.isdigit() else (-1, part) for part in re.findall(r"\d+|[a-z]+", version)]
