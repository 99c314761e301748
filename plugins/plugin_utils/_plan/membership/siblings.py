"""A new node's kubelet and runtime, against those of the members of its role. Members that differ set no rule."""

from __future__ import annotations

from collections.abc import Collection, Mapping, Sequence
from typing import Any, NamedTuple

from ....module_utils._actions.membership import SetKernelDefaults
from ....module_utils._base import layout
from ....module_utils._base.text import listing
from ....module_utils._base.trees import FLAGS, Path, Tree, dig, flatten, nest
from ....module_utils._base.versions import Version
from ....module_utils._config import kubelet_flags
from ....module_utils._config.comparison import differences
from ....module_utils._config.components import deciding_field
from ....module_utils._config.meaning import same_value
from ....module_utils._config.merge import merge_patch
from ....module_utils._kubelet import kernel_defaults
from ..._intent.host import KUBELET_TARGET
from ..._model.facts import Facts
from ..._model.world import Host, list_aliases
from .. import diffs
from ..draft import Draft
from ..hosts import preparation, runtime_versions
from ..plan import Step
from ..settings import kubelet_rules, overrides
from .roster import Membership

# These say which machine a kubelet is on, or what its Node is marked with.
OF_ONE_MACHINE = frozenset(
    {"address", "podCIDR", "providerID", "registerWithTaints", "tlsCertFile", "tlsPrivateKeyFile"}
    | {"pod-cidr", "provider-id", "register-with-taints", "tls-cert-file", "tls-private-key-file", "node-labels"}
)
# kubeadm works these out on each host, or an older one left them.
_KUBEADMS = frozenset(
    {"containerRuntimeEndpoint", "resolvConf", "resolv-conf", "cgroup-driver", "network-plugin", "node-ip"}
    | {"container-runtime", "container-runtime-endpoint", "hostname-override", "pod-infra-container-image"}
)


class _Setting(NamedTuple):
    value: Any
    # Its host's variables say so.
    is_stated: bool


def unpackaged_containerd(facts: Facts) -> str:
    """Return the version of a node's containerd, unless a package gave it or the node uses another runtime."""
    is_unpackaged = facts.runtime.is_pinned and facts.identity.uses_containerd
    return facts.containerd.version if facts.containerd and is_unpackaged else ""


def _covers(claims: Collection[Path], path: Path) -> bool:
    return any(path[: len(claim)] == claim[: len(path)] for claim in claims)


def _written_apart(old: Tree, new: Tree) -> list[Path]:
    """List the fields that make two files differ, and not those that merely follow from another."""
    return [deciding_field(path, old, new) for path in differences(layout.KUBELET, old, new)]


def _own_settings(draft: Draft, host: Host) -> dict[Path, _Setting]:
    """Return what a member's kubelet has after this run, beyond the shared configuration."""
    facts, kubelet = host.facts, host.facts.components[layout.KUBELET]
    live, shared = kubelet.live or kubelet.base, draft.goal.fields("kubelet")
    edited = [*_written_apart(kubelet.base, live), *flatten(facts.record.kept.get(layout.KUBELET) or {})]
    found = {path: _Setting(dig(live, *path), False) for path in edited if not _covers(shared, path)}
    for path in _written_apart(kubelet.unpatched, kubelet.goal):
        found[path] = _Setting(dig(kubelet.goal, *path), True)
    for name, value in facts.kubelet_flags.items():
        if name not in facts.record.kubelet_flags:
            found[FLAGS, name] = _Setting(value, False)
    found.update({(FLAGS, name): _Setting(value, True) for name, value in host.intent.kubelet_flags.items()})
    unlike_any = (None, host.name, draft.address_of(host))
    return {
        path: setting
        for path, setting in found.items()
        if setting.value not in unlike_any and path[1 if path[0] == FLAGS else 0] not in OF_ONE_MACHINE | _KUBEADMS
    }


def _stated_for(host: Host) -> set[Path]:
    stated: set[Path] = {(FLAGS, name) for name in host.intent.kubelet_flags}
    for patch in (each for each in host.intent.patches if each["target"] == KUBELET_TARGET):
        if patch["type"] == "json":
            stated |= {tuple(str(dig(each, "path")).split("/")[1:2]) for each in patch["patch"]}
        else:
            stated |= set(flatten(patch["patch"]))
    return stated


def _shared_by(draft: Draft, siblings: Sequence[Host]) -> dict[Path, _Setting]:
    if any(layout.KUBELET not in each.facts.components for each in siblings):
        return {}
    first, *others = (_own_settings(draft, each) for each in siblings)
    return {
        path: _Setting(setting.value, all(each[path].is_stated for each in (first, *others)))
        for path, setting in first.items()
        if all(path in each and same_value(each[path].value, setting.value) for each in others)
    }


