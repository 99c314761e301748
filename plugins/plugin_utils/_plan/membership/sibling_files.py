"""Giving a new control-plane host the files that its manifests will name, where the inventory does not list them."""

from __future__ import annotations

from collections.abc import Sequence

from ....module_utils._actions.action import FILES
from ....module_utils._actions.membership import ReceiveFiles
from ....module_utils._base.text import listing
from ....module_utils._files import named_files
from ..._local.transfers import ReadFiles
from ..._model.world import Host, list_aliases
from ..draft import Draft
from ..hosts import host_files
from ..plan import Step
from ..settings.delta import recipe
from .roster import Membership


def _holders(draft: Draft, host: Host) -> dict[str, list[Host]]:
    """Map each file that this host will need to the siblings that have it, the best source first."""
    wanted = recipe(host, draft.for_newcomer(host))
    named = named_files.paths_in([named_files.settings_of(wanted.cluster, wanted.patches), wanted.edits])
    listed = {file.dest for file in host_files.wanted_files(host.intent)}
    present = draft.hosts(Membership.MEMBER, Membership.LEAVING, anywhere=True)
    siblings = [each for each in present if each.control_plane and each.observed and each.name not in draft.removed]
    holders: dict[str, list[Host]] = {}
    for sibling in sorted(siblings, key=lambda each: (not each.facts.api_ready, each.name in draft.intent.remove)):
        for path, file in sibling.facts.named_files.items():
            if path not in listed and named.intersection(file.named_by):
                holders.setdefault(path, []).append(sibling)
    return holders


def _obstacle(path: str, holders: Sequence[Host]) -> str:
    digests = {each.facts.named_files[path].digest for each in holders}
    if "" in digests:
        return f"it is over {named_files.LARGEST_BYTES >> 20} MiB on {list_aliases(holders)}"
    return f"it differs between {list_aliases(holders)}" if len(digests) > 1 else ""


def _due(draft: Draft, host: Host) -> dict[str, list[str]]:
    """List, by source, the files to copy. One that the host has is its own, unless the API servers' keys are in it."""
    due: dict[str, list[str]] = {}
    for path, holders in sorted(_holders(draft, host).items()):
        own, obstacle = host.facts.named_files.get(path), _obstacle(path, holders)
        if own and (obstacle or own.digest == holders[0].facts.named_files[path].digest):
            continue
        if obstacle:
            (draft.plan.warn if host.intent.hooks.get("before_join") else draft.plan.refuse)(
                f"{host.alias} lacks {path}, without which its control plane would not start. It is not copied, "
                f"because {obstacle}. List it in kubeadm_files for {host.alias}, or put it on that host."
            )
        elif own and path not in holders[0].facts.keys:
            draft.plan.warn(f"{host.alias} keeps its own {path}, which differs from that of {list_aliases(holders)}.")
        else:
            due.setdefault(holders[0].alias, []).append(path)
    return due


def plan(draft: Draft, hosts: Sequence[Host]) -> None:
    for host in hosts:
        for source, paths in _due(draft, host).items():
            lines = tuple(f"{'~' if path in host.facts.named_files else '+'} {path}" for path in paths)
            title = f"copy {listing(paths)} from {source}"
            draft.plan.add(Step(source, ReadFiles(paths)))
            draft.plan.add(Step(host.alias, ReceiveFiles(FILES), title=title, diff=lines))
