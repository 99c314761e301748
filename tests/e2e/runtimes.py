"""The containerd that the lab serves, and the one that a host runs."""

import hashlib
import io
import re
import tarfile

from lab import debian

# It answers every question as the package's containerd does, and exits when it is to serve.
_BAD_DAEMON = """#!/bin/sh
case "$*" in
  --version) echo "containerd example.org/containerd v{version} bad" ;;
  *config*) exec /usr/bin/containerd "$@" ;;
  *) echo "Error: this release is bad" >&2; exit 1 ;;
esac
"""


def served_files(lab):
    return lab.inventory.parent / "hub/www"


def newest_containerd(lab):
    return (served_files(lab) / "containerd/stable.txt").read_text().strip()


def running_containerd(lab, host):
    return re.search(r"\d+\.\d+\.\d+", lab.ssh(host, "/proc/$(pgrep -xo containerd)/exe --version"))[0]


def publish_bad_containerd(lab, version):
    folder = served_files(lab) / f"containerd/v{version}"
    folder.mkdir(exist_ok=True)
    path, script = folder / f"containerd-{version}-linux-{debian.ARCH}.tar.gz", _BAD_DAEMON.format(version=version)
    with tarfile.open(path, "w:gz") as archive:
        for name in ("containerd", "containerd-shim-runc-v2", "ctr"):
            member = tarfile.TarInfo(f"bin/{name}")
            member.size = len(script)
            archive.addfile(member, io.BytesIO(script.encode()))
    digest = hashlib.sha256(path.read_bytes()).hexdigest()
    path.with_name(f"{path.name}.sha256sum").write_text(f"{digest}  {path.name}\n")
