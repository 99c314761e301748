"""Read the cluster through one control-plane node. Configuration is returned as text, so PyYAML is not needed.

Each call compiles all that it imports, so what most calls do not ask for is imported where it is used.
"""

from __future__ import annotations

import json
import os
import re
from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from typing import TYPE_CHECKING, Any

from .._addons import builtin_objects
from .._addons.chart import Chart
from .._api import cluster_config, kubelet_config
from .._api.client import Client
from .._base import layout
from .._base.errors import BallastError
from .._base.versions import Version
from .._cluster import kubelet_access, leaders, nodes, serving_requests, state, tokens
from .._etcd import external
from .._etcd.gateway import Etcd, EtcdError
from .._host import access, installed
from .._kubelet import kubespray
from .._lock import lease
from .._pod_network import routes
from .._schema.addons import ComparedCharts, ComparedManifests
from .._schema.cluster import ApiCaller, CallersReport, ClusterReport, Proofs
from .._schema.parsing import Unreadable, attempt
from .._schema.upgrade import Outlook

if TYPE_CHECKING:
    from .._addons.applier import Claim

_NO_ADMIN_CONF = f"{layout.ADMIN_CONF} is missing. Make it again with `kubeadm init phase kubeconfig admin`."
_RENDER_SECONDS = 30


def report(options: Mapping[str, Any]) -> CallersReport | Unreadable:
    """Answer the questions in the options of module cluster_info."""
    if options["api_callers"]:
        return CallersReport(_api_callers(access.admin))
    return observe(
        target_version=options["version"],
        workloads=options["workloads"],
        manifest_sources=options["manifests"],
        charts=[Chart(**each) for each in json.loads(options["charts"] or "[]")],
        helm_url=options["helm_url"] or "",
        prove=options["prove"],
        upgrades=options["upgrades"],
    )


def observe(
    *,
    target_version: str | None,
    workloads: bool,
    manifest_sources: Sequence[str],
    charts: Sequence[Chart] = (),
    helm_url: str = "",
    prove: bool = False,
    upgrades: bool = False,
) -> ClusterReport | Unreadable:
    """Read the cluster. Workloads are read on request, or if an upgrade is due."""
    if not os.path.exists(layout.ADMIN_CONF):
        return Unreadable(_NO_ADMIN_CONF if installed.flags(layout.API_SERVER) else "it holds no cluster")
    try:
        client = access.admin(patience=0, timeout=5)
        config = cluster_config.read_text(client)
    except BallastError as error:
        return Unreadable(str(error))
    client.patience, is_stacked = 10, bool(installed.flags(layout.ETCD))
    addons = attempt(lambda: _addons(client, manifest_sources, charts, helm_url))
    found = ClusterReport(
        ca=installed.ca_certificate(),
        cluster_config=config,
        server_version=client.get("/version")["gitVersion"],
        state=state.read(client),
        lease=lease.read(client),
        nodes=[nodes.summary(node) for node in client.items(nodes.PATH)],
        etcd=attempt(lambda: Etcd.of_this_node().members(), EtcdError) if is_stacked else None,
        external_etcd=attempt(external.members, EtcdError) if workloads and not is_stacked else None,
        kube_proxy=builtin_objects.kube_proxy_config(client),
        addons=builtin_objects.present(client),
        routes=routes.read(client),
        serving_requests=serving_requests.pending(client),
        leftover_tokens=bool(tokens.ours(client)),
        kubelet_access_bound=bool(client.find(kubelet_access.PATH)),
        kubelet_config=attempt(lambda: kubelet_config.read_text(client)[1]),
        leaders={name: leaders.of(client, name) for name in (layout.CONTROLLER_MANAGER, layout.SCHEDULER)},
        manifests=addons if isinstance(addons, Unreadable) else addons[0],
        charts=addons if isinstance(addons, Unreadable) else addons[1],
        proofs=_proofs(client) if prove else None,
        drain_obstacles=[],
        outlook=None,
        api_callers=None,
        gate_stages=None,
        rewritten_stateful_sets=None,
    )
    versions = {found.server_version, *(node.kubelet_version for node in found.nodes)}
    is_due = bool(target_version) and versions != {f"v{target_version}"}
    if workloads or is_due:
        from .._cluster import drain

        found = replace(found, drain_obstacles=drain.obstacles(client))
    if target_version and is_due and upgrades:
        claims = addons if isinstance(addons, Unreadable) else addons[2]
        found = replace(found, outlook=_outlook(client, found, claims, Version.parse(target_version)))
    if found.state.trial or is_due:
        found = _with_trial_findings(found, client, Version.parse(target_version or found.server_version))
    kept, imports = [address for address, _virtual_ip in found.state.kept], kubespray.find()
    if kept or imports:
        found = replace(found, api_callers=_api_callers(lambda: client, () if imports else kept))
    return found


def _with_trial_findings(found: ClusterReport, client: Client, target: Version) -> ClusterReport:
    from .._cluster import trial

    newest = Version.parse(found.state.trial.to if found.state.trial else found.server_version)
    rewritten = attempt(lambda: trial.rewritten_stateful_sets(client)) if newest.minor == target.minor + 1 else None
    return replace(found, gate_stages=attempt(lambda: trial.gate_stages(client)), rewritten_stateful_sets=rewritten)


def _proofs(client: Client) -> Proofs:
    from .._proofs import read_only

    return read_only.through_the_api(client)


def _api_callers(client: Callable[[], Client], addresses: Sequence[str] = ()) -> list[ApiCaller] | Unreadable:
    from .._cluster import api_callers

    return attempt(lambda: api_callers.find(client(), addresses))


def _addons(
    client: Client, sources: Sequence[str], charts: Sequence[Chart], helm_url: str
) -> tuple[ComparedManifests, ComparedCharts, list[Claim]]:
    from .._addons import helm, manifests
    from .._addons import report as addons
    from .._addons.comparison import Comparison
    from .._addons.ledger import Ledger

    with helm.at_hand(client, helm_url, _RENDER_SECONDS, leaves_nothing=True) as program:
        found = Comparison(client, manifests.load(sources), Ledger.read(client), charts, program)
        return (*addons.of(found), list(found.claims.values()))


def _outlook(client: Client, found: ClusterReport, claims: list[Claim] | Unreadable, target: Version) -> Outlook:
    from . import outlook

    # This API server may be ahead of the others, but the stored version moves last.
    stored = re.search(r"""\bkubernetesVersion["']?:\s*["']?v?1\.(\d+)""", found.cluster_config)
    minors = range(int(stored[1]) + 1 if stored else target.minor, target.minor + 1)
    return outlook.observe(client, lambda server: access.admin(patience=0, server=server), claims, minors)
