"""The step that wipes a host, for a removal or a reset. It says what stays there."""

from __future__ import annotations

from ....module_utils._actions.membership import ResetNode
from ....module_utils._base import layout
from ....module_utils._base.text import listing
from ..._model.facts import Facts
from ..._model.world import Host
from ..plan import Step


def has_own_data(facts: Facts) -> bool:
    """Whether it holds etcd data that does not belong to an etcd service of the host's own."""
    return facts.has_etcd_data and not facts.remains.etcd_service


def step(host: Host, *, with_data: bool) -> Step:
    """Wipe a host. With `with_data`, any etcd data goes too, even if nothing there shows whose it is."""
    facts = host.facts
    action = ResetNode(facts.machine_id, with_data and has_own_data(facts))
    stays = _what_stays(facts, keeps_data=facts.has_etcd_data and not with_data and layout.ETCD not in facts.components)
    reason = f"its keys{' and etcd data' if action.stray_data else ''} go; these stay: {'; '.join(stays)}"
    return Step(host.alias, action, reason=reason, diff=(f"- machine {facts.machine_id}",) if facts.machine_id else ())


def _what_stays(facts: Facts, *, keeps_data: bool) -> list[str]:
    def in_full(paths: list[str]) -> str:
        return listing(paths, len(paths))

    found = ["packages, images, kernel settings and firewall rules", f"your files in {layout.ORIGINALS_DIR}"]
    scheduled = facts.backups.schedule.dir if facts.backups and facts.backups.schedule else ""
    if archives := sorted(filter(None, {scheduled, *facts.remains.archives})):
        found.append(f"the backups in {in_full(archives)}, which hold the cluster's keys and data")
    if keeps_data and not facts.remains.etcd_service:
        found.append("etcd data that is not this node's")
    if service := facts.remains.etcd_service:
        running = ", which goes on running," if service.runs else ""
        found.append(f"the host's own etcd{running} with its data, keys and any CA key in {in_full(service.folders)}")
    if keys := facts.remains.foreign_keys:
        found.append(f"the keys in {in_full(keys)}, which are yours to delete")
    return found
