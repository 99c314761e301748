"""An etcd that is over its quota, and so takes no writes until its members have more room."""

from __future__ import annotations

from ....module_utils._actions.etcd import ClearSpaceAlarm
from ....module_utils._base import layout
from ....module_utils._base.trees import FLAGS, Tree, as_list, dig
from ....module_utils._config.merge import merge_patch
from ....module_utils._etcd import quorum
from ....module_utils._schema.etcd import Member
from ..._model.world import Host
from ..draft import Draft
from ..membership.roster import Membership
from ..plan import Step
from ..rollout import gates

_FLAG = "quota-backend-bytes"
_DEFAULT_QUOTA = 2 << 30
# A member that is just under its quota would raise the alarm again at once.
_HEADROOM = 1.1
_NEARLY_FULL = 0.8


def is_exceeded(draft: Draft) -> bool:
    return any(quorum.NO_SPACE in alarm for alarm in quorum.alarms(draft.etcd))


def _coming_quota(host: Host) -> float:
    etcd = host.facts.components[layout.ETCD]
    return _quota_in(merge_patch(etcd.goal, host.intent.flag_edits.get(layout.ETCD, {})))


def of(host: Host) -> float | None:
    """Return the quota, in bytes, that the host's member runs with."""
    etcd = host.facts.components.get(layout.ETCD) if host.observed else None
    return _quota_in(etcd.live) if etcd else None


def is_near(member: Member, quota: float | None) -> bool:
    return bool(quota and (member.size or 0) >= _NEARLY_FULL * quota)


def is_over(size: int | None, quota: float | None) -> bool:
    return bool(quota and (size or 0) * _HEADROOM > quota)


def _quota_in(tree: Tree | None) -> float:
    variable = dig(tree, "spec", "containers", layout.ETCD, "env", "ETCD_QUOTA_BACKEND_BYTES", "value")
    try:
        stated = int(str([variable or 0, *as_list(dig(tree, FLAGS, _FLAG))][-1]), 0)
    except ValueError:
        return 0
    return float("inf") if stated < 0 else stated or _DEFAULT_QUOTA


def raised_by(wanted: Tree, cluster: Tree) -> Tree:
    """Give a backup's ClusterConfiguration the inventory's quota if that is higher. Its data may need the room."""
    own, stated = (dig(each, "etcd", "local", "extraArgs") or {} for each in (cluster, wanted))
    if not stated.get(_FLAG) or _quota_in({FLAGS: stated}) <= _quota_in({FLAGS: own}):
        return cluster
    return dict(merge_patch(cluster, {"etcd": {"local": {"extraArgs": {_FLAG: stated[_FLAG]}}}}))


def forget_departed(draft: Draft) -> None:
    """Count on no API server whose member has left. Its Node cannot be deleted while etcd is full."""
    present = {*(member.name for member in draft.etcd), *(host.name for host in draft.serving)}
    if draft.has_local_etcd and draft.etcd:
        draft.drop_api_servers(draft.api_servers.keys() - present)


def why_out_of_reach(draft: Draft, name: str) -> str:
    """Say why this run cannot give a member more room, and what to do about it."""
    found = f"etcd has raised {quorum.NO_SPACE}, and member {name} would raise it again, because"
    host = next((host for host in draft.world.etcd_holders if host.name == name), None)
    if host is None:
        return f"{found} no host of the inventory has that name. Add its host to the inventory."
    if host.observed is None:
        return f"{found} its host does not answer. Bring {host.alias} back first."
    if not host.in_play:
        return f"{found} its host is outside {draft.world.scope}. Bring {host.alias} into the run."
    if name in draft.intent.remove and name in draft.barred:
        return f"{found} its removal is unfinished. Run the remove playbook first."
    if name in draft.intent.remove:
        return f"{found} a leaving host keeps its quota. Take {name} out of kubeadm_remove until etcd takes writes."
    return f"{found} its host is {draft.membership[host.alias].value}. Run the repair_etcd playbook."


def hinders_repair(host: Host) -> bool:
    """Whether an interrupted change of its etcd or API server must be finished before even a full etcd is repaired."""
    return bool({layout.ETCD, layout.API_SERVER}.intersection(host.facts.pending_restarts or []))


def check_cure(draft: Draft) -> None:
    """Refuse unless every member that runs has room after this run."""
    hosts = {host.name: host for host in draft.world.etcd_holders if of(host) is not None}
    changing = {host.name for host in draft.machines(Membership.MEMBER)}
    largest = max((member.size for member in draft.etcd if member.size is not None), default=_DEFAULT_QUOTA)
    # A host that does not answer is taken to have the least that any other has now.
    least = min((of(host) or 0 for host in hosts.values()), default=0)
    for member in draft.etcd:
        host, size = hosts.get(member.name), largest if member.size is None else member.size
        if host and host.name in changing:
            if size * _HEADROOM > _coming_quota(host):
                can_repair = not any(map(hinders_repair, draft.machines(Membership.MEMBER)))
                advice = gates.way_past_members(draft, host.name) or (
                    f"Raise {_FLAG} under etcd.local.extraArgs and run the cluster playbook"
                    f"{', or run the repair_etcd playbook' if can_repair else ''}."
                )
                draft.plan.refuse(
                    f"etcd has raised {quorum.NO_SPACE} and takes no writes: {host.alias} holds {size} bytes, and its "
                    f"quota would be {_coming_quota(host):.0f}. {advice}"
                )
        elif member.healthy and is_over(size, of(host) if host else least):
            draft.plan.refuse(why_out_of_reach(draft, member.name))


def clearing_step(draft: Draft) -> Step:
    draft.clear_alarm(quorum.NO_SPACE)
    return Step(draft.etcd_gateway(), ClearSpaceAlarm(), reason="every member has room by then")
