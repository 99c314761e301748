"""Getting a chart's archive onto the host, from wherever the inventory says."""

from __future__ import annotations

import base64
import tempfile
from urllib.parse import urlsplit

from .._base.errors import BallastError
from .._config.documents import dump_json
from .._host import system
from .chart import Chart
from .object_changes import HIDDEN

_SECONDS = 120
_REPOSITORY = "source"
# The name under which Helm looks for a registry's login, where that is not its host.
_LOGIN_NAMES = dict.fromkeys(("docker.io", "registry-1.docker.io"), "https://index.docker.io/v1/")


def fetch(chart: Chart, helm: str, folder: str) -> str:
    """Put the chart's archive into a private folder, and return its path."""
    place = tempfile.mkdtemp(prefix="chart-", dir=folder)
    if chart.digest:
        system.write(f"{place}/chart.tgz", base64.b64decode(chart.archive), 0o600)
    else:
        with tempfile.TemporaryDirectory(dir=folder) as home:
            _pull(chart, helm, home, place)
    return next(f"{place}/{name}" for name in system.list_dir(place) if name.endswith(".tgz"))


def _pull(chart: Chart, helm: str, home: str, place: str) -> None:
    """Have Helm download it. The login goes in files under `home`, since any user can read a process's arguments."""
    ca, settings = f"{home}/ca.crt" if chart.ca else "", f"{home}/settings.json"
    if ca:
        system.write(ca, chart.ca, 0o600)
    environment = {f"HELM_{kind}_HOME": home for kind in ("CACHE", "CONFIG", "DATA")}
    pull = ["pull", f"--version={chart.version}", f"--destination={place}", *([f"--ca-file={ca}"] if ca else [])]
    if chart.repo:
        entry = {"name": _REPOSITORY, "url": chart.repo, "username": chart.username, "password": chart.password}
        system.write(settings, dump_json({"repositories": [{**entry, "caFile": ca}]}), 0o600)
        environment["HELM_REPOSITORY_CONFIG"] = settings
        commands = [["repo", "update"], [*pull, f"{_REPOSITORY}/{chart.chart}"]]
    else:
        host = urlsplit(chart.chart).netloc
        logins = {name: {"auth": _basic(chart)} for name in (host, _LOGIN_NAMES.get(host, host)) if chart.username}
        system.write(settings, dump_json({"auths": logins}), 0o600)
        environment["HELM_REGISTRY_CONFIG"] = settings
        commands = [[*pull, chart.chart]]
    for command in commands:
        result = system.attempt(helm, *command, env=system.environment(environment), timeout=_SECONDS)
        if result.returncode:
            # Helm tells why an index could not be read among its progress.
            said = [line.strip() for line in result.stdout.splitlines() if line.startswith("\t")]
            raise _failure(chart, "\n".join(said) or result.stderr)


def _basic(chart: Chart) -> str:
    return base64.b64encode(f"{chart.username}:{chart.password}".encode()).decode()


def _failure(chart: Chart, said: str) -> BallastError:
    for secret in (_basic(chart), chart.password) if chart.password else ():  # a server may repeat what it got
        said = said.replace(secret, HIDDEN)
    advice = "Check its chart, version and repo, and that this host reaches them, if need be through kubeadm_proxy."
    if "x509" in said:
        advice = "Give the entry the `ca` that signed the server's certificate."
    elif any(sign in said.lower() for sign in ("unauthorized", "forbidden", "credential")):
        advice = "Give the entry a `username` and `password` that may read it."
    return BallastError(
        f"Helm could not fetch {chart.chart} {chart.version} for release {chart.key}: "
        f"{system.tail(said, 6).rstrip('.')}. {advice}"
    )
