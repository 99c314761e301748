"""What an upgrade would break or be stopped by, said before it begins."""

from __future__ import annotations

from collections.abc import Collection, Iterable, Iterator, Sequence
from dataclasses import replace

from ....module_utils._base.text import listing
from ....module_utils._base.versions import NEWEST_KNOWN_MINOR, Version
from ....module_utils._schema.parsing import Unreadable
from ....module_utils._schema.upgrade import ClosedWebhook, Removals, RemovedApi
from .. import consent
from ..draft import Draft
from ..pod_network import support


def check(draft: Draft, running: Collection[Version]) -> None:
    """Check an upgrade of the API servers that run these versions."""
    target = draft.intent.version
    if target.minor > max(NEWEST_KNOWN_MINOR, min(running, default=draft.stored.version).minor):
        harm = (
            f"This release of the collection cannot tell all that an upgrade to {target.series} changes or removes: "
            f"it knows Kubernetes up to 1.{NEWEST_KNOWN_MINOR}."
        )
        consent.require(draft, "upgrade", target.series, harm, otherwise="A newer release may know it.")
    view = draft.world.view
    if not view or not (found := view.outlook):
        return
    if removals := found.removals:
        if isinstance(view.manifests, Unreadable):  # one with a mistake is never sent to the node
            removals = replace(removals, listed=view.manifests)
        draft.plan.warnings += [*_requested(removals, draft.api_servers), *_written_down(removals)]
    draft.plan.warnings += _webhooks(found.webhooks)
    if isinstance(found.daemon_sets, Unreadable):
        draft.plan.warn(_unknown(f"the pod network supports Kubernetes {target.series}", found.daemon_sets))
    elif found.daemon_sets:
        draft.plan.warnings += support.of_running(found.daemon_sets, target)


def _unknown(question: str, why: Unreadable) -> str:
    return f"It is not known whether {question}: {why.problem.rstrip('.')}."


def _dropped(apis: Iterable[RemovedApi]) -> str:
    names: dict[str, list[str]] = {}
    for each in apis:
        names.setdefault(each.removed_release, []).append(each.name)
    return ", and ".join(f"{listing(names[minor])}, which Kubernetes {minor} drops" for minor in sorted(names))


def _requested(found: Removals, servers: Iterable[str]) -> Iterator[str]:
    if isinstance(found.requested, Unreadable):
        yield _unknown("a client asks for an API that the upgrade removes", found.requested)
        return
    unlisted = Unreadable("kube-system has no kube-apiserver pod with its address. Check that node's kubelet")
    asked: dict[RemovedApi, list[str]] = {}
    for node, apis in sorted({**dict.fromkeys(servers, unlisted), **found.requested}.items()):
        if isinstance(apis, Unreadable):
            yield _unknown(f"a client asks the API server on {node} for an API that the upgrade removes", apis)
            continue
        for each in apis:
            asked.setdefault(each, []).append(node)
    for each, nodes in asked.items():
        yield (
            f"Something has asked the API server on {listing(nodes)} for {_dropped([each])}. Update that client: the "
            "audit log marks its requests with k8s.io/removed-release."
        )


def _written_down(found: Removals) -> Iterator[str]:
    if isinstance(found.recorded, Unreadable):
        yield _unknown("a Helm release has an API that the upgrade removes", found.recorded)
    else:
        for key, apis in sorted(found.recorded.items()):
            if isinstance(apis, Unreadable):
                yield _unknown(f"Helm release {key} has an API that the upgrade removes", apis)
            else:
                yield (
                    f"Helm release {key} has {_dropped(apis)}. Helm may then be unable to upgrade or uninstall it. "
                    "First upgrade it to a chart that uses a newer API."
                )
    if isinstance(found.listed, Unreadable):
        yield _unknown("kubeadm_manifests or kubeadm_charts has an API that the upgrade removes", found.listed)
    else:
        for place, apis in sorted(found.listed.items()):
            yield f"The upgrade would break {place}: it has {_dropped(apis)}. First move that to a newer API."


def _webhooks(found: Sequence[ClosedWebhook] | Unreadable) -> Iterator[str]:
    if isinstance(found, Unreadable):
        yield _unknown("a webhook could block the upgrade", found)
        return
    others = []
    for each in found:
        title = f"{each.name} of {each.configuration}"
        if weakness := _weakness(each):
            yield (
                f"Webhook {title} fails closed on {listing(each.resources)}, and could block the upgrade: {weakness}, "
                "or set its failurePolicy to Ignore until the upgrade ends."
            )
        else:
            others.append(title)
    if others:
        yield f"These webhooks fail closed, and could block the upgrade if they do not answer: {listing(others, 20)}."


def _weakness(hook: ClosedWebhook) -> str:
    if hook.nodes is None or len(set(hook.nodes)) > 1:
        return ""
    if not hook.nodes:
        return "its Service has no ready pod. Repair it"
    stuck = ", and it may have to admit its own new pods" if hook.covers_own_pods else ""
    return f"it runs only on {hook.nodes[0]}, so a drain takes it away{stuck}. Run it on a second node"
