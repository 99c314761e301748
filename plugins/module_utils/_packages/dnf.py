"""dnf and rpm."""

from __future__ import annotations

import os
import platform
import re
import tempfile
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from glob import glob

from .._base.errors import BallastError
from .._base.layout import BINARIES, MANAGED_MARK
from .._base.urls import Url, without_password
from .._files import originals
from .._host import system
from . import openpgp
from .repository import Repository, Untrusted

_SOURCE, _KEY = "/etc/yum.repos.d/kubernetes.repo", "/etc/pki/rpm-gpg/kubernetes.asc"
# `exclude=kube*` in dnf.conf is a common way to hold these packages.
_UNHIDE = "--setopt=disable_excludes=main,kubernetes"
_LOGS = ("/var/log/dnf.log", "/var/log/dnf.librepo.log", "/var/log/dnf5.log")
_SURVIVE_DEAD_SOURCES = "--setopt=*.skip_if_unavailable=1"


class Dnf:
    kind = "rpm"
    to_tar = ("rpm2archive", "-")
    names: Mapping[str, str] = {"yaml": "python3-pyyaml", "ip": "iproute", "conntrack": "conntrack-tools"}

    def owns(self, path: str) -> bool:
        return system.attempt("rpm", "--query", "--file", path).returncode == 0

    def lacks(self, name: str) -> bool:
        """Say whether every repository has answered, and none has the package."""
        strictly = "--setopt=*.skip_if_unavailable=0"
        found = system.attempt("dnf", "--quiet", strictly, "repoquery", f"--whatprovides={name}", timeout=120)
        return not found.returncode and not found.stdout.strip()

    def offers(self, repository: Repository) -> bool:
        with _alone(repository) as options:
            return bool(_dnf("--quiet", *options, "repoquery", f"kubeadm-{repository.version}").strip())

    def verify(self, _repository: Repository) -> None:
        """Do nothing: the signatures are on the packages, which are not fetched yet."""

    def hide_login(self) -> None:
        """Make our source private if its URL holds a login, and the logs too, in which dnf repeats that URL."""
        text = system.read_text(_SOURCE) or ""
        if MANAGED_MARK in text and re.search(r"^baseurl=\w+://[^/]*@", text, re.MULTILINE):
            system.write(_SOURCE, text, 0o600)
            for log in _LOGS:
                os.close(os.open(log, os.O_CREAT | os.O_WRONLY, 0o600))
                for path in glob(f"{log}*"):  # a rotation keeps the mode
                    os.chmod(path, 0o600)

    def install(self, names: Sequence[str]) -> None:
        _dnf("--assumeyes", _SURVIVE_DEAD_SOURCES, "install", *names)

    def install_from(self, repository: Repository, name: str) -> None:
        """Install one package of Kubernetes, and leave no source behind."""
        _trust(repository.key)
        with _alone(repository) as options:
            _dnf("--assumeyes", *options, "install", name)

    def install_kubernetes(self, repository: Repository, staged: str) -> None:
        originals.keep(_SOURCE)
        system.write(_SOURCE, _source_text(repository), 0o600 if Url.parse(repository.url).has_login else 0o644)
        self.hide_login()
        _trust(repository.key)
        files = sorted(glob(f"{staged}/*.rpm"))
        wanted = files or [f"{name}-{repository.version}" for name in BINARIES]
        try:
            self.install(["--refresh", _UNHIDE, "--setopt=localpkg_gpgcheck=1", *wanted])
        except BallastError as error:  # dnf looks at the key only now
            raise BallastError(f"{error}\n{repository.expiry_notice()}".strip()) from None
        if files:  # after a rollback the package database already has this version
            system.run("rpm", "--upgrade", "--replacepkgs", "--oldpackage", *files)

    def stage(self, repository: Repository, folder: str) -> None:
        names = [f"{name}-{repository.version}" for name in BINARIES]
        with _alone(repository) as options:  # one repository holds every architecture
            _dnf(*options, "download", f"--arch={platform.machine()}", f"--destdir={folder}", *names)
        _require_signatures(repository, sorted(glob(f"{folder}/*.rpm")))


def _dnf(*arguments: str) -> str:
    result = system.attempt("dnf", *arguments)
    if result.returncode:
        raise BallastError(f"dnf failed:\n{without_password(system.tail(result.stdout + result.stderr))}")
    return result.stdout


def _address(url: Url) -> list[str]:
    """Give the login apart, where dnf does not log it. One that dnf might expand goes in the URL, encoded."""
    if all(re.fullmatch(r"[\w@.!%+=/~*^&?-]+", word, re.ASCII) for word in (url.user, url.password)):
        return [f"baseurl={url.public}", f"username={url.user}", f"password={url.password}"]
    return [f"baseurl={url.with_login}"]


def _source_text(repository: Repository) -> str:
    address = _address(Url.parse(repository.url))
    settings = [*address, "gpgcheck=1", f"gpgkey=file://{_KEY}", f"exclude={' '.join(BINARIES)}"]
    return "\n".join([f"# {MANAGED_MARK}", "[kubernetes]", "name=Kubernetes", *settings, ""])


@contextmanager
def _alone(repository: Repository) -> Iterator[list[str]]:
    """Yield the options for just this repository. Its URL is in a file, as it may hold a password."""
    with tempfile.TemporaryDirectory() as scratch:
        system.write(f"{scratch}/kubernetes.repo", _source_text(repository) + "skip_if_unavailable=0\n")
        folders = ("reposdir", "cachedir", "system_cachedir", "logdir")
        yield [_UNHIDE, *(f"--setopt={name}={scratch}" for name in folders)]


def _trust(key: bytes) -> None:
    """Import the key. rpm never updates one that it has, so an extended copy must take the old one's place."""
    known = openpgp.read(key)
    if known and system.read_bytes(_KEY) != key:
        system.attempt("rpm", "--erase", "--allmatches", f"gpg-pubkey-{known.fingerprint[-8:]}")
    system.write(_KEY, key)
    system.run("rpm", "--import", _KEY)


def _require_signatures(repository: Repository, files: Sequence[str]) -> None:
    """Require signatures by this repository's key alone. Left to itself, rpm passes an unsigned package."""
    with tempfile.TemporaryDirectory() as scratch:
        system.write(f"{scratch}/key.asc", repository.key)
        rpmkeys = ("rpmkeys", f"--dbpath={scratch}/keys", "--define=_pkgverify_level all")
        for arguments in (("--import", f"{scratch}/key.asc"), ("--checksig", *files)):
            result = system.attempt(*rpmkeys, *arguments)
            if result.returncode:
                said = system.tail(result.stdout + result.stderr)
                advice = repository.expiry_notice() or f"Repair the mirror. It says:\n{said}"
                raise Untrusted(f"rpm does not trust the packages of {repository}. {advice}")
