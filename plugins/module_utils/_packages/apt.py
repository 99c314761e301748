"""apt, on hosts that have other sources and other users of it."""

from __future__ import annotations

import os
import re
import subprocess
import tempfile
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from glob import glob
from urllib.parse import unquote

from .._base.errors import BallastError
from .._base.layout import BINARIES
from .._base.urls import Url, without_password
from .._base.waiting import attempts
from .._files import originals
from .._host import system
from . import downloads
from .repository import Repository, Untrusted

_SOURCE, _KEY = "/etc/apt/sources.list.d/kubernetes.list", "/etc/apt/keyrings/kubernetes.asc"
_LOGIN = "/etc/apt/auth.conf.d/ballast-kubernetes.conf"
# needrestart would restart the kubelet at once, while its node still serves.
_UNATTENDED = {"DEBIAN_FRONTEND": "noninteractive", "NEEDRESTART_SUSPEND": "1"}
_LOCK_SECONDS = 300
_OPTIONS = ("--yes", "-qq", f"-oDPkg::Lock::Timeout={_LOCK_SECONDS}", "-oDpkg::Options::=--force-confold")
_OLD_SIGNATURES_POLICY = '[packets]\nsignature.v3 = "always"\n'


class Apt:
    kind = "deb"
    to_tar = ("dpkg-deb", "--fsys-tarfile", "-")
    names: Mapping[str, str] = {"yaml": "python3-yaml", "ip": "iproute2", "conntrack": "conntrack"}

    def owns(self, path: str) -> bool:
        return os.path.exists(f"/var/lib/dpkg/info/{os.path.basename(path)}.list")

    def lacks(self, _name: str) -> bool:
        """Say no: Debian and Ubuntu have all that a node needs."""
        return False

    def offers(self, repository: Repository) -> bool:
        return f"\nVersion: {repository.version}-".encode() in downloads.fetch(repository.url + "Packages", patience=0)

    def verify(self, repository: Repository) -> None:
        with _alone(repository, private=True):
            pass

    def hide_login(self) -> None:
        """Move a login out of our source, where an earlier release left it for all to read."""
        ours = re.fullmatch(rf"deb \[signed-by={re.escape(_KEY)}\] (\S+) /\n", system.read_text(_SOURCE) or "")
        if ours and Url.parse(ours.group(1)).has_login and system.mode_of(_SOURCE) & 0o077:
            _write_source(ours.group(1), _SOURCE, _KEY, _LOGIN)

    def install(self, names: Sequence[str]) -> None:
        _install(names, _update_all())

    def install_kubernetes(self, repository: Repository, staged: str) -> None:
        files = sorted(glob(f"{staged}/*.deb"))
        originals.keep(_SOURCE, _KEY)
        system.remove(_SOURCE, _LOGIN)
        # A second source for one URL, with another key file, would break every apt command.
        if not _is_listed(repository.url):
            system.write(_KEY, repository.key)
            _write_source(repository.url, _SOURCE, _KEY, _LOGIN)
        complaints = "" if files else _update_all()
        # After a rollback the package database already has this version, though the programs are the old ones.
        wanted = ["--reinstall", *(files or [f"{name}={repository.version}-*" for name in BINARIES])]
        with _alone(repository, private=False):
            _install(["--allow-change-held-packages", "--allow-downgrades", *wanted], complaints)
        system.run("apt-mark", "hold", *BINARIES)
        if repository.old_signatures:  # or the host's own updates would fail
            system.remove(_SOURCE, _LOGIN)

    def stage(self, repository: Repository, folder: str) -> None:
        with _alone(repository, private=True) as options:
            os.chdir(folder)
            _require(_apt(*options, "download", *(f"{name}={repository.version}-*" for name in BINARIES)))
            os.chdir("/")


def _apt(*arguments: str, env: Mapping[str, str] | None = None) -> subprocess.CompletedProcess[str]:
    """Run apt-get, and retry while it is locked. It waits only for dpkg's lock, not for its lists' and downloads'."""
    environment = system.environment({**_UNATTENDED, **(env or {})})
    for _elapsed in attempts(_LOCK_SECONDS, first=1, longest=5):
        result = system.attempt("apt-get", *_OPTIONS, "-oAcquire::Retries=3", *arguments, env=environment)
        if not (result.returncode and "Could not get lock" in result.stderr):
            break
    return result


