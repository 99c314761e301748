"""The points at which a fault can come, and holding a step at one."""

import time
from pathlib import Path
from typing import NamedTuple

from tests.chaos.inside import root_of


class Point(NamedTuple):
    # See failpoint.py.
    event: str
    # How many hosts reach it, one after the other.
    hosts: int = 1
    # The node has asked for the last time whether the others can spare it, so a fault elsewhere would come too late.
    past_gate: bool = False


def _change(hosts=3):
    manifest = "/etc/kubernetes/manifests/kube-apiserver"
    return {
        "first write": Point("writes /var/lib/ballast/pending/", hosts),
        "in a proof": Point("asks DELETE .*ballast-proof", hosts),
        "stepping aside": Point("says leaving the load balancers", hosts),
        "stopping": Point(f"removes {manifest}", hosts, past_gate=True),
        "stopped": Point(f"writes {manifest}", hosts),
        "starting": Point("says waiting for kube-apiserver to be ready", hosts),
        "proved": Point("removes /var/lib/ballast/pending/journal", hosts),
    }


def _of_change(*names, hosts=3):
    return {name: _change(hosts)[name] for name in names}


_JOIN = {
    "before the join": Point(r"runs \S*kubeadm join"),
    "joined": Point("says waiting for the API to accept the kubelet"),
}
_MEMBER = {"voting": Point("says its etcd member votes")}
_WIPE = {"wiping": Point(r"runs \S*kubeadm reset")}

# By operation and name.
POINTS = {
    "build": {
        "before init": Point(r"runs \S*kubeadm init --skip"),
        "in init": Point("says kubeadm init is at control-plane-check"),
        **_JOIN,
        **_MEMBER,
    },
    "join": {
        "token": Point("says waiting for the controller manager to sign"),
        **_JOIN,
        **_WIPE,
        "deleting the Node": Point("asks DELETE /api/v1/nodes/"),
    },
    "replace": {
        **_JOIN,
        **_MEMBER,
        **_of_change("stepping aside", hosts=1),
        "leaving etcd": Point("asks POST /v3/cluster/member/remove", past_gate=True),
        **_WIPE,
    },
    "api_flag": _change(),
    "etcd_flag": {**_change(), "etcd starting": Point("says waiting for etcd to be ready", 3)},
    "kubelet_flag": {
        "restarting": Point("says restarting the kubelet", 3),
        "proof's pod": Point("removes /etc/kubernetes/manifests/ballast-proof", 3),
        **_of_change("first write", "proved"),
    },
    "bad_flag": {
        "undoing": Point("says undoing the change", past_gate=True),
        "undone": Point("removes /var/lib/ballast/pending/journal"),
    },
    "upgrade": {
        "fetching": Point("says pulling"),
        "migrating": Point("says running kubeadm upgrade node", 3),
        "installed": Point("runs apt-mark hold", 3),
        **_of_change("stopping", "stopped", "proved"),
        "applying": Point("says running kubeadm upgrade apply"),
    },
    "renew": {
        "new certificate": Point("writes /etc/kubernetes/pki/", 2),
        **_of_change("stopping", "stopped", hosts=2),
        "kubelet's request": Point("says waiting for the kubelet's new certificate"),
    },
    "keys": {
        "new key": Point("writes /etc/kubernetes/pki/"),
        **_of_change("stepping aside", "stopped", "proved"),
    },
    "endpoint": {
        "new certificate": Point(r"writes /etc/kubernetes/pki/apiserver\.crt", 3),
        "new kubeconfig": Point(r"writes /etc/kubernetes/admin\.conf", 3),
        "publishing": Point("asks (PUT|PATCH) .*/cluster-info"),
    },
    "add_on": {
        "applying": Point("asks PATCH .*/deployments/(?!.*dryRun)"),
        "rolling out": Point("says waiting for .*chaos"),
    },
    "maintain": {
        "recording": Point("says recording what works", 2),
        **_of_change("stepping aside", hosts=1),
        "back": Point("says waiting for its static pods", 2),
    },
    "defragment": {**_of_change("stepping aside"), "defragmenting": Point("says defragmenting", 3, past_gate=True)},
    "corruption": {
        **_of_change("stepping aside", hosts=1),
        "leaving etcd": Point("asks POST /v3/cluster/member/remove", past_gate=True),
        "entering etcd": Point("says entering etcd as a learner"),
        "learning": Point("says waiting for its member to vote"),
    },
    "backup": {"snapshot": Point("says saving an etcd snapshot"), "packing": Point("says packing the archive")},
    "restore": {
        "unpacking": Point("says unpacking the backup"),
        "stopping": Point("removes /etc/kubernetes/manifests/etcd"),
        "new data": Point("writes /etc/kubernetes/manifests/etcd"),
        **_of_change("starting", hosts=1),
        "confirming": Point("says checking that watchers"),
    },
    "reset": {"stopping": Point("removes /etc/kubernetes/manifests/"), **_WIPE},
}


class Trap:
    """Set on every host before the run starts."""

    def __init__(self, lab, point):
        self._lab, self._hosts = lab, lab.hosts
        for host in self._hosts:
            folder = root_of(lab, host) / "usr/lib/python3/dist-packages"
            (folder / "failpoint.py").write_text(Path(__file__).with_name("failpoint.py").read_text())
            (folder / "failpoint.pth").write_text("import failpoint\n")
            (root_of(lab, host) / "etc/failpoint").write_text(point.event)
        self.host, self.pid = "", 0

    def _hit(self, host):
        return root_of(self._lab, host) / "run/failpoint.hit"

    def spring(self, run, passing):
        """Returns once a step is held, after `passing` hosts have been let through."""
        for _host in range(passing + 1):
            self.release()
            run.await_(lambda: any(self._hit(host).exists() for host in self._hosts), 900)
            self.host = next(host for host in self._hosts if self._hit(host).exists())
        time.sleep(0.05)
        self.pid = int(self._hit(self.host).read_text().split()[0])
        for host in set(self._hosts) - {self.host}:
            (root_of(self._lab, host) / "etc/failpoint").unlink(missing_ok=True)
        time.sleep(0.1)
        for host in set(self._hosts) - {self.host}:
            self._hit(host).unlink(missing_ok=True)

    def release(self):
        if self.host:
            self._hit(self.host).unlink(missing_ok=True)
