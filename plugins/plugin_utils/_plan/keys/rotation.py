"""One kind of key: what the hosts show of it, and what the inventory lists."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from ....module_utils._base import layout
from ....module_utils._base.trees import FLAGS, Tree, as_list, dig, nest
from ....module_utils._keys import kinds
from ....module_utils._schema.state import KeyNotes
from ..._intent.cluster import ClusterIntent
from ..._model.facts import Facts
from ..._model.view import Stored
from ..._model.world import Host
from ..draft import Draft
from ..membership.roster import Membership

# Names. The first is used, and all are accepted.
Ring = tuple[str, ...]
ACCEPT, USE, DROP = PHASES = ("accept", "use", "drop")


class Flag(NamedTuple):
    """A static pod's flag that names a file in the PKI's folder."""

    pod: str
    name: str
    file: str

    @property
    def path(self) -> tuple[str, ...]:
        return (*layout.CONFIG_SECTIONS[self.pod], "extraArgs", self.name)


def live_tree(facts: Facts, component: str) -> Tree:
    found = facts.components.get(component)
    return (found.live or found.base) if found else {}


def kinds_to_drop(facts: Facts, intent: ClusterIntent, stored: Stored) -> list[str]:
    """List the kinds that would lose a key. Only then is a host asked what depends on it, which is costly."""

    def had(kind: str) -> set[str]:
        return set(facts.held_keys.get(kind) or [stored.state.keys.founding.get(kind) or kinds.INITIAL])

    asked = (kinds.CA, kinds.SERVICE_ACCOUNT)
    return [kind for kind in asked if had(kind).difference(intent.keys.get(kind, [kinds.INITIAL]))]


def ring_after(phase: str, ring: Ring, wanted: Ring) -> Ring:
    """Return a node's keys after a phase. Each phase ends everywhere first, so all accept what one node uses."""
    if phase == ACCEPT:
        return tuple(dict.fromkeys([*ring, *wanted]))
    if phase == USE:
        return tuple(dict.fromkeys([wanted[0], *ring]))
    return ring if set(ring) == set(wanted) else wanted


