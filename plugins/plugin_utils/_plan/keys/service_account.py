"""The key that signs service account tokens."""

from __future__ import annotations

from functools import cached_property

from ....module_utils._actions.change import RenewKubelet
from ....module_utils._actions.keys import AwaitNewTokens, RefillTokenSecrets
from ....module_utils._base import layout
from ....module_utils._base.text import listing
from ....module_utils._keys.issued_tokens import is_file, signed_by
from ....module_utils._pki import keyrings
from ....module_utils._schema.parsing import known
from ..._model.facts import Facts
from ..._model.world import Host
from ..membership.roster import Membership
from ..plan import Step
from ..rollout.roll import Turn, roll
from . import changes
from .rotation import USE, Flag, Rotation, live_tree


class ServiceAccount(Rotation):
    readers = (
        Flag(layout.API_SERVER, keyrings.VERIFIERS, "sa.pub"),
        Flag(layout.API_SERVER, keyrings.SIGNER, "sa.key"),
        Flag(layout.CONTROLLER_MANAGER, "service-account-private-key-file", "sa.key"),
    )

    def labels_on(self, facts: Facts) -> list[str]:
        paths = keyrings.files_named(live_tree(facts, layout.API_SERVER), keyrings.SIGNER, keyrings.VERIFIERS)
        found = [facts.keys.get(path) for path in paths]
        return [label for labels in found for label in labels or []] if all(found) else []

    def restarts(self, phase: str, host: Host) -> list[str]:
        return [layout.API_SERVER, layout.CONTROLLER_MANAGER]

    @cached_property
    def _stale(self) -> dict[str, list[str]]:
        """Map each alias to the signers whose tokens its pods must lose. After a restore, some are unknown keys."""
        coming = self.doomed_labels if self.switches else []
        found = {
            host.alias: {
                *coming,
                *(each for each in host.facts.token_signers if self.names.get(each) not in self.wanted),
            }
            for host in self.draft.hosts(Membership.MEMBER)
        }
        return {alias: sorted(signers) for alias, signers in found.items() if signers}

    @property
    def owes_work(self) -> bool:
        return bool(self._stale)

    @property
    def _signers(self) -> list[str]:
        """List the signers to drop. "" stands for the oldest tokens, which do not name theirs."""
        return [*self.doomed_labels, *([""] if self.founding_name in self.doomed else [])]

    @cached_property
    def _secrets(self) -> list[str] | None:
        found = (known(host.facts.token_secrets) for host in self.holders)
        return next((signed_by(each, self._signers) for each in found if each is not None), None)

    @property
    def needs_workers(self) -> bool:
        return bool(self.doomed)

    def consequences(self) -> list[str]:
        lines = ["Tokens that it signed are refused, so a program that never reads its token again must be restarted."]
        if self._secrets is None:
            return [*lines, "The Secrets that hold such a token could not be listed. Each gets a new one."]
        if self._secrets:
            lines.append(f"Secret {listing(self._secrets, 20)} gets a new token, and copies of the old one fail.")
        return lines

    def after(self, phase: str) -> None:
        if phase != USE:
            return
        draft = self.draft
        restarted = {step.host for step in draft.plan.steps if isinstance(step.action, RenewKubelet)}
        waits = {alias: self._wait(alias) for alias in self._stale}
        roll(draft, [self._turn(wait) for alias, wait in waits.items() if alias not in restarted])
        draft.plan.add(*(wait for alias, wait in waits.items() if alias in restarted))
        if self.doomed:
            lines = tuple(f"~ Secret {name} gets a new token" for name in self._secrets or [])
            action = RefillTokenSecrets(self._signers, draft.intent.ready_timeout)
            draft.plan.add(Step(draft.gateway(), action, diff=lines))

    def _wait(self, alias: str) -> Step:
        signers, held = self._stale[alias], self.draft.host_named(alias).facts.token_signers
        files = list(filter(is_file, signed_by(held, signers)))
        reason = f"the CNI's pod restarts, to renew {listing(files)}" if files else ""
        return Step(alias, AwaitNewTokens(signers, self.draft.intent.ready_timeout, bool(files)), reason=reason)

    def _turn(self, wait: Step) -> Turn:
        """Restart the kubelet, which keeps tokens in memory and asks for new ones when it starts."""
        host = self.draft.host_named(wait.host)
        restart = Step(host.alias, changes.restart(self.draft, host, [layout.KUBELET]), reason="for new tokens")
        return Turn(host.name, host.facts.has_static_pods, lambda: [restart, wait], host, [layout.KUBELET])
