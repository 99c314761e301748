"""The likely causes of a fault, those that lead to others first. What could not be read is never taken for a cause."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from statistics import median
from typing import NamedTuple

from ...module_utils._base import layout
from ...module_utils._base.text import listing
from ...module_utils._config.comparison import tree_of
from ...module_utils._etcd import quorum
from ...module_utils._host import system
from ...module_utils._observation.logs import JOURNAL_PREFIX
from ...module_utils._schema.evidence import Complaints, Disk
from ...module_utils._schema.history import FAILED, INTERRUPTED, UNDONE
from ...module_utils._schema.parsing import known, problem_with
from .._model.evidence import Evidence
from .._model.world import Host, World, facts_of
from .._plan import unreadable
from .._plan.certificates import expiry
from . import status

# In the order in which they are told.
KINDS = (
    *("disk", "clock", "certificate", "unreachable", "runtime", "kubelet", "manifest", "etcd", "quorum", "alarm"),
    *("static-pod", "balancer", "endpoint", "unreadable", "pressure", "unfinished", "node", "pod", "last-run", "lock"),
)
_UNITS = {layout.CONTAINERD: "runtime", "crio": "runtime", layout.KUBELET: "kubelet"}
# The kubelet evicts pods below these shares, unless it is told otherwise.
_LEAST_FREE, _LEAST_INODES = 0.1, 0.05
_LEAST_MEMORY = 100 << 20
_SKEW_SECONDS = 5


class Cause(NamedTuple):
    kind: str
    # Empty for the cluster as a whole.
    host: str
    finding: str
    advice: str
    last_words: str = ""


# Hides the secrets in a log. That comes before any line is shortened.
Hide = Callable[[str], str]


def find(world: World, hide: Hide) -> list[Cause]:
    found = [cause for host in world.hosts for cause in _of_host(world, host, hide)]
    found += [*_of_clocks(world), *_of_etcd(world), *_of_endpoints(world), *_of_runs(world)]
    explained = {cause.host for cause in found if cause.kind != "pressure"}
    found += _of_api(world, {host.name for host in world.hosts if host.alias in explained})
    # No worker takes the API down.
    aside = {host.alias for host in world.hosts if not (world.view or host.control_plane or host.etcd_only)}
    return sorted(found, key=lambda cause: (cause.host in aside, KINDS.index(cause.kind)))


def _of_host(world: World, host: Host, hide: Hide) -> Iterator[Cause]:
    alias, evidence = host.alias, known(host.evidence)
    if "No space left on device" in host.problem:
        yield Cause("disk", alias, f"{alias} has a full disk: {host.problem}", "Free some space there.")
    elif host.problem:
        advice = "Fix that." if evidence else "Check that it runs, and that SSH and sudo work."
        yield Cause("unreachable", alias, f"{alias}: {host.problem}", advice)
    if evidence:
        yield from _of_resources(alias, evidence)
    if host.observed:
        yield from _of_certificates(world, host)
        yield from _of_unfinished(world, host)
    if host.observed.has_joined if host.observed else evidence and evidence.configs.get(layout.KUBELET):
        units = list(_of_units(host, evidence, hide))
        yield from units
        # Without those, no static pod starts again.
        if host.observed and not any(cause.kind in _UNITS.values() for cause in units):
            yield from _of_static_pods(world, host, evidence, hide)


def _of_disk(alias: str, disk: Disk) -> Iterator[Cause]:
    subject = f"{alias}: the disk with {listing(disk.folders)}"
    if disk.is_read_only:
        yield Cause("disk", alias, f"{subject} is read-only.", "Check the disk, and mount it again.")
    elif disk.free_inodes < _LEAST_INODES * disk.inodes:
        yield Cause("disk", alias, f"{subject} has only {disk.free_inodes} inodes free.", "Delete some files there.")
    elif disk.free < _LEAST_FREE * disk.size:
        # With gigabytes left, the kubelet may evict pods, but no component stops.
        kind, state = ("disk", "full") if disk.free < 1 << 30 else ("pressure", "nearly full")
        yield Cause(kind, alias, f"{subject} is {state}, with {disk.free >> 20} MiB free.", "Free some space there.")


def _of_resources(alias: str, evidence: Evidence) -> Iterator[Cause]:
    for disk in evidence.disks:
        yield from _of_disk(alias, disk)
    if (free := evidence.memory.get("MemAvailable", _LEAST_MEMORY)) < _LEAST_MEMORY:
        yield Cause("pressure", alias, f"{alias} has only {free >> 20} MiB of memory left.", "Find what uses it.")


def _of_certificates(world: World, host: Host) -> Iterator[Cause]:
    expired = sorted(name for name, each in expiry.certificates_of(host).items() if each.expires <= world.now)
    if expired:
        is_ca = set(expired) & set(layout.AUTHORITIES)
        advice = "Replace the CA, with kubeadm_keys." if is_ca else "Run the renew_certificates playbook."
        yield Cause("certificate", host.alias, f"{expiry.describe(world, host, expired)}.", advice)


def _last_words(evidence: Evidence | None, name: str, hide: Hide) -> str:
    log = known(evidence.logs.get(name)) if evidence else None
    return system.complaints(JOURNAL_PREFIX.sub("", hide(log)), 3) if log else ""


def _of_units(host: Host, evidence: Evidence | None, hide: Hide) -> Iterator[Cause]:
    facts, units = host.observed, evidence.units if evidence else {}
    down = facts.seen_down().intersection(_UNITS) if facts else set()
    balancers = {name for name, each in facts.balancer.items() if each.config} if facts else set()
    # A host may have a runtime that its kubelet does not use.
    needed = {layout.KUBELET, *balancers, *(name for name in _UNITS if name in units and units[name].is_enabled)}
    down |= {name for name in needed if name in units and units[name].state not in ("active", "reloading")}
    for name in sorted(down):
        kind, is_stopped = _UNITS.get(name, "balancer"), name in units and units[name].state == "inactive"
        if is_stopped:
            advice = f"Start it with `systemctl start {name}`, or run the cluster playbook."
            yield Cause(kind, host.alias, f"{host.alias}: {name} is not running. It was stopped.", advice)
        else:
            advice = "Correct what it names, then run the cluster playbook."
            words = _last_words(evidence, name, hide)
            yield Cause(kind, host.alias, f"{host.alias}: {name} is not running.", advice, words)


def _of_static_pods(world: World, host: Host, evidence: Evidence | None, hide: Hide) -> Iterator[Cause]:
    alias, facts = host.alias, host.facts
    down = facts.seen_down(etcd_vouched_for=any(each.healthy and each.name == host.name for each in world.etcd or []))
    for pod in filter(down.__contains__, layout.STATIC_PODS):
        if evidence and tree_of(pod, evidence.configs[pod]) is None:
            state = "missing" if evidence.configs[pod] is None else "not valid YAML"
            finding = f"{alias}: {pod} is not running, and {layout.manifest_path(pod)} is {state}."
            yield Cause("manifest", alias, finding, "Run the cluster playbook, which writes it again.")
            continue
        state = "runs, but is not ready" if pod in facts.processes else "is not running"
        advice = "Correct what its log names. If that is a setting, the cluster playbook puts the inventory's in place."
        words = _last_words(evidence, pod, hide) or _last_words(evidence, layout.KUBELET, hide)
        # A member that runs may only lack a quorum.
        kind = "etcd" if pod == layout.ETCD and pod not in facts.processes else "static-pod"
        yield Cause(kind, alias, f"{alias}: {pod} {state}.", advice, words)


def _is_at_work(world: World) -> bool:
    return any(facts.claim.holder for facts in facts_of(world.control_planes))


def _of_unfinished(world: World, host: Host) -> Iterator[Cause]:
    alias, facts = host.alias, host.facts
    if not (facts.has_joined or facts.record.unfinished):
        yield Cause("unfinished", alias, f"{alias} has not joined a cluster.", "Run the cluster playbook.")
    if facts.pending_restarts is not None and not facts.busy:
        finding = f"{alias}: a change of {listing(facts.pending_restarts) or 'its files'} was left half done."
        yield Cause("unfinished", alias, finding, "Run the same playbook again. It finishes the change, or undoes it.")
    playbook = facts.record.unfinished or ("maintain" if facts.record.maintenance else "")
    if playbook and not facts.busy and not _is_at_work(world):
        yield Cause("unfinished", alias, f"{alias}: {playbook} was left half done.", "Run the same playbook again.")


def _of_clocks(world: World) -> Iterator[Cause]:
    """Compare each clock with the middle one, since the controller's may be the one that is wrong."""
    leads = {host.alias: found.clock_lead for host in world.hosts if (found := known(host.evidence))}
    clocks = {"": (0.0, 0.0), **leads}
    middle = median(map(sum, clocks.values()))
    least, most = min(clocks.values(), key=lambda lead: round(abs(sum(lead) - middle), 3))
    for alias, (low, high) in clocks.items():
        if (skew := max(low - most, least - high)) > _SKEW_SECONDS:
            side = "ahead of" if low > most else "behind"
            finding = f"The clock of {alias or 'the controller'} is at least {skew:.0f} s {side} the others."
            yield Cause("clock", alias, finding, "Set it right, and check its NTP.")


