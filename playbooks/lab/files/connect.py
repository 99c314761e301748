"""An ssh ProxyCommand for ProxyUseFdpass: connects from the lab's network, and hands the socket to ssh."""

import socket
import sys


def main(host: str, port: str) -> None:
    try:
        connection = socket.create_connection((host, int(port)), timeout=10)
    except OSError as error:
        sys.exit(f"lab: cannot connect to {host} port {port}: {error}")
    with connection, socket.socket(fileno=sys.stdout.fileno()) as ssh:
        connection.settimeout(None)
        socket.send_fds(ssh, [b"\0"], [connection.fileno()])


if __name__ == "__main__":
    main(*sys.argv[1:])
