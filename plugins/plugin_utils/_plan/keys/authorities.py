"""The three CAs."""

from __future__ import annotations

from collections.abc import Iterator
from functools import cached_property

from ....module_utils._actions.action import TOKEN
from ....module_utils._actions.change import RenewKubelet
from ....module_utils._actions.keys import PublishAuthority, RestartAddons
from ....module_utils._base import layout
from ....module_utils._base.layout import API_SERVER, CONTROLLER_MANAGER, ETCD, KUBELET, SCHEDULER
from ....module_utils._base.text import listing
from ....module_utils._base.trees import dig
from ....module_utils._keys import kinds
from ....module_utils._schema.parsing import known
from ..._model.certificates import Certificate
from ..._model.facts import Facts
from ..._model.world import Host
from .. import kubeconfig
from ..certificates import serving
from ..membership import enrolment
from ..plan import Step
from ..rollout.roll import Turn
from .rotation import ACCEPT, DROP, USE, Flag, Ring, Rotation, live_tree

SIGNER_FLAG = Flag(CONTROLLER_MANAGER, "cluster-signing-cert-file", kinds.SIGNER_FILE)


class Authority(Rotation):
    @property
    def _authority(self) -> str:
        return kinds.AUTHORITIES[self.kind]

    def labels_on(self, facts: Facts) -> list[str]:
        return [each.digest for each in facts.bundles.get(self._authority, [])]

    def renewals(self, host: Host) -> list[str]:
        return [name for name in host.facts.renewable if layout.RENEWABLE[name][0] == self._authority]

    def lags(self, host: Host) -> bool:
        found = host.facts.certificates
        return any(found[name].issuer != found[self._authority].subject for name in self.renewals(host))

    def objections(self) -> Iterator[str]:
        if keyless := [host.alias for host in self.holders if self._authority not in host.facts.ca_keys]:
            yield (
                f"{listing(keyless)} has no private key of {self._authority}, so that CA is yours and kubeadm_keys "
                f"cannot rotate it. Take {self.kind} out of the variable."
            )


class EtcdAuthority(Authority):
    readers = (
        Flag(ETCD, "trusted-ca-file", "etcd/ca.crt"),
        Flag(ETCD, "peer-trusted-ca-file", "etcd/ca.crt"),
        Flag(API_SERVER, "etcd-cafile", "etcd/ca.crt"),
    )

    def restarts(self, phase: str, host: Host) -> list[str]:
        return [ETCD, API_SERVER]

    def objections(self) -> Iterator[str]:
        if self.draft.has_local_etcd:
            yield from super().objections()
        else:
            yield f"etcd runs on other hosts, where its CA cannot be rotated. Take {self.kind} out of kubeadm_keys."

    def consequences(self) -> list[str]:
        return ["Your own clients of etcd, such as a monitor, need a certificate from the new CA."]


class PublishedAuthority(Authority):
    """A CA of which the API holds copies."""

    @property
    def owes_work(self) -> bool:
        return not set(self.wanted) <= set(self.notes.published.get(self.kind) or [self.founding_name])

    def after(self, phase: str) -> None:
        has_dropped = phase == DROP and bool(self.doomed or self.held.difference(self.wanted))
        if has_dropped or (phase == ACCEPT and self.owes_work):
            action = PublishAuthority(self.kind, self.wanted, has_dropped, self.draft.world.identity_fields)
            self.draft.plan.add(Step(self.draft.gateway(), action))


class FrontProxyAuthority(PublishedAuthority):
    readers = (Flag(API_SERVER, "requestheader-client-ca-file", "front-proxy-ca.crt"),)

    def restarts(self, phase: str, host: Host) -> list[str]:
        return [API_SERVER, CONTROLLER_MANAGER]

    def consequences(self) -> list[str]:
        return ["An aggregated API server that has a copy of that CA in a file of its own needs the new one."]


