"""Later kubeadm releases issue a certificate for kubelets that needs a binding, which only init and upgrade make."""

from __future__ import annotations

from collections.abc import Iterable

from ....module_utils._actions.cluster import AllowKubeletAccess
from ....module_utils._base.versions import Version, needs_kubelet_client_binding
from ..._model.world import Host
from ..draft import Draft
from ..plan import Step


def step(draft: Draft, kubeadms: Iterable[Version]) -> Step | None:
    """Make the binding, before any of these kubeadm versions issues an API server's certificates."""
    view = draft.world.view
    if not view or view.kubelet_access_bound or not any(map(needs_kubelet_client_binding, kubeadms)):
        return None
    if any(isinstance(each.action, AllowKubeletAccess) for each in draft.plan.steps):
        return None
    return Step(draft.gateway(), AllowKubeletAccess(), reason="logs and exec would fail with the new certificate")


def installed_on(hosts: Iterable[Host]) -> list[Version]:
    return [
        Version.parse(text) for host in hosts if host.control_plane and (text := host.facts.programs.get("kubeadm"))
    ]
