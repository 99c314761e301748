"""Whose ID tokens an API server takes, and as whom, whether its flags or its configuration file say so."""

from __future__ import annotations

import json
from collections.abc import Sequence
from dataclasses import dataclass

from .._base.trees import Tree, as_list, dig

_EVERY_ALGORITHM = tuple(f"{family}{bits}" for family in ("RS", "ES", "PS") for bits in (256, 384, 512))


@dataclass(frozen=True)
class Issuer:
    url: str
    audiences: Sequence[str]
    algorithms: Sequence[str]
    # How a token's user and groups are named, and each rule that it must meet, in a form to compare.
    user: str
    groups: str
    rules: Sequence[str]


def _naming(mapping: Tree | None) -> str:
    mapping = mapping or {}
    claim = mapping.get("claim") and f"claim {mapping['claim']} with prefix {json.dumps(mapping.get('prefix') or '')}"
    return str(claim or mapping.get("expression") or "")


def _listed(flags: Tree, name: str) -> list[str]:
    return [part for value in as_list(flags.get(name)) for part in str(value).split(",") if part]


def _of_flags(flags: Tree) -> Issuer:
    def last(name: str, default: str = "") -> str:
        return str([default, *as_list(flags.get(f"oidc-{name}"))][-1]) or default

    url, claim = last("issuer-url"), last("username-claim", "sub")
    prefix = last("username-prefix", "" if claim == "email" else f"{url}#")
    return Issuer(
        url,
        [last("client-id")],
        _listed(flags, "oidc-signing-algs") or ["RS256"],
        _naming({"claim": claim, "prefix": "" if prefix == "-" else prefix}),
        _naming({"claim": last("groups-claim"), "prefix": last("groups-prefix")}),
        [str(each) for each in as_list(flags.get("oidc-required-claim"))],
    )


def _of_entry(entry: Tree) -> Issuer:
    rules = [*(entry.get("claimValidationRules") or []), *(entry.get("userValidationRules") or [])]
    return Issuer(
        entry["issuer"]["url"],
        entry["issuer"].get("audiences") or [],
        _EVERY_ALGORITHM,
        _naming(dig(entry, "claimMappings", "username")),
        _naming(dig(entry, "claimMappings", "groups")),
        [each.get("expression") or f"{each.get('claim')}={each.get('requiredValue', '')}" for each in rules],
    )


def issuers(flags: Tree, configuration: Tree | None) -> list[Issuer]:
    return [_of_flags(flags)] if flags.get("oidc-issuer-url") else [*map(_of_entry, dig(configuration, "jwt") or [])]
