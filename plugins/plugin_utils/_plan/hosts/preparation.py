"""Getting hosts ready to become nodes."""

from __future__ import annotations

import hashlib
from collections.abc import Iterable
from dataclasses import replace

from ....module_utils._actions.host import PrepareHost
from ....module_utils._base import layout
from ....module_utils._base.text import listing
from ....module_utils._base.trees import Tree
from ....module_utils._base.versions import Version, rules_for
from ....module_utils._config.identity import Identity
from ....module_utils._runtime.containerd import Found, digest_of
from ....module_utils._schema.host import Release
from ..._model.world import Host
from ..draft import Draft
from ..plan import Step
from ..settings.delta import recipe
from . import host_files, kernel_settings, runtime, runtime_change, runtime_rules, runtime_versions

_RUNTIME_FLAG = "container-runtime-endpoint"


def identity(draft: Draft, host: Host) -> Identity:
    facts = host.facts
    found = [facts.identity.cri_socket] if facts.has_joined else facts.cri_sockets
    socket = host.intent.kubelet_flags.get(_RUNTIME_FLAG) or next(iter(found), layout.CONTAINERD_SOCKET)
    return Identity(host.name, draft.address_of(host), cri_socket=socket)


def _check_runtime(draft: Draft, host: Host) -> None:
    if host.facts.cri_sockets[1:] and _RUNTIME_FLAG not in host.intent.kubelet_flags:
        draft.plan.refuse(
            f"{host.alias} runs several container runtimes, at {listing(host.facts.cri_sockets)}. Name one as "
            f"{_RUNTIME_FLAG} in kubeadm_kubelet_extra_args."
        )


def check_trust(draft: Draft, host: Host, version: Version) -> None:
    found = host.facts.mirror.releases.get(str(version), Release())
    if found.refusal:
        draft.plan.refuse(f"{host.alias}: {found.refusal}")
    if found.warning:
        draft.plan.warn(found.warning)


def check_platform(draft: Draft, host: Host, version: Version, kubelet: Tree) -> None:
    """Refuse a platform that will certainly fail, and warn of one that is not recommended."""
    rules, facts = rules_for(version), host.facts
    if facts.cgroup_v1 and rules.refuses_cgroup_v1 and kubelet.get("failCgroupV1") is not False:
        draft.plan.refuse(
            f"{host.alias} uses cgroup v1, on which kubelet {version.series} does not start. Boot it with cgroup v2, "
            "or set failCgroupV1 to false in kubeadm_kubelet_configuration and ignore the preflight check "
            "SystemVerification."
        )
    if identity(draft, host).uses_containerd:
        runtime_versions.check_fit(draft, host, version)


def _check_ready_made(draft: Draft, host: Host, version: Version, kubelet: Tree) -> None:
    facts = host.facts
    wrong = [
        f"{name} is {facts.programs.get(name) or 'missing'}"
        for name in ("kubeadm", "kubelet")
        if not _fits(facts.programs.get(name), version)
    ]
    if wrong:
        wanted = f"the API servers run {version}" if draft.world.stored else f"the cluster is to be built on {version}"
        draft.plan.refuse(
            f"On {host.alias}, {listing(wrong)}, but {wanted}, and a node must join with that minor version. Install "
            "that, or turn kubeadm_prepare_nodes on."
        )
    if facts.kernel.swap and kubelet.get("failSwapOn") is not False:
        draft.plan.refuse(
            f"{host.alias} has swap on, so its kubelet would not start. Turn it off, or turn kubeadm_prepare_nodes on."
        )


def _fits(found: str | None, version: Version) -> bool:
    return bool(found) and Version.parse(found or "").series == version.series


def require_yaml(draft: Draft, host: Host) -> None:
    if not host.facts.has_yaml and not host.intent.prepare:
        draft.plan.refuse(
            f"{host.alias} lacks PyYAML, which changing a node needs. Install it, or turn kubeadm_prepare_nodes on."
        )
    elif not host.facts.has_yaml and host.facts.foreign_python:
        draft.plan.refuse(
            f"{host.alias} runs modules with {host.facts.foreign_python}, which lacks PyYAML and would not see the "
            "distribution's package. Install it there, or set ansible_python_interpreter to /usr/bin/python3."
        )


def _routes_agent(draft: Draft, host: Host) -> str | None:
    agent = draft.world.routes_agent
    current = host.facts.routes_agent == hashlib.sha256(agent.encode()).hexdigest()
    return agent if draft.is_routed and not current and not host.etcd_only else None


