"""What a host is asked only by some operations, or before a key is dropped."""

from __future__ import annotations

import json
from collections.abc import Mapping
from dataclasses import replace
from functools import partial
from typing import Any

from .._actions.action import build
from .._api.client import ApiError
from .._base import layout
from .._cluster import state
from .._etcd import census, damage, etcd_data
from .._etcd.gateway import Etcd, EtcdError
from .._host import access, boot, installed
from .._keys import issued_tokens, kinds, publication
from .._kubelet import static_pods
from .._pki import certificate_use
from .._proofs import checks, read_only
from .._schema.checks import Check
from .._schema.host import HostReport
from .._schema.parsing import attempt, known


def add_to(found: HostReport, options: Mapping[str, Any]) -> HostReport:
    if options["thorough"]:
        found = replace(
            found,
            outdated_certificate_users=certificate_use.outdated(static_pods.running()),
            etcd_commit=etcd_data.commit_index(installed.etcd_data_dir()),
            needs_reboot=attempt(lambda: boot.is_outdated(options["kernel"] or "")),
        )
    if options["compare_etcd"] and installed.flags(layout.ETCD):
        found = replace(found, etcd_says_damaged=damage.is_said_in_log())
        compared = attempt(lambda: damage.compare(Etcd.of_this_node()), EtcdError)
        found = replace(found, etcd_members=known(compared) or known(found.etcd_members) or compared)
    if options["prove"] and found.kubelet_certificate:
        found = replace(found, failed_proofs=read_only.on_this_host(serves_api=found.api_ready))
    if options["checks"] and (found.kubelet_certificate or installed.is_etcd_host()):
        found = replace(found, failed_proofs={**found.failed_proofs, **_failed_checks(found, options["checks"])})
    if resources := options["census"]:
        count = partial(census.count, Etcd.of_this_node(), installed.etcd_prefix(), resources)
        found = replace(found, census=attempt(count, EtcdError))
    if kinds.SERVICE_ACCOUNT in options["dependents"]:
        secrets = attempt(lambda: issued_tokens.of_secrets(access.admin(patience=10)), ApiError)
        found = replace(found, token_secrets=secrets)
    if kinds.CA in options["dependents"]:
        found = replace(found, pods_with_ca=attempt(_pods_with_ca, ApiError))
    return found


def _failed_checks(found: HostReport, question: str) -> dict[str, str]:
    asked = json.loads(question)
    listed = [build(Check, each) for each in asked["listed"]]
    return checks.failures([each for each in listed if found.api_ready or not each.objects], asked["patience"])


def _pods_with_ca() -> dict[str, bool]:
    client = access.admin(patience=10)
    return publication.pods_with_the_ca(client, state.read(client).keys.published_at)
