"""Have kubeadm render what a host's files would be, for the planner to compare."""

from __future__ import annotations

from dataclasses import replace

from .._base import layout
from .._base.errors import BallastError
from .._base.trees import Tree
from .._base.versions import Version
from .._config.comparison import tree_of
from .._config.documents import HAS_YAML
from .._host import installed, system
from .._kubeadm import emulation
from .._kubeadm.render import Recipe, Renderer
from .._pki import keyrings
from .._runtime import images
from .._schema.host import HostReport, Keyring, Renderings
from .._schema.parsing import Unreadable


def of(found: HostReport, goal: Recipe, stored: Recipe, target: Version) -> Renderings | Unreadable:
    """Render the goal, and where a comparison needs it, the same without patches or any change."""
    api_server = found.configs[layout.API_SERVER] or found.record.written.get(layout.API_SERVER)
    # Each component is rendered at the version it runs, which differs from the others' during an upgrade.
    of_pods = emulation.stage_of(api_server)
    stages = {pod: of_pods for pod in goal.static_pods() if "apiserver" in found.certificates}
    stages[layout.KUBELET] = of_pods._replace(version=installed.version_in(found.kubelet_version))
    if goal.etcd_only:
        stages[layout.ETCD] = stages[layout.KUBELET]
    result, node, pause = Renderings({}, {}, {}, {}, "", {}), installed.identity(), ""
    try:
        for stage in set(stages.values()):
            components = [name for name in stages if stages[name] == stage]
            recipe = goal.at_stage(stage)
            result.versions.update(dict.fromkeys(components, str(recipe.version)))
            result.goal.update(Renderer(recipe, node, strict=recipe.version == target).render(components))
            edited = [name for name in components if result.goal[name] != found.configs[name]]
            if goal.patches and edited:
                result.unpatched.update(Renderer(replace(recipe, patches=()), node, strict=False).render(edited))
            if unrecorded := [name for name in edited if found.record.versions.get(name) != str(recipe.version)]:
                result.base.update(Renderer(stored.at_stage(stage), node, strict=False).render(unrecorded))
        if any(path[-1].startswith("sandbox") for path in found.record.containerd):
            pause = images.of(Renderer(goal.at(stages[layout.KUBELET].version), node), "pause")
    except BallastError as error:
        return Unreadable(str(error))
    manifests = [api_server, result.goal.get(layout.API_SERVER)]
    trees = [tree_of(layout.API_SERVER, text) or {} for text in manifests if HAS_YAML]
    return replace(result, pause=pause, keys=_keys(trees))


def _keys(trees: list[Tree]) -> dict[str, Keyring]:
    """Fingerprint the key files that the API server names, by their paths on the host."""
    keys: dict[str, Keyring] = {}
    for tree in trees:
        for path in keyrings.files_named(tree, keyrings.ENCRYPTION):
            keys[path] = keyrings.encryption_keyring(installed.settled_text(path) or "")
        for path in keyrings.files_named(tree, keyrings.VERIFIERS, keyrings.SIGNER):
            if path not in keys:
                keys[path] = _public_keys(installed.settled_text(path) or "")
    return keys


def _public_keys(text: str) -> list[str] | None:
    found = []
    for block in installed.pem_blocks(text):
        if "BEGIN PUBLIC KEY" not in block:
            tool = ["x509", "-pubkey", "-noout"] if "CERTIFICATE" in block else ["pkey", "-pubout"]
            block = system.attempt("openssl", *tool, stdin=block).stdout
        found += [keyrings.fingerprint(der) for der in installed.pem_bodies(block)]
    return found or None
