"""Writes meta/variables.schema.json, with which editors complete and check an inventory.

The names, descriptions, defaults and fields are the collection's own. This file adds only the form of each value, and
errs on the side of accepting: a run's own check is the stricter one.
"""

import json
import re
from collections.abc import Iterable
from dataclasses import fields
from difflib import SequenceMatcher
from importlib import import_module
from pathlib import Path
from typing import Any

import yaml

CHECKOUT = Path(__file__).resolve().parent.parent
DEST = CHECKOUT / "meta/variables.schema.json"
Schema = dict[str, Any]


def _source(name: str) -> Any:
    import_module("tests.conftest")  # it makes the checkout importable as a collection
    return import_module(f"ansible_collections.ballast.kubeadm.plugins.{name}")


def _ref(name: str) -> Schema:
    return {"$ref": f"#/definitions/{name}"}


def _either(*forms: Schema) -> Schema:
    return {"anyOf": [each for form in forms for each in form.get("anyOf", [form])]}


def _value(form: Schema) -> Schema:
    return _either(form, _ref("unknown")) if form else {}


def _text(pattern: str) -> Schema:
    return {"type": "string", "pattern": rf"^\s*({pattern})\s*$"}


def _any_case(words: Iterable[str]) -> Schema:
    return _text(re.sub("[a-z]", lambda letter: f"[{letter[0]}{letter[0].upper()}]", "|".join(words)))


def _choice(*words: str) -> Schema:
    return _either({"enum": list(words)}, _any_case(words))


def _map(values: Schema) -> Schema:
    return _either({"type": "object", "additionalProperties": _value(values)}, _ref("map_as_text"))


def _record(*required: str, **known: Schema) -> Schema:
    properties = {name: _value(form) for name, form in known.items()}
    form = {"type": "object", "properties": properties, "additionalProperties": False}
    return _either({**form, "required": list(required)} if required else form, _ref("map_as_text"))


def _list(items: Schema) -> Schema:
    return _either({"type": "array", "items": _value(items)}, _ref("list_as_text"))


def _words(items: Schema) -> Schema:
    """A list, or text such as `w1, w2`."""
    return _either({"type": "array", "items": _value(items)}, TEXT)


TEXT, NAME = {"type": "string"}, {"type": ["string", "integer"]}
BOOLEAN, COUNT, FLAGS = _ref("boolean"), _ref("count"), _ref("flags")
VERSION, URL = _text(r"v?\d+\.\d+\.\d+"), _text("https?://.+")
ADDRESS = _text(r"\d+\.\d+\.\d+\.\d+|[0-9a-fA-F.]*:[0-9a-fA-F:.]+(%.+)?")
_DEFINITIONS = {
    "unknown": {
        "description": "Not set, or known only when Ansible runs: a Jinja expression or a vaulted value.",
        "anyOf": [
            {"type": "null"},
            {"type": "string", "pattern": r"^$|\{[{%]|^\s*\$ANSIBLE_VAULT;"},
            *({"type": "object", "required": [key]} for key in ("__ansible_vault", "__ansible_unsafe")),
        ],
    },
    "map_as_text": {"type": "string", "pattern": r":\s|\{"},
    "list_as_text": {"type": "string", "pattern": r"^\s*(\[|-\s|---\s)"},
    "boolean": _either(
        {"type": "boolean"}, {"enum": [0, 1]}, _any_case(("true", "false", "yes", "no", "on", "off", "0", "1"))
    ),
    "count": _either({"type": "integer", "minimum": 0}, _text(r"\d+")),
    "flags": _either(
        _map({"type": ["string", "integer", "boolean", "array"]}),
        _list(_record("name", name=TEXT, value={"type": ["string", "integer", "boolean"]})),
    ),
}


def _cluster_configuration() -> Schema:
    source = _source("module_utils._config.cluster_schema")
    by_check = {
        source._text: TEXT,
        source.duration: TEXT,
        source._boolean: BOOLEAN,
        source._texts: _list(TEXT),
        source._gates: _map(BOOLEAN),
        source.normalise_flags: FLAGS,
    }

    def form(schema: Any) -> Schema:
        if callable(schema):
            return by_check.get(schema, {"type": ["object", "array"]})
        return _record(**{name: form(each) for name, each in schema.items()})

    return form({"apiVersion": source._text, "kind": source._text, **source._SCHEMA})


