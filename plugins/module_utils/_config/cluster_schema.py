"""The fields of ClusterConfiguration, and checking user input against them."""

from __future__ import annotations

from collections.abc import Mapping
from typing import Any

from .._base.errors import BallastError
from .validation import document, duration, mapping, unknown_field, wrong_type


def normalise(user_input: Any, where: str) -> dict[str, Any]:
    """Turn user input into a neutral patch, in which None deletes."""
    return _checked(document(user_input, where, "ClusterConfiguration"), where, _SCHEMA)


def _checked(value: Any, where: str, schema: Any) -> Any:
    """Check and convert a value. A schema maps field names to schemas, or is a function that does both."""
    if value is None:
        return None
    if callable(schema):
        return schema(value, where)
    for name in mapping(value, where):
        if name not in schema:
            raise unknown_field(name, where, schema)
    return {str(name): _checked(item, f"{where}.{name}", schema[name]) for name, item in value.items()}


def _text(value: Any, where: str) -> str:
    if not isinstance(value, str):
        raise wrong_type(value, where, "text")
    return str(value)


def _boolean(value: Any, where: str) -> bool:
    if not isinstance(value, bool):
        raise wrong_type(value, where, "true or false")
    return value


def _texts(value: Any, where: str) -> list[str]:
    if not isinstance(value, list):
        raise wrong_type(value, where, "a list")
    return [_text(item, f"{where}[{index}]") for index, item in enumerate(value)]


def _gates(value: Any, where: str) -> dict[str, bool | None]:
    return {str(name): _checked(on, f"{where}.{name}", _boolean) for name, on in mapping(value, where).items()}


def _word(value: Any, where: str) -> str:
    """Turn a value into text. A float is refused because YAML has already turned 1.30 into 1.3."""
    if isinstance(value, bool):
        return "true" if value else "false"
    if not isinstance(value, (int, str)):
        raise wrong_type(value, where, "text, an integer or a boolean")
    return str(value)


def _entries(value: Any, where: str) -> list[tuple[str, dict[str, Any]]]:
    """Split each entry of a list into its name and the rest."""
    if not isinstance(value, list):
        raise wrong_type(value, where, "a mapping or a list")
    entries = []
    for index, entry in enumerate(value):
        rest = dict(mapping(entry, f"{where}[{index}]"))
        if not rest.get("name"):
            raise BallastError(f"{where}[{index}] has no name, and entries are merged by name. Give it one.")
        entries.append((_text(rest.pop("name"), f"{where}[{index}].name"), rest))
    return entries


def normalise_flags(value: Any, where: str) -> dict[str, Any]:
    pairs: list[tuple[str, Any]] = []
    if isinstance(value, Mapping):
        for name, given in mapping(value, where).items():
            pairs += [(name, one) for one in (given if isinstance(given, list) and given else [given])]
    else:
        for name, rest in _entries(value, where):
            entry = _checked(rest, f"{where}.{name}", {"value": _word})
            if not entry:
                raise BallastError(f'{where}.{name} has no value. Give one, "" for an empty one, or null to delete it.')
            pairs.append((name, entry["value"]))
    flags: dict[str, list[str | None]] = {}
    for name, one in pairs:
        bare = str(name).lstrip("-")
        if not bare or "=" in bare or any(character.isspace() for character in bare):
            raise BallastError(
                f"{where} has a flag name that is empty or contains a space or `=` ({bare.partition('=')[0]!r}). "
                "Give the name and the value separately."
            )
        flags.setdefault(bare, []).append(_checked(one, f"{where}.{bare}", _word))
    for name, values in flags.items():
        if None in values and len(values) > 1:
            raise BallastError(f"{where}.{name} is both repeated and deleted. Keep only its values, or only null.")
    return {name: values[0] if len(values) == 1 else values for name, values in flags.items()}


def _by_name(value: Any, where: str, schema: dict[str, Any]) -> dict[str, Any]:
    named = {}
    for name, entry in mapping(value, where).items() if isinstance(value, Mapping) else _entries(value, where):
        if name in named:
            raise BallastError(f"{where} names {name} twice, and entries are merged by name. Remove one.")
        named[str(name)] = _checked(entry, f"{where}.{name}", schema)
    return named


def _volumes(value: Any, where: str) -> dict[str, Any]:
    return _by_name(value, where, {"hostPath": _text, "mountPath": _text, "readOnly": _boolean, "pathType": _text})


def _environment(value: Any, where: str) -> dict[str, Any]:
    selector = {"name": _text, "key": _text, "optional": _boolean}
    sources = {
        "fieldRef": {"apiVersion": _text, "fieldPath": _text},
        "resourceFieldRef": {"containerName": _text, "resource": _text, "divisor": _word},
        "configMapKeyRef": selector,
        "secretKeyRef": selector,
        "fileKeyRef": {"volumeName": _text, "path": _text, "key": _text, "optional": _boolean},
    }
    variables = _by_name(value, where, {"value": _word, "valueFrom": sources})
    # As with a flag, `value: null` deletes the whole entry. A bare name is set and empty.
    return {
        name: None if entry in (None, {"value": None}) else entry or {"value": ""} for name, entry in variables.items()
    }


_IMAGE = {"imageRepository": _text, "imageTag": _text}
_COMPONENT = {"extraArgs": normalise_flags, "extraVolumes": _volumes, "extraEnvs": _environment}
_SCHEMA = {
    "apiServer": {**_COMPONENT, "certSANs": _texts, "timeoutForControlPlane": duration},
    "caCertificateValidityPeriod": duration,
    "certificateValidityPeriod": duration,
    "certificatesDir": _text,
    "clusterName": _text,
    "controlPlaneEndpoint": _text,
    "controllerManager": _COMPONENT,
    "dns": {**_IMAGE, "disabled": _boolean, "type": _text},
    "encryptionAlgorithm": _text,
    "etcd": {
        "local": {
            **_IMAGE,
            "dataDir": _text,
            "extraArgs": normalise_flags,
            "extraEnvs": _environment,
            "serverCertSANs": _texts,
            "peerCertSANs": _texts,
        },
        "external": {
            "endpoints": _texts,
            "httpEndpoints": _texts,
            "caFile": _text,
            "certFile": _text,
            "keyFile": _text,
        },
    },
    "featureGates": _gates,
    "imageRepository": _text,
    "kubernetesVersion": _text,
    "networking": {"serviceSubnet": _text, "podSubnet": _text, "dnsDomain": _text},
    "proxy": {"disabled": _boolean},
    "scheduler": _COMPONENT,
    "useHyperKubeImage": _boolean,
}
