"""URLs that may hold a login: taking it out, and showing them without it."""

from __future__ import annotations

import re
from dataclasses import dataclass, field
from urllib.parse import quote, unquote

# Up to the last @, since a login may hold one, and a slash too. An @ after a plain host and path is no login's.
_LOGIN = re.compile(r"(?<=://)(?:[^\s:@]*[:@]\S*|[^\s/]+)@(?!sha256:)")
_PARTS = re.compile(r"(\w+://)?(?:([^/]*)@)?([^/]*)(.*)", re.DOTALL)


def without_password(text: str) -> str:
    return _LOGIN.sub("[redacted]@", text)


@dataclass(frozen=True)
class Url:
    """`user` and `password` are decoded. The path is encoded, also where dnf or apt would read a meaning into it."""

    origin: str
    path: str
    user: str = field(repr=False)
    password: str = field(repr=False)

    @classmethod
    def parse(cls, text: str) -> Url:
        scheme, login, host, rest = _PARTS.findall(text)[0]
        user, _colon, password = login.partition(":")
        path, mark, query = rest.partition("?")
        return cls(scheme + host, quote(path, safe="%/:@+=") + mark + query, unquote(user), unquote(password))

    @property
    def has_login(self) -> bool:
        return bool(self.user or self.password)

    @property
    def public(self) -> str:
        return self.origin + self.path

    @property
    def with_login(self) -> str:
        login = f"{quote(self.user, safe='')}:{quote(self.password, safe='')}@" if self.has_login else ""
        return self.public.replace("://", f"://{login}", 1)
