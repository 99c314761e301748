"""Whether the staged programs take this node's flags and feature gates. They are asked without being started."""

from __future__ import annotations

import os
import re
from collections.abc import Sequence
from dataclasses import replace

from .._base import layout
from .._base.errors import BallastError
from .._base.trees import FLAGS, Tree, dig, flag_words
from .._config.comparison import tree_of
from .._host import installed, system
from .._kubeadm import emulation
from .._kubeadm.kubeadm import staged_dir
from .._kubeadm.render import Renderer
from .._runtime import images
from . import packages

# Any other complaint may only be about a file or a variable that the real pod would have.
_REJECTION = re.compile(
    r'(unknown flag|flag provided but not defined|unrecognized feature gate|cannot set feature gate)[^"\n]*'
)
_KUBEADMS_OWN_FLAGS = {"node-ip", "hostname-override", "container-runtime-endpoint", "pod-infra-container-image"}


def complaint_of(command: Sequence[str]) -> str:
    result = system.attempt(*command, timeout=120)
    found = _REJECTION.search(result.stderr + result.stdout) if result.returncode else None
    return found.group() if found else ""


def _require_taken(what: str, command: Sequence[str]) -> None:
    if complaint := complaint_of(command):
        raise BallastError(
            f"{what} would not start: {complaint}. Nothing has restarted. Delete that setting from the inventory, "
            "and run again."
        )


def check_static_pods(renderer: Renderer) -> None:
    recipe = renderer.recipe
    touched = {*recipe.edits, *(patch["target"] for patch in recipe.patches)}
    customised = [
        pod
        for pod in recipe.static_pods()
        if pod in touched or dig(recipe.cluster, *layout.CONFIG_SECTIONS[pod], "extraArgs")
    ]
    if renderer.node.uses_containerd and customised:
        for image, command in pod_questions(renderer, customised).items():
            _require_taken(image, [*images.run_once(renderer.node, image), *command])


def pod_questions(renderer: Renderer, pods: Sequence[str]) -> dict[str, list[str]]:
    """Build, by image, the commands that test these pods' flags."""
    return {
        installed.image_of(text): [pod, *flag_words((tree_of(pod, text) or {}).get(FLAGS, {})), "--version"]
        for pod, text in renderer.render(pods).items()
    }


def trial_questions(renderer: Renderer) -> dict[str, list[str]]:
    """Build those for both versions of a trial. The old one must start again when the trial is taken back."""
    old = Renderer(replace(renderer.recipe, trial=""), renderer.node, strict=False)
    return {**pod_questions(old, emulation.PODS), **pod_questions(renderer, emulation.PODS)}


def check_trial(renderer: Renderer) -> None:
    for image, command in trial_questions(renderer).items() if renderer.node.uses_containerd else ():
        if complaint := complaint_of([*images.run_once(renderer.node, image), *command]):
            raise BallastError(
                f"{image} would not start: {complaint}. A trial is safe only with settings that both versions take. "
                "Nothing has restarted. Do without that setting until the trial has ended, and run again."
            )


def check_kubelet(renderer: Renderer, flags: Tree) -> None:
    recipe = renderer.recipe
    gates = {**(recipe.kubelet.get("featureGates") or {}), **(dig(recipe.edits, layout.KUBELET, "featureGates") or {})}
    if not gates and flags.keys() <= _KUBEADMS_OWN_FLAGS:
        return
    folder = staged_dir(recipe.version)
    if not os.path.exists(f"{folder}/kubelet"):
        packages.unpack("kubelet", folder)
    _require_taken(f"Kubelet {recipe.version}", kubelet_question(f"{folder}/kubelet", flags, gates))


def kubelet_question(program: str, flags: Tree, gates: Tree) -> list[str]:
    """Build a command that tests flags and gates. --version would skip the gates, so a missing file stops it."""
    switches = [f"--feature-gates={name}={str(on).lower()}" for name, on in gates.items() if on is not None]
    return [program, *flag_words(flags), *switches, f"--config={program}/absent"]
