"""containerd's configuration. Whatever the inventory does not set is left as found."""

from __future__ import annotations

import tomllib
from collections.abc import Collection, Iterable
from dataclasses import dataclass
from functools import lru_cache
from typing import Any

from ....module_utils._base import layout
from ....module_utils._base.errors import BallastError
from ....module_utils._base.trees import Path, Tree, as_list, dig, flatten, nest
from ....module_utils._base.versions import Version
from ....module_utils._config.comparison import changed_fields
from ....module_utils._config.merge import merge_patch
from ....module_utils._runtime import names
from ....module_utils._runtime.meaning import RUNC_TYPES
from ..._intent.host import HostIntent
from ..._model.facts import Facts
from . import registries

_CNI_DIR = "/opt/cni/bin"
# Debian's and Fedora's packages look for plugins where no CNI puts them.
_DISTRIBUTION_CNI_DIRS = ("/usr/lib/cni", "/usr/libexec/cni")
_DRIVER = ("options", "SystemdCgroup")
_SINCE_BIN_DIRS = Version(2, 1, 0)


@dataclass(frozen=True)
class Schema:
    """Where the settings are in a file of one version."""

    version: int

    def at(self, *old_name: str) -> Path:
        return names.path_in(self.version, (*names.OLD, *old_name))

    def handler(self, *path: str) -> Path:
        return self.at("containerd", "runtimes", *path)


def current_text(facts: Facts) -> str:
    return facts.containerd.config if facts.containerd else facts.runtime.early_config


def current_config(facts: Facts) -> Tree:
    """Return the host's settings. Hosts with the same file get one object, which they must not change."""
    return _parsed(current_text(facts))


@lru_cache
def _parsed(text: str) -> Tree:
    try:
        return tomllib.loads(text.removeprefix("\ufeff"))
    except tomllib.TOMLDecodeError as error:
        raise BallastError(f"{layout.CONTAINERD_CONFIG} is not valid TOML ({error}). Correct or delete it.") from None


def schema_of(config: Tree) -> Schema:
    version = config.get("version")
    return Schema(max(version, 2) if isinstance(version, int) else 2)


def found_version(facts: Facts) -> Version | None:
    return Version.parse(facts.containerd.version) if facts.containerd else None


def coming_version(intent: HostIntent, facts: Facts) -> Version | None:
    """Return the containerd that will run. None if a package is still to bring it."""
    return (intent.prepare and intent.containerd_version) or found_version(facts)


def _coming_schema(intent: HostIntent, facts: Facts, current: Tree) -> Schema:
    """Keep the file's version, for the way back. It goes down only with containerd."""
    coming, found = coming_version(intent, facts), found_version(facts)
    if "version" in intent.containerd:
        return schema_of(intent.containerd)
    if coming and found and coming < found:
        return Schema(min(schema_of(current).version, 2 if coming.major < 2 else 3 if coming[:2] < (2, 3) else 4))
    return schema_of(current)


def _with_one_cni_dir(fields: dict[Path, Any], schema: Schema, coming: Version | None) -> dict[Path, Any]:
    """Turn `bin_dirs` with one entry into `bin_dir`, for a containerd that may know only that."""
    several, one = schema.at("cni", "bin_dirs"), schema.at("cni", "bin_dir")
    if (coming and coming >= _SINCE_BIN_DIRS) or len(as_list(fields.get(several))) != 1:
        return fields
    return {**{path: value for path, value in fields.items() if path != several}, one: as_list(fields[several])[0]}


def settings(intent: HostIntent, facts: Facts) -> dict[Path, Any]:
    """Return kubeadm_containerd_configuration under the names of this host's file."""
    if not intent.containerd:
        return {}
    current, coming = current_config(facts), coming_version(intent, facts)
    schema = _coming_schema(intent, facts, current)
    found = flatten(names.translated(intent.containerd, schema.version))
    for path in flatten(intent.containerd) if coming and coming.major >= 2 and schema.version == 2 else ():
        # containerd 2 takes a plain setting under its new name too, so one that is written so need not move.
        usual = names.path_in(2, path)
        if len(path) == 3 and usual in found and dig(current, *path) is not None and dig(current, *usual) is None:
            found[path] = found.pop(usual)
    is_so_already = [dig(current, *schema.at("cni", "bin_dir"))] == found.get(schema.at("cni", "bin_dirs"))
    return _with_one_cni_dir(found, schema, None if is_so_already else coming)


