"""Taking over the nodes that Kubespray built."""

from __future__ import annotations

from collections.abc import Iterable

from ....module_utils._actions.change import ChangeNode
from ....module_utils._base import layout
from ....module_utils._base.text import listing
from ....module_utils._base.trees import as_list
from ....module_utils._kubeadm.render import Recipe
from ..._model.world import Host, list_aliases
from .. import consent
from ..draft import Draft
from ..endpoint import kept
from ..membership.roster import Membership
from ..plan import Step
from ..rollout import gates
from ..rollout.roll import Pauses, Turn, roll


def objection(hosts: Iterable[Host]) -> str:
    """Object to a kubelet that reads Kubespray's file, but is not started as Kubespray does it."""
    configs = {host.alias: flag.value for host in hosts if (flag := host.facts.foreign_kubelet_flags.get("config"))}
    found = {
        alias: path
        for alias, paths in configs.items()
        for path in as_list(paths)[-1:]
        if path.endswith("/kubelet-config.yaml")
    }
    if not found:
        return ""
    return (
        f"{listing(found)} has Kubespray's layout: its kubelet reads {min(found.values())}, and so would never see a "
        f"change to {layout.KUBELET_CONFIG}. It cannot be imported while another unit or a drop-in starts it. Put "
        f"Kubespray's {layout.KUBELET_UNIT} back."
    )


def to_import(draft: Draft) -> list[Host]:
    return [host for host in draft.hosts(Membership.MEMBER) if host.facts.from_kubespray]


def check(draft: Draft) -> None:
    if found := objection(draft.hosts(Membership.MEMBER, anywhere=True)):
        draft.plan.refuse(found)
    hosts = to_import(draft)
    if not hosts:
        return
    found = f"{list_aliases(hosts)} has Kubespray's layout"
    if "reconfigure" in draft.parts and draft.world.view:
        harm = f"{found}. The import takes it over for good, and Kubespray's playbooks must not run on it again."
        consent.require(draft, "import", "kubespray", harm, otherwise="Run the adopt playbook first.")
    else:
        draft.plan.refuse(
            f"{found}, so its kubelet would never see a change to {layout.KUBELET_CONFIG}. To take it over, run the "
            "adopt playbook, and then cluster while the API serves."
        )


def plan(draft: Draft) -> None:
    """Import the nodes. Each kubelet restarts once, with the settings that it has."""

    def turn(host: Host) -> Turn:
        change = ChangeNode(
            Recipe(draft.stored.cluster), restart=[layout.KUBELET], keep_record=True, imports_kubelet=True
        )
        change = gates.guarded(draft, host, change)
        lines = tuple(f"~ {path}" for path in (layout.KUBELET_UNIT, layout.KUBELET_CONFIG, layout.KUBELET_FLAGS))
        step = Step(host.alias, change, title="give Kubespray's kubelet kubeadm's layout, and restart it", diff=lines)
        return Turn.of(host, step, change.restarts)

    draft.plan.add(kept.note(draft, kept.at_start(draft), kept.recorded(draft)))
    roll(draft, map(turn, to_import(draft)), pauses=Pauses.NOWHERE)
