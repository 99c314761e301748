"""The keys with which the API servers encrypt Secrets in etcd."""

from __future__ import annotations

from collections.abc import Iterator
from functools import cached_property

from ....module_utils._actions.keys import RewriteSecrets
from ....module_utils._base import layout
from ....module_utils._base.trees import FLAGS, dig
from ....module_utils._keys import kinds
from ....module_utils._pki import keyrings
from ..._model.facts import Facts
from ..._model.world import Host
from .. import consent
from ..plan import Step
from .rotation import ACCEPT, USE, Flag, Ring, Rotation, live_tree

FLAG = Flag(layout.API_SERVER, keyrings.ENCRYPTION, kinds.ENCRYPTION_FILE)


class Encryption(Rotation):
    flag = FLAG
    founding_name = kinds.INITIAL
    is_unnamed = False

    def labels_on(self, facts: Facts) -> list[str]:
        named = keyrings.files_named(live_tree(facts, layout.API_SERVER), FLAG.name)
        return list(dig(facts.keys, named[-1], "secrets") or []) if named else [keyrings.PLAIN]

    @cached_property
    def names(self) -> dict[str, str]:
        return {**super().names, keyrings.PLAIN: kinds.INITIAL}

    @property
    def needed(self) -> list[str]:
        return [name for name in super().needed if name != kinds.INITIAL]

    @property
    def kept(self) -> Ring:
        return tuple(name for name in self.wanted if name != kinds.INITIAL)

    def restarts(self, phase: str, host: Host) -> list[str]:
        return [layout.API_SERVER]

    def needs_flag(self, ring: Ring) -> bool:
        return ring != (kinds.INITIAL,)

    @property
    def owes_work(self) -> bool:
        return self.notes.rewritten not in (self.wanted[0], *([None] if self.wanted[0] == kinds.INITIAL else []))

    def objections(self) -> Iterator[str]:
        given = [dig(self.draft.goal.config("cluster"), *FLAG.path)]
        for host in self.holders:
            component = host.facts.components.get(FLAG.pod)
            trees = [component.live, component.goal, host.intent.flag_edits.get(FLAG.pod)] if component else []
            given += [dig(tree, FLAGS, FLAG.name) for tree in trees]
        own = dig(self.draft.intent.cluster_configuration, *FLAG.path)
        if other := own or next((path for path in given if path not in (None, self.flag_value)), None):
            yield (
                f"The API server has --{FLAG.name}={other} from you, and kubeadm_keys.encryption cannot be combined "
                "with that. Keep one of them. To move from your own file, first turn its encryption off."
            )
        elif self.kind not in self.draft.intent.keys and self.doomed:
            yield (
                f"Secrets are encrypted with key {self.doomed[0]}, but kubeadm_keys does not mention encryption. List "
                f"that key again, or turn encryption off with [{kinds.INITIAL}]."
            )

    def ask_consent(self) -> None:
        if self.wanted[0] == kinds.INITIAL and (self.switches or self.owes_work):
            harm = "This turns encryption at rest off: every Secret is rewritten to etcd in plain text."
            keep = f"To keep it on, list a key before {kinds.INITIAL} in kubeadm_keys.encryption."
            consent.require(self.draft, "stop-encryption", "secrets", harm, otherwise=keep)

    def consequences(self) -> list[str]:
        return ["A snapshot of etcd from before cannot be read without its key. The collection's backups hold that."]

    def after(self, phase: str) -> None:
        draft = self.draft
        if phase == ACCEPT and self.switches and self.notes.rewritten != "":
            draft.plan.add(draft.state_step({"keys": {"rewritten": ""}}, "note that Secrets must be rewritten"))
        if phase == USE and (self.switches or self.owes_work or self.doomed):
            draft.plan.add(Step(draft.gateway(), RewriteSecrets(self.wanted[0])))
