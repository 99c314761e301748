"""What systemd gives the kubelet besides kubeadm's flags, and the drop-ins that the kubelet reads itself."""

from __future__ import annotations

import re
import shlex
from collections.abc import Iterator
from glob import glob

from .._base import layout
from .._base.trees import Tree, as_list, parse_flags
from .._host import installed, system
from .._schema.host import ForeignFlag

_KUBEADM_ARGS = "$KUBELET_KUBEADM_ARGS"
_STANDARD = {
    "bootstrap-kubeconfig": layout.BOOTSTRAP_CONF,
    "kubeconfig": layout.KUBELET_CONF,
    "config": layout.KUBELET_CONFIG,
}
# What kubeadm's unit will be, on a host that does not have it yet.
_COMING = {
    "ExecStart": [f"argv[]=kubelet {_KUBEADM_ARGS} $KUBELET_EXTRA_ARGS ;"],
    "EnvironmentFiles": ["/etc/default/kubelet", "/etc/sysconfig/kubelet"],
}
_ASSIGNMENT = re.compile(r"""^\s*(\w+)\s*=\s*("[^"]*"|'[^']*'|.*)""", re.MULTILINE)


def properties(unit: str) -> dict[str, list[str]]:
    names = "ExecStart,Environment,EnvironmentFiles,DropInPaths,FragmentPath"
    found: dict[str, list[str]] = {}
    for line in system.attempt("systemctl", "show", f"--property={names}", unit).stdout.splitlines():
        name, _equals, value = line.partition("=")
        found.setdefault(name, []).extend([value.partition(" (ignore_errors")[0]] if value else [])
    return found


def _words(unit: dict[str, list[str]]) -> Iterator[tuple[str, list[str]]]:
    """Yield runs of the command line, each with the environment file that it comes from, if any."""
    stated = (entry.partition("=") for line in unit.get("Environment", []) for entry in shlex.split(line))
    variables = {name: ("", value.split()) for name, _equals, value in stated}
    for path in unit.get("EnvironmentFiles", []):
        for name, value in _ASSIGNMENT.findall((system.read_text(path) or "").replace("\\\n", " ")):
            variables[name] = (path, re.sub("[\"']", "", value).split())
    command = re.search(r"argv\[\]=\S+(.*?) ;", unit["ExecStart"][-1])
    for name, literal in re.findall(r"\$\{?(\w+)\}?|([^$]+)", command[1] if command else ""):
        yield (layout.KUBELET_FLAGS, []) if f"${name}" == _KUBEADM_ARGS else variables.get(name, ("", literal.split()))


def foreign_flags() -> dict[str, ForeignFlag]:
    """List the flags that systemd adds at the kubelet's next start, by name."""
    unit = properties("kubelet")
    unit = unit if unit.get("ExecStart") else _COMING
    unit_files = [*unit.get("FragmentPath", []), *" ".join(unit.get("DropInPaths", [])).split()]
    found, late = {}, False
    for source, words in _words(unit):
        late = late or source == layout.KUBELET_FLAGS
        for name, value in parse_flags(words).items():
            naming = [path for path in unit_files if f"--{name}" in (system.read_text(path) or "")]
            found[name] = ForeignFlag(value=value, source=source or [*["the kubelet's unit"], *naming][-1], late=late)
    return {name: flag for name, flag in found.items() if flag.value != _STANDARD.get(name)}


def flags_of(command: str, environment_file: str) -> Tree:
    """Parse the flags of a unit's command line, less those that every kubelet of kubeadm's has."""
    runs = _words({"ExecStart": [f"argv[]={command} ;"], "EnvironmentFiles": [environment_file]})
    flags = parse_flags([word for _source, words in runs for word in words])
    return {name: value for name, value in flags.items() if name == "config" or value != _STANDARD.get(name)}


def drop_ins(foreign: dict[str, ForeignFlag]) -> dict[str, str]:
    """Read the texts under --config-dir, which win over the configuration file, in the order in which they do."""
    folders = as_list(
        ("config-dir" in foreign and foreign["config-dir"].value) or installed.kubelet_flags().get("config-dir")
    )
    paths = sorted(path for folder in folders[-1:] for path in glob(f"{folder}/**/*.conf", recursive=True))
    return {path: system.read_text(path) or "" for path in paths}


def make_standalone() -> None:
    """Take away the kubelet's kubeconfig, so that it runs its static pods and nothing else."""
    command = f"{system.which('kubelet')} --config={layout.KUBELET_CONFIG} {_KUBEADM_ARGS} $KUBELET_EXTRA_ARGS"
    system.write(layout.STANDALONE_DROP_IN, f"# {layout.MANAGED_MARK}\n[Service]\nExecStart=\nExecStart={command}\n")
    system.run("systemctl", "daemon-reload")
