"""containerd and runc from upstream's release files. They go to /usr/local, and a package's files stay as they are."""

from __future__ import annotations

import os
import platform
import re
import tarfile
from dataclasses import dataclass

from .._base import layout
from .._base.errors import BallastError
from .._base.urls import without_password
from .._base.versions import Version, runc_for
from .._host import installed, system, transaction
from .._host.transaction import Content, Files
from .._kubelet import unit
from .._packages import downloads

DAEMON = "/usr/local/bin/containerd"
UNIT = "/etc/systemd/system/containerd.service"
# Last by name, so that it wins over a drop-in of the host's own.
DROP_IN = "/etc/systemd/system/containerd.service.d/zz-ballast-version.conf"
_PACKAGED = "/usr/bin/containerd"
_RUNC, _OTHER_RUNC = "/usr/local/bin/runc", "/usr/local/sbin/runc"
# The daemon is last, so that its presence means that the others are there too.
_IN_ARCHIVE = ("ctr", "containerd-shim-runc-v2", "containerd")
_NEEDED_GLIBC = (2, 35)
_UNIT_TEXT = f"""# {layout.MANAGED_MARK}
[Unit]
Description=containerd container runtime
After=network.target dbus.service

[Service]
Type=notify
ExecStartPre=-/sbin/modprobe overlay
ExecStart={{daemon}}
Restart=always
RestartSec=5
Delegate=yes
KillMode=process
OOMScoreAdjust=-999
LimitCORE=infinity
LimitNPROC=infinity
TasksMax=infinity

[Install]
WantedBy=multi-user.target
"""


def _command() -> tuple[str, str]:
    """Return the program that the unit starts, and its arguments. Empty without a unit."""
    found = re.search(r"argv\[\]=(\S+)(.*?) ;", "".join(unit.properties(layout.CONTAINERD).get("ExecStart", [])[-1:]))
    return (found[1], found[2]) if found else ("", "")


def _candidates() -> list[str]:
    started = _command()[0]
    own = [started] if os.path.isabs(started) and os.path.basename(started) == layout.CONTAINERD else []
    return [*own, *filter(None, [system.which(layout.CONTAINERD)]), _PACKAGED]


def on_trial() -> str:
    """Return the containerd that systemd would start now, in mid-change too."""
    return next(filter(os.path.exists, _candidates()), layout.CONTAINERD)


def settled() -> tuple[str | None, bool]:
    """Return containerd as the last finished change left it, and whether it is beyond the reach of packages."""
    path = next((path for path in _candidates() if os.path.exists(transaction.settled(path))), None)
    return path and transaction.settled(path), path == DAEMON == _command()[0]


def runs_old_program() -> bool:
    """Say whether the daemon started before the release's files were put in place."""
    pid = int(system.unit_state(layout.CONTAINERD).get("MainPID") or 0)
    return bool(pid) and _command()[0] == DAEMON and os.path.realpath(f"/proc/{pid}/exe") != os.path.realpath(DAEMON)


def require_in_use() -> None:
    if (started := _command()[0]) != DAEMON:
        raise BallastError(
            f"systemd starts {started} in place of {DAEMON}. Delete the drop-in of containerd.service that says so."
        )


def relabel() -> None:
    """Give the programs SELinux's label for a runtime. They were written under another name."""
    if os.path.exists("/sys/fs/selinux/enforce"):
        system.attempt("restorecon", "-i", _RUNC, _OTHER_RUNC, *map(_place_of, _IN_ARCHIVE))


def _place_of(name: str) -> str:
    return os.path.join(os.path.dirname(DAEMON), name)


