"""Read and check kubeadm_files."""

from __future__ import annotations

import hashlib
import json
import posixpath
import re
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import PurePosixPath
from typing import Any

from ...module_utils._base import layout
from ...module_utils._base.errors import BallastError
from ...module_utils._config.documents import dump_yaml, with_text_keys
from ...module_utils._files import ownership, secrecy
from ...module_utils._pki import keyrings
from .._model import certificates
from . import values
from .cluster import ReadFile
from .variables import Variables

_SOURCES = {"content", "src"}


@dataclass(frozen=True)
class File:
    """A file without its bytes, which are read again at the moment of writing."""

    dest: str
    digest: str
    mode: int = 0o644
    secret: bool = False
    restart: tuple[str, ...] = ()
    # For the diff, unless it is secret.
    text: str | None = None
    # Fingerprints, if it is an encryption configuration or holds keys.
    keys: Any = None
    # Otherwise `mode` is a default, and opens no file that is more private.
    mode_is_stated: bool = False


def _mode(value: Any, where: str) -> int:
    # YAML turns 0644 into 420 but leaves 644 alone, and only the second is a mistake.
    if (
        isinstance(value, int)
        and not isinstance(value, bool)
        and 0 <= value <= 0o777
        and not value & 0o002
        and value & 0o400
    ):
        return value
    if isinstance(value, str) and re.fullmatch(r"(0o?)?[0-7]{3}", value.strip()):
        return int(value.strip().removeprefix("0o"), 8)
    raise BallastError(f'{where} is {value!r}. Write it as quoted octal text, such as "0600".')


def _content(entry: Any, where: str, read_file: ReadFile) -> bytes:
    if ("content" in entry) == ("src" in entry):
        raise BallastError(f"{where} needs either content or src, and not both.")
    if "src" in entry:
        return read_file(values.text(entry["src"], f"{where}.src"), f"{where}.src")
    content = entry["content"]
    if isinstance(content, dict | list):
        return (
            json.dumps(with_text_keys(content), indent=2) if entry["dest"].endswith(".json") else dump_yaml(content)
        ).encode()
    if not isinstance(content, str):
        raise BallastError(f"{where}.content must be text or a mapping. Quote it.")
    return content.encode(errors="surrogateescape")


def _dest(value: Any, where: str) -> str:
    given = values.text(value, where)
    if not given.startswith("/") or not given.isprintable():
        raise BallastError(f"{where} is {given!r}, but must be an absolute path.")
    if given.rpartition("/")[2] in ("", ".", ".."):
        raise BallastError(f"{where} is {given}, which names a folder. Give the full path of the file.")
    dest = posixpath.normpath("/" + given.lstrip("/"))
    if ownership.objection(dest):
        raise BallastError(f"{where} is {dest}, which {ownership.objection(dest)}. {ownership.ADVICE}")
    return dest


def _file(entry: Any, where: str, read_file: ReadFile) -> tuple[File, bytes]:
    dest = entry["dest"]
    data = _content(entry, where, read_file)
    if len(data) > layout.MAX_FILE_BYTES:
        raise BallastError(f"{where} is over {layout.MAX_FILE_BYTES >> 20} MiB. Copy it with a task of your own.")
    text = data.decode(errors="replace")
    keys = keyrings.encryption_keyring(text) if "providers" in text else certificates.public_key_fingerprints(data)
    secret = values.boolean(entry.get("secret", False), f"{where}.secret") or secrecy.holds_keys(text)
    restart = [
        values.choice(name, f"{where}.restart", *layout.RESTARTABLE)
        for name in values.words(entry.get("restart", []), f"{where}.restart")
    ]
    mode = _mode(entry["mode"], f"{where}.mode") if "mode" in entry else 0o600 if secret else 0o644
    digest, shown = hashlib.sha256(data).hexdigest(), None if secret else text
    return File(dest, digest, mode, secret, tuple(sorted(restart)), shown, keys, "mode" in entry), data


def _entry(value: Any, where: str) -> Mapping[str, Any]:
    return values.record(value, where, "dest", "content", "src", "mode", "secret", "restart", required=("dest",))


def read_files(variables: Variables, read_file: ReadFile) -> list[tuple[File, bytes]]:
    def by_dest(value: Any, where: str) -> list[dict[str, Any]]:
        entries = values.list_of(_entry)(value, where)
        return [{**entry, "dest": _dest(entry["dest"], f"{where}.dest")} for entry in entries]

    merged: dict[str, dict[str, Any]] = {}
    for entry in variables.appended("files", by_dest):
        earlier = merged.get(entry["dest"], {})
        if _SOURCES & entry.keys():
            earlier = {key: value for key, value in earlier.items() if key not in _SOURCES}
        merged[entry["dest"]] = {**earlier, **entry}
    files = []
    for dest, entry in sorted(merged.items()):
        stated = {key: value for key, value in entry.items() if value is not None}
        withdrawn = _SOURCES & entry.keys() and not _SOURCES & stated.keys()
        try:
            files += [] if withdrawn else [_file(stated, f"kubeadm_files[{dest}]", read_file)]
        except BallastError as error:
            variables.problems.append(str(error))
    dests = {file.dest for file, _data in files}
    variables.problems += [
        f"kubeadm_files lists {folder} as a file, and {dest} inside it. Correct one of them."
        for dest in sorted(dests)
        for folder in map(str, PurePosixPath(dest).parents)
        if folder in dests
    ]
    return files