def _of_etcd(world: World) -> Iterator[Cause]:
    asked = [found.etcd for host in world.hosts if (found := known(host.evidence)) and found.etcd is not None]
    lists = list(filter(None, [world.etcd, *map(known, asked)]))
    members = max(lists, key=lambda listed: sum(member.healthy for member in listed), default=[])
    voters = [member for member in members if not member.learner]
    lost = [quorum.label(member) for member in voters if not member.healthy]
    if asked and not members and not world.view:
        finding = f"No member of etcd can be read. {problem_with(asked[0])}"
        yield Cause("quorum", "", finding, "Bring etcd back. If its data is lost, run the restore playbook.")
    elif voters and len(voters) - len(lost) < quorum.majority(len(voters)):
        finding = f"etcd has no quorum: {len(voters) - len(lost)} of its {len(voters)} voters are healthy."
        yield Cause("quorum", "", finding, "Bring its hosts back. If they are lost, restore from a survivor.")
    elif lost:
        advice = "Check its host, and the ports 2379 and 2380. If its data is damaged, run the repair_etcd playbook."
        yield Cause("quorum", "", f"etcd member {listing(lost)} is unhealthy, but etcd has a quorum.", advice)
    for alarm in (quorum.NO_SPACE, quorum.CORRUPT):
        if any(alarm in raised for raised in quorum.alarms(members)):
            yield Cause("alarm", "", f"etcd has raised {alarm}, and takes no writes.", "Run the repair_etcd playbook.")


