"""No credential reaches output, journals, process lists or the fact cache, in a failed run or a good one."""

import base64
import re
from pathlib import Path

import pytest

from tests.e2e.harness import Lab, eventually

pytestmark = pytest.mark.full
SECRET_FILE = "swordfish-in-a-file"
JOINING = ("cp2", "w1")
# kubeadm gets them in a file that exists only while it runs, on a worker for a second or two.
CAPTURE = r"""
while sleep 0.05; do
    grep -shoP '"(token|tlsBootstrapToken|certificateKey)": "\K[^"]+' /run/ballast-*/kubeadm.yaml
done > /root/credentials
"""


def observe(run):
    """Returns the outcome, and the process lists that were seen."""
    processes = set()

    def sample():
        for entry in Path("/proc").glob("[0-9]*/cmdline"):
            try:
                processes.add(entry.read_text(errors="replace"))
            except OSError:
                continue
        return run.process.poll() is not None

    eventually(sample, 600, every=0.2)
    return run.wait(), "\n".join(processes)


def private_keys(lab):
    """A line from the middle of each, and the start of each as a kubeconfig or a base64 transfer would spell it."""
    found = set()
    for host in lab.hosts:
        files = lab.ssh(host, "cat /etc/kubernetes/pki/{,etcd/}*.key /var/lib/kubelet/pki/* 2>/dev/null; true")
        for pem in re.findall(r"-----BEGIN [A-Z ]*PRIVATE KEY-----.*?-----END", files, re.DOTALL):
            found |= {pem.splitlines()[1], base64.b64encode(pem.encode()[:120]).decode()}
        found.update(
            key[:160] for key in lab.ssh(host, "grep -hoP 'key-data: \\K.*' /etc/kubernetes/*.conf; true").split()
        )
    return found


def test_no_token_certificate_key_or_private_key_leaks(lab, tmp_path):
    lab.up(control_planes=2, workers=1, kubeconfig_dest=str(tmp_path / "admin.conf"))
    lab.set(files=[{"dest": "/etc/example.conf", "content": SECRET_FILE, "secret": True}])
    cached = Lab()
    cached.environment.update(ANSIBLE_CACHE_PLUGIN="jsonfile", ANSIBLE_CACHE_PLUGIN_CONNECTION=str(tmp_path / "facts"))
    # With the interpreter left to discovery, there is a fact to cache.
    options = ("cluster", "-vvv", "--diff", "-e", "ansible_python_interpreter=auto_silent")
    for host in JOINING:
        lab.ssh(host, "cat > capture.sh && systemd-run sh /root/capture.sh", stdin=CAPTURE)

    lab.set("w1", kubelet_extra_args={"no-such-flag": 1})
    failed, first_processes = observe(cached.start(*options))
    failed.failed("unknown flag: --no-such-flag")
    lab.set("w1", kubelet_extra_args=None)
    good, second_processes = observe(cached.start(*options))
    good.succeeded()

    credentials = {word for host in JOINING for word in lab.ssh(host, "cat /root/credentials").split()}
    keys = private_keys(lab)
    assert sorted(map(len, credentials)) == [23, 23, 64], "a token for each run, and one certificate key"
    assert len(keys) > 20
    places = {
        "output": failed.output + good.output,
        "processes": first_processes + second_processes,
        "facts": "".join(path.read_text() for path in (tmp_path / "facts").iterdir()),
        **{host: lab.ssh(host, "journalctl --all --output=verbose") for host in lab.hosts},
    }
    wanted = {*(each.rpartition(".")[2] for each in credentials), *keys, "PRIVATE KEY", SECRET_FILE}
    wanted.add(base64.b64encode(SECRET_FILE.encode()).decode())
    for place, text in places.items():
        assert text, place
        assert [secret for secret in wanted if secret in text] == [], place
