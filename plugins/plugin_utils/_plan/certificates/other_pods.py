"""Other people's static pods that read a certificate of kubeadm's, as kube-vip does with admin.conf."""

from __future__ import annotations

from collections.abc import Iterable

from ....module_utils._actions.change import ChangeNode
from ....module_utils._base import layout
from ....module_utils._base.text import listing
from ....module_utils._files.ownership import is_within
from ..._model.world import Host
from ..draft import Draft


def warn(draft: Draft) -> None:
    """Warn of those that the plan leaves with an old one. They are not ours to restart, and may hold the endpoint."""
    for step in draft.plan.steps:
        if isinstance(step.action, ChangeNode) and step.action.renew_certificates:
            _warn_on(draft, draft.host_named(step.host), step.action.renew_certificates)


def _warn_on(draft: Draft, host: Host, renewed: Iterable[str]) -> None:
    pki = draft.goal.pki_dir
    files = [
        f"{layout.KUBERNETES_DIR}/{name}" if name.endswith(".conf") else layout.key_pair(pki, name)[0]
        for name in renewed
    ]
    for path, manifest in host.facts.other_manifests.items():
        # A pod that mounts all of / or /etc is after something else.
        mounts = [
            each for each in manifest.host_paths if is_within(each, layout.KUBERNETES_DIR) or is_within(each, pki)
        ]
        if used := [file for file in files if any(is_within(file, mount) for mount in mounts)]:
            draft.plan.warn(
                f"{host.alias}: the static pod in {path} mounts {listing(used)}, and keeps the old certificate until "
                "it restarts. After this run, move that manifest out of its folder and back, on one node at a time."
            )
