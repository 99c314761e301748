"""kubeadm_keys, for every kind alike: all nodes accept a key, then all use it, then all drop the others."""

from __future__ import annotations

from collections.abc import Sequence

from ....module_utils._actions.action import KEYS
from ....module_utils._actions.keys import ForgetKeys, ReceiveKeys
from ....module_utils._actions.settings import WriteSettings
from ....module_utils._base.text import listing
from ....module_utils._base.trees import Tree, flatten
from ....module_utils._config.meaning import nanoseconds
from ....module_utils._keys import kinds
from ..._local.new_keys import TEN_YEARS, GatherKeys
from ..._model.world import Host
from .. import diffs
from ..draft import Draft
from ..membership.roster import Membership
from ..plan import Step
from ..rollout.roll import Pauses, roll
from . import changes, checks
from .authorities import ClusterAuthority, EtcdAuthority, FrontProxyAuthority
from .encryption import Encryption
from .rotation import ACCEPT, DROP, PHASES, Rotation
from .service_account import ServiceAccount

_BY_KIND: dict[str, type[Rotation]] = {
    kinds.CA: ClusterAuthority,
    kinds.FRONT_PROXY_CA: FrontProxyAuthority,
    kinds.ETCD_CA: EtcdAuthority,
    kinds.SERVICE_ACCOUNT: ServiceAccount,
    kinds.ENCRYPTION: Encryption,
}


def rotations_of(draft: Draft) -> list[Rotation]:
    return [each(draft, kind, draft.intent.keys.get(kind, (kinds.INITIAL,))) for kind, each in _BY_KIND.items()]


def check_first(draft: Draft, joiners: Sequence[Host], *, upgrades: bool) -> None:
    """Check kubeadm_keys before a run's other changes are planned, even if no key is due."""
    for rotation in (each for each in rotations_of(draft) if each.is_managed):
        if "reconfigure" in draft.parts:
            checks.check_setting(rotation)
        if rotation.kind == kinds.CA and rotation.stores_flag:
            checks.check_beside_rotation(rotation, joiners, upgrades=upgrades)


def plan(draft: Draft) -> None:
    rotations = [each for each in rotations_of(draft) if each.phase]
    if draft.plan.refusals or not rotations or not any(host.in_play for host in rotations[0].holders):
        return
    source = max(rotations[0].holders, key=lambda host: _rank_as_source(rotations, host))
    for rotation in rotations:
        checks.check(rotation, source)
    if draft.plan.refusals:
        return
    # What the steps so far leave of the nodes' files and versions must be seen, not foreseen.
    if draft.joined or any(
        step.disruptive for stage in draft.plan.rounds[-1] for lane in stage.lanes for step in lane.steps
    ):
        draft.plan.again()
    _distribute_keys(draft, rotations, source)
    _write_flags(draft, [each for each in rotations if each.flag_in(ACCEPT) and not each.stores_flag], ACCEPT)
    for phase in PHASES:
        turns = (changes.turn(draft, rotations, phase, host) for host in draft.hosts(Membership.MEMBER))
        losing_flag = [each for each in rotations if phase == DROP and each.flag_in(ACCEPT) and not each.flag_in(DROP)]
        # While kubeadm-config has the flag, the next run would put it back on the nodes that are done.
        roll(draft, filter(None, turns), pauses=Pauses.BEFORE_THE_FIRST if losing_flag else Pauses.ANYWHERE)
        _write_flags(draft, losing_flag, DROP)
        for rotation in rotations:
            rotation.after(phase)
    _delete_dropped_keys(draft, rotations)


def _rank_as_source(rotations: Sequence[Rotation], host: Host) -> tuple[int, int]:
    """Rank a host as the source of keys. Interrupted runs may have left the hosts with different ones."""
    live = sum(not checks.lacking(each, host) for each in rotations)
    return live, sum(map(len, host.facts.held_keys.values()))


def _distribute_keys(draft: Draft, rotations: Sequence[Rotation], source: Host) -> None:
    def is_ready(rotation: Rotation, host: Host) -> bool:
        held, model = rotation.held_on(host), rotation.held_on(source)
        awaits_flag = rotation.flag_in(ACCEPT) and not rotation.has_flag(host)
        return not awaits_flag and all(name in held and held[name] == model.get(name) for name in rotation.needed)

    due = [each for each in rotations if not all(is_ready(each, host) for host in each.holders)]
    if not due and not any(each.reaches_workers for each in rotations):
        return
    new = {each.kind: [name for name in each.needed if name not in each.held_on(source)] for each in due}
    unnamed = {each.kind: each.founding_name for each in due if each.is_unnamed and each.founding_name in each.live}
    period = draft.goal.config("cluster").get("caCertificateValidityPeriod")
    gather = GatherKeys(
        {kind: names for kind, names in new.items() if names},
        unnamed,
        ca_seconds=(nanoseconds(period or "") or 0) / 1e9 or TEN_YEARS,
    )
    lines = tuple(f"+ {kind} {name}" for kind, names in new.items() for name in names if name != unnamed.get(kind))
    draft.plan.add(Step(source.alias, gather, diff=lines))
    if due:  # the source first, so that whatever another host holds, it holds too
        draft.plan.add(Step(source.alias, ReceiveKeys(KEYS)))
        draft.plan.add(*(Step(host.alias, ReceiveKeys(KEYS)) for host in rotations[0].holders if host is not source))


def _write_flags(draft: Draft, rotations: Sequence[Rotation], phase: str) -> None:
    """Add or remove the flags in kubeadm-config. Meanwhile, the files that they name exist and are harmless."""
    patch: Tree = {name: section for each in rotations for name, section in each.flag_patch(phase).items()}
    values = {each.flag.path: each.flag_value for each in rotations if each.flag}
    fields = {path: (None, values[path]) if phase == ACCEPT else (values[path], None) for path in flatten(patch)}
    if patch:
        lines = tuple(diffs.field_lines("kubeadm-config", fields))
        action = WriteSettings(patches={"cluster": patch})
        draft.plan.add(Step(draft.gateway(), action, title="write ConfigMap kubeadm-config", diff=lines))


def _delete_dropped_keys(draft: Draft, rotations: Sequence[Rotation]) -> None:
    gone = {each.kind: sorted({*each.held, *each.needed}.difference(each.wanted)) for each in rotations}
    barred = {each.kind: sorted({*each.dropped, *gone[each.kind]}) for each in rotations}
    barred = {each.kind: barred[each.kind] for each in rotations if barred[each.kind] != each.dropped}
    if barred:
        names = listing((f"{kind} {name}" for kind in barred for name in gone[kind]), 10)
        draft.plan.add(draft.state_step({"keys": {"dropped": barred}}, "record the dropped keys", reason=names))
    keep = {each.kind: each.kept for each in rotations if {*each.held, *each.needed}.difference(each.kept)}
    if keep:
        draft.plan.add(*(Step(host.alias, ForgetKeys(keep)) for host in rotations[0].holders))
