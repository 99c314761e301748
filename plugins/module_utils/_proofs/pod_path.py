"""Packets from inside a pod to another. The host sends them, since a pause image has no program to do it with."""

from __future__ import annotations

import ctypes
import json
import os
import socket
import struct
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from typing import NamedTuple

from .._base.waiting import attempts
from .._host import system

_SECONDS = 1
_RESET = 0x04
_ALWAYS_DONT_FRAGMENT = 2
_ECHO_HEADER_BYTES = 8


class _Family(NamedTuple):
    """Linux's numbers for one IP version. Python names few of them."""

    number: int
    icmp: int
    level: int
    mtu_option: int
    discovery_option: int
    echo_request: int
    echo_reply: int
    header_bytes: int


_IPV4 = _Family(socket.AF_INET, socket.IPPROTO_ICMP, socket.IPPROTO_IP, 14, 10, 8, 0, 20)
_IPV6 = _Family(socket.AF_INET6, socket.IPPROTO_ICMPV6, socket.IPPROTO_IPV6, 24, 23, 128, 129, 40)


class PodPath:
    """From the network of a process to one address."""

    def __init__(self, pid: int, address: str) -> None:
        self._pid, self._address = pid, address
        self._family = _IPV6 if ":" in address else _IPV4

    def _socket(self, kind: int, protocol: int = 0) -> socket.socket:
        def make() -> socket.socket:
            with open(f"/proc/{self._pid}/ns/net", "rb") as namespace:
                if ctypes.CDLL(None, use_errno=True).setns(namespace.fileno(), 0):
                    raise OSError(ctypes.get_errno(), os.strerror(ctypes.get_errno()))
            return socket.socket(self._family.number, kind, protocol)

        with ThreadPoolExecutor(1) as own_thread:  # only that thread enters the pod's network
            return own_thread.submit(make).result()

    def _receives(self, raw: socket.socket, is_awaited: Callable[[bytes], bool]) -> bool:
        for elapsed in attempts(_SECONDS, first=0):
            raw.settimeout(max(_SECONDS - elapsed, 0.01))
            packet = raw.recv(1 << 16)
            if is_awaited(packet[4 * (packet[0] & 0xF) :] if self._family is _IPV4 else packet):
                return True
        return False

    def is_refused_at(self, port: int) -> bool:
        """Say whether the far end itself resets a connection. A Service with no backend refuses by ICMP instead."""
        with (
            suppress(OSError),
            self._socket(socket.SOCK_RAW, socket.IPPROTO_TCP) as raw,
            self._socket(socket.SOCK_STREAM) as client,
        ):
            client.setblocking(False)
            client.connect_ex((self._address, port))
            own = struct.pack("!H", client.getsockname()[1])
            return self._receives(raw, lambda segment: segment[2:4] == own and bool(segment[13] & _RESET))
        return False

    def mtu(self) -> int:
        """Return the size of the largest packet that the pod would send there. It shrinks when a router asks."""
        with self._socket(socket.SOCK_DGRAM) as client:
            client.connect((self._address, 1))
            return client.getsockopt(self._family.level, self._family.mtu_option)

    def echoes(self, size: int) -> bool:
        """Say whether a packet of this many bytes gets there and back."""
        family = self._family
        body = os.urandom(size - family.header_bytes - _ECHO_HEADER_BYTES + 4)
        head = bytes([family.echo_request, 0])
        with suppress(OSError), self._socket(socket.SOCK_RAW, family.icmp) as raw:
            raw.setsockopt(family.level, family.discovery_option, _ALWAYS_DONT_FRAGMENT)
            raw.sendto(head + _checksum(head + body) + body, (self._address, 0))
            return self._receives(raw, lambda message: message[0] == family.echo_reply and message[4:] == body)
        return False


def _checksum(data: bytes) -> bytes:
    """Return the Internet checksum. A sum of 16-bit words with carry is the whole number's remainder by 65535."""
    remainder = int.from_bytes(data + b"\0" * (len(data) % 2), "big") % 0xFFFF
    return struct.pack("!H", -remainder % 0xFFFF)


def likely_ports() -> list[str]:
    """Name what this host's tunnels travel in."""
    listed = system.attempt("ip", "-json", "-details", "link", "show", "up").stdout
    found = set()
    for link in (each.get("linkinfo") or {} for each in json.loads(listed or "[]")):
        if link.get("info_kind") in ("vxlan", "geneve"):
            found.add(f"{link['info_data']['port']}/udp")
        elif link.get("info_kind") == "ipip":
            found.update(("179/tcp", "ipip"))
    return sorted(found)
