"""Read and check kubeadm_charts."""

from __future__ import annotations

import base64
import hashlib
import io
import json
import re
import ssl
import tarfile
from collections.abc import Callable, Mapping, Sequence
from dataclasses import asdict, replace
from functools import reduce
from typing import Any

from ...module_utils._addons.chart import Chart
from ...module_utils._addons.manifests import decode
from ...module_utils._base.errors import BallastError
from ...module_utils._base.trees import Tree
from ...module_utils._config.documents import load_yaml, load_yaml_documents, with_text_keys
from ...module_utils._config.limits import require_few_aliases
from ...module_utils._config.validation import mapping
from . import values
from .variables import Variables

ReadFile = Callable[[str, str], bytes]
LOGIN = ("username", "password", "ca")
_FIELDS = ("name", "chart", "repo", "version", "namespace", "values", "values_files", "wait", *LOGIN)
# Helm keeps a release, with its chart, in one Secret.
_LARGEST_ARCHIVE = 4 << 20
_LONGEST = {"name": 53, "namespace": 63}
_CERTIFICATE = re.compile(r"-----BEGIN CERTIFICATE-----.*?-----END CERTIFICATE-----", re.DOTALL)


def merged(base: Tree, over: Tree) -> Tree:
    """Merge values as Helm does. A null stays, since it deletes the chart's default."""
    both = {key for key in over if isinstance(over[key], dict) and isinstance(base.get(key), dict)}
    return {**base, **over, **{key: merged(base[key], over[key]) for key in both}}


def _name(value: Any, where: str, field: str) -> str:
    name = values.text(value, f"{where}.{field}")
    if len(name) > _LONGEST[field] or not re.fullmatch(r"[a-z0-9]([a-z0-9.-]*[a-z0-9])?", name):
        raise BallastError(
            f"{where}.{field} is {name!r}. Use up to {_LONGEST[field]} small letters, digits and hyphens."
        )
    return name


def _described_in(data: bytes, where: str) -> dict[str, Any]:
    if len(data) > _LARGEST_ARCHIVE:
        raise BallastError(f"{where} is over {_LARGEST_ARCHIVE >> 20} MiB, too much for a release. Trim the chart.")
    try:
        with tarfile.open(fileobj=io.BytesIO(data), mode="r:gz") as archive:
            member = next(each for each in archive if re.fullmatch(r"[^/]+/Chart\.yaml", each.name))
            about = load_yaml((archive.extractfile(member) or io.BytesIO()).read().decode("utf-8-sig"))
            return {"chart": str(about["name"]), "version": str(about["version"])}
    except (tarfile.TarError, EOFError, OSError, StopIteration, KeyError, TypeError, ValueError, BallastError):
        raise BallastError(f"{where} is not a chart's archive. Make one with `helm package`.") from None


def file_names(value: Any, where: str) -> list[str]:
    """Read a list of files, or the name of one."""
    is_one = isinstance(value, str) and not re.match(r"\s*(\[|-\s)", value)
    return values.list_of(values.text)([value] if is_one else value, where)


def _values_in(name: str, where: str, read_file: ReadFile) -> list[Tree]:
    data, where = read_file(name, where), f"{where}, {name},"
    text = decode(data, where)
    require_few_aliases(text, where)
    try:
        documents = load_yaml_documents(text)
    except BallastError as error:
        raise BallastError(f"{where} cannot be read. {error}") from None
    if not all(isinstance(each, dict) for each in documents):
        raise BallastError(f"{where} does not hold a map of values. Correct it.")
    return documents


def _values(given: Mapping[str, Any], where: str, read_file: ReadFile) -> Tree:
    names = file_names(given.get("values_files") or [], f"{where}.values_files")
    trees = [tree for name in names for tree in _values_in(name, f"{where}.values_files", read_file)]
    trees.append(dict(mapping(values.structure(given.get("values") or {}, f"{where}.values"), f"{where}.values")))
    try:
        return dict(with_text_keys(reduce(merged, map(with_text_keys, trees))))
    except TypeError:
        raise BallastError(f"{where} has a value that JSON cannot hold, such as a !!set. Correct it.") from None


def _awaited(entry: Any, where: str) -> dict[str, str]:
    given = values.record(entry, where, "kind", "name", "namespace", "condition", required=("kind", "name"))
    return {key: values.text(value, f"{where}.{key}") for key, value in given.items() if value is not None}


def _waiting(value: Any, where: str) -> dict[str, Any]:
    found = values.structure(value, where)
    if isinstance(found, list):
        return {"awaits": tuple(values.list_of(_awaited)(found, where))}
    try:
        return {"wait": found in (None, "") or values.boolean(found, where)}
    except BallastError:
        raise BallastError(f"{where} must be true, false, or a list of objects with a kind and a name.") from None


