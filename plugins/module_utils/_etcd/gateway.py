"""etcd through its JSON gateway, so that nodes need no etcdctl."""

from __future__ import annotations

import base64
import json
from collections.abc import Collection, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from dataclasses import dataclass, replace
from http.client import HTTPException
from typing import Any
from urllib.error import HTTPError

from ansible.module_utils.urls import open_url

from .._base.errors import BallastError
from .._base.layout import API_SERVER, client_url, key_pair
from .._base.text import listing
from .._base.trees import Tree
from .._base.waiting import attempts
from .._host import installed
from .._schema.etcd import Member
from . import quorum

_SLOW_SECONDS = 900


class EtcdError(BallastError):
    pass


def encode(key: str) -> str:
    return base64.b64encode(key.encode()).decode()


_PROBE_KEY = encode("ballast/probe")


def as_listed(entry: Tree) -> Member:
    """Describe an entry of etcd's list of members, which says nothing of its health."""
    return Member(
        id=str(entry["ID"]),
        name=entry.get("name", ""),
        peer_url=entry["peerURLs"][0],
        client_url=[*entry.get("clientURLs", []), ""][0],
        learner=bool(entry.get("isLearner")),
        healthy=False,
    )


@dataclass(frozen=True)
class Etcd:
    endpoints: tuple[str, ...]
    ca: str
    certificate: str
    key: str

    @classmethod
    def of_this_node(cls) -> Etcd:
        """Reach etcd as this node's API server does, be it local or external. An etcd host asks its own member."""
        if installed.is_etcd_host():
            return cls.at([client_url(installed.identity().address)], installed.pki_dir())
        flags = installed.flags(API_SERVER)
        files = (flags.get(f"etcd-{name}file") for name in ("ca", "cert", "key"))
        return cls(tuple(str(flags.get("etcd-servers", "https://127.0.0.1:2379")).split(",")), *files)  # type: ignore[arg-type]

    @classmethod
    def at(cls, endpoints: Sequence[str], pki_dir: str) -> Etcd:
        """Reach these endpoints with the credentials of a host that runs a member."""
        return cls(tuple(endpoints), key_pair(pki_dir, "etcd-ca")[0], *key_pair(pki_dir, "etcd-healthcheck-client"))

    def open(self, url: str, path: str, body: Tree, timeout: float) -> Any:
        try:
            return open_url(
                f"{url}/v3/{path}",
                data=json.dumps(body),
                method="POST",
                timeout=timeout,
                ca_path=self.ca,
                client_cert=self.certificate,
                client_key=self.key,
                use_proxy=False,
                use_netrc=False,
            )
        except HTTPError as error:
            raise EtcdError(f"etcd at {url} refused {path}: {error.read().decode(errors='replace')[:300]}") from None
        except (OSError, HTTPException) as error:
            raise EtcdError(f"etcd at {url} does not answer: {error}") from None

    def call(self, path: str, body: Tree | None = None, *, url: str = "", timeout: float = 3) -> Tree:
        failure = EtcdError("No etcd endpoint is known.")
        for endpoint in [url] if url else self.endpoints:
            try:
                return dict(json.load(self.open(endpoint, path, body or {}, timeout)))
            except EtcdError as error:
                failure = error
            except (OSError, HTTPException, ValueError) as error:
                failure = EtcdError(f"etcd at {endpoint} broke off its answer: {error}")
        raise failure

    def members(self) -> list[Member]:
        """List the members, each as it answers for itself. IDs stay text: they have 64 bits."""
        listed = self.call("cluster/member/list")["members"]
        with ThreadPoolExecutor(len(listed)) as pool:
            return sorted(pool.map(self._examine, listed), key=lambda member: member.name)

    def _examine(self, listed: Tree) -> Member:
        member = as_listed(listed)
        if not member.client_url:
            return member
        try:
            status = self.call("maintenance/status", url=member.client_url, timeout=2)
            if str(status["header"]["member_id"]) != member.id:  # its address now serves another cluster
                return member
            member = replace(
                member,
                leader=str(status.get("leader")) == member.id,
                version=status["version"],
                size=int(status.get("dbSize", 0)),
                in_use=int(status.get("dbSizeInUse", 0)),
                alarms=[error for error in status.get("errors", []) if "alarm" in error],
            )
            # A linearizable read proves that the member is in touch with a quorum.
            self.call("kv/range", {"key": encode("health")}, url=member.client_url, timeout=2)
        except EtcdError:
            return member
        return replace(member, healthy=True)

    def current_endpoint(self) -> str:
        """Return an endpoint whose member is in touch with a quorum. Any other may hold stale data."""
        for url in self.endpoints:
            with suppress(EtcdError):
                self.revision(url)
                return url
        raise EtcdError(f"No etcd member at {listing(self.endpoints)} is in touch with a quorum. Repair etcd first.")

    def revision(self, url: str = "") -> int:
        """Read the revision linearizably, so the member has applied all that etcd has acknowledged."""
        return int(self.call("kv/range", {"key": encode("health")}, url=url, timeout=10)["header"]["revision"])

    def is_empty(self) -> bool:
        everything = {"key": encode("/"), "range_end": encode("0"), "count_only": True}
        return not self.call("kv/range", everything).get("count")

    def move_leadership_off(self, name: str, also_leaving: Collection[str] = ()) -> None:
        members = sorted(self.members(), key=lambda member: member.name in also_leaving)
        leader = next((member for member in members if member.leader), None)
        heirs = [member for member in members if member.name != name and quorum.is_sound_voter(member)]
        if leader and leader.name == name and heirs:
            self.call("maintenance/transfer-leadership", {"targetID": heirs[0].id}, url=leader.client_url, timeout=15)

    def require_writes(self, patience: float) -> None:
        """Write a key outside Kubernetes' prefix, and delete it again."""
        for _elapsed in attempts(patience, first=0.5):
            try:
                self.call("kv/txn", {"success": [{"requestPut": {"key": _PROBE_KEY, "value": encode("x" * 1024)}}]})
                self.call("kv/deleterange", {"key": _PROBE_KEY})
                return
            except EtcdError as error:
                problem = str(error)
            if "space exceeded" in problem:
                break
        raise EtcdError(f"etcd takes no writes: {problem}")

    def compact(self) -> bool:
        try:
            self.call("kv/compaction", {"revision": self.revision(), "physical": True}, timeout=_SLOW_SECONDS)
        except EtcdError as error:
            if "has been compacted" not in str(error):
                raise
            return False
        return True

    def settled_use(self, url: str = "") -> int:
        """Return a member's bytes in use, once it has carried a compaction out. Each does so at its own pace."""
        used = float("inf")
        for _elapsed in attempts(_SLOW_SECONDS, first=1):
            before, used = used, int(self.call("maintenance/status", url=url)["dbSizeInUse"])
            if used >= before:
                break
        return int(used)

    def defragment(self, url: str = "") -> None:
        self.call("maintenance/defragment", url=url, timeout=_SLOW_SECONDS)

    def alarms(self, kind: str) -> list[Tree]:
        raised = self.call("maintenance/alarm", {"action": "GET"}).get("alarms", [])
        return [alarm for alarm in raised if alarm.get("alarm") == kind]

    def clear_alarms(self, kind: str = quorum.NO_SPACE) -> bool:
        """Clear the alarms of one kind. A member still over its quota raises its own again at the next write."""
        full = self.alarms(kind)
        for alarm in full:
            self.call("maintenance/alarm", {**alarm, "action": "DEACTIVATE"}, timeout=10)
        return bool(full)

    def resume_writes(self, advice: str) -> bool:
        """Clear the NOSPACE alarm, and fail with `advice` unless etcd then takes a write. Say whether there was one."""
        was_raised = self.clear_alarms()
        try:
            self.require_writes(patience=30)
        except EtcdError as error:
            raise BallastError(f"{error}\n{advice}") from None
        return was_raised

    def is_sound_voter(self, name: str) -> bool:
        try:
            return any(member.name == name and quorum.is_sound_voter(member) for member in self.members())
        except EtcdError:
            return False