def member_step(draft: Draft, host: Host) -> Step | None:
    """Install what a node that has joined may still lack."""
    agent = _routes_agent(draft, host)
    require_yaml(draft, host)
    needs = [*([] if host.facts.has_yaml else ["PyYAML"]), *(["the routed pod network"] if agent else [])]
    action = PrepareHost(routes_agent=agent)
    return Step(host.alias, action, title=f"install {listing(needs, len(needs))}") if needs else None


def plan_members(draft: Draft, hosts: Iterable[Host]) -> None:
    draft.plan.add(*(member_step(draft, host) for host in hosts))


def newcomer_steps(draft: Draft, hosts: Iterable[Host]) -> list[Step]:
    return list(filter(None, (newcomer_step(draft, host) for host in hosts)))


def _test_images(draft: Draft, host: Host) -> list[str]:
    """List what to pull as a proof. In a restore, the registry may run in the very cluster that is down."""
    is_proved = "pulls" not in draft.intent.waive_proofs and draft.world.backup is None
    return sorted({each.test_image for each in host.intent.registries.values() if is_proved} - {""})


def newcomer_step(draft: Draft, host: Host, *, only_if_needed: bool = False) -> Step | None:
    facts, goal = host.facts, draft.for_newcomer(host)
    host = replace(host, intent=runtime_versions.with_default(host.intent, facts, goal.version))
    wanted, files = recipe(host, goal), host_files.file_changes(host.intent, facts)
    kernel, kernel_acts = kernel_settings.for_newcomer(draft, host)
    action = PrepareHost(
        recipe=wanted,
        node=identity(draft, host),
        source=host.intent.source(facts.install_method) if host.intent.prepare else None,
        files=files.entries,
        record={"files": host_files.record_of(host.intent), **runtime_change.record_fields(host)},
        test_images=_test_images(draft, host),
        images="control_plane" if host.control_plane else "worker",
        routes_agent=_routes_agent(draft, host),
        kernel=kernel,
    )
    needs, lines = ["write files"] if files.entries else [], files.lines
    check_platform(draft, host, goal.version, wanted.kubelet)
    _check_runtime(draft, host)
    runtime_rules.warn_if_unprepared(draft, host)
    check_trust(draft, host, goal.version)
    require_yaml(draft, host)
    if action.source:
        needs += _software_needs(host, goal.version, action.source.method)
    else:
        _check_ready_made(draft, host, goal.version, wanted.kubelet)
    if host.intent.prepare and action.node.uses_containerd:
        action, more, changes = _with_containerd(draft, host, action, wanted.kubelet)
        needs, lines = [*needs, *more], [*lines, *changes]
    needs += kernel_acts
    needs += ["start the routed pod network"] if action.routes_agent else []
    if only_if_needed and not needs and facts.record.exists:
        return None
    return Step(host.alias, action, reason=", ".join([*needs, "pull missing images"]), diff=tuple(lines))


def _with_containerd(
    draft: Draft, host: Host, action: PrepareHost, kubelet: Tree
) -> tuple[PrepareHost, list[str], list[str]]:
    """Add containerd to a preparation. Also returns the reasons and the diff lines for that."""
    intent, facts = host.intent, host.facts
    driver = intent.kubelet_flags.get("cgroup-driver") or kubelet.get("cgroupDriver") or "systemd"
    config, pause = runtime.founding_config(intent, facts, driver)
    runtime_rules.check(draft, host, config)
    runtime_rules.check_hosts_dir(draft, host, config)
    runtime_versions.check_mirrors(draft, host)
    programs, settings = runtime_versions.programs(intent, facts), runtime.changes(facts, config)
    found = Found(digest_of(runtime.current_text(facts)), runtime.current_config(facts))
    action = replace(action, containerd=config, pause_setting=pause, found=found, runtime=programs)
    lines = runtime_change.setting_lines(settings)
    if programs:
        return (
            action,
            [f"install containerd {programs.version}"],
            [runtime_change.version_line(facts, programs), *lines],
        )
    if settings or not (facts.containerd and facts.containerd.running):
        return action, ["configure containerd" if facts.containerd else "install containerd"], lines
    return action, [], []


def has_programs(host: Host, version: Version) -> bool:
    return all(host.facts.programs.get(name) == str(version) for name in layout.BINARIES)


def _software_needs(host: Host, version: Version, method: str) -> list[str]:
    facts = host.facts
    needs = [] if facts.has_yaml else ["install PyYAML"]
    if not has_programs(host, version):
        others = sorted(filter(None, set(facts.programs.values()) - {str(version)}))
        needs.append(
            f"install Kubernetes {version} from {method}" + (f" in place of {listing(others)}" if others else "")
        )
    return needs
