"""Read and check kubeadm_proxy."""

from __future__ import annotations

import json
import re
from dataclasses import dataclass
from typing import Any

from ...module_utils._base.errors import BallastError
from ...module_utils._base.trees import Tree
from . import values
from .variables import Variables

# No character that systemd would expand or unquote.
_URL = re.compile(r"https?://([\w.~%!&()*+,;=:-]+@)?([\w.-]+|\[[0-9a-fA-F:]+\])(:\d+)?/?", re.ASCII)
_EXEMPTION = re.compile(r"[\w.*:/\[\]-]+", re.ASCII)
_LOOPBACK = ("localhost", "127.0.0.1", "::1")


@dataclass(frozen=True)
class Proxy:
    http: str = ""
    https: str = ""
    no_proxy: tuple[str, ...] = ()
    # The nodes, the endpoint and the subnets, once they are known.
    cluster: tuple[str, ...] = ()

    def __bool__(self) -> bool:
        return bool(self.http or self.https)

    @property
    def urls(self) -> dict[str, str]:
        return {name: url for name, url in (("http_proxy", self.http), ("https_proxy", self.https)) if url}

    @property
    def exempt(self) -> str:
        return ",".join(dict.fromkeys([*self.no_proxy, *_LOOPBACK, *self.cluster]))

    @property
    def module_option(self) -> str | None:
        return json.dumps({**self.urls, "no_proxy": self.exempt}) if self else None


def _url(value: Any, where: str) -> str:
    if not _URL.fullmatch(values.text(value, where)):
        raise BallastError(
            f"{where} is not a proxy's URL. Write it like http://proxy.example.org:3128, and percent-encode a "
            "password's special characters."
        )
    return values.text(value, where)


def _exemptions(value: Any, where: str) -> list[str]:
    names = values.texts(value, where)
    for name in names:
        if "://" in name or not _EXEMPTION.fullmatch(name):
            raise BallastError(f"{where} holds {name!r}. List host names, domains, addresses or ranges.")
    return names


def _parse(value: Any, where: str) -> Tree:
    parsers = {"http": _url, "https": _url, "no_proxy": _exemptions}
    given = values.record(value, where, *parsers)
    return {key: item and parsers[key](item, f"{where}.{key}") for key, item in given.items()}


def read_proxy(variables: Variables) -> Proxy:
    given = variables.merged("proxy", _parse)
    return Proxy(given.get("http") or "", given.get("https") or "", tuple(given.get("no_proxy") or ()))