class ClusterAuthority(PublishedAuthority):
    flag = SIGNER_FLAG
    reaches_workers = True
    readers = (
        Flag(API_SERVER, "client-ca-file", "ca.crt"),
        Flag(CONTROLLER_MANAGER, "root-ca-file", "ca.crt"),
        Flag(CONTROLLER_MANAGER, "cluster-signing-key-file", "ca.key"),
    )

    def restarts(self, phase: str, host: Host) -> list[str]:
        pods = [API_SERVER, CONTROLLER_MANAGER, SCHEDULER] if host.facts.is_control_plane else []
        return [*pods, *([] if phase == USE else [KUBELET])]

    def needs_flag(self, ring: Ring) -> bool:
        return len(ring) > 1

    def objections(self) -> Iterator[str]:
        yield from super().objections()
        if dig(self.draft.intent.cluster_configuration, *SIGNER_FLAG.path):
            yield f"A rotation of ca sets --{SIGNER_FLAG.name} itself. Take that out of kubeadm_cluster_configuration."
        for host in self.nodes:
            path = dig(live_tree(host.facts, KUBELET), "authentication", "x509", "clientCAFile")
            if path not in (None, f"{self.draft.goal.pki_dir}/ca.crt"):
                yield f"{host.alias}: the kubelet's clientCAFile is {path}, which would not get a new CA. Unset it."

    def consequences(self) -> list[str]:
        lines = ["Kubeconfigs and certificates from that CA are refused, and a client that trusts no other one fails."]
        found = (known(host.facts.pods_with_ca) for host in self.holders)
        pods = next((each for each in found if each is not None), None)
        if pods is None:
            return [*lines, "The pods that still trust only that CA could not be listed."]
        is_founding = self.wanted[0] == self.founding_name
        if old := sorted(name for name, is_old in pods.items() if (is_old or self.owes_work) and not is_founding):
            lines.append(
                f"Pod {listing(old, 20)} started before the new CA was published. Each that calls the API must be "
                "restarted, best before the drop."
            )
        return lines

    def after(self, phase: str) -> None:
        super().after(phase)
        draft = self.draft
        if phase == USE and self.doomed:
            self._renew_kubelets()
            if self.wanted[0] != self.founding_name:
                draft.plan.add(Step(draft.gateway(), RestartAddons(self.wanted[0], draft.intent.ready_timeout)))
        if phase == DROP and (self.phase == ACCEPT or self.switches or self.doomed):
            kubeconfig.plan(draft, is_stale=True)

    @cached_property
    def _doomed_subjects(self) -> set[str]:
        bundles = (host.facts.bundles.get("ca", []) for host in self.nodes)
        return {each.subject for bundle in bundles for each in bundle if each.digest in self.doomed_labels}

    def _is_stale(self, certificate: Certificate | None) -> bool:
        """Whether to renew it. Until every signer has switched, a kubelet may renew itself from the old CA."""
        return certificate is not None and (self.switches or certificate.issuer in self._doomed_subjects)

    def _renew_kubelets(self) -> None:
        hosts = [
            host
            for host in self.nodes
            if self._is_stale(host.facts.kubelet_certificate) or self._is_stale(host.facts.kubelet_serving_certificate)
        ]
        if hosts:
            enrolment.roll_with_token(self.draft, map(self._renewal, hosts), nodes=len(hosts))

    def _renewal(self, host: Host) -> Turn:
        draft, is_control_plane = self.draft, host.facts.is_control_plane
        serves = self._is_stale(host.facts.kubelet_serving_certificate) and serving.is_on(draft, host)
        action = RenewKubelet(
            TOKEN, True, draft.peers_of(host) if is_control_plane else None, draft.intent.join_timeout, serves
        )
        steps = [Step(host.alias, action), serving.step(draft, [host]) if serves else None]
        return Turn(host.name, is_control_plane, lambda: steps, host, [KUBELET], has_hooks=False)
