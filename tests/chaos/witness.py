"""Watches the control-plane hosts from outside, for one that is stopped while another member is out."""

import ctypes
import http.client
import threading
import time
from pathlib import Path

from lab import hosts, state

# The gate's own look at the members takes a moment, and so does ours.
GRACE = 3
_CLONE_NEWNET = 0x40000000


def _etcd_is_healthy(pid):
    """Moves the calling thread into the host's network."""
    try:
        with open(f"/proc/{pid}/ns/net") as network:
            if ctypes.CDLL(None).setns(network.fileno(), _CLONE_NEWNET):
                return False
        connection = http.client.HTTPConnection("127.0.0.1", 2381, timeout=1)
        try:
            connection.request("GET", "/health")
            return connection.getresponse().status == 200
        finally:
            connection.close()
    except (OSError, http.client.HTTPException):
        return False


class Witness:
    def __init__(self, lab):
        self.violations = []
        self._last_healthy = {}
        self._done = threading.Event()
        self._threads = [
            threading.Thread(target=self._watch, args=[state.Host(state.Lab(lab.name), name)])
            for name in lab.control_planes
        ]

    def __enter__(self):
        for thread in self._threads:
            thread.start()
        return self

    def __exit__(self, *_error):
        self._done.set()
        for thread in self._threads:
            thread.join()

    def _watch(self, host):
        was_whole = False
        while not self._done.wait(0.4):
            pid = hosts.init(host)
            folder = Path(f"/proc/{pid}/root/etc/kubernetes/manifests")
            is_whole = len(list(folder.glob("*.yaml"))) == 4
            now = time.monotonic()
            out = [name for name, seen in dict(self._last_healthy).items() if now - seen > GRACE]
            # Work on a member that is out already takes nothing away.
            if was_whole and not is_whole and folder.exists() and out and host.name not in out:
                self.violations.append(f"{host.name} was stopped while {', '.join(out)} was out")
            was_whole = is_whole
            if pid and _etcd_is_healthy(pid):
                self._last_healthy[host.name] = time.monotonic()
