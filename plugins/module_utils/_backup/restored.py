"""Taking charge of a cluster whose data has just been restored, and proving that it is one cluster."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from functools import partial

from .._base.errors import BallastError
from .._base.waiting import wait_until
from .._cluster import nodes, state, tokens
from .._etcd import quorum
from .._etcd.gateway import Etcd, EtcdError
from .._host import access
from .._host.jobs import Progress
from .._lock import lease
from .._schema.etcd import Member


def make_writable(etcd: Etcd, progress: Progress) -> None:
    """Cure the NOSPACE alarm that a snapshot of a full etcd brings along. No API server runs yet."""
    if not wait_until(partial(_all_answer, etcd), 60, every=1):
        return  # `confirm` names the members that are missing
    if not etcd.alarms(quorum.NO_SPACE):
        return
    progress("making room in etcd, which was full at the backup")
    etcd.compact()
    for member in etcd.members():
        etcd.settled_use(member.client_url)
        etcd.defragment(member.client_url)
    etcd.resume_writes(
        "The restored data does not fit etcd's quota. Raise quota-backend-bytes under etcd.local.extraArgs, and "
        "restore from a backup again."
    )


def _all_answer(etcd: Etcd) -> bool:
    try:
        return all(member.healthy for member in etcd.members())
    except EtcdError:
        return False


def confirm(*, members: Mapping[str, str], servers: Sequence[str], holder: str, now: float, progress: Progress) -> None:
    _require_one_cluster(members)
    client = access.admin()
    lease.seize(client, holder)
    tokens.revoke(client)
    progress("checking that watchers see a new write")
    version = client.request("GET", state.COLLECTION, query={"limit": 1})["metadata"]["resourceVersion"]
    removed = [name for name in state.read(client).removed if name not in members]
    state.patch(client, {"restored": now, "removed": removed or None})
    for server in servers:
        _require_seen(server, version)


def _require_one_cluster(members: Mapping[str, str]) -> None:
    """Wait for these members. One counts as healthy only if it answers with the ID that this one lists for it."""

    def is_whole(found: list[Member]) -> bool:
        return {member.name: member.healthy for member in found} == dict.fromkeys(members, True)

    found = wait_until(lambda: Etcd.of_this_node().members(), 60, every=1, done=is_whole)
    if not is_whole(found):
        healthy = ", ".join(member.name for member in found if member.healthy) or "none"
        raise BallastError(
            f"etcd should have the members {', '.join(members)}, but the healthy ones are {healthy}. Check that they "
            "reach each other's peer port, then restore again."
        )


def _require_seen(server: str, version: str) -> None:
    watch = f"{state.COLLECTION}?watch=1&timeoutSeconds=1&resourceVersion={version}"
    client = access.admin(server=server)
    if not wait_until(lambda: state.NAME in client.text(watch), 30):
        raise BallastError(f"A watch on {server} does not see a new write. Look at its log, then restore again.")


def forget_lost_members(survivor: str) -> None:
    """Delete the other control-plane Nodes, so that their hosts join like new ones."""
    client = access.admin()
    for node in map(nodes.summary, client.items(nodes.PATH)):
        if node.control_plane and node.name != survivor:
            client.delete(nodes.path_of(node.name))