def owned_settings(intent: HostIntent, facts: Facts) -> list[list[str]]:
    return sorted(map(list, settings(intent, facts)))


def as_given(intent: HostIntent) -> list[list[str]]:
    return sorted(map(list, flatten(intent.containerd)))


def _patched(config: Tree, fields: Iterable[tuple[Path, Any]]) -> Tree:
    """Set fields. None deletes one, with the tables that this leaves empty."""
    fields = list(fields)
    config = merge_patch(config, nest(fields))
    for path in (path for path, value in fields if value is None):
        for end in range(len(path) - 1, 0, -1):
            if dig(config, *path[:end]) == {}:
                del dig(config, *path[: end - 1])[path[end - 1]]
    return config


def _cni_setting(schema: Schema, coming: Version | None) -> list[tuple[Path, Any]]:
    is_new = schema.version >= 3 and coming and coming >= _SINCE_BIN_DIRS
    values = (None, [_CNI_DIR]) if is_new else (_CNI_DIR, None)
    return list(zip((schema.at("cni", "bin_dir"), schema.at("cni", "bin_dirs")), values, strict=True))


def _handlers_in(paths: Iterable[Path], schema: Schema) -> set[str]:
    return {path[4] for path in paths if path[:4] == schema.handler() and path[5:]}


def _without_released(config: Tree, intent: HostIntent, facts: Facts, wanted: Collection[Path], driver: str) -> Tree:
    """Take out what has left the inventory. It gets our default, if we have one."""
    schema = schema_of(config)
    released = [path for path in map(tuple, facts.record.containerd) if path not in wanted]
    own = {
        ("version",): config.get("version"),
        schema.handler("runc", "runtime_type"): RUNC_TYPES[0],
        schema.handler("runc", *_DRIVER): driver == "systemd",
        schema.at("sandbox_image"): facts.pause or None,
    }
    cni = dict(_cni_setting(schema, coming_version(intent, facts)))
    logins = [host for host in facts.record.logins if host not in registries.logins(intent)]
    fields = [(path, own.get(path)) for path in released] + list(cni.items() if cni.keys() & set(released) else ())
    fields += [(schema.at("registry", "configs", host, "auth"), None) for host in logins]
    config = _patched(config, fields) if fields else config
    for name in _handlers_in(released, schema) - _handlers_in(wanted, schema) - {"runc"}:
        left = flatten(dig(config, *schema.handler(name)) or {})
        if left.keys() <= {("runtime_type",), _DRIVER} and left.get(("runtime_type",)) in (None, *RUNC_TYPES):
            config = _patched(config, [(schema.handler(name), None)])
    return config


def _with_settings(config: Tree, wanted: dict[Path, Any], schema: Schema) -> Tree:
    folders = [schema.at("cni", "bin_dir"), schema.at("cni", "bin_dirs")]  # containerd takes only one of the two
    others = [(path, None) for path in folders if path not in wanted and wanted.keys() & set(folders)]
    return _patched(config, [*others, *wanted.items()])


def _with_registries(config: Tree, intent: HostIntent, schema: Schema, coming: Version | None) -> Tree:
    fields: list[tuple[Path, Any]] = [
        (schema.at("registry", "configs", host, "auth"), login) for host, login in registries.logins(intent).items()
    ]
    hosts_dir = schema.at("registry", "config_path")
    found = str(dig(config, *hosts_dir) or "")
    # From 2.1 on, a list of folders silently hides them all.
    is_hidden = coming and coming >= Version(2, 1, 0) and ":" in found and layout.CONTAINERD_HOSTS_DIR in found
    if registries.files(intent, None) and (is_hidden or not found):
        fields.append((hosts_dir, layout.CONTAINERD_HOSTS_DIR))
    return _patched(config, fields)


