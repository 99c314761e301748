"""Asking the local network who has an address, with ARP or neighbour discovery.

A host answers these whatever its firewall drops. The kernel's own table is not used, since it may be stale.
"""

from __future__ import annotations

import ipaddress
import json
import select
import socket
import struct
import time
from collections.abc import Collection
from typing import NamedTuple

from .._base.errors import BallastError
from .._host import system

_TRIES, _PAUSE = 4, 0.5
_ARP = 0x0806
# For IPv4 over Ethernet.
_ARP_REQUEST, _ARP_REPLY = (struct.pack("!HHBBH", 1, 0x0800, 6, 4, operation) for operation in (1, 2))
_SOLICITATION, _ADVERTISEMENT = 135, 136
_SOURCE_OPTION, _TARGET_OPTION = 1, 2


class Link(NamedTuple):
    """One address of this host, with its interface."""

    name: str
    # Empty if it is not Ethernet, or does no ARP.
    hardware: str
    cidr: str

    @property
    def address(self) -> str:
        return self.cidr.partition("/")[0]

    def reaches(self, address: str) -> bool:
        return ipaddress.ip_address(address) in ipaddress.ip_interface(self.cidr).network


def links() -> list[Link]:
    try:
        listed = json.loads(system.run("ip", "-json", "address", "show", "up"))
    except ValueError:
        raise BallastError("`ip -json address` does not print JSON") from None
    return [
        Link(
            link["ifname"],
            link["address"] if link.get("link_type") == "ether" and "NOARP" not in link["flags"] else "",
            f"{entry['local']}/{entry['prefixlen']}",
        )
        for link in listed
        for entry in link.get("addr_info", [])
        if "local" in entry
    ]


def ask(link: Link, addresses: Collection[str]) -> dict[str, set[str]]:
    """Return the hardware addresses that answer for each of `addresses`, which must be on the link's network."""
    if not link.hardware:
        raise BallastError(f"{link.name} is not an Ethernet interface with ARP")
    found: dict[str, set[str]] = {address: set() for address in addresses}
    protocol = _Discovery if ":" in link.address else _Arp
    try:
        with protocol.open(link) as channel:
            for _try in range(_TRIES):
                for address in addresses:
                    protocol.send(channel, link, address)
                end = time.monotonic() + _PAUSE
                while (left := end - time.monotonic()) > 0 and select.select([channel], [], [], left)[0]:
                    address, hardware = protocol.answer_in(channel.recv(1500))
                    found.get(address, set()).add(hardware)
    except OSError as error:
        raise BallastError(f"nothing can be asked on {link.name} ({error})") from None
    return found


def _packed(hardware: str) -> bytes:
    return bytes.fromhex(hardware.replace(":", ""))


class _Arp:
    @staticmethod
    def open(link: Link) -> socket.socket:
        channel = socket.socket(socket.AF_PACKET, socket.SOCK_DGRAM)
        channel.bind((link.name, _ARP))
        return channel

    @staticmethod
    def send(channel: socket.socket, link: Link, address: str) -> None:
        sender = _packed(link.hardware) + socket.inet_aton(link.address)
        request = _ARP_REQUEST + sender + bytes(6) + socket.inet_aton(address)
        channel.sendto(request, (link.name, _ARP, 0, 0, b"\xff" * 6))

    @staticmethod
    def answer_in(packet: bytes) -> tuple[str, str]:
        is_reply = packet.startswith(_ARP_REPLY) and len(packet) >= 28
        return (socket.inet_ntoa(packet[14:18]), packet[8:14].hex(":")) if is_reply else ("", "")


class _Discovery:
    @staticmethod
    def open(link: Link) -> socket.socket:
        channel = socket.socket(socket.AF_INET6, socket.SOCK_RAW, socket.IPPROTO_ICMPV6)
        channel.setsockopt(socket.SOL_SOCKET, socket.SO_BINDTODEVICE, link.name.encode())
        # Neighbours ignore any other hop limit.
        channel.setsockopt(socket.IPPROTO_IPV6, socket.IPV6_MULTICAST_HOPS, 255)
        return channel

    @staticmethod
    def send(channel: socket.socket, link: Link, address: str) -> None:
        """Send a neighbour solicitation. The kernel fills in the checksum."""
        target = ipaddress.IPv6Address(address).packed
        group = ipaddress.IPv6Address(ipaddress.IPv6Address("ff02::1:ff00:0").packed[:13] + target[13:])
        request = bytes([_SOLICITATION]) + bytes(7) + target + bytes([_SOURCE_OPTION, 1]) + _packed(link.hardware)
        channel.sendto(request, (str(group), 0, 0, socket.if_nametoindex(link.name)))

    @staticmethod
    def answer_in(packet: bytes) -> tuple[str, str]:
        """Read the IP and hardware address from an answer. One to a multicast question always has both."""
        options = packet[24:] if packet[:1] == bytes([_ADVERTISEMENT]) else b""
        while len(options) >= 8 and options[1]:
            if options[0] == _TARGET_OPTION:
                return str(ipaddress.IPv6Address(packet[8:24])), options[2:8].hex(":")
            options = options[8 * options[1] :]
        return "", ""
