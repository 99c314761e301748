"""Whose HAProxy or keepalived this is. Only our own file and the package's untouched one may be replaced."""

from __future__ import annotations

import hashlib
import os
import re
from collections.abc import Mapping
from glob import glob

from .._base import layout
from .._host import system
from .._kubelet import kubespray

CONFIGS = {"haproxy": layout.HAPROXY_CONFIG, "keepalived": layout.KEEPALIVED_CONFIG}
_NAMED_FILE = re.compile(r"""(?:(?<![\w-])-f\s*|--use-file[=\s]|\bCONFIG=|\bCFGDIR=)["']?(/[^\s"']+)""")


def is_ours(config: str | None) -> bool:
    return layout.MANAGED_MARK in (config or "").partition("\n")[0]


def _settings_in(path: str) -> str:
    lines = (system.read_text(path) or "").splitlines()
    return "\n".join(line for line in lines if line.strip()[:1] not in ("", "#", "!"))


def _is_the_packages(service: str) -> bool:
    """Say whether the file is as its package shipped it, by the digest that dpkg or rpm recorded."""
    path = CONFIGS[service]
    data = system.read_bytes(path) or b""
    digests = {hashlib.md5(data, usedforsecurity=False).hexdigest(), hashlib.sha256(data).hexdigest()}
    queries = (("dpkg-query", "--show", "--showformat=${Conffiles}\n"), ("rpm", "--query", "--dump"))
    rows = (line.split() for query in queries for line in system.attempt(*query, service).stdout.splitlines())
    return any(row[:1] == [path] and digests.intersection(row) for row in rows)


def _with_settings(paths: list[str]) -> list[str]:
    files = [file for path in paths for file in (sorted(glob(f"{path}/*")) if os.path.isdir(path) else [path])]
    return [file for file in dict.fromkeys(files) if os.path.isfile(file) and _settings_in(file)]


def other_files(service: str, state: Mapping[str, str]) -> list[str]:
    """List the files that the service is told to read, beside or instead of the usual one."""
    command = system.read_text(f"/proc/{state.get('MainPID') or 0}/cmdline") or ""
    options = [
        command.replace("\0", " "),
        *(_settings_in(f"{at}/{service}") for at in ("/etc/default", "/etc/sysconfig")),
    ]
    return [file for file in _with_settings(_NAMED_FILE.findall("\n".join(options))) if file != CONFIGS[service]]


def someone_elses(service: str, state: Mapping[str, str]) -> str:
    """Name what makes the service someone else's, whether or not it runs. Empty if nothing does."""
    path = CONFIGS[service]
    config = system.read_text(path)
    if is_ours(config):
        return ""
    # Kubespray's static pod reads the same file, and an import replaces that pod.
    is_imported = kubespray.balancer().endswith(f"/{service}.yml")
    if _settings_in(path) and not is_imported and not _is_the_packages(service):
        return path
    others = [*other_files(service, state), *_with_settings([f"{os.path.dirname(path)}/conf.d"])]
    is_unexplained = system.is_running(state) and not _settings_in(path)
    return next(iter(others), f"a running {service}" if is_unexplained else "")


def objection(service: str) -> str:
    """Word the refusal, to follow the host's name or "It"."""
    return (
        f"has a configuration of its own for {service}, which the built-in endpoint would replace. Set a "
        f"controlPlaneEndpoint of your own. Or, if nothing needs it, stop {service}, and move away {CONFIGS[service]} "
        "and the other files that it reads, such as those in conf.d."
    )