def _with_drivers(config: Tree, handlers: Iterable[str], schema: Schema, driver: str) -> Tree:
    """Complete these handlers. Only runc's shim has the option, and a stated value stays."""
    fields: list[tuple[Path, Any]] = []
    for name in handlers:
        handler = dig(config, *schema.handler(name)) or {}
        kind = dig(handler, "runtime_type") or RUNC_TYPES[0]
        fields.append((schema.handler(name, "runtime_type"), kind))
        is_stated = "systemdcgroup" in map(str.lower, dig(handler, "options") or {})
        if kind in RUNC_TYPES and not is_stated and driver == "systemd":
            fields.append((schema.handler(name, *_DRIVER), True))
    return _patched(config, fields)


def _completed(config: Tree, wanted: Collection[Path], intent: HostIntent, facts: Facts, schema: Schema) -> Tree:
    """Put in order a file that is written in any case."""
    found, fields = found_version(facts), flatten(config)
    coming = coming_version(intent, facts)
    if schema.version == 2 and (found or coming or Version(1, 0, 0)).major >= 2:
        # containerd replaces a whole table under a new name with its namesake under the old one.
        theirs = nest((path, value) for path, value in fields.items() if path not in wanted)
        fields = {**flatten(names.translated(theirs, 2)), **{path: fields[path] for path in wanted}}
    fields = {**_with_one_cni_dir(fields, schema, coming), ("version",): schema.version}
    return _patched(config, [*((path, None) for path in flatten(config) if path not in fields), *fields.items()])


def _all_handlers(config: Tree, schema: Schema) -> set[str]:
    """Name the file's handlers. To containerd 1, any of them replaces the built-in runc, so that counts too."""
    named = _handlers_in(flatten(config), schema)
    return {*named, "runc"} if named else named


def changes(facts: Facts, config: Tree) -> dict[Path, tuple[Any, Any]]:
    return dict(changed_fields(flatten(current_config(facts)), flatten(config)))


def member_config(intent: HostIntent, facts: Facts, cgroup_driver: str) -> Tree:
    current, wanted = current_config(facts), settings(intent, facts)
    schema = _coming_schema(intent, facts, current)
    config = _without_released(current, intent, facts, wanted, cgroup_driver)
    if schema != schema_of(current):
        config = {**names.translated(config, schema.version), "version": schema.version}
    config = _with_registries(_with_settings(config, wanted, schema), intent, schema, coming_version(intent, facts))
    named = {*_handlers_in(wanted, schema), wanted.get(schema.at("containerd", "default_runtime_name"))}
    config = _with_drivers(config, _handlers_in(flatten(config), schema) & named, schema, cgroup_driver)
    if not changes(facts, config):
        return config
    config = _completed(config, wanted, intent, facts, schema)
    return _with_drivers(config, sorted(_all_handlers(config, schema)), schema, cgroup_driver)


def founding_config(intent: HostIntent, facts: Facts, cgroup_driver: str) -> tuple[Tree, Path]:
    """Build a joining host's configuration, and say where in it the pause image is still to be named."""
    wanted, schema = settings(intent, facts), _coming_schema(intent, facts, current_config(facts))
    config = _completed(member_config(intent, facts, cgroup_driver), wanted, intent, facts, schema)
    handlers = sorted({"runc", *_all_handlers(config, schema)})
    config = _with_drivers(config, handlers, schema, cgroup_driver)
    of_runc = [name for name in handlers if dig(config, *schema.handler(name, "runtime_type")) in RUNC_TYPES]
    essentials: list[tuple[Path, Any]] = [
        *((schema.handler(name, *_DRIVER), cgroup_driver == "systemd") for name in of_runc),
        # Docker's package turns the kubelet's interface off.
        (
            ("disabled_plugins",),
            [name for name in config.get("disabled_plugins", []) if "cri" not in name.split(".")] or None,
        ),
    ]
    folders = [each for key in ("bin_dir", "bin_dirs") for each in as_list(dig(config, *schema.at("cni", key)))]
    if all(folder.rstrip("/") in ("", *_DISTRIBUTION_CNI_DIRS) for folder in folders):
        essentials += _cni_setting(schema, coming_version(intent, facts))
    pause = schema.at("sandbox_image")
    return _with_settings(_patched(config, essentials), wanted, schema), () if pause in wanted else pause
