"""One lab at a time. With E2E_KEEP=1 it stays up afterwards, and a module's shared cluster is used again."""

import os
from pathlib import Path

import pytest

from tests.e2e.harness import Lab

KEEP = bool(os.environ.get("E2E_KEEP"))


@pytest.fixture(scope="session")
def lab():
    lab = Lab()
    yield lab
    if not KEEP:
        lab.run("down")


@pytest.fixture(scope="module")
def build(lab, request):
    """Builds the cluster that a module's tests share."""

    def build(adjust=lambda _lab: None, **options):
        found = lab.attempt("inventory")
        if not (KEEP and found.returncode == 0 and (lab.inventory.parent / request.module.__name__).exists()):
            adjust(lab.up(**options))
            lab.converge()
            (lab.inventory.parent / request.module.__name__).touch()
        return lab

    return build


@pytest.fixture(scope="module")
def folder(tmp_path_factory, request):
    """For a module's backups. With E2E_LOGS it outlives the test run, as a kept lab does."""
    path = Path(os.environ.get("E2E_LOGS") or tmp_path_factory.getbasetemp(), request.module.__name__)
    path.mkdir(exist_ok=True)
    return path
