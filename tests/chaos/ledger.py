"""The writes that the cluster has acknowledged, against those that it holds and those that a watcher sees."""

import base64
import itertools
import json
import time
from contextlib import contextmanager, suppress
from functools import partial

from tests.chaos.history import Write
from tests.chaos.inside import NO_ANSWER, connect, repeating
from tests.e2e.harness import eventually, resource

_PREFIX = b"/registry/configmaps/chaos/n"


class Ledger:
    def __init__(self, lab, first=0):
        self._lab, self._numbers = lab, itertools.count(first)
        self._kept = set()
        # Of the last time that it wrote.
        self.writes, self.events = [], []
        lab.apply(resource("v1", "Namespace", "chaos"))

    @contextmanager
    def writing(self):
        """Twice a second through each API server, while one watcher follows etcd from member to member."""
        self.writes, self.events, hosts = [], [], self._lab.control_planes
        since = self._lab.revision()
        watch = partial(self._watch, itertools.cycle(hosts), since)
        with repeating([watch], 0.05):
            with repeating([partial(self._write, host) for host in hosts], 0.5):
                yield
            last = max((write.revision for write in self.writes), default=0)
            with suppress(AssertionError):  # the checks say what is missing
                eventually(lambda: self.events and self.events[-1][1] >= last, 10)
        self._kept |= {write.number for write in self.writes}

    def _write(self, host):
        number, sent = self.next_number(), time.monotonic()
        with suppress(*NO_ANSWER), connect(self._lab, host, 6443, "apiserver-kubelet-client") as api:
            body = json.dumps({"metadata": {"name": f"n{number}"}})
            api.request("POST", "/api/v1/namespaces/chaos/configmaps", body, {"Content-Type": "application/json"})
            answer = api.getresponse()
            if answer.status == 201:
                revision = int(json.load(answer)["metadata"]["resourceVersion"])
                self.writes.append(Write(number, revision, sent, time.monotonic()))

    def _watch(self, hosts, since):
        """For as long as one member sends events."""
        keys = {"key": _PREFIX, "range_end": _PREFIX + b"\xff"}
        request = {name: base64.b64encode(key).decode() for name, key in keys.items()}
        request["start_revision"] = (self.events[-1][1] if self.events else since) + 1
        with suppress(*NO_ANSWER, ValueError), connect(self._lab, next(hosts), 2379, "etcd/healthcheck-client") as etcd:
            etcd.request("POST", "/v3/watch", json.dumps({"create_request": request}))
            for line in etcd.getresponse():
                for entry in (event["kv"] for event in json.loads(line).get("result", {}).get("events", [])):
                    number = base64.b64decode(entry["key"]).removeprefix(_PREFIX)
                    self.events.append((int(number), int(entry["mod_revision"])))

    def next_number(self):
        return next(self._numbers)

    def await_writes(self):
        before = len(self.writes)
        eventually(lambda: len(self.writes) > before + 2, 60)

    def held(self):
        names = self._lab.kubectl("get", "configmaps", "--namespace=chaos", "--output=name").split()
        return {int(number) for name in names if (number := name.removeprefix("configmap/n")).isdigit()}

    def assert_back_at(self, saved, began):
        """`began` is the next number when the last restore began. The old cluster took writes until it stopped."""
        held = self.held()
        differing = {number for number in held if number < began} ^ saved
        assert not differing, f"the restore differs from its backup in {sorted(differing)[:10]}"
        first_new = min(held - saved)
        self._kept = {number for number in self._kept if number in saved or number >= first_new}

    def assert_nothing_lost(self):
        lost = self._kept - self.held()
        assert not lost, f"acknowledged writes are lost: {sorted(lost)[:10]}"
