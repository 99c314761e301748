"""What a configuration means to one containerd program, which is asked with `config dump`."""

from __future__ import annotations

import os
import re
from collections.abc import Sequence

from .._base import layout
from .._base.errors import BallastError
from .._base.text import listing
from .._base.trees import Path, Tree, as_list, dig, nest
from .._config.merge import merge_patch
from .._config.toml import dump_toml
from .._host import system
from .._kubeadm.kubeadm import private_dir
from . import names

RUNC_TYPES = ("io.containerd.runc.v2", "io.containerd.runc.v1")
_KEY = r"""(?:"(?:[^"\\]|\\.)*"|'[^']*'|[\w-]+)"""
_LINE = re.compile(rf"\s*(?:\[+(?P<table>.*?)\]+|(?P<key>{_KEY}) = (?P<value>.*))\s*")
_HANDLERS = (*names.RUNTIME, "containerd", "runtimes")
# The shim takes these too, though no default names them.
_MORE_OPTIONS = ("nopivotroot", "taskapiaddress", "taskapiversion")


def _settings(program: str, *arguments: str) -> dict[Path, str]:
    """Read what containerd prints. Python 3.9 reads no TOML, but this has one setting on each line."""
    result = system.attempt(program, *arguments, timeout=30)
    if result.returncode:
        raise BallastError(system.tail(result.stderr, 3))
    found: dict[Path, str] = {}
    table: Path = ()
    for line in filter(None, map(_LINE.fullmatch, result.stdout.splitlines())):
        if line["table"]:
            table = tuple(key.strip("'\"") for key in re.findall(_KEY, line["table"]))
        else:
            found[(*table, line["key"].strip("'\""))] = line["value"].strip("'\"")
    return found


def of(program: str, config: Tree) -> dict[Path, str]:
    """Return every setting that would be in force, as text. Raises if containerd rejects the configuration."""
    home = os.path.dirname(layout.CONTAINERD_CONFIG)
    imports = [os.path.join(home, str(name)) for name in as_list(config.get("imports"))]
    with private_dir() as folder:
        path = f"{folder}/config.toml"
        system.write(path, dump_toml({**config, "imports": imports} if imports else config), 0o600)
        found = _settings(program, f"--config={path}", "config", "dump")
    return {**found, ("imports",): ""}  # containerd 1 lists the file itself


def ignored(program: str, config: Tree, keys: Sequence[Sequence[str]]) -> list[Path]:
    """List those of the keys that would have no effect."""
    found = of(program, config)
    defaults = _settings(program, "config", "default") if keys else {}
    version = int(found.get(("version",), 2))
    runc_options = (*_HANDLERS, "runc", "options")
    options = {path[-1].lower() for path in defaults if names.path_in(3, path)[:-1] == runc_options}

    def is_ignored(key: Path) -> bool:
        path = names.path_in(version, key)
        is_printed = any(each[: len(path)] == path for each in found)
        # containerd prints these two kinds back without reading them.
        if is_printed and path[0] == "plugins" and not _is_plugin(program, path[:2], defaults):
            return True
        if names.path_in(3, key)[:4] == _HANDLERS and key[5:6] == ("options",):
            is_runc = dig(config, *key[:5], "runtime_type") in RUNC_TYPES
            return is_runc and key[-1].lower() not in (*options, *_MORE_OPTIONS)
        return not is_printed and of(program, merge_patch(config, nest([(key, None)]))) == found

    return [key for key in map(tuple, keys) if is_ignored(key)]


def _is_plugin(program: str, plugin: Path, defaults: dict[Path, str]) -> bool:
    """Say whether the program has this plugin. One whose defaults are all empty has only a heading."""
    if any(path[:2] == plugin for path in defaults):
        return True
    text = system.attempt(program, "config", "default", timeout=30).stdout
    return bool(re.search(rf"""\[plugins\.["']{re.escape(plugin[-1])}["']\]""", text))


def objection(program: str, config: Tree, keys: Sequence[Sequence[str]]) -> str:
    """Say why this program must not get the configuration. `keys` are those that the inventory sets."""
    try:
        unused = ignored(program, config, keys)
    except BallastError as error:
        return (
            f"containerd rejects the new {layout.CONTAINERD_CONFIG}, so the old one stays. Correct that file or "
            f"kubeadm_containerd_configuration. It says:\n{error}"
        )
    if not unused:
        return ""
    return (
        f"containerd would ignore {listing('.'.join(key) for key in unused)} of kubeadm_containerd_configuration. "
        "Correct or delete that. `containerd config default` prints the names that a version knows."
    )


def handlers(program: str) -> tuple[dict[str, dict[str, str]], str]:
    """Return what starts each runtime handler of the file in place, and the default one's name."""
    printed = _settings(program, f"--config={layout.CONTAINERD_CONFIG}", "config", "dump")
    found = {names.path_in(3, path): value for path, value in printed.items()}
    described: dict[str, dict[str, str]] = {}
    for path, value in found.items():
        is_telling = path[5:6] in (("runtime_type",), ("runtime_path",), ("options",))
        if path[:4] == _HANDLERS and is_telling and value not in ("", "0", "false"):
            described.setdefault(path[4], {})[path[-1]] = value
    return described, found.get((*names.RUNTIME, "containerd", "default_runtime_name"), "")
