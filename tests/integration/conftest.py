"""Real API servers on loopback. `cluster` is the newest version; `start_cluster` gives any other."""

import pytest

from tests.integration.addons import Addons, serving
from tests.integration.control_plane import NEWEST, ControlPlane


@pytest.fixture(scope="session")
def start_cluster(tmp_path_factory):
    """Returns a function of the version. Only one runs at a time, so asking for another stops the previous one."""
    running: list[ControlPlane] = []

    def start(version: str) -> ControlPlane:
        if running and running[0].version != version:
            running.pop().stop()
        if not running:
            plane = ControlPlane(version, tmp_path_factory.mktemp(f"kubernetes-{version}"))
            plane.start()
            running.append(plane)
        return running[0]

    yield start
    for plane in running:
        plane.stop()


@pytest.fixture
def cluster(start_cluster):
    """An API server with ConfigMaps as kubeadm has just written them, and no lock."""
    plane = start_cluster(NEWEST)
    plane.reset()
    return plane


@pytest.fixture(scope="session")
def chart_site(tmp_path_factory):
    with serving(tmp_path_factory.mktemp("site")) as site:
        yield site


@pytest.fixture
def addons(start_cluster, chart_site, monkeypatch):
    """Plans and runs manifests and charts, with an empty ledger."""
    monkeypatch.setenv("no_proxy", "*")
    return Addons(start_cluster(NEWEST), chart_site)


@pytest.fixture(params=["builtin", "official"])
def backend(request):
    return request.param
