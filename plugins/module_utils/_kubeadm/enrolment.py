"""What init and join have in common."""

from __future__ import annotations

import os
import re
from contextlib import suppress
from dataclasses import dataclass, field
from typing import Any

from .._api import cluster_config
from .._api.client import Client
from .._base import layout
from .._base.errors import BallastError
from .._base.trees import Tree
from .._config.cluster import to_neutral
from .._config.identity import Identity
from .._config.kubeadm_config import kubelet_document, node_document
from .._host import installed, probes, record, system, transaction
from .._host.jobs import Progress
from .._kubelet import unit
from .._schema.record import Record
from .kubeadm import private_dir
from .render import Recipe, Renderer, store_patches


@dataclass(frozen=True)
class Enrolment:
    renderer: Renderer
    registration: Tree
    record_fields: Tree
    control_plane: bool
    etcd_ca: str = ""

    @property
    def components(self) -> list[str]:
        return [*(self.renderer.recipe.static_pods() if self.control_plane else []), layout.KUBELET]

    def begin(self, operation: str) -> None:
        record.update(unfinished=operation)
        if self.renderer.recipe.etcd_only:
            record.update(etcd_only=True)
            unit.make_standalone()
        if not installed.kubelet_certificate():
            system.attempt("systemctl", "stop", "kubelet")  # one that runs without a cluster holds the port
        os.makedirs(layout.MANIFEST_DIR, exist_ok=True)
        if not self.control_plane:
            self._link_pki_dir()
        patches = self.renderer.patch_files(self.components, joining=operation != "init")
        for path, content in store_patches(patches).items():
            transaction.put(path, content)
        if self.etcd_ca:
            certificate, key = layout.key_pair(self.pki_dir, "etcd-ca")
            public = installed.certificates_in(self.etcd_ca.encode())
            system.write(key, self.etcd_ca.removeprefix(public), 0o600)
            system.write(certificate, public)
        if self.etcd_ca or self.renderer.recipe.etcd_only:
            self.issue_etcd_certificates()

    @property
    def pki_dir(self) -> str:
        return str(self.renderer.recipe.cluster.get("certificatesDir") or layout.DEFAULT_PKI_DIR)

    def _link_pki_dir(self) -> None:
        """Link the usual PKI folder, where kubeadm puts a worker's CA, to the cluster's, where its kubelet looks."""
        usual = layout.DEFAULT_PKI_DIR
        if os.path.realpath(usual) != os.path.realpath(self.pki_dir) and not system.list_dir(usual):
            os.makedirs(self.pki_dir, exist_ok=True)
            with suppress(FileNotFoundError, NotADirectoryError):
                os.rmdir(usual)
            system.remove(usual)
            os.symlink(self.pki_dir, usual)

    def issue_etcd_certificates(self) -> None:
        """Issue the missing certificates for dedicated etcd hosts."""
        own = ("etcd-ca", "etcd-server", "etcd-peer", "etcd-healthcheck-client")
        for name in own if self.renderer.recipe.etcd_only else ("apiserver-etcd-client",):
            self.renderer.kubeadm.run("init", "phase", "certs", name, documents=self.renderer.certificate_documents())

    def init_phase(self, *phase: str) -> None:
        renderer = self.renderer
        documents = [
            self.document("InitConfiguration"),
            renderer.documents()[1],
            kubelet_document(renderer.recipe.kubelet),
        ]
        renderer.kubeadm.run("init", "phase", *phase, documents=documents)

    def document(self, kind: str, **fields: Any) -> Tree:
        patch_dir = layout.PATCH_DIR if system.list_dir(layout.PATCH_DIR) else ""
        registration = self.registration
        if more := self.renderer.checks_to_ignore():
            registration = {
                **registration,
                "ignorePreflightErrors": [*registration.get("ignorePreflightErrors", []), *more],
            }
        return node_document(kind, self.renderer.kubeadm.version, self.renderer.node, patch_dir, registration, **fields)

    def _put_kubelet_flags_in_order(self) -> None:
        """Undo kubeadm's sorting of a repeated flag's values, since the last one wins."""
        live, given = installed.kubelet_flags(), self.registration.get("kubeletExtraArgs", {})
        repeated = {name: values for name, values in given.items() if isinstance(values, list) and name in live}
        if any(live[name] != values for name, values in repeated.items()):
            system.write(layout.KUBELET_FLAGS, installed.kubelet_flags_text({**live, **repeated}))
            system.ensure_running("kubelet", refresh="restart")

    def end(self) -> None:
        self._put_kubelet_flags_in_order()
        written = {component: system.read_text(layout.config_path(component)) for component in self.components}
        record.update(
            **{**installed.founding_identity(), **self.record_fields},
            **self.renderer.recipe.rendering_record(written, Record()),
            unfinished=None,
        )


@dataclass(frozen=True)
class NewNode:
    """What a host is to become, by init, a join or a restore."""

    node: Identity
    recipe: Recipe
    # More of kubeadm's nodeRegistration, with `kubeletExtraArgs` as a map.
    registration: Tree = field(default_factory=dict)
    record: Tree = field(default_factory=dict)
    # With dedicated etcd hosts: their CA's certificate, and then its key.
    etcd_ca: str = ""

    def enrolment(self, *, control_plane: bool) -> Enrolment:
        return Enrolment(Renderer(self.recipe, self.node), self.registration, self.record, control_plane, self.etcd_ca)


def is_finished() -> bool:
    return bool(installed.kubelet_certificate()) and not record.read().unfinished


def require_reachable(peers: dict[str, str]) -> None:
    """Require open peer ports. An unreachable member would stay a learner, and block every later join."""
    for name, address in peers.items():
        reason = probes.unreachable_reason(address, layout.ETCD_PEER_PORT)
        if reason:
            raise BallastError(
                f"This member cannot reach {name} at {layout.host_port(address, layout.ETCD_PEER_PORT)} ({reason}), so "
                f"{name} could not join etcd. Open that port, or give {name} another kubeadm_node_address."
            )


def upload_certificates(client: Client, key: str) -> None:
    renderer = Renderer(Recipe(to_neutral(cluster_config.read(client))), installed.identity())
    with private_dir() as folder:
        # kubeadm would go through the balancer, which this node may be unable to reach itself through.
        kubeconfig = re.sub(r"(?m)^(\s*server:).*$", rf"\1 {client.server}", system.read_text(layout.ADMIN_CONF) or "")
        system.write(f"{folder}/admin.conf", kubeconfig, 0o600)
        arguments = ("--upload-certs", "--skip-certificate-key-print", f"--kubeconfig={folder}/admin.conf")
        renderer.kubeadm.run(
            "init", "phase", "upload-certs", *arguments, documents=renderer.documents(certificateKey=key)
        )


def report_phase(command: str, output: str, progress: Progress) -> None:
    phases = re.findall(r"^\[([a-z-]+)\] ", output, re.MULTILINE)
    progress(f"kubeadm {command} is at {phases[-1] if phases else 'preflight'}")
