"""Reaching into a lab host without a login, whatever a fault has done to it."""

import ctypes
import http.client
import ssl
import threading
from contextlib import closing, contextmanager
from pathlib import Path

from lab import hosts, state

_CLONE_NEWNET = 0x40000000
NO_ANSWER = (OSError, http.client.HTTPException)


def host_of(lab, name):
    return state.Host(state.Lab(lab.name), name)


def root_of(lab, name):
    """Nothing exists below it while the host is down."""
    return Path(f"/proc/{hosts.init(host_of(lab, name))}/root")


def enter(namespace):
    """Moves the calling thread into that network."""
    with open(namespace) as network:
        if ctypes.CDLL(None).setns(network.fileno(), _CLONE_NEWNET):
            raise OSError(f"cannot enter {namespace}")


def connect(lab, name, port, client="", timeout=2):
    """To the host's loopback. `client` names one of its certificates, which is read afresh."""
    root = root_of(lab, name)
    enter(root.parent / "ns/net")
    if not client:
        return closing(http.client.HTTPConnection("127.0.0.1", port, timeout=timeout))
    context = ssl.SSLContext(ssl.PROTOCOL_TLS_CLIENT)
    context.check_hostname, context.verify_mode = False, ssl.CERT_NONE
    context.load_cert_chain(*(root / f"etc/kubernetes/pki/{client}.{kind}" for kind in ("crt", "key")))
    return closing(http.client.HTTPSConnection("127.0.0.1", port, timeout=timeout, context=context))


@contextmanager
def repeating(works, pause):
    """Calls each function again and again, in a thread of its own."""
    done = threading.Event()

    def repeat(work):
        while not done.wait(pause):
            work()

    threads = [threading.Thread(target=repeat, args=[work]) for work in works]
    for thread in threads:
        thread.start()
    try:
        yield
    finally:
        done.set()
        for thread in threads:
            thread.join()
