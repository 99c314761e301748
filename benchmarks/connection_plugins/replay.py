"""A connection that dials nothing and runs nothing. It waits, and answers a module with the file that holds its answer.

REPLAY_FROM names a folder with one for each host, and REPLAY_SECONDS the time of a round trip.
"""

import os
import re
import time
from pathlib import Path
from typing import Any

from ansible.errors import AnsibleError
from ansible.plugins.connection import ConnectionBase

DOCUMENTATION = """
name: replay
short_description: Answer with what real hosts once answered
description: For measuring the controller.
author: The ballast.kubeadm contributors
extends_documentation_fragment: [connection_pipelining]
options:
  host:
    description: The host whose answers are given.
    vars:
      - name: ansible_host
"""

# What Ansible asks a shell around a module: for the home folder, for Python, and to make, open and delete a folder.
_SHELL = {
    re.compile("echo ~"): "/home/replay",
    re.compile("echo FOUND"): "FOUND\n/usr/bin/python3\nENDFOUND",
    re.compile(r"echo (ansible-tmp-[\d.-]+)="): r"\1=/home/replay/.ansible/tmp/\1",
    re.compile("chmod |rm -f -r "): "",
}


class Connection(ConnectionBase):
    transport = "replay"
    has_pipelining = True
    _sent = b""

    def _connect(self) -> None:
        self._connected = True

    def close(self) -> None:
        self._connected = False

    def _round_trip(self) -> None:
        time.sleep(float(os.environ["REPLAY_SECONDS"]))

    def put_file(self, in_path: str, out_path: str) -> None:
        self._round_trip()
        self._sent = Path(in_path).read_bytes()

    def fetch_file(self, in_path: str, out_path: str) -> None:
        raise AnsibleError(f"No recording holds {in_path}.")

    def exec_command(self, cmd: str, in_data: bytes | None = None, sudoable: Any = True) -> tuple[int, bytes, bytes]:
        self._round_trip()
        for pattern, answer in _SHELL.items():
            if asked := pattern.search(cmd):
                return 0, f"{asked.expand(answer)}\n".encode(), b""
        module = (in_data or self._sent).rpartition(b"\nmodule_fqn='")[2].partition(b"'")[0].rpartition(b".")[2]
        host = self.get_option("host")
        file = Path(os.environ["REPLAY_FROM"], host, f"{module.decode()}.json")
        if not file.is_file():
            raise AnsibleError(f"No recording holds the answer of {host} to {module.decode() or cmd}.")
        return 0, file.read_bytes(), b""
