"""A node in a temporary folder, with a clock, commands, processes and a network that are all simulated."""

import errno
import os
import socket
import sys
import tempfile
import threading
import time
from http.server import BaseHTTPRequestHandler
from socketserver import TCPServer
from types import SimpleNamespace

import pytest
from ansible_collections.ballast.kubeadm.plugins.module_utils._api import client
from ansible_collections.ballast.kubeadm.plugins.module_utils._balancer import balancer
from ansible_collections.ballast.kubeadm.plugins.module_utils._change import change, proofs
from ansible_collections.ballast.kubeadm.plugins.module_utils._etcd import gateway
from ansible_collections.ballast.kubeadm.plugins.module_utils._host import installed, probes, system
from ansible_collections.ballast.kubeadm.plugins.module_utils._kubeadm import render
from ansible_collections.ballast.kubeadm.plugins.module_utils._runtime import cri

from tests.unit.module_utils import confinement
from tests.unit.module_utils.simulation import Node


class NothingToRender:
    def __init__(self, *_args, **_options):
        pass

    def render(self, _components):
        return {}

    patch_files = render


@pytest.fixture
def node(tmp_path, monkeypatch):
    """A blank host."""
    node = Node(tmp_path)
    confinement.move_paths(monkeypatch, str(tmp_path))
    for folder in ("/proc", "/run", "/tmp", "/var/lib"):
        os.makedirs(node.path(folder))

    def make_file(dir, real=tempfile.mkstemp, **options):
        if dir in node.full:
            raise OSError(errno.ENOSPC, "No space left on device")
        return real(dir=dir, **options)

    for owner, name, stand_in in (
        (system, "attempt", node.attempt),
        (system, "which", node.which),
        (system, "free_bytes", lambda _folder: 1 << 30),
        (probes, "http_status", node.http_status),
        (probes, "served_certificate", lambda *_where: None),
        (cri, "call", node.cri_call),
        (gateway, "open_url", node.etcd_request),
        (client, "Builtin", node.api_transport),
        (change, "Renderer", NothingToRender),
        (proofs, "choose", lambda *_args, **_terms: proofs.Proofs([], node.proofs)),
        (time, "sleep", node.sleep),
        (time, "time", node.time),
        (time, "monotonic", node.monotonic),
        (time, "clock_gettime", node.monotonic),
        (os, "kill", node.kill),
        (os, "fsync", lambda _descriptor: None),
        (socket, "gethostname", lambda: "CP1"),
        (sys, "dont_write_bytecode", True),
        (tempfile, "mkstemp", make_file),
        (tempfile, "tempdir", node.path("/tmp")),
    ):
        monkeypatch.setattr(owner, name, stand_in)
    monkeypatch.chdir(tmp_path)
    installed._asked_version.cache_clear()
    with confinement.guarded(tmp_path, node.before_write) as node.guard:
        yield node


@pytest.fixture
def worker(node, monkeypatch):
    monkeypatch.setattr(change, "Renderer", render.Renderer)
    node.become_worker()
    return node


@pytest.fixture
def control_plane(node, monkeypatch):
    monkeypatch.setattr(change, "Renderer", render.Renderer)
    monkeypatch.setattr(balancer, "signal", node.signal_balancer)
    node.become_control_plane()
    return node


@pytest.fixture
def mirror(node, monkeypatch):
    """A real HTTP server on loopback. A page is its body, a status, or a list of those for successive requests."""
    pages, asked = {}, []

    class Handler(BaseHTTPRequestHandler):
        def do_GET(self):
            asked.append(self.path)
            page = pages.get(self.path, 404)
            page = page.pop(0) if isinstance(page, list) else page
            self.send_response(page if isinstance(page, int) else 200)
            self.end_headers()
            if self.command == "GET" and isinstance(page, bytes):
                self.wfile.write(page)

        do_HEAD = do_GET

        def log_message(self, *_words):
            pass

    monkeypatch.setenv("no_proxy", "*")
    # Ansible would load every CA of the system for each plain request.
    monkeypatch.setattr("ansible.module_utils.urls.make_context", lambda *_args, **_options: probes._trusting())
    with TCPServer(("127.0.0.1", 0), Handler) as server:
        port = server.server_address[1]
        node.guard.ports.add(port)
        thread = threading.Thread(target=server.serve_forever, args=[0.005])
        thread.start()
        yield SimpleNamespace(url=f"http://127.0.0.1:{port}", port=port, pages=pages, asked=asked)
        server.shutdown()
        thread.join()
