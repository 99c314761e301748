"""The kubelet's flags against its configuration file. Where both name a setting, the flag wins."""

from __future__ import annotations

import re
from collections.abc import Iterable
from typing import Any

from .._base.layout import KUBELET
from .._base.trees import Path, Tree, as_list
from .comparison import fields_of
from .meaning import same_value

# Any other flag is its field's name, with dashes.
_FIELDS = {
    "anonymous-auth": "authentication.anonymous.enabled",
    "authentication-token-webhook": "authentication.webhook.enabled",
    "authentication-token-webhook-cache-ttl": "authentication.webhook.cacheTTL",
    "authorization-mode": "authorization.mode",
    "authorization-webhook-cache-authorized-ttl": "authorization.webhook.cacheAuthorizedTTL",
    "authorization-webhook-cache-unauthorized-ttl": "authorization.webhook.cacheUnauthorizedTTL",
    "client-ca-file": "authentication.x509.clientCAFile",
    "contention-profiling": "enableContentionProfiling",
    "event-qps": "eventRecordQPS",
    "image-gc-high-threshold": "imageGCHighThresholdPercent",
    "image-gc-low-threshold": "imageGCLowThresholdPercent",
    "kube-api-content-type": "contentType",
    "log-flush-frequency": "logging.flushFrequency",
    "logging-format": "logging.format",
    "manifest-url": "staticPodURL",
    "minimum-image-ttl-duration": "imageMinimumGCAge",
    "pod-manifest-path": "staticPodPath",
    "pod-max-pids": "podPidsLimit",
    "registry-qps": "registryPullQPS",
    "reserved-cpus": "reservedSystemCPUs",
    "rotate-server-certificates": "serverTLSBootstrap",
    "v": "logging.verbosity",
}
# /configz masks or respells these.
_NOT_REPORTED = ("staticPodURLHeader", "logging")


def flag_for(path: Path, flags: Iterable[str]) -> str:
    """Name the flag that decides this field, if any."""
    dotted = ".".join(path).lower() + "."
    return next(
        (name for name in flags if dotted.startswith(f"{_FIELDS.get(name, name.replace('-', '')).lower()}.")), ""
    )


def _as_flag(value: Any) -> str:
    return ",".join(map(_as_flag, value)) if isinstance(value, list) else str(value).lower()


def overruled(fields: dict[Path, Any], flags: Tree) -> dict[Path, str]:
    """Return the fields to which a flag gives another value, each with that flag."""
    found = {}
    for path, value in fields.items():
        name = flag_for(path, flags)
        if not name:
            continue
        given = as_list(flags[name])
        text = ",".join(given) if isinstance(value, list) else given[-1]
        if len(path) > 1 and name not in _FIELDS:  # one entry of a map
            entries = dict(re.findall(r"([^,<=]+)[<=]([^,]*)", ",".join(given)))
            # Feature gates are merged with the file's. Any other map replaces it.
            text = entries.get(path[-1], _as_flag(value) if name == "feature-gates" else "")
        if not same_value(text.lower(), _as_flag(value)):
            found[path] = name
    return found


def is_in_effect(name: str, values: Any, running: Tree) -> bool:
    """Say whether the kubelet runs with these values. The last of a flag wins, except where repeats add up."""
    wanted, found = as_list(values), as_list(running.get(name))
    if name in ("node-labels", "feature-gates"):
        return set(wanted) <= set(found)
    return found[len(found) - len(wanted) :] == wanted


def not_in_effect(fields: dict[Path, Any], reported: Tree) -> list[Path]:
    """List the fields that differ in meaning from /configz, which leaves out what is false or empty."""
    running = fields_of(KUBELET, reported)
    return [
        path
        for path, value in fields.items()
        if path[0] not in _NOT_REPORTED and (value or running.get(path)) and not same_value(value, running.get(path))
    ]