def _check_kubelet(draft: Draft, host: Host, siblings: Sequence[Host], shared: Mapping[Path, _Setting]) -> None:
    stated, flags = _stated_for(host), host.intent.kubelet_flags
    missing = [path for path in shared if not _covers(stated, path) and not kubelet_flags.flag_for(path, flags)]
    if not missing:
        return
    # What the inventory gives only to some hosts is a choice, and one host's edit is no rule. Neither holds where
    # Kubespray gave each host all of its settings, and adopt may have written them host by host.
    is_imported = any(each.facts.built_by_kubespray for each in siblings)
    is_a_rule = is_imported or (len(siblings) > 1 and not all(shared[path].is_stated for path in missing))
    names = listing([diffs.field_name(path) for path in missing], len(missing))
    (draft.plan.refuse if is_a_rule and _are_all(draft, host, siblings) else draft.plan.warn)(
        f"{host.alias} would join without the kubelet settings that {list_aliases(siblings)} run with: {names}. State "
        f"them for {host.alias} or its group, with any value, in kubeadm_patches or kubeadm_kubelet_extra_args. The "
        "adopt playbook writes them for the group."
    )


def _are_all(draft: Draft, host: Host, siblings: Sequence[Host]) -> bool:
    """Whether every Node of its role was seen. One that was not may differ from the rest."""
    seen = {*(each.name for each in siblings), *draft.intent.remove, *(each.name for each in draft.newcomers())}
    return all(node.name in seen for node in draft.nodes.values() if node.control_plane == host.control_plane)


def _check_runtime(draft: Draft, host: Host, siblings: Sequence[Host]) -> None:
    if host.intent.containerd_version or "container-runtime-endpoint" in host.intent.kubelet_flags:
        return
    if not preparation.identity(draft, host).uses_containerd:
        return
    object_ = draft.plan.refuse if _are_all(draft, host, siblings) else draft.plan.warn
    sockets = {each.facts.identity.cri_socket for each in siblings}
    if len(sockets) == 1 and not siblings[0].facts.identity.uses_containerd:
        object_(
            f"{host.alias} would run containerd, but {list_aliases(siblings)} use the runtime at {min(sockets)}. Start "
            f"that one on {host.alias}, or choose with container-runtime-endpoint in kubeadm_kubelet_extra_args."
        )
    found = [each.facts.containerd for each in siblings if each.facts.identity.uses_containerd]
    present = [Version.parse(each.version) for each in found if each]
    if len(present) < len(siblings):
        return
    versions = [each.intent.containerd_version or version for each, version in zip(siblings, present, strict=True)]
    own = Version.parse(host.facts.containerd.version) if host.facts.containerd else None
    if host.intent.prepare and not own:
        own = runtime_versions.with_default(host.intent, host.facts, draft.shared.version).containerd_version
    if len({each.series for each in versions}) > 1 or (own and own.series == versions[0].series):
        return
    # Packages move on with the distribution, on the members as well.
    is_chosen = all(each.intent.containerd_version or unpackaged_containerd(each.facts) for each in siblings)
    if is_chosen or own:
        (object_ if is_chosen else draft.plan.warn)(
            f"{host.alias} would join with {f'containerd {own}' if own else 'the containerd of its distribution'}, but "
            f"{list_aliases(siblings)} run {max(versions)}. Set kubeadm_containerd_version for {host.alias} or its "
            f"group, to {max(versions)} or to the one that you mean."
        )


def check(draft: Draft, hosts: Sequence[Host]) -> None:
    members = draft.hosts(Membership.MEMBER, anywhere=True)
    for role in (True, False):
        siblings = [each for each in members if each.control_plane == role]
        joiners = [each for each in hosts if each.control_plane == role]
        if siblings and joiners:
            shared = _shared_by(draft, siblings)
            for host in joiners:
                _check_kubelet(draft, host, siblings, shared)
                _check_runtime(draft, host, siblings)


def kernel_step(draft: Draft, host: Host) -> Step | None:
    """Set what a kubelet with protectKernelDefaults demands. Kubespray turns that on."""
    goal = draft.for_newcomer(host)
    config = merge_patch(goal.config("kubelet"), nest(overrides.kubelet_fields(host, goal).items()))
    if not host.intent.prepare:
        return None
    if kubelet_rules.effective("protectKernelDefaults", config, host.intent.kubelet_flags) != "true":
        return None
    lines = tuple(
        f"+ {layout.KUBELET_SYSCTL_CONFIG}: {name} = {value}" for name, value in kernel_defaults.SYSCTLS.items()
    )
    return Step(host.alias, SetKernelDefaults(), diff=lines)
