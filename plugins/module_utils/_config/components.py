"""KubeletConfiguration and KubeProxyConfiguration: their fields and their defaults."""

from __future__ import annotations

import re
from collections.abc import Mapping
from difflib import get_close_matches
from typing import Any

from .._base.errors import BallastError
from .._base.trees import Path, Tree
from .meaning import canonical, nanoseconds, without_defaults
from .merge import merge_patch
from .validation import document, duration, mapping, unknown_field, without_header, wrong_type

# Every top-level field, with the values that mean the same as leaving it out. None marks a field that has no such
# value: its default depends on the release, the host or another field, or kubeadm fills in one of its own.
_KUBELET: Tree = {
    "address": ("", "0.0.0.0"),
    "allowedUnsafeSysctls": None,
    "authentication": {"webhook": {"cacheTTL": ("0s", "2m")}},
    "authorization": {"webhook": {"cacheAuthorizedTTL": ("0s", "5m"), "cacheUnauthorizedTTL": ("0s", "30s")}},
    "cgroupDriver": "",
    "cgroupRoot": "",
    "cgroupsPerQOS": True,
    "clusterDNS": None,
    "clusterDomain": "",
    "configMapAndSecretChangeDetectionStrategy": ("", "Watch"),
    "containerLogMaxFiles": 5,
    "containerLogMaxSize": ("", "10Mi"),
    "containerLogMaxWorkers": 1,
    "containerLogMonitorInterval": "10s",
    "containerRuntimeEndpoint": "",
    "contentType": ("", "application/vnd.kubernetes.protobuf"),
    "cpuCFSQuota": True,
    "cpuCFSQuotaPeriod": "100ms",
    "cpuManagerPolicy": ("", "none"),
    "cpuManagerPolicyOptions": None,
    "cpuManagerReconcilePeriod": ("0s", "10s"),
    "crashLoopBackOff": None,
    "defaultPodSysctls": None,
    "enableContentionProfiling": False,
    "enableControllerAttachDetach": True,
    "enableDebugFlagsHandler": True,
    "enableDebuggingHandlers": True,
    "enableProfilingHandler": True,
    "enableServer": True,
    "enableSystemLogHandler": True,
    "enableSystemLogQuery": False,
    "enforceNodeAllocatable": ["pods"],
    "eventBurst": 0,
    "eventRecordQPS": None,
    "evictionHard": None,
    "evictionMaxPodGracePeriod": 0,
    "evictionMinimumReclaim": None,
    "evictionPressureTransitionPeriod": ("0s", "5m"),
    "evictionSoft": None,
    "evictionSoftGracePeriod": None,
    "failCgroupV1": None,
    "failSwapOn": True,
    "featureGates": None,
    "fileCheckFrequency": ("0s", "20s"),
    "hairpinMode": ("", "promiscuous-bridge"),
    "healthzBindAddress": ("", "127.0.0.1"),
    "healthzPort": 10248,
    "httpCheckFrequency": ("0s", "20s"),
    "imageGCHighThresholdPercent": 85,
    "imageGCLowThresholdPercent": 80,
    "imageMaximumGCAge": "0s",
    "imageMinimumGCAge": ("0s", "2m"),
    "imagePullCredentialsVerificationPolicy": "",
    "imageServiceEndpoint": "",
    "iptablesDropBit": 15,
    "iptablesMasqueradeBit": 14,
    "kernelMemcgNotification": False,
    "kubeAPIBurst": 0,
    "kubeAPIQPS": None,
    "kubeReserved": None,
    "kubeReservedCgroup": "",
    "kubeletCgroups": "",
    "localStorageCapacityIsolation": True,
    "logging": {
        "flushFrequency": (0, "0s", "5s", 5 * 10**9),
        "format": ("", "text"),
        "options": {"json": {"infoBufferSize": ("0", 0)}, "text": {"infoBufferSize": ("0", 0)}},
        "verbosity": 0,
    },
    "makeIPTablesUtilChains": True,
    "maxOpenFiles": (0, 1000000),
    "maxParallelImagePulls": None,
    "maxPods": (0, 110),
    "memoryManagerPolicy": ("", "None"),
    "memoryReservationPolicy": ("", "None"),
    "memorySwap": {"swapBehavior": ""},
    "memoryThrottlingFactor": None,
    "mergeDefaultEvictionSettings": False,
    "nodeLeaseDurationSeconds": (0, 40),
    "nodeStatusMaxImages": 50,
    "nodeStatusReportFrequency": "0s",
    "nodeStatusUpdateFrequency": ("0s", "10s"),
    "oomScoreAdj": -999,
    "podCIDR": "",
    "podLogsDir": ("", "/var/log/pods"),
    "podPidsLimit": -1,
    "podsPerCore": 0,
    "port": (0, 10250),
    "preloadedImagesVerificationAllowlist": None,
    "protectKernelDefaults": False,
    "providerID": "",
    "qosReserved": None,
    "readOnlyPort": 0,
    "registerNode": True,
    "registerWithTaints": None,
    "registryBurst": (0, 10),
    "registryPullQPS": 5,
    "reservedMemory": None,
    "reservedSystemCPUs": "",
    "resolvConf": None,
    "rotateCertificates": None,
    "runOnce": False,
    "runtimeRequestTimeout": ("0s", "2m"),
    "seccompDefault": False,
    "serializeImagePulls": True,
    "serverTLSBootstrap": False,
    "showHiddenMetricsForVersion": "",
    "shutdownGracePeriod": "0s",
    "shutdownGracePeriodByPodPriority": None,
    "shutdownGracePeriodCriticalPods": "0s",
    "singleProcessOOMKill": None,
    "staticPodPath": "",
    "staticPodURL": "",
    "staticPodURLHeader": None,
    "streamingConnectionIdleTimeout": ("0s", "4h"),
    "syncFrequency": ("0s", "1m"),
    "systemCgroups": "",
    "systemReserved": None,
    "systemReservedCgroup": "",
    "tlsCertFile": "",
    "tlsCipherSuites": None,
    "tlsCurvePreferences": None,
    "tlsMinVersion": "",
    "tlsPrivateKeyFile": "",
    "topologyManagerPolicy": ("", "none"),
    "topologyManagerPolicyOptions": None,
    "topologyManagerScope": ("", "container"),
    "tracing": None,
    "userNamespaces": None,
    "volumePluginDir": ("", "/usr/libexec/kubernetes/kubelet-plugins/volume/exec/"),
    "volumeStatsAggPeriod": ("0s", "1m"),
}

