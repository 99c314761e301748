"""The writes that the cluster has acknowledged, against those that it holds."""

import subprocess
import sys
from contextlib import contextmanager
from pathlib import Path

from tests.e2e.harness import address, eventually


class Ledger:
    def __init__(self, lab, folder):
        self._lab, self._folder = lab, folder
        self._rolled_back = set()
        lab.kubectl("create", "namespace", "chaos")
        lab.kubectl("create", "serviceaccount", "writer", "--namespace=chaos")
        lab.kubectl(
            "create",
            "rolebinding",
            "writer",
            "--namespace=chaos",
            "--clusterrole=edit",
            "--serviceaccount=chaos:writer",
        )
        (folder / "token").write_text(lab.kubectl("create", "token", "writer", "--namespace=chaos", "--duration=48h"))
        (folder / "ca.crt").write_text(lab.ssh("cp1", "cat /etc/kubernetes/pki/ca.crt"))
        self.follow_inventory()
        with (folder / "writes").open("w") as log:
            argv = [lab.program, "exec", sys.executable, Path(__file__).with_name("writer.py"), folder]
            self._process = subprocess.Popen(argv, env=lab.environment, stdin=subprocess.DEVNULL, stdout=log)

    def close(self):
        self._process.kill()
        self._process.wait()

    def follow_inventory(self):
        (self._folder / "servers").write_text(" ".join(address(host) for host in self._lab.control_planes))

    def logged(self, word):
        lines = (self._folder / "writes").read_text().splitlines(keepends=True)
        return {int(line.split()[1]) for line in lines if line.startswith(word) and line.endswith("\n")}

    def held(self):
        names = self._lab.kubectl("get", "configmaps", "--namespace=chaos", "--output=name").split()
        return {int(number) for number in (name.rpartition("/")[2] for name in names) if number.isdigit()}

    def await_writes(self):
        before = len(self.logged("acknowledged"))
        eventually(lambda: len(self.logged("acknowledged")) > before + 2, 60)

    @contextmanager
    def paused(self):
        (self._folder / "paused").unlink(missing_ok=True)
        (self._folder / "pause").touch()
        eventually((self._folder / "paused").exists)
        yield
        (self._folder / "pause").unlink()

    def assert_back_at(self, saved, sent):
        """`sent` is what had been sent when the last restore began. The old cluster took writes until it stopped."""
        held, acknowledged = self.held(), self.logged("acknowledged")
        assert held & sent == saved, f"the restore differs from its backup in {sorted((held & sent) ^ saved)[:10]}"
        first_new = min(held - sent, default=max(acknowledged) + 1)
        self._rolled_back |= {number for number in acknowledged - saved if number < first_new}

    def assert_nothing_lost(self):
        self.await_writes()
        lost = self.logged("acknowledged") - self._rolled_back - self.held()
        assert not lost, f"acknowledged writes are lost: {sorted(lost)[:10]}"
