"""Actions by which a host becomes a node, or stops being one."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

from .._base import layout
from .._base.trees import Tree
from .._cluster import state, tokens
from .._etcd.gateway import Etcd
from .._etcd.learner import Learner
from .._files import named_files
from .._host import access, installed, system
from .._host.jobs import Progress
from .._keys import store
from .._kubeadm import enrolment, initialise, retire
from .._kubeadm.enrolment import NewNode
from .._kubeadm.join import Join
from .._kubelet import kernel_defaults, kubelet
from .._lock import lease
from .._provisioning import reset
from .action import Action, Result


@dataclass(frozen=True)
class InitCluster(NewNode, Action):
    token: str = ""
    kube_proxy: Tree = field(default_factory=dict)
    skip_phases: Sequence[str] = ()
    # For the state ConfigMap.
    state: Tree = field(default_factory=dict)
    # Who takes the Lease, once there is an API to hold it.
    lock_holder: str | None = None
    start_over: bool = False
    timeout: float = 300
    # As JSON, those of kubeadm_keys that kubeadm does not make.
    named_keys: str = ""

    disrupts = True

    @property
    def title(self) -> str:
        endpoint = self.recipe.cluster.get("controlPlaneEndpoint")
        return f"create the cluster on {self.recipe.version}, with endpoint {endpoint}"

    def run(self, progress: Progress) -> Result:
        if enrolment.is_finished():
            return {"changed": False}
        new_node = self.enrolment(control_plane=True)
        if self.start_over:
            initialise.set_aside_failed_attempt(self.recipe.cluster)
            reset.forget_failed_attempt()
        if self.named_keys:
            store.receive(new_node.pki_dir, self.named_keys)
        token = {"token": self.token, "ttl": "10m", "description": tokens.DESCRIPTION}
        initialise.initialise(
            new_node,
            kube_proxy=self.kube_proxy,
            token=token,
            skip_phases=self.skip_phases,
            timeout=self.timeout,
            progress=progress,
        )
        client = access.admin()
        if self.lock_holder:
            lease.acquire(client, self.lock_holder, timeout=90)
        state.patch(client, {**installed.founding_identity(), **self.state})
        new_node.end()
        return {"changed": True}


@dataclass(frozen=True)
class ExportFiles(Action):
    """Return files, for the controller to pass on to a host that joins."""

    paths: Sequence[str]

    title = "read its files"

    def run(self, progress: Progress) -> Result:
        return {"parcel": named_files.pack(self.paths)}


@dataclass(frozen=True)
class ReceiveFiles(Action):
    parcel: str

    title = "write the files of a sibling"

    def run(self, progress: Progress) -> Result:
        return {"changed": named_files.unpack(self.parcel)}


@dataclass(frozen=True)
class SetKernelDefaults(Action):
    title = "set the sysctls that protectKernelDefaults demands"

    def run(self, progress: Progress) -> Result:
        return {"changed": kernel_defaults.apply()}


@dataclass(frozen=True)
class JoinNode(NewNode, Action):
    token: str = ""
    endpoint: str = ""
    ca_hashes: Sequence[str] = ()
    ca: str = ""
    # Verify the cluster by `ca` alone, and so need no signature for the token.
    by_ca: bool = False
    # Only for a control-plane node.
    certificate_key: str | None = None
    # An earlier attempt got some way, and with `start_over` what it left is cleared.
    again: bool = False
    start_over: bool = False
    timeout: float = 300
    # As JSON, kubeadm_keys for a control-plane node.
    named_keys: str = ""

    @property
    def title(self) -> str:
        return "join the control plane" if self.certificate_key else "join as a worker"

    @property
    def disrupts(self) -> bool:
        return self.start_over or bool(self.certificate_key)

    def run(self, progress: Progress) -> Result:
        if enrolment.is_finished() and not self.again:
            return {"changed": False}
        if self.start_over:
            reset.forget_failed_attempt(keep_data=True)
        elif self.again:
            system.attempt("systemctl", "try-restart", "kubelet")  # it registers its Node only at start
        new_node = self.enrolment(control_plane=bool(self.certificate_key))
        if self.named_keys:
            store.receive(new_node.pki_dir, self.named_keys)
        Join(new_node, self.endpoint, self.timeout, progress).run(
            self.token, list(self.ca_hashes), self.certificate_key, self.ca, by_ca=self.by_ca
        )
        new_node.end()
        return {"changed": True}


@dataclass(frozen=True)
class StartMember(NewNode, Action):
    """Start an etcd member on a dedicated host, under a kubelet that knows no cluster."""

    # The client URLs of the members that it joins.
    endpoints: Sequence[str] = ()
    start_over: bool = False
    timeout: float = 300

    disrupts = True

    @property
    def title(self) -> str:
        return "join etcd" if self.endpoints else "found etcd"

    def run(self, progress: Progress) -> Result:
        if self.start_over:
            reset.forget_failed_attempt(keep_data=True)
        new_node = self.enrolment(control_plane=True)
        new_node.begin("join")
        new_node.init_phase("kubelet-start")
        kubelet.restart(self.timeout, progress, steady=1)  # kubeadm does not look whether it stays up
        etcd = Etcd.at(self.endpoints or [layout.client_url(self.node.address)], new_node.pki_dir)
        learner = Learner(etcd, self.node, self.timeout, progress)
        if self.endpoints:
            new_node.renderer.founding = learner.enter()
        system.write(layout.manifest_path(layout.ETCD), new_node.renderer.render([layout.ETCD])[layout.ETCD], 0o600)
        learner.await_vote()
        new_node.end()
        return {"changed": True}


@dataclass(frozen=True)
class IssueCredentials(Action):
    token: str
    lifetime: int = 3600
    certificate_key: str | None = None
    # Addresses, by name, at which this member must reach the etcd members that are to join.
    peers: Mapping[str, str] = field(default_factory=dict)
    awaits_signature: bool = True

    title = "make join credentials"

    def run(self, progress: Progress) -> Result:
        client = access.admin(patience=90)
        enrolment.require_reachable(dict(self.peers))
        tokens.create(client, self.token, lifetime=self.lifetime, with_certificates=bool(self.certificate_key))
        if self.certificate_key:
            enrolment.upload_certificates(client, self.certificate_key)
        if self.awaits_signature:
            progress("waiting for the controller manager to sign the token")
            tokens.await_signature(client, self.token)
        return {"changed": True, "ca": installed.ca_certificate()}


@dataclass(frozen=True)
class RevokeCredentials(Action):
    title = "revoke the join credentials"

    def run(self, progress: Progress) -> Result:
        return {"changed": tokens.revoke(access.admin(patience=90))}


@dataclass(frozen=True)
class RetireNode(Action):
    # etcd's leadership goes to none of these.
    also_leaving: Sequence[str] = ()
    # It runs a member of kubeadm's own etcd.
    has_member: bool = True

    disrupts = True

    @property
    def title(self) -> str:
        handed = "etcd leadership and the virtual IP" if self.has_member else "the virtual IP"
        return f"hand over {handed}, leave the balancers and stop the API server"

    def run(self, progress: Progress) -> Result:
        return {"changed": retire.retire(self.also_leaving, progress)}


@dataclass(frozen=True)
class ResetNode(Action):
    # The machine id of the host that the plan means. Empty if it has none.
    machine_id: str = ""
    # Delete etcd's data even if no manifest or record is left to show that it is kubeadm's.
    stray_data: bool = False

    title = "wipe the node"
    disrupts = True

    def run(self, progress: Progress) -> Result:
        reset.require_machine(self.machine_id)
        return {"changed": reset.reset(stray_data=self.stray_data)}
