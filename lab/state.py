"""Names, addresses and folders of a lab and its hosts."""

import fcntl
import json
import os
import re
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

from lab.shell import LabError, write

CHECKOUT = Path(__file__).resolve().parent.parent
LABS = Path("/var/lib/ballast-lab")
HUB = "192.0.2.1"
REGISTRY = f"http://{HUB}:5000"
REGISTRIES = ("registry.k8s.io", "k8s.gcr.io")
TEMPLATE = "template"  # the short-lived host on which the prepared layer is built


@contextmanager
def holding(folder: Path) -> Iterator[None]:
    descriptor = os.open(folder, os.O_RDONLY)
    try:
        fcntl.flock(descriptor, fcntl.LOCK_EX)
        yield
    finally:
        os.close(descriptor)


def host_number(name: str) -> int:
    """The last byte of a host's address."""
    if name == TEMPLATE:
        return 2
    if match := re.fullmatch(r"(cp|w|etcd)([1-9][0-9]*)", name):
        first, most = {"etcd": (2, 8), "cp": (10, 89), "w": (100, 149)}[match[1]]
        if int(match[2]) <= most:
            return first + int(match[2])
    raise LabError(f"{name!r} is not a host name: use cp1 to cp89, w1 to w149, or etcd1 to etcd8")


@dataclass(frozen=True)
class Lab:
    name: str

    def __post_init__(self) -> None:
        if not re.fullmatch(r"[A-Za-z0-9][A-Za-z0-9_.-]{0,39}", self.name):
            raise LabError("LAB_NAME must be up to 40 letters, digits, dots, dashes and underscores")

    @property
    def path(self) -> Path:
        return LABS / self.name

    @property
    def inventory(self) -> Path:
        return self.path / "inventory"

    @property
    def key(self) -> Path:
        return self.path / "key"

    @property
    def ssh_config(self) -> Path:
        return self.path / "ssh_config"

    @property
    def versions(self) -> list[str]:
        return json.loads((self.path / "lab.json").read_text())["versions"]

    @property
    def prepared(self) -> bool:
        return json.loads((self.path / "lab.json").read_text())["prepared"]

    def save(self, versions: list[str], prepared: bool) -> None:
        write(self.path / "lab.json", json.dumps({"versions": versions, "prepared": prepared}))

    def require(self) -> None:
        if not (self.path / "lab.json").exists():
            raise LabError(f"lab {self.name!r} is not up: run `bin/lab up`")

    def hosts(self) -> list["Host"]:
        return sorted((Host(self, path.name) for path in self.path.glob("hosts/*")), key=lambda host: host.number)

    def host(self, name: str) -> "Host":
        names = [host.name for host in self.hosts()]
        if name not in names:
            raise LabError(f"lab {self.name!r} has no host {name!r}, only {', '.join(names)}")
        return Host(self, name)


@dataclass(frozen=True)
class Host:
    lab: Lab
    name: str

    @property
    def number(self) -> int:
        return host_number(self.name)

    @property
    def address(self) -> str:
        return f"192.0.2.{self.number}"

    @property
    def group(self) -> str:
        return {"cp": "kube_control_plane", "etcd": "kube_etcd"}.get(self.name.rstrip("0123456789"), "kube_node")

    @property
    def path(self) -> Path:
        return self.lab.path / "hosts" / self.name

    @property
    def suite(self) -> str:
        """The Debian release of a host with a kernel of its own, and otherwise empty."""
        file = self.path / "suite"
        return file.read_text() if file.exists() else ""

    @property
    def mac(self) -> str:
        """Constant, so that neighbours' ARP entries outlive a restart."""
        return f"02:00:00:00:02:{self.number:02x}"

    @property
    def disk(self) -> Path:
        return self.path / "disk"

    @property
    def upper(self) -> Path:
        return self.disk / "upper"
