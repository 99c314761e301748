"""The variables that describe an existing cluster: only what differs from the defaults, and no secret."""

from __future__ import annotations

import re
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any

from ...module_utils._base import layout
from ...module_utils._base.errors import BallastError, redact
from ...module_utils._base.text import listing
from ...module_utils._base.trees import FLAGS, Path, Tree, dig, flatten, nest, strategic_patch
from ...module_utils._base.versions import rules_for
from ...module_utils._config.cluster import cluster_meaning, normalise, to_stored
from ...module_utils._config.components import (
    kube_proxy_meaning,
    kubelet_meaning,
    normalise_kube_proxy,
    normalise_kubelet,
)
from ...module_utils._config.meaning import canonical
from ...module_utils._config.merge import merge_patch
from ...module_utils._files import secrecy
from ...module_utils._keys.kinds import INITIAL
from .._intent.host import KUBELET_TARGET
from .._model.secrets import SETTINGS, Secrets, field_of, joined
from .._model.view import Stored
from .._model.world import Host, World
from .._plan import diffs, hiding
from .._plan.draft import Draft
from .._plan.endpoint.names import endpoint_host
from .._plan.hosts import kubespray
from .._plan.keys import phases
from .._plan.keys.rotation import Rotation
from .._plan.membership import siblings
from .._plan.membership.roster import Membership
from .._plan.settings import overrides
from .._plan.settings.delta import delta_of
from .._plan.settings.goals import LOCAL_ENDPOINT, filled_in
from .._plan.versions import trial
from .sharing import Group

_KUBEADM_KUBELET_FLAGS = ("container-runtime", "hostname-override", "node-ip", "pod-infra-container-image")
_SYSTEM_KEY = re.compile(r"(beta\.|node\.)?kubernetes\.io/|node-role\.kubernetes\.io/(control-plane|master)$")


@dataclass
class Adoption:
    """Variable names go without their prefix."""

    shared: dict[str, Any] = field(default_factory=dict)
    by_host: dict[str, dict[str, Any]] = field(default_factory=dict)
    groups: dict[str, Group] = field(default_factory=dict)
    # The nodes' names and addresses.
    identities: set[str] = field(default_factory=set)
    warnings: list[str] = field(default_factory=list)
    refusals: list[str] = field(default_factory=list)
    # What must not be written: the texts, and the names of the settings that hold a secret.
    secrets: Secrets = field(default_factory=Secrets)
    secret_names: frozenset[str] = frozenset()


def _is_secret(found: Adoption, path: Path, value: Any) -> bool:
    """Whether a value is secret: by the record, by this run's variables, or by its name or kind."""
    if value is None or (field_of(path) not in found.secret_names and value in ("true", "false", True, False)):
        return False
    text = str(value)
    is_named = field_of(path) in found.secret_names or secrecy.names_a_secret(field_of(path))
    shown = found.secrets.scrub(redact(diffs.without_credentials(text)))
    return is_named or diffs.is_secret_by_name(path, value) or shown != text


def _public(found: Adoption, where: str, fields: dict[Path, Any]) -> dict[Path, Any]:
    secrets = [path for path, value in fields.items() if _is_secret(found, path, value)]
    found.warnings += [
        f"{where} {'.'.join(path)} may be a secret, so it is not written. It stays as it is; to manage it, add it from "
        "a vault."
        for path in secrets
    ]
    return {path: value for path, value in fields.items() if path not in secrets}


def _chosen(found: Adoption, name: str, config: Tree, meaning: Callable[[Tree], Tree], implied: Tree) -> Tree:
    """Keep the fields that mean something, as stored. `implied` is what kubeadm fills in by itself."""
    stated = {path: dig(config, *path) for path in flatten(canonical(meaning(config)))}
    kept = {path: value for path, value in stated.items() if value not in (None, dig(implied, *path))}
    return nest(_public(found, name, kept).items())


def _accepted(found: Adoption, name: str, tree: Tree, check: Callable[[Tree, str], Any]) -> Tree:
    """Keep the sections that pass `check`. One with a field that this release does not know stays unmanaged."""
    kept = {}
    for key, value in tree.items():
        try:
            check({key: value}, name)
            kept[key] = value
        except BallastError as error:
            found.warnings.append(f"{name} {key} is not written, and stays as it is: {error}")
    return kept


