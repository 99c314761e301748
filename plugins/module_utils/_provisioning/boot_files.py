"""The folders of `*.conf` files that systemd and modprobe read at boot, and the collection's own files in them."""

from __future__ import annotations

import os
from collections.abc import Iterable

from .._base.layout import MANAGED_MARK
from .._host import system

# The first has precedence. What is in /run does not outlive a boot.
_ROOTS = ("/etc", "/usr/local/lib", "/usr/lib")


def in_order(folder: str) -> list[str]:
    """List the files by name, less those that another of the same name shadows."""
    found = {
        name: f"{root}/{folder}/{name}" for root in reversed(_ROOTS) for name in system.list_dir(f"{root}/{folder}")
    }
    return [found[name] for name in sorted(found) if name.endswith(".conf") and not name.startswith(".")]


def lines(path: str) -> list[str]:
    """Read a file without its comments. A link to /dev/null has no lines."""
    text = system.read_text(path) or "" if os.path.isfile(path) else ""
    return [line for line in map(str.strip, text.splitlines()) if line and line[0] not in "#;"]


def write(path: str, entries: Iterable[str]) -> bool:
    return system.write(path, "".join(f"{line}\n" for line in (f"# {MANAGED_MARK}", *entries)))
