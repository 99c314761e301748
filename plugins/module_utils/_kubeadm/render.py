"""kubeadm renders manifests, kubelet configuration and certificates, and the live ones stay untouched."""

from __future__ import annotations

import os
import re
import shutil
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field, replace

from .._base import layout
from .._base.errors import BallastError
from .._base.trees import FLAGS, Tree, as_list, dig, edit_pod, json_patch, pod_tree
from .._base.versions import Version, rules_for
from .._config.components import kubelet_meaning
from .._config.documents import dump_json, load_yaml
from .._config.identity import Identity
from .._config.kubeadm_config import cluster_document, kubelet_document, node_document
from .._config.merge import merge_patch
from .._files.ownership import is_within
from .._host import installed, record, system, transaction
from .._host.transaction import Content, Files
from .._schema.record import Record
from . import emulation
from .kubeadm import Kubeadm, private_dir

# kubeadm insists on an address even where it uses none, and would look for a default route.
_UNUSED_ADDRESS = "192.0.2.1"
_PATCH_NAME = re.compile(r"[a-z-]+\d{3,}\+(strategic|merge|json)\.json")


@dataclass(frozen=True)
class Recipe:
    """Everything that decides what kubeadm renders on a node."""

    cluster: Tree
    kubelet: Tree = field(default_factory=dict)
    patches: Sequence[Tree] = ()
    # Per component, a merge patch against its tree: flags by name and edits that were kept.
    edits: Tree = field(default_factory=dict)
    # For a dedicated etcd host.
    etcd_only: bool = False
    # The release whose API server, controller manager and scheduler emulate this version, if any.
    trial: str = ""

    @property
    def version(self) -> Version:
        return Version.parse(self.cluster["kubernetesVersion"])

    def at(self, version: Version | None) -> Recipe:
        return replace(self, cluster={**self.cluster, "kubernetesVersion": (version or self.version).tag})

    def at_stage(self, stage: emulation.Stage) -> Recipe:
        return replace(self.at(stage.version), trial=str(stage.trial or ""))

    def tried_pods(self) -> Sequence[str]:
        return emulation.PODS if self.trial and not self.etcd_only else ()

    def rendering_record(self, rendered: Mapping[str, str | None], old: Record) -> Tree:
        """Return what the node's record says once `rendered` has been made from this recipe."""
        return {
            "cluster": self.cluster,
            "kubelet": self.kubelet,
            "written": {**old.written, **rendered},
            "versions": {**old.versions, **dict.fromkeys(rendered, str(self.version))},
        }

    def static_pods(self) -> list[str]:
        if self.etcd_only:
            return [layout.ETCD]
        return [pod for pod in layout.STATIC_PODS if pod != layout.ETCD or not dig(self.cluster, "etcd", "external")]


