"""The action that writes the shared ConfigMaps. It is apart because it loads the add-ons and their proofs."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

from .._base.trees import Tree
from .._cluster import settings, state
from .._host import access
from .._host.jobs import Progress
from .._proofs.checks import proofs_of
from .._schema.checks import Checks
from .._schema.parsing import check_patch
from .._schema.state import State
from .action import Action, Result


@dataclass(frozen=True)
class WriteSettings(Action):
    """Patch the shared ConfigMaps and the state ConfigMap. A change to kube-proxy restarts its pods, or is undone."""

    patches: Mapping[str, Tree] = field(default_factory=dict)
    owned: Mapping[str, list[list[str]]] = field(default_factory=dict)
    state: Tree = field(default_factory=dict)
    # Names to add to those that need kubeadm_rejoin.
    removed: Sequence[str] = ()
    waived: Sequence[str] = ()
    # The patch gives CoreDNS or kube-proxy another image.
    moves_addons: bool = False
    timeout: float = 240
    checks: Checks | None = None

    title = "write the shared configuration"
    needs_lock = True

    def __post_init__(self) -> None:
        check_patch(State, self.state)

    @property
    def disrupts(self) -> bool:
        return "kube_proxy" in self.patches or self.moves_addons

    @property
    def uses_only_the_api(self) -> bool:
        return not self.patches  # for those, kubeadm may render on the host

    def run(self, progress: Progress) -> Result:
        client = access.admin()
        result = settings.write(
            client,
            patches=dict(self.patches),
            owned=dict(self.owned),
            progress=progress,
            waived=self.waived,
            timeout=self.timeout,
            checks=proofs_of(self.checks),
        )
        return {**result, "changed": state.patch(client, self.state, removed=self.removed) or result["changed"]}
