"""Inspect and save the admin kubeconfig on the controller."""

from __future__ import annotations

import base64
import os
from pathlib import Path

from ...module_utils._api import kubeconfig
from ...module_utils._base.errors import BallastError
from ...module_utils._config.documents import dump_yaml, load_yaml
from ...module_utils._host import system
from .._model import certificates
from .._model.world import LocalKubeconfig


def names_a_folder(dest: str) -> bool:
    return dest.endswith("/") or Path(dest).expanduser().is_dir()


def inspect(dest: str) -> LocalKubeconfig | None:
    path = Path(dest).expanduser()
    try:
        found = kubeconfig.load(str(path))
        private = path.stat().st_mode & 0o777 == 0o600
    except (BallastError, OSError):
        return None
    ca, certificate = certificates.parse(found.ca), certificates.parse(found.certificate)
    return LocalKubeconfig(found.server, ca, certificate, private, tuple(certificates.parse_all(found.ca)))


def save(dest: str, encoded: str, server: str) -> None:
    """Write the kubeconfig. A file that was there, which may hold other clusters, is kept beside it."""
    config = load_yaml(base64.b64decode(encoded).decode())
    for entry in config["clusters"]:
        entry["cluster"]["server"] = server
    path = Path(dest).expanduser().absolute()
    try:
        if path.exists():
            spare = next(
                name for name in (f"{path}.{number}~" for number in range(1, 1 << 20)) if not os.path.lexists(name)
            )
            system.write(spare, path.read_bytes(), 0o600)
        system.write(str(path), dump_yaml(config), 0o600)
    except OSError as error:
        raise BallastError(
            f"Cannot write {dest} on the controller: {error}. Choose another kubeadm_kubeconfig_dest."
        ) from None
