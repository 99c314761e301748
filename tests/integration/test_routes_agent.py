"""The service of the routed pod network, with a real bridge and real processes, in namespaces of their own."""

import json
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

AGENT = Path(__file__).resolve().parents[2] / "roles/converge/files"
# A node with a pod on its bridge, and someone else's sandbox that is not on it.
NODE = """
mount -t tmpfs tmpfs /run
ip link add eth0 type veth peer other
ip address add 192.0.2.11/24 dev eth0 && ip address add 2001:db8::11/64 dev eth0 nodad
ip link add ballast0 type bridge
ip address add 10.244.1.1/24 dev ballast0 && ip address add fd00:1::1/64 dev ballast0 nodad
for each in pod:10.244.1.2 foreign:10.88.0.2; do
    ip netns add ${each%:*} && ip -netns ${each%:*} address add ${each#*:}/24 dev lo
done
"""
APPLY = """
import json, subprocess, sys, time
from pathlib import Path
import ballast_routes as agent

agent.CNI_CONFIG = Path("/run/routed.conflist")
places = {"sandbox": ("pod", "./pause"), "application": ("pod", "sleep"), "foreign": ("foreign", "./pause")}
started = {name: subprocess.Popen(["ip", "netns", "exec", *place, "60"]) for name, place in places.items()}
while any(Path(f"/proc/{each.pid}/comm").read_text() not in ("pause\\n", "sleep\\n") for each in started.values()):
    time.sleep(0.01)
agent.apply({"routes": json.loads(sys.argv[1]), "pod_subnets": []})
for each in started.values():
    each.terminate()
killed = [name for name, each in started.items() if each.wait() == -9]
print(json.dumps([killed, agent.run("ip", "link", "show", "ballast0") is not None]))
"""
FOUR, SIX = "192.0.2.11", "2001:db8::11"
UNTOUCHED, STARTED_OVER = [[], True], [["sandbox"], False]


@pytest.mark.parametrize(
    ("routes", "expected"),
    [
        pytest.param({"10.244.1.0/24": FOUR, "fd00:1::/64": SIX}, UNTOUCHED, id="the same subnets"),
        pytest.param({"10.244.2.0/24": FOUR, "fd00:2::/64": SIX}, STARTED_OVER, id="new subnets"),
        pytest.param({"10.244.2.0/24": FOUR, "10.244.1.0/24": "192.0.2.12"}, STARTED_OVER, id="another node has it"),
        pytest.param({"10.244.1.0/24": FOUR, "fd00:1::/64": "2001:db8::99"}, UNTOUCHED, id="an address is away"),
        pytest.param({"10.244.1.0/24": FOUR, "10.244.2.0/24": FOUR}, UNTOUCHED, id="a second Node has its address"),
        pytest.param({}, UNTOUCHED, id="no Node"),
    ],
)
def test_only_a_node_with_a_new_subnet_loses_its_bridge_and_the_sandboxes_on_it(tmp_path, routes, expected):
    shutil.copy(shutil.which("sleep"), tmp_path / "pause")
    shutil.copy(AGENT / "ballast_routes.py", tmp_path)
    private = ["unshare", "--net", "--mount", "--pid", "--fork", "--mount-proc"]
    argv = [*private, "sh", "-ec", f'{NODE} exec "$@"', "-", sys.executable, "-c", APPLY, json.dumps(routes)]

    done = subprocess.run(argv, cwd=tmp_path, capture_output=True, text=True, timeout=60)

    assert done.returncode == 0, done.stderr
    assert json.loads(done.stdout.splitlines()[-1]) == expected
