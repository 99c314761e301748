"""A node in a temporary folder, on which no command runs and no static pod is seen."""

import errno
import subprocess
import sys
import tempfile
from pathlib import Path

import pytest
from ansible_collections.ballast.kubeadm.plugins.module_utils._change import change
from ansible_collections.ballast.kubeadm.plugins.module_utils._host import reset, system
from ansible_collections.ballast.kubeadm.plugins.module_utils._kubelet import static_pods

_NODE_FOLDERS = ("/etc/", "/var/", "/run/", "/usr/local/libexec/")


class NothingToRender:
    def __init__(self, *_args, **_options):
        pass

    def render(self, _components):
        return {}

    patch_files = render


class Node:
    def __init__(self, root):
        self.root = root
        self.commands = []
        # Folders in which no new file can be made.
        self.full = set()

    def path(self, name):
        return str(self.root / name.lstrip("/"))

    def put(self, name, text):
        path = Path(self.path(name))
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(text)
        return path

    def files(self):
        return {f"/{path.relative_to(self.root)}": path.read_text() for path in self.root.rglob("*") if path.is_file()}


@pytest.fixture
def node(tmp_path, monkeypatch):
    node = Node(tmp_path)
    package = reset.__name__.partition("._host")[0]
    for module in [module for name, module in sys.modules.items() if name.startswith(package)]:
        for name, value in list(vars(module).items()):
            if name.lstrip("_").isupper() and isinstance(value, str) and value.startswith(_NODE_FOLDERS):
                monkeypatch.setattr(module, name, node.path(value))

    def attempt(*argv, **_options):
        node.commands.append(argv)
        return subprocess.CompletedProcess(argv, 0, "", "")

    def make_file(dir, real=tempfile.mkstemp, **options):
        if dir in node.full:
            raise OSError(errno.ENOSPC, "No space left on device")
        return real(dir=dir, **options)

    monkeypatch.setattr(system, "attempt", attempt)
    monkeypatch.setattr(system, "which", lambda _program: None)
    monkeypatch.setattr(tempfile, "mkstemp", make_file)
    monkeypatch.setattr(static_pods, "running", dict)
    monkeypatch.setattr(change, "Renderer", NothingToRender)
    return node