@dataclass(frozen=True)
class Programs:
    version: str
    containerd_url: str
    runc_url: str

    @property
    def _folder(self) -> str:
        return f"{layout.STATE_DIR}/staged/containerd-{self.version}"

    @property
    def staged(self) -> str:
        return f"{self._folder}/containerd"

    def _urls(self) -> tuple[str, str]:
        glibc = tuple(map(int, re.findall(r"\d+", platform.libc_ver()[1])[:2]))
        kind, machine = "" if glibc >= _NEEDED_GLIBC else "static-", downloads.architecture()
        return (
            f"{self.containerd_url}/v{self.version}/containerd-{kind}{self.version}-linux-{machine}.tar.gz",
            f"{self.runc_url}/{runc_for(Version.parse(self.version)).tag}/runc.{machine}",
        )

    def missing(self) -> list[str]:
        """List the files that the mirrors deny having."""
        urls = () if os.path.exists(self.staged) else self._urls()
        return [without_password(url) for url in urls if downloads.exists(url) is False]

    def stage(self) -> bool:
        """Fetch the programs to one side, and see that they run here."""
        if os.path.exists(self.staged):
            return False
        os.makedirs(layout.STATE_DIR, mode=0o700, exist_ok=True)
        archive, runc = self._urls()
        try:
            downloads.fetch_program(runc, f"{self._folder}/runc", f"{runc.rpartition('/')[0]}/runc.sha256sum")
            system.run(f"{self._folder}/runc", "--version", timeout=30)
            downloads.fetch_program(archive, f"{self._folder}/archive", f"{archive}.sha256sum")
            self._unpack(without_password(archive))
        except BallastError:
            self.discard()
            raise
        return True

    def _unpack(self, url: str) -> None:
        try:
            with tarfile.open(f"{self._folder}/archive") as archive:
                members = {os.path.normpath(member.name): member for member in archive if member.isfile()}
                for name in _IN_ARCHIVE:
                    program = archive.extractfile(members[f"bin/{name}"])
                    system.write(f"{self._folder}/{name}.new", program.read() if program else b"", 0o755)
        except (tarfile.TarError, KeyError, EOFError) as error:
            raise BallastError(f"{url} is no release of containerd ({error}). Repair the mirror.") from None
        found = installed.binary_version(f"{self.staged}.new", layout.CONTAINERD)
        if str(found) != self.version:
            said = f"is {found}" if found else "does not run on this host"
            raise BallastError(f"The containerd in {url} {said}. Repair the mirror, or choose another version.")
        system.remove(f"{self._folder}/archive")
        for name in _IN_ARCHIVE:
            system.rename(f"{self._folder}/{name}.new", f"{self._folder}/{name}")

    def discard(self) -> None:
        system.remove_tree(self._folder)

    def files(self) -> Files:
        """Return the files that put this version in place. The host's own unit stays, with its limits and flags."""
        self.stage()
        # The other place of runc comes first on systemd's PATH.
        places = {path: "runc" for path in (_RUNC, _OTHER_RUNC) if path == _RUNC or os.path.exists(path)}
        places.update({_place_of(name): name for name in _IN_ARCHIVE})
        files: Files = {path: transaction.content_of(f"{self._folder}/{name}") for path, name in places.items()}
        for path in filter(os.path.islink, files):
            raise BallastError(f"{path} is a link, so its target would be overwritten. Delete it, then run again.")
        started, arguments = _command()
        if not started or transaction.settled(UNIT) != UNIT:
            files[UNIT] = Content(_UNIT_TEXT.format(daemon=DAEMON).encode(), 0o644)
        elif started != DAEMON or transaction.settled(DROP_IN) != DROP_IN:
            start = DAEMON + (arguments if os.path.basename(started) == layout.CONTAINERD else "")
            text = f"# {layout.MANAGED_MARK}\n[Service]\nExecStart=\nExecStart={start}\n"
            files[DROP_IN] = Content(text.encode(), 0o644)
        return files

    def install(self) -> None:
        """Put the files in place on a host that is not a node yet. The caller restarts the daemon."""
        # The daemon goes last, since a host that has it is not given a default again.
        for path, content in sorted(self.files().items(), key=lambda item: item[0] == DAEMON):
            transaction.put(path, content)
        relabel()
        system.run("systemctl", "daemon-reload")
        require_in_use()
        self.discard()
