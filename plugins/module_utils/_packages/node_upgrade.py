"""The part of an upgrade that every node goes through: its programs, and kubeadm's own migrations."""

from __future__ import annotations

from .._base import layout
from .._base.versions import Version, rules_for
from .._host import installed, system
from .._host.jobs import Progress
from .._kubeadm.render import Renderer
from . import software


def staged() -> list[Version]:
    return [Version.parse(name) for name in system.list_dir(f"{layout.STATE_DIR}/staged")]


def touched_paths() -> list[str]:
    return [*software.program_paths(), layout.KUBELET_CONFIG, layout.KUBELET_FLAGS, layout.KUBELET_INSTANCE_CONFIG]


def upgrade(source: software.Source, renderer: Renderer, progress: Progress) -> None:
    """The static pods and the add-ons have had their turn, so kubeadm is left only its kubelet phases."""
    version = renderer.recipe.version
    skipped = ["preflight", "control-plane", *(["addon"] if rules_for(version).upgrade_has_phases else [])]
    progress(f"running kubeadm upgrade node for {version}")
    renderer.kubeadm.run("upgrade", "node", f"--skip-phases={','.join(skipped)}")
    _drop_runtime_flag(version)
    progress(f"installing Kubernetes {version}")
    source.install(version)


def _drop_runtime_flag(version: Version) -> None:
    """kubeadm moves it into the instance's file, but not on the node where `upgrade apply` needed that file first."""
    flags = installed.kubelet_flags_in(system.read_text(layout.KUBELET_FLAGS))
    if not rules_for(version).cri_socket_annotation and flags.pop("container-runtime-endpoint", None):
        system.write(layout.KUBELET_FLAGS, installed.kubelet_flags_text(flags))
