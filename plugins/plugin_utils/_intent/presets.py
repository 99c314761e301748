"""The CNIs that kubeadm_pod_network can name. Each is a data file, whose fields are those of `Preset`."""

from __future__ import annotations

from dataclasses import dataclass, field
from functools import cache
from pathlib import Path

from ...module_utils._addons.chart import Chart
from ...module_utils._base.trees import Tree
from ...module_utils._config.documents import load_yaml

_FOLDER = Path(__file__).parents[3] / "roles/converge/files/pod_networks"
NAMES = tuple(sorted(path.stem for path in _FOLDER.glob("*.yml")))


@dataclass(frozen=True)
class Preset:
    name: str
    # In order, as fields of `Chart`. The last is the CNI's own, and gets the values. All have one version.
    releases: list[Tree]
    # For a first install.
    version: str
    # The first minor version that the values fit.
    oldest: str
    # That of its agents. The namespace is the release's unless given.
    daemon_set: Tree
    ports: list[str]
    kernel_modules: list[str]
    # Each has `values`, and may have `when`: facts of the cluster that must all match. `$fact` stands for a fact.
    # These are for a first install. From then on, what the release has in their place stays, so never take one out.
    first_values: list[Tree]
    # These follow the cluster in every run.
    following_values: list[Tree] = field(default_factory=list)
    # Each has `when` and `why`. It may hold only `before` a minor version, or `unless_stated` some value.
    refusals: list[Tree] = field(default_factory=list)
    skips_minors: bool = True
    # By minor version: the first and last Kubernetes that it is `tested` on, and the oldest that it `upgrades_from`.
    minors: dict[str, Tree] = field(default_factory=dict)
    # From which minor version on it cannot be installed on a Kubernetes before which.
    needs_kubernetes: dict[str, str] = field(default_factory=dict)
    # By release, the minor version that first had its chart.
    since: dict[str, str] = field(default_factory=dict)

    @property
    def charts(self) -> list[Chart]:
        """List its charts, with no version or values yet."""
        return [Chart(**each, version="", is_network=True) for each in self.releases]


@cache
def named(name: str) -> Preset | None:
    return Preset(name, **load_yaml((_FOLDER / f"{name}.yml").read_text())) if name in NAMES else None


def every() -> list[Preset]:
    return list(filter(None, map(named, NAMES)))


def charts_of(name: str) -> list[Chart]:
    preset = named(name)
    return preset.charts if preset else []
