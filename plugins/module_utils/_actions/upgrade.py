"""The actions that only an upgrade has. A node's own upgrade is a `ChangeNode`."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

from .._addons import coredns
from .._base.text import listing
from .._base.trees import Tree
from .._base.versions import Version
from .._cluster.upgrade import finish_hop
from .._host import access, installed
from .._host.jobs import Progress
from .._kubeadm import emulation
from .._kubeadm.render import Recipe, Renderer
from .._packages import fitness, staging
from .._packages.software import Source
from .._proofs.checks import proofs_of
from .._runtime import containerd, images
from .._runtime.programs import Programs
from .._schema.checks import Checks
from .action import Action, Result


@dataclass(frozen=True)
class FetchVersions(Action):
    recipes: Sequence[Recipe]
    source: Source
    control_plane: bool = False
    # The tags of the images that etcd passes through on its way to another minor.
    etcd_tags: Sequence[str] = ()
    # By version, the flags that the new kubelet would get.
    kubelet_flags: Mapping[str, Tree] = field(default_factory=dict)

    @property
    def title(self) -> str:
        return f"fetch programs and images for {listing(str(recipe.version) for recipe in self.recipes)}"

    def run(self, progress: Progress) -> Result:
        changes = [staging.stage(self.source, self.recipes, control_plane=self.control_plane, progress=progress)]
        changes += [staging.stage_etcd(self.recipes[0], tag, progress) for tag in self.etcd_tags]
        for recipe in self.recipes:
            renderer = Renderer(recipe, installed.identity(), strict=False)
            if self.control_plane or recipe.etcd_only:
                fitness.check_static_pods(renderer)
            if self.control_plane:
                coredns.check_plugins(renderer)
            if str(recipe.version) in self.kubelet_flags:
                fitness.check_kubelet(renderer, self.kubelet_flags[str(recipe.version)])
        return {"changed": any(changes)}


@dataclass(frozen=True)
class CheckTrial(Action):
    """Pull the images of both versions, and ask each whether it takes this node's flags."""

    recipe: Recipe

    @property
    def title(self) -> str:
        return f"check that {self.recipe.version} and {self.recipe.trial} both take its settings"

    def run(self, progress: Progress) -> Result:
        renderer = Renderer(self.recipe, installed.identity(), strict=False)
        changed = images.pull(
            [each for each in renderer.images() if images.name_of(each) in emulation.PODS], renderer, progress
        )
        fitness.check_trial(renderer)
        return {"changed": changed}


@dataclass(frozen=True)
class FetchRuntime(Action):
    """Fetch another containerd to one side, and have it judge the configuration that it will get."""

    runtime: Programs
    config: Tree
    # Those that the inventory sets.
    keys: Sequence[Sequence[str]] = ()

    @property
    def title(self) -> str:
        return f"fetch and check containerd {self.runtime.version}"

    def run(self, progress: Progress) -> Result:
        progress(f"fetching containerd {self.runtime.version}")
        changed = self.runtime.stage()
        containerd.require_fit(self.runtime.staged, self.config, self.keys)
        return {"changed": changed}


@dataclass(frozen=True)
class FinishHop(Action):
    version: str
    # Add-ons that are the user's own.
    leave_alone: Sequence[str] = ()
    addon_patches: Sequence[Tree] = ()
    timeout: float = 240
    waived: Sequence[str] = ()
    checks: Checks | None = None

    disrupts = True

    @property
    def title(self) -> str:
        return f"move ConfigMaps, RBAC and add-ons to {self.version}"

    def run(self, progress: Progress) -> Result:
        terms = (self.leave_alone, self.addon_patches, self.timeout, progress, self.waived)
        finish_hop(access.admin(), Version.parse(self.version), *terms, proofs_of(self.checks))
        return {"changed": True}
