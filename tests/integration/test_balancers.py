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
# Runs Python in a network that has only a loopback.
_ON_LOOPBACK = ("unshare", "--net", "sh", "-ec", 'ip link set lo up && exec python3 -B -c "$0"')
# Prints the answers on the endpoint and on the old port, before and after a reload.
_TAKE_OVER = f"""
import http.client, http.server, json, os, shutil, signal, subprocess, threading, time
server = http.server.ThreadingHTTPServer(("{ADDRESS}", 6443), http.server.SimpleHTTPRequestHandler)
threading.Thread(target=server.serve_forever, daemon=True).start()
def answer(port, tries):
    for _ in range(tries):
        connection = http.client.HTTPConnection("127.0.0.1", port, timeout=5)
        try:
            connection.request("GET", "/")
            return connection.getresponse().status
        except OSError:
            time.sleep(0.05)
shutil.copy("/before.cfg", "/haproxy.cfg")
master = subprocess.Popen(["haproxy", "-W", "-f", "/haproxy.cfg"], stdout=subprocess.DEVNULL)
before = [answer(7443, 200), answer(6443, 10)]
shutil.copy("/after.cfg", "/haproxy.cfg")
master.send_signal(signal.SIGUSR2)
old = answer(6443, 200)
print(json.dumps([before, [answer(7443, 1), old]]))
master.terminate()
"""
# A loopback answers neither protocol by itself, so threads answer for the addresses that end in 9.
_ASK = """
import json, socket, struct, subprocess, sys, threading
sys.path.insert(0, "/py")
from ballast.plugins.module_utils._balancer import neighbours
subprocess.run("ip link set lo multicast on; ip -6 route add local ff00::/8 dev lo table local; "
               "ip address add fd00::1/64 dev lo", shell=True, check=True)
OWN, OTHER = bytes.fromhex("020000000001"), bytes.fromhex("020000000009")
arp = socket.socket(socket.AF_PACKET, socket.SOCK_DGRAM)
arp.bind(("lo", 0x0806))
icmp = socket.socket(socket.AF_INET6, socket.SOCK_RAW, socket.IPPROTO_ICMPV6)
group = socket.inet_pton(socket.AF_INET6, "ff02::1:ff00:9") + struct.pack("I", 1)
icmp.setsockopt(socket.IPPROTO_IPV6, socket.IPV6_JOIN_GROUP, group)
icmp.setsockopt(socket.IPPROTO_IPV6, socket.IPV6_RECVHOPLIMIT, 1)
def answer_arp():
    while packet := arp.recv(99):
        if packet == bytes.fromhex("0001 0800 06 04 0001 020000000001 7f000001 000000000000 7f000009"):
            arp.sendto(packet[:7] + bytes([2]) + OTHER + packet[24:] + packet[8:18], ("lo", 0x0806, 0, 0, OWN))
def answer_icmp():
    while True:
        packet, ((_level, _kind, hops),), _flags, sender = icmp.recvmsg(99, 99)
        if (packet[0], packet[23:], *struct.unpack("i", hops)) == (135, bytes([9, 1, 1]) + OWN, 255):
            icmp.sendto(bytes([136, 0, 0, 0, 0x60, 0, 0, 0]) + packet[8:24] + bytes([2, 1]) + OTHER, sender)
for answer in (answer_arp, answer_icmp):
    threading.Thread(target=answer, daemon=True).start()
found = {}
for cidr, start in (("127.0.0.1/8", "127.0.0."), ("fd00::1/64", "fd00::")):
    found.update(neighbours.ask(neighbours.Link("lo", OWN.hex(":"), cidr), [start + "8", start + "9"]))
print(json.dumps(found, default=sorted))
"""
# In networks of its own, with no way out. It prints the holder, stops two in turn, and prints each heir.
# Each has a /run of its own, since keepalived ends if another has one of its pid files locked.
_HAND_OVER = r"""
await() {
  timeout 20 sh -c "until test \$(grep -c $1 /run/states) -ge $2; do sleep 0.1; done" || { tail /run/states; false; }
}
holder() { ip -all netns exec ip address | awk '/^netns/ {n=$2} /192.0.2.250/ {print n}'; }
mount -t tmpfs tmpfs /run
touch /run/states
ip link add switch up type bridge
for n in 1 2 3 4 5; do
  ip netns add $n
  ip link add port$n up master switch type veth peer eth0 netns $n
  ip -n $n link set eth0 up
  ip -n $n address add 192.0.2.$n/24 dev eth0
  start="mount -t tmpfs tmpfs /run && keepalived -nlP -f /$n.conf -p /$n.pid"
  nsenter --net=/run/netns/$n unshare --mount sh -c "$start" 2>&1 |
    sed -unE "s/.*Entering (BACKUP|MASTER) STATE.*/\1 $n/p" >> /run/states &
done
await BACKUP 5
await MASTER 1
sleep 1.2
holder
: > /run/states
for round in 1 2; do
  kill $(cat /$(holder).pid)
  await MASTER $round
  sleep 1  # for a rival to show itself
done
sed -n 's/MASTER //p' /run/states
"""


