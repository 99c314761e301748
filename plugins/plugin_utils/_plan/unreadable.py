"""What to say when there is no view of the cluster. One that cannot be read is not thereby down."""

from __future__ import annotations

from collections import defaultdict

from ...module_utils._base.layout import DEFAULT_ETCD_DIR
from ...module_utils._base.text import listing
from .._model.world import World, list_aliases


def _causes(world: World) -> str:
    aliases = defaultdict(list)
    for alias, problem in sorted(world.view_problems.items()):
        aliases[problem].append(alias)
    return "".join(f" {listing(each)}: {problem.rstrip('.')}." for problem, each in aliases.items())


def why_unreadable(world: World) -> str:
    """Say that the cluster cannot be read, if an API server may be serving it. Otherwise return ""."""
    serving = [host.alias for host in world.control_planes if host.observed and host.facts.may_serve]
    if world.view or not serving:
        return ""
    return (
        f"The cluster cannot be read, though the API server on {listing(serving)} is not down, so no change can be "
        f"shown to be safe.{_causes(world)} Fix that, then run again. If a certificate has expired, run "
        "renew_certificates."
    )


def why_not_blank(world: World) -> str:
    """Say what an earlier cluster has left on control-plane hosts that have no CA. Empty if there is nothing."""
    seen = [host for host in world.control_planes if host.observed and not host.facts.ca]
    left = [host for host in seen if host.facts.has_etcd_data or host.facts.kubelet_certificate]
    if not left:
        return ""
    holders = listing(host.alias for host in left if host.facts.has_etcd_data)
    found = (
        f"{holders} holds etcd data without a CA, and init would overwrite it"
        if holders
        else f"{list_aliases(left)} was a node of a cluster, and has lost its CA"
    )
    theirs = [host.alias for host in left if host.facts.has_etcd_data and host.facts.remains.etcd_service]
    more = (
        f" A reset spares the data of etcd.service on {listing(theirs)}: stop that, and move {DEFAULT_ETCD_DIR}/member "
        "away."
    )
    return (
        f"{found}. To keep that cluster, put /etc/kubernetes back, or run the restore playbook. To start afresh, run "
        f"the reset playbook first.{more if theirs else ''}"
    )


def why_down(world: World) -> str:
    silent = [host.alias for host in world.control_planes if not host.observed]
    if len(silent) == len(world.control_planes):
        return (
            f"No control-plane host answers ({listing(silent)}), so the state of the cluster is unknown. Check that "
            "they run and that SSH reaches them, then run again."
        )
    if silent:
        return (
            f"No host that answers has an API server up, and none has a file that differs from the inventory."
            f"{_causes(world)} Bring {listing(silent)} back first. If etcd has lost its quorum for good, run restore."
        )
    return (
        "The hosts hold a cluster, but its API does not answer, and no file differs from the inventory."
        f"{_causes(world)} If certificates have expired, run renew_certificates. If etcd has lost its quorum for good, "
        "run restore."
    )