class Renderer:
    def __init__(self, recipe: Recipe, node: Identity, *, strict: bool = True) -> None:
        """Without `strict`, kubelet settings that only a later version knows are passed over."""
        self.recipe = recipe
        self._strict = strict
        self._images: list[str] = []
        self.node = node if node.address else replace(node, address=_UNUSED_ADDRESS)
        self.kubeadm = Kubeadm.find(recipe.version)
        # Rendered afresh, these would name this member alone: a second cluster, should its data be lost.
        self.founding = {name: text for name, text in installed.flags(layout.ETCD).items() if "initial-cluster" in name}

    def documents(self, patch_dir: str = "", **init_fields: object) -> list[Tree]:
        cluster = self.recipe.cluster
        if self.founding and layout.ETCD in self.recipe.static_pods():
            cluster = merge_patch(cluster, {"etcd": {"local": {"extraArgs": self.founding}}})
        if installed.has_external_ca():
            # kubeadm would do this itself, but it is shown no PKI.
            unsigned = dict.fromkeys(("cluster-signing-cert-file", "cluster-signing-key-file"), "")
            cluster = merge_patch({"controllerManager": {"extraArgs": unsigned}}, cluster)
        return [
            node_document("InitConfiguration", self.kubeadm.version, self.node, patch_dir, None, **init_fields),
            cluster_document(cluster, self.kubeadm.version),
        ]

    def certificate_documents(self) -> list[Tree]:
        """Return the documents without an external etcd, with which kubeadm signs nothing by etcd's CA."""
        cluster = merge_patch(self.recipe.cluster, {"etcd": {"external": None}})
        return [self.documents()[0], cluster_document(cluster, self.kubeadm.version)]

    def checks_to_ignore(self) -> list[str]:
        """kubeadm wants etcd's folder empty, but a disk of its own has `lost+found`. Only etcd's data is in the way."""
        folder = dig(self.recipe.cluster, "etcd", "local", "dataDir") or layout.DEFAULT_ETCD_DIR
        found = system.list_dir(folder)
        return [f"DirAvailable-{folder.replace('/', '-')}"] if found and "member" not in found else []

    def _must_unset_resolver(self, *, joining: bool) -> bool:
        """Say whether the cluster may name systemd-resolved's file, which this host lacks.

        kubeadm stores the founder's choice for all, even after a join was planned. A member that has it keeps it.
        """
        stated = self.recipe.kubelet.get("resolvConf")
        if os.path.exists(layout.RESOLVED_CONF) or not rules_for(self.kubeadm.version).kubelet_patches:
            return False
        if joining:
            return stated in (None, layout.RESOLVED_CONF)
        written = record.read().written.get(layout.KUBELET) if stated == layout.RESOLVED_CONF else None
        return written is not None and layout.RESOLVED_CONF not in written

    def patch_files(self, components: Collection[str], *, joining: bool = False) -> dict[str, str]:
        """Build the files for kubeadm's patch folder. Edits become patches against this very render."""
        files = patch_texts(self.recipe.patches)
        if self._must_unset_resolver(joining=joining):  # first by name, so that the inventory's patches win
            files["kubeletconfiguration-000+merge.json"] = dump_json({"resolvConf": None}, indent=1)
        edits = {component: edit for component, edit in self.recipe.edits.items() if edit}
        repeated = {pod: self._unsorted_flags(pod) for pod in layout.STATIC_PODS}
        tried = self.recipe.tried_pods()
        edited_pods = [
            pod for pod in layout.STATIC_PODS if (pod in (*edits, *tried) or repeated[pod]) and pod in components
        ]
        for component, text in self._manifests(edited_pods, files).items():
            pod = load_yaml(text)
            found = pod_tree(pod, component).get(FLAGS, {})
            in_order = {
                name: each
                for name, each in repeated[component].items()
                if sorted(as_list(found.get(name))) == sorted(each)
            }
            edit = edits.get(component, {})
            edited = edit_pod(pod, component, {**edit, FLAGS: {**in_order, **edit.get(FLAGS, {})}})
            if component in tried:
                versions = self.recipe.version, Version.parse(self.recipe.trial)
                edited = edit_pod(edited, component, emulation.edit(component, installed.image_of(text), *versions))
            if operations := json_patch(pod, edited):
                files[f"{component}999+json.json"] = dump_json(operations, indent=1)
        if layout.KUBELET in edits and rules_for(self.kubeadm.version).kubelet_patches:
            files["kubeletconfiguration999+merge.json"] = dump_json(edits[layout.KUBELET], indent=1)
        return files

    def _unsorted_flags(self, pod: str) -> dict[str, list[str]]:
        """Find the repeated flags that most kubeadm releases would reorder, though the first value may be special."""
        flags = dig(self.recipe.cluster, *layout.CONFIG_SECTIONS[pod], "extraArgs") or {}
        return {name: values for name, values in flags.items() if isinstance(values, list) and values != sorted(values)}

    def render(self, components: Collection[str]) -> dict[str, str]:
        patches = self.patch_files(components)
        texts = self._manifests([pod for pod in layout.STATIC_PODS if pod in components], patches)
        if layout.KUBELET in components:
            texts[layout.KUBELET] = self._kubelet_config(patches)
        return texts

    def images(self) -> list[str]:
        if not self._images:
            self._images = self.kubeadm.run("config", "images", "list", documents=self.documents()).stdout.split()
        tried = [each for each in self._images for pod in self.recipe.tried_pods() if f"/{pod}:" in each]
        return [*self._images, *(emulation.retagged(each, Version.parse(self.recipe.trial)) for each in tried)]

    def pull_images(self) -> None:
        for version in filter(None, (str(self.recipe.version), self.recipe.trial)):
            node, cluster = self.documents()
            self.kubeadm.run(
                "config", "images", "pull", documents=[node, {**cluster, "kubernetesVersion": f"v{version}"}]
            )

    def _phase(self, phase: Sequence[str], folder: str, patches: dict[str, str], *more: Tree) -> dict[str, str]:
        with private_dir() as scratch:
            output, patch_dir = f"{scratch}/output", f"{scratch}/patches"
            os.mkdir(output)
            # kubeadm takes a worker's PKI, a CA without its key, for a broken external CA.
            pki = self.recipe.cluster.get("certificatesDir") or layout.DEFAULT_PKI_DIR
            view = {folder: output, **({pki: output} if os.path.isdir(pki) else {})}
            for name, text in patches.items():
                system.write(f"{patch_dir}/{name}", text)
            # With no systemctl on its PATH, kubeadm cannot restart the kubelet.
            result = self.kubeadm.run(
                "init",
                "phase",
                *phase,
                documents=[*self.documents(patch_dir if patches else ""), *more],
                view=view,
                env={"PATH": scratch, **self.proxy_variables()},
            )
            if more and self._strict:
                self._refuse_unknown_settings(result.stderr)
            return {name: system.read_text(f"{output}/{name}") or "" for name in os.listdir(output)}

    def _refuse_unknown_settings(self, warnings: str) -> None:
        """Refuse settings that this kubelet lacks. kubeadm only warns and drops them, so they would never land."""
        for name in re.findall(r'unknown field \\?"([^"\\]+)', warnings):
            if dig(kubelet_meaning(self.recipe.kubelet), *name.split(".")) is not None:
                raise BallastError(f"Kubelet {self.kubeadm.version} has no setting `{name}`. Correct or remove it.")

    def proxy_variables(self) -> dict[str, str]:
        """Return the proxy variables that the node already has, for kubeadm to copy from its environment."""
        live = installed.settled_text(layout.manifest_path(layout.API_SERVER)) or ""
        pairs = re.findall(r"""- name: (\w+_proxy)\n\s+value: ["']?(.*?)["']?\n""", live, re.IGNORECASE)
        return {name: value for name, value in pairs if name not in installed.configured_variables()}

    def _manifests(self, components: Sequence[str], patches: dict[str, str]) -> dict[str, str]:
        files: dict[str, str] = {}
        if layout.ETCD in components:
            files.update(self._phase(["etcd", "local"], layout.MANIFEST_DIR, patches))
        if set(components) - {layout.ETCD}:
            files.update(self._phase(["control-plane", "all"], layout.MANIFEST_DIR, patches))
        return {component: files[f"{component}.yaml"] for component in components}

    def _kubelet_config(self, patches: dict[str, str]) -> str:
        config = merge_patch(self.recipe.kubelet, self.recipe.edits.get(layout.KUBELET, {}))
        # kubeadm would ask systemctl for this.
        if "resolvConf" not in config and os.path.exists(layout.RESOLVED_CONF):
            config["resolvConf"] = layout.RESOLVED_CONF
        return self._phase(["kubelet-start"], layout.KUBELET_DIR, patches, kubelet_document(config))["config.yaml"]

    def certificates(self, *, reissue_serving: bool, renew: Sequence[str], beside: Files | None = None) -> Files:
        """Renew or reissue certificates, as if the files in `beside` were written already.

        Renewal keeps the old names in a certificate, so new names need the old one out of the way.
        """
        pki = installed.pki_dir()
        with private_dir() as scratch:
            view = {layout.KUBERNETES_DIR: f"{scratch}/kubernetes", pki: f"{scratch}/pki"}
            shutil.copytree(layout.KUBERNETES_DIR, view[layout.KUBERNETES_DIR], ignore=shutil.ignore_patterns("tmp"))
            shutil.copytree(pki, view[pki])
            for path, content in (beside or {}).items():
                for real in (real for real in view if is_within(path, real)):
                    transaction.put(view[real] + path.removeprefix(real), content)
            if reissue_serving:
                system.remove(f"{view[pki]}/apiserver.crt", f"{view[pki]}/apiserver.key")
                self.kubeadm.run("init", "phase", "certs", "apiserver", documents=self.documents(), view=view)
            for name in ["all"] if set(renew) == set(layout.RENEWABLE) else renew:
                self.kubeadm.run("certs", "renew", name, documents=self.certificate_documents(), view=view)
            files: Files = {}
            for real, copy in view.items():
                for path in system.files_under(copy):
                    files[real + path.removeprefix(copy)] = transaction.content_of(path)
        return {path: content for path, content in files.items() if _data(content) != system.read_bytes(path)}


def patch_texts(patches: Sequence[Tree]) -> dict[str, str]:
    return {
        f"{patch['target']}{index:03}+{patch['type']}.json": dump_json(patch["patch"], indent=1)
        for index, patch in enumerate(patches)
    }


def _data(content: Content | None) -> bytes | None:
    return content and content.data


def store_patches(files: dict[str, str]) -> Files:
    """Return the node's patch folder as it should be, for us and for anyone who runs kubeadm by hand."""
    ours = filter(_PATCH_NAME.fullmatch, system.list_dir(layout.PATCH_DIR))
    stale: Files = {f"{layout.PATCH_DIR}/{name}": None for name in ours}
    return {**stale, **{f"{layout.PATCH_DIR}/{name}": Content(text.encode(), 0o600) for name, text in files.items()}}