def _component(defaults: dict[str, Any], *, is_closed: bool) -> Schema:
    """Name a configuration's fields, with the type of those whose default is a switch or a number."""

    def form(default: Any) -> Schema:
        kinds = {type(each) for each in (default if isinstance(default, tuple) else [default])}
        return BOOLEAN if kinds == {bool} else {"type": "number"} if kinds == {int} else {}

    known = {"apiVersion": TEXT, "kind": TEXT, **{name: form(default) for name, default in defaults.items()}}
    found = _record(**known)
    found["anyOf"][0]["additionalProperties"] = not is_closed
    return found


def _forms() -> dict[str, Schema]:
    """The form of each variable that is more than a switch, a count or text with a default in `ClusterIntent`."""
    host, layout = _source("plugin_utils._intent.host"), _source("module_utils._base.layout")
    components = _source("module_utils._config.components")
    awaited = _record("kind", "name", kind=TEXT, name=TEXT, namespace=TEXT, condition=TEXT)
    chart = dict.fromkeys(_source("plugin_utils._intent.charts")._FIELDS, TEXT)
    chart.update(values=_map({}), values_files=_words(TEXT), wait=_either(BOOLEAN, _list(awaited)))
    objects = {**dict.fromkeys(_source("plugin_utils._intent.checks")._PATTERNS, NAME), "selector": {}}
    taint = _record("key", "effect", key=NAME, value={}, effect={"enum": list(host._EFFECTS)})
    patch = {
        "target": _choice(*layout.STATIC_PODS, host.KUBELET_TARGET, *host.ADDON_TARGETS),
        "type": _choice("strategic", "merge", "json", "flags"),
        "patch": {"type": ["object", "array", "string"]},
    }
    file: dict[str, Schema] = {
        **dict.fromkeys(("dest", "src"), TEXT),
        "content": {"type": ["object", "array", "string"]},
        "mode": _either(_text("(0o?)?[0-7]{3}"), {"type": "integer", "maximum": 0o777}),
        "secret": BOOLEAN,
        "restart": _words(_choice(*layout.RESTARTABLE)),
    }
    check = {"name": TEXT, "timeout": COUNT, "command": _list(NAME), "env": _map(NAME), "url": URL}
    locations = dict.fromkeys(("binaries", "packages", "helm", "containerd", "runc", "signing_key"), URL)
    return {
        **dict.fromkeys(("backup_identity", "node_name", "kernel", "metrics_dest", "diagnose_dir"), TEXT),
        **dict.fromkeys(("cluster", "pool", "maintenance"), NAME),
        **dict.fromkeys(("waive_proofs", "remove", "rejoin", "confirm", "not_secret", "plan_dest"), _words(TEXT)),
        **dict.fromkeys(("pool_order", "cluster_order", "firewall_ports"), _either(_words(NAME), {"type": "integer"})),
        **dict.fromkeys(("version", "containerd_version"), VERSION),
        **dict.fromkeys(("virtual_ip", "node_address"), ADDRESS),
        "cluster_configuration": _cluster_configuration(),
        # A later kubelet may have more fields.
        "kubelet_configuration": _component(components._KUBELET, is_closed=False),
        "kube_proxy_configuration": _component(components._KUBE_PROXY, is_closed=True),
        "pod_network": _choice("none", "routed", *_source("plugin_utils._intent.presets").NAMES),
        "manifests": _list({"type": ["object", "string"]}),
        "charts": _list(_record("name", **chart)),
        "keys": _record(
            **dict.fromkeys(_source("module_utils._keys.kinds").KINDS, _either(_words(NAME), {"type": "integer"}))
        ),
        "expect_plan": _either(_words(TEXT), _map(TEXT)),
        "on_drift": _choice("stop", "keep", "overwrite"),
        "upgrade_path": _words(VERSION),
        "max_unavailable": _either({"type": "integer", "minimum": 1}, _text(r"[1-9]\d*%?")),
        "max_nodes": _either({"type": "integer", "minimum": 1}, _text(r"[1-9]\d*")),
        "stop_after": {"type": ["string", "number"]},
        "status_fails": _either(BOOLEAN, _words(_choice("problems", "drift"))),
        "change": {"type": ["string", "number", "object"]},
        "node_labels": _map({"type": ["string", "integer", "boolean"]}),
        "node_taints": _words(_either(taint, _text(f".+:({'|'.join(host._EFFECTS)})"))),
        "kubelet_extra_args": FLAGS,
        "patches": _list(_record("target", "patch", **patch)),
        "files": _list(_record("dest", **file)),
        "hooks": _record(**dict.fromkeys(host.HOOKS, _words(TEXT))),
        "checks": _list(_record("name", **check, object=_record("kind", **objects))),
        "soak": COUNT,
        "reboot": _choice("if_needed", "always", "never"),
        "backup_schedule": _record(
            on_calendar=TEXT, dir=TEXT, keep=COUNT, age_recipients=_words(TEXT), copy_command=_list({})
        ),
        "prepare_nodes": BOOLEAN,
        "install_method": _choice("packages", "binaries"),
        "mirrors": _record(**locations, old_signatures=BOOLEAN, registries=_map(_words(URL))),
        "proxy": _record(http=URL, https=URL, no_proxy=_words(TEXT)),
        "firewall": _choice("check", "open", "ignore"),
        "containerd_configuration": _map({}),
        "registries": _map(_record(ca=TEXT, username=TEXT, password=TEXT, test_image=TEXT)),
        "ignore_preflight_errors": _words(TEXT),
    }


