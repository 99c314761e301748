"""The inventory's variables: their names, their layers and their mistakes."""

from __future__ import annotations

import hashlib
import json
from collections.abc import Mapping
from difflib import get_close_matches
from functools import cache
from typing import Any

from ...module_utils._base.errors import BallastError
from ...module_utils._base.trees import Tree, flatten, nest
from ...module_utils._config.merge import merge_patch
from .kubespray import KUBESPRAYS
from .values import Parser, Value, structure

PREFIX = "kubeadm_"
CLUSTER_VARIABLES = (
    "version",
    "cluster_configuration",
    "kubelet_configuration",
    "kube_proxy_configuration",
    "virtual_ip",
    "readiness_signal",
    "pod_network",
    "firewall_ports",
    "manifests",
    "charts",
    "prune_manifests",
    "keys",
    "on_drift",
    "waive_proofs",
    "remove",
    "rejoin",
    "expect_plan",
    "plan_dest",
    "upgrade_path",
    "upgrade_trial",
    "workers_skip_hops",
    "max_unavailable",
    "pool_order",
    "cluster_order",
    "max_nodes",
    "stop_after",
    "drain_timeout",
    "drain_bypass_budgets",
    "drain_unmanaged_pods",
    "lock_timeout",
    "join_timeout",
    "ready_timeout",
    "reboot_timeout",
    "kubeconfig_dest",
    "confirm",
    "not_secret",
    "backup_dir",
    "backup_keep",
    "backup_passphrase",
    "backup_plaintext",
    "backup_identity",
    "restore_from",
    "renew_within_days",
    "renew_all",
    "maintenance",
    "status_fails",
    "metrics_dest",
    "diagnose_dir",
    "change",
    "adopt_dir",
    "adopt_overwrite",
)
HOST_VARIABLES = (
    "cluster",
    "node_name",
    "node_address",
    "pool",
    "node_labels",
    "node_taints",
    "kubelet_extra_args",
    "patches",
    "files",
    "hooks",
    "checks",
    "soak",
    "reboot",
    "kernel",
    "backup_schedule",
    "prepare_nodes",
    "install_method",
    "mirrors",
    "proxy",
    "firewall",
    "containerd_version",
    "containerd_configuration",
    "registries",
    "ignore_preflight_errors",
)
KNOWN = tuple(PREFIX + name for name in (*CLUSTER_VARIABLES, *HOST_VARIABLES))
# What a run publishes. An AWX workflow hands these to its next job as variables.
ARTIFACTS = tuple(PREFIX + name for name in ("backup", "diagnosis", "fleet", "history", "outcome", "plan", "status"))
# How like one of ours a name must be to count as a mistake.
TYPO_RATIO = 0.85
_APPENDED_FIELDS = ("certSANs", "serverCertSANs", "peerCertSANs")


def _without_prefix(name: str) -> str:
    return name.lower().replace("-", "_").partition("_")[2]


@cache
def _is_like_prefix(word: str) -> bool:
    return 4 < len(word) < 10 and bool(get_close_matches(word, ["kubeadm"], cutoff=0.8))


def may_be_ours(name: str) -> bool:
    """Whether a name has the prefix, or a misspelling of it."""
    return name.startswith(PREFIX) or _is_like_prefix(name.lower().replace("-", "_").partition("_")[0])


class Variables:
    """Collects every problem, so that one run reports them all."""

    def __init__(self, values: Mapping[str, Any]) -> None:
        self.values = values
        self.problems: list[str] = []
        self.warnings: list[str] = []

    def _layer_names(self, name: str) -> list[str]:
        full = PREFIX + name
        names = [*sorted(other for other in self.values if other.startswith(f"{full}__")), full]
        # An unanswered survey question arrives as empty text.
        return [layer for layer in names if self.values.get(layer) not in (None, "")]

    def is_defined(self, name: str) -> bool:
        return bool(self._layer_names(name))

    def digests(self, name: str) -> dict[str, str]:
        """Return each layer's digest, which is empty for an empty layer."""
        texts = {layer: json.dumps(self.values[layer]) for layer in self._layer_names(name)}
        return {
            layer: "" if text.strip('" ') in ("{}", "[]") else hashlib.sha256(text.encode()).hexdigest()[:16]
            for layer, text in texts.items()
        }

    def layers(self, name: str, parse: Parser[Value]) -> list[Value]:
        parsed = []
        for layer in self._layer_names(name):
            try:
                parsed.append(parse(self.values[layer], layer))
            except BallastError as error:
                self.problems.append(str(error))
        return parsed

    def last(self, name: str, parse: Parser[Value], default: Value) -> Value:
        return [default, *self.layers(name, parse)][-1]

    def appended(self, name: str, parse: Parser[list[Value]]) -> list[Value]:
        return [item for layer in self.layers(name, parse) for item in layer]

    def merged(self, name: str, parse: Parser[Tree]) -> Tree:
        result: Tree = {}
        for layer in self.layers(name, lambda value, where: parse(structure(value, where), where)):
            result = merge_layer(result, layer)
        return result

    def report_unknown_names(self) -> None:
        for name in sorted(self.values):
            stem = name.partition("__")[0]
            if stem in KNOWN or name in ARTIFACTS:
                continue
            if stem in KUBESPRAYS:
                self.warnings.append(f"{name} is a variable of Kubespray, so it has no effect here.")
                continue
            rest = _without_prefix(stem)
            nearest = get_close_matches(PREFIX + rest, KNOWN, n=1, cutoff=0)[0]
            # Other roles use the same prefix, so only a near miss is taken for a mistake.
            is_typo = get_close_matches(rest, [nearest.removeprefix(PREFIX)], cutoff=TYPO_RATIO)
            if not is_typo and not name.startswith(PREFIX):
                continue
            message = f"{name} is not a variable of this collection, so it has no effect. Did you mean {nearest}?"
            (self.problems if is_typo else self.warnings).append(message)


def merge_layer(base: Tree, layer: Tree) -> Tree:
    earlier = flatten(base)
    joined = [
        (path, list(dict.fromkeys([*earlier[path], *value])))
        for path, value in flatten(layer).items()
        if path[-1] in _APPENDED_FIELDS and value and earlier.get(path)
    ]
    return merge_patch(merge_patch(base, layer), nest(joined))
