"""Our configuration under the real HAProxy."""

import json

from ansible_collections.ballast.kubeadm.plugins.module_utils._base import layout
from ansible_collections.ballast.kubeadm.plugins.plugin_utils._plan.endpoint import balancer_files

from tests.integration.control_plane import free_port
from tests.integration.debian import System

ADDRESS = "127.74.44.1"
# Prints the signal's answers, from a tenth of a second after its first.
_WATCH = f"""
import http.client, subprocess, time
subprocess.Popen(["haproxy", "-f", "/haproxy.cfg"], stdout=subprocess.DEVNULL)
def answer():
    connection = http.client.HTTPConnection("{ADDRESS}", {layout.SIGNAL_PORT}, timeout=5)
    try:
        connection.request("GET", "/ready")
        return connection.getresponse().status
    except ConnectionRefusedError:
        return None
while not answer():
    time.sleep(0.01)
print([time.sleep(0.1) or answer() for _ in range(10)])
"""


def test_a_haproxy_that_has_just_started_does_not_call_an_absent_api_server_ready(tmp_path):
    own = (ADDRESS, free_port())
    config = balancer_files.haproxy(f"{ADDRESS}:{free_port()}", dict.fromkeys(("cp1", "cp2", "cp3"), own), own)
    with System(tmp_path, None) as system:
        system.put("/haproxy.cfg", config)
        assert json.loads(system.run("python3", "-c", _WATCH)) == [503] * 10