def _said(result: subprocess.CompletedProcess[str]) -> str:
    return without_password(system.tail(result.stdout + result.stderr))


def _require(result: subprocess.CompletedProcess[str], earlier: str = "") -> None:
    if result.returncode:
        raise BallastError(f"apt-get failed:\n{_said(result)}\n{earlier}".strip())


def _update_all() -> str:
    """Update the lists, and return apt's complaints. A dead source matters only if a package then cannot be had."""
    return _said(_apt("update"))


def _install(arguments: Sequence[str], complaints: str) -> None:
    # apt refuses to install while dpkg's journal shows that it was interrupted, as by a power cut.
    if system.list_dir("/var/lib/dpkg/updates"):
        system.attempt("dpkg", "--configure", "--pending", "--force-confold", env=system.environment(_UNATTENDED))
    _require(_apt("install", "--no-install-recommends", *arguments), complaints)


def _is_listed(url: str) -> bool:
    def bare(text: str) -> str:
        return unquote(Url.parse(text).public).rstrip("/")

    listed = system.attempt("apt-get", "indextargets", "--no-release-info", "--format", "$(REPO_URI)").stdout
    return bare(url) in map(bare, listed.split())


def _write_source(url: str, source: str, key: str, login: str) -> None:
    """Write the source, and its login to a file that only root reads."""
    parts = Url.parse(url)
    # That file cannot hold an empty word or white space, so such a login stays in a source that is private itself.
    apart = all(re.fullmatch(r"\S+", word) for word in (parts.user, parts.password))
    if apart:
        # As far as the path reads the same encoded and decoded, since versions of apt differ in which they compare.
        scope = parts.origin + re.split(r"[^\w/.-]", parts.path)[0]
        system.write(login, f"machine {scope} login {parts.user} password {parts.password}\n", 0o600)
    mode = 0o600 if parts.has_login and not apart else 0o644
    # apt decodes the line once, and sends what is left. Of what is encoded, only `$` and `,` may be sent bare.
    written = re.sub(r"%(?!24|2C)", "%25", parts.public if apart else parts.with_login)
    system.write(source, f"deb [signed-by={key}] {written} /\n", mode)


@contextmanager
def _alone(repository: Repository, *, private: bool) -> Iterator[list[str]]:
    """Read and verify just this repository's index, into `private` lists or the host's. Yields apt's options for it."""
    with tempfile.TemporaryDirectory() as scratch:
        os.makedirs(f"{scratch}/lists/partial")
        system.write(f"{scratch}/key.asc", repository.key)
        login = f"{scratch}/auth.conf"
        _write_source(repository.url, f"{scratch}/source.list", f"{scratch}/key.asc", login)
        os.chmod(scratch, 0o755)  # apt drops its privileges to read the key
        options = [f"-oDir::Etc::SourceList={scratch}/source.list", "-oDir::Etc::SourceParts=-"]
        options += ["-oAPT::Get::List-Cleanup=0", f"-oDir::Cache={scratch}"]
        options += [f"-oDir::Etc::netrc={login}"] if os.path.exists(login) else []
        options += [f"-oDir::State::Lists={scratch}/lists"] if private else []
        system.write(f"{scratch}/policy", _OLD_SIGNATURES_POLICY)
        policy = {"APT_SEQUOIA_CRYPTO_POLICY": f"{scratch}/policy"} if repository.old_signatures else {}
        result = _apt(*options, "-oAPT::Update::Error-Mode=any", "update", env=policy)
        if result.returncode and re.search("GPG error|signature verification", result.stderr):
            raise Untrusted(f"apt does not trust {repository}. {_cause(repository, _said(result))}")
        _require(result)
        yield options


def _cause(repository: Repository, said: str) -> str:
    if "Signature Packet v3" in said:
        return (
            "It has a signature of OpenPGP version 3, as older minors do. Set kubeadm_mirrors.old_signatures to true "
            "to accept that for this repository alone, or set `kubeadm_install_method: binaries`."
        )
    return repository.expiry_notice() or f"Repair the mirror, or set kubeadm_mirrors.signing_key. It says:\n{said}"
