"""The admin kubeconfig on the controller."""

from __future__ import annotations

import base64
import os
import shutil
import tempfile
from pathlib import Path

from ...module_utils._api import kubeconfig
from ...module_utils._common.errors import BallastError
from ...module_utils._config.documents import dump_yaml, load_yaml
from .._model import certificates
from .._model.world import LocalKubeconfig


def inspect(dest: str) -> LocalKubeconfig | None:
    path = Path(dest).expanduser()
    try:
        found = kubeconfig.load(str(path))
        private = path.stat().st_mode & 0o777 == 0o600
    except (BallastError, OSError):
        return None
    return LocalKubeconfig(found.server, certificates.parse(found.ca), certificates.parse(found.certificate), private)


def save(dest: str, encoded: str, server: str) -> None:
    """A file that was there, which may hold other clusters, is kept beside it."""
    config = load_yaml(base64.b64decode(encoded).decode())
    for entry in config["clusters"]:
        entry["cluster"]["server"] = server
    path = Path(dest).expanduser().absolute()
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        if path.exists():
            spare = next(
                name for name in (f"{path}.{number}~" for number in range(1, 1 << 20)) if not os.path.exists(name)
            )
            shutil.copy2(path, spare)
            os.chmod(spare, 0o600)
        descriptor, temporary = tempfile.mkstemp(dir=path.parent)
        with os.fdopen(descriptor, "w") as file:
            file.write(dump_yaml(config))
        os.replace(temporary, path)
    except OSError as error:
        raise BallastError(
            f"Cannot write {dest} on the controller: {error}. Choose another kubeadm_kubeconfig_dest."
        ) from None
