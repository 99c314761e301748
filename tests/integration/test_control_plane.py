"""The fixture itself."""

import socket

import pytest

from tests.integration.control_plane import free_port


def test_a_port_is_given_out_once():
    """With ports that are merely probed, 300 draws all but surely repeat one."""
    ports = [free_port() for _ in range(300)]
    assert len(set(ports)) == len(ports)


def test_a_free_port_refuses_connections_until_a_server_takes_it():
    address = ("127.0.0.1", free_port())
    with pytest.raises(ConnectionRefusedError):
        socket.create_connection(address)
    with socket.create_server(address), socket.create_connection(address) as connection:
        assert connection.getpeername() == address