def test_a_haproxy_that_has_just_started_does_not_call_an_absent_api_server_ready(tmp_path):
    own = (ADDRESS, free_port())
    config = balancer_files.haproxy(f"{ADDRESS}:{free_port()}", dict.fromkeys(("cp1", "cp2", "cp3"), own), own)
    with System(tmp_path, None) as system:
        system.put("/haproxy.cfg", config)
        assert json.loads(system.run("python3", "-c", _WATCH)) == [503] * 10


def test_haproxy_takes_an_old_port_on_a_reload_and_reaches_the_api_without_a_signal(tmp_path):
    servers = {"cp1": (ADDRESS, 6443)}
    with System(tmp_path, None) as system:
        for name, bind in (("before", "127.0.0.1:7443"), ("after", "127.0.0.1:7443,127.0.0.1:6443")):
            system.put(f"/{name}.cfg", balancer_files.haproxy(bind, servers, None))
        assert json.loads(system.run(*_ON_LOOPBACK, _TAKE_OVER)) == [[200, None], [200, 200]]


def test_only_the_packages_untouched_configuration_is_nobodys(tmp_path):
    foreign = (
        "[found.foreign for found in "
        "__import__('ballast.plugins.module_utils._balancer.balancer', fromlist=['observe']).observe().values()]"
    )
    with System(tmp_path, None) as system:
        assert system.call(foreign) == [False, False]
        system.sh(
            "echo '    maxconn 5' >> /etc/haproxy/haproxy.cfg; echo 'include a' > /etc/keepalived/keepalived.conf"
        )
        assert system.call(foreign) == [True, True]


def test_the_questions_and_answers_of_arp_and_neighbour_discovery_pass_through_real_sockets(tmp_path):
    with System(tmp_path, None) as system:
        assert json.loads(system.run(*_ON_LOOPBACK, _ASK)) == {
            "127.0.0.8": [],
            "127.0.0.9": ["02:00:00:00:00:09"],
            "fd00::8": [],
            "fd00::9": ["02:00:00:00:00:09"],
        }


def test_one_heir_at_a_time_takes_the_virtual_ip(tmp_path):
    """There is no systemctl here, so keepalived leaves out its check of HAProxy."""
    addresses = {number: f"192.0.2.{number}" for number in range(1, 6)}
    with System(tmp_path, None) as system:
        for number, own in addresses.items():
            peers = [other for other in addresses.values() if other != own]
            system.put(f"/{number}.conf", balancer_files.keepalived({"192.0.2.250": "eth0"}, own, peers, selinux=False))
        first, *heirs = map(int, system.run("unshare", "--net", "bash", "-ec", _HAND_OVER).split())
    assert heirs == [number for number in addresses if number != first][:2]
