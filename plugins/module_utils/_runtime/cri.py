"""Calls on the socket that the kubelet uses. Hosts have no crictl and no gRPC library, and ctr knows no CRI.

One call is one HTTP/2 connection. A message is a map from field numbers, as in k8s.io/cri-api's api.proto.
"""

from __future__ import annotations

import socket
import struct
from collections.abc import Iterator, Mapping
from typing import Any
from urllib.parse import unquote

from .._base.errors import BallastError

UNIMPLEMENTED = 12
_DATA, _HEADERS, _RESET, _SETTINGS, _GO_AWAY, _WINDOW, _CONTINUATION = 0, 1, 3, 4, 7, 8, 9
_END_STREAM, _ACK, _END_HEADERS = 1, 1, 4
_WINDOW_BYTES = 1 << 30
# HPACK's Huffman code is canonical, so the symbols of each length define it. gRPC's texts need only ASCII.
_SYMBOLS = {
    5: "012aceiost",
    6: " %-./3456789=A_bdfghlmnpru",
    7: ":BCDEFGHIJKLMNOPQRSTUVWYjkqvwxyz",
    8: "&*,;XZ",
    10: '!"()?',
    11: "'+|",
    12: "#>",
    13: "\0$@[]~",
    14: "^}",
    15: "<`{",
    19: "\\",
}


class Refused(BallastError):
    """The runtime answered with an error. `code` is gRPC's."""

    code = 0


def _varint(number: int) -> bytes:
    return bytes([number]) if number < 128 else bytes([number & 127 | 128]) + _varint(number >> 7)


def _read_varint(data: Iterator[int]) -> int:
    byte = next(data)
    return byte if byte < 128 else byte & 127 | _read_varint(data) << 7


def _take(data: Iterator[int], count: int) -> bytes:
    return bytes(byte for _index, byte in zip(range(count), data))


def encode(message: Mapping[int, Any]) -> bytes:
    encoded = b""
    for number, value in message.items():
        if isinstance(value, int):
            encoded += _varint(number << 3) + _varint(value)
        else:
            body = value.encode() if isinstance(value, str) else encode(value)
            encoded += _varint(number << 3 | 2) + _varint(len(body)) + body
    return encoded


def values(message: bytes, *path: int) -> list[Any]:
    """List the values of a field, or of one within it. CRI has only whole numbers and bytes."""
    found: list[Any] = []
    data = iter(message)
    for first in data:
        tag = first if first < 128 else first & 127 | _read_varint(data) << 7
        number = _read_varint(data)
        value = _take(data, number) if tag & 7 == 2 else number
        found += [value] if tag >> 3 == path[0] else []
    return [inner for each in found for inner in values(each, *path[1:])] if path[1:] else found


def _from_huffman(data: bytes) -> str:
    text, code, first, length = "", 0, 0, 0
    for bit in "".join(f"{byte:08b}" for byte in data):
        first = (first + len(_SYMBOLS.get(length, ""))) << 1
        code, length = code << 1 | int(bit), length + 1
        if code - first < len(_SYMBOLS.get(length, "")):
            text, code, first, length = text + _SYMBOLS[length][code - first], 0, 0, 0
    return text


def _named_headers(block: bytes) -> dict[str, str]:
    """Read the headers that are spelt out. gRPC's status is, on a new connection."""
    found, data = {}, iter(block)

    def number(byte: int, mask: int) -> int:
        return byte & mask if byte & mask < mask else mask + _read_varint(data)

    def text() -> str:
        byte = next(data)
        raw = _take(data, number(byte, 127))
        return _from_huffman(raw) if byte & 128 else raw.decode(errors="replace")

    for byte in data:
        if byte & 128 or byte & 224 == 32:  # an entry of a table, or the table's size
            number(byte, 127 if byte & 128 else 31)
        else:
            name = "" if number(byte, 63 if byte & 64 else 15) else text()
            found[name] = text()
    return found


def _frame(kind: int, flags: int, stream: int, body: bytes = b"") -> bytes:
    return struct.pack(">IBBI", len(body), kind, flags, stream)[1:] + body


def _request(method: str, body: bytes) -> bytes:
    headers = {":method": "POST", ":scheme": "http", ":path": f"/runtime.v1.{method}", ":authority": "localhost"}
    pairs = {**headers, "content-type": "application/grpc", "te": "trailers"}.items()
    block = b"".join(b"\0" + b"".join(bytes([len(word)]) + word.encode() for word in pair) for pair in pairs)
    return (
        b"PRI * HTTP/2.0\r\n\r\nSM\r\n\r\n"
        + _frame(_SETTINGS, 0, 0, struct.pack(">HI", 4, _WINDOW_BYTES))
        + _frame(_WINDOW, 0, 0, struct.pack(">I", _WINDOW_BYTES))
        + _frame(_HEADERS, _END_HEADERS, 1, block)
        + _frame(_DATA, _END_STREAM, 1, struct.pack(">BI", 0, len(body)) + body)
    )


def _exchange(connection: socket.socket, request: bytes) -> tuple[bytes, bytes]:
    """Return the answer's headers and its data."""
    connection.sendall(request)
    block, answer, has_ended = b"", b"", False
    with connection.makefile("rb") as stream:
        while len(head := stream.read(9)) == 9:
            length, kind, flags, _stream = struct.unpack(">IBBI", b"\0" + head)
            body = stream.read(length)
            if kind in (_RESET, _GO_AWAY):
                break
            if kind == _SETTINGS and not flags & _ACK:
                connection.sendall(_frame(_SETTINGS, _ACK, 0))
            elif kind == _DATA:
                answer += body
            elif kind in (_HEADERS, _CONTINUATION):
                block, has_ended = block + body, has_ended or bool(flags & _END_STREAM)
                if has_ended and flags & _END_HEADERS:
                    return block, answer
    raise ConnectionError("it closed the connection")


def call(endpoint: str, method: str, message: Mapping[int, Any], timeout: float = 60) -> bytes:
    """Call a method, such as `ImageService/PullImage`. The runtime gives up a call whose connection closes."""
    try:
        with socket.socket(socket.AF_UNIX) as connection:
            connection.settimeout(timeout)
            connection.connect(endpoint.removeprefix("unix://"))
            block, answer = _exchange(connection, _request(method, encode(message)))
    except OSError as error:
        raise BallastError(f"The runtime at {endpoint} gives no answer: {error}.") from None
    headers = _named_headers(block)
    if headers.get("grpc-status") != "0":
        refusal = Refused(unquote(headers.get("grpc-message", "no reason")))
        refusal.code = int(headers.get("grpc-status", 0))
        raise refusal
    return answer[5:]


def pull(endpoint: str, image: str, timeout: float = 600) -> None:
    """Pull as the kubelet does. The registry is always asked, even for an image that is here already."""
    call(endpoint, "ImageService/PullImage", {1: {1: image}}, timeout)
