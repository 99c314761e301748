"""The state that the tasks of one run share. Each task is a process of its own, so it is kept in a private folder."""

from __future__ import annotations

import hashlib
import hmac
import os
import pickle
import string
from contextlib import suppress
from dataclasses import dataclass, fields
from pathlib import Path
from typing import TYPE_CHECKING, Any, Generic, Literal, NamedTuple, TypeVar
from urllib.parse import quote, unquote

# ansible-core requires cryptography, but its sanity tests import plugins without it.
with suppress(ImportError):
    from cryptography.hazmat.primitives.ciphers.aead import AESGCM

    AESGCM(bytes(32))  # OpenSSL is slow at its first use, so that comes before Ansible forks for each host

if TYPE_CHECKING:
    from ...module_utils._schema.history import HistoryReport
    from ...module_utils._schema.parsing import Unreadable
    from .._intent.cluster import ClusterIntent
    from .._model.pod_network import Situation
    from .._model.secrets import Secrets
    from .._model.view import Stored, View
    from .._model.world import Role
    from .._plan.plan import Leftover, Step
    from .._plan.rollout.approvals import Scope
    from .fleet import Fleet
    from .history import Heading
    from .keeper import Renewal
    from .layout import Entry
    from .locking import LockProgress, LockTerms
    from .pausing import Stops
    from .plan_files import Target
    from .progress import Outcome, Pace
    from .survey import Report

T = TypeVar("T")
_NONCE_BYTES = 12
FOLDER_PREFIX = "ballast-"


@dataclass(frozen=True)
class Run:
    """What is fixed when a run begins. Ansible hands it from task to task, in memory."""

    folder: str
    operation: str
    holder: str
    playbook_pid: int
    # The run's secrets are derived from it.
    seed: str
    started: float

    def cipher(self) -> AESGCM:
        return AESGCM(self._derive("workspace"))

    def _derive(self, purpose: str) -> bytes:
        return hmac.digest(self.seed.encode(), purpose.encode(), hashlib.sha256)

    @property
    def token(self) -> str:
        alphabet = string.ascii_lowercase + string.digits
        letters = "".join(alphabet[byte % len(alphabet)] for byte in self._derive("token"))
        # The digit lets `redact` tell a token from a word.
        return f"{letters[:6]}.{letters[6:21]}{self._derive('digit')[0] % 10}"

    @property
    def certificate_key(self) -> str:
        return self._derive("certificate key").hex()


class Place(NamedTuple):
    """Marks a run as one cluster's part of a fleet's."""

    name: str
    fleet_started: float


class Slot(Generic[T]):
    """One value, in a file of its own so that forks can write side by side. A slot is true once it holds a value.

    A killed run leaves its folder behind, so the file is encrypted with a key that dies with the run.
    """

    def __init__(self, run: Run, name: str) -> None:
        self._run, self._name = run, quote(name, safe="")

    def __bool__(self) -> bool:
        return Path(self._run.folder, self._name).exists()

    def put(self, value: T) -> None:
        temporary, nonce = Path(self._run.folder, f".{self._name}.{os.getpid()}"), os.urandom(_NONCE_BYTES)
        temporary.write_bytes(nonce + self._run.cipher().encrypt(nonce, pickle.dumps(value), None))
        temporary.replace(Path(self._run.folder, self._name))

    def read(self) -> T:
        """Return a value that an earlier task must have put."""
        sealed = Path(self._run.folder, self._name).read_bytes()
        return pickle.loads(self._run.cipher().decrypt(sealed[:_NONCE_BYTES], sealed[_NONCE_BYTES:], None))

    def get(self) -> T | None:
        try:
            return self.read()
        except FileNotFoundError:
            return None

    def drop(self) -> None:
        Path(self._run.folder, self._name).unlink(missing_ok=True)


class Slots(Generic[T]):
    """One slot for each host, step or other name."""

    def __init__(self, run: Run, name: str) -> None:
        self._run, self._name = run, name

    def __getitem__(self, key: str) -> Slot[T]:
        return Slot(self._run, f"{self._name}/{key}")

    def filled(self) -> list[Slot[T]]:
        return [Slot(self._run, unquote(path.name)) for path in Path(self._run.folder).glob(f"{self._name}%2F*")]


