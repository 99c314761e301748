"""The part of an upgrade that every node goes through: its programs, and kubeadm's own migrations."""

from __future__ import annotations

import os
from functools import partial

from .._base import layout
from .._base.errors import BallastError
from .._base.versions import Version, rules_for
from .._base.waiting import attempts
from .._config.documents import dump_yaml
from .._host import installed, probes, system, transaction
from .._host.jobs import Progress
from .._kubeadm.render import Renderer
from . import software


def staged() -> list[Version]:
    return [Version.parse(name) for name in system.list_dir(f"{layout.STATE_DIR}/staged")]


def touched_paths() -> list[str]:
    return [*software.program_paths(), layout.KUBELET_CONFIG, layout.KUBELET_FLAGS, layout.KUBELET_INSTANCE_CONFIG]


def keep_cri_socket(version: Version) -> None:
    """Save the CRI socket where it outlasts an undo or a skipped phase. kubeadm deletes its annotation for good."""
    path = layout.KUBELET_INSTANCE_CONFIG
    if not rules_for(version).cri_socket_annotation and not os.path.exists(transaction.settled(path)):
        text = dump_yaml({"containerRuntimeEndpoint": installed.cri_socket()})
        for each in (path, transaction.settled(path)):
            system.write(each, text)


def upgrade(source: software.Source, renderer: Renderer, timeout: float, progress: Progress) -> None:
    """Upgrade the programs. The static pods and add-ons are done, so kubeadm runs only its kubelet phases."""
    version = renderer.recipe.version
    if not renderer.recipe.etcd_only:  # which has no cluster to ask
        _run_kubeadm(renderer, timeout, progress)
    _drop_outgrown_flags(version)
    progress(f"installing Kubernetes {version}")
    source.install(version)


def _run_kubeadm(renderer: Renderer, timeout: float, progress: Progress) -> None:
    version = renderer.recipe.version
    skipped = ["preflight", "control-plane", *(["addon"] if rules_for(version).upgrade_has_phases else [])]
    progress(f"running kubeadm upgrade node for {version}")
    upgrade = partial(renderer.kubeadm.run, "upgrade", "node", f"--skip-phases={','.join(skipped)}")
    for _elapsed in attempts(timeout, first=1):
        if _is_cut_off():
            progress("waiting for the endpoint to answer")
            continue
        try:
            upgrade()
            return
        except BallastError:
            if not _is_cut_off():
                raise
    upgrade()  # once more, so that its own words say what is wrong


def _is_cut_off() -> bool:
    """Say whether the API server that the kubelet, and so kubeadm, asks gives no answer."""
    credentials = installed.credentials(layout.KUBELET_CONF)
    return bool(credentials and not probes.api_answers(credentials.server))


def _drop_outgrown_flags(version: Version) -> None:
    """Drop the flags that this kubelet has lost. Only one minor's kubeadm does that, and a worker may skip it.

    kubeadm moves the runtime's endpoint into the instance's file, but only if it makes that file itself.
    """
    rules, flags = rules_for(version), installed.kubelet_flags_on_trial()
    outgrown = [*rules.removed_kubelet_flags, *([] if rules.cri_socket_annotation else ["container-runtime-endpoint"])]
    kept = {name: value for name, value in flags.items() if name not in outgrown}
    if kept != flags:
        system.write(layout.KUBELET_FLAGS, installed.kubelet_flags_text(kept))