def _authorities(value: Any, where: str, read_file: ReadFile) -> str:
    """Return only the certificates, so that a key in the same file stays on the controller."""
    text = values.text(value, where)
    text = text if "-----BEGIN" in text else read_file(text, where).decode(errors="replace")
    found = "".join(f"{each}\n" for each in _CERTIFICATE.findall(text.replace("\r", "")))
    try:
        ssl.SSLContext(ssl.PROTOCOL_TLS_CLIENT).load_verify_locations(cadata=found)
    except (ssl.SSLError, TypeError, ValueError):
        raise BallastError(f"{where} holds no certificate. Give a PEM file, or its text.") from None
    return found


def _login(given: Mapping[str, Any], where: str, read_file: ReadFile) -> dict[str, Any]:
    """Read the login. No message quotes it."""
    found = {key: given[key] for key in ("username", "password") if given.get(key) not in (None, "")}
    if len(found) == 1 or not all(isinstance(each, str) for each in found.values()):
        raise BallastError(f"{where} needs both a username and a password, as text. Quote one that is all digits.")
    found = {key: text.lstrip("\ufeff").rstrip("\r\n") for key, text in found.items()}
    return {**found, "ca": _authorities(given["ca"], f"{where}.ca", read_file) if given.get("ca") else ""}


def _source(given: Mapping[str, Any], where: str, preset: Chart | None) -> tuple[str, str]:
    """Return the chart and its repository. One in a registry has no repository."""
    if not given.get("chart") and not preset:
        raise BallastError(f"{where} has no chart. Give it one, or set kubeadm_pod_network if it is for a preset.")
    source = values.text(given.get("chart") or (preset and preset.chart), f"{where}.chart")
    repo = values.text(given.get("repo") or "", f"{where}.repo")
    if re.search(r"://[^/]*@", f"{repo} {source}"):
        raise BallastError(f"{where} holds a login in a URL. Give it as username and password instead.")
    if repo.startswith("oci://") and "/" not in source:
        return f"{repo.rstrip('/')}/{source}", ""
    if repo:
        return source, values.url(repo, f"{where}.repo")
    return source, preset.repo if preset and source == preset.chart else ""


def _from_archive(chart: Chart, where: str, read_file: ReadFile) -> Chart:
    if not chart.chart.endswith((".tgz", ".tar.gz")):
        raise BallastError(f"{where} has no repo. Give one, or an oci:// reference or a .tgz file as its chart.")
    data = read_file(chart.chart, f"{where}.chart")
    about = _described_in(data, f"{where}.chart, {chart.chart},")
    if chart.version.removeprefix("v") not in ("", about["version"].removeprefix("v")):
        raise BallastError(
            f"{where}.version is {chart.version}, but {chart.chart} holds {about['version']}. Correct one."
        )
    return replace(
        chart, **about, digest=hashlib.sha256(data).hexdigest()[:16], archive=base64.b64encode(data).decode()
    )


def _chart(entry: Any, where: str, read_file: ReadFile, presets: Sequence[Chart]) -> Chart:
    given = values.record(entry, where, *_FIELDS, required=("name",))
    name = _name(given["name"], where, "name")
    preset = next((each for each in presets if each.name == name), None)
    source, repo = _source(given, where, preset)
    chart = Chart(
        name,
        _name(given.get("namespace") or (preset.namespace if preset else "default"), where, "namespace"),
        source,
        str(given.get("version") or "").strip(),
        repo,
        _values(given, where, read_file),
        **_waiting(given.get("wait"), f"{where}.wait"),
        **_login(given, where, read_file),
    )
    if not repo and not source.startswith("oci://"):
        return _from_archive(chart, where, read_file)
    if not re.fullmatch(r"v?\d+\.\d+\.\d+([-+][\w.+-]+)?", chart.version) and (chart.version or not preset):
        raise BallastError(
            f'{where}.version must be one exact version, such as "1.18.2", so that the plan is what runs.'
        )
    if not re.fullmatch(r"(oci://[\w.:/-]+/)?\w[\w.-]*", source) or (repo and "/" in source):
        raise BallastError(
            f"{where}.chart is {source!r}. Give the chart's bare name with its repo, or an oci:// reference."
        )
    return chart


def read_charts(variables: Variables, read_file: ReadFile, presets: Sequence[Chart] = ()) -> list[Chart]:
    """Read the charts. A later entry for the same release replaces the earlier one.

    An entry that is named like one of `presets` takes its source and namespace from that, and may lack a version.
    """
    read = values.list_of(lambda entry, where: _chart(entry, where, read_file, presets))
    return list({chart.key: chart for chart in variables.appended("charts", read)}.values())


def digest_of(charts: Sequence[Chart]) -> str:
    """Hash what makes the releases. A login is not among that, and could be guessed from the hash."""
    described = [asdict(replace(chart, archive="", username="", password="", ca="")) for chart in charts]
    return hashlib.sha256(json.dumps(described, sort_keys=True).encode()).hexdigest() if charts else ""
