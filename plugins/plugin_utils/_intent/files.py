"""kubeadm_files."""

from __future__ import annotations

import hashlib
import json
import posixpath
import re
from dataclasses import dataclass
from typing import Any

from ...module_utils._common.errors import BallastError
from ...module_utils._config.documents import dump_yaml
from ...module_utils._spec import keyrings, layout
from .._model import certificates
from . import values
from .cluster import ReadFile
from .variables import Variables

MAX_FILE_BYTES = 8 * 1024 * 1024
_RESERVED = (
    *map(layout.config_path, (*layout.STATIC_PODS, layout.KUBELET)),
    layout.KUBELET_FLAGS,
    layout.CONTAINERD_CONFIG,
    layout.PATCH_DIR,
    layout.STATE_DIR,
)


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
            json.dumps(content, indent=2, sort_keys=True) if entry["dest"].endswith(".json") else dump_yaml(content)
        ).encode()
    if not isinstance(content, str):
        raise BallastError(f"{where}.content must be text or a mapping. Quote it.")
    return content.encode(errors="surrogateescape")


def _file(entry: Any, where: str, read_file: ReadFile) -> tuple[File, bytes]:
    dest = entry["dest"]
    if not dest.startswith("/") or any(dest == path or dest.startswith(f"{path}/") for path in _RESERVED):
        raise BallastError(
            f"{where}.dest is {dest}, but must be an absolute path that kubeadm and this collection do not write."
        )
    data = _content(entry, where, read_file)
    if len(data) > MAX_FILE_BYTES:
        raise BallastError(f"{where} is over {MAX_FILE_BYTES >> 20} MiB. Copy it with a task of your own.")
    text = data.decode(errors="replace")
    keys = keyrings.encryption_keyring(text) if "providers" in text else certificates.public_key_fingerprints(data)
    secret = (
        values.boolean(entry.get("secret", False), f"{where}.secret") or "PRIVATE KEY" in text or isinstance(keys, dict)
    )
    restart = [
        values.choice(name, f"{where}.restart", *layout.RESTARTABLE)
        for name in values.words(entry.get("restart", []), f"{where}.restart")
    ]
    mode = _mode(entry["mode"], f"{where}.mode") if "mode" in entry else 0o600 if secret else 0o644
    return File(
        dest, hashlib.sha256(data).hexdigest(), mode, secret, tuple(sorted(restart)), None if secret else text, keys
    ), data


def read_files(variables: Variables, read_file: ReadFile) -> list[tuple[File, bytes]]:
    def by_dest(value: Any, where: str) -> list[dict[str, Any]]:
        entries = [
            values.record(
                entry, f"{where}[{index}]", "dest", "content", "src", "mode", "secret", "restart", required=("dest",)
            )
            for index, entry in enumerate(values.items(value, where))
        ]
        return [{**entry, "dest": posixpath.normpath(values.text(entry["dest"], f"{where}.dest"))} for entry in entries]

    merged: dict[str, dict[str, Any]] = {}
    for entry in variables.appended("files", by_dest):
        earlier = merged.get(entry["dest"], {})
        if "content" in entry or "src" in entry:
            earlier = {key: value for key, value in earlier.items() if key not in ("content", "src")}
        merged[entry["dest"]] = {**earlier, **entry}
    files = []
    for dest, entry in sorted(merged.items()):
        stated = {key: value for key, value in entry.items() if value is not None}
        withdrawn = any(key in entry for key in ("content", "src")) and not any(
            key in stated for key in ("content", "src")
        )
        try:
            files += [] if withdrawn else [_file(stated, f"kubeadm_files[{dest}]", read_file)]
        except BallastError as error:
            variables.problems.append(str(error))
    return files
