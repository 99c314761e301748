"""Debian packages for the hosts and the images, fetched without touching this machine's own apt state."""

import os
import platform
import shutil
from pathlib import Path

from lab import cache
from lab.shell import LabError, run, write

SUITE, PREVIOUS_SUITE, NEXT_SUITE = "trixie", "bookworm", "forky"
KEYRING = "/usr/share/keyrings/debian-archive-keyring.gpg"
MACHINE = platform.machine()
ARCH = {"x86_64": "amd64", "aarch64": "arm64"}.get(MACHINE, MACHINE)
LIBRARIES = f"usr/lib/{MACHINE}-linux-gnu"
LOADER = "lib64/ld-linux-x86-64.so.2" if ARCH == "amd64" else f"lib/ld-linux-{MACHINE}.so.1"
PACKAGES = (
    *("containerd", "runc", "containernetworking-plugins", "haproxy", "keepalived"),
    *("python3-yaml", "python3-cryptography", "python3-apt", "python3-debian"),
    *("iptables", "nftables", "conntrack", "socat", "ethtool", "kmod", "curl", "etcd-client"),
    *("etcd-server", "docker-registry", "busybox-static"),
)
# What used hosts have. Only the mirror offers them, so that no image depends on this list.
EXTRAS = (
    "firewalld",
    "ufw",
    "tinyproxy",
    "needrestart",
    "dnf",
    "dnf-plugins-core",
    "rpm",
    "createrepo-c",
    "gpg",
    "gpg-agent",
    "mmdebstrap",
    "age",
    "crun",
)


def archive() -> str:
    """The Debian archive that this machine uses, or else mmdebstrap's default."""
    targets = run("apt-get", "indextargets", "--format", "$(REPO_URI)", "Label: Debian").split()
    return next((uri for uri in targets if uri.startswith("http")), "http://deb.debian.org/debian")


def place(suite: str) -> str:
    """Where the mirror has a release's packages."""
    return "debian" if suite == SUITE else f"debian-{suite}"


def packages(names: tuple[str, ...] = PACKAGES, suite: str = SUITE) -> Path:
    """A folder of debs: these and all that they depend on."""

    def build(out: Path) -> None:
        apt = out / "apt"
        for name in ("etc/apt/preferences.d", "var/lib/apt/lists/partial", "var/cache/apt/archives/partial"):
            (apt / name).mkdir(parents=True)
        write(apt / "status", "")
        write(apt / "etc/apt/sources.list", f"deb [signed-by={KEYRING}] {archive()} {suite} main\n")
        settings = {
            "Dir": apt,
            "Dir::State::status": apt / "status",
            "Dir::Etc::Parts": "/etc/apt/apt.conf.d",  # for proxy settings
            "APT::Sandbox::User": "root",
            "Acquire::Languages": "none",
            "Acquire::Retries": "3",
        }
        write(apt / "apt.conf", "".join(f'{name} "{value}";\n' for name, value in settings.items()))
        write(apt / "hooks.conf", "#clear APT::Update::Post-Invoke;\n#clear APT::Update::Post-Invoke-Success;\n")
        env = {**os.environ, "APT_CONFIG": str(apt / "apt.conf")}
        apt_get = ("apt-get", "-c", str(apt / "hooks.conf"))
        run(*apt_get, "update", "--error-on=any", env=env)
        run(*apt_get, "install", "-y", "--download-only", "--no-install-recommends", *names, env=env)
        for deb in apt.glob("var/cache/apt/archives/*.deb"):
            deb.rename(out / deb.name.replace("%3a", "."))  # an epoch's escape would not survive in a URL
        shutil.rmtree(apt)

    return cache.folder(f"debs-{cache.key(suite, names)}", "downloading Debian packages", build)


def unpacked(names: tuple[str, ...] = PACKAGES) -> Path:
    """Those debs unpacked into one tree, as a source of programs and their libraries."""

    def build(out: Path) -> None:
        for deb in sorted(packages(names).glob("*.deb")):
            run("dpkg-deb", "--extract", deb, out)

    return cache.folder(f"unpacked-{packages(names).name}", "unpacking Debian packages", build)


def launcher(names: tuple[str, ...] = PACKAGES) -> list[str]:
    """The prefix that runs an unpacked program on this machine, whatever its own libc."""
    libraries = unpacked(names) / LIBRARIES
    return [str(libraries / Path(LOADER).name), "--library-path", str(libraries)]


def libraries(program: Path) -> list[Path]:
    """The unpacked shared libraries that a program loads."""
    try:
        lines = run(*launcher(), "--list", program).splitlines()
    except LabError:  # the loader rejects a fully static program
        return []
    return [Path(line.split(" => ")[1].rsplit(" (", 1)[0]) for line in lines if " => /" in line]
