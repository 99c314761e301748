"""Actions on a host's own software, files and services."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, field

from .._balancer import balancer
from .._base.trees import Tree
from .._config.identity import Identity
from .._files import inventory_files
from .._files.inventory_files import FileEntry
from .._host import record
from .._host.jobs import Progress
from .._kubeadm.render import Recipe, Renderer
from .._packages.software import Source
from .._pod_network import agent
from .._provisioning import kernel, prepare
from .._provisioning import runtime as newcomer
from .._provisioning.drift import Needs
from .._runtime import containerd, images
from .._runtime.containerd import Found
from .._runtime.programs import Programs
from .._schema.parsing import check_patch
from .._schema.record import Record
from .action import Action, Result

_UNNAMED = Identity("node", "")


@dataclass(frozen=True)
class PrepareHost(Action):
    """Make a host fit to be a node. With no field set, it gets only what the other actions need."""

    recipe: Recipe | None = None
    node: Identity = _UNNAMED
    source: Source | None = None
    containerd: Tree | None = None
    pause_setting: Sequence[str] = ()
    found: Found | None = None
    runtime: Programs | None = None
    test_images: Sequence[str] = ()
    # Whose images to pull: `control_plane` or `worker`.
    images: str | None = None
    routes_agent: str | None = None
    kernel: Needs | None = None
    files: Sequence[FileEntry] = ()
    record: Tree = field(default_factory=dict)

    title = "prepare the host"

    def run(self, progress: Progress) -> Result:
        recipe, keys = self.recipe, self.record.get("containerd", [])
        changes = [newcomer.install(self.runtime, self.containerd, keys, progress)]
        changes.append(prepare.install_prerequisites(runtime=self.containerd is not None, progress=progress))
        changes.append(inventory_files.put_with_record(inventory_files.decode(self.files), self.record))
        if self.kernel:
            changes.append(prepare.prepare_kernel(self.kernel))
        if recipe and self.source:
            changes.append(prepare.install_kubernetes(self.source, recipe.version, progress))
        if recipe:
            renderer = Renderer(recipe, self.node)
            if self.containerd is not None:
                changes.append(
                    containerd.configure(self.containerd, list(self.pause_setting), renderer, self.found, keys)
                )
            changes.append(containerd.follow_proxy())
            if self.images:
                wanted = images.needed(renderer, control_plane=self.images == "control_plane")
                changes.append(images.pull(wanted, renderer, progress))
        if self.routes_agent:
            changes.append(agent.install(self.routes_agent))
        return {"changed": any(changes), **newcomer.try_out(self.node, self.containerd, self.test_images)}


@dataclass(frozen=True)
class MendKernel(Action):
    """Set what a member lacks, now and for each boot. Nothing restarts, and nobody else's file is edited."""

    lacking: Needs

    title = "mend its kernel settings"

    def run(self, progress: Progress) -> Result:
        return {"changed": kernel.provide(self.lacking)}


@dataclass(frozen=True)
class ConfigureBalancer(Action):
    """Configure HAProxy and keepalived. Each field is the whole configuration of that service."""

    haproxy: str | None = None
    keepalived: str | None = None

    title = "configure the balancer"

    def run(self, progress: Progress) -> Result:
        configs = {"haproxy": self.haproxy, "keepalived": self.keepalived}
        changes = [balancer.configure(service, text) for service, text in configs.items() if text]
        return {"changed": any(changes)}


@dataclass(frozen=True)
class UpdateRecord(Action):
    """Set fields in the node's record. None removes one."""

    fields: Tree

    title = "update its record"

    def __post_init__(self) -> None:
        check_patch(Record, self.fields)

    def run(self, progress: Progress) -> Result:
        return {"changed": record.update(**self.fields)}
