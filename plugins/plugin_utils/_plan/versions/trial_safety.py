"""Why the next minor could not be tried and then taken back. Each reason is a clause."""

from __future__ import annotations

from collections.abc import Iterator, Mapping

from ....module_utils._base import layout
from ....module_utils._base.text import listing
from ....module_utils._base.trees import FLAGS, Tree, as_list, dig
from ....module_utils._base.versions import Version, rules_for
from ....module_utils._config.merge import merge_patch
from ....module_utils._kubeadm import emulation
from ....module_utils._schema.parsing import known
from ..._model.world import Host
from ..draft import Draft
from ..endpoint.names import is_own_server
from ..settings.delta import Delta, kept_edits

_ALL_ALPHA_GATES, _ALL_BETA_GATES = "AllAlpha", "AllBeta"
_ALL_APIS = ("api/all", "api/alpha")
_KUBECONFIGS = {layout.CONTROLLER_MANAGER: "controller-manager.conf", layout.SCHEDULER: "scheduler.conf"}


def of_pair(old: Version, new: Version) -> list[str]:
    if new[:2] != (old.major, old.minor + 1):
        return [f"{new.series} is more than one minor version after {old.series}"]
    return [f"{new.series} cannot emulate {old.series}"] if old[:2] < emulation.OLDEST_EMULATED else []


def of_etcd(members: Mapping[str, Version | None], new: Version) -> list[str]:
    oldest = Version.parse(rules_for(new).oldest_etcd)
    behind = sorted(name for name, version in members.items() if version and version < oldest)
    return [f"{new.series} needs etcd {oldest} or later, unlike that of {listing(behind)}"] if behind else []


def of_node(draft: Draft, host: Host, delta: Delta) -> list[str]:
    """Judge a control-plane node by the settings that it has after this run."""
    kept, found = kept_edits(delta, emulation.PODS, draft.intent.on_drift), []
    for pod in emulation.PODS:
        component = host.facts.components[pod]
        tree = merge_patch(merge_patch(component.goal, host.intent.flag_edits.get(pod, {})), kept.get(pod, {}))
        flags, image = tree.get(FLAGS) or {}, ("spec", "containers", pod, "image")
        problems = [*_gates(draft, pod, flags), *_apis(flags)]
        if dig(tree, *image) != dig(component.unpatched, *image):
            problems.append("an image of your own")
        if emulation.FLAG in (_own_flags(draft, host, pod) if component.trial else flags):
            problems.append(f"its own --{emulation.FLAG}")
        server = host.facts.servers.get(_KUBECONFIGS.get(pod, ""))
        if server and not is_own_server(server, host.facts.identity):  # it could then be newer than its API server
            problems.append("a kubeconfig that does not name the node's own API server")
        found += [f"{pod} on {host.alias} has {listing(problems, len(problems))}"] if problems else []
    return found


def _own_flags(draft: Draft, host: Host, pod: str) -> Tree:
    shared = dig(draft.goal.config("cluster"), *layout.CONFIG_SECTIONS[pod], "extraArgs") or {}
    return merge_patch(shared, dig(host.intent.flag_edits, pod, FLAGS) or {})


def _switches(value: object) -> dict[str, bool]:
    """Read `a=true,b=false,c`, from a flag that may be repeated. The last value counts."""
    pairs = (word.partition("=") for text in as_list(value) for word in str(text).split(",") if word.strip())
    return {name.strip(): on.strip().lower() not in ("false", "f", "0") for name, _equals, on in pairs}


def _gates(draft: Draft, pod: str, flags: Tree) -> Iterator[str]:
    stages = known(draft.world.view.gate_stages) if draft.world.view else None
    for written, is_on in _switches(flags.get("feature-gates")).items():
        name = written.rpartition(":")[2]  # it may name its component
        if name in (_ALL_ALPHA_GATES, _ALL_BETA_GATES):
            yield from [f"feature gate {name}"] if is_on and name == _ALL_ALPHA_GATES else []
        elif not stages:
            yield f"feature gate {name}, whose stage the API server's metrics do not tell"
        elif is_on and stages.get(name) == "ALPHA":
            yield f"the alpha feature gate {name}"
        elif pod == layout.API_SERVER and name not in stages:
            yield f"feature gate {name}, which only one of the two versions can know"


def _apis(flags: Tree) -> list[str]:
    switches = _switches(flags.get("runtime-config"))
    return [f"the alpha API {name}" for name, is_on in switches.items() if is_on and _is_alpha(name, switches)]


def _is_alpha(name: str, switches: Mapping[str, bool]) -> bool:
    if name in _ALL_APIS:
        return switches.get("api/alpha", True)
    return "alpha" in name.partition("/")[2].partition("/")[0]
