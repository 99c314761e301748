"""The first process of the hub: it makes the bridge, starts the registries and serves files."""

import functools
import socket
import subprocess
import sys
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

from lab import debian, process, registry
from lab.shell import LabError, run, wait
from lab.state import HUB, Lab

SYSCTLS = {
    "bridge/bridge-nf-call-iptables": "0",
    # With these, a host that tries to reach the outside is told so at once instead of timing out.
    "ipv4/ip_forward": "1",
    "ipv4/icmp_ratemask": "0",
}


class Files(SimpleHTTPRequestHandler):
    protocol_version = "HTTP/1.1"
    disable_nagle_algorithm = True


class Server(ThreadingHTTPServer):
    request_queue_size = 128

    def server_bind(self) -> None:
        self.socket.bind(self.server_address)  # without the reverse lookup of the base class


def registry_answers(port: int) -> bool:
    with socket.socket() as probe:
        return probe.connect_ex((HUB, port)) == 0


def main(lab: Lab) -> None:
    process.await_record()
    folder = lab.path / "hub"
    steps = ("link set lo up", "link add br0 address 02:00:00:00:02:01 up type bridge", f"addr add {HUB}/24 dev br0")
    run("ip", "-batch", "-", stdin="\n".join(steps) + "\n")
    for name, value in SYSCTLS.items():
        if (path := Path("/proc/sys/net", name)).exists():
            path.write_text(value)
    program = [*debian.launcher(), str(debian.unpacked() / "usr/bin/docker-registry")]
    for name in registry.PORTS:
        subprocess.Popen([*program, "serve", str(folder / f"{name}.yml")], env={})
    server = Server((HUB, 80), functools.partial(Files, directory=str(folder / "www")))
    wait(lambda: all(map(registry_answers, registry.PORTS.values())), "the registries", 30)
    (folder / "ready").touch()
    server.serve_forever()


if __name__ == "__main__":
    try:
        main(Lab(sys.argv[1]))
    except (LabError, OSError) as error:
        sys.exit(str(error))
