"""A Debian system in a folder, with the real apt, dnf and balancers, and repositories for it on loopback."""

import json
import shlex
import shutil
import subprocess
import time
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from threading import Thread

import ansible

from lab import cache, debian, needs
from lab.shell import CONTAINED, run, write
from lab.state import CHECKOUT

PACKAGES = "python3,apt-utils,dnf,dnf-plugins-core,rpm,createrepo-c,gpg,gpg-agent,gnupg1,haproxy,keepalived,iproute2"
DAY = 86400
_ENTER = """
mount -t overlay overlay -o lowerdir="$1",upperdir="$2/upper",workdir="$2/work" "$2/root"
cd "$2/root" && mkdir -p www py/ansible py/ballast/plugins
mount --bind "$2/www" www && mount --bind -o ro "$3" py/ansible && mount --bind -o ro "$4" py/ballast/plugins
mount --rbind /dev dev && mount -t proc proc proc
shift 4 && exec env -i PATH=/usr/sbin:/usr/bin HOME=/root chroot . "$@"
"""
_CALL = """
import json, sys
sys.path.insert(0, "/py")
from ballast.plugins.module_utils._base.errors import BallastError
from ballast.plugins.module_utils._base.versions import Version
from ballast.plugins.module_utils._provisioning import prepare
from ballast.plugins.module_utils._packages import packages, software
try:
    print(json.dumps(eval(sys.argv[1]), default=vars))
except BallastError as error:
    print(json.dumps({"error": str(error)}))
"""
_SPEC = """
Name: {name}
Version: {version}
Release: 1
Summary: A test's
License: GPL
AutoReqProv: no
%description
%install
install -D /tmp/{name} %buildroot/usr/bin/{name}
%files
/usr/bin/{name}
"""


def _base():
    def build(out):
        needs.programs()
        options = ("--mode=root", "--variant=minbase", f"--include={PACKAGES}", f"--keyring={debian.KEYRING}")
        run(*CONTAINED, "mmdebstrap", *options, "--dpkgopt=force-unsafe-io", debian.SUITE, out, debian.archive())
        write(out / "etc/apt/sources.list", "")

    return cache.folder(f"package-tools-{cache.key(debian.SUITE, PACKAGES)}", "building a system with dnf", build)


class Quiet(SimpleHTTPRequestHandler):
    def log_message(self, *_words):
        pass


class System:
    """`www` is what the mirror serves."""

    def __init__(self, folder, www):
        self._folder = folder
        for name in ("upper", "work", "root"):
            (folder / name).mkdir()
        self.www = shutil.copytree(www, folder / "www") if www else folder / "www"
        self.www.mkdir(exist_ok=True)

    def __enter__(self):
        self._server = ThreadingHTTPServer(("127.0.0.1", 0), partial(Quiet, directory=self.www))
        self.url = f"http://127.0.0.1:{self._server.server_port}"
        Thread(target=self._server.serve_forever, args=[0.01]).start()
        return self

    def __exit__(self, *_failure):
        self._server.shutdown()
        self._server.server_close()

    def put(self, path, text, mode=0o644):
        write(self._folder / "upper" / path.lstrip("/"), text, mode)

    def attempt(self, *argv):
        mounts = (_base(), self._folder, Path(ansible.__file__).parent, CHECKOUT / "plugins")
        command = [*CONTAINED, "sh", "-ec", _ENTER, "-", *mounts, *argv]
        return subprocess.run(command, input="", capture_output=True, text=True, timeout=120)

    def run(self, *argv):
        result = self.attempt(*argv)
        assert result.returncode == 0, result.stdout + result.stderr
        return result.stdout.strip()

    def sh(self, script):
        return self.run("bash", "-ec", script)

    def call(self, expression, python="python3", prefix=""):
        """Evaluates it with the collection's code. A BallastError comes back as `error`."""
        return json.loads(self.sh(f"{prefix} {python} -B -c {shlex.quote(_CALL)} {shlex.quote(expression)}"))


def publish(system, versions):
    """Debs and rpms whose programs only print their version, and one key in four copies, in `www/keys`."""
    gpg = f"gpg --batch --armor --faked-system-time {int(time.time()) - 100 * DAY}!"
    system.sh(f"{gpg} --passphrase '' --quick-generate-key a@example.invalid rsa2048 sign 0")
    fingerprint = system.sh("gpg --list-keys --with-colons | grep ^fpr").split(":")[9]
    for version in versions:
        _publish_release(system, version)
    system.sh("mkdir /www/keys && gpg --armor --export-secret-keys > /www/keys/secret")
    for age, name, lifetime in ((90, "expired", "30d"), (80, "ending", "90d"), (70, "extended", "2y")):
        then = f"gpg --batch --faked-system-time {int(time.time()) - age * DAY}!"
        system.sh(f"{then} --quick-set-expire {fingerprint} {lifetime}; gpg --armor --export > /www/keys/{name}")
    other = "gpg --batch --armor --homedir /tmp"
    system.sh(f"{other} --passphrase '' --quick-generate-key b@example.invalid; {other} --export > /www/keys/other")
    for folder in system.www.glob("core:/stable:/*"):
        use_key(system, folder.name, "extended")


def use_key(system, series, name):
    for place in ("deb/Release.key", "rpm/repodata/repomd.xml.key"):
        write(system.www / "core:/stable:" / series / place, (system.www / "keys" / name).read_text())


def _publish_release(system, version):
    top = f"/www/core:/stable:/v{version.rpartition('.')[0]}"
    lines = [f"mkdir -p {top}/deb {top}/rpm"]
    for name in ("kubeadm", "kubelet", "kubectl"):
        control = f"Package: {name}\nVersion: {version}-1.1\nArchitecture: all\nMaintainer: a\nDescription: a\n"
        system.put(f"/tmp/{name}", f"#!/bin/sh\necho v{version}\n", 0o755)
        system.put(f"/tmp/{name}.deb/DEBIAN/control", control)
        system.put(f"/tmp/{name}.deb/DEBIAN/postinst", f"#!/bin/sh\nenv > /var/lib/{name}.env\n", 0o755)
        system.put(f"/tmp/{name}.spec", _SPEC.format(name=name, version=version))
        lines += [
            f"install -D /tmp/{name} /tmp/{name}.deb/usr/bin/{name}; dpkg-deb --build /tmp/{name}.deb {top}/deb",
            f"for arch in $(uname -m) s390x; do rpmbuild -bb -D '_rpmdir {top}/rpm' -D '__os_install_post %nil' "
            f"--target $arch /tmp/{name}.spec; done",
        ]
    lines += [
        f"cd {top}/deb; apt-ftparchive packages . > Packages; apt-ftparchive release . > Release",
        "gpg --batch --output InRelease --clearsign Release",
        "cd ../rpm; rpmsign --addsign -D '_gpg_name a@example.invalid' */*.rpm; createrepo_c .",
    ]
    system.sh("\n".join(lines))
