"""An etcd that is over its quota, and so takes no writes until its members have more room."""

from __future__ import annotations

from ....module_utils._actions.etcd import ClearSpaceAlarm
from ....module_utils._base import layout
from ....module_utils._base.trees import FLAGS, Tree, as_list, dig
from ....module_utils._config.merge import merge_patch
from ....module_utils._etcd import quorum
from ..._model.world import Host
from ..draft import Draft
from ..membership.roster import Membership
from ..plan import Step

_DEFAULT_QUOTA = 2 << 30
# A member that is just under its quota would raise the alarm again at once.
_HEADROOM = 1.1
_NEARLY_FULL = 0.8


def is_exceeded(draft: Draft) -> bool:
    return any(quorum.NO_SPACE in alarm for alarm in quorum.alarms(draft.etcd))


def _coming_quota(host: Host) -> float:
    etcd = host.facts.components[layout.ETCD]
    return _quota_in(merge_patch(etcd.goal, host.intent.flag_edits.get(layout.ETCD, {})) if host.in_play else etcd.live)


def of(host: Host) -> float | None:
    """In bytes, as its member runs now."""
    etcd = host.facts.components.get(layout.ETCD) if host.observed else None
    return _quota_in(etcd.live) if etcd else None


def is_near(member: quorum.Member, quota: float | None) -> bool:
    return bool(quota and member.get("size", 0) >= _NEARLY_FULL * quota)


def _quota_in(tree: Tree | None) -> float:
    variable = dig(tree, "spec", "containers", layout.ETCD, "env", "ETCD_QUOTA_BACKEND_BYTES", "value")
    try:
        stated = int(str([variable or 0, *as_list(dig(tree, FLAGS, "quota-backend-bytes"))][-1]), 0)
    except ValueError:
        return 0
    return float("inf") if stated < 0 else stated or _DEFAULT_QUOTA


def check_cure(draft: Draft) -> None:
    sizes = {member["name"]: member["size"] for member in draft.etcd if "size" in member}
    for host in draft.machines(Membership.MEMBER, anywhere=True):
        if layout.ETCD not in host.facts.components:
            continue
        size, quota = sizes.get(host.name, max(sizes.values(), default=_DEFAULT_QUOTA)), _coming_quota(host)
        if size * _HEADROOM > quota:
            draft.plan.refuse(
                f"etcd has raised {quorum.NO_SPACE} and takes no writes: {host.alias} holds {size} bytes, and its "
                f"quota would be {quota:.0f}. Raise quota-backend-bytes under etcd.local.extraArgs for it in this run, "
                "or run the repair_etcd playbook."
            )


def clearing_step(draft: Draft) -> Step:
    for member in draft.etcd:
        member["alarms"] = [alarm for alarm in member.get("alarms", []) if quorum.NO_SPACE not in alarm]
    return Step(draft.etcd_gateway(), ClearSpaceAlarm(), reason="every member has room by then")
