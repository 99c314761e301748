"""Fetching charts with the real helm, from an HTTPS repository and a registry that each want a login."""

import base64
import ipaddress
import json
import socket
import ssl
import subprocess
import threading
from contextlib import contextmanager
from datetime import datetime
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from types import SimpleNamespace
from urllib.parse import urlsplit

import pytest
from ansible_collections.ballast.kubeadm.plugins.module_utils._addons import chart_sources
from ansible_collections.ballast.kubeadm.plugins.module_utils._base.errors import BallastError
from ansible_collections.ballast.kubeadm.plugins.module_utils._base.waiting import wait_until
from ansible_collections.ballast.kubeadm.plugins.module_utils._host import proxy, system
from ansible_collections.ballast.kubeadm.plugins.plugin_utils._intent.charts import read_charts
from ansible_collections.ballast.kubeadm.plugins.plugin_utils._intent.proxy import Proxy
from ansible_collections.ballast.kubeadm.plugins.plugin_utils._intent.variables import Variables
from cryptography import x509
from cryptography.hazmat.primitives import hashes, serialization
from cryptography.hazmat.primitives.asymmetric import ec

from lab import binaries, debian
from tests import charts
from tests.integration.control_plane import free_port

LOGIN = {"username": "reader", "password": 's3cret: "p@ss/w0rd"'}
# Of that password.
BCRYPT = "$2b$04$abcdefghijklmnopqrstuuPP36LNiZLm/OIPtYbsd/H.XsABf2FeS"
BASIC = base64.b64encode("{username}:{password}".format(**LOGIN).encode()).decode()
ARCHIVE = charts.archive()
SOURCES = ["repository", "registry", "registry as repo"]


def certificate(folder):
    key, name = ec.generate_private_key(ec.SECP256R1()), x509.Name.from_rfc4514_string("CN=charts")
    made = x509.CertificateBuilder(name, name, key.public_key(), 1, datetime(2020, 1, 1), datetime(2099, 1, 1))
    names = x509.SubjectAlternativeName([x509.IPAddress(ipaddress.ip_address("127.0.0.1"))])
    pem = serialization.Encoding.PEM
    (folder / "tls.crt").write_bytes(made.add_extension(names, False).sign(key, hashes.SHA256()).public_bytes(pem))
    (folder / "tls.key").write_bytes(
        key.private_bytes(pem, serialization.PrivateFormat.PKCS8, serialization.NoEncryption())
    )
    return str(folder / "tls.crt"), str(folder / "tls.key")


class Repository(SimpleHTTPRequestHandler):
    """It also answers as a proxy."""

    def do_GET(self):
        self.path = urlsplit(self.path).path
        given = self.headers.get("Authorization", "")
        if given == f"Basic {BASIC}":
            return super().do_GET()
        return self.send_error(401, f"Unauthorized {base64.b64decode(given.removeprefix('Basic ')).decode()}")

    def log_message(self, *_words):
        pass


@contextmanager
def serving(folder, pair=None):
    with ThreadingHTTPServer(("127.0.0.1", 0), partial(Repository, directory=folder)) as server:
        if pair:
            context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
            context.load_cert_chain(*pair)
            server.socket = context.wrap_socket(server.socket, server_side=True)
        threading.Thread(target=server.serve_forever, args=(0.05,)).start()
        try:
            yield f"127.0.0.1:{server.server_port}"
        finally:
            server.shutdown()


