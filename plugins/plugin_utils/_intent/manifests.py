"""Read and check kubeadm_manifests."""

from __future__ import annotations

import hashlib
import json
import re
from collections.abc import Callable, Iterable, Sequence
from typing import Any, NamedTuple

from ...module_utils._addons import manifests
from ...module_utils._base.errors import BallastError
from ...module_utils._config.documents import with_text_keys
from ...module_utils._config.limits import require_few_aliases
from . import values
from .charts import ReadFile
from .variables import Variables

# It gets a name as `ReadFile` does, and lists the manifests in that folder, or else that one file.
ListFiles = Callable[[str, str], list[str]]
_NUMBERED = re.compile(r"[Ee]ntry (\d+) of kubeadm_manifests")


class Source(NamedTuple):
    # For messages.
    where: str
    # A URL, or YAML.
    text: str


def is_path(entry: str) -> bool:
    return bool(entry) and "\n" not in entry and not re.match(r"https?://", entry)


def read_sources(variables: Variables, read_file: ReadFile, list_files: ListFiles) -> list[Source]:
    """Return a source for each entry and each file of a folder. An empty folder gives an empty one."""

    def source(where: str, text: str) -> Source:
        # As a no_log value, a line break or a `---` alone would be masked in every result.
        return Source(where, text if text.strip("-.#\r\n\t ") else "")

    def sources(entry: Any, where: str) -> list[Source]:
        if isinstance(entry, dict):
            return [Source(where, json.dumps(with_text_keys(entry)))]
        given = values.text(entry, where)
        if not is_path(given):
            return [source(where, given)]
        files = {f"{where}, {name},": read_file(name, where) for name in list_files(given, where)}
        found = [source(place, manifests.decode(data, place)) for place, data in files.items()]
        return found or [Source(f"{where}, {given},", "")]

    return [each for entry in variables.appended("manifests", values.list_of(sources)) for each in entry]


def texts_of(sources: Iterable[Source]) -> list[str]:
    return [each.text for each in sources]


def true_names(messages: Iterable[str], sources: Sequence[Source]) -> list[str]:
    """Name sources by their files. A node names them by their number, in which a folder counts for all its files."""
    return [_NUMBERED.sub(lambda found: sources[int(found[1]) - 1].where, each) for each in messages]


def digest_of(texts: Sequence[str]) -> str:
    return hashlib.sha256(json.dumps(texts).encode()).hexdigest() if texts else ""


def objects_in(source: Source) -> list[manifests.Object]:
    require_few_aliases(source.text, source.where)
    return manifests.parse(source.text, source.where)


def problems_in(sources: Iterable[Source]) -> list[str]:
    """Parse all but the URLs. That is slow, so it is no part of reading each host's variables."""
    problems = []
    for source in sources:
        try:
            if not manifests.is_url(source.text):
                objects_in(source)
        except BallastError as error:
            problems.append(str(error))
    return problems
