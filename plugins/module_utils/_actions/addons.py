"""Actions on what runs in the cluster: the user's objects, and kubeadm's own add-ons."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass

from .._addons import builtin, helm, manifests
from .._addons.chart import Chart
from .._addons.comparison import is_kubeadms
from .._addons.delivery import Delivery
from .._base import layout
from .._base.trees import Tree
from .._cluster import state
from .._host import access
from .._host.jobs import Progress
from .._kubeadm.kubeadm import Kubeadm
from .action import Action, Result


@dataclass(frozen=True)
class ApplyManifests(Action):
    """Apply objects, without recording them or waiting for them."""

    # URLs or YAML texts.
    manifests: Sequence[str]
    # Only the objects that kubeadm's add-on phase writes too.
    only_kubeadms: bool = False

    @property
    def title(self) -> str:
        return "put kubeadm_manifests back on kubeadm's add-ons" if self.only_kubeadms else "apply objects"

    def run(self, progress: Progress) -> Result:
        objects = [item for item in manifests.load(self.manifests) if not self.only_kubeadms or is_kubeadms(item)]
        delivery = Delivery(access.admin(), manifests.Listed(objects), progress)
        delivery.apply()
        return delivery.result()


@dataclass(frozen=True)
class DeliverManifests(Action):
    """Record and apply objects, wait for their workloads, and then delete those with the keys in `prune`."""

    manifests: Sequence[str]
    layers: Sequence[Sequence[str]]
    prune: Sequence[str]
    timeout: float
    # The releases that kubeadm_charts lists. What they hold is not deleted.
    charts: Sequence[str] = ()

    title = "apply kubeadm_manifests"

    @property
    def disrupts(self) -> bool:
        return bool(self.prune)

    def run(self, progress: Progress) -> Result:
        objects = manifests.load(self.manifests)
        delivery = Delivery(
            access.admin(), objects, progress, keeps_ledger=True, timeout=self.timeout, charts=self.charts
        )
        delivery.apply()
        delivery.await_workloads(self.timeout)
        delivery.prune(self.prune, self.layers)
        return delivery.result()


@dataclass(frozen=True)
class TryManifests(Action):
    """Apply the objects that the API takes already, for charts that need them. The rest may need the charts."""

    manifests: Sequence[str]
    timeout: float

    title = "apply what it can of kubeadm_manifests"

    def run(self, progress: Progress) -> Result:
        delivery = Delivery(access.admin(), manifests.load(self.manifests), progress, keeps_ledger=True, timeout=0)
        applied = delivery.apply()
        if any(map(manifests.is_webhook, applied)):  # until its pods answer, it would refuse the charts' objects
            delivery.await_workloads(self.timeout)
        return {"changed": bool(applied)}


@dataclass(frozen=True)
class DeliverCharts(Action):
    """Install or upgrade charts in order, and then uninstall the releases with the keys in `prune`."""

    charts: Sequence[Chart]
    layers: Sequence[Sequence[str]]
    prune: Sequence[str]
    mirror: str
    timeout: float
    # What these list is not deleted with a release, or by its upgrade.
    manifests: Sequence[str] = ()

    title = "install kubeadm_charts"
    needs_lock = True

    @property
    def disrupts(self) -> bool:
        return bool(self.prune)

    def run(self, progress: Progress) -> Result:
        objects = manifests.load(self.manifests)
        program = helm.Helm(helm.fetch(self.mirror), access.admin(), layout.ADMIN_CONF, self.timeout, progress, objects)
        changed = program.converge(self.charts, self.layers, self.prune)
        return {"changed": bool(changed), **({"unproved": program.warnings} if program.warnings else {})}


@dataclass(frozen=True)
class PatchAddon(Action):
    name: str
    patches: Sequence[Tree]
    digest: str
    timeout: float
    waived: Sequence[str] = ()

    disrupts = True

    @property
    def title(self) -> str:
        return f"have kubeadm write {self.name} again"

    def run(self, progress: Progress) -> Result:
        client = access.admin()
        with (
            builtin.rolled_out_or_undone(client, [self.name], self.timeout, progress, self.waived),
            builtin.patch_option(self.patches) as patches,
        ):
            Kubeadm.find().run("upgrade", "node", "phase", "addon", self.name, *patches)
        state.patch(client, {"addon_patches": {self.name: self.digest or None}})
        return {"changed": True}
