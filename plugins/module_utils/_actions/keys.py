"""Actions that rotate keys. The restarts in between are each a `ChangeNode`."""

from __future__ import annotations

import json
import time
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

from .._addons import builtin
from .._base.errors import BallastError
from .._base.text import listing
from .._base.trees import Tree, dig
from .._base.waiting import wait_until
from .._cluster import state
from .._etcd.gateway import Etcd
from .._host import access, installed
from .._host.jobs import Progress
from .._keys import issued_tokens, kinds, publication, store, stored_secrets
from .._kubelet import heartbeat
from .action import Action, Result

# Kubernetes' client libraries read a token's file again each minute.
_REREAD_SECONDS = 65


@dataclass(frozen=True)
class ExportKeys(Action):
    """Return this node's keys, for the controller to pass on to other nodes."""

    unnamed: Sequence[str] = ()

    title = "read its keys"

    def run(self, progress: Progress) -> Result:
        return {"parcel": json.dumps(store.export(self.unnamed))}


@dataclass(frozen=True)
class ReceiveKeys(Action):
    parcel: str

    title = "receive the new keys"
    needs_lock = True

    def run(self, progress: Progress) -> Result:
        return {"changed": store.receive(installed.pki_dir(), self.parcel)}


@dataclass(frozen=True)
class ForgetKeys(Action):
    # By kind, the names that stay.
    keep: Mapping[str, Sequence[str]]

    title = "delete the keys that are no longer listed"
    needs_lock = True

    def run(self, progress: Progress) -> Result:
        return {"changed": store.keep_only(self.keep)}


@dataclass(frozen=True)
class RewriteSecrets(Action):
    # The name of the key that every API server writes with.
    name: str

    needs_lock = True
    uses_only_the_api = True

    @property
    def title(self) -> str:
        return "rewrite every Secret " + ("in plain text" if self.name == kinds.INITIAL else f"with key {self.name}")

    def run(self, progress: Progress) -> Result:
        client = access.admin(patience=20)
        stored_secrets.rewrite(client, Etcd.of_this_node(), installed.etcd_prefix(), self.name, progress)
        state.patch(client, {"keys": {"rewritten": self.name}})
        return {"changed": True}


@dataclass(frozen=True)
class AwaitNewTokens(Action):
    # The fingerprints of the keys whose tokens must go.
    signers: Sequence[str]
    timeout: float = 240
    restarts_cni: bool = False

    title = "wait for its pods to get new tokens"

    def run(self, progress: Progress) -> Result:
        def left() -> list[str]:
            return issued_tokens.signed_by(issued_tokens.of_pods(), self.signers)

        if self.restarts_cni and any(map(issued_tokens.is_file, left())):
            issued_tokens.restart_cni(heartbeat.own_node()[0], heartbeat.own_pods())
        if not wait_until(lambda: not left(), self.timeout, every=0.5):
            files = list(filter(issued_tokens.is_file, left()))
            holder = listing(files) if files else f"Pod {listing(left())}"
            cure = (
                "Restart the CNI's pod on this node, or delete the file if it is unused" if files else "Delete the pod"
            )
            raise BallastError(
                f"{holder} still has a token of the old key after {self.timeout:.0f} s, so that key is not dropped. "
                f"{cure}, then run again."
            )
        return {"changed": False}


@dataclass(frozen=True)
class RefillTokenSecrets(Action):
    signers: Sequence[str]
    timeout: float = 240

    title = "renew the tokens in Secrets, and give programs a minute to read theirs again"
    disrupts = True
    uses_only_the_api = True

    def run(self, progress: Progress) -> Result:
        client = access.admin()
        empty = issued_tokens.empty_secrets(client, self.signers)

        def are_filled() -> bool:
            empty[:] = [path for path in empty if (found := client.find(path)) and not dig(found, "data", "token")]
            return not empty

        if not wait_until(are_filled, self.timeout, every=1):
            raise BallastError(
                f"{listing(empty)} has no new token after {self.timeout:.0f} s. Look at the leading controller "
                "manager's log, then run again."
            )
        progress("waiting for programs to read their tokens again")
        time.sleep(_REREAD_SECONDS)
        return {"changed": True}


@dataclass(frozen=True)
class PublishAuthority(Action):
    """Publish CA certificates in the API. Every node must accept these names by now, and with `alone` no others."""

    kind: str
    names: Sequence[str]
    alone: bool = False
    # The cluster's `id` and its `authorities` so far.
    identity: Tree = field(default_factory=dict)

    needs_lock = True
    uses_only_the_api = True

    @property
    def title(self) -> str:
        return f"publish {'only ' if self.alone else ''}{self.kind} {listing(self.names)} in the API"

    def run(self, progress: Progress) -> Result:
        client, pki = access.admin(), installed.pki_dir()
        held, before = store.read(pki)[self.kind], state.read(client)
        others = "".join(key["public"] for key in held.values()) if self.alone else ""
        goal = publication.Goal("".join(held[name]["public"] for name in self.names), others)
        publication.to_servers(client, self.kind, goal)
        keys: Tree = {"published": {self.kind: sorted(self.names)}}
        if self.kind == kinds.CA:
            known = [*before.authorities, *self.identity["authorities"]]
            known += [held[name]["label"] for name in self.names]
            state.patch(client, {**self.identity, "authorities": list(dict.fromkeys(known))})
            publication.to_joining_nodes(client, installed.ca_certificate())
            publication.await_in_namespaces(client, goal)
            if not set(self.names) <= set(before.keys.published.get(self.kind, [])):
                keys["published_at"] = publication.now()
        state.patch(client, {"keys": keys})
        return {"changed": True}


@dataclass(frozen=True)
class RestartAddons(Action):
    """Restart kube-proxy and CoreDNS, which read the CAs only at start."""

    # The name of the CA that they must know. They restart once for each.
    name: str
    timeout: float = 240

    title = "restart kube-proxy and CoreDNS"
    disrupts = True
    uses_only_the_api = True

    def run(self, progress: Progress) -> Result:
        builtin.restart_once(access.admin(), builtin.WORKLOADS, {"trusts": self.name}, self.timeout, progress)
        return {"changed": True}