def _cluster_configuration(found: Adoption, stored: Stored, rotations: list[Rotation]) -> Tree:
    implied = {
        **nest((each.flag.path, each.flag_value) for each in rotations if each.flag),
        "kubernetesVersion": stored.cluster["kubernetesVersion"],
        "controlPlaneEndpoint": LOCAL_ENDPOINT,
        "imageRepository": rules_for(stored.version).registry,
    }
    # In the shape of v1beta3, where flags are a short map.
    config = to_stored(_chosen(found, "kubeadm-config", stored.cluster, cluster_meaning, implied), "v1beta3")
    del config["apiVersion"], config["kind"]
    return _accepted(found, "kubeadm-config", config, normalise)


def _kubelet_configuration(found: Adoption, stored: Stored) -> Tree:
    config, implied = stored.kubelet or {}, filled_in("kubelet", stored.cluster)
    implied.update(containerRuntimeEndpoint=layout.CONTAINERD_SOCKET, resolvConf=layout.RESOLVED_CONF)
    chosen = _chosen(found, "kubelet-config", config, kubelet_meaning, implied)
    return _accepted(found, "kubelet-config", chosen, normalise_kubelet)


def _kube_proxy_configuration(found: Adoption, stored: Stored) -> Tree:
    implied = {**filled_in("kube_proxy", stored.cluster), "udpIdleTimeout": "0s"}
    # Kubespray leaves its first host's name there. Each pod's own flag wins over it.
    config = merge_patch(stored.kube_proxy or {}, {"hostnameOverride": None})
    chosen = _chosen(found, "kube-proxy", config, kube_proxy_meaning, implied)
    return _accepted(found, "kube-proxy", chosen, normalise_kube_proxy)


def _patches(found: Adoption, draft: Draft, host: Host) -> list[Tree]:
    patches = []
    for name, verdict in delta_of(host, draft.shared, True).verdicts.items():
        differing = {path: live for path, (live, _goal) in {**verdict.needed, **verdict.edits}.items()}
        edits = _public(found, f"{host.alias}: {name}", differing)
        if name == layout.KUBELET and not rules_for(draft.stored.version).kubelet_patches:
            edits = {}
        if edits != differing:
            found.shared["on_drift"] = "keep"
        tree = nest(edits.items())
        if name == layout.KUBELET:
            patches += [{"target": KUBELET_TARGET, "type": "merge", "patch": tree}] if tree else []
            continue
        flags, goal = tree.pop(FLAGS, None), host.facts.components[name].goal
        patches += [{"target": name, "type": FLAGS, "patch": flags}] if flags else []
        patches += [{"target": name, "patch": strategic_patch(goal, merge_patch(goal, tree))}] if tree else []
    return patches


def _host_variables(found: Adoption, draft: Draft, host: Host) -> dict[str, Any]:
    facts, node, address = host.facts, draft.nodes[host.name], draft.address_of(host)
    flags: dict[Path, Any] = {
        (name,): value for name, value in facts.kubelet_flags.items() if name not in _KUBEADM_KUBELET_FLAGS
    }
    found.warnings += [
        f"{host.alias}: {what} is not written, and wins over the inventory. To manage it, move it there."
        for what in overrides.foreign_settings(facts)
    ]
    if facts.identity.uses_containerd:
        flags.pop(("container-runtime-endpoint",), None)
    taints = [taint for taint in node.taints if not re.match(r"node\.(cloudprovider\.)?kubernetes\.io/", taint["key"])]
    taints = [taint for taint in taints if taint["key"] != layout.STEERING_TAINT]
    plain = _public(found, f"{host.alias}: taint", {(taint["key"],): taint.get("value") for taint in taints})
    taints = [taint for taint in taints if (taint["key"],) in plain]
    labels: dict[Path, Any] = {(key,): value for key, value in node.labels.items() if not _SYSTEM_KEY.match(key)}
    identity: dict[Path, Any] = {
        ("node_name",): host.name if host.name != facts.hostname else None,
        ("node_address",): None if host.address_candidates(endpoint_host(draft.endpoint)) == [address] else address,
    }
    variables: dict[str, Any] = {
        **nest(_public(found, f"{host.alias}:", identity).items()),
        "node_labels": nest(_public(found, f"{host.alias}: label", labels).items()),
        "kubelet_extra_args": nest(_public(found, f"{host.alias}: kubelet flag", flags).items()),
        "patches": _patches(found, draft, host),
        "install_method": facts.install_method if facts.install_method != "packages" else None,
        "containerd_version": siblings.unpackaged_containerd(facts),
    }
    variables = {name: value for name, value in variables.items() if value}
    reserved = rules_for(draft.stored.version).control_plane_taints if host.control_plane and not host.worker else ()
    if {taint["key"] for taint in taints} != set(reserved):
        variables["node_taints"] = [
            f"{taint['key']}{'=' + taint['value'] if taint.get('value') else ''}:{taint['effect']}" for taint in taints
        ]
    return variables


