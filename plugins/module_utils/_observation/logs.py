"""The ends of this host's logs, less the secrets that only this host knows. The controller hides the rest."""

from __future__ import annotations

import re
import shlex
from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress
from glob import glob
from urllib.parse import unquote

from .._addons.object_changes import HIDDEN
from .._base import layout
from .._base.errors import BallastError
from .._files import api_server_files, secrecy
from .._host import record, system
from .._kubelet import static_pods, unit
from .._schema.parsing import Unreadable

_JOURNAL_LINES = 2000
_LONGEST_LINE = 8000
# Its time, its host and its program.
JOURNAL_PREFIX = re.compile(r"^\d{4}-\S+ \S+ \S+?: ?", re.MULTILINE)
# The rest of the kernel's log has its command line, and what any program wrote there.
_KERNEL_TROUBLE = re.compile(r"Out of memory|out of memory|I/O error|table full|Remounting filesystem|blocked for more")
_KEY_FLAGS = (
    "encryption-provider-config",
    *(f"{kind}-webhook-config-file" for kind in ("audit", "authentication-token", "authorization")),
)
_LOGIN_FILES = (
    layout.CONTAINERD_CONFIG,
    f"{layout.CONTAINERD_HOSTS_DIR}/*/hosts.toml",
    "/etc/containerd/conf.d/*.toml",
    f"{layout.KUBELET_DIR}/config.json",
    f"{layout.KUBERNETES_DIR}/*.conf",
)
_NAMED_VALUE = re.compile(r"""(?<![\w.-])([\w.-]+)["']?[ \t]*[:=][ \t[]*(?=("[^"\n]+"|'[^'\n]+'|[^\s"']+))""")
_LINE = re.compile(r"""[\s-]*(?:["']?(?P<name>[\w./-]+)["']?\s*(?::(?:\s+|$)|=\s*))?(?P<value>.*)""")
# These say what a file is, or are the kubelet's flags, which the controller judges one by one.
_TELLS_NOTHING = re.compile(r"apiVersion|kind|name|cluster|user|current-context|PATH|(?i:no_proxy)|KUBELET_\w*ARGS")
_WORD = re.compile(r"""[^\s"',:@{}\[\]]+""")
_OWN_WORDS = str([value for name, value in vars(layout).items() if name.isupper()]) + " false"
_PLACE = re.compile(r"/(etc|var|run|usr)/\S*|\d+(\.\d+){3}")


def read(units: Sequence[str], size: int) -> dict[str, str | Unreadable]:
    """Read up to `size` bytes of each log."""
    found = {name: _journal("--unit", name) for name in units}
    found.update({pod: _of_pod(pod) for pod in layout.STATIC_PODS if static_pods.logs(pod)})
    kernel = _journal("--dmesg")
    if isinstance(kernel, str):
        found["kernel"] = "\n".join(filter(_KERNEL_TROUBLE.search, kernel.splitlines()))
    secrets = secrets_of_host(units)
    return {name: hide(end_of(log, size), secrets) if isinstance(log, str) else log for name, log in found.items()}


def _journal(*choice: str) -> str | Unreadable:
    options = ("--output=short-iso", "--utc", "--no-pager", "--quiet", f"--lines={_JOURNAL_LINES}")
    done = system.attempt("journalctl", *choice, *options, timeout=20)
    return Unreadable(system.tail(done.stderr, 1)) if done.returncode else done.stdout


def _of_pod(pod: str) -> str | Unreadable:
    try:
        return static_pods.recent_log(pod)
    except OSError as error:
        return Unreadable(str(error))


def end_of(log: str, size: int) -> str:
    """Keep whole lines only, since half of a secret is not found. Indented ones are usage, or a container's output."""
    kept: list[str] = []
    for line in reversed(log.split("\n")):
        if JOURNAL_PREFIX.sub("", line)[:1] in ("", " ", "\t"):
            continue
        shown = line if len(line) <= _LONGEST_LINE else f"[a line of {len(line)} characters]"
        size -= len(shown.encode()) + 1
        if size < 0:
            break
        kept.append(f"{shown}\n")
    return "".join(reversed(kept))


def hide(text: str, secrets: Iterable[str]) -> str:
    for secret in sorted(secrets, key=len, reverse=True):
        text = text.replace(secret, HIDDEN)
    return text


def secrets_of_host(units: Sequence[str]) -> set[str]:
    """Gather what its secret files, its logins and its units' environments hold."""
    private = _listed(lambda: [path for path, entry in record.read().files.items() if entry.secret])
    private += _listed(lambda: api_server_files.named_by("token-auth-file"))
    lines = []
    for settings in map(unit.properties, units):
        private += settings.get("EnvironmentFiles", [])
        lines += [entry for line in settings.get("Environment", []) for entry in shlex.split(line)]
    logins = [path for pattern in _LOGIN_FILES for path in glob(pattern)]
    logins += _listed(lambda: api_server_files.named_by(*_KEY_FLAGS))
    return secrets_in([*lines, *map(_text_of, private)], map(_text_of, logins))


def _listed(find: Callable[[], list[str]]) -> list[str]:
    with suppress(BallastError, OSError):  # a damaged record is a fault to diagnose
        return find()
    return []


def _text_of(path: str) -> str:
    with suppress(OSError), open(path, encoding="utf-8-sig", errors="replace") as file:
        return file.read(layout.MAX_FILE_BYTES)
    return ""


def secrets_in(private: Sequence[str], others: Iterable[str]) -> set[str]:
    """List the values of `private` texts, and those of any that are named as secrets."""
    pairs = (found.groups() for text in (*private, *others) for found in _NAMED_VALUE.finditer(text))
    named = {value.strip("\"'") for name, value in pairs if secrecy.names_a_secret(name) or name.endswith("key-data")}
    values = list(named)
    for line in filter(None, (_LINE.fullmatch(line) for text in private for line in text.splitlines())):
        if not line["value"].startswith("#") and not _TELLS_NOTHING.fullmatch(line["name"] or ""):
            is_padded = line[0].rstrip().endswith("=")  # base64, and no assignment
            values += [line["value"].strip().strip("\"'"), *([line[0].strip("= \t")] if is_padded else [])]
    words = {word.removeprefix("//") for value in values for word in (value, *_WORD.findall(value))}
    # Short words, paths and addresses would make a log unreadable.
    telling = {word for word in words if len(word) >= (5 if word in named or re.search(r"\d", word) else 8)}
    secrets = {word for word in telling if not _PLACE.fullmatch(word) and word not in _OWN_WORDS}
    return {*secrets, *map(unquote, secrets)}
