"""Values as people write them: surveys and INI files give text for everything."""

from __future__ import annotations

import ipaddress
import re
from collections.abc import Callable, Mapping
from typing import Any, TypeVar
from urllib.parse import quote

from ...module_utils._base.errors import BallastError
from ...module_utils._base.versions import Version
from ...module_utils._config.documents import load_yaml_documents
from ...module_utils._config.limits import require_modest, require_modest_yaml
from ...module_utils._config.validation import mapping, unknown_field, wrong_type

Value = TypeVar("Value")
# It gets a value, and the name under which messages refer to that.
Parser = Callable[[Any, str], Value]

_BOOLEANS = {"true": True, "yes": True, "on": True, "1": True, "false": False, "no": False, "off": False, "0": False}
_MIRROR = re.compile(r"(https?://)([^/]*@)?((?:[\w.-]+|\[[0-9a-fA-F:]+\])(?::\d+)?)([/?][^@]*)?")
_BLANK_OR_CONTROL = re.compile(r"[\s\x00-\x1f\x7f]")
_VERSION = re.compile(r"v?\d+\.\d+\.\d+")


def structure(value: Any, where: str) -> Any:
    """Parse text as YAML or JSON, since an INI file, a survey or a pasted document gives a map or list so."""
    if not isinstance(value, str):
        return value
    source = value.lstrip("\ufeff")
    require_modest_yaml(source, where)
    try:
        documents = load_yaml_documents(source)
    except BallastError as error:
        raise BallastError(f"{where} is text, which is read as YAML. {error}") from None
    if len(documents) > 1:
        raise BallastError(f"{where} holds {len(documents)} YAML documents. Give each to its own variable.")
    require_modest(documents, where)
    return documents[0] if documents else value


def text(value: Any, where: str) -> str:
    if not isinstance(value, str):
        raise wrong_type(value, where, "text")
    return value.strip().lstrip("\ufeff")


def boolean(value: Any, where: str) -> bool:
    if str(value).strip().lower() not in _BOOLEANS:
        raise wrong_type(value, where, "true or false")
    return _BOOLEANS[str(value).strip().lower()]


def count(value: Any, where: str) -> int:
    if not re.fullmatch(r"[0-9]{1,9}", str(value).strip()):
        raise wrong_type(value, where, "a whole number, 0 or more")
    return int(value)


def choice(value: Any, where: str, *choices: str) -> str:
    if str(value).strip().lower() not in choices:
        raise BallastError(f"{where} is {value!r}, but must be one of {', '.join(choices)}.")
    return str(value).strip().lower()


def one_of(*choices: str) -> Parser[str]:
    return lambda value, where: choice(value, where, *choices)


def list_of(parse: Parser[Value]) -> Parser[list[Value]]:
    return lambda value, where: [parse(entry, f"{where}[{index}]") for index, entry in enumerate(items(value, where))]


def items(value: Any, where: str) -> list[Any]:
    found = structure(value, where) if _is_list_text(value) else value
    if not isinstance(found, list):
        raise wrong_type(value, where, "a list")
    return found


def _is_list_text(value: Any) -> bool:
    return isinstance(value, str) and bool(re.match(r"\ufeff?\s*(\[|-\s|---\s)", value))


def words(value: Any, where: str) -> list[Any]:
    """Read a list, or text such as `w1, w2`."""
    is_plain = isinstance(value, str) and not _is_list_text(value)
    return re.findall(r"[^,\s\ufeff]+", value) if is_plain else items(value, where)


def texts(value: Any, where: str) -> list[str]:
    return [text(word, where) for word in words(value, where)]


def version(value: Any, where: str) -> Version:
    if not isinstance(value, str):
        raise BallastError(
            f'{where} is the number {value}, and YAML reads 1.30 as 1.3. Quote it, with all three parts: "1.34.3".'
            if isinstance(value, int | float)
            else f'{where} must be text such as "1.34.3".'
        )
    if not _VERSION.fullmatch(text(value, where)):
        raise BallastError(f'{where} is {value!r}, which is not a full version. Write all three parts: "1.34.3".')
    return Version.parse(text(value, where))


def address(value: Any, where: str) -> str:
    try:
        return str(ipaddress.ip_address(text(value, where)))
    except ValueError:
        raise BallastError(
            f"{where} is {value!r}, which is not an IP address. Give one, without a prefix length."
        ) from None


def url(value: Any, where: str) -> str:
    if not re.fullmatch(r"https?://[^\s\[\]]*(\[[0-9a-fA-F:]+\])?[^\s\[\]]*", text(value, where)):
        raise BallastError(f"{where} is not an http or https URL. Correct it.")
    return text(value, where).rstrip("/")


def mirror(value: Any, where: str) -> str:
    """Return a URL in which every program finds the same login and host. No message quotes it."""
    given = text(value, where)
    found = _MIRROR.fullmatch(given)
    if not found or _BLANK_OR_CONTROL.search(given):
        raise BallastError(
            f"{where} is not an http or https URL, or it is unclear where its login ends. Correct it: write a / in "
            "the login as %2F, an @ in the path as %40, and a space as %20."
        )
    scheme, login, host, path = found.groups("")
    return scheme + quote(login, safe="%!$&'()*+,;=:@") + host + path.replace("#", "%23").rstrip("/")


def _port(value: Any, where: str) -> str:
    given = str(value).strip().lower()
    found = re.fullmatch(r"(\d{1,5})(?:[-:](\d{1,5}))?(?:/(tcp|udp))?", given, re.ASCII)
    numbers = [int(number) for number in found.groups()[:2] if number] if found else []
    if found and 0 < numbers[0] <= numbers[-1] < 65536:
        return "-".join(map(str, sorted(set(numbers)))) + f"/{found[3] or 'tcp'}"
    if given != "ipip":
        raise BallastError(f"{where} holds {value!r}. Write a port like 179/tcp, 8472/udp or 30000-32767/tcp, or ipip.")
    return given


def ports(value: Any, where: str) -> list[str]:
    return [_port(word, where) for word in ([value] if isinstance(value, int) else words(value, where))]


def node_name(value: Any, where: str) -> str:
    name = text(value, where).lower()
    if len(name) > 253 or not re.fullmatch(r"[a-z0-9]([a-z0-9-]*[a-z0-9])?(\.[a-z0-9]([a-z0-9-]*[a-z0-9])?)*", name):
        raise BallastError(f"{where} is {value!r}, which cannot name a Node. Use letters, digits, hyphens and dots.")
    return name


def pool_name(value: Any, where: str) -> str:
    name = str(value).strip().lstrip("\ufeff")
    if isinstance(value, bool | float) or not re.fullmatch(r"\w[\w.-]{0,62}", name):
        raise BallastError(f"{where} is {value!r}. Name a pool with up to 63 letters, digits, '.', '_' and '-'.")
    return name


def record(value: Any, where: str, *fields: str, required: tuple[str, ...] = ()) -> Mapping[str, Any]:
    given = mapping(structure(value, where), where)
    for name in given:
        if name not in fields:
            raise unknown_field(name, where, fields)
    for name in required:
        if given.get(name) is None:
            raise BallastError(f"{where} has no {name}. Give it one.")
    return given
