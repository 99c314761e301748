"""The first control-plane node."""

from __future__ import annotations

import os
import time
from collections.abc import Sequence

from .._base import layout
from .._base.errors import BallastError
from .._base.trees import Tree, dig
from .._config.kubeadm_config import cluster_document, kube_proxy_document, kubelet_document
from .._etcd import etcd_data
from .._host import installed, probes, system
from .._host.jobs import Progress
from .._kubelet.bootstrap import Bootstrap
from .._kubelet.static_pods import Watch, running
from .enrolment import Enrolment, report_phase

_ENDPOINT_PATIENCE = 45


class _Watchdog:
    """Ends an init that cannot succeed, and says whether the node or the endpoint is at fault."""

    def __init__(self, enrolment: Enrolment, progress: Progress) -> None:
        self._progress = progress
        self._pods = [Watch(pod) for pod in (layout.ETCD, layout.API_SERVER) if pod in enrolment.components]
        self._bootstrap = Bootstrap()
        self._cut_off_since: float | None = None

    def __call__(self, output: str) -> None:
        report_phase("init", output, self._progress)
        if "[wait-control-plane]" not in output:
            return
        if not running():
            self._bootstrap.is_done()
        for pod in self._pods:
            pod.check_not_crashing()
        credentials = installed.credentials(layout.ADMIN_CONF)
        local = installed.local_server()
        if not credentials or not probes.api_answers(local) or probes.api_answers(credentials.server):
            self._cut_off_since = None
            return
        self._cut_off_since = self._cut_off_since or time.monotonic()
        if time.monotonic() - self._cut_off_since > _ENDPOINT_PATIENCE:
            raise BallastError(
                f"The local API server answers at {local}, but the shared endpoint {credentials.server} does not "
                "answer this node. Let the balancer accept traffic from its own back ends, then run again."
            )


def initialise(
    enrolment: Enrolment,
    *,
    kube_proxy: Tree,
    token: Tree,
    skip_phases: Sequence[str],
    timeout: float,
    progress: Progress,
) -> None:
    renderer = enrolment.renderer
    # An earlier attempt got past the checks, which would now trip over its files.
    resuming = os.path.exists(layout.manifest_path(layout.API_SERVER))
    enrolment.begin("init")
    documents = [
        enrolment.document(
            "InitConfiguration",
            bootstrapTokens=[token],
            skipPhases=[*skip_phases, *(["preflight"] if resuming else [])],
        ),
        cluster_document(renderer.recipe.cluster, renderer.kubeadm.version),
        kubelet_document(renderer.recipe.kubelet),
        kube_proxy_document(kube_proxy),
    ]
    renderer.kubeadm.run_watched(
        "init", "--skip-token-print", documents=documents, watch=_Watchdog(enrolment, progress)
    )
    Bootstrap().wait(timeout)


def set_aside_failed_attempt(cluster: Tree) -> None:
    """Copy the keys and etcd's data aside: a mistaken guess must not cost anyone their data."""
    attic = etcd_data.new_attic()
    data_dir = dig(cluster, "etcd", "local", "dataDir") or installed.etcd_data_dir()
    for name, folder in (("pki", installed.pki_dir()), ("etcd", data_dir)):
        if os.path.isdir(folder):
            system.copy_tree(os.path.realpath(folder), f"{attic}/{name}")