@dataclass(frozen=True, init=False, repr=False, eq=False)
class Workspace(Run):
    """A run, and all that its tasks have found out and done. Times are on the monotonic clock."""

    # The play's hosts as the run began. Ansible's own list loses those that fail.
    playing: Slot[list[str]]
    groups: Slot[dict[Role, set[str]]]
    # Each host's kubeadm_cluster in the inventory, and that the play has several.
    cluster_of: Slot[dict[str, str]]
    spans: Slot[Literal[True]]
    # Such a play's run has the fleet, and by cluster a run that has a place in it.
    fleet: Slot[Fleet]
    run_of: Slots[Run]
    place: Slot[Place]
    # Found before any host was contacted.
    early_refusals: Slot[list[str]]
    secrets: Slot[Secrets]
    view: Slot[View]
    stored: Slot[Stored]
    situation: Slot[Situation]
    view_problems: Slot[dict[str, str]]
    unreadable_state: Slot[str]
    # By host: what it reported, or why it did not answer.
    report: Slots[Report]
    silence: Slots[str]

    refused: Slot[Literal[True]]
    digest: Slot[str]
    # By cluster.
    plan_files: Slots[Target]
    # Each step's node and title, and what the plan leaves undone.
    expected: Slot[list[tuple[str, str]]]
    left_out: Slot[list[str]]
    # The number of the last step of this round, and of the round before.
    round_ends: Slot[int]
    round_ended: Slot[int]
    # The cluster's own addresses and names, which bypass a proxy.
    own_places: Slot[tuple[str, ...]]
    stats: Slot[dict[str, Any]]
    # For its result: what was asked, the first failure, and the play's hosts that the last plan had to do without.
    intent: Slot[ClusterIntent]
    failure: Slot[str]
    unread: Slot[list[str]]
    ended: Slot[Literal[True]]

    pace: Slot[Pace]

    stops: Slot[Stops]
    begun_nodes: Slot[set[str]]
    # Who has asked for a pause; why the run has paused; and that it has cleaned up since.
    pause_asked: Slot[str]
    paused: Slot[str]
    wound_down: Slot[Literal[True]]
    # Of this round's plan, if the run has an approval.
    scope: Slot[Scope]
    # Forgets the pause after which this run goes on.
    ends_pause: Slot[Step]

    lock_terms: Slot[LockTerms]
    lock_progress: Slot[LockProgress]
    locked: Slot[Literal[True]]
    # Side by side, steps follow the lock unasked. They wait until it is known that the plan still holds.
    held_back: Slot[Literal[True]]
    holds_lease: Slot[Literal[True]]
    lease_problem: Slot[str]
    # Runs that have ended, though the Lease may still name them.
    abandoned: Slot[list[str]]
    lock_lost: Slot[Literal[True]]
    must_release: Slot[Literal[True]]
    # By control-plane host.
    claimed: Slots[Literal[True]]
    keeper_alive_at: Slots[float]
    renewal: Slots[Renewal]
    trouble: Slots[str]
    trouble_told: Slots[str]
    released: Slots[dict[str, Any]]

    # What playbook `history` has read.
    history: Slot[HistoryReport | Unreadable]
    # For this run's own record: its kubeadm_outcome with the time of day, and by keeper the Events that exist.
    heading: Slot[Heading]
    concluded: Slot[tuple[str, float]]
    events_told: Slots[set[str]]

    # By step.
    step: Slots[Entry]
    began_at: Slots[float]
    outcome: Slots[Outcome]
    job_began_at: Slots[float]
    # By stage: the steps that must have ended before it, and that they have.
    barrier: Slots[list[str]]
    passed: Slots[Literal[True]]
    failed: Slot[Literal[True]]
    # By name, with the time at which it was made.
    leftover: Slots[tuple[float, Leftover]]
    # What one step's result holds for later ones, by the reference that stands for it in their actions.
    handed_on: Slots[str]

    def __init__(self, run: Run) -> None:
        super().__init__(**vars(run))
        for each in fields(self)[len(fields(run)) :]:
            kind = Slots if str(each.type).startswith("Slots[") else Slot
            object.__setattr__(self, each.name, kind(run, each.name))

    @property
    def skips_rounds(self) -> bool:
        """Whether a pause has made the role's remaining rounds void."""
        return bool(self.paused) and not self.wound_down

    @property
    def playbook_has_keepers(self) -> bool:
        """Whether a keeper of any cluster is still at work."""
        return any(Path(self.folder).parent.glob(f"{FOLDER_PREFIX}*/keeper_alive_at%2F*"))

    def add_stats(self, stats: dict[str, Any]) -> dict[str, Any]:
        """Add to what the run publishes, and return all of it."""
        merged = {**(self.stats.get() or {}), **stats}
        self.stats.put(merged)
        return merged
