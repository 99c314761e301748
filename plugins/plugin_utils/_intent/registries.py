"""Read and check kubeadm_registries."""

from __future__ import annotations

import re
from dataclasses import dataclass, field
from typing import Any

from ...module_utils._base.errors import BallastError
from ...module_utils._base.trees import Tree
from ...module_utils._config.validation import mapping, wrong_type
from ...module_utils._host.installed import pem_blocks
from ...module_utils._runtime.registries import host_of, registry_of
from .._model import certificates
from . import values
from .cluster import ReadFile
from .variables import Variables

_IMAGE = re.compile(r"[\w.:-]+(/[a-z0-9][\w.-]*)+(:\w[\w.-]*)?(@sha256:[0-9a-f]{64})?", re.ASCII)
_HOST = re.compile(r"\w[\w.-]*(:\d+)?")


@dataclass(frozen=True)
class Registry:
    ca: str = ""
    username: str = field(default="", repr=False)
    password: str = field(default="", repr=False)
    test_image: str = ""


def registry_host(name: str, where: str) -> str:
    if not _HOST.fullmatch(name):
        raise BallastError(f"{where} does not name a registry. Write its host, such as registry.k8s.io.")
    return name


def _ca(value: Any, where: str, read_file: ReadFile) -> str:
    """Read PEM text, or the file of that name."""
    given = values.text(value, where)
    text = given if "-----BEGIN" in given or "\n" in given else read_file(given, where).decode(errors="replace")
    blocks = pem_blocks(re.sub(r"[ \t\r]*\n[ \t]*", "\n", text))
    if not blocks or not all("CERTIFICATE" in block and certificates.parse(block) for block in blocks):
        raise BallastError(f"{where} must hold certificates in PEM, and no key. Give that text, or its file's name.")
    return "".join(blocks)


def _password(value: Any, where: str) -> str:
    if not isinstance(value, str):
        raise wrong_type(value, where, "text")
    return value.lstrip("\ufeff").rstrip("\r\n")


def _username(value: Any, where: str) -> str:
    if ":" in values.text(value, where):
        raise BallastError(f"{where} holds a colon, which no registry takes. Give the password by itself.")
    return values.text(value, where)


def _image(value: Any, where: str, host: str) -> str:
    """Spell the name out, as the kubelet would. One that names no registry is this one's."""
    given = values.text(value, where)
    first, slash, _rest = given.partition("/")
    image = given if slash and (re.search(r"[.:]", first) or first in (host, "localhost")) else f"{host}/{given}"
    if not _IMAGE.fullmatch(image):
        raise BallastError(f"{where} is no image's name. Write it like {host}/team/app:1.0.")
    return re.sub(r"^docker\.io/(?=[^/]+$)", "docker.io/library/", image)


def read_registries(variables: Variables, read_file: ReadFile, mirrors: dict[str, list[str]]) -> dict[str, Registry]:
    def entry(host: str, value: Any, where: str) -> Tree:
        parsers: dict[str, values.Parser[str]] = {
            "ca": lambda item, place: _ca(item, place, read_file),
            "username": _username,
            "password": _password,
            "test_image": lambda item, place: _image(item, place, host),
        }
        given = values.record(value, where, *parsers)
        return {
            key: None if item in (None, "") else parsers[key](item, f"{where}.{key}") for key, item in given.items()
        }

    def parse(value: Any, where: str) -> Tree:
        return {
            registry_host(host, f"A key of {where}"): None if item is None else entry(host, item, f"{where}.{host}")
            for host, item in mapping(value, where).items()
        }

    found = {host: Registry(**fields) for host, fields in variables.merged("registries", parse).items()}
    for host, each in found.items():
        if bool(each.username) != bool(each.password):
            variables.problems.append(f"kubeadm_registries.{host} needs both a username and a password, or neither.")
        source = registry_of(each.test_image)
        if source and host not in (source, *map(host_of, mirrors.get(source, []))):
            variables.problems.append(
                f"kubeadm_registries.{host}.test_image would be pulled from {source}, and so prove nothing. Name an "
                f"image of {host}, or of a registry that it mirrors."
            )
    return found
