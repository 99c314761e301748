"""Read and check kubeadm_charts."""

from __future__ import annotations

import base64
import hashlib
import io
import json
import re
import tarfile
from collections.abc import Callable
from dataclasses import asdict, replace
from typing import Any

from ...module_utils._addons.chart import Chart
from ...module_utils._base.errors import BallastError
from ...module_utils._config.documents import load_yaml, with_text_keys
from ...module_utils._config.validation import mapping
from . import values
from .variables import Variables

# Helm keeps a release, with its chart, in one Secret.
_LARGEST_ARCHIVE = 4 << 20
_LONGEST = {"name": 53, "namespace": 63}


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


def _chart(entry: Any, where: str, read_file: Callable[[str, str], bytes]) -> Chart:
    given = values.record(
        entry, where, "name", "chart", "repo", "version", "namespace", "values", required=("name", "chart")
    )
    source, version = values.text(given["chart"], f"{where}.chart"), given.get("version") or ""
    settings = mapping(values.structure(given.get("values") or {}, f"{where}.values"), f"{where}.values")
    chart = Chart(
        _name(given["name"], where, "name"),
        _name(given.get("namespace") or "default", where, "namespace"),
        source,
        str(version).strip(),
        values.url(given["repo"], f"{where}.repo") if given.get("repo") else "",
        with_text_keys(dict(settings)),
    )
    if not chart.repo and not source.startswith("oci://"):
        if not source.endswith((".tgz", ".tar.gz")):
            raise BallastError(f"{where} has no repo. Give one, or an oci:// reference or a .tgz file as its chart.")
        data = read_file(source, f"{where}.chart")
        about = _described_in(data, f"{where}.chart, {source},")
        if chart.version.removeprefix("v") not in ("", about["version"].removeprefix("v")):
            raise BallastError(f"{where}.version is {version}, but {source} holds {about['version']}. Correct one.")
        return replace(
            chart, **about, digest=hashlib.sha256(data).hexdigest()[:16], archive=base64.b64encode(data).decode()
        )
    if not re.fullmatch(r"v?\d+\.\d+\.\d+([-+][\w.+-]+)?", chart.version):
        raise BallastError(
            f'{where}.version must be one exact version, such as "1.18.2", so that the plan is what runs.'
        )
    if re.search(r"://[^/]*@", f"{chart.repo} {source}"):
        raise BallastError(
            f"{where} holds a login, which helm would show in the process list. Give a .tgz file instead."
        )
    if not re.fullmatch(r"(oci://[\w.:/-]+/)?\w[\w.-]*", source) or (chart.repo and "/" in source):
        raise BallastError(
            f"{where}.chart is {source!r}. Give the chart's bare name with its repo, or an oci:// reference."
        )
    return chart


def read_charts(variables: Variables, read_file: Callable[[str, str], bytes]) -> list[Chart]:
    """Read the charts. A later entry for the same release replaces the earlier one."""
    charts = variables.appended("charts", values.list_of(lambda entry, where: _chart(entry, where, read_file)))
    return list({chart.key: chart for chart in charts}.values())


def digest_of(charts: list[Chart]) -> str:
    described = [asdict(replace(chart, archive="")) for chart in charts]
    return hashlib.sha256(json.dumps(described, sort_keys=True).encode()).hexdigest() if charts else ""
