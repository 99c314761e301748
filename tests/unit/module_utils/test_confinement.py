"""The fixture's own guard. Each try is harmless even if the guard lets it pass."""

import os
import socket
import subprocess
import sys

import pytest
from ansible_collections.ballast.kubeadm.plugins.module_utils._kubelet import static_pods


@pytest.fixture
def elsewhere(tmp_path_factory):
    return tmp_path_factory.mktemp("elsewhere")


def test_a_test_can_start_no_program(node):
    with pytest.raises(pytest.fail.Exception, match=r"subprocess\.Popen"):
        subprocess.run([sys.executable, "-c", ""], check=False)


def test_a_test_can_write_nowhere_else(elsewhere, node):
    for write in ((elsewhere / "a").touch, (elsewhere / "a").mkdir, elsewhere.rmdir):
        with pytest.raises(pytest.fail.Exception, match="Not in a test"):
            write()
    assert list(elsewhere.iterdir()) == []


def test_a_test_can_call_only_a_server_that_it_has_declared(node):
    with socket.create_server(("127.0.0.1", 0)) as own, pytest.raises(pytest.fail.Exception, match="socket"):
        socket.create_connection(own.getsockname())


def test_a_test_sees_no_real_process(node):
    assert static_pods.running() == {}
    with pytest.raises(pytest.fail.Exception, match="reading /proc"):
        os.listdir("/proc/self")