@dataclass(frozen=True)
class Rotation:
    """Each kind is a subclass, which fills in the methods down to `needs_workers`."""

    draft: Draft
    kind: str
    wanted: Ring

    @property
    def flag(self) -> Flag | None:
        """Return the flag that the collection sets for as long as `needs_flag` says so."""
        return None

    @property
    def readers(self) -> tuple[Flag, ...]:
        """List the flags that must name kubeadm's own files, or a new key would reach nothing."""
        return ()

    def labels_on(self, facts: Facts) -> list[str]:
        """List the labels of the keys that a host accepts, the used one first."""
        raise NotImplementedError

    def restarts(self, phase: str, host: Host) -> list[str]:
        """List what a phase restarts on a host: nothing, if the host has no part in it."""
        raise NotImplementedError

    def needs_flag(self, ring: Ring) -> bool:
        return False

    def renewals(self, host: Host) -> list[str]:
        """List the certificates that the used key signs."""
        return []

    def lags(self, host: Host) -> bool:
        """Whether a host holds something that its used key should have signed, but has not."""
        return False

    @property
    def owes_work(self) -> bool:
        """Whether anything beside the nodes' files is still to be done."""
        return False

    def objections(self) -> Iterator[str]:
        yield from ()

    def ask_consent(self) -> None:
        """Ask for what the change needs beside the drop of a key."""

    def consequences(self) -> list[str]:
        """Say what stops working when a key is dropped."""
        return []

    def after(self, phase: str) -> None:
        """Plan what must be done before the next phase."""

    @property
    def reaches_workers(self) -> bool:
        return False

    @property
    def needs_workers(self) -> bool:
        """Whether every Node must be in the run."""
        return self.reaches_workers

    @cached_property
    def holders(self) -> list[Host]:
        """List the control-plane nodes that stay."""
        return [host for host in self.draft.hosts(Membership.MEMBER, anywhere=True) if host.facts.is_control_plane]

    @cached_property
    def nodes(self) -> list[Host]:
        return self.draft.hosts(Membership.MEMBER, anywhere=True) if self.reaches_workers else self.holders

    @property
    def notes(self) -> KeyNotes:
        return self.draft.stored.state.keys

    @property
    def founding_name(self) -> str:
        """Return the name of the key that kubeadm made."""
        return self.notes.founding.get(self.kind) or kinds.INITIAL

    def held_on(self, host: Host) -> dict[str, str]:
        """Map the names of a host's keys to their labels."""
        return host.facts.held_keys.get(self.kind, {})

    @cached_property
    def held(self) -> set[str]:
        return {name for host in self.holders for name in self.held_on(host)}

    @property
    def dropped(self) -> list[str]:
        return self.notes.dropped.get(self.kind, [])

    @property
    def is_unnamed(self) -> bool:
        """Whether the cluster still has kubeadm's key, and no host has noted its name."""
        return self.founding_name not in (*self.held, *self.dropped)

    @cached_property
    def names(self) -> dict[str, str]:
        """Map the keys' labels to their names."""
        known = {label: name for host in self.holders for name, label in self.held_on(host).items()}
        used = {label for host in self.holders for label in self.labels_on(host.facts)[:1]} - known.keys()
        return {**known, **(dict.fromkeys(used, self.founding_name) if self.is_unnamed and len(used) == 1 else {})}

    @cached_property
    def rings(self) -> dict[str, Ring]:
        """Map each alias to its key names, or none if the used key is unknown. Other unknown keys are skipped."""

        def ring(labels: list[str]) -> Ring:
            named = [self.names[label] for label in labels if label in self.names]
            return tuple(dict.fromkeys(named)) if labels and labels[0] in self.names else ()

        return {host.alias: ring(self.labels_on(host.facts)) for host in self.nodes}

    @cached_property
    def live(self) -> set[str]:
        return {name for ring in self.rings.values() for name in ring}

    @property
    def current(self) -> Ring:
        """List the key names that the nodes have, whatever the inventory says."""
        named = [name for host in self.holders for name in self.rings[host.alias]] if self.held else []
        return tuple(dict.fromkeys(named)) or (self.founding_name,)

    @cached_property
    def doomed(self) -> list[str]:
        return sorted(self.live.difference(self.wanted))

    @cached_property
    def doomed_labels(self) -> list[str]:
        return sorted(label for label, name in self.names.items() if name in self.doomed)

    @cached_property
    def switches(self) -> bool:
        """Whether some node does not use the wanted key yet."""
        return any(self.rings[host.alias][:1] != self.wanted[:1] or self.lags(host) for host in self.holders)

    @property
    def needed(self) -> list[str]:
        """List the keys that every control-plane node must hold."""
        return sorted({*self.wanted, *self.live})

    @property
    def kept(self) -> Ring:
        """List the keys to hold on to. A cluster that is back to kubeadm's key holds none under a name."""
        return () if self.wanted == (self.founding_name,) else self.wanted

    @cached_property
    def flag_value(self) -> str:
        return f"{self.draft.goal.pki_dir}/{self.flag.file}" if self.flag else ""

    def has_flag(self, host: Host) -> bool:
        flag = self.flag
        return flag is not None and self.flag_value in as_list(dig(live_tree(host.facts, flag.pod), FLAGS, flag.name))

    @property
    def stores_flag(self) -> bool:
        return self.flag is not None and dig(self.draft.stored.cluster, *self.flag.path) == self.flag_value

    def flag_in(self, phase: str) -> bool:
        """Whether the flag is set in a phase: from before the first node accepts a key until the last drops one."""
        if phase == DROP:
            return self.needs_flag(self.wanted)
        return self.stores_flag or any(
            self.needs_flag(ring_after(ACCEPT, ring, self.wanted)) for ring in self.rings.values()
        )

    def flag_patch(self, phase: str) -> Tree:
        if self.flag is None or not self.flag_in(ACCEPT):
            return {}
        return nest([(self.flag.path, self.flag_value if self.flag_in(phase) else None)])

    @property
    def is_managed(self) -> bool:
        """Whether the collection manages this kind. If not, whatever the hosts show is the user's business."""
        return bool(self.holders) and bool(self.kept or self.held or self.stores_flag)

    @cached_property
    def phase(self) -> str:
        """Return the first phase that is not over, or ""."""
        if not self.is_managed:
            return ""
        if any(not set(self.wanted) <= set(ring) for ring in self.rings.values()):
            return ACCEPT
        if self.switches or self.owes_work:
            return USE
        strays = any(self.has_flag(host) != self.flag_in(DROP) for host in self.holders)
        if self.doomed or strays or self.stores_flag != self.flag_in(DROP) or self.held.difference(self.kept):
            return DROP
        return ACCEPT if any(self.held_on(host).keys() != self.held for host in self.holders) else ""