def _of_endpoints(world: World) -> Iterator[Cause]:
    """Name the addresses that fail though an API server is ready. With none ready, they all must."""
    if not any(facts.api_ready for facts in facts_of(world.control_planes)):
        return
    down = {
        f"https://{layout.host_port(facts.identity.address, facts.identity.port)}"
        for facts in facts_of(world.control_planes)
        if not facts.api_ready
    }
    failing: dict[str, list[str]] = {}
    for host in world.hosts:
        evidence = known(host.evidence)
        for url, answer in (known(evidence.endpoints) or {}).items() if evidence else ():
            if answer not in (200, 401, 403) and url not in down:
                failing.setdefault(url, []).append(host.alias)
    for url, aliases in sorted(failing.items()):
        finding = f"The endpoint {url} does not answer {listing(aliases)}, though an API server is ready."
        advice = "Check the balancer or the virtual IP, the name's DNS record, and the firewalls on the way."
        yield Cause("endpoint", aliases[0] if len(aliases) == 1 else "", finding, advice)


def _of_runs(world: World) -> Iterator[Cause]:
    holders = sorted({facts.claim.holder for facts in facts_of(world.control_planes)} - {""})
    if holders:
        advice = "What it restarts is down for a moment. Wait for it, or run the pause playbook."
        yield Cause("lock", "", f"A run is at work: {listing(holders)}.", advice)
        return
    state = world.view.stored.state if world.view else None
    if state and (state.upgrading or state.moving):
        what = f"The upgrade to {state.upgrading}" if state.upgrading else "The move of the endpoint"
        yield Cause("unfinished", "", f"{what} has not ended.", "Run the cluster playbook.")
    for run in (status.past_runs(world) or [])[:1]:
        if run.outcome in (FAILED, UNDONE, INTERRUPTED):
            places = [f"{listing(each.nodes)} ({listing(each.steps)})" for each in run.changes[:1]]
            finding = " on ".join([f"The last run, {run.operation} at {run.started}, ended as {run.outcome}", *places])
            yield Cause("last-run", "", f"{finding}.", "Read its output, fix what that names, and run it again.")


def complaints_of(world: World) -> Complaints | None:
    found = (known(evidence.cluster) for host in world.hosts if (evidence := known(host.evidence)))
    return next(filter(None, found), None)


def _of_api(world: World, explained: set[str]) -> Iterator[Cause]:
    """Pass on what the API says, but for the nodes whose fault has been found."""
    if why := unreadable.why_unreadable(world):
        yield Cause("unreadable", "", why, "")
    found, aliases = complaints_of(world), {host.name: host.alias for host in world.hosts}
    if found is None:
        return
    for each in (each for each in found.nodes if each.node not in explained):
        yield Cause("node", aliases.get(each.node, ""), f"{each.subject}: {each.reason}", "Read its kubelet's log.")
    explained = explained | {each.node for each in found.nodes}
    for each in (each for each in found.pods if each.node not in explained):
        advice = "Read its log, and its Events with `kubectl describe`."
        yield Cause("pod", aliases.get(each.node, ""), f"{each.subject} is not ready: {each.reason}.", advice)


def describe(causes: Sequence[Cause], most: int) -> str:
    lines = ["Likely causes, in the order in which to fix them:" if causes else "No likely cause was found."]
    for number, cause in enumerate(causes[:most], 1):
        lines.append(f"{number:2}. {cause.finding}")
        lines += [f"      | {line}" for line in cause.last_words.splitlines()]
        lines += [f"    {cause.advice}"] if cause.advice else []
    return "\n".join([*lines, *([f"And {len(causes) - most} more."] if causes[most:] else [])])
