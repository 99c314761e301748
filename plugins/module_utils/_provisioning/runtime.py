"""containerd on a host that is to become a node."""

from __future__ import annotations

from collections.abc import Sequence
from contextlib import suppress

from .._base.errors import BallastError
from .._base.trees import Tree, dig
from .._config.identity import Identity
from .._host.jobs import Progress
from .._proofs.runtime import failing_handlers
from .._runtime import containerd, cri, names
from .._runtime.programs import Programs


def install(runtime: Programs | None, config: Tree | None, keys: Sequence[Sequence[str]], progress: Progress) -> bool:
    """Put a release of containerd in place, once it has accepted its configuration."""
    if runtime:
        progress(f"installing containerd {runtime.version}")
        runtime.stage()
        containerd.require_fit(runtime.staged, config or {}, keys)
        runtime.install()
    return bool(runtime)


def try_out(node: Identity, config: Tree | None, test_images: Sequence[str]) -> dict[str, list[str]]:
    """Pull the test images, and warn of handlers that start no pod. A hook may still install their programs."""
    for image in test_images:
        try:
            cri.pull(node.cri_socket, image)
        except BallastError as error:
            raise BallastError(f"{image} cannot be pulled: {error}\nCorrect kubeadm_registries.") from None
    handlers = dig(names.translated(config or {}, 3), *names.RUNTIME, "containerd", "runtimes") or {}
    if handlers.keys() - {"runc"}:
        with suppress(BallastError):
            return {"unproved": list(failing_handlers(node, with_default=True).values())}
    return {}