def slips(name: str) -> list[str]:
    """Patterns for a name with a letter missing, wrong, swapped or added at the end, where a run would refuse that."""
    found = [f"{name}."]
    for at in range(len(name)):
        found += [f"{name[:at]}.?{name[at + 1 :]}", name[:at] + name[at : at + 2][::-1] + name[at + 2 :]]
    ratio = _source("plugin_utils._intent.variables").TYPO_RATIO
    return [
        each
        for each in dict.fromkeys(found)
        if each != name and SequenceMatcher(None, name, each.replace("?", "")).ratio() >= ratio
    ]


def build() -> Schema:
    variables, forms = _source("plugin_utils._intent.variables"), _forms()
    specs = yaml.safe_load((CHECKOUT / "roles/converge/meta/argument_specs.yml").read_text())
    defaults = {each.name: each.default for each in fields(_source("plugin_utils._intent.cluster").ClusterIntent)}
    by_type = {bool: BOOLEAN, int: COUNT, str: TEXT}
    properties: Schema = {}
    patterns: Schema = {}
    for full in variables.KNOWN:
        name = full.removeprefix(variables.PREFIX)
        described = specs["argument_specs"]["variables"]["options"][full]["description"]
        default = defaults.get(name)
        properties[full] = {
            "description": re.sub(r"C\((.*?)\)", r"`\1`", described),
            **({"default": default} if type(default) in by_type and default != "" else {}),
            **_value(forms.get(name) or by_type[type(defaults[name])]),
        }
        patterns[f"^{full}__"] = {"$ref": f"#/properties/{full}"}
        misspelt = f"^{variables.PREFIX}(?!{name}(__|$))({'|'.join(slips(name))})(__|$)"
        patterns[misspelt] = {"not": {}, "errorMessage": f"Did you mean {full}?"}
    # In a YAML inventory, the variables lie under each group's `vars` and `hosts`.
    group = {
        "vars": {"$ref": "#"},
        "hosts": {"additionalProperties": {"$ref": "#"}},
        "children": {"additionalProperties": _ref("group")},
    }
    return {
        "$schema": "http://json-schema.org/draft-07/schema#",
        "title": "Variables of ballast.kubeadm",
        "$comment": "Made by `make schema`. Do not edit it.",
        "properties": properties,
        "patternProperties": patterns,
        "additionalProperties": _ref("group"),
        "definitions": {**_DEFINITIONS, "group": {"properties": group}},
    }


def text() -> str:
    """Write one line for each variable, so that a change to one is one line of a diff."""

    def entry(key: str, value: Any) -> str:
        if key in ("properties", "patternProperties", "definitions"):
            lines = ",\n".join(f"    {json.dumps(name)}: {json.dumps(each)}" for name, each in value.items())
            return f'  "{key}": {{\n{lines}\n  }}'
        return f'  "{key}": {json.dumps(value)}'

    return "{\n" + ",\n".join(entry(*item) for item in build().items()) + "\n}\n"


if __name__ == "__main__":
    DEST.write_text(text())