@contextmanager
def registry(folder, pair):
    port = free_port()
    (folder / "htpasswd").write_text(f"reader:{BCRYPT}\n")
    settings = {
        "version": 0.1,
        "http": {"addr": f"127.0.0.1:{port}", "tls": {"certificate": pair[0], "key": pair[1]}},
        "auth": {"htpasswd": {"realm": "charts", "path": str(folder / "htpasswd")}},
        "storage": {"filesystem": {"rootdirectory": str(folder / "registry")}},
    }
    (folder / "registry.yml").write_text(json.dumps(settings))

    def listens():
        with socket.socket() as client:
            return client.connect_ex(("127.0.0.1", port)) == 0

    command = [*debian.launcher(), debian.unpacked() / "usr/bin/docker-registry", "serve", folder / "registry.yml"]
    with subprocess.Popen(command, env={}, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL) as process:
        try:
            assert wait_until(listens, 30)
            yield f"127.0.0.1:{port}"
        finally:
            process.kill()


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    folder = tmp_path_factory.mktemp("sources")
    packed = next(binaries.helm().glob("*.tar.gz"))
    subprocess.run(["tar", "-xf", packed, "-C", folder, "--strip-components=1"], check=True)
    helm, pair, www = str(folder / "helm"), certificate(folder), folder / "www"
    www.mkdir()
    (www / "example-1.0.0.tgz").write_bytes(ARCHIVE)
    subprocess.run([helm, "repo", "index", www], check=True)
    with serving(www, pair) as repository, registry(folder, pair) as host:
        (folder / "login.json").write_text(json.dumps({"auths": {host: {"auth": BASIC}}}))
        push = [helm, "push", www / "example-1.0.0.tgz", f"oci://{host}/charts", f"--ca-file={pair[0]}"]
        subprocess.run(push, env={"HOME": str(folder), "HELM_REGISTRY_CONFIG": str(folder / "login.json")}, check=True)
        sources = {
            "repository": {"chart": "example", "repo": f"https://{repository}"},
            "registry": {"chart": f"oci://{host}/charts/example"},
            "registry as repo": {"chart": "example", "repo": f"oci://{host}/charts/"},
        }
        yield SimpleNamespace(helm=helm, ca=pair[0], sources=sources, www=www)


@pytest.fixture
def fetch(site, tmp_path, monkeypatch):
    """Returns the archive. However that ends, no command line and no remaining file may have held the login."""
    commands, real = [], system.attempt
    monkeypatch.setattr(system, "attempt", lambda *argv, **more: commands.append(argv) or real(*argv, **more))
    monkeypatch.setattr(proxy.os, "environ", {"HOME": str(tmp_path)})

    def run(source, **more):
        variables = Variables({"kubeadm_charts": [{"name": "a", "version": "1.0.0", **source, **more}]})
        found = read_charts(variables, lambda name, _where: Path(name).read_bytes())
        assert variables.problems == []
        return Path(chart_sources.fetch(found[0], site.helm, str(tmp_path))).read_bytes()

    yield run
    assert commands and not any(word in str(commands) for word in ("reader", "s3cret", BASIC))
    assert {path.name for path in tmp_path.rglob("*") if path.is_file()} <= {"example-1.0.0.tgz"}


@pytest.mark.parametrize("kind", SOURCES)
def test_a_chart_comes_with_a_login_and_a_private_ca(site, fetch, kind):
    ca = site.ca if kind == "registry" else "\ufeff" + Path(site.ca).read_text().replace("\n", "\r\n")
    assert fetch(site.sources[kind], **LOGIN, ca=ca) == ARCHIVE


@pytest.mark.parametrize("kind", SOURCES[:2])
def test_a_failure_says_what_the_entry_lacks_and_never_the_password(site, fetch, kind):
    for given, advice in (
        (LOGIN, "the `ca`"),
        ({"ca": site.ca}, "a `username` and `password`"),
        ({**LOGIN, "ca": site.ca, "password": "s3cret-but-wrong"}, "a `username` and `password`"),
        ({**LOGIN, "ca": site.ca, "version": "9.9.9"}, "Check its chart, version and repo"),
    ):
        with pytest.raises(BallastError, match="release default/a") as failure:
            fetch(site.sources[kind], **given)
        assert advice in str(failure.value) and "s3cret" not in str(failure.value)


def test_the_hosts_proxy_applies(site, fetch):
    """Go sends 127.0.0.1 past every proxy. 0.0.0.0 is this machine too, and nothing listens on that port."""
    with serving(site.www) as address:
        proxy.use(Proxy(http=f"http://{address}").module_option)
        assert fetch({"chart": "example", "repo": f"http://0.0.0.0:{free_port()}"}, **LOGIN) == ARCHIVE
