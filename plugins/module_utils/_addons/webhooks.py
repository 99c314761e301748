"""Whether the servers of webhooks that fail closed answer the API server, whichever resources they cover."""

from __future__ import annotations

import re
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress

from .._api.client import ApiError, Client, api_path
from .._base.errors import BallastError
from .._base.layout import PROOF_LABEL
from .._base.trees import Tree
from .._base.waiting import wait_until
from .._proofs import scratch
from .._proofs.proof import Unproved, unless_forbidden
from .._proofs.survey import Survey
from .applier import is_by_dead_webhook
from .manifests import Object

_GROUP = api_path("apis", "admissionregistration.k8s.io", "v1")
_MUTATING, _VALIDATING = (f"{_GROUP}/{kind}webhookconfigurations" for kind in ("mutating", "validating"))
# Mutating webhooks are called in the order of their names, and before the others.
_PROBE = f"0-{scratch.PREFIX}"
_LOADING_SECONDS = 15
_NO_SERVER = re.compile(r'(^|failed to call webhook: )Post "[^"]*": (?!EOF|stream error)|could not get REST client')


def _closed(configurations: Sequence[Object]) -> dict[str, Tree]:
    return {
        f"Webhook {hook['name']} of {each['metadata']['name']}": hook
        for each in configurations
        for hook in each.get("webhooks") or []
        if hook.get("failurePolicy") != "Ignore" and hook.get("rules") and each["metadata"]["name"] != _PROBE
    }


def _stand_in(name: str, hook: Tree) -> Tree:
    """Build a webhook with the same server, that covers only a ConfigMap with this label."""
    return {
        "name": f"{name}.ballast.invalid",
        "clientConfig": hook["clientConfig"],
        "admissionReviewVersions": hook["admissionReviewVersions"],
        "sideEffects": "None",
        "timeoutSeconds": 4,
        "objectSelector": {"matchLabels": {PROOF_LABEL: name}},
        "rules": [{"apiGroups": [""], "apiVersions": ["v1"], "operations": ["CREATE"], "resources": ["configmaps"]}],
    }


def _why_silent(client: Client, name: str) -> str:
    """Call a stand-in in a dry run. Any answer will do, since its server may not know ConfigMaps."""
    try:
        body = {"metadata": scratch.metadata(name)}
        client.request("POST", scratch.collection("configmaps"), body, query={"dryRun": "All"})
    except ApiError as error:
        _before, is_ours, why = error.explanation.partition(f'failed calling webhook "{name}.ballast.invalid": ')
        if is_ours and _NO_SERVER.search(why):
            return why.removeprefix("failed to call webhook: ")
        if not error.status:
            raise
    return ""


def silent(hasty: Client, configurations: Sequence[Object]) -> dict[str, str]:
    """Say of each webhook that fails closed and has no server why not. The client must not retry."""
    hooks = _closed(configurations)
    if not hooks:
        return {}
    names, canary = {title: scratch.new_name() for title in hooks}, scratch.new_name()
    # Once this one fails, the API server has loaded them all.
    nowhere = {"clientConfig": {"service": {"namespace": scratch.NAMESPACE, "name": canary}}}
    stand_ins = [_stand_in(canary, {**nowhere, "admissionReviewVersions": ["v1"]})]
    stand_ins += [_stand_in(names[title], hook) for title, hook in hooks.items()]
    with unless_forbidden():
        hasty.update(_MUTATING + api_path(_PROBE), lambda _old: {"metadata": {"name": _PROBE}, "webhooks": stand_ins})
    try:
        if not wait_until(lambda: _why_silent(hasty, canary), _LOADING_SECONDS, every=0.1):
            raise Unproved("The API server calls no webhook.")
        return {title: why for title, name in names.items() if (why := _why_silent(hasty, name))}
    finally:
        with suppress(BallastError):  # it covers nothing else, and the next call replaces it
            hasty.delete(_MUTATING + api_path(_PROBE))


def refuse_our_records(hasty: Client) -> bool:
    """Say whether a webhook without a server covers the ledger or the way back."""
    for plural in ("secrets", "configmaps"):
        try:
            body = {"metadata": {"generateName": "ballast-"}}
            hasty.request("POST", scratch.collection(plural), body, query={"dryRun": "All"})
        except ApiError as error:
            if is_by_dead_webhook(error):
                return True
    return False


def describe(found: dict[str, str]) -> str:
    return " ".join(f"{title} fails closed, and its server does not answer: {why}." for title, why in found.items())


class Answering(Survey):
    """The webhooks that had a server still have one."""

    name = "admission"
    patience = 30
    judges_new = True

    def __init__(self, hasty: Callable[[], Client]) -> None:
        super().__init__()
        self._client = hasty

    def look(self) -> Mapping[str, str]:
        client = self._client()
        configurations = [*client.items(_MUTATING), *client.items(_VALIDATING)]
        found = silent(client, configurations)
        return {title: describe({title: found[title]}) if title in found else "" for title in _closed(configurations)}
