"""Watches the control-plane hosts: when there is a quorum, and whether one is stopped while another member is out."""

import time
from contextlib import suppress
from functools import partial

from tests.chaos.inside import NO_ANSWER, connect, repeating, root_of
from tests.e2e.harness import PODS

# The gate's own look at the members takes a moment, and so does ours.
GRACE = 3


class Witness:
    def __init__(self, lab):
        self._lab = lab
        self.violations = []
        # A member is healthy only with a quorum.
        self.quorum_times = []
        self._last_healthy, self._was_whole = {}, {}

    def watching(self):
        return repeating([partial(self._look, host) for host in self._lab.control_planes], 0.4)

    def _look(self, host):
        folder = root_of(self._lab, host) / "etc/kubernetes/manifests"
        is_whole, now = all((folder / f"{pod}.yaml").exists() for pod in PODS), time.monotonic()
        out = [name for name, seen in dict(self._last_healthy).items() if now - seen > GRACE]
        # Work on a member that is out already takes nothing away.
        if self._was_whole.get(host) and not is_whole and folder.exists() and out and host not in out:
            self.violations.append(f"{host} was stopped while {', '.join(out)} was out")
        self._was_whole[host] = is_whole
        with suppress(*NO_ANSWER), connect(self._lab, host, 2381, timeout=1) as etcd:
            etcd.request("GET", "/health")
            if etcd.getresponse().status == 200:
                self._last_healthy[host] = time.monotonic()
                self.quorum_times.append(time.monotonic())
