"""Actions that compact, defragment or replace an etcd member's data."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial

from .._base import layout
from .._base.errors import BallastError
from .._base.text import listing
from .._base.trees import FLAGS, edit_pod
from .._base.waiting import wait_until
from .._change import gate
from .._change.aside import Absence
from .._change.swap import Swap, take_down
from .._config.documents import dump_yaml, load_yaml
from .._etcd import damage, etcd_data, members, quorum
from .._etcd.gateway import Etcd
from .._etcd.learner import Learner
from .._host import installed, record, system, transaction
from .._host.jobs import Progress
from .._host.transaction import Content
from .action import Action, Result

UNFINISHED = "repair_etcd"


def _pods() -> list[str]:
    """List the pods that stop serving with this member. An API server talks to its own node's member alone."""
    return [layout.ETCD] if installed.is_etcd_host() else [layout.ETCD, layout.API_SERVER]


@dataclass(frozen=True)
class Compact(Action):
    title = "compact etcd's history"
    disrupts = True

    def run(self, progress: Progress) -> Result:
        return {"changed": Etcd.of_this_node().compact()}


@dataclass(frozen=True)
class Defragment(Action):
    # The other API servers.
    peers: Sequence[str] = ()
    timeout: float = 240

    title = "defragment its etcd member"
    disrupts = True

    def run(self, progress: Progress) -> Result:
        etcd, folder = Etcd.of_this_node(), installed.etcd_data_dir()
        needed, free = etcd.settled_use(), system.free_bytes(folder)
        if free < needed * 1.1:
            raise BallastError(
                f"{folder} has {free >> 20} MiB free, and the new copy takes {needed >> 20} MiB. Make room, then run "
                "again."
            )
        check = partial(gate.require_passable, _pods(), self.peers, progress)
        check()
        with Absence(_pods(), progress, has_peers=bool(self.peers)) as absence:
            absence.begin(check)
            progress("defragmenting")
            etcd.defragment()
            if not wait_until(lambda: etcd.is_sound_voter(installed.identity().name), self.timeout, every=0.5):
                raise BallastError("Its member is not healthy again. Look at its log, then run again.")
        return {"changed": True}


@dataclass(frozen=True)
class ClearCorruptionAlarm(Action):
    title = f"clear etcd's {quorum.CORRUPT} alarm"
    needs_lock = True

    def run(self, progress: Progress) -> Result:
        etcd = Etcd.of_this_node()
        found = damage.compare(etcd)
        if len(quorum.agreeing(found)) < len(found):
            raise BallastError("The members no longer agree, or one cannot be asked. Run again.")
        return {"changed": etcd.clear_alarms(quorum.CORRUPT)}


@dataclass(frozen=True)
class ReplaceMember(Action):
    """Replace this member's data with a copy from the others. An interrupted attempt starts over."""

    # The client URLs of the other members.
    endpoints: Sequence[str]
    peers: Sequence[str] = ()
    timeout: float = 300

    title = f"set its etcd data aside in {layout.SET_ASIDE_DIR}, and take a new copy from the others"
    disrupts = True

    def run(self, progress: Progress) -> Result:
        node, others = installed.identity(), Etcd.at(self.endpoints, installed.pki_dir())
        check = partial(self._require_grounds, others, node.name)
        check()
        with Absence(_pods(), progress, has_peers=bool(self.peers)) as absence:
            absence.begin(check)
            record.update(unfinished=UNFINISHED)
            transaction.begin(map(layout.manifest_path, _pods()), _pods())
            take_down(_pods())
            members.remove(node.address, name=node.name, etcd=others)
            others.clear_alarms(quorum.CORRUPT)
            etcd_data.set_aside(installed.etcd_data_dir())
            learner = Learner(others, node, self.timeout, progress)
            self._start_with(learner.enter())
            learner.await_vote()
            Swap(transaction.originals(), _pods()[1:], self.timeout, progress).restart_static_pods()
        transaction.end()
        record.update(unfinished=None)
        return {"changed": True}

    @staticmethod
    def _require_grounds(others: Etcd, name: str) -> None:
        found = damage.compare(others)
        sound = [member.name for member in quorum.agreeing(found)]
        doubtful = [quorum.label(each) for each in found if each.name not in (*sound, name, "") and not each.healthy]
        if not set(sound) - {name} or doubtful:
            why = f"{listing(doubtful)} is unhealthy too" if doubtful else "no majority agrees on what is right"
            raise BallastError(f"It keeps its data, because {why}. Repair that, then run again.")
        if name in sound and record.read().unfinished != UNFINISHED:
            raise BallastError("It keeps its data, which now agrees with that of the others. Run again.")

    @staticmethod
    def _start_with(flags: dict[str, str]) -> None:
        """Start etcd with these flags. The manifest is edited and not rendered, since nothing else may change."""

        def edited(text: str) -> str:
            return dump_yaml(edit_pod(load_yaml(text), layout.ETCD, {FLAGS: flags}))

        path, written = layout.manifest_path(layout.ETCD), record.read().written
        if recorded := written.get(layout.ETCD):
            record.update(written={**written, layout.ETCD: edited(recorded)})
        if not (text := installed.settled_text(path) or recorded):
            raise BallastError(f"{path} is missing. Run the cluster playbook, which writes it, and then this again.")
        manifest = Content(edited(text).encode(), 0o600)
        transaction.make_final(path, manifest)
        transaction.put(path, manifest)
