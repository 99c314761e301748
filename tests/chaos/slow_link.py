"""A host's cable, with a delay each way. Not every kernel has netem, so a thread carries the frames."""

import fcntl
import os
import select
import socket
import struct
import subprocess
import time
from collections import deque
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager, suppress

from lab import hub
from lab.state import Lab
from tests.chaos.inside import enter, repeating

_TUNSETIFF, _TAP_WITH_OFFLOAD_HEADER = 0x400454CA, 0x5002
_SOL_PACKET, _PACKET_VNET_HDR, _PACKET_IGNORE_OUTGOING, _SO_RCVBUFFORCE, _EVERY_PROTOCOL = 263, 15, 23, 33, 3
_TAP = "slow"


def _open_ends(namespace, cable):
    enter(namespace)
    tap = os.open("/dev/net/tun", os.O_RDWR)
    fcntl.ioctl(tap, _TUNSETIFF, struct.pack("16sH", _TAP.encode(), _TAP_WITH_OFFLOAD_HEADER))
    wire = socket.socket(socket.AF_PACKET, socket.SOCK_RAW)
    for option in (_PACKET_VNET_HDR, _PACKET_IGNORE_OUTGOING):
        wire.setsockopt(_SOL_PACKET, option, 1)
    wire.setsockopt(socket.SOL_SOCKET, _SO_RCVBUFFORCE, 8 << 20)
    wire.bind((cable, _EVERY_PROTOCOL))
    return tap, wire.detach()


@contextmanager
def delayed(lab, host, seconds):
    network, frames = Lab(lab.name), deque()
    with ThreadPoolExecutor(1) as elsewhere:
        ends = elsewhere.submit(_open_ends, hub.namespace(network), host).result()

    def link(*words):
        subprocess.run([*hub.enter(network), "ip", "link", "set", *words], check=True)

    def carry():
        with suppress(OSError):  # a host that reboots gets a new cable
            for end in select.select(ends, [], [], 0.005)[0]:
                frames.append((time.monotonic() + seconds, ends[end == ends[0]], os.read(end, 1 << 17)))
            while frames and frames[0][0] <= time.monotonic():
                os.write(*frames.popleft()[1:])

    with repeating([carry], 0):
        link(host, "nomaster")
        link(_TAP, "master", "br0", "up")
        yield
    for end in ends:
        os.close(end)
    with suppress(subprocess.CalledProcessError):
        link(host, "master", "br0")
