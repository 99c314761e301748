"""Keeps the code for hosts inside one folder. The tests may run as root, beside a real cluster."""

import os
import sys
from contextlib import contextmanager
from functools import cache
from importlib import import_module
from pathlib import Path
from types import CodeType, FunctionType

import pytest
from ansible_collections.ballast.kubeadm.plugins import module_utils

_HOST_FOLDERS = ("/etc/", "/var/", "/run/", "/opt/", "/usr/", "/proc/", "/sys/", "/boot/", "/root/.kube/")
_UNREADABLE = ("/var/", "/run/", "/proc/", "/sys/", "/etc/kubernetes/", "/etc/containerd/", "/etc/fstab/")
_PROCESS_EVENTS = {"subprocess.Popen", "ctypes.dlopen"} | {
    f"os.{name}" for name in ("system", "exec", "fork", "posix_spawn", "kill", "killpg")
}
# For each audit event that changes a file: where its arguments hold a path, and the folder that this is relative to.
_WRITE_EVENTS = {
    "os.rename": ((0, 2), (1, 3)),
    "os.link": ((0, 2), (1, 3)),
    "os.symlink": ((1, 2),),
    "os.remove": ((0, 1),),
    "os.rmdir": ((0, 1),),
    "os.mkdir": ((0, 2),),
    "os.chmod": ((0, 2),),
    "os.chown": ((0, 3),),
    "os.utime": ((0, 3),),
    "os.truncate": ((0, None),),
}
_NETWORK_EVENTS = {"socket.connect", "socket.bind", "socket.getaddrinfo"}
_WATCHED = {"open", "os.listdir", "os.scandir", *_PROCESS_EVENTS, *_WRITE_EVENTS, *_NETWORK_EVENTS}
_guards = []


def _moved(value, root):
    if isinstance(value, str):
        return root + value if f"{value}/".startswith(_HOST_FOLDERS) else value
    if isinstance(value, CodeType):
        return value.replace(co_consts=_moved(value.co_consts, root))
    if type(value) in (tuple, list):
        return type(value)(_moved(each, root) for each in value)
    if type(value) is dict:
        return {_moved(key, root): _moved(each, root) for key, each in value.items()}
    return value


def _places(owner, module):
    for name, value in vars(owner).items():
        inner = getattr(value, "__wrapped__", None) or getattr(value, "fget", value)
        if getattr(inner, "__module__", None) == module and isinstance(inner, FunctionType):
            yield from ((inner, part) for part in ("__code__", "__defaults__", "__kwdefaults__"))
        elif getattr(value, "__module__", None) == module and isinstance(value, type):
            yield from _places(value, module)
        elif not name.startswith("__"):
            yield owner, name


@cache
def _literal_paths():
    """Every constant, default and function body in module_utils that spells out a path of the host."""
    top = Path(module_utils.__path__[0])
    names = (".".join(path.relative_to(top).with_suffix("").parts) for path in sorted(top.glob("*/*.py")))
    modules = [import_module(f"{module_utils.__name__}.{name}") for name in names]
    places = [place for module in modules for place in _places(module, module.__name__)]
    return [place for place in places if _moved(getattr(*place), "/root") != getattr(*place)]


def move_paths(monkeypatch, root):
    for owner, name in _literal_paths():
        monkeypatch.setattr(owner, name, _moved(getattr(owner, name), root))


class Guard:
    """Fails the test before it starts or signals a process, writes elsewhere, or calls a server that is not its own."""

    def __init__(self, root, before_write):
        self._inside = f"{root}/"
        self._before_write = before_write
        self.ports = set()

    def check(self, event, arguments):
        if event in _PROCESS_EVENTS:
            pytest.fail(f"Not in a test: {event} {arguments[:2]}")
        elif event in _NETWORK_EVENTS:
            self._check_address(event, arguments[:2] if event == "socket.getaddrinfo" else arguments[1])
        elif event in _WRITE_EVENTS:
            self._check_write(event, [(arguments[at], base and arguments[base]) for at, base in _WRITE_EVENTS[event]])
        elif event == "open" and arguments[2] & (os.O_WRONLY | os.O_RDWR | os.O_CREAT):
            self._check_write(event, [(arguments[0], None)])
        elif f"{arguments[0]}/".startswith(_UNREADABLE) and not f"{arguments[0]}/".startswith(self._inside):
            pytest.fail(f"Not in a test: reading {arguments[0]}")

    def _check_address(self, event, address):
        if isinstance(address, str):
            allowed = address.startswith(self._inside)
        else:
            allowed = address[0] == "127.0.0.1" and (event == "socket.bind" or address[1] in self.ports)
        if not allowed:
            pytest.fail(f"Not in a test: {event} {address}")

    def _check_write(self, event, targets):
        paths = [
            os.path.abspath(path if base in (None, -1) else os.path.join(os.readlink(f"/proc/self/fd/{base}"), path))
            for path, base in targets
            if not isinstance(path, int)  # a descriptor was checked when it was opened
        ]
        for path in paths:
            if not f"{path}/".startswith(self._inside):
                pytest.fail(f"Not in a test: {event} {path}")
        if paths and not (event == "os.mkdir" and os.path.isdir(paths[0])):
            self._before_write(event, paths[-1])


@cache
def _listen():
    """An audit hook cannot be removed, so there is one for all tests."""

    def hook(event, arguments):
        if _guards and event in _WATCHED:
            _guards[-1].check(event, arguments)

    sys.addaudithook(hook)


@contextmanager
def guarded(root, before_write):
    _listen()
    _guards.append(Guard(root, before_write))
    try:
        yield _guards[-1]
    finally:
        _guards.pop()
