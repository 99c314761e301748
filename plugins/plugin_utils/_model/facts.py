"""What was found on one host."""

from __future__ import annotations

from dataclasses import dataclass, fields
from functools import cache, partial
from typing import Any, NamedTuple

from ...module_utils._base import layout
from ...module_utils._base.trees import Tree
from ...module_utils._base.versions import Version
from ...module_utils._config.comparison import tree_of
from ...module_utils._kubeadm import emulation
from ...module_utils._schema.host import HostFindings, HostReport, Keyring, Renderings
from ...module_utils._schema.parsing import known, parse, problem_with
from . import certificates
from .certificates import Certificate


class ClusterId(NamedTuple):
    """The digest of a cluster's first CA, and of all its CAs so far."""

    id: str
    authorities: list[str]


@dataclass(frozen=True)
class Component:
    """One component's file, as it is and as kubeadm would render it."""

    version: Version
    # None if it is missing or unreadable.
    live: Tree | None
    # What we last wrote, or else what kubeadm would have written. Whatever else `live` holds is someone's edit.
    base: Tree
    goal: Tree
    unpatched: Tree
    recorded: bool = True
    # The release that it really runs, while that emulates `version`.
    trial: Version | None = None


@dataclass(frozen=True)
class Facts(HostFindings):
    """A host's report, with its certificates and its components' files parsed."""

    ca: Certificate | None
    kubelet_certificate: Certificate | None
    kubelet_serving_certificate: Certificate | None
    certificates: dict[str, Certificate]
    # All that each CA's file holds. `certificates` has only the first.
    bundles: dict[str, list[Certificate]]
    components: dict[str, Component]
    render_error: str
    pause: str
    keys: dict[str, Keyring]

    @property
    def all_addresses(self) -> dict[str, str]:
        return {**self.addresses, **self.virtual_addresses}

    @property
    def is_control_plane(self) -> bool:
        return "apiserver" in self.certificates

    @property
    def is_etcd_host(self) -> bool:
        return self.record.etcd_only

    @property
    def has_static_pods(self) -> bool:
        return self.is_control_plane or self.is_etcd_host

    @property
    def has_joined(self) -> bool:
        return bool(self.kubelet_certificate or (self.is_etcd_host and "etcd-peer" in self.certificates))

    @property
    def identity_of_cluster(self) -> ClusterId | None:
        """Return the one in its record, unless it has since been given another CA by other means."""
        is_current = self.ca and self.record.id and self.ca.digest in self.record.authorities
        return ClusterId(self.record.id, self.record.authorities) if is_current else None

    @property
    def has_etcd(self) -> bool:
        return layout.ETCD in (*self.components, *self.processes) or "etcd-peer" in self.certificates

    def seen_down(self, *, etcd_vouched_for: bool = False) -> set[str]:
        """Name what this host shows to be down. A peer can vouch for its etcd member, but never against it."""
        pods = [
            pod
            for pod in layout.STATIC_PODS
            if (self.has_static_pods and self.has_etcd if pod == layout.ETCD else self.is_control_plane)
        ]
        ready = {layout.API_SERVER: self.api_ready, layout.ETCD: self.etcd_ready or etcd_vouched_for}
        down = {
            pod for pod in pods if pod not in self.processes or not (ready.get(pod, True) or pod in self.unanswered)
        }
        if not self.kubelet_running:
            down.add(layout.KUBELET)
        if self.containerd and not self.containerd.running and self.identity.uses_containerd:
            down.add(layout.CONTAINERD)
        return down

    @property
    def may_serve(self) -> bool:
        """Whether its API server runs, and has not been seen to be down."""
        return self.api_ready or layout.API_SERVER in self.unanswered

    @property
    def renewable(self) -> list[str]:
        """List the certificates whose CA key it holds. The rest are CAs, or come from an external one."""
        return [
            name for name, (ca, _pod) in layout.RENEWABLE.items() if name in self.certificates and ca in self.ca_keys
        ]

    def live_config(self, component: str) -> Tree | None:
        return self.components[component].live if component in self.components else None

    def balancer_config(self, service: str) -> str | None:
        """Return the collection's own configuration of HAProxy or keepalived, if the host has one."""
        return self.balancer[service].config if service in self.balancer else None

    @classmethod
    def parse(cls, found: Any) -> Facts:
        report = parse(HostReport, found)
        rendered = known(report.rendered) or Renderings({}, {}, {}, {}, "", {})
        parsed = {name: certificates.parse(pem) for name, pem in report.certificates.items()}
        return cls(
            **{each.name: getattr(report, each.name) for each in fields(HostFindings)},
            ca=certificates.parse(report.ca),
            kubelet_certificate=certificates.parse(report.kubelet_certificate),
            kubelet_serving_certificate=certificates.parse(report.kubelet_serving_certificate),
            certificates={name: certificate for name, certificate in parsed.items() if certificate},
            bundles={name: certificates.parse_all(report.certificates.get(name)) for name in layout.AUTHORITIES},
            components={name: _component(name, report, rendered) for name in rendered.goal},
            render_error=problem_with(report.rendered),
            pause=rendered.pause,
            keys=rendered.keys,
        )


def _component(name: str, report: HostReport, rendered: Renderings) -> Component:
    goal, version = rendered.goal[name], rendered.versions[name]
    recorded = report.record.versions.get(name) == version
    base = report.record.written[name] if recorded else rendered.base.get(name, goal)
    tree = cache(partial(tree_of, name))  # the four texts are usually the same
    trees = (tree(base) or {}, tree(goal) or {}, tree(rendered.unpatched.get(name, goal)) or {})
    return Component(
        Version.parse(version), tree(report.configs[name]), *trees, recorded, emulation.stage_of(goal).trial
    )


def pods_of(facts: Facts) -> list[str]:
    return [name for name in layout.STATIC_PODS if name in facts.components]