def _for_kubespray(found: Adoption, draft: Draft) -> Tree:
    """Keep Kubespray's own CoreDNS, and move an endpoint that is one node's address to local balancers."""
    found.warnings.append("Kubespray built this cluster. Stop using its playbooks, then run cluster to import it.")
    is_a_node = endpoint_host(draft.endpoint) in (address for address, _port in draft.api_servers.values())
    return {"dns": {"disabled": True}, **({"controlPlaneEndpoint": LOCAL_ENDPOINT} if is_a_node else {})}


def _groups(draft: Draft, worker_group: str) -> dict[str, Group]:
    """List the groups, the widest first. A host that is still to join has nothing to share, and hinders nothing."""
    hosts = [
        host
        for host in draft.world.hosts
        if draft.membership[host.alias] is not Membership.BLANK
        and (draft.membership[host.alias] is not Membership.UNKNOWN or not _are_all_nodes_known(draft))
    ]
    return {
        "all": Group("all", [host.alias for host in hosts] if hosts[1:] else []),
        draft.world.control_plane_group: Group("control_plane", [host.alias for host in hosts if host.control_plane]),
        worker_group: Group("workers", [host.alias for host in hosts if host.worker]),
    }


def _are_all_nodes_known(draft: Draft) -> bool:
    return draft.nodes.keys() <= {host.name for host in draft.hosts(Membership.MEMBER, anywhere=True)}


def describe_cluster(world: World, worker_group: str = "kube_node") -> Adoption:
    secrets, view = world.secrets or Secrets(), world.view
    names = joined(secrets.fields, hiding.recorded(world) or {}).get(SETTINGS, frozenset())
    found = Adoption(secrets=secrets, secret_names=names)
    if view is None:
        reasons = " ".join(f"{alias}: {problem}" for alias, problem in world.view_problems.items())
        found.refusals.append(
            f"No control-plane host shows a cluster to adopt. Check the inventory and the API. {reasons}"
        )
        return found
    draft = Draft(world)
    for host in world.hosts:
        membership = draft.membership[host.alias]
        if host.in_play and (host.problem or (host.observed and host.facts.render_error)):
            why = host.problem or host.facts.render_error
            found.refusals.append(f"{host.alias} cannot be described: {why}. Fix that, or leave it out with --limit.")
        elif membership is not Membership.MEMBER:
            found.warnings.append(f"{host.alias} gets no variables of its own, because it is {membership.value}.")
    absent = sorted(draft.nodes.keys() - {host.name for host in world.hosts})
    found.warnings += [f"Node {listing(absent)} is not in the inventory. Add it, then adopt again."] if absent else []
    found.refusals += filter(None, [kubespray.objection(draft.hosts(Membership.MEMBER, anywhere=True))])
    if view.stored.state.etcd_hosts:
        found.refusals.append(
            "This collection built the cluster with dedicated etcd hosts, which adopt cannot "
            "describe. Use the inventory that built it."
        )
    if found.refusals:
        return found
    found.warnings += world.pod_network.warnings
    rotations, tried = phases.rotations_of(draft), trial.found(draft)
    shared: dict[str, Any] = {
        "cluster": next(iter(world.recorded_names), ""),
        "version": str(tried.new if tried else view.stored.version),
        "upgrade_trial": bool(tried),
        "cluster_configuration": _cluster_configuration(found, view.stored, rotations),
        "kubelet_configuration": _kubelet_configuration(found, view.stored),
        "kube_proxy_configuration": _kube_proxy_configuration(found, view.stored),
        "keys": {each.kind: list(each.current) for each in rotations if each.current != (INITIAL,)},
        "virtual_ip": draft.virtual_ip,
        "pod_network": "routed" if view.routes else world.pod_network.preset,
    }
    if kubespray.to_import(draft):
        shared["cluster_configuration"] = merge_patch(shared["cluster_configuration"], _for_kubespray(found, draft))
    stated: dict[Path, Any] = {(name,): shared.pop(name) for name in ("cluster", "virtual_ip") if shared[name]}
    shared = {**nest(_public(found, "The variable", stated).items()), **shared}
    found.shared = {name: value for name, value in shared.items() if value}
    found.by_host = {host.alias: _host_variables(found, draft, host) for host in draft.hosts(Membership.MEMBER)}
    found.groups = _groups(draft, worker_group)
    found.identities = {text for node in draft.nodes.values() for text in (node.name, *node.addresses)}
    return found