_PACKET_FILTER = {
    "masqueradeAll": False,
    "masqueradeBit": 14,
    "minSyncPeriod": ("0s", "1s"),
    "syncPeriod": ("0s", "30s"),
}
_KUBE_PROXY: Tree = {
    "bindAddress": "",
    "bindAddressHardFail": False,
    "clientConnection": {
        "acceptContentTypes": "",
        "burst": (0, 10),
        "contentType": ("", "application/vnd.kubernetes.protobuf"),
        "qps": (0, 5),
    },
    "clusterCIDR": "",
    "configSyncPeriod": ("0s", "15m"),
    "conntrack": {
        "maxPerCore": 32768,
        "min": 131072,
        "tcpBeLiberal": False,
        "tcpCloseWaitTimeout": "1h",
        "tcpEstablishedTimeout": "24h",
        "udpStreamTimeout": "0s",
        "udpTimeout": "0s",
    },
    "detectLocal": {"bridgeInterface": "", "interfaceNamePrefix": ""},
    "detectLocalMode": "",
    "enableProfiling": False,
    "featureGates": None,
    "healthzBindAddress": "",
    "hostnameOverride": "",
    "iptables": {**_PACKET_FILTER, "localhostNodePorts": True},
    "ipvs": {
        "minSyncPeriod": "0s",
        "scheduler": "",
        "strictARP": False,
        "syncPeriod": ("0s", "30s"),
        "tcpFinTimeout": "0s",
        "tcpTimeout": "0s",
        "udpTimeout": "0s",
    },
    "logging": _KUBELET["logging"],
    "metricsBindAddress": "",
    "mode": "",
    "nftables": _PACKET_FILTER,
    "nodePortAddresses": None,
    "oomScoreAdj": -999,
    "portRange": "",
    "showHiddenMetricsForVersion": "",
    "windowsRunAsService": False,
    "winkernel": {
        "enableDSR": False,
        "forwardHealthCheckVip": False,
        "networkName": "",
        "rootHnsEndpointName": "",
        "sourceVip": "",
    },
}
_TEXTS, _QUANTITY = [""], "1Ki"
# The types of the fields whose default does not show it, each by a sample. `*` stands for any key of a map.
_SHAPES: Tree = {
    **{name: {"*": _QUANTITY} for name in ("kubeReserved", "systemReserved")},
    **{
        name: {"*": ""}
        for name in ("evictionHard", "evictionSoft", "evictionSoftGracePeriod", "evictionMinimumReclaim")
    },
    **{name: {"*": ""} for name in ("qosReserved", "cpuManagerPolicyOptions", "topologyManagerPolicyOptions")},
    **dict.fromkeys(("allowedUnsafeSysctls", "clusterDNS", "tlsCipherSuites", "nodePortAddresses"), _TEXTS),
    **dict.fromkeys(("eventRecordQPS", "kubeAPIQPS", "maxParallelImagePulls"), 0),
    **dict.fromkeys(("failCgroupV1", "rotateCertificates", "singleProcessOOMKill"), False),
    **{name: [{}] for name in ("registerWithTaints", "reservedMemory", "shutdownGracePeriodByPodPriority")},
    "authentication": {"anonymous": {"enabled": False}, "webhook": {"enabled": False}, "x509": {"clientCAFile": ""}},
    "authorization": {"mode": ""},
    "clientConnection": {"kubeconfig": "", "qps": 0.5},
    "crashLoopBackOff": {"maxContainerRestartPeriod": "0s"},
    "featureGates": {"*": False},
    "ipvs": {"excludeCIDRs": _TEXTS},
    "memoryThrottlingFactor": 0.5,
    "preloadedImagesVerificationAllowlist": _TEXTS,
    "resolvConf": "",
    "staticPodURLHeader": {"*": _TEXTS},
    "tracing": {"endpoint": "", "samplingRatePerMillion": 0},
    "userNamespaces": {"idsPerPod": 0},
}

