"""Actions on what runs in the cluster: the user's objects, and kubeadm's own add-ons."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass

from .._addons import builtin, helm, manifests, pruning
from .._addons.applier import is_kubeadms
from .._addons.chart import Chart
from .._addons.comparison import Comparison
from .._addons.delivery import Delivery, Terms
from .._addons.ledger import Ledger
from .._addons.writing import DEFINITION_SECONDS, Writer
from .._base.errors import BallastError
from .._base.trees import Tree
from .._cluster import state
from .._host import access
from .._host.jobs import Progress
from .._kubeadm.kubeadm import Kubeadm
from .._proofs import admitted, api, checks, pod_network
from .._proofs.applications import Workloads
from .._proofs.joins import Joins
from .._proofs.logins import Aggregation, Strangers
from .._proofs.proof import Proof, Proving, Stance
from .._schema.checks import Checks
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
        found = Comparison(access.admin(), manifests.Listed(objects), Ledger(), overlays=True)
        writer = Writer(DEFINITION_SECONDS, progress)
        errors = writer.apply(found, list(found.changes))
        if errors:
            said = "".join(f"{str(error).rstrip('.')}.\n" for error in errors.values())
            raise BallastError(f"{said}The other objects are applied. Correct these, and run again.")
        applied = [manifests.label(found.claims[key].item) for key in writer.applied]
        return {"changed": bool(applied), "applied": applied}


@dataclass(frozen=True)
class DeliverAddons(Action):
    """Bring manifests and charts to what is listed, or undo that. Then delete what has its key in `prune`."""

    manifests: Sequence[str]
    charts: Sequence[Chart]
    layers: Sequence[Sequence[str]]
    chart_layers: Sequence[Sequence[str]]
    prune: Sequence[str]
    mirror: str
    timeout: float
    waived: Sequence[str] = ()
    # The variables that have changes.
    variables: Sequence[str] = ("kubeadm_manifests",)
    checks: Checks | None = None

    needs_lock = True

    @property
    def title(self) -> str:
        return f"apply {' and '.join(self.variables)}"

    @property
    def disrupts(self) -> bool:
        return bool(self.prune)

    def run(self, progress: Progress) -> Result:
        client, objects = access.admin(), manifests.load(self.manifests)
        terms = Terms(self.timeout, self.prune, self.layers, self.chart_layers, self.waived)
        own, spared = checks.proofs_of(self.checks), pruning.namespaces_emptied_last(self.prune)

        def proofs(across_nodes: bool) -> list[Proof]:
            through_the_api = [api.Writes(), api.Tokens(), api.Apis(), api.Admission(), api.KubeletAccess()]
            # Last, since a new policy takes a moment to come into force.
            abilities = [Joins(lambda: True), Aggregation(), Strangers(), admitted.Pods(thorough=True, spared=spared)]
            network = pod_network.proofs(client, across_nodes=across_nodes)
            return [*through_the_api, *network, *abilities, Workloads(lambda: client, spared=spared), *own]

        with helm.at_hand(client, self.mirror, self.timeout) as program:
            # What is deleted last has no way back, and so none of the delivery's proofs.
            after_pruning = Proving(own if self.prune else [], (), progress, Stance.REPAIR)
            after_pruning.record()
            result = Delivery(client, objects, self.charts, program, terms, progress).run(proofs)
        try:
            after_pruning.require(own)
        except BallastError as error:
            raise BallastError(f"{error}\nWhat was pruned cannot be brought back, so nothing was undone.") from None
        return result


@dataclass(frozen=True)
class PatchAddon(Action):
    name: str
    patches: Sequence[Tree]
    digest: str
    timeout: float
    waived: Sequence[str] = ()
    checks: Checks | None = None

    disrupts = True

    @property
    def title(self) -> str:
        return f"have kubeadm write {self.name} again"

    def run(self, progress: Progress) -> Result:
        client, own = access.admin(), checks.proofs_of(self.checks)
        with (
            builtin.rolled_out_or_undone(client, [self.name], self.timeout, progress, self.waived, own),
            builtin.patch_option(self.patches) as patches,
        ):
            Kubeadm.find().run("upgrade", "node", "phase", "addon", self.name, *patches)
        state.patch(client, {"addon_patches": {self.name: self.digest or None}})
        return {"changed": True}
