"""Our configuration under the real HAProxy and keepalived."""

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
# In networks of its own, with no way out. It stops the holder twice, and prints each heir that took the address.
_HAND_OVER = """
mount -t tmpfs tmpfs /run
ip link add switch up type bridge
for n in 1 2 3 4 5; do
  ip netns add $n
  ip link add port$n up master switch type veth peer eth0 netns $n
  ip -n $n link set eth0 up
  ip -n $n address add 192.0.2.$n/24 dev eth0
  nsenter --net=/run/netns/$n keepalived -nlP -f /$n.conf -p /run/$n.pid -r /run/$n.vrrp 2>&1 |
    sed -un "s/.*Entering MASTER STATE.*/$n/p" >> /run/holders &
done
until test -s /run/holders; do sleep 0.1; done
sleep 1.2
: > /run/holders
for round in 1 2; do
  kill $(cat /run/$(ip -all netns exec ip address | awk '/^netns/ {n=$2} /192.0.2.250/ {print n}').pid)
  sleep 1.2
done
cat /run/holders
"""


def test_a_haproxy_that_has_just_started_does_not_call_an_absent_api_server_ready(tmp_path):
    own = (ADDRESS, free_port())
    config = balancer_files.haproxy(f"{ADDRESS}:{free_port()}", dict.fromkeys(("cp1", "cp2", "cp3"), own), own)
    with System(tmp_path, None) as system:
        system.put("/haproxy.cfg", config)
        assert json.loads(system.run("python3", "-c", _WATCH)) == [503] * 10


def test_one_heir_at_a_time_takes_the_virtual_ip(tmp_path):
    """There is no systemctl here, so keepalived leaves out its check of HAProxy."""
    addresses = {number: f"192.0.2.{number}" for number in range(1, 6)}
    with System(tmp_path, None) as system:
        for number, own in addresses.items():
            peers = [other for other in addresses.values() if other != own]
            system.put(f"/{number}.conf", balancer_files.keepalived({"192.0.2.250": "eth0"}, own, peers, selinux=False))
        holders = system.run("unshare", "--net", "bash", "-ec", _HAND_OVER).split()
    assert len(holders) == len(set(holders)) == 2, holders