_TYPES = {bool: "true or false", int: "a number", float: "a number", str: "text", list: "a list"}


def normalise_kubelet(user_input: Any, where: str, *, is_later: bool = False) -> Tree:
    """Check user input. If the kubelet `is_later` than our list, unknown fields pass unless they look like typos."""
    given = document(user_input, where, "KubeletConfiguration") if is_later else {}
    unlisted = [name for name in given if name not in _KUBELET and not _is_near_miss(name, _KUBELET)]
    return _normalise(user_input, where, "KubeletConfiguration", {**_KUBELET, **dict.fromkeys(unlisted)})


def normalise_kube_proxy(user_input: Any, where: str) -> Tree:
    return _normalise(user_input, where, "KubeProxyConfiguration", _KUBE_PROXY)


def kubelet_meaning(config: Mapping[str, Any]) -> Tree:
    """Return the canonical form without the kubelet's defaults, for comparison only."""
    meaning = without_defaults(without_header(config), _KUBELET)
    # The kubelet's default for one period is the other, but only when that other is spelled out.
    if "nodeStatusReportFrequency" not in meaning:
        update = canonical(config.get("nodeStatusUpdateFrequency"))
        meaning["nodeStatusReportFrequency"] = None if update == canonical("0s") else update
    return canonical(without_defaults(meaning, {"nodeStatusReportFrequency": "5m"}))


def deciding_field(path: Path, *configs: Mapping[str, Any]) -> Path:
    """Return the kubelet's field that must be written to get this one's meaning."""
    is_stated = any(config.get("nodeStatusReportFrequency") not in (None, "0s") for config in configs)
    return ("nodeStatusUpdateFrequency",) if path == ("nodeStatusReportFrequency",) and not is_stated else path


def kube_proxy_meaning(config: Mapping[str, Any]) -> Tree:
    """Return the canonical form without kube-proxy's defaults, for comparison only."""
    return canonical(without_defaults(without_header(config), _KUBE_PROXY))


def _normalise(user_input: Any, where: str, kind: str, fields: Mapping[str, Any]) -> Tree:
    patch = document(user_input, where, kind)
    for name in patch:
        if name not in fields:
            raise unknown_field(name, where, fields)
    plain = _plain(patch, where)
    _check_type(
        plain,
        where,
        merge_patch({name: fields[name] for name in plain}, {name: _SHAPES[name] for name in plain if name in _SHAPES}),
    )
    return plain


def _is_near_miss(name: str, known: Mapping[str, Any]) -> bool:
    return bool(get_close_matches(name.lower(), [each.lower() for each in known], cutoff=0.9))


def _check_type(value: Any, where: str, default: Any) -> None:
    """Require the type of the field's default. With a wrong one, kubeadm could not read the whole document."""
    if value is None or default is None:
        return
    if isinstance(default, dict):
        for name, item in mapping(value, where).items():
            # Later releases add fields here, so only a near miss is taken for a mistake.
            if name not in default and _is_near_miss(name, default):
                raise unknown_field(name, where, default)
            _check_type(item, f"{where}.{name}", default.get(name, default.get("*")))
        return
    samples = default if isinstance(default, tuple) else (default,)
    if all(isinstance(sample, str) and nanoseconds(sample) is not None for sample in samples):
        if value != "0":
            duration(value, where)
    elif _TYPES.get(type(value)) not in {_TYPES[type(sample)] for sample in samples}:
        raise wrong_type(value, where, _TYPES[type(samples[0])])
    elif isinstance(value, float) and not value.is_integer() and not isinstance(default, float):
        raise wrong_type(value, where, "a whole number")
    elif isinstance(value, list):
        for index, item in enumerate(value):
            _check_type(item, f"{where}[{index}]", default[0])
    elif default == _QUANTITY and not re.fullmatch(r"[0-9.]+([KMGTPE]i|[numkMGTPE]|[eE][0-9]+)?", value):
        raise BallastError(f"{where} is not a quantity. Write it like 250m or 1Gi.")


def _plain(value: Any, where: str) -> Any:
    """Make a copy that JSON can hold: YAML also has dates, and keys that are not text."""
    if isinstance(value, Mapping):
        return {str(key): _plain(item, f"{where}.{key}") for key, item in mapping(value, where).items()}
    if isinstance(value, list):
        return [_plain(item, f"{where}[{index}]") for index, item in enumerate(value)]
    if value is None:
        return None
    for kind in (bool, int, float, str):
        if isinstance(value, kind):
            return kind(value)
    raise wrong_type(value, where, "text, a number or a boolean")
