"""kubeadm_cluster: the name by which the inventory and the cluster know each other."""

from __future__ import annotations

from ...module_utils._base.errors import BallastError
from ...module_utils._base.text import listing
from .._model.world import World, list_aliases
from .draft import Draft
from .membership.roster import Membership


def check(world: World) -> None:
    """Refuse hosts or a backup of a cluster that has recorded another name, or that the inventory does not name."""
    wanted = world.intent.cluster
    for name, places in world.recorded_names.items():
        if name == wanted:
            continue
        found = f"kubeadm_cluster is {wanted or 'not set'}, but {listing(places)} is of cluster {name}"
        advice = (
            "Check the hosts' addresses and groups. If that is the cluster you mean, set"
            if wanted
            else "Check that its group_vars are loaded, or set"
        )
        raise BallastError(
            f"{found}, so these variables may be meant for another. {advice} kubeadm_cluster to {name}: a cluster "
            "keeps its name."
        )


def record(draft: Draft) -> None:
    """Give an existing cluster its name. Each node gets it with the rest of its record."""
    name = draft.intent.cluster
    if name and draft.stored.state.name != name:
        if not draft.machines(Membership.MEMBER):
            draft.plan.refuse(
                f"The cluster on {list_aliases(draft.serving)} has no name yet, and none of its "
                f"nodes is in this run, so {name} may be meant for another. If it is this one's, run the cluster "
                "playbook once with those hosts. Otherwise give each cluster its kubeadm_cluster in the inventory."
            )
        state = {**draft.world.identity_fields, "name": name}
        draft.plan.add(draft.state_step(state, f"record the cluster's name, {name}"))
