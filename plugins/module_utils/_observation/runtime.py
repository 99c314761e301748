"""Read containerd, and ask it about the version and the configuration that it is to get."""

from __future__ import annotations

import json
import os
import re
from glob import glob

from .._base import layout
from .._base.errors import BallastError
from .._base.trees import Tree
from .._host import installed, system
from .._runtime import meaning, programs
from .._runtime.programs import Programs
from .._runtime.registries import registry_of
from .._schema.host import Containerd
from .._schema.parsing import attempt
from .._schema.runtime import Runtime, Verdict


def observe() -> tuple[Containerd | None, Runtime]:
    program, is_pinned = programs.settled()
    version = installed.binary_version(program, layout.CONTAINERD)
    config = installed.settled_text(layout.CONTAINERD_CONFIG) or ""
    running = bool(version) and system.is_running(system.unit_state(layout.CONTAINERD))
    return Containerd(str(version), running, config, _imports(config)) if version else None, Runtime(
        is_pinned=is_pinned,
        early_config="" if version else config,
        authorities=sorted(glob(f"{layout.CONTAINERD_HOSTS_DIR}/*/*.crt")),
        images=_images() if running else {},
        verdict=None,
    )


def _imports(config: str) -> dict[str, str]:
    """Read the files that it imports. Python 3.9 reads no TOML, so the controller parses them."""
    listed = "".join(re.findall(r"^imports\s*=\s*\[(.*?)\]", config, re.MULTILINE | re.DOTALL))
    folder = os.path.dirname(layout.CONTAINERD_CONFIG)
    names = re.findall(r"""["']([^"']+)["']""", listed)
    imported = [path for name in names for path in sorted(glob(os.path.join(folder, name)))]
    return {path: system.read_text(path) or "" for path in imported if path != layout.CONTAINERD_CONFIG}


def _images() -> dict[str, str]:
    """Pick an image of each registry. The pause image is the smallest, and a pull of `latest` may move that tag."""
    rows = system.attempt("ctr", "--namespace=k8s.io", "containers", "list", timeout=10).stdout.splitlines()[1:]
    found = {word for row in rows for word in row.split()[1:2] if "/" in word and not word.endswith(":latest")}
    return {registry_of(image): image for image in sorted(found, key=lambda image: ("/pause:" in image, image))}


def _deprecations() -> dict[str, str]:
    try:
        listed = json.loads(system.run("ctr", "deprecations", "list", "--format=json", timeout=10).strip() or "[]")
    except ValueError as error:
        raise BallastError(f"ctr's list is no JSON ({error})") from None
    return {each["id"].rpartition("/")[2]: each["message"] for each in listed or []}


def verdict(question: Tree) -> Verdict:
    """Judge `config`, of which the inventory sets `keys`, under the installed containerd or under `programs`."""
    program = programs.settled()[0]
    coming = Programs(**question["programs"]) if question["programs"] else None
    moves = bool(coming and program and str(installed.binary_version(program, layout.CONTAINERD)) != coming.version)
    if coming and (moves or not program):
        program = coming.staged if os.path.exists(coming.staged) else None
    return Verdict(
        objection=meaning.objection(program, question["config"], question["keys"]) if program else None,
        missing=coming.missing() if coming else [],
        deprecations=attempt(_deprecations) if moves else None,
    )
