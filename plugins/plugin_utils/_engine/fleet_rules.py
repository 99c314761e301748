"""Whether one run may take several clusters, and in which order. No I/O."""

from __future__ import annotations

import os
from collections import defaultdict
from collections.abc import Callable, Collection, Iterator, Mapping

from ...module_utils._base.errors import Refusal
from ...module_utils._base.text import listing
from .._intent.cluster import ClusterIntent
from .._plan.plan import Plan

ORDER = "kubeadm_cluster_order"


def grouped(values: Mapping[str, str]) -> dict[str, list[str]]:
    """List the keys that have each value."""
    keys = defaultdict(list)
    for key, value in values.items():
        keys[value].append(key)
    return dict(keys)


def spanning(hosts: Mapping[str, list[str]]) -> str:
    found = "; ".join(f"{name or 'no kubeadm_cluster'} on {listing(each)}" for name, each in sorted(hosts.items()))
    return f"This run spans several clusters ({found})"


def order_of(hosts: Mapping[str, list[str]], known: Collection[str], intents: Mapping[str, ClusterIntent]) -> list[str]:
    """Order the play's clusters. `hosts` has their hosts, `known` the inventory's names, and `intents` is by host."""
    stated = grouped({host: ", ".join(each.cluster_order) for host, each in intents.items()})
    if not any(stated):
        raise Refusal(
            [
                f"{spanning(hosts)}, and a run takes one unless {ORDER} lists them. Choose it with --limit, set that, "
                "or correct kubeadm_cluster."
            ]
        )
    if len(stated) > 1:
        found = "; ".join(f"{order or 'not set'} on {listing(each)}" for order, each in stated.items())
        raise Refusal([f"{ORDER} differs between the hosts ({found}). Set it once, in group_vars/all."])
    order = next(iter(intents.values())).cluster_order
    if problems := list(_mismatches(hosts, known, order, intents)):
        raise Refusal(problems)
    return [name for name in order if name in hosts]


def _mismatches(
    hosts: Mapping[str, list[str]], known: Collection[str], order: Collection[str], intents: Mapping[str, ClusterIntent]
) -> Iterator[str]:
    if "" in hosts:
        yield (
            f"The inventory gives {listing(hosts[''])} no kubeadm_cluster, and so no place in {ORDER}. Set it there, "
            "or choose the clusters with --limit."
        )
    if unlisted := hosts.keys() - {"", *order}:
        yield (
            f"{ORDER} lacks {listing(sorted(unlisted))}, so it is unknown when to take that. Add it, or leave it out "
            "with --limit."
        )
    if absent := [name for name in order if name not in known]:
        yield f"{no_such(absent)} Correct the name, or check that the inventory is whole."
    hidden = [
        host for name, each in hosts.items() for host in each if host in intents and intents[host].cluster != name
    ]
    if hidden:
        yield (
            f"kubeadm_cluster is not what the inventory says for {listing(hidden)}, so their cluster is in doubt. Set "
            "it only in the inventory, and not in the play."
        )


def no_such(names: Collection[str]) -> str:
    return f"{ORDER} names {listing(names)}, which is no host's kubeadm_cluster."


def collisions(intents: Mapping[str, ClusterIntent]) -> Iterator[str]:
    """Name what several clusters share, though it can serve only one. `intents` is by cluster."""

    def shared(value_of: Callable[[ClusterIntent], str]) -> list[tuple[str, list[str]]]:
        found = grouped({name: value_of(each) for name, each in intents.items()})
        return [(value, names) for value, names in found.items() if value and len(names) > 1]

    for path, names in shared(lambda each: each.kubeconfig_dest and _real(each.kubeconfig_dest)):
        yield (
            f"kubeadm_kubeconfig_dest is {path} for {listing(names)}, so each would replace the other's. Put "
            "kubeadm_cluster into the file's name."
        )
    for digest, names in shared(lambda each: each.expect_plan):
        if digest != Plan().digest:
            yield (
                f"kubeadm_expect_plan is {digest} for {listing(names)}, but a digest approves one cluster's plan. Give "
                "NAME:DIGEST for each, as --check --diff prints it."
            )


def _real(path: str) -> str:
    return os.path.realpath(os.path.expanduser(path))
