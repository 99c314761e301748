"""Keeps `make test` within its time."""

import pytest


def slow_after(count, values):
    """Parameters of which `make test` tries only the first `count`."""
    return [pytest.param(each, marks=[pytest.mark.slow] if at >= count else []) for at, each in enumerate(values)]
