"""The actions that only an upgrade has. A node's own upgrade is a `ChangeNode`."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass

from .._base.text import listing
from .._base.versions import Version
from .._cluster.upgrade import finish_hop
from .._host import access
from .._host.jobs import Progress
from .._kubeadm.render import Recipe
from .._packages import staging
from .._packages.software import Source
from .action import Action, Result


@dataclass(frozen=True)
class FetchVersions(Action):
    recipes: Sequence[Recipe]
    source: Source
    control_plane: bool = False

    @property
    def title(self) -> str:
        return f"fetch programs and images for {listing(str(recipe.version) for recipe in self.recipes)}"

    def run(self, progress: Progress) -> Result:
        return {
            "changed": staging.stage(self.source, self.recipes, control_plane=self.control_plane, progress=progress)
        }


@dataclass(frozen=True)
class FinishHop(Action):
    version: str

    disrupts = True

    @property
    def title(self) -> str:
        return f"move ConfigMaps, RBAC and add-ons to {self.version}"

    def run(self, progress: Progress) -> Result:
        finish_hop(access.admin(), Version.parse(self.version), progress)
        return {"changed": True}
