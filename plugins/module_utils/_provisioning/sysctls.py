"""The sysctls that pods need switched on. Their values at boot are worked out as systemd-sysctl and ufw would."""

from __future__ import annotations

import json
import os
import re
from collections.abc import Iterable, Iterator, Sequence
from fnmatch import fnmatchcase
from typing import NamedTuple

from .._base.errors import BallastError
from .._base.layout import LATE_SYSCTL_CONFIG, SYSCTL_CONFIG
from .._host import system
from .._schema.kernel import Sysctl
from . import boot_files

FORWARDING = {4: "net.ipv4.ip_forward", 6: "net.ipv6.conf.all.forwarding"}
BRIDGE_FILTER = {4: "net.bridge.bridge-nf-call-iptables", 6: "net.bridge.bridge-nf-call-ip6tables"}
# One switch under two names.
_OTHER_NAME = {FORWARDING[4]: "net/ipv4/conf/all/forwarding"}


class _Line(NamedTuple):
    # With slashes. It may be a glob.
    key: str
    # None for `-key`, which only keeps globs off that key.
    value: str | None
    file: str
    is_final: bool


def _key(name: str) -> str:
    """Spell a name with slashes. If its first separator is a dot, a slash stands for a dot."""
    is_dotted = re.match(r"[^/]*\.", name)
    return (name.translate(str.maketrans("./", "/.")) if is_dotted else name).strip("/")


def _value(name: str) -> str:
    return (system.read_text(f"/proc/sys/{_key(name)}") or "").strip()


def _parse(path: str, *, is_final: bool) -> Iterator[_Line]:
    for line in boot_files.lines(path):
        name, equals, value = map(str.strip, line.partition("="))
        if equals or name.startswith("-"):
            yield _Line(_key(name.removeprefix("-")), value if equals else None, path, is_final)


def _shell_variable(path: str, name: str) -> str:
    return "".join(re.findall(rf"""^{name}=["']?([^\s"']*)""", system.read_text(path) or "", re.MULTILINE)[-1:])


def _writes_at_boot() -> list[_Line]:
    merged: dict[str, _Line] = {}
    for path in boot_files.in_order("sysctl.d"):
        for line in _parse(path, is_final=os.path.basename(path) > os.path.basename(LATE_SYSCTL_CONFIG)):
            # A key that is repeated with the same value keeps its place in the order.
            if line.key in merged and merged[line.key].value != line.value:
                del merged[line.key]
            merged[line.key] = line
    return list(merged.values())


def _writes_of_ufw() -> list[_Line]:
    if _shell_variable("/etc/ufw/ufw.conf", "ENABLED").lower() != "yes":
        return []
    return list(_parse(_shell_variable("/etc/default/ufw", "IPT_SYSCTL"), is_final=True))


def _reaching(key: str, writes: Sequence[_Line]) -> list[_Line]:
    """List the lines that write a key. A glob passes over a key that any line names."""
    named = [line for line in writes if line.key == key]
    matching = [line for line in writes if line.key.count("/") == key.count("/") and fnmatchcase(key, line.key)]
    return [line for line in named or matching if line.value]


def observe() -> dict[str, Sysctl]:
    passes, found = (_writes_at_boot(), _writes_of_ufw()), {}
    for name in (*FORWARDING.values(), *BRIDGE_FILTER.values()):
        last = _Line("", "", "", False)
        for writes in passes:
            own = [line for key in (_key(name), _OTHER_NAME.get(name, "")) for line in _reaching(key, writes)]
            last = max(own, key=writes.index, default=last)
        # The kernel takes the first word, so what follows it is as good as a comment.
        at_boot = "".join((last.value or "").split()[:1])
        found[name] = Sysctl(_value(name), at_boot, last.file, last.is_final)
    return found


def _accept_ra(interface: str) -> str:
    return f"net/ipv6/conf/{interface}/accept_ra"


def _advertised_interfaces() -> list[str]:
    """List the interfaces on which the kernel itself learns a default route. With forwarding on, it would stop."""
    listed = system.attempt("ip", "-json", "-6", "route", "show", "default", "protocol", "ra").stdout
    names = {hop["dev"] for route in json.loads(listed or "[]") for hop in route.get("nexthops", [route])}
    return sorted(name for name in names if _value(_accept_ra(name)) in ("1", "2"))


def _add(path: str, values: dict[str, str]) -> bool:
    had = {
        name.strip(): value.strip() for name, _equals, value in (line.partition("=") for line in boot_files.lines(path))
    }
    return bool(values) and boot_files.write(path, (f"{name} = {value}" for name, value in {**had, **values}.items()))


def _off_at_boot(names: Iterable[str]) -> dict[str, Sysctl]:
    return {name: found for name, found in observe().items() if name in names and found.at_boot == "0"}


def switch_on(names: Sequence[str]) -> bool:
    """Switch them on, now and at each boot. A file that says otherwise stays as it is, and a later one overrules it."""
    advertised = _advertised_interfaces() if FORWARDING[6] in names else []
    wanted = {**dict.fromkeys(map(_accept_ra, advertised), "2"), **dict.fromkeys(names, "1")}
    # An absent one comes with its module, or else needs no setting.
    unset = [name for name, value in wanted.items() if _value(name) not in ("", value)]
    for name in unset:
        with open(f"/proc/sys/{_key(name)}", "w", encoding="ascii") as file:
            file.write(wanted[name])
    changes = [bool(unset), _add(SYSCTL_CONFIG, wanted)]
    overruled = _off_at_boot(names)
    # Only the very key that turned it off moves to the end of the order.
    others = [line.key for name in overruled for line in _reaching(_OTHER_NAME.get(name, ""), _writes_at_boot())]
    changes.append(_add(LATE_SYSCTL_CONFIG, dict.fromkeys([*overruled, *others], "1")))
    for name, found in _off_at_boot(names).items():
        raise BallastError(
            f"{found.file} turns {name} off at boot, and pods need it. Take that line out, and run again."
        )
    return any(changes)
